//! The JTAC: it briefs, marks, clears and aborts, knowing only what it sees and hears.

mod marking;
mod outlook;
mod quarry;

use std::sync::Arc;

use serde::Serialize;

use self::outlook::Outlook;
use self::quarry::Quarry;
use super::luck::Luck;
use crate::affordance::{Condition, Mind, Rules, Subject};
use crate::seat::radio::{Exchange, Message, Reason};
use crate::seat::vocabulary::{ContactCondition, JtacContactCondition, JtacPlan, JtacWords};
use crate::seat::{Awareness, Brief, Command, Contact, Note, Percept, TrackId};

#[derive(Clone, Serialize)]
pub struct Jtac {
    pub(super) mind: Mind<JtacWords>,
    #[serde(skip)]
    pub(super) period_s: f64,
    pub(super) luck: Luck,
    quarry: Quarry,
    marker: marking::Marker,
    /// An abort interrupts its own speech, but not an abort that it is already giving.
    abort_queued: bool,
    /// When the bomb was called away that it has aborted in the air.
    aborted_bomb_s: Option<f64>,
}

impl Jtac {
    pub fn new(brief: &Brief, rules: Arc<Rules<JtacWords>>, luck: Luck) -> Self {
        Self {
            luck,
            mind: Mind::new(rules, brief.conduct.mind),
            period_s: brief.conduct.jtac.thinking_period_s,
            quarry: Quarry::default(),
            marker: marking::Marker::default(),
            abort_queued: false,
            aborted_bomb_s: None,
        }
    }

    pub fn consider(&mut self, percept: &Percept) -> bool {
        let Some(before) = Outlook::new(percept, &self.quarry.tracks) else { return false };
        self.quarry = self.quarry.after(&before);
        let Some(outlook) = Outlook::new(percept, &self.quarry.tracks) else { return false };
        self.mind.think(&outlook, percept.time_s)
    }

    /// What it waits for from the flight that it is working.
    pub fn notes(percept: &Percept) -> Vec<Note> {
        let exchanges = percept.ledger.iter().flat_map(|ledger| &ledger.exchanges);
        let working =
            exchanges.filter(|it| it.working_since_s().is_some() && !it.wants_target(percept));
        let note = |exchange: &Exchange| {
            let pass = exchange.pass(percept);
            let awaited = match exchange.confirmed {
                _ if exchange.bomb_away.is_some() => "'s bomb to land",
                _ if !exchange.checked_in => " to check in",
                _ if !exchange.read_back => " to copy the brief and read it back",
                None => " to find the target and call tally",
                Some(_) if pass.is_none() => " to call in",
                Some(_) if pass.is_some_and(|it| it.cleared) => " to release",
                Some(_) => return None,
            };
            let text = format!("{}{}{awaited}", Note::WAITING, exchange.pilot);
            Some(Awareness::Comprehension.note(text))
        };
        working.filter_map(note).collect()
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Some(outlook) = Outlook::new(percept, &self.quarry.tracks) else { return };
        let mark_call = self.marker.work(&outlook, commands);
        if let Some((exchange, away_s, reason)) = outlook.late_abort()
            && self.aborted_bomb_s.replace(away_s) != Some(away_s)
        {
            return commands.push(percept.tell(exchange, Message::Abort(reason)));
        }
        let plan = self.mind.plan().unwrap_or(JtacPlan::Watch);
        let aborting = plan == JtacPlan::Abort;
        if percept.radio.speaking && (!aborting || self.abort_queued) {
            return;
        }
        self.abort_queued = aborting;
        if !aborting && !self.luck.has_reacted(percept) {
            return;
        }
        let subject = self.mind.intention().and_then(|intention| match intention.subject {
            Subject::Contact(number) => percept.contact(TrackId(number)),
            Subject::Own => None,
        });
        let is_free = !aborting && !percept.radio.busy;
        if !percept.has_fresh_positions() {
            let is_unasked = |it: &Exchange| it.owed.is_none();
            let is_offering = plan == JtacPlan::CallInStrike
                && outlook.ledger.wanting_target(percept).is_some_and(is_unasked);
            if is_offering || plan == JtacPlan::Clear {
                let ask =
                    || percept.ask_positions().filter(|_| is_free && percept.must_ask_positions());
                return commands
                    .extend(mark_call.or_else(|| self.keep_talking(&outlook)).or_else(ask));
            }
        }
        let call = (self.stand_down(&outlook).filter(|_| is_free))
            .or_else(|| self.carry_out(plan, &outlook, subject))
            .or(mark_call)
            .or_else(|| self.keep_talking(&outlook))
            .or_else(|| Self::renew_positions(&outlook).filter(|_| is_free))
            .or_else(|| Self::use_lull(&outlook).filter(|_| is_free));
        if let Some(Command::Transmit {
            message: Message::Landmark(_) | Message::TalkOn(_) | Message::SmokeAway,
            ..
        }) = &call
        {
            self.marker.smoke(&outlook, subject, commands);
        }
        commands.extend(call);
    }

