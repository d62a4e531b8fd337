//! What the flying screen keeps between frames.

use std::collections::BTreeSet;

use super::advice::Advice;
use super::instruments::{Asked, Instruments};
use super::observer::Observer;
use super::pointing::Pointing;
use super::session::Session;
use super::sight::GreyOut;
use super::viewer::{CameraView, Viewer};
use crate::geo::Vec3;
use crate::input::Action;
use crate::render::World;
use crate::seat::Occupant;

/// What the screen asks of whoever shows it.
pub enum Request {
    Controls,
    Settings,
    Debrief,
    Restart,
    Leave,
    Quit,
}

#[derive(Clone, Copy)]
pub enum Dialog {
    Keys,
    Menu,
    Score,
}

/// What brings up the score card.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Lost(usize),
    LessonDone,
    Settled,
}

#[derive(Default)]
pub struct Score {
    /// Each has had its card.
    pub past: Vec<Occasion>,
    /// When to show the next, on the user's clock.
    pub due_s: Option<f64>,
    /// The user had control when it came.
    pub was_flying: bool,
}

pub struct Fly {
    pub session: Session,
    /// Built when there is first something to draw with.
    pub(super) world: Option<World>,
    pub(super) viewer: Viewer,
    /// The seat that the view was set up for.
    pub(super) viewed_seat: Option<usize>,
    pub(super) gaze: Vec3,
    pub instruments: Instruments,
    /// By clicks, for the next frame to do.
    pub(super) asked: Vec<Asked>,
    pub(super) pointing: Pointing,
    pub(super) grey_out: GreyOut,
    pub(super) observer: Observer,
    pub(super) dialog: Option<Dialog>,
    /// Each panel that has been put away, by the action that brings it back.
    pub(super) hidden: BTreeSet<Action>,
    pub(super) mouse_stick: bool,
    /// With the time on the user's clock at which each was made.
    pub(super) notice: Option<(f64, String)>,
    pub(super) advice: Option<(f64, Advice)>,
    pub(super) score: Score,
}

impl Fly {
    pub fn new(mut session: Session) -> Self {
        // A lesson waits, wings level, for its pupil.
        session.paused |= session.run().setup().lesson;
        Self {
            viewer: Viewer::new(CameraView::Seat, session.seat()),
            session,
            world: None,
            viewed_seat: None,
            gaze: Vec3::y(),
            instruments: Instruments::default(),
            observer: Observer::default(),
            dialog: None,
            hidden: BTreeSet::from([Action::Overlays]),
            mouse_stick: false,
            notice: None,
            advice: None,
            score: Score::default(),
            asked: Vec::new(),
            pointing: Pointing::default(),
            grey_out: GreyOut::default(),
        }
    }

    pub(super) fn is_flying(&self) -> bool {
        self.session.occupant() == Occupant::Human
    }
}
