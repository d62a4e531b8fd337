//! A study's rows in the table's order, and the estimates that come straight from them.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::statistics::{self, Estimate};
use super::{Folder, Identity, Kind, Measure, Method, Model, Protocol, Record, Row, Study};
use crate::problem::{Problem, Problems};
use crate::run::{self, Outcome};

/// A sampled factor's range is cut into this many parts for its plot.
const BINS: usize = 4;

pub struct Results {
    pub protocol: Arc<Protocol>,
    pub identity: Identity,
    /// `None` for rows of another model, since the mission may have changed since.
    pub mission_text: Option<String>,
    /// Where each saved line is that cannot be decoded, and why.
    pub unreadable: Vec<String>,
    /// By cell, then replication. `None` until it has been flown.
    rows: Vec<Option<Row>>,
    pub blocked: BTreeMap<String, Blocked>,
    /// The shortest time limit of any cell. Waits are compared up to it.
    pub horizon_s: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blocked {
    pub runs: usize,
    pub seconds: u64,
    pub seconds_in_failures: u64,
}

/// One point of a main-effect plot.
pub struct Effect {
    pub label: String,
    pub estimate: Option<Estimate>,
}

impl Results {
    /// With no rows yet.
    pub fn new(study: &Study) -> Self {
        let mission_text = Some(study.inputs.sources.text.clone());
        Self { mission_text, ..Self::empty(Arc::clone(&study.protocol), study.identity()) }
    }

    fn empty(protocol: Arc<Protocol>, identity: Identity) -> Self {
        let rows = vec![None; protocol.design.run_count()];
        let (mission_text, unreadable, blocked) = Default::default();
        Self {
            protocol,
            identity,
            mission_text,
            unreadable,
            rows,
            blocked,
            horizon_s: f64::INFINITY,
        }
    }

    pub fn read(study: &Study, folder: &Folder) -> io::Result<Self> {
        Self::new(study).with_rows_of(folder)
    }

    /// Of a folder from `Folder::as_stored`. It needs the study's file and nothing else.
    pub fn recall(file: &str, folder: &Folder) -> Result<Self, Problems> {
        let protocol = Protocol::load(file)?;
        folder.check_design(&protocol.design)?;
        let results = Self::empty(Arc::new(protocol), folder.identity().clone());
        let place = folder.path().display().to_string();
        let unread = |error| Problem::new(place, format!("cannot read its rows: {error}"));
        Ok(results.with_rows_of(folder).map_err(unread)?)
    }

    fn with_rows_of(mut self, folder: &Folder) -> io::Result<Self> {
        self.unreadable = folder.each_record(|record| self.add(record))?;
        Ok(self)
    }

    /// Whether this program would fly the same rows.
    pub fn is_repeatable(&self) -> bool {
        self.identity.model == Model::CURRENT
    }

    /// False if the release that flew the rows did not have it.
    pub fn holds(&self, measure: &run::Measure) -> bool {
        let first = self.rows().find_map(|row| row.flown.as_ref());
        first.is_none_or(|flown| flown.value(measure).is_some())
    }

    /// A run that is already here is not counted again.
    pub fn add(&mut self, Record { row, blocked_s }: Record) {
        let place = self.protocol.design.place(row.id);
        let Some(place) = place.filter(|&place| self.rows[place].is_none()) else { return };
        if let Some(flown) = row.sound() {
            self.horizon_s = self.horizon_s.min(flown.time_limit_s);
            for (condition, seconds) in blocked_s {
                let total = self.blocked.entry(condition).or_default();
                total.runs += 1;
                total.seconds += u64::from(seconds);
                if row.outcome == Outcome::Failure {
                    total.seconds_in_failures += u64::from(seconds);
                }
            }
        }
        self.rows[place] = Some(row);
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().flatten()
    }

    pub fn missing(&self) -> usize {
        self.rows.len() - self.rows().count()
    }

    pub fn cell(&self, cell: usize) -> impl Iterator<Item = &Row> + Clone {
        let replications = self.protocol.design.replications;
        self.rows[cell * replications..][..replications].iter().flatten()
    }

    pub fn faults(&self, cell: usize) -> usize {
        self.cell(cell).filter(|row| row.outcome == Outcome::Fault).count()
    }

    /// Of the cell's runs that did not fault.
    pub fn values(&self, measure: &Measure, cell: usize) -> Vec<f64> {
        self.cell(cell).filter_map(|row| measure.of(row)).collect()
    }

    /// A rate, a mean, or for a wait the median.
    pub fn estimate(&self, measure: &Measure, cell: usize) -> Option<Estimate> {
        let values = self.values(measure, cell);
        match measure.kind {
            Kind::Wait => statistics::median(&values),
            Kind::Rate | Kind::Count | Kind::Seconds => rate_or_mean(measure.kind, &values),
        }
    }

    /// For each replication, the mean over `cells`, or `None` if any of those runs faulted.
    pub(super) fn by_replication(&self, measure: &Measure, cells: &[usize]) -> Vec<Option<f64>> {
        let replications = self.protocol.design.replications;
        let mean = |replication: usize| {
            let value = |cell: &usize| {
                let row = self.rows[cell * replications + replication].as_ref()?;
                Some(self.capped(measure, measure.of(row)?))
            };
            Some(cells.iter().map(value).sum::<Option<f64>>()? / cells.len() as f64)
        };
        (0..replications).map(mean).collect()
    }

    pub(super) fn cell_mean(&self, measure: &Measure, cell: usize) -> Option<f64> {
        let values = self.values(measure, cell).into_iter();
        statistics::average(&values.map(|value| self.capped(measure, value)).collect::<Vec<_>>())
    }

    /// The mean of waits that are cut off at the horizon is their restricted mean.
    fn capped(&self, measure: &Measure, value: f64) -> f64 {
        if measure.kind == Kind::Wait { value.min(self.horizon_s) } else { value }
    }

    /// The measure at each level of a factor, averaged over the other factors. What is sampled is
    /// the replication in a factorial design, and the cell in a Latin hypercube.
    pub fn main_effect(&self, measure: &Measure, factor: usize) -> Vec<Effect> {
        let design = &self.protocol.design;
        let (levels, sampled) = (&design.factors[factor].levels, design.factors[factor].sampled);
        let points = if sampled { BINS.min(levels.len()) } else { levels.len() };
        let effect = |point: usize| {
            let span = point * levels.len() / points..(point + 1) * levels.len() / points;
            let within = |cell: &usize| span.contains(&design.cells[*cell][factor]);
            let cells: Vec<usize> = (0..design.cells.len()).filter(within).collect();
            let values: Vec<f64> = match design.method {
                Method::Factorial => {
                    self.by_replication(measure, &cells).into_iter().flatten().collect()
                }
                Method::LatinHypercube => {
                    cells.iter().filter_map(|&cell| self.cell_mean(measure, cell)).collect()
                }
            };
            let label = match &levels[span] {
                [_, .., last] => format!("≤ {}", last.text()),
                only => only[0].text(),
            };
            Effect { label, estimate: rate_or_mean(measure.kind, &values) }
        };
        (0..points).map(effect).collect()
    }
}

fn rate_or_mean(kind: Kind, values: &[f64]) -> Option<Estimate> {
    if kind == Kind::Rate {
        return statistics::rate(values);
    }
    // No measure can be negative.
    let estimate = statistics::mean(values)?;
    Some(Estimate {
        interval: estimate.interval.map(|ends| ends.map(|end| end.max(0.0))),
        ..estimate
    })
}
