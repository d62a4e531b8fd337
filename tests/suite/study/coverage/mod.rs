//! How often each interval holds a known answer, and how wide it is. `--nocapture` shows the figures.

mod enumerated;
mod laws;
mod methods;
mod questions;
mod studies;

use std::collections::BTreeMap;

use talkon::study::statistics::Summary;

const LEAST_COVERAGE: f64 = 0.92;

/// The trials of each case, by its name.
#[derive(Default)]
struct Tally(BTreeMap<String, Trials>);

#[derive(Default)]
struct Trials {
    errors: Vec<f64>,
    held: usize,
    widths: f64,
}

impl Tally {
    fn case(&mut self, name: String) -> &mut Trials {
        self.0.entry(name).or_default()
    }

    fn assert_all_hold(&self) {
        assert!(!self.0.is_empty());
        for (name, trials) in &self.0 {
            println!("{:.1}%\t{:.2}\t{name}", 100.0 * trials.coverage(), trials.width());
        }
        let failed = self.0.iter().filter(|(_, trials)| trials.coverage() < LEAST_COVERAGE);
        let failed: Vec<_> = failed.map(|(name, trials)| (name, trials.coverage())).collect();
        assert!(failed.is_empty(), "{failed:#?}");
    }

    /// An interval that always held by saying nothing would be no use.
    fn assert_no_wider(&self, name: &str, most: f64) {
        let width = self.0[name].width();
        assert!(width <= most, "{name} is {width} times as wide as it need be");
    }
}

impl Trials {
    /// A trial with no interval counts as a miss. Returns whether it held.
    fn add(&mut self, value: f64, interval: Option<[f64; 2]>, truth: f64) -> bool {
        let held = holds(interval, truth);
        self.errors.push(value - truth);
        self.held += usize::from(held);
        self.widths += interval.map_or(0.0, |[low, high]| high - low);
        held
    }

    /// For what has no width.
    fn count(&mut self, held: bool) {
        self.errors.push(0.0);
        self.held += usize::from(held);
    }

    fn coverage(&self) -> f64 {
        self.held as f64 / self.errors.len() as f64
    }

    /// Over that of a normal interval from one who knew the estimate's true spread.
    fn width(&self) -> f64 {
        let errors = Summary::of(self.errors.iter().copied()).unwrap();
        self.widths / errors.runs as f64 / (2.0 * 1.96 * errors.variance.sqrt())
    }
}

/// But for rounding in the truth's own sum.
fn holds(interval: Option<[f64; 2]>, truth: f64) -> bool {
    interval.is_some_and(|[low, high]| low - 1e-9 <= truth && truth <= high + 1e-9)
}
