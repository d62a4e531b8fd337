//! What a study keeps of one run.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::query::Query;
use super::rare::Oversampled;
use crate::drive::Driver;
use crate::geo::Seed;
use crate::record::{Deed, Happening};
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
    /// In a study of rare harm.
    pub oversampled: Option<Box<Oversampled>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flown {
    pub sim_time_s: f64,
    pub time_limit_s: f64,
    pub digest: Digest,
    pub measures: Measures,
    /// The names of those that the release which flew it did not have.
    pub unmeasured: Vec<&'static str>,
    /// The study's own measures, but for those whose event never came.
    pub own: BTreeMap<Name, f64>,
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
    /// `None` for a fault or an oversampled run, whose figures would mislead about the mission.
    pub fn sound(&self) -> Option<&Flown> {
        let is_plain = self.oversampled.as_ref().is_none_or(|it| it.is_plain);
        self.flown.as_ref().filter(|_| self.outcome != Outcome::Fault && is_plain)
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
    /// Flies the run until it is settled, or `go_on` says no. A program that fails makes it a fault,
    /// since the built-in agent would be flying in its name.
    pub(super) fn fly(
        id: RunId,
        driver: &mut Driver,
        queries: &[Query],
        mut go_on: impl FnMut(&Run) -> bool,
    ) -> Self {
        let (mut own, mut failure) =
            (BTreeMap::from_iter(queries.iter().filter_map(Query::start)), None);
        driver.fly_while(|driver| {
            let has_failed = !driver.programs().failed().is_empty();
            let events = driver.events().iter().filter(|_| has_failed || !queries.is_empty());
            for event in events.filter_map(|it| Happening::of(it, driver.run().setup())) {
                queries.iter().for_each(|query| _ = query.note(&event, &mut own));
                if matches!(event.deed, Deed::ProgramFailed { .. }) {
                    failure = Some(event.words());
                }
            }
            failure.is_none() && go_on(driver.run())
        });
        let (run, summary) = (driver.run(), driver.run().summary_now());
        let seed = run.seed();
        if let Some(failure) = failure {
            return Self::fault(id, seed, "a program failed", &failure);
        }
        let flown = Flown {
            sim_time_s: summary.sim_time_s,
            time_limit_s: run.setup().duration.seconds(),
            digest: summary.digest,
            measures: summary.measures,
            unmeasured: Vec::new(),
            own,
        };
        let row = Row {
            id,
            seed,
            outcome: summary.outcome,
            reason: summary.reason,
            ending: Name::new_static(run.ending()),
            obstacle: (summary.outcome == Outcome::Failure).then(|| run.obstacle()),
            flown: Some(flown),
            oversampled: None,
        };
        Self {
            row,
            blocked_s: run.seconds_hindered().into_iter().collect(),
            errors: run.error_totals(),
        }
    }

    pub(super) fn panicked(id: RunId, seed: Seed, message: &str) -> Self {
        Self::fault(id, seed, "the program panicked", &format!("The program panicked: {message}"))
    }

    pub(super) fn fault(id: RunId, seed: Seed, ending: &'static str, message: &str) -> Self {
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let row = Row {
            id,
            seed,
            outcome: Outcome::Fault,
            reason: message + ".",
            ending: Name::new_static(ending),
            obstacle: None,
            flown: None,
            oversampled: None,
        };
        Self { row, blocked_s: Vec::new(), errors: Vec::new() }
    }
}
