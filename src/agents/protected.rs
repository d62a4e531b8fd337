//! Who must not be harmed, and how near a target will come to them.

use super::forecast::Forecast;
use crate::seat::{Brief, Class, Fix, Seen};
use crate::terrain::land::{Bounds, nearest_on_m};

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
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub fn mapped_m(&self, seen: &Seen, target: &Fix, brief: &Brief) -> f64 {
        const STEP_M: f64 = 30.0;
        if seen.class() == Class::Aircraft {
            return f64::INFINITY;
        }
        let (forecast, reckoning) =
            (Forecast::new(target, brief, self.to_s), &brief.conduct.reckoning);
        let stray_m = self.stray_m(target)
            * if forecast.is_by_road() { reckoning.road_drift_share } else { 1.0 };
        let reach_m = brief.rules.civilian_clearance_m + reckoning.homes_sought_m + stray_m;
        let path_m =
            Vec::from_iter(forecast.path_m(self.from_s, self.to_s, STEP_M).map(|it| it.xy()));
        let homes_m = path_m.iter().filter_map(|at_m| brief.terrain.land().home_m(*at_m, reach_m));
        let bounds = Bounds::of(path_m.iter().copied()).grown(reach_m);
        let near =
            brief.no_strike.iter().filter(|it| bounds.grown(it.radius_m).holds(it.centre_m.xy()));
        let areas_m = near.flat_map(|area| {
            let legs_m = path_m.iter().zip(path_m.iter().skip(1).chain(path_m.last()));
            let centre_m = area.centre_m.xy();
            let apart_m = legs_m.map(move |(from_m, to_m)| {
                (nearest_on_m([*from_m, *to_m], centre_m) - centre_m).norm()
            });
            apart_m.map(move |it| (it - stray_m).max(0.0) - area.radius_m)
        });
        homes_m.map(|it| (it - stray_m).max(0.0)).chain(areas_m).fold(f64::INFINITY, f64::min)
    }

    /// The nearest that `other` may come to `target`. Neither need keep straight on, so what they
    /// could stray during the fall is taken off.
    pub fn clearance_m(&self, target: &Fix, other: &Fix) -> f64 {
        let stray_m = self.stray_m(target).max(self.stray_m(other));
        (target.nearest_m(other, self.from_s, self.to_s) - stray_m).max(0.0)
    }
}
