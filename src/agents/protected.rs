//! Who must not be harmed, and how near a target will come to them.

use crate::seat::{Class, Fix, NoStrike, Seen, Side};

/// A vehicle unseen for this long may be anywhere, so it no longer rules out any one place.
const MOVER_KNOWN_S: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protected {
    Civilian,
    /// Or not yet identified, and so possibly friendly.
    Friendly,
}

impl Protected {
    pub fn of(seen: &Seen, fix: &Fix, own: Side, time_s: f64) -> Option<Self> {
        let lost = fix.is_moving() && time_s - fix.time_s > MOVER_KNOWN_S;
        if lost || seen.is_destroyed() || seen.class() == Class::Aircraft || seen.is_hostile_to(own)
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
}

impl Exposure {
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
        let stray_m = |fix: &Fix| fix.drift_m(fix.time_s + self.to_s - self.from_s);
        (target.nearest_m(other, self.from_s, self.to_s) - stray_m(target).max(stray_m(other)))
            .max(0.0)
    }
}
