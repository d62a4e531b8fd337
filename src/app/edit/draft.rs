//! The file being edited: its history, its saving, and a copy that outlives a crash.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use egui::Id;
use toml_edit::DocumentMut;

use super::tables;
use crate::mission::{self, find_name, read_text};
use crate::problem::Problem;

const BLANK: &str = "title = \"New mission\"\nterrain = \"highlands\"\n";
const MOST_HISTORY_BYTES: usize = 256 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Draft {
    path: PathBuf,
    /// The user has chosen `path`. Until then it is only a proposal.
    named: bool,
    /// With plain line ends and no byte-order mark.
    text: String,
    /// `None` while the text is not valid TOML.
    document: Option<DocumentMut>,
    /// As it was opened or last saved, to the byte.
    original: String,
    undo: Vec<String>,
    redo: Vec<String>,
    /// The drag or the typing that made the last change, if it may go on.
    gesture: Option<Id>,
    revision: u64,
}

impl Draft {
    /// A file, a bundled mission, or with neither a blank mission.
    pub fn open(name: Option<&str>) -> Result<Self, Problem> {
        let path = Path::new(name.unwrap_or("mission"));
        let bundled = name.and_then(|name| find_name(name, mission::BUNDLED.iter().copied()));
        if name.is_some() && path.is_file() {
            read_text(path)?;
            let unreadable = |error| Problem::new(path.display().to_string(), format!("{error}"));
            Ok(Self::new(path.into(), true, fs::read_to_string(path).map_err(unreadable)?))
        } else if name.is_none() || bundled.is_some() {
            Ok(Self::new(free_name(path), false, bundled.unwrap_or(BLANK).into()))
        } else if path.extension().is_some_and(|ending| ending == "toml")
            && folder_of(path).is_dir()
        {
            Ok(Self::new(path.into(), true, BLANK.into()))
        } else {
            let name = path.display().to_string();
            Err(Problem::new(&name, "there is no such file or bundled mission")
                .suggest_among(&name, mission::BUNDLED.iter().map(|(name, _)| *name)))
        }
    }

    fn new(path: PathBuf, named: bool, original: String) -> Self {
        let (text, undo, redo) = (plain(&original), Vec::new(), Vec::new());
        let document = text.parse().ok();
        Self { path, named, text, document, original, undo, redo, gesture: None, revision: 1 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    pub fn is_named(&self) -> bool {
        self.named
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn document(&self) -> Option<&DocumentMut> {
        self.document.as_ref()
    }

    /// It goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.revision > 1 && self.text != plain(&self.original)
    }

    /// The steps of one gesture are undone together, and each starts from the text before them
    /// all, so a value that is cleared and typed again keeps its place and its comment.
    pub fn edit(&mut self, gesture: Option<Id>, change: impl FnOnce(&mut DocumentMut)) {
        let before = self.undo.last().filter(|_| self.continues(gesture)).unwrap_or(&self.text);
        if let Ok(mut document) = before.parse::<DocumentMut>() {
            change(&mut document);
            self.replace(gesture, document.to_string());
        }
    }

    pub fn replace(&mut self, gesture: Option<Id>, text: String) {
        if text == self.text {
            return;
        }
        let before = self.show(text);
        if !self.continues(gesture) {
            self.undo.push(before);
            let most = (MOST_HISTORY_BYTES / self.text.len().max(1)).max(2);
            self.undo.drain(..self.undo.len().saturating_sub(most));
        }
        self.redo.clear();
        self.gesture = gesture;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    fn continues(&self, gesture: Option<Id>) -> bool {
        gesture.is_some() && gesture == self.gesture
    }

    fn show(&mut self, text: String) -> String {
        (self.document, self.revision) = (text.parse().ok(), self.revision + 1);
        mem::replace(&mut self.text, text)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        let undone = self.undo.pop().map(|text| self.show(text));
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        let redone = self.redo.pop().map(|text| self.show(text));
        self.undo.extend(redone);
    }

    /// Whether saving there would replace something that this draft did not read.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        let ours = self.named && path == self.path;
        fs::read(path).is_ok_and(|bytes| !ours || bytes != self.original.as_bytes())
    }

    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        let mut text = self.text.clone();
        let (from, to) = (self.folder().canonicalize(), folder_of(path).canonicalize()?);
        if let (Some(mut document), Ok(from)) = (self.document.clone(), from)
            && from != to
            && tables::rebase_paths(&mut document, &from, &to)
        {
            text = document.to_string();
        }
        let written = self.in_original_style(&text);
        write_atomically(path, &written)?;
        self.forget_rescue();
        self.replace(None, text);
        (self.path, self.named, self.original) = (path.into(), true, written);
        self.revision += 1;
        Ok(())
    }

    fn in_original_style(&self, text: &str) -> String {
        if text == plain(&self.original) {
            return self.original.clone();
        }
        let mark = if self.original.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let line_end = if self.original.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", text.replace('\n', line_end))
    }

    fn rescue_path(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.path.with_file_name(format!(".{name}.unsaved"))
    }

    /// Unsaved work that an earlier editor left behind.
    pub fn rescued(&self) -> Option<String> {
        read_text(&self.rescue_path()).ok().filter(|text| *text != self.text)
    }

    pub fn keep_rescue(&self) -> io::Result<()> {
        if self.is_unsaved() {
            return write_atomically(&self.rescue_path(), &self.text);
        }
        self.forget_rescue();
        Ok(())
    }

    pub fn forget_rescue(&self) {
        // One that cannot be removed is only offered again.
        let _ = fs::remove_file(self.rescue_path());
    }
}

fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn free_name(stem: &Path) -> PathBuf {
    let numbered = (2..).map(|number| format!("{}-{number}.toml", stem.display()).into());
    let mut names = [stem.with_extension("toml")].into_iter().chain(numbered);
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// A reader sees the old file or the new one, never a part. A link keeps pointing to it.
fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().make_in(folder_of(&path), create)?;
    file.write_all(text.as_bytes())?;
    permissions.into_iter().try_for_each(|old| file.as_file().set_permissions(old))?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
