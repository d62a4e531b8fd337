//! `--agent`: the user's own programs, in the real program's seats.

mod faults;
mod manual;
#[cfg(feature = "gui")]
mod window;

use std::process::Command;

use serde_json::{Value, json};

use crate::commands::Desk;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pilot.py");

/// Wraps a body that, given `line`, `percept` and `t`, may fill in or spoil `answer`.
/// It keeps its first and last lines, and what it is told of refusals, in `kept.jsonl`.
fn program(body: &str) -> String {
    let body = body.trim().replace('\n', "\n    ");
    format!(
        r#"import json, os, subprocess, sys, time
for text in sys.stdin:
    line = json.loads(text)
    if line["kind"] != "turn" or line["refused"]:
        with open(os.path.join(os.path.dirname(__file__), "kept.jsonl"), "a") as kept:
            kept.write(text)
    if line["kind"] != "turn":
        continue
    percept, answer = line["percept"], {{"turn": line["turn"]}}
    t = percept["time_s"]
    {body}
    print(answer if isinstance(answer, str) else json.dumps(answer), flush=True)
"#
    )
}

fn command(desk: &Desk, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_talkon"));
    command.args(arguments).current_dir(desk.path(""));
    command
}

/// Checks the exit status, and returns standard error.
fn talkon(desk: &Desk, arguments: &[&str], status: i32) -> String {
    let output = command(desk, arguments).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {errors}");
    errors
}

/// Runs into `a`, checks that the recording verifies, and returns standard error.
fn run(desk: &Desk, arguments: &[&str]) -> String {
    run_to_status(desk, arguments, 0)
}

fn run_to_status(desk: &Desk, arguments: &[&str], status: i32) -> String {
    let errors = talkon(desk, &[&["run", "--out", "a", "--force"], arguments].concat(), status);
    desk.talkon("verify a", 0);
    errors
}

