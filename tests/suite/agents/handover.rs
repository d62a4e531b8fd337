//! A person and the agent can swap at any instant, in either aircraft.

use talkon::run::Outcome;
use talkon::seat::radio::{Message, Phase};
use talkon::seat::{
    Axis, Command, Holds, LaserCommand, LateralHold, Occupant, Status, VerticalHold,
};
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, Game, PILOT, Plan, TALON, assert_safe, standing};
use crate::interruption::turn_at;

fn convoy() -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN])
}

#[track_caller]
fn hand_back_and_win(mut game: Game) -> Game {
    game.hand(PILOT, Occupant::Agent);
    let summary = game.finish();
    assert_safe(&summary);
    assert_eq!(summary.outcome, Outcome::Success, "{summary:?}\n{}", game.transcript());
    assert_eq!(game.said(|message| matches!(message, Message::Intending(_))), 1);
    game
}

fn taken_when(moment: impl Fn(&Game) -> bool) -> Game {
    let mut game = convoy().start();
    assert!(game.within(400.0, |game| moment(game)));
    game.hand(PILOT, Occupant::Human);
    game
}

#[test]
fn a_turn_by_hand_at_any_time_is_survived_and_mostly_made_up() {
    let runs = (0..10)
        .map(|turn| convoy().start().with_journal(turn_at(10.0 + 37.0 * f64::from(turn))).finish());
    let won = runs.inspect(assert_safe).filter(|summary| summary.outcome == Outcome::Success);
    assert!(won.count() >= 8);
}

#[test]
fn the_agent_finishes_a_brief_that_a_person_began() {
    let mut game = taken_when(|game| game.cockpit().kneeboard.phase == Phase::Brief);
    game.say(Message::ReadyToCopy);
    game.wait(25.0);
    let game = hand_back_and_win(game);
    assert_eq!(game.said(|message| matches!(message, Message::NineLine(_))), 1);
}

#[test]
fn the_agent_keeps_a_clearance_through_a_swap_on_the_run_in() {
    let mut game = taken_when(|game| game.cockpit().kneeboard.clearance.is_some());
    let taken_s = game.time_s();
    game.wait(5.0);
    assert_eq!(game.intention(PILOT), "attack", "it goes on thinking while a person flies");
    let game = hand_back_and_win(game);
    assert!(
        game.times_of(PILOT, |kind| matches!(kind, EventKind::Release { .. }))[0] < taken_s + 25.0
    );
}

#[test]
fn the_agent_guides_a_bomb_that_is_already_in_the_air() {
    let mut game = taken_when(|game| !game.run().frame().munitions.is_empty());
    game.send(PILOT, Command::Laser(LaserCommand::Disarm));
    game.wait(6.0);
    game.hand(PILOT, Occupant::Agent);
    game.wait(30.0);
    assert_eq!(game.run().summary_now().measures.hostile_losses, 1);
}

#[test]
fn the_agent_recovers_from_an_inverted_dive() {
    let mut game = taken_when(|game| game.time_s() > 70.0);
    let inverted = Holds {
        lateral: Some(LateralHold::Bank { bank_rad: 3.1 }),
        vertical: Some(VerticalHold::Load { load_g: 2.0 }),
        calibrated_mps: None,
    };
    game.send(PILOT, Command::Autopilot(inverted));
    assert!(game.within(30.0, |game| game.cockpit().flight.pitch_rad < -0.9
        && game.cockpit().flight.roll_rad.abs() > 2.5));
    hand_back_and_win(game);
}

#[test]
fn the_agent_comes_back_from_far_away() {
    let mut game = taken_when(|game| game.cockpit().kneeboard.is_briefed());
    game.steer_at([0.0, -90_000.0, 0.0].into());
    game.wait(170.0);
    assert!(game.range_m(PILOT, "Column 1") > 35_000.0);
    hand_back_and_win(game);
}

#[test]
fn neither_swap_jolts_the_aircraft() {
    let mut game =
        taken_when(|game| game.time_s() > 20.0 && game.cockpit().flight.roll_rad.abs() > 0.5);
    let assert_smooth = |game: &mut Game| {
        let mut before = game.cockpit().flight;
        game.within(3.0, |game| {
            let now = game.cockpit().flight;
            assert!(
                (now.load_g - before.load_g).abs() < 0.35
                    && (now.throttle - before.throttle).abs() < 0.2,
                "{before:?} {now:?}"
            );
            before = now;
            false
        });
    };
    assert_smooth(&mut game);
    game.send(PILOT, Command::Stick { pitch: Axis::clamped(0.05), roll: Axis::default() });
    assert_smooth(&mut game);
    assert_eq!(game.cockpit().flight.holds.lateral, None);
    game.hand(PILOT, Occupant::Agent);
    assert_smooth(&mut game);
}

#[test]
fn an_agent_wingman_keeps_formation_on_a_person_and_takes_over_when_told() {
    let mut game =
        convoy().set("flights.Talon.count=2").set("flights.Talon.at=<0, -30000>").by_hand();
    game.hold(LateralHold::Bank { bank_rad: 0.3 });
    game.wait(100.0);
    assert!(game.range_m(PILOT, "Talon 2") < 1200.0 && game.intention("Talon 2") == "cover");
    game.say(Message::YouAreShooter);
    assert!(game.within(500.0, |game| {
        !game.times_of("Talon 2", |kind| matches!(kind, EventKind::Impact { .. })).is_empty()
    }));
    assert!(
        !game.cockpit().kneeboard.shooter && game.run().summary_now().measures.hostile_losses == 1
    );
}

#[test]
fn an_agent_lead_lases_for_itself_when_a_person_on_the_wing_does_not() {
    let mut game =
        convoy().set("flights.Talon.count=2").set("flights.Talon.buddy_lasing=true").start();
    game.hand("Talon 2", Occupant::Human);
    assert!(game.within(400.0, |game| {
        (1..=3).any(|number| game.status(&format!("Column {number}")) == Status::Destroyed)
    }));
    assert!(game.said(|message| matches!(message, Message::LaseForMe(_))) > 0);
}

#[test]
fn a_wingman_calls_an_enemy_that_was_not_briefed() {
    let lurker = standing("Lurker", "red", &["apc"], -900.0, -900.0);
    let mut game = Plan::new(&[TALON, ANVIL, COLUMN, &lurker]).set("flights.Talon.count=2").start();
    assert!(game.within(500.0, |game| game.said(|it| matches!(it, Message::Report { .. })) > 0));
}
