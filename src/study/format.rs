//! What a study's folder stores: `study.json`, and a line of JSON for each run.
//!
//! These types are the format, so a change to the program's own does not reach a file.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::rare::Oversampled;
use super::row::Flown;
use super::{Design, Record, Row, RunId};
use crate::geo::Seed;
use crate::run::{Digest, ErrorTotal, MEASURES, MODEL_VERSION, Measures, Outcome};
use crate::seat::Name;

/// Starts a line's last field, which is a hash of the study's fingerprint and all that is before it.
const CHECK_KEY: &str = r#","check":""#;

/// All that decides a study's rows. Comments, layout, titles and paths are not part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub study: String,
    pub mission: String,
    #[serde(flatten)]
    pub model: Model,
    /// A user's program had a seat, so only the command line can add to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_programs: bool,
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

    /// Whether each of its rows ends in a check.
    pub fn checks_rows(&self) -> bool {
        matches!(self, Self::Version(_))
    }

    /// Whether a replication had one seed in every cell, even of a hypercube.
    pub fn shares_all_seeds(&self) -> bool {
        matches!(self, Self::Revision(_))
    }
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
    /// Kind, what caught them, how many, their seconds until then, and how many began a chain.
    #[serde(default)]
    errors: Vec<(String, Option<String>, u32, f64, u32)>,
    #[serde(default, skip_serializing, rename = "check")]
    _check: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RowRecord {
    id: IdRecord,
    /// Release 0.1.0 stored none.
    seed: Option<u64>,
    outcome: OutcomeRecord,
    reason: String,
    ending: Name,
    obstacle: Option<String>,
    flown: Option<FlownRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    oversampled: Option<Box<Oversampled>>,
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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    own: BTreeMap<Name, f64>,
    /// Release 0.1.0 put one measure beside the others.
    #[serde(flatten)]
    beside: BTreeMap<Name, Option<f64>>,
}

/// Writes and reads the rows of one study.
#[derive(Clone, Copy)]
pub struct RowFormat {
    /// Makes a row from another study fail its check.
    key: u64,
    is_checked: bool,
}

impl RowFormat {
    pub fn of(identity: &Identity) -> Self {
        let key = xxh3_64(identity.fingerprint().as_bytes());
        Self { key, is_checked: identity.model.checks_rows() }
    }

    /// With its line feed.
    pub fn encode(self, record: &Record) -> Vec<u8> {
        let Record {
            row: Row { id, seed, outcome, reason, ending, obstacle, flown, oversampled },
            blocked_s,
            errors,
        } = record.clone();
        let outcome = match outcome {
            Outcome::Success => OutcomeRecord::Success,
            Outcome::Failure => OutcomeRecord::Failure,
            Outcome::Fault => OutcomeRecord::Fault,
        };
        let id = IdRecord { cell: id.cell, replication: id.replication };
        let (seed, flown) = (Some(seed.0), flown.map(store));
        let row = RowRecord { id, seed, outcome, reason, ending, obstacle, flown, oversampled };
        let errors =
            errors.into_iter().map(|it| (it.what, it.caught_by, it.count, it.seconds, it.chains));
        let line = Line { row, blocked_s, errors: errors.collect(), _check: IgnoredAny };
        let mut line = serde_json::to_vec(&line).expect("a row is plain data");
        // The closing brace comes back after the check.
        line.pop();
        line.extend(self.ending(&line).bytes().chain([b'\n']));
        line
    }

    pub fn decode(self, line: &[u8], design: &Design) -> Result<Record, String> {
        let Line { row, blocked_s, errors, .. } =
            serde_json::from_slice(line).map_err(|error| error.to_string())?;
        let RowRecord { id, seed, outcome, reason, ending, obstacle, flown, oversampled } = row;
        let id = RunId { cell: id.cell, replication: id.replication };
        if self.is_checked && !self.passes(line.trim_ascii()) {
            return Err(format!("the row for {id} has been altered since it was saved"));
        }
        // A checked row past the last replication is from a larger study, and waits for it.
        if design.place(id).is_none() && !(self.is_checked && id.cell < design.cells.len()) {
            return Err(format!("the study has no {id}"));
        }
        let outcome = match outcome {
            OutcomeRecord::Success => Outcome::Success,
            OutcomeRecord::Failure => Outcome::Failure,
            OutcomeRecord::Fault => Outcome::Fault,
        };
        let seed = seed.map_or_else(|| design.shared_seed(id.replication), Seed);
        let flown = flown.map(restore).transpose()?;
        let total = |(what, caught_by, count, seconds, chains)| ErrorTotal {
            what,
            caught_by,
            count,
            seconds,
            chains,
        };
        let row = Row { id, seed, outcome, reason, ending, obstacle, flown, oversampled };
        Ok(Record { row, blocked_s, errors: errors.into_iter().map(total).collect() })
    }

    fn ending(self, body: &[u8]) -> String {
        format!("{CHECK_KEY}{}\"}}", Digest(xxh3_64_with_seed(body, self.key)))
    }

    fn passes(self, line: &[u8]) -> bool {
        let key = CHECK_KEY.as_bytes();
        let start = line.windows(key.len()).rposition(|window| window == key);
        start.is_some_and(|start| line[start..] == *self.ending(&line[..start]).as_bytes())
    }
}

/// Whether a kill or a full disk stopped it, or it is still being written.
pub fn is_cut_short(line: &[u8]) -> bool {
    !line.ends_with(b"\n") && serde_json::from_slice::<IgnoredAny>(line).is_err()
}

fn store(
    Flown { sim_time_s, time_limit_s, digest, measures, unmeasured, own }: Flown,
) -> FlownRecord {
    let measured = MEASURES.iter().filter(|measure| !unmeasured.contains(&measure.name));
    let measures = measured.map(|it| (Name::new_static(it.name), it.of(&measures))).collect();
    FlownRecord {
        sim_time_s,
        time_limit_s,
        digest: digest.0,
        measures,
        own,
        beside: BTreeMap::new(),
    }
}

fn restore(record: FlownRecord) -> Result<Flown, String> {
    let FlownRecord { sim_time_s, time_limit_s, digest, measures: mut stored, own, beside } =
        record;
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
        None => Ok(Flown {
            sim_time_s,
            time_limit_s,
            digest: Digest(digest),
            measures,
            unmeasured,
            own,
        }),
    }
}
