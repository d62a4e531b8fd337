//! Bearings and angles in the map frame. Bearings run clockwise from map north.

use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};

use nalgebra::Quaternion;

use super::math::{atan2, sincos};
use super::{Attitude, Vec3};

/// The same angle in 0..2π.
pub fn wrap_two_pi(angle_rad: f64) -> f64 {
    angle_rad - TAU * (angle_rad / TAU).floor()
}

/// The same angle in -π..π.
pub fn wrap_pi(angle_rad: f64) -> f64 {
    wrap_two_pi(angle_rad + PI) - PI
}

pub fn bearing_rad(offset: Vec3) -> f64 {
    wrap_two_pi(atan2(offset.x, offset.y))
}

pub fn elevation_rad(offset: Vec3) -> f64 {
    atan2(offset.z, horizontal_m(offset))
}

pub fn horizontal_m(offset_m: Vec3) -> f64 {
    offset_m.xy().norm()
}

/// The least length of `offset_m + velocity_mps * t` for `t` from 0 to `seconds`.
pub fn closest_approach_m(offset_m: Vec3, velocity_mps: Vec3, seconds: f64) -> f64 {
    let soonest_s = -offset_m.dot(&velocity_mps) / velocity_mps.norm_squared().max(1e-12);
    (offset_m + velocity_mps * soonest_s.min(seconds).max(0.0)).norm()
}

/// With its height taken off.
pub fn level(vector: Vec3) -> Vec3 {
    vector.xy().push(0.0)
}

/// The horizontal unit vector along a bearing.
pub fn level_direction(bearing_rad: f64) -> Vec3 {
    let (east, north) = sincos(bearing_rad);
    Vec3::new(east, north, 0.0)
}

/// Heading from map north, then pitch nose up, then roll right wing down.
pub fn attitude_from_angles(heading_rad: f64, pitch_rad: f64, roll_rad: f64) -> Attitude {
    let north_east_down_to_map =
        Attitude::new_unchecked(Quaternion::new(0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0));
    north_east_down_to_map * Attitude::from_euler_angles(roll_rad, pitch_rad, heading_rad)
}

/// The nearest of the eight points of the compass, as spoken.
pub fn compass_point(bearing_rad: f64) -> &'static str {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    POINTS[(wrap_two_pi(bearing_rad) / TAU * 8.0).round() as usize % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attitude_points_the_nose_and_the_wing_where_its_angles_say() {
        let attitude = attitude_from_angles(1.0, 0.2, 0.3);
        let nose = attitude * Vec3::x();
        assert!((bearing_rad(nose) - 1.0).abs() < 1e-12);
        assert!((elevation_rad(nose) - 0.2).abs() < 1e-12);
        assert!((attitude * Vec3::y()).z < 0.0, "the right wing is down");
    }

    #[test]
    fn compass_points_wrap_at_north() {
        assert_eq!(compass_point(350f64.to_radians()), "north");
        assert_eq!(compass_point(-PI / 2.0), "west");
        assert_eq!(compass_point(130f64.to_radians()), "south-east");
    }
}
