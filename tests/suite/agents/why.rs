//! `talkon why`, asked of a real recording.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn talkon(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_talkon")).args(arguments).current_dir(folder).output().unwrap()
}

#[test]
fn it_answers_for_any_agent_and_while_a_person_flies() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"{"t": 100, "seat": "Talon 1", "handover": "human"}"#;
    std::fs::write(folder.path().join("script.jsonl"), script).unwrap();
    let run = ["run", "--set", "duration_s=110", "--script", "script.jsonl", "--out", "out"];
    assert!(talkon(folder.path(), &run).status.success());
    let why = |actor: &str, at: &str| {
        talkon(folder.path(), &["why", "out", "--actor", actor, "--at", at, "--json"])
    };
    let answer =
        |actor: &str, at: &str| serde_json::from_slice::<Value>(&why(actor, at).stdout).unwrap();

    assert_eq!(answer("Talon 1", "5")["intention"], "hold");
    assert_eq!(answer("Ironwood 2", "30")["intention"], "follow");
    let by_hand = answer("Talon 1", "105");
    let mut contacts = by_hand["contacts"].as_array().unwrap().iter();
    let tank = contacts.find(|it| it["contact"].as_str().unwrap().ends_with("red tank")).unwrap();
    let attack =
        tank["blocked"].as_array().unwrap().iter().find(|it| it["affordance"] == "attack").unwrap();
    assert!(tank["stage"] == "identified" && tank["affords"].is_array());
    assert!(attack["by"].as_array().unwrap().contains(&"cleared".into()));

    let text = |more: &[&str]| {
        let asked = [&["why", "out", "--actor", "Talon 1", "--at", "105"], more].concat();
        String::from_utf8(talkon(folder.path(), &asked).stdout).unwrap()
    };
    let (short, all) = (text(&[]), text(&["--all"]));
    assert!(
        short.starts_with("Talon 1's agent would be ") && short.lines().count() <= 15,
        "{short}"
    );
    assert_eq!(by_hand["sentences"][0], short.lines().next().unwrap());
    for nonsense in ["not take_off", "blue controller"] {
        assert!(all.contains(nonsense) && !short.contains(nonsense), "{short}");
    }

    for (actor, at, complaint) in
        [("Talon1", "5", "did you mean `Talon 1`"), ("Talon 1", "500", "outside")]
    {
        let refused = why(actor, at);
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&refused.stderr).contains(complaint));
    }
}
