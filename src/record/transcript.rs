//! The radio as one side had it, with each call marked if those it was meant for missed it.

use std::collections::{BTreeMap, VecDeque};

use super::events::silence_words;
use super::{Cast, Deed, Happening, Trace};
use crate::seat::{Name, Side};
use crate::sim::Silence;

/// Whose calls are shown.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumIter,
)]
pub enum Speakers {
    /// The side that the objective is set for
    #[default]
    Ours,
    Blue,
    Red,
    Neutral,
    All,
}

/// A call, or one of the few other events that make sense of the calls.
#[derive(Clone, Debug)]
pub struct Line {
    pub event: Happening,
    missed_by: Vec<(Name, Silence)>,
}

/// Takes events in order of time.
pub struct Transcript {
    sides: BTreeMap<Name, Side>,
    /// `None` for all.
    side: Option<Side>,
    lines: VecDeque<Line>,
}

impl Transcript {
    pub fn new(cast: &Cast, speakers: Speakers) -> Self {
        let actors = cast.actors.iter();
        let side = match speakers {
            Speakers::Ours => Some(cast.our_side()),
            Speakers::Blue => Some(Side::Blue),
            Speakers::Red => Some(Side::Red),
            Speakers::Neutral => Some(Side::Neutral),
            Speakers::All => None,
        };
        let sides = actors.map(|actor| (actor.name.clone(), actor.side)).collect();
        Self { sides, side, lines: VecDeque::new() }
    }

    pub fn whole(trace: &Trace, speakers: Speakers) -> Vec<Line> {
        let mut transcript = Self::new(&trace.cast, speakers);
        trace.events.iter().for_each(|event| transcript.add(event));
        transcript.lines.into()
    }

    pub fn add(&mut self, event: &Happening) {
        if !event.is_for_transcript() {
            return;
        }
        if let Deed::Unheard { from, said_t, cause, .. } = &event.deed {
            let since = self.lines.iter_mut().rev().take_while(|line| line.event.t >= *said_t);
            let mut calls = since.filter(|line| line.event.is_call() && line.event.actor == *from);
            if let Some(call) = calls.find(|line| line.event.t == *said_t) {
                call.missed_by.push((event.actor.clone(), *cause));
            } else if self.shows(from) {
                // The call has been taken already, or is lost from a damaged recording.
                self.lines.push_back(Line::from(event));
            }
        } else if !(event.is_call() || event.error_number().is_some()) || self.shows(&event.actor) {
            self.lines.push_back(Line::from(event));
        }
    }

    /// Takes out the lines up to a time. Whether a call was heard is known only once it has arrived.
    pub fn take_until(&mut self, time_s: f64) -> impl Iterator<Item = Line> {
        self.lines.drain(..self.lines.partition_point(|line| line.event.t <= time_s))
    }

    fn shows(&self, speaker: &Name) -> bool {
        self.side.is_none_or(|side| self.sides.get(speaker) == Some(&side))
    }
}

impl From<&Happening> for Line {
    fn from(event: &Happening) -> Self {
        Self { event: event.clone(), missed_by: Vec::new() }
    }
}

impl Line {
    /// A call is given as it was spoken, after its speaker if it does not name them.
    pub fn words(&self) -> String {
        let (speaker, words) = (&self.event.actor, self.event.words());
        match self.event.is_call() && !words.split([',', '.']).any(|it| it.trim() == speaker) {
            true => format!("{speaker}: {words}"),
            false => words,
        }
    }

    /// Such as "[not heard by Talon 1, Talon 2: out of reach]".
    pub fn mark(&self) -> Option<String> {
        let groups = self.missed_by.chunk_by(|one, other| one.1 == other.1).map(|alike| {
            let names: Vec<&str> = alike.iter().map(|(name, _)| name.as_str()).collect();
            format!("{}: {}", names.join(", "), silence_words(alike[0].1))
        });
        let groups: Vec<String> = groups.collect();
        (!groups.is_empty()).then(|| format!("[not heard by {}]", groups.join("; by ")))
    }

    /// Its words, and then any mark.
    pub fn marked(&self) -> String {
        self.words() + &self.mark().map(|mark| format!(" {mark}")).unwrap_or_default()
    }
}
