//! Random draws addressed by who and why, so that adding a truck changes nobody else's luck.

use std::f64::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Vec3;
use super::math::{cos, ln};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// Whose luck it is: a hash of a name, which no other entity can shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceKey(u64);

impl DiceKey {
    pub fn of(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    /// The key of an ordered pair, such as an observer and its target.
    pub fn with(self, other: Self) -> Self {
        Self(xxh3_64_with_seed(&other.0.to_le_bytes(), self.0))
    }
}

impl Seed {
    pub fn dice(self, who: DiceKey, purpose: &str, counter: u64) -> Dice {
        let words = [self.0, who.0, xxh3_64(purpose.as_bytes()), counter];
        let address = xxh3_64(words.map(u64::to_le_bytes).as_flattened());
        Dice(Xoshiro256PlusPlus::seed_from_u64(address))
    }
}

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Uniform in 0..1.
    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Standard normal. Written out because `rand_distr` may use the platform's maths.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * ln(1.0 - self.uniform())).sqrt() * cos(TAU * self.uniform())
    }

    pub fn normal_vector(&mut self) -> Vec3 {
        Vec3::new(self.normal(), self.normal(), self.normal())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_the_address_changes_the_draw() {
        let draw = |seed, name, purpose, counter| {
            Seed(seed).dice(DiceKey::of(name), purpose, counter).uniform()
        };
        let original = draw(1, "Talon 1", "release", 0);
        assert_eq!(original, draw(1, "Talon 1", "release", 0));
        assert_ne!(original, draw(2, "Talon 1", "release", 0));
        assert_ne!(original, draw(1, "Talon 2", "release", 0));
        assert_ne!(original, draw(1, "Talon 1", "radio", 0));
        assert_ne!(original, draw(1, "Talon 1", "release", 1));
    }

    #[test]
    fn normal_draws_have_unit_spread() {
        let mut dice = Seed(3).dice(DiceKey::of("Anvil"), "test", 0);
        let draws: Vec<f64> = (0..20_000).map(|_| dice.normal()).collect();
        let mean = draws.iter().sum::<f64>() / 20_000.0;
        let variance = draws.iter().map(|draw| draw * draw).sum::<f64>() / 20_000.0;
        assert!(mean.abs() < 0.03 && (variance - 1.0).abs() < 0.04);
    }
}
