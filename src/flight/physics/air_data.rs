//! The flow over the aircraft, and the aerodynamic loads that the program gives for it.

use super::atmosphere::impact_ratio;
use super::mass::Balance;
use super::{Loads, Signal as S, Vectors};
use crate::flight::program::Register;
use crate::geo::Vec3;
use crate::geo::math::{atan, atan2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Body,
    Stability,
    Wind,
    Local,
}

#[derive(Debug)]
pub struct Aerodynamics {
    pub wing_area_ft2: f64,
    pub span_ft: f64,
    /// Structural frame, inches.
    pub eye_in: Vec3,
    pub reference_in: [Register; 3],
    /// How far aft of the reference point the forces act.
    pub shift_ft: Register,
    pub force_frame: Frame,
    pub moment_frame: Frame,
    pub force_lbf: [Register; 3],
    /// Forces that act through the centre of gravity, if there are any.
    pub central_force_lbf: Option<[Register; 3]>,
    pub moment_lbf_ft: [Register; 3],
}

/// The direction of the airflow.
#[derive(Clone, Copy)]
pub struct Flow {
    sin_alpha: f64,
    cos_alpha: f64,
    sin_beta: f64,
    cos_beta: f64,
}

impl Flow {
    #[inline(always)]
    pub fn to_body(self, frame: Frame, vector: Vec3, signals: &[f64]) -> Vec3 {
        let (x, y, z) = (vector.x, vector.y, vector.z);
        let from_stability = |x: f64, y: f64| {
            let (sin, cos) = (self.sin_alpha, self.cos_alpha);
            Vec3::new(x * cos - z * sin, y, x * sin + z * cos)
        };
        match frame {
            Frame::Body => vector,
            Frame::Stability => from_stability(x, y),
            Frame::Wind => {
                let (sin, cos) = (self.sin_beta, self.cos_beta);
                from_stability(x * cos - y * sin, x * sin + y * cos)
            }
            Frame::Local => local_to_body(signals, vector),
        }
    }
}

#[inline]
fn local_to_body(signals: &[f64], local: Vec3) -> Vec3 {
    signals.vector(S::NorthX) * local.x
        + signals.vector(S::EastX) * local.y
        + signals.vector(S::DownX) * local.z
}

impl Aerodynamics {
    /// Rates of change and felt accelerations come from the step before, as they do in JSBSim.
    #[inline]
    pub fn measure(&self, registers: &mut [f64], balance: &Balance, angular_rad_s2: Vec3) -> Flow {
        let reference_ft = balance.arm_ft(registers.gather(self.reference_in));
        let s = &mut registers[..S::COUNT];
        let (velocity, down) = (s.vector(S::U), s.vector(S::DownX));
        let air = velocity - local_to_body(s, s.vector(S::WindNorth));
        s.set_vector(S::AirU, air);
        s.set_vector(S::AirP, s.vector(S::P));
        let sink = velocity.dot(&down);
        s[S::GroundSpeedSquared] = velocity.norm_squared() - sink * sink;
        s[S::WingHeight] = (s[S::HeightAboveGround] - reference_ft.dot(&down)) / self.span_ft;

        let (felt, rates) = (s.vector(S::SpecificX), s.vector(S::InertialP));
        let eye_ft = balance.arm_ft(self.eye_in);
        s.set_vector(S::FeltX, felt);
        let swing = angular_rad_s2.cross(&eye_ft) + rates.cross(&rates.cross(&eye_ft));
        s.set_vector(S::PilotX, felt + swing);

        let speed = air.norm_squared().sqrt();
        s[S::TrueSpeed] = speed;
        s[S::Mach] = speed / s[S::SoundSpeed];
        s[S::DynamicPressure] = 0.5 * s[S::Density] * air.norm_squared();
        s[S::ImpactPressure] = s[S::Pressure] * impact_ratio(s[S::Mach]);
        measure_angles(s, air, speed)
    }

    /// The lift is the last step's, which is how JSBSim breaks the loop of induced drag.
    #[inline]
    pub fn update_lift_coefficient(&self, registers: &mut [f64]) {
        let signals = &mut registers[..S::COUNT];
        if signals[S::DynamicPressure] > 1.0 {
            let coefficient = signals[S::Lift] / (self.wing_area_ft2 * signals[S::DynamicPressure]);
            signals[S::LiftCoefficientSquared] = coefficient * coefficient;
        }
    }

    #[inline]
    pub fn loads(&self, r: &mut [f64], flow: Flow, balance: &Balance) -> Loads {
        let mut arm_ft = balance.arm_ft(r.gather(self.reference_in));
        arm_ft.x -= r[self.shift_ft];
        let mut force = flow.to_body(self.force_frame, r.gather(self.force_lbf), r);
        let moment =
            flow.to_body(self.moment_frame, r.gather(self.moment_lbf_ft), r) + arm_ft.cross(&force);
        if let Some(central) = self.central_force_lbf {
            force += flow.to_body(self.force_frame, r.gather(central), r);
        }
        let signals = &mut r[..S::COUNT];
        signals.set_vector(S::AeroX, force);
        signals.set_vector(S::AeroL, moment);
        signals[S::Lift] = force.x * flow.sin_alpha - force.z * flow.cos_alpha;
        Loads { force_lbf: force, moment_lbf_ft: moment }
    }
}

#[inline]
fn measure_angles(s: &mut [f64], air: Vec3, speed: f64) -> Flow {
    let (u, v, w) = (air.x, air.y, air.z);
    let in_plane = (u * u + w * w).sqrt();
    if in_plane < 1e-3 {
        let sin_beta = if speed > 1e-3 { v.signum() } else { 0.0 };
        (s[S::Alpha], s[S::AlphaRate], s[S::BetaRate]) = (0.0, 0.0, 0.0);
        s[S::Beta] = sin_beta * std::f64::consts::FRAC_PI_2;
        s[S::HalfPerSpeed] = 0.5 / speed.max(1e-3);
        return Flow { sin_alpha: 0.0, cos_alpha: 1.0, sin_beta, cos_beta: 1.0 - sin_beta.abs() };
    }
    let (per_plane, per_speed) = (1.0 / in_plane, 1.0 / speed);
    let change = s.vector(S::UDot);
    s[S::Alpha] = if u > 0.0 { atan(w / u) } else { atan2(w, u) };
    s[S::Beta] = atan(v * per_plane);
    s[S::AlphaRate] = (u * change.z - w * change.x) * per_plane * per_plane;
    s[S::BetaRate] = (change.y - v * air.dot(&change) * per_speed * per_speed) * per_plane;
    s[S::HalfPerSpeed] = 0.5 * per_speed;
    Flow {
        sin_alpha: w * per_plane,
        cos_alpha: u * per_plane,
        sin_beta: v * per_speed,
        cos_beta: in_plane * per_speed,
    }
}
