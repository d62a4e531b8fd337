//! Runs JSBSim through `tools/jsbsim_peer.py`, in the Makefile's virtual environment.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Where the wheel keeps its aircraft, engines and systems.
static ROOT: LazyLock<PathBuf> = LazyLock::new(|| ask(&json!({"job": "root"})));

pub fn aircraft_path(name: &str) -> PathBuf {
    ROOT.join(format!("aircraft/{name}/{name}.xml"))
}

pub fn ask<Answer: DeserializeOwned>(request: &Value) -> Answer {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let answer = tempfile::NamedTempFile::new().unwrap();
    let mut peer = Command::new(project.join(".venv/bin/python"))
        .args([&project.join("tools/jsbsim_peer.py"), answer.path()])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .expect("`make python-tools` installs JSBSim in .venv");
    peer.stdin.take().unwrap().write_all(request.to_string().as_bytes()).unwrap();
    let outcome = peer.wait_with_output().unwrap();
    assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    serde_json::from_slice(&std::fs::read(answer.path()).unwrap()).unwrap()
}