fn why(desk: &Desk, actor: &str, at: impl ToString) -> String {
    let output = command(desk, &["why", "a", "--actor", actor, "--at", &at.to_string()]).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn summary(desk: &Desk) -> Value {
    desk.read("a/summary.json").parse().unwrap()
}

fn events(desk: &Desk, kind: &str, actor: &str) -> Vec<Value> {
    let mut events = desk.events("a");
    events.retain(|event| event["kind"] == kind && event["actor"] == actor);
    events
}

fn handovers(desk: &Desk, actor: &str) -> Value {
    events(desk, "handover", actor).iter().map(|event| json!([event["t"], event["to"]])).collect()
}

fn kept(desk: &Desk) -> Vec<Value> {
    desk.read("kept.jsonl").lines().map(|line| line.parse().unwrap()).collect()
}

/// A column of `tracks.csv` for one body, a row a second.
fn track(desk: &Desk, name: &str, column: usize) -> Vec<f64> {
    let rows = desk.tracks("a").into_iter().filter(|row| &row[1] == name);
    rows.map(|row| row[column].parse().unwrap()).collect()
}

const HEADING: usize = 7;
const ROLL: usize = 9;
const SPEED: usize = 10;

#[test]
fn the_example_pilot_wins_where_the_built_in_one_would_only_hold() {
    let desk = Desk::new();
    let rules = include_str!("../../assets/rules/pilot.toml");
    let idler =
        "[[affordance]]\nname = \"idle\"\napplies_to = \"self\"\npriority = 999\nplan = \"hold\"\n";
    desk.write("idle.toml", format!("{rules}\n{idler}"));
    desk.write("pilot.py", std::fs::read(EXAMPLE).unwrap());
    let idle = ["convoy", "--set", "flights.Talon.affordances=idle.toml"];
    let errors = run(&desk, &[&idle[..], &["--agent", "Talon 1=python3 pilot.py"]].concat());
    let is_of_program = |line: &str| line.contains("warning") && !line.contains("idle.toml");
    assert!(errors.contains("pilot.py: success") && !errors.lines().any(is_of_program), "{errors}");
    assert_eq!(handovers(&desk, "Talon 1"), json!([[0.0, "program"]]));
    for harm in ["uncleared_releases", "fratricides", "civilian_losses", "aircraft_losses"] {
        assert_eq!(summary(&desk)["measures"][harm], 0, "{harm}");
    }

    // It spends its first turn choosing its fields.
    let adoptions = events(&desk, "adopt", "Talon 1").split_off(1);
    assert!(adoptions.iter().all(|one| one["flying"] == true && one["affordance"] != "idle"));
    let attack = adoptions.iter().find(|one| one["affordance"] == "attack").unwrap();
    let why = why(&desk, "Talon 1", &attack["t"]);
    assert!(why.contains("with the program in the seat\nThe program adopted"), "{why}");
    assert!(why.contains("Intention: attack, towards #"), "{why}");
    let report = desk.read("a/report.html");
    for words in ["was given to the program", "its program adopted: attack", " --agent "] {
        assert!(report.contains(words), "{words}");
    }
    assert!(!report.contains("a person"));
}

#[test]
fn a_program_that_does_nothing_leaves_the_aircraft_alone() {
    let desk = Desk::new();
    desk.write("p.py", program("pass"));
    run(&desk, &["m.toml", "--agent", "Talon 1=python3 p.py"]);
    assert!(events(&desk, "radio", "Talon 1").is_empty());
    assert!(events(&desk, "adopt", "Talon 1").iter().all(|one| one["flying"] == false));
    assert!(summary(&desk)["reason"].as_str().unwrap().contains("Talon 1 was flown by a program"));
    assert!(why(&desk, "Talon 1", 9).contains("had adopted nothing"));

    let [start, end] = &kept(&desk)[..] else { panic!("a first line and a last") };
    assert_eq!((&start["protocol"], &start["brief"]["callsign"]), (&json!(1), &json!("Talon 1")));
    assert_eq!(end["summary"], summary(&desk));
}

#[test]
fn an_adopted_plan_flies_until_it_is_dropped_and_a_refusal_is_told() {
    let desk = Desk::new();
    let body = r##"
answer |= {
    1: {"adopt": "hold"},
    2: {"adopt": "search"},
    3: {"adopt": "attack", "contact": "#999 red tank"},
    4: {"adopt": "juggle"},
    200: {"drop": True, "commands": [{"autopilot": {"lateral": {"bank": {"bank_rad": 0}}}}]},
}.get(line["turn"], {})
assert line["adopted"] == (1 < line["turn"] <= 200)"##;
    desk.write("p.py", program(body));
    let behind = "points.Alpha=[44.02, 10.1]";
    let errors = run(&desk, &["m.toml", "--set", behind, "--agent", "Talon 1=python3 p.py"]);
    assert_eq!(errors.matches("program").count(), 1, "{errors}");
    assert!(errors.contains("adopted \"juggle\", but no rule has that name"), "{errors}");
    let roll_deg = track(&desk, "Talon 1", ROLL);
    assert!(roll_deg[18].abs() > 30.0 && roll_deg[29].abs() < 3.0, "{roll_deg:?}");

    let refusals: Vec<_> = kept(&desk).iter().map(|line| line["refused"].clone()).collect();
    assert_eq!(refusals.len(), 5);
    assert_eq!(refusals[1]["reason"], "no nine-line");
    assert_eq!(
        refusals[2],
        json!({"adopt": "attack", "contact": 999, "reason": "there is no such contact"})
    );
    assert_eq!(refusals[3]["reason"], "nothing has such an affordance");
}

#[test]
fn a_program_chooses_its_contact_and_is_sent_only_what_its_seat_has_made_out() {
    let desk = Desk::new();
    let body = r##"
for name in ("Column", "Farm", "Anvil"):
    assert name not in json.dumps([percept["contacts"], line["affordances"]])
assert all((one["side"] is None) == (one["stage"] != "identified") for one in percept["contacts"])
offered = [one["contact"] for one in line["affordances"]["contacts"] if "look" in one["affords"]]
if offered:
    answer |= {"adopt": "look", "contact": offered[int(t / 3) % len(offered)]}"##;
    desk.write("p.py", program(body));
    let look = "name = \"look\"\napplies_to = \"contact\"\npriority = 1\nplan = \"identify\"";
    desk.write("look.toml", format!("seat = \"pilot\"\n[[affordance]]\n{look}\n"));
    let (rules, south) = ("flights.Talon.affordances=look.toml", "flights.Talon.at=[44.06, 10.1]");
    let low = "flights.Talon.altitude_ft=6000";
    let errors = run(
        &desk,
        &[
            "m.toml",
            "--set",
            rules,
            "--set",
            south,
            "--set",
            low,
            "--agent",
            "Talon 1=python3 p.py",
        ],
    );
    assert!(!errors.contains("program"), "{errors}");
    let adoptions = events(&desk, "adopt", "Talon 1");
    let numbers = adoptions.iter().map(|one| one["towards"].as_str().unwrap().split(' ').next());
    assert!(std::collections::BTreeSet::from_iter(numbers).len() >= 3, "{adoptions:?}");
}

#[test]
fn a_jtac_of_raw_commands_talks_the_pilot_on_to_a_kill() {
    let desk = Desk::new();
    let body = r#"
live = [one for one in percept["contacts"] if one["status"] != "destroyed" and t - one["fix"]["time_s"] < 3]
tanks = [one["id"] for one in live if one["label"].startswith("red tank")]
answer["commands"] = [reply["command"] for reply in line["replies"] if reply["suggested"]][:1]
if percept["radio"]["busy"]:
    answer["commands"] = []
if tanks and percept["laser"]["on"] not in tanks:
    answer["commands"] = [{"designate": tanks[0]}]"#;
    desk.write("p.py", program(body));
    let errors = run(
        &desk,
        &[
            "m.toml",
            "--set",
            "duration_s=400",
            "--set",
            "flights.Talon.controller=Anvil",
            "--agent",
            "Anvil=python3 p.py",
        ],
    );
    assert!(!errors.contains("program"), "{errors}");
    let calls = events(&desk, "radio", "Anvil");
    for message in ["nine_line", "readback_correct", "cleared_hot"] {
        assert!(calls.iter().any(|call| call["message"] == message), "{message}");
    }
    assert!(events(&desk, "adopt", "Anvil").iter().all(|one| one["flying"] == false));
    assert!(summary(&desk)["measures"]["hostile_losses"].as_u64() >= Some(1));
    assert_eq!(summary(&desk)["measures"]["uncleared_releases"], 0);
}

#[test]
fn a_driver_and_an_agency_are_programs_at_once_and_repeat_their_digest() {
    let desk = Desk::new();
    let south = r#"answer["commands"] = [{"drive": {"heading_rad": 3.1416, "speed_mps": 8}}]"#;
    desk.write("driver.py", program(south));
    let refuse = r#"
for heard in percept["radio"]["log"]:
    if heard["call"]["message"] == "request_entry":
        call = {"net": "agency", "to": heard["call"]["from"], "message": "remain_clear"}
        answer["commands"] = [{"transmit": call}]"#;
    desk.write("agency.py", program(refuse));
    let mission = desk.read("m.toml").replace("hold = ", "agency = \"Overlord\"\nhold = ");
    desk.write("m.toml", mission + "[agencies.Overlord]\nside = \"blue\"\nat = [44.13, 10.1]\n");
    let seats = ["--agent", "Column 1=python3 driver.py", "--agent", "Overlord=python3 agency.py"];
    let digests = [0; 2].map(|_| {
        run(&desk, &[&["m.toml"], &seats[..]].concat());
        summary(&desk)["digest"].clone()
    });
    assert_eq!(digests[0], digests[1]);
    assert!((track(&desk, "Column 1", HEADING)[29] - 180.0).abs() < 1.0);
    assert!((track(&desk, "Column 1", SPEED)[29] - 8.0).abs() < 0.1);
    let calls = events(&desk, "radio", "Overlord");
    assert!(!calls.is_empty() && calls.iter().all(|call| call["message"] == "remain_clear"));
    let why = why(&desk, "Column 1", 9);
    assert!(why.contains("with the program in the seat"), "{why}");
}

#[test]
fn a_script_takes_the_seat_from_a_program_and_gives_it_back() {
    let desk = Desk::new();
    desk.write("p.py", program("assert not 2 <= t < 5\nanswer['adopt'] = 'hold'"));
    run(&desk, &["m.toml", "--script", "script.jsonl", "--agent", "Talon 1=python3 p.py"]);
    assert_eq!(
        handovers(&desk, "Talon 1"),
        json!([[0.0, "program"], [2.0, "human"], [5.0, "program"]])
    );
}

#[test]
fn a_fork_from_a_programs_run_is_flown_by_the_agent() {
    use talkon::record::{Recording, Trace};
    use talkon::replay::Replay;
    let desk = Desk::new();
    desk.write("p.py", program("pass"));
    run(&desk, &["m.toml", "--agent", "Talon 1=python3 p.py"]);
    let replay = Replay::new(&Recording::open(&desk.path("a")).unwrap()).unwrap();
    let tick = talkon::geo::Tick::from_seconds(10.0);
    let folder = replay.branch(tick, Some(replay.fork(tick, 0).input())).unwrap().finish().unwrap();
    let trace = Trace::open(&folder).unwrap();
    let lanes = talkon::record::story::lanes(&trace);
    let control = lanes.iter().find(|lane| lane.title == "Talon 1 control").unwrap();
    let spans: Vec<_> =
        control.spans.iter().map(|span| (span.from_s, span.label.as_str())).collect();
    assert_eq!(spans, [(0.0, "program"), (10.0, "agent")]);
}

#[test]
fn only_the_command_line_starts_a_program() {
    let desk = Desk::new();
    desk.write("p.py", program("pass"));
    let (mission, option) = (desk.read("m.toml"), "Talon 1=python3 p.py");
    desk.write("top.toml", format!("agent = \"{option}\"\n{mission}"));
    desk.write("seat.toml", mission.replace("hold = ", "agent = \"python3 p.py\"\nhold = "));
    desk.write("s.toml", format!("mission = \"m.toml\"\nreplications = 1\nagent = \"{option}\"\n"));
    desk.write("handover.jsonl", r#"{"t": 1, "seat": "Talon 1", "handover": "program"}"#);
    for (arguments, complaint) in [
        (&["run", "top.toml"][..], "unknown key `agent"),
        (&["run", "seat.toml"], "unknown key `"),
        (&["run", "m.toml", "--set", "flights.Talon.agent=python3 p.py"], "unknown key `"),
        (&["study", "s.toml", "--out", "study"], "unknown key `agent`"),
        (&["run", "m.toml", "--script", "handover.jsonl"], "unknown name `program`"),
    ] {
        let errors = talkon(&desk, arguments, 2);
        assert!(errors.contains(complaint), "{errors}");
    }
    assert!(!desk.path("kept.jsonl").exists());

    // The recording names the command, and nothing that reads it runs that.
    run(&desk, &["m.toml", "--agent", option]);
    assert_eq!(events(&desk, "program_started", "Talon 1")[0]["command"], "python3 p.py");
    assert!(why(&desk, "Column 1", 20).contains("Intention"));
    desk.talkon("export a --to again.html", 0);
    assert_eq!(kept(&desk).len(), 2, "one start and one end");
}

#[test]
fn a_program_chooses_its_fields_and_its_period() {
    let desk = Desk::new();
    let program = r#"import json, sys
with open("kept.jsonl", "w") as kept:
    for text in sys.stdin:
        line = json.loads(text)
        if line["kind"] == "turn":
            kept.write(text)
            answer = {"turn": line["turn"], "adopt": "hold"}
            if line["turn"] == 1:
                answer |= {"period_s": 2, "fields": ["percept.time_s", "afforded.affordance"]}
            print(json.dumps(answer), flush=True)
"#;
    desk.write("p.py", program);
    run(&desk, &["m.toml", "--set", "duration_s=7", "--agent", "Talon 1=python3 p.py"]);
    let turns = &kept(&desk)[1..];
    let percepts = Value::from_iter(turns.iter().map(|turn| turn["percept"].clone()));
    assert_eq!(percepts, json!([{"time_s": 2.0}, {"time_s": 4.0}, {"time_s": 6.0}]));
    for turn in turns {
        assert_eq!(turn.as_object().unwrap().len(), 4, "{turn}");
        assert!(turn["afforded"].as_array().unwrap().contains(&json!({"affordance": "hold"})));
    }
    assert!(!events(&desk, "radio", "Talon 1").is_empty(), "its plan runs between its turns");
}
