//! One measure's values, arranged for comparing cells and for averaging over them.

use std::cell::OnceCell;

use super::statistics::{self, Ceiling, Difference, Estimate, Summary};
use super::{Kind, Measure, Method, Results};

/// A sampled factor's range is cut into this many parts for its plot.
const BINS: usize = 4;

pub struct Sample<'r> {
    results: &'r Results,
    measure: &'r Measure,
    /// Of a time.
    pub restriction_s: Option<f64>,
    ceiling: Ceiling,
    floor: f64,
    /// By cell, then replication: from the floor, and none above the ceiling. `None` for a fault or a gap.
    values: Vec<Option<f64>>,
    summaries: OnceCell<Vec<Option<Summary>>>,
}

/// One point of a main-effect plot.
pub struct Effect {
    pub label: String,
    pub estimate: Option<Estimate>,
}

impl<'r> Sample<'r> {
    pub fn new(results: &'r Results, measure: &'r Measure) -> Self {
        let (restriction_s, floor) = (results.restriction_s(measure), results.floor(measure));
        let ceiling = match measure.kind {
            Kind::Rate => Ceiling::At(1.0),
            Kind::Count | Kind::Seconds | Kind::Wait | Kind::Value => {
                restriction_s.map_or(Ceiling::Above(results.highest(measure) - floor), Ceiling::At)
            }
        };
        let restricted = |value: f64| restriction_s.map_or(value - floor, |most| value.min(most));
        let values = results.places().map(|row| measure.of(row?).map(restricted)).collect();
        Self { results, measure, restriction_s, ceiling, floor, values, summaries: OnceCell::new() }
    }

    /// By replication.
    pub(super) fn cell(&self, cell: usize) -> &[Option<f64>] {
        let replications = self.results.protocol.design.replications;
        &self.values[cell * replications..][..replications]
    }

    /// Each side's mean, over the replications that `paired` has.
    pub(super) fn means(&self, sides: &[Vec<usize>; 2]) -> [f64; 2] {
        let pairs = self.pairs(sides);
        [0, 1].map(|side| {
            self.floor + pairs.iter().map(|it| it[side]).sum::<f64>() / pairs.len() as f64
        })
    }

    fn pairs(&self, sides: &[Vec<usize>; 2]) -> Vec<[f64; 2]> {
        let [before, after] = sides.each_ref().map(|cells| self.by_replication(cells));
        before.zip(after).filter_map(|(before, after)| Some([before?, after?])).collect()
    }

    /// Between each replication's mean over the cells before, and over those after.
    pub fn paired(&self, sides: &[Vec<usize>; 2]) -> Option<Difference> {
        let pairs = self.pairs(sides);
        match self.measure.kind {
            Kind::Rate if sides[0].len() == 1 => statistics::paired_rates(&pairs),
            Kind::Rate => statistics::paired_shares(&pairs),
            Kind::Count | Kind::Value => {
                let larger = Vec::from_iter(pairs.iter().map(|[before, after]| before.max(*after)));
                statistics::paired_means(&pairs, self.results.count_ceiling(self.measure, &larger))
            }
            Kind::Seconds | Kind::Wait => statistics::paired_means(&pairs, self.ceiling),
        }
    }

    /// Along cells of a hypercube, each with its place from 0 (before) to 1 (after).
    pub fn line(&self, cells: &[(usize, f64)]) -> Option<Difference> {
        let point = |&(cell, place): &(usize, f64)| Some((place, self.summary(cell)?));
        let points: Vec<_> = cells.iter().filter_map(point).collect();
        let slope = statistics::slope(&points, self.ceiling)?;
        Some(if self.results.has_linked_cells() { slope.withheld() } else { slope })
    }

    /// The measure at each level of a factor, averaged over the other factors.
    pub fn main_effect(&self, factor: usize) -> Vec<Effect> {
        let design = &self.results.protocol.design;
        let (levels, sampled) = (&design.factors[factor].levels, design.factors[factor].sampled);
        let points = if sampled { BINS.min(levels.len()) } else { levels.len() };
        let effect = |point: usize| {
            let span = point * levels.len() / points..(point + 1) * levels.len() / points;
            let within = |cell: &usize| span.contains(&design.cells[*cell][factor]);
            let cells: Vec<usize> = (0..design.free_cells()).filter(within).collect();
            let label = match &levels[span] {
                [_, .., last] => format!("≤ {}", design.factors[factor].words(last)),
                only => only[0].text(),
            };
            Effect { label, estimate: self.over(&cells).map(|it| it.raised(self.floor)) }
        };
        (0..points).map(effect).collect()
    }

    /// What is sampled is the replication in a factorial design, and the cell in a Latin hypercube.
    fn over(&self, cells: &[usize]) -> Option<Estimate> {
        let alpha = self.results.protocol.asks.alpha();
        match self.results.protocol.design.method {
            Method::Factorial => {
                let values: Vec<f64> = self.by_replication(cells).flatten().collect();
                match self.measure.kind == Kind::Rate && cells.len() == 1 {
                    true => statistics::rate(&values, alpha),
                    false => statistics::mean(&values, self.ceiling, alpha),
                }
            }
            Method::LatinHypercube | Method::Sobol => {
                let cells: Vec<_> = cells.iter().filter_map(|&cell| self.summary(cell)).collect();
                let mean = statistics::mean_of_cells(cells.into_iter(), self.ceiling, alpha)?;
                let interval = mean.interval.filter(|_| !self.results.has_linked_cells());
                Some(Estimate { interval, ..mean })
            }
        }
    }

    /// For each replication, the mean over `cells`, or `None` if any of those runs faulted.
    fn by_replication(&self, cells: &[usize]) -> impl Iterator<Item = Option<f64>> {
        let replications = self.results.protocol.design.replications;
        (0..replications).map(move |replication| {
            let values = cells.iter().map(|cell| self.values[cell * replications + replication]);
            Some(values.sum::<Option<f64>>()? / cells.len() as f64)
        })
    }

    fn summary(&self, cell: usize) -> Option<Summary> {
        let summarise = |values: &[Option<f64>]| {
            Summary::of(Vec::from_iter(values.iter().flatten().copied()).into_iter())
        };
        let cells = self.values.chunks(self.results.protocol.design.replications);
        self.summaries.get_or_init(|| cells.map(summarise).collect())[cell]
    }
}
