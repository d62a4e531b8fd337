//! Means, and differences between the means of paired runs.

use super::distributions::student_p;
use super::spread::{Ceiling, Spread, Summary, Term};
use super::{ALPHA, Difference, Doubt, Estimate};
use crate::geo::math::{pow, square};

/// With fewer, the runs say little of what heavier ones they have missed.
pub const FEWEST_EFFECTIVE_EVENTS: f64 = 15.0;

pub fn mean(values: &[f64], ceiling: Ceiling, alpha: f64) -> Option<Estimate> {
    mean_of_cells(values.iter().copied().map(Summary::single), ceiling, alpha)
}

/// How many events of equal weight would say as much as these.
pub fn effective_events(values: &[f64]) -> f64 {
    let squares: f64 = values.iter().copied().map(square).sum();
    if squares > 0.0 { square(values.iter().sum()) / squares } else { 0.0 }
}

/// From each run's weight if it had the event, and otherwise 0. One more such run is allowed for, of
/// twice the greatest weight seen; or if few were seen, of the `heaviest` that any can have.
pub fn weighted_rate(values: &[f64], heaviest: f64) -> Option<Estimate> {
    let seen = values.iter().copied().fold(0.0, f64::max);
    let is_sampled_well = effective_events(values) >= FEWEST_EFFECTIVE_EVENTS;
    let ceiling = if is_sampled_well { heaviest.min(2.0 * seen) } else { heaviest };
    let found = mean(values, Ceiling::At(ceiling), ALPHA)?;
    Some(Estimate { interval: found.interval.map(|ends| ends.map(|it| it.min(1.0))), ..found })
}

/// Of cells that were sampled, each with seeds of its own.
pub fn mean_of_cells(
    cells: impl ExactSizeIterator<Item = Summary> + Clone,
    ceiling: Ceiling,
    alpha: f64,
) -> Option<Estimate> {
    let (all, n) = (Summary::pooled(cells.clone())?, cells.len());
    let interval = ceiling
        .over(all)
        .filter(|_| n > 1)
        .map(|top| spread(all.mean, cells, [0.0, top], [0.0, ceiling.limit()]).interval(alpha));
    Some(Estimate { n, value: all.mean, interval })
}

/// From each pair's values, before and after, with the paired t test.
pub fn paired_means(pairs: &[[f64; 2]], ceiling: Ceiling) -> Option<Difference> {
    let reach =
        || Some([-greatest_rise(pairs, [1, 0], ceiling)?, greatest_rise(pairs, [0, 1], ceiling)?]);
    paired(pairs, reach(), ceiling.limit())
}

/// Likewise for shares of several runs that have one seed, which may all go one way together.
pub fn paired_shares(pairs: &[[f64; 2]]) -> Option<Difference> {
    paired(pairs, (pairs.len() > 1).then_some([-1.0, 1.0]), 1.0)
}

/// What one more pair is taken to rise by at most. One of its runs is extreme, and not both.
fn greatest_rise(pairs: &[[f64; 2]], [from, to]: [usize; 2], ceiling: Ceiling) -> Option<f64> {
    let rises = pairs.iter().map(|pair| pair[to] - pair[from]);
    let [from, to] = [from, to].map(|side| Summary::of(pairs.iter().map(|pair| pair[side])));
    let (from, to) = (from?, to?);
    let to_its_ceiling = match ceiling {
        Ceiling::At(_) => ceiling.over(to)? - from.lowest,
        Ceiling::Above(_) => ceiling.over(Summary { highest: rises.reduce(f64::max)?, ..to })?,
    };
    let from_nothing = to.mean;
    Some(to_its_ceiling.max(from_nothing))
}

/// `reach` is what one more pair could differ by, and `limit` the most that the means can.
fn paired(pairs: &[[f64; 2]], reach: Option<[f64; 2]>, limit: f64) -> Option<Difference> {
    let differences = pairs.iter().map(|[before, after]| after - before);
    let (all, parts) =
        (Summary::of(differences.clone())?, differences.clone().map(Summary::single));
    let doubt = reach.map(|reach| Doubt::Spread(spread(all.mean, parts, reach, [-limit, limit])));
    let (n, differing) = (pairs.len(), differences.filter(|&one| one != 0.0).count());
    let by_student = match (all.variance / n as f64).sqrt() {
        0.0 => 0.0,
        standard_error => student_p(n as f64 - 1.0, all.mean / standard_error),
    };
    // A few pairs can differ by much the same, and chance alone points them one way this often.
    let all_one_way = pow(0.5, differing.saturating_sub(1) as f64);
    Some(Difference { n, value: all.mean, p: Some(by_student.max(all_one_way)), doubt })
}

fn spread(
    mean: f64,
    parts: impl ExactSizeIterator<Item = Summary>,
    reach: [f64; 2],
    possible: [f64; 2],
) -> Spread {
    let (n, freedom) = (parts.len() as f64, parts.len() - 1);
    let (weight, pull) = (1.0 / n, (n / (n - 1.0)).sqrt());
    let term = |summary: Summary| Term {
        weight,
        fitted: mean,
        error: pull * (summary.mean - mean),
        summary,
    };
    Spread::new(mean, parts.map(term), freedom, reach, possible)
}
