//! Objectives of each kind, the JTAC's priorities, and triggers that change the mission.

use talkon::run::{AimState, Outcome, Summary};
use talkon::seat::Status;
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, Game, Plan, TALON, driving, standing, wall};

fn states(summary: &Summary) -> Vec<AimState> {
    summary.objectives.iter().map(|aim| aim.state).collect()
}

fn lost_s(game: &Game, name: &str) -> f64 {
    let times_s = game.times_of(name, |kind| matches!(kind, EventKind::Destroyed(_)));
    times_s.first().copied().unwrap_or(f64::INFINITY)
}

#[test]
fn a_run_goes_on_after_the_flight_leaves_until_a_group_arrives_or_is_late() {
    let supply = driving("Supply", "blue", &["truck"], "<0, 5000>, <5000, 5000>", 18.0);
    let plan = Plan::new(&[TALON, ANVIL, COLUMN, &supply]).set("objectives.Second.arrive=Supply");
    let (game, summary) = plan.flown(1);
    assert_eq!((summary.outcome, states(&summary)), (Outcome::Success, vec![AimState::Met; 2]));
    assert!(summary.sim_time_s > 990.0 && game.transcript().contains("checking out"));

    let (_, late) = plan.set("objectives.Second.by_s=900").flown(1);
    assert_eq!(states(&late), [AimState::Met, AimState::Failed]);
    assert!(late.outcome == Outcome::Failure && late.reason.contains("had not arrived by 15:00"));
}

#[test]
fn kills_after_the_deadline_do_not_count() {
    let (_, summary) = Plan::new(&[TALON, ANVIL, COLUMN]).set("objective.by_s=60").flown(1);
    assert_eq!((summary.outcome, states(&summary)), (Outcome::Failure, vec![AimState::Failed]));
}

#[test]
fn a_jtac_takes_its_targets_in_the_order_given() {
    let groups = standing("Near", "red", &["truck"], 600.0, 500.0)
        + &standing("Far", "red", &["apc"], -600.0, 0.0);
    let plan = Plan::new(&[TALON, ANVIL, &groups, "[objective]\nstop = [\"Near\", \"Far\"]"]);
    for (order, first, second) in
        [(r#"["Near", "Far"]"#, "Near 1", "Far 1"), (r#"["Far", "Near"]"#, "Far 1", "Near 1")]
    {
        let (game, summary) = plan.clone().set(&format!("jtacs.Anvil.target={order}")).flown(1);
        assert_eq!(summary.outcome, Outcome::Success, "{}", summary.reason);
        assert!(lost_s(&game, first) < lost_s(&game, second), "{order}");
    }
}

#[test]
fn a_jtac_takes_up_a_threat_that_a_trigger_adds() {
    let groups = standing("Depot", "blue", &["truck", "truck"], 0.0, 2500.0)
        + &driving("Raider", "red", &["apc"], "<-1500, 0>, <-200, 2300>", 10.0);
    let rest = "[objective]\nprotect = \"Depot\"\nmost_losses = 1
        [triggers.Raid]\ntime_s = 100\nadd = \"Raider\"";
    let mut game = Plan::new(&[TALON, ANVIL, &groups, rest]).start();
    assert!(!game.within(99.0, |game| game.sighting("Anvil", "Raider 1").is_some()));
    let summary = game.finish();
    assert_eq!(game.status("Raider 1"), Status::Destroyed, "{}", game.transcript());
    assert_eq!(summary.outcome, Outcome::Success, "{}", summary.reason);
}

#[test]
fn a_jtac_calls_in_a_strike_on_what_only_its_scout_has_seen() {
    let enemy = standing("Enemy", "red", &["truck"], 0.0, 0.0) + "[objective]\nstop = \"Enemy\"";
    let scout = "[groups.Owl]\nside = \"blue\"\nunits = [\"spotter\"]\nat = <0, 1500>
        altitude_ft = 4000\nspeed_kmh = 250\nreports_to = \"Anvil\"\nroam_km = 3";
    let flown = |scout| {
        Plan::new(&["duration_s = 600", TALON, ANVIL, &enemy, scout]).on(wall(700.0, 60.0)).flown(1)
    };
    assert_eq!(flown("").1.measures.releases, 0);
    let (game, summary) = flown(scout);
    assert_eq!(summary.outcome, Outcome::Success, "{}", game.transcript());
}

#[test]
fn a_trigger_changes_a_route_and_makes_a_call() {
    let trigger = r#"[triggers.Turn]
        time_s = 20
        reroute = "Column"
        route = [<-1000, 0>, <-1000, -3000>]
        say = "the bridge is down"
        from = "Anvil""#;
    let mut game = Plan::new(&[TALON, ANVIL, COLUMN, trigger]).by_hand();
    game.wait(240.0);
    assert!(game.body("Column 1").position_m.y < -500.0, "{}", game.body("Column 1").position_m);
    assert!(game.transcript().contains("All stations, Anvil, the bridge is down"));
}

#[test]
fn an_urgent_request_takes_a_flight_from_a_lesser_one() {
    let rest = r#"
        [agencies.Overlord]
        side = "blue"
        platform = "airborne"
        at = <0, -20000>
        altitude_ft = 25000
        [jtacs.Hammer]
        side = "blue"
        at = <9000, 1500>
        agency = "Overlord"
        target = "Raider"
        precedence = 5
        [triggers.Raid]
        time_s = 150
        add = "Raider""#;
    let plan =
        Plan::new(&[TALON, ANVIL, COLUMN, &standing("Raider", "red", &["apc"], 8000.0, 0.0), rest])
            .set("flights.Talon.on_call=true")
            .set("flights.Talon.agency=Overlord")
            .set("jtacs.Anvil.agency=Overlord");
    let is_first = |plan: Plan| {
        let (game, _) = plan.flown(1);
        let column_s = ["Column 1", "Column 2", "Column 3"].map(|it| lost_s(&game, it));
        column_s.iter().any(|it| *it > lost_s(&game, "Raider 1"))
    };
    assert!(is_first(plan.clone()));
    assert!(!is_first(plan.set("jtacs.Hammer.precedence=1")));
}
