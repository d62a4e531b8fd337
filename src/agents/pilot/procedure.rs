//! The calls that go on whatever the intention is: the brief, the talk-on, the end of a pass, and the
//! flight's housekeeping. Every wait has a timeout and a repeat.

use super::PilotView;
use super::plans::Context;
use crate::seat::Command;
use crate::seat::conduct::PilotProcedure;
use crate::seat::radio::{Message, Net, Phase};
use crate::seat::vocabulary::PilotPlan;

impl PilotView<'_> {
    /// How long it is since the pilot spoke on a net.
    pub(super) fn quiet_s(&self, net: Net) -> f64 {
        self.cockpit
            .kneeboard
            .spoke_on_s(net)
            .map_or(f64::INFINITY, |spoke_s| self.time_s - spoke_s)
    }

    /// For a call to get there, and an answer to start back.
    pub(super) fn round_trip_s(&self) -> f64 {
        2.0 * self.percept.brief.radio_delay_s
    }

    /// It has waited long enough for the JTAC to answer its last call.
    pub(super) fn may_repeat(&self) -> bool {
        self.quiet_s(Net::Jtac) > self.conduct.procedure.repeat_s + self.round_trip_s()
    }

    /// Its latest call to the JTAC, or to the agency before that, has had no answer.
    pub(super) fn awaits_answer(&self) -> bool {
        let kneeboard = self.cockpit.kneeboard;
        if kneeboard.may_enter {
            return kneeboard.heard_jtac_s < kneeboard.spoke_on_s(Net::Jtac);
        }
        let latest = self.percept.radio.log.iter().rfind(|heard| heard.call.net == Net::Agency);
        latest.is_some_and(|heard| heard.call.message == Message::RequestEntry)
    }

    /// The longer it has waited, the less often it calls.
    fn patience_s(&self, waited_s: f64) -> f64 {
        let conduct = &self.conduct.procedure;
        (conduct.patience_share * waited_s).min(conduct.ask_again_s)
    }

    /// Since the JTAC's net last carried a call to or from another flight.
    fn others_quiet_s(&self) -> f64 {
        let brief = self.percept.brief;
        let latest = self.percept.radio.log.iter().rfind(|it| it.call.net == Net::Jtac);
        latest
            .filter(|it| !brief.is_of_flight(&it.call.from) && !brief.is_of_flight(&it.call.to))
            .map_or(f64::INFINITY, |it| self.time_s - it.time_s)
    }
}

/// What to say now, given what the plan would like to say.
pub fn next_call(
    context: &Context,
    plan: PilotPlan,
    planned: Option<Message>,
    unanswered_s: f64,
) -> Option<Command> {
    let (view, conduct) = (&context.view, &context.view.conduct.procedure);
    let (percept, kneeboard) = (view.percept, view.cockpit.kneeboard);
    let flying = plan != PilotPlan::TakeOff;
    let staying = !matches!(plan, PilotPlan::ReturnToBase | PilotPlan::HandOverShooter);
    let working = flying && staying && kneeboard.shooter;
    let has_floor = (Phase::CheckIn..=Phase::Assess).contains(&kneeboard.phase)
        && (kneeboard.phase != Phase::Ready || !kneeboard.standing_by);
    let is_polite = has_floor || view.others_quiet_s() > conduct.courtesy_s + view.round_trip_s();
    let is_patient = view.quiet_s(Net::Jtac) > view.patience_s(unanswered_s);
    let is_fit = |call: &Command| {
        let Command::Transmit { net: Net::Jtac, message, .. } = call else { return true };
        let cannot_wait = matches!(message, Message::In { .. } | Message::Off { .. })
            || (plan == PilotPlan::Attack)
            || (!staying && kneeboard.phase != Phase::CheckedOut);
        cannot_wait || (is_polite && is_patient)
    };
    let address = |message: Option<Message>| percept.call(message?).filter(is_fit);
    address(end_of_pass(context))
        .or_else(|| address(context.correlation.answer(view).filter(|_| working)))
        .or_else(|| another_controller(context, unanswered_s).filter(|_| working))
        .or_else(|| address(unable(context).filter(|_| working)))
        .or_else(|| address(planned))
        .or_else(|| address(among_flight(context, staying).filter(|_| flying)))
        .or_else(|| address(briefing(context).filter(|_| working)))
        .or_else(|| address(keep_in_touch(view).filter(|_| working && plan == PilotPlan::Hold)))
}

