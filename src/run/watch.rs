//! What a recorder asks of a run, so that it follows the agents' reasons cheaply.

use super::Run;
use crate::seat::Thought;

impl Run {
    /// Agents that are due will think in the next step.
    pub fn thinks_next(&self) -> bool {
        self.sim.has_just_sensed()
    }

    /// The seats whose intentions changed in the last step.
    pub fn turned(&self) -> &[usize] {
        &self.turned
    }

    /// `None` once the seat has been destroyed.
    pub fn thought(&self, seat: usize) -> Option<Thought> {
        Some(self.living_agent(seat)?.thought(&self.percept(seat)))
    }

    /// It changes whenever the seat's intention does, or what is afforded or blocked.
    pub fn outline(&self, seat: usize) -> Option<u64> {
        Some(self.living_agent(seat)?.outline())
    }

    /// What most keeps a pilot from attacking, in words that follow its callsign.
    pub fn hindrance(&self, seat: usize) -> Option<String> {
        Some(self.what_hinders(seat)?.to_string())
    }

    /// The same as far as the pilot can know it, which is all that the cockpit may show.
    pub fn known_hindrance(&self, seat: usize) -> Option<String> {
        Some(self.living_agent(seat)?.hindrance(&self.percept(seat))?.to_string())
    }
}
