//! A study's folder: which study it holds, and the rows that have been saved so far.
//!
//! Each process appends to a file of its own, so writers on many machines need no lock, and a line
//! that a kill or a full disk cut short is never built on.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Identity, Record, RunId, Study, export};
use crate::problem::Problem;
use crate::record::RUNS_FOLDER;

const IDENTITY_FILE: &str = "study.json";
const LOCK_FILE: &str = ".lock";
const ROWS_FOLDER: &str = "rows";
pub(super) const REPLAYS_FOLDER: &str = "replays";

pub struct Folder {
    path: PathBuf,
    /// Starts the name of each file of rows, so that a straggler from a replaced study is ignored.
    fingerprint: String,
    /// Held by the process that directs the study, and let go however it ends.
    _lock: Option<File>,
}

impl Folder {
    /// New for each new study, mission or revision, and otherwise the same, so that it resumes.
    pub fn default_path(study: &Study) -> PathBuf {
        Path::new(RUNS_FOLDER).join(format!("{}-{}", study.name(), &study.fingerprint()[..8]))
    }

    /// To read or add to. It changes nothing, and refuses a folder that holds other results.
    pub fn open(study: &Study, path: &Path) -> Result<Self, Problem> {
        let refuse = |message: String| {
            Problem::new(path.display().to_string(), message)
                .suggest("choose another --out, or add --force to discard those results")
        };
        match fs::read(path.join(IDENTITY_FILE)) {
            Ok(bytes) => {
                let saved = serde_json::from_slice(&bytes)
                    .map_err(|error| refuse(format!("its {IDENTITY_FILE} is damaged: {error}")))?;
                if let Some(what) = what_changed(&saved, &study.identity()) {
                    return Err(refuse(format!(
                        "{what} has changed since these results were made"
                    )));
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                if let Some(name) = export::FILES.iter().find(|name| path.join(name).exists()) {
                    return Err(refuse(format!("this folder already holds results ({name})")));
                }
            }
            Err(error) => return Err(unusable(path, &error)),
        }
        Ok(Self { path: path.to_path_buf(), fingerprint: study.fingerprint(), _lock: None })
    }

    /// For the one process that directs the study. `force` discards what the folder holds.
    pub fn claim(study: &Study, path: &Path, force: bool) -> Result<Self, Problem> {
        let failed = |error: io::Error| unusable(path, &error);
        if !force {
            Self::open(study, path)?;
        }
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::create(path.join(LOCK_FILE)).map_err(failed)?;
        // Some clusters' file systems cannot lock. Two directors then only repeat each other's work.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Problem::new(path.display().to_string(), "a study is running here now")
                .suggest("wait for it, or choose another --out"));
        }
        if force {
            discard(path).map_err(failed)?;
        }
        let folder = Self { _lock: Some(lock), ..Self::open(study, path)? };
        if !path.join(IDENTITY_FILE).exists() {
            let write = |out: &mut _| Ok(serde_json::to_writer_pretty(out, &study.identity())?);
            folder.write(IDENTITY_FILE, write).map_err(failed)?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file whole or not at all.
    pub(super) fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        let draft = self.path.join(format!("{name}.{}.part", std::process::id()));
        let written = File::create(&draft).map(BufWriter::new).and_then(|mut out| {
            fill(&mut out)?;
            out.into_inner()?.sync_all()?;
            fs::rename(&draft, self.path.join(name))
        });
        written.map_err(|error| {
            let _ = fs::remove_file(&draft);
            cannot_write(&self.path.join(name), &error)
        })
    }

    /// A function that saves one record, in a new file whose name has `writer` in it.
    pub fn saver(&self, writer: &str) -> io::Result<impl FnMut(&Record) -> io::Result<()> + use<>> {
        let rows = self.path.join(ROWS_FOLDER);
        fs::create_dir_all(&rows).map_err(|error| cannot_write(&rows, &error))?;
        let mut copy = 1;
        let mut file = loop {
            match File::create_new(rows.join(format!("{}-{writer}-{copy}.jsonl", self.fingerprint)))
            {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                created => break created.map_err(|error| cannot_write(&rows, &error))?,
            }
        };
        Ok(move |record: &Record| {
            let line = serde_json::to_string(record)? + "\n";
            file.write_all(line.as_bytes()).map_err(|error| cannot_write(&rows, &error))
        })
    }

    /// Every whole record, in no set order, and some perhaps twice.
    pub(super) fn each_record(&self, mut take: impl FnMut(Record)) -> io::Result<()> {
        let entries = match fs::read_dir(self.path.join(ROWS_FOLDER)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            entries => entries?,
        };
        for entry in entries {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(&self.fingerprint) {
                for line in BufReader::new(File::open(entry.path())?).split(b'\n') {
                    serde_json::from_slice(&line?).into_iter().for_each(&mut take);
                }
            }
        }
        Ok(())
    }

    /// The runs that have no row yet, in the order to fly them.
    pub fn missing(&self, Study { design, .. }: &Study) -> io::Result<Vec<RunId>> {
        let mut saved = vec![false; design.run_count()];
        self.each_record(|record| {
            design.place(record.row.id).into_iter().for_each(|place| saved[place] = true);
        })?;
        Ok(design.runs().filter(|&id| design.place(id).is_some_and(|at| !saved[at])).collect())
    }
}

fn what_changed(saved: &Identity, now: &Identity) -> Option<&'static str> {
    [
        (saved.revision != now.revision, "the program's revision"),
        (saved.study != now.study, "the study"),
        (saved.mission != now.mission, "the mission, or a file that it names,"),
    ]
    .into_iter()
    .find_map(|(differs, what)| differs.then_some(what))
}

/// Removes only what a study writes. The identity goes last, so a kill here cannot orphan results.
fn discard(path: &Path) -> io::Result<()> {
    let identity = path.join(IDENTITY_FILE);
    for folder in [ROWS_FOLDER, REPLAYS_FOLDER].map(|name| path.join(name)) {
        if identity.exists() && folder.exists() {
            fs::remove_dir_all(folder)?;
        }
    }
    let files = export::FILES.iter().map(|name| path.join(name)).chain([identity]);
    files.filter(|file| file.exists()).try_for_each(fs::remove_file)
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    let path = path.display();
    io::Error::other(format!(
        "cannot write {path}: {error}\n  help: finished runs are kept, and the same command resumes"
    ))
}

fn unusable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(path.display().to_string(), format!("cannot put results here: {error}"))
        .suggest("give --out a folder that you can write to")
}
