//! Fear and morale, which raise or lower the utility of a rule.

use serde::{Deserialize, Serialize};

use crate::geo::math::pow;

/// This near its resting level, a reservoir is at rest and costs nothing to keep.
const SETTLED: f64 = 0.002;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mood {
    pub fear: f64,
    pub morale: f64,
}

/// A level from 0 to 1 that events move at once, and that returns to rest with a half-life.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Reservoir {
    level: f64,
    resting: f64,
    half_life_s: f64,
}

impl Reservoir {
    pub fn new(resting: f64, half_life_s: f64) -> Self {
        Self { level: resting, resting, half_life_s }
    }

    pub fn level(&self) -> f64 {
        self.level
    }

    pub fn above_rest(&self) -> f64 {
        self.level - self.resting
    }

    /// A dose fills that share of the room left; a negative one drains that share of the level.
    pub fn feed(&mut self, dose: f64) {
        let room = if dose > 0.0 { 1.0 - self.level } else { self.level };
        self.level += dose.clamp(-1.0, 1.0) * room;
    }

    pub fn decay(&mut self, seconds: f64) {
        let off = self.above_rest();
        let left =
            if off.abs() < SETTLED { 0.0 } else { off * pow(0.5, seconds / self.half_life_s) };
        self.level = self.resting + left;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reservoir_halves_in_its_half_life_whatever_the_step_and_never_overflows() {
        for steps in [1, 10, 600] {
            let mut fear = Reservoir::new(0.2, 60.0);
            fear.feed(0.5);
            assert!((fear.level() - 0.6).abs() < 1e-12);
            (0..steps).for_each(|_| fear.decay(60.0 / f64::from(steps)));
            assert!((fear.level() - 0.4).abs() < 1e-9);
            fear.feed(7.0);
            assert_eq!(fear.level(), 1.0);
            fear.feed(-7.0);
            assert_eq!(fear.level(), 0.0);
        }
    }
}
