//! What a study keeps of one run.

use serde::{Deserialize, Serialize};

use crate::run::{Journal, Measures, Outcome, Run};
use crate::seat::Name;
use crate::sim::{Event, EventKind};

/// Both count from 0 here, and from 1 wherever a user sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunId {
    pub cell: usize,
    pub replication: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub id: RunId,
    pub outcome: Outcome,
    pub reason: String,
    /// How it ended, in words that many runs share.
    pub ending: Name,
    /// What a failure is put down to, likewise.
    pub obstacle: Option<String>,
    /// `None` if the program panicked.
    pub flown: Option<Flown>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flown {
    pub sim_time_s: f64,
    pub time_limit_s: f64,
    pub digest: u64,
    pub measures: Measures,
    pub time_to_first_release_s: Option<f64>,
}

/// A row as it is saved, with what is only ever totalled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub row: Row,
    /// The pilots' seconds, by what kept them from attacking.
    pub blocked_s: Vec<(String, u32)>,
}

impl Row {
    /// `None` for a fault, whose figures say nothing about the mission.
    pub fn sound(&self) -> Option<&Flown> {
        self.flown.as_ref().filter(|_| self.outcome != Outcome::Fault)
    }
}

impl Record {
    /// Steps the run until it is settled, or `go_on` says no.
    pub(super) fn fly(id: RunId, run: &mut Run, mut go_on: impl FnMut(&Run) -> bool) -> Self {
        let (journal, mut events, mut first_release) = (Journal::default(), Vec::new(), None);
        while run.summary().is_none() && go_on(run) {
            events.clear();
            run.step(&journal, &mut events);
            let is_release = |event: &&Event| matches!(event.kind, EventKind::Release { .. });
            first_release = first_release.or(events.iter().find(is_release).map(|it| it.tick));
        }
        let summary = run.summary_now();
        let flown = Flown {
            sim_time_s: summary.sim_time_s,
            time_limit_s: run.setup().duration.seconds(),
            digest: summary.digest.0,
            measures: summary.measures,
            time_to_first_release_s: first_release.map(|tick| tick.seconds()),
        };
        let row = Row {
            id,
            outcome: summary.outcome,
            reason: summary.reason,
            ending: Name::new_static(run.ending()),
            obstacle: (summary.outcome == Outcome::Failure).then(|| run.obstacle()),
            flown: Some(flown),
        };
        Self { row, blocked_s: run.seconds_hindered().into_iter().collect() }
    }

    pub(super) fn panicked(id: RunId, message: &str) -> Self {
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let row = Row {
            id,
            outcome: Outcome::Fault,
            reason: format!("The program panicked: {message}."),
            ending: Name::new_static("the program panicked"),
            obstacle: None,
            flown: None,
        };
        Self { row, blocked_s: Vec::new() }
    }
}
