//! What a study's folder stores: `study.json`, and a line of JSON for each run.
//!
//! These types are the format, so a change to the program's own does not reach a file.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::row::Flown;
use super::{Record, Row, RunId};
use crate::run::{Digest, MEASURES, MODEL_VERSION, Measures, Outcome};
use crate::seat::Name;

/// All that decides a study's rows. Comments, layout, titles and paths are not part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub study: String,
    pub mission: String,
    #[serde(flatten)]
    pub model: Model,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Model {
    #[serde(rename = "model_version")]
    Version(u32),
    /// Release 0.1.0 named its models by a hash of its sources.
    #[serde(rename = "revision")]
    Revision(String),
}

impl Model {
    pub const CURRENT: Self = Self::Version(MODEL_VERSION);
}

impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => write!(out, "model version {version}"),
            Self::Revision(revision) => write!(out, "Talkon 0.1.0 (revision {revision})"),
        }
    }
}

impl Identity {
    /// One short name for it, which starts the name of each file of its rows.
    pub fn fingerprint(&self) -> String {
        let model = match &self.model {
            Model::Version(version) => version.to_string(),
            Model::Revision(revision) => revision.clone(),
        };
        Digest::of(&[&self.study, &self.mission, &model]).to_string()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    row: RowRecord,
    blocked_s: Vec<(String, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RowRecord {
    id: IdRecord,
    outcome: OutcomeRecord,
    reason: String,
    ending: Name,
    obstacle: Option<String>,
    flown: Option<FlownRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct IdRecord {
    cell: usize,
    replication: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OutcomeRecord {
    Success,
    Failure,
    Fault,
}

#[derive(Serialize, Deserialize)]
struct FlownRecord {
    sim_time_s: f64,
    time_limit_s: f64,
    digest: u64,
    /// Null is a wait that never ended.
    measures: BTreeMap<Name, Option<f64>>,
    /// Release 0.1.0 put one measure beside the others.
    #[serde(flatten)]
    beside: BTreeMap<Name, Option<f64>>,
}

/// With its line feed.
pub fn encode(record: &Record) -> Vec<u8> {
    let Record { row: Row { id, outcome, reason, ending, obstacle, flown }, blocked_s } =
        record.clone();
    let outcome = match outcome {
        Outcome::Success => OutcomeRecord::Success,
        Outcome::Failure => OutcomeRecord::Failure,
        Outcome::Fault => OutcomeRecord::Fault,
    };
    let id = IdRecord { cell: id.cell, replication: id.replication };
    let row = RowRecord { id, outcome, reason, ending, obstacle, flown: flown.map(store) };
    let mut line = serde_json::to_vec(&Line { row, blocked_s }).expect("a row is plain data");
    line.push(b'\n');
    line
}

pub fn decode(line: &[u8]) -> Result<Record, String> {
    let Line { row: RowRecord { id, outcome, reason, ending, obstacle, flown }, blocked_s } =
        serde_json::from_slice(line).map_err(|error| error.to_string())?;
    let outcome = match outcome {
        OutcomeRecord::Success => Outcome::Success,
        OutcomeRecord::Failure => Outcome::Failure,
        OutcomeRecord::Fault => Outcome::Fault,
    };
    let id = RunId { cell: id.cell, replication: id.replication };
    let flown = flown.map(restore).transpose()?;
    Ok(Record { row: Row { id, outcome, reason, ending, obstacle, flown }, blocked_s })
}

fn store(Flown { sim_time_s, time_limit_s, digest, measures, unmeasured }: Flown) -> FlownRecord {
    let measured = MEASURES.iter().filter(|measure| !unmeasured.contains(&measure.name));
    let measures = measured.map(|it| (Name::new_static(it.name), it.of(&measures))).collect();
    FlownRecord { sim_time_s, time_limit_s, digest: digest.0, measures, beside: BTreeMap::new() }
}

fn restore(record: FlownRecord) -> Result<Flown, String> {
    let FlownRecord { sim_time_s, time_limit_s, digest, measures: mut stored, beside } = record;
    stored.extend(beside);
    let (mut measures, mut unmeasured) = (Measures::default(), Vec::new());
    for measure in MEASURES {
        match stored.remove(measure.name) {
            Some(value) => (measure.put(&mut measures, value))
                .ok_or_else(|| format!("{} is not a count", measure.name))?,
            None => unmeasured.push(measure.name),
        }
    }
    match stored.first_key_value() {
        Some((name, _)) => Err(format!("`{name}` is no known measure")),
        None => {
            Ok(Flown { sim_time_s, time_limit_s, digest: Digest(digest), measures, unmeasured })
        }
    }
}
