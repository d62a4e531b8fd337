//! The rules in the report's section 6.3.

use super::*;
use crate::entity::{Entity, FlagState, Kind, Side};
use crate::settings::TANK_WIDTH_M;

fn flag(world: &World, side: Side) -> Entity {
    world.entities[world.flag_id(side)]
}

fn ahead(direction: [f64; 2]) -> Command {
    Command { direction: direction.into(), throttle: 1.0, fire: false }
}

#[test]
fn a_tank_keeps_to_its_speed_its_rate_of_turn_and_the_field() {
    let mut world = world_with(&[(BLUE_ATTACKER, [40.0, 0.0])]);
    order(&mut world, BLUE_ATTACKER, Command { throttle: 9.0, ..ahead([0.0, 1.0]) }, 50);
    assert!(world.entities[BLUE_ATTACKER].distance_m(Vec2::new(40.0, 10.0)) < 1e-9);
    order(&mut world, BLUE_ATTACKER, ahead([1.0, 0.0]), 10);
    assert!(
        (world.entities[BLUE_ATTACKER].heading - Vec2::new(1.0, 1.0).normalize()).norm() < 1e-9
    );
    order(&mut world, BLUE_ATTACKER, ahead([1.0, 0.0]), 200);
    assert_eq!(world.entities[BLUE_ATTACKER].position_m.x, 50.0);
}

#[test]
fn tanks_that_meet_head_on_slide_past_and_never_overlap() {
    let mut world = world_with(&[(BLUE_ATTACKER, [0.0, -5.0]), (RED_ATTACKER, [0.0, 5.0])]);
    for _ in 0..100 {
        world.step(&[
            ahead([0.0, 1.0]),
            Command::default(),
            ahead([0.0, -1.0]),
            Command::default(),
        ]);
        let red_m = world.entities[RED_ATTACKER].position_m;
        assert!(world.entities[BLUE_ATTACKER].distance_m(red_m) >= TANK_WIDTH_M - 1e-9);
    }
    assert!(world.entities[BLUE_ATTACKER].position_m.y > 5.0);
}

#[test]
fn a_sensor_sees_only_its_wedge() {
    for (place_m, seen) in [
        ([0.0, 29.0], true),
        ([0.0, 31.0], false),
        ([8.0, 10.0], true),
        ([-9.0, 10.0], false),
        ([0.0, -10.0], false),
    ] {
        let world = world_with(&[(BLUE_ATTACKER, [0.0, 0.0]), (RED_ATTACKER, place_m)]);
        let tracks = world.percept(BLUE_ATTACKER).tracks;
        assert_eq!(tracks.iter().any(|track| track.id == RED_ATTACKER), seen, "{place_m:?}");
    }
}

#[test]
fn a_shell_bursts_within_five_metres_of_a_tank() {
    for (aside_m, kills) in [(4.9, 1), (5.1, 0)] {
        let mut world =
            world_with(&[(BLUE_ATTACKER, [30.0, -20.0]), (RED_ATTACKER, [30.0 + aside_m, 5.0])]);
        fire(&mut world, BLUE_ATTACKER);
        assert_eq!(world.events.len(), kills, "{aside_m} m to one side");
    }
}

#[test]
fn a_burst_at_the_edge_kills_either_side_within_ten_metres() {
    let mut world = world_with(&[
        (BLUE_ATTACKER, [30.0, 0.0]),
        (BLUE_DEFENDER, [39.9, 50.0]),
        (RED_ATTACKER, [19.9, 50.0]),
        (RED_DEFENDER, [23.5, 46.0]),
    ]);
    fire(&mut world, BLUE_ATTACKER);
    let kills =
        [BLUE_DEFENDER, RED_DEFENDER].map(|victim| Event::Kill { victim, by: BLUE_ATTACKER });
    assert_eq!(events(&world), kills);
}

