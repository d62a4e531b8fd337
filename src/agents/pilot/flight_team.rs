//! What the pilot knows of the rest of its flight, by radio and by eye.

use serde::Serialize;

use super::PilotView;
use crate::affordance::Verdict;
use crate::agents::teamwork::Teamwork;
use crate::seat::radio::{Call, Message, Net, Target, agency_calls, ground_calls};
use crate::seat::vocabulary::tactics::{Pair, Tactics};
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
    pub mates_pass: Option<MatesPass>,
    /// It has taken its turn to attack, and has yet to ask for its target.
    pub owes_question: bool,

    /// The pilot has answered the shooter's latest request, or its "laser on".
    pub said_captured: bool,
    pub said_lasing: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MatesPass {
    pub heading_rad: f64,
    pub released_s: Option<f64>,
}

impl MatesPass {
    /// `None` unless both aircraft of a pair attack.
    pub fn heading_to_follow_rad(self, tactics: Tactics) -> Option<f64> {
        match tactics.pair? {
            Pair::Cover => None,
            Pair::Trail => Some(self.heading_rad),
            Pair::Split => Some(self.heading_rad + std::f64::consts::PI),
        }
    }
}

impl FlightTeam {
    /// Where both attack, each takes the shooter's job as the one before it calls a bomb away.
    fn follow_pass(&mut self, view: &PilotView, call: &Call) {
        let members = &view.brief.members;
        if let Message::In { heading_rad, .. } = call.message {
            self.mates_pass = Some(MatesPass { heading_rad, released_s: None });
        } else if let Message::Off { heading_rad, released: true } = call.message {
            self.mates_pass = Some(MatesPass { heading_rad, released_s: Some(view.time_s) });
            let after = members.iter().cycle().skip_while(|it| **it != call.from).skip(1);
            let next = after.take(members.len()).find(|it| !self.spent.contains(it));
            let is_its_turn = view.intent.tactics.both_attack()
                && next == Some(&view.percept.brief.callsign)
                && view.cockpit.stores.bombs_left() > 0
                && view.cockpit.kneeboard.is_briefed();
            self.owes_acceptance |= is_its_turn;
            self.owes_question = is_its_turn;
        }
    }

    pub fn hear(&mut self, view: &PilotView, call: &Call) {
        use Message::*;
        self.work.hear(call, view.percept.brief, view.time_s);
        let own = &view.percept.brief.callsign;
        let (said, from_flight) = (call.from == *own, view.brief.members.contains(&call.from));
        if from_flight && !said {
            self.heard_s = view.time_s;
            self.follow_pass(view, call);
        }
        self.owes_question &= !(said && call.net == Net::Jtac);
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
            | EngagementComplete | Unable(_) | CheckOut(_) | Copied | CheckGrid => {}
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
            | Engaging { .. }
            | ground_calls!() => {}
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
