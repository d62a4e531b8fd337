//! The trace agrees with the run that it was taken from, and plays without it.

use serde_json::Value;
use talkon::drive::Driver;
use talkon::mission;
use talkon::record::{Deed, Post, Trace, story};
use talkon::replay::Replay;
use talkon::run::Run;
use talkon::seat::radio::Message;
use talkon::seat::{Card, Options, Reasoning};
use talkon::sim::Silence;

use super::{BY_HAND, Flight, at, convoy};
use crate::commands::{Desk, assert_says};

/// Without the positions, which the trace rounds, and perhaps without the measured values.
fn outline(reasoning: Option<Reasoning>, with_values: bool) -> (Option<String>, Vec<Options>) {
    let reasoning = reasoning.unwrap_or_default();
    let contacts = reasoning.contacts.into_iter().map(|contact| contact.options);
    let mut options: Vec<_> = contacts.chain([reasoning.own]).collect();
    options.iter_mut().flat_map(|one| &mut one.blocked).for_each(|one| one.states.clear());
    if !with_values {
        options.iter_mut().flat_map(|one| &mut one.blocked).for_each(|one| one.details.clear());
    }
    (reasoning.intention, options)
}

fn assert_same_sight(trace: &Trace, run: &Run) {
    let (traced, live) = (trace.frame(run.tick()).unwrap(), run.frame());
    for (traced, live) in traced.bodies.iter().zip(&live.bodies) {
        assert!((traced.position_m - live.position_m).norm() < 0.01);
        assert!(traced.attitude.angle_to(&live.attitude) < 1e-4);
        assert_eq!((&traced.name, traced.status), (&live.name, live.status));
    }
    let counts = |frame: &talkon::sim::Frame| {
        [frame.munitions.len(), frame.lasers.len(), frame.plumes.len(), frame.flashes.len()]
    };
    assert_eq!(counts(&traced), counts(&live));

    let (sight, live) = (trace.sight(0, run.tick()).unwrap(), run.percept(0));
    let card = trace.scenery().unwrap().card(&trace.cast, 0);
    assert_eq!(card, Card::of(live.brief));
    let seen = sight.shown(&card, &traced.bodies[0], live.time_s);
    assert_eq!((seen.laser, seen.contacts.len()), (live.laser, live.contacts.len()));
    for (seen, live) in seen.contacts.iter().zip(live.contacts) {
        assert_eq!((seen.id, &seen.seen), (live.id, &live.seen));
        assert!((seen.fix.position_m - live.fix.position_m).norm() < 0.1);
    }
    let (seen, live) = (seen.cockpit.unwrap(), live.cockpit.unwrap());
    assert_eq!((seen.kneeboard, seen.flir.mode), (live.kneeboard, live.flir.mode));
    assert_eq!(seen.stores.stations, live.stores.stations);
    assert!((seen.flight.calibrated_mps - live.flight.calibrated_mps).abs() < 0.06);
}

#[test]
fn the_trace_has_every_change_of_mind_and_values_once_a_second() {
    let trace = convoy().open();
    let mut driver = Driver::new(Replay::new(&trace.recording).unwrap().run_at(at(0.0)).unwrap());
    let seats: Vec<_> =
        trace.cast.seats().filter(|(_, one)| one.post != Some(Post::Crew)).collect();
    assert_eq!(seats.len(), 2);
    while driver.run().tick() < trace.end {
        let tick = driver.run().tick();
        if tick.0.is_multiple_of(36) {
            assert_same_sight(&trace, driver.run());
        }
        driver.step();
        for &(seat, _) in seats.iter().filter(|_| tick.0.is_multiple_of(12)) {
            let (traced, exact) = (trace.reasons(seat, tick).unwrap(), tick.is_whole_second());
            assert_eq!(
                outline(traced.reasoning, exact),
                outline(driver.run().reasoning(seat), exact),
                "{tick:?}"
            );
        }
    }
}

#[test]
fn an_attack_is_told_with_its_clearance_and_the_time_adds_up() {
    let trace = convoy().open();
    let attacks = story::attacks(&trace);
    let (first, clearance) = (&attacks[0], attacks[0].clearance.unwrap().0);
    assert_says(&clearance.words(), "cleared hot");
    assert!(clearance.t < first.release.t && first.impact.as_ref().unwrap().miss_m.is_some());
    let used = story::time_use(&trace, 0);
    assert_eq!(used.by_cause.iter().map(|spent| spent.seconds).sum::<u32>(), 300);
    assert!(used.by_condition.iter().any(|spent| spent.on == "not cleared"));
    let is_raw = |letter: char| letter == '_' || letter.is_ascii_digit();
    assert!(used.by_condition.iter().all(|spent| !spent.on.contains(is_raw)));
}

