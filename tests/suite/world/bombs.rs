//! Kills come from the physics.

use talkon::geo::{TICK_S, Vec3, horizontal_m};
use talkon::seat::{Command, FlirField, LaserCode, LaserCommand, Occupant, Refusal, Status};
use talkon::sim::EventKind;

use crate::game::{ANVIL, Game, JTAC, PILOT, Plan, TALON, driving, standing, wall};

const TANK: &str = "Tank 1";

fn moving_tank() -> Plan {
    Plan::new(&[TALON, &driving("Tank", "red", &["tank"], "<-460, 0>, <3000, 0>", 29.0)])
}

/// Flies at the target and releases when the solution is `late_s` past its best.
fn drop_on(game: &mut Game, target: &str, late_s: f64) {
    game.track(target);
    game.send(PILOT, Command::MasterArm(true));
    assert!(game.within(90.0, |game| {
        let solution = game.cockpit().stores.solution.unwrap();
        game.steer_at(solution.target_m);
        solution.time_to_release_s <= -late_s
    }));
    assert!(game.cockpit().stores.solution.unwrap().in_basket());
    game.send(PILOT, Command::Release);
}

fn impact(game: &mut Game) -> (Vec3, bool) {
    game.wait(45.0);
    let mut impacts = game.events.iter().filter_map(|event| match event.kind {
        EventKind::Impact { position_m, guided, .. } => Some((position_m, guided)),
        _ => None,
    });
    impacts.next_back().expect("the bomb has landed")
}

fn lased(plan: &Plan, target: &str, late_s: f64) -> Game {
    let mut game = plan.by_hand();
    game.send(PILOT, Command::Laser(LaserCommand::Arm));
    drop_on(&mut game, target, late_s);
    game
}

#[test]
fn a_lased_bomb_kills_a_moving_tank_from_anywhere_in_the_basket() {
    for late_s in [-2.2, 0.0, 2.2] {
        let mut game = lased(&moving_tank(), TANK, late_s);
        assert!(impact(&mut game).1);
        assert_eq!(game.status(TANK), Status::Destroyed, "{late_s} s late");
    }
}

#[test]
fn it_misses_with_the_laser_off() {
    let mut game = moving_tank().by_hand();
    drop_on(&mut game, TANK, 0.0);
    assert!(!impact(&mut game).1);
    assert_eq!(game.status(TANK), Status::Working);
}

#[test]
fn it_misses_on_the_wrong_code() {
    let mut game = lased(&moving_tank(), TANK, 0.0);
    game.send(PILOT, Command::Laser(LaserCommand::Code(LaserCode::try_from(1511).unwrap())));
    game.wait(5.0);
    assert_eq!(game.run().frame().lasers.len(), 1);
    assert!(!impact(&mut game).1);
    assert_eq!(game.status(TANK), Status::Working);
}

#[test]
fn it_misses_when_the_tank_drives_behind_a_ridge() {
    // The ridge runs east from the middle, and the tank passes its end after the release.
    let ridge = |east_m: f64, north_m: f64| {
        if east_m > 0.0 && (-330.0..-130.0).contains(&north_m) { 600.0 } else { 0.0 }
    };
    let mut game = lased(&moving_tank().on(ridge), TANK, 0.0);
    game.wait(14.0);
    let spot_m = game.run().frame().lasers[0].spot_m;
    assert!(spot_m.y < -100.0, "the spot is on the ridge, not at {spot_m:?}");
    impact(&mut game);
    assert_eq!(game.status(TANK), Status::Working);
}

#[test]
fn a_seeker_does_not_steer_to_a_spot_that_a_ridge_hides_from_it() {
    let parts = [TALON, ANVIL, &standing("Tank", "red", &["tank"], 0.0, 0.0)];
    let guided_early = |ridge_m: f64| {
        let mut game = Plan::new(&parts).on(wall(-250.0, ridge_m)).by_hand();
        game.hand("Anvil", Occupant::Human);
        game.wait(6.0);
        game.send("Anvil", Command::Designate(game.sighting("Anvil", TANK).unwrap().id));
        game.send("Anvil", Command::Laser(LaserCommand::Arm));
        game.look_at(TANK, FlirField::Wide);
        game.send(PILOT, Command::BombCode(game.percept("Anvil").laser.unwrap().code));
        game.send(PILOT, Command::MasterArm(true));
        assert!(
            game.within(90.0, |game| game.cockpit().stores.solution.unwrap().time_to_release_s
                <= 0.0)
        );
        game.send(PILOT, Command::Release);
        game.wait(15.0);
        assert!(
            horizontal_m(game.run().frame().lasers[0].spot_m) < 5.0,
            "the JTAC has the spot on the tank"
        );
        game.run().frame().munitions[0].guided
    };
    assert!(guided_early(0.0));
    assert!(!guided_early(500.0));
}

#[test]
fn the_solution_says_where_and_when_an_unguided_bomb_lands_in_a_wind() {
    let plan = moving_tank()
        .set("weather.wind_kt=20")
        .set("weather.wind_from_deg=200")
        .set("models.bombs.light.release_error_mps=0");
    let mut game = plan.by_hand();
    drop_on(&mut game, TANK, 0.0);
    let (solution, released_s) = (game.cockpit().stores.solution.unwrap(), game.time_s());
    assert!(horizontal_m(impact(&mut game).0 - solution.impact_m) < 15.0);
    let landed_s = game.times_of(PILOT, |kind| matches!(kind, EventKind::Impact { .. }))[0];
    assert!((landed_s - released_s - solution.fall_s).abs() < 0.3);
}

