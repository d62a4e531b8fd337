//! The slope of the least-squares line through the means of independent cells.

use statrs::function::factorial::ln_factorial;

use super::distributions::student_p;
use super::spread::{Ceiling, Spread, Summary, Term, within};
use super::{Difference, Doubt, average};
use crate::geo::math::{exp, square};

/// A cell that pulls the line this much of the way to itself leaves no sign of its own error.
const WHOLE_PULL: f64 = 1.0 - 1e-9;

/// Each cell has its place, from 0 to 1. Cells may differ in spread: the standard error is
/// MacKinnon and White's HC3.
pub fn slope(cells: &[(f64, Summary)], ceiling: Ceiling) -> Option<Difference> {
    let (n, middle) = (cells.len(), average(cells.iter().map(|(place, _)| *place))?);
    let all = Summary::pooled(cells.iter().map(|(_, cell)| *cell))?;
    let centred = || cells.iter().map(|&(place, cell)| (place - middle, cell));
    let squares: f64 = centred().map(|(place, _)| square(place)).sum();
    if n <= 2 || cells.iter().all(|(place, _)| *place == cells[0].0) {
        return None;
    }
    let slope = match cells.iter().all(|(_, cell)| cell.mean == cells[0].1.mean) {
        true => 0.0,
        false => {
            centred().map(|(place, cell)| place * (cell.mean - all.mean)).sum::<f64>() / squares
        }
    };
    // A line through a step rises by more than the measure can.
    let possible = [-ceiling.limit(), ceiling.limit()];
    let value = within(slope, possible);

    let pull = |place: f64| 1.0 / n as f64 + square(place) / squares;
    let shows_its_errors = centred().all(|(place, _)| pull(place) < WHOLE_PULL);
    let Some(top) = ceiling.over(all).filter(|_| shows_its_errors) else {
        return Some(Difference { n, value, p: None, doubt: None });
    };
    let terms = centred().map(|(place, summary)| {
        let fitted = all.mean + slope * place;
        let error = (summary.mean - fitted) / (1.0 - pull(place));
        Term { weight: place / squares, fitted, error, summary }
    });
    let spread = Spread::new(slope, terms, n - 2, [0.0, top], possible);
    let by_student = match spread.standard_error {
        0.0 => 0.0,
        standard_error => student_p(spread.freedom, slope / standard_error),
    };
    let p = by_student.max(chance_of_this_order(cells));
    Some(Difference { n, value, p: Some(p), doubt: Some(Doubt::Spread(spread)) })
}

/// Or of its reverse, were the means dealt to the cells at random. A few cells with few values can
/// lie right on a line by chance.
fn chance_of_this_order(cells: &[(f64, Summary)]) -> f64 {
    let log_orders_alike = |mut values: Vec<f64>| -> f64 {
        values.sort_by(f64::total_cmp);
        values
            .chunk_by(|left, right| left == right)
            .map(|ties| ln_factorial(ties.len() as u64))
            .sum()
    };
    let (places, means) = cells.iter().map(|(place, cell)| (*place, cell.mean)).unzip();
    let alike = log_orders_alike(places).max(log_orders_alike(means));
    (2.0 * exp(alike - ln_factorial(cells.len() as u64))).min(1.0)
}