    /// Once after each call to a pilot who has a target, so that a lost pilot causes no chatter.
    fn renew_positions(outlook: &Outlook) -> Option<Command> {
        let (percept, exchanges) = (outlook.percept, &outlook.ledger.exchanges);
        let is_setting_up = |it: &Exchange| {
            it.confirmed.is_some()
                && it.bomb_away.is_none()
                && it.pass(percept).is_none()
                && outlook.ledger.positions_asked_s < Some(it.said_s)
        };
        let is_due = percept.should_renew_positions() && exchanges.iter().any(is_setting_up);
        percept.ask_positions().filter(|_| is_due && percept.brief.safeguards.fresh_positions)
    }

    fn carry_out(
        &self,
        plan: JtacPlan,
        outlook: &Outlook,
        subject: Option<&Contact>,
    ) -> Option<Command> {
        let (percept, time_s) = (outlook.percept, outlook.percept.time_s);
        let mut exchanges = outlook.ledger.exchanges.iter();
        let id = subject.map(|contact| contact.id);
        let (exchange, message) = match plan {
            JtacPlan::Watch => return None,
            JtacPlan::RequestSupport => return percept.request_support(subject?),
            // It waits for a quiet channel, so that what it offers is fresh when it is said.
            JtacPlan::CallInStrike if percept.radio.busy => return None,
            JtacPlan::CallInStrike => {
                let exchange = outlook.ledger.wanting_target(percept)?;
                let target = subject.filter(|it| outlook.is_available(it))?;
                if let Some(question) = percept.ask_consent(exchange, target) {
                    return Some(question);
                }
                (exchange, percept.offer(exchange, target)?)
            }
            JtacPlan::Confirm => {
                let exchange = exchanges.find(|exchange| outlook.tallied(exchange) == id)?;
                (exchange, percept.confirmation(exchange, subject?))
            }
            JtacPlan::Clear => {
                let exchange =
                    exchanges.find(|exchange| exchange.awaits_clearance(percept) == id)?;
                (exchange, percept.clearance(exchange)?)
            }
            JtacPlan::Abort => {
                let rule = self.mind.intended_rule()?;
                let reason = rule.unless.iter().chain(&rule.needs).find_map(reason_for);
                let exchange = exchanges.find(|exchange| exchange.attacking(percept) == id)?;
                (exchange, Message::Abort(reason.unwrap_or(Reason::Discretion)))
            }
            JtacPlan::AssessDamage => {
                let exchange = outlook.bomber()?;
                let rebuked = exchange.last_said == Some(Message::CheckFire);
                if exchange.cleared_until_s < time_s && !rebuked {
                    (exchange, Message::CheckFire)
                } else {
                    (exchange, Message::Damage(Box::new(percept.damage_report(exchange)?)))
                }
            }
        };
        Some(percept.tell(exchange, message))
    }

