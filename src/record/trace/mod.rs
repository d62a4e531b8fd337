//! The trace: what happened and why, in a form that plays without the simulation.

mod codec;
mod frame;
mod reel;
mod sight;
mod thought;
mod tracer;

use std::collections::BTreeMap;

use self::codec::{Codec, Words};
use self::reel::{Reel, Sample, Stream};
pub use self::sight::Sight;
pub use self::thought::Thought;
pub use self::tracer::Tracer;
use super::format::Topic;
use super::{Cast, Happening, Origin, Parent, Recording, SummaryRecord};
use crate::geo::{TICKS_PER_S, Tick};
use crate::problem::Problem;
use crate::seat::Occupant;
use crate::sim::Frame;

const FRAME_TICKS: u32 = TICKS_PER_S / 10;

pub struct Trace {
    pub cast: Cast,
    pub origin: Origin,
    pub parent: Option<Parent>,
    /// `None` if the recording stops before the outcome was settled.
    pub summary: Option<SummaryRecord>,
    /// In order of time.
    pub events: Vec<Happening>,
    /// Of the last frame.
    pub end: Tick,
    /// What damage has taken, in a sentence.
    pub missing: Option<String>,
    /// A person, a script or a program gave it inputs.
    pub has_inputs: bool,
    words: Words,
    streams: BTreeMap<Stream, Vec<Reel>>,
}

impl Trace {
    pub fn read(recording: &Recording) -> Result<Self, Problem> {
        let unreadable = |error| recording.unreadable(error);
        let (cast, origin) = (recording.only(Topic::Cast)?, recording.only(Topic::Mission)?);
        let mut streams: BTreeMap<Stream, Vec<Reel>> = BTreeMap::new();
        for bytes in recording.all(Topic::Reel) {
            let reel = Reel::read(bytes).map_err(unreadable)?;
            streams.entry(reel.label.stream).or_default().push(reel);
        }
        let frames = streams.get(&Stream::Frames).map_or(&[][..], Vec::as_slice);
        let end = Tick(frames.last().ok_or_else(|| recording.lacks("trace"))?.label.last_tick);
        let words = recording.all(Topic::Words).map(postcard::from_bytes::<(i32, Vec<String>)>);
        let events = recording.all(Topic::Event).map(|bytes| recording.decode(bytes));
        let summary = recording.only(Topic::Summary).ok();
        Ok(Self {
            cast,
            origin,
            parent: recording.only(Topic::Parent).ok(),
            events: events.collect::<Result<_, _>>()?,
            end,
            missing: missing(recording, frames, end, summary.is_some()),
            has_inputs: recording.all(Topic::Journal).next().is_some(),
            summary,
            words: words.collect::<Result<_, _>>().map_err(unreadable)?,
            streams,
        })
    }

    /// The last frame that is not after `tick`.
    pub fn frame(&self, tick: Tick) -> Frame {
        self.read_frame(&reel::latest(self.reels(Stream::Frames), tick).unwrap_or_default())
    }

    pub fn frame_after(&self, tick: Tick) -> Option<Frame> {
        reel::next(self.reels(Stream::Frames), tick).map(|sample| self.read_frame(&sample))
    }

    /// Those whose tick is a multiple of `ticks`.
    pub fn frames(&self, ticks: u32) -> impl Iterator<Item = Frame> {
        self.every(Stream::Frames, ticks).map(|sample| self.read_frame(&sample))
    }

    /// `None` for a crew, whose percepts and thoughts are not traced.
    pub fn sight(&self, seat: usize, tick: Tick) -> Option<Sight> {
        let sample = reel::latest(self.reels(Stream::Sights(seat as u32)), tick)?;
        Some(self.unlay(&sample, Sight::default(), sight::lay))
    }

    /// One a second, with its time.
    pub fn sights(&self, seat: usize) -> impl Iterator<Item = (f64, Sight)> {
        self.every(Stream::Sights(seat as u32), TICKS_PER_S).map(|sample| {
            (Tick(sample.0).seconds(), self.unlay(&sample, Sight::default(), sight::lay))
        })
    }

