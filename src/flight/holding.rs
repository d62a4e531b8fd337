//! What an aircraft burns while it circles.

use super::Aircraft;
use super::physics::Signal as S;
use crate::geo::math::square;
use crate::geo::units::{KILOGRAMS_PER_POUND, STANDARD_GRAVITY_MPS2};

impl Aircraft {
    /// With `fuel_kg` aboard. A turn asks as much of the wing as more weight would.
    pub fn holding_flow_kg_s(&self, altitude_m: f64, radius_m: f64, fuel_kg: f64) -> f64 {
        let cruise_mps = self.model.envelope().cruise_mps;
        let true_mps = self.trimmed_level(altitude_m, cruise_mps).true_airspeed_mps;
        let load_g = (1.0 + square(square(true_mps) / (radius_m * STANDARD_GRAVITY_MPS2))).sqrt();
        let now_lb = self.airframe.signals()[S::Weight];
        let then_lb = now_lb + (fuel_kg - self.data().fuel_kg) / KILOGRAMS_PER_POUND;
        let mut heavier = self.clone();
        heavier.airframe.stores_lb +=
            load_g.min(self.model.envelope().max_load_g) * then_lb - now_lb;
        heavier.trimmed_level(altitude_m, cruise_mps).fuel_flow_kg_s
    }
}
