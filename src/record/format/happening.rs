//! The lines of `events.jsonl`, which the recording holds too.

use serde::{Deserialize, Serialize};

use super::stored::{Via, stored};
use super::{CallKind, basics, radio};
use crate::mission::ErrorKind;
use crate::seat::radio::{Message, Net};
use crate::seat::{Decoy, Name, Occupant, Side, Turn};
use crate::sim::{Check, Silence};

stored! {
    #[serde(rename_all = "snake_case")]
    enum Holder for Occupant { Agent, Human, Program }

    #[serde(rename_all = "snake_case")]
    enum TurnRecord for Turn { React, Persist, Avoid, Forget, Recall, Learn }

    #[serde(rename_all = "snake_case")]
    enum DecoyRecord for Decoy { Chaff, Flare }

    #[serde(rename_all = "snake_case")]
    enum SilenceRecord for Silence { Lost, OutOfReach, CutOff, OtherChannel, Destroyed }

    #[serde(rename_all = "snake_case")]
    enum ErrorRecord for ErrorKind {
        Misidentification,
        TrackSwap,
        WrongTarget,
        OwnPosition,
        WrongGrid,
        MissedReadBack,
        StaleFriendlies,
        EarlyRelease,
        GuidanceFailure,
    }

    #[serde(rename_all = "snake_case")]
    enum CheckRecord for Check {
        ReadBack,
        GridCheck,
        SeeingTheTarget,
        TallyCheck,
        Mark,
        TwoObservers,
        FreshPositions,
        TypeOneControl,
        Abort,
        LateAbort,
        CloserLook,
        AnotherObserver,
        KnownPositions,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Happening {
    pub t: f64,
    pub actor: Name,
    #[serde(flatten)]
    pub deed: Deed,
}

/// `docs/commands.md` explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Deed {
    Radio {
        to: Name,
        #[serde(with = "Via::<radio::Net>")]
        net: Net,
        message: CallKind,
        text: String,
        /// Format 1 has none.
        #[serde(default, with = "Via::<Option<Box<radio::Message>>>")]
        content: Option<Box<Message>>,
    },
    Unheard {
        from: Name,
        to: Name,
        message: CallKind,
        said_t: f64,
        #[serde(with = "Via::<SilenceRecord>")]
        cause: Silence,
    },
    Adopt {
        affordance: Name,
        towards: Option<Name>,
        flying: bool,
    },
    Mind {
        #[serde(with = "Via::<TurnRecord>")]
        what: Turn,
        text: String,
    },
    Handover {
        #[serde(with = "Via::<Holder>")]
        to: Occupant,
    },
    ProgramStarted {
        command: String,
    },
    ProgramFailed {
        reason: String,
    },
    Refused {
        reason: String,
    },
    Release {
        bomb: Name,
        lat_deg: f64,
        lon_deg: f64,
        alt_m: f64,
        heading_deg: f64,
        cleared: Option<bool>,
    },
    Impact {
        bomb: Name,
        lat_deg: f64,
        lon_deg: f64,
        alt_m: f64,
        guided: bool,
        miss_m: Option<f64>,
    },
    Laser {
        firing: bool,
    },
    Fire {
        at: Name,
    },
    Launch {
        at: Name,
    },
    Jettison {
        bombs: u32,
    },
    Dispense {
        #[serde(with = "Via::<DecoyRecord>")]
        decoy: Decoy,
    },
    SmokeMark {
        lat_deg: f64,
        lon_deg: f64,
        alt_m: f64,
    },
    Damaged {
        #[serde(with = "Via::<basics::Side>")]
        side: Side,
        cause: Harm,
        by: Option<Name>,
    },
    Destroyed {
        #[serde(with = "Via::<basics::Side>")]
        side: Side,
        cause: Harm,
        by: Option<Name>,
    },
    Trigger {
        trigger: Name,
        starts: bool,
    },
    Error {
        number: u32,
        #[serde(with = "Via::<ErrorRecord>")]
        what: ErrorKind,
        text: String,
        belief: String,
        truth: String,
        probability: Option<f64>,
    },
    Caught {
        error: u32,
        #[serde(with = "Via::<ErrorRecord>")]
        what: ErrorKind,
        #[serde(with = "Via::<CheckRecord>")]
        by: Check,
    },
    Missed {
        error: u32,
        #[serde(with = "Via::<ErrorRecord>")]
        what: ErrorKind,
        #[serde(with = "Via::<CheckRecord>")]
        by: Check,
    },
    NearMiss {
        of: Name,
        distance_m: f64,
    },
    Harm {
        by: Name,
        errors: Vec<u32>,
        safeguards_off: Vec<Name>,
    },
    HomeLost {
        home: Name,
        lat_deg: f64,
        lon_deg: f64,
        errors: Vec<u32>,
        safeguards_off: Vec<Name>,
    },
    Arrived,
    TookOff,
    Landed,
    Left,
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Harm {
    Bomb,
    Gunfire,
    Missile,
    Collision,
    Terrain,
}
