//! What users stored and typed with each release, from the reference data's `released` folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use serde_json::Value;
use talkon::record::{Bookmarks, Trace};
use tempfile::TempDir;

const RECORDINGS: [&str; 2] = ["sam-belt", "two-ship"];

fn released(relative: &str) -> PathBuf {
    crate::data(&format!("released/0.1.0/{relative}"))
}

/// A scratch folder with a user's copy of one released folder.
struct Kept(TempDir);

impl Kept {
    fn copy_of(relative: &str) -> Self {
        let copy = Self(tempfile::tempdir().unwrap());
        crate::copying::copy(&released(relative), copy.0.path());
        copy
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What it prints. It must succeed with no warning.
    fn talkon(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_talkon"));
        let output = command.args(arguments).current_dir(&self.0).output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !err.contains("warning"), "{arguments:?}: {err}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn summary(&self, arguments: &[&str]) -> Value {
        self.talkon(&[&["run", "--json"], arguments].concat()).parse().unwrap()
    }

    fn expected(&self) -> Value {
        fs::read_to_string(self.path("expected.json")).unwrap().parse().unwrap()
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let names = fs::read_dir(self.path(folder)).unwrap().map(|it| it.unwrap().file_name());
        let files: Vec<_> = names.map(|name| format!("{folder}/{}", name.display())).collect();
        assert!(!files.is_empty());
        files
    }
}

fn table(path: &Path) -> Value {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows = reader.deserialize::<BTreeMap<String, String>>();
    rows.map(|row| serde_json::json!(row.unwrap())).collect()
}

/// Fields may have been added, and none may have changed.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                assert_holds(now.get(key).expect(key), then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{place}");
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place}.{index}"));
            }
        }
        (Value::Number(now), Value::Number(then)) => {
            assert_eq!(now.as_f64(), then.as_f64(), "{place}")
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn recordings_give_their_calls_and_summary_with_nothing_missing() {
    for name in RECORDINGS {
        let copy = Kept::copy_of(name);
        let trace = Trace::open(copy.0.path()).unwrap();
        trace.read_all();
        assert_eq!(trace.missing(), None);
        let calls = trace.events.iter().filter(|event| event.is_call());
        let texts: Value = calls.map(|call| serde_json::json!(call)["text"].clone()).collect();
        assert_eq!(texts, copy.expected()["calls"]);
        let summary: Value =
            fs::read_to_string(copy.path("summary.json")).unwrap().parse().unwrap();
        for part in ["outcome", "reason", "digest", "sim_time_s", "measures"] {
            assert_holds(&serde_json::json!(trace.summary)[part], &summary[part], part);
        }
    }
}

#[test]
fn recordings_export_the_same_tracks_and_every_call() {
    for name in RECORDINGS {
        let copy = Kept::copy_of(name);
        let expected = copy.expected();
        for file in ["a.csv", "a.html", "a.acmi"] {
            copy.talkon(&["export", ".", "--to", file]);
        }
        let tracks = table(&copy.path("a.csv"));
        let rows = tracks.as_array().unwrap();
        assert_eq!(expected["track_rows"], rows.len());
        assert_holds(&rows.iter().step_by(97).cloned().collect(), &expected["tracks"], name);
        let [page, acmi] =
            ["a.html", "a.acmi"].map(|it| fs::read_to_string(copy.path(it)).unwrap());
        for call in expected["calls"].as_array().unwrap().iter().filter_map(Value::as_str) {
            assert!(page.contains(&*talkon::record::text::escape(call)), "{call}");
            assert!(acmi.contains(&call.replace(',', "\\,")), "{call}");
        }
    }
}

#[test]
fn recordings_answer_why_as_they_did() {
    for name in RECORDINGS {
        let copy = Kept::copy_of(name);
        for answer in copy.expected()["answers"].as_array().unwrap() {
            let (actor, at) = (answer["actor"].as_str().unwrap(), answer["at"].to_string());
            let why = copy.talkon(&["why", ".", "--actor", actor, "--at", &at, "--json"]);
            assert_holds(&why.parse().unwrap(), &answer["why"], &format!("{actor} at {at}"));
        }
    }
}

#[test]
fn a_bookmark_keeps_its_time_and_text() {
    let copy = Kept::copy_of("sam-belt");
    let bookmarks = Bookmarks::open(copy.0.path()).unwrap();
    let marks: Vec<_> = bookmarks.marks.iter().map(|it| (it.t, it.note.as_str())).collect();
    assert_eq!(marks, [(75.0, "Launch, seen late: «chaff» <b>now</b>")]);
    copy.talkon(&["export", ".", "--to", "a.html"]);
    let page = fs::read_to_string(copy.path("a.html")).unwrap();
    assert!(page.contains("«chaff» &lt;b&gt;now"));
}

#[cfg(feature = "gui")]
#[test]
fn recordings_are_reviewed_and_drawn_in_every_view() {
    use strum::IntoEnumIterator;
    use talkon::app::review::{Lens, Review};
    use talkon::app::{Desk, Offscreen, Shell};

    for name in RECORDINGS {
        let copy = Kept::copy_of(name);
        let expected = copy.expected();
        let answers = expected["answers"].as_array().unwrap();
        let answer = answers.iter().find(|answer| answer["actor"] == "Talon 1").unwrap();
        copy.talkon(&["screenshot", ".", "--at", "140", "--to", "a.png"]);
        let mut window = Offscreen::new(talkon::render::Gpu::headless(None).unwrap(), [1280, 720]);
        let mut texts_of = |lens: Option<Lens>| {
            let (mut review, mut shell) =
                (Review::open(copy.0.path()).unwrap(), Shell::new(Desk::default(), None));
            review.visit(answer["at"].as_f64().unwrap(), 0);
            lens.into_iter().for_each(|lens| assert_eq!(review.show_only(lens).unwrap(), None));
            shell.review(review);
            (0..3).for_each(|_| window.frame(&mut shell, 0.0, Vec::new()));
            window.texts().map(|(text, _)| format!("{text}\n")).collect::<String>()
        };
        let intention = answer["why"]["intention"].as_str().unwrap();
        let screen = texts_of(None);
        assert!(
            screen.contains(&format!("Intention: {}", intention.replace('_', " "))),
            "{screen}"
        );
        for texts in Lens::iter().map(|lens| texts_of(Some(lens))).chain([screen]) {
            assert!(!texts.contains("ecording"), "{texts}");
        }
    }
}

#[test]
fn a_study_gives_its_report_from_its_rows() {
    let copy = Kept::copy_of("study");
    copy.talkon(&["study", "study.toml", "--out", "results"]);
    assert_holds(
        &table(&copy.path("results/runs.csv")),
        &table(&copy.path("expected.csv")),
        "rows",
    );
    assert!(copy.path("results/report.html").exists());
    assert_eq!(copy.files_in("results/rows").len(), 1);
}

#[cfg(feature = "gui")]
#[test]
fn bindings_are_the_same() {
    use talkon::input::{Action, Bindings};

    let path = released("controls.toml");
    let bindings = Bindings::load(&path).unwrap();
    let keys: Vec<String> = bindings.keys(Action::Release).into_iter().map(Into::into).collect();
    assert_eq!(keys, ["Space", "Shift+R"]);
    let written: Value = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    assert_holds(&serde_json::json!(bindings), &written, "controls");
}

#[test]
fn typed_missions_run() {
    let copy = Kept::copy_of("typed");
    copy.files_in("missions").par_iter().for_each(|file| {
        let summary = copy.summary(&[file, "--out", &file.replace(".toml", "")]);
        assert!(summary["outcome"] != "fault" && summary["measures"]["releases"] != 0, "{file}");
    });
}

/// Every cell is validated as typed, and flown once.
#[test]
fn typed_studies_run() {
    let copy = Kept::copy_of("typed");
    for file in copy.files_in("studies") {
        copy.talkon(&["check", &file]);
        let mut study: toml::Table = fs::read_to_string(copy.path(&file)).unwrap().parse().unwrap();
        study["replications"] = 1.into();
        fs::write(copy.path(&file), study.to_string()).unwrap();
        copy.talkon(&["study", &file, "--out", "out", "--force"]);
        let rows = table(&copy.path("out/runs.csv"));
        let rows = rows.as_array().unwrap();
        assert!(rows.len() > 1 && rows.iter().all(|row| row["outcome"] != "fault"), "{file}");
    }
}

#[test]
fn typed_rules_fly_the_convoy() {
    let copy = Kept::copy_of("typed");
    copy.files_in("rules").par_iter().for_each(|file| {
        let rules: toml::Table = fs::read_to_string(copy.path(file)).unwrap().parse().unwrap();
        let (table, more) = match rules["seat"].as_str().unwrap() {
            "pilot" => ("flights.Talon", ""),
            "jtac" => ("jtacs.Anvil", ""),
            "crew" => ("groups.Ironwood", ""),
            _ => ("agencies.Overlord", "[agencies.Overlord]\nside = 'blue'\nat = [42.8, -33.0]\n"),
        };
        let mission = format!("{file}.mission.toml").replace("rules/", "");
        let convoy = fs::read_to_string(copy.path("missions/convoy.toml")).unwrap();
        fs::write(copy.path(&mission), format!("{convoy}\n{more}")).unwrap();
        let setting = format!("{table}.affordances={file}");
        let summary = copy.summary(&[&mission, "--set", &setting, "--out", &format!("{file}.out")]);
        assert!(summary["outcome"] != "fault" && summary["measures"]["releases"] != 0, "{file}");
    });
}

#[test]
fn a_typed_program_wins_the_convoy() {
    let copy = Kept::copy_of("typed");
    let summary = copy.summary(&["convoy", "--agent", "Talon 1=python3 pilot.py", "--out", "a"]);
    assert_eq!(summary["outcome"], "success");
    let events = fs::read_to_string(copy.path("a/events.jsonl")).unwrap();
    assert!(events.contains("program_started") && !events.contains("program_failed"));
}
