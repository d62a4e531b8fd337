//! The one thing that most keeps a pilot from attacking. A run totals these to give its reason.

use std::fmt;

use serde::Serialize;

use super::approach::working_altitude_m;
use super::beliefs::Belief;
use super::correlation::Correlation;
use super::{Pilot, PilotView};
use crate::affordance::{Cause, Condition, Edge, Subject};
use crate::geo::horizontal_m;
use crate::seat::radio::{Net, Phase, Reason};
use crate::seat::vocabulary::{ContactCondition, PilotContactCondition, PilotPlan};
use crate::seat::{Class, Percept};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hindrance {
    NoController,
    /// Only the umpire can know these two.
    ControllerLost,
    ControllerBlind,
    NoEntry,
    OnCall,
    Afraid,
    NoContact,
    NoTask,
    Queued,
    Briefing,
    TalkOn,
    LowCloud,
    Threat,
    NotFound,
    NotIdentified,
    NotBriefed,
    Civilians,
    Friendlies,
    Armour,
    Defended,
    NoApproach,
    /// With the JTAC's reason, for as long as the pilot leaves a refused target alone.
    NotCleared(Option<Reason>),
    /// Some other condition of the rules, by name.
    Rule(&'static str),
}

impl Hindrance {
    /// Every attack needs some of it.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Briefing | Self::TalkOn | Self::NotCleared(None))
    }

    /// Only the JTAC could end it, or its talk-on could.
    pub fn awaits_the_controller(self) -> bool {
        use Hindrance::*;
        match self {
            NoContact | NoTask | Queued | Briefing | TalkOn | NotFound | NotBriefed
            | NotCleared(_) => true,
            NoController | ControllerLost | ControllerBlind => false,
            NoEntry | OnCall | Afraid | LowCloud | Threat => false,
            NotIdentified | Civilians | Friendlies | Armour | Defended | NoApproach | Rule(_) => {
                false
            }
        }
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoController => "had no controller to brief or clear it",
            Self::ControllerLost => "had nobody to brief or clear it, since its JTAC was destroyed",
            Self::ControllerBlind => "had no target from its controller, who could see none",
            Self::Defended => "could not attack because air defences covered the target",
            Self::OnCall => "was on call, with no task from its agency",
            Self::Afraid => "had broken off in fear",
            Self::NoEntry => "had no authority to enter the area",
            Self::NoContact => "had no radio contact with its controller",
            Self::NoTask => "had no target from its controller",
            Self::Queued => "was waiting its turn behind other flights",
            Self::Briefing => "was still being briefed",
            Self::TalkOn => "was being talked on to the target",
            Self::LowCloud => "could not get under the cloud",
            Self::Threat => "was avoiding air defences",
            Self::NotFound => "could not see the target",
            Self::NotIdentified => "could not identify the target as hostile",
            Self::NotBriefed => "found nothing that matched the brief",
            Self::Civilians => "held fire because civilians were too near the target",
            Self::Friendlies => {
                "held fire because friendlies or unidentified units were too near the target"
            }
            Self::Armour => "had no bomb that could defeat the target's armour",
            Self::NoApproach => {
                "had no attack direction that was safe and kept the target in sight"
            }
            Self::NotCleared(None) => "was positioning and waiting for clearance",
            Self::NotCleared(Some(reason)) => {
                return write!(out, "was refused clearance (\"{reason}\")");
            }
            Self::Rule(name) => return write!(out, "was held back by the condition `{name}`"),
        })
    }
}