    /// What is owed to the pilots when no affordance has anything to say.
    fn keep_talking(&self, outlook: &Outlook) -> Option<Command> {
        let percept = outlook.percept;
        outlook.ledger.exchanges.iter().filter(|_| !percept.radio.busy).find_map(|exchange| {
            let message = if (exchange.wants_target(percept)
                || exchange.waiting_since_s().is_some())
                && outlook.ledger.exchanges.iter().all(|it| it.bomb_away.is_none())
                && self.quarry.is_dealt_with(outlook)
            {
                Message::Egress(percept.hold_of(exchange)?.name.clone())
            } else if let Some(id) = outlook.tallied(exchange) {
                Message::Negative(self.why_not(JtacPlan::Confirm, id))
            } else if let Some(id) = too_late_to_clear(exchange, percept) {
                let reason = self.why_not(JtacPlan::Clear, id);
                let is_in_sight = outlook.attackers(exchange).next().is_some();
                Message::ContinueDry(if self.mind.plan() == Some(JtacPlan::Clear) {
                    Reason::PositionsUnknown
                } else if reason == Reason::NoSightOfAircraft && is_in_sight {
                    Reason::NotPointing
                } else {
                    reason
                })
            } else if matches!(exchange.laser, Some((_, false)))
                && exchange.owed == Some(Message::LaserOn)
            {
                return None;
            } else {
                percept.routine_answer(exchange)?
            };
            Some(percept.tell(exchange, message))
        })
    }

    fn stand_down(&self, outlook: &Outlook) -> Option<Command> {
        let exchange = outlook.ledger.to_stand_down(outlook.percept, self.quarry.is_in_view)?;
        let is_needed = !self.quarry.is_dealt_with(outlook);
        is_needed.then(|| outlook.percept.tell(exchange, Message::StandBy))
    }

    /// Says again what seems to have been lost, claims its target, and sees to the queue.
    fn use_lull(outlook: &Outlook) -> Option<Command> {
        let percept = outlook.percept;
        let lost = outlook.ledger.exchanges.iter().find_map(|exchange| {
            let last = exchange.last_said.as_ref()?;
            let opens_a_step = matches!(last, Message::Routing(_) | Message::GamePlan(_));
            let is_recent =
                percept.time_s - exchange.working_since_s()? < outlook.conduct.queue.unanswered_s;
            (opens_a_step && is_recent && exchange.is_ignored(percept))
                .then(|| percept.tell(exchange, last.clone()))
        });
        let queued = || percept.queue_call().map(|(to, message)| percept.tell(to, message));
        lost.or_else(|| percept.claim_due()).or_else(queued)
    }

    /// The reason behind the first condition that blocks a plan towards a contact.
    fn why_not(&self, plan: JtacPlan, id: TrackId) -> Reason {
        let graph = self.mind.graph();
        let edges = graph.edges().iter().filter(|edge| edge.subject == Subject::Contact(id.0));
        let mut reasons =
            edges.filter(|edge| self.mind.rule(edge.rule).plan == Some(plan)).flat_map(|edge| {
                graph
                    .blocks(edge)
                    .iter()
                    .filter_map(|block| reason_for(block.condition(self.mind.rule(edge.rule))?))
            });
        // With no edge at all, the contact has been lost.
        reasons.next().unwrap_or(Reason::NoSightOfTarget)
    }
}

fn too_late_to_clear(exchange: &Exchange, percept: &Percept) -> Option<TrackId> {
    let last_s = exchange.pass(percept)?.release_s - percept.brief.conduct.jtac.control.last_call_s;
    exchange.awaits_clearance(percept).filter(|_| percept.time_s > last_s)
}

fn reason_for(condition: &Condition<JtacWords>) -> Option<Reason> {
    use JtacContactCondition as C;
    if let Condition::Shared(shared) = condition {
        use ContactCondition::{Destroyed, Identified, LocatedWithin, SeenWithin};
        let is_unseen = matches!(shared, Identified | SeenWithin { .. } | LocatedWithin { .. });
        let otherwise = if is_unseen { Reason::NoSightOfTarget } else { Reason::WrongTarget };
        return Some(if *shared == Destroyed { Reason::TargetDestroyed } else { otherwise });
    }
    Some(match condition.of_contact()? {
        C::ClearOfCivilians { .. } => Reason::Civilians,
        C::ClearOfFriendlies { .. } => Reason::Friendlies,
        C::HeadingInLimits => Reason::Heading,
        C::SightOfTarget { .. } => Reason::NoSightOfTarget,
        C::MatchesTask { .. } => Reason::WrongTarget,
        C::SightOfAircraft => Reason::NoSightOfAircraft,
        C::TrafficClear | C::Available => Reason::Traffic,
        C::Tallied | C::PilotIn | C::UnderAttack => return None,
    })
}
