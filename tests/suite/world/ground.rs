//! Vehicles: columns, slopes, obstacles, ground fire and the chain of command.

use talkon::geo::bearing_rad;
use talkon::seat::{Axis, Command, Contact, Occupant, Status};
use talkon::sim::{Cause, EventKind};

use crate::game::{Game, JTAC, Plan, TALON, driving, standing, wall};

fn column() -> String {
    driving("Column", "red", &["truck"; 4], "<-800, 0>, <0, 0>, <0, 500>, <900, 600>", 25.0)
        + "spacing_m = 60\n"
}

fn arrivals(game: &Game, name: &str) -> Vec<f64> {
    game.times_of(name, |kind| *kind == EventKind::Arrived)
}

#[test]
fn a_column_follows_its_leader_round_corners_at_its_spacing() {
    let mut game = Plan::new(&[TALON, &column()]).by_hand();
    assert!(game.within(400.0, |game| {
        for (ahead, behind) in [("Column 1", "Column 2"), ("Column 3", "Column 4")] {
            assert!((35.0..80.0).contains(&game.range_m(ahead, behind)), "{} s", game.time_s());
        }
        !arrivals(game, "Column 1").is_empty()
    }));
    assert!(game.adopted("Column 4", "follow") && !game.adopted("Column 1", "follow"));
}

#[test]
fn followers_stop_behind_a_leader_who_brakes_by_hand() {
    let mut game = Plan::new(&[TALON, &column()]).by_hand();
    game.wait(10.0);
    game.hand("Column 1", Occupant::Human);
    game.send(
        "Column 1",
        Command::Wheel { steer: Axis::default(), accelerate: Axis::clamped(-1.0) },
    );
    game.wait(40.0);
    assert!(game.body("Column 4").velocity_mps.norm() < 0.5);
    assert!((40.0..70.0).contains(&game.range_m("Column 1", "Column 2")));
    game.send(
        "Column 1",
        Command::Wheel { steer: Axis::clamped(0.3), accelerate: Axis::clamped(0.5) },
    );
    game.wait(6.0);
    assert!(game.body("Column 1").velocity_mps.y < -5.0, "it has turned right, to the south");
}

#[test]
fn a_vehicle_slows_on_a_slope() {
    let plan = Plan::new(&[TALON, &driving("Truck", "red", &["truck"], "<0, 0>, <0, 1000>", 36.0)]);
    let arrival_s = |plan: Plan| {
        let mut game = plan.by_hand();
        assert!(game.within(400.0, |game| !arrivals(game, "Truck 1").is_empty()));
        game.time_s()
    };
    let level_s = arrival_s(plan.clone());
    assert!((level_s - 100.0).abs() < 4.0);
    assert!(arrival_s(plan.on(|_, north_m| 0.2 * north_m.max(0.0))) > 1.4 * level_s);
}

#[test]
fn traffic_passes_buildings_and_oncoming_vehicles_without_touching() {
    let parts = [
        TALON,
        &driving("Bus", "neutral", &["bus"], "<-600, 0>, <600, 0>", 30.0),
        &driving("Car", "neutral", &["car"], "<600, 0>, <-600, 0>", 30.0),
        &standing("Home", "neutral", &["house"], -300.0, 0.0),
    ];
    let mut game = Plan::new(&parts).by_hand();
    assert!(game.within(200.0, |game| {
        assert!(game.range_m("Bus 1", "Car 1") > 4.5 && game.range_m("Bus 1", "Home 1") > 7.5);
        arrivals(game, "Bus 1").len() + arrivals(game, "Car 1").len() == 2
    }));
}

