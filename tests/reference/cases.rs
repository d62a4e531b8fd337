//! The reference data's missions that release 0.1.0 judged wrongly.

use std::process::{Command, Output};

use serde_json::Value;

fn talkon(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_talkon"));
    command.args(arguments).current_dir(crate::data("cases")).output().unwrap()
}

/// Its recording must verify.
fn summary(arguments: &[&str]) -> Value {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().to_str().unwrap();
    let output = talkon(&[&["run", "--json", "--out", out], arguments].concat());
    assert!(output.status.success() && talkon(&["verify", out]).status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_dead_jtac_is_named() {
    let reason = summary(&["missions/06-jtac-killed.toml"])["reason"].to_string();
    assert!(
        reason.contains("Anvil was destroyed") && !reason.contains("being briefed"),
        "{reason}"
    );
}

#[test]
fn a_wingmans_clearance_is_none() {
    let script = ["--script", "missions/wingman-clears.jsonl"];
    let settings = ["--set", "flights.Talon.count=2", "--set", "duration_s=30"];
    let summary = summary(&[&["convoy"], &script[..], &settings].concat());
    assert_eq!(summary["measures"]["uncleared_releases"], 1);
}

#[test]
fn a_jet_takes_off_across_another_runway() {
    let summary = summary(&["missions/crossing-runways.toml", "--set", "duration_s=90"]);
    assert_eq!(summary["measures"]["aircraft_losses"], 0, "{summary}");
}

#[test]
fn a_study_of_speeds_that_would_be_capped_is_refused() {
    let output = talkon(&["study", "studies/speed-cap-study.toml", "--dry-run"]);
    let err = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && err.contains("top speed of `tank`, 55"), "{err}");
}
