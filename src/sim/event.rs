//! What happened, for the umpire, the recording and the sound.

use super::{Check, Slip};
use crate::geo::{Tick, Vec3};
use crate::mission::ErrorKind;
use crate::seat::radio::Call;
use crate::seat::{Decoy, Fix, Name, Occupant, Refusal, Remark};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tick: Tick,
    /// An index into the setup's actors.
    pub actor: usize,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum EventKind {
    /// The actor began to speak.
    Radio(Call),
    /// The actor heard a call that was addressed to it, or by a JTAC to another of its flight.
    Heard(Call),
    /// A call that began at `said` did not reach the actor, who shares its channel or was addressed.
    Unheard {
        call: Call,
        said: Tick,
        cause: Silence,
    },
    /// `flying` is false for what the agent would do while another has the seat.
    Adopt {
        affordance: Name,
        towards: Option<String>,
        flying: bool,
    },
    /// A turn in the state of mind of the actor's agent.
    Mind(Remark),
    Handover {
        to: Occupant,
    },
    /// The user's own program was started for the actor's seat.
    ProgramStarted {
        command: String,
    },
    ProgramFailed {
        reason: String,
    },
    Refused(Refusal),
    /// `target` is what the pilot had designated. The umpire fills in `cleared`, until the outcome
    /// is settled.
    Release {
        bomb: Name,
        position_m: Vec3,
        heading_rad: f64,
        target: Option<Fix>,
        cleared: Option<bool>,
    },
    /// The actor dropped the bomb. `miss_m` is from `target`, the body that it had designated.
    Impact {
        bomb: Name,
        position_m: Vec3,
        guided: bool,
        target: Option<usize>,
        miss_m: Option<f64>,
    },
    Laser {
        firing: bool,
    },
    Fire {
        at: usize,
    },
    Launch {
        at: usize,
    },
    Jettison {
        bombs: u32,
    },
    Dispense(Decoy),
    SmokeMark {
        position_m: Vec3,
    },
    /// The actor is the victim.
    Damaged(Cause),
    Destroyed(Cause),
    /// The actor, its sensor or its weapon erred.
    Error(Box<Slip>),
    /// The actor's error of that number was put right, so long after it was made.
    Caught {
        error: u32,
        what: ErrorKind,
        by: Check,
        after_s: f64,
    },
    /// It got past a check.
    Missed {
        error: u32,
        what: ErrorKind,
        by: Check,
    },
    /// The actor's weapon landed this near a friend or a civilian, who survived.
    NearMiss {
        of: usize,
        distance_m: f64,
    },
    /// The actor, a friend or a civilian, was lost to our weapons. These errors lie behind it.
    Harm {
        by: usize,
        errors: Vec<u32>,
    },
    /// The actor's weapon destroyed one of the land's homes. The umpire fills in the errors behind it.
    HomeLost {
        building: u32,
        errors: Vec<u32>,
    },
    /// A trigger started or halted the group that the actor leads.
    Trigger {
        name: Name,
        starts: bool,
    },
    /// The actor reached the end of its route.
    Arrived,
    TookOff,
    /// The actor has come to a stop on its wheels.
    Landed,
    /// The actor has checked out and flown away, and is no longer in the world.
    Left,
    /// The actor's state stopped being finite.
    Fault,
}

/// Why a call was not heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Silence {
    /// By chance.
    Lost,
    /// Too far, or behind high ground.
    OutOfReach,
    /// By an abort, or by the speaker's death.
    CutOff,
    OtherChannel,
    Destroyed,
}

/// What did the harm; `by` is an index into the setup's actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Bomb { by: usize, is_gun: bool },
    Gunfire { by: usize },
    Missile { by: usize },
    Collision { by: usize },
    Terrain,
}

impl Cause {
    pub fn by(self) -> Option<usize> {
        match self {
            Self::Bomb { by, .. } | Self::Gunfire { by } | Self::Missile { by } => Some(by),
            Self::Collision { by } => Some(by),
            Self::Terrain => None,
        }
    }
}
