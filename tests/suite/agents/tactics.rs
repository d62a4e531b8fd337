//! Each bundled tactic does what its name says, and a rules file can extend the bundled one.

use talkon::geo::wrap_pi;
use talkon::seat::{Rulebook, Status};
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, GROUND_M, Game, PILOT, Plan, TALON, assert_safe, standing};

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

fn first_lost(plan: Plan, names: &[&'static str]) -> &'static str {
    let lost = |game: &Game| names.iter().copied().find(|it| game.status(it) == Status::Destroyed);
    let mut game = plan.start();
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
fn both_of_a_pair_shoot_in_turn_from_two_sides() {
    let passes = |tactics| {
        let (game, _) = column("flights.Talon", tactics).set("flights.Talon.count=2").flown(1);
        Vec::from_iter(game.events.iter().filter_map(|event| match event.kind {
            EventKind::Release { heading_rad, .. } => Some((event.actor, heading_rad)),
            _ => None,
        }))
    };
    let (usual, both) = (passes("default"), passes("both-shoot"));
    assert!(usual[0].0 == usual[1].0 && both[0].0 != both[1].0, "{usual:?} {both:?}");
    assert!(wrap_pi(both[0].1 - both[1].1).abs() > 2.4, "{both:?}");
}

#[test]
fn a_jtac_behind_a_column_can_begin_with_its_leader() {
    let first = |tactics| {
        let plan = column("jtacs.Anvil", tactics).set("jtacs.Anvil.at=<-2500, 800>");
        first_lost(plan, &["Column 1", "Column 2", "Column 3"])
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
            plan.set(&format!("jtacs.Anvil.affordances={tactics}")),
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