impl Pilot {
    /// `None` while it is attacking, covering or leaving.
    pub fn hindrance(&self, percept: &Percept) -> Option<Hindrance> {
        use PilotPlan::*;
        let view = PilotView::of(percept, &self.terrain, self.intent)?;
        let kneeboard = view.cockpit.kneeboard;
        let refused = Hindrance::NotCleared(kneeboard.refused);
        Some(match self.mind.plan().filter(|_| kneeboard.shooter)? {
            Evade | AvoidThreat => Hindrance::Threat,
            BreakOff => Hindrance::Afraid,
            _ if kneeboard.phase >= Phase::Egress => return None,
            RequestClearance if is_unanswered(&view) => Hindrance::NoContact,
            RequestClearance => Hindrance::NotCleared(None),
            Hold | Search | RequestTalkOn | Identify => self.before_attack(&view, refused),
            TakeOff | Attack | GuideBomb | AssessDamage | Report | Cover | LaseForWingman
            | HandOverShooter | TakeLead | Bid | ReturnToBase => return None,
        })
    }

    /// The first of the steps towards an attack that it has not got past.
    fn before_attack(&self, view: &PilotView, refused: Hindrance) -> Hindrance {
        use Phase::*;
        let (percept, kneeboard) = (view.percept, view.cockpit.kneeboard);
        let is_holding = self.mind.plan() == Some(PilotPlan::Hold);
        match kneeboard.phase {
            _ if view.untasked_s().is_some() => Hindrance::OnCall,
            _ if percept.controller().is_none() => Hindrance::NoController,
            _ if !kneeboard.may_enter => Hindrance::NoEntry,
            _ if is_unanswered(view) => Hindrance::NoContact,
            Contact => Hindrance::NoContact,
            Ready if kneeboard.number.is_some() => Hindrance::Queued,
            Ready => Hindrance::NoTask,
            CheckIn | Brief | Remarks | Readback | Egress | CheckedOut => Hindrance::Briefing,
            _ if is_holding && lacks_room_under_cloud(view) => Hindrance::LowCloud,
            _ if self.pattern.is_kept_out => Hindrance::Defended,
            _ if !self.pattern.has_approach() => Hindrance::NoApproach,
            _ if !self.correlation.is_described(view) => Hindrance::TalkOn,
            Correlate | Inbound | In | Assess => {
                let miss = self.nearest_miss(view, refused, None);
                let is_lost = matches!(
                    miss,
                    Hindrance::NotFound | Hindrance::NotBriefed | Hindrance::NotCleared(None)
                );
                if is_lost && kneeboard.standing_by { Hindrance::NoTask } else { miss }
            }
        }
    }

    /// What it would give as its reason for "unable", as of its last thought.
    pub(super) fn obstacle(&self, view: &PilotView) -> Option<Reason> {
        use PilotPlan::{Hold, Identify, RequestTalkOn, Search};
        view.cue().filter(|_| {
            matches!(self.mind.plan(), Some(Hold | Identify | RequestTalkOn | Search))
        })?;
        if lacks_room_under_cloud(view) {
            return Some(Reason::Weather);
        }
        if !self.pattern.has_approach() {
            return Some(if self.pattern.is_kept_out {
                Reason::Threat
            } else {
                Reason::NoApproach
            });
        }
        let Some(described) = self.correlation.described else {
            return Correlation::bystander_at_cue(view, &self.beliefs);
        };
        let target = self.beliefs.numbered(described)?;
        if target.seen.is_destroyed() {
            return (!target.attacked).then_some(Reason::TargetDestroyed);
        }
        let (brief, time_s) = (view.percept.brief, view.time_s);
        let is_close = |other: &Belief| {
            let apart_m =
                horizontal_m(other.fix.position_at(time_s) - target.fix.position_at(time_s));
            other.seen.side() == Some(brief.side)
                && other.seen.class() != Class::Aircraft
                && !other.seen.is_destroyed()
                && apart_m < view.friendly_limit_m(target) + view.conduct.judgement.agreed_m
        };
        let miss = self.nearest_miss(view, Hindrance::NotCleared(None), Some(target.number));
        let reasons = [
            (Hindrance::Armour, Reason::Armour),
            (Hindrance::Civilians, Reason::Civilians),
            (Hindrance::Friendlies, Reason::Friendlies),
        ];
        let (_, reason) = reasons.into_iter().find(|(hindrance, _)| *hindrance == miss)?;
        let is_danger_close =
            reason == Reason::Friendlies && self.beliefs.all().iter().any(is_close);
        Some(if is_danger_close { Reason::DangerClose } else { reason })
    }

