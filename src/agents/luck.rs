//! An agent's own share of the run's luck.

use serde::Serialize;

use crate::affordance::{Mind, Vocabulary};
use crate::geo::math::lerp;
use crate::geo::{Dice, DiceKey, Seed};
use crate::seat::Brief;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Luck {
    seed: Seed,
    own: DiceKey,
    group: DiceKey,
}

impl Luck {
    pub fn new(seed: Seed, brief: &Brief) -> Self {
        Self { seed, own: DiceKey::of(&brief.callsign), group: DiceKey::of(&brief.unit.group) }
    }

    pub fn dice(&self, purpose: &str, counter: u64) -> Dice {
        self.seed.dice(self.own, purpose, counter)
    }

    /// Mostly shared, so that a convoy tends to react as one.
    pub fn give_leanings<V: Vocabulary>(&self, mind: &mut Mind<V>, brief: &Brief) {
        mind.lean(|affordance| {
            let draw = |who: DiceKey| {
                self.seed.dice(who.with(DiceKey::of(affordance)), "leaning", 0).between(-1.0, 1.0)
            };
            lerp(draw(self.group), draw(self.own), brief.conduct.temper.individual_share)
        });
    }
}
