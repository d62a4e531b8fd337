//! The contract net.

use talkon::run::Outcome;
use talkon::seat::radio::Message;

use super::bundled;
use crate::game::{Game, assert_safe};

/// Each flight with the JTAC that it was given to, in order.
fn awards(game: &Game) -> Vec<String> {
    let awards = game.calls().filter_map(|(_, call)| match &call.message {
        Message::Award(jtac) => Some(format!("{} to {jtac}", call.to)),
        _ => None,
    });
    awards.collect()
}

fn first_awards(overrides: &[&str]) -> Vec<String> {
    let mut game = bundled("on-call", overrides, 1);
    assert!(game.within(200.0, |game| awards(game).len() == 2), "{}", game.transcript());
    awards(&game)
}

#[test]
fn precedence_orders_the_requests_and_the_bids_decide_who_serves_them() {
    assert_eq!(first_awards(&[]), ["Talon to Hammer", "Falcon to Anvil"]);
    assert_eq!(first_awards(&["jtacs.Anvil.precedence=3"]), ["Falcon to Anvil", "Talon to Hammer"]);
    let swapped = ["Falcon to Hammer", "Talon to Anvil"];
    assert_eq!(first_awards(&["agencies.Overlord.award=in_turn"]), swapped);
    assert_eq!(
        first_awards(&["agencies.Overlord.award=most_bombs", "flights.Talon.bombs=3"]),
        swapped
    );
}

#[test]
fn the_mission_uses_all_three_kinds_of_agent_and_a_freed_flight_is_tasked_again() {
    let mut game = bundled("on-call", &["flights.Falcon.bombs=1"], 1);
    let summary = game.finish();
    assert_safe(&summary);
    assert_eq!(summary.outcome, Outcome::Success, "{}", summary.reason);
    assert_eq!(awards(&game), ["Talon to Hammer", "Falcon to Anvil", "Talon to Anvil"]);
    assert!(summary.measures.scout_reports > 0);
    assert!((1..=6).any(|number| game.adopted(&format!("Traffic {number}"), "flee")));
}

#[test]
fn both_requests_are_served_over_a_poor_radio() {
    for seed in 1..=4 {
        let mut game = bundled("on-call", &["radio.loss_probability=0.3"], seed);
        let is_served = |game: &Game, jtac: &str| {
            game.calls().any(|(_, call)| call.to == jtac && call.message == Message::Hello)
        };
        let both = |game: &mut Game| is_served(game, "Anvil") && is_served(game, "Hammer");
        assert!(game.within(600.0, both), "seed {seed}:\n{}", game.transcript());
    }
}

#[test]
fn a_missed_release_or_check_out_is_said_again() {
    for seed in 1..=4 {
        let sets = ["radio.loss_probability=0.3", "flights.Falcon.bombs=1", "duration_s=1500"];
        let mut game = bundled("on-call", &sets, seed);
        assert_safe(&game.finish());
        let after_release = |jtac: &str| {
            let said = game.calls().filter(|(_, call)| call.from == jtac).map(|it| &it.1.message);
            let said: Vec<_> = said.collect();
            said.windows(2).any(|pair| matches!(pair, [Message::Egress(_), Message::Negative(_)]))
        };
        assert!(!after_release("Hammer") && !after_release("Anvil"), "{}", game.transcript());
    }
    let mut game = bundled("convoy", &["radio.loss_probability=1", "flights.Talon.bombs=0"], 1);
    game.wait(100.0);
    assert!((2..=4).contains(&game.said(|message| matches!(message, Message::CheckOut(_)))));
}

#[test]
fn a_target_that_is_no_enemy_is_refused() {
    let problems = talkon::mission::load("on-call", &["jtacs.Hammer.target=Traffic".into()]);
    assert!(problems.err().unwrap().to_string().contains("`Traffic` is neutral, and so no enemy"));
}
