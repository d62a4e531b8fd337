//! A bar on a terminal, and a line now and then in a log.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::tell;

pub struct ProgressMeter {
    bar: ProgressBar,
    /// What it counts.
    things: &'static str,
    logged: Mutex<Instant>,
}

impl ProgressMeter {
    pub fn new(things: &'static str, total: usize, done: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        let bar = ProgressBar::new(total as u64)
            .with_position(done as u64)
            .with_finish(ProgressFinish::AndClear);
        bar.set_style(style.expect("the template is well formed"));
        bar.set_message(things);
        bar.reset_eta();
        Self { bar, things, logged: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        self.log();
    }

    pub fn reach(&self, done: usize) {
        self.bar.set_position(done as u64);
        self.log();
    }

    fn log(&self) {
        let pause = (self.bar.elapsed() / 4).max(Duration::from_secs(2));
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && logged.elapsed() > pause {
            *logged = Instant::now();
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
            tell(format_args!(
                "{done}/{total} {}, {} left",
                self.things,
                HumanDuration(self.bar.eta())
            ));
        }
    }
}
