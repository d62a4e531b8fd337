//! Records a branch on another thread, and says so until it is ready.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use egui::{Id, Modal, RichText, Ui};

use super::widgets::hint;
use crate::app::theme;
use crate::displays::clock;
use crate::geo::Tick;
use crate::problem::Problem;
use crate::replay::{Branch, Replay};
use crate::run::Input;
use crate::seat::Occupant;

pub enum Restored {
    /// With this seat handed to the user.
    Seat(Box<Branch>, usize),
    /// Flown to its end, in this folder.
    Fork(PathBuf),
}

pub struct Restoring {
    words: String,
    worker: JoinHandle<Result<Restored, Problem>>,
}

impl Restoring {
    pub fn seat(replay: Arc<Replay>, tick: Tick, seat: usize) -> Self {
        let take = Input::Handover { seat, to: Occupant::Human };
        let restore = move || Ok(Restored::Seat(Box::new(replay.branch(tick, Some(take))?), seat));
        let words = format!("Restoring the world at {}…", clock(tick.seconds()));
        Self { words, worker: thread::spawn(restore) }
    }

    pub fn fork(replay: Arc<Replay>, tick: Tick, input: Input) -> Self {
        let record = move || {
            let flown = replay.branch(tick, Some(input))?.finish();
            flown.map(Restored::Fork).map_err(|error| Problem::new("the fork", error.to_string()))
        };
        let words = format!("Recording the fork from {}…", clock(tick.seconds()));
        Self { words, worker: thread::spawn(record) }
    }

    pub fn show(&self, ui: &Ui) {
        Modal::new(Id::unique("restoring")).frame(theme::dialog()).show(ui.ctx(), |ui| {
            ui.label(RichText::new(&self.words).size(19.0));
            hint(ui, "The run is flown again from its start, into a new recording.");
        });
    }

    pub fn is_ready(&self) -> bool {
        self.worker.is_finished()
    }

    pub fn finish(self) -> Result<Restored, Problem> {
        self.worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
