//! How a run went, as `summary.json` gives it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{AimReport, Digest, Measures};
use crate::seat::Name;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub digest: Digest,
    pub sim_time_s: f64,
    pub outcome: Outcome,
    /// A few sentences.
    pub reason: String,
    pub measures: Measures,
    pub objectives: Vec<AimReport>,
    /// For each pilot, until the end or its loss.
    pub control_s: BTreeMap<Name, Control>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub participant: Option<String>,
}

/// The seconds for which each kind of occupant had a seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Control {
    pub agent: f64,
    pub human: f64,
    pub program: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// The objective was met, no aircraft was lost, and our bombs killed no friend or civilian.
    Success,
    Failure,
    /// The simulation broke down, so the run says nothing about the mission.
    Fault,
}
