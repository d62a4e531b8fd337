//! What the flying screen keeps between frames.

use std::collections::BTreeSet;

use super::advice::Advice;
use super::instruments::Instruments;
use super::observer::Observer;
use super::session::Session;
use super::viewer::{CameraView, Viewer};
use crate::geo::Vec3;
use crate::input::Action;
use crate::render::World;
use crate::seat::Occupant;

/// What the screen asks of whoever shows it.
pub enum Request {
    Controls,
    Leave,
    Quit,
}

#[derive(Clone, Copy)]
pub enum Dialog {
    Keys,
    Menu,
}

pub struct Fly {
    pub session: Session,
    /// Built when there is first something to draw with.
    pub(super) world: Option<World>,
    pub(super) viewer: Viewer,
    /// The seat that the view was set up for.
    pub(super) viewed_seat: Option<usize>,
    pub(super) gaze: Vec3,
    pub(super) instruments: Instruments,
    pub(super) observer: Observer,
    pub(super) dialog: Option<Dialog>,
    /// Each panel that has been put away, by the action that brings it back.
    pub(super) hidden: BTreeSet<Action>,
    pub(super) mouse_stick: bool,
    /// With the time on the user's clock at which each was made.
    pub(super) notice: Option<(f64, String)>,
    pub(super) advice: Option<(f64, Advice)>,
    pub(super) settled_s: Option<f64>,
}

impl Fly {
    pub fn new(session: Session) -> Self {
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
            settled_s: None,
        }
    }

    pub(super) fn is_flying(&self) -> bool {
        self.session.occupant() == Occupant::Human
    }
}