/// A JTAC that has been heard by nobody, however often it was called, may be lost.
fn another_controller(context: &Context, unanswered_s: f64) -> Option<Command> {
    let view = &context.view;
    let since_s = context.progress.turned_s.max(context.progress.controller_heard_s);
    let silent_s = unanswered_s.min(view.time_s - since_s);
    let is_lost = silent_s > view.conduct.procedure.another_controller_s;
    is_lost.then(|| view.percept.call_another()).flatten()
}

/// Once for each target that it is given, unless that goes unanswered.
fn unable(context: &Context) -> Option<Message> {
    let (view, kneeboard) = (&context.view, context.view.cockpit.kneeboard);
    let is_due = kneeboard.unable.is_none() || (view.awaits_answer() && view.may_repeat());
    let is_timely = context.correlation.is_described(view) && !kneeboard.standing_by;
    let reason = context.correlation.lasting_obstacle(view).filter(|_| is_due && is_timely);
    reason.map(Message::Unable)
}

/// A briefed pilot who can only wait makes sure now and then that the JTAC is still there.
fn keep_in_touch(view: &PilotView) -> Option<Message> {
    let due = view.cockpit.kneeboard.is_briefed()
        && view.quiet_s(Net::Jtac) > view.conduct.procedure.ask_again_s;
    due.then(|| view.cockpit.kneeboard.unable.map_or(Message::WhatIsMyTarget, Message::Unable))
}

fn end_of_pass(context: &Context) -> Option<Message> {
    let (view, pattern) = (&context.view, context.pattern);
    let kneeboard = view.cockpit.kneeboard;
    let is_overdue = kneeboard.phase == Phase::In
        && view.time_s - kneeboard.phase_since_s > view.conduct.procedure.pass_s;
    let is_over = (kneeboard.phase == Phase::In || kneeboard.commenced) && !pattern.is_running_in();
    if view.percept.released_this_pass() || is_over || is_overdue {
        return Some(view.percept.call_off());
    }
    let marking = &kneeboard.marking;
    (marking.asked_laser_on && !pattern.is_running_in() && !view.bomb_in_flight())
        .then_some(Message::CeaseLaser)
}

fn among_flight(context: &Context, staying: bool) -> Option<Message> {
    let (view, kneeboard) = (&context.view, context.view.cockpit.kneeboard);
    if context.team.owes_acceptance {
        return Some(Message::IAmShooter);
    } else if context.team.owes_question && kneeboard.shooter && kneeboard.is_briefed() {
        return Some(Message::WhatIsMyTarget);
    }
    let quiet_s = view.quiet_s(Net::Jtac).min(view.quiet_s(Net::Flight)).min(view.time_s);
    let due = quiet_s > view.conduct.procedure.position_report_s;
    (kneeboard.shooter && staying && due && view.percept.team.strength > 1)
        .then(|| Message::Position(view.percept.own_fix()))
}

fn briefing(context: &Context) -> Option<Message> {
    use Phase::*;
    let (view, kneeboard) = (&context.view, context.view.cockpit.kneeboard);
    let PilotProcedure { ask_again_s, call_again_s, .. } = view.conduct.procedure;
    let in_phase_s = view.time_s - kneeboard.phase_since_s;
    if view.percept.has_grid_to_plot() {
        if in_phase_s < view.percept.brief.conduct.checks.plotting_s {
            return None;
        } else if context.correlation.plots_friendlies(view) && view.percept.is_grid_on_controller()
        {
            return Some(Message::CheckGrid);
        }
    }
    let due = match kneeboard.phase {
        CheckedOut => false,
        _ if kneeboard.tasking.owes_acceptance => true,
        // Whether to bid is for the rules to say.
        _ if !kneeboard.may_enter && !view.brief.on_call_for.is_empty() => false,
        _ if !kneeboard.may_enter => {
            let waited_s = context.progress.asked_entry_s.map_or(0.0, |it| view.time_s - it);
            view.quiet_s(Net::Agency) > call_again_s.max(view.patience_s(waited_s))
        }
        Ready if view.awaits_answer() => view.may_repeat(),
        // While it can hear the JTAC at work, it has not been forgotten.
        Ready => {
            let silent_s = (view.time_s - context.progress.controller_heard_s).min(in_phase_s);
            silent_s > if kneeboard.standing_by { ask_again_s } else { call_again_s }
        }
        Contact | CheckIn | Brief | Remarks | Readback | Correlate | Inbound | In | Assess
        | Egress => view.quiet_s(Net::Jtac) > in_phase_s || view.may_repeat(),
    };
    view.percept.procedure_call().filter(|_| due).map(|(_, message)| message)
}
