//! Columns of smoke from wrecks and from a JTAC's marking rounds.

use serde::Serialize;

use crate::geo::math::square;
use crate::geo::{Vec3, closest_approach_m};
use crate::mission::Setup;
use crate::sim::PlumeFrame;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Plume {
    pub base_m: Vec3,
    pub lit_s: f64,
    pub out_s: f64,
    pub mark: bool,
}

impl Plume {
    /// Its shape now, leaning with the wind; `None` until it is lit.
    pub fn shape(&self, setup: &Setup, time_s: f64) -> Option<PlumeFrame> {
        let model = &setup.models.smoke;
        let age_s = time_s - self.lit_s;
        let rise_s = age_s.min(model.height_m / model.rise_mps);
        let top_m = self.base_m + (setup.weather.wind_mps + Vec3::z() * model.rise_mps) * rise_s;
        let radius_m = model.radius_m * (top_m.z - self.base_m.z) / model.height_m.max(1.0);
        let (base_m, mark) = (self.base_m, self.mark);
        (age_s > 0.0).then_some(PlumeFrame { base_m, top_m, radius_m, age_s, mark })
    }

    /// No smoke is further than this from its base, over the ground.
    pub fn reach_m(setup: &Setup) -> f64 {
        let model = &setup.models.smoke;
        setup.weather.wind_mps.norm() * model.height_m / model.rise_mps + model.radius_m + 1.0
    }

    /// How much of the line lies in this smoke, which is taken as a string of widening puffs.
    pub fn path_m(&self, setup: &Setup, time_s: f64, from_m: Vec3, to_m: Vec3) -> f64 {
        const PUFFS: [f64; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
        let Some(shape) = self.shape(setup, time_s) else { return 0.0 };
        let miss_m = |point_m: Vec3| closest_approach_m(from_m - point_m, to_m - from_m, 1.0);
        let column_m = shape.top_m - shape.base_m;
        if miss_m(shape.base_m) > column_m.norm() + shape.radius_m {
            return 0.0;
        }
        let base_share = setup.models.smoke.base_share;
        let chord_m = |along: f64| {
            let radius_m = shape.radius_m * (base_share + (1.0 - base_share) * along);
            2.0 * (square(radius_m) - square(miss_m(shape.base_m + column_m * along)))
                .max(0.0)
                .sqrt()
        };
        PUFFS.into_iter().map(chord_m).sum()
    }
}
