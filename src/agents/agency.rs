//! The controlling agency: it lets flights into the area, and takes JTACs' requests.

use std::sync::Arc;

use serde::Serialize;

use crate::affordance::{Judge, Mind, Rules, Verdict};
use crate::seat::radio::{Message, Net};
use crate::seat::vocabulary::{AgencyCondition, AgencyPlan};
use crate::seat::{AgencyBrief, Command, Duty, Name, Percept};

#[derive(Clone, Serialize)]
pub struct Agency {
    pub(super) mind: Mind<AgencyCondition>,
    requests: Requests,
    last_call: u32,
}

#[derive(Clone, Default, Serialize)]
struct Requests {
    entry: Vec<Name>,
    support: Vec<Name>,
    air_wanted: bool,
}

struct Desk<'a> {
    requests: &'a Requests,
    brief: &'a AgencyBrief,
    time_s: f64,
}

impl Agency {
    pub fn new(rules: Arc<Rules<AgencyCondition>>) -> Self {
        Self { mind: Mind::new(rules), requests: Requests::default(), last_call: 0 }
    }

    pub fn consider(&mut self, percept: &Percept) -> bool {
        let Duty::Agency(brief) = &percept.brief.duty else { return false };
        let requests = &mut self.requests;
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            let call = &heard.call;
            match call.message {
                Message::RequestEntry => requests.entry.push(call.from.clone()),
                Message::RequestSupport(_) => requests.support.push(call.from.clone()),
                Message::EntryApproved | Message::RemainClear => {
                    requests.entry.retain(|name| *name != call.to)
                }
                Message::SupportApproved => {
                    requests.support.retain(|name| *name != call.to);
                    requests.air_wanted = true;
                }
                _ => {}
            }
        }
        self.mind.think(&Desk { requests, brief, time_s: percept.time_s }, percept.time_s)
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let (waiting, message) = match self.mind.plan().filter(|_| !percept.radio.speaking) {
            Some(AgencyPlan::ApproveEntry) => (&self.requests.entry, Message::EntryApproved),
            Some(AgencyPlan::RefuseEntry) => (&self.requests.entry, Message::RemainClear),
            Some(AgencyPlan::ApproveSupport) => (&self.requests.support, Message::SupportApproved),
            Some(AgencyPlan::Listen) | None => return,
        };
        commands.extend(waiting.first().map(|to| Command::Transmit {
            net: Net::Agency,
            to: to.clone(),
            message,
        }));
    }
}

impl Judge<AgencyCondition> for Desk<'_> {
    type Contact = ();

    fn role(&self) -> &'static str {
        "controller"
    }

    fn contacts(&self) -> impl Iterator<Item = (u32, f64, ())> {
        std::iter::empty()
    }

    fn judge(&self, condition: &AgencyCondition, _: Option<&()>) -> Verdict {
        match condition {
            AgencyCondition::EntryRequested => (!self.requests.entry.is_empty()).into(),
            AgencyCondition::SupportRequested => (!self.requests.support.is_empty()).into(),
            AgencyCondition::AreaOpen => Verdict::at_least(self.time_s, self.brief.opens_s),
            AgencyCondition::AirWanted => {
                (self.requests.air_wanted || !self.brief.on_request).into()
            }
        }
    }
}
