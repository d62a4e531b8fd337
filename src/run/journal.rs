//! Every input to a run. Live flight appends to it and reads back, so live and replay share a path.

use serde::{Deserialize, Serialize};

use crate::geo::{Seed, Tick};
use crate::seat::{Command, Name, Occupant};

/// A seat is an index into the setup's actors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
}

/// What the user's own program did. The last three count only while it has the seat, and only at
/// one of the seat's thoughts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// The command is a note for the debrief, and is never run from here.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub tick: Tick,
    pub input: Input,
}

/// In order of tick, and within a tick in the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal(Vec<Entry>);

impl Journal {
    pub fn push(&mut self, entry: Entry) {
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
        self.at(tick).iter().rev().find_map(|entry| match entry.input {
            Input::Handover { seat: handed, to } if handed == seat => Some(to),
            _ => None,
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
        self.at(tick).iter().filter_map(move |entry| match &entry.input {
            Input::Program { seat: acting, act } if *acting == seat => Some(act),
            _ => None,
        })
    }
}
