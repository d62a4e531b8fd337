//! `bookmarks.json`: moments that a reviewer has marked, with notes.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{BOOKMARKS_FILE, write_whole};
use crate::mission::read_text;
use crate::problem::Problem;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub t: f64,
    pub note: String,
}

pub struct Bookmarks {
    pub marks: Vec<Bookmark>,
    path: PathBuf,
}

impl Bookmarks {
    /// A file that cannot be read is a problem, so that it is never saved over.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join(BOOKMARKS_FILE);
        let text = if path.exists() { read_text(&path)? } else { "[]".into() };
        let marks = serde_json::from_str(&text).map_err(|error| {
            Problem::new(path.display().to_string(), format!("cannot read the bookmarks: {error}"))
        })?;
        Ok(Self { marks, path })
    }

    pub fn save(&mut self) -> io::Result<()> {
        self.marks.sort_by(|a, b| a.t.total_cmp(&b.t));
        write_whole(&self.path, &mut |out| {
            writeln!(out, "{}", serde_json::to_string_pretty(&self.marks)?)
        })
    }
}
