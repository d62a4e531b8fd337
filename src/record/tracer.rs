//! Samples a run for its trace.

use std::collections::BTreeMap;
use std::io;

use super::container;
use super::format::reel::{Spool, Stream};
use super::format::{
    Cast, FrameRecord, Packed, Post, SightRecord, ThoughtRecord, Topic, Writer, kneeboard_text,
};
use crate::geo::{TICKS_PER_S, Tick};
use crate::run::Run;
use crate::seat::radio::Kneeboard;
use crate::seat::{Name, Occupant};
use crate::sim::{Event, EventKind};

pub const FRAME_TICKS: u32 = TICKS_PER_S / 10;
/// Between the percepts of a seat that has no flight instruments.
const SLOW_TICKS: u32 = TICKS_PER_S / 2;

pub struct Tracer {
    posts: Vec<Option<Post>>,
    /// A large scene has thousands of crews, so one is followed only while a person or a program
    /// has it. Otherwise it is sampled when its intention changes.
    followed: BTreeMap<usize, Followed>,
    spools: Spools,
    thinking: bool,
}

#[derive(Default)]
struct Followed {
    /// Of the last thought that was kept.
    outline: Option<u64>,
    /// As it last stood, and spelt out.
    kneeboard: Option<(Kneeboard, Name)>,
}

#[derive(Default)]
struct Spools(BTreeMap<Stream, Spool>);

impl Tracer {
    pub fn new(cast: &Cast, run: &Run) -> Self {
        let mut tracer = Self {
            posts: cast.actors.iter().map(|actor| actor.post).collect(),
            followed: BTreeMap::new(),
            spools: Spools::default(),
            thinking: run.thinks_next(),
        };
        for (seat, actor) in cast.seats() {
            match actor.post == Some(Post::Crew) {
                true => tracer.sample_crew(run, seat, Tick(0)),
                false => _ = tracer.followed.insert(seat, Followed::default()),
            }
        }
        tracer.look(run);
        tracer
    }

    /// After a step. An event may be an input or a loss, which changes a mind with no thought.
    pub fn follow(&mut self, run: &Run, events: &[Event]) {
        let ran = Tick(run.tick().0 - 1);
        self.follow_crews(run, events, ran);
        let thought = std::mem::replace(&mut self.thinking, run.thinks_next());
        if thought || !events.is_empty() || ran.is_whole_second() {
            for (&seat, Followed { outline, .. }) in &mut self.followed {
                let now = run.outline(seat);
                if std::mem::replace(outline, now) != now || ran.is_whole_second() {
                    self.spools.add_thought(run, seat, ran);
                }
            }
        }
        if run.tick().0.is_multiple_of(FRAME_TICKS) {
            self.look(run);
        }
    }

    pub fn take_last_frame(&mut self, run: &Run) {
        if !run.tick().0.is_multiple_of(FRAME_TICKS) {
            self.spools.add_frame(run);
        }
    }

    /// Frames go last, so that whatever has a frame has all the rest.
    pub fn write(&mut self, file: &mut container::Writer, tick: Tick) -> io::Result<()> {
        std::mem::take(&mut self.spools.0).into_values().rev().try_for_each(|spool| {
            file.write(Topic::Reel, tick, &spool.into_bytes().map_err(io::Error::other)?)
        })
    }

    fn follow_crews(&mut self, run: &Run, events: &[Event], ran: Tick) {
        let mut turned = run.turned().to_vec();
        for &Event { actor, ref kind, .. } in events {
            let is_crew = self.posts[actor] == Some(Post::Crew);
            if is_crew && matches!(kind, EventKind::Handover { .. } | EventKind::Destroyed(_)) {
                match run.occupant(actor) {
                    Occupant::Agent => _ = self.followed.remove(&actor),
                    Occupant::Human | Occupant::Program => {
                        self.followed.entry(actor).or_default();
                    }
                }
                turned.push(actor);
            }
        }
        for seat in turned {
            if self.posts[seat] == Some(Post::Crew) {
                self.sample_crew(run, seat, ran);
            }
        }
    }

    fn sample_crew(&mut self, run: &Run, seat: usize, tick: Tick) {
        self.spools.add_thought(run, seat, tick);
        self.spools.add(Stream::Sights(seat as u32), tick, |out| {
            SightRecord::pack(&run.percept(seat), kneeboard_text, out);
        });
    }

    fn look(&mut self, run: &Run) {
        let tick = run.tick();
        self.spools.add_frame(run);
        for (&seat, Followed { kneeboard, .. }) in &mut self.followed {
            if self.posts[seat] == Some(Post::Pilot) || tick.0.is_multiple_of(SLOW_TICKS) {
                let text = |now: &Kneeboard| {
                    kneeboard.take_if(|(last, _)| last != now);
                    kneeboard.get_or_insert_with(|| (now.clone(), kneeboard_text(now))).1.clone()
                };
                let pack = |out: &mut Writer| SightRecord::pack(&run.percept(seat), text, out);
                self.spools.add(Stream::Sights(seat as u32), tick, pack);
            }
        }
    }
}

impl Spools {
    fn add(&mut self, stream: Stream, tick: Tick, pack: impl FnOnce(&mut Writer)) {
        self.0.entry(stream).or_insert_with(|| Spool::new(stream, tick)).add(tick, pack);
    }

    fn add_frame(&mut self, run: &Run) {
        self.add(Stream::Frames, run.tick(), |out| FrameRecord::pack(&run.frame(), out));
    }

    fn add_thought(&mut self, run: &Run, seat: usize, tick: Tick) {
        let hindrance = run.hindrance(seat).map(Name::from);
        let record = ThoughtRecord { hindrance, thought: run.thought(seat) };
        self.add(Stream::Thoughts(seat as u32), tick, |out| record.pack(out));
    }
}
