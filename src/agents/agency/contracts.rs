//! The agency's side of the contract net: it announces one request at a time, takes bids, and
//! awards the task. It is written only from calls said and heard.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::seat::conduct::AgencyConduct;
use crate::seat::radio::{
    ALL_FLIGHTS, Call, Message, Target, jtac_calls, marking_calls, pilot_calls, team_calls,
};
use crate::seat::{AgencyBrief, Award, Awareness, Name, Note};

#[derive(Clone, Debug, Serialize)]
struct Bid {
    flight: Name,
    arrival_s: f64,
    bombs: u32,
    offers: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Contracts {
    /// The JTACs who have no flight yet, each with its latest target, in the order of asking.
    unassigned: Vec<(Name, Target)>,
    /// The JTAC whose request has been announced.
    announced: Option<Name>,
    bids: Vec<Bid>,
    pub last_call_s: f64,
    /// The JTAC that each flight was last given to, until it accepts.
    awarded: BTreeMap<Name, Name>,
    /// The JTAC that each flight has accepted, as far as it knows.
    working: BTreeMap<Name, Name>,
    /// The JTACs whose latest request was for troops in contact.
    urgent: Vec<Name>,
    /// Each JTAC that has been found a flight, and when.
    served: Vec<(Name, f64)>,
    #[serde(skip)]
    most_offers: u32,
    #[serde(skip)]
    repeat_s: f64,
}

impl Contracts {
    pub fn new(&AgencyConduct { most_offers, repeat_s, .. }: &AgencyConduct) -> Self {
        Self { most_offers, repeat_s, ..Self::default() }
    }

    pub fn note(&mut self, call: &Call, time_s: f64) {
        use Message::*;
        let flight = Call::flight_of(&call.from);
        self.served.retain(|(_, served_s)| time_s - served_s < self.repeat_s);
        match &call.message {
            RequestSupport(target) => return self.note_request(&call.from, target, false),
            _ if let TroopsInContact { enemy, .. } = &call.message => {
                return self.note_request(&call.from, enemy, true);
            }
            CallForBids { jtac, .. } => {
                self.announced = Some(jtac.clone());
                self.bids.clear();
            }
            &Bid { ref jtac, arrival_s, bombs } if self.announced.as_ref() == Some(jtac) => {
                self.working.remove(flight);
                self.bids.retain(|bid| bid.flight != flight);
                self.bids.push(self::Bid { flight: flight.into(), arrival_s, bombs, offers: 0 });
            }
            Award(jtac) => {
                self.awarded.insert(call.to.clone(), jtac.clone());
                self.working.remove(&call.to);
                let offered = self.bids.iter_mut().filter(|bid| bid.flight == call.to);
                offered.for_each(|bid| bid.offers += 1);
            }
            Wilco => {
                let Some(served) = self.awarded.remove(flight) else { return };
                self.unassigned.retain(|(jtac, _)| *jtac != served);
                if self.announced.take_if(|jtac| *jtac == served).is_some() {
                    self.bids.clear();
                }
                self.working.insert(flight.into(), served.clone());
                self.served.push((served, time_s));
            }
            RequestEntry | EntryApproved | RemainClear | SupportApproved => return,
            Bid { .. } | Abort(_) => return,
            pilot_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => return,
        }
        self.last_call_s = time_s;
    }

    fn note_request(&mut self, from: &Name, target: &Target, is_urgent: bool) {
        self.urgent.retain(|jtac| jtac != from);
        self.urgent.extend(is_urgent.then(|| from.clone()));
        if self.served.iter().any(|(jtac, _)| jtac == from) {
            return;
        }
        match self.unassigned.iter_mut().find(|(jtac, _)| jtac == from) {
            Some((_, latest)) => *latest = target.clone(),
            None => self.unassigned.push((from.clone(), target.clone())),
        }
    }

    pub fn has_unassigned(&self) -> bool {
        !self.unassigned.is_empty()
    }

    pub fn is_open(&self) -> bool {
        self.announced.is_some()
    }

    pub fn has_bids(&self) -> bool {
        self.standing_bids().next().is_some()
    }

    fn standing_bids(&self) -> impl Iterator<Item = &Bid> {
        self.bids.iter().filter(|bid| bid.offers < self.most_offers)
    }

    /// Troops in contact come before any other request.
    fn precedence(&self, brief: &AgencyBrief, jtac: &Name) -> (bool, Option<u32>) {
        (self.urgent.contains(jtac), brief.jtacs.iter().find(|it| it.0 == *jtac).map(|it| it.1))
    }

    /// Takes the flight with the least pressing task, if the announced one comes before that.
    pub fn diversion(&self, brief: &AgencyBrief) -> Option<(Name, Message)> {
        let wanted = self.announced.as_ref()?;
        let (flight, jtac) =
            self.working.iter().min_by_key(|(_, jtac)| self.precedence(brief, jtac))?;
        (self.precedence(brief, jtac) < self.precedence(brief, wanted))
            .then(|| (flight.clone(), Message::Award(wanted.clone())))
    }

    /// For the request of highest precedence, and among equals the oldest.
    pub fn announcement(&self, brief: &AgencyBrief) -> Option<(Name, Message)> {
        let first =
            self.unassigned.iter().min_by_key(|(jtac, _)| Reverse(self.precedence(brief, jtac)));
        let (jtac, target) = first?.clone();
        Some((ALL_FLIGHTS.into(), Message::CallForBids { jtac, target }))
    }

    pub fn award(&self, brief: &AgencyBrief) -> Option<(Name, Message)> {
        let best = self.standing_bids().min_by(|a, b| {
            let (sooner, more) = (a.arrival_s.total_cmp(&b.arrival_s), b.bombs.cmp(&a.bombs));
            let by_name = a.flight.cmp(&b.flight);
            match brief.award {
                Award::Soonest => sooner.then(more).then(by_name),
                Award::MostBombs => more.then(sooner).then(by_name),
                Award::InTurn => by_name,
            }
        })?;
        Some((best.flight.clone(), Message::Award(self.announced.clone()?)))
    }

    pub fn notes(&self) -> Vec<Note> {
        let waiting = self.unassigned.iter().map(|(jtac, target)| {
            Awareness::Comprehension
                .note(format!("{jtac} needs air against a {}", target.object_type))
        });
        let bids = self.bids.iter().map(|Bid { flight, arrival_s, bombs, .. }| {
            Awareness::Projection
                .note(format!("{flight} can be there in {arrival_s:.0} s, bombs {bombs}"))
        });
        waiting.chain(bids).collect()
    }
}
