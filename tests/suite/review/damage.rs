//! What is left of a recording after a crash, a full disk or bad bytes.

use std::fs;
use std::io::{BufRead, BufReader, Cursor};
use std::process::Stdio;

use talkon::geo::{DiceKey, Seed};
use talkon::record::{Export, Trace};
use talkon::replay::Replay;

use super::{BY_HAND, Flight, at};
use crate::commands::{Desk, assert_says};
use crate::files::damaged::damage;

#[test]
fn an_unfinished_recording_lacks_under_five_seconds() {
    let mut flight = Flight::on_the_plateau(60, BY_HAND);
    flight.driver.fly_to(at(15.99));
    // It is read while the recorder still holds whatever it has not written out.
    let trace = Trace::open(&flight.parent.path().join("run")).unwrap();
    assert_eq!(trace.end, at(12.0));
    assert_says(
        &trace.missing().unwrap(),
        "cut off. Missing: anything after 12.0 s, with the outcome",
    );
    assert!(trace.events.iter().any(|event| event.kind() == "release"));
    let report = flight.parent.path().join("report.html");
    Export::Html.write(&trace, &[], &report).unwrap();
    assert_says(&fs::read_to_string(report).unwrap(), "Missing: anything after 12.0 s");
}

#[test]
fn a_killed_run_opens_and_has_lost_under_five_seconds() {
    // A handover is printed once it has been flown, so the last one says how far the run got.
    // There are more than a pipe holds, so the run cannot end before it is killed.
    let handover = |t: usize| {
        let to = ["human", "agent"][t % 2];
        format!("{{\"t\": {}, \"seat\": \"Anvil\", \"handover\": \"{to}\"}}\n", t as f64 / 10.0)
    };
    let desk = Desk::new();
    desk.write("busy.jsonl", (0..6_000).map(handover).collect::<String>());
    let mut command = desk.command("run m.toml --set duration_s=600 --script busy.jsonl --out a");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut times_s = lines.filter_map(|line| {
        let (minutes, seconds) = line.get(..5)?.split_once(':')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    });
    let seen_s = times_s.find(|time_s| *time_s >= 23.0).unwrap();
    child.kill().unwrap();
    let flown_s = times_s.last().unwrap_or(seen_s);
    assert!(!child.wait().unwrap().success() && !desk.path("a/summary.json").exists());

    let trace = Trace::open(&desk.path("a")).unwrap();
    // The printed clock drops the fraction of a second.
    assert!(flown_s + 1.0 - trace.end.seconds() <= 5.0, "{flown_s} s, {:?}", trace.end);
    assert_says(&desk.talkon("export a --to a.html", 0).err, "cut off. Missing: anything after");
    assert_says(&desk.talkon("verify a", 2).err, "digests up to there match");
    assert_says(&desk.talkon("why a --actor Anvil --at 10", 0).out, "Anvil");
}

/// The checksums are made afresh, so that the damage reaches what reads each kind of message.
#[test]
fn a_damaged_message_is_refused_or_exported() {
    let flown = Flight::on_the_plateau(12, BY_HAND).finish();
    let (path, out) = (flown.folder().join("recording.mcap"), flown.folder().join("out"));
    let whole = fs::read(&path).unwrap();
    let messages: Vec<_> = mcap::MessageStream::new(&whole).unwrap().map(Result::unwrap).collect();
    let topics = std::collections::BTreeSet::from_iter(messages.iter().map(|it| &it.channel.topic));
    let mut opened = Vec::new();
    for (topic, case) in topics.into_iter().flat_map(|it| (0..30).map(move |case| (it, case))) {
        let (mut dice, mut damaged) =
            (Seed(case).dice(DiceKey::of(topic), "", 0), messages.clone());
        let mut of_topic: Vec<_> =
            damaged.iter_mut().filter(|it| it.channel.topic == *topic).collect();
        let victim = of_topic.swap_remove((dice.uniform() * of_topic.len() as f64) as usize);
        victim.data = damage(&victim.data, &mut dice).into();
        let mut writer = mcap::Writer::new(Cursor::new(Vec::new())).unwrap();
        damaged.iter().for_each(|message| writer.write(message).unwrap());
        writer.finish().unwrap();
        fs::write(&path, writer.into_inner().into_inner()).unwrap();

        opened.push(Trace::open(&path).is_ok_and(|trace| {
            let exports = [Export::Acmi, Export::Csv, Export::Html];
            let exports = if case % 5 == 0 { &exports[..] } else { &exports[..2] };
            exports.iter().for_each(|it| it.write(&trace, &[], &out).unwrap());
            trace.read_all();
            trace.missing().is_none() && Replay::new(&trace.recording).is_ok()
        }));
    }
    assert!(opened.contains(&true) && opened.contains(&false));
}

