//! What a study's file says. With the rows, it is all that a report needs.

use std::path::Path;

use super::{BUNDLED, Design, Row, file};
use crate::mission::{self, find_name};
use crate::problem::{Problem, Problems, Typed};
use crate::record::text::shell_word;

pub struct Protocol {
    /// The path or bundled name that the user gave.
    pub file: String,
    pub text: String,
    pub title: String,
    pub question: String,
    /// A bundled name, or a path from the current folder.
    pub mission: String,
    pub design: Design,
}

impl Protocol {
    /// Its mission is not read, and need not be there.
    pub fn load(name_or_path: &str) -> Result<Self, Problems> {
        let text = read_text(name_or_path)?;
        let typed = Typed::read(name_or_path, &text)?;
        let protocol = file::parse(&typed, &text, file::Purpose::Report);
        typed.finish(protocol)
    }

    pub fn name(&self) -> String {
        file::stem(&self.file)
    }

    /// Flies the run again, from the folder that the study was started in.
    pub fn command(&self, row: &Row) -> String {
        let (mission, seed) = (shell_word(&self.mission), row.seed.0);
        let settings = self.design.settings(row.id.cell);
        let options = settings.iter().map(|setting| format!(" --set {}", shell_word(setting)));
        format!("talkon run {mission} --seed {seed}{}", options.collect::<String>())
    }
}

/// Of a study file, or else of the bundled study of that name.
pub(super) fn read_text(name_or_path: &str) -> Result<String, Problems> {
    let path = Path::new(name_or_path);
    match find_name(name_or_path, BUNDLED.iter().copied()) {
        Some(text) if !path.is_file() => Ok(text.to_string()),
        None if !path.exists() && path.extension().is_none() => {
            let problem = Problem::new(name_or_path, "there is no such file or bundled study");
            let names = BUNDLED.iter().map(|(name, _)| *name);
            Err(problem.suggest_among(name_or_path, names).into())
        }
        Some(_) | None => Ok(mission::read_text(path)?),
    }
}
