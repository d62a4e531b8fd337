//! From a row back to its run.

use std::io;
use std::path::PathBuf;

use super::folder::REPLAYS_FOLDER;
use super::{Folder, RunId, Study};
use crate::drive::Driver;
use crate::record::{Earlier, RunFolder};
use crate::run::Run;

impl Study {
    /// Flies the run again with a recorder, and returns the folder of the recording.
    pub fn record(&self, id: RunId, folder: &Folder) -> io::Result<PathBuf> {
        let name = format!("cell-{}-replication-{}", id.cell + 1, id.replication + 1);
        let path = folder.path().join(REPLAYS_FOLDER).join(name);
        let mission = self.mission(id.cell).map_err(io::Error::other)?;
        let seed = self.protocol.seed(id.replication);
        let claimed = RunFolder::claim(&path, Earlier::Renew).map_err(io::Error::other)?;
        let mut driver =
            Driver::new(Run::new(mission.setup, seed)).recorded(claimed, &mission.sources)?;
        driver.fly();
        driver.finish(None)?;
        Ok(path)
    }
}
