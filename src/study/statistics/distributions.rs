//! The tails and quantiles that the methods need, from `statrs`.

use statrs::distribution::{Beta, Binomial, ContinuousCDF, DiscreteCDF, Normal, StudentsT};

/// The chance of at most this many heads.
pub fn coin_tail(heads: usize, tosses: usize) -> f64 {
    Binomial::new(0.5, tosses as u64).expect("a half is a probability").cdf(heads as u64)
}

/// The top of Clopper and Pearson's interval for a rate.
pub fn exact_top(hits: usize, n: usize, alpha: f64) -> f64 {
    match Beta::new(hits as f64 + 1.0, (n - hits) as f64) {
        Ok(beta) => beta.inverse_cdf(1.0 - alpha / 2.0),
        // Every run was a hit.
        Err(_) => 1.0,
    }
}

/// Leaves `alpha` in the two tails together.
pub fn normal_quantile(alpha: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - alpha / 2.0)
}

/// Likewise.
pub fn student_quantile(freedom: f64, alpha: f64) -> f64 {
    student(freedom).inverse_cdf(1.0 - alpha / 2.0)
}

/// In both tails.
pub fn student_p(freedom: f64, t: f64) -> f64 {
    2.0 * student(freedom).sf(t.abs())
}

fn student(freedom: f64) -> StudentsT {
    StudentsT::new(0.0, 1.0, freedom).expect("there are at least two values")
}
