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
    let blank = Blocked::default();
    codec.list(&mut options.blocked, blank, |codec, blocked| {
        codec.text(&mut blocked.affordance);
        codec.list(&mut blocked.by, String::new(), Codec::text);
        codec.list(&mut blocked.details, String::new(), Codec::text);
        blocked.states = blocked
            .by
            .iter()
            .zip(&blocked.details)
            .map(|(name, detail)| state(name, detail).into())
            .collect();
    });
}

/// Format 1 has a measured condition only with its figures. These are its words without them.
const PILOT_STATES: [(&str, &str, &str); 17] = [
    ("seen_within", "in sight", "not on own sensors"),
    ("looked_at_within", "just looked at", "not looked at"),
    ("recalled", "in mind", "still being recalled"),
    ("within", "in range", "out of range"),
    ("threatens_me", "a threat to me", "no threat to me"),
    ("briefed", "the briefed target", "not the briefed target"),
    ("near_briefed", "near the briefed target", "no target is briefed"),
    ("clear_of_civilians", "no known civilians", "civilians near"),
    ("clear_of_friendlies", "no known friendlies", "friendlies near"),
    ("fuel_above_reserve", "fuel to spare", "at the fuel reserve"),
    ("unanswered_for", "unanswered", "in radio contact"),
    ("searched_for", "searched long enough", "not searched long enough"),
    ("can_work_under_cloud", "room under the cloud", "no room under the cloud"),
    ("afraid", "afraid", "not afraid"),
    ("untasked_for", "without a task", "not waiting on call"),
    ("lead_unclaimed", "nobody has claimed the lead", "the lead is settled"),
    ("near_target_area", "near the target area", "no target area is known"),
];

fn state<'a>(name: &str, detail: &'a str) -> &'a str {
    let barred = name.strip_prefix("not ");
    let known = PILOT_STATES.iter().find(|(known, ..)| *known == barred.unwrap_or(name));
    known.map_or(detail, |(_, holds, fails)| if barred.is_some() { holds } else { fails })
}
