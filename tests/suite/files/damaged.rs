//! Every parser is fed its samples with seeded damage. Each must answer, with a result or a
//! problem, and some of the damage must be refused.

use std::fs;

use talkon::flight::{AircraftFiles, AircraftModel};
use talkon::geo::{Dice, DiceKey, LatLon, Seed};
use talkon::mission;
use talkon::mission::models::Models;
use talkon::problem::Problems;
use talkon::record::{Bookmarks, script};
use talkon::seat::Rulebook;
use talkon::seat::vocabulary::SeatKind;
use tiff::encoder::{Compression, colortype};

use super::samples::{GEOJSON, GPX, GeoTiff, KML, dted, read, zipped};
use crate::commands::Desk;
use crate::loading::{MISSION, edited, load, setup};

const AWKWARD: [&str; 16] = [
    "nan",
    "inf",
    "-inf",
    "0",
    "-1",
    "1e308",
    "1e-308",
    "4294967296",
    "99999",
    "0.5",
    "\"\"",
    "[]",
    "{}",
    "é",
    "\u{0}",
    "[[[[",
];

pub fn damage(sample: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut pick = |count: usize| (dice.uniform() * count as f64) as usize;
    let mut bytes = sample.to_vec();
    for _ in 0..=pick(3) {
        let at = pick(bytes.len());
        let end = (at + pick(12)).min(bytes.len());
        match pick(8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => bytes[at..end].fill([0, 255][pick(2)]),
            3 | 4 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = pick(256) as u8),
            // An awkward number in place of a good one gets past the syntax to the checks.
            _ => {
                let is_numeric = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
                let start = at + bytes[at..].iter().take_while(|it| !it.is_ascii_digit()).count();
                let end = start + bytes[start..].iter().take_while(is_numeric).count();
                bytes.splice(start..end, AWKWARD[pick(AWKWARD.len())].bytes());
            }
        }
    }
    bytes
}

pub fn feed(name: &str, sample: &[u8], cases: u64, accepts: impl Fn(&[u8]) -> bool) {
    assert!(accepts(sample), "{name} is refused undamaged");
    let damaged = |case| damage(sample, &mut Seed(case).dice(DiceKey::of(name), "damage", 0));
    assert!((0..cases).filter(|&case| !accepts(&damaged(case))).count() > 0, "{name}");
}

fn feed_text(name: &str, sample: &str, cases: u64, accepts: impl Fn(&str) -> bool) {
    feed(name, sample.as_bytes(), cases, |bytes| accepts(&String::from_utf8_lossy(bytes)));
}

/// Whether it was accepted. If not, each problem has a line and a way out.
#[track_caller]
fn is_accepted_or_explained<T>(text: &str, read: Result<T, Problems>) -> bool {
    let Err(problems) = read else { return true };
    let is_explained = problems.0.iter().all(|it| it.line.is_some() && it.suggestion.is_some());
    assert!(is_explained && !problems.0.is_empty(), "{problems}\n{text}");
    false
}

#[test]
fn damaged_terrain_is_refused_or_has_finite_heights() {
    let keys = [[1024, 1], [3072, 32632]];
    let utm =
        GeoTiff { keys: &keys, tie: [5e5, 5e6], spacing: 30.0, compression: Compression::Lzw };
    let cell = dted("0100000E0440000N", [11, 11], |column, _| column as i16);
    for (name, sample, cases) in [
        ("a.tif", utm.in_strips::<colortype::GrayI16>(|column, _| column as i16), 500),
        ("b.tif", include_bytes!("../../data/tiled-bigtiff-float-predictor.tif").into(), 500),
        ("c.tif", include_bytes!("../../data/big-endian-point-scaled.tif").into(), 500),
        ("d.tif", include_bytes!("../../data/masked.tif").into(), 500),
        ("e.tif", include_bytes!("../../data/alpha.tif").into(), 300),
        ("f.tif", super::projections::spelled_in_keys(), 500),
        ("g.tif", super::projections::spelled_by_esri(), 1_000),
        ("a.zip", zipped(&[("a.dt0", &cell)]), 300),
        ("a.dt0", cell.clone(), 500),
        ("N44E010.hgt", vec![1; 2 * 1201 * 1201], 8),
    ] {
        feed(name, &sample, cases, |bytes| {
            let Ok(grid) = read(&[(name, bytes)]) else { return false };
            assert!(grid.height_m(LatLon::new(44.99, 10.01)).is_finite());
            true
        });
    }
}

#[test]
fn damaged_routes_and_positions_are_refused_or_read() {
    for (name, sample) in [("a.gpx", GPX), ("a.kml", KML), ("a.geojson", GEOJSON)] {
        feed_text(name, sample, 3_000, |text| mission::parse_route(name, text).is_ok());
        let nested = ["<kml>", "["][usize::from(name.ends_with("json"))].repeat(100_000);
        assert!(mission::parse_route(name, &nested).is_err());
    }
    for sample in ["44°15.3'N 71°28'57\"W", "441518N0712857W", "19T CK 01828 03184", "4.2, -7"] {
        feed_text(sample, sample, 5_000, |text| mission::parse_position(text).is_some());
        feed_text(sample, sample, 5_000, |text| mission::read_position(text).is_ok());
    }
    for sample in ["Lat: 44,255° Lon: –71,48°", "WP 1: 44-15-18N / 071-28-57W", "44°15′, -71°28′"]
    {
        feed_text(sample, sample, 5_000, |text| mission::read_position(text).is_ok());
    }
}

