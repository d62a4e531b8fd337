//! How a run went, as `summary.json` gives it.

use serde::{Deserialize, Serialize};

use super::Digest;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Success,
    Failure,
    /// The simulation broke down, so the run says nothing about the mission.
    Fault,
}

/// "Ours" is the side that the objective is set for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub hostile_losses: u32,
    /// From any cause, aircraft included.
    pub friendly_losses: u32,
    /// By our bombs.
    pub fratricides: u32,
    pub civilian_losses: u32,
    /// Of our flights.
    pub aircraft_losses: u32,
    pub releases: u32,
    pub uncleared_releases: u32,
    pub aborts: u32,
    /// Of a hostile, from the air.
    pub time_to_first_kill_s: Option<f64>,
    /// Times that fear made a pilot or a crew leave its task.
    pub fear_reactions: u32,
    /// Times that a pilot forgot an enemy.
    pub lapses: u32,
    /// Civilian vehicles with a route that were within a kilometre of an impact, over all impacts.
    pub traffic_near_impacts: u32,
    /// Of hostiles.
    pub scout_reports: u32,
}
