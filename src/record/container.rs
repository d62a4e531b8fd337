//! Messages in and out of an MCAP file, whose chunks each carry a checksum.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom};
use std::sync::Mutex;

use mcap::records::{MessageHeader, Record, op};
use mcap::sans_io::linear_reader::{LinearReadEvent, LinearReader, LinearReaderOptions};
use mcap::{McapError, McapResult};
use serde::Serialize;
use strum::VariantArray;

use super::format::Topic;
use crate::geo::{TICKS_PER_S, Tick};

/// The largest terrain fits, and a damaged length cannot ask for more.
const MOST_RECORD_BYTES: usize = 384 << 20;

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
            // The writer would keep them all until the end.
            .emit_chunk_indexes(false)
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
    if let McapError::Io(error) = error { error } else { io::Error::other(error) }
}

/// Where a message is, so that it need not be kept in memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    /// Where its chunk's contents start in the file, and their length.
    chunk: (u64, usize),
    place: usize,
}

pub enum Found<'a> {
    /// From a chunk whose checksum holds.
    Message { topic: Topic, tick: Tick, bytes: &'a [u8], address: Address },
    /// A message on a topic of this name, which this release does not know.
    Stranger(&'a str),
    /// "corrupt" or "cut off".
    Damage(&'static str),
}

type Messages = Vec<Vec<u8>>;

pub struct Reader {
    /// With the last chunk that was read again, and its messages.
    file: Mutex<(File, (u64, usize), Messages)>,
}

impl Reader {
    /// Goes once through the whole file.
    pub fn scan(file: File, take: &mut dyn FnMut(Found)) -> Self {
        const OPCODE_AND_LENGTH_BYTES: u64 = 9;
        let options = LinearReaderOptions::default()
            .with_emit_chunks(true)
            .with_validate_data_section_crc(true)
            .with_validate_summary_section_crc(true);
        let (mut topics, mut offset) = (BTreeMap::new(), mcap::MAGIC.len() as u64);
        let ended = each_record(&file, options, &mut |opcode, data| {
            let chunk = (offset + OPCODE_AND_LENGTH_BYTES, data.len());
            offset = chunk.0 + data.len() as u64;
            if opcode == op::CHUNK && scan_chunk(data, chunk, &mut topics, take).is_err() {
                take(Found::Damage("corrupt"));
            }
            Ok(())
        });
        if let Err(error) = ended {
            let is_cut = matches!(error, McapError::UnexpectedEof);
            take(Found::Damage(if is_cut { "cut off" } else { "corrupt" }));
        }
        Self { file: Mutex::new((file, (0, 0), Vec::new())) }
    }

    pub fn fetch(&self, Address { chunk, place }: Address) -> io::Result<Vec<u8>> {
        let (file, held, messages) = &mut *self.file.lock().expect("no holder panics");
        if *held != chunk {
            let (mut data, mut found) = (vec![0; chunk.1], Vec::new());
            file.seek(SeekFrom::Start(chunk.0))?;
            file.read_exact(&mut data)?;
            let mut keep = |record: Record| {
                if let Record::Message { data, .. } = record {
                    found.push(data.into_owned());
                }
            };
            each_in_chunk(&data, &mut keep).map_err(as_io)?;
            (*held, *messages) = (chunk, found);
        }
        messages.get(place).cloned().ok_or_else(|| io::Error::other("the file has been changed"))
    }
}

fn scan_chunk(
    data: &[u8],
    chunk: (u64, usize),
    topics: &mut BTreeMap<u16, Result<Topic, String>>,
    take: &mut dyn FnMut(Found),
) -> McapResult<()> {
    let mut place = 0;
    each_in_chunk(data, &mut |record| {
        if let Record::Channel(channel) = record {
            topics.insert(channel.id, channel.topic.parse().map_err(|_| channel.topic));
        } else if let Record::Message { header, data } = record {
            let tick = Tick::from_seconds(header.log_time as f64 / 1e9);
            let (bytes, address) = (&*data, Address { chunk, place });
            place += 1;
            take(match topics.get(&header.channel_id) {
                Some(&Ok(topic)) => Found::Message { topic, tick, bytes, address },
                Some(Err(name)) => Found::Stranger(name),
                None => Found::Damage("corrupt"),
            });
        }
    })
}

/// Each chunk gets a reader of its own, so that a bad one does not hide those after it.
fn each_in_chunk(chunk: &[u8], take: &mut dyn FnMut(Record)) -> McapResult<()> {
    let length = (chunk.len() as u64).to_le_bytes();
    let record = [op::CHUNK].as_slice().chain(length.as_slice()).chain(chunk);
    // Parsing trusts a record's inner lengths, so the checksum is tested first.
    let options = LinearReaderOptions::default()
        .with_skip_start_magic(true)
        .with_skip_end_magic(true)
        .with_prevalidate_chunk_crcs(true);
    each_record(record, options, &mut |opcode, data| {
        mcap::parse_record(opcode, data).map(&mut *take)
    })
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
