//! The baseline, one transition at a time.

use super::*;
use crate::entity::Side;
use crate::state_machine::State::{self, *};
use crate::state_machine::StateMachine;

/// The states that one tank passes through while the others stand still.
fn states(world: &mut World, tank: usize, steps: u32) -> Vec<State> {
    let mut machine = StateMachine::new(Waypoints::new(&MIDDLING, world.entities[tank].side));
    let mut states = Vec::new();
    for _ in 0..steps {
        let command = machine.drive(&world.percept(tank));
        states.push(machine.state);
        order(world, tank, command, 1);
    }
    states.dedup();
    states
}

#[test]
fn a_defender_chases_fires_and_goes_back_on_patrol() {
    let mut world = world_with(&[(BLUE_DEFENDER, [0.0, -20.0]), (RED_ATTACKER, [8.0, 2.0])]);
    assert_eq!(
        states(&mut world, BLUE_DEFENDER, 50),
        [Patrol, Chase(RED_ATTACKER), Fire(RED_ATTACKER), Patrol]
    );
    assert_eq!(events(&world), [Event::Kill { victim: RED_ATTACKER, by: BLUE_DEFENDER }]);
}

#[test]
fn a_defender_neither_fires_nor_backs_away_inside_its_own_blast() {
    let mut world = world_with(&[(BLUE_DEFENDER, [0.0, -20.0]), (RED_ATTACKER, [0.0, -8.0])]);
    assert_eq!(states(&mut world, BLUE_DEFENDER, 100).last(), Some(&Fire(RED_ATTACKER)));
    assert_eq!(events(&world), []);
    assert!(world.entities[BLUE_DEFENDER].distance_m(Vec2::new(0.0, -20.0)) < 0.5);
}

#[test]
fn an_attacker_ignores_tanks_brings_the_flag_home_and_sets_out_again() {
    let mut world = world_with(&[(RED_DEFENDER, [10.0, 0.0])]);
    assert_eq!(states(&mut world, BLUE_ATTACKER, 1_200), [Advance, Return, Advance]);
    assert_eq!(events(&world), [Event::PickUp { by: BLUE_ATTACKER }, Event::Capture(Side::Blue)]);
}

#[test]
fn a_carrier_that_cannot_score_does_not_wait() {
    let mut world = world_with(&[(RED_ATTACKER, [0.0, -35.0])]);
    place(&mut world, &[(RED_ATTACKER, [45.0, 45.0])]);
    assert_eq!(states(&mut world, BLUE_ATTACKER, 1_200), [Advance, Return, Advance]);
    assert!(world.entities[BLUE_ATTACKER].has_flag());
}

#[test]
fn a_defender_rescues_its_dropped_flag_and_leaves_the_enemys_alone() {
    let mut world = world_with_red_flag_dropped();
    let flag = world.flag_id(Side::Red);
    assert_eq!(states(&mut world, RED_DEFENDER, 150), [Patrol, Fetch(flag), Patrol]);
    assert_eq!(events(&world).last(), Some(&Event::Rescue { by: RED_DEFENDER }));

    let mut world = world_with_red_flag_dropped();
    place(&mut world, &[(BLUE_DEFENDER, [0.0, -20.0])]);
    assert_eq!(states(&mut world, BLUE_DEFENDER, 20), [Patrol]);
}

#[test]
fn an_attacker_seizes_a_dropped_flag_and_turns_for_home() {
    let mut world = world_with_red_flag_dropped();
    wait(&mut world, 600);
    place(&mut world, &[(BLUE_ATTACKER, [0.0, -10.0])]);
    let flag = world.flag_id(Side::Red);
    assert_eq!(states(&mut world, BLUE_ATTACKER, 60), [Advance, Fetch(flag), Return]);
}

#[test]
fn a_fast_tank_that_turns_slowly_does_not_circle_a_waypoint() {
    let settings = Settings { turn_deg_per_s: 20.0, ..MIDDLING.settings };
    let mut world = World::new(Configuration { settings, speed_mps: 9.0, ..MIDDLING }, &ROLES);
    states(&mut world, BLUE_ATTACKER, 900);
    assert!(events(&world).contains(&Event::Capture(Side::Blue)));
}
