//! Carries out what the editor's buttons, keys and dropped files ask for.

use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, Ui};
use toml_edit::Value;

use super::commands::{Command, Exit};
use super::dialogs::{Dialog, Purpose};
use super::footprints::Footprint;
use super::state::{Edit, Request};
use super::tables;
use super::tools::Tool;
use super::trials::Trials;
use crate::geo::{Seed, Vec2};
use crate::mission::{Mission, is_route_file};
use crate::terrain::is_elevation_file;
use crate::terrain::land::is_map_file;

impl Edit {
    pub(super) fn read_keys(&mut self, ui: &Ui) {
        const CTRL: Modifiers = Modifiers::COMMAND;
        let typing = ui.ctx().text_edit_focused();
        // With Shift first, since a chord without it also matches with it.
        let chords = [
            (CTRL | Modifiers::SHIFT, Key::S, Command::SaveAs),
            (CTRL | Modifiers::SHIFT, Key::Z, Command::Redo),
            (CTRL, Key::S, Command::Save),
            (CTRL, Key::Z, Command::Undo),
            (CTRL, Key::Y, Command::Redo),
            (CTRL, Key::O, Command::Open),
            (CTRL, Key::N, Command::Exit(Exit::Open(None))),
            (CTRL, Key::D, Command::Copy),
            (Modifiers::NONE, Key::Delete, Command::Delete),
            (Modifiers::NONE, Key::Home, Command::Fit),
        ];
        for (modifiers, key, command) in chords {
            if (modifiers.any() || !typing) && ui.input_mut(|it| it.consume_key(modifiers, key)) {
                self.pending = Some(command);
            }
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.tool = Tool::Choose;
        }
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        self.take_files(dropped.iter().map(|file| file.path().into()).collect());
    }

    fn take_files(&mut self, paths: Vec<PathBuf>) {
        match paths.first().map(|first| (first.to_string_lossy(), first.clone())) {
            None => {}
            Some((name, _)) if is_map_file(&name) => self.name_files("map", &paths[..1]),
            Some((name, _)) if name.contains("ESA_WorldCover") => self.name_files("cover", &paths),
            Some((name, _)) if is_elevation_file(&name) => self.name_files("terrain", &paths),
            Some((name, path)) if is_route_file(&name) => self.use_file(Purpose::Route, path),
            Some((_, path)) => self.use_file(Purpose::Open, path),
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Open => self.dialog = Some(Dialog::browse(Purpose::Open, &self.draft)),
            Command::Save => self.save(None),
            Command::SaveAs => self.dialog = Some(Dialog::browse(Purpose::Save(None), &self.draft)),
            Command::Undo => self.draft.undo(),
            Command::Redo => self.draft.redo(),
            Command::Copy => self.copy(),
            Command::Delete => {
                if let Some(part) = self.chosen.take() {
                    self.draft.edit(None, |document| part.delete(document));
                }
            }
            Command::Fit => self.map.sheet = None,
            Command::Try => self.trials = self.review.flyable().map(Trials::start),
            Command::Fly => self.fly(self.review.flyable().cloned(), Seed(1)),
            Command::Watch(seed) => {
                self.fly(self.trials.as_ref().map(|trials| trials.mission.clone()), seed)
            }
            Command::Exit(exit) if self.draft.is_unsaved() => {
                self.dialog = Some(Dialog::Unsaved(exit))
            }
            Command::Exit(exit) => self.exit(exit),
        }
    }

    fn fly(&mut self, mission: Option<Mission>, seed: Seed) {
        match mission.map(|it| crate::app::launch::session(&it, seed)) {
            Some(Ok(session)) => self.request = Some(Request::Fly(Box::new(session))),
            Some(Err(problem)) => self.tell(problem.to_string()),
            None => self.tell("It cannot be flown until its problems are mended.".into()),
        }
    }

    /// The copy lies a little to the south-east, so that both can be seen.
    fn copy(&mut self) {
        let Some(part) = self.chosen.clone() else { return };
        let by_m = Vec2::new(36.0, -36.0) * self.map.sheet.map_or(10.0, |it| it.metres_per_point);
        let footprint = self.chosen_footprint().filter(|footprint| !footprint.pinned).cloned();
        let placed = footprint.zip(self.review.terrain.clone());
        self.draft.edit(None, |document| {
            self.chosen = part.copy(document);
            if let (Some(copy), Some((footprint, terrain))) = (&self.chosen, placed) {
                Footprint { part: copy.clone(), ..footprint }.shift(
                    document,
                    terrain.map(),
                    None,
                    by_m,
                );
            }
        });
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, mut path: PathBuf) {
        match purpose {
            Purpose::Open if !path.is_file() => {
                self.tell(format!("There is no file {}.", path.display()))
            }
            Purpose::Open => self.obey(Command::Exit(Exit::Open(Some(path)))),
            Purpose::Save(then) => {
                if path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("toml")) {
                    path.add_extension("toml");
                }
                self.save_to(path, then)
            }
            Purpose::Terrain => self.name_files("terrain", &[path]),
            Purpose::Map => self.name_files("map", &[path]),
            Purpose::Cover => self.name_files("cover", &[path]),
            Purpose::Route => match self
                .chosen
                .clone()
                .filter(|part| matches!(part.table, "groups" | "roads" | "forests"))
            {
                Some(part) => {
                    let file = tables::path_from(self.draft.folder(), &path);
                    self.draft.edit(None, |document| part.set_route(document, file));
                    self.take_up(Tool::Choose);
                    // The route may be anywhere, and has a footprint once its file has been read.
                    self.pending = Some(Command::Fit);
                }
                None => self.tell("Choose the group that should follow this route first.".into()),
            },
        }
    }

    fn name_files(&mut self, key: &str, paths: &[PathBuf]) {
        let name = |path: &PathBuf| tables::path_from(self.draft.folder(), path);
        let value: Value = match paths {
            [only] => name(only).into(),
            _ => paths.iter().map(name).collect(),
        };
        self.draft.edit(None, |document| tables::set(document, &[key], value));
    }

    pub(super) fn save(&mut self, then: Option<Exit>) {
        match self.draft.is_named() {
            true => self.save_to(self.draft.path().into(), then),
            false => self.dialog = Some(Dialog::browse(Purpose::Save(then), &self.draft)),
        }
    }

    fn save_to(&mut self, path: PathBuf, then: Option<Exit>) {
        match self.draft.would_overwrite(&path) {
            true => self.dialog = Some(Dialog::Overwrite(path, then)),
            false => self.write(&path, then),
        }
    }

    pub(super) fn write(&mut self, path: &Path, then: Option<Exit>) {
        match self.draft.save(path) {
            Ok(()) => then.into_iter().for_each(|exit| self.exit(exit)),
            Err(error) => self.tell(format!("It was not saved as {}: {error}.", path.display())),
        }
    }

    /// By now the work is saved, or the user has given it up.
    pub(super) fn exit(&mut self, exit: Exit) {
        let next = match &exit {
            Exit::Open(path) => match Self::open(path.as_deref().and_then(Path::to_str)) {
                Ok(next) => Some(next),
                Err(problem) => return self.tell(problem.to_string()),
            },
            Exit::Leave | Exit::Quit => None,
        };
        self.draft.forget_rescue();
        match (next, exit) {
            (Some(next), _) => {
                *self = next;
                self.offer_rescue();
            }
            (None, Exit::Quit) => self.request = Some(Request::Quit),
            (None, _) => self.request = Some(Request::Leave),
        }
    }
}
