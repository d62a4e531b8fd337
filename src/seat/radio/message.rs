//! What can be said on the radio.

use serde::{Deserialize, Serialize};

use super::{
    Clock, Count, GamePlan, Hour, Landmark, NineLine, Offset, Readback, Remarks, TalkOn, Target,
    Window,
};
use crate::geo::Vec3;
use crate::seat::{Fix, LaserCode, Name, Place, Seen};

/// A seat has at most one channel on each net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Net {
    Agency,
    Jtac,
    Flight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub from: Name,
    /// A callsign, or a flight's name for all of its members.
    pub to: Name,
    pub net: Net,
    pub message: Message,
}

/// A call in one seat's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    pub serial: u32,
    /// When it ended.
    pub time_s: f64,
    pub call: Call,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Message {
    // The agency's net.
    RequestEntry,
    EntryApproved,
    RemainClear,
    RequestSupport(Target),
    SupportApproved,
    CallForBids {
        jtac: Name,
        target: Target,
    },
    Bid {
        jtac: Name,
        arrival_s: f64,
        bombs: u32,
    },
    /// The flight is to work for this JTAC.
    Award(Name),
    Wilco,

    // Pilot to JTAC.
    Hello,
    CheckIn(Box<CheckIn>),
    ReadyForTask,
    WhatIsMyTarget,
    ReadyToCopy,
    ReadyForRemarks,
    Readback(Readback),
    /// In place of a read-back, where the mission asks for none.
    Copied,
    /// Line 6 plots on the JTAC.
    CheckGrid,
    SayAgain,
    Tally(Target),
    /// It sees the landmark.
    Contact,
    NoJoy,
    IpInbound,
    In {
        heading_rad: f64,
        release_in_s: f64,
    },
    Off {
        heading_rad: f64,
        released: bool,
    },
    CommencingEngagement,
    EngagementComplete,
    Unable(Reason),
    CheckOut(Reason),

    // JTAC to pilot.
    Routing(Place),
    Situation(Box<Situation>),
    /// It is busy with another flight, and will call.
    StandBy,
    /// A waiting flight's place in the stack and in the queue.
    Holding {
        hold: Place,
        number: u32,
    },
    /// Any brief still stands, and the JTAC will call.
    NoTarget,
    GamePlan(GamePlan),
    NineLine(Box<NineLine>),
    Remarks(Remarks),
    ReadbackCorrect,
    Correction(Readback),
    Landmark(Box<Landmark>),
    TalkOn(Box<TalkOn>),
    TargetConfirmed(Target),
    /// It confirms a tally on another target than the one that it described.
    ChangeTarget(Target),
    Negative(Reason),
    /// Not a clearance.
    Continue,
    ContinueDry(Reason),
    ClearedHot(Target),
    ClearedToEngage(Window),
    Damage(Box<DamageReport>),
    /// The pilot released with no clearance.
    CheckFire,
    Egress(Name),
    Roger,

    // Anyone.
    Abort(Reason),

    // Marking, between a shooter and whoever lases for it.
    Stare {
        code: LaserCode,
        position_m: Vec3,
    },
    TenSeconds,
    LaserOn,
    Lasing(LaserCode),
    Spot,
    NegativeLaser,
    Shift,
    CeaseLaser,
    Deadeye,
    RequestSmoke,
    SmokeAway,

    // A flight's or a group's own net. A scout reports on the net of whoever it works for.
    Position(Fix),
    Report {
        seen: Seen,
        fix: Fix,
        /// If the speaker knows where the listener is.
        clock: Option<Clock>,
    },
    YouAreShooter,
    IAmShooter,
    LaseForMe(Target),
    Captured,
    Defending {
        /// From the speaker.
        hour: Hour,
        radar_missile: bool,
    },
    IHaveTheLead,
    /// A word of a team's step-by-step plan.
    Signal(Name),
    Intending(Name),
    /// From a JTAC to the others. Of two claims on one target, the earlier stands.
    Engaging {
        target: Target,
        since_s: f64,
    },

    // Between a JTAC and the leader of the troops that it supports.
    SayPositions,
    TroopsPosition(Vec3),
    /// A JTAC passes it on to its agency, as an urgent request.
    TroopsInContact {
        position_m: Vec3,
        enemy: Target,
    },
    DangerClose {
        weapon: Name,
        distance_m: f64,
    },
    RiskAccepted,
    RiskRefused,

    /// A trigger's, for people to hear. No agent acts on it.
    Words(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckIn {
    pub aircraft: Name,
    pub count: u32,
    pub position_m: Vec3,
    /// A gun's bursts among them.
    pub bombs: u32,
    /// How many of each kind.
    #[serde(default)]
    pub weapons: Count,
    pub playtime_s: f64,
    pub laser_code: LaserCode,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub threats: Vec<Target>,
    pub enemy: Count,
    /// Where the JTAC is.
    pub friendlies: Fix,
    /// An enemy among homes counts as one.
    pub civilians_seen: u32,
}

/// Only what the JTAC saw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageReport {
    pub result: AttackResult,
    pub destroyed: Count,
    pub damaged: Count,
    pub place_m: Vec3,
    /// From the hit to the target, after a miss.
    pub correction: Option<Offset>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackResult {
    Successful,
    Unsuccessful,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    #[strum(to_string = "winchester")]
    Winchester,
    #[strum(to_string = "bingo fuel")]
    Bingo,
    #[strum(to_string = "battle damage")]
    Damaged,
    #[strum(to_string = "task complete")]
    TaskComplete,
    #[strum(to_string = "leaving with the flight")]
    WithTheFlight,
    #[strum(to_string = "no radio contact")]
    NoContact,
    #[strum(to_string = "wrong target")]
    WrongTarget,
    #[strum(to_string = "target destroyed")]
    TargetDestroyed,
    #[strum(to_string = "civilians at risk")]
    Civilians,
    #[strum(to_string = "friendlies or unknowns at risk")]
    Friendlies,
    #[strum(to_string = "heading outside limits")]
    Heading,
    #[strum(to_string = "I cannot see the target")]
    NoSightOfTarget,
    #[strum(to_string = "I cannot see you")]
    NoSightOfAircraft,
    #[strum(to_string = "other traffic is attacking")]
    Traffic,
    #[strum(to_string = "we have not got that far")]
    OutOfOrder,
    #[strum(to_string = "no tasking")]
    NoTasking,
    #[strum(to_string = "pilot's discretion")]
    Discretion,
    #[strum(to_string = "friendlies are danger close")]
    DangerClose,
    #[strum(to_string = "no weapon for that target")]
    Armour,
    #[strum(to_string = "the cloud is too low")]
    Weather,
    #[strum(to_string = "air defences cover the target")]
    Threat,
    #[strum(to_string = "no run-in keeps the target in sight")]
    NoApproach,
    #[strum(to_string = "the target cannot be found")]
    NotFound,
    #[strum(to_string = "you are not pointing at the target")]
    NotPointing,
    #[strum(to_string = "the troops have not said where they are")]
    PositionsUnknown,
}

/// What an "unable" gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Target,
    /// Every target there, for now.
    Area,
    Task,
}

impl Reason {
    pub fn scope(self) -> Scope {
        use Reason::*;
        match self {
            Civilians | Friendlies | DangerClose | Armour | TargetDestroyed | WrongTarget => {
                Scope::Target
            }
            Weather | Threat | NoApproach => Scope::Area,
            Winchester | Bingo | Damaged | TaskComplete | WithTheFlight | NoContact | Heading
            | NoSightOfTarget | NoSightOfAircraft | Traffic | OutOfOrder | NoTasking
            | Discretion | NotFound | NotPointing | PositionsUnknown => Scope::Task,
        }
    }
}

impl Call {
    /// The flight of a callsign such as "Talon 2".
    pub fn flight_of(callsign: &str) -> &str {
        callsign.rsplit_once(' ').map_or(callsign, |(flight, _)| flight)
    }
}

impl Message {
    /// Said ahead of anything that is waiting, and over anyone who is talking.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Abort(_))
    }
}
