//! Estimates, their intervals, and tests.

mod distributions;
mod lines;
mod means;
mod prim;
mod rates;
mod sobol;
mod spread;

use self::distributions::coin_tail;
pub use self::distributions::normal_quantile;
pub use self::lines::slope;
pub use self::means::{
    FEWEST_EFFECTIVE_EVENTS, effective_events, mean, mean_of_cells, paired_means, paired_shares,
    weighted_rate,
};
pub use self::prim::{Limit, Point, boxes};
use self::rates::Pairs;
pub use self::rates::{bound_if_never, paired_rates, rate};
pub use self::sobol::{Block, Indices, sobol};
use self::spread::Spread;
pub use self::spread::{Ceiling, Summary};

/// Intervals miss this often.
pub const ALPHA: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub n: usize,
    pub value: f64,
    /// `None` if the values are too few for one that holds.
    pub interval: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub n: usize,
    pub value: f64,
    /// Two-sided, for the factor changing nothing, and not corrected for other comparisons.
    pub p: Option<f64>,
    doubt: Option<Doubt>,
}

/// What gives an interval at any level.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Doubt {
    Pairs(Pairs),
    Spread(Spread),
}

impl Estimate {
    pub fn raised(self, by: f64) -> Self {
        Self {
            value: self.value + by,
            interval: self.interval.map(|ends| ends.map(|it| it + by)),
            ..self
        }
    }
}

impl Difference {
    /// `None` if the values are too few for one that holds, or it is withheld.
    pub fn interval(&self, alpha: f64) -> Option<[f64; 2]> {
        self.doubt.map(|doubt| match doubt {
            Doubt::Pairs(pairs) => pairs.interval(alpha),
            Doubt::Spread(spread) => spread.interval(alpha),
        })
    }

    /// For values that were not independent, as the interval and the test take them to be.
    pub fn withheld(self) -> Self {
        Self { p: None, doubt: None, ..self }
    }
}

/// With the interval from order statistics. Infinity stands for a wait that never ended, so the
/// median or an end of its interval is infinite if too few did.
pub fn median(values: &[f64], alpha: f64) -> Option<Estimate> {
    let (mut sorted, n) = (values.to_vec(), values.len());
    sorted.sort_by(f64::total_cmp);
    let value = *sorted.get(n.checked_sub(1)? / 2)?;
    let ranks: Vec<usize> = (0..n / 2).collect();
    let outside = ranks.partition_point(|&rank| coin_tail(rank, n) <= alpha / 2.0);
    let interval = (outside > 0).then(|| [sorted[outside - 1], sorted[n - outside]]);
    Some(Estimate { n, value, interval })
}

/// Holm's correction: the chance of any false finding among them all is held to the level chosen.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&left, &right| p_values[left].total_cmp(&p_values[right]));
    let (mut corrected, mut highest) = (vec![0.0; order.len()], 0.0_f64);
    for (rank, &at) in order.iter().enumerate() {
        highest = highest.max(p_values[at] * (order.len() - rank) as f64);
        corrected[at] = highest.min(1.0);
    }
    corrected
}

fn average(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let n = values.len();
    (n > 0).then(|| values.sum::<f64>() / n as f64)
}
