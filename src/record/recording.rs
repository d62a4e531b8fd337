//! Reads a recording, or as much of one as has survived.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use mcap::records::{Record, op};
use mcap::sans_io::linear_reader::{LinearReadEvent, LinearReader, LinearReaderOptions};
use mcap::{McapError, McapResult};
use serde::de::DeserializeOwned;

use super::RECORDING_FILE;
use super::format::{DigestRecord, Header, JournalRecord, MissionRecord, Topic, VERSION};
use crate::geo::{Seed, Tick};
use crate::mission::{Attachments, Sources};
use crate::problem::Problem;
use crate::run::{Entry, Journal};

/// The largest terrain fits, and a damaged length cannot ask for more.
const MOST_RECORD_BYTES: usize = 256 << 20;

pub struct Recording {
    /// The path, to label problems.
    pub file: String,
    /// Of the program that made it.
    pub revision: String,
    /// Why it could not be read to its end, if it could not.
    pub damage: Option<&'static str>,
    messages: Vec<(Topic, Vec<u8>)>,
}

/// All that a run is a function of, and what it gave.
pub struct Recipe {
    pub sources: Sources,
    pub seed: Seed,
    pub journal: Journal,
    /// In order of time.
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
        let mut messages = Vec::new();
        let damage = read_messages(source, &mut messages).err().map(|error| match error {
            McapError::UnexpectedEof => "cut off",
            _ => "corrupt",
        });
        let mut recording = Self { file, revision: String::new(), damage, messages };
        let header: Header = recording.decode(recording.only(Topic::Header)?)?;
        if header.version > VERSION {
            let (release, version) = (header.talkon, header.version);
            let message = format!(
                "Talkon {release} wrote this in format {version}, which is newer than this \
                 program's format {VERSION}"
            );
            return Err(Problem::new(recording.file, message).suggest("update Talkon"));
        }
        recording.revision = header.revision;
        Ok(recording)
    }

    pub fn recipe(&self) -> Result<Recipe, Problem> {
        let MissionRecord { seed, file, text, overrides, models, aircraft, rules } =
            self.decode(self.only(Topic::Mission)?)?;
        let terrain = postcard::from_bytes(self.only(Topic::Terrain)?)
            .map_err(|error| self.unreadable(error))?;
        let attachments = Attachments { terrain: Some(Arc::new(terrain)), aircraft, rules };
        let mut journal = Journal::default();
        for bytes in self.all(Topic::Journal) {
            let JournalRecord { tick, input } = self.decode(bytes)?;
            journal.push(Entry { tick: Tick(tick), input });
        }
        let digests = self.all(Topic::Digest).map(|bytes| {
            self.decode(bytes).map(|DigestRecord { tick, digest }| (Tick(tick), digest))
        });
        Ok(Recipe {
            sources: Sources { file, text, overrides, models, attachments },
            seed: Seed(seed),
            journal,
            digests: digests.collect::<Result<_, _>>()?,
        })
    }

    fn all(&self, topic: Topic) -> impl Iterator<Item = &[u8]> {
        self.messages.iter().filter(move |(of, _)| *of == topic).map(|(_, bytes)| bytes.as_slice())
    }

    fn only(&self, topic: Topic) -> Result<&[u8], Problem> {
        self.all(topic).next().ok_or_else(|| {
            let part: &str = topic.into();
            let message = match self.damage {
                Some(damage) => format!("the file is {damage} before the recording's {part}"),
                None => format!("this is not a Talkon recording: it has no {part}"),
            };
            Problem::new(&self.file, message)
        })
    }

    fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Problem> {
        serde_json::from_slice(bytes).map_err(|error| self.unreadable(error))
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.file, format!("the recording holds something unreadable: {cause}"))
    }
}

/// Keeps the messages of every chunk whose checksum holds, up to the first fault. Topics that a
/// later release has added are passed over.
fn read_messages(mut source: File, messages: &mut Vec<(Topic, Vec<u8>)>) -> McapResult<()> {
    const BLOCK_BYTES: usize = 1 << 16;
    let options = LinearReaderOptions::default()
        .with_record_length_limit(MOST_RECORD_BYTES)
        .with_prevalidate_chunk_crcs(true)
        .with_validate_data_section_crc(true)
        .with_validate_summary_section_crc(true);
    let mut reader = LinearReader::new_with_options(options);
    let (mut topics, mut in_summary) = (BTreeMap::new(), false);
    while let Some(event) = reader.next_event() {
        match event? {
            LinearReadEvent::ReadRequest(_) => {
                let count = source.read(reader.insert(BLOCK_BYTES))?;
                reader.notify_read(count);
            }
            LinearReadEvent::Record { opcode: op::DATA_END, .. } => in_summary = true,
            // Parsing trusts a record's inner lengths, and only those in chunks have been checked.
            LinearReadEvent::Record { opcode, .. }
                if in_summary || ![op::CHANNEL, op::MESSAGE].contains(&opcode) => {}
            LinearReadEvent::Record { data, opcode } => match mcap::parse_record(opcode, data)? {
                Record::Channel(channel) => {
                    topics.insert(channel.id, channel.topic.parse::<Topic>().ok());
                }
                Record::Message { header, data } => {
                    let topic = topics.get(&header.channel_id).copied().flatten();
                    messages.extend(topic.map(|topic| (topic, data.into_owned())));
                }
                _ => {}
            },
        }
    }
    Ok(())
}
