//! What the editor keeps between frames, and the small changes to it that its panels share.

use super::commands::Command;
use super::dialogs::Dialog;
use super::draft::Draft;
use super::footprints::{self, Footprint};
use super::map::MapView;
use super::parts::Part;
use super::tools::{Drag, Tool};
use super::{constants, form, preview, review, trials};
use crate::app::fly::Session;
use crate::problem::Problem;

/// What the screen asks of whoever shows it.
pub enum Request {
    Fly(Box<Session>),
    Leave,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EditorPane {
    Map,
    Preview,
    Text,
}

pub struct Edit {
    pub(super) draft: Draft,
    pub(super) review: review::Review,
    pub(super) footprints: Vec<Footprint>,
    /// The draft's revision that the footprints show, and when it was first seen.
    pub(super) seen: (u64, f64),
    /// With no part chosen, the form shows a page of settings.
    pub(super) chosen: Option<Part>,
    pub(super) page: usize,
    pub(super) pane: EditorPane,
    pub(super) tool: Tool,
    pub(super) drag: Option<Drag>,
    pub(super) form: form::Form,
    pub(super) constants: constants::Constants,
    pub(super) map: MapView,
    pub(super) preview: preview::Preview,
    pub(super) trials: Option<trials::Trials>,
    pub(super) dialog: Option<Dialog>,
    /// It is obeyed at the end of the frame, when every field has had its say.
    pub(super) pending: Option<Command>,
    pub(super) request: Option<Request>,
    pub(super) warned_of_no_rescue: bool,
}

impl Edit {
    /// A file, a bundled mission, or with neither a blank mission.
    pub fn open(name: Option<&str>) -> Result<Self, Problem> {
        let draft = Draft::open(name)?;
        let mut edit = Self {
            draft,
            review: Default::default(),
            footprints: Vec::new(),
            seen: (0, 0.0),
            chosen: None,
            page: 0,
            pane: EditorPane::Map,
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
        edit.read_footprints();
        edit.offer_rescue();
        edit.pane =
            if edit.draft.document().is_some() { EditorPane::Map } else { EditorPane::Text };
        Ok(edit)
    }

    pub(super) fn read_footprints(&mut self) {
        let Some(document) = self.draft.document() else { return };
        self.footprints = footprints::read(document, &self.review);
        self.chosen.take_if(|part| !part.exists(document));
        if self.chosen.is_none() && matches!(self.tool, Tool::Route(_)) {
            self.tool = Tool::Choose;
        }
    }

    pub(super) fn offer_rescue(&mut self) {
        self.dialog = self.draft.rescued().map(Dialog::Rescue);
    }

    pub(super) fn tell(&mut self, words: String) {
        self.dialog = Some(Dialog::Notice(words));
    }

    pub(super) fn take_up(&mut self, tool: Tool) {
        (self.tool, self.pane) = (tool, EditorPane::Map);
    }

    pub(super) fn choose(&mut self, part: Option<Part>) {
        (self.chosen, self.tool) = (part, Tool::Choose);
    }

    pub(super) fn go_to(&mut self, part: Part) {
        self.choose(Some(part));
        if let Some(point_m) = self.chosen_footprint().map(|footprint| footprint.points_m[0]) {
            self.map.look_at(point_m);
        }
    }

    pub(super) fn chosen_footprint(&self) -> Option<&Footprint> {
        self.footprints.iter().find(|footprint| self.chosen.as_ref() == Some(&footprint.part))
    }
}
