//! Who must not be harmed, and how near a target will come to them.

use crate::seat::{Brief, Class, Fix, NoStrike, Seen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protected {
    Civilian,
    /// Or not yet identified, and so possibly friendly.
    Friendly,
}

impl Protected {
    pub fn of(seen: &Seen, fix: &Fix, brief: &Brief, time_s: f64) -> Option<Self> {
        let lost = fix.is_moving() && time_s - fix.time_s > brief.conduct.reckoning.mover_known_s;
        if lost
            || seen.is_destroyed()
            || seen.class() == Class::Aircraft
            || seen.is_hostile_to(brief.side)
        {
            return None;
        }
        Some(if seen.is_civilian() { Self::Civilian } else { Self::Friendly })
    }
}

/// From a release to its impact.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub from_s: f64,
    pub to_s: f64,
    drift_share: f64,
}

impl Exposure {
    pub fn new(brief: &Brief, from_s: f64, to_s: f64) -> Self {
        Self { from_s, to_s, drift_share: brief.conduct.reckoning.drift_share }
    }

    /// How far something could stray from its course during the fall.
    pub fn stray_m(&self, fix: &Fix) -> f64 {
        fix.drift_m(fix.time_s + self.to_s - self.from_s, self.drift_share)
    }

    /// The nearest that `target` may come to the edge of any no-strike area; negative inside one.
    pub fn no_strike_m(&self, target: &Fix, areas: &[NoStrike]) -> f64 {
        let beyond_m = |area: &NoStrike| {
            self.clearance_m(target, &Fix::still(area.centre_m, target.time_s)) - area.radius_m
        };
        areas.iter().map(beyond_m).fold(f64::INFINITY, f64::min)
    }

    /// The nearest that `other` may come to `target`. Neither need keep straight on, so what they
    /// could stray during the fall is taken off.
    pub fn clearance_m(&self, target: &Fix, other: &Fix) -> f64 {
        let stray_m = self.stray_m(target).max(self.stray_m(other));
        (target.nearest_m(other, self.from_s, self.to_s) - stray_m).max(0.0)
    }
}
