//! What is kept, and what is told, of one error.

use serde::Serialize;

use crate::mission::ErrorKind;
use crate::seat::radio::{NineLine, Target};

/// An error, as it is told to the umpire.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub number: u32,
    pub what: ErrorKind,
    /// It follows its maker's name.
    pub text: String,
    pub belief: String,
    pub truth: String,
    /// Its chance on that occasion. `None` for a person's or a program's own.
    pub probability: Option<f64>,
}

/// What can show an error up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Check {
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

impl Check {
    /// To follow "caught by".
    pub fn words(self) -> &'static str {
        match self {
            Self::ReadBack => "the read-back",
            Self::GridCheck => "the check of the grid against friendlies",
            Self::SeeingTheTarget => "the pilot's look at the target",
            Self::TallyCheck => "the check of the tally",
            Self::Mark => "the mark",
            Self::TwoObservers => "the second observer's study of the target",
            Self::FreshPositions => "the call for fresh positions",
            Self::TypeOneControl => "type 1 control",
            Self::Abort => "an abort",
            Self::LateAbort => "a late abort, in which the pilot moves the spot away",
            Self::CloserLook => "a closer or longer look",
            Self::AnotherObserver => "another observer's words",
            Self::KnownPositions => "the troops' reported position",
        }
    }
}

pub struct Words {
    pub text: String,
    pub belief: String,
    pub truth: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    pub number: u32,
    pub what: ErrorKind,
    pub actor: usize,
    pub pilot: Option<usize>,
    pub bodies: Vec<usize>,
    pub hold: Hold,
    pub since_s: f64,
    pub ended_s: Option<f64>,
    pub is_caught: bool,
    pub missed_by: Vec<Check>,
}

/// What it takes to keep an error up, or to put it right.
#[derive(Clone, Debug, Serialize)]
pub enum Hold {
    Nothing,
    /// Its bodies look like something else, until they are seen from nearer than this.
    Guise {
        closer_m: f64,
        is_expected: bool,
    },
    /// What the JTAC meant to say, until it has finished speaking.
    Meant(Option<Box<NineLine>>),
    /// What the talk-on really described.
    Cue(Target),
}

impl Mistake {
    /// It had not ended by then.
    pub fn stood_at(&self, time_s: f64) -> bool {
        self.ended_s.is_none_or(|ended_s| ended_s >= time_s)
    }

    pub fn is_of_sight(&self) -> bool {
        self.pilot.is_none()
            && matches!(self.what, ErrorKind::Misidentification | ErrorKind::TrackSwap)
    }

    pub fn is_of_grid(&self) -> bool {
        use ErrorKind::{MissedReadBack, OwnPosition, WrongGrid};
        matches!(self.what, OwnPosition | WrongGrid | MissedReadBack)
    }
}
