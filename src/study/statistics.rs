//! Estimates, their intervals, and tests. The distributions come from `statrs`.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal, StudentsT};

use crate::geo::math::{pow, square};

/// Intervals miss this often.
pub const ALPHA: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub n: usize,
    pub value: f64,
    /// `None` if the values are too few, or too alike, to show their spread.
    pub interval: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub n: usize,
    pub value: f64,
    pub standard_error: f64,
    /// Of Student's t, or `None` for the normal distribution.
    freedom: Option<f64>,
    /// Two-sided, and not corrected for other comparisons.
    pub p: f64,
}

/// With Wilson's interval. A value may be a share of several runs that have one seed; the
/// interval is then on the wide side.
pub fn rate(values: &[f64]) -> Option<Estimate> {
    let (value, n, z) = (average(values)?, values.len() as f64, quantile(None, ALPHA));
    let shrink = 1.0 + z * z / n;
    let middle = (value + z * z / (2.0 * n)) / shrink;
    let half = z * (value * (1.0 - value) / n + square(z / (2.0 * n))).sqrt() / shrink;
    let interval = [(middle - half).clamp(0.0, value), (middle + half).clamp(value, 1.0)];
    Some(Estimate { n: values.len(), value, interval: Some(interval) })
}

/// The exact one-sided bound on the rate of something that was not seen in `n` runs.
pub fn bound_if_never(n: usize) -> f64 {
    1.0 - pow(ALPHA, 1.0 / n as f64)
}

/// With Student's interval.
pub fn mean(values: &[f64]) -> Option<Estimate> {
    let from_zero = paired_means(values)?;
    Some(Estimate { n: values.len(), value: from_zero.value, interval: from_zero.interval(ALPHA) })
}

/// With the interval from order statistics. Infinity stands for a wait that never ended, so the
/// median or an end of its interval is infinite if too few did.
pub fn median(values: &[f64]) -> Option<Estimate> {
    let (mut sorted, n) = (values.to_vec(), values.len());
    sorted.sort_by(f64::total_cmp);
    let value = *sorted.get(n.checked_sub(1)? / 2)?;
    let ranks: Vec<usize> = (0..n / 2).collect();
    let outside = ranks.partition_point(|&rank| coin_tail(rank, n) <= ALPHA / 2.0);
    let interval = (outside > 0).then(|| [sorted[outside - 1], sorted[n - outside]]);
    Some(Estimate { n, value, interval })
}

/// From each pair's -1, 0 or 1: Wald's interval and McNemar's exact test.
pub fn paired_rates(differences: &[f64]) -> Option<Difference> {
    let (value, n) = (average(differences)?, differences.len());
    let standard_error = squares_about(differences, value).sqrt() / n as f64;
    Some(Difference { n, value, standard_error, freedom: None, p: sign_test(differences) })
}

/// The paired t test, or the sign test if every pair differs by the same amount.
pub fn paired_means(differences: &[f64]) -> Option<Difference> {
    let (value, n) = (average(differences)?, differences.len());
    if differences.iter().all(|&one| one == differences[0]) {
        let (value, p) = (differences[0], sign_test(differences));
        return Some(Difference { n, value, standard_error: 0.0, freedom: None, p });
    }
    let freedom = n as f64 - 1.0;
    Some(t_test(n, value, (squares_about(differences, value) / freedom / n as f64).sqrt(), freedom))
}

/// The slope of the least-squares line through the points.
pub fn slope(points: &[(f64, f64)]) -> Option<Difference> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    let (middle_x, middle_y, n) = (average(&xs)?, average(&ys)?, points.len());
    let spread = Some(squares_about(&xs, middle_x)).filter(|&spread| spread > 0.0 && n > 2)?;
    if ys.iter().all(|&y| y == ys[0]) {
        return Some(Difference { n, value: 0.0, standard_error: 0.0, freedom: None, p: 1.0 });
    }
    let centred = || points.iter().map(|(x, y)| (x - middle_x, y - middle_y));
    let value = centred().map(|(x, y)| x * y).sum::<f64>() / spread;
    let (residual, freedom) = (centred().map(|(x, y)| square(y - value * x)), n as f64 - 2.0);
    Some(t_test(n, value, (residual.sum::<f64>() / freedom / spread).sqrt(), freedom))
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

impl Difference {
    /// Nothing differed at all.
    pub fn is_nil(&self) -> bool {
        self.value == 0.0 && self.standard_error == 0.0
    }

    /// `None` if nothing varied, since a width of zero would claim a certainty that is not there.
    pub fn interval(&self, alpha: f64) -> Option<[f64; 2]> {
        (self.standard_error > 0.0).then(|| {
            let half = quantile(self.freedom, alpha) * self.standard_error;
            [self.value - half, self.value + half]
        })
    }
}

pub fn average(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn squares_about(values: &[f64], middle: f64) -> f64 {
    values.iter().map(|value| square(value - middle)).sum()
}

fn t_test(n: usize, value: f64, standard_error: f64, freedom: f64) -> Difference {
    let p = 2.0 * student(freedom).sf((value / standard_error).abs());
    Difference { n, value, standard_error, freedom: Some(freedom), p }
}

fn sign_test(differences: &[f64]) -> f64 {
    let up = differences.iter().filter(|&&one| one > 0.0).count();
    let down = differences.iter().filter(|&&one| one < 0.0).count();
    // As even a split as there can be has a p of exactly 1, which the library only comes near.
    if up.abs_diff(down) <= 1 { 1.0 } else { 2.0 * coin_tail(up.min(down), up + down) }
}

/// The chance of at most this many heads.
fn coin_tail(heads: usize, tosses: usize) -> f64 {
    Binomial::new(0.5, tosses as u64).expect("a half is a probability").cdf(heads as u64)
}

fn student(freedom: f64) -> StudentsT {
    StudentsT::new(0.0, 1.0, freedom).expect("there are at least two values")
}

/// Leaves `alpha` in the two tails together.
fn quantile(freedom: Option<f64>, alpha: f64) -> f64 {
    let below = 1.0 - alpha / 2.0;
    match freedom {
        Some(freedom) => student(freedom).inverse_cdf(below),
        None => Normal::standard().inverse_cdf(below),
    }
}
