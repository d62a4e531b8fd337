//! The calls that a person in the JTAC's seat can make, about the contact that is designated.

use super::{Exchange, Ledger, Message, Reason, Reply};
use crate::seat::{Class, Contact, Percept};

impl Ledger {
    /// That of whoever waits for an answer, and otherwise of the flight whose turn it is.
    pub fn foremost(&self) -> Option<&Exchange> {
        let urgency = |it: &&Exchange| (it.owed.is_some(), self.number_of(it) == 1);
        (self.exchanges.iter())
            .max_by(|a, b| urgency(a).cmp(&urgency(b)).then(a.heard_s.total_cmp(&b.heard_s)))
    }
}

impl Percept<'_> {
    pub fn is_live_enemy(&self, contact: &Contact) -> bool {
        contact.seen.is_hostile_to(self.brief.side)
            && !contact.seen.is_destroyed()
            && contact.seen.class() != Class::Aircraft
    }

    pub(super) fn controller_replies(&self) -> Vec<Reply> {
        let Some(ledger) = self.ledger else { return self.leader_replies() };
        let exchange = ledger.foremost();
        let claim = exchange.and_then(|exchange| self.claim(exchange));
        let queue_call = self.queue_call().map(|(exchange, message)| self.tell(exchange, message));
        let designated = self.laser.and_then(|laser| self.contact(laser.on?));
        let line = |label, message: Option<Message>, suggested: bool| {
            let command =
                exchange.zip(message).map(|(exchange, message)| self.tell(exchange, message));
            Reply {
                label,
                suggested: suggested && command.is_some() && !self.radio.speaking,
                command,
            }
        };
        let offer =
            exchange.zip(designated).and_then(|(exchange, target)| self.offer(exchange, target));
        // Anything can be briefed, but only an enemy is suggested.
        let wants_offer = designated.is_some_and(|it| self.is_live_enemy(it))
            && exchange.is_some_and(|it| it.wants_target(self) && ledger.number_of(it) == 1);
        let tallied = exchange.and_then(|exchange| self.contact(self.find(exchange.tally()?)?));
        let clearance = exchange.and_then(|exchange| self.clearance(exchange));
        let is_fresh = self.has_fresh_positions();
        let wants_positions = clearance.is_some() && self.must_ask_positions();
        let judged = (wants_offer && offer.is_some())
            || tallied.is_some()
            || (clearance.is_some() && is_fresh);
        let briefed = exchange.is_some_and(|exchange| exchange.read_back);
        let hit = self.sights.last_explosion.is_some_and(|hit| hit.time_s > ledger.assessed_s);
        let damage = exchange.filter(|_| briefed).and_then(|exchange| self.damage_report(exchange));
        let lasing =
            self.laser.filter(|laser| laser.firing).map(|laser| Message::Lasing(laser.code));
        let laser_wanted =
            exchange.is_some_and(|exchange| matches!(exchange.laser, Some((_, false))));
        let egress = exchange
            .and_then(|exchange| self.hold_of(exchange))
            .map(|hold| Message::Egress(hold.name.clone()));
        let support = designated.and_then(|enemy| self.request_support(enemy));
        let consent =
            exchange.zip(designated).and_then(|(it, target)| self.ask_consent(it, target));
        vec![
            line(
                "Answer the pilot",
                exchange.and_then(|exchange| self.routine_answer(exchange)),
                !judged,
            ),
            line("Brief or talk on to the designated target", offer, wants_offer),
            line(
                "That is your target",
                exchange.zip(tallied).map(|(exchange, target)| self.confirmation(exchange, target)),
                true,
            ),
            line("Clear the attack", clearance, is_fresh),
            line("Abort", briefed.then_some(Message::Abort(Reason::Discretion)), false),
            line("Damage report", damage.map(|report| Message::Damage(Box::new(report))), hit),
            line("Wrong target", briefed.then_some(Message::Negative(Reason::WrongTarget)), false),
            line(
                "Continue dry",
                briefed.then_some(Message::ContinueDry(Reason::Discretion)),
                false,
            ),
            line("Egress", egress, false),
            line("Stand by", Some(Message::StandBy), false),
            line("Lasing", lasing, laser_wanted),
            line("Deadeye", briefed.then_some(Message::Deadeye), false),
            line("Smoke is on its way", briefed.then_some(Message::SmokeAway), false),
            Reply {
                label: "Request air support",
                suggested: support.is_some() && !ledger.expects_air(self),
                command: support,
            },
            Reply {
                label: "Call a waiting flight",
                suggested: queue_call.is_some() && !self.radio.speaking && !self.radio.busy,
                command: queue_call,
            },
            line("No target for now", Some(Message::NoTarget), false),
            Reply {
                label: "Tell the other controllers my target",
                suggested: claim.is_some() && self.claim_due().is_some() && !self.radio.speaking,
                command: claim,
            },
            Reply {
                label: "Ask the troops to accept danger close",
                suggested: consent.is_some() && !self.radio.speaking,
                command: consent,
            },
            Reply {
                label: "Ask the troops where they are",
                suggested: wants_positions && !self.radio.speaking,
                command: self.ask_positions(),
            },
        ]
    }
}
