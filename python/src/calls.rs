//! Commands and other long work. It runs on a thread of its own, so that Ctrl+C is heard.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use talkon::cli::{self, Caller, Failure, Note};
use talkon::record::Trace;

use crate::values::{detached, panicked, plain, raised};

/// How often Python gets to look for signals.
pub const GLANCE: Duration = Duration::from_millis(50);
/// Work that is slower to stop than this is left to end by itself.
const LONGEST_STOP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Output {
    printed: Vec<u8>,
    folder: Option<PathBuf>,
}

/// The listener, if there is one, gets `told(line)` and `progress(things, done, total)`.
pub fn aside<T: Send + 'static>(
    py: Python,
    listener: Option<&Bound<PyAny>>,
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> PyResult<(T, Output)> {
    let ((sender, mut notes), stop) = (channel(), Arc::new(AtomicBool::new(false)));
    let caller = Caller { notes: sender, stop: Arc::clone(&stop) };
    let worker = thread::Builder::new().spawn(|| caller.during(work))?;
    let output = listen(py, listener, &mut notes).inspect_err(|_| {
        stop.store(true, Ordering::Relaxed);
        gather(py, &mut notes, LONGEST_STOP);
    })?;
    let done = py.detach(|| worker.join()).map_err(panicked)?;
    Ok((done?.map_err(raised)?, output))
}

fn listen(
    py: Python,
    listener: Option<&Bound<PyAny>>,
    notes: &mut Receiver<Note>,
) -> PyResult<Output> {
    let mut output = Output::default();
    loop {
        let ((gathered, has_ended), mut progress) = (gather(py, notes, GLANCE), None);
        for note in gathered {
            match note {
                Note::Printed(bytes) => output.printed.extend(bytes),
                Note::Folder(folder) => output.folder = Some(folder),
                Note::Progress { things, done, total } => progress = Some((things, done, total)),
                Note::Told(line) => {
                    listener.map(|it| it.call_method1("told", (line,))).transpose()?;
                }
            }
        }
        listener.zip(progress).map(|(it, now)| it.call_method1("progress", now)).transpose()?;
        py.check_signals()?;
        if has_ended {
            return Ok(output);
        }
    }
}

/// With whether the work has ended.
fn gather(py: Python, notes: &mut Receiver<Note>, patience: Duration) -> (Vec<Note>, bool) {
    let (until, mut gathered) = (Instant::now() + patience, Vec::new());
    py.detach(move || {
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            match notes.recv_timeout(left) {
                Ok(note) => gathered.push(note),
                Err(error) => return (gathered, error == RecvTimeoutError::Disconnected),
            }
        }
        (gathered, false)
    })
}

#[pyfunction]
pub fn call(words: Vec<OsString>, listener: &Bound<PyAny>) -> PyResult<(String, Option<PathBuf>)> {
    let ((), output) = aside(listener.py(), Some(listener), || cli::call(words))?;
    Ok((String::from_utf8_lossy(&output.printed).into(), output.folder))
}

#[pyfunction]
pub fn main(py: Python, words: Vec<OsString>, launcher: Vec<String>) -> PyResult<u8> {
    detached(py, || Ok(cli::main(words, Some(launcher))))
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf) -> PyResult<Bound<'_, PyAny>> {
    let (contents, _) = aside(py, None, move || {
        let trace = Trace::open(&path)?;
        let missing = trace.missing().map(|it| format!("{}: {it}", trace.recording.file));
        Ok((trace.origin.map(|origin| origin.seed), trace.summary, trace.events, missing))
    })?;
    plain(py, &contents)
}

/// So that a test can see what a panic becomes.
#[pyfunction]
pub fn panic(py: Python, is_aside: bool) -> PyResult<()> {
    let work = || panic!("asked for by a test");
    if is_aside { aside(py, None, work).map(|((), _)| ()) } else { detached(py, work) }
}
