//! The FLIR: stages of perception, fields, pointing, masking and spot search.

use talkon::geo::horizontal_m;
use talkon::seat::{
    Axis, Class, Command, FlirCommand, FlirField, FlirMode, LaserCode, LaserCommand, LateralHold,
    Masked, Occupant, RadarCommand, RadarMode, Role, Seen, Side, Stage, Status,
};

use crate::game::{ANVIL, Game, JTAC, PILOT, Plan, TALON, driving, standing};

const TANK: &str = "Tank 1";

fn parked() -> Plan {
    Plan::new(&[TALON, ANVIL, &standing("Tank", "red", &["tank"], 0.0, 0.0)])
}

fn moving() -> Plan {
    Plan::new(&[TALON, &driving("Tank", "red", &["tank"], "<0, 0>, <0, 4000>", 36.0)])
}

fn aim_error_m(game: &Game) -> f64 {
    horizontal_m(game.cockpit().flir.aim.position_at(game.time_s()) - game.body(TANK).position_m)
}

#[test]
fn a_vehicle_goes_through_each_stage_as_range_closes_showing_only_that_stage() {
    let mut game = parked().set("flights.Talon.at=<0, -38000>").by_hand();
    game.look_at(TANK, FlirField::Narrow);
    let mut stages: Vec<(Seen, f64)> = Vec::new();
    game.within(170.0, |game| {
        let seen = game.sighting(PILOT, TANK).map(|contact| contact.seen);
        stages.extend(
            seen.filter(|seen| stages.last().is_none_or(|last| last.0 != *seen))
                .map(|seen| (seen, game.range_m(PILOT, TANK))),
        );
        false
    });
    let [detected, classified, recognised, identified] = &stages[..] else { panic!("{stages:?}") };
    assert_eq!(detected.0, Seen::Detected { class: Class::Vehicle });
    assert_eq!(
        classified.0,
        Seen::Classified { class: Class::Vehicle, role: Role::Armour, status: Status::Working }
    );
    assert!(matches!(&recognised.0, Seen::Recognised(whole) if whole.object_type == "tank"));
    assert!(matches!(&identified.0, Seen::Identified(_, Side::Red)));
    let flir = &game.run().setup().models.flir;
    for ((_, range_m), reach_m) in
        stages.iter().zip([flir.detect_m, flir.classify_m, flir.recognise_m, flir.identify_m])
    {
        assert!((reach_m - 200.0..reach_m * 1.15).contains(range_m), "{range_m} for {reach_m}");
    }
}

#[test]
fn a_narrow_field_sees_further_and_a_wide_one_sees_more() {
    let plan = Plan::new(&[
        TALON,
        &(standing("Tank", "red", &["tank"; 3], 0.0, 0.0) + "spacing_m = 300\n"),
    ]);
    let [wide, medium, narrow] =
        [FlirField::Wide, FlirField::Medium, FlirField::Narrow].map(|field| {
            let mut game = plan
                .clone()
                .set("models.sight.range_spread=0")
                .set("flights.Talon.at=<0, -11000>")
                .by_hand();
            game.look_at(TANK, field);
            game.wait(2.0);
            (game.stage(PILOT, TANK).unwrap(), game.percept(PILOT).contacts.len())
        });
    assert_eq!(
        [wide, medium, narrow],
        [(Stage::Classified, 3), (Stage::Recognised, 2), (Stage::Identified, 1)]
    );
}

#[test]
fn point_track_follows_a_vehicle_and_area_track_holds_the_ground() {
    let mut game = moving().by_hand();
    game.look_at(TANK, FlirField::Narrow);
    game.wait(1.0);
    game.send(PILOT, Command::Flir(FlirCommand::PointTrack));
    game.wait(10.0);
    assert!(game.cockpit().flir.locked && aim_error_m(&game) < 15.0);
    game.send(PILOT, Command::Flir(FlirCommand::AreaTrack));
    game.wait(10.0);
    assert!(!game.cockpit().flir.locked && (aim_error_m(&game) - 100.0).abs() < 5.0);
}

#[test]
fn slewing_moves_the_cross_hair_until_the_control_is_centred() {
    let mut game = parked().by_hand();
    game.look_at(TANK, FlirField::Narrow);
    let mut slew = |right: f64, up: f64| {
        game.send(
            PILOT,
            Command::Flir(FlirCommand::Slew { right: Axis::clamped(right), up: Axis::clamped(up) }),
        );
        game.wait(1.0);
        game.cockpit().flir.aim.position_m
    };
    let right_m = slew(1.0, 0.0);
    assert!((150.0..300.0).contains(&right_m.x) && right_m.y.abs() < 20.0, "{right_m:?}");
    let further_m = slew(0.0, 1.0);
    assert!(further_m.y > 500.0);
    assert_eq!(slew(0.0, 0.0), further_m);
}

#[test]
fn it_slaves_to_the_radars_lock() {
    let mut game = moving().by_hand();
    game.send(PILOT, Command::Radar(RadarCommand::Mode(RadarMode::MovingTarget)));
    game.wait(5.0);
    game.send(PILOT, Command::Radar(RadarCommand::LockNearest));
    game.send(PILOT, Command::Flir(FlirCommand::SlaveToRadar));
    game.wait(15.0);
    assert!(game.cockpit().flir.mode == FlirMode::Radar && aim_error_m(&game) < 80.0);
}

#[test]
fn the_gimbal_and_the_airframe_mask_it_and_stop_the_laser() {
    let masked = |east_m: f64, north_m: f64, bank_rad: f64| {
        let target = standing("Tank", "red", &["tank"], east_m, north_m);
        let mut game = Plan::new(&[TALON, &target]).set("flights.Talon.altitude_ft=6000").by_hand();
        game.look_at(TANK, FlirField::Narrow);
        game.send(PILOT, Command::Laser(LaserCommand::Arm));
        game.hold(LateralHold::Bank { bank_rad });
        game.wait(6.0);
        let masked = game.cockpit().flir.masked;
        assert_eq!(game.percept(PILOT).laser.unwrap().firing, masked.is_none());
        assert_eq!(game.sighting(PILOT, TANK).is_some(), masked.is_none());
        masked
    };
    assert_eq!(masked(9000.0, -12000.0, 0.0), None);
    assert_eq!(masked(9000.0, -12000.0, 1.0), Some(Masked::Airframe));
    assert_eq!(masked(0.0, -26000.0, 0.0), Some(Masked::Gimbal));
}

#[test]
fn it_finds_anothers_spot_on_the_right_code_only() {
    let found = |code: i64| {
        let mut game = parked().by_hand();
        game.hand(JTAC, Occupant::Human);
        game.wait(6.0);
        game.send(JTAC, Command::Designate(game.sighting(JTAC, TANK).unwrap().id));
        game.send(JTAC, Command::Laser(LaserCommand::Arm));
        game.send(PILOT, Command::Flir(FlirCommand::LookAt([900.0, 500.0].into())));
        game.send(
            PILOT,
            Command::Flir(FlirCommand::SearchSpot(LaserCode::try_from(code).unwrap())),
        );
        game.wait(8.0);
        (matches!(game.cockpit().flir.mode, FlirMode::SpotTrack(_)), aim_error_m(&game) < 5.0)
    };
    assert_eq!([found(1511), found(1688)], [(true, true), (false, false)]);
}
