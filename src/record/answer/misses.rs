//! The steps of an agent's task that are blocked, and how nearly each was afforded.

use super::affordances::{may_be_a_task, order};
use super::conditions::{Failure, fails, failures, has_occasion};
use crate::seat::{Blocked, ContactOptions, Reasoning};

pub struct Miss<'a> {
    pub affordance: &'a str,
    pub contact: Option<&'a ContactOptions>,
    pub failures: Vec<Failure<'a>>,
    /// Counting the consequences too.
    blocked: &'a Blocked,
}

impl Miss<'_> {
    pub fn label(&self) -> Option<&str> {
        self.contact.map(|one| one.contact.as_str())
    }

    /// A pilot wants this of the JTAC, whatever the contact is.
    pub fn is_waited_on(&self) -> bool {
        let is_aborted =
            self.contact.is_some_and(|one| one.options.affords.iter().any(|it| it == "abort"));
        match self.affordance {
            "clear" => is_aborted || !fails(self.blocked, "pilot_in"),
            "confirm" => !fails(self.blocked, "tallied"),
            _ => false,
        }
    }

    /// Nobody expects a bomb on what lies outside the brief, looks civilian or flies.
    fn is_worth_telling(&self) -> bool {
        let is_unlikely = |one: &ContactOptions| {
            let is_aloft = one.contact.ends_with("aircraft") && self.affordance != "engage";
            is_aloft || looks_civilian(one) && fails(self.blocked, "hostile")
        };
        may_be_a_task(self.affordance)
            && has_occasion(self.blocked, self.contact.map(|it| it.stage))
            && !fails(self.blocked, "briefed")
            && !self.contact.is_some_and(is_unlikely)
    }
}

/// The most telling first: one that a pilot waits on, one that fails the condition `at_issue`, one
/// towards the contact attended to, then the nearest, and then the latest step.
pub fn misses<'a>(reasoning: &'a Reasoning, at_issue: Option<&str>) -> Vec<Miss<'a>> {
    let own = reasoning.own.blocked.iter().map(|blocked| (None, blocked));
    let towards = reasoning.contacts.iter().flat_map(|contact| {
        contact.options.blocked.iter().map(move |blocked| (Some(contact), blocked))
    });
    let miss = |(contact, blocked): (_, &'a Blocked)| Miss {
        affordance: &blocked.affordance,
        contact,
        failures: failures(blocked),
        blocked,
    };
    let mut misses: Vec<Miss> = own.chain(towards).map(miss).collect();
    misses.retain(|miss| miss.is_waited_on() || miss.is_worth_telling());
    misses.sort_by_key(|miss| {
        let is_at_issue =
            at_issue.is_some_and(|name| miss.failures.iter().any(|it| it.is_of(name)));
        let is_attended = miss.label().is_some() && miss.label() == reasoning.towards.as_deref();
        let doubts =
            ["matches_task", "identified", "hostile"].map(|name| fails(miss.blocked, name));
        (
            !miss.is_waited_on(),
            !is_at_issue,
            !is_attended,
            doubts,
            miss.failures.len(),
            order(miss.affordance),
        )
    });
    misses
}

/// By its label, which is all that format 1 has.
pub fn looks_civilian(contact: &ContactOptions) -> bool {
    matches!(contact.contact.split(' ').nth(1), Some("neutral" | "civil" | "building"))
}
