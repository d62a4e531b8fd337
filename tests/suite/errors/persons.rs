//! A person's own errors are found by comparing what it says with the truth.

use talkon::mission::ErrorKind;
use talkon::seat::radio::{Message, Net};
use talkon::seat::{Command, Occupant};

use super::{forced, slips, story};
use crate::game::{ANVIL, Game, JTAC, PILOT, Plan, TALON, standing};

/// A person takes the JTAC's seat as the pilot begins such a call, and hears it out.
fn hearing(more: &str, is_it: fn(&Message) -> bool) -> Game {
    let groups = standing("Target", "red", &["truck"], 0.0, 0.0)
        + &standing("Other", "red", &["truck"], 600.0, 0.0)
        + &standing("Farm", "neutral", &["house"], -900.0, 300.0);
    let plan = Plan::new(&[TALON, ANVIL, &groups, "[objective]\nstop = \"Target\"", more]);
    let mut game = plan.set("jtacs.Anvil.method=on_target").start();
    assert!(game.within(300.0, |game| game.said(is_it) > 0), "{}", story(&game));
    game.hand(JTAC, Occupant::Human);
    game.wait(12.0);
    game
}

fn flags(mut game: Game, message: Message) -> Vec<(ErrorKind, String)> {
    game.send(JTAC, Command::Transmit { net: Net::Jtac, to: PILOT.into(), message });
    game.wait(10.0);
    let own = slips(&game).filter(|it| it.probability.is_none());
    own.map(|it| (it.what, it.text.clone())).collect()
}

#[test]
fn accepting_a_wrong_read_back_is_flagged() {
    let answered = |more: &str| {
        flags(hearing(more, |it| matches!(it, Message::Readback(_))), Message::ReadbackCorrect)
    };
    assert_eq!(answered(""), []);
    let flagged = answered(&forced("Digit", "wrong_grid", "Talon", None));
    assert_eq!(
        flagged,
        [(ErrorKind::MissedReadBack, "accepts a wrong read-back from Talon 1".into())]
    );
}

#[test]
fn confirming_the_wrong_target_is_flagged() {
    let confirmed = |more: &str| {
        let game = hearing(more, |it| matches!(it, Message::Tally(_)));
        let target = game.sighting(JTAC, "Target 1").unwrap().as_target();
        flags(game, Message::TargetConfirmed(target))
    };
    assert_eq!(confirmed(""), []);
    let flagged = confirmed(&forced("Match", "wrong_target", "Talon", Some("Other")));
    assert!(flagged.len() == 1 && flagged[0].1.contains("a tally on Other 1"), "{flagged:?}");
}

#[test]
fn a_talk_on_to_a_house_is_flagged() {
    let game = hearing("", |it| matches!(it, Message::Tally(_)));
    let house = game.sighting(JTAC, "Farm 1").unwrap();
    let talk_on = game.calls().find_map(|(_, call)| match &call.message {
        Message::TalkOn(talk_on) => Some(talk_on.clone()),
        _ => None,
    });
    let mut talk_on = talk_on.unwrap();
    (talk_on.landmark.position_m, talk_on.offset.distance_m) = (house.fix.position_m, 0.0);
    talk_on.object_type = house.as_target().object_type;
    let flagged = flags(game, Message::TalkOn(talk_on));
    assert!(flagged.len() == 1 && flagged[0].1.contains("on to Farm 1"), "{flagged:?}");
}
