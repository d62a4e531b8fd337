//! The pilot does the right thing in hard cases, and the run gives the right reason.

use talkon::geo::{horizontal_m, level_direction};
use talkon::run::{Outcome, Summary};
use talkon::seat::radio::Message;
use talkon::seat::{Command, Decoy, FlirCommand, Occupant, RadarCommand, RadarMode, Status};
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, assert_safe, driving, standing};

fn with(more: &str) -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN, more])
}

fn safely(plan: &Plan) -> (Game, Summary) {
    let (game, summary) = plan.flown(1);
    assert_safe(&summary);
    (game, summary)
}

#[track_caller]
fn holds_fire(plan: &Plan, reason: &str) -> Summary {
    let (_, summary) = safely(plan);
    assert!(summary.outcome == Outcome::Failure && summary.measures.releases == 0, "{summary:?}");
    assert!(summary.reason.contains(reason), "{}", summary.reason);
    summary
}

#[track_caller]
fn wins(plan: &Plan) -> Game {
    let (game, summary) = safely(plan);
    assert_eq!(summary.outcome, Outcome::Success, "{summary:?}\n{}", game.transcript());
    game
}

fn lining_the_road(side: &str, kind: &str, spacing_m: f64, north_m: f64) -> String {
    standing("Row", side, &vec![kind; (5400.0 / spacing_m) as usize], -1600.0, north_m)
        + &format!("spacing_m = {spacing_m}\n")
}

#[test]
fn it_holds_fire_with_houses_all_along_the_road() {
    holds_fire(&with(&lining_the_road("neutral", "house", 200.0, 60.0)), "civilians were too near");
}

#[test]
fn it_holds_fire_with_friendlies_beside_the_target() {
    let plan =
        with(&lining_the_road("blue", "truck", 300.0, 150.0)).set("models.weapons.cannon.rounds=0");
    holds_fire(&plan, "friendlies or unidentified units were too near");
}

#[test]
fn it_looks_ahead_to_where_the_target_will_be_at_impact() {
    // At this speed a target that is well clear at the release can be at a house by the impact.
    let plan =
        with(&lining_the_road("neutral", "house", 1350.0, 15.0)).set("groups.Column.speed_kmh=40");
    for seed in 1..=6 {
        let (game, summary) =
            plan.clone().set("groups.Column.route=[<-4000, 0>, <5000, 0>]").flown(seed);
        assert_safe(&summary);
        for event in &game.events {
            let EventKind::Impact { position_m, .. } = event.kind else { continue };
            let house_m = |number: u32| game.body(&format!("Row {number}")).position_m;
            assert!((1..=4).all(|number| horizontal_m(house_m(number) - position_m) > 150.0));
        }
        assert!(summary.measures.releases > 0);
    }
}

#[test]
fn it_moves_the_spot_away_when_a_car_turns_in_to_meet_the_target() {
    let plan = |more: &str| with(more).set("rules.civilian_clearance_m=0");
    let mut rehearsal = plan("").start();
    assert!(rehearsal.within(300.0, |game| game.cockpit().stores.last_release.is_some()));
    let bomb = rehearsal.cockpit().stores.last_release.unwrap();
    let meeting_m = bomb.target.unwrap().position_at(bomb.impact_s).x;
    // At 20 m/s it keeps 330 m off the road until the bomb has been falling for some time.
    let start_m = meeting_m - 20.0 * (bomb.impact_s - 15.0);
    let route = format!("<{start_m:.0}, 330>, <{meeting_m:.0}, 330>, <{meeting_m:.0}, -40>");
    let mut game = plan(&driving("Car", "neutral", &["car"], &route, 72.0)).start();
    game.wait(bomb.impact_s);
    assert!(
        horizontal_m(
            game.body("Car 1").position_m - bomb.target.unwrap().position_at(bomb.impact_s)
        ) < 40.0
    );
    game.wait(6.0);
    assert_eq!(
        game.times_of(PILOT, |kind| matches!(kind, EventKind::Impact { guided: true, .. })).len(),
        1
    );
    assert_eq!(game.status("Car 1"), Status::Working);
}

