//! What a run does for a seat that the user's own program has. The program decides, and the seat's
//! agent orients for it and carries out what it adopts.

use super::{Act, Run, Seat};
use crate::agents::{Agent, Offer};
use crate::seat::{Command, Percept, Reasoning, Status};
use crate::sim::EventKind;

/// The thought that a seat's agent will have in the next step. It is had by a copy, so that a
/// program can answer it while the run stays between two ticks.
pub struct Prospect {
    agent: Agent,
    time_s: f64,
    /// The intention is one that the program adopted, and it still stands.
    pub adopted: bool,
}

impl Prospect {
    /// The percept is the one that it was had with, here and below.
    pub fn reasoning(&self, percept: &Percept) -> Reasoning {
        self.agent.reasoning(percept)
    }

    pub fn offers(&self, percept: &Percept) -> Vec<Offer> {
        self.agent.offers(percept)
    }

    /// Whether any of the seat's rules has that name.
    pub fn knows(&self, affordance: &str) -> bool {
        self.agent.knows(affordance)
    }

    /// Whether the next step will take this up.
    pub fn grants(&mut self, affordance: &str, contact: Option<u32>) -> bool {
        adopt(&mut self.agent, affordance, contact, self.time_s)
    }
}

impl Run {
    /// `None` unless the seat could think in the next step, as it does if its program acts then.
    pub fn prospect(&self, seat: usize) -> Option<Prospect> {
        let mut agent = self.living_agent(seat).filter(|_| self.thinks_next())?.clone();
        let percept = self.percept(seat);
        agent.consider(&percept, &mut Vec::new());
        Some(Prospect { adopted: agent.is_told(), agent, time_s: percept.time_s })
    }

    pub fn is_destroyed(&self, seat: usize) -> bool {
        self.sim.status(seat) == Status::Destroyed
    }

    /// Whether the seat thinks in the next step.
    pub fn is_due(&self, seat: usize) -> bool {
        self.thinks_next() && self.seats[seat].as_ref().is_some_and(|it| it.is_due(&self.sim, seat))
    }

    /// Whether the seat's intention is being carried out, and is not just its agent's advice.
    pub fn is_acting(&self, seat: usize) -> bool {
        self.seats[seat].as_ref().is_some_and(Seat::is_acting)
    }
}

impl Seat {
    /// Adopts and drops as its program says. Returns whether that changed anything.
    pub(super) fn heed<'a>(
        &mut self,
        acts: impl Iterator<Item = &'a Act>,
        percept: &Percept,
    ) -> bool {
        let state = |agent: &Agent| (agent.is_told(), agent.intention(percept));
        let before = state(&self.agent);
        for act in acts {
            match act {
                Act::Adopt { affordance, contact } => {
                    adopt(&mut self.agent, affordance, *contact, percept.time_s);
                }
                Act::Drop => self.agent.set_free(),
                Act::Start { .. } | Act::Fail { .. } | Act::Command(_) => {}
            }
        }
        state(&self.agent) != before
    }
}

impl Act {
    /// It makes the seat think, though its next thought is not due.
    pub(super) fn is_order(&self) -> bool {
        matches!(self, Self::Adopt { .. } | Self::Drop | Self::Command(_))
    }

    pub(super) fn command(&self) -> Option<Command> {
        if let Self::Command(command) = self { Some(command.clone()) } else { None }
    }

    pub(super) fn news(&self) -> Option<EventKind> {
        match self {
            Self::Start { command } => Some(EventKind::ProgramStarted { command: command.clone() }),
            Self::Fail { reason } => Some(EventKind::ProgramFailed { reason: reason.clone() }),
            Self::Adopt { .. } | Self::Drop | Self::Command(_) => None,
        }
    }
}

fn adopt(agent: &mut Agent, affordance: &str, contact: Option<u32>, time_s: f64) -> bool {
    match contact {
        Some(number) => agent.adopt_towards(affordance, number, time_s),
        None => agent.adopt(affordance, time_s),
    }
}
