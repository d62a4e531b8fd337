//! `talkon verify`: flies a recording again and compares its digests.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::problem::{Problem, Problems};
use crate::record::{self, REVISION, Recording, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let recording = Recording::open(&arguments.folder)?;
    let Recording { file, revision, damage, .. } = &recording;
    let recipe = recording.recipe().map_err(Problems::from);
    // Another revision often flies the same, so it matters only if this one does not.
    let other_revision = (revision != REVISION).then(|| {
        format!(
            "revision {revision} made this recording, and this program is revision {REVISION}; \
             only the same revision is sure to repeat a run"
        )
    });
    match (recipe.and_then(|recipe| record::verify(file, recipe)), other_revision) {
        (Ok(Verdict::Matches { digests, until }), _) => {
            let until_s = until.seconds();
            if let Some(damage) = damage {
                let message = format!(
                    "the recording is {damage} after {until_s:.2} s; its {digests} digests up to \
                     there match"
                );
                return Err(Problem::new(file, message).into());
            }
            Ok(writeln!(
                io::stdout(),
                "Verified: all {digests} digests match, over {until_s:.2} s."
            )?)
        }
        (Ok(Verdict::Differs { at }), why) => {
            let why = why.map(|why| format!("\n  note: {why}")).unwrap_or_default();
            Err(Failure::Other(format!(
                "{file}: the run first differs at {:.2} s{why}",
                at.seconds()
            )))
        }
        (Err(problems), Some(why)) => Err(Failure::Other(format!("{problems}\n  note: {why}"))),
        (Err(problems), None) => Err(problems.into()),
    }
}
