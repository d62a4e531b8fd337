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
}
