//! Who hears what, and when.

use talkon::seat::radio::{Message, Net, Reason};
use talkon::seat::{Command, Occupant, Refusal};

use crate::game::{ANVIL, Game, JTAC, PILOT, Plan, TALON, wall};

const WINGMAN: &str = "Talon 2";

fn silent(plan: Plan) -> Game {
    let mut game = plan.set("flights.Talon.count=2").by_hand();
    game.hand(JTAC, Occupant::Human);
    game.hand(WINGMAN, Occupant::Human);
    game
}

fn scene() -> Plan {
    Plan::new(&[TALON, ANVIL])
}

fn transmit(game: &mut Game, from: &str, net: Net, message: Message) {
    game.send(from, Command::Transmit { net, to: JTAC.into(), message });
}

fn heard_s(game: &Game, listener: &str) -> Vec<f64> {
    let others =
        game.percept(listener).radio.log.iter().filter(|heard| heard.call.from != listener);
    others.map(|heard| heard.time_s).collect()
}

fn hello_arrives_s(plan: Plan) -> Option<f64> {
    let mut game = silent(plan);
    game.say(Message::Hello);
    game.wait(10.0);
    heard_s(&game, JTAC).first().copied()
}

#[test]
fn speech_takes_time_and_delay_adds_to_it() {
    let prompt_s = hello_arrives_s(scene()).unwrap();
    assert!((1.5..3.0).contains(&prompt_s));
    assert!(
        (hello_arrives_s(scene().set("radio.delay_s=3")).unwrap() - prompt_s - 3.0).abs() < 0.11
    );
}

#[test]
fn range_terrain_and_loss_stop_a_call() {
    assert_eq!(hello_arrives_s(scene().set("models.radio.range_m=10000")), None);
    assert_eq!(hello_arrives_s(scene().on(wall(500.0, 900.0))), None);
    assert!(
        hello_arrives_s(scene().on(wall(500.0, 330.0))).is_some(),
        "a signal bends over a low crest"
    );
    assert_eq!(hello_arrives_s(scene().set("radio.loss_probability=1")), None);
}

#[test]
fn one_speaker_holds_a_channel_and_an_abort_breaks_in() {
    let mut game = silent(scene());
    transmit(&mut game, PILOT, Net::Jtac, Message::Hello);
    transmit(&mut game, WINGMAN, Net::Jtac, Message::Hello);
    game.wait(10.0);
    let heard = heard_s(&game, JTAC);
    assert!(heard.len() == 2 && heard[1] - heard[0] > 1.5);

    transmit(&mut game, PILOT, Net::Jtac, Message::Hello);
    game.wait(0.5);
    transmit(&mut game, WINGMAN, Net::Jtac, Message::Abort(Reason::Discretion));
    game.wait(10.0);
    let log = game.percept(JTAC).radio.log;
    assert!(log.len() == 3 && matches!(log[2].call.message, Message::Abort(_)));
}

#[test]
fn a_call_is_heard_only_on_its_own_net() {
    let mut game = silent(scene());
    transmit(&mut game, PILOT, Net::Flight, Message::Captured);
    transmit(&mut game, PILOT, Net::Agency, Message::RequestEntry);
    game.wait(10.0);
    assert_eq!((heard_s(&game, WINGMAN).len(), heard_s(&game, JTAC).len()), (1, 0));
    assert_eq!(game.percept(PILOT).refusal.unwrap().1, Refusal::NotFitted);
}

#[test]
fn an_agency_on_any_platform_keeps_a_flight_out_until_it_opens() {
    for platform in [
        "platform = \"ground\"",
        "platform = \"afloat\"",
        "platform = \"airborne\"\naltitude_ft = 25000",
    ] {
        let agency = format!(
            "[agencies.Overlord]\nside = \"blue\"\nat = <0, -30000>\nopens_s = 60\n{platform}\n"
        );
        let mut game =
            Plan::new(&[TALON, ANVIL, &agency]).set("flights.Talon.agency=Overlord").start();
        assert!(game.within(120.0, |game| game.said(|message| *message == Message::Hello) > 0));
        assert!(game.time_s() > 60.0 && game.said(|message| *message == Message::RemainClear) > 0);
    }
}

#[test]
fn the_radio_is_busy_only_for_a_call_that_carries_to_it() {
    let is_busy = |plan: Plan| {
        let mut game = silent(plan);
        transmit(&mut game, PILOT, Net::Jtac, Message::Hello);
        game.wait(0.6);
        assert!(game.percept(PILOT).radio.busy);
        game.percept(JTAC).radio.busy
    };
    assert!(is_busy(scene()));
    assert!(!is_busy(scene().set("models.radio.range_m=5000")));
    assert!(!is_busy(scene().set("radio.delay_s=5")));
}
