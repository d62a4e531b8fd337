//! The next thing to do, worked out from the percept alone.

mod jtac;
mod pilot;
mod runway;
mod step;

use self::pilot::Pilot;
pub use self::step::Step;
use self::step::{press, say};
use crate::input::Action;
use crate::seat::radio::replies;
use crate::seat::{Duty, Percept, Status};

pub fn next_step(percept: &Percept) -> Option<Step> {
    let may_speak = percept.cockpit.is_some() || !percept.radio.busy;
    let reply = replies(percept).into_iter().find(|line| line.suggested && may_speak);
    match (&percept.cockpit, &percept.brief.duty) {
        _ if percept.own.status == Status::Destroyed => {
            press(Action::NextSeat, "Destroyed. Move to another seat", "")
        }
        (Some(cockpit), _) => runway::next_step(percept, cockpit)
            .or_else(|| Pilot { percept, cockpit, reply }.next_step()),
        (None, Duty::Pilot(_)) => press(Action::NextSeat, "It has left. Move to another seat", ""),
        (None, Duty::Jtac(_)) => jtac::next_step(percept, reply.as_ref()),
        (None, Duty::Crew(_)) if percept.own.velocity_mps.norm() < 0.5 => {
            press(Action::NoseDown, "Drive", "")
        }
        (None, Duty::Agency(_) | Duty::Crew(_)) => say(reply.as_ref(), ""),
    }
}
