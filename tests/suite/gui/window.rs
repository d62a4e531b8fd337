//! The real program in a real window, on a display of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use super::mock::{AXIS, FIRST_BUTTON, KEY, Mock, talkon_with};

const PATIENCE: Duration = Duration::from_secs(180);

/// Ends its process if the test has not.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Deserialize)]
struct Track {
    time_s: f64,
    name: String,
    heading_deg: f64,
    roll_deg: f64,
}

struct Window {
    talkon: Running,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Window {
    fn open(mocks: &[Mock], arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-terminate",
        ]);
        let mut server = Running(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), tempfile::tempdir().unwrap());
        let mut talkon = talkon_with(mocks, folder.path());
        talkon.args(arguments).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        talkon.env("ALSA_CONFIG_PATH", "/dev/null").env("XDG_RUNTIME_DIR", folder.path());
        let errors = fs::File::create(folder.path().join("errors")).unwrap();
        let talkon = Running(talkon.stdout(Stdio::null()).stderr(errors).spawn().unwrap());
        let mut window = Self { talkon, _server: server, display, folder };
        // Once it has said this, it is connected, and the server will not end with our own visit.
        window.wait_for("its notice", |window| window.read("errors").contains("no sound device"));
        window.xdotool("search --sync --name ^Talkon$ windowfocus --sync");
        window
    }

    fn xdotool(&self, line: &str) {
        let status =
            Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "{line}");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    fn wait_for(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            let alive = self.talkon.0.try_wait().unwrap().is_none();
            assert!(
                alive && began.elapsed() < PATIENCE,
                "no sign of {what}: {}",
                self.read("errors")
            );
            sleep(Duration::from_millis(100));
        }
    }

    fn tracks(&self) -> Vec<Track> {
        let text = self.read("out/tracks.csv");
        let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize::<Track>();
        rows.flatten().filter(|track| track.name == "Talon 1").collect()
    }

    /// Each one's time, and to whom.
    fn handovers(&self) -> Vec<(f64, String)> {
        let text = self.read("out/events.jsonl");
        let events = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        (events.filter(|event| event["kind"] == "handover"))
            .map(|event| (event["t"].as_f64().unwrap(), event["to"].as_str().unwrap().to_string()))
            .collect()
    }

    fn quit(&mut self) {
        self.xdotool("key ctrl+q");
        let began = Instant::now();
        while self.talkon.0.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "Ctrl+Q did not quit");
            sleep(Duration::from_millis(100));
        }
        assert!(self.talkon.0.wait().unwrap().success(), "{}", self.read("errors"));
    }

    fn verifies(&self, run: &str) -> bool {
        talkon_with(&[], self.folder.path())
            .args(["verify", run])
            .output()
            .unwrap()
            .status
            .success()
    }
}

/// How far it has turned while banked to the left, between two times.
fn left_turn_deg(tracks: &[Track], from_s: f64, to_s: f64) -> f64 {
    let banked = |track: &Track| (from_s..to_s).contains(&track.time_s) && track.roll_deg < -10.0;
    let turning = tracks.windows(2).filter(|pair| pair.iter().all(banked));
    turning.map(|pair| (pair[0].heading_deg - pair[1].heading_deg + 540.0) % 360.0 - 180.0).sum()
}

#[test]
fn a_person_takes_control_turns_and_hands_back() {
    // With its hold dead ahead and far off, the agent has no cause to turn.
    let far_hold = "flights.Talon.hold=[43.3, -33.01]";
    let mut window = Window::open(&[], &["fly", "--out", "out", "--set", far_hold]);
    window.wait_for("flight", |window| window.tracks().len() > 1);
    window.xdotool("key h");
    window.wait_for("the handover", |window| window.handovers().len() == 1);
    let taken_s = window.handovers()[0].0;
    // The key is held for single steps, so the bank does not depend on how fast frames come.
    while window.tracks().last().unwrap().roll_deg > -15.0 {
        window.xdotool(
            "key p keydown Left sleep 1.5 key period key period sleep 0.5 keyup Left key p",
        );
        let rows = window.tracks().len();
        window.wait_for("more flight", |window| window.tracks().len() > rows + 3);
        assert!(rows < 120, "it does not bank");
    }
    // The handover can fall on the latest row's own tick, and then that row does not count.
    window.wait_for("a turn", |window| {
        let tracks = window.tracks();
        left_turn_deg(&tracks, taken_s, tracks.last().unwrap().time_s) > 5.0
    });
    window.xdotool("key h");
    window.wait_for("the agent's return", |window| window.handovers().len() == 2);
    window.quit();

    let handovers = window.handovers();
    assert_eq!([&handovers[0].1, &handovers[1].1], ["human", "agent"]);
    assert!(left_turn_deg(&window.tracks(), handovers[0].0, handovers[1].0) > 5.0);
    let summary: Value = serde_json::from_str(&window.read("out/summary.json")).unwrap();
    assert!(summary["sim_time_s"].as_f64().unwrap() >= handovers[1].0);
    assert!(window.verifies("out"));
    let errors = window.read("errors");
    assert_eq!(
        errors.lines().filter(|line| line.contains("sound") || line.contains("ALSA")).count(),
        1
    );
}

#[test]
fn a_mock_stick_and_pedals_fly_the_real_window() {
    const HANDOVER: u16 = FIRST_BUTTON + 5;
    let (mut stick, mut pedals) = (Mock::stick(), Mock::pedals());
    stick.moves = vec![(0.5, AXIS, 0, 400), (1.0, KEY, HANDOVER, 1), (1.2, KEY, HANDOVER, 0)];
    pedals.moves = vec![(0.5, AXIS, 5, 300)];
    let mut window = Window::open(&[stick, pedals], &["fly", "--out", "out"]);
    window.wait_for("a roll to the left", |window| {
        window.tracks().iter().any(|track| track.roll_deg < -70.0)
    });
    window.quit();
    assert_eq!(window.handovers()[0].1, "human");
    assert!(window.verifies("out"));
}

#[test]
fn the_start_screen_flies_a_mission() {
    let mut window = Window::open(&[], &[]);
    window.xdotool("key Return");
    let flown = |window: &Window| {
        let runs = fs::read_dir(window.folder.path().join("runs")).into_iter().flatten().flatten();
        runs.map(|run| run.path()).next()
    };
    window.wait_for("a flight", |window| flown(window).is_some());
    window.quit();
    assert!(flown(&window).unwrap().join("summary.json").is_file());
}

#[test]
fn with_no_display_it_points_to_run_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut talkon = talkon_with(&[], folder.path());
    let output =
        talkon.arg("fly").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(errors.contains("no display") && errors.contains("talkon run"), "{errors}");
    assert!(!folder.path().join("runs").exists());
}

#[test]
fn controls_lists_twins_bare_pedals_and_a_parked_throttle() {
    let folder = tempfile::tempdir().unwrap();
    let mocks = [Mock::stick(), Mock::pedals(), Mock::stick(), Mock::throttle()];
    let output = talkon_with(&mocks, folder.path()).args(["controls", "--json"]).output().unwrap();
    let listed: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let names: Vec<_> = listed.iter().map(|device| device["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Test Stick", "Test Stick #2", "Test Pedals", "Test Throttle"]);
    assert_eq!(listed[0]["axes"][0]["value"], 0.0);
    assert_eq!(listed[2]["buttons"], 0);
    assert_eq!(listed[3]["axes"], serde_json::json!([{"code": 6, "value": 0.5}]));
}
