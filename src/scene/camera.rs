//! A point of view, shared by the renderer and by everything drawn over its pictures.

use crate::geo::math::tan;
use crate::geo::{Attitude, Vec2, Vec3, attitude_from_angles, bearing_rad, elevation_rad};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position_m: Vec3,
    /// It looks along its forward axis.
    pub attitude: Attitude,
    /// From the top of the picture to the bottom.
    pub field_rad: f64,
}

impl Camera {
    /// With the horizon level.
    pub fn looking_at(position_m: Vec3, target_m: Vec3, field_rad: f64) -> Self {
        let way_m = target_m - position_m;
        let attitude = attitude_from_angles(bearing_rad(way_m), elevation_rad(way_m), 0.0);
        Self { position_m, attitude, field_rad }
    }

    pub fn forward(&self) -> Vec3 {
        self.attitude * Vec3::x()
    }

    /// The distance to the picture, in halves of its height.
    pub fn focal_length(&self) -> f64 {
        1.0 / tan(self.field_rad / 2.0)
    }

    /// Where a direction falls: right of and below the centre, in halves of the picture's
    /// height. `None` if it is not ahead.
    pub fn project(&self, direction: Vec3) -> Option<Vec2> {
        let seen = self.attitude.inverse_transform_vector(&direction);
        (seen.x > 0.02 * seen.norm()).then(|| seen.yz() * (self.focal_length() / seen.x))
    }

    /// The inverse of `project`, as a unit vector.
    pub fn direction_through(&self, point: Vec2) -> Vec3 {
        self.attitude * Vec3::new(self.focal_length(), point.x, point.y).normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn east_is_right_and_up_is_up_when_looking_north() {
        let camera = Camera::looking_at(Vec3::zeros(), Vec3::y(), 90f64.to_radians());
        let direction = Vec3::new(0.5, 1.0, 0.25);
        let point = camera.project(direction).unwrap();
        assert!((point - Vec2::new(0.5, -0.25)).norm() < 1e-9);
        assert!((camera.direction_through(point) - direction.normalize()).norm() < 1e-9);
        assert_eq!(camera.project(-Vec3::y()), None);
    }
}
