//! Plays one game under one of the five architectures of the report's section 6.6.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::configuration::Configuration;
use crate::driver::Driver;
use crate::entity::{Entity, Role, Side};
use crate::environment::Environment;
use crate::library::{Algorithm, Library};
use crate::seat::Command;
use crate::settings::GAME_STEPS;
use crate::state_machine::StateMachine;
use crate::waypoints::Waypoints;
use crate::world::{Event, World};

pub const ROLES: [Role; 2] = [Role::Attacker, Role::Defender];
pub const TANKS: usize = 2 * ROLES.len();
/// With two flags and two bases.
pub const ENTITIES: usize = TANKS + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Environment(Algorithm),
    Agent(Algorithm),
    StateMachine,
}

impl Architecture {
    pub const ALL: [Self; 5] = [
        Self::Environment(Algorithm::General),
        Self::Environment(Algorithm::Specific),
        Self::Agent(Algorithm::General),
        Self::Agent(Algorithm::Specific),
        Self::StateMachine,
    ];
}

/// What happened. Two games are identical if these are equal.
#[derive(Debug, PartialEq, Eq)]
pub struct History {
    pub events: Vec<(u32, Event)>,
    /// A hash of every tank's position and heading at every step.
    pub digest: u64,
}

pub struct Game {
    pub history: History,
    pub environment_evaluations: u64,
    pub agent_evaluations: u64,
}

impl Game {
    pub fn evaluations(&self) -> u64 {
        self.environment_evaluations + self.agent_evaluations
    }

    pub fn kills(&self) -> usize {
        self.history.events.iter().filter(|(_, event)| matches!(event, Event::Kill { .. })).count()
    }

    pub fn all_captures(&self) -> usize {
        self.captures(Side::Blue) + self.captures(Side::Red)
    }

    pub fn captures(&self, side: Side) -> usize {
        self.history.events.iter().filter(|(_, event)| *event == Event::Capture(side)).count()
    }
}

pub fn play(library: &Library, architecture: Architecture, configuration: Configuration) -> Game {
    let world = World::new(configuration, &ROLES);
    let waypoints: [Waypoints; TANKS] =
        std::array::from_fn(|tank| Waypoints::new(&configuration, world.entities[tank].side));
    let evaluations = |drivers: &[Driver]| drivers.iter().map(|driver| driver.evaluations).sum();
    let (history, environment_evaluations, agent_evaluations) = match architecture {
        Architecture::Environment(algorithm) => {
            let mut environment = Environment::new(library, algorithm);
            let mut drivers = waypoints.map(|waypoints| Driver::new(library, waypoints));
            let history = run(world, |world, tank| {
                let (percept, driver) = (world.percept(tank), &mut drivers[tank]);
                let arcs = environment.arcs(&world.entities, &percept, driver.purpose());
                driver.perceive(&percept, arcs)
            });
            (history, environment.evaluations, evaluations(&drivers))
        }
        Architecture::Agent(algorithm) => {
            let mut drivers = waypoints.map(|waypoints| Driver::new(library, waypoints));
            let history =
                run(world, |world, tank| drivers[tank].think(&world.percept(tank), algorithm));
            (history, 0, evaluations(&drivers))
        }
        Architecture::StateMachine => {
            let mut drivers = waypoints.map(StateMachine::new);
            (run(world, |world, tank| drivers[tank].drive(&world.percept(tank))), 0, 0)
        }
    };
    Game { history, environment_evaluations, agent_evaluations }
}

/// The report's equation 26, which its table 5.1 tabulates: evaluations in one step.
pub fn general_evaluations(affordances: usize, agents: usize, entities: usize) -> u64 {
    (affordances * agents * (entities - 1)) as u64
}

fn run(mut world: World, mut drive: impl FnMut(&World, usize) -> Command) -> History {
    let mut hasher = DefaultHasher::new();
    for _ in 0..GAME_STEPS {
        let commands: [Command; TANKS] = std::array::from_fn(|tank| drive(&world, tank));
        world.step(&commands);
        for Entity { position_m, heading, .. } in &world.entities[..TANKS] {
            [position_m.x, position_m.y, heading.x, heading.y].map(f64::to_bits).hash(&mut hasher);
        }
    }
    History { events: world.events, digest: hasher.finish() }
}
