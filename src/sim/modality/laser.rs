//! Laser spots, and who can see them.

use serde::Serialize;

use super::Ether;
use crate::geo::Vec3;
use crate::seat::{Fix, LaserCode};
use crate::terrain::land::Beam;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spot {
    pub by: usize,
    pub code: LaserCode,
    pub fix: Fix,
}

impl Ether<'_> {
    /// Where a beam aimed at `aim` lands: on it, on whatever is in the way, or nowhere.
    pub fn shine(&self, from_m: Vec3, aim: Fix) -> Option<Fix> {
        let model = &self.setup.models.laser;
        let landed = match self.setup.terrain.first_stop(from_m, aim.position_m, Beam::Laser) {
            Some(ground_m) => Fix::still(ground_m, self.time_s),
            None => aim,
        };
        self.carries(model.into(), from_m, landed.position_m, model.range_m).then_some(landed)
    }

    /// The nearest spot on `code` that shows in `cone`.
    pub fn spot_in_cone<'s>(
        &self,
        spots: impl IntoIterator<Item = &'s Spot>,
        code: LaserCode,
        cone: &Cone,
    ) -> Option<Fix> {
        let range_m = |spot: &Spot| (spot.fix.position_m - cone.from_m).norm();
        let shows = |spot: &&Spot| {
            let to_m = spot.fix.position_m;
            spot.code == code
                && (to_m - cone.from_m).dot(&cone.axis) >= cone.cos_half_angle * range_m(spot)
                && self.carries((&self.setup.models.laser).into(), cone.from_m, to_m, cone.range_m)
                && self.setup.terrain.is_clear(cone.from_m, to_m, Beam::Laser)
        };
        let nearest =
            spots.into_iter().filter(shows).min_by(|a, b| range_m(a).total_cmp(&range_m(b)));
        nearest.map(|spot| spot.fix)
    }
}

/// What a seeker or a spot tracker sees.
pub struct Cone {
    pub from_m: Vec3,
    pub axis: Vec3,
    pub cos_half_angle: f64,
    pub range_m: f64,
}
