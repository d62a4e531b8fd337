//! Reads a recording, or as much of one as has survived. The reels and the terrain stay in the file
//! until they are wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::container::{Address, Found, Reader};
use super::format::reel::{self, Label, Stream};
use super::format::{
    DigestRecord, Header, JournalRecord, LandRecord, MissionRecord, Read, TerrainRecord, Topic,
    Unreadable, VERSION,
};
use super::{RECORDING_FILE, first};
use crate::geo::{Seed, TICKS_PER_S, Tick};
use crate::mission::Sources;
use crate::problem::Problem;
use crate::run::{Journal, MODEL_VERSION};
use crate::terrain::HeightGrid;
use crate::terrain::land::{Canopy, Land};

pub struct Recording {
    /// The path, to label problems.
    pub file: String,
    /// The one that it is in.
    pub folder: PathBuf,
    pub header: Header,
    reader: Reader,
    pub(super) contents: Contents,
}

#[derive(Default)]
pub(super) struct Contents {
    /// The first fault in the file, and how many of `messages` came before it.
    damage: Option<(&'static str, usize)>,
    /// The small ones.
    messages: Vec<(Topic, Vec<u8>)>,
    pub terrain: Option<Address>,
    land: Option<Address>,
    /// Each stream's, in order of time.
    pub reels: BTreeMap<Stream, Vec<(Label, Address)>>,
    /// Those whose labels cannot be read, with the tick at which each was written.
    pub stray_reels: Vec<(Tick, Unreadable)>,
    pub unknown_topics: BTreeSet<String>,
    /// Nothing is lost after its last frame.
    pub has_its_end: bool,
}

/// All that a run is a function of, and what it gave.
pub struct Recipe {
    pub sources: Sources,
    pub seed: Seed,
    pub journal: Journal,
    /// At least one a second, from the start up to any damage.
    pub digests: Vec<(Tick, String)>,
}

impl Contents {
    fn add(&mut self, found: Found) {
        match found {
            Found::Message { topic: Topic::Terrain, address, .. } => self.terrain = Some(address),
            Found::Message { topic: Topic::Land, address, .. } => self.land = Some(address),
            Found::Message { topic: Topic::Reel, tick, bytes, address } => match reel::label(bytes)
            {
                Ok(label) => self.reels.entry(label.stream).or_default().push((label, address)),
                Err(cause) => self.stray_reels.push((tick, cause)),
            },
            Found::Message { topic, bytes, .. } => self.messages.push((topic, bytes.to_vec())),
            Found::Footer => self.has_its_end = true,
            Found::Stranger(topic) => _ = self.unknown_topics.insert(topic.into()),
            Found::Damage(damage) => _ = self.damage.get_or_insert((damage, self.messages.len())),
        }
    }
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
        let mut contents = Contents::default();
        let reader = Reader::scan(source, &mut |found| contents.add(found));
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new(".")).to_path_buf();
        let mut recording = Self { file, folder, header: Header::default(), reader, contents };
        recording.header = recording.only(Topic::Header)?;
        let Header { version, talkon, .. } = &recording.header;
        if *version > VERSION {
            let message = format!(
                "Talkon {talkon} wrote this in format {version}, which is newer than this \
                 program's format {VERSION}"
            );
            return Err(Problem::new(recording.file, message).suggest("update Talkon"));
        } else if *version == 0 {
            return Err(recording.unreadable("header", "there is no format 0"));
        }
        Ok(recording)
    }

    /// "corrupt" or "cut off", if some of the file is.
    pub fn damage(&self) -> Option<&'static str> {
        self.contents.damage.map(|(damage, _)| damage)
    }

    /// Such as "Talkon 0.2.0, model version 3".
    pub fn maker(&self) -> String {
        let Header { talkon, revision, model_version, .. } = &self.header;
        match model_version {
            Some(version) => format!("Talkon {talkon}, model version {version}"),
            None => format!("Talkon {talkon}, revision {revision}"),
        }
    }

    /// Whether this program can fly it again.
    pub fn check_model(&self) -> Result<(), Problem> {
        if self.header.model_version == Some(MODEL_VERSION) {
            return Ok(());
        }
        let message = format!(
            "this cannot be flown again: it is from {}, and this program has model version \
             {MODEL_VERSION}",
            self.maker()
        );
        let help =
            "use the release that made it; any later one can review it, export it and say why";
        Err(Problem::new(&self.file, message).suggest(help))
    }

    pub fn recipe(&self) -> Result<Recipe, Problem> {
        self.check_model()?;
        let mission: MissionRecord = self.only(Topic::Mission)?;
        let given = |bytes: &[u8]| postcard::from_bytes::<TerrainRecord>(bytes)?.given();
        let (sources, seed) =
            mission.into_sources(self.read_terrain(given)?, self.read_land(LandRecord::given)?);
        let (mut journal, mut digests) = (Journal::default(), Vec::<(Tick, String)>::new());
        let Contents { damage, messages, .. } = &self.contents;
        // An input may have been lost where the damage is, so nothing after it can be flown again.
        for (topic, bytes) in &messages[..damage.map_or(messages.len(), |(_, before)| before)] {
            if *topic == Topic::Journal {
                let entry = self.decode::<JournalRecord>(*topic, bytes)?.into_entry();
                let entry = entry.map_err(|error| self.unreadable("journal", error))?;
                journal.push(entry).map_err(|error| self.unreadable("journal", error))?;
            } else if *topic == Topic::Digest {
                let DigestRecord { tick, digest } = self.decode(*topic, bytes)?;
                // A gap would leave time unchecked, and could be long enough never to end.
                let last = digests.last().map_or(Tick(0), |(last, _)| *last);
                if !(last.0..=last.0 + TICKS_PER_S).contains(&tick) {
                    let message = format!("the digests break off at {} s", last.seconds());
                    return Err(Problem::new(&self.file, message));
                }
                digests.push((Tick(tick), digest));
            }
        }
        if digests.is_empty() {
            return Err(Problem::new(&self.file, "the recording ends before its first digest"));
        }
        Ok(Recipe { sources, seed, journal, digests })
    }

    /// As it was flown over.
    pub(super) fn terrain(&self) -> Result<HeightGrid, Problem> {
        self.read_terrain(|bytes| match self.header.version {
            1 => first::terrain(bytes),
            _ => postcard::from_bytes::<TerrainRecord>(bytes)?.flown(),
        })
    }

    /// `None` if it never had any.
    pub(super) fn land(&self) -> Option<Result<(Land, Canopy), Problem>> {
        let may_have =
            self.contents.land.is_some() || self.header.version > 1 && self.damage().is_some();
        may_have.then(|| self.read_land(LandRecord::flown))
    }

    fn read_land<T>(&self, read: impl Fn(LandRecord) -> Read<T>) -> Result<T, Problem> {
        let address = self.contents.land.ok_or_else(|| self.lacks("land"))?;
        let land = self.fetch(address).and_then(|bytes| read(postcard::from_bytes(&bytes)?));
        land.map_err(|cause| self.unreadable("land", cause))
    }

    fn read_terrain(
        &self,
        read: impl Fn(&[u8]) -> Read<HeightGrid>,
    ) -> Result<HeightGrid, Problem> {
        let address = self.contents.terrain.ok_or_else(|| self.lacks("terrain"))?;
        let grid = self.fetch(address).and_then(|bytes| read(&bytes));
        grid.map_err(|cause| self.unreadable("terrain", cause))
    }

    pub(super) fn fetch(&self, address: Address) -> Read<Vec<u8>> {
        Ok(self.reader.fetch(address)?)
    }

    pub(super) fn all(&self, topic: Topic) -> impl Iterator<Item = &[u8]> {
        let messages = self.contents.messages.iter();
        messages.filter(move |(of, _)| *of == topic).map(|(_, bytes)| bytes.as_slice())
    }

    pub(super) fn only<T: DeserializeOwned>(&self, topic: Topic) -> Result<T, Problem> {
        self.decode(topic, self.all(topic).next().ok_or_else(|| self.lacks(topic.into()))?)
    }

    fn decode<T: DeserializeOwned>(&self, topic: Topic, bytes: &[u8]) -> Result<T, Problem> {
        serde_json::from_slice(bytes).map_err(|error| self.unreadable(topic.into(), error))
    }

    pub(super) fn unreadable(&self, part: &str, cause: impl Display) -> Problem {
        Problem::new(&self.file, format!("the recording's {part} cannot be read: {}", brief(cause)))
    }

    pub(super) fn lacks(&self, part: &str) -> Problem {
        let message = match self.damage() {
            Some(damage) => format!("the file is {damage}, and the recording's {part} is lost"),
            None if self.header.version == 0 => {
                format!("this is not a Talkon recording: it has no {part}")
            }
            None => format!("the recording has no {part}"),
        };
        Problem::new(&self.file, message)
    }
}

/// Without serde's list of every name that it knows, or its place in a text that nobody sees.
pub(super) fn brief(cause: impl Display) -> String {
    let cause = cause.to_string();
    let ends = [", expected one of", ", expected `", " at line "].map(|tail| cause.find(tail));
    let kept = &cause[..ends.into_iter().flatten().min().unwrap_or(cause.len())];
    kept.chars().take(200).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
