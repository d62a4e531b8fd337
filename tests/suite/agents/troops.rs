//! People on foot, and attacks close to them.

use talkon::geo::wrap_pi;
use talkon::run::Outcome;
use talkon::seat::radio::Message;
use talkon::sim::EventKind;

use crate::game::{ANVIL, JTAC, PILOT, Plan, TALON, assert_safe, driving, standing};

/// A squad with a machine gun 200 m to its north.
fn pinned() -> Plan {
    let groups = standing("Squad", "blue", &["rifleman"; 5], -60.0, -200.0)
        + &standing("Gun", "red", &["gunner", "truck"], 0.0, 0.0);
    let aim = "[objective]\nprotect = \"Squad\"\nmost_losses = 2";
    Plan::new(&["duration_s = 700", TALON, ANVIL, &groups, aim])
        .set("flights.Talon.gun_rounds=500")
        .set("models.weapons.rifle.hit_probability=0")
}

#[test]
fn danger_close_is_asked_accepted_and_flown_across_the_line_to_the_friendlies() {
    let (game, summary) = pinned().flown(1);
    assert_safe(&summary);
    assert!(summary.outcome == Outcome::Success && summary.measures.hostile_losses > 0);
    let transcript = game.transcript();
    let steps =
        ["troops in contact", "do you accept the risk", "I accept", "gun only", "cleared hot"];
    assert!(steps.map(|it| transcript.find(it).expect(it)).is_sorted(), "{transcript}");
    for event in &game.events {
        if let EventKind::Release { heading_rad, .. } = event.kind {
            assert!((45.0..135.0).contains(&wrap_pi(heading_rad).abs().to_degrees()));
        }
    }
}

#[test]
fn a_leader_who_is_not_under_fire_refuses_the_risk() {
    let (game, summary) =
        pinned().set(r#"groups.Gun.units=["truck"]"#).set("objective.stop=Gun").flown(1);
    assert!(game.said(|it| *it == Message::RiskRefused) > 0, "{}", game.transcript());
    assert!(game.times_of(PILOT, |it| matches!(it, EventKind::Release { .. })).is_empty());
    assert_eq!(summary.outcome, Outcome::Failure);
}

#[test]
fn fire_sends_people_to_ground() {
    let mut game = pinned().by_hand();
    assert!(!game.percept("Squad 3").own.is_in_cover);
    assert!(game.within(120.0, |game| game.percept("Squad 3").own.is_in_cover));
}

#[test]
fn a_soldier_who_fires_shows_from_further() {
    let is_seen = |friend_north_m| {
        let groups = standing("Gun", "red", &["gunner"], 0.0, 0.0)
            + &standing("Friend", "blue", &["truck"], 0.0, friend_north_m);
        let plan = Plan::new(&[TALON, ANVIL, &groups])
            .set("jtacs.Anvil.at=<5500, 0>")
            .set("models.weapons.machine_gun.hit_probability=0");
        plan.by_hand().within(40.0, |game| game.sighting(JTAC, "Gun 1").is_some())
    };
    assert_eq!([-500.0, -1500.0].map(is_seen), [true, false]);
}

#[test]
fn the_dead_are_no_landmark() {
    let mentions_a_wreck = |kind| {
        let enemy = standing("Enemy", "red", &[kind; 2], 0.0, 0.0) + "spacing_m = 150\n";
        let (game, summary) = Plan::new(&[TALON, ANVIL, &enemy, "[objective]\nstop = \"Enemy\""])
            .set("jtacs.Anvil.method=on_target")
            .set("jtacs.Anvil.at=<500, 1000>")
            .flown(1);
        assert_eq!(summary.outcome, Outcome::Success, "{}", game.transcript());
        game.transcript().contains("the wrecked")
    };
    assert_eq!(["truck", "gunner"].map(mentions_a_wreck), [true, false]);
}

#[test]
fn a_squad_rides_and_gets_out_where_its_carrier_halts() {
    let groups = driving("Lift", "blue", &["apc"], "<0, 0>, <500, 0>", 36.0)
        + "[groups.Squad]\nside = \"blue\"\nunits = [\"rifleman\", \"gunner\"]\nrides = \"Lift\"";
    let mut game = Plan::new(&[TALON, ANVIL, &groups]).by_hand();
    game.wait(30.0);
    assert!(game.percept("Squad 1").own.is_riding);
    assert!(game.within(60.0, |game| !game.percept("Squad 1").own.is_riding));
    assert!((game.body("Squad 1").position_m.x - 500.0).abs() < 60.0);
}

#[test]
fn a_jtac_walks_with_its_squad() {
    let squad = driving("Squad", "blue", &["rifleman"; 2], "<0, 0>, <2000, 0>", 5.0);
    let jtac = "[jtacs.Anvil]\nside = \"blue\"\nwith = \"Squad\"";
    let mut game = Plan::new(&[TALON, jtac, &squad]).by_hand();
    game.wait(120.0);
    assert!(game.body(JTAC).position_m.x > 120.0 && game.range_m(JTAC, "Squad 2") < 10.0);
}
