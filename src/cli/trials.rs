//! `talkon trials`: pools recordings by participant and mission.

use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::console;
use super::{Failure, tell};
use crate::problem::Problems;
use crate::study::trials::{self, Trial};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders that `fly` or `run` wrote, or folders that hold them
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder for trials.csv, handovers.csv and report.html
    #[arg(long, value_name = "DIR", default_value = "trials")]
    out: PathBuf,
}

pub fn execute(Arguments { folders, out }: Arguments) -> Result<(), Failure> {
    let opened: Vec<_> = trials::find(&folders)?.par_iter().map(|path| Trial::open(path)).collect();
    let (trials, left_out) = trials::pool(opened);
    if trials.is_empty() {
        return Err(Problems(left_out).into());
    }
    left_out.iter().for_each(|problem| tell(format_args!("warning: left out: {problem}")));
    super::study::tell_of(&trials::publish(&trials, &left_out, &out)?);
    console::tell_of_report(&out);
    Ok(writeln!(console::out(), "{}", trials::summary(&trials).join("\n"))?)
}
