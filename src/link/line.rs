//! What a program is sent. `docs/own-agent.md` gives every field.

use std::time::Duration;

use serde::Serialize;

use super::answer::contact_number;
use super::fields::{self, Fields};
use crate::encoding::View;
use crate::mission::Setup;
use crate::problem::Problem;
use crate::run::{Prospect, Summary};
use crate::seat::{Brief, Name, Percept, RadioPanel, Reasoning, radio};

/// It rises when a field is taken away or changes its meaning, but not when one is added.
const PROTOCOL: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Line<'a> {
    Start { protocol: u32, timeout_s: f64, title: &'a str, brief: &'a Brief },
    End { summary: &'a Summary },
}

/// Only what is asked for is worked out.
pub struct Turn<'a> {
    pub number: u64,
    pub percept: Percept<'a>,
    /// Of the radio log, it holds only the calls after the one with this number.
    pub last_call: u32,
    pub prospect: &'a Prospect,
    pub refused: Option<Refused>,
    /// For a program that has chosen its `actions`.
    pub view: Option<&'a View>,
}

/// An adoption that was not taken up.
#[derive(Serialize)]
pub struct Refused {
    adopt: Name,
    contact: Option<u32>,
    reason: String,
}

impl<'a> Line<'a> {
    pub fn start(setup: &'a Setup, seat: usize, timeout: Duration) -> Self {
        let (title, brief) = (&setup.title, &setup.actors[seat].brief);
        Self::Start { protocol: PROTOCOL, timeout_s: timeout.as_secs_f64(), title, brief }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("it is plain data with text for keys") + "\n"
    }
}

impl Turn<'_> {
    /// Those that are sent unless others are asked for.
    pub const USUAL: [&'static str; 6] =
        ["percept", "calls", "replies", "affordances", "adopted", "refused"];
    pub const ARRAYS: [&'static str; 2] = ["observation", "action_mask"];

    pub fn text(&self, fields: &Fields) -> Result<String, Problem> {
        let Self { number, percept, prospect, view, .. } = self;
        let log = percept.radio.after(self.last_call);
        let mut line = format!("{{\"kind\":\"turn\",\"turn\":{number}");
        for (name, wanted) in fields.each().filter(|(name, _)| !["kind", "turn"].contains(name)) {
            line.extend([",\"", name, "\":"]);
            let out = &mut line;
            match (name, view) {
                ("percept", _) => {
                    let radio = RadioPanel { log, ..percept.radio };
                    wanted.write(&Percept { radio, ..percept.clone() }, out)
                }
                ("calls", _) => {
                    let calls = log.iter().map(|heard| heard.call.text(percept.brief));
                    wanted.write(&Vec::from_iter(calls), out)
                }
                ("replies", _) => {
                    let mut replies = radio::replies(percept);
                    replies.retain(|reply| reply.command.is_some());
                    wanted.write(&replies, out)
                }
                ("affordances", _) => wanted.write(&prospect.reasoning(percept), out),
                ("afforded", _) => wanted.write(&prospect.offers(percept), out),
                ("adopted", _) => wanted.write(&prospect.adopted, out),
                ("refused", _) => wanted.write(&self.refused, out),
                ("observation", Some(view)) => wanted.write(&view.observation, out),
                ("action_mask", Some(view)) => wanted.write(&view.mask, out),
                (_, None) if Self::ARRAYS.contains(&name) => {
                    Err(Problem::new("", format!("asked for `{name}` with no `actions`")))
                }
                _ => {
                    let known = Self::USUAL.into_iter().chain(["afforded"]).chain(Self::ARRAYS);
                    Err(fields::unknown(name, known))
                }
            }?;
        }
        Ok(line + "}\n")
    }
}

impl Refused {
    pub(super) fn new(affordance: &Name, contact: Option<u32>, reasoning: &Reasoning) -> Self {
        let meant = |label: &str| contact.is_none() || contact == contact_number(label);
        let contacts = reasoning.contacts.iter().filter(|one| meant(&one.contact));
        let own = contact.is_none().then_some(&reasoning.own);
        let subjects: Vec<_> = own.into_iter().chain(contacts.map(|one| &one.options)).collect();
        let afforded =
            subjects.iter().flat_map(|options| &options.affords).any(|name| name == affordance);
        let blocks = subjects.iter().flat_map(|options| &options.blocked);
        let nearest =
            blocks.filter(|one| one.affordance == *affordance).min_by_key(|one| one.by.len());
        let reason = match nearest {
            _ if subjects.is_empty() => "there is no such contact".into(),
            _ if afforded => "it has no plan".into(),
            Some(blocked) => blocked.details.join("; "),
            None if contact.is_some() => "that contact has no such affordance".into(),
            None => "nothing has such an affordance".into(),
        };
        Self { adopt: affordance.clone(), contact, reason }
    }
}
