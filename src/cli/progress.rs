//! A bar on a terminal, and a line now and then in a log.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::console::{Caller, Note, tell};
use crate::terrain::land::show_progress_with;

pub struct ProgressMeter {
    bar: ProgressBar,
    /// What it counts.
    things: &'static str,
    logged: Mutex<Instant>,
    /// It shows the progress in its own way.
    caller: Option<Caller>,
}

/// From now on, reading a large map shows how far it has got.
pub fn follow_maps() {
    show_progress_with(|things, total| {
        let meter = ProgressMeter::new(things, total, 0);
        Box::new(move |done| {
            meter.reach(done);
            meter.check()
        })
    });
}

impl ProgressMeter {
    pub fn new(things: &'static str, total: usize, done: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        let caller = Caller::current();
        let bar = if caller.is_some() { ProgressBar::hidden() } else { ProgressBar::no_length() };
        bar.set_length(total as u64);
        let bar = bar.with_position(done as u64).with_finish(ProgressFinish::AndClear);
        bar.set_style(style.expect("the template is well formed"));
        bar.set_message(things);
        bar.reset_eta();
        Self { bar, things, logged: Mutex::new(Instant::now()), caller }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        self.log();
    }

    pub fn reach(&self, done: usize) {
        self.bar.set_position(done as u64);
        self.log();
    }

    /// An error once the caller has asked for a stop.
    pub fn check(&self) -> io::Result<()> {
        match self.caller.as_ref().is_some_and(Caller::wants_a_stop) {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => Ok(()),
        }
    }

    fn log(&self) {
        let (things, done, total) =
            (self.things, self.bar.position(), self.bar.length().unwrap_or(0));
        if let Some(caller) = &self.caller {
            return caller.note(Note::Progress {
                things,
                done: done as usize,
                total: total as usize,
            });
        }
        let pause = (self.bar.elapsed() / 4).max(Duration::from_secs(2));
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && logged.elapsed() > pause {
            *logged = Instant::now();
            tell(format_args!("{done}/{total} {things}, {} left", HumanDuration(self.bar.eta())));
        }
    }
}
