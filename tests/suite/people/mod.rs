//! The mechanisms that make agents behave like people.

mod fear;
mod memory;
mod scouts;
mod tasking;
mod teams;
mod traffic;

use talkon::mission;
use talkon::seat::{Reasoning, Turn};
use talkon::sim::EventKind;

use crate::game::Game;

fn bundled(name: &str, overrides: &[&str], seed: u64) -> Game {
    let overrides: Vec<String> = overrides.iter().map(|text| text.to_string()).collect();
    Game::new(mission::load(name, &overrides).unwrap().setup, seed)
}

impl Game {
    fn reasoning(&self, actor: &str) -> Reasoning {
        self.run().reasoning(self.seat(actor)).expect("it is alive")
    }

    fn turns_s(&self, actor: &str, what: Turn) -> Vec<f64> {
        self.times_of(actor, |kind| matches!(kind, EventKind::Mind(it) if it.what == what))
    }

    /// Runs until the next bomb has landed, and everyone has had a thought since.
    fn await_impact(&mut self) {
        let mut seen = self.events.len();
        let has_landed = |game: &mut Self| {
            let new = &game.events[std::mem::replace(&mut seen, game.events.len())..];
            new.iter().any(|event| matches!(event.kind, EventKind::Impact { .. }))
        };
        assert!(self.within(600.0, has_landed), "no bomb fell:\n{}", self.transcript());
        self.wait(2.5);
    }
}
