//! `talkon export`: a recording as a Tacview file, a table or a report.

use std::path::{Path, PathBuf};

use super::{Failure, tell};
use crate::problem::Problem;
use crate::record::{Bookmarks, Export, Trace};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `run` or `fly` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write: .acmi for Tacview, .csv for the tracks or .html for the report
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let to = &arguments.to;
    let export = Export::by_ending(to).ok_or_else(|| {
        Problem::new(to.display().to_string(), "the file's ending does not name a format")
            .suggest("end it in .acmi, .csv or .html")
    })?;
    let trace = Trace::open(&arguments.folder)?;
    let bookmarks = Bookmarks::open(&trace.recording.folder).map(|bookmarks| bookmarks.marks);
    let bookmarks = bookmarks.inspect_err(|problem| tell(format_args!("warning: {problem}")));
    claim_file(to, arguments.force)?;
    trace.read_all();
    warn_of_damage(&trace);
    export.write(&trace, &bookmarks.unwrap_or_default(), to)?;
    tell(format_args!("Wrote {}", to.display()));
    Ok(())
}

pub fn warn_of_damage(trace: &Trace) {
    if let Some(missing) = trace.missing() {
        tell(format_args!("warning: {}: {missing}", trace.recording.file));
    }
}

/// Makes sure that `path` may be written, and that its folder is there.
pub fn claim_file(path: &Path, force: bool) -> Result<(), Problem> {
    let problem = |message: String| Problem::new(path.display().to_string(), message);
    if path.exists() && !force {
        let help = "choose another --to, or add --force to replace it";
        return Err(problem("this file is already there".into()).suggest(help));
    }
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .map_err(|error| problem(format!("cannot make its folder: {error}")))
}
