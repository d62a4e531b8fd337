//! Reads a recording, or as much of one as has survived.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::RECORDING_FILE;
use super::container::Contents;
use super::format::{DigestRecord, Header, JournalRecord, MissionRecord, Topic, VERSION};
use crate::geo::{Seed, Tick};
use crate::mission::models::BUNDLED_MODELS;
use crate::mission::{Attachments, Mission, Sources};
use crate::problem::{Problem, Problems};
use crate::run::Journal;
use crate::terrain::HeightGrid;

pub struct Recording {
    /// The path, to label problems.
    pub file: String,
    /// The one that it is in.
    pub folder: PathBuf,
    /// Of the program that made it.
    pub revision: String,
    pub release: String,
    /// Why some of it could not be read, if some could not.
    pub damage: Option<&'static str>,
    messages: Vec<(Topic, Vec<u8>)>,
    /// How many of them come before any damage.
    unbroken: usize,
}

/// All that a run is a function of, and what it gave.
pub struct Recipe {
    pub sources: Sources,
    pub seed: Seed,
    pub journal: Journal,
    /// In order of time, up to any damage.
    pub digests: Vec<(Tick, String)>,
}

impl Recording {
    /// Takes a run's folder, or the recording in it.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let path = if path.is_file() { path.to_path_buf() } else { path.join(RECORDING_FILE) };
        let file = path.display().to_string();
        let source = File::open(&path).map_err(|error| {
            Problem::new(&file, format!("cannot read the recording: {error}"))
                .suggest("give a folder that `talkon run` or `talkon fly` wrote")
        })?;
        let Contents { messages, damage, .. } = Contents::read(source);
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let mut recording = Self {
            file,
            folder: folder.unwrap_or(Path::new(".")).to_path_buf(),
            revision: String::new(),
            release: String::new(),
            damage: damage.map(|(damage, _)| damage),
            unbroken: damage.map_or(messages.len(), |(_, before)| before),
            messages,
        };
        let header: Header = recording.only(Topic::Header)?;
        if header.version > VERSION {
            let (release, version) = (header.talkon, header.version);
            let message = format!(
                "Talkon {release} wrote this in format {version}, which is newer than this \
                 program's format {VERSION}"
            );
            return Err(Problem::new(recording.file, message).suggest("update Talkon"));
        }
        (recording.revision, recording.release) = (header.revision, header.talkon);
        Ok(recording)
    }

    pub fn recipe(&self) -> Result<Recipe, Problem> {
        let (sources, seed) = self.sources()?;
        let (mut journal, mut digests) = (Journal::default(), Vec::new());
        // An input may have been lost where the damage is, so nothing after it can be flown again.
        for (topic, bytes) in &self.messages[..self.unbroken] {
            if *topic == Topic::Journal {
                let entry = self.decode::<JournalRecord>(bytes)?.into_entry();
                journal.push(entry.map_err(|error| self.unreadable(error))?);
            } else if *topic == Topic::Digest {
                let DigestRecord { tick, digest } = self.decode(bytes)?;
                digests.push((Tick(tick), digest));
            }
        }
        Ok(Recipe { sources, seed, journal, digests })
    }

    /// The mission, for drawing. Another release may have other model constants, and then it is
    /// built with this one's.
    pub fn mission(&self) -> Result<Mission, Problems> {
        let (sources, _) = self.sources()?;
        Mission::from_sources(sources.clone()).or_else(|problems| {
            let sources = Sources { models: BUNDLED_MODELS.into(), ..sources };
            Mission::from_sources(sources).map_err(|_| problems)
        })
    }

    pub fn terrain(&self) -> Result<Arc<HeightGrid>, Problem> {
        // A grid that ends with its heights has no UTM warp, which a last zero says.
        let grid = postcard::from_bytes(&[self.first(Topic::Terrain)?, &[0]].concat());
        grid.map(Arc::new).map_err(|error| self.unreadable(error))
    }

    fn sources(&self) -> Result<(Sources, Seed), Problem> {
        let MissionRecord { seed, file, text, overrides, models, aircraft, rules, routes } =
            self.only(Topic::Mission)?;
        let attachments = Attachments { terrain: Some(self.terrain()?), aircraft, rules, routes };
        Ok((Sources { file, text, overrides, models, attachments }, Seed(seed)))
    }

    pub(super) fn all(&self, topic: Topic) -> impl Iterator<Item = &[u8]> {
        self.messages.iter().filter(move |(of, _)| *of == topic).map(|(_, bytes)| bytes.as_slice())
    }

    pub(super) fn only<T: DeserializeOwned>(&self, topic: Topic) -> Result<T, Problem> {
        self.decode(self.first(topic)?)
    }

    pub(super) fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Problem> {
        serde_json::from_slice(bytes).map_err(|error| self.unreadable(error))
    }

    pub(super) fn unreadable(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.file, format!("the recording holds something unreadable: {cause}"))
    }

    pub(super) fn lacks(&self, part: &str) -> Problem {
        let message = match self.damage {
            Some(damage) => format!("the file is {damage}, and the recording's {part} is lost"),
            None => format!("this is not a Talkon recording: it has no {part}"),
        };
        Problem::new(&self.file, message)
    }

    fn first(&self, topic: Topic) -> Result<&[u8], Problem> {
        self.all(topic).next().ok_or_else(|| self.lacks(topic.into()))
    }
}