    /// As it stood once `tick` had run.
    pub fn thought(&self, seat: usize, tick: Tick) -> Option<Thought> {
        let sample = reel::latest(self.reels(Stream::Thoughts(seat as u32)), tick)?;
        Some(self.unlay(&sample, Thought::default(), thought::lay))
    }

    /// One a second, with its time.
    pub fn thoughts(&self, seat: usize) -> impl Iterator<Item = (f64, Thought)> {
        self.every(Stream::Thoughts(seat as u32), TICKS_PER_S).map(|sample| {
            (Tick(sample.0).seconds(), self.unlay(&sample, Thought::default(), thought::lay))
        })
    }

    /// Once `tick` had run.
    pub fn occupant(&self, seat: usize, tick: Tick) -> Occupant {
        match self.latest(seat, tick, &["handover"]) {
            Some(event) if event.to == "human" => Occupant::Human,
            Some(event) if event.to == "program" => Occupant::Program,
            _ => Occupant::Agent,
        }
    }

    /// Whether the seat's intention is one that its program adopted, and not the agent's advice.
    pub fn program_adopted(&self, seat: usize, tick: Tick) -> bool {
        self.occupant(seat, tick) == Occupant::Program
            && self.latest(seat, tick, &["handover", "adopt"]).is_some_and(|event| event.flying)
    }

    /// A time that a user gave, if the recording covers it.
    pub fn tick_at(&self, time_s: f64) -> Result<Tick, Problem> {
        let end_s = self.end.seconds();
        // The end is printed to a tenth, and may be typed back so.
        if (0.0..=end_s + 0.05).contains(&time_s) {
            return Ok(Tick::from_seconds(time_s).min(self.end));
        }
        let message =
            format!("{time_s} s is outside the recording, which runs from 0 to {end_s:.1} s");
        Err(Problem::new("--at", message))
    }

    fn latest(&self, seat: usize, tick: Tick, kinds: &[&str]) -> Option<&Happening> {
        let past = &self.events[..self.events.partition_point(|event| event.tick() <= tick)];
        let name = &self.cast.actors[seat].name;
        past.iter().rfind(|event| kinds.contains(&event.kind.as_str()) && event.actor == *name)
    }

    fn reels(&self, stream: Stream) -> &[Reel] {
        self.streams.get(&stream).map_or(&[], Vec::as_slice)
    }

    fn every(&self, stream: Stream, ticks: u32) -> impl Iterator<Item = Sample> {
        let samples = self.reels(stream).iter().flat_map(Reel::unpack);
        samples.filter(move |sample| sample.0.is_multiple_of(ticks))
    }

    fn read_frame(&self, sample: &Sample) -> Frame {
        self.unlay(sample, frame::blank(&self.cast, Tick(sample.0).seconds()), frame::lay)
    }

    fn unlay<T>(&self, sample: &Sample, mut blank: T, lay: fn(&mut Codec, &mut T)) -> T {
        lay(&mut Codec::Reading { row: &[], later: &sample.1, words: &self.words }, &mut blank);
        blank
    }
}

fn missing(recording: &Recording, frames: &[Reel], end: Tick, settled: bool) -> Option<String> {
    let damage = recording.damage?;
    let mut lost = Vec::new();
    if recording.all(Topic::Terrain).next().is_none() {
        lost.push("the terrain".to_string());
    }
    let mut read_to = 0;
    for reel in frames {
        if reel.label.first_tick.saturating_sub(read_to) > FRAME_TICKS {
            let [from_s, to_s] = [read_to, reel.label.first_tick].map(|tick| Tick(tick).seconds());
            lost.push(format!("{from_s:.0} to {to_s:.0} s"));
        }
        read_to = reel.label.last_tick;
    }
    let outcome = if settled { "" } else { ", with the outcome" };
    lost.push(format!("anything after {:.1} s{outcome}", end.seconds()));
    Some(format!("The recording is {damage}. Missing: {}.", lost.join("; ")))
}