#[test]
fn a_vehicle_driven_at_a_house_does_not_pass_through_it() {
    let parts = [
        TALON,
        &standing("Truck", "red", &["truck"], -100.0, 0.0),
        &standing("Home", "neutral", &["house"], 0.0, 0.0),
    ];
    let mut game = Plan::new(&parts).by_hand();
    game.hand("Truck 1", Occupant::Human);
    game.wait(5.0);
    let heading_rad = bearing_rad(game.body("Home 1").position_m - game.body("Truck 1").position_m);
    game.send("Truck 1", Command::Drive { heading_rad, speed_mps: 1.5 });
    let mut nearest_m = f64::MAX;
    game.within(100.0, |game| {
        nearest_m = nearest_m.min(game.range_m("Truck 1", "Home 1"));
        false
    });
    assert!(
        (7.0..8.0).contains(&nearest_m) && game.body("Truck 1").position_m.x > 10.0,
        "{nearest_m}"
    );
}

#[test]
fn a_column_passes_its_leaders_wreck_and_command_passes_down() {
    let gunner = standing("Gunner", "blue", &["tank"], -500.0, 100.0);
    let column =
        driving("Column", "red", &["truck"; 3], "<-1000, 0>, <500, 0>", 25.0) + "spacing_m = 60\n";
    let plan = Plan::new(&[TALON, &gunner, &column]).set("models.weapons.cannon.hit_probability=1");
    let mut game = plan
        .set("models.weapons.cannon.rounds=1")
        .set("models.weapons.cannon.range_m=20000")
        .by_hand();
    assert_eq!(game.percept("Column 3").team.commander.unwrap(), "Column 1");
    assert!(game.within(300.0, |game| {
        assert!(game.range_m("Column 1", "Column 2") > 6.0);
        !arrivals(game, "Column 2").is_empty()
    }));
    assert_eq!(game.status("Column 1"), Status::Destroyed);
    let team = game.percept("Column 3").team;
    assert_eq!((team.commander.unwrap().as_str(), team.strength), ("Column 2", 2));
}

#[test]
fn opposing_units_exchange_fire_only_in_sight_and_in_range() {
    let losses = |north_m: f64, ridge_m: f64| {
        let parts = [
            TALON,
            &standing("Red", "red", &["tank"; 2], 0.0, 0.0),
            &standing("Blue", "blue", &["apc", "tank"], 0.0, north_m),
        ];
        let mut game = Plan::new(&parts).on(wall(500.0, ridge_m)).by_hand();
        game.wait(400.0);
        let fired =
            |name| !game.times_of(name, |kind| matches!(kind, EventKind::Fire { .. })).is_empty();
        let by_gunfire = game
            .events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Destroyed(Cause::Gunfire { .. })));
        (fired("Red 1"), fired("Blue 2"), by_gunfire)
    };
    assert_eq!(losses(1000.0, 0.0), (true, true, true));
    assert_eq!(losses(1000.0, 50.0), (false, false, false));
    assert_eq!(losses(1900.0, 0.0), (false, false, false));
}

#[test]
fn a_carrier_passes_over_a_tank_that_it_cannot_harm_for_a_truck() {
    let parts = [
        TALON,
        &standing("Carrier", "blue", &["apc"], 0.0, 0.0),
        &standing("Tank", "red", &["tank"], 0.0, 400.0),
        &standing("Truck", "red", &["truck"], 0.0, 800.0),
    ];
    let mut game = Plan::new(&parts).set("models.weapons.cannon.hit_probability=0").by_hand();
    game.wait(120.0);
    assert_eq!(game.status("Truck 1"), Status::Destroyed);
    let tank = game.run().setup().actor_named("Tank 1").unwrap();
    assert!(game.times_of("Carrier 1", |kind| *kind == EventKind::Fire { at: tank }).is_empty());
}

#[test]
fn among_many_enemies_a_crew_watches_ten_a_second_and_never_loses_its_target() {
    let crowd = standing("Crowd", "red", &["truck"; 40], 0.0, 900.0) + "spacing_m = 20\n";
    let mut game = Plan::new(&[TALON, &standing("Gunner", "blue", &["tank"], 0.0, 0.0), &crowd])
        .set("models.weapons.cannon.hit_probability=0")
        .set("models.eyes.crew.look_probability=1")
        .by_hand();
    game.wait(30.0);
    for _ in 0..8 {
        game.wait(1.0);
        let percept = game.percept("Gunner 1");
        let is_fresh = |contact: &&Contact| percept.time_s - contact.fix.time_s < 1.0;
        assert_eq!(percept.contacts.len(), 40);
        assert!((10..=11).contains(&percept.contacts.iter().filter(is_fresh).count()));
        assert!(is_fresh(&percept.contact(percept.engaging.unwrap()).unwrap()));
    }
}

