//! Everything that a seat's occupant can do. A script line spells a command as JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::radio::{Message, Net};
use super::{FlirField, Holds, LaserCode, Levers, Name, RadarMode, TrackId};
use crate::geo::{Vec2, Vec3};

/// A control's position from -1 to 1, in steps, so that it is exact on disk and never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Axis(i16);

impl Axis {
    const STEPS: f64 = 32_000.0;

    pub fn clamped(value: f64) -> Self {
        Self((value.clamp(-1.0, 1.0) * Self::STEPS).round() as i16)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / Self::STEPS
    }
}

impl TryFrom<f64> for Axis {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (-1.0..=1.0).contains(&value) {
            Ok(Self::clamped(value))
        } else {
            Err(format!("a control runs from -1 to 1, and {value} is outside that"))
        }
    }
}

impl From<Axis> for f64 {
    fn from(axis: Axis) -> Self {
        axis.value()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Positive is nose up and right roll. Moving it off centre drops the attitude holds.
    Stick {
        #[serde(default)]
        pitch: Axis,
        #[serde(default)]
        roll: Axis,
    },
    /// Positive yaws right.
    Pedals(Axis),
    /// 0 is idle and 1 is full. It drops the speed hold.
    Throttle(Axis),
    Levers(Levers),
    Autopilot(Holds),
    /// Puts the FLIR, or a JTAC's designator, on a contact and follows it.
    Designate(TrackId),
    Flir(FlirCommand),
    Laser(LaserCommand),
    Radar(RadarCommand),
    MasterArm(bool),
    /// Counted from 0.
    SelectStation(u8),
    /// The code that the bombs still aboard will look for.
    BombCode(LaserCode),
    /// What the satellite-guided bombs still aboard will fly to.
    Coordinates(Vec3),
    /// Drops the selected station's bomb, or fires a burst, and selects the next.
    Release,
    /// Drops every bomb unarmed. It needs master arm.
    Jettison,
    Dispense(Decoy),
    Transmit {
        net: Net,
        to: Name,
        message: Message,
    },
    /// A vehicle turns to this bearing and holds this speed as the slope allows.
    Drive {
        heading_rad: f64,
        speed_mps: f64,
    },
    /// A vehicle by hand. Positive steers right and accelerates; negative brakes.
    Wheel {
        steer: Axis,
        accelerate: Axis,
    },
    /// A crew fires at a contact whenever it can, or with `None` holds fire.
    Engage(Option<TrackId>),
    /// A JTAC fires a smoke round at a point.
    MarkWithSmoke(Vec2),
    /// Someone on foot goes to ground, or gets up.
    TakeCover(bool),
    /// A passenger gets out of a vehicle that has halted.
    Dismount,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum FlirCommand {
    Field(FlirField),
    /// Moves the cross-hair over the ground, at a rate that suits the field, until centred again.
    Slew {
        right: Axis,
        up: Axis,
    },
    /// Slaves to coordinates and holds that place.
    LookAt(Vec2),
    /// Follows the contact nearest the cross-hair.
    PointTrack,
    /// Holds the place under the cross-hair.
    AreaTrack,
    /// Follows whatever the radar has locked.
    SlaveToRadar,
    /// Looks for another designator's spot, and follows it once found.
    SearchSpot(LaserCode),
    /// Looks ahead and down, designating nothing.
    Boresight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LaserCommand {
    Code(LaserCode),
    /// It fires whenever it can see what it is pointed at.
    Arm,
    Disarm,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RadarCommand {
    Mode(RadarMode),
    RangeM(f64),
    /// How far the beam sweeps to each side.
    AzimuthRad(f64),
    Lock(TrackId),
    LockNearest,
    Unlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decoy {
    Chaff,
    Flare,
}

/// Why equipment did not obey. Either kind of occupant is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NotFitted,
    MasterArmOff,
    StationEmpty,
    OnTheGround,
    UnknownTrack,
    NothingToTrack,
    NoneLeft,
    OutOfRange,
    RadioQueueFull,
    NoCoordinates,
    StillMoving,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NotFitted => "this seat has no such equipment",
            Self::MasterArmOff => "master arm is off",
            Self::StationEmpty => "that station is empty",
            Self::OnTheGround => "not while on the ground",
            Self::UnknownTrack => "no such track",
            Self::NothingToTrack => "nothing there to track",
            Self::NoneLeft => "none left",
            Self::OutOfRange => "out of range",
            Self::NoCoordinates => "no coordinates have been entered",
            Self::StillMoving => "the vehicle is still moving",
            Self::RadioQueueFull => "too many calls are waiting to be said",
        })
    }
}

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Occupant {
    Agent,
    Human,
    /// The user's own. No file can name it, since only the command line starts one.
    #[serde(skip_deserializing)]
    Program,
}
