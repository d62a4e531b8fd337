//! `talkon verify`: flies a recording again and compares its digests.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::console;
use crate::problem::Problem;
use crate::record::{Recording, Trace, strangers};
use crate::replay::{Replay, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let recording = Recording::open(&arguments.folder)?;
    let file = &recording.file;
    // It is no fault of the file's.
    recording.check_model().map_err(|problem| Failure::Other(problem.to_string()))?;
    let (digests, until_s) = match Replay::new(&recording)?.verify() {
        Verdict::Matches { digests, until } => (digests, until.seconds()),
        Verdict::Differs { at } => {
            let message = format!("{file}: the run first differs at {:.2} s", at.seconds());
            return Err(Failure::Other(message));
        }
    };
    if let Some(damage) = recording.damage() {
        let message = format!(
            "the recording is {damage} after {until_s:.2} s; its {digests} digests up to there match"
        );
        return Err(Problem::new(file, message).into());
    }
    let trace = Trace::open(&arguments.folder)?;
    trace.read_all();
    if let Some(missing) = trace.missing() {
        return Err(Problem::new(file, format!("its {digests} digests match. {missing}")).into());
    }
    let strangers = strangers(&trace);
    if !strangers.is_empty() {
        let message = format!(
            "{file}: its {digests} digests match, but these files beside it were changed, or are \
             from another run: {}",
            strangers.join(", ")
        );
        return Err(Failure::Other(message));
    }
    Ok(writeln!(console::out(), "Verified: all {digests} digests match, over {until_s:.2} s.")?)
}
