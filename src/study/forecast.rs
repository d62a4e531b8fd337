//! Estimates a study's time, its disk and the runs that it needs, from a few of them.

use std::time::{Duration, Instant};

use super::format::RowFormat;
use super::statistics::{self, Ceiling, Summary, normal_quantile};
use super::{Kind, Measure, Method, Record, RunId, Study};
use crate::geo::math::square;
use crate::run::Run;

const MOST_PAIRS: usize = 30;
/// No pair is begun after this long, and no run goes on for longer.
const PILOT_TIME: Duration = Duration::from_secs(3);
const MOST_TRIES: usize = 150;
/// Beyond this many runs the normal interval is near enough.
const MOST_SUPPOSED: usize = 20_000;
const FEWEST_PAIRS: usize = 3;
/// With no `precision`, a rate is wanted to within this, and anything else to this share of its mean.
const USUAL_PRECISION: f64 = 0.05;
/// A row's share of the saved rows, the CSV and the Parquet file, over its saved size alone.
const COPIES: f64 = 1.6;
const REPORT_BYTES: f64 = 100e3;

pub struct Forecast {
    pub samples: usize,
    /// For one run on one core.
    pub run_s: f64,
    /// For the whole study.
    pub disk_bytes: u64,
    pub needs: Vec<Need>,
}

/// What one primary measure takes.
pub struct Need {
    pub measure: Measure,
    pub half_width: f64,
    /// Replications of a factorial, and otherwise runs in all.
    pub count: usize,
    /// What the study as written would give.
    pub planned_half_width: f64,
}

impl Forecast {
    /// A factorial's first and last cells are flown in pairs, and any other design's cells in turn.
    /// A sample that is slow is cut short, and taken to go on until the mission's time limit.
    pub fn of(study: &Study) -> Self {
        let (design, began) = (study.design(), Instant::now());
        let (cells, format) = (design.free_cells(), RowFormat::of(&study.identity()));
        let (mut total_s, mut total_bytes, mut pairs) = (0.0, 0, Vec::new());
        while pairs.len() < MOST_PAIRS && (pairs.is_empty() || began.elapsed() < PILOT_TIME) {
            let ids = [0, 1].map(|side| {
                let (cell, replication) = match design.method {
                    Method::Factorial if cells > 1 => (side * (cells - 1), pairs.len()),
                    Method::Factorial | Method::LatinHypercube | Method::Sobol => {
                        ((2 * pairs.len() + side) % cells, (2 * pairs.len() + side) / cells)
                    }
                };
                RunId { cell, replication }
            });
            pairs.push(ids.map(|id| {
                let (record, run_s, is_whole) = timed(study, id);
                (total_s, total_bytes) =
                    (total_s + run_s, total_bytes + format.encode(&record).len());
                is_whole.then_some(record)
            }));
        }
        let (samples, asks) = (2 * pairs.len(), &study.protocol.asks);
        let row_bytes = COPIES * total_bytes as f64 / samples as f64;
        let needs = asks.primary.iter().enumerate().filter(|_| asks.rare.is_none());
        Self {
            samples,
            run_s: total_s / samples as f64,
            disk_bytes: (REPORT_BYTES + row_bytes * design.run_count() as f64) as u64,
            needs: needs
                .filter_map(|(at, it)| need(study, it, asks.precision.get(at), &pairs))
                .collect(),
        }
    }
}

/// With its seconds, and whether it was flown to its end.
fn timed(study: &Study, id: RunId) -> (Record, f64, bool) {
    let (began, mut share_flown) = (Instant::now(), 1.0);
    let (record, _) = study.fly_while(id, None, |run: &Run| {
        let is_slow = run.tick().is_whole_second() && began.elapsed() > PILOT_TIME;
        if is_slow && run.summary().is_none() {
            share_flown = run.tick().seconds() / run.setup().duration.seconds();
        }
        !is_slow
    });
    (record, began.elapsed().as_secs_f64() / share_flown, share_flown == 1.0)
}

fn need(
    study: &Study,
    measure: &Measure,
    wanted: Option<&f64>,
    pairs: &[[Option<Record>; 2]],
) -> Option<Need> {
    let value = |record: &Option<Record>| {
        let row = &record.as_ref()?.row;
        Some(measure.of(row)?).map(|it| {
            if it.is_finite() { it } else { row.flown.as_ref().map_or(0.0, |it| it.time_limit_s) }
        })
    };
    let pairs =
        Vec::from_iter(pairs.iter().filter_map(|[one, other]| Some([value(one)?, value(other)?])));
    let all = Summary::of(pairs.as_flattened().iter().copied())
        .filter(|_| pairs.len() >= FEWEST_PAIRS)?;
    let changes = Summary::of(pairs.iter().map(|[before, after]| after - before))?;
    let design = study.design();
    let (spread, times, planned) = match design.method {
        Method::Factorial if design.cells.len() > 1 => (changes, 1.0, design.replications),
        Method::Factorial => (all, 1.0, design.replications),
        // The rise of a line, over points that are spread evenly.
        Method::LatinHypercube | Method::Sobol => {
            (all, 12.0, design.free_cells() * design.replications)
        }
    };
    // So few runs may well show no failure, so one is supposed.
    let unseen = if measure.kind == Kind::Rate { 1.0 / (spread.runs + 1) as f64 } else { 0.0 };
    let reach =
        normal_quantile(study.protocol.asks.alpha()) * (times * (spread.variance + unseen)).sqrt();
    let scale = if measure.kind == Kind::Rate { 1.0 } else { all.mean.abs() };
    let half_width =
        Some(wanted.copied().unwrap_or(USUAL_PRECISION * scale)).filter(|it| *it > 0.0)?;
    let normal = |count: usize| reach / (count as f64).sqrt();
    let half = |count| {
        reported_half_width(study, measure, &pairs, count)
            .map_or(normal(count), |it| it.max(normal(count)))
    };
    let counts =
        std::iter::successors(Some((square(reach / half_width).ceil() as usize).max(2)), |it| {
            Some(it + it.div_ceil(10))
        });
    let count = counts.take(MOST_TRIES).find(|count| half(*count) <= half_width)?;
    Some(Need { measure: measure.clone(), half_width, count, planned_half_width: half(planned) })
}

/// What a factorial's report would give, were its runs these over and over. It allows for a rare run,
/// so in a small study it is much wider than the normal interval.
fn reported_half_width(
    study: &Study,
    measure: &Measure,
    pairs: &[[f64; 2]],
    count: usize,
) -> Option<f64> {
    let (design, alpha) = (study.design(), study.protocol.asks.alpha());
    let all = Summary::of(pairs.as_flattened().iter().copied())
        .filter(|_| design.method == Method::Factorial && count <= MOST_SUPPOSED)?;
    let pairs = Vec::from_iter(
        pairs.iter().map(|it| it.map(|it| it - all.lowest.min(0.0))).cycle().take(count),
    );
    let ceiling = match measure.kind {
        Kind::Rate => Ceiling::At(1.0),
        Kind::Seconds | Kind::Wait => Ceiling::At(all.highest),
        Kind::Count | Kind::Value => Ceiling::Above(0.0),
    };
    let interval = match (design.cells.len(), measure.kind == Kind::Rate) {
        (1, _) => statistics::mean(&pairs.as_flattened()[..count], ceiling, alpha)?.interval,
        (_, true) => statistics::paired_rates(&pairs)?.interval(alpha),
        (_, false) => statistics::paired_means(&pairs, ceiling)?.interval(alpha),
    };
    Some(interval.map_or(f64::INFINITY, |[low, high]| (high - low) / 2.0))
}
