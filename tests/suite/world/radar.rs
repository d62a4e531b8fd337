//! The radar and the warning receivers that hear it.

use talkon::geo::{Vec2, wrap_pi};
use talkon::seat::{Alarm, Command, Emitter, RadarCommand, RadarMode, Sensor, Stage};

use crate::game::{Game, PILOT, Plan, TALON, driving, standing, wall};

fn scene() -> Plan {
    let patrol = driving("Raven", "red", &["fighter"], "<-8000, 25000>, <30000, 25000>", 600.0)
        + "altitude_ft = 20000\n";
    Plan::new(&[
        TALON,
        &patrol,
        &driving("Mover", "red", &["truck"], "<-6000, 2000>, <-6000, 6000>", 40.0),
        &standing("Parked", "red", &["truck"], 0.0, 4000.0),
        &standing("Flank", "red", &["truck"], 9000.0, -2000.0),
    ])
}

fn scanning(plan: Plan, commands: &[RadarCommand]) -> Game {
    let mut game = plan.by_hand();
    commands.iter().for_each(|command| game.send(PILOT, Command::Radar(*command)));
    game.wait(7.0);
    game
}

fn painted(game: &Game) -> Vec<&'static str> {
    let by_radar = |name: &&str| {
        game.sighting(PILOT, name)
            .is_some_and(|it| it.sensed_since(Sensor::Radar, game.time_s() - 3.0))
    };
    ["Raven 1", "Mover 1", "Parked 1", "Flank 1"].into_iter().filter(by_radar).collect()
}

/// Everything that the radar paints at some time in the next ten seconds.
fn ever_painted(game: &mut Game) -> Vec<&'static str> {
    let mut names = Vec::new();
    game.within(10.0, |game| {
        names.extend(painted(game));
        false
    });
    names.sort_unstable();
    names.dedup();
    names
}

const MAP: RadarCommand = RadarCommand::Mode(RadarMode::GroundMap);

#[test]
fn each_mode_finds_its_own_kind_of_target() {
    let found = |mode| ever_painted(&mut scanning(scene(), &[RadarCommand::Mode(mode)]));
    assert_eq!(found(RadarMode::Standby), [""; 0]);
    assert_eq!(found(RadarMode::AirToAir), ["Raven 1"]);
    assert_eq!(found(RadarMode::GroundMap), ["Flank 1", "Mover 1", "Parked 1"]);
    assert_eq!(found(RadarMode::MovingTarget), ["Mover 1"]);
    assert_eq!(scanning(scene(), &[MAP]).stage(PILOT, "Flank 1"), Some(Stage::Detected));
}

#[test]
fn range_azimuth_and_terrain_limit_what_it_finds() {
    assert_eq!(
        ever_painted(&mut scanning(scene(), &[MAP, RadarCommand::RangeM(14_500.0)])),
        ["Flank 1"]
    );
    assert_eq!(
        ever_painted(&mut scanning(scene(), &[MAP, RadarCommand::AzimuthRad(0.2)])),
        ["Parked 1"]
    );
    assert_eq!(ever_painted(&mut scanning(scene().on(wall(1500.0, 900.0)), &[MAP])), ["Flank 1"]);
}

#[test]
fn a_track_is_updated_only_as_the_beam_crosses_it() {
    let mut game = scanning(scene(), &[MAP]);
    let id = game.sighting(PILOT, "Flank 1").unwrap().id;
    let (mut paints, mut widest_rad) = (0, 0.0f64);
    game.within(8.0, |game| {
        let percept = game.percept(PILOT);
        let beam_rad = percept.radar.unwrap().beam_rad;
        widest_rad = widest_rad.max(-beam_rad);
        if percept.contact(id).unwrap().sensed_since(Sensor::Radar, game.time_s() - 0.05) {
            paints += 1;
            assert!((beam_rad - 0.72).abs() < 0.22, "{beam_rad}");
        }
        false
    });
    assert!((2..=8).contains(&paints) && widest_rad > 1.0, "{paints}");
}

#[test]
fn it_locks_the_nearest_or_a_chosen_track_and_stops_scanning() {
    let mut game = scanning(scene(), &[MAP]);
    let [flank, parked] =
        ["Flank 1", "Parked 1"].map(|name| game.sighting(PILOT, name).unwrap().id);
    for (command, id, name) in [
        (RadarCommand::LockNearest, flank, "Flank 1"),
        (RadarCommand::Lock(parked), parked, "Parked 1"),
    ] {
        game.send(PILOT, Command::Radar(command));
        game.wait(3.2);
        assert_eq!(
            (game.percept(PILOT).radar.unwrap().lock, painted(&game)),
            (Some(id), vec![name])
        );
    }
}

#[test]
fn an_enemy_jammer_shortens_its_range() {
    let jammed = |side: &str| {
        let plan = scene().set(&format!(
            "groups.Noise={{ side = \"{side}\", units = [\"jammer\"], at = <0, -20000> }}"
        ));
        let mut game = scanning(plan, &[MAP]);
        (game.percept(PILOT).radar.unwrap().jammed, ever_painted(&mut game).len())
    };
    assert_eq!([jammed("blue"), jammed("red")], [(false, 3), (true, 0)]);
}

#[test]
fn a_ground_receiver_hears_search_and_track_with_a_bearing() {
    let plan = Plan::new(&[TALON, &standing("Gun", "red", &["aaa"], 0.0, 4000.0)]);
    assert!(scanning(plan.clone(), &[]).percept("Gun 1").warnings.is_empty());
    let mut game = scanning(plan, &[MAP]);
    let warning = game.percept("Gun 1").warnings[0];
    assert_eq!((warning.emitter, warning.alarm), (Emitter::Fighter, Alarm::Search));
    assert!(wrap_pi(warning.bearing_rad - std::f64::consts::PI).abs() < 0.12);
    game.send(PILOT, Command::Radar(RadarCommand::LockNearest));
    game.wait(1.0);
    assert_eq!(game.percept("Gun 1").warnings[0].alarm, Alarm::Track);
}

#[test]
fn a_patrol_flies_its_route_round_and_round() {
    let patrol =
        driving("Raven", "red", &["fighter"], "<0, 20000>, <15000, 20000>, <15000, 35000>", 700.0);
    let mut game =
        Plan::new(&[TALON, &(patrol + "altitude_ft = 20000\npatrol = true\n")]).by_hand();
    for corner_m in
        [[15_000.0, 20_000.0], [15_000.0, 35_000.0], [0.0, 20_000.0], [15_000.0, 20_000.0]]
    {
        let off_m =
            |game: &Game| (game.body("Raven 1").position_m.xy() - Vec2::from(corner_m)).norm();
        assert!(game.within(200.0, |game| off_m(game) < 1500.0), "{corner_m:?}");
        assert!((game.body("Raven 1").position_m.z - 6096.0).abs() < 1.0);
    }
}
