//! Writes a run's folder as the run goes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use super::container::Writer;
use super::format::{
    Cast, DigestRecord, Header, JournalRecord, LandRecord, MissionRecord, Parent, Scenery,
    SummaryRecord, TerrainRecord, Topic, VERSION, WordingRecord,
};
use super::tracer::Tracer;
use super::tracks::Tracks;
use super::{
    EVENTS_FILE, Export, Happening, RECORDING_FILE, REPORT_FILE, RunFolder, SUMMARY_FILE,
    TRACKS_FILE, Trace,
};
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::Sources;
use crate::run::{Journal, MODEL_VERSION, Run, Summary};
use crate::sim::Event;

/// The most flying that is lost if the process is killed.
pub const FLUSH_TICKS: u32 = 4 * TICKS_PER_S;

pub struct Recorder {
    folder: RunFolder,
    recording: Writer,
    tracer: Tracer,
    events: BufWriter<File>,
    tracks: Tracks<BufWriter<File>>,
    entries_written: usize,
    latest: Vec<Happening>,
    summary_written: bool,
}

impl Recorder {
    /// For a run that has not stepped yet.
    pub fn create(folder: RunFolder, sources: &Sources, run: &Run) -> io::Result<Self> {
        let path = folder.path.clone();
        Self::open(folder, sources, run).map_err(|error| in_folder(&path, &error))
    }

    /// Call it after every step, with the events of that step.
    pub fn record(&mut self, run: &Run, journal: &Journal, events: &[Event]) -> io::Result<()> {
        self.write_step(run, journal, events).map_err(|error| in_folder(&self.folder.path, &error))
    }

    /// The events of the last step.
    pub fn latest(&self) -> &[Happening] {
        &self.latest
    }

    /// Closes the files and writes the report.
    pub fn finish(self, run: Run, summary: &Summary) -> io::Result<()> {
        let (folder, terrain) = (self.folder.path.clone(), Arc::clone(&run.setup().terrain));
        let _still_ours = self.close(run, summary).map_err(|error| in_folder(&folder, &error))?;
        // The report is made from the file, so that `talkon export` gives the same one.
        let trace = Trace::open(&folder).map_err(io::Error::other)?.with_terrain(terrain);
        Export::Html.write(&trace, &[], &folder.join(REPORT_FILE))
    }

    pub fn name_parent(&mut self, parent: &Parent) -> io::Result<()> {
        self.recording.json(Topic::Parent, Tick::from_seconds(parent.time_s), parent)?;
        self.recording.flush()
    }

    fn open(folder: RunFolder, sources: &Sources, run: &Run) -> io::Result<Self> {
        let create = |name| File::create_new(folder.path.join(name)).map(BufWriter::new);
        let cast = Cast::new(run.setup());
        let mut recorder = Self {
            recording: Writer::new(create(RECORDING_FILE)?)?,
            tracer: Tracer::new(&cast, run),
            events: create(EVENTS_FILE)?,
            tracks: Tracks::new(create(TRACKS_FILE)?),
            entries_written: 0,
            latest: Vec::new(),
            summary_written: false,
            folder,
        };
        recorder.write_sources(sources, &cast, run)?;
        recorder.write_second(run)?;
        Ok(recorder)
    }

    fn write_sources(&mut self, sources: &Sources, cast: &Cast, run: &Run) -> io::Result<()> {
        let (file, start) = (&mut self.recording, Tick(0));
        let header = Header {
            version: VERSION,
            talkon: env!("CARGO_PKG_VERSION").into(),
            revision: format!("model {MODEL_VERSION}"),
            model_version: Some(MODEL_VERSION),
        };
        file.json(Topic::Header, start, &header)?;
        file.json(Topic::Mission, start, &MissionRecord::new(sources, run.seed()))?;
        file.json(Topic::Cast, start, cast)?;
        file.json(Topic::Scenery, start, &Scenery::new(run.setup()))?;
        file.json(Topic::Wording, start, &WordingRecord::new(run.setup()))?;
        file.flush()?;
        let flown = run.setup().terrain.grid();
        let given = sources.attachments.terrain.as_ref().unwrap_or(flown);
        file.postcard(Topic::Terrain, start, &TerrainRecord::new(given, flown))?;
        file.postcard(Topic::Land, start, &LandRecord::new(&run.setup().terrain))?;
        file.flush()
    }

    fn write_step(&mut self, run: &Run, journal: &Journal, happened: &[Event]) -> io::Result<()> {
        let unwritten = &journal.entries()[self.entries_written..];
        for entry in unwritten.iter().take_while(|entry| entry.tick < run.tick()) {
            self.recording.json(Topic::Journal, entry.tick, &JournalRecord::new(entry)?)?;
            self.entries_written += 1;
        }
        self.latest.clear();
        for event in happened {
            let Some(happening) = Happening::of(event, run.setup()) else { continue };
            let line = serde_json::to_string(&happening)?;
            self.latest.push(happening);
            self.recording.write(Topic::Event, event.tick, line.as_bytes())?;
            writeln!(self.events, "{line}")?;
        }
        self.tracer.follow(run, happened);
        if let Some(summary) = run.summary() {
            self.write_summary(summary)?;
        }
        if run.tick().is_whole_second() { self.write_second(run) } else { Ok(()) }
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
            self.recording.json(Topic::Summary, tick, &SummaryRecord::new(summary))?;
            let text = serde_json::to_string_pretty(summary)? + "\n";
            fs::write(self.folder.path.join(SUMMARY_FILE), text)?;
        }
        Ok(())
    }

    /// The run is let go here, so that its memory serves for the report.
    fn close(mut self, run: Run, summary: &Summary) -> io::Result<RunFolder> {
        if !run.tick().is_whole_second() {
            self.write_digest(&run)?;
        }
        self.tracer.take_last_frame(&run);
        self.write_summary(summary)?;
        self.flush(&run)?;
        self.recording.finish().map(|()| self.folder)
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
