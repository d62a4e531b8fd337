//! A JTAC works one flight at a time. The others hold, and are served in the order that they began
//! to wait.

use serde::Serialize;

use super::{Exchange, Ledger, Message};
use crate::seat::Percept;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It has left, or has not answered when its turn came.
    #[default]
    Absent,
    Waiting {
        since_s: f64,
        /// It has been given its height and its number.
        is_stacked: bool,
    },
    Working {
        /// Since its turn began, or its latest bomb.
        since_s: f64,
    },
}

impl Exchange {
    pub fn waiting_since_s(&self) -> Option<f64> {
        if let Standing::Waiting { since_s, .. } = self.standing { Some(since_s) } else { None }
    }

    pub fn working_since_s(&self) -> Option<f64> {
        if let Standing::Working { since_s } = self.standing { Some(since_s) } else { None }
    }
}

impl Ledger {
    /// 1 for a flight that is being worked, or whose turn it is.
    pub fn number_of(&self, exchange: &Exchange) -> u32 {
        if exchange.working_since_s().is_some() {
            return 1;
        }
        let own = (exchange.waiting_since_s().unwrap_or(f64::INFINITY), &exchange.pilot);
        let ahead = self.exchanges.iter().filter(|other| {
            other.working_since_s().is_some()
                || other.waiting_since_s().is_some_and(|since_s| (since_s, &other.pilot) < own)
        });
        ahead.count() as u32 + 1
    }

    /// The flight whose turn it is, if it waits for a game plan, a nine-line or a talk-on.
    pub fn wanting_target(&self, percept: &Percept) -> Option<&Exchange> {
        self.exchanges.iter().find(|it| it.wants_target(percept) && self.number_of(it) == 1)
    }

    /// The flight that has had its turn: it has attacked and another has waited long, or it is
    /// getting nowhere, or it does not answer.
    pub fn to_stand_down(&self, percept: &Percept, has_targets: bool) -> Option<&Exchange> {
        let (conduct, time_s) = (&percept.brief.conduct.jtac.queue, percept.time_s);
        let first_s =
            self.exchanges.iter().filter_map(Exchange::waiting_since_s).reduce(f64::min)?;
        self.exchanges.iter().find(|exchange| {
            let Some(since_s) = exchange.working_since_s() else { return false };
            let has_attacked = matches!(exchange.last_said, Some(Message::Damage(_)));
            let patience = if exchange.confirmed.is_some() { conduct.agreed_factor } else { 1.0 };
            let is_stuck = has_targets && time_s - since_s > patience * conduct.longest_turn_s;
            let is_deaf = exchange.heard_s < since_s && time_s - since_s > conduct.unanswered_s;
            exchange.pass(percept).is_none()
                && exchange.bomb_away.is_none()
                && (is_stuck
                    || is_deaf
                    || has_attacked && time_s - first_s > conduct.longest_wait_s)
        })
    }
}

impl Percept<'_> {
    /// To a flight that calls, or is called, while it has no brief: where to hold, and either to
    /// check in or how many are ahead of it.
    pub fn marshal(&self, exchange: &Exchange) -> Option<Message> {
        let hold = self.hold_of(exchange)?.clone();
        Some(match self.ledger?.number_of(exchange) {
            1 => Message::Routing(hold),
            _ if exchange.last_said.is_none() => Message::StandBy,
            number => Message::Holding { hold, number },
        })
    }

    /// What the queue calls for, when nobody waits for an answer.
    pub fn queue_call(&self) -> Option<(&Exchange, Message)> {
        let ledger = self.ledger?;
        let is_called = |it: &&Exchange| {
            it.waiting_since_s().is_some() && !it.checked_in && ledger.number_of(it) == 1
        };
        // A long call would keep an attacker from its clearance.
        let is_lull =
            ledger.exchanges.iter().all(|it| it.pass(self).is_none() && !it.expects_answer(self));
        let is_unstacked = |it: &&Exchange| {
            matches!(it.standing, Standing::Waiting { is_stacked: false, .. })
                && ledger.number_of(it) > 1
                && is_lull
        };
        let exchanges = ledger.exchanges.iter();
        let exchange =
            exchanges.clone().find(is_called).or(exchanges.clone().find(is_unstacked))?;
        Some((exchange, self.marshal(exchange)?))
    }
}
