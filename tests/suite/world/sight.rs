//! What terrain, haze, cloud, smoke and night do to eyes, FLIR and laser.

use talkon::geo::Vec3;
use talkon::geo::math::asin;
use talkon::seat::{Command, FlirField, LaserCommand, Occupant, Sensor, Stage};

use crate::game::{ANVIL, Game, JTAC, PILOT, Plan, TALON, standing, wall};

const TANK: &str = "Tank 1";

fn scene() -> Plan {
    Plan::new(&[TALON, ANVIL, &standing("Tank", "red", &["tank"], 0.0, 0.0)])
        .set("models.sight.range_spread=0")
}

/// What a low pilot's eyes, its FLIR and its laser make of a tank about 4 km off.
fn three_ways(plan: Plan) -> (bool, Option<Stage>, bool) {
    let mut game =
        plan.set("flights.Talon.at=<0, -5500>").set("flights.Talon.altitude_ft=4000").by_hand();
    game.look_at(TANK, FlirField::Narrow);
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    game.wait(8.0);
    let by_eye = game
        .sighting(PILOT, TANK)
        .is_some_and(|contact| contact.last_sensed_s(Sensor::Eyes).is_some());
    (by_eye, game.stage(PILOT, TANK), !game.run().frame().lasers.is_empty())
}

#[test]
fn haze_takes_the_eyes_first_then_the_laser_then_the_flir() {
    let in_haze = |visibility_km: f64| {
        three_ways(scene().set(&format!("weather.visibility_km={visibility_km}")))
    };
    assert_eq!(in_haze(30.0), (true, Some(Stage::Identified), true));
    assert_eq!(in_haze(2.6), (false, Some(Stage::Identified), true));
    assert_eq!(in_haze(1.4), (false, Some(Stage::Classified), false));
    assert_eq!(in_haze(0.3), (false, None, false));
}

#[test]
fn cloud_in_between_hides_everything_and_cloud_above_hides_nothing() {
    let under = |base_ft: u32, top_ft: u32| {
        three_ways(
            scene()
                .set(&format!("weather.cloud_base_ft={base_ft}"))
                .set(&format!("weather.cloud_top_ft={top_ft}")),
        )
    };
    assert_eq!(under(2000, 3000), (false, None, false));
    assert_eq!(under(5000, 6000), (true, Some(Stage::Identified), true));
    // A wisp stops the eye and the laser, but not the longer waves of the FLIR.
    assert_eq!(under(2000, 2100), (false, Some(Stage::Identified), false));
}

#[test]
fn night_blinds_the_eye_but_lengthens_the_flir_and_the_laser() {
    assert_eq!(
        three_ways(scene().set("time_of_day=01:00")),
        (false, Some(Stage::Identified), true)
    );
    let marginal = scene().set("models.flir.identify_m=4050").set("models.laser.range_m=3900");
    assert_eq!(three_ways(marginal.clone()), (true, Some(Stage::Recognised), false));
    assert_eq!(
        three_ways(marginal.set("time_of_day=01:00")),
        (false, Some(Stage::Identified), true)
    );
}

#[test]
fn smoke_hides_from_the_eye_what_the_flir_still_sees() {
    let plan = scene()
        .set("models.smoke.radius_m=150")
        .set("models.smoke.height_m=300")
        .set("models.smoke.rise_mps=100");
    let plan = plan
        .set("models.smoke.half_light_m=150")
        .set("models.smoke.mark_flight_s=0")
        .set("models.smoke.mark_error_m=0");
    let mut game =
        plan.set("flights.Talon.at=<0, -6500>").set("flights.Talon.altitude_ft=4000").by_hand();
    game.hand(JTAC, Occupant::Human);
    game.send(JTAC, Command::MarkWithSmoke([0.0, -700.0].into()));
    game.look_at(TANK, FlirField::Narrow);
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    game.wait(10.0);
    let contact = game.sighting(PILOT, TANK).unwrap();
    assert!(!contact.sensed_since(Sensor::Eyes, 4.0));
    assert!(game.run().frame().lasers.is_empty());
    assert_eq!(game.percept(PILOT).sights.smoke_marks_m.len(), 1);
}

