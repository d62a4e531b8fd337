//! An agent's affordance graph at one instant, as numbers. It is cheap to take and to keep.

use super::{Awareness, Blocked, ContactOptions, Name, Note, Options, Reasoning, Seen, Utility};
use crate::affordance::{Finding, Line, Mood};
use crate::geo::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub intention: Option<Name>,
    /// The agent's own number for the contact, and what it takes it for.
    pub towards: Option<(u32, Seen)>,
    pub mood: Option<Mood>,
    pub utilities: Vec<Utility>,
    pub beliefs: Vec<Note>,
    pub own: Vec<Finding>,
    pub contacts: Vec<Appraisal>,
}

/// What the rules make of one contact.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    pub number: u32,
    pub seen: Seen,
    pub level: Awareness,
    pub position_m: Vec3,
    pub findings: Vec<Finding>,
}

impl Seen {
    /// Such as "#12 red tank".
    pub fn numbered(&self, number: u32) -> String {
        format!("#{number} {}", self.label())
    }
}

impl Thought {
    /// Whether `lines` has all that it refers to.
    pub fn fits(&self, lines: &[Line]) -> bool {
        let findings = self.contacts.iter().flat_map(|contact| &contact.findings);
        findings.chain(&self.own).all(|finding| (finding.line as usize) < lines.len())
    }

    /// In the words of the rules that it was had with, for the affordances that are `wanted`.
    pub fn worded(self, lines: &[Line], wanted: fn(&str) -> bool) -> Reasoning {
        let contact = |contact: &Appraisal| ContactOptions {
            contact: contact.seen.numbered(contact.number),
            stage: contact.seen.stage(),
            level: contact.level,
            position_m: contact.position_m,
            options: options(&contact.findings, lines, wanted),
        };
        Reasoning {
            intention: self.intention.map(String::from),
            towards: self.towards.map(|(number, seen)| seen.numbered(number)),
            own: options(&self.own, lines, wanted),
            contacts: self.contacts.iter().map(contact).collect(),
            mood: self.mood,
            utilities: self.utilities,
            beliefs: self.beliefs,
        }
    }
}

/// Where rules are alternatives, the one that came nearest speaks for them all.
fn options(findings: &[Finding], lines: &[Line], wanted: fn(&str) -> bool) -> Options {
    let line = |finding: &Finding| &lines[finding.line as usize];
    let hurdle = |finding: &Finding| line(finding).hurdle.as_ref();
    let rules = findings.chunk_by(|a, b| line(a).rule == line(b).rule);
    let rules: Vec<_> = (rules.map(|found| (&line(&found[0]).affordance, found)))
        .filter(|(affordance, _)| wanted(affordance))
        .collect();
    let mut options = Options::default();
    for &(affordance, found) in &rules {
        let alternatives = rules.iter().filter(|(name, _)| *name == affordance);
        let nearest = alternatives.min_by_key(|(_, other)| other.iter().filter_map(hurdle).count());
        if nearest.is_some_and(|(_, nearest)| nearest[0].line != found[0].line) {
            continue;
        }
        let mut blocked = Blocked { affordance: affordance.to_string(), ..Blocked::default() };
        for (hurdle, reading) in found.iter().filter_map(|it| Some((hurdle(it)?, it.reading))) {
            blocked.by.push(hurdle.name.to_string());
            blocked.details.push(hurdle.tell(reading));
            blocked.states.push(hurdle.state.clone());
        }
        match blocked.by.is_empty() {
            true => options.affords.push(blocked.affordance),
            false => options.blocked.push(blocked),
        }
    }
    options
}
