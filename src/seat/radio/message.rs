//! What can be said on the radio.

use serde::{Deserialize, Serialize};

use super::{
    Clock, Count, GamePlan, Hour, NineLine, Offset, Readback, Remarks, TalkOn, Target, Window,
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
    SayAgain,
    Tally(Target),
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
    StandBy,
    GamePlan(GamePlan),
    NineLine(Box<NineLine>),
    Remarks(Remarks),
    ReadbackCorrect,
    Correction(Readback),
    TalkOn(Box<TalkOn>),
    TargetConfirmed(Target),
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckIn {
    pub aircraft: Name,
    pub count: u32,
    pub position_m: Vec3,
    pub bombs: u32,
    pub playtime_s: f64,
    pub laser_code: LaserCode,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub threats: Vec<Target>,
    pub enemy: Count,
    /// Where the JTAC is.
    pub friendlies: Fix,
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
}

impl Message {
    /// Said ahead of anything that is waiting, and over anyone who is talking.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Abort(_))
    }
}
