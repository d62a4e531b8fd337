//! The interval of a weighted sum of runs: a mean, a difference in means, or a slope.
//!
//! Student's interval knows only the runs that were seen, so it is far too narrow when a rare run
//! matters and the sample has none. Each end here also allows for one more run at the limit of what
//! is possible, and for skew, as Fay and Feuer's gamma interval does for a sum of counts.

use super::average;
use super::distributions::{normal_quantile, student_quantile};
use crate::geo::math::square;

/// A count has no ceiling, so one is supposed: this far above the highest seen, and two deviations.
/// It covers a bomb that kills five at once in a few runs, when the sample has none of those runs.
const COUNT_MARGIN: f64 = 4.0;
/// Fewer runs say too little about how high a count can go.
const FEWEST_COUNTS: usize = 5;

/// The most that a run can give. The least is always 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ceiling {
    At(f64),
    /// Not known, but above this, which other runs gave.
    Above(f64),
}

/// Of some runs that are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub runs: usize,
    pub mean: f64,
    /// Of the runs, and 0 for a single one.
    pub variance: f64,
    pub lowest: f64,
    pub highest: f64,
}

/// One independent part of the sum: a run, a pair or a cell.
pub struct Term {
    pub weight: f64,
    /// What the mean or the line expects of it.
    pub fitted: f64,
    /// How far it is from that, made larger for its own pull on the fit.
    pub error: f64,
    pub summary: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    sum: f64,
    pub standard_error: f64,
    pub freedom: f64,
    /// Below, then above.
    tails: [Tail; 2],
    possible: [f64; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tail {
    /// How far one more run could move the sum this way.
    surprise: f64,
    /// Of the errors that point this way. Those that do not would only thin this tail.
    cubes: f64,
}

impl Ceiling {
    /// The most that is possible.
    pub(super) fn limit(self) -> f64 {
        match self {
            Self::At(limit) => limit,
            Self::Above(_) => f64::INFINITY,
        }
    }

    /// The most that one more run is taken to give, or `None` if these are too few to say.
    pub(super) fn over(self, seen: Summary) -> Option<f64> {
        match self {
            Self::At(limit) => (seen.runs > 1).then_some(limit),
            Self::Above(elsewhere) => (seen.runs >= FEWEST_COUNTS)
                .then(|| seen.highest.max(elsewhere) + COUNT_MARGIN + 2.0 * seen.variance.sqrt()),
        }
    }
}

impl Summary {
    pub fn of(values: impl ExactSizeIterator<Item = f64> + Clone) -> Option<Self> {
        Self::pooled(values.map(Self::single))
    }

    pub(super) fn single(value: f64) -> Self {
        Self { runs: 1, mean: value, variance: 0.0, lowest: value, highest: value }
    }

    /// Each part counts alike in the mean, however many runs it has.
    pub(super) fn pooled(parts: impl ExactSizeIterator<Item = Self> + Clone) -> Option<Self> {
        let mean = average(parts.clone().map(|part| part.mean))?;
        let (mut runs, mut squares) = (0, 0.0);
        let [mut lowest, mut highest] = [f64::INFINITY, f64::NEG_INFINITY];
        for part in parts {
            runs += part.runs;
            squares += (part.runs - 1) as f64 * part.variance;
            squares += part.runs as f64 * square(part.mean - mean);
            (lowest, highest) = (lowest.min(part.lowest), highest.max(part.highest));
        }
        // Rounding in the sum must not take the mean of equal values away from them.
        let mean = within(mean, [lowest, highest]);
        Some(Self { runs, mean, variance: squares / (runs - 1).max(1) as f64, lowest, highest })
    }
}

impl Spread {
    /// One more run could give anything in `reach`, and the sum anything in `possible`.
    pub fn new(
        sum: f64,
        terms: impl Iterator<Item = Term>,
        freedom: usize,
        reach: [f64; 2],
        possible: [f64; 2],
    ) -> Self {
        let (mut tails, mut all_runs) = ([Tail::default(); 2], 0.0);
        let (mut among_terms, mut among_runs) = (0.0, 0.0);
        for Term { weight, fitted, error, summary } in terms {
            let (runs, error) = (summary.runs as f64, weight * error);
            all_runs += runs;
            among_terms += square(error);
            among_runs += square(weight) * summary.variance / runs;
            tails[usize::from(error > 0.0)].cubes += square(error) * error.abs();
            for extreme in reach {
                let shift = weight * (extreme - within(fitted, reach)) / runs;
                let tail = &mut tails[usize::from(shift > 0.0)];
                tail.surprise = tail.surprise.max(shift.abs());
            }
        }
        tails.iter_mut().for_each(|tail| tail.surprise *= all_runs / (all_runs + 1.0));
        // A few cells can agree by chance more closely than their own runs allow.
        let standard_error = f64::max(among_terms, among_runs).sqrt();
        Self { sum, standard_error, freedom: freedom as f64, tails, possible }
    }

    pub fn interval(&self, alpha: f64) -> [f64; 2] {
        let (z, t) = (normal_quantile(alpha), student_quantile(self.freedom, alpha));
        let [below, above] = self.tails.map(|tail| tail.reach(self.standard_error, z));
        // About a possible value, so that a sum beyond the limit does not close the interval on it.
        let (value, half) = (within(self.sum, self.possible), t * self.standard_error);
        let [low, high] =
            [(value - half).min(self.sum - below), (value + half).max(self.sum + above)];
        [low.max(self.possible[0]), high.min(self.possible[1])]
    }
}

/// Unlike `clamp`, it cannot panic on the figures of a damaged row.
pub fn within(value: f64, [low, high]: [f64; 2]) -> f64 {
    value.max(low).min(high)
}

impl Tail {
    /// By Wilson and Hilferty's quantile of the gamma distribution that has these three moments.
    fn reach(self, standard_error: f64, z: f64) -> f64 {
        let variance = square(standard_error) + square(self.surprise);
        let cubes = self.cubes + square(self.surprise) * self.surprise;
        if cubes == 0.0 {
            return 0.0;
        }
        let sixth_of_skew = cubes / (3.0 * variance * variance.sqrt());
        let step = sixth_of_skew * (z - sixth_of_skew);
        let deviations = (z - sixth_of_skew) * (1.0 + step + square(step) / 3.0);
        self.surprise + deviations * variance.sqrt()
    }
}
