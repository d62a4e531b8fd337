//! Where a command's words go: to the terminal, or to a program that has called it as a library.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crate::record::REPORT_FILE;

pub enum Note {
    /// What would have gone to standard output.
    Printed(Vec<u8>),
    /// A line that would have gone to standard error.
    Told(String),
    Progress {
        things: &'static str,
        done: usize,
        total: usize,
    },
    /// The results are here.
    Folder(PathBuf),
}

#[derive(Clone)]
pub struct Caller {
    pub notes: Sender<Note>,
    /// The caller sets it to ask a long command to stop.
    pub stop: Arc<AtomicBool>,
}

thread_local! {
    static CALLER: RefCell<Option<Caller>> = const { RefCell::new(None) };
}

impl Caller {
    /// That of the command that this thread is running.
    pub(super) fn current() -> Option<Self> {
        CALLER.with_borrow(Clone::clone)
    }

    /// The work has threads of its own, since a forked process has lost the shared ones.
    pub fn during<T: Send>(self, work: impl FnOnce() -> T + Send) -> io::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
        Ok(pool.install(|| {
            CALLER.set(Some(self));
            let done = work();
            CALLER.set(None);
            done
        }))
    }

    /// It may have stopped listening.
    pub(super) fn note(&self, note: Note) {
        let _ = self.notes.send(note);
    }

    pub(super) fn wants_a_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Write for Caller {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(Note::Printed(bytes.into()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Standard output.
pub fn out() -> Box<dyn Write> {
    match Caller::current() {
        Some(caller) => Box::new(io::BufWriter::new(caller)),
        None => Box::new(io::stdout().lock()),
    }
}

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody is listening.
pub fn tell(line: impl Display) {
    match Caller::current() {
        Some(caller) => caller.note(Note::Told(line.to_string())),
        None => drop(writeln!(io::stderr(), "{line}")),
    }
}

pub fn tell_of_report(folder: &Path) {
    tell(format_args!("The report is {}", folder.join(REPORT_FILE).display()));
    name_folder(folder);
}

pub fn name_folder(folder: &Path) {
    Caller::current().inspect(|caller| caller.note(Note::Folder(folder.into())));
}
