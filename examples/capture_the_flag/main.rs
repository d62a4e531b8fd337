//! The Capture The Flag experiment of report DSTO-RR-0349, on Talkon's affordance engine.
//!
//! `cargo run --release --no-default-features --example capture_the_flag` plays its 540 games.
//! With `-- fit` it searches for the numbers that the report omits.
//! `docs/capture-the-flag.md` has the results.

mod bounds;
mod configuration;
mod driver;
mod entity;
mod environment;
mod experiment;
mod fit;
mod game;
mod library;
mod score;
mod search;
mod seat;
mod settings;
mod situation;
mod state_machine;
mod steering;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod waypoints;
mod world;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use configuration::Configuration;
use experiment::Experiment;
use library::Library;
use settings::Settings;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let is_fitting = arguments == ["fit"];
    if !is_fitting && !arguments.is_empty() {
        eprintln!("error: capture_the_flag takes `fit` or nothing, but was given {arguments:?}");
        return ExitCode::from(2);
    }
    let outcome = match Library::bundled() {
        Ok(library) if is_fitting => {
            fit::run(&library, &mut io::stdout()).map_err(|error| (error.into(), 1))
        }
        Ok(library) => run(&library).map_err(|error| (error, 1)),
        Err(error) => Err((error, 2)),
    };
    outcome.map_or_else(
        |(error, status)| {
            eprintln!("error: {error}");
            ExitCode::from(status)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(library: &Library) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let experiment = Experiment::run(library, &Configuration::all(Settings::FITTED, 0));
    let wall_s = start.elapsed().as_secs_f64();
    let games: usize = experiment.series.iter().map(|series| series.games.len()).sum();
    let cpu_s: f64 = experiment.series.iter().map(|series| series.cpu.as_secs_f64()).sum();
    let threads = rayon::current_num_threads();
    writeln!(
        io::stdout(),
        "{experiment}\n{games} games in {wall_s:.1} s (threads: {threads}), using {cpu_s:.1} s of CPU."
    )?;
    match experiment.claims().iter().find(|claim| claim.held.contains(&false)) {
        Some(claim) => Err(format!("this does not always hold: {}", claim.text).into()),
        None => Ok(()),
    }
}
