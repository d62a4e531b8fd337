//! Tells gusts from the steady wind. When slow, the nose answers too late to cancel a gust, so chasing the g
//! that one gives only swings the nose, further each time.

use serde::Serialize;

use super::{Handling, Sensed, UPDATE_S};
use crate::geo::Vec3;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Gusts {
    /// North, east and down.
    mean_wind_mps: Option<Vec3>,
}

impl Gusts {
    /// The part of the g now felt that the pitch loop should leave alone. It is 0 in smooth air.
    pub fn load_g(&mut self, handling: &Handling, sensed: &Sensed<'_>) -> f64 {
        let (tuning, wind_mps) = (&handling.tuning.pitch, sensed.wind_mps());
        let mean_mps = self.mean_wind_mps.get_or_insert(wind_mps);
        *mean_mps += (wind_mps - *mean_mps) * UPDATE_S / tuning.gust_memory_s.max(UPDATE_S);
        let alpha_rad = sensed.along_lift(wind_mps - *mean_mps) / sensed.true_mps.max(30.0);
        (1.0 - handling.briskness(sensed))
            * tuning.gust_factor
            * handling.g_per_rad(sensed)
            * alpha_rad
    }
}
