//! The mission editor. The file's text is its only model: every tool changes the text, and the map
//! and the list of problems are read back from it.

mod actions;
mod commands;
mod constants;
mod constants_page;
mod dialogs;
mod downloads;
mod draft;
mod finder;
mod footprints;
mod form;
mod map;
mod map_pane;
mod panels;
mod parts;
mod pointer;
mod preview;
mod properties;
mod questions;
mod review;
mod state;
mod tables;
mod tools;
mod trials;
mod values;

use std::path::Path;
use std::sync::Arc;

use commands::{Command, Exit};
use egui::{CentralPanel, Frame, Margin, Panel, Pos2, Ui};
use map::MapView;
pub use state::Edit;
pub(super) use state::Request;

use super::graphics::Graphics;
use super::theme::SLATE;
use crate::geo::LatLon;

/// Typing must pause this long before the mission is loaded again.
const PAUSE_S: f64 = 0.5;

impl Edit {
    pub fn text(&self) -> &str {
        self.draft.text()
    }

    /// The file, unless the mission has never been saved.
    pub(super) fn saved_path(&self) -> Option<&Path> {
        Some(self.draft.path()).filter(|path| self.draft.is_named() && path.is_file())
    }

    /// Where the map shows a place.
    pub fn point_on_screen(&self, place: LatLon) -> Option<Pos2> {
        Some(self.map.sheet?.point(self.review.terrain.as_ref()?.map().project(place)))
    }

    /// If there is unsaved work, it asks the user, and later requests the quit itself.
    pub(super) fn may_quit(&mut self) -> bool {
        let unsaved = self.draft.is_unsaved();
        self.pending = unsaved.then_some(Command::Exit(Exit::Quit));
        !unsaved
    }

    pub(super) fn show(&mut self, ui: &mut Ui, graphics: &mut Graphics) -> Option<Request> {
        if self.dialog.is_none() {
            self.read_keys(ui);
        }
        let padded = Frame::new().fill(SLATE).inner_margin(Margin::symmetric(10, 8));
        let fixed = |panel: Panel, size| panel.frame(padded).exact_size(size).resizable(false);
        Panel::top("commands").frame(padded).show(ui, |ui| self.show_bar(ui));
        fixed(Panel::right("form"), 372.0).show(ui, |ui| self.show_form(ui));
        fixed(Panel::left("outline"), 196.0).show(ui, |ui| self.show_outline(ui));
        let height = if self.trials.is_some() { 150.0 } else { 104.0 };
        fixed(Panel::bottom("findings"), height).show(ui, |ui| self.show_findings(ui));
        CentralPanel::default()
            .frame(Frame::new().fill(SLATE))
            .show(ui, |ui| self.show_pane(ui, graphics));
        self.show_dialog(ui);

        let command = self.pending.take();
        if command.is_some() {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        self.finish_renaming(ui);
        self.catch_up(ui);
        if let Some(command) = command {
            self.obey(command);
            self.catch_up(ui);
        }
        self.request.take()
    }

    /// Footprints follow each change at once. Loading is slower, and waits for a pause.
    fn catch_up(&mut self, ui: &Ui) {
        let (now_s, typing) = (ui.input(|input| input.time), ui.ctx().text_edit_focused());
        if !typing && self.drag.is_none() {
            self.draft.end_gesture();
        }
        if self.seen.0 != self.draft.revision() {
            self.seen = (self.draft.revision(), now_s);
            self.read_footprints();
        }
        let paused = self.drag.is_none() && (!typing || now_s - self.seen.1 > PAUSE_S);
        if !paused || self.review.revision == self.draft.revision() || self.request.is_some() {
            return;
        }
        if let Err(error) = self.draft.keep_rescue()
            && !std::mem::replace(&mut self.warned_of_no_rescue, true)
        {
            self.tell(format!(
                "Unsaved work will not survive a crash ({error}). Save it elsewhere."
            ));
        }
        let before = self.review.files.terrain.clone();
        self.review.update(&self.draft);
        self.map.forget_viewshed();
        if before.as_ref().map(Arc::as_ptr) != self.review.files.terrain.as_ref().map(Arc::as_ptr) {
            self.map = MapView::default();
        }
        self.read_footprints();
    }
}
