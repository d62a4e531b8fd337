//! What makes an error likelier, and what an error that is not made leaves alone.

use talkon::geo::horizontal_m;
use talkon::mission::{self, ErrorKind};

use super::{forced, slips};
use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, standing};

fn watching(east_m: f64, more: &str) -> Plan {
    let target = standing("Target", "red", &["truck"], 0.0, 0.0);
    Plan::new(&[TALON, ANVIL, &target, more]).set(&format!("jtacs.Anvil.at=<{east_m}, 0>"))
}

#[test]
fn range_darkness_haze_clutter_and_the_level_each_raise_a_chance() {
    let chance = |plan: Plan| {
        let mut game = plan.by_hand();
        game.wait(30.0);
        let slip = slips(&game).find(|it| it.text.contains("Target 1"));
        slip.and_then(|it| it.probability).expect("the target is made out")
    };
    let look = forced("Look", "misidentification", "Anvil", Some("Target"));
    let at =
        |east_m, more: &str| watching(east_m, &(look.clone() + more)).set("people.error=typical");
    let usual = chance(at(1500.0, ""));
    let crowd = standing("Crowd", "red", &["tank"; 4], 150.0, 150.0);
    let harder = [
        at(3500.0, ""),
        at(1500.0, "").set("time_of_day=\"23:00\""),
        at(1500.0, "").set("weather.visibility_km=5"),
        at(1500.0, &crowd),
        at(1500.0, "").set("people.error=high"),
        at(1500.0, "").set("models.errors.misidentification=0.01"),
    ];
    let harder = harder.map(chance);
    assert!(usual > 0.0 && harder.iter().all(|it| *it > 1.05 * usual), "{usual} {harder:?}");
    assert_eq!(chance(at(1500.0, "").set("people.error=none")), 0.0);
}

#[test]
fn a_jtac_misplaces_a_target_by_more_from_further_off_and_not_in_a_flawless_world() {
    let mean_m = |east_m, level: &str| {
        let plan = watching(east_m, "").set(&format!("people.error={level}"));
        let setup = plan.set("models.eyes.jtac.error_mrad=0").setup();
        let off_m = |seed| {
            let mut game = Game::new(setup.clone(), seed);
            game.wait(10.0);
            let true_m = game.body("Target 1").position_m;
            let contacts = game.percept(JTAC).contacts.iter();
            contacts.map(|it| horizontal_m(it.fix.position_m - true_m)).fold(f64::MAX, f64::min)
        };
        (1..=10).map(off_m).sum::<f64>() / 10.0
    };
    let [near_m, far_m] = [1000.0, 4000.0].map(|east_m| mean_m(east_m, "typical"));
    assert!(far_m > 3.0 * near_m && far_m > 4.0, "{near_m} {far_m}");
    assert!(mean_m(4000.0, "none") < 0.1);
}

#[test]
fn switching_off_a_kind_that_never_occurred_changes_no_digest() {
    let plan = Plan::new(&["duration_s = 300", TALON, ANVIL, COLUMN]).set("people.error=high");
    let (game, summary) = plan.flown(2);
    let digest_without =
        |kind: ErrorKind| plan.clone().set(&format!("models.errors.{kind}=0")).flown(2).1.digest;
    let kinds = [ErrorKind::OwnPosition, ErrorKind::GuidanceFailure, ErrorKind::EarlyRelease];
    let absent =
        Vec::from_iter(kinds.into_iter().filter(|kind| slips(&game).all(|it| it.what != *kind)));
    assert!(
        !absent.is_empty() && absent.iter().all(|kind| digest_without(*kind) == summary.digest)
    );
    let made = slips(&game).find(|it| it.what != ErrorKind::WrongGrid).expect("an error is made");
    assert_ne!(digest_without(made.what), summary.digest);
}

#[test]
fn a_mistaken_contact_is_just_what_a_true_one_would_be() {
    let contacts = |side: &str, more: &str| {
        let ours = standing("Others", side, &["truck"], 0.0, 0.0);
        let mut game = Plan::new(&[TALON, ANVIL, &ours, more]).by_hand();
        game.hand(JTAC, talkon::seat::Occupant::Human);
        game.wait(12.0);
        [JTAC, PILOT].map(|seat| serde_json::to_string(game.percept(seat).contacts).unwrap())
    };
    let look = forced("Look", "misidentification", "Anvil", Some("Others"));
    assert_eq!(contacts("blue", &look), contacts("red", ""));
    assert_ne!(contacts("blue", ""), contacts("red", ""));
}

#[test]
fn the_three_accidents_happen_at_high_and_never_at_none() {
    for name in ["own-grid", "moved-friendlies", "wrong-post"] {
        let harmed = |level: &str, seeds| {
            let setup = mission::load(name, &[format!("people.error={level}")]).unwrap().setup;
            let harms = |seed| Game::new(setup.clone(), seed).finish().measures.fratricides > 0;
            (1..=seeds).filter(|seed| harms(*seed)).count()
        };
        assert!((1..=12).contains(&harmed("high", 20)), "{name}");
        assert_eq!(harmed("none", 3), 0, "{name}");
    }
}
