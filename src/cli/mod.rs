//! The command line: one module a command.

mod check;
mod console;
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

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::OnceLock;

use clap::{Parser, Subcommand};

use self::console::tell;
pub use self::console::{Caller, Note};
use self::sortie::{Prepared, Sortie};
use crate::problem::{Problem, Problems};
use crate::replay::Live;

/// The words that start this program again, if its own file is an interpreter.
static LAUNCHER: OnceLock<Vec<String>> = OnceLock::new();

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
            Self::Schema => Ok(console::out().write_all(crate::mission::json_schema().as_bytes())?),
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
    /// Exit status 2, once the command line's own parser has had its say.
    #[error("{}", .0.to_string().trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())]
    Usage(#[from] clap::Error),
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

/// Runs the command that the process was given, and returns its exit status.
pub fn main(words: impl IntoIterator<Item = OsString>, launcher: Option<Vec<String>>) -> u8 {
    if let Some(launcher) = launcher {
        LAUNCHER.get_or_init(|| launcher);
    }
    #[cfg(unix)]
    crate::link::end_with_the_process();
    match call(words) {
        Ok(()) => 0,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(Failure::Usage(error)) => {
            let _ = error.print();
            error.exit_code() as u8
        }
        Err(Failure::BadInput(problems)) => {
            problems.0.iter().for_each(|problem| tell(format_args!("error: {problem}")));
            2
        }
        Err(failure) => {
            tell(format_args!("error: {failure}"));
            1
        }
    }
}

/// Runs a command, given as the words that follow `talkon`.
pub fn call(words: impl IntoIterator<Item = OsString>) -> Result<(), Failure> {
    let arguments: Arguments = parse(words)?;
    arguments.command.map_or_else(start_screen, Command::execute)
}

/// The run that `talkon run` would start with these words, with no programs and no folder.
pub fn start(words: impl IntoIterator<Item = OsString>) -> Result<Live, Failure> {
    parse::<Sortie>(words)?.start()
}

fn parse<T: Parser>(words: impl IntoIterator<Item = OsString>) -> Result<T, clap::Error> {
    progress::follow_maps();
    T::try_parse_from(["talkon".into()].into_iter().chain(words))
}

#[cfg(feature = "gui")]
fn start_screen() -> Result<(), Failure> {
    fly::open(None, None, None)
}

#[cfg(not(feature = "gui"))]
fn start_screen() -> Result<(), Failure> {
    Err(Problem::new("talkon", "this build has no window").suggest("see `talkon --help`").into())
}