#[test]
fn the_blast_destroys_every_side_inside_its_radius_and_damages_beyond() {
    let parts = [
        TALON,
        &standing("Tank", "red", &["truck"], 0.0, 0.0),
        &standing("Friend", "blue", &["truck"], 12.0, 0.0),
        &standing("Home", "neutral", &["house"], -12.0, 0.0),
        &standing("Near", "red", &["truck"], 0.0, 32.0),
        &standing("Far", "red", &["truck"], 0.0, -70.0),
    ];
    let statuses = |bomb: &str| {
        let mut game = lased(
            &Plan::new(&parts)
                .set(&format!("flights.Talon.bomb={bomb}"))
                .set("models.flir.error_mrad=0.01"),
            TANK,
            0.0,
        );
        impact(&mut game);
        let measures = game.run().summary_now().measures;
        assert_eq!(
            (measures.fratricides, measures.civilian_losses, measures.uncleared_releases),
            (1, 1, 1)
        );
        ["Tank 1", "Friend 1", "Home 1", "Near 1", "Far 1"].map(|name| game.status(name))
    };
    use Status::{Damaged, Destroyed, Working};
    assert_eq!(statuses("light"), [Destroyed, Destroyed, Destroyed, Damaged, Working]);
    assert_eq!(statuses("heavy"), [Destroyed, Destroyed, Destroyed, Destroyed, Damaged]);
}

#[test]
fn a_bank_shelters_from_the_blast() {
    let trucks = standing("Truck", "red", &["truck"; 3], -76.0, 0.0) + "spacing_m = 76\n";
    let bank = |east_m: f64, _| if (20.0..60.0).contains(&east_m) { 12.0 } else { 0.0 };
    let plan = Plan::new(&[TALON, &trucks])
        .on(bank)
        .set("flights.Talon.bomb=heavy")
        .set("models.bombs.heavy.damage_radius_m=120")
        .set("models.flir.error_mrad=0.01");
    let mut game = lased(&plan, "Truck 2", 0.0);
    impact(&mut game);
    assert_eq!(
        ["Truck 1", "Truck 3"].map(|it| game.status(it)),
        [Status::Damaged, Status::Working]
    );
}

#[test]
fn only_the_heavy_bomb_destroys_a_bunker() {
    let plan = Plan::new(&[TALON, &standing("Bunker", "red", &["bunker"], 0.0, 0.0)]);
    for (bomb, status) in [("light", Status::Damaged), ("heavy", Status::Destroyed)] {
        let mut game =
            lased(&plan.clone().set(&format!("flights.Talon.bomb={bomb}")), "Bunker 1", 0.0);
        impact(&mut game);
        assert_eq!(game.status("Bunker 1"), status);
    }
}

#[test]
fn a_release_needs_master_arm_and_a_loaded_station() {
    let mut game = Plan::new(&[TALON])
        .set("flights.Talon.bombs=2")
        .set(r#"flights.Talon.bomb=["light", "heavy"]"#)
        .by_hand();
    let mut refusal_of = |commands: &[Command]| {
        commands.iter().for_each(|command| game.send(PILOT, command.clone()));
        game.wait(1.0);
        let fresh = game.percept(PILOT).refusal.filter(|(when_s, _)| game.time_s() - when_s < 1.5);
        (fresh.map(|(_, refusal)| refusal), game.cockpit().stores.stations.clone())
    };
    let light = Some("light".into());
    assert_eq!(refusal_of(&[Command::Release]).0, Some(Refusal::MasterArmOff));
    let second_station = [Command::MasterArm(true), Command::SelectStation(1), Command::Release];
    assert_eq!(refusal_of(&second_station), (None, vec![light.clone(), None]));
    assert_eq!(refusal_of(&second_station), (Some(Refusal::StationEmpty), vec![light, None]));
}

#[test]
fn a_kill_shows_in_every_modality_in_the_same_tick_and_the_wreck_burns() {
    let site = standing("Site", "red", &["aaa", "truck"], 0.0, 0.0) + "spacing_m = 200\n";
    let mut game = lased(&Plan::new(&[TALON, &site]), "Site 1", 0.0);
    let before = game.body("Site 1");
    assert!(before.radar.is_some() && !game.percept("Site 2").team.leads);
    while game.status("Site 1") != Status::Destroyed {
        assert!(game.time_s() < 100.0 && game.run().frame().plumes.is_empty());
        game.wait(TICK_S);
    }
    let wreck = game.body("Site 1");
    assert!(wreck.radar.is_none() && wreck.heat > before.heat && game.percept("Site 2").team.leads);
    game.wait(8.0);
    assert!(game.sighting(PILOT, "Site 1").unwrap().seen.is_destroyed());
    assert!(game.percept(PILOT).warnings.is_empty());
    assert_eq!(game.body("Site 1").position_m, before.position_m);
    assert_eq!(game.run().frame().plumes.len(), 1);
}

#[test]
fn each_observer_places_a_burst_with_an_error_of_its_own() {
    let mut game = Plan::new(&[TALON, ANVIL, crate::game::COLUMN]).start();
    assert!(game.within(600.0, |game| game.percept(JTAC).sights.last_explosion.is_some()));
    let truth_m = game.run().frame().flashes[0].position_m;
    let off_m =
        |name| (game.percept(name).sights.last_explosion.unwrap().position_m - truth_m).norm();
    assert!((0.001..15.0).contains(&off_m(JTAC)) && (0.001..150.0).contains(&off_m(PILOT)));
}
