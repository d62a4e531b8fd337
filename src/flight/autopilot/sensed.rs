//! What the autopilot knows of the flight, in SI and the map frame.

use crate::flight::physics::atmosphere::{GRAVITY_FPS2, calibrated_fps};
use crate::flight::physics::{Airframe, FlightModel, Signal as S, Vectors};
use crate::geo::Vec3;
use crate::geo::math::atan2;
use crate::geo::units::METRES_PER_FOOT;

pub struct Sensed<'a> {
    airframe: &'a Airframe,
    convergence_rad: f64,
    pub position_m: Vec3,
    /// Over the ground: north, east and down.
    velocity_mps: Vec3,
    pub calibrated_mps: f64,
    /// Never less than walking pace, so that it can divide.
    pub true_mps: f64,
    pub pressure_psf: f64,
    pub weight_lb: f64,
    pub alpha_rad: f64,
    pub alpha_rate_rad_s: f64,
    pub beta_rad: f64,
    pub rates_rad_s: Vec3,
    /// The downward direction in body axes.
    pub down: Vec3,
    /// In body axes.
    lift: Vec3,
    /// What is felt along the lift, and to the right.
    pub load_g: f64,
    pub side_g: f64,
    /// How much of the lift's direction is upward.
    pub lift_upness: f64,
    pub sin_climb: f64,
    /// Along the path, from forces: gusts do not jolt it.
    pub acceleration_g: f64,
    pub on_ground: bool,
    pub height_above_ground_m: f64,
    pub gear: f64,
}

impl<'a> Sensed<'a> {
    pub fn read(
        airframe: &'a Airframe,
        model: &FlightModel,
        position_m: Vec3,
        convergence_rad: f64,
    ) -> Self {
        let s = airframe.signals();
        let (down, felt_g) = (s.vector(S::DownX), s.vector(S::SpecificX) * (1.0 / GRAVITY_FPS2));
        let on_ground = s[S::WeightOnWheels] > 0.0;
        let ahead = if on_ground || s[S::TrueSpeed] < 1.0 {
            Vec3::x()
        } else {
            s.vector(S::AirU) / s[S::TrueSpeed]
        };
        let lift = Vec3::new(ahead.z, 0.0, -ahead.x) / (1.0 - ahead.y * ahead.y).max(1e-6).sqrt();
        let velocity_mps = airframe.to_local(s.vector(S::U)) * METRES_PER_FOOT;
        Self {
            airframe,
            convergence_rad,
            position_m,
            velocity_mps,
            calibrated_mps: calibrated_fps(s[S::ImpactPressure]) * METRES_PER_FOOT,
            true_mps: (s[S::TrueSpeed] * METRES_PER_FOOT).max(2.0),
            pressure_psf: s[S::DynamicPressure],
            weight_lb: s[S::Weight],
            alpha_rad: s[S::Alpha],
            alpha_rate_rad_s: s[S::AlphaRate],
            beta_rad: s[S::Beta],
            rates_rad_s: s.vector(S::P),
            down,
            lift,
            load_g: felt_g.dot(&lift),
            side_g: felt_g.y - felt_g.dot(&ahead) * ahead.y,
            lift_upness: -lift.dot(&down),
            sin_climb: -velocity_mps.z / velocity_mps.norm_squared().sqrt().max(2.0),
            acceleration_g: (felt_g + down).dot(&ahead),
            on_ground,
            height_above_ground_m: s[S::HeightAboveGround] * METRES_PER_FOOT,
            gear: s[model.gauges.gear].clamp(0.0, 1.0),
        }
    }

    /// North, east and down.
    pub fn wind_mps(&self) -> Vec3 {
        self.airframe.signals().vector(S::WindNorth) * METRES_PER_FOOT
    }

    /// The part of a vector in north, east and down that lies along the lift.
    pub fn along_lift(&self, local: Vec3) -> f64 {
        self.airframe.to_local(self.lift).dot(&local)
    }

    pub fn bank_rad(&self) -> f64 {
        atan2(self.down.y, self.down.z)
    }

    pub fn ground_speed_mps(&self) -> f64 {
        self.velocity_mps.xy().norm_squared().sqrt()
    }

    pub fn track_rad(&self) -> f64 {
        atan2(self.velocity_mps.y, self.velocity_mps.x) - self.convergence_rad
    }

    pub fn heading_rad(&self) -> f64 {
        let s = self.airframe.signals();
        atan2(s[S::EastX], s[S::NorthX]) - self.convergence_rad
    }

    /// The heading of the path through the air. Unlike the nose's, it does not swing in a roll.
    pub fn air_heading_rad(&self) -> f64 {
        let air = self.airframe.to_local(self.airframe.signals().vector(S::AirU));
        atan2(air.y, air.x) - self.convergence_rad
    }
}
