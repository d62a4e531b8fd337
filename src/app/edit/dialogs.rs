//! The questions that the editor asks, and its file chooser.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Button, Key, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::commands::Exit;
use super::draft::Draft;
use crate::app::theme::{ACCENT, FAINT, TEXT};
use crate::mission::is_route_file;
use crate::terrain::is_elevation_file;
use crate::terrain::land::is_map_file;

pub enum Dialog {
    /// Work that an earlier editor left unsaved.
    Rescue(String),
    Unsaved(Exit),
    /// With what to do once it is saved.
    Overwrite(PathBuf, Option<Exit>),
    Browse(Browser),
    Notice(String),
}

#[derive(Clone)]
pub enum Purpose {
    Open,
    Save(Option<Exit>),
    Terrain,
    Map,
    Cover,
    Route,
}

pub struct Browser {
    pub purpose: Purpose,
    folder: PathBuf,
    /// Folders, then files, each with whether it is a file.
    entries: Vec<(bool, String)>,
    name: String,
}

impl Dialog {
    pub fn browse(purpose: Purpose, draft: &Draft) -> Self {
        let saving = matches!(purpose, Purpose::Save(_));
        let name = draft.path().file_name().filter(|_| saving).unwrap_or_default();
        let (name, folder) = (name.to_string_lossy().into(), draft.folder().into());
        let mut browser = Browser { purpose, folder, entries: Vec::new(), name };
        browser.enter(draft.folder());
        Self::Browse(browser)
    }
}

impl Browser {
    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let suits = |name: &str| match self.purpose {
            Purpose::Open | Purpose::Save(_) => name.ends_with(".toml"),
            Purpose::Terrain => is_elevation_file(name),
            Purpose::Map => is_map_file(name),
            Purpose::Cover => name.to_lowercase().ends_with(".tif"),
            Purpose::Route => is_route_file(name),
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let entries =
            entries.map(|it| (!it.path().is_dir(), it.file_name().to_string_lossy().into()));
        let listed =
            |(is_file, name): &(bool, String)| !name.starts_with('.') && (!is_file || suits(name));
        self.entries = entries.filter(listed).chain([(false, "..".into())]).collect();
        self.entries.sort();
    }

    /// `Some` when it is done, with the file unless it was cancelled.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Option<PathBuf>> {
        let (heading, verb) = match self.purpose {
            Purpose::Open => ("Open a mission", "Open it"),
            Purpose::Save(_) => ("Save the mission as", "Save here"),
            Purpose::Terrain => ("Choose terrain: SRTM, DTED or GeoTIFF", "Use it"),
            Purpose::Map => ("Choose a map: .osm.pbf or .osm", "Use it"),
            Purpose::Cover => ("Choose land cover: ESA WorldCover", "Use it"),
            Purpose::Route => ("Import a route: GPX, KML or GeoJSON", "Use it"),
        };
        ui.label(RichText::new(heading).size(19.0));
        ui.label(RichText::new(self.folder.display().to_string()).color(FAINT));
        let mut accepted = self.list(ui);
        let field = TextEdit::singleline(&mut self.name).hint_text("A name, or a whole path");
        let response = ui.add(field.desired_width(f32::INFINITY));
        accepted |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        let answer = buttons(ui, &[verb, "Cancel"]);
        let path = self.folder.join(self.name.trim().trim_matches('"'));
        match answer.or(accepted.then_some(0))? {
            0 if path.is_dir() => {
                self.enter(&path);
                self.name.clear();
                None
            }
            0 => Some(Some(path)),
            _ => Some(None),
        }
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let (mut accepted, mut opened) = (false, None);
        let area = ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0);
        area.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (is_file, name) in &self.entries {
                let (mark, colour) = if *is_file { ("", TEXT) } else { ("/", FAINT) };
                let words = RichText::new(format!("{name}{mark}")).color(colour);
                let line = Button::selectable(*name == self.name, words).right_text("");
                let response = ui.add(line.min_size(vec2(ui.available_width(), 22.0)));
                if response.clicked() && *is_file {
                    (self.name, accepted) = (name.clone(), response.double_clicked());
                } else if response.clicked() {
                    opened = Some(self.folder.join(name));
                }
            }
        });
        opened.into_iter().for_each(|folder| self.enter(&folder));
        accepted
    }
}

/// The first is the usual answer.
pub fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = ui.horizontal(|ui| {
        let clicked = (0..answers.len()).filter(|&index| {
            let button = Button::new(answers[index]);
            ui.add(if index == 0 { button.fill(ACCENT) } else { button }).clicked()
        });
        clicked.max()
    });
    row.inner
}
