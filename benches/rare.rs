//! Oversampling against plain runs, on the bundled study `rare-harm`.
//!
//! `make bench-rare` runs it; `ARGS=N` sets how many plain runs are flown.

use std::fs;

use cpu_time::ProcessTime;
use talkon::geo::math::square;
use talkon::study::statistics::Estimate;
use talkon::study::{self, BUNDLED, MEASURES, Results, Study};

const PLAIN_RUNS: usize = 30_000;

/// With its seconds of CPU.
fn fly(study: &Study) -> (Results, f64) {
    let (began, mut results) = (ProcessTime::now(), Results::new(study));
    while results.missing() > 0 {
        let batch = results.next_batch();
        let keep = |record| {
            results.add(record);
            Ok(())
        };
        let fly = |id| study.fly_in(&batch, id);
        study::fly_all(study.design(), &batch.runs, study::default_jobs(), fly, keep).unwrap();
    }
    (results, began.elapsed().as_secs_f64())
}

/// The same mission and rates, on other seeds.
fn plain(runs: usize) -> Study {
    let text = BUNDLED.iter().find(|(name, _)| *name == "rare-harm").unwrap().1;
    let mut keys: toml::Table = text.parse().unwrap();
    keys.remove("rare");
    keys.extend([("replications".into(), (runs as i64).into()), ("seed".into(), 2.into())]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, keys.to_string()).unwrap();
    Study::load(file.path().to_str().unwrap()).unwrap()
}

fn tell(name: &str, estimate: Estimate, runs: usize, cpu_s: f64) -> [f64; 2] {
    let [low, high] = estimate.interval.unwrap();
    let chance = estimate.value;
    println!(
        "{name}: {chance:.5} ({low:.5} to {high:.5}) from {runs} runs, in {cpu_s:.0} s of CPU."
    );
    [low, high]
}

fn main() {
    let runs = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(PLAIN_RUNS);
    let study = Study::load("rare-harm").unwrap();
    let (results, rare_s) = fly(&study);
    let estimate = results.rarity(0).unwrap().estimate.unwrap();
    let [rare_low, rare_high] = tell("Oversampled", estimate, study.design().run_count(), rare_s);

    let (results, plain_s) = fly(&plain(runs));
    let measure = MEASURES.iter().find(|it| it.name == "any_fratricides").unwrap();
    let [low, high] = tell("Plain", results.estimate(measure, 0).unwrap(), runs, plain_s);

    // A width falls as the root of the runs.
    let gain = plain_s * square((high - low) / (rare_high - rare_low)) / rare_s;
    println!("The intervals overlap: {}.", rare_low <= high && low <= rare_high);
    println!("For the same width, plain runs take {gain:.0} times the CPU (target 20).");
}
