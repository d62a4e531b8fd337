//! How a run went, as `summary.json` gives it.

use serde::Serialize;

use super::{Digest, Measures};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub digest: Digest,
    pub sim_time_s: f64,
    pub outcome: Outcome,
    /// One sentence.
    pub reason: String,
    pub measures: Measures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Success,
    Failure,
    /// The simulation broke down, so the run says nothing about the mission.
    Fault,
}
