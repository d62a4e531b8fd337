//! How a JTAC leads a pilot's eyes to the target.

use talkon::run::Outcome;
use talkon::seat::radio::{Guide, LandmarkKind, Message};

use crate::game::{ANVIL, COLUMN, Game, Plan, TALON, standing};

/// The steps before the first tally, with the pilot's answers.
fn first_steps(game: &Game) -> Vec<&Message> {
    let messages = game.calls().map(|(_, call)| &call.message);
    let steps = messages.take_while(|it| !matches!(it, Message::Tally(_))).filter(|it| {
        matches!(it, Message::Landmark(_) | Message::TalkOn(_) | Message::Contact | Message::NoJoy)
    });
    steps.collect()
}

#[test]
fn it_goes_from_big_to_small_and_each_step_is_answered() {
    let houses = standing("Hamlet", "neutral", &["house"; 3], -1000.0, 500.0);
    let valley = |_, north_m: f64| (0.15 * (north_m.abs() - 600.0)).clamp(0.0, 300.0);
    let (game, summary) = Plan::new(&[TALON, ANVIL, COLUMN, &houses]).on(valley).flown(1);
    assert_eq!(summary.outcome, Outcome::Success);
    let [
        Message::Landmark(big),
        Message::Contact,
        Message::Landmark(small),
        Message::Contact,
        Message::TalkOn(last),
    ] = first_steps(&game)[..]
    else {
        panic!("{}", game.transcript())
    };
    assert!(big.kind == LandmarkKind::Valley && !small.kind.is_landform());
    assert_ne!(last.guide, Guide::Grid);
}

#[test]
fn it_counts_along_a_column() {
    let plan = Plan::new(&[TALON, ANVIL, COLUMN]).set("jtacs.Anvil.at=<-1050, 700>");
    let transcript = plan.set("groups.Column.speed_kmh=6").flown(1).0.transcript();
    assert!(transcript.contains("vehicle from the east"), "{transcript}");
}

#[test]
fn a_lone_vehicle_on_a_plain_is_given_by_grid() {
    let tank = standing("Lone", "red", &["tank"], 0.0, 0.0);
    let (game, summary) = Plan::new(&[TALON, ANVIL, &tank])
        .set("jtacs.Anvil.method=on_target")
        .set("objective.stop=Lone")
        .flown(1);
    assert_eq!(summary.outcome, Outcome::Success);
    let by_grid =
        matches!(first_steps(&game)[..], [Message::TalkOn(it)] if it.guide == Guide::Grid);
    assert!(by_grid, "{}", game.transcript());
}
