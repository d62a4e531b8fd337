//! A study's rows in the table's order, and the estimates that come straight from them.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::statistics::{self, Estimate};
use super::{Folder, Kind, Measure, Method, Record, Row, Study};
use crate::run::Outcome;

/// A sampled factor's range is cut into this many parts for its plot.
const BINS: usize = 4;

pub struct Results {
    pub study: Arc<Study>,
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
    pub fn new(study: Arc<Study>) -> Self {
        let rows = vec![None; study.design.run_count()];
        Self { study, rows, blocked: BTreeMap::new(), horizon_s: f64::INFINITY }
    }

    pub fn read(study: Arc<Study>, folder: &Folder) -> io::Result<Self> {
        let mut results = Self::new(study);
        folder.each_record(|record| results.add(record))?;
        Ok(results)
    }

    /// A run that is already here is not counted again.
    pub fn add(&mut self, Record { row, blocked_s }: Record) {
        let place = self.study.design.place(row.id);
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
        let replications = self.study.design.replications;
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
            kind => rate_or_mean(kind, &values),
        }
    }

    /// For each replication, the mean over `cells`, or `None` if any of those runs faulted.
    pub(super) fn by_replication(&self, measure: &Measure, cells: &[usize]) -> Vec<Option<f64>> {
        let replications = self.study.design.replications;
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
        let design = &self.study.design;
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
