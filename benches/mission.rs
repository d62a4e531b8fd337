//! The CPU time of whole missions, with no files written. Arguments name others than the bundled.

use std::sync::Arc;

use cpu_time::ThreadTime;
use talkon::drive::Driver;
use talkon::geo::Seed;
use talkon::mission;
use talkon::run::Run;

const SEEDS: u64 = 10;

fn main() {
    let mut names: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if names.is_empty() {
        names.extend(mission::BUNDLED.iter().map(|(name, _)| name.to_string()));
    }
    println!("| Mission | CPU for a simulated second | Times real time |\n|---|---|---|");
    for name in names {
        let setup = mission::load(&name, &[]).unwrap().setup;
        let began = ThreadTime::now();
        let fly = |seed| Driver::new(Run::new(Arc::clone(&setup), Seed(seed))).fly().sim_time_s;
        let simulated_s: f64 = (1..=SEEDS).map(fly).sum();
        let cpu_s = began.elapsed().as_secs_f64();
        println!("| {name} | {:.0} µs | {:.0} |", 1e6 * cpu_s / simulated_s, simulated_s / cpu_s);
    }
}
