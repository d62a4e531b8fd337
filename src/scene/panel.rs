//! The jet's instrument panel: where it stands before the pilot's eye, and what is where on it.
//!
//! It is square to the pilot's usual gaze. Its unit is one pixel of the usual view at 1280x720,
//! counted right and down from the middle of that view.

use crate::geo::math::{sincos, tan};
use crate::geo::{Attitude, Vec3};

/// From the top of the usual view to its bottom.
pub const FIELD_RAD: f64 = 54f64.to_radians();
/// A pilot looks a little below the nose, where the HUD and the ground are.
pub const HEAD_DOWN_RAD: f64 = 9.5f64.to_radians();
pub const DISTANCE_M: f64 = 0.55;

/// The middles of the left, right and centre screens.
pub const SCREENS: [[f32; 2]; 3] = [[-368.0, 204.0], [368.0, 204.0], [0.0, 410.0]];
pub const SCREEN_SIDE: f32 = 252.0;
/// A screen's case, with its two rows of buttons.
pub const CASE: [f32; 2] = [272.0, 308.0];
/// The middle, and the size.
pub const KEYPAD: [[f32; 2]; 2] = [[0.0, 166.0], [216.0, 164.0]];
/// The right half of the HUD's glass, from its foot to its top.
pub const GLASS: [[f32; 2]; 4] = [[226.0, 74.0], [226.0, -190.0], [204.0, -232.0], [150.0, -256.0]];
/// The right half of the panel's top edge, from the middle outwards.
pub const RIM: [[f32; 2]; 9] = [
    [110.0, 78.0],
    [212.0, 76.0],
    [236.0, 40.0],
    [380.0, 38.0],
    [502.0, 44.0],
    [530.0, 74.0],
    [600.0, 88.0],
    [652.0, 112.0],
    [680.0, 400.0],
];

/// From the airframe's axes to the usual gaze's.
pub fn gaze() -> Attitude {
    let (sin, cos) = sincos(HEAD_DOWN_RAD / 2.0);
    Attitude::new_normalize(nalgebra::Quaternion::new(cos, 0.0, -sin, 0.0))
}

pub fn metres_per_unit() -> f64 {
    DISTANCE_M * tan(FIELD_RAD / 2.0) / 360.0
}

/// From the eye, in body axes. `proud_m` is towards the pilot.
pub fn point_m([right, down]: [f32; 2], proud_m: f64) -> Vec3 {
    let [right_m, down_m] = [right, down].map(|units| f64::from(units) * metres_per_unit());
    gaze() * Vec3::new(DISTANCE_M - proud_m, right_m, down_m)
}

/// A whole outline from its right half: the half's mirror image, last point first, then the half.
pub fn both_halves<const N: usize>(right: [[f32; 2]; N]) -> impl Iterator<Item = [f32; 2]> {
    right.into_iter().rev().map(|[x, y]| [-x, y]).chain(right)
}
