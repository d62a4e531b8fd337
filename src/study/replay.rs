//! From a row back to its run.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::names_in;
use super::{Folder, Row, Study};
use crate::drive::Driver;
use crate::record::{RECORDING_FILE, REPORT_FILE, RunFolder, SUMMARY_FILE};
use crate::run::Run;

pub(super) const REPLAYS_FOLDER: &str = "replays";

impl Study {
    /// The folder of the run's recording. Unless it has one, it is flown again into a new folder,
    /// since one of the same name may hold a discarded study's run, with a user's notes.
    pub fn record(&self, row: &Row, folder: &Folder) -> io::Result<PathBuf> {
        let name = format!("cell-{}-replication-{}", row.id.cell + 1, row.id.replication + 1);
        let replays = folder.path().join(REPLAYS_FOLDER);
        let is_namesake = |other: &String| {
            is_replay(other) && (*other == name || other.starts_with(&format!("{name}-")))
        };
        let namesakes = names_in(&replays)?.into_iter().filter(is_namesake);
        if let Some(path) = namesakes.map(|it| replays.join(it)).find(|it| holds(it, row)) {
            return Ok(path);
        }
        let sources = self.inputs.sources(self.design(), row.id.cell, self.protocol.settings(row));
        let mission = self.workshop.build(sources).map_err(io::Error::other)?;
        let claimed = RunFolder::fresh(&replays, &name).map_err(io::Error::other)?;
        let path = claimed.path.clone();
        let (journal, programs) =
            self.occupants(row.id.cell, &mission.setup).map_err(io::Error::other)?;
        let driver = Driver::new(Run::new(mission.setup, row.seed)).with_journal(journal);
        let mut driver = driver.with_programs(programs).recorded(claimed, &mission.sources)?;
        driver.fly();
        driver.finish(None)?;
        Ok(path)
    }
}

/// Whether `Study::record` would give a folder this name.
pub(super) fn is_replay(name: &str) -> bool {
    let is_number = |part: &&str| part.parse::<u32>().is_ok();
    match &name.split('-').collect::<Vec<_>>()[..] {
        ["cell", cell, "replication", rest @ ..] => {
            is_number(cell) && matches!(rest.len(), 1 | 2) && rest.iter().all(is_number)
        }
        _ => false,
    }
}

/// Whether it has a finished recording of that run. The report is written last.
fn holds(replay: &Path, row: &Row) -> bool {
    let bytes = fs::read(replay.join(SUMMARY_FILE)).unwrap_or_default();
    let summary: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    row.flown.as_ref().is_some_and(|flown| summary["digest"] == flown.digest.to_string())
        && summary["seed"] == row.seed.0
        && [RECORDING_FILE, REPORT_FILE].iter().all(|name| replay.join(name).exists())
}
