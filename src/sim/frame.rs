//! The truth at one instant, for observers. Nothing flows back from it.

use crate::geo::{Attitude, Vec3};
pub use crate::mission::models::Shape;
use crate::seat::{Class, LaserCode, Name, RadarPanel, Side, Status};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub time_s: f64,
    /// One for each of the setup's actors, in its order. Wrecks stay.
    pub bodies: Vec<BodyFrame>,
    pub munitions: Vec<MunitionFrame>,
    pub lasers: Vec<LaserFrame>,
    pub plumes: Vec<PlumeFrame>,
    /// Those of the last few seconds.
    pub flashes: Vec<Flash>,
    /// The latest, oldest first.
    pub craters: Vec<Crater>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyFrame {
    pub name: Name,
    pub side: Side,
    /// `aircraft`, `jtac`, an agency's platform or a unit kind.
    pub kind: Name,
    pub class: Class,
    pub shape: Shape,
    /// Length, width and height.
    pub size_m: [f64; 3],
    /// The middle of its base on the ground; for an aircraft, its centre of gravity.
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    pub attitude: Attitude,
    pub status: Status,
    /// Contrast in the infra-red: 1 for a running tank, more while burning.
    pub heat: f64,
    /// It rides inside another body, or is away.
    pub passenger: bool,
    /// It has left the world, or a trigger has yet to add it.
    pub is_away: bool,
    pub radar: Option<RadarPanel>,
    pub aircraft: Option<AircraftFrame>,
}

impl Frame {
    pub fn present(&self) -> impl Iterator<Item = &BodyFrame> {
        self.bodies.iter().filter(|body| !body.is_away)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AircraftFrame {
    /// 0 is stowed and 1 is fully out.
    pub gear: f64,
    pub flaps: f64,
    pub speed_brake: f64,
    pub throttle: f64,
    pub afterburner: bool,
    /// Pitch, roll and yaw, from -1 to 1, for drawing the surfaces.
    pub controls: [f64; 3],
    /// Which stations still hold a bomb.
    pub stations: Vec<bool>,
    /// What the FLIR's cross-hair is on, and how wide its square picture is.
    pub flir_aim_m: Vec3,
    pub flir_field_rad: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MunitionKind {
    Bomb,
    Missile,
    /// One burst of a gun.
    Shells,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MunitionFrame {
    /// Unique in the run, such as "Talon 1 bomb 2".
    pub name: Name,
    pub kind: MunitionKind,
    pub side: Side,
    pub position_m: Vec3,
    /// It points this way.
    pub velocity_mps: Vec3,
    pub guided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaserFrame {
    pub from_m: Vec3,
    pub spot_m: Vec3,
    pub code: LaserCode,
}

/// Smoke rising from `base_m` to `top_m` and widening to `radius_m`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlumeFrame {
    pub base_m: Vec3,
    pub top_m: Vec3,
    pub radius_m: f64,
    pub age_s: f64,
    /// A JTAC's white mark, not a burning wreck.
    pub mark: bool,
}

/// Where a bomb or a burst of shells went off. Nothing in the simulation senses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crater {
    pub position_m: Vec3,
    pub blast_radius_m: f64,
    pub time_s: f64,
}

/// Something brief and bright.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Flash {
    pub kind: FlashKind,
    pub time_s: f64,
    pub position_m: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum FlashKind {
    Explosion { radius_m: f64 },
    Gunfire { to_m: Vec3 },
    Flare { velocity_mps: Vec3 },
    Chaff,
}
