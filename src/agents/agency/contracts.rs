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
            RequestSupport(_) if self.served.iter().any(|(jtac, _)| *jtac == call.from) => return,
            RequestSupport(target) => {
                match self.unassigned.iter_mut().find(|(jtac, _)| *jtac == call.from) {
                    Some((_, latest)) => *latest = target.clone(),
                    None => self.unassigned.push((call.from.clone(), target.clone())),
                }
                return;
            }
            CallForBids { jtac, .. } => {
                self.announced = Some(jtac.clone());
                self.bids.clear();
            }
            &Bid { ref jtac, arrival_s, bombs } if self.announced.as_ref() == Some(jtac) => {
                self.bids.retain(|bid| bid.flight != flight);
                self.bids.push(self::Bid { flight: flight.into(), arrival_s, bombs, offers: 0 });
            }
            Award(jtac) => {
                self.awarded.insert(call.to.clone(), jtac.clone());
                let offered = self.bids.iter_mut().filter(|bid| bid.flight == call.to);
                offered.for_each(|bid| bid.offers += 1);
            }
            Wilco => {
                let Some(served) = self.awarded.remove(flight) else { return };
                self.unassigned.retain(|(jtac, _)| *jtac != served);
                if self.announced.take_if(|jtac| *jtac == served).is_some() {
                    self.bids.clear();
                }
                self.served.push((served, time_s));
            }
            RequestEntry | EntryApproved | RemainClear | SupportApproved => return,
            Bid { .. } | Abort(_) => return,
            pilot_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => return,
        }
        self.last_call_s = time_s;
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

    /// For the request of highest precedence, and among equals the oldest.
    pub fn announcement(&self, brief: &AgencyBrief) -> Option<(Name, Message)> {
        let precedence = |jtac: &Name| brief.jtacs.iter().find(|it| it.0 == *jtac).map(|it| it.1);
        let first = self.unassigned.iter().min_by_key(|(jtac, _)| Reverse(precedence(jtac)));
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