#[test]
fn a_release_by_hand_is_set_beside_what_the_agent_intended() {
    let trace = Flight::on_the_plateau(30, BY_HAND).finish().open();
    let [stretch] = &story::stretches(&trace)[..] else { panic!("one stretch was flown by hand") };
    assert_eq!((stretch.from_s, stretch.to_s, stretch.differences[0].0), (4.0, 25.0, 10.0));
    assert_says(&stretch.differences[0].1, "The person released; the agent intended");
    assert_eq!(stretch.advice[0].0, 4.0);
    assert!(matches!(
        story::attacks(&trace)[0].release.deed,
        Deed::Release { cleared: Some(false), .. }
    ));
}

#[test]
fn why_answers_when_the_run_cannot_be_flown_again() {
    let desk = Desk::new();
    desk.digest("--out a");
    desk.rewrite(&[
        ("altitude_ft", "a_key_of_another_age"),
        ("\"model_version\":", "\"model_version\":90"),
    ]);
    let why =
        |folder: &str, rest: &str, status| desk.talkon(&format!("why {folder} {rest}"), status);
    let answer = why("a", "--actor anvil --at 20 --json", 0).out;
    assert_eq!(why("b", "--actor anvil --at 20 --json", 0).out, answer);
    let answer: Value = answer.parse().unwrap();
    assert!(
        answer["intention"].is_string() && answer["contacts"][0]["blocked"][0]["by"].is_array()
    );
    assert_says(&why("b", "--actor Anvil --at 30", 0).out, "with the agent in the seat");
    assert_says(&why("b", "--actor Anvil --at 31", 2).err, "runs from 0 to 30.0 s");
    assert_says(&why("b", "--actor Anvel --at 3", 2).err, "did you mean `Anvil`");
    desk.talkon("export b --to b.html", 0);
}

#[test]
fn why_gives_a_crews_last_recorded_reasons_or_flies_it_again() {
    let desk = Desk::new();
    desk.digest("--out a");
    let why = |options: &[&str]| {
        let mut why = desk.command("why a --at 4 --json");
        let out = why.args(["--actor", "Column 1"]).args(options).output().unwrap().stdout;
        let answer: Value = serde_json::from_slice(&out).unwrap();
        (answer["intention"].clone(), answer["as_of_s"].as_f64().unwrap())
    };
    assert!(why(&[]).0 == "drive_route" && why(&[]).1 < 1.0);
    assert_eq!(why(&["--exact"]), ("drive_route".into(), 4.0));
}

#[test]
fn a_crews_reasons_are_recorded_at_each_change_of_intention() {
    let trace = convoy().open();
    let mut driver = Driver::new(Replay::new(&trace.recording).unwrap().run_at(at(0.0)).unwrap());
    let crews: Vec<_> = trace.cast.seats().filter(|(_, it)| it.post == Some(Post::Crew)).collect();
    let (mut intentions, mut changes) = (vec![None; trace.cast.actors.len()], 0);
    while driver.run().tick() < trace.end {
        let tick = driver.run().tick();
        driver.step();
        for &(seat, _) in crews.iter().filter(|_| tick.0.is_multiple_of(12)) {
            let live = outline(driver.run().reasoning(seat), true);
            if std::mem::replace(&mut intentions[seat], live.0.clone()) != live.0 {
                let traced = trace.reasons(seat, tick).unwrap();
                assert_eq!(outline(traced.reasoning, true), live, "seat {seat} at {tick:?}");
                changes += 1;
            }
        }
    }
    assert!(changes > 2 * crews.len(), "{changes}");
}

#[test]
fn calls_are_data_and_whoever_did_not_hear_one_is_named() {
    let settings = ["duration_s=200", "radio.loss_probability=0.3"].map(String::from);
    let trace = Flight::new(&mission::load("convoy", &settings).unwrap(), "").finish().open();
    let is_a_nine_line = |deed: &Deed| matches!(deed, Deed::Radio { content: Some(said), .. } if matches!(**said, Message::NineLine(_)));
    assert!(trace.events.iter().any(|event| is_a_nine_line(&event.deed)));
    let mut lost = 0;
    for event in &trace.events {
        let Deed::Unheard { from, message, said_t, cause, .. } = &event.deed else { continue };
        let call =
            trace.events.iter().find(|it| it.is_call() && it.t == *said_t && it.actor == *from);
        assert!(
            matches!(&call.unwrap().deed, Deed::Radio { message: said, .. } if said == message)
        );
        assert!(event.actor != *from && event.t > *said_t);
        lost += u32::from(*cause == Silence::Lost);
    }
    assert!(lost > 0);
    let is_unheard = |deed: &Deed| matches!(deed, Deed::Unheard { cause: Silence::Lost, .. });
    assert!(!convoy().open().events.iter().any(|event| is_unheard(&event.deed)));
}
