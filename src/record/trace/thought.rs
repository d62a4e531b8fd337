//! The layout of an affordance graph: a row for the agent, then one for each contact.

use super::codec::Codec;
use crate::affordance::Mood;
use crate::geo::Vec3;
use crate::run::Run;
use crate::seat::{Awareness, Blocked, ContactOptions, Note, Options, Reasoning, Stage, Utility};

const LEVELS: [Awareness; 3] =
    [Awareness::Perception, Awareness::Comprehension, Awareness::Projection];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thought {
    /// `None` once the agent has been destroyed.
    pub reasoning: Option<Reasoning>,
    /// What most keeps a pilot from attacking.
    pub hindrance: Option<String>,
}

impl Thought {
    pub fn of(run: &Run, seat: usize) -> Self {
        Self { reasoning: run.reasoning(seat), hindrance: run.hindrance(seat) }
    }
}

pub fn lay(codec: &mut Codec, thought: &mut Thought) {
    codec.row();
    codec.option(&mut thought.hindrance, String::new(), Codec::text);
    codec.option(&mut thought.reasoning, Reasoning::default(), |codec, reasoning| {
        codec.option(&mut reasoning.intention, String::new(), Codec::text);
        codec.option(&mut reasoning.towards, String::new(), Codec::text);
        codec.row();
        options(codec, &mut reasoning.own);
        state_of_mind(codec, reasoning);
        let blank = ContactOptions {
            contact: String::new(),
            stage: Stage::Detected,
            level: Awareness::Perception,
            position_m: Vec3::zeros(),
            options: Options::default(),
        };
        codec.rest(&mut reasoning.contacts, blank, contact);
    });
}

fn contact(codec: &mut Codec, contact: &mut ContactOptions) {
    use Stage::{Classified, Detected, Identified, Recognised};
    codec.text(&mut contact.contact);
    codec.one_of(&mut contact.stage, &[Detected, Classified, Recognised, Identified]);
    codec.vector(&mut contact.position_m, 1e2);
    options(codec, &mut contact.options);
    codec.one_of(&mut contact.level, &LEVELS);
}

fn state_of_mind(codec: &mut Codec, reasoning: &mut Reasoning) {
    codec.option(&mut reasoning.mood, Mood::default(), |codec, mood| {
        codec.numbers([&mut mood.fear, &mut mood.morale], 1e2);
    });
    codec.list(&mut reasoning.utilities, Utility::default(), |codec, one| {
        codec.text(&mut one.affordance);
        codec.number(&mut one.utility, 1e1);
    });
    codec.list(&mut reasoning.beliefs, Note::default(), |codec, note| {
        codec.one_of(&mut note.level, &LEVELS);
        codec.text(&mut note.text);
    });
}

fn options(codec: &mut Codec, options: &mut Options) {
    codec.list(&mut options.affords, String::new(), Codec::text);
    let blank = Blocked { affordance: String::new(), by: Vec::new(), details: Vec::new() };
    codec.list(&mut options.blocked, blank, |codec, blocked| {
        codec.text(&mut blocked.affordance);
        codec.list(&mut blocked.by, String::new(), Codec::text);
        codec.list(&mut blocked.details, String::new(), Codec::text);
    });
}
