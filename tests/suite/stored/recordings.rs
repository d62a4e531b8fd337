//! Each stored recording gives back all that it did, and names what it cannot.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::Value;
use talkon::record::Trace;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{dump, fixture};
use crate::commands::{Desk, assert_says};

const NAMES: [&str; 4] = ["attack", "missile", "two-ship", "handover"];
const FORMATS: [u32; 2] = [1, 2];

fn recording(format: u32, name: &str) -> PathBuf {
    fixture(&format!("format-{format}/{name}.mcap"))
}

fn desk_with(format: u32, name: &str) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("a")).unwrap();
    fs::copy(recording(format, name), desk.path("a/recording.mcap")).unwrap();
    desk
}

fn assert_matches_its_dump(format: u32) {
    for name in NAMES {
        let path = recording(format, name);
        let mut zip = ZipArchive::new(File::open(path.with_extension("zip")).unwrap()).unwrap();
        let written = io::read_to_string(zip.by_index(0).unwrap()).unwrap();
        let trace = Trace::open(&path).unwrap();
        let compared = dump::compare(&written, dump::parts(&trace));
        assert!(compared.as_ref().is_ok_and(|count| *count > 10_000), "{name}: {compared:?}");
        trace.read_all();
        assert_eq!((trace.recording.header.version, trace.missing()), (format, None));
    }
}

#[test]
fn format_1_gives_back_all_that_it_did() {
    assert_matches_its_dump(1);
}

#[test]
fn format_2_gives_back_all_that_it_did() {
    assert_matches_its_dump(2);
}

#[test]
fn the_format_that_is_written_has_fixtures() {
    let desk = Desk::new();
    desk.digest("--out a --set duration_s=1");
    assert_eq!(Trace::open(&desk.path("a")).unwrap().recording.header.version, FORMATS[1]);
}

#[test]
#[ignore = "`make golden` runs it"]
fn renew() {
    let paths = FORMATS.iter().flat_map(|&format| NAMES.map(|name| recording(format, name)));
    // A dump is made once, by the release that wrote its recording.
    for path in paths.filter(|path| !path.with_extension("zip").exists()) {
        let text = dump::write(&dump::parts(&Trace::open(&path).unwrap()));
        let mut zip = ZipWriter::new(File::create(path.with_extension("zip")).unwrap());
        zip.start_file("dump.txt", SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
        zip.finish().unwrap();
    }
}

#[test]
fn a_mission_and_rules_that_no_longer_validate_shut_nothing_but_flying_again() {
    for format in FORMATS {
        let desk = desk_with(format, "attack");
        desk.rewrite_messages(|message| {
            if message.channel.topic == "mission" {
                let mut text = String::from_utf8(message.data.to_vec()).unwrap();
                for name in ["speed_kmh", "awaiting_take_off"] {
                    assert_says(&text, name);
                    text = text.replace(name, "a_name_of_another_age");
                }
                message.data = text.into_bytes().into();
            }
        });
        let why = desk.talkon("why b --actor anvil --at 100", 0);
        assert_eq!(why.out, desk.talkon("why a --actor anvil --at 100", 0).out);
        for ending in ["html", "csv", "acmi"] {
            assert!(!desk.talkon(&format!("export b --to b.{ending}"), 0).err.contains("Missing"));
        }
        assert_eq!(
            Trace::open(&desk.path("b")).unwrap().scenery().ok(),
            Trace::open(&desk.path("a")).unwrap().scenery().ok()
        );
        #[cfg(feature = "gui")]
        desk.talkon("screenshot b --at 100 --view belief --to b.png", 0);
    }
}

#[test]
fn only_the_same_model_version_flies_a_recording_again() {
    let desk = desk_with(1, "handover");
    assert_says(&desk.talkon("verify a", 1).err, "0.1.0");
    assert_says(&desk.talkon("why a --actor anvil --at 5 --exact", 2).err, "0.1.0");

    let desk = Desk::new();
    desk.digest("--out a");
    desk.rewrite(&[("\"model_version\":", "\"model_version\":90")]);
    assert_says(&desk.talkon("verify b", 1).err, "model version 90");
    desk.talkon("why b --actor anvil --at 5", 0);
}

#[test]
fn a_part_that_is_unknown_is_named_and_never_guessed() {
    for format in FORMATS {
        let desk = desk_with(format, "attack");
        let warning = |edit: (&str, &str)| {
            desk.rewrite(&[edit]);
            let err = desk.talkon("export b --force --to b.html", 0).err;
            let missing = err.lines().find_map(|line| line.split_once("Missing: ")).expect(&err).1;
            assert_says(&desk.read("b.html"), missing.split(" (").next().unwrap());
            missing.to_string()
        };
        let summary = warning(("\"outcome\":\"", "\"outcome\":\"half-"));
        assert_says(&summary, "the summary (unknown variant `half-");
        assert_says(&desk.read("b.html"), "summary cannot be read");
        assert_says(&warning(("\"kind\":\"impact\"", "\"kind\":\"splash\"")), "`splash`");
        assert_says(
            &warning(("\"guided\":", "\"steered\":")),
            "some events (unknown field `steered`",
        );

        assert_says(&warning(("\"hostile_losses\"", "\"kills\"")), "the measure `kills`");

        desk.rewrite(&[("\"shape\":\"jet\"", "\"shape\":\"airship\"")]);
        let err = desk.talkon("export b --force --to b.html", 2).err;
        assert_says(&err, "cast");
        assert_says(&err, "`airship`");
    }
}

#[test]
fn a_reel_that_cannot_be_decoded_is_named_and_never_shown_blank() {
    for format in FORMATS {
        let desk = desk_with(format, "attack");
        desk.rewrite_messages(|message| {
            if message.channel.topic == "reel" && message.log_time == 104_000_000_000 {
                let data = message.data.to_mut();
                data.truncate(data.len() - 3);
            }
        });
        let err = desk.talkon("why b --actor anvil --at 103", 2).err;
        assert_says(&err, "the reasons of Anvil at 103.0 s");
        let before: Value =
            desk.talkon("why b --actor anvil --at 90 --json", 0).out.parse().unwrap();
        assert!(before["intention"].is_string());
        assert_says(&desk.talkon("export b --to b.csv", 0).err, "Missing: ");
        #[cfg(feature = "gui")]
        assert_says(
            &desk.talkon("screenshot b --at 103 --to b.png", 2).err,
            "the frames at 103.0 s",
        );
    }
}

#[test]
fn every_format_gives_the_short_answer() {
    for format in FORMATS {
        let desk = desk_with(format, "attack");
        let trace = Trace::open(&desk.path("a")).unwrap();
        let asking =
            trace.events.iter().find(|it| it.adopted() == Some("request_clearance")).unwrap();
        let mut why = desk.command(&format!("why a --at {} --actor", asking.t));
        let answer =
            String::from_utf8(why.arg(asking.actor.as_str()).output().unwrap().stdout).unwrap();
        assert_says(&answer, "is setting up an attack on #");
        assert_says(&answer, "affords request_clearance\n  not attack: not cleared\n");
    }
}
