//! Starts a recorded flight of a mission.

use super::fly::Session;
use crate::drive::Driver;
use crate::geo::Seed;
use crate::mission::Mission;
use crate::problem::Problem;
use crate::record::RunFolder;
use crate::run::Run;

pub fn session(mission: &Mission, seed: Seed) -> Result<Session, Problem> {
    let run = Run::new(mission.setup.clone(), seed);
    let claimed = RunFolder::usual(&mission.sources, seed)?;
    let folder = claimed.path.clone();
    let driver = Driver::new(run).recorded(claimed, &mission.sources).map_err(|error| {
        Problem::new(folder.display().to_string(), format!("cannot record here: {error}"))
    })?;
    Ok(Session::new(driver, folder))
}
