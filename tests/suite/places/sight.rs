//! What trees, walls and tunnels hide.

use talkon::seat::{Command, FlirField, LaserCommand, Stage};
use talkon::sim::EventKind;

use crate::game::{ANVIL, GROUND_M, Game, JTAC, PILOT, Plan, TALON, driving, standing};

const TANK: &str = "Tank 1";

fn scene(land: &str) -> Plan {
    Plan::new(&[TALON, ANVIL, &standing("Tank", "red", &["tank"], 0.0, 0.0), land])
        .set("flights.Talon.at=<0, -7000>")
}

fn forest(half_m: f64) -> String {
    format!(
        "[forests.Wood]\noutline = [<-{half_m}, -{half_m}>, <{half_m}, -{half_m}>, <{half_m}, {half_m}>, <-{half_m}, {half_m}>]"
    )
}

fn watched(plan: Plan) -> Game {
    let mut game = plan.by_hand();
    game.look_at(TANK, FlirField::Narrow);
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    game.wait(6.0);
    game
}

fn is_seen(land: &str) -> [bool; 2] {
    let game = watched(scene(land));
    [PILOT, JTAC].map(|seat| game.stage(seat, TANK) == Some(Stage::Identified))
}

#[test]
fn a_forest_hides_a_vehicle_and_a_few_trees_do_not() {
    assert_eq!(is_seen(""), [true, true]);
    assert_eq!(is_seen(&forest(200.0)), [false, false]);
    assert_eq!(is_seen(&forest(5.0)), [true, true]);
}

#[test]
fn a_building_hides_a_vehicle_only_from_behind_it() {
    let block = |at: &str| {
        format!("[buildings.Block]\nat = {at}\nlength_m = 20\nwidth_m = 20\nheight_m = 25")
    };
    assert_eq!(is_seen(&block("<0, -20>")), [false, true]);
    assert_eq!(is_seen(&block("<20, 30>")), [true, false]);
}

#[test]
fn a_tunnel_hides_a_vehicle_until_it_comes_out() {
    let roads = "[roads.In]\nline = [<-200, 0>, <0, 0>]\n[roads.Out]\nline = [<300, 0>, <900, 0>]\n\
                 [roads.Under]\nline = [<0, 0>, <300, 0>]\nlevel = 'tunnel'";
    let column = "[groups.Tank]\nside = 'red'\nunits = 'tank'\nspeed_kmh = 18\n\
                  route = { by_road = [<-200, 0>, <900, 0>] }";
    let mut game = Plan::new(&[ANVIL, roads, column]).start();
    let mut seen = Vec::new();
    for east_m in [-50.0, 150.0, 400.0] {
        assert!(game.within(100.0, |game| game.body(TANK).position_m.x > east_m));
        seen.push((
            game.sighting(JTAC, TANK).is_some(),
            game.body(TANK).position_m.z < GROUND_M - 5.0,
        ));
    }
    assert_eq!(seen, [(true, false), (false, true), (true, false)]);
}

#[test]
fn a_laser_stops_on_a_roof_or_in_the_tops_of_trees() {
    let spot_m = |land: &str| watched(scene(land)).run().frame().lasers[0].spot_m.z - GROUND_M;
    assert!(spot_m("") < 1.0);
    let hall = "[buildings.Hall]\nat = <0, 0>\nlength_m = 120\nwidth_m = 60\nheight_m = 12";
    assert!((12.0..12.5).contains(&spot_m(hall)), "{}", spot_m(hall));
    assert!((15.0..20.0).contains(&spot_m(&forest(200.0))));
}

#[test]
fn a_wall_stops_fire_that_a_belt_of_trees_lets_through() {
    let shots = |land: &str| {
        let [gun, truck] = [
            standing("Gun", "red", &["tank"], 0.0, 0.0),
            driving("Truck", "blue", &["truck"], "<-30, 400>, <30, 400>", 0.1),
        ];
        let mut game = Plan::new(&[&gun, &truck, land]).start();
        game.wait(40.0);
        game.times_of("Gun 1", |kind| matches!(kind, EventKind::Fire { .. })).len()
    };
    assert!(shots("[forests.Belt]\noutline = [<-99, 200>, <99, 200>, <99, 220>, <-99, 220>]") > 0);
    assert_eq!(shots("[buildings.Wall]\nat = <0, 200>\nlength_m = 2\nwidth_m = 200"), 0);
}
