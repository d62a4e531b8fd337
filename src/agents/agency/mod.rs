//! The controlling agency: it lets flights into the area, takes JTACs' requests, and shares its
//! flights on call among them.

mod contracts;

use std::sync::Arc;

use serde::Serialize;

use self::contracts::Contracts;
use crate::affordance::{Judge, Mind, NoWords, Rules, Verdict};
use crate::seat::radio::{Message, Net, jtac_calls, marking_calls, pilot_calls, team_calls};
use crate::seat::vocabulary::{AgencyOwnCondition, AgencyPlan, AgencyWords};
use crate::seat::{AgencyBrief, Brief, Command, Duty, Name, Note, Percept};

#[derive(Clone, Serialize)]
pub struct Agency {
    pub(super) mind: Mind<AgencyWords>,
    #[serde(skip)]
    pub(super) period_s: f64,
    requests: Requests,
    contracts: Contracts,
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
    contracts: &'a Contracts,
    brief: &'a AgencyBrief,
    time_s: f64,
}

impl Agency {
    pub fn new(brief: &Brief, rules: Arc<Rules<AgencyWords>>) -> Self {
        let conduct = &brief.conduct;
        Self {
            mind: Mind::new(rules, conduct.mind),
            period_s: conduct.agency.thinking_period_s,
            requests: Requests::default(),
            contracts: Contracts::new(&conduct.agency),
            last_call: 0,
        }
    }

    pub fn consider(&mut self, percept: &Percept) -> bool {
        use Message::*;
        let Duty::Agency(brief) = &percept.brief.duty else { return false };
        let requests = &mut self.requests;
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            let call = &heard.call;
            if brief.has_flights_on_call {
                self.contracts.note(call, heard.time_s);
            }
            match call.message {
                RequestEntry => requests.entry.push(call.from.clone()),
                _ if matches!(call.message, TroopsInContact { .. }) => {
                    requests.support.push(call.from.clone())
                }
                RequestSupport(_) => requests.support.push(call.from.clone()),
                EntryApproved | RemainClear => requests.entry.retain(|name| *name != call.to),
                SupportApproved => {
                    requests.support.retain(|name| *name != call.to);
                    requests.air_wanted = true;
                }
                Award(_) | Wilco => {}
                CallForBids { .. } | Bid { .. } | Abort(_) => {}
                pilot_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => {}
            }
        }
        let desk = Desk { requests, contracts: &self.contracts, brief, time_s: percept.time_s };
        self.mind.think(&desk, percept.time_s)
    }

    pub fn notes(&self) -> Vec<Note> {
        self.contracts.notes()
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Duty::Agency(brief) = &percept.brief.duty else { return };
        let answer = |waiting: &[Name], message| Some((waiting.first()?.clone(), message));
        let is_quiet = !percept.radio.busy;
        let call = match self.mind.plan().filter(|_| !percept.radio.speaking) {
            Some(AgencyPlan::ApproveEntry) => answer(&self.requests.entry, Message::EntryApproved),
            Some(AgencyPlan::RefuseEntry) => answer(&self.requests.entry, Message::RemainClear),
            Some(AgencyPlan::ApproveSupport) => {
                answer(&self.requests.support, Message::SupportApproved)
            }
            // Whoever is talking may be bidding.
            Some(AgencyPlan::CallForBids) if is_quiet => self.contracts.announcement(brief),
            Some(AgencyPlan::Award) if is_quiet => self.contracts.award(brief),
            Some(AgencyPlan::Divert) if is_quiet => self.contracts.diversion(brief),
            Some(AgencyPlan::CallForBids | AgencyPlan::Award | AgencyPlan::Divert) => None,
            Some(AgencyPlan::Listen) | None => None,
        };
        commands.extend(call.map(|(to, message)| Command::Transmit {
            net: Net::Agency,
            to,
            message,
        }));
    }
}

impl Judge<AgencyWords> for Desk<'_> {
    type Contact = ();

    fn role(&self) -> &'static str {
        "controller"
    }

    fn contacts(&self) -> impl Iterator<Item = (u32, f64, ())> {
        std::iter::empty()
    }

    fn judge_contact(&self, condition: NoWords, (): &()) -> Verdict {
        match condition {}
    }

    fn judge_own(&self, condition: AgencyOwnCondition) -> Verdict {
        use AgencyOwnCondition as C;
        match condition {
            C::TaskUnassigned => self.contracts.has_unassigned().into(),
            C::BiddingOpen => self.contracts.is_open().into(),
            C::Outranks => self.contracts.diversion(self.brief).is_some().into(),
            C::HasBids => self.contracts.has_bids().into(),
            C::NetQuietFor { seconds } => {
                Verdict::at_least(self.time_s - self.contracts.last_call_s, seconds)
            }
            C::EntryRequested => (!self.requests.entry.is_empty()).into(),
            C::SupportRequested => (!self.requests.support.is_empty()).into(),
            C::AreaOpen => Verdict::at_least(self.time_s, self.brief.opens_s),
            C::AirWanted => (self.requests.air_wanted || !self.brief.on_request).into(),
        }
    }
}
