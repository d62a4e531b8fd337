//! Frames, sights and reasons, out of their reels. A sample that is lost or unreadable is never
//! made up for with an earlier one.

use std::ops::Range;

use super::Trace;
use crate::geo::Tick;
use crate::problem::Problem;
use crate::record::container::Address;
use crate::record::format::reel::{self, Label, Sample, Stream};
use crate::record::format::{
    FrameRecord, Read, Reader, SightRecord, ThoughtRecord, Unreadable, Words,
};
use crate::record::recorder::FLUSH_TICKS;
use crate::record::recording::brief;
use crate::record::tracer::FRAME_TICKS;
use crate::record::{Reasons, Recording, Sight, first};
use crate::sim::Frame;

/// Makes something of one sample.
trait Decode<T>: Fn(&mut Reader, Tick) -> Read<T> + Copy {}
impl<T, F: Fn(&mut Reader, Tick) -> Read<T> + Copy> Decode<T> for F {}

impl Trace {
    /// The last frame that is not after `tick`.
    pub fn frame(&self, tick: Tick) -> Result<Frame, Problem> {
        self.latest(Stream::Frames, tick, self.frame_decoder())
    }

    /// `None` at the end, and before a gap.
    pub fn frame_after(&self, tick: Tick) -> Option<Frame> {
        let next = Tick((tick.0 / FRAME_TICKS + 1) * FRAME_TICKS).min(self.end);
        self.frame(next).ok().filter(|frame| frame.time_s > tick.seconds())
    }

    /// Those whose tick is a multiple of `ticks`.
    pub fn frames(&self, ticks: u32) -> impl Iterator<Item = Frame> {
        self.every(Stream::Frames, ticks, self.frame_decoder())
    }

    pub fn sight(&self, seat: usize, tick: Tick) -> Result<Sight, Problem> {
        self.latest(Stream::Sights(seat as u32), tick, |from: &mut Reader, _| {
            SightRecord::unpack(from)
        })
    }

    /// Those whose tick is a multiple of `ticks`, each with its tick.
    pub fn sights(&self, seat: usize, ticks: u32) -> impl Iterator<Item = (Tick, Sight)> {
        self.every(Stream::Sights(seat as u32), ticks, |from: &mut Reader, tick| {
            Ok((tick, SightRecord::unpack(from)?))
        })
    }

    /// As they stood once `tick` had run.
    pub fn reasons(&self, seat: usize, tick: Tick) -> Result<Reasons, Problem> {
        self.latest(Stream::Thoughts(seat as u32), tick, self.reasons_decoder(seat, |_| true))
    }

    /// Those whose tick is a multiple of `ticks`. Affordances that are not `wanted` may be left
    /// out, which saves putting them into words.
    pub fn each_reasons(
        &self,
        seat: usize,
        ticks: u32,
        wanted: fn(&str) -> bool,
    ) -> impl Iterator<Item = Reasons> {
        self.every(Stream::Thoughts(seat as u32), ticks, self.reasons_decoder(seat, wanted))
    }

    pub(super) fn read_every_sample(&self) {
        for &stream in self.recording.contents.reels.keys() {
            match stream {
                Stream::Frames => self.frames(1).for_each(drop),
                Stream::Sights(seat) => self.sights(seat as usize, 1).for_each(drop),
                Stream::Thoughts(seat) => {
                    self.each_reasons(seat as usize, 1, |_| false).for_each(drop);
                }
            }
        }
    }

    fn frame_decoder(&self) -> impl Decode<Frame> {
        |from: &mut Reader, tick: Tick| FrameRecord::unpack(from, &self.cast, tick.seconds())
    }

    fn reasons_decoder(&self, seat: usize, wanted: fn(&str) -> bool) -> impl Decode<Reasons> {
        move |from: &mut Reader, as_of| {
            if from.format == 1 {
                return first::reasons(from, as_of);
            }
            let ThoughtRecord { hindrance, thought } = from.take()?;
            let wording = self.wording.as_ref();
            let lines = wording.and_then(|it| it.rules.get((*it.of_actors.get(seat)?)?));
            let lines = lines.filter(|lines| thought.iter().all(|thought| thought.fits(lines)));
            let lines = lines.ok_or_else(|| Unreadable::because("the words for them are lost"))?;
            let reasoning = thought.map(|thought| thought.worded(lines, wanted));
            Ok(Reasons { as_of, reasoning, hindrance: hindrance.map(String::from) })
        }
    }

