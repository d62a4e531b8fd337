//! Gusts with a Dryden-like spectrum: a first-order filter of keyed noise on each axis.

use serde::Serialize;

use super::Surroundings;
use crate::geo::math::exp;
use crate::geo::{TICK_S, Vec3};

const TICKS_BETWEEN_DRAWS: u64 = 12;
/// The size of an eddy in the open air. Near the ground an upward one is as big as the height.
const SCALE_M: f64 = 533.0;

/// In units of the rms speed, along north, east and down.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Turbulence {
    gust: Vec3,
    change_per_tick: Vec3,
}

impl Turbulence {
    /// The gust in metres a second for this tick.
    pub fn advance(
        &mut self,
        air: &Surroundings,
        tick: u64,
        speed_mps: f64,
        height_m: f64,
    ) -> Vec3 {
        if tick.is_multiple_of(TICKS_BETWEEN_DRAWS) {
            let flown_m = speed_mps.max(10.0) * TICK_S * TICKS_BETWEEN_DRAWS as f64;
            let vertical_scale_m = height_m.clamp(30.0, SCALE_M);
            let kept =
                Vec3::new(SCALE_M, SCALE_M, vertical_scale_m).map(|size| exp(-flown_m / size));
            let noise = air.seed.dice(air.key, "turbulence", tick).normal_vector();
            let fresh = kept.map(|kept| (1.0 - kept * kept).sqrt()).component_mul(&noise);
            let next = self.gust.component_mul(&kept) + fresh;
            self.change_per_tick = (next - self.gust) / TICKS_BETWEEN_DRAWS as f64;
        }
        self.gust += self.change_per_tick;
        // Air cannot blow through the ground.
        let upward_share = (height_m / 30.0).clamp(0.0, 1.0);
        Vec3::new(self.gust.x, self.gust.y, self.gust.z * upward_share) * air.turbulence_mps
    }
}
