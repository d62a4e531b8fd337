//! Rates, and differences between the rates of paired runs.

use super::distributions::{coin_tail, exact_top, normal_quantile};
use super::{Difference, Doubt, Estimate, average};
use crate::geo::math::{pow, square};

/// With fewer of either outcome, Wilson's interval can hold as seldom as 79% of the time.
const FEWEST_FOR_WILSON: usize = 10;
/// Tango's fails in the same way where few pairs stand between the difference and its limit.
const FEWEST_FOR_TANGO: usize = 20;
const HALVINGS: usize = 50;

/// How many pairs rose from 0 to 1, and how many fell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairs {
    n: usize,
    rose: usize,
    fell: usize,
}

/// From each run's 0 or 1: Wilson's interval, or Clopper and Pearson's if either is rare.
pub fn rate(values: &[f64], alpha: f64) -> Option<Estimate> {
    let (value, n) = (average(values.iter().copied())?, values.len());
    let hits = values.iter().filter(|&&one| one > 0.0).count();
    let interval = match hits.min(n - hits) < FEWEST_FOR_WILSON {
        true => [1.0 - exact_top(n - hits, n, alpha), exact_top(hits, n, alpha)],
        false => wilson(value, n as f64, alpha),
    };
    Some(Estimate { n, value, interval: Some(interval) })
}

fn wilson(rate: f64, n: f64, alpha: f64) -> [f64; 2] {
    let z = normal_quantile(alpha);
    let shrink = 1.0 + z * z / n;
    let middle = (rate + z * z / (2.0 * n)) / shrink;
    let half = z * (rate * (1.0 - rate) / n + square(z / (2.0 * n))).sqrt() / shrink;
    [middle - half, middle + half]
}

/// The exact one-sided bound on the rate of something that was not seen in `n` runs.
pub fn bound_if_never(n: usize, alpha: f64) -> f64 {
    1.0 - pow(alpha, 1.0 / n as f64)
}

/// From each pair's 0 or 1, before and after: Tango's score interval and McNemar's exact test.
pub fn paired_rates(pairs: &[[f64; 2]]) -> Option<Difference> {
    let (value, n) = (average(pairs.iter().map(|[before, after]| after - before))?, pairs.len());
    let rose = pairs.iter().filter(|[before, after]| after > before).count();
    let fell = pairs.iter().filter(|[before, after]| after < before).count();
    // As even a split as there can be has a p of exactly 1, which the library only comes near.
    let p = match rose.abs_diff(fell) {
        0 | 1 => 1.0,
        _ => 2.0 * coin_tail(rose.min(fell), rose + fell),
    };
    Some(Difference { n, value, p: Some(p), doubt: Some(Doubt::Pairs(Pairs { n, rose, fell })) })
}

impl Pairs {
    pub fn interval(self, alpha: f64) -> [f64; 2] {
        let mirrored = Self { rose: self.fell, fell: self.rose, ..self };
        [-mirrored.top(alpha), self.top(alpha)]
    }

    fn top(self, alpha: f64) -> f64 {
        let Self { n, rose, fell } = self;
        let score = self.score_top(normal_quantile(alpha));
        if n - rose >= FEWEST_FOR_TANGO {
            return score;
        }
        // The difference is at most the share that rise, and at most what is left by those that fall.
        let exact = exact_top(rose, n, alpha).min(2.0 * exact_top(n - fell, n, alpha) - 1.0);
        score.max(exact)
    }

    /// The greatest difference that the score test does not reject.
    fn score_top(self, z: f64) -> f64 {
        let [n, rose, fell] = [self.n, self.rose, self.fell].map(|count| count as f64);
        let is_kept = |difference: f64| {
            let linear = (2.0 * n - rose + fell) * difference - rose - fell;
            let root = square(linear) + 8.0 * n * fell * difference * (1.0 - difference);
            let likeliest_fall = (root.max(0.0).sqrt() - linear) / (4.0 * n);
            let variance = n * (2.0 * likeliest_fall + difference * (1.0 - difference));
            n * difference - (rose - fell) <= z * variance.max(0.0).sqrt()
        };
        let [mut kept, mut rejected] = [(rose - fell) / n, 1.0];
        for _ in 0..HALVINGS {
            let middle = kept.midpoint(rejected);
            *(if is_kept(middle) { &mut kept } else { &mut rejected }) = middle;
        }
        rejected
    }
}
