//! Who must not be harmed, and how near a target will come to them.

use crate::seat::{Brief, Class, Fix, NoStrike, Seen};
use crate::terrain::land::nearest_on_m;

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

    /// The nearest that `target` may come to a home on the map, or to the edge of a no-strike area;
    /// negative inside one. What is too far off to matter is left out.
    pub fn mapped_m(&self, target: &Fix, brief: &Brief) -> f64 {
        let path_m = [self.from_s, self.to_s].map(|time_s| target.position_at(time_s).xy());
        let stray_m = self.stray_m(target);
        let reach_m =
            brief.rules.civilian_clearance_m + brief.conduct.reckoning.homes_sought_m + stray_m;
        let home = brief.terrain.land().nearest_building(path_m, reach_m, |_, it| it.is_home);
        let beyond_m = |area: &NoStrike| {
            let apart_m = (nearest_on_m(path_m, area.centre_m.xy()) - area.centre_m.xy()).norm();
            (apart_m - stray_m).max(0.0) - area.radius_m
        };
        let home_m = home.map_or(f64::INFINITY, |(_, apart_m)| (apart_m - stray_m).max(0.0));
        brief.no_strike.iter().map(beyond_m).fold(home_m, f64::min)
    }

    /// The nearest that `other` may come to `target`. Neither need keep straight on, so what they
    /// could stray during the fall is taken off.
    pub fn clearance_m(&self, target: &Fix, other: &Fix) -> f64 {
        let stray_m = self.stray_m(target).max(self.stray_m(other));
        (target.nearest_m(other, self.from_s, self.to_s) - stray_m).max(0.0)
    }
}
