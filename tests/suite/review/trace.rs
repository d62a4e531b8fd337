//! The trace agrees with the run that it was taken from, and plays without it.

use std::path::Path;

use serde_json::Value;
use talkon::record::{Post, Replay, Trace, story};
use talkon::run::{Journal, Run};
use talkon::seat::{Options, Reasoning};

use super::{BY_HAND, Flight, at, convoy, open};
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
    let (traced, live) = (trace.frame(run.tick()), run.frame());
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
    let seen = sight.percept(live.brief, &traced.bodies[0], live.time_s);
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
    let (recording, trace) = convoy().open();
    let mut run = Replay::new(&recording).unwrap().run_at(at(0.0)).unwrap();
    let seats: Vec<_> =
        trace.cast.seats().filter(|(_, one)| one.post != Some(Post::Crew)).collect();
    assert_eq!(seats.len(), 2);
    while run.tick() < trace.end {
        let tick = run.tick();
        if tick.0.is_multiple_of(36) {
            assert_same_sight(&trace, &run);
        }
        run.step(&Journal::default(), &mut Vec::new());
        for &(seat, _) in seats.iter().filter(|_| tick.0.is_multiple_of(12)) {
            let (traced, exact) = (trace.thought(seat, tick).unwrap(), tick.is_whole_second());
            assert_eq!(
                outline(traced.reasoning, exact),
                outline(run.reasoning(seat), exact),
                "{tick:?}"
            );
        }
    }
}

#[test]
fn an_attack_is_told_with_its_clearance_and_the_time_adds_up() {
    let (_, trace) = convoy().open();
    let attacks = story::attacks(&trace);
    let (first, clearance) = (&attacks[0], attacks[0].clearance.unwrap());
    assert_says(&clearance.text, "cleared hot");
    assert!(clearance.t < first.release.t && first.impact.unwrap().miss_m.is_some());
    let used = story::time_use(&trace, 0);
    assert_eq!(used.by_cause.iter().map(|spent| spent.seconds).sum::<u32>(), 300);
    assert!(used.by_condition.iter().any(|spent| spent.on == "not cleared"));
    let is_raw = |letter: char| letter == '_' || letter.is_ascii_digit();
    assert!(used.by_condition.iter().all(|spent| !spent.on.contains(is_raw)));
}

#[test]
fn a_release_by_hand_is_set_beside_what_the_agent_intended() {
    let (_, trace) = Flight::on_the_plateau(30, BY_HAND).finish().open();
    let [stretch] = &story::stretches(&trace)[..] else { panic!("one stretch was flown by hand") };
    assert_eq!((stretch.from_s, stretch.to_s, stretch.differences[0].0), (4.0, 25.0, 10.0));
    assert_says(&stretch.differences[0].1, "The person released; the agent intended");
    assert_eq!(stretch.advice[0].0, 4.0);
    assert_eq!(story::attacks(&trace)[0].release.cleared, Some(false));
}

#[test]
fn why_answers_when_the_run_cannot_be_flown_again() {
    let desk = Desk::new();
    desk.digest("--out a");
    desk.rewrite(&[("altitude_ft", "a_key_of_another_age"), (talkon::record::REVISION, "0123")]);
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
fn why_flies_a_crew_again() {
    let flown = Flight::on_the_plateau(5, "").finish();
    let mut why = std::process::Command::new(env!("CARGO_BIN_EXE_talkon"));
    why.arg("why").arg(flown.folder()).args(["--actor", "Column 1", "--at", "4"]);
    assert_says(
        &String::from_utf8(why.output().unwrap().stdout).unwrap(),
        "Intention: drive_route",
    );
}

/// The file is never made again: it stands for every recording that users have in this format.
#[test]
fn a_recording_in_format_1_still_plays() {
    let (recording, trace) =
        open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings/format-1.mcap"));
    assert_eq!(
        (trace.cast.title.as_str(), trace.end, &trace.missing),
        ("Plateau", at(12.0), &None)
    );
    let frame = trace.frame(at(11.0));
    assert!((frame.bodies[0].position_m.z - 4900.0).abs() < 150.0);
    assert_eq!(frame.munitions[0].name, "Talon 1 bomb 1");
    assert_eq!(trace.thought(0, at(3.0)).unwrap().reasoning.unwrap().intention.unwrap(), "hold");
    assert_eq!(story::stretches(&trace)[0].from_s, 4.0);
    assert!(trace.events.iter().any(|event| event.text.contains("Anvil, Talon 1")));

    let (sight, setup) = (trace.sight(0, at(11.0)).unwrap(), recording.mission().unwrap().setup);
    let percept = sight.percept(&setup.actors[0].brief, &frame.bodies[0], 11.0);
    let cockpit = percept.cockpit.unwrap();
    assert!(cockpit.stores.master_arm && cockpit.kneeboard.shooter);
    assert_eq!(cockpit.stores.bombs_left(), 3);
}
