//! Which contacts a pilot has in mind. Activation follows how often and how lately each was
//! attended to, as in ACT-R. Civilians, friendlies and briefed threats are marked on the map, so
//! they are never forgotten.

use serde::Serialize;

use super::PilotView;
use super::beliefs::{Belief, Beliefs};
use crate::affordance::Verdict;

use crate::agents::luck::Luck;
use crate::geo::math::{exp, ln, pow};
use crate::seat::conduct::PilotAttention;
use crate::seat::{Alarm, Recall, Remark, Role, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum State {
    InMind,
    Forgotten,
    Recalling { until_s: f64 },
}

#[derive(Clone, Debug, Serialize)]
struct Chunk {
    number: u32,
    uses: f64,
    first_s: f64,
    last_s: f64,
    activation: f64,
    state: State,
    /// It was known to be hostile when it slipped, so the debrief tells of it.
    is_missed: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Memory {
    /// In order of number.
    chunks: Vec<Chunk>,
    next_s: f64,
    glanced_at: u32,
}

/// What the pilot's mind is on.
pub struct Attention {
    pub beliefs: [Option<u32>; 2],
    pub is_busy: bool,
}

impl Chunk {
    /// The log of the sum of each use's age to the power of minus `decay`. The latest use is
    /// counted exactly, and the rest as if spread evenly.
    fn base_level(&self, decay: f64, time_s: f64) -> f64 {
        let [latest_s, oldest_s] = [self.last_s, self.first_s].map(|then_s| time_s - then_s + 1.0);
        let integral = |age_s: f64| pow(age_s, 1.0 - decay) / (1.0 - decay);
        let mean = (integral(oldest_s) - integral(latest_s)) / (oldest_s - latest_s).max(1.0);
        ln(pow(latest_s, -decay) + (self.uses - 1.0) * mean)
    }

    fn settle(&mut self, recall: &Recall, in_view_s: f64, time_s: f64) {
        let latency_s = recall.latency_s * exp(-self.activation);
        self.state = match self.state {
            _ if time_s - self.last_s < in_view_s => State::InMind,
            _ if self.activation < ln(recall.threshold_odds) => State::Forgotten,
            State::Forgotten => State::Recalling { until_s: time_s + latency_s },
            State::Recalling { until_s } if time_s < until_s => self.state,
            State::Recalling { .. } | State::InMind => State::InMind,
        };
    }
}

impl Memory {
    pub fn observe(
        &mut self,
        view: &PilotView,
        beliefs: &Beliefs,
        attention: &Attention,
        luck: &Luck,
        remarks: &mut Vec<Remark>,
    ) {
        let (time_s, side) = (view.time_s, view.percept.brief.side);
        let Some(recall) = view.percept.brief.nature.memory.filter(|_| time_s >= self.next_s)
        else {
            return;
        };
        let PilotAttention { glance_period_s, noise_period_s, in_view_s } = view.conduct.attention;
        self.next_s = ((time_s / glance_period_s).floor() + 1.0) * glance_period_s;
        let can_slip = |belief: &&Belief| {
            let seen = &belief.seen;
            !beliefs.was_briefed(belief)
                && !seen.is_civilian()
                && !seen.is_destroyed()
                && seen.side() != Some(side)
        };
        let fallible = beliefs.all().iter().filter(can_slip);
        let on_sensors = fallible.clone().filter(|it| time_s - it.fix.time_s < in_view_s);
        let glance = on_sensors.min_by_key(|it| (it.number <= self.glanced_at, it.number));
        let glance = glance.filter(|_| !attention.is_busy).map(|belief| belief.number);
        self.glanced_at = glance.unwrap_or(self.glanced_at);
        let is_warned =
            view.is_under_fire() || view.percept.warnings.iter().any(|it| it.alarm > Alarm::Search);

        let remember = |belief: &Belief| {
            let number = belief.number;
            let new = Chunk {
                number,
                uses: 1.0,
                first_s: time_s,
                last_s: time_s,
                activation: 0.0,
                state: State::InMind,
                is_missed: false,
            };
            let mut chunk = self.chunk(number).cloned().unwrap_or(new);
            let is_attended = glance == Some(number)
                || attention.beliefs.contains(&Some(number))
                || (is_warned && belief.seen.role() == Some(Role::AirDefence));
            if is_attended && chunk.last_s < time_s {
                (chunk.uses, chunk.last_s) = (chunk.uses + 1.0, time_s);
            }
            let draw = (time_s / noise_period_s) as u64 | u64::from(number) << 32;
            let chance = luck.dice("recall", draw).between(1e-9, 1.0 - 1e-9);
            chunk.activation = chunk.base_level(recall.decay_exponent, time_s)
                + recall.noise * ln(chance / (1.0 - chance))
                - if attention.is_busy { recall.busy_penalty } else { 0.0 };
            let was_in_mind = chunk.state == State::InMind;
            chunk.settle(&recall, in_view_s, time_s);
            let is_missed = chunk.state != State::InMind
                && (chunk.is_missed || (was_in_mind && belief.seen.is_hostile_to(side)));
            if std::mem::replace(&mut chunk.is_missed, is_missed) != is_missed {
                let (what, verb) =
                    if is_missed { (Turn::Forget, "forgets") } else { (Turn::Recall, "recalls") };
                let label = belief.seen.numbered(number);
                remarks.push(Remark {
                    what,
                    text: format!("{verb} {label}: activation {:.1}", chunk.activation),
                });
            }
            chunk
        };
        self.chunks = fallible.map(remember).collect();
    }

    fn chunk(&self, number: u32) -> Option<&Chunk> {
        let place = self.chunks.binary_search_by_key(&number, |chunk| chunk.number).ok()?;
        Some(&self.chunks[place])
    }

    pub fn recalls(&self, view: &PilotView, belief: &Belief) -> Verdict {
        match self.chunk(belief.number).zip(view.percept.brief.nature.memory.as_ref()) {
            Some((chunk, recall)) if chunk.state == State::Forgotten => {
                Verdict::at_least(chunk.activation, ln(recall.threshold_odds))
            }
            Some((chunk, _)) => (chunk.state == State::InMind).into(),
            None => true.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn activation_is_near_the_exact_sum_and_rises_with_recency_and_frequency() {
        let level = |uses: u32, every_s: f64, ago_s: f64| {
            let (last_s, state) = (f64::from(uses - 1) * every_s, State::InMind);
            let chunk = Chunk {
                number: 1,
                uses: uses.into(),
                first_s: 0.0,
                last_s,
                activation: 0.0,
                state,
                is_missed: false,
            };
            let ages_s = (0..uses).map(|earlier| f64::from(earlier) * every_s + ago_s + 1.0);
            let exact = ln(ages_s.map(|age_s| pow(age_s, -0.5)).sum());
            let level = chunk.base_level(0.5, last_s + ago_s);
            assert!((level - exact).abs() < 0.1, "{level} for {exact}");
            level
        };
        assert!(level(1, 1.0, 10.0) > level(1, 1.0, 60.0));
        assert!(level(20, 5.0, 60.0) > level(4, 5.0, 60.0));
    }
}
