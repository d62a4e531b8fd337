//! The command line: one module a command.

mod check;
#[cfg(feature = "gui")]
mod controls;
#[cfg(feature = "gui")]
mod edit;
mod export;
#[cfg(feature = "gui")]
mod fly;
mod harm;
mod progress;
#[cfg(feature = "gui")]
mod review;
mod run;
#[cfg(feature = "gui")]
mod screenshot;
mod sortie;
mod study;
mod terrain;
mod testflight;
mod trials;
mod verify;
mod why;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::sortie::{Prepared, Sortie};
use crate::problem::{Problem, Problems};

#[derive(Parser)]
#[command(name = "talkon", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the cockpit, with the agent flying until you take control
    #[cfg(feature = "gui")]
    Fly(fly::Arguments),
    /// Fly a mission with agents and no window
    Run(run::Arguments),
    /// Run an experiment of many missions; run again, it resumes
    Study(study::Arguments),
    /// Pool recordings by participant and mission, each beside the agent's run on its seed
    Trials(trials::Arguments),
    /// Validate a mission, study, rules or aircraft file
    Check(check::Arguments),
    /// Open the debrief of a recording
    #[cfg(feature = "gui")]
    Review(review::Arguments),
    /// Fly a recording again and compare its digests
    Verify(verify::Arguments),
    /// Say what an agent was doing at one moment of a recording, and what stood in its way
    Why(why::Arguments),
    /// Write a recording as a Tacview file, a table of tracks or a report
    Export(export::Arguments),
    /// Draw one moment of a recording, with no display
    #[cfg(feature = "gui")]
    Screenshot(screenshot::Arguments),
    /// Open the mission editor
    #[cfg(feature = "gui")]
    Edit(edit::Arguments),
    /// Print the JSON Schema of mission files, for completion in a text editor
    Schema,
    /// Say what a terrain file covers, or its height at given places
    Terrain(terrain::Arguments),
    /// Trim an aircraft level at 0 N 0 E, gear up, and fly scripted commands at 120 Hz
    Testflight(testflight::Arguments),
    /// List the joysticks, throttles and pedals that are plugged in
    #[cfg(feature = "gui")]
    Controls(controls::Arguments),
}

impl Command {
    fn execute(self) -> Result<(), Failure> {
        match self {
            #[cfg(feature = "gui")]
            Self::Fly(arguments) => fly::execute(arguments),
            #[cfg(feature = "gui")]
            Self::Controls(arguments) => controls::execute(arguments),
            #[cfg(feature = "gui")]
            Self::Review(arguments) => review::execute(arguments),
            #[cfg(feature = "gui")]
            Self::Screenshot(arguments) => screenshot::execute(arguments),
            Self::Run(arguments) => run::execute(arguments),
            Self::Study(arguments) => study::execute(arguments),
            Self::Trials(arguments) => trials::execute(arguments),
            Self::Check(arguments) => check::execute(arguments),
            Self::Verify(arguments) => verify::execute(arguments),
            Self::Why(arguments) => why::execute(arguments),
            Self::Export(arguments) => export::execute(arguments),
            #[cfg(feature = "gui")]
            Self::Edit(arguments) => edit::execute(arguments),
            Self::Schema => Ok(io::stdout().write_all(crate::mission::json_schema().as_bytes())?),
            Self::Terrain(arguments) => terrain::execute(arguments),
            Self::Testflight(arguments) => testflight::execute(arguments),
        }
    }
}

/// Why a command did not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Exit status 2.
    #[error(transparent)]
    BadInput(#[from] Problems),
    /// Exit status 1.
    #[error("{0}")]
    Other(String),
    /// Exit status 1, unless it is only that the reader of our output has had enough.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(problem.into())
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    match Arguments::parse().command.map_or_else(start_screen, Command::execute) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::BadInput(problems)) => {
            problems.0.iter().for_each(|problem| tell(format_args!("error: {problem}")));
            ExitCode::from(2)
        }
        Err(failure) => {
            tell(format_args!("error: {failure}"));
            ExitCode::FAILURE
        }
    }
}

#[cfg(feature = "gui")]
fn start_screen() -> Result<(), Failure> {
    fly::open(None, None, None)
}

#[cfg(not(feature = "gui"))]
fn start_screen() -> Result<(), Failure> {
    Err(Problem::new("talkon", "this build has no window").suggest("see `talkon --help`").into())
}

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody is listening.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
