//! The one check of a command's numbers, wherever the command came from.

use ciborium::Value;

use crate::seat::Command;

/// Far beyond any real figure, and small enough that nothing made from it overflows.
const LARGEST_NUMBER: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0:e} is outside plus or minus {LARGEST_NUMBER}")]
pub struct BadNumber(pub f64);

/// It goes by what the command serialises to, so that no new field can be missed. JSON would hide
/// a number that is not finite.
pub fn check_numbers(command: &Command) -> Result<(), BadNumber> {
    check(&Value::serialized(command).expect("a command is plain data"))
}

fn check(value: &Value) -> Result<(), BadNumber> {
    value.as_array().into_iter().flatten().try_for_each(check)?;
    value.as_map().into_iter().flatten().try_for_each(|(_, value)| check(value))?;
    let number = value.as_float().or(value.as_integer().map(|whole| i128::from(whole) as f64));
    let is_bad = |number: &f64| number.is_nan() || number.abs() > LARGEST_NUMBER;
    number.filter(is_bad).map_or(Ok(()), |number| Err(BadNumber(number)))
}
