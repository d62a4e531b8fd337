//! From a row back to its run.

use std::io;
use std::path::PathBuf;

use super::folder::REPLAYS_FOLDER;
use super::{Folder, RunId, Study};
use crate::record::text::shell_word;
use crate::record::{self, Recorder};
use crate::run::{Journal, Run};

impl Study {
    /// Flies the run again, from the folder that the study was started in.
    pub fn command(&self, id: RunId) -> String {
        let (mission, seed) = (shell_word(&self.inputs.sources.file), self.seed(id.replication).0);
        let settings = self.design.settings(id.cell);
        let options = settings.iter().map(|setting| format!(" --set {}", shell_word(setting)));
        format!("talkon run {mission} --seed {seed}{}", options.collect::<String>())
    }

    /// Flies the run again with a recorder, and returns the folder of the recording.
    pub fn record(&self, id: RunId, folder: &Folder) -> io::Result<PathBuf> {
        let name = format!("cell-{}-replication-{}", id.cell + 1, id.replication + 1);
        let path = folder.path().join(REPLAYS_FOLDER).join(name);
        let (mission, seed) =
            (self.mission(id.cell).map_err(io::Error::other)?, self.seed(id.replication));
        // Whatever is there came from this same run.
        record::claim_folder(Some(&path), true, &mission.sources, seed)
            .map_err(io::Error::other)?;
        let (mut run, journal) = (Run::new(mission.setup, seed), Journal::default());
        let mut recorder = Recorder::create(&path, &mission.sources, &run)?;
        let mut events = Vec::new();
        while run.summary().is_none() {
            events.clear();
            run.step(&journal, &mut events);
            recorder.record(&run, &journal, &events)?;
        }
        recorder.finish(&run)?;
        Ok(path)
    }
}
