//! A person who takes the first seat for 15 seconds, holds the stick over, and hands back.

use talkon::geo::Tick;
use talkon::run::{Entry, Input, Journal};
use talkon::seat::{Axis, Command, Occupant};

pub fn turn_at(start_s: f64) -> Journal {
    let command = Command::Stick { pitch: Axis::clamped(0.1), roll: Axis::clamped(0.4) };
    let mut journal = Journal::default();
    for (after_s, input) in [
        (0.0, Input::Handover { seat: 0, to: Occupant::Human }),
        (1.0, Input::Command { seat: 0, command }),
        (15.0, Input::Handover { seat: 0, to: Occupant::Agent }),
    ] {
        journal.push(Entry { tick: Tick::from_seconds(start_s + after_s), input }).unwrap();
    }
    journal
}
