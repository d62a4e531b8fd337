//! Flies a recording again, checking its digests, to restore the whole world at any instant.
//! Nothing else builds a mission from a recording, and only the same model version can.

mod branch;
mod causes;
mod live;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use self::branch::{Branch, Fork};
pub use self::causes::without;
pub use self::live::{Live, Packed};
use crate::drive::Driver;
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::{Mission, Sources};
use crate::problem::{Problem, Problems};
use crate::record::{Recipe, Recording};
use crate::run::{Journal, Run};

const SNAPSHOT_TICKS: u32 = 10 * TICKS_PER_S;
/// A longer run spaces its snapshots further apart.
const MOST_SNAPSHOTS: u32 = 240;

/// Threads can share it: each gains from the snapshots that the others have made.
pub struct Replay {
    sources: Sources,
    journal: Arc<Journal>,
    start: Run,
    /// The recording's folder.
    folder: PathBuf,
    file: String,
    digests: Vec<(Tick, String)>,
    /// In order of time.
    snapshots: Mutex<Vec<Run>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// So many digests match, the last of them at this tick.
    Matches { digests: usize, until: Tick },
    /// The first digest that does not match.
    Differs { at: Tick },
}

impl Replay {
    pub fn new(recording: &Recording) -> Result<Self, Problems> {
        let Recipe { sources, seed, journal, digests } = recording.recipe()?;
        let Mission { sources, setup, .. } = Mission::from_sources(sources)?;
        Ok(Self {
            sources,
            journal: Arc::new(journal),
            start: Run::new(setup, seed),
            folder: recording.folder.clone(),
            file: recording.file.clone(),
            digests,
            snapshots: Mutex::default(),
        })
    }

    /// The last instant that can be restored.
    pub fn end(&self) -> Tick {
        self.digests.last().map_or(Tick(0), |(tick, _)| *tick)
    }

    /// Flies the whole run, and keeps no snapshots.
    pub fn verify(&self) -> Verdict {
        let mut driver = self.driver(self.start.clone());
        for &(at, _) in &self.digests {
            driver.fly_to(at);
            if self.check(driver.run()).is_err() {
                return Verdict::Differs { at };
            }
        }
        Verdict::Matches { digests: self.digests.len(), until: self.end() }
    }

    /// Whether `run_at` would answer at once.
    pub fn has_reached(&self, tick: Tick) -> bool {
        tick.0 - self.nearest(tick, Run::tick).0 <= self.snapshot_ticks()
    }

    /// The run as it stood before `tick` ran.
    pub fn run_at(&self, tick: Tick) -> Result<Run, Problem> {
        if tick > self.end() {
            let message = format!("it can be flown again only to {:.1} s", self.end().seconds());
            return Err(Problem::new(&self.file, message));
        }
        let mut driver = self.driver(self.nearest(tick, Run::clone));
        self.check(driver.run())?;
        while driver.run().tick() < tick {
            driver.step();
            let run = driver.run();
            self.check(run)?;
            if run.tick().0.is_multiple_of(self.snapshot_ticks()) {
                let mut snapshots = self.snapshots.lock().expect("no holder panics");
                if snapshots.last().is_none_or(|last| last.tick() < run.tick()) {
                    snapshots.push(run.clone());
                }
            }
        }
        Ok(driver.into_run())
    }

    /// The run once `tick` had run, and so with the thought of that very moment.
    pub fn run_after(&self, tick: Tick) -> Result<Run, Problem> {
        let mut driver = self.driver(self.run_at(tick)?);
        driver.step();
        Ok(driver.into_run())
    }

    /// With the recorded inputs.
    fn driver(&self, run: Run) -> Driver {
        Driver::new(run).with_journal(Arc::clone(&self.journal))
    }

    fn check(&self, run: &Run) -> Result<(), Problem> {
        let recorded = self.digests.binary_search_by_key(&run.tick(), |(tick, _)| *tick);
        if recorded.is_ok_and(|index| self.digests[index].1 != run.digest().to_string()) {
            let time_s = run.tick().seconds();
            let message = format!("flown again, the run differs from {time_s} s on");
            return Err(Problem::new(&self.file, message));
        }
        Ok(())
    }

    fn snapshot_ticks(&self) -> u32 {
        SNAPSHOT_TICKS.max(self.end().0 / MOST_SNAPSHOTS)
    }

    fn nearest<T>(&self, tick: Tick, take: fn(&Run) -> T) -> T {
        let snapshots = self.snapshots.lock().expect("no holder panics");
        take(snapshots.iter().rfind(|run| run.tick() <= tick).unwrap_or(&self.start))
    }
}
