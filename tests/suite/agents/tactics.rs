//! Each bundled tactic does what its name says, and a rules file can extend the bundled one.

use talkon::geo::{horizontal_m, wrap_pi};
use talkon::seat::radio::Message;
use talkon::seat::{Occupant, Rulebook, Status};
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, GROUND_M, Game, JTAC, PILOT, Plan, TALON, assert_safe, standing};

fn column(seat: &str, tactics: &str) -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN]).set(&format!("{seat}.affordances={tactics}"))
}

/// The lowest height before the second release, and the rate of climb at it.
fn two_passes(tactics: &str) -> (f64, f64) {
    let (mut game, mut lowest_m) = (column("flights.Talon", tactics).start(), f64::MAX);
    assert!(game.within(900.0, |game| {
        lowest_m = lowest_m.min(game.body(PILOT).position_m.z - GROUND_M);
        game.cockpit().stores.bombs_left() == 2
    }));
    let climb_mps = game.cockpit().flight.velocity_mps.z;
    let summary = game.finish();
    assert_safe(&summary);
    assert!(summary.measures.hostile_losses >= 2, "{tactics}: {}", game.transcript());
    (lowest_m, climb_mps)
}

/// Gives the flight, or the JTAC, the bundled rules with these changes.
fn extended(plan: &Plan, seat: &str, changes: &str) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    std::fs::write(&path, format!("seat = \"{seat}\"\nextends = \"{seat}\"\n{changes}")).unwrap();
    let table = if seat == "pilot" { "flights.Talon" } else { "jtacs.Anvil" };
    plan.clone().set(&format!("{table}.affordances={path:?}")).start()
}

struct Pass {
    by: usize,
    time_s: f64,
    heading_rad: f64,
}

fn first_two_releases(mut game: Game) -> [Pass; 2] {
    assert_safe(&game.finish());
    let mut passes = game.events.iter().filter_map(|event| {
        let EventKind::Release { heading_rad, .. } = event.kind else { return None };
        Some(Pass { by: event.actor, time_s: event.tick.seconds(), heading_rad })
    });
    [(); 2].map(|()| passes.next().expect("a release"))
}

fn turn_deg([first, second]: &[Pass; 2]) -> f64 {
    wrap_pi(second.heading_rad - first.heading_rad).abs().to_degrees()
}