#[test]
fn a_leader_answers_to_the_squadron_and_then_to_the_force() {
    let unit = |name: &str, east_m, squadron: &str| {
        standing(name, "blue", &["truck"; 2], east_m, 0.0)
            + &format!("force = \"North\"\nsquadron = \"{squadron}\"\n")
    };
    let game = Plan::new(&[
        TALON,
        &unit("Able", 0.0, "First"),
        &unit("Baker", 500.0, "Second"),
        &unit("Cobra", 1000.0, "Second"),
    ])
    .start();
    let commanders = ["Cobra 2", "Cobra 1", "Baker 1", "Able 1"]
        .map(|name| game.percept(name).team.commander.map(|it| it.to_string()));
    assert_eq!(
        commanders,
        [Some("Cobra 1"), Some("Baker 1"), Some("Able 1"), None].map(|name| name.map(String::from))
    );
}

#[test]
fn a_jtac_rides_with_its_group_and_dies_with_its_vehicle() {
    let parts = [
        TALON,
        "[jtacs.Anvil]\nside = \"blue\"\nwith = \"Patrol\"\n",
        &driving("Patrol", "blue", &["truck"], "<-3000, 0>, <0, 0>", 36.0),
        &standing("Ambush", "red", &["tank"; 3], 0.0, 200.0),
    ];
    let mut game = Plan::new(&parts).by_hand();
    assert!(game.within(400.0, |game| {
        assert!(game.range_m(JTAC, "Patrol 1") < 1.0);
        game.status("Patrol 1") == Status::Destroyed
    }));
    assert!(game.status(JTAC) == Status::Destroyed && game.body(JTAC).position_m.x > -2000.0);
}

#[test]
fn runways_that_cross_or_lie_close_share_one_surface() {
    let runway = |name: &str, at: &str, heading_deg: u32| {
        format!("[runways.{name}]\nat = <{at}>\nheading_deg = {heading_deg}\n")
    };
    let runways = [
        runway("Main", "-1200, 0", 90),
        runway("North", "300, -1000", 0),
        runway("Beside", "-1200, -350", 90),
        runway("Far", "6000, 6000", 0),
    ];
    let plan = Plan::new(&[&runways.concat()])
        .on(|east_m, north_m| 300.0 + 0.02 * east_m + 0.01 * north_m);
    let setup = plan.setup();
    for runway in &setup.runways {
        for along_m in (0..=2500).step_by(50).map(f64::from) {
            let at_m =
                runway.threshold_m + talkon::geo::level_direction(runway.heading_rad) * along_m;
            assert!((setup.terrain.height_m(at_m.xy()) - at_m.z).abs() < 0.06, "{}", runway.name);
        }
    }
    let far = setup.runways.iter().find(|runway| runway.name == "Far").unwrap();
    assert!((far.threshold_m.z - 580.0).abs() < 1.0);
}

#[test]
fn a_value_that_would_be_capped_is_refused() {
    for (setting, words) in [
        ("groups.Column.speed_kmh=60", "above the top speed of `tank`, 55 km/h"),
        ("models.units.tank.top_speed_kmh=10", "above the top speed of `tank`, 10 km/h"),
        ("flights.Talon.fuel_lb=90000", "more than the tanks hold"),
        ("step_s=0.005", "step_s"),
        ("models.radars.fighter.azimuth_deg=270", "azimuth_deg"),
    ] {
        let plan = Plan::new(&[crate::game::TALON, crate::game::COLUMN]).set(setting);
        crate::commands::assert_says(&plan.load().err().expect(setting).to_string(), words);
    }
}
