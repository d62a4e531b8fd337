//! Where something on the ground is expected to be: along its road if it is on one, or straight on.

use crate::geo::Vec3;
use crate::seat::{Brief, Fix};

pub struct Forecast<'a> {
    fix: &'a Fix,
    road_m: Option<Vec<Vec3>>,
}

impl<'a> Forecast<'a> {
    pub fn new(fix: &'a Fix, brief: &Brief, until_s: f64) -> Self {
        let reckoning = &brief.conduct.reckoning;
        let road_m = fix.is_moving().then(|| {
            let length_m = (fix.speed_mps() * (until_s - fix.time_s)).min(reckoning.road_read_m);
            let way = fix.velocity_mps.xy().normalize();
            brief.terrain.land().road_ahead_m(fix.position_m, way, reckoning.on_road_m, length_m)
        });
        Self { fix, road_m: road_m.flatten() }
    }

    pub fn is_by_road(&self) -> bool {
        self.road_m.is_some()
    }

    /// On whatever is there.
    pub fn place_m(&self, brief: &Brief, time_s: f64) -> Vec3 {
        let on_top_m = || brief.terrain.surface_m(self.fix.position_at(time_s).xy());
        self.road_m.as_ref().map_or_else(on_top_m, |_| self.position_m(time_s))
    }

    /// From one time to another, about `step_m` apart.
    pub fn path_m(&self, from_s: f64, to_s: f64, step_m: f64) -> impl Iterator<Item = Vec3> {
        const MOST_STEPS: f64 = 100.0;
        let steps = (self.fix.speed_mps() * (to_s - from_s) / step_m).ceil().min(MOST_STEPS);
        (0..=steps as u32).map(move |it| {
            self.position_m(from_s + (to_s - from_s) * f64::from(it) / steps.max(1.0))
        })
    }

    fn position_m(&self, time_s: f64) -> Vec3 {
        let Some(road_m) = &self.road_m else { return self.fix.position_at(time_s) };
        let mut left_m = (self.fix.speed_mps() * (time_s - self.fix.time_s)).max(0.0);
        for [from_m, to_m] in road_m.array_windows() {
            let leg_m = (to_m - from_m).xy().norm();
            if left_m < leg_m {
                return from_m + (to_m - from_m) * (left_m / leg_m);
            }
            left_m -= leg_m;
        }
        road_m[road_m.len() - 1]
    }
}
