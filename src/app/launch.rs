//! Starts a recorded flight of a mission.

use super::fly::Session;
use crate::geo::Seed;
use crate::mission::Mission;
use crate::problem::Problem;
use crate::record::{self, Recorder};
use crate::run::{Journal, Run};

pub fn session(mission: &Mission, seed: Seed) -> Result<Session, Problem> {
    let run = Run::new(mission.setup.clone(), seed);
    let folder = record::claim_folder(None, false, &mission.sources, seed)?;
    let recorder = Recorder::create(&folder, &mission.sources, &run).map_err(|error| {
        Problem::new(folder.display().to_string(), format!("cannot record here: {error}"))
    })?;
    Ok(Session::new(run, Journal::default(), recorder, folder))
}
