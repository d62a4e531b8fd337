//! Writes a run's folder as the run goes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::container::Writer;
use super::format::{
    Cast, DigestRecord, Header, JournalRecord, MissionRecord, Parent, SummaryRecord, Topic, VERSION,
};
use super::trace::Tracer;
use super::tracks::Tracks;
use super::{
    EVENTS_FILE, Export, RECORDING_FILE, REPORT_FILE, REVISION, Recording, SUMMARY_FILE,
    TRACKS_FILE, Trace, events,
};
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::{Attachments, Sources};
use crate::problem::Problem;
use crate::run::{Journal, Run, Summary};
use crate::sim::{Event, EventKind};

/// The most flying that is lost if the process is killed.
const FLUSH_TICKS: u32 = 4 * TICKS_PER_S;

pub struct Recorder {
    folder: PathBuf,
    recording: Writer,
    tracer: Tracer,
    events: BufWriter<File>,
    tracks: Tracks<BufWriter<File>>,
    entries_written: usize,
    /// The umpire's counts of releases, and of those that were uncleared, at the last one.
    releases: (u32, u32),
    summary_written: bool,
}

impl Recorder {
    /// For a run that has not stepped yet, and a folder from `claim_folder`.
    pub fn create(folder: &Path, sources: &Sources, run: &Run) -> io::Result<Self> {
        Self::open(folder, sources, run).map_err(|error| in_folder(folder, &error))
    }

    /// Call it after every step, with the events of that step.
    pub fn record(&mut self, run: &Run, journal: &Journal, events: &[Event]) -> io::Result<()> {
        self.write_step(run, journal, events).map_err(|error| in_folder(&self.folder, &error))
    }

    /// Closes the files and writes the report. A run that was stopped early is judged as it stands.
    pub fn finish(mut self, run: &Run) -> io::Result<Summary> {
        let summary = run.summary_now();
        self.close(run, &summary).map_err(|error| in_folder(&self.folder, &error))?;
        Ok(summary)
    }

    pub(super) fn name_parent(&mut self, parent: &Parent) -> io::Result<()> {
        self.recording.json(Topic::Parent, Tick::from_seconds(parent.time_s), parent)?;
        self.recording.flush()
    }

    fn open(folder: &Path, sources: &Sources, run: &Run) -> io::Result<Self> {
        let create = |name| File::create_new(folder.join(name)).map(BufWriter::new);
        let cast = Cast::new(run.setup(), &run.frame());
        let mut recorder = Self {
            folder: folder.to_path_buf(),
            recording: Writer::new(create(RECORDING_FILE)?)?,
            tracer: Tracer::new(&cast, run),
            events: create(EVENTS_FILE)?,
            tracks: Tracks::new(create(TRACKS_FILE)?),
            entries_written: 0,
            releases: (0, 0),
            summary_written: false,
        };
        recorder.write_sources(sources, &cast, run)?;
        recorder.write_second(run)?;
        Ok(recorder)
    }

    fn write_sources(&mut self, sources: &Sources, cast: &Cast, run: &Run) -> io::Result<()> {
        let (file, start) = (&mut self.recording, Tick(0));
        let (talkon, revision) = (env!("CARGO_PKG_VERSION").into(), REVISION.into());
        file.json(Topic::Header, start, &Header { version: VERSION, talkon, revision })?;
        let Sources { file: path, text, overrides, models, attachments } = sources.clone();
        let (seed, Attachments { aircraft, rules, routes, .. }) = (run.seed().0, attachments);
        let mission =
            MissionRecord { seed, file: path, text, overrides, models, aircraft, rules, routes };
        file.json(Topic::Mission, start, &mission)?;
        file.json(Topic::Cast, start, cast)?;
        file.flush()?;
        file.postcard(Topic::Terrain, start, run.setup().terrain.grid())?;
        file.flush()
    }

    fn write_step(&mut self, run: &Run, journal: &Journal, happened: &[Event]) -> io::Result<()> {
        let unwritten = &journal.entries()[self.entries_written..];
        for entry in unwritten.iter().take_while(|entry| entry.tick < run.tick()) {
            self.recording.json(Topic::Journal, entry.tick, &JournalRecord::new(entry)?)?;
            self.entries_written += 1;
        }
        let released = happened.iter().any(|event| matches!(event.kind, EventKind::Release { .. }));
        let cleared = if released { self.were_cleared(run) } else { None };
        for event in happened {
            let Some(line) = events::describe(event, run.setup(), cleared) else { continue };
            let line = serde_json::to_string(&line)?;
            self.recording.write(Topic::Event, event.tick, line.as_bytes())?;
            writeln!(self.events, "{line}")?;
        }
        self.tracer.follow(run, !happened.is_empty());
        if let Some(summary) = run.summary() {
            self.write_summary(summary)?;
        }
        if run.tick().is_whole_second() { self.write_second(run) } else { Ok(()) }
    }

    /// The umpire's word on this step's releases. It has none once the outcome is settled, nor
    /// one word for two releases in a tick that it judged differently.
    fn were_cleared(&mut self, run: &Run) -> Option<bool> {
        let measures = run.summary_now().measures;
        let now = (measures.releases, measures.uncleared_releases);
        let before = std::mem::replace(&mut self.releases, now);
        let (releases, uncleared) = (now.0 - before.0, now.1 - before.1);
        (releases > 0 && [0, releases].contains(&uncleared)).then_some(uncleared == 0)
    }

    fn write_second(&mut self, run: &Run) -> io::Result<()> {
        self.write_digest(run)?;
        self.tracks.write(&run.frame(), &run.setup().map)?;
        if run.tick().0.is_multiple_of(FLUSH_TICKS) {
            self.flush(run)?;
        }
        Ok(())
    }

    fn write_digest(&mut self, run: &Run) -> io::Result<()> {
        let record = DigestRecord { tick: run.tick().0, digest: run.digest().to_string() };
        self.recording.json(Topic::Digest, run.tick(), &record)
    }

    /// Written as soon as the outcome is settled, since a person may fly on.
    fn write_summary(&mut self, summary: &Summary) -> io::Result<()> {
        if !std::mem::replace(&mut self.summary_written, true) {
            let tick = Tick::from_seconds(summary.sim_time_s);
            self.recording.json(Topic::Summary, tick, &SummaryRecord::new(summary)?)?;
            let text = serde_json::to_string_pretty(summary)? + "\n";
            fs::write(self.folder.join(SUMMARY_FILE), text)?;
        }
        Ok(())
    }

    fn close(&mut self, run: &Run, summary: &Summary) -> io::Result<()> {
        if !run.tick().is_whole_second() {
            self.write_digest(run)?;
        }
        self.tracer.take_last_frame(run);
        self.write_summary(summary)?;
        self.flush(run)?;
        self.recording.finish()?;
        // The report is made from the file, so that `talkon export` gives the same one.
        let as_io = |problem: Problem| io::Error::other(problem.to_string());
        let recording = Recording::open(&self.folder).map_err(as_io)?;
        let trace = Trace::read(&recording).map_err(as_io)?;
        Export::Html.write(&recording, &trace, &[], &self.folder.join(REPORT_FILE))
    }

    fn flush(&mut self, run: &Run) -> io::Result<()> {
        self.tracer.write(&mut self.recording, run.tick())?;
        self.recording.flush()?;
        self.events.flush()?;
        self.tracks.flush()
    }
}

fn in_folder(folder: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write the results in {}: {error}", folder.display()))
}
