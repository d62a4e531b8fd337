mod affordances;
mod architectures;
mod game_rules;
mod search;
mod state_machine;

use talkon::geo::{Seed, Vec2};

use crate::configuration::{AttackPattern, Configuration};
use crate::game::{ROLES, TANKS};
use crate::seat::Command;
use crate::settings::{Gun, Settings};
use crate::waypoints::Waypoints;
use crate::world::{Event, World};

const BLUE_ATTACKER: usize = 0;
const BLUE_DEFENDER: usize = 1;
const RED_ATTACKER: usize = 2;
const RED_DEFENDER: usize = 3;

/// Round numbers, so that a new fit does not move the tests' scenes.
const MIDDLING: Configuration = Configuration {
    settings: Settings {
        medium_speed_mps: 2.0,
        medium_sensor_range_m: 30.0,
        medium_field_of_view_deg: 80.0,
        turn_deg_per_s: 45.0,
        gun: Gun { range_m: 30.0, shell_mps: 30.0 },
        base_offset_m: 35.0,
        patrol_half_width_m: 20.0,
        patrol_half_depth_m: 10.0,
        flank_m: 25.0,
    },
    speed_mps: 2.0,
    sensor_range_m: 30.0,
    field_of_view_deg: 80.0,
    patterns: [AttackPattern::LeftToRight; 2],
    seed: Seed(0),
};

/// A world with some tanks moved from behind their bases. Blue's face north and red's south.
fn world_with(places_m: &[(usize, [f64; 2])]) -> World {
    let mut world = World::new(MIDDLING, &ROLES);
    place(&mut world, places_m);
    world
}

/// Takes one step.
fn place(world: &mut World, places_m: &[(usize, [f64; 2])]) {
    for &(tank, place_m) in places_m {
        world.entities[tank].position_m = Vec2::from(place_m);
    }
    wait(world, 1);
}

fn wait(world: &mut World, steps: u32) {
    order(world, 0, Command::default(), steps);
}

/// The other tanks stand still.
fn order(world: &mut World, tank: usize, command: Command, steps: u32) {
    let mut commands = [Command::default(); TANKS];
    commands[tank] = command;
    (0..steps).for_each(|_| world.step(&commands));
}

/// Fires once, and waits until the shell must have burst.
fn fire(world: &mut World, tank: usize) {
    order(world, tank, Command { fire: true, ..Command::default() }, 1);
    wait(world, 40);
}

fn events(world: &World) -> Vec<Event> {
    world.events.iter().map(|&(_, event)| event).collect()
}

/// Blue's attacker has taken the red flag, and been shot by red's defender in mid-field.
fn world_with_red_flag_dropped() -> World {
    let mut world = world_with(&[(BLUE_ATTACKER, [0.0, 35.0])]);
    place(&mut world, &[(BLUE_ATTACKER, [0.0, 0.0]), (RED_DEFENDER, [0.0, 25.0])]);
    fire(&mut world, RED_DEFENDER);
    world
}
