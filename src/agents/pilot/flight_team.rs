//! What the pilot knows of the rest of its flight, by radio and by eye.

use serde::Serialize;

use super::PilotView;
use crate::affordance::Verdict;
use crate::agents::teamwork::Teamwork;
use crate::seat::radio::{Call, Message, Net, Target, agency_calls};
use crate::seat::{Class, Fix, Name};

#[derive(Clone, Debug, Default, Serialize)]
pub struct FlightTeam {
    pub work: Teamwork,
    /// Where another member last said that it was.
    reported: Option<Fix>,
    /// When another member last spoke.
    pub heard_s: f64,
    /// Where the JTAC is directing the shooter, as overheard.
    pub target_area: Option<Fix>,
    /// The members who have run out of bombs.
    spent: Vec<Name>,
    offers: u32,
    /// An offer of the shooter's job that has not been answered.
    pub owes_acceptance: bool,
    pub leaving: bool,

    /// The pilot has answered the shooter's latest request, or its "laser on".
    pub said_captured: bool,
    pub said_lasing: bool,
}

impl FlightTeam {
    pub fn hear(&mut self, view: &PilotView, call: &Call) {
        use Message::*;
        self.work.hear(call, view.percept.brief, view.time_s);
        let own = &view.percept.brief.callsign;
        let (said, from_flight) = (call.from == *own, view.brief.members.contains(&call.from));
        if from_flight && !said {
            self.heard_s = view.time_s;
        }
        match &call.message {
            NineLine(nine_line) if view.brief.members.contains(&call.to) => {
                self.target_area = Some(nine_line.location)
            }
            TalkOn(talk_on) if view.brief.members.contains(&call.to) => {
                self.target_area = Some(talk_on.target().fix)
            }
            _ if !from_flight => {}
            Tally(Target { fix, .. }) => self.target_area = Some(*fix),
            LaseForMe(Target { fix, .. }) => {
                (self.target_area, self.said_captured) = (Some(*fix), false)
            }
            Position(_) if said => {}
            Position(fix) => self.reported = Some(*fix),
            YouAreShooter => {
                self.offers += u32::from(said);
                self.owes_acceptance = call.to == *own;
                if !self.spent.contains(&call.from) {
                    self.spent.push(call.from.clone());
                }
            }
            IAmShooter => self.owes_acceptance = false,
            CheckOut(_) if !said => {
                self.leaving = true;
                self.spent.push(call.from.clone());
            }
            Contact | NoTarget | Landmark(_) | ChangeTarget(_) | Holding { .. } => {}
            Captured => self.said_captured = true,
            LaserOn if call.net == Net::Flight => self.said_lasing = false,
            Lasing(_) => self.said_lasing = true,
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | NoJoy | IpInbound | CommencingEngagement
            | EngagementComplete | Unable(_) | CheckOut(_) => {}
            Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
            | ReadbackCorrect | Correction(_) | TalkOn(_) | TargetConfirmed(_) | Negative(_)
            | Continue | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | Damage(_)
            | CheckFire | Egress(_) | Roger => {}
            TenSeconds | LaserOn | Spot | NegativeLaser | Shift | CeaseLaser | Deadeye
            | RequestSmoke | SmokeAway => {}
            IHaveTheLead | Signal(_) | Intending(_) => {}
            In { .. }
            | Off { .. }
            | Stare { .. }
            | Report { .. }
            | Defending { .. }
            | Engaging { .. } => {}
            Abort(_) | agency_calls!() => {}
        }
    }

    /// A loss has left the lead in doubt, or the shooter has been silent for long.
    pub fn may_claim_lead(&self, view: &PilotView) -> Verdict {
        let is_deserted = !view.cockpit.kneeboard.shooter
            && (view.percept.team.strength == 1
                || view.time_s - self.heard_s > view.conduct.team.shooter_silent_s);
        if is_deserted { true.into() } else { self.work.may_claim(view.time_s) }
    }

    pub fn wingman_may_have_bombs(&self, view: &PilotView) -> bool {
        let next_is_spent =
            view.percept.next_member().is_none_or(|next| self.spent.contains(&next));
        view.percept.team.strength > 1
            && !next_is_spent
            && self.offers < view.conduct.team.most_offers
    }

    /// The member to keep station on: by eye if it is in sight, and otherwise by its last call.
    pub fn mate(&self, view: &PilotView) -> Option<Fix> {
        let percept = view.percept;
        // The member ahead is known by its place; for the lead, any other could be another flight's.
        let mut jets = percept.contacts.iter().filter(|contact| {
            contact.seen.class() == Class::Aircraft
                && contact.seen.side() == Some(percept.brief.side)
                && contact.seen.description().is_some_and(|it| it.object_type == "aircraft")
                && !contact.seen.is_destroyed()
        });
        let ahead = percept.team.ahead.and_then(|ahead| percept.contact(ahead));
        let only = jets.next().filter(|_| jets.next().is_none() && percept.team.strength > 1);
        let sighted = ahead.or(only).map(|contact| contact.fix);
        let freshest =
            sighted.into_iter().chain(self.reported).max_by(|a, b| a.time_s.total_cmp(&b.time_s));
        freshest.filter(|fix| view.time_s - fix.time_s < view.conduct.team.mate_known_s)
    }
}
