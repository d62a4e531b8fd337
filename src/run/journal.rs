//! Every input to a run. Live flight appends to it and reads back, so live and replay share a path.

use serde::{Deserialize, Serialize};

use super::{BadNumber, check_numbers};
use crate::geo::{Seed, Tick};
use crate::mission::{ErrorKind, Members};
use crate::seat::{Command, Name, Occupant};

/// A seat is an index into the setup's actors.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Obeyed only while a person has the seat.
    Command {
        seat: usize,
        command: Command,
    },
    Handover {
        seat: usize,
        to: Occupant,
    },
    /// The step of the sensors, agents and ground vehicles.
    StepTicks(u32),
    /// Fresh luck from here on.
    Reseed(Seed),
    /// Tells a seat's agent which affordance to take up.
    Adopt {
        seat: usize,
        affordance: Name,
    },
    Program {
        seat: usize,
        act: Act,
    },
    /// The seat makes this error at its next occasion, with one of `about` if that is given.
    Force {
        seat: usize,
        what: ErrorKind,
        about: Option<Members>,
    },
    /// The error that would have this number is not made.
    Spare(u32),
}

impl Input {
    pub fn check(&self) -> Result<(), BadNumber> {
        match self {
            Self::Command { command, .. } => check_numbers(command),
            Self::Program { act, .. } => act.command().as_ref().map_or(Ok(()), check_numbers),
            Self::Handover { .. }
            | Self::StepTicks(_)
            | Self::Reseed(_)
            | Self::Adopt { .. }
            | Self::Force { .. }
            | Self::Spare(_) => Ok(()),
        }
    }
}

/// What the user's own program did. The last three count only while it has the seat, and only in
/// a tick in which agents think.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// The command is a note for the debrief, and is never run from here. A learner has none.
    Start {
        command: String,
    },
    Fail {
        reason: String,
    },
    /// The agent's plan for it is carried out for as long as it is afforded.
    Adopt {
        affordance: Name,
        contact: Option<u32>,
    },
    /// Stops that plan.
    Drop,
    Command(Command),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: Tick,
    pub input: Input,
}

/// In order of tick, and within a tick in the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal(Vec<Entry>);

impl Journal {
    /// The only way in for a command, so none is ever obeyed or recorded unchecked.
    pub fn push(&mut self, entry: Entry) -> Result<(), BadNumber> {
        entry.input.check()?;
        self.insert(entry);
        Ok(())
    }

    pub fn hand_over(&mut self, tick: Tick, seat: usize, to: Occupant) {
        self.insert(Entry { tick, input: Input::Handover { seat, to } });
    }

    pub fn keeping(&self, wanted: impl Fn(&Entry) -> bool) -> Self {
        Self(self.0.iter().filter(|entry| wanted(entry)).cloned().collect())
    }

    fn insert(&mut self, entry: Entry) {
        let place = self.0.partition_point(|earlier| earlier.tick <= entry.tick);
        self.0.insert(place, entry);
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn at(&self, tick: Tick) -> &[Entry] {
        let from_then = &self.0[self.0.partition_point(|entry| entry.tick < tick)..];
        &from_then[..from_then.partition_point(|entry| entry.tick == tick)]
    }

    /// Who is handed the seat in that tick, if anyone is.
    pub(super) fn handover(&self, tick: Tick, seat: usize) -> Option<Occupant> {
        self.at(tick).iter().rev().find_map(|entry| {
            let Input::Handover { seat: handed, to } = entry.input else { return None };
            (handed == seat).then_some(to)
        })
    }

    /// Gives a program the seat wherever that tick, which has yet to run, would give it to the agent.
    pub fn prefer_program(&mut self, tick: Tick, seat: usize) {
        let first = self.0.partition_point(|entry| entry.tick < tick);
        for entry in self.0[first..].iter_mut().take_while(|entry| entry.tick == tick) {
            if entry.input == (Input::Handover { seat, to: Occupant::Agent }) {
                entry.input = Input::Handover { seat, to: Occupant::Program };
            }
        }
    }

    pub(super) fn acts(&self, tick: Tick, seat: usize) -> impl Iterator<Item = &Act> {
        self.at(tick).iter().filter_map(move |entry| {
            let Input::Program { seat: acting, act } = &entry.input else { return None };
            (*acting == seat).then_some(act)
        })
    }
}
