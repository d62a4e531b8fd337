//! The JTAC's side of the dialogue, written only from calls said and heard. Messages can be lost,
//! so it need not agree with any pilot's kneeboard.

use serde::Serialize;

use super::{Call, Exchange, Message, Net, Standing, Target, Troops, ground_calls, marking_calls};
use crate::geo::horizontal_m;
use crate::seat::{Brief, Contact, Name, Percept, Status, TrackId};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Ledger {
    /// In order of first contact.
    pub exchanges: Vec<Exchange>,
    /// When the agency last promised air, until a flight checks out.
    pub support_approved_s: Option<f64>,
    pub support_asked_s: Option<f64>,
    /// When damage was last reported, and what has been.
    pub assessed_s: f64,
    pub reported: Vec<(TrackId, Status)>,
    /// The latest of each JTAC, this one included.
    pub claims: Vec<Claim>,
    pub troops: Vec<Troops>,
    /// When it last asked them all where they are.
    pub positions_asked_s: Option<f64>,
    /// The contacts that a bomb has been called away on.
    pub bombed: Vec<TrackId>,
}

/// Whom a JTAC addresses when it claims a target.
pub const ALL_CONTROLLERS: &str = "All controllers";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claim {
    pub jtac: Name,
    pub target: Target,
    /// This JTAC's own contact, if it had it then.
    pub track: Option<TrackId>,
    /// When it was first made, and last.
    pub since_s: f64,
    pub heard_s: f64,
}

impl Ledger {
    /// That of the flight of `pilot`.
    pub fn place_of(&self, pilot: &str) -> Option<usize> {
        self.exchanges.iter().position(|it| Call::flight_of(&it.pilot) == Call::flight_of(pilot))
    }

    /// Air was promised, and the promise or some pilot has been heard lately.
    pub fn expects_air(&self, percept: &Percept) -> bool {
        let (time_s, silence_s) = (percept.time_s, percept.brief.conduct.jtac.silence_s);
        let heard_s = self.exchanges.iter().map(|exchange| exchange.heard_s);
        let latest_s = self.support_approved_s.map(|approved_s| heard_s.fold(approved_s, f64::max));
        latest_s.is_some_and(|latest_s| time_s - latest_s < silence_s)
    }

    /// Another JTAC claimed this contact first, and has said so lately.
    pub fn is_anothers(&self, percept: &Percept, track: TrackId) -> bool {
        let claim_s = percept.brief.conduct.jtac.targets.claim_s;
        let standing = self.claims.iter().filter(|claim| {
            percept.time_s - claim.heard_s < claim_s
                && claim.track.or_else(|| percept.find(&claim.target)) == Some(track)
        });
        let first =
            standing.min_by(|a, b| a.since_s.total_cmp(&b.since_s).then(a.jtac.cmp(&b.jtac)));
        first.is_some_and(|claim| claim.jtac != percept.brief.callsign)
    }

    /// A call of its own answers only what was heard before `composed_s`.
    pub fn note(
        &mut self,
        call: &Call,
        brief: &Brief,
        contacts: &[Contact],
        time_s: f64,
        composed_s: f64,
    ) {
        use Message::*;
        let said = call.from == brief.callsign;
        if let &Engaging { ref target, since_s } = &call.message {
            let (jtac, track) =
                (call.from.clone(), target.find_among(contacts, &brief.conduct.reckoning));
            self.claims.retain(|claim| claim.jtac != jtac);
            self.claims.push(Claim {
                jtac,
                target: target.clone(),
                track,
                since_s,
                heard_s: time_s,
            });
            return;
        }
        if !said && call.to != brief.callsign {
            return;
        }
        match &call.message {
            RequestSupport(_) => self.support_asked_s = Some(time_s),
            SupportApproved => self.support_approved_s = Some(time_s),
            // A check-out that is said again must not cancel the air promised since.
            CheckOut(_)
                if self.exchanges.iter().any(|it| it.pilot == call.from && it.checked_in) =>
            {
                self.support_approved_s = None
            }
            // A scout's report needs no answer, and opens no exchange.
            Report { .. } => return,
            ground_calls!() => return self.note_troops(call, said, time_s),
            // What is wrecked already is not this attack's doing.
            ClearedHot(_) | CommencingEngagement
                if self.exchanges.iter().all(|it| it.bomb_away.is_none()) =>
            {
                let harmed = contacts.iter().filter_map(|it| Some((it.id, it.seen.status()?)));
                let news =
                    harmed.filter(|it| it.1 != Status::Working && !self.reported.contains(it));
                self.reported.extend(Vec::from_iter(news));
            }
            Damage(report) if said => {
                self.assessed_s = time_s;
                let radius_m = brief.conduct.jtac.assessing.radius_m;
                let near = contacts.iter().filter(|contact| {
                    horizontal_m(contact.fix.position_m - report.place_m) <= radius_m
                });
                self.reported
                    .extend(near.filter_map(|contact| Some((contact.id, contact.seen.status()?))));
            }
            RequestEntry | EntryApproved | RemainClear | Award(_) | Wilco => {}
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | NoJoy | IpInbound | CommencingEngagement
            | EngagementComplete | Unable(_) | CheckOut(_) | Copied | CheckGrid => {}
            Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
            | ReadbackCorrect | Correction(_) | TalkOn(_) | TargetConfirmed(_) | Negative(_)
            | Continue | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | Damage(_)
            | CheckFire | Egress(_) | Roger => {}
            Position(_) | YouAreShooter | IAmShooter | LaseForMe(_) | Captured | IHaveTheLead
            | Signal(_) | Intending(_) => {}
            Contact | NoTarget | Landmark(_) | ChangeTarget(_) => {}
            Holding { .. } | Engaging { .. } => {}
            CallForBids { .. } | Bid { .. } | In { .. } | Off { .. } | Defending { .. } => {}
            Abort(_) | marking_calls!() => {}
        }
        if call.net != Net::Jtac {
            return;
        }
        let pilot = if said { &call.to } else { &call.from };
        let place = self.place_of(pilot).unwrap_or_else(|| {
            self.exchanges.push(Exchange { pilot: pilot.clone(), ..Exchange::default() });
            self.exchanges.len() - 1
        });
        let exchange = &mut self.exchanges[place];
        // An agreement lapses with the track that it was about.
        exchange.confirmed =
            exchange.confirmed.filter(|id| contacts.iter().any(|contact| contact.id == *id));
        if said {
            exchange.owed.take_if(|_| exchange.heard_s <= composed_s);
            exchange.note_said(&call.message, brief, contacts, time_s);
            return;
        }
        if exchange.standing == Standing::Absent {
            exchange.standing = Standing::Waiting { since_s: time_s, is_stacked: false };
        }
        // Any member may stop an attack without taking the dialogue over.
        // Nor does one that is seeing its bomb home.
        let is_aside = matches!(call.message, Abort(_) | CeaseLaser | Spot | NegativeLaser);
        if exchange.pilot != call.from && !is_aside {
            exchange.pass_to(call);
        }
        exchange.note_heard(&call.message, brief, time_s);
        let bombed = exchange.bomb_away.and_then(|(_, target)| target);
        self.bombed.extend(bombed.filter(|it| !self.bombed.contains(it)));
    }
}
