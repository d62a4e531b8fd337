//! Feeds fear and morale from the percept, before any reasoning.

use serde::Serialize;

use crate::affordance::{Mood, Reservoir};
use crate::geo::math::{pow, square};
use crate::seat::{Alarm, Awareness, Brief, Nature, Note, Percept, Remark, Status, Turn};

/// A burst is spoken of for this long.
const RECENT_S: f64 = 120.0;

#[derive(Clone, Debug, Serialize)]
pub struct Nerves {
    fear: Reservoir,
    morale: Reservoir,
    #[serde(skip)]
    alarmed_fear: f64,
    observed_s: f64,
    burst_s: f64,
    shot_s: f64,
    /// How long radars have been locked on it in all.
    locked_s: f64,
    hit: bool,
    strength: usize,
    losses: usize,
    pub loss_s: Option<f64>,
    most_seen_fleeing: usize,
}

impl Nerves {
    pub fn new(brief: &Brief) -> Self {
        let nerve = &brief.nature.nerve;
        Self {
            fear: Reservoir::new(nerve.fear_level, nerve.fear_half_life_s),
            morale: Reservoir::new(nerve.morale_level, nerve.morale_half_life_s),
            alarmed_fear: brief.conduct.temper.alarmed_fear,
            observed_s: 0.0,
            burst_s: 0.0,
            shot_s: -brief.conduct.temper.volley_s,
            locked_s: 0.0,
            hit: false,
            strength: 0,
            losses: 0,
            loss_s: None,
            most_seen_fleeing: 0,
        }
    }

    pub fn mood(&self) -> Mood {
        Mood { fear: self.fear.level(), morale: self.morale.level() }
    }

    pub fn is_alarmed(&self) -> bool {
        self.fear.above_rest() > self.alarmed_fear
    }

    /// Returns whether a bomb has just burst and left it unhurt.
    pub fn observe(&mut self, percept: &Percept) -> bool {
        let (time_s, Nature { nerve, doses, .. }) = (percept.time_s, &percept.brief.nature);
        let step_s = time_s - std::mem::replace(&mut self.observed_s, time_s);
        self.fear.decay(step_s);
        self.morale.decay(step_s);
        let mut frighten = |dose: f64| self.fear.feed(nerve.uptake * dose);

        let burst = percept.sights.last_explosion.filter(|burst| burst.time_s > self.burst_s);
        if let Some(burst) = burst {
            self.burst_s = burst.time_s;
            let distance_m = (burst.position_m - percept.own.position_m).norm();
            frighten(doses.burst / (1.0 + square(distance_m / doses.burst_half_m)));
        }
        let (incoming, volley_s) = (percept.sights.incoming, percept.brief.conduct.temper.volley_s);
        if let Some(shot) = incoming.filter(|shot| shot.time_s >= self.shot_s + volley_s) {
            self.shot_s = shot.time_s;
            frighten(doses.shot);
        }
        match percept.warnings.iter().map(|warning| warning.alarm).max() {
            Some(Alarm::Launch) => frighten(doses.launch_per_s * step_s),
            Some(Alarm::Track) => {
                // It gets used to a lock that nothing comes of, or it would never come back.
                self.locked_s += step_s;
                let novelty =
                    pow(0.5, self.locked_s / percept.brief.conduct.temper.lock_half_life_s);
                frighten(novelty * doses.lock_per_s * step_s)
            }
            Some(Alarm::Search) | None => {}
        }
        let is_hit = percept.own.status != Status::Working;
        if is_hit && !std::mem::replace(&mut self.hit, true) {
            frighten(doses.hit);
        }
        let strength = percept.team.strength;
        for _ in strength..std::mem::replace(&mut self.strength, strength) {
            frighten(doses.loss);
            self.morale.feed(-nerve.uptake * doses.morale_loss);
            (self.losses, self.loss_s) = (self.losses + 1, Some(time_s));
        }
        burst.is_some() && !is_hit
    }

    /// Each frightens it once, or a rout would feed on itself for ever.
    pub fn see_fleeing(&mut self, count: usize, Nature { nerve, doses, .. }: &Nature) {
        for _ in self.most_seen_fleeing..count {
            self.fear.feed(nerve.uptake * doses.others_fleeing);
        }
        self.most_seen_fleeing =
            if self.is_alarmed() { self.most_seen_fleeing.max(count) } else { count };
    }

    pub fn hearten(&mut self, nature: &Nature) {
        self.morale.feed(nature.doses.morale_success);
    }

    pub fn remark(&self, what: Turn, affordance: &str) -> Remark {
        let (Mood { fear, morale }, affordance) = (self.mood(), affordance.replace('_', " "));
        Remark {
            what,
            text: format!("chooses to {affordance}: fear {fear:.2}, morale {morale:.2}"),
        }
    }

    pub fn notes(&self, percept: &Percept) -> impl Iterator<Item = Note> {
        let burst =
            percept.sights.last_explosion.filter(|it| percept.time_s - it.time_s < RECENT_S);
        let burst = burst.map(|burst| format!("a bomb burst at {:.0} s", burst.time_s));
        let (losses, whole) = (self.losses, self.losses + self.strength);
        let losses = (losses > 0).then(|| format!("its team has lost {losses} of {whole}"));
        let burst = burst.map(|text| Awareness::Perception.note(text));
        burst.into_iter().chain(losses.map(|text| Awareness::Comprehension.note(text)))
    }
}
