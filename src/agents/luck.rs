//! An agent's own share of the run's luck.

use serde::Serialize;

use crate::affordance::{Mind, Vocabulary};
use crate::geo::math::{exp, lerp};
use crate::geo::{Dice, DiceKey, Seed};
use crate::seat::conduct::Timing;
use crate::seat::radio::{ALL_FLIGHTS, Call, Net};
use crate::seat::{Brief, Percept};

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

    /// A time around `median_s`, which some people always take longer over.
    pub fn time_s(&self, median_s: f64, timing: &Timing, purpose: &str, occasion: u32) -> f64 {
        let person = self.dice(purpose, 0).normal();
        let this_time = self.dice(purpose, u64::from(occasion) + 1).normal();
        median_s * exp(timing.person_spread * person + timing.occasion_spread * this_time)
    }

    /// Whether it has had time to answer the latest call that it has heard, or to begin.
    pub fn has_reacted(&self, percept: &Percept) -> bool {
        let (brief, timing) = (percept.brief, &percept.brief.conduct.timing);
        // Others' business on the agency's net is only background.
        let matters = |Call { from, to, net, .. }: &Call| {
            let is_for_it = *to == brief.callsign || *to == brief.unit.group || to == ALL_FLIGHTS;
            *from != brief.callsign && (*net != Net::Agency || is_for_it)
        };
        let latest = percept.radio.log.iter().rfind(|heard| matters(&heard.call));
        let (heard_s, serial) = latest.map_or((0.0, 0), |heard| (heard.time_s, heard.serial));
        percept.time_s >= heard_s + self.time_s(timing.reaction_s, timing, "reaction", serial)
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
