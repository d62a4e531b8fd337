//! Estimates a study's time and disk from a few of its runs.

use std::time::{Duration, Instant};

use super::format::RowFormat;
use super::{Record, RunId, Study};
use crate::run::Run;

const SAMPLES: usize = 4;
const LONGEST_SAMPLE: Duration = Duration::from_secs(2);
/// A row's share of the saved rows, the CSV and the Parquet file, over its saved size alone.
const COPIES: f64 = 1.6;
const REPORT_BYTES: f64 = 100e3;

pub struct Forecast {
    pub samples: usize,
    /// For one run on one core.
    pub run_s: f64,
    /// For the whole study.
    pub disk_bytes: u64,
}

impl Forecast {
    /// A sample that is slow is cut short, and taken to go on until the mission's time limit.
    pub fn of(study: &Study) -> Self {
        let (cells, runs) = (study.design().cells.len(), study.design().run_count());
        let samples = SAMPLES.min(runs);
        let (mut total_s, mut total_bytes) = (0.0, 0);
        let format = RowFormat::of(&study.identity());
        for sample in 0..samples {
            let id = RunId { cell: sample * cells / samples, replication: sample };
            let began = Instant::now();
            let mut share_flown = 1.0;
            let go_on = |run: &Run| {
                let is_slow = run.tick().is_whole_second() && began.elapsed() > LONGEST_SAMPLE;
                if is_slow && run.summary().is_none() {
                    share_flown = run.tick().seconds() / run.setup().duration.seconds();
                }
                !is_slow
            };
            let record = Record::fly(id, study.start(id), go_on);
            total_s += began.elapsed().as_secs_f64() / share_flown;
            total_bytes += format.encode(&record).len();
        }
        let row_bytes = COPIES * total_bytes as f64 / samples as f64;
        let disk_bytes = (REPORT_BYTES + row_bytes * runs as f64) as u64;
        Self { samples, run_s: total_s / samples as f64, disk_bytes }
    }
}