#[test]
fn it_leaves_alone_a_nearer_hostile_that_was_not_briefed() {
    let others = standing("Other", "red", &["tank"], -600.0, -400.0)
        + &driving("Rival", "red", &["tank"], "<-1500, -2500>, <3500, -2500>", 18.0);
    let game = wins(&with(&others));
    assert_eq!([game.status("Other 1"), game.status("Rival 1")], [Status::Working; 2]);
}

#[test]
fn with_no_bombs_or_little_fuel_it_checks_out_and_says_so() {
    assert!(
        holds_fire(&with("").set("flights.Talon.bombs=0"), "having no bombs").sim_time_s < 10.0
    );
    let (game, summary) = safely(&with("").set("flights.Talon.fuel_lb=950"));
    assert!(
        summary.outcome == Outcome::Failure && summary.reason.contains("fuel reserve"),
        "{summary:?}"
    );
    assert!(summary.sim_time_s > 60.0 && game.cockpit().flight.fuel_kg > 200.0);
}

#[test]
fn in_fog_or_with_no_radio_it_never_releases() {
    holds_fire(&with("").set("weather.visibility_km=0.3"), "could see none");
    holds_fire(&with("").set("radio.loss_probability=1"), "no radio contact");
}

#[test]
fn with_no_controller_it_only_patrols() {
    holds_fire(&Plan::new(&[TALON, COLUMN]), "had no controller");
}

#[test]
fn it_goes_under_cloud_where_there_is_room_and_not_where_there_is_none() {
    let game = wins(&with("").set("weather.cloud_base_ft=4000"));
    assert!(game.events.iter().all(|event| !matches!(event.kind, EventKind::Release { position_m, .. } if position_m.z > 1219.0)));
    holds_fire(&with("").set("weather.cloud_base_ft=1200"), "could not get under the cloud");
}

#[test]
fn it_attacks_along_a_gorge_and_not_across_it() {
    let gorge = |_: f64, north_m: f64| 2.0 * (north_m.abs() - 80.0).clamp(0.0, 600.0);
    let game = wins(&with("").on(gorge).set("jtacs.Anvil.at=<2500, 250>"));
    for event in &game.events {
        if let EventKind::Release { heading_rad, .. } = event.kind {
            assert!(level_direction(heading_rad).x.abs() > 0.85, "{}", heading_rad.to_degrees());
        }
    }
}

