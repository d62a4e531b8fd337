//! Flies runs on many threads, one run to a thread.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Design, Record, RunId};

/// The cores that this process may use.
pub fn default_jobs() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

pub(super) fn pool(threads: usize) -> io::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads.max(1)).build().map_err(io::Error::other)
}

/// Gives each record to `save` as its run ends, one at a time. A panic in `fly` makes a fault's
/// record. An error from `save` stops any more runs from starting.
pub fn fly_all(
    design: &Design,
    runs: &[RunId],
    jobs: usize,
    fly: impl Fn(RunId) -> Record + Sync,
    save: impl FnMut(Record) -> io::Result<()> + Send,
) -> io::Result<()> {
    let pool = pool(jobs.min(runs.len()))?;
    let save = Mutex::new(save);
    // A bridge hands runs out in order, as threads come free.
    pool.install(|| {
        runs.iter().par_bridge().try_for_each(|&id| {
            let record =
                panic::catch_unwind(AssertUnwindSafe(|| fly(id))).unwrap_or_else(|cause| {
                    let formatted = cause.downcast_ref::<String>().map(String::as_str);
                    let message = formatted.or(cause.downcast_ref::<&str>().copied());
                    Record::panicked(
                        id,
                        design.seed_of(id),
                        message.unwrap_or("it gave no message"),
                    )
                });
            save.lock().unwrap_or_else(PoisonError::into_inner)(record)
        })
    })
}