#[test]
fn a_jtac_identifies_out_to_five_kilometres_and_not_through_a_ridge() {
    let stage = |plan: Plan, north_m: u32| {
        let mut game = plan.set(&format!("jtacs.Anvil.at=<0, {north_m}>")).by_hand();
        game.wait(12.0);
        game.stage(JTAC, TANK)
    };
    assert_eq!(stage(scene(), 4950), Some(Stage::Identified));
    assert_eq!(stage(scene(), 5100), Some(Stage::Recognised));
    assert_eq!(stage(scene().on(wall(1000.0, 40.0)), 2000), None);
}

#[test]
fn a_jtac_is_hidden_from_enemies_beyond_three_hundred_metres() {
    let noticed = |north_m: u32| {
        let mut game = scene().set(&format!("jtacs.Anvil.at=<0, {north_m}>")).by_hand();
        game.within(8.0, |game| game.sighting(TANK, JTAC).is_some())
    };
    assert_eq!([noticed(280), noticed(320)], [true, false]);
}

#[test]
fn detection_and_position_are_noisy_by_seed() {
    let plan = scene().set("models.sight.range_spread=0.15").set("flights.Talon.at=<0, -36000>");
    let first_sight = |seed| {
        let mut game = Game::new(plan.setup(), seed);
        game.hand(PILOT, Occupant::Human);
        game.look_at(TANK, FlirField::Narrow);
        assert!(game.within(60.0, |game| game.sighting(PILOT, TANK).is_some()));
        let error_m =
            game.sighting(PILOT, TANK).unwrap().fix.position_m - game.body(TANK).position_m;
        assert!((0.01..50.0).contains(&error_m.norm()));
        (game.time_s(), error_m)
    };
    let [one, two] = [1, 2].map(first_sight);
    assert!(one.0 != two.0 && one.1 != two.1);
}

#[test]
fn broken_cloud_covers_its_share_of_the_sky_and_drifts_across_the_sensors() {
    let broken = |oktas: u32| {
        scene()
            .set("weather.cloud_base_ft=2000")
            .set(&format!("weather.cloud_oktas={oktas}"))
            .set("weather.wind_kt=40")
    };
    for oktas in [1, 4, 7] {
        let weather = broken(oktas).start().run().setup().weather;
        let covered = (0..4000).filter(|at| {
            let ground_m = Vec3::new(f64::from(at % 63) * 911.0, f64::from(at / 63) * 877.0, 0.0);
            weather.cloud_path_m(ground_m, ground_m + Vec3::z() * 9000.0, 0.0) > 0.0
        });
        let measured = covered.count() as f64 / 500.0;
        assert!((measured - f64::from(oktas)).abs() < 0.5, "{measured} for {oktas}");
    }
    let orbit = r#"{"autopilot": {"lateral": {"orbit": {"centre_m": [0, 0], "radius_m": 5000, "clockwise": true}},
        "vertical": {"altitude": {"altitude_m": 4500}}, "calibrated_mps": 150}}"#;
    let mut game = broken(5).set("flights.Talon.at=<0, -5500>").by_hand();
    game.send(PILOT, serde_json::from_str(orbit).unwrap());
    game.look_at(TANK, FlirField::Narrow);
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    game.wait(30.0);
    let mut seen = [0; 2];
    for _ in 0..200 {
        game.wait(1.0);
        let (frame, weather) = (game.run().frame(), game.run().setup().weather);
        let path_m = weather.cloud_path_m(
            frame.bodies[0].position_m,
            game.body(TANK).position_m,
            frame.time_s,
        );
        assert!(path_m < 400.0 || frame.lasers.is_empty());
        seen[usize::from(frame.lasers.is_empty())] += 1;
    }
    assert!(seen[0] > 20 && seen[1] > 20, "{seen:?}");
}

#[test]
fn the_date_sets_how_high_the_sun_stands() {
    for (date, declination_deg) in
        [("2027-06-21", 23.4), ("'12-21'", -23.4), ("'2028-02-29'", -8.0)]
    {
        let game = scene().set("time_of_day=12:00").set(&format!("date={date}")).start();
        let setup = game.run().setup();
        let elevation_deg = asin(setup.weather.sun_direction(&setup.map, 0.0).z).to_degrees();
        assert!(
            (elevation_deg - (90.0 - setup.map.origin().lat_deg + declination_deg)).abs() < 1.0,
            "{date}: {elevation_deg}"
        );
    }
    for date in ["21-06-2027", "02-30", "June"] {
        let problems = talkon::mission::load("convoy", &[format!("date='{date}'")]).err().unwrap();
        assert!(problems.to_string().contains("is not a date"), "{problems}");
    }
}
