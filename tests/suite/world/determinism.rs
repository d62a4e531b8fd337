//! A run is a function of its setup, seed and journal, and a seat knows only what it senses.

use talkon::geo::{DiceKey, Seed};
use talkon::run::Input;
use talkon::seat::{Axis, Command, Occupant};

use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, driving};

fn convoy() -> Plan {
    Plan::new(&[TALON, ANVIL, COLUMN]).set("radio.delay_s=1").set("weather.turbulence_kt=3")
}

#[test]
fn one_seed_gives_one_digest_and_seeds_give_different_runs() {
    let [first, again, other] = [1, 1, 2].map(|seed| convoy().flown(seed));
    assert_eq!(first.1, again.1);
    assert_ne!(first.1.digest, other.1.digest);
    assert_ne!(first.0.body("Column 1").position_m, other.0.body("Column 1").position_m);
}

#[test]
fn the_dice_give_the_same_draws_on_every_platform() {
    let mut dice = Seed(7).dice(DiceKey::of("Talon 1"), "release", 2);
    assert_eq!([dice.uniform(), dice.normal()], [0.533_126_478_066_320_7, 0.909_944_122_605_147_9]);
}

#[test]
fn a_snapshot_has_the_same_future_mid_turn_with_a_call_in_transit_or_a_bomb_in_the_air() {
    let mid_turn = |game: &mut Game| {
        game.percept(PILOT).radio.busy && game.cockpit().flight.roll_rad.abs() > 0.5
    };
    let bomb_away = |game: &mut Game| !game.run().frame().munitions.is_empty();
    for moment in [&mid_turn as &dyn Fn(&mut Game) -> bool, &bomb_away] {
        let mut game = convoy().start();
        assert!(game.within(400.0, moment));
        let mut snapshot = game.clone();
        for second in 0..120 {
            game.wait(1.0);
            snapshot.wait(1.0);
            assert_eq!(
                game.run().state_digest(),
                snapshot.run().state_digest(),
                "{second} s after the snapshot"
            );
        }
        assert_eq!(game.events, snapshot.events);
    }
}

#[test]
fn a_journal_replays_to_the_same_digest_and_watching_changes_nothing() {
    let mut live = convoy().start();
    live.wait(30.0);
    live.hand(PILOT, Occupant::Human);
    live.send(PILOT, Command::Stick { pitch: Axis::clamped(0.2), roll: Axis::clamped(-0.1) });
    live.input(Input::StepTicks(30));
    live.within(8.0, |game| {
        game.run().frame().bodies.is_empty() || game.run().reasoning(0).is_none()
    });
    live.hand(PILOT, Occupant::Agent);
    live.wait(20.0);

    let mut replay = convoy().start().with_journal(live.journal().clone());
    let mut untouched = convoy().start();
    replay.wait(live.time_s());
    untouched.wait(live.time_s());
    assert_eq!(replay.run().state_digest(), live.run().state_digest());
    assert_ne!(untouched.body(PILOT).position_m, live.body(PILOT).position_m);
}

#[test]
fn a_reseed_changes_only_the_future() {
    let mut game = convoy().start();
    game.wait(100.0);
    let mut fork = game.clone();
    fork.input(Input::Reseed(Seed(99)));
    game.wait(5.0);
    fork.wait(5.0);
    assert_ne!(game.percept(JTAC).contacts, fork.percept(JTAC).contacts);
}

#[test]
fn an_unsensed_entity_changes_no_percept_and_no_action() {
    // Its name puts it ahead of the column in every table.
    let far_away =
        driving("Aardvark", "red", &["tank", "sam"], "<35000, 50000>, <38000, 50000>", 20.0);
    let mut alone = Plan::new(&[TALON, ANVIL, COLUMN]).start();
    let mut accompanied = Plan::new(&[TALON, ANVIL, COLUMN, &far_away]).start();
    for _ in 0..300 {
        alone.wait(1.0);
        accompanied.wait(1.0);
        for seat in [PILOT, JTAC, "Column 3"] {
            assert_eq!(
                alone.percept(seat),
                accompanied.percept(seat),
                "{seat} at {} s",
                alone.time_s()
            );
        }
    }
    assert_eq!(alone.transcript(), accompanied.transcript());
    assert!(alone.run().summary_now().measures.hostile_losses > 0);
}
