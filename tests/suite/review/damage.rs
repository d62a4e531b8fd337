//! What is left of a recording after a crash, a full disk or bad bytes.

use std::fs;

use talkon::record::{Export, Recording, Trace};

use super::{BY_HAND, Flight, at, open};
use crate::commands::assert_says;

#[test]
fn a_killed_process_loses_under_five_seconds() {
    let mut flight = Flight::on_the_plateau(60, BY_HAND);
    while flight.run.tick() < at(15.99) {
        flight.step();
    }
    // It is read while the recorder still holds whatever it has not written out.
    let (recording, trace) = open(&flight.parent.path().join("run"));
    assert_eq!(trace.end, at(12.0));
    assert_says(
        trace.missing.as_ref().unwrap(),
        "cut off. Missing: anything after 12.0 s, with the outcome",
    );
    assert!(trace.events.iter().any(|event| event.kind == "release"));
    let report = flight.parent.path().join("report.html");
    Export::Html.write(&recording, &trace, &[], &report).unwrap();
    assert_says(&fs::read_to_string(report).unwrap(), "Missing: anything after 12.0 s");
}

#[test]
fn a_bad_chunk_costs_only_its_own_seconds() {
    let flown = Flight::on_the_plateau(60, "").finish();
    let path = flown.folder().join("recording.mcap");
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() * 2 / 3;
    bytes[middle] ^= 0x55;
    fs::write(&path, bytes).unwrap();
    let (recording, trace) = flown.open();
    assert_eq!((trace.end, trace.summary.is_some()), (at(60.0), true));
    assert!((55..=57).contains(&(trace.frames(120).count() - 1)));
    assert_says(&trace.missing.unwrap(), "corrupt. Missing: ");
    assert!(recording.recipe().unwrap().digests.last().unwrap().0 < at(56.0));
}

#[test]
fn no_cut_or_changed_byte_panics_or_passes_for_whole() {
    let flown = Flight::on_the_plateau(12, BY_HAND).finish();
    let (path, out) = (flown.folder().join("recording.mcap"), flown.folder().join("out.acmi"));
    let whole = fs::read(&path).unwrap();
    let tracks = |trace: &Trace| trace.frames(120).collect::<Vec<_>>();
    let (original, mut opened) = (tracks(&flown.open().1), 0);
    for place in (0..200).chain((200..whole.len()).step_by(211)) {
        let mut changed = whole.clone();
        changed[place] = !changed[place];
        for bytes in [&whole[..place], &changed] {
            fs::write(&path, bytes).unwrap();
            let Ok(recording) = Recording::open(&path) else { continue };
            let Ok(trace) = Trace::read(&recording) else { continue };
            assert!(trace.missing.is_some() || tracks(&trace) == original, "byte {place}");
            trace.thought(0, trace.end);
            Export::Acmi.write(&recording, &trace, &[], &out).unwrap();
            opened += 1;
        }
    }
    assert!(opened > 100, "{opened}");
}
