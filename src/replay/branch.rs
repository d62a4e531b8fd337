//! Runs that leave a recording at some instant: branches, which are recorded, and forks.

use std::path::{Path, PathBuf};

use super::Replay;
use crate::drive::Driver;
use crate::geo::{DiceKey, Seed, Tick, Vec3};
use crate::problem::Problem;
use crate::record::{Parent, RunFolder};
use crate::run::{BadNumber, Entry, Input, Journal, Run, Summary};
use crate::seat::Occupant;

/// A new recording, written up to the instant at which it leaves its parent.
pub struct Branch {
    pub driver: Driver,
    pub folder: PathBuf,
}

impl Branch {
    /// Flies on until the outcome is settled, and returns the folder.
    pub fn finish(mut self) -> std::io::Result<PathBuf> {
        self.driver.fly();
        self.driver.finish(None)?;
        Ok(self.folder)
    }
}

/// One continuation by agents alone, with fresh luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub tick: Tick,
    pub seed: Seed,
}

impl Fork {
    pub fn input(self) -> Input {
        Input::Reseed(self.seed)
    }
}

impl Replay {
    /// With no input the branch keeps all of its parent's, and so equals it. A new input takes the
    /// place of the parent's future: its later inputs are dropped, and its people and programs leave
    /// their seats. The folder is a new one beside the parent's.
    pub fn branch(&self, tick: Tick, input: Option<Input>) -> Result<Branch, Problem> {
        let there = self.run_at(tick)?;
        let leaving = input.map(|input| self.leaving(&there, input)).transpose()?;
        let unwritable = |error: &std::io::Error| {
            Problem::new(
                self.folder.display().to_string(),
                format!("cannot record a branch: {error}"),
            )
        };
        let whole = self.folder.canonicalize().map_err(|error| unwritable(&error))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{name}-from-{:.0}s", tick.seconds().floor());
        let claimed = RunFolder::fresh(whole.parent().unwrap_or(Path::new(".")), &name)?;
        let folder = claimed.path.clone();

        let driver = self.driver(self.start.clone()).recorded(claimed, &self.sources);
        let mut driver = driver.map_err(|error| unwritable(&error))?;
        driver.fly_to(tick);
        let parent = Parent {
            folder: whole.file_name().unwrap_or_default().to_string_lossy().into(),
            time_s: tick.seconds(),
            digest: there.digest().to_string(),
        };
        driver.record(|recorder| recorder.name_parent(&parent));
        driver.recorder().map_err(unwritable)?;
        let journal = leaving.map_or_else(|| self.journal.clone(), Into::into);
        Ok(Branch { driver: driver.with_journal(journal), folder })
    }

    /// The same instant and index always give the same luck.
    pub fn fork(&self, tick: Tick, index: u32) -> Fork {
        let counter = u64::from(tick.0) << 32 | u64::from(index);
        let draw = self.start.seed().dice(DiceKey::of("fork"), "seed", counter).uniform();
        Fork { tick, seed: Seed((draw * f64::from(u32::MAX)) as u64) }
    }

    /// How a fork ends. It writes nothing; a branch with the fork's input is the same run.
    pub fn fly(&self, fork: Fork) -> Result<Summary, Problem> {
        let run = self.run_at(fork.tick)?;
        let journal = self.leaving(&run, fork.input())?;
        Ok(Driver::new(run).with_journal(journal).fly())
    }

    /// Where the seat would have been each second from `from` to `to`, had its agent kept it.
    pub fn shadow(&self, seat: usize, from: Tick, to: Tick) -> Result<Vec<(f64, Vec3)>, Problem> {
        let is_taking = |entry: &Entry| matches!(entry.input, Input::Handover { seat: taken, .. } if taken == seat);
        let mut journal = self.journal.keeping(|entry| !is_taking(entry));
        journal.hand_over(from, seat, Occupant::Agent);
        let mut driver = Driver::new(self.run_at(from)?).with_journal(journal);
        let seconds = (from.0 + 1..=to.0).map(Tick).filter(|tick| tick.is_whole_second());
        let track = seconds.map(|tick| {
            driver.fly_to(tick);
            (tick.seconds(), driver.run().percept(seat).own.position_m)
        });
        Ok(track.collect())
    }

    fn leaving(&self, run: &Run, input: Input) -> Result<Journal, Problem> {
        leaving(&self.journal, run, input).map_err(|it| Problem::new(&self.file, it.to_string()))
    }
}

/// The journal of a run that takes `input` in place of its future, and whose people and programs
/// leave their seats.
pub(super) fn leaving(journal: &Journal, run: &Run, input: Input) -> Result<Journal, BadNumber> {
    let tick = run.tick();
    let mut journal = journal.keeping(|entry| entry.tick < tick);
    let seats = (0..run.setup().actors.len()).filter(|&seat| {
        run.occupant(seat) != Occupant::Agent
            && input != Input::Handover { seat, to: Occupant::Human }
    });
    seats.for_each(|seat| journal.hand_over(tick, seat, Occupant::Agent));
    journal.push(Entry { tick, input }).map(|()| journal)
}