#[test]
fn a_gun_has_one_shell_in_the_air_at_a_time() {
    let mut world = world_with(&[(BLUE_ATTACKER, [30.0, -40.0])]);
    let trigger = Command { fire: true, ..Command::default() };
    order(&mut world, BLUE_ATTACKER, trigger, 15);
    // Behind the first shell, which has 1.6 s still to fly.
    place(&mut world, &[(RED_ATTACKER, [30.0, -20.0])]);
    order(&mut world, BLUE_ATTACKER, trigger, 14);
    assert_eq!(events(&world), []);
    order(&mut world, BLUE_ATTACKER, trigger, 10);
    assert_eq!(events(&world), [Event::Kill { victim: RED_ATTACKER, by: BLUE_ATTACKER }]);
}

#[test]
fn a_dead_tank_is_out_for_a_minute_and_returns_behind_its_base() {
    let mut world = world_with(&[(BLUE_ATTACKER, [30.0, 0.0]), (RED_ATTACKER, [30.0, 25.0])]);
    while world.events.is_empty() && world.percept(0).time_s < 5.0 {
        order(&mut world, BLUE_ATTACKER, Command { fire: true, ..Command::default() }, 1);
    }
    order(&mut world, RED_ATTACKER, Command { fire: true, ..ahead([0.0, -1.0]) }, 599);
    assert!(world.entities[RED_ATTACKER].is_wreck());
    assert_eq!(world.entities[RED_ATTACKER].position_m, Vec2::new(30.0, 25.0));
    assert_eq!((world.events.len(), world.percept(BLUE_ATTACKER).tracks), (1, &[][..]));
    wait(&mut world, 1);
    assert!(world.entities[RED_ATTACKER].is_live_tank());
    assert!(world.entities[RED_ATTACKER].position_m.y > flag(&world, Side::Red).position_m.y);
}

#[test]
fn a_capture_needs_the_own_flag_at_home_and_sends_the_other_back() {
    let mut world = world_with(&[(BLUE_ATTACKER, [0.0, 35.0]), (RED_ATTACKER, [0.0, -35.0])]);
    place(&mut world, &[(BLUE_ATTACKER, [0.0, -35.0]), (RED_ATTACKER, [30.0, 0.0])]);
    place(&mut world, &[(BLUE_DEFENDER, [30.0, -25.0])]);
    fire(&mut world, BLUE_DEFENDER);
    assert!(!events(&world).contains(&Event::Capture(Side::Blue)));
    place(&mut world, &[(BLUE_DEFENDER, [30.0, 0.0])]);
    assert_eq!(
        events(&world)[3..],
        [Event::Rescue { by: BLUE_DEFENDER }, Event::Capture(Side::Blue)]
    );
    for (side, north_m) in [(Side::Blue, -35.0), (Side::Red, 35.0)] {
        let Entity { kind, position_m, .. } = flag(&world, side);
        assert_eq!((kind, position_m), (Kind::Flag(FlagState::AtHome), Vec2::new(0.0, north_m)));
    }
    assert!(!world.entities[BLUE_ATTACKER].has_flag());
}

#[test]
fn a_dead_carrier_drops_the_flag_and_its_side_can_seize_it() {
    let mut world = world_with_red_flag_dropped();
    assert!(flag(&world, Side::Red).is_dropped_flag());
    assert_eq!(flag(&world, Side::Red).position_m, Vec2::zeros());
    place(&mut world, &[(BLUE_DEFENDER, [1.0, 0.0])]);
    assert_eq!(flag(&world, Side::Red).kind, Kind::Flag(FlagState::Carried(BLUE_DEFENDER)));
}

#[test]
fn a_side_learns_that_its_flag_is_gone_when_either_tank_sees_so() {
    let mut world = world_with(&[(BLUE_ATTACKER, [30.0, 0.0]), (BLUE_DEFENDER, [-30.0, 0.0])]);
    place(&mut world, &[(RED_ATTACKER, [0.0, -35.0])]);
    place(&mut world, &[(RED_ATTACKER, [40.0, -35.0])]);
    assert!(world.percept(BLUE_DEFENDER).flag_reported_home);
    place(&mut world, &[(BLUE_ATTACKER, [0.0, -45.0])]);
    assert!(!world.percept(BLUE_DEFENDER).flag_reported_home);
}
