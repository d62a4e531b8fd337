//! The one validator of laser codes, for files, the cockpit and agents.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct LaserCode(u16);

impl Default for LaserCode {
    fn default() -> Self {
        Self(1688)
    }
}

impl LaserCode {
    /// Every valid code, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1511..=1788).filter_map(|number| Self::try_from(number).ok())
    }
}

impl TryFrom<i64> for LaserCode {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match (number / 1000, number / 100 % 10, number / 10 % 10, number % 10) {
            (1, 5..=7, 1..=8, 1..=8) => Ok(Self(number as u16)),
            _ => Err(format!(
                "{number} is not a laser code: the four digits are 1, then 5-7, then 1-8 twice, \
                 as in 1688"
            )),
        }
    }
}

impl From<LaserCode> for i64 {
    fn from(code: LaserCode) -> Self {
        code.0.into()
    }
}

impl fmt::Display for LaserCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_checked_digit_by_digit() {
        for good in [1511, 1688, 1788] {
            assert_eq!(LaserCode::try_from(good).map(i64::from), Ok(good));
        }
        for bad in [1112, 1689, 1690, 1811, 168, -1688, 11688] {
            assert!(LaserCode::try_from(bad).is_err(), "{bad}");
        }
        assert_eq!(LaserCode::all().count(), 192);
    }
}
