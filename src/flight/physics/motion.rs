//! A rigid body in the Earth-centred inertial frame, integrated by JSBSim's default scheme.

use nalgebra::{Matrix3, Quaternion, Rotation3, UnitQuaternion};
use serde::Serialize;

use super::Planet;
use crate::geo::{LatLon, Vec3};

/// Where a body is and how it moves, relative to the Earth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub place: LatLon,
    pub height_ft: f64,
    /// North, east and down.
    pub velocity_fps: Vec3,
    /// Roll, pitch and true heading.
    pub angles_rad: Vec3,
    pub body_rates_rad_s: Vec3,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Motion {
    pub position_ft: Vec3,
    /// Now, one step ago and two steps ago.
    velocities_fps: [Vec3; 3],
    /// Now and one step ago.
    accelerations_fps2: [Vec3; 2],
    /// From body axes to inertial.
    attitude: UnitQuaternion<f64>,
    pub rates_rad_s: Vec3,
    pub angular_acceleration_rad_s2: Vec3,
}

impl Motion {
    pub fn new(planet: &Planet, at: &Placement) -> Self {
        let (lat_rad, lon_rad) = (at.place.lat_deg.to_radians(), at.place.lon_deg.to_radians());
        let position_ft = planet.position_ft(lat_rad, lon_rad, at.height_ft);
        let place = planet.place(position_ft);
        let local = Matrix3::from_columns(&[place.north, place.east, place.down]);
        let attitude =
            UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(local))
                * UnitQuaternion::from_euler_angles(
                    at.angles_rad.x,
                    at.angles_rad.y,
                    at.angles_rad.z,
                );
        let earth_rate = attitude.inverse() * Vec3::new(0.0, 0.0, planet.rotation_rad_s);
        Self {
            position_ft,
            velocities_fps: [local * at.velocity_fps + planet.spin(position_ft); 3],
            attitude,
            rates_rad_s: at.body_rates_rad_s + earth_rate,
            ..Self::default()
        }
    }

    #[inline]
    pub fn velocity_fps(&self) -> Vec3 {
        self.velocities_fps[0]
    }

    #[inline]
    pub fn body_to_inertial(&self) -> Matrix3<f64> {
        self.attitude.to_rotation_matrix().into_inner()
    }

    #[inline]
    pub fn accelerate(&mut self, linear_fps2: Vec3, angular_rad_s2: Vec3) {
        self.accelerations_fps2[0] = linear_fps2;
        self.angular_acceleration_rad_s2 = angular_rad_s2;
    }

    /// Makes the past like the present, as the multi-step methods need at the start.
    pub fn forget_history(&mut self) {
        self.accelerations_fps2[1] = self.accelerations_fps2[0];
    }

    /// Forward Euler for attitude and rates; Adams-Bashforth 3 for position and 2 for velocity.
    #[inline]
    pub fn advance(&mut self, step_s: f64) {
        let half_turn = Quaternion::from_parts(1.0, self.rates_rad_s * (0.5 * step_s));
        let turned = self.attitude.quaternion() * half_turn;
        self.attitude =
            UnitQuaternion::new_unchecked(turned * (1.0 / turned.norm_squared().sqrt()));
        self.rates_rad_s += self.angular_acceleration_rad_s2 * step_s;

        let [velocity, last, before_last] = self.velocities_fps;
        self.position_ft += (velocity * 23.0 - last * 16.0 + before_last * 5.0) * (step_s / 12.0);
        let [acceleration, earlier] = self.accelerations_fps2;
        let gained = (acceleration * 1.5 - earlier * 0.5) * step_s;
        self.velocities_fps = [velocity + gained, velocity, last];
        self.accelerations_fps2[1] = acceleration;
    }
}
