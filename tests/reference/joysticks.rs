//! `talkon controls` against mock devices that were described apart from our own.

use std::process::Command;

use serde_json::Value;

#[test]
fn all_four_mock_devices_appear_with_the_throttle_where_it_is_parked() {
    let folder = tempfile::tempdir().unwrap();
    let mut mock = Command::new("python3");
    mock.arg(crate::data("tools/mock_joystick.py")).arg(folder.path());
    mock.args(["--", env!("CARGO_BIN_EXE_talkon"), "controls", "--json"]);
    let listed: Vec<Value> = serde_json::from_slice(&mock.output().unwrap().stdout).unwrap();
    let buttons: Vec<_> = listed.iter().map(|device| &device["buttons"]).collect();
    assert_eq!(buttons, [56, 56, 0, 1]);
    assert_eq!(listed[2]["name"], "Mock Pedals");
    assert_eq!(listed[3]["axes"], serde_json::json!([{"code": 6, "value": -1.0}]));
}
