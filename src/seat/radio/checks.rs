//! The calls that safeguards need, for an agent and for a person's menu alike.

use super::{Message, Method, Net, Phase};
use crate::geo::horizontal_m;
use crate::seat::{Command, Duty, Percept};

/// Whom a JTAC addresses when it asks for positions.
const ALL_TROOPS: &str = "All troops";

impl Percept<'_> {
    /// A pilot has been given coordinates to attack, and is to plot them before it answers.
    pub fn has_grid_to_plot(&self) -> bool {
        self.brief.safeguards.grid_check
            && self.cockpit.as_ref().map(|it| it.kneeboard).is_some_and(|it| {
                it.phase == Phase::Readback
                    && it.game_plan.is_some_and(|plan| plan.method == Method::OnCoordinate)
            })
    }

    /// Line 6 is where the JTAC said that it was, though line 8 puts all friendlies well away.
    pub fn is_grid_on_controller(&self) -> bool {
        let Some(kneeboard) = self.cockpit.as_ref().map(|it| it.kneeboard) else { return false };
        let (same_m, told) = (self.brief.conduct.checks.same_place_m, kneeboard.situation.as_ref());
        let post_m = told.map(|it| it.friendlies.position_m);
        let post_m = post_m.or(self.controller().map(|jtac| jtac.position_m));
        kneeboard.nine_line.as_ref().zip(post_m).is_some_and(|(lines, post_m)| {
            horizontal_m(lines.location.position_m - post_m) < same_m
                && lines.friendlies.distance_m > 2.0 * same_m
        })
    }

    /// A JTAC has lately asked its troops, and they have answered or had time to; or it need not ask.
    pub fn has_fresh_positions(&self) -> bool {
        let (Some(jtac), Some(ledger)) = (self.jtac(), self.ledger) else { return true };
        if !self.brief.safeguards.fresh_positions || jtac.protects.is_empty() {
            return true;
        }
        self.asked_positions_lately().is_some_and(|(asked_s, answered_s)| {
            let answers = ledger.troops.iter().filter(|it| it.reported_s > asked_s).count();
            answers >= jtac.protects.len() || self.time_s > answered_s
        })
    }

    /// When it asked, and when it stops waiting for answers.
    fn asked_positions_lately(&self) -> Option<(f64, f64)> {
        let (checks, asked_s) = (&self.brief.conduct.checks, self.ledger?.positions_asked_s?);
        let each_s = checks.answer_each_s * self.jtac()?.protects.len() as f64;
        let answered_s = asked_s + checks.answer_s + each_s + 2.0 * self.brief.radio_delay_s;
        (self.time_s <= answered_s + checks.fresh_s).then_some((asked_s, answered_s))
    }

    /// The question is due, and has yet to be put.
    pub fn must_ask_positions(&self) -> bool {
        !self.has_fresh_positions() && self.asked_positions_lately().is_none()
    }

    /// They would go stale during a pass, which leaves no time to ask.
    pub fn should_renew_positions(&self) -> bool {
        let age_s = self.ledger.and_then(|it| it.positions_asked_s).map(|it| self.time_s - it);
        age_s > Some(self.brief.conduct.checks.renew_s)
    }

    /// `None` for a JTAC with no troops.
    pub fn ask_positions(&self) -> Option<Command> {
        let (to, message) = (ALL_TROOPS.into(), Message::SayPositions);
        self.jtac()?.protects.first().map(|_| Command::Transmit { net: Net::Jtac, to, message })
    }

    /// A leader has been asked by its JTAC, and has not answered.
    pub fn owes_position(&self) -> bool {
        let Duty::Crew(crew) = &self.brief.duty else { return false };
        let calls = self.radio.log.iter().rev().map(|heard| &heard.call);
        let mut unanswered = calls.take_while(|call| {
            call.from != self.brief.callsign || !matches!(call.message, Message::TroopsPosition(_))
        });
        crew.jtac.is_some()
            && self.team.leads
            && unanswered.any(|call| call.message == Message::SayPositions)
    }
}
