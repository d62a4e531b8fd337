//! Runs that leave a recording at some instant: branches, which are recorded, and forks.

use std::path::{Path, PathBuf};

use super::{Parent, Recorder, Replay, folder};
use crate::geo::{DiceKey, Seed, Tick, Vec3};
use crate::problem::Problem;
use crate::run::{Entry, Input, Journal, Run, Summary};
use crate::seat::Occupant;

/// A new recording, written up to the instant at which it leaves its parent.
pub struct Branch {
    pub run: Run,
    pub journal: Journal,
    pub recorder: Recorder,
    pub folder: PathBuf,
}

impl Branch {
    /// Flies on until the outcome is settled, and returns the folder.
    pub fn finish(mut self) -> std::io::Result<PathBuf> {
        let mut events = Vec::new();
        while self.run.summary().is_none() {
            events.clear();
            self.run.step(&self.journal, &mut events);
            self.recorder.record(&self.run, &self.journal, &events)?;
        }
        self.recorder.finish(&self.run)?;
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
        let unwritable = |error| {
            Problem::new(
                self.folder.display().to_string(),
                format!("cannot record a branch: {error}"),
            )
        };
        let whole = self.folder.canonicalize().map_err(unwritable)?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{name}-from-{:.0}s", tick.seconds().floor());
        let folder = folder::fresh(whole.parent().unwrap_or(Path::new(".")), &name);
        let folder = folder.map_err(unwritable)?;

        let (mut run, mut events) = (self.start.clone(), Vec::new());
        let mut recorder = Recorder::create(&folder, &self.sources, &run).map_err(unwritable)?;
        while run.tick() < tick {
            self.step(&mut run, &mut events);
            recorder.record(&run, &self.journal, &events).map_err(unwritable)?;
        }
        let parent = Parent {
            folder: whole.file_name().unwrap_or_default().to_string_lossy().into(),
            time_s: tick.seconds(),
            digest: there.digest().to_string(),
        };
        recorder.name_parent(&parent).map_err(unwritable)?;
        let journal = input.map_or_else(|| self.journal.clone(), |input| self.leaving(&run, input));
        Ok(Branch { run, journal, recorder, folder })
    }

    /// The same instant and index always give the same luck.
    pub fn fork(&self, tick: Tick, index: u32) -> Fork {
        let counter = u64::from(tick.0) << 32 | u64::from(index);
        let draw = self.start.seed().dice(DiceKey::of("fork"), "seed", counter).uniform();
        Fork { tick, seed: Seed((draw * f64::from(u32::MAX)) as u64) }
    }

    /// How a fork ends. It writes nothing; a branch with the fork's input is the same run.
    pub fn fly(&self, fork: Fork) -> Result<Summary, Problem> {
        let mut run = self.run_at(fork.tick)?;
        let journal = self.leaving(&run, fork.input());
        Ok(run.finish(&journal, |_, _| ()))
    }

    /// Where the seat would have been each second from `from` to `to`, had its agent kept it.
    pub fn shadow(&self, seat: usize, from: Tick, to: Tick) -> Result<Vec<(f64, Vec3)>, Problem> {
        let (mut run, mut journal) = (self.run_at(from)?, Journal::default());
        let is_taking = |entry: &&Entry| matches!(entry.input, Input::Handover { seat: taken, .. } if taken == seat);
        let kept = self.journal.entries().iter().filter(|entry| !is_taking(entry));
        kept.for_each(|entry| journal.push(entry.clone()));
        journal.push(Entry { tick: from, input: Input::Handover { seat, to: Occupant::Agent } });
        let (mut track, mut events) = (Vec::new(), Vec::new());
        while run.tick() < to {
            events.clear();
            run.step(&journal, &mut events);
            if run.tick().is_whole_second() {
                track.push((run.tick().seconds(), run.percept(seat).own.position_m));
            }
        }
        Ok(track)
    }

    fn leaving(&self, run: &Run, input: Input) -> Journal {
        let (tick, mut journal) = (run.tick(), Journal::default());
        let past = self.journal.entries().iter().take_while(|entry| entry.tick < tick);
        past.for_each(|entry| journal.push(entry.clone()));
        let seats = (0..run.setup().actors.len()).filter(|&seat| {
            run.occupant(seat) != Occupant::Agent
                && input != Input::Handover { seat, to: Occupant::Human }
        });
        for seat in seats {
            journal.push(Entry { tick, input: Input::Handover { seat, to: Occupant::Agent } });
        }
        journal.push(Entry { tick, input });
        journal
    }
}
