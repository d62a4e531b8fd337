//! What a study keeps of one run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::drive::Driver;
use crate::geo::Seed;
use crate::run::{self, Digest, ErrorTotal, Measures, Outcome, Run};
use crate::seat::Name;

/// Both count from 0 here, and from 1 wherever a user sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunId {
    pub cell: usize,
    pub replication: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: RunId,
    pub seed: Seed,
    pub outcome: Outcome,
    pub reason: String,
    /// How it ended, in words that many runs share.
    pub ending: Name,
    /// What a failure is put down to, likewise.
    pub obstacle: Option<String>,
    /// `None` if the program panicked.
    pub flown: Option<Flown>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flown {
    pub sim_time_s: f64,
    pub time_limit_s: f64,
    pub digest: Digest,
    pub measures: Measures,
    /// The names of those that the release which flew it did not have.
    pub unmeasured: Vec<&'static str>,
}

/// A row as it is saved, with what is only ever totalled.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub row: Row,
    /// The pilots' seconds, by what kept them from attacking.
    pub blocked_s: Vec<(String, u32)>,
    pub errors: Vec<ErrorTotal>,
}

impl fmt::Display for RunId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [cell, replication] = [self.cell, self.replication].map(|it| it.saturating_add(1));
        write!(out, "cell {cell}, replication {replication}")
    }
}

impl Row {
    /// `None` for a fault, whose figures say nothing about the mission.
    pub fn sound(&self) -> Option<&Flown> {
        self.flown.as_ref().filter(|_| self.outcome != Outcome::Fault)
    }
}

impl Flown {
    /// Infinity for a wait that never ended, and `None` for what was not measured.
    pub fn value(&self, measure: &run::Measure) -> Option<f64> {
        let value = measure.of(&self.measures).unwrap_or(f64::INFINITY);
        (!self.unmeasured.contains(&measure.name)).then_some(value)
    }
}

impl Record {
    /// Flies the run until it is settled, or `go_on` says no.
    pub(super) fn fly(id: RunId, run: Run, mut go_on: impl FnMut(&Run) -> bool) -> Self {
        let (seed, mut driver) = (run.seed(), Driver::new(run));
        driver.fly_while(|driver| go_on(driver.run()));
        let (run, summary) = (driver.run(), driver.run().summary_now());
        let flown = Flown {
            sim_time_s: summary.sim_time_s,
            time_limit_s: run.setup().duration.seconds(),
            digest: summary.digest,
            measures: summary.measures,
            unmeasured: Vec::new(),
        };
        let row = Row {
            id,
            seed,
            outcome: summary.outcome,
            reason: summary.reason,
            ending: Name::new_static(run.ending()),
            obstacle: (summary.outcome == Outcome::Failure).then(|| run.obstacle()),
            flown: Some(flown),
        };
        Self {
            row,
            blocked_s: run.seconds_hindered().into_iter().collect(),
            errors: run.error_totals(),
        }
    }

    pub(super) fn panicked(id: RunId, seed: Seed, message: &str) -> Self {
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let row = Row {
            id,
            seed,
            outcome: Outcome::Fault,
            reason: format!("The program panicked: {message}."),
            ending: Name::new_static("the program panicked"),
            obstacle: None,
            flown: None,
        };
        Self { row, blocked_s: Vec::new(), errors: Vec::new() }
    }
}
