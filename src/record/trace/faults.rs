//! Names whatever a recording has lost, and whatever in it cannot be decoded.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Mutex;

use serde::de::DeserializeOwned;

use super::Trace;
use crate::geo::Tick;
use crate::problem::Problem;
use crate::record::format::Topic;
use crate::record::recording::brief;
use crate::record::{Post, Recording};
use crate::run::MEASURES;

/// More than this many are only counted.
const MOST_NAMED: usize = 12;
const LOST: &str = "lost";

/// Each part that is at fault, with the first cause. Reels are decoded only when they are wanted,
/// so more can be found as the trace is read.
pub struct Faults(Mutex<BTreeMap<String, Fault>>);

struct Fault {
    cause: String,
    /// The first and the last instant that it is known to spoil.
    span: Option<[Tick; 2]>,
}

impl Faults {
    pub fn new(recording: &Recording) -> Self {
        let (faults, contents) = (Self(Mutex::default()), &recording.contents);
        for topic in &contents.unknown_topics {
            faults.note(&format!("the part `{}`", brief(topic)), "unknown to this release");
        }
        for (tick, cause) in &contents.stray_reels {
            faults.note(&format!("samples from just before {:.0} s", tick.seconds()), cause);
        }
        if contents.terrain.is_none() {
            faults.note("the terrain", LOST);
        }
        faults
    }

    pub fn note(&self, part: &str, cause: impl Display) {
        self.note_during(part, None, cause);
    }

    pub fn note_during(&self, part: &str, span: Option<[Tick; 2]>, cause: impl Display) {
        let mut faults = self.0.lock().expect("no holder panics");
        let fault =
            faults.entry(part.into()).or_insert_with(|| Fault { cause: brief(cause), span });
        let both = fault.span.zip(span);
        fault.span = both.map(|(known, new)| [known[0].min(new[0]), known[1].max(new[1])]);
    }

    /// Takes its cause from a problem that names the same part.
    pub fn adopt(&self, part: &str, Problem { message, .. }: &Problem) {
        self.note(part, message.split_once(": ").map_or(LOST, |(_, cause)| cause));
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.0.lock().expect("no holder panics").contains_key(&part_of(topic))
    }

    /// The topic's one message. It is a fault if that is unreadable, or `needed` and not there.
    pub fn read<T: DeserializeOwned>(
        &self,
        recording: &Recording,
        topic: Topic,
        needed: bool,
    ) -> Option<T> {
        let is_wanted = needed || recording.all(topic).next().is_some();
        let read = is_wanted.then(|| recording.only(topic))?;
        read.inspect_err(|problem| self.adopt(&part_of(topic), problem)).ok()
    }
}

fn part_of(topic: Topic) -> String {
    format!("the {}", <&str>::from(topic))
}

impl Trace {
    /// What is known so far to be lost or unreadable, in a sentence or two.
    pub fn missing(&self) -> Option<String> {
        let seconds =
            |gap: &Range<Tick>| format!("{:.0} to {:.0} s", gap.start.seconds(), gap.end.seconds());
        let mut parts: Vec<_> = self.gaps.iter().map(seconds).collect();
        let damage = self.recording.damage();
        if damage.is_some() && !self.recording.contents.has_its_end {
            let is_unsettled = self.summary.is_none() && !self.faults.has(Topic::Summary);
            let outcome = if is_unsettled { ", with the outcome" } else { "" };
            parts.push(format!("anything after {:.1} s{outcome}", self.end.seconds()));
        }
        let faults = self.faults.0.lock().expect("no holder panics");
        parts.extend(faults.iter().map(|(part, Fault { cause, span })| match span {
            Some([first, last]) => {
                format!("{part}, within {} ({cause})", seconds(&(*first..*last)))
            }
            None => format!("{part} ({cause})"),
        }));
        if parts.is_empty() && damage.is_some() {
            parts.push("some bytes, which held no frames".into());
        }
        if let Some(more @ 1..) = parts.len().checked_sub(MOST_NAMED) {
            parts.splice(MOST_NAMED.., [format!("and {more} more")]);
        }
        let state = damage.unwrap_or("partly unreadable");
        (!parts.is_empty())
            .then(|| format!("The recording is {state}. Missing: {}.", parts.join("; ")))
    }

    /// The times at which frames and events are lost.
    pub fn gaps(&self) -> &[Range<Tick>] {
        &self.gaps
    }

    /// Finds what the parts that were read show to be absent or unknown.
    pub(super) fn cross_check(&self) {
        let measures = self.summary.iter().flat_map(|summary| summary.measures.keys());
        for name in measures.filter(|name| MEASURES.iter().all(|known| known.name != *name)) {
            self.faults.note(&format!("the measure `{}`", brief(name)), "unknown to this release");
        }
        // Every agent adopts something at its first thought.
        let has_thought = self.cast.seats().any(|(_, actor)| actor.post == Some(Post::Pilot))
            && self.end.seconds() > 1.0;
        if has_thought && self.events.is_empty() {
            self.faults.note("the events", LOST);
        }
    }

    /// Decodes all that is shown of the recording, so that `missing` is complete.
    pub fn read_all(&self) {
        self.read_every_sample();
        if self.terrain().is_ok()
            && let Err(problem) = self.scenery()
        {
            self.faults.adopt("the scenery", &problem);
        }
    }
}
