//! What a program is sent. `docs/own-agent.md` gives every field.

use std::time::Duration;

use serde::Serialize;

use super::answer::contact_number;
use crate::mission::Setup;
use crate::run::{Prospect, Summary};
use crate::seat::radio::{self, Reply};
use crate::seat::{Brief, Name, Percept, Reasoning};

/// It rises when a field is taken away or changes its meaning, but not when one is added.
const PROTOCOL: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Line<'a> {
    Start {
        protocol: u32,
        timeout_s: f64,
        title: &'a str,
        brief: &'a Brief,
    },
    Turn {
        turn: u64,
        percept: Box<Percept<'a>>,
        /// The words of the calls in the percept's radio log.
        calls: Vec<String>,
        replies: Vec<Reply>,
        affordances: &'a Reasoning,
        adopted: bool,
        refused: Option<Refused>,
    },
    End {
        summary: &'a Summary,
    },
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

    /// Of the radio log, it holds only the calls after the one numbered `last_call`.
    pub fn turn(
        turn: u64,
        mut percept: Percept<'a>,
        last_call: u32,
        prospect: &'a Prospect,
        refused: Option<Refused>,
    ) -> Self {
        let mut replies = radio::replies(&percept);
        replies.retain(|reply| reply.command.is_some());
        percept.radio.log = percept.radio.after(last_call);
        let calls = percept.radio.log.iter().map(|heard| heard.call.text(percept.brief)).collect();
        let (affordances, adopted) = (&prospect.reasoning, prospect.adopted);
        Self::Turn {
            turn,
            percept: Box::new(percept),
            calls,
            replies,
            affordances,
            adopted,
            refused,
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("it is plain data with text for keys") + "\n"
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
