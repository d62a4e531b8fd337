//! Bookmarks, saved as they are typed.

use std::path::Path;

use egui::{ScrollArea, TextEdit, Ui};

use super::act::Act;
use super::widgets::hint;
use crate::displays::{AMBER, clock};
use crate::problem::Problem;
use crate::record::{Bookmark, Bookmarks};

pub struct Notes {
    bookmarks: Result<Bookmarks, Problem>,
    unsaved: Option<String>,
}

impl Notes {
    pub fn open(folder: &Path) -> Self {
        Self { bookmarks: Bookmarks::open(folder), unsaved: None }
    }

    pub fn marks(&self) -> &[Bookmark] {
        self.bookmarks.as_ref().map_or(&[], |bookmarks| &bookmarks.marks)
    }

    pub fn show(&mut self, ui: &mut Ui, time_s: f64) -> Option<Act> {
        let bookmarks = self.bookmarks.as_mut();
        let bookmarks = bookmarks
            .inspect_err(|problem| _ = ui.colored_label(AMBER, problem.to_string()))
            .ok()?;
        let (before, mut act) = (bookmarks.marks.clone(), None);
        let added = ui.button("Bookmark this moment").clicked().then(|| {
            let t = (time_s * 1e3).round() / 1e3;
            let place = bookmarks.marks.partition_point(|mark| mark.t <= t);
            bookmarks.marks.insert(place, Bookmark { t, note: String::new() });
            place
        });
        match &self.unsaved {
            Some(error) => _ = ui.colored_label(AMBER, error),
            None => hint(ui, "They are saved in the run's folder, and go into its exports."),
        }
        ScrollArea::vertical().id_salt("bookmarks").auto_shrink(false).show(ui, |ui| {
            let mut removed = None;
            for (index, mark) in bookmarks.marks.iter_mut().enumerate() {
                ui.horizontal_top(|ui| {
                    if ui.button(clock(mark.t)).clicked() {
                        act = Some(Act::Seek(mark.t));
                    }
                    let note =
                        TextEdit::multiline(&mut mark.note).hint_text("Note").desired_rows(1);
                    let note = ui.add(note.desired_width(ui.available_width() - 84.0));
                    if added == Some(index) {
                        note.request_focus();
                    }
                    removed = removed.or(ui.button("Delete").clicked().then_some(index));
                });
            }
            removed.map(|index| bookmarks.marks.remove(index));
        });
        if bookmarks.marks != before {
            self.unsaved = bookmarks.save().err().map(|error| error.to_string());
        }
        act
    }
}