#[test]
fn a_bad_chunk_costs_only_its_own_seconds() {
    let flown = Flight::on_the_plateau(60, "").finish();
    let path = flown.folder().join("recording.mcap");
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() * 2 / 3;
    bytes[middle] ^= 0x55;
    fs::write(&path, bytes).unwrap();
    let trace = flown.open();
    assert_eq!((trace.end, trace.summary.is_some()), (at(60.0), true));
    assert!((55..=57).contains(&(trace.frames(120).count() - 1)));
    assert_says(&trace.missing().unwrap(), "corrupt. Missing: ");
    assert!(trace.recording.recipe().unwrap().digests.last().unwrap().0 < at(56.0));
}

#[test]
fn no_cut_or_changed_byte_panics_or_passes_for_whole() {
    let flown = Flight::on_the_plateau(12, BY_HAND).finish();
    let (path, out) = (flown.folder().join("recording.mcap"), flown.folder().join("out.acmi"));
    let whole = fs::read(&path).unwrap();
    let tracks = |trace: &Trace| trace.frames(120).collect::<Vec<_>>();
    let (original, mut opened) = (tracks(&flown.open()), 0);
    for place in (0..200).chain((200..whole.len()).step_by(211)) {
        let mut changed = whole.clone();
        changed[place] = !changed[place];
        for bytes in [&whole[..place], &changed] {
            fs::write(&path, bytes).unwrap();
            let Ok(trace) = Trace::open(&path) else { continue };
            assert!(tracks(&trace) == original || trace.missing().is_some(), "byte {place}");
            assert!(
                trace.reasons(0, trace.end).is_ok() || trace.missing().is_some(),
                "byte {place}"
            );
            Export::Acmi.write(&trace, &[], &out).unwrap();
            opened += 1;
        }
    }
    assert!(opened > 100, "{opened}");
}

#[test]
fn a_ruined_chunk_header_costs_only_its_seconds_and_the_timeline_does_not_guess_across_them() {
    let flown = Flight::on_the_plateau(60, BY_HAND).finish();
    let path = flown.folder().join("recording.mcap");
    let mut bytes = fs::read(&path).unwrap();
    // A chunk's header has the time of its first message, and ends in the name of its compression.
    let names = (37..bytes.len() - 7).filter(|&at| bytes[at..at + 7] == *b"\x03\0\0\0lz4");
    let first_ns = |at: usize| u64::from_le_bytes(bytes[at - 28..at - 20].try_into().unwrap());
    let start = names.filter(|&at| first_ns(at) >= 8_000_000_000).min().unwrap() - 37;
    bytes[start + 3] ^= 0x10;
    fs::write(&path, bytes).unwrap();

    let trace = flown.open();
    assert_eq!((trace.end, trace.summary.is_some()), (at(60.0), true));
    assert_eq!(trace.missing().unwrap(), "The recording is corrupt. Missing: 8 to 12 s.");
    let lanes = talkon::record::story::lanes(&trace);
    let control = lanes.iter().find(|lane| lane.title == "Talon 1 control").unwrap();
    let at_20_s = control.spans.iter().filter(|span| (span.from_s..span.to_s).contains(&20.0));
    assert_eq!(Vec::from_iter(at_20_s.map(|span| &span.label)), ["unknown"]);
    let report = flown.folder().join("out.html");
    Export::Html.write(&trace, &[], &report).unwrap();
    assert_says(&fs::read_to_string(report).unwrap(), "The recording has lost its release");
}
