//! Sobol's indices, from Saltelli's design: his estimator for the first order, and Jansen's for the total.
//!
//! A run's luck would pass for an effect of whichever factor was changed. So each square is replaced by
//! the product of two different replications, whose luck is independent and cancels.

use super::distributions::student_quantile;
use super::spread::{Summary, within};
use super::{ALPHA, Estimate, average};
use crate::geo::math::square;

const FEWEST_BLOCKS: usize = 16;

/// Each replication's value at two independent points, and at the first with each factor in turn
/// taken from the second.
pub struct Block {
    pub first: Vec<f64>,
    pub second: Vec<f64>,
    pub mixed: Vec<Vec<f64>>,
}

/// Each is a share of the variance between runs.
pub struct Indices {
    /// For each factor: alone, and with all its interactions.
    pub factors: Vec<[Estimate; 2]>,
    /// What no factor accounts for. It takes two replications to tell.
    pub luck: Option<Estimate>,
}

fn mean(values: &[f64]) -> f64 {
    average(values.iter().copied()).unwrap_or(0.0)
}

/// `None` if nothing varies.
pub fn sobol(blocks: &[Block]) -> Option<Indices> {
    let middle = average(blocks.iter().map(|it| mean(&it.first).midpoint(mean(&it.second))))?;
    let variance = |block: &Block| {
        let both = block.first.iter().chain(&block.second);
        both.map(|value| square(value - middle)).sum::<f64>() / (2 * block.first.len()) as f64
    };
    let variances = Vec::from_iter(blocks.iter().map(variance));
    let start = blocks[0].first[0];
    blocks.iter().flat_map(|it| it.first.iter().chain(&it.second)).find(|it| **it != start)?;
    let share = |part: &dyn Fn(&Block) -> f64| {
        share_of(&Vec::from_iter(blocks.iter().map(part)), &variances)
    };
    let factor = |factor: usize| {
        let alone =
            |it: &Block| (mean(&it.second) - middle) * (mean(&it.mixed[factor]) - mean(&it.first));
        [share(&alone), share(&|it| square_without_luck(&it.first, &it.mixed[factor]) / 2.0)]
    };
    let scatter =
        |values: &[f64]| Summary::of(values.iter().copied()).map_or(0.0, |it| it.variance);
    let luck = (blocks[0].first.len() > 1)
        .then(|| share(&|it| scatter(&it.first).midpoint(scatter(&it.second))));
    Some(Indices { factors: (0..blocks[0].mixed.len()).map(factor).collect(), luck })
}

/// Of the difference between two points' means. With one replication only the shared seed holds luck down.
fn square_without_luck(one: &[f64], other: &[f64]) -> f64 {
    let (differences, count) =
        (one.iter().zip(other).map(|(one, other)| one - other), one.len() as f64);
    let (sum, squares) = (differences.clone().sum::<f64>(), differences.map(square).sum::<f64>());
    if one.len() == 1 { squares } else { (square(sum) - squares) / (count * (count - 1.0)) }
}

/// The ratio of the two sums. Its interval allows for one more block, as far out as any, or as the largest of `wholes`.
fn share_of(parts: &[f64], wholes: &[f64]) -> Estimate {
    let (n, whole) = (parts.len(), wholes.iter().sum::<f64>());
    let share = parts.iter().sum::<f64>() / whole;
    let errors = parts.iter().zip(wholes).map(|(part, whole)| square(part - share * whole));
    let surprise = errors.clone().chain(wholes.iter().copied().map(square)).fold(0.0, f64::max);
    let standard_error = (errors.sum::<f64>() + surprise).sqrt() / whole;
    let value = within(share, [0.0, 1.0]);
    let interval = (n >= FEWEST_BLOCKS).then(|| {
        let half = student_quantile(n as f64 - 1.0, ALPHA) * standard_error;
        [value - half, value + half].map(|end| within(end, [0.0, 1.0]))
    });
    Estimate { n, value, interval }
}