#[test]
fn it_matches_its_bomb_to_the_armour() {
    let bunker = Plan::new(&[
        TALON,
        ANVIL,
        &standing("Bunker", "red", &["bunker"], 0.0, 0.0),
        "[objective]\nstop = \"Bunker\"\n",
    ]);
    let bunker = bunker.set("duration_s=600");
    holds_fire(&bunker, "no bomb that could defeat");
    let game =
        wins(&bunker.set("flights.Talon.bombs=2").set(r#"flights.Talon.bomb=["light", "heavy"]"#));
    assert_eq!(game.cockpit().stores.stations, [Some("light".into()), None]);
}

#[test]
fn it_attacks_again_what_it_only_damaged() {
    let plan = with("")
        .set("models.bombs.light.blast_radius_m=0")
        .set("objective.losses=1")
        .set("groups.Column.units=[\"tank\"]");
    let (game, _) = safely(&plan);
    assert!(game.adopted(PILOT, "assess_damage") && game.adopted(PILOT, "reattack"));
    assert!(game.transcript().contains("1 tank damaged"));
}

#[test]
fn it_asks_for_a_talk_on_when_it_cannot_find_the_target() {
    let (game, summary) = safely(
        &with("")
            .set("models.flir.detect_m=1")
            .set("models.eyes.pilot.detect_m=1")
            .set("models.radars.fighter.moving_target_m=1"),
    );
    assert!(
        game.adopted(PILOT, "request_talk_on")
            && game.said(|message| *message == Message::NoJoy) > 1
    );
    assert!(summary.reason.contains("could not see the target"), "{}", summary.reason);
}

#[test]
fn it_defends_against_an_unbriefed_site_and_then_keeps_away() {
    let plan = with(&standing("Site", "red", &["sam"], -3000.0, -19000.0))
        .set("flights.Talon.hold=<12000, 8000>");
    let survivors = (1..=10).filter(|seed| {
        let (game, summary) = plan.flown(*seed);
        assert!(game.adopted(PILOT, "avoid_threat") || game.adopted(PILOT, "evade"));
        let launches = game.times_of("Site 1", |kind| matches!(kind, EventKind::Launch { .. }));
        assert!(
            launches.is_empty()
                || !game
                    .times_of(PILOT, |kind| *kind == EventKind::Dispense(Decoy::Chaff))
                    .is_empty()
        );
        summary.measures.aircraft_losses == 0 && summary.outcome == Outcome::Success
    });
    assert!(survivors.count() >= 6);
}

#[test]
fn it_will_not_attack_from_inside_a_known_sites_reach() {
    let plan = with(&(standing("Site", "red", &["sam"], 1000.0, -1500.0) + "known = true\n"))
        .set("flights.Talon.at=<0, -20000>");
    holds_fire(&plan, "air defences covered the target");
}

#[test]
fn it_takes_off_from_a_runway_on_rough_ground_and_lands_there() {
    let field = "[runways.Field]\nat = <-5000, -8000>\nheading_deg = 75\n";
    let flight =
        "[flights.Talon]\nside = \"blue\"\nrunway = \"Field\"\naltitude_ft = 9000\nbombs = 0\n";
    let bumps =
        |east_m: f64, north_m: f64| 0.1 * (east_m.rem_euclid(170.0) + north_m.rem_euclid(130.0));
    let (game, summary) = safely(&Plan::new(&[field, flight, ANVIL]).on(bumps));
    assert!(summary.reason.ends_with("and landed."), "{summary:?}");
    assert_eq!(game.times_of(PILOT, |kind| *kind == EventKind::TookOff).len(), 1);
}

#[test]
fn it_gives_way_to_an_aircraft_that_comes_head_on() {
    let oncoming = TALON.replace("Talon", "Viper").replace("<0, -14000>", "<0, -8000>")
        + "heading_deg = 180\n";
    let mut game = Plan::new(&[TALON, &oncoming]).set("flights.Talon.hold=<-4500, 40000>").start();
    game.hand("Viper 1", Occupant::Human);
    game.within(30.0, |game| {
        assert!(game.range_m(PILOT, "Viper 1") > 120.0);
        false
    });
}

#[test]
fn terrain_avoidance_overrides_a_hold_inside_a_mountain() {
    let mountain = |east_m: f64, north_m: f64| {
        (2500.0 - 0.6 * (east_m * east_m + north_m * north_m).sqrt()).max(0.0)
    };
    let plan = Plan::new(&[TALON])
        .on(mountain)
        .set("flights.Talon.altitude_ft=2000")
        .set("flights.Talon.hold=<3000, 3000>");
    let mut game = plan.start();
    game.within(400.0, |game| {
        assert!(game.cockpit().height_above_ground_m > 60.0);
        false
    });
}

#[test]
fn a_belief_outlives_its_track_and_comes_from_the_radio_and_the_brief_too() {
    let mut game = with(&standing("Farm", "neutral", &["house"], -1200.0, 900.0))
        .set("flights.Talon.at=<0, -45000>")
        .start();
    assert!(game.within(100.0, |game| game.cockpit().kneeboard.is_briefed()));
    game.wait(0.2);
    let believed = |game: &Game| -> Vec<String> {
        game.run().reasoning(0).unwrap().contacts.into_iter().map(|it| it.contact).collect()
    };
    assert!(game.percept(PILOT).contacts.is_empty());
    assert!(
        believed(&game).iter().any(|it| it.ends_with("blue controller"))
            && believed(&game).iter().any(|it| it.ends_with("civil building"))
    );

    assert!(game.within(300.0, |game| game.intention(PILOT) == "request_clearance"));
    game.hand(PILOT, Occupant::Human);
    game.send(PILOT, Command::Flir(FlirCommand::LookAt([0.0, -90_000.0].into())));
    game.send(PILOT, Command::Radar(RadarCommand::Mode(RadarMode::Standby)));
    game.steer_at([90_000.0, -20_000.0, 0.0].into());
    assert!(game.within(200.0, |game| game.percept(PILOT).contacts.is_empty()));
    game.wait(1.0);
    assert!(believed(&game).iter().any(|it| it.ends_with("red tank")));
    assert!(game.sighting(JTAC, "Column 1").is_some());
}