    fn latest<T>(&self, stream: Stream, tick: Tick, decode: impl Decode<T>) -> Result<T, Problem> {
        let (reels, part) = (self.reels(stream), self.name_of(stream));
        let problem = |message: String| Problem::new(&self.recording.file, message);
        if reels.is_empty() && self.gaps.is_empty() {
            let problem = problem(format!("the recording does not hold {part}"));
            let is_first = self.recording.header.version == 1;
            let help = "Talkon 0.1.0 did not record crews, and only it can fly this run again";
            return Err(if is_first { problem.suggest(help) } else { problem });
        }
        let at = format!("{part} at {:.1} s", tick.seconds());
        let lost = || problem(format!("the recording has lost {at}"));
        let unreadable = |cause: Unreadable| {
            self.faults.note_during(&part, Some([tick; 2]), &cause);
            problem(format!("cannot read {at}: {}", brief(cause)))
        };
        let begun = &reels[..reels.partition_point(|(label, _)| label.first_tick <= tick.0)];
        let (words, mut samples) =
            self.unpack(begun.last().ok_or_else(lost)?.1, &|it| it <= tick).map_err(unreadable)?;
        let sample = samples.pop().ok_or_else(lost)?;
        let is_between = |gap: &Range<Tick>| sample.0 < gap.end && gap.start <= tick;
        if sample.0 != tick && self.gaps.iter().any(is_between) {
            return Err(lost());
        }
        self.decode(&sample, &words, decode).map_err(unreadable)
    }

    /// Whatever it has to pass over is noted for `missing`.
    fn every<T>(
        &self,
        stream: Stream,
        ticks: u32,
        decode: impl Decode<T>,
    ) -> impl Iterator<Item = T> {
        let is_of_use = move |(label, _): &&(Label, Address)| {
            label.last_tick / ticks * ticks >= label.first_tick
        };
        self.reels(stream).iter().filter(is_of_use).flat_map(move |&(label, address)| {
            let span = [label.first_tick, label.last_tick].map(Tick);
            let note = move |cause: &Unreadable| {
                self.faults.note_during(&self.name_of(stream), Some(span), cause)
            };
            let unpacked = self.unpack(address, &|tick| tick.0.is_multiple_of(ticks));
            let (words, samples) = unpacked.inspect_err(note).unwrap_or_default();
            let decoded = samples.into_iter().map(move |it| self.decode(&it, &words, decode));
            decoded.filter_map(move |decoded| decoded.inspect_err(note).ok())
        })
    }

    fn reels(&self, stream: Stream) -> &[(Label, Address)] {
        self.recording.contents.reels.get(&stream).map_or(&[], Vec::as_slice)
    }

    fn unpack(
        &self,
        address: Address,
        wanted: &dyn Fn(Tick) -> bool,
    ) -> Read<(Words, Vec<Sample>)> {
        let bytes = self.recording.fetch(address)?;
        match self.recording.header.version {
            1 => Ok((Words::default(), first::samples(&bytes, wanted)?)),
            _ => reel::unpack(&bytes, wanted),
        }
    }

    fn decode<T>(&self, (tick, values): &Sample, own: &Words, decode: impl Decode<T>) -> Read<T> {
        let format = self.recording.header.version;
        let mut from =
            Reader { values, words: if format == 1 { &self.words } else { own }, format };
        let decoded = decode(&mut from, *tick)?;
        from.end().map(|()| decoded)
    }

    fn name_of(&self, stream: Stream) -> String {
        let name = |seat: u32| self.cast.actors.get(seat as usize).map_or("nobody", |it| &it.name);
        match stream {
            Stream::Frames => "the frames".into(),
            Stream::Sights(seat) => format!("the displays of {}", name(seat)),
            Stream::Thoughts(seat) => format!("the reasons of {}", name(seat)),
        }
    }
}

/// The times that have no frames, and those of reels that cannot be told apart.
pub fn gaps(recording: &Recording) -> Vec<Range<Tick>> {
    let (contents, mut gaps, mut read_to) = (&recording.contents, Vec::new(), 0u32);
    for (label, _) in contents.reels.get(&Stream::Frames).into_iter().flatten() {
        if label.first_tick.saturating_sub(read_to) > FRAME_TICKS {
            gaps.push(Tick(read_to)..Tick(label.first_tick - FRAME_TICKS));
        }
        read_to = label.last_tick;
    }
    for &(written, _) in &contents.stray_reels {
        gaps.push(Tick(written.0.saturating_sub(1) / FLUSH_TICKS * FLUSH_TICKS)..written);
    }
    gaps.sort_by_key(|gap| gap.start);
    gaps.dedup();
    gaps
}
