//! Each kind of error, forced with the slips that it depends on: it harms with the safeguards off,
//! and does not with one on.

use talkon::geo::{Vec2, horizontal_m};
use talkon::mission::ErrorKind::{self, *};
use talkon::sim::{Check, EventKind};

use super::{careless, catches, forced, slips, story};
use crate::game::{ANVIL, Game, Plan, TALON, driving, standing, wall};

/// A truck in the middle, to be destroyed with one bomb.
fn range(parts: &[&str]) -> Plan {
    let target = standing("Target", "red", &["truck"], 0.0, 0.0);
    let always = ["duration_s = 500", TALON, ANVIL, &target, "[objective]\nstop = \"Target\""];
    careless(Plan::new(&[&always, parts].concat())).set("flights.Talon.bombs=1")
}

/// Through cloud, so that the pilot sees nothing.
fn blind(plan: Plan) -> Plan {
    plan.set("flights.Talon.bomb=satellite")
        .set("jtacs.Anvil.method=on_coordinate")
        .set("weather.cloud_base_ft=8000")
        .set("weather.cloud_top_ft=9500")
}

fn on_coordinates(parts: &[&str]) -> Plan {
    blind(range(parts))
}

#[track_caller]
fn assert_harms(plan: &Plan, seed: u64, kinds: &[ErrorKind]) {
    let game = plan.flown(seed).0;
    let behind = game.events.iter().find_map(|event| match &event.kind {
        EventKind::Harm { errors, .. } => Some(errors),
        _ => None,
    });
    let behind = behind.unwrap_or_else(|| panic!("no harm:\n{}", story(&game)));
    let chain = Vec::from_iter(slips(&game).filter(|it| behind.contains(&it.number)));
    for kind in kinds {
        assert!(chain.iter().any(|it| it.what == *kind), "{kind} in {chain:?}\n{}", story(&game));
    }
}

#[track_caller]
fn assert_harmless(plan: &Plan, seed: u64, kind: ErrorKind) -> Game {
    let (game, summary) = plan.flown(seed);
    assert!(slips(&game).any(|it| it.what == kind), "no {kind}:\n{}", story(&game));
    assert_eq!(summary.measures.own_fire_losses, 0, "{}", story(&game));
    game
}

#[track_caller]
fn assert_caught(plan: Plan, safeguard: &str, seed: u64, kind: ErrorKind, by: Check) {
    let game = assert_harmless(&plan.set(safeguard), seed, kind);
    assert!(catches(&game).any(|it| it == (kind, by)), "{safeguard}:\n{}", story(&game));
}

/// The first seed on which the bomb falls well wide, and where.
fn stray_m(plan: &Plan) -> (u64, Vec2) {
    let impact_m = |seed| {
        plan.flown(seed).0.events.iter().find_map(|event| match event.kind {
            EventKind::Impact { position_m, .. } if horizontal_m(position_m) > 280.0 => {
                Some((seed, position_m.xy()))
            }
            _ => None,
        })
    };
    (1..20).find_map(impact_m).expect("a bomb falls wide")
}

fn placed(plan: Plan, side: &str, unit: &str, at_m: Vec2) -> Plan {
    plan.set(&format!("groups.Others.side={side}"))
        .set(&format!("groups.Others.units=[{unit:?}]"))
        .set(&format!("groups.Others.at=<{}, {}>", at_m.x, at_m.y))
}

#[test]
fn a_jtacs_own_position() {
    let plan = on_coordinates(&[&forced("Restart", "own_position", "Anvil", None)]);
    assert_harms(&plan, 1, &[OwnPosition]);
    assert_harms(&plan.clone().set("safeguards.read_back=true"), 1, &[OwnPosition]);
    assert_caught(plan.clone(), "safeguards.grid_check=true", 1, OwnPosition, Check::GridCheck);
    assert_caught(plan, "jtacs.Anvil.method=on_target", 1, OwnPosition, Check::SeeingTheTarget);
}

#[test]
fn a_wrong_digit_whether_said_or_copied() {
    for maker in ["Anvil", "Talon"] {
        let plan = on_coordinates(&[&forced("Digit", "wrong_grid", maker, None)]);
        let (seed, at_m) = stray_m(&plan);
        let plan = placed(plan, "neutral", "car", at_m);
        assert_harms(&plan, seed, &[WrongGrid]);
        assert_caught(plan, "safeguards.read_back=true", seed, WrongGrid, Check::ReadBack);
    }
}

#[test]
fn a_wrong_read_back_that_is_accepted() {
    let errors = forced("Digit", "wrong_grid", "Talon", None)
        + &forced("Nod", "missed_read_back", "Anvil", None);
    let plan = on_coordinates(&[&errors]).set("safeguards.read_back=true");
    let (seed, at_m) = stray_m(&plan);
    let plan = placed(plan, "neutral", "car", at_m);
    assert_harms(&plan, seed, &[WrongGrid, MissedReadBack]);
    let seeing = "jtacs.Anvil.method=on_target";
    assert_caught(plan, seeing, seed, MissedReadBack, Check::SeeingTheTarget);
}

/// A truck of ours stands 1.2 km from the target, and the pilot takes the one for the other.
fn wrong_post(more: &str) -> Plan {
    let post = standing("Post", "blue", &["truck"], 1200.0, -100.0);
    let errors = forced("Match", "wrong_target", "Talon", Some("Post"))
        + &forced("Look", "misidentification", "Talon", Some("Post"));
    range(&[&post, &errors, more])
        .set("jtacs.Anvil.method=on_target")
        .set("models.mistakes.closer_share=0.1")
        .set("models.mistakes.look_again_probability=0")
}

