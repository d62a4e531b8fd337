//! Forgetting, and calls that give a clock position.

use talkon::geo::{bearing_rad, wrap_pi};
use talkon::seat::Turn;
use talkon::seat::radio::Message;

use super::bundled;
use crate::game::{Game, PILOT, assert_safe};

#[test]
fn nothing_is_forgotten_unless_the_mission_says_so() {
    assert_eq!(bundled("convoy", &[], 1).finish().measures.lapses, 0);
    let overruled = ["people.forgetting=true", "flights.Talon.forgetting=false"];
    assert_eq!(bundled("convoy", &overruled, 1).finish().measures.lapses, 0);
}

#[test]
fn a_forgotten_contact_says_so_as_its_reason_and_is_recalled_later() {
    let mut game = bundled("convoy", &["people.forgetting=true"], 1);
    assert!(game.within(600.0, |game| !game.turns_s(PILOT, Turn::Forget).is_empty()));
    let contacts = game.reasoning(PILOT).contacts;
    let mut blocks = contacts.iter().flat_map(|contact| &contact.options.blocked);
    let block = blocks.find(|block| block.by.contains(&"recalled".into())).unwrap();
    assert!(block.details.iter().any(|words| words.starts_with("forgotten: activation")));

    assert_safe(&game.finish());
    let [lost_s, found_s] = [Turn::Forget, Turn::Recall].map(|what| game.turns_s(PILOT, what));
    assert!(found_s[0] > lost_s[0] && found_s.len() <= lost_s.len());
}

#[test]
fn being_busy_makes_a_pilot_forget_more() {
    let lapses = |penalty: f64| -> u32 {
        let sets = ["people.forgetting=true", &format!("models.memory.busy_penalty={penalty}")];
        (1..=3).map(|seed| bundled("convoy", &sets, seed).finish().measures.lapses).sum()
    };
    let (at_ease, busy) = (lapses(0.0), lapses(1.0));
    assert!(busy > at_ease, "{at_ease} {busy}");
}

#[test]
fn a_talk_on_gives_a_true_clock_position() {
    let mut game = bundled("convoy", &[], 1);
    let clocked = |game: &Game| {
        game.calls().find_map(|(_, call)| match &call.message {
            Message::TalkOn(talk_on) => Some((talk_on.clock?, talk_on.target().fix)),
            _ => None,
        })
    };
    assert!(game.within(600.0, |game| clocked(game).is_some()));
    let ((clock, target), jet) = (clocked(&game).unwrap(), game.percept(PILOT).own_fix());
    let true_rad = bearing_rad(target.position_m - jet.position_m);
    assert!(wrap_pi(clock.hour.bearing_rad(&jet) - true_rad).abs() < 0.6, "{clock:?}");
    let transcript = game.transcript();
    let words = transcript.lines().last().unwrap();
    assert!(words.contains(&format!("your {} o'clock", clock.hour.0)), "{words}");
}
