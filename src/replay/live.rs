//! A run that is not recorded as it goes. Being a function of its sources, seed and journal, it
//! can still be copied, packed, forked and saved at any instant.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Replay;
use super::branch::leaving;
use crate::drive::Driver;
use crate::geo::{Seed, Tick};
use crate::mission::{Attachments, Mission, Sources};
use crate::problem::{Problem, Problems};
use crate::record::{JournalRecord, RunFolder, script};
use crate::run::{Input, Journal, MODEL_VERSION, Run, Summary};
use crate::seat::Occupant;
use crate::terrain::HeightGrid;

pub struct Live {
    sources: Arc<Sources>,
    pub driver: Driver,
}

/// Runs of one mission. It passes between processes of one release, and is not a format for
/// keeping runs in.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    model_version: u32,
    sources: Sources,
    runs: Vec<PackedRun>,
}

#[derive(Serialize, Deserialize)]
struct PackedRun {
    seed: Seed,
    journal: Vec<JournalRecord>,
    tick: u32,
    digest: String,
}

impl Clone for Live {
    fn clone(&self) -> Self {
        Self { sources: Arc::clone(&self.sources), driver: self.driver.copy() }
    }
}

impl Live {
    pub fn new(mission: Mission, seed: Seed, journal: Journal) -> Self {
        let driver = Driver::new(Run::new(mission.setup, seed)).with_journal(journal);
        Self { sources: Arc::new(mission.sources), driver }
    }

    pub fn run(&self) -> &Run {
        self.driver.run()
    }

    /// The same mission from its start, with no inputs.
    pub fn afresh(&self, seed: Seed) -> Self {
        let driver = Driver::new(Run::new(Arc::clone(self.run().setup()), seed));
        Self { sources: Arc::clone(&self.sources), driver }
    }

    /// Agents alone go on from here, with fresh luck.
    pub fn fork(&self, seed: Seed) -> Self {
        let journal = leaving(self.driver.journal(), self.run(), Input::Reseed(seed));
        let driver = self.driver.copy().with_journal(journal.expect("a seed is no command"));
        Self { sources: Arc::clone(&self.sources), driver }
    }

    /// Takes what a line of a script would, for the next tick, whole or not at all.
    pub fn command(&mut self, seat: &str, keys: Map<String, Value>) -> Result<(), Problem> {
        const PLACE: &str = "command";
        let setup = self.run().setup();
        let index = script::seat_named(PLACE, seat, setup)?;
        let inputs = script::inputs(PLACE, index, keys, setup)?;
        let handed = inputs.iter().find_map(|input| {
            if let Input::Handover { to, .. } = input { Some(*to) } else { None }
        });
        let occupant = handed.unwrap_or(self.driver.occupant(index));
        if occupant != Occupant::Human
            && inputs.iter().any(|it| matches!(it, Input::Command { .. }))
        {
            let message = format!("the {occupant} has {seat}, so this would do nothing");
            return Err(Problem::new(PLACE, message).suggest("add handover=\"human\""));
        }
        let entered = inputs.into_iter().try_for_each(|input| self.driver.enter(input));
        entered.map_err(|error| Problem::new(PLACE, error.to_string()))
    }

    /// Flies it again into the folder, as far as it has come.
    pub fn save(&self, folder: RunFolder) -> io::Result<Summary> {
        let start = self.afresh(self.run().seed()).driver;
        let start = start.with_journal(self.driver.journal().clone());
        let mut driver = start.recorded(folder, &self.sources)?;
        driver.fly_to(self.run().tick());
        driver.finish(None)
    }
}

impl Packed {
    /// There is at least one.
    pub fn new(lives: &[&Live]) -> Self {
        let mut sources = Sources::clone(&lives[0].sources);
        let Attachments { terrain, land, .. } = &mut sources.attachments;
        if terrain.take_if(|grid| HeightGrid::is_bundled(grid)).is_some() {
            land.take_if(|it| it.features().is_generated && it.features().pixels.is_empty());
        }
        let runs = lives.iter().map(|live| {
            let journal = live.driver.journal().entries().iter().map(JournalRecord::new);
            PackedRun {
                seed: live.run().seed(),
                journal: journal.collect::<Result<_, _>>().expect("commands are plain data"),
                tick: live.run().tick().0,
                digest: live.run().digest().to_string(),
            }
        });
        Self { model_version: MODEL_VERSION, sources, runs: runs.collect() }
    }

    /// Flies each again to where it was.
    pub fn unpack(self) -> Result<Vec<Live>, Problems> {
        let Self { model_version, sources, runs } = self;
        let file = sources.file.clone();
        let refuse = |cause: String| {
            Problem::new(&file, format!("this run cannot be restored: {cause}"))
                .suggest("use the release that pickled it; a recording opens in any later one")
        };
        if model_version != MODEL_VERSION {
            return Err(refuse(format!("it is of model version {model_version}")).into());
        }
        let like = Live::new(Mission::from_sources(sources)?, Seed(0), Journal::default());
        let restore = |run: PackedRun| {
            let mut journal = Journal::default();
            for record in run.journal {
                let entry = record.into_entry().map_err(|error| refuse(error.to_string()))?;
                journal.push(entry).map_err(|error| refuse(error.to_string()))?;
            }
            let Live { sources, driver } = like.afresh(run.seed);
            let mut driver = driver.with_journal(journal);
            driver.fly_to(Tick(run.tick));
            match driver.run().digest().to_string() == run.digest {
                true => Ok(Live { sources, driver }),
                false => Err(refuse("flown again, it goes another way".into()).into()),
            }
        };
        runs.into_iter().map(restore).collect()
    }
}

impl Replay {
    /// Left alone, it goes on as the recording does.
    pub fn live_at(&self, tick: Tick) -> Result<Live, Problem> {
        let driver = self.driver(self.run_at(tick)?);
        Ok(Live { sources: Arc::new(self.sources.clone()), driver })
    }
}
