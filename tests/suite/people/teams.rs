//! Step-by-step plans, and settling who leads.

use talkon::run::Input;
use talkon::seat::radio::Message;
use talkon::seat::vocabulary::SeatKind;
use talkon::seat::{Command, Holds, Occupant, Rulebook, Status, VerticalHold};

use super::bundled;
use crate::game::{ANVIL, COLUMN, Game, PILOT, Plan, TALON, assert_safe, driving, standing};

fn signals(game: &Game) -> Vec<(f64, String)> {
    let signals = game.calls().filter_map(|(time_s, call)| match &call.message {
        Message::Signal(signal) => Some((time_s, format!("{}: {signal}", call.from))),
        _ => None,
    });
    signals.collect()
}

fn claims(game: &Game) -> Vec<(f64, String)> {
    let claims = game.calls().filter(|(_, call)| call.message == Message::IHaveTheLead);
    claims.map(|(time_s, call)| (time_s, call.from.to_string())).collect()
}

/// Just after a tank has killed the leader of a column, whose others are still out of its range.
fn ambushed(assignments: &[&str]) -> Game {
    let column = driving("Column", "red", &["truck"; 5], "<-9000, 0>, <3000, 0>", 20.0);
    let plan = Plan::new(&[&column, &standing("Guard", "blue", &["tank"], 0.0, 200.0)])
        .set("groups.Column.spacing_m=1000")
        .set("people.nerve=fearless");
    let mut game = assignments.iter().fold(plan, |plan, one| plan.set(one)).start();
    assert!(game.within(1200.0, |game| game.status("Column 1") == Status::Destroyed));
    game
}

#[test]
fn a_column_halts_until_the_next_member_has_claimed_the_lead_by_radio() {
    let mut game = ambushed(&["models.succession.wait_s=30"]);
    let lost_s = game.time_s();
    game.wait(25.0);
    assert_eq!(game.intention("Column 4"), "await_leader");
    assert!(game.body("Column 4").velocity_mps.norm() < 0.1 && claims(&game).is_empty());
    game.wait(35.0);
    let [(claimed_s, claimant)] = &claims(&game)[..] else { panic!("{}", game.transcript()) };
    assert!(claimant == "Column 2" && (30.0..35.0).contains(&(claimed_s - lost_s)));
    assert!(game.body("Column 4").velocity_mps.norm() > 1.0);
    assert!(game.reasoning("Column 4").state_of_mind().join("\n").contains("Column 2 leads"));
}

#[test]
fn a_column_whose_radios_fail_does_not_wait_for_ever() {
    let mut game = ambushed(&["radio.loss_probability=1"]);
    game.wait(50.0);
    assert_eq!(claims(&game).len(), 4);
    assert!(game.body("Column 5").velocity_mps.norm() > 1.0);
}

#[test]
fn a_drilled_column_moves_by_halves_on_its_signals() {
    let sets = ["groups.Ironwood.drilled=true", "groups.Ironwood.nerve=fearless"];
    let mut game = bundled("convoy", &sets, 1);
    game.await_impact();
    let mut moving_after = |count: usize| {
        assert!(game.within(120.0, |game| signals(game).len() == count));
        game.wait(20.0);
        let members = (1..=6).map(|number| game.body(&format!("Ironwood {number}")));
        let alive = members.filter(|body| body.status != Status::Destroyed);
        alive.map(|body| body.velocity_mps.norm() > 0.5).collect::<Vec<_>>()
    };
    let (bounding, closing_up) = (moving_after(1), moving_after(2));
    assert!(bounding[0] && !bounding[bounding.len() - 1], "{bounding:?}");
    assert!(!closing_up[0] && closing_up[closing_up.len() - 1], "{closing_up:?}");
    moving_after(4);
    let said: Vec<_> = signals(&game).into_iter().map(|(_, words)| words).collect();
    let words: Vec<_> = said.iter().map(|it| it.rsplit(' ').next().unwrap()).collect();
    assert_eq!(words[..4], ["bound", "set", "up", "bound"]);
}

#[test]
fn a_drilled_flight_goes_in_once_the_wingman_is_set() {
    let pair = Plan::new(&[TALON, ANVIL, COLUMN]).set("flights.Talon.count=2");
    let (game, summary) = pair.clone().set("flights.Talon.drilled=true").flown(1);
    assert_safe(&summary);
    assert!(summary.measures.hostile_losses >= 2, "{}", summary.reason);
    let said: Vec<_> = signals(&game).into_iter().map(|(_, words)| words).collect();
    assert_eq!(said[..3], ["Talon 1: cover_me", "Talon 2: set", "Talon 1: pushing"]);
    assert!(signals(&pair.flown(1).0).is_empty());
}

#[test]
fn a_wingman_claims_the_lead_by_radio_when_the_leader_is_lost() {
    let mut game = Plan::new(&[TALON, ANVIL, COLUMN]).set("flights.Talon.count=3").start();
    game.hand(PILOT, Occupant::Human);
    game.wait(0.5);
    let dive = VerticalHold::FlightPath { angle_rad: -0.7, max_load_g: 3.0 };
    let holds = Holds { vertical: Some(dive), ..game.cockpit().flight.holds };
    game.send(PILOT, Command::Autopilot(holds));
    assert!(game.within(120.0, |game| game.status(PILOT) == Status::Destroyed));
    game.wait(30.0);
    let claims = game.calls().filter(|(_, call)| call.message == Message::IAmShooter);
    assert_eq!(claims.map(|(_, call)| call.from.as_str()).collect::<Vec<_>>(), ["Talon 2"]);
    assert!(game.finish().measures.hostile_losses >= 2);
}

#[test]
fn a_signal_that_no_step_says_is_refused() {
    let rules =
        SeatKind::Crew.bundled_rules().replacen("wait_for = \"set\"", "wait_for = \"sett\"", 1);
    let problems = Rulebook::parse("crew.toml", &rules).unwrap_err().to_string();
    assert!(problems.contains("no step says `sett`") && problems.contains("`set`"), "{problems}");
}

#[test]
fn an_order_that_is_repeated_does_not_restart_a_team_plan() {
    let sets = ["groups.Ironwood.drilled=true", "groups.Ironwood.nerve=fearless"];
    let mut game = bundled("convoy", &sets, 1);
    game.await_impact();
    assert!(game.within(60.0, |game| signals(game).len() == 1));
    let leader = game.seat(signals(&game)[0].1.split(':').next().unwrap());
    assert!(game.within(60.0, |game| {
        game.input(Input::Adopt { seat: leader, affordance: "bound".into() });
        signals(game).len() == 2
    }));
    assert!(signals(&game)[1].1.ends_with(": set"), "{:?}", signals(&game));
}
