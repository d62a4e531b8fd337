//! Programs and scripts as levels of a factor.

use serde_json::Value;

use super::{Desk, assert_says};

const IDLE: &str = r#"import json, sys
for text in sys.stdin:
    line = json.loads(text)
    if line["kind"] == "turn":
        print(json.dumps({"turn": line["turn"]}), flush=True)
"#;
const SCRIPT: &str = r#"{"t": 2, "seat": "Anvil", "handover": "human"}"#;
const STUDY: &str = r#"mission = "../m.toml"
replications = 1
[set]
duration_s = 6
[factors]
"agents.Talon 1" = ["built_in", "mine"]
script = ["none", "take.jsonl"]
[measures]
programs = { count = "handover", to = "program" }
persons = { count = "handover", to = "human" }
"#;
const LINE: &str = "talkon study plans/s.toml --out out";
const MINE: &str = "--program 'mine=python3 idle.py'";

fn desk() -> Desk {
    let desk = Desk::new("");
    [("plans/s.toml", STUDY), ("plans/take.jsonl", SCRIPT), ("idle.py", IDLE)]
        .iter()
        .for_each(|(name, text)| desk.write(name, text));
    desk
}

#[test]
fn each_level_has_its_seat_and_its_run_can_be_flown_again() {
    let desk = desk();
    desk.run(&format!("{LINE} {MINE}"), 0);
    let rows = desk.table("out/runs.csv");
    let seated =
        Vec::from_iter(rows.iter().map(|row| format!("{}{}", row["programs"], row["persons"])));
    assert_eq!(seated, ["00", "01", "10", "11"]);
    let again = "talkon run m.toml --seed 1000001 --set duration_s=6 --script plans/take.jsonl \
        --agent 'Talon 1=python3 idle.py' --json";
    assert_eq!(desk.run(again, 0).out.parse::<Value>().unwrap()["digest"], rows[3]["digest"]);

    desk.write("idle.py", format!("{IDLE}\nprint()"));
    assert_says(&desk.run(&format!("{LINE} {MINE}"), 2).err, "or a program has changed");
}

#[test]
fn only_the_command_line_names_a_program() {
    let desk = desk();
    desk.run("talkon check plans/s.toml", 0);
    for (options, words) in [
        ("", "add --program"),
        ("--program mine=./absent", "absent"),
        (&format!("{MINE} --program other=true"), "no level"),
        (&format!("{MINE} --agent 'Talon 1=true'"), "use --program"),
        (&format!("{MINE} --agent Nobody=true"), "Nobody"),
    ] {
        assert_says(&desk.run(&format!("{LINE} {options}"), 2).err, words);
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn a_program_that_fails_makes_a_fault_and_is_never_credited_with_the_agents_run() {
    let desk = Desk::new("mission = 'm.toml'\nreplications = 2");
    assert_says(
        &desk.run("talkon study s.toml --out out --agent 'Talon 1=false'", 0).out,
        "Talon 1's program",
    );
    assert!(desk.table("out/runs.csv").iter().all(|row| row["outcome"] == "fault"));
}
