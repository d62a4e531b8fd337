//! The size of 20 minutes' recording, and the CPU time to write it, open it and seek in it.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use cpu_time::ThreadTime;
use talkon::drive::Driver;
use talkon::geo::{Seed, Tick};
use talkon::mission::{self, Mission};
use talkon::record::{Earlier, RECORDING_FILE, RunFolder, Trace, story};
use talkon::replay::Replay;
use talkon::run::Run;

const LENGTH_S: f64 = 1200.0;
const SEEKS: u32 = 200;

fn main() {
    println!(
        "| Mission | Size, terrain aside | Run and record | Open | Slowest seek | Slowest restore |"
    );
    println!("|---|---|---|---|---|---|");
    for name in ["convoy", "village", "two-ship"] {
        let folder = tempfile::tempdir().unwrap();
        let mission = mission::load(name, &[]).unwrap();
        let (record_ms, bytes) = timed(|| record(&mission, folder.path()));
        let (open_ms, trace) = timed(|| open(folder.path()));
        let seek_ms = slowest(&trace, |tick| {
            black_box((trace.frame(tick).unwrap(), trace.frame_after(tick)));
            black_box((trace.sight(0, tick).unwrap(), trace.reasons(0, tick).unwrap()));
        });
        let replay = Replay::new(&trace.recording).unwrap();
        replay.run_at(trace.end).unwrap();
        let restore_ms = slowest(&trace, |tick| drop(black_box(replay.run_at(tick))));
        println!(
            "| {name} | {:.1} MB | {record_ms:.0} ms | {open_ms:.0} ms | {seek_ms:.1} ms | {restore_ms:.0} ms |",
            bytes as f64 / 1e6
        );
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (began, result) = (ThreadTime::now(), work());
    (began.elapsed().as_secs_f64() * 1e3, result)
}

/// Flies on past the outcome if need be. Returns the bytes written after the terrain.
fn record(mission: &Mission, folder: &Path) -> u64 {
    let size = || fs::metadata(folder.join(RECORDING_FILE)).unwrap().len();
    let driver = Driver::new(Run::new(mission.setup.clone(), Seed(1)));
    let mut driver = driver
        .recorded(RunFolder::claim(folder, Earlier::Keep).unwrap(), &mission.sources)
        .unwrap();
    let at_start = size();
    driver.fly_to(Tick::from_seconds(LENGTH_S));
    driver.finish(None).unwrap();
    size() - at_start
}

/// All that the review screen reads before its first picture.
fn open(folder: &Path) -> Trace {
    let trace = Trace::open(folder).unwrap();
    black_box((trace.scenery().unwrap(), story::lanes(&trace), story::stretches(&trace)));
    black_box((trace.terrain().unwrap(), trace.frames(120).count()));
    trace
}

fn slowest(trace: &Trace, seek: impl Fn(Tick)) -> f64 {
    let ticks = (0..SEEKS).map(|index| Tick(index * 7919 * 13 % trace.end.0));
    ticks.map(|tick| timed(|| seek(tick)).0).fold(0.0, f64::max)
}