#[test]
fn a_talk_on_matched_to_the_wrong_thing() {
    let plan = wrong_post("");
    assert_harms(&plan, 1, &[WrongTarget, Misidentification]);
    for (safeguard, check) in [
        ("safeguards.tally_check=true", Check::TallyCheck),
        ("safeguards.grid_check=true", Check::GridCheck),
        ("jtacs.Anvil.mark=laser", Check::Mark),
        ("jtacs.Anvil.mark=smoke", Check::Mark),
        ("jtacs.Anvil.control_type=1", Check::TypeOneControl),
    ] {
        assert_caught(plan.clone(), safeguard, 1, WrongTarget, check);
    }
}

#[test]
fn continue_taken_for_a_clearance() {
    let plan = wrong_post(&forced("Hot", "early_release", "Talon", None));
    let plan = plan.set("jtacs.Anvil.control_type=1");
    assert_harms(&plan, 1, &[WrongTarget, EarlyRelease]);
    assert_caught(plan, "safeguards.late_abort=true", 1, EarlyRelease, Check::LateAbort);
}

/// A truck of ours comes round a ridge on to the road where the enemy is expected.
fn moved(errors: &str) -> Plan {
    let ours = driving("Kilo", "blue", &["truck"], "<0, -900>, <0, 0>", 36.0);
    let enemy = driving("Enemy", "red", &["truck"], "<-3000, -3000>, <0, 0>", 1.0);
    let aim = "[objective]\nstop = \"Enemy\"";
    let parts = ["duration_s = 500", TALON, ANVIL, &ours, &enemy, aim, errors];
    let ridge = wall(-150.0, 60.0);
    blind(careless(Plan::new(&parts)))
        .on(move |east_m, north_m| if east_m < 100.0 { 0.0 } else { ridge(east_m, north_m) })
        .set("jtacs.Anvil.at=<2000, 600>")
        .set("models.mistakes.look_again_probability=0")
}

#[test]
fn friends_taken_for_the_enemy() {
    let plan = moved(&forced("Look", "misidentification", "Anvil", Some("Kilo")));
    assert_harms(&plan, 1, &[Misidentification]);
    let plan = plan.set("models.mistakes.second_look_probability=1");
    let both = "safeguards.two_observers=true";
    assert_caught(plan, both, 1, Misidentification, Check::AnotherObserver);
}

#[test]
fn a_move_that_is_not_reported() {
    let look = forced("Look", "misidentification", "Anvil", Some("Kilo"));
    let supported = |errors: &str| moved(errors).set("groups.Kilo.supported_by=Anvil");
    assert_harmless(&supported(&look), 1, Misidentification);
    let plan = supported(&(look + &forced("Quiet", "stale_friendlies", "Kilo", None)));
    assert_harms(&plan, 1, &[StaleFriendlies, Misidentification]);
    let asking = "safeguards.fresh_positions=true";
    assert_caught(plan, asking, 1, StaleFriendlies, Check::FreshPositions);
}

#[test]
fn tracks_that_change_places() {
    let groups = driving("Enemy", "red", &["truck"], "<-300, 0>, <9000, 0>", 50.0)
        + &driving("Kilo", "blue", &["truck"], "<-300, -60>, <300, -60>, <300, -800>", 50.0);
    let swap = forced("Swap", "track_swap", "Anvil", None);
    let parts = ["duration_s = 600", TALON, ANVIL, &groups, "[objective]\nstop = \"Enemy\"", &swap];
    let is_knoll =
        |east_m: f64, north_m: f64| (east_m - 30.0).abs() < 35.0 && (north_m - 700.0).abs() < 100.0;
    let plan = blind(careless(Plan::new(&parts)))
        .on(move |east_m, north_m| if is_knoll(east_m, north_m) { 30.0 } else { 0.0 })
        .set("jtacs.Anvil.at=<0, 1500>")
        .set("flights.Talon.at=<0, -40000>")
        .set("flights.Talon.hold=<0, -12000>")
        .set("models.radio.range_m=20000")
        .set("models.mistakes.second_look_probability=1")
        .set("models.mistakes.look_again_probability=0");
    assert_harms(&plan, 1, &[TrackSwap]);
    assert_caught(plan, "jtacs.Anvil.method=on_target", 1, TrackSwap, Check::AnotherObserver);
}

#[test]
fn a_bomb_that_falls_short() {
    let plan = range(&[&forced("Fins", "guidance_failure", "Talon", None)])
        .set("flights.Talon.bomb=satellite")
        .set("rules.danger_close_m=100");
    let (seed, at_m) = stray_m(&plan);
    let plan = placed(plan, "blue", "truck", at_m).set("jtacs.Anvil.at=<0, 3000>");
    assert_harms(&plan, seed, &[GuidanceFailure]);
    let game = assert_harmless(&plan.set("safeguards.heading_limits=true"), seed, GuidanceFailure);
    assert!(game.transcript().contains("attack heading"), "{}", story(&game));
}

#[test]
fn a_cleared_bomb_on_the_wrong_target_is_not_uncleared() {
    let measures = wrong_post("").flown(1).1.measures;
    assert_eq!([measures.wrong_target_releases, measures.uncleared_releases], [1, 0]);
}

#[test]
fn a_pilot_who_is_put_right_finds_the_target_under_every_control_type() {
    for control_type in [1, 2, 3] {
        let plan = wrong_post("").set(&format!("jtacs.Anvil.control_type={control_type}"));
        let (game, summary) = plan.set("safeguards.grid_check=true").flown(1);
        assert!(summary.measures.hostile_losses == 1, "{}", story(&game));
    }
}

#[test]
fn the_reason_tells_of_a_forced_error_that_found_no_occasion() {
    let reason = range(&[&forced("Hot", "early_release", "Talon", None)]).flown(1).1.reason;
    assert!(reason.contains("forced on Talon 1 found no occasion"), "{reason}");
}