    /// What blocks a request for clearance on the live contact that comes nearest to affording it.
    fn nearest_miss(&self, view: &PilotView, refused: Hindrance, only: Option<u32>) -> Hindrance {
        use {ContactCondition as S, PilotContactCondition as C};
        let (graph, found_m) = (self.mind.graph(), view.conduct.judgement.found_m);
        let is_wanted = |edge: &&Edge| only.is_none_or(|it| edge.subject == Subject::Contact(it));
        let misses = graph.edges().iter().filter(is_wanted).filter_map(|edge| {
            let rule = self.mind.rule(edge.rule);
            rule.plan.filter(|plan| *plan == PilotPlan::RequestClearance)?;
            let blocks = graph.blocks(edge).iter();
            let identified = Some(&Condition::Shared(S::Identified));
            let unidentified = blocks.clone().any(|block| block.condition(rule) == identified);
            // Ranked by how far along the way to an attack each failure comes.
            let ranked = blocks.filter_map(|block| {
                let condition = block.condition(rule)?;
                let by_name = (8, Hindrance::Rule(condition.name()));
                if let Condition::Shared(shared) = condition {
                    use S::{Destroyed, Hostile, Identified, LocatedWithin, SeenWithin};
                    let is_lost = matches!(
                        shared,
                        Destroyed | Hostile | SeenWithin { .. } | LocatedWithin { .. }
                    );
                    return match is_lost {
                        _ if *shared == Identified => Some((2, Hindrance::NotIdentified)),
                        true => (*shared != Hostile || !unidentified)
                            .then_some((0, Hindrance::NotFound)),
                        false => Some(by_name),
                    };
                }
                let Some(of_contact) = condition.of_contact() else { return Some(by_name) };
                Some(match of_contact {
                    C::Recalled => (0, Hindrance::NotFound),
                    C::Briefed if edge.cost > found_m => (0, Hindrance::NotFound),
                    C::Briefed => (1, Hindrance::NotBriefed),
                    C::BombDefeatsArmour => (4, Hindrance::Armour),
                    C::ClearOfCivilians { .. } => (5, Hindrance::Civilians),
                    C::ClearOfFriendlies { .. } => (6, Hindrance::Friendlies),
                    C::Refused if matches!(block.cause, Cause::Unless(_)) => (7, refused),
                    C::Refused
                    | C::LookedAtWithin { .. }
                    | C::AttackedBefore
                    | C::AwaitsAssessment
                    | C::Reported
                    | C::HasApproach
                    | C::ThreatensMe { .. }
                    | C::NearBriefed { .. }
                    | C::Cleared => by_name,
                })
            });
            ranked.min_by_key(|(rank, _)| *rank)
        });
        misses.max_by_key(|(rank, _)| *rank).map_or(Hindrance::NotFound, |(_, hindrance)| hindrance)
    }
}

/// Its last few calls to the JTAC have had no answer.
fn is_unanswered(view: &PilotView) -> bool {
    let calls = view.percept.radio.log.iter().rev().filter(|it| it.call.net == Net::Jtac);
    let since_s = view.cockpit.kneeboard.heard_jtac_s.unwrap_or(0.0);
    let own = calls.filter(|it| it.time_s > since_s && it.call.from == view.percept.brief.callsign);
    own.count() >= view.conduct.judgement.unanswered_count as usize
}

fn lacks_room_under_cloud(view: &PilotView) -> bool {
    view.cue().map(|cue| cue.position_m.z).is_some_and(|ground_m| {
        working_altitude_m(view, ground_m) - ground_m < view.conduct.approach.least_height_m
    })
}
