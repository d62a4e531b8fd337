//! Chooses where a run's results go, without ever losing earlier ones.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{EVENTS_FILE, RECORDING_FILE, REPORT_FILE, SUMMARY_FILE, TRACKS_FILE};
use crate::geo::Seed;
use crate::mission::Sources;
use crate::problem::Problem;

pub const RUNS_FOLDER: &str = "runs";

/// A folder that holds no results: `out`, cleared of them only if `force`, or else a new one.
pub fn claim_folder(
    out: Option<&Path>,
    force: bool,
    sources: &Sources,
    seed: Seed,
) -> Result<PathBuf, Problem> {
    let Some(folder) = out else {
        let mission = Path::new(&sources.file).file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{mission}-seed{}", seed.0);
        return fresh_folder(Path::new(RUNS_FOLDER), &name)
            .map_err(|error| unusable(Path::new(RUNS_FOLDER), &error));
    };
    fs::create_dir_all(folder).map_err(|error| unusable(folder, &error))?;
    for name in [RECORDING_FILE, SUMMARY_FILE, EVENTS_FILE, TRACKS_FILE, REPORT_FILE] {
        let path = folder.join(name);
        match (path.exists(), force) {
            (false, _) => {}
            (true, true) => fs::remove_file(&path).map_err(|error| unusable(folder, &error))?,
            (true, false) => {
                let message = format!("this folder already holds results ({name})");
                return Err(Problem::new(folder.display().to_string(), message)
                    .suggest("choose another --out, or add --force to replace them"));
            }
        }
    }
    Ok(folder.to_path_buf())
}

/// Making the folder is the test of whether it is free, so runs side by side never share one.
pub fn fresh_folder(parent: &Path, name: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let (mut folder, mut copy) = (parent.join(name), 1);
    loop {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            result => return result.map(|()| folder),
        }
        folder = parent.join(format!("{name}-{copy}"));
    }
}

fn unusable(folder: &Path, error: &io::Error) -> Problem {
    Problem::new(folder.display().to_string(), format!("cannot put results here: {error}"))
        .suggest("give --out a folder that you can write to")
}
