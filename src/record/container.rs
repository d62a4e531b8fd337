//! Messages in and out of an MCAP file, whose chunks each carry a checksum.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom};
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
    /// The end that a closed file has, straight after a sound chunk.
    Footer,
}

type Messages = Vec<Vec<u8>>;

pub struct Reader {
    /// With the last chunk that was read again, and its messages.
    file: Mutex<(File, (u64, usize), Messages)>,
}

impl Reader {
    /// Goes once through the whole file. After any damage it goes on from the next chunk.
    pub fn scan(mut file: File, take: &mut dyn FnMut(Found)) -> Self {
        let (mut topics, mut start) = (BTreeMap::new(), 0);
        while let Err((sound_to, error)) = scan_from(&file, start, &mut topics, take) {
            let next = next_chunk(&mut file, sound_to + 1);
            let is_cut = next.is_none() && matches!(error, McapError::UnexpectedEof);
            take(Found::Damage(if is_cut { "cut off" } else { "corrupt" }));
            let Some(next) = next else { break };
            start = next;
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

/// From the start of the file or of a chunk. A fault comes with where the last sound chunk ended.
fn scan_from(
    mut file: &File,
    start: u64,
    topics: &mut BTreeMap<u16, Result<Topic, String>>,
    take: &mut dyn FnMut(Found),
) -> Result<(), (u64, McapError)> {
    const OPCODE_AND_LENGTH_BYTES: u64 = 9;
    let is_whole = start == 0;
    let options = LinearReaderOptions::default()
        .with_emit_chunks(true)
        .with_skip_start_magic(!is_whole)
        .with_validate_data_section_crc(is_whole)
        .with_validate_summary_section_crc(is_whole);
    let (mut offset, mut sound_to) = (start.max(mcap::MAGIC.len() as u64), start);
    file.seek(SeekFrom::Start(start)).map_err(|error| (start, error.into()))?;
    let ended = each_record(file, options, &mut |opcode, data| {
        let chunk = (offset + OPCODE_AND_LENGTH_BYTES, data.len());
        offset = chunk.0 + data.len() as u64;
        if opcode == op::CHUNK {
            // A chunk that ends too soon is no sign that the file does.
            scan_chunk(data, chunk, topics, take)
                .map_err(|error| io::Error::other(error.to_string()))?;
            sound_to = offset;
        } else if opcode == op::HEADER {
            sound_to = offset;
        } else if opcode == op::FOOTER {
            take(Found::Footer);
        }
        Ok(())
    });
    ended.map_err(|error| (sound_to, error))
}

/// Where the first chunk starts that does so at `from` or later. Its header is known by the name of
/// its compression.
fn next_chunk(file: &mut File, from: u64) -> Option<u64> {
    const NAME: u64 = u64::from_be_bytes(*b"\0\x03\0\0\0lz4");
    const BYTES_BEFORE_NAME: u64 = 37;
    file.seek(SeekFrom::Start(from + BYTES_BEFORE_NAME)).ok()?;
    let mut last_seven = u64::MAX;
    let end = BufReader::new(file).bytes().map_while(Result::ok).position(|byte| {
        last_seven = (last_seven << 8 | u64::from(byte)) & (u64::MAX >> 8);
        last_seven == NAME
    })?;
    Some(from + (end as u64).checked_sub(6)?)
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
