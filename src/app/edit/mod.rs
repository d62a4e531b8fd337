//! The mission editor. The file's text is its only model: every tool changes the text, and the map
//! and the list of problems are read back from it.

mod commands;
mod constants;
mod dialogs;
mod draft;
mod form;
mod map;
mod marks;
mod panels;
mod parts;
mod preview;
mod review;
mod tables;
mod trials;
mod values;

use std::path::Path;
use std::sync::Arc;

use commands::{Command, Exit};
use dialogs::Dialog;
use draft::Draft;
use egui::{CentralPanel, Frame, Margin, Panel, Pos2, Ui};
use map::{Drag, MapView, Tool};
use marks::Mark;
use parts::Part;

use super::fly::Session;
use super::stage::Graphics;
use super::theme::SLATE;
use crate::geo::LatLon;
use crate::problem::Problem;

/// Typing must pause this long before the mission is loaded again.
const PAUSE_S: f64 = 0.5;

/// What the screen asks of whoever shows it.
pub(super) enum Request {
    Fly(Box<Session>),
    Leave,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Map,
    Preview,
    Text,
}

pub struct Edit {
    draft: Draft,
    review: review::Review,
    marks: Vec<Mark>,
    /// The draft's revision that the marks show, and when it was first seen.
    seen: (u64, f64),
    /// With no part chosen, the form shows a page of settings.
    chosen: Option<Part>,
    page: usize,
    view: View,
    tool: Tool,
    drag: Option<Drag>,
    form: form::Form,
    constants: constants::Constants,
    map: MapView,
    preview: preview::Preview,
    trials: Option<trials::Trials>,
    dialog: Option<Dialog>,
    /// It is obeyed at the end of the frame, when every field has had its say.
    pending: Option<Command>,
    request: Option<Request>,
    warned_of_no_rescue: bool,
}

impl Edit {
    /// A file, a bundled mission, or with neither a blank mission.
    pub fn open(name: Option<&str>) -> Result<Self, Problem> {
        let draft = Draft::open(name)?;
        let mut edit = Self {
            draft,
            review: Default::default(),
            marks: Vec::new(),
            seen: (0, 0.0),
            chosen: None,
            page: 0,
            view: View::Map,
            tool: Tool::Choose,
            drag: None,
            form: Default::default(),
            constants: Default::default(),
            map: MapView::default(),
            preview: Default::default(),
            trials: None,
            dialog: None,
            pending: None,
            request: None,
            warned_of_no_rescue: false,
        };
        edit.review.update(&edit.draft);
        edit.read_marks();
        edit.offer_rescue();
        edit.view = if edit.draft.document().is_some() { View::Map } else { View::Text };
        Ok(edit)
    }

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
            .show(ui, |ui| self.show_view(ui, graphics));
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

    /// Marks follow each change at once. Loading is slower, and waits for a pause.
    fn catch_up(&mut self, ui: &Ui) {
        let (now_s, typing) = (ui.input(|input| input.time), ui.ctx().text_edit_focused());
        if !typing && self.drag.is_none() {
            self.draft.end_gesture();
        }
        if self.seen.0 != self.draft.revision() {
            self.seen = (self.draft.revision(), now_s);
            self.read_marks();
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
        let before = self.review.terrain.clone();
        self.review.update(&self.draft);
        if before.as_ref().map(Arc::as_ptr) != self.review.terrain.as_ref().map(Arc::as_ptr) {
            self.map = MapView::default();
        }
        self.read_marks();
    }

    fn read_marks(&mut self) {
        let Some(document) = self.draft.document() else { return };
        self.marks = marks::read(document, &self.review);
        self.chosen.take_if(|part| !part.exists(document));
        if self.chosen.is_none() && matches!(self.tool, Tool::Route { .. }) {
            self.tool = Tool::Choose;
        }
    }

    fn offer_rescue(&mut self) {
        self.dialog = self.draft.rescued().map(Dialog::Rescue);
    }

    fn tell(&mut self, words: String) {
        self.dialog = Some(Dialog::Notice(words));
    }

    fn take_up(&mut self, tool: Tool) {
        (self.tool, self.view) = (tool, View::Map);
    }

    fn choose(&mut self, part: Option<Part>) {
        (self.chosen, self.tool) = (part, Tool::Choose);
    }

    fn go_to(&mut self, part: Part) {
        self.choose(Some(part));
        if let Some(point_m) = self.chosen_mark().map(|mark| mark.points_m[0]) {
            self.map.look_at(point_m);
        }
    }

    fn chosen_mark(&self) -> Option<&Mark> {
        self.marks.iter().find(|mark| self.chosen.as_ref() == Some(&mark.part))
    }
}
