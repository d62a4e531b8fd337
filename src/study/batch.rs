//! Which runs to fly next. A study that may stop early, or that oversamples, goes in stages, and each
//! stage depends only on the rows of those before it. So jobs, order and resuming change nothing.

use std::collections::BTreeSet;
use std::io;

use super::rare::{self, Mixture};
use super::{Comparison, Folder, Results, RunId, Study, comparisons};

#[derive(Default)]
pub struct Batch {
    /// Those of this stage that have no row yet, in the order to fly them.
    pub runs: Vec<RunId>,
    /// For each cell, in a study of rare harm.
    pub(super) mixtures: Vec<Mixture>,
}

impl Batch {
    /// For a cluster's task. Only oversampling needs the others' rows.
    pub fn of_share(study: &Study, folder: &Folder, runs: Vec<RunId>) -> io::Result<Self> {
        if study.protocol.asks.rare.is_none() {
            return Ok(Self { runs, mixtures: Vec::new() });
        }
        let (mut batch, share) =
            (Results::read(study, folder)?.next_batch(), BTreeSet::from_iter(runs));
        batch.runs.retain(|id| share.contains(id));
        Ok(batch)
    }
}

impl Results {
    /// It has no runs once the study is finished.
    pub fn next_batch(&self) -> Batch {
        let design = &self.protocol.design;
        let mut runs = Vec::from_iter(design.runs().filter(|id| self.row(*id).is_none()));
        let first = runs.first().filter(|_| self.protocol.asks.rare.is_some());
        let Some(stage) = first.map(|id| rare::stage(design, id.replication)) else {
            return Batch { runs, mixtures: Vec::new() };
        };
        runs.retain(|id| rare::stage(design, id.replication) == stage);
        Batch {
            runs,
            mixtures: (0..design.cells.len())
                .map(|cell| Mixture::learn(self, cell, stage))
                .collect(),
        }
    }

    /// For each measure that has a `precision`, half the width of its widest interval.
    pub fn half_widths(&self) -> Vec<f64> {
        let (asks, compared) = (&self.protocol.asks, comparisons::of_primary(self));
        let half = |interval: Option<[f64; 2]>| {
            interval
                .map(|[low, high]| (high - low) / 2.0)
                .filter(|it| !it.is_nan())
                .unwrap_or(f64::INFINITY)
        };
        let measures = asks.primary.iter().take(asks.precision.len());
        let widest = measures.map(|measure| {
            let its = compared.iter().filter(|it: &&Comparison| it.measure.name == measure.name);
            let alone = || half(self.estimate(measure, 0).and_then(|it| it.interval));
            its.map(|it| half(it.interval)).reduce(f64::max).unwrap_or_else(alone)
        });
        widest.collect()
    }

    pub fn is_precise(&self) -> bool {
        self.half_widths()
            .iter()
            .zip(&self.protocol.asks.precision)
            .all(|(half, wanted)| half <= wanted)
    }
}
