//! Samples a run for its trace.

use std::collections::BTreeMap;
use std::io;

use super::codec::{Codec, Lexicon};
use super::reel::{self, Sample, Stream};
use super::{FRAME_TICKS, Sight, Thought, frame, sight, thought};
use crate::geo::{TICKS_PER_S, Tick};
use crate::record::container::Writer;
use crate::record::format::{Cast, Post, Topic};
use crate::run::Run;
use crate::seat::Status;

/// Between the percepts of a seat that has no flight instruments.
const SLOW_TICKS: u32 = TICKS_PER_S / 2;

pub struct Tracer {
    /// A large scene has hundreds of crews, so they are left to be flown again.
    seats: Vec<Followed>,
    reels: Reels,
    thinking: bool,
}

struct Followed {
    seat: usize,
    sight_ticks: u32,
    /// Of the last thought that was kept.
    outline: Option<u64>,
}

#[derive(Default)]
struct Reels {
    lexicon: Lexicon,
    unwritten: BTreeMap<Stream, Vec<Sample>>,
}

impl Reels {
    fn add<T>(&mut self, stream: Stream, tick: Tick, mut value: T, lay: fn(&mut Codec, &mut T)) {
        let mut rows = Vec::new();
        lay(&mut Codec::Writing { rows: &mut rows, lexicon: &mut self.lexicon }, &mut value);
        self.unwritten.entry(stream).or_default().push((tick.0, rows));
    }
}

impl Tracer {
    pub fn new(cast: &Cast, run: &Run) -> Self {
        let traced = cast.seats().filter(|(_, actor)| actor.post != Some(Post::Crew));
        let seats = traced.map(|(seat, actor)| Followed {
            seat,
            sight_ticks: if actor.post == Some(Post::Pilot) { FRAME_TICKS } else { SLOW_TICKS },
            outline: None,
        });
        let mut tracer =
            Self { seats: seats.collect(), reels: Reels::default(), thinking: run.thinks_next() };
        tracer.look(run);
        tracer
    }

    /// After a step. An event may be an input or a loss, which changes a mind with no thought.
    pub fn follow(&mut self, run: &Run, eventful: bool) {
        let ran = Tick(run.tick().0 - 1);
        let thought = std::mem::replace(&mut self.thinking, run.thinks_next());
        if thought || eventful || ran.is_whole_second() {
            for Followed { seat, outline, .. } in &mut self.seats {
                let alive = run.percept(*seat).own.status != Status::Destroyed;
                let now = run.outline(*seat).filter(|_| alive);
                if std::mem::replace(outline, now) != now || ran.is_whole_second() {
                    let stream = Stream::Thoughts(*seat as u32);
                    self.reels.add(stream, ran, Thought::of(run, *seat), thought::lay);
                }
            }
        }
        if run.tick().0.is_multiple_of(FRAME_TICKS) {
            self.look(run);
        }
    }

    pub fn take_last_frame(&mut self, run: &Run) {
        if !run.tick().0.is_multiple_of(FRAME_TICKS) {
            self.reels.add(Stream::Frames, run.tick(), run.frame(), frame::lay);
        }
    }

    /// Frames go last, so that whatever has a frame has all the rest.
    pub fn write(&mut self, file: &mut Writer, tick: Tick) -> io::Result<()> {
        let words = self.reels.lexicon.take_new();
        if !words.1.is_empty() {
            file.postcard(Topic::Words, tick, &words)?;
        }
        let unwritten = std::mem::take(&mut self.reels.unwritten).into_iter().rev();
        unwritten
            .filter_map(|(stream, samples)| reel::pack(stream, samples))
            .try_for_each(|reel| file.postcard(Topic::Reel, tick, &reel))
    }

    fn look(&mut self, run: &Run) {
        let tick = run.tick();
        self.reels.add(Stream::Frames, tick, run.frame(), frame::lay);
        for followed in self.seats.iter().filter(|one| tick.0.is_multiple_of(one.sight_ticks)) {
            let seen = Sight::of(&run.percept(followed.seat));
            self.reels.add(Stream::Sights(followed.seat as u32), tick, seen, sight::lay);
        }
    }
}
