//! Simulated time, counted in whole ticks so that it never drifts.

use serde::{Deserialize, Serialize};

pub const TICKS_PER_S: u32 = 120;
pub const TICK_S: f64 = 1.0 / TICKS_PER_S as f64;

/// Ticks since the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The nearest tick.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * f64::from(TICKS_PER_S)).round() as u32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_S)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn is_whole_second(self) -> bool {
        self.0.is_multiple_of(TICKS_PER_S)
    }
}

/// Minutes and seconds, such as 02:05.
pub fn clock(time_s: f64) -> String {
    let whole_s = time_s as u32;
    format!("{:02}:{:02}", whole_s / 60, whole_s % 60)
}
