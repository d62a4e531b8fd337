//! The real program, run from a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const SCRIPT: &str = r#"{"t": 2, "seat": "Talon 1", "handover": "human"}
{"t": 3, "seat": "Talon 1", "stick": {"pitch": 0.1, "roll": 0.25}, "bomb_code": 1511.0}
{"t": 5, "seat": "Talon 1", "handover": "agent"}
"#;

/// A folder with level terrain and a short mission on it.
pub struct Desk(TempDir);

pub struct Reply {
    status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("N44E010.hgt", vec![1; 2 * 1201 * 1201]);
        let mission = crate::loading::MISSION;
        desk.write("m.toml", format!("terrain = \"N44E010.hgt\"\nduration_s = 30\n{mission}"));
        desk.write("script.jsonl", SCRIPT);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_talkon"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// Runs it, and checks its exit status.
    pub fn talkon(&self, line: &str, status: i32) -> Reply {
        let reply = self.reply(line);
        assert_eq!(reply.status, status, "talkon {line}: {}", reply.err);
        reply
    }

    fn reply(&self, line: &str) -> Reply {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Reply { status: output.status.code().unwrap(), out, err }
    }

    pub fn digest(&self, options: &str) -> String {
        let summary: Value =
            self.talkon(&format!("run m.toml --json {options}"), 0).out.parse().unwrap();
        summary["digest"].as_str().unwrap().to_string()
    }

    pub fn events(&self, folder: &str) -> Vec<Value> {
        self.read(&format!("{folder}/events.jsonl"))
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }

    pub fn tracks(&self, folder: &str) -> Vec<csv::StringRecord> {
        let reader = csv::Reader::from_path(self.path(folder).join("tracks.csv")).unwrap();
        reader.into_records().map(Result::unwrap).collect()
    }

    /// Copies `a`'s recording to `b`, with its JSON messages edited and fresh checksums.
    pub fn rewrite(&self, edits: &[(&str, &str)]) {
        self.rewrite_messages(|message| {
            if message.channel.message_encoding == "json" {
                let text = String::from_utf8(message.data.to_vec()).unwrap();
                let text = edits.iter().fold(text, |text, (from, to)| text.replace(from, to));
                message.data = text.into_bytes().into();
            }
        });
    }

