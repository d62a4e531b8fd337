//! What a study's file says. With the rows, it is all that a report needs.

use std::collections::BTreeMap;
use std::path::Path;

use super::{BUNDLED, Commands, Design, Question, Row, file};
use crate::mission::{self, find_name};
use crate::problem::{Problem, Problems, Typed};
use crate::record::text::shell_word;
use crate::run::Digest;

#[derive(Clone)]
pub struct Protocol {
    /// The path or bundled name that the user gave.
    pub file: String,
    pub text: String,
    pub title: String,
    pub question: String,
    /// A bundled name, or a path from the current folder.
    pub mission: String,
    pub design: Design,
    pub asks: Question,
    /// From the command line.
    pub commands: Commands,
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

    /// The mission's keys for a run, with the errors that oversampling added to it.
    pub(super) fn settings(&self, row: &Row) -> Vec<String> {
        let extra = row.oversampled.iter().flat_map(|it| it.settings());
        self.design.settings(row.id.cell).into_iter().chain(extra).collect()
    }

    /// Flies the run again, from the folder that the study was started in.
    pub fn command(&self, row: &Row) -> String {
        let (mission, seed, cell) = (shell_word(&self.mission), row.seed.0, row.id.cell);
        let options = (self.settings(row).into_iter().map(|it| ("set", it)))
            .chain(self.design.script(cell).map(|it| ("script", it.into())))
            .chain(self.commands.of_cell(&self.design, cell).into_iter().map(|it| ("agent", it)));
        let options = options.map(|(name, value)| format!(" --{name} {}", shell_word(&value)));
        format!("talkon run {mission} --seed {seed}{}", options.collect::<String>())
    }

    /// Of all that decides its rows, short of the mission.
    pub(super) fn digest(&self) -> Digest {
        let (design, Question { queries, rare, .. }) = (&self.design, &self.asks);
        let own = BTreeMap::from_iter(queries.iter().map(|it| (&it.name, &it.definition)));
        // The stages of oversampling are shares of the replications.
        let rare = rare.as_ref().map(|it| (&it.name, design.replications));
        Digest::of(&(design.digest(0), own, rare))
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
