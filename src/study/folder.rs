//! A study's folder: which study it holds, and the rows that have been saved so far.
//!
//! Each process appends to a file of its own, so writers on many machines need no lock, and a line
//! that a kill or a full disk cut short is never built on.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::discard::discard;
use super::format::{self, RowFormat};
use super::{Design, Identity, Model, Protocol, Record, Study, export};
use crate::problem::Problem;
use crate::record::{RUNS_FOLDER, lock_folder};

pub(super) const IDENTITY_FILE: &str = crate::record::STUDY_FILE;
pub(super) const ROWS_FOLDER: &str = "rows";

pub struct Folder {
    path: PathBuf,
    identity: Identity,
    /// Where `claim` moved files that were in its way, and that it did not write.
    pub set_aside: Vec<PathBuf>,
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
                return changed(if saved.has_programs || identity.has_programs {
                    "the mission, a file that it names, or a program"
                } else {
                    "the mission, or a file that it names,"
                });
            }
            Some(_) => {}
            // They may be of another model, so discarding them is not offered.
            None if names_in(&path.join(ROWS_FOLDER))
                .is_ok_and(|it| it.iter().any(|it| is_rows_file(it))) =>
            {
                let message = format!("it holds a study's rows, but its {IDENTITY_FILE} has gone");
                let help = "put that file back, or choose another --out";
                return Err(Problem::new(path.display().to_string(), message).suggest(help));
            }
            None => {
                if let Some(name) = export::FILES.iter().find(|name| path.join(name).exists()) {
                    let message = format!("this folder already holds results ({name})");
                    return Err(refuse(path, message));
                }
            }
        }
        Ok(Self::new(path, identity))
    }

    fn new(path: &Path, identity: Identity) -> Self {
        Self { path: path.to_path_buf(), identity, set_aside: Vec::new(), _lock: None }
    }

    /// Only to report from, whichever study it holds.
    pub fn as_stored(path: &Path) -> Option<Self> {
        Some(Self::new(path, read_identity(path).ok()??))
    }

    /// `None` unless other models than this program's flew its rows.
    pub fn of_another_model(path: &Path) -> Option<Self> {
        Self::as_stored(path).filter(|folder| folder.identity.model != Model::CURRENT)
    }

    /// For a folder of another model, whose mission cannot be compared.
    pub(super) fn check_design(&self, protocol: &Protocol) -> Result<(), Problem> {
        let digests = [protocol.digest(), protocol.design.digest(protocol.design.replications)];
        match digests.iter().any(|it| it.to_string() == self.identity.study) {
            true => Ok(()),
            false => Err(other_model(&self.path, &self.identity)),
        }
    }

    /// For the one process that directs the study. `force` discards the folder's results.
    pub fn claim(study: &Study, path: &Path, force: bool) -> Result<Self, Problem> {
        let failed = |error: io::Error| unusable(path, &error);
        if !force {
            Self::open(study, path)?;
        }
        let lock = lock_folder(path)?;
        let set_aside = if force { discard(path).map_err(failed)? } else { Vec::new() };
        let folder = Self { _lock: Some(lock), set_aside, ..Self::open(study, path)? };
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
        write_after(&self.path, name, fill, |_| Ok(()))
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
        let format = RowFormat::of(&self.identity);
        Ok(move |record: &Record| {
            file.write_all(&format.encode(record)).map_err(|error| cannot_write(&rows, &error))
        })
    }

    /// Every record, some perhaps twice. Returns what is wrong with each line that cannot be
    /// decoded or that `take` refuses, unless it was only cut short.
    pub(super) fn each_record(
        &self,
        design: &Design,
        mut take: impl FnMut(Record) -> Result<(), String>,
    ) -> io::Result<Vec<String>> {
        let (fingerprint, format) = (self.identity.fingerprint(), RowFormat::of(&self.identity));
        let (rows, mut rejected) = (self.path.join(ROWS_FOLDER), Vec::new());
        for name in names_in(&rows)?.into_iter().filter(|name| name.starts_with(&fingerprint)) {
            let (mut file, mut line) = (BufReader::new(File::open(rows.join(&name))?), Vec::new());
            for number in 1.. {
                line.clear();
                if file.read_until(b'\n', &mut line)? == 0 {
                    break;
                }
                match format.decode(&line, design).and_then(&mut take) {
                    Ok(()) => {}
                    Err(_) if line.trim_ascii().is_empty() || format::is_cut_short(&line) => {}
                    Err(why) => rejected.push(format!("{ROWS_FOLDER}/{name}:{number}: {why}")),
                }
            }
        }
        Ok(rejected)
    }
}

/// Writes a file whole or not at all. `make_way` is given the finished draft, just before that takes
/// the file's place.
pub(super) fn write_after(
    folder: &Path,
    name: &str,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    make_way: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let draft = folder.join(format!("{name}.{}.part", std::process::id()));
    let written = File::create(&draft).map(BufWriter::new).and_then(|mut out| {
        fill(&mut out)?;
        out.into_inner()?.sync_all()?;
        make_way(&draft)?;
        fs::rename(&draft, folder.join(name))
    });
    written.map_err(|error| {
        let _ = fs::remove_file(&draft);
        cannot_write(&folder.join(name), &error)
    })
}

/// In order, and none if there is no such folder.
pub(super) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// Whether `saver` would give a file this name, in any study.
pub(super) fn is_rows_file(name: &str) -> bool {
    let parts: Vec<_> = name.strip_suffix(".jsonl").unwrap_or_default().split('-').collect();
    let [fingerprint, _writer, copy] = parts[..] else { return false };
    let is_fingerprint = fingerprint.len() == 16 && u64::from_str_radix(fingerprint, 16).is_ok();
    is_fingerprint && copy.parse::<u32>().is_ok()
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
