//! An affordance graph, as numbers: rows for the agent, then one for each contact. The words for
//! those numbers are stored once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::basics::{Awareness, Seen};
use super::stored::{Via, stored};
use super::{Packed, Read, Reader, Steps, Stored, Writer};
use crate::affordance;
use crate::mission::Setup;
use crate::seat::{self, Name, Thought};

stored! {
    struct Mood for affordance::Mood { fear: Steps<100>, morale: Steps<100> }

    struct Utility for seat::Utility { affordance: Name, utility: Steps<10> }

    struct Note for seat::Note { level: Awareness, text: Name }

    struct Reading for affordance::Reading { steps: i32, limit: f32 }

    struct Finding for affordance::Finding { line: u32, reading: Option<Reading> }

    struct Appraisal for seat::Appraisal {
        number: u32,
        seen: Seen,
        level: Awareness,
        position_m: [Steps<100>; 3],
        findings: Vec<Finding>,
    }

    struct Gauge for affordance::Gauge { template: Name, decimals: u8, factor: f64 }

    struct Hurdle for affordance::Hurdle { name: Name, state: Name, gauge: Option<Gauge> }

    struct Line for affordance::Line { rule: u32, affordance: Name, hurdle: Option<Hurdle> }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordingRecord {
    /// The lines of each set of rules in the mission.
    #[serde(with = "Via::<Vec<Vec<Line>>>")]
    pub rules: Vec<Vec<affordance::Line>>,
    /// For each actor that has a seat, which of them it has.
    pub of_actors: Vec<Option<usize>>,
}

impl WordingRecord {
    pub fn new(setup: &Setup) -> Self {
        let mut distinct = Vec::new();
        let of_actors = setup.actors.iter().map(|actor| {
            let wording = actor.rules.as_ref()?.wording();
            Some(distinct.iter().position(|other| Arc::ptr_eq(other, wording)).unwrap_or_else(
                || {
                    distinct.push(Arc::clone(wording));
                    distinct.len() - 1
                },
            ))
        });
        Self {
            of_actors: of_actors.collect(),
            rules: distinct.iter().map(|it| it.lines.clone()).collect(),
        }
    }
}

pub struct ThoughtRecord {
    /// What most keeps a pilot from attacking.
    pub hindrance: Option<Name>,
    /// `None` once the agent has been destroyed.
    pub thought: Option<Thought>,
}

impl Packed for ThoughtRecord {
    fn pack(&self, out: &mut Writer) {
        self.hindrance.pack(out);
        self.thought.is_some().pack(out);
        let Some(Thought { intention, towards, mood, utilities, beliefs, own, contacts }) =
            &self.thought
        else {
            return;
        };
        intention.pack(out);
        Option::<(u32, Seen)>::store(towards).pack(out);
        out.next_row();
        Option::<Mood>::store(mood).pack(out);
        Vec::<Utility>::store(utilities).pack(out);
        Vec::<Note>::store(beliefs).pack(out);
        out.next_row();
        Vec::<Finding>::store(own).pack(out);
        for contact in contacts {
            out.next_row();
            Appraisal::store(contact).pack(out);
        }
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        let hindrance = from.take()?;
        let thought = from.take::<bool>()?.then(|| {
            Read::Ok(Thought {
                intention: from.take()?,
                towards: from.take::<Option<(u32, Seen)>>()?.restore()?,
                mood: from.take::<Option<Mood>>()?.restore()?,
                utilities: from.take::<Vec<Utility>>()?.restore()?,
                beliefs: from.take::<Vec<Note>>()?.restore()?,
                own: from.take::<Vec<Finding>>()?.restore()?,
                contacts: from.rest::<Appraisal>()?.restore()?,
            })
        });
        Ok(Self { hindrance, thought: thought.transpose()? })
    }
}
