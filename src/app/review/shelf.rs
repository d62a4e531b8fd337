//! The start screen's list of the recordings under `runs`.

use std::path::Path;

use egui::{Align2, Ui};

use super::Review;
use super::library::Library;
use crate::app::theme;
use crate::displays::AMBER;
use crate::problem::Problems;
use crate::record::RUNS_FOLDER;

pub struct Shelf {
    library: Library,
    refusal: Option<Problems>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self { library: Library::of(Path::new(RUNS_FOLDER)), refusal: None }
    }
}

impl Shelf {
    pub fn show(&mut self, ui: &Ui) -> Option<Review> {
        let chosen = theme::pinned(ui, "recordings", Align2::RIGHT_TOP, [-28.0, 28.0], |ui| {
            let dialog = theme::dialog().inner_margin(12).show(ui, |ui| {
                ui.set_width(280.0);
                ui.label(theme::caption("Recordings"));
                self.refusal.iter().for_each(|why| _ = ui.colored_label(AMBER, why.to_string()));
                self.library.show(ui, 84.0)
            });
            dialog.inner
        });
        Review::open(&chosen?).map_err(|problems| self.refusal = Some(problems)).ok()
    }
}
