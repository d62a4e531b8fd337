//! A study's folder: which study it holds, and the rows that have been saved so far.
//!
//! Each process appends to a file of its own, so writers on many machines need no lock, and a line
//! that a kill or a full disk cut short is never built on.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Design, Identity, Model, Record, RunId, Study, export, format};
use crate::problem::Problem;
use crate::record::RUNS_FOLDER;

const IDENTITY_FILE: &str = "study.json";
const LOCK_FILE: &str = ".lock";
const ROWS_FOLDER: &str = "rows";
pub(super) const REPLAYS_FOLDER: &str = "replays";

pub struct Folder {
    path: PathBuf,
    identity: Identity,
    /// Held by the process that directs the study, and let go however it ends.
    _lock: Option<File>,
}

impl Folder {
    /// New for each new study, mission or model version, and otherwise the same, so that it resumes.
    pub fn default_path(study: &Study) -> PathBuf {
        let (name, fingerprint) = (study.protocol.name(), study.identity().fingerprint());
        Path::new(RUNS_FOLDER).join(format!("{name}-{}", &fingerprint[..8]))
    }

    /// To read or add to. It changes nothing, and refuses a folder that holds other results.
    pub fn open(study: &Study, path: &Path) -> Result<Self, Problem> {
        let identity = study.identity();
        let changed = |what: &str| {
            Err(refuse(path, format!("{what} has changed since these results were made")))
        };
        match read_identity(path)? {
            Some(saved) if saved.model != identity.model => return Err(other_model(path, &saved)),
            Some(saved) if saved.study != identity.study => return changed("the study"),
            Some(saved) if saved.mission != identity.mission => {
                return changed("the mission, or a file that it names,");
            }
            Some(_) => {}
            None => {
                if let Some(name) = export::FILES.iter().find(|name| path.join(name).exists()) {
                    let message = format!("this folder already holds results ({name})");
                    return Err(refuse(path, message));
                }
            }
        }
        Ok(Self { path: path.to_path_buf(), identity, _lock: None })
    }

    /// Only to report from, whichever study it holds.
    pub fn as_stored(path: &Path) -> Option<Self> {
        Some(Self { path: path.to_path_buf(), identity: read_identity(path).ok()??, _lock: None })
    }

    /// `None` unless other models than this program's flew its rows.
    pub fn of_another_model(path: &Path) -> Option<Self> {
        Self::as_stored(path).filter(|folder| folder.identity.model != Model::CURRENT)
    }

    /// For a folder of another model, whose mission cannot be compared.
    pub(super) fn check_design(&self, design: &Design) -> Result<(), Problem> {
        match design.digest().to_string() == self.identity.study {
            true => Ok(()),
            false => Err(other_model(&self.path, &self.identity)),
        }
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
            let write = |out: &mut _| Ok(serde_json::to_writer_pretty(out, &folder.identity)?);
            folder.write(IDENTITY_FILE, write).map_err(failed)?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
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
        // The fingerprint lets a straggler from a replaced study be ignored.
        let (fingerprint, mut copy) = (self.identity.fingerprint(), 1);
        let mut file = loop {
            match File::create_new(rows.join(format!("{fingerprint}-{writer}-{copy}.jsonl"))) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                created => break created.map_err(|error| cannot_write(&rows, &error))?,
            }
        };
        Ok(move |record: &Record| {
            file.write_all(&format::encode(record)).map_err(|error| cannot_write(&rows, &error))
        })
    }

    /// Every record, in no set order, and some perhaps twice. Returns what is wrong with each
    /// line that cannot be decoded, unless it was only cut short.
    pub(super) fn each_record(&self, mut take: impl FnMut(Record)) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(self.path.join(ROWS_FOLDER)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let (fingerprint, mut unreadable) = (self.identity.fingerprint(), Vec::new());
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !name.starts_with(&fingerprint) {
                continue;
            }
            let (mut file, mut line) = (BufReader::new(File::open(entry.path())?), Vec::new());
            for number in 1.. {
                line.clear();
                if file.read_until(b'\n', &mut line)? == 0 {
                    break;
                }
                match format::decode(&line) {
                    Ok(record) => take(record),
                    Err(_) if !line.ends_with(b"\n") || line.trim_ascii().is_empty() => {}
                    Err(why) => unreadable.push(format!("{ROWS_FOLDER}/{name}:{number}: {why}")),
                }
            }
        }
        unreadable.sort();
        Ok(unreadable)
    }

    /// The runs that have no row yet, in the order to fly them.
    pub fn missing(&self, study: &Study) -> io::Result<Vec<RunId>> {
        let design = study.design();
        let mut saved = vec![false; design.run_count()];
        self.each_record(|record| {
            design.place(record.row.id).into_iter().for_each(|place| saved[place] = true);
        })?;
        Ok(design.runs().filter(|&id| design.place(id).is_some_and(|at| !saved[at])).collect())
    }
}

fn read_identity(path: &Path) -> Result<Option<Identity>, Problem> {
    match fs::read(path.join(IDENTITY_FILE)) {
        Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| {
            // A later release may have written it.
            let message = format!("its {IDENTITY_FILE} is damaged, or of a later release: {error}");
            Problem::new(path.display().to_string(), message).suggest("choose another --out")
        }),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unusable(path, &error)),
    }
}

fn refuse(path: &Path, message: String) -> Problem {
    Problem::new(path.display().to_string(), message)
        .suggest("choose another --out, or add --force to discard those results")
}

/// Such rows cannot be flown again, so discarding them is never offered.
fn other_model(path: &Path, saved: &Identity) -> Problem {
    let message = format!("it holds a study that {} flew", saved.model);
    Problem::new(path.display().to_string(), message)
        .suggest("give the study file as it was then for its report, or choose another --out")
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
