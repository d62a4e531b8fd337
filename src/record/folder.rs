//! Chooses where a run's results go, without ever losing earlier ones or mixing two runs.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{
    BOOKMARKS_FILE, EVENTS_FILE, RECORDING_FILE, REPORT_FILE, STUDY_FILE, SUMMARY_FILE, TRACKS_FILE,
};
use crate::geo::Seed;
use crate::mission::Sources;
use crate::problem::Problem;

pub const RUNS_FOLDER: &str = "runs";
pub const LOCK_FILE: &str = ".lock";

/// What to do with a run's files that are in the folder already.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Keep,
    Replace,
}

/// A folder with no results in it, which no other process can claim while this one lasts.
pub struct RunFolder {
    pub path: PathBuf,
    /// Where the bookmarks of an earlier run were moved to.
    pub bookmarks_set_aside: Option<PathBuf>,
    _lock: File,
}

impl RunFolder {
    /// A new one under `runs`, named for the mission and the seed.
    pub fn usual(sources: &Sources, seed: Seed) -> Result<Self, Problem> {
        let mission = Path::new(&sources.file).file_stem().unwrap_or_default().to_string_lossy();
        Self::fresh(Path::new(RUNS_FOLDER), &format!("{mission}-seed{}", seed.0))
    }

    /// Making the folder is the test of whether it is free, so runs side by side never share one.
    pub fn fresh(parent: &Path, name: &str) -> Result<Self, Problem> {
        let made = fs::create_dir_all(parent).and_then(|()| {
            first_free(|ending| parent.join(format!("{name}{ending}")), |path| fs::create_dir(path))
        });
        Self::claim(&made.map_err(|error| unusable(parent, &error))?, Earlier::Keep)
    }

    pub fn claim(folder: &Path, earlier: Earlier) -> Result<Self, Problem> {
        let failed = |error: io::Error| unusable(folder, &error);
        let names = [RECORDING_FILE, SUMMARY_FILE, EVENTS_FILE, TRACKS_FILE, REPORT_FILE];
        let results = || names.into_iter().filter(|name| folder.join(name).exists());
        let check_free = || match results().next().filter(|_| earlier == Earlier::Keep) {
            // A study's report has the same name as a run's.
            _ if folder.join(STUDY_FILE).exists() => {
                let message = format!("this folder holds a study ({STUDY_FILE})");
                Err(Problem::new(folder.display().to_string(), message)
                    .suggest("choose another --out"))
            }
            None => Ok(()),
            Some(name) => {
                let message = format!("this folder already holds results ({name})");
                Err(Problem::new(folder.display().to_string(), message)
                    .suggest("choose another --out, or add --force to replace them"))
            }
        };
        // A refusal leaves nothing behind, and the second look is the one that counts.
        check_free()?;
        let lock = lock_folder(folder)?;
        check_free()?;
        let bookmarks = folder.join(BOOKMARKS_FILE);
        let mut bookmarks_set_aside = None;
        if bookmarks.exists() {
            let name =
                |ending: &str| folder.join(format!("bookmarks-of-replaced-run{ending}.json"));
            let aside =
                first_free(name, |path| File::create_new(path).map(drop)).map_err(failed)?;
            fs::rename(bookmarks, &aside).map_err(failed)?;
            bookmarks_set_aside = Some(aside);
        }
        results().try_for_each(|name| fs::remove_file(folder.join(name))).map_err(failed)?;
        Ok(Self { path: folder.to_path_buf(), bookmarks_set_aside, _lock: lock })
    }
}

/// Makes the folder if need be. The lock is let go however the process ends.
pub fn lock_folder(folder: &Path) -> Result<File, Problem> {
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK_FILE)));
    let lock = lock.map_err(|error| unusable(folder, &error))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Problem::new(folder.display().to_string(), "a run or a study is running here now")
                .suggest("wait for it, or choose another --out"))
        }
        // Some clusters' file systems cannot lock.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
    }
}

/// Tries no ending, then `-2`, `-3` and so on, until `make` finds nothing in its way.
fn first_free(
    name: impl Fn(&str) -> PathBuf,
    make: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let (mut path, mut copy) = (name(""), 1);
    loop {
        match make(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            made => return made.map(|()| path),
        }
        path = name(&format!("-{copy}"));
    }
}

fn unusable(folder: &Path, error: &io::Error) -> Problem {
    Problem::new(folder.display().to_string(), format!("cannot put results here: {error}"))
        .suggest("give --out a folder that you can write to")
}
