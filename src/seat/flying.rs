//! What a pilot knows of the aircraft's flight, and what the autopilot can be asked to hold.
//! Directions are in the map frame.

use serde::{Deserialize, Serialize};

use crate::geo::{Attitude, Vec2, Vec3};

/// The flight instruments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlightData {
    pub position_m: Vec3,
    /// Over the ground.
    pub velocity_mps: Vec3,
    pub attitude: Attitude,
    pub heading_rad: f64,
    pub pitch_rad: f64,
    pub roll_rad: f64,
    /// Roll, pitch and yaw rates about the body axes.
    pub body_rates_rad_s: Vec3,
    pub calibrated_mps: f64,
    pub true_airspeed_mps: f64,
    pub mach: f64,
    pub alpha_rad: f64,
    pub beta_rad: f64,
    /// 1 in level flight.
    pub load_g: f64,
    pub fuel_kg: f64,
    pub fuel_flow_kg_s: f64,
    /// The setting in force, whether the lever or the autopilot chose it: 0 idle, 1 full.
    pub throttle: f64,
    pub afterburner_lit: bool,
    pub on_ground: bool,
    pub levers: Levers,
    /// 0 is stowed and 1 is fully out.
    pub gear_position: f64,
    pub flap_position: f64,
    pub speed_brake_position: f64,
    pub holds: Holds,
}

/// The secondary flight controls, as set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levers {
    pub gear_down: bool,
    /// 0 to 1, as are the two brakes.
    pub flaps: f64,
    pub speed_brake: f64,
    pub wheel_brakes: f64,
}

/// What the autopilot holds on each axis. An axis with `None` is flown by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Holds {
    pub lateral: Option<LateralHold>,
    pub vertical: Option<VerticalHold>,
    pub calibrated_mps: Option<f64>,
}

impl Holds {
    pub fn altitude_m(&self) -> Option<f64> {
        match self.vertical? {
            VerticalHold::Altitude { altitude_m } => Some(altitude_m),
            VerticalHold::Load { .. } | VerticalHold::FlightPath { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum LateralHold {
    /// Reached the short way round from any attitude.
    Bank {
        bank_rad: f64,
    },
    Heading {
        heading_rad: f64,
        max_bank_rad: f64,
    },
    /// A course over the ground, whatever the wind.
    Track {
        track_rad: f64,
        max_bank_rad: f64,
    },
    /// Flies to the circle and round it.
    Orbit {
        centre_m: Vec2,
        radius_m: f64,
        clockwise: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum VerticalHold {
    Load {
        load_g: f64,
    },
    /// The climb angle, reached with at most `max_load_g`.
    FlightPath {
        angle_rad: f64,
        max_load_g: f64,
    },
    Altitude {
        altitude_m: f64,
    },
}

/// What the aircraft can do, as its pilot is taught it. Speeds are calibrated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    /// Level flight at the autopilot's highest angle of attack: clean, at the file's own weight.
    pub stall_mps: f64,
    /// A comfortable speed that leaves room for a 60 degree banked turn.
    pub cruise_mps: f64,
    /// With gear and flaps down.
    pub approach_mps: f64,
    pub max_load_g: f64,
    /// What the autopilot achieves at the cruise speed.
    pub roll_rate_rad_s: f64,
    /// The steepest climb that holds the cruise speed at full power, at 3,000 m.
    pub climb_angle_rad: f64,
    pub fuel_capacity_kg: f64,
    /// The throttle setting past which the afterburner lights; 1 if there is none.
    pub afterburner_from: f64,
}
