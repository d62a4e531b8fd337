//! Messages in and out of an MCAP file, whose chunks each carry a checksum.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read};

use mcap::records::{MessageHeader, Record, op};
use mcap::sans_io::linear_reader::{LinearReadEvent, LinearReader, LinearReaderOptions};
use mcap::{McapError, McapResult};
use serde::Serialize;
use strum::VariantArray;

use super::format::Topic;
use crate::geo::{TICKS_PER_S, Tick};

/// The largest terrain fits, and a damaged length cannot ask for more.
const MOST_RECORD_BYTES: usize = 256 << 20;

pub struct Writer {
    file: mcap::Writer<BufWriter<File>>,
    /// By topic.
    channels: Vec<u16>,
}

impl Writer {
    pub fn new(file: BufWriter<File>) -> io::Result<Self> {
        const NO_SCHEMA: u16 = 0;
        // With no seeking back, a chunk reaches the file whole or not at all.
        let options = mcap::WriteOptions::new()
            .profile("talkon")
            .compression(Some(mcap::Compression::Lz4))
            .emit_message_indexes(false)
            .disable_seeking(true);
        let mut file = options.create(file).map_err(as_io)?;
        // All are named in the first chunk, so that losing a later one loses only its messages.
        let channels = Topic::VARIANTS.iter().map(|&topic| {
            file.add_channel(NO_SCHEMA, topic.into(), topic.encoding(), &BTreeMap::new())
        });
        Ok(Self { channels: channels.collect::<Result<_, _>>().map_err(as_io)?, file })
    }

    pub fn write(&mut self, topic: Topic, tick: Tick, bytes: &[u8]) -> io::Result<()> {
        let time_ns = u64::from(tick.0) * 1_000_000_000 / u64::from(TICKS_PER_S);
        let channel_id = self.channels[topic as usize];
        let header =
            MessageHeader { channel_id, sequence: 0, log_time: time_ns, publish_time: time_ns };
        self.file.write_to_known_channel(&header, bytes).map_err(as_io)
    }

    pub fn json(&mut self, topic: Topic, tick: Tick, record: &impl Serialize) -> io::Result<()> {
        self.write(topic, tick, &serde_json::to_vec(record)?)
    }

    pub fn postcard(
        &mut self,
        topic: Topic,
        tick: Tick,
        record: &impl Serialize,
    ) -> io::Result<()> {
        self.write(topic, tick, &postcard::to_stdvec(record).map_err(io::Error::other)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(as_io)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.file.finish().map(drop).map_err(as_io)
    }
}

/// The container's own message would hide a cause such as a full disk.
fn as_io(error: McapError) -> io::Error {
    match error {
        McapError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The messages of every chunk whose checksum holds. Topics that a later release has added are
/// passed over.
#[derive(Default)]
pub struct Contents {
    pub messages: Vec<(Topic, Vec<u8>)>,
    /// The first fault, and how many messages came before it.
    pub damage: Option<(&'static str, usize)>,
    topics: BTreeMap<u16, Option<Topic>>,
}

impl Contents {
    pub fn read(file: File) -> Self {
        let mut contents = Self::default();
        let options = LinearReaderOptions::default()
            .with_emit_chunks(true)
            .with_validate_data_section_crc(true)
            .with_validate_summary_section_crc(true);
        let ended = each_record(file, options, &mut |opcode, data| {
            if opcode == op::CHUNK && contents.add_chunk(data).is_err() {
                contents.note("corrupt");
            }
            Ok(())
        });
        match ended {
            Ok(()) => {}
            Err(McapError::UnexpectedEof) => contents.note("cut off"),
            Err(_) => contents.note("corrupt"),
        }
        contents
    }

    fn note(&mut self, damage: &'static str) {
        self.damage.get_or_insert((damage, self.messages.len()));
    }

    /// Each chunk gets a reader of its own, so that a bad one does not hide those after it.
    fn add_chunk(&mut self, chunk: &[u8]) -> McapResult<()> {
        let length = (chunk.len() as u64).to_le_bytes();
        let record = [op::CHUNK].as_slice().chain(length.as_slice()).chain(chunk);
        // Parsing trusts a record's inner lengths, so the checksum is tested first.
        let options = LinearReaderOptions::default()
            .with_skip_start_magic(true)
            .with_skip_end_magic(true)
            .with_prevalidate_chunk_crcs(true);
        each_record(record, options, &mut |opcode, data| {
            match mcap::parse_record(opcode, data)? {
                Record::Channel(channel) => {
                    self.topics.insert(channel.id, channel.topic.parse().ok());
                }
                Record::Message { header, data } => {
                    let topic = self.topics.get(&header.channel_id).copied().flatten();
                    self.messages.extend(topic.map(|topic| (topic, data.into_owned())));
                }
                _ => {}
            }
            Ok(())
        })
    }
}

fn each_record(
    mut source: impl Read,
    options: LinearReaderOptions,
    take: &mut dyn FnMut(u8, &[u8]) -> McapResult<()>,
) -> McapResult<()> {
    const BLOCK_BYTES: usize = 1 << 16;
    let mut reader =
        LinearReader::new_with_options(options.with_record_length_limit(MOST_RECORD_BYTES));
    while let Some(event) = reader.next_event() {
        match event? {
            LinearReadEvent::ReadRequest(_) => {
                let count = source.read(reader.insert(BLOCK_BYTES))?;
                reader.notify_read(count);
            }
            LinearReadEvent::Record { opcode, data } => take(opcode, data)?,
        }
    }
    Ok(())
}
