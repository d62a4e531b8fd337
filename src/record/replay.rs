//! Flies a recording again, checking its digests, to restore the whole world at any instant.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::{REVISION, Recipe, Recording};
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::{Mission, Setup, Sources};
use crate::problem::{Problem, Problems};
use crate::run::{Journal, Run};
use crate::sim::Event;

const SNAPSHOT_TICKS: u32 = 10 * TICKS_PER_S;
/// A longer run spaces its snapshots further apart.
const MOST_SNAPSHOTS: u32 = 240;

/// Threads can share it: each gains from the snapshots that the others have made.
pub struct Replay {
    pub(super) sources: Sources,
    pub(super) journal: Journal,
    pub(super) start: Run,
    /// The recording's folder.
    pub(super) folder: PathBuf,
    file: String,
    revision: String,
    digests: Vec<(Tick, String)>,
    /// In order of time.
    snapshots: Mutex<Vec<Run>>,
}

impl Replay {
    pub fn new(recording: &Recording) -> Result<Self, Problems> {
        let Recipe { sources, seed, journal, digests } = recording.recipe()?;
        let Mission { sources, setup, .. } = Mission::from_sources(sources)?;
        Ok(Self {
            sources,
            journal,
            start: Run::new(setup, seed),
            folder: recording.folder.clone(),
            file: recording.file.clone(),
            revision: recording.revision.clone(),
            digests,
            snapshots: Mutex::default(),
        })
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.start.setup()
    }

    /// The last instant that can be restored.
    pub fn end(&self) -> Tick {
        self.digests.last().map_or(Tick(0), |(tick, _)| *tick)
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
        let (mut run, mut events) = (self.nearest(tick, Run::clone), Vec::new());
        self.check(&run)?;
        while run.tick() < tick {
            self.step(&mut run, &mut events);
            self.check(&run)?;
            if run.tick().0.is_multiple_of(self.snapshot_ticks()) {
                let mut snapshots = self.snapshots.lock().expect("no holder panics");
                if snapshots.last().is_none_or(|last| last.tick() < run.tick()) {
                    snapshots.push(run.clone());
                }
            }
        }
        Ok(run)
    }

    /// The run once `tick` had run, and so with the thought of that very moment.
    pub fn run_after(&self, tick: Tick) -> Result<Run, Problem> {
        let mut run = self.run_at(tick)?;
        self.step(&mut run, &mut Vec::new());
        Ok(run)
    }

    /// One tick with the recorded inputs, whose events replace those in `events`.
    pub(super) fn step(&self, run: &mut Run, events: &mut Vec<Event>) {
        events.clear();
        run.step(&self.journal, events);
    }

    fn check(&self, run: &Run) -> Result<(), Problem> {
        let recorded = self.digests.binary_search_by_key(&run.tick(), |(tick, _)| *tick);
        if recorded.is_ok_and(|index| self.digests[index].1 != run.digest().to_string()) {
            let message = format!(
                "this program (revision {REVISION}) does not repeat the recorded run (revision {}), \
                 from {} s on",
                self.revision,
                run.tick().seconds()
            );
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
