//! The recordings in a folder, newest first, to choose among.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use egui::{Button, Key, ScrollArea, TextEdit, Ui, vec2};

use crate::record::RECORDING_FILE;

pub struct Library {
    folders: Vec<PathBuf>,
    typed_path: String,
}

impl Library {
    pub(super) fn of(parent: &Path) -> Self {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            let written = entry.path().join(RECORDING_FILE).metadata().ok()?.modified().ok();
            Some((Reverse(written), entry.path()))
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort();
        Self {
            folders: dated.into_iter().map(|(_, folder)| folder).collect(),
            typed_path: String::new(),
        }
    }

    /// The others in the folder that holds this run, where its branches go.
    pub(super) fn beside(run: &Path) -> Self {
        let run = run.canonicalize().unwrap_or_default();
        let mut library = Self::of(run.parent().unwrap_or(&run));
        library.folders.retain(|folder| *folder != run);
        library
    }

    /// Returns the one chosen.
    pub fn show(&mut self, ui: &mut Ui, most_height: f32) -> Option<PathBuf> {
        let mut chosen = None;
        ScrollArea::vertical().id_salt("library").max_height(most_height).show(ui, |ui| {
            for folder in &self.folders {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                let line = Button::selectable(false, name).right_text("").truncate();
                if ui.add(line.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    chosen = Some(folder.clone());
                }
            }
        });
        let field =
            ui.add(TextEdit::singleline(&mut self.typed_path).hint_text("Type a run's folder"));
        // The key is used up, so that it starts nothing else on the screen.
        let entered = field.lost_focus()
            && ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter));
        chosen.or_else(|| {
            Some(self.typed_path.trim())
                .filter(|path| entered && !path.is_empty())
                .map(PathBuf::from)
        })
    }
}
