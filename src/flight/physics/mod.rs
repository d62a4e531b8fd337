//! The equations of motion, in JSBSim's units and order of update.

pub mod air_data;
mod airframe;
pub mod atmosphere;
pub mod ground;
pub mod management;
pub mod mass;
mod motion;
mod planet;
mod signal;
pub mod turbine;

use std::ops::AddAssign;

use air_data::{Aerodynamics, Frame};
pub use airframe::Airframe;
use ground::Undercarriage;
use mass::Masses;
pub use motion::Placement;
pub use planet::Planet;
pub use signal::{Signal, Vectors};
use turbine::Turbine;

use super::program::{Program, Register};
use crate::geo::Vec3;

/// All that is constant about an aircraft's physics.
#[derive(Debug)]
pub struct FlightModel {
    pub name: String,
    pub step_s: f64,
    pub planet: Planet,
    pub(super) program: Program,
    pub(super) aerodynamics: Aerodynamics,
    pub(super) masses: Masses,
    pub(super) turbines: Vec<Turbine>,
    pub(super) undercarriage: Undercarriage,
    pub(super) external_loads: Vec<ExternalLoad>,
    pub(super) gauges: Gauges,
    pub(super) limits: Limits,
}

#[derive(Debug)]
pub(super) struct ExternalLoad {
    pub frame: Frame,
    pub vector: [Register; 3],
    /// Where a force acts. A pure moment has no place.
    pub location_in: Option<[Register; 3]>,
}

/// Positions that the cockpit shows, from 0 to 1, and the commands that a test flight reports.
#[derive(Debug)]
pub(super) struct Gauges {
    pub gear: Register,
    pub flaps: Register,
    pub speed_brake: Register,
    /// Elevator, aileron, rudder and throttle, as the systems left them.
    pub commands: [Register; 4],
}

/// What the file declares for the autopilot to respect.
#[derive(Debug)]
pub(super) struct Limits {
    pub load_g: Option<f64>,
    pub calibrated_kt: Option<f64>,
}

/// In body axes, about the centre of gravity.
#[derive(Clone, Copy, Default)]
pub struct Loads {
    force_lbf: Vec3,
    moment_lbf_ft: Vec3,
}

impl Loads {
    #[inline]
    fn add_force(&mut self, force_lbf: Vec3, arm_ft: Vec3) {
        self.force_lbf += force_lbf;
        self.moment_lbf_ft += arm_ft.cross(&force_lbf);
    }
}

impl AddAssign for Loads {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.force_lbf += other.force_lbf;
        self.moment_lbf_ft += other.moment_lbf_ft;
    }
}
