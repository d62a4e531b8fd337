//! Writes a run's folder as the run goes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use mcap::records::MessageHeader;
use serde::Serialize;

use super::format::{DigestRecord, Header, JournalRecord, MissionRecord, Topic, VERSION};
use super::tracks::Tracks;
use super::{EVENTS_FILE, RECORDING_FILE, REVISION, SUMMARY_FILE, TRACKS_FILE, events};
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::Sources;
use crate::run::{Journal, Run, Summary};
use crate::sim::Event;

/// The most flying that is lost if the process is killed.
const FLUSH_TICKS: u32 = 4 * TICKS_PER_S;

pub struct Recorder {
    folder: PathBuf,
    recording: mcap::Writer<BufWriter<File>>,
    events: BufWriter<File>,
    tracks: Tracks,
    entries_written: usize,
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

    /// Closes the files. A run that was stopped early is judged as it stands.
    pub fn finish(mut self, run: &Run) -> io::Result<Summary> {
        let summary = run.summary_now();
        self.close(run, &summary).map_err(|error| in_folder(&self.folder, &error))?;
        Ok(summary)
    }

    fn open(folder: &Path, sources: &Sources, run: &Run) -> io::Result<Self> {
        let create = |name| File::create_new(folder.join(name)).map(BufWriter::new);
        // With no seeking back, a chunk reaches the file whole or not at all.
        let options = mcap::WriteOptions::new()
            .profile("talkon")
            .compression(Some(mcap::Compression::Lz4))
            .emit_message_indexes(false)
            .disable_seeking(true);
        let mut recorder = Self {
            folder: folder.to_path_buf(),
            recording: options.create(create(RECORDING_FILE)?).map_err(as_io)?,
            events: create(EVENTS_FILE)?,
            tracks: Tracks::new(create(TRACKS_FILE)?),
            entries_written: 0,
            summary_written: false,
        };
        recorder.write_sources(sources, run)?;
        recorder.write_second(run)?;
        Ok(recorder)
    }

    fn write_sources(&mut self, sources: &Sources, run: &Run) -> io::Result<()> {
        let (talkon, revision) = (env!("CARGO_PKG_VERSION").into(), REVISION.into());
        self.write_json(Topic::Header, Tick(0), &Header { version: VERSION, talkon, revision })?;
        let Sources { file, text, overrides, models, attachments } = sources.clone();
        let (seed, aircraft, rules) = (run.seed().0, attachments.aircraft, attachments.rules);
        let mission = MissionRecord { seed, file, text, overrides, models, aircraft, rules };
        self.write_json(Topic::Mission, Tick(0), &mission)?;
        self.flush()?;
        let terrain = postcard::to_stdvec(run.setup().terrain.grid()).map_err(io::Error::other)?;
        self.write(Topic::Terrain, Tick(0), &terrain)
    }

    fn write_step(&mut self, run: &Run, journal: &Journal, happened: &[Event]) -> io::Result<()> {
        let unwritten = &journal.entries()[self.entries_written..];
        for entry in unwritten.iter().take_while(|entry| entry.tick < run.tick()) {
            let record = JournalRecord { tick: entry.tick.0, input: entry.input.clone() };
            self.write_json(Topic::Journal, entry.tick, &record)?;
            self.entries_written += 1;
        }
        for line in happened.iter().filter_map(|event| events::describe(event, run.setup())) {
            serde_json::to_writer(&mut self.events, &line)?;
            writeln!(self.events)?;
        }
        if run.tick().is_whole_second() {
            self.write_second(run)?;
        }
        run.summary().map_or(Ok(()), |summary| self.write_summary(summary))
    }

    fn write_second(&mut self, run: &Run) -> io::Result<()> {
        self.write_digest(run)?;
        self.tracks.write(&run.frame(), &run.setup().map)?;
        if run.tick().0.is_multiple_of(FLUSH_TICKS) {
            self.flush()?;
        }
        Ok(())
    }

    fn write_digest(&mut self, run: &Run) -> io::Result<()> {
        let record = DigestRecord { tick: run.tick().0, digest: run.digest().to_string() };
        self.write_json(Topic::Digest, run.tick(), &record)
    }

    /// Written as soon as the outcome is settled, since a person may fly on.
    fn write_summary(&mut self, summary: &Summary) -> io::Result<()> {
        if !self.summary_written {
            fs::write(
                self.folder.join(SUMMARY_FILE),
                serde_json::to_string_pretty(summary)? + "\n",
            )?;
            self.summary_written = true;
        }
        Ok(())
    }

    fn close(&mut self, run: &Run, summary: &Summary) -> io::Result<()> {
        if !run.tick().is_whole_second() {
            self.write_digest(run)?;
        }
        self.write_summary(summary)?;
        self.flush()?;
        self.recording.finish().map(drop).map_err(as_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.recording.flush().map_err(as_io)?;
        self.events.flush()?;
        self.tracks.flush()
    }

    fn write_json(&mut self, topic: Topic, tick: Tick, record: &impl Serialize) -> io::Result<()> {
        self.write(topic, tick, &serde_json::to_vec(record)?)
    }

    fn write(&mut self, topic: Topic, tick: Tick, bytes: &[u8]) -> io::Result<()> {
        const NO_SCHEMA: u16 = 0;
        let time_ns = u64::from(tick.0) * 1_000_000_000 / u64::from(TICKS_PER_S);
        // Adding a channel again gives the same one back.
        let channel_id = (self.recording)
            .add_channel(NO_SCHEMA, topic.into(), topic.encoding(), &BTreeMap::new())
            .map_err(as_io)?;
        let header =
            MessageHeader { channel_id, sequence: 0, log_time: time_ns, publish_time: time_ns };
        self.recording.write_to_known_channel(&header, bytes).map_err(as_io)
    }
}

/// The container's own message would hide a cause such as a full disk.
fn as_io(error: mcap::McapError) -> io::Error {
    match error {
        mcap::McapError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn in_folder(folder: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write the results in {}: {error}", folder.display()))
}
