//! Starts a recorded flight of a mission.

use std::path::Path;

use super::Finished;
use super::fly::Session;
use crate::drive::Driver;
use crate::geo::Seed;
use crate::mission::{Mission, Sources};
use crate::problem::{Problem, Problems};
use crate::record::{Recording, RunFolder};
use crate::run::Run;

pub fn session(mission: &Mission, seed: Seed) -> Result<Session, Problem> {
    let run = Run::new(mission.setup.clone(), seed);
    recorded(run, RunFolder::usual(&mission.sources, seed)?, &mission.sources)
}

/// The same mission and seed from the start, in a new folder beside the last.
pub fn again(Finished { folder, summary }: &Finished) -> Result<Session, Problems> {
    let participant = summary.as_ref().ok().and_then(|it| it.participant.clone());
    let recipe = Recording::open(folder)?.recipe()?;
    let Mission { sources, setup, .. } = Mission::from_sources(recipe.sources)?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = format!("{}-again", name.split("-again").next().unwrap_or_default());
    let claimed = RunFolder::fresh(folder.parent().unwrap_or(Path::new(".")), &name)?;
    let run = Run::new(setup, recipe.seed).flown_by(participant);
    Ok(recorded(run, claimed, &sources)?)
}

fn recorded(run: Run, claimed: RunFolder, sources: &Sources) -> Result<Session, Problem> {
    let folder = claimed.path.clone();
    let driver = Driver::new(run).recorded(claimed, sources).map_err(|error| {
        Problem::new(folder.display().to_string(), format!("cannot record here: {error}"))
    })?;
    Ok(Session::new(driver, folder))
}
