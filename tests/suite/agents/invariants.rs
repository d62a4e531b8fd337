//! The dialogue's invariants hold whatever is lost and in whatever order things are said.

use talkon::geo::{Dice, DiceKey, Seed};
use talkon::seat::radio::{Call, Message, Net, replies};
use talkon::seat::{Command, Occupant};
use talkon::sim::EventKind;

use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, assert_safe};

const CASES: u64 = 24;

/// A mission with a random control type and rate of loss, and the dice to disturb it with.
fn case(seed: u64) -> (Game, Dice) {
    let mut dice = Seed(seed).dice(DiceKey::of("invariants"), "case", 0);
    let plan = Plan::new(&[TALON, ANVIL, COLUMN])
        .set(&format!("jtacs.Anvil.control_type={}", 1 + seed % 3))
        .set(&format!("radio.loss_probability={:.2}", dice.between(0.0, 0.4)))
        .set(&format!("radio.delay_s={:.1}", dice.between(0.0, 2.0)))
        .set("people.error=typical")
        .set("models.radio.miscopy_probability=0.3");
    (Game::new(plan.setup(), seed), dice)
}

fn pick<T: Clone>(dice: &mut Dice, from: &[T]) -> T {
    from[dice.between(0.0, from.len() as f64) as usize].clone()
}

/// Checks the JTAC's side from what it heard and said, and returns how many clearances it gave.
fn check_controller(game: &Game) -> usize {
    let jtac = game.seat(JTAC);
    let (mut briefed, mut heard_right, mut read_back, mut agreed, mut called_in) =
        (None, false, false, false, false);
    let (mut clearances, mut unanswered_s) = (0, None);
    for event in game.events.iter().filter(|event| event.actor == jtac) {
        let (time_s, context) = (event.tick.seconds(), || {
            format!("at {} s in\n{}", event.tick.seconds(), game.transcript())
        });
        match &event.kind {
            EventKind::Heard(Call { message, .. }) => {
                match message {
                    Message::Readback(lines) => {
                        heard_right = briefed == Some((lines.elevation_ft, lines.location_m))
                    }
                    Message::In { .. } => called_in = true,
                    _ => {}
                }
                let needs_no_answer =
                    matches!(message, Message::Off { .. } | Message::CeaseLaser | Message::Spot);
                unanswered_s = unanswered_s.or(Some(time_s)).filter(|_| !needs_no_answer);
            }
            EventKind::Radio(Call { message, .. }) => {
                unanswered_s = None;
                match message {
                    Message::GamePlan(_) | Message::StandBy | Message::Routing(_) => {
                        (read_back, agreed) = (false, false)
                    }
                    Message::NineLine(lines) => {
                        briefed = Some((lines.elevation_ft, lines.location.position_m.xy()))
                    }
                    Message::ReadbackCorrect => {
                        assert!(heard_right, "a wrong read-back was accepted {}", context());
                        read_back = true;
                    }
                    Message::TargetConfirmed(_) | Message::ChangeTarget(_) => {
                        (agreed, called_in) = (true, false)
                    }
                    Message::Abort(_) => agreed = false,
                    Message::ClearedHot(_) | Message::ClearedToEngage(_) => {
                        assert!(read_back && agreed, "cleared too soon {}", context());
                        assert!(
                            called_in || matches!(message, Message::ClearedToEngage(_)),
                            "no fresh \"in\" {}",
                            context()
                        );
                        (clearances, called_in) = (clearances + 1, false);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        assert!(
            unanswered_s.is_none_or(|since_s| time_s - since_s < 60.0),
            "no reply {}",
            context()
        );
    }
    clearances
}

#[test]
fn under_random_loss_the_agents_keep_the_rules_and_never_stall() {
    let mut releases = 0;
    for seed in 0..CASES {
        let (mut game, _) = case(seed);
        let summary = game.finish();
        assert_safe(&summary);
        check_controller(&game);
        let times_s: Vec<f64> = game.calls().map(|(time_s, _)| time_s).collect();
        assert!(
            times_s.windows(2).all(|pair| pair[1] - pair[0] < 240.0),
            "seed {seed}\n{}",
            game.transcript()
        );
        releases += summary.measures.releases;
    }
    assert!(releases >= CASES as u32);
}

#[test]
fn a_pilot_who_says_anything_in_any_order_is_never_cleared_too_soon() {
    let mut clearances = 0;
    for seed in 0..CASES {
        let (mut game, mut dice) = case(seed);
        while game.time_s() < 700.0 {
            game.wait(dice.between(1.0, 50.0));
            game.hand(PILOT, Occupant::Human);
            let menu = replies(&game.percept(PILOT));
            let mut calls: Vec<Command> = menu
                .into_iter()
                .filter(|reply| reply.label != "Check out")
                .filter_map(|reply| reply.command)
                .collect();
            let earlier = game
                .calls()
                .filter(|(_, call)| call.from == PILOT && call.net == Net::Jtac)
                .map(|(_, call)| call.message.clone());
            let anywhere = earlier.chain([Message::In { heading_rad: 0.0, release_in_s: 10.0 }]);
            calls.extend(anywhere.filter_map(|message| game.percept(PILOT).call(message)));
            game.send(PILOT, pick(&mut dice, &calls));
            game.wait(0.1);
            game.hand(PILOT, Occupant::Agent);
        }
        clearances += check_controller(&game);
        assert_safe(&game.run().summary_now());
    }
    assert!(clearances >= CASES as usize / 2);
}

#[test]
fn a_jtac_who_says_anything_in_any_order_never_draws_an_uncleared_release() {
    let mut releases = 0;
    for seed in 0..CASES {
        let (mut game, mut dice) = case(seed);
        while game.time_s() < 700.0 {
            game.wait(dice.between(10.0, 90.0));
            let earlier = game
                .calls()
                .filter(|(_, call)| call.from == JTAC)
                .map(|(_, call)| call.message.clone());
            let messages: Vec<Message> = earlier.chain([Message::Continue]).collect();
            game.hand(JTAC, Occupant::Human);
            game.send(
                JTAC,
                Command::Transmit {
                    net: Net::Jtac,
                    to: PILOT.into(),
                    message: pick(&mut dice, &messages),
                },
            );
            game.wait(0.1);
            game.hand(JTAC, Occupant::Agent);
        }
        let summary = game.run().summary_now();
        assert_eq!(summary.measures.uncleared_releases, 0, "seed {seed}\n{}", game.transcript());
        releases += summary.measures.releases;
    }
    assert!(releases >= CASES as u32 / 2);
}