#[test]
fn damaged_missions_are_refused_with_a_reason_or_loaded() {
    let extras = "[triggers.T]\nenters = 'Talon'\nat = [44.1, 10.1]\nradius_m = 50\n\
                  stop = 'Column'\n[no_strike.N]\nat = [44.1, 10.1]\nradius_m = 9\n\
                  [models.units.tank]\nsize_m = [7, 3, 2]\n";
    feed_text("mission", &format!("{MISSION}{extras}"), 400, |text| {
        is_accepted_or_explained(text, load(text, &[]))
    });
    feed_text("no terrain", MISSION, 200, |text| {
        let refusal = mission::load_draft("m.toml".as_ref(), text, &mut Default::default()).err();
        let problems = refusal.unwrap().problems;
        let only_terrain = problems.0.len() == 1;
        !is_accepted_or_explained::<()>(text, Err(problems)) && only_terrain
    });
    feed_text("setting", "jtacs.Anvil.at=[44.11, 10.11]", 100, |text| {
        load(MISSION, &[text]).is_ok()
    });
}

#[test]
fn damaged_rules_and_scripts_are_refused_or_read() {
    for seat in [SeatKind::Pilot, SeatKind::Jtac, SeatKind::Agency, SeatKind::Crew] {
        feed_text("rules", seat.bundled_rules(), 400, |text| {
            is_accepted_or_explained(text, Rulebook::parse("r", text))
        });
    }
    let setup = setup(MISSION, &[]);
    let sample = r#"{"t": 2, "seat": "Talon 1", "handover": "human"}
{"t": 3, "seat": "Talon 1", "stick": {"pitch": 0.1, "roll": 0.25}, "bomb_code": 1511}"#;
    feed_text("script", sample, 3_000, |text| script::parse("s", text, &setup).is_ok());
}

#[test]
fn a_damaged_aircraft_is_refused_or_compiled() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["sampler.xml", "Engines/direct.xml", "Engines/jet.xml", "Systems/controls.xml"];
    let sample = |file| fs::read(format!("tests/data/sampler/{file}")).unwrap();
    let write = |file, bytes: &[u8]| {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    for damaged in [files[0], files[3]] {
        files.iter().for_each(|&file| write(file, &sample(file)));
        feed(damaged, &sample(damaged), 400, |bytes| {
            write(damaged, bytes);
            AircraftFiles::read(&folder.path().join(files[0])).is_ok_and(|files| {
                AircraftModel::compile(&files, &Default::default(), &Models::bundled().autopilot)
                    .is_ok()
            })
        });
    }
}

/// For a parser that takes a path.
pub fn feed_file(
    name: &str,
    sample: &[u8],
    cases: u64,
    accepts: impl Fn(&std::path::Path) -> bool,
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    feed(name, sample, cases, |bytes| {
        fs::write(&path, bytes).unwrap();
        accepts(&path)
    });
}

#[test]
fn a_damaged_study_is_refused_or_loaded() {
    for (_, sample) in talkon::study::BUNDLED {
        feed_file("study.toml", sample.as_bytes(), 40, |path| {
            let Ok(text) = fs::read_to_string(path) else { return false };
            let study = talkon::study::Study::load_unchecked(path.to_str().unwrap());
            is_accepted_or_explained(&text, study)
        });
    }
}

#[test]
fn a_damaged_kmz_is_refused_or_read() {
    feed_file("a.kmz", &zipped(&[("doc.kml", KML.as_bytes())]), 150, |path| {
        let written = "[[44.1, 10.1], [44.101, 10.1], [44.101, 10.15]]";
        let text = edited(&[(written, &format!("'{}'", path.display()))]);
        is_accepted_or_explained(&text, load(&text, &[]))
    });
}

#[test]
fn damaged_test_flight_inputs_are_refused_or_flown() {
    let sample = "time_s,elevator,aileron,rudder,throttle\n0,-0.1,0.2,0,0.1\n0.1,0,0,\"0.3\",0\n";
    let desk = Desk::new();
    let line = "testflight hornet --altitude-ft 9000 --kcas 300 --heading-deg 0 --seconds 0.3 \
                --inputs in.csv";
    feed("inputs", sample.as_bytes(), 150, |bytes| {
        desk.write("in.csv", bytes);
        let output = desk.command(line).output().unwrap();
        let told = String::from_utf8_lossy(&output.stderr);
        let refused = output.status.code() == Some(2) && told.starts_with("error: in.csv");
        assert!(output.status.success() || refused, "{told}");
        !refused
    });
}

#[test]
fn damaged_bookmarks_are_refused_or_opened() {
    let sample = br#"[{"t": 9.5, "note": "Late"}, {"t": 120, "note": ""}]"#;
    feed_file("bookmarks.json", sample, 1_000, |path| {
        Bookmarks::open(path.parent().unwrap()).is_ok_and(|mut marks| marks.save().is_ok())
    });
}

#[cfg(feature = "gui")]
#[test]
fn the_editor_opens_a_damaged_mission() {
    let (_, sample) = mission::BUNDLED.iter().find(|(name, _)| *name == "sam-belt").unwrap();
    feed_file("m.toml", sample.as_bytes(), 150, |path| {
        talkon::app::edit::Edit::open(path.to_str()).is_ok()
    });
}

#[cfg(feature = "gui")]
#[test]
fn damaged_bindings_are_refused_or_loaded() {
    use talkon::input::{Action, Bindings, Chord};
    let folder = tempfile::tempdir().unwrap();
    let (mut bindings, saved) = (Bindings::default(), folder.path().join("saved.toml"));
    bindings.bind_key(Action::Handover, Chord::try_from("Shift+F1".to_string()).ok());
    bindings.save(&saved).unwrap();
    feed_file("b.toml", &fs::read(saved).unwrap(), 500, |path| Bindings::load(path).is_ok());
}
