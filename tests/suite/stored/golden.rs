//! A change in behaviour fails here until `MODEL_VERSION` is raised.

use std::collections::BTreeMap;
use std::fs;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission::{self, BUNDLED};
use talkon::run::{MODEL_VERSION, Run};

use super::fixture;
use crate::commands::Desk;

const FILE: &str = "golden.toml";
const RECORDING: &str = "golden.mcap";

#[derive(Serialize, Deserialize)]
struct Golden {
    model_version: u32,
    /// Of each bundled mission, flown to its end on seed 1.
    digests: BTreeMap<String, String>,
}

impl Golden {
    fn stored() -> Self {
        toml::from_str(&fs::read_to_string(fixture(FILE)).unwrap()).unwrap()
    }

    fn flown() -> Self {
        let digest = |(name, _): &(&str, &str)| {
            let run = Run::new(mission::load(name, &[]).unwrap().setup, Seed(1));
            (name.to_string(), Driver::new(run).fly().digest.to_string())
        };
        Self { model_version: MODEL_VERSION, digests: BUNDLED.par_iter().map(digest).collect() }
    }

    #[track_caller]
    fn assert_may_follow(&self, stored: &Self) {
        let is_changed =
            |name: &&String| stored.digests.get(*name).is_some_and(|it| *it != self.digests[*name]);
        let changed: Vec<_> = self.digests.keys().filter(is_changed).collect();
        assert!(self.model_version >= stored.model_version, "a model version is never used again");
        assert!(
            changed.is_empty() || self.model_version > stored.model_version,
            "{changed:?} now fly differently. If that is meant, raise MODEL_VERSION and run `make golden`."
        );
    }
}

#[test]
fn every_bundled_mission_flies_as_this_model_version_did() {
    let (stored, flown) = (Golden::stored(), Golden::flown());
    flown.assert_may_follow(&stored);
    let [flown, stored] = [flown, stored].map(|it| (it.model_version, it.digests));
    assert_eq!(flown, stored, "run `make golden`");
}

/// A renamed key or condition changes no run, and yet shuts this version's stored missions.
#[test]
fn a_recording_of_this_model_version_is_flown_again() {
    let desk = Desk::new();
    fs::copy(fixture(RECORDING), desk.path(RECORDING)).unwrap();
    let output = desk.command(&format!("verify {RECORDING}")).output().unwrap();
    let err = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{err}Mend that, or raise MODEL_VERSION and run `make golden`."
    );
}

#[test]
#[ignore = "`make golden` runs it"]
fn renew() {
    let (stored, flown) = (Golden::stored(), Golden::flown());
    flown.assert_may_follow(&stored);
    if flown.model_version > stored.model_version || !fixture(RECORDING).exists() {
        let desk = Desk::new();
        crate::copying::copy(&fixture("sources"), &desk.path(""));
        desk.talkon("run handover.toml --script handover.jsonl --out a", 0);
        fs::copy(desk.path("a/recording.mcap"), fixture(RECORDING)).unwrap();
    }
    fs::write(fixture(FILE), toml::to_string(&flown).unwrap()).unwrap();
}
