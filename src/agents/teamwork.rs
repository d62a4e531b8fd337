//! What a member knows of its team by radio: who leads, and which signals have been given.
//!
//! After any loss the leader says that it still leads. If it does not, the first to claim the
//! lead has it. So nobody needs to know who was lost.

use serde::Serialize;

use super::luck::Luck;
use crate::affordance::{Mind, Verdict, Vocabulary};
use crate::seat::radio::{
    Call, Message, agency_calls, ground_calls, jtac_calls, marking_calls, pilot_calls,
};
use crate::seat::{Awareness, Brief, Name, Note, Percept};

/// More than any plan uses, and a bound on what a person or a program can make it keep.
const MOST_SIGNALS: usize = 16;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Teamwork {
    /// Whoever last claimed the lead.
    claimant: Option<Name>,
    strength: usize,
    /// When the lead came into doubt, and how long this member waits before it claims it.
    doubt: Option<(f64, f64)>,
    /// When each was last given, oldest first.
    signals: Vec<(Name, f64)>,
}

impl Teamwork {
    pub fn hear(&mut self, call: &Call, brief: &Brief, time_s: f64) {
        use Message::*;
        if call.to != brief.unit.group {
            return;
        }
        match &call.message {
            IHaveTheLead | IAmShooter => {
                (self.claimant, self.doubt) = (Some(call.from.clone()), None);
            }
            Signal(signal) => {
                self.signals.retain(|(earlier, _)| earlier != signal);
                if self.signals.len() == MOST_SIGNALS {
                    self.signals.remove(0);
                }
                self.signals.push((signal.clone(), time_s));
            }
            Position(_) | YouAreShooter | LaseForMe(_) | Captured | Intending(_) => {}
            Abort(_) | Report { .. } | Defending { .. } | Engaging { .. } | ground_calls!() => {}
            agency_calls!() | pilot_calls!() | jtac_calls!() | marking_calls!() => {}
        }
    }

    /// `leads` is whether it has led until now.
    pub fn observe(&mut self, percept: &Percept, leads: bool, luck: &Luck) {
        let team = &percept.team;
        if team.strength >= std::mem::replace(&mut self.strength, team.strength) {
            return;
        }
        let rule = &percept.brief.nature.succession;
        let share = percept.brief.conduct.temper.stagger_chance_share;
        let chance = luck.dice("claim", team.strength as u64).uniform();
        let wait_s = rule.wait_s + rule.stagger_s * (team.place as f64 + share * chance);
        self.doubt = match (leads, team.strength) {
            (true, 1) => None,
            (true, _) | (_, 1) => Some((percept.time_s, 0.0)),
            _ => Some((percept.time_s, wait_s)),
        };
    }

    /// `None` while the team is as it was briefed.
    pub fn is_claimant(&self, brief: &Brief) -> Option<bool> {
        self.claimant.as_ref().map(|claimant| *claimant == brief.callsign)
    }

    pub fn may_claim(&self, time_s: f64) -> Verdict {
        let waited =
            self.doubt.map(|(since_s, wait_s)| Verdict::at_least(time_s - since_s, wait_s));
        waited.unwrap_or(false.into())
    }

    pub fn leaderless_for(&self, seconds: f64, time_s: f64) -> Verdict {
        self.doubt.map_or(false.into(), |(since_s, _)| Verdict::at_least(time_s - since_s, seconds))
    }

    pub fn signalled_s(&self, signal: &str) -> Option<f64> {
        self.signals.iter().find(|(given, _)| given == signal).map(|(_, time_s)| *time_s)
    }

    pub fn signal_due<V: Vocabulary>(&self, mind: &Mind<V>) -> Option<Message> {
        mind.signal_due(|signal| self.signalled_s(signal)).cloned().map(Message::Signal)
    }

    pub fn notes<V: Vocabulary>(&self, mind: &Mind<V>) -> impl Iterator<Item = Note> {
        let lead = match (&self.doubt, &self.claimant) {
            (Some(_), _) => Some("the lead is in doubt".to_string()),
            (None, claimant) => claimant.as_ref().map(|claimant| format!("{claimant} leads")),
        };
        let place = mind.place_in_plan().zip(mind.step()).map(|((index, count), step)| {
            let awaited = step.wait_for.as_ref().map(|signal| format!(", until \"{signal}\""));
            format!("it is at step {} of {count}{}", index + 1, awaited.unwrap_or_default())
        });
        lead.into_iter().chain(place).map(|text| Awareness::Comprehension.note(text))
    }
}
