//! An open study, and the threads that fly its runs and record one for the debrief.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crate::study::{self, Comparison, Folder, Model, Record, Results, Study};

/// Work that would stall the window.
pub struct Errand<T>(JoinHandle<Result<T, String>>);

impl<T: Send + 'static> Errand<T> {
    pub fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    /// Empties the slot once the work is over.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        let errand = slot.take_if(|errand| errand.0.is_finished())?;
        Some(errand.0.join().unwrap_or_else(|_| Err("The program panicked.".into())))
    }
}

pub struct OpenStudy {
    /// `None` if other models or a user's programs flew the folder's rows, which can then only be looked at.
    pub study: Option<Arc<Study>>,
    pub results: Results,
    pub comparisons: Vec<Comparison>,
    /// Empty until it is finished, since looking again and again would find things by chance.
    pub answer: Vec<String>,
    pub folder: PathBuf,
    /// Dropping it stops the runs, once those in the air have been saved.
    records: Option<Receiver<Record>>,
    flying: Option<Errand<()>>,
    /// When this spell of flying began, and the runs that were missing then.
    began: (Instant, usize),
    compared: Instant,
}

impl OpenStudy {
    /// With whatever rows the folder has. It writes nothing.
    pub fn open(file: &str, folder: &str) -> Result<Self, String> {
        let stored = Folder::as_stored(Path::new(folder)).filter(|_| !folder.is_empty());
        if let Some(saved) =
            stored.filter(|it| it.identity().model != Model::CURRENT || it.identity().has_programs)
        {
            let results = Results::recall(file, &saved).map_err(text)?;
            return Ok(Self::new(None, results, folder.into()));
        }
        let study = Study::load(file).map_err(text)?;
        if !study.design().program_names().is_empty() {
            return Err(
                "This study gives a seat to a program, which only the command line can name.\n\
                Fly it with talkon study and --program, and give its folder here."
                    .into(),
            );
        }
        let folder = if folder.is_empty() { Folder::default_path(&study) } else { folder.into() };
        let results = read(&study, &folder)?;
        Ok(Self::new(Some(Arc::new(study)), results, folder))
    }

    fn new(study: Option<Arc<Study>>, results: Results, folder: PathBuf) -> Self {
        let (comparisons, now) = (study::compare(&results), Instant::now());
        let (records, flying) = (None, None);
        Self {
            answer: answer(&results, &comparisons),
            study,
            results,
            comparisons,
            folder,
            records,
            flying,
            began: (now, 0),
            compared: now,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.flying.is_some()
    }

    pub fn run(&mut self) {
        let (Some(study), folder) = (self.study.clone(), self.folder.clone()) else { return };
        // Unbounded, so that the runs go on while another screen is shown.
        let (sender, records) = mpsc::channel();
        self.flying =
            Some(Errand::start(move || fly(&study, &folder, |it| sender.send(it).is_ok())));
        (self.records, self.began) = (Some(records), (Instant::now(), self.results.missing()));
    }

    pub fn stop(&mut self) {
        self.records = None;
    }

    pub fn seconds_left(&self) -> Option<f64> {
        let (since, missing) = (self.began.0.elapsed(), self.results.missing());
        let flown = self.began.1.checked_sub(missing).filter(|&it| it > 0 && self.is_flying())?;
        Some(since.as_secs_f64() * missing as f64 / flown as f64)
    }

    /// Takes in the runs that have ended.
    pub fn update(&mut self) -> Result<(), String> {
        self.records.iter().flat_map(Receiver::try_iter).for_each(|it| self.results.add(it));
        let ended = Errand::collect(&mut self.flying);
        let is_due = self.is_flying() && self.compared.elapsed().as_secs() >= 2;
        // A study that may stop early has gone on to its next look.
        let has_grown = is_due && self.results.missing() == 0;
        if let Some(study) = self.study.as_ref().filter(|_| ended.is_some() || has_grown) {
            self.results = read(study, &self.folder)?;
            self.began = (Instant::now(), self.results.missing());
        }
        if ended.is_some() || is_due {
            (self.comparisons, self.compared) = (study::compare(&self.results), Instant::now());
        }
        if ended.is_some() {
            self.answer = answer(&self.results, &self.comparisons);
        }
        ended.unwrap_or(Ok(()))
    }
}

fn read(study: &Study, path: &Path) -> Result<Results, String> {
    Results::read(study, &Folder::open(study, path).map_err(text)?).map_err(text)
}

/// `show` says whether to go on.
fn fly(study: &Study, path: &Path, show: impl Fn(Record) -> bool + Sync) -> Result<(), String> {
    let folder = Folder::claim(study, path, false).map_err(text)?;
    let mut save = folder.saver("local").map_err(text)?;
    let mut keep = |record| {
        save(&record)?;
        if show(record) { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    };
    loop {
        let results = Results::read(study, &folder).map_err(text)?;
        if results.missing() == 0 {
            return study::publish(&results, &folder).map(drop).map_err(text);
        }
        let (batch, jobs) = (results.next_batch(), study::default_jobs());
        match study::fly_all(
            study.design(),
            &batch.runs,
            jobs,
            |id| study.fly_in(&batch, id),
            &mut keep,
        ) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            flown => flown.map_err(text)?,
        }
    }
}

fn answer(results: &Results, comparisons: &[Comparison]) -> Vec<String> {
    if results.missing() == 0 { study::report::sentences(results, comparisons) } else { Vec::new() }
}

pub fn text(error: impl ToString) -> String {
    error.to_string()
}
