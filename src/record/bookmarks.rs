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
    /// As the file last had them.
    saved: Vec<Bookmark>,
    path: PathBuf,
}

impl Bookmarks {
    /// A file that cannot be read is a problem, so that it is never saved over.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join(BOOKMARKS_FILE);
        let marks = read(&path)?;
        Ok(Self { saved: marks.clone(), marks, path })
    }

    /// Whatever another window has added in the meantime is kept.
    pub fn save(&mut self) -> io::Result<()> {
        let mut added = read(&self.path).map_err(io::Error::other)?;
        added.retain(|mark| !self.saved.contains(mark) && !self.marks.contains(mark));
        self.marks.extend(added);
        self.marks.sort_by(|a, b| a.t.total_cmp(&b.t));
        write_whole(&self.path, &mut |out| {
            writeln!(out, "{}", serde_json::to_string_pretty(&self.marks)?)
        })?;
        self.saved.clone_from(&self.marks);
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<Bookmark>, Problem> {
    let text = if path.exists() { read_text(path)? } else { "[]".into() };
    serde_json::from_str(&text).map_err(|error| {
        Problem::new(path.display().to_string(), format!("cannot read the bookmarks: {error}"))
    })
}