fn first_lost(mut game: Game, names: &[&'static str]) -> &'static str {
    let lost = |game: &Game| names.iter().copied().find(|it| game.status(it) == Status::Destroyed);
    game.within(900.0, |game| lost(game).is_some());
    lost(&game).unwrap()
}

#[test]
fn a_dive_attack_dives_and_a_low_ingress_stays_low() {
    let [level, dive, low] = ["default", "dive-attack", "low-ingress"].map(two_passes);
    assert!(level.0 > 3000.0 && level.1.abs() < 15.0, "{level:?}");
    assert!(dive.1 < -50.0 && low.0 < 450.0, "{dive:?} {low:?}");
}

#[test]
fn a_fast_steep_dive_starts_high_enough_for_its_release() {
    let changes =
        "[parameters]\nprofile = \"dive\"\nangle_deg = 35\nspeed_kt = 400\nheight_ft = 10000";
    let mut game = extended(&Plan::new(&[TALON, ANVIL, COLUMN]), "pilot", changes);
    assert!(game.within(900.0, |game| game.cockpit().stores.bombs_left() == 3));
    let (height_m, flight) = (game.body(PILOT).position_m.z - GROUND_M, game.cockpit().flight);
    assert!(height_m > 2700.0 && flight.velocity_mps.z < -80.0, "{flight:?}");
}

#[test]
fn both_of_a_pair_shoot_in_turn_from_two_sides() {
    let [usual, both] = ["default", "both-shoot"].map(|tactics| {
        first_two_releases(column("flights.Talon", tactics).set("flights.Talon.count=2").start())
    });
    assert!(usual[0].by == usual[1].by && both[0].by != both[1].by);
    assert!(turn_deg(&both) > 137.0, "{}", turn_deg(&both));
}

#[test]
fn a_pair_in_trail_attacks_from_one_side_and_keeps_its_spacing() {
    let plan = Plan::new(&[TALON, ANVIL, COLUMN]).set("flights.Talon.count=2");
    let [close_s, spaced_s] = [0, 200].map(|spacing_s| {
        let changes = format!("[parameters]\npair = \"trail\"\nspacing_s = {spacing_s}");
        let passes = first_two_releases(extended(&plan, "pilot", &changes));
        assert!(passes[0].by != passes[1].by && turn_deg(&passes) < 30.0, "{}", turn_deg(&passes));
        passes[1].time_s - passes[0].time_s
    });
    assert!(close_s < 100.0 && (180.0..260.0).contains(&spaced_s), "{close_s} {spaced_s}");
}

#[test]
fn a_racetrack_repeats_its_heading() {
    let [quickest_deg, racetrack_deg] = ["quickest", "racetrack"].map(|pattern| {
        let changes = format!("[parameters]\npattern = \"{pattern}\"");
        turn_deg(&first_two_releases(extended(
            &Plan::new(&[TALON, ANVIL, COLUMN]),
            "pilot",
            &changes,
        )))
    });
    assert!(quickest_deg > 60.0 && racetrack_deg < 30.0, "{quickest_deg} {racetrack_deg}");
}

#[test]
fn a_wheel_circles_the_target_until_it_is_agreed() {
    let nearest_unconfirmed_m = |pattern: &str| {
        let changes = format!("[parameters]\npattern = \"{pattern}\"");
        let mut game = extended(&Plan::new(&[TALON, ANVIL, COLUMN]), "pilot", &changes);
        assert!(game.within(300.0, |game| game.said(|it| matches!(it, Message::TalkOn(_))) > 0));
        game.hand(JTAC, Occupant::Human);
        let mut ranges_m = Vec::new();
        game.within(240.0, |game| {
            let line_m = game.body(PILOT).position_m - game.body("Column 1").position_m;
            ranges_m.push(horizontal_m(line_m));
            false
        });
        game.hand(JTAC, Occupant::Agent);
        assert!(game.finish().measures.hostile_losses > 0, "{}", game.transcript());
        let settled_m = ranges_m.split_off(ranges_m.len() / 2);
        settled_m.into_iter().fold(f64::MAX, f64::min)
    };
    let [quickest_m, wheel_m] = ["quickest", "wheel"].map(nearest_unconfirmed_m);
    assert!(quickest_m < 5000.0 && wheel_m > 7000.0, "{quickest_m} {wheel_m}");
}

#[test]
fn each_rank_puts_another_target_first() {
    let enemy = standing("Enemy", "red", &["truck", "apc", "truck", "tank"], -2000.0, 0.0);
    let friend = standing("Friend", "blue", &["truck"], -2000.0, -500.0);
    let plan = Plan::new(&[TALON, ANVIL, &enemy, &friend, "[objective]\nstop = \"Enemy\""])
        .set("groups.Enemy.spacing_m=1000")
        .set("jtacs.Anvil.at=<0, 2000>")
        .set("models.weapons.autocannon.hit_probability=0");
    let first = ["nearest_friendlies", "firing_now", "nearest", "longest_reach"].map(|rank| {
        let changes = format!("[[affordance]]\nname = \"call_in_strike\"\nrank = \"{rank}\"");
        first_lost(extended(&plan, "jtac", &changes), &["Enemy 1", "Enemy 2", "Enemy 3", "Enemy 4"])
    });
    assert_eq!(first, ["Enemy 1", "Enemy 2", "Enemy 3", "Enemy 4"]);
}

#[test]
fn a_jtac_behind_a_column_can_begin_with_its_leader() {
    let first = |tactics| {
        let plan = column("jtacs.Anvil", tactics).set("jtacs.Anvil.at=<-2500, 800>");
        first_lost(plan.start(), &["Column 1", "Column 2", "Column 3"])
    };
    assert_ne!(first("default"), "Column 1");
    assert_eq!(first("lead-vehicle-first"), "Column 1");
}

#[test]
fn air_defences_can_come_first() {
    let first = |tactics: &str| {
        let guard = standing("Guard", "red", &["aaa"], -500.0, -600.0);
        let plan = Plan::new(&[TALON, ANVIL, COLUMN, &guard]);
        first_lost(
            plan.set(&format!("jtacs.Anvil.affordances={tactics}")).start(),
            &["Guard 1", "Column 1"],
        )
    };
    assert_eq!([first("default"), first("air-defence-first")], ["Column 1", "Guard 1"]);
}

#[test]
fn an_extension_is_checked_against_what_it_extends() {
    let parse = |rest: &str| {
        Rulebook::parse("r.toml", &format!("seat = \"pilot\"\nextends = \"pilot\"\n{rest}"))
    };
    let problem = |rest| parse(rest).unwrap_err().to_string();
    assert!(problem("[[affordance]]\nname = \"atack\"\npriority = 5").contains("`attack`"));
    assert!(problem("[parameters]\nangle_deg = 80").contains("use 8 to 45"));
    let two = problem("[parameters]\npatern = 1\nweapon = 2");
    assert!(two.contains("parameters.patern") && two.contains("parameters.weapon"), "{two}");
    assert!(parse("").unwrap().warnings().is_empty());
    let never = parse("[[affordance]]\nname = \"attack\"\nmore_unless = [\"hostile\"]").unwrap();
    assert!(never.warnings()[0].to_string().contains("never"), "{}", never.warnings()[0]);
}