    pub fn rewrite_messages(&self, mut edit: impl FnMut(&mut mcap::Message)) {
        let original = fs::read(self.path("a/recording.mcap")).unwrap();
        fs::create_dir_all(self.path("b")).unwrap();
        let file = fs::File::create(self.path("b/recording.mcap")).unwrap();
        let mut writer = mcap::Writer::new(std::io::BufWriter::new(file)).unwrap();
        for message in mcap::MessageStream::new(&original).unwrap() {
            let mut message = message.unwrap();
            edit(&mut message);
            writer.write(&message).unwrap();
        }
        writer.finish().unwrap();
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected `{words}` in:\n{text}");
}

#[test]
fn the_bundled_mission_runs_from_any_folder_and_prints_its_calls() {
    let desk = Desk::new();
    let reply = desk.talkon("run --set duration_s=60", 0);
    let events = desk.events("runs/convoy-seed1");
    let call = events.iter().find(|event| event["kind"] == "radio").unwrap();
    assert_says(&reply.out, call["text"].as_str().unwrap());
    assert_says(&reply.out, "Outcome: failure");
    assert_says(&reply.err, "runs/convoy-seed1");
    assert!(events.iter().all(|event| event["t"].is_number() && event["actor"].is_string()));
}

#[test]
fn json_is_the_summary_and_the_seed_decides_it() {
    let desk = Desk::new();
    let printed = desk.talkon("run m.toml --seed 7 --json --out a", 0).out;
    assert_eq!(printed, desk.read("a/summary.json"));
    let summary: Value = printed.parse().unwrap();
    assert_eq!((&summary["seed"], &summary["sim_time_s"]), (&7.into(), &30.0.into()));
    assert_eq!(summary["digest"], desk.digest("--seed 7"));
    assert_ne!(summary["digest"], desk.digest("--seed 8"));
}

#[test]
fn tracks_are_true_and_once_a_second_and_keep_names_as_text() {
    let desk = Desk::new();
    desk.write("m.toml", desk.read("m.toml").replace("groups.Farm", "groups.\"=1+1, b\""));
    // Far enough east of the map's centre for map north to be 0.3 degrees from true.
    desk.digest("--out a --set flights.Talon.at=[44.5,10.95] --set flights.Talon.heading_deg=123");
    let header = "time_s,name,side,kind,lat_deg,lon_deg,alt_m,heading_deg,pitch_deg,roll_deg,speed_mps,status";
    assert_eq!(desk.read("a/tracks.csv").lines().next(), Some(header));
    let rows = desk.tracks("a");
    assert_eq!(rows.len(), 31 * 7);
    assert_eq!(rows[0].iter().take(4).collect::<Vec<_>>(), ["0", "Talon 1", "blue", "aircraft"]);
    for (column, expected) in [(4, 44.5), (5, 10.95), (6, 4876.8), (7, 123.0)] {
        assert!((rows[0][column].parse::<f64>().unwrap() - expected).abs() < 0.02, "{:?}", rows[0]);
    }
    assert!(rows.iter().any(|row| &row[1] == "'=1+1, b 2" && &row[3] == "car"));
}

#[test]
fn results_are_replaced_only_by_force() {
    let desk = Desk::new();
    desk.digest("--out a");
    let first = desk.read("a/summary.json");
    desk.write("a/notes.txt", "mine");
    assert_says(&desk.talkon("run m.toml --seed 2 --out a", 2).err, "--force");
    desk.talkon("run m.toml --out a --force --set step_s=9", 2);
    assert_eq!(desk.read("a/summary.json"), first);

    desk.digest("--seed 2 --out a --force");
    assert_ne!(desk.read("a/summary.json"), first);
    assert_eq!(desk.read("a/notes.txt"), "mine");
    assert_eq!(desk.digest(""), desk.digest(""));
    assert_eq!(desk.read("runs/m-seed1/summary.json"), desk.read("runs/m-seed1-2/summary.json"));
}

#[test]
fn a_script_takes_the_stick_and_gives_it_back() {
    let desk = Desk::new();
    let digest = desk.digest("--script script.jsonl --out a");
    let events = desk.events("a");
    let handovers = events.iter().filter(|event| event["kind"] == "handover");
    let handovers: Vec<_> =
        handovers.map(|event| (event["t"].as_f64(), event["to"].as_str())).collect();
    assert_eq!(handovers, [(Some(2.0), Some("human")), (Some(5.0), Some("agent"))]);
    let rows = desk.tracks("a");
    let rolled = rows.iter().find(|row| &row[0] == "5" && &row[1] == "Talon 1").unwrap();
    assert!(rolled[9].parse::<f64>().unwrap() > 10.0, "{rolled:?}");

    let shuffled: Vec<_> = SCRIPT.lines().rev().collect();
    desk.write(
        "saved.jsonl",
        format!("\u{feff}{}", shuffled.join("\r\n\r\n").replace("Talon ", "talon\u{a0}")),
    );
    assert_eq!(desk.digest("--script saved.jsonl"), digest);
}

#[test]
fn bad_script_lines_are_named_and_nothing_is_written() {
    let desk = Desk::new();
    let lines = [
        (r#"{"t": 1, "seat": "Talon1", "handover": "human"}"#, "did you mean `Talon 1`"),
        (r#"{"t": 1, "seat": "Talon 1", "handovr": "human"}"#, "did you mean `handover`"),
        (r#"{"t": 1, "seat": "Talon 1", "stick": {"pich": 1}}"#, "did you mean `pitch`"),
        (r#"{"t": 1, "seat": "Talon 1", "stick": {"roll": 2}}"#, "from -1 to 1"),
        (r#"{"t": -1, "seat": "Talon 1", "release": true}"#, "needs `t`"),
        (r#"{"t": 1, "seat": "Anvil", "mark_with_smoke": [0, 1e300]}"#, "1e300 is outside"),
        (r#"{"t": 1, "seat": "Talon 1""#, "not one JSON object"),
    ];
    desk.write("bad.jsonl", lines.map(|(line, _)| line).join("\n"));
    let err = desk.talkon("run m.toml --script bad.jsonl", 2).err;
    let messages: Vec<_> = err.split("error: ").skip(1).collect();
    for (index, (_, words)) in lines.iter().enumerate() {
        assert_says(messages[index], &format!("bad.jsonl:{}: ", index + 1));
        assert_says(messages[index], words);
    }
    assert!(!desk.path("runs").exists());

    desk.write("idle.jsonl", r#"{"t": 1, "seat": "Talon 1", "release": true}"#);
    assert_says(&desk.talkon("run m.toml --script idle.jsonl", 0).err, "warning: idle.jsonl:1");
}

#[test]
fn a_recording_verifies_alone_and_a_changed_input_is_found() {
    let desk = Desk::new();
    desk.digest("--script script.jsonl --out a --set weather.wind_kt=25");
    for name in ["m.toml", "N44E010.hgt", "script.jsonl"] {
        fs::remove_file(desk.path(name)).unwrap();
    }
    assert_says(&desk.talkon("verify a", 0).out, "all 31 digests match");

    let other_stick = ("\"roll\":0.25", "\"roll\":0.26");
    desk.rewrite(&[other_stick]);
    assert_says(&desk.talkon("verify b", 1).err, "first differs at 4.00 s");
    desk.rewrite(&[("\"version\":2", "\"version\":3")]);
    assert_says(&desk.talkon("verify b", 2).err, "format 3, which is newer");
}

#[test]
fn a_damaged_recording_says_how_much_is_left() {
    let desk = Desk::new();
    desk.digest("--out a");
    let whole = fs::read(desk.path("a/recording.mcap")).unwrap();
    let verify = |bytes: &[u8]| {
        desk.write("a/recording.mcap", bytes);
        desk.talkon("verify a", 2).err
    };
    assert_says(&verify(&whole[..whole.len() - 12_000]), "digests up to there match");
    assert_says(&verify(&whole[..whole.len() / 2]), "cut off");
    assert_says(&verify(b"not a recording at all"), "corrupt");
    assert_says(&verify(b""), "cut off");
    for at in (0..8).map(|eighth| whole.len() - 8_000 - eighth * whole.len() / 10) {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x55;
        assert_says(&verify(&flipped), "recording");
    }
    assert_says(&desk.talkon("verify nowhere", 2).err, "cannot read the recording");
}

#[test]
fn check_tells_missions_rules_and_aircraft_apart() {
    let desk = Desk::new();
    let shipped = |path: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let rules = fs::read_to_string(shipped("assets/rules/jtac.toml")).unwrap();
    desk.write("rules.toml", &rules);
    assert_says(&desk.talkon("check m.toml", 0).out, "mission: \"Plateau\"");
    assert_says(&desk.talkon("check rules.toml", 0).out, "jtac seat");
    assert_says(&desk.talkon("check hornet", 0).out, "aircraft");

    desk.write("rules.toml", rules.replacen("\npriority", "\npriorty", 1));
    assert_says(&desk.talkon("check rules.toml", 2).err, "did you mean `priority`");
    desk.write("jet.xml", "<fdm_config>\n<metrics>\n</fdm_config>");
    assert_says(&desk.talkon("check jet.xml", 2).err, "jet.xml:3");
    assert_says(&desk.talkon("check convy", 2).err, "did you mean `convoy`");
    fs::rename(desk.path("N44E010.hgt"), desk.path("N44E011.hgt")).unwrap();
    let err = desk.talkon("check m.toml", 2).err;
    assert_says(&err, "m.toml:1: terrain: there is no file N44E010.hgt");
    assert_says(&err, "did you mean `N44E011.hgt`");
}

#[test]
fn a_closed_pipe_costs_no_results() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("run m.toml --out a");
    let status = command.stdout(writer.try_clone().unwrap()).stderr(Stdio::from(writer)).status();
    assert_eq!(status.unwrap().code(), Some(0));
    desk.talkon("verify a", 0);
}

#[test]
fn a_replaced_runs_bookmarks_are_set_aside() {
    let desk = Desk::new();
    for (note, aside) in [
        ("first", "a/bookmarks-of-replaced-run.json"),
        ("second", "a/bookmarks-of-replaced-run-2.json"),
    ] {
        desk.talkon("run m.toml --out a --force", 0);
        desk.write("a/bookmarks.json", format!(r#"[{{"t": 1, "note": "{note} thought"}}]"#));
        assert_says(&desk.talkon("run m.toml --out a --force --seed 2", 0).err, aside);
        assert_says(&desk.read(aside), note);
        desk.talkon("export a --force --to a.html", 0);
        assert!(
            !desk.read("a.html").contains("t thought") && !desk.path("a/bookmarks.json").exists()
        );
    }
}

#[test]
fn a_folder_that_a_run_is_writing_is_refused_even_with_force() {
    use talkon::record::{Earlier, RunFolder};
    let desk = Desk::new();
    let held = RunFolder::claim(&desk.path("a"), Earlier::Keep).unwrap();
    desk.write("a/events.jsonl", "theirs");
    assert_says(&desk.talkon("run m.toml --out a --force", 2).err, "running here now");
    assert_eq!(desk.read("a/events.jsonl"), "theirs");
    drop(held);
    desk.talkon("run m.toml --out a --force", 0);
}

#[test]
fn two_windows_keep_each_others_bookmarks() {
    use talkon::record::{Bookmark, Bookmarks};
    let desk = Desk::new();
    for (t, mut window) in [1.0, 2.0].map(|t| (t, Bookmarks::open(&desk.path("")).unwrap())) {
        window.marks.push(Bookmark { t, note: String::new() });
        window.save().unwrap();
    }
    assert_eq!(Bookmarks::open(&desk.path("")).unwrap().marks.len(), 2);
}

#[test]
fn verify_names_each_file_that_is_from_another_run() {
    let desk = Desk::new();
    desk.digest("--out a");
    desk.digest("--out b --seed 2 --script script.jsonl");
    for name in ["summary.json", "events.jsonl", "tracks.csv", "report.html"] {
        let (path, own) = (format!("a/{name}"), desk.read(&format!("a/{name}")));
        desk.write(&path, desk.read(&format!("b/{name}")));
        assert_says(&desk.talkon("verify a", 1).err, &format!("from another run: {name}\n"));
        desk.write(&path, own);
    }
    desk.talkon("verify a", 0);
    desk.write("a/summary.json", desk.read("a/summary.json").replace("failure", "success"));
    desk.talkon("verify a", 1);
    fs::remove_file(desk.path("a/summary.json")).unwrap();
    desk.talkon("verify a", 0);
}

#[test]
fn a_run_is_refused_a_studys_folder_even_by_force() {
    let desk = Desk::new();
    desk.write("s.toml", "mission = 'm.toml'\nreplications = 2");
    desk.talkon("study s.toml --out s", 0);
    let report = desk.read("s/report.html");
    assert_says(&desk.talkon("run m.toml --out s --force", 2).err, "holds a study");
    assert_eq!(desk.read("s/report.html"), report);
}
