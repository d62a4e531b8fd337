//! The calls that go on whatever the intention is: the brief, the end of a pass, and the flight's
//! housekeeping. Every wait has a timeout and a repeat.

use super::PilotView;
use super::flight_team::FlightTeam;
use super::pattern::Pattern;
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

    /// It has waited long enough for the JTAC to answer its last call.
    pub(super) fn may_repeat(&self) -> bool {
        self.quiet_s(Net::Jtac) > self.conduct.procedure.repeat_s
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
}

/// What to say now, given what the plan would like to say.
pub fn next_call(
    view: &PilotView,
    pattern: &Pattern,
    team: &FlightTeam,
    plan: PilotPlan,
    planned: Option<Message>,
) -> Option<Message> {
    let radio = &view.percept.radio;
    if radio.speaking || radio.busy {
        return None;
    }
    let flying = plan != PilotPlan::TakeOff;
    let staying = !matches!(plan, PilotPlan::ReturnToBase | PilotPlan::HandOverShooter);
    end_of_pass(view, pattern)
        .or(planned)
        .or_else(|| among_flight(view, team, staying).filter(|_| flying))
        .or_else(|| briefing(view).filter(|_| flying && staying))
        .or_else(|| keep_cue_fresh(view).filter(|_| plan == PilotPlan::Hold))
}

/// A briefed pilot who can only wait asks now and then where the target has got to.
fn keep_cue_fresh(view: &PilotView) -> Option<Message> {
    let due = view.cockpit.kneeboard.is_briefed()
        && view.quiet_s(Net::Jtac) > view.conduct.procedure.ask_for_cue_s;
    due.then_some(Message::WhatIsMyTarget)
}

fn end_of_pass(view: &PilotView, pattern: &Pattern) -> Option<Message> {
    let kneeboard = view.cockpit.kneeboard;
    let over = !pattern.is_running_in()
        || view.time_s - kneeboard.phase_since_s > view.conduct.procedure.pass_s;
    if view.percept.released_this_pass() || (kneeboard.phase == Phase::In && over) {
        return Some(view.percept.call_off());
    }
    let marking = &kneeboard.marking;
    (marking.asked_laser_on && !pattern.is_running_in() && !view.bomb_in_flight())
        .then_some(Message::CeaseLaser)
}

fn among_flight(view: &PilotView, team: &FlightTeam, staying: bool) -> Option<Message> {
    let (kneeboard, percept) = (view.cockpit.kneeboard, view.percept);
    if view.brief.members.len() < 2 {
        return None;
    }
    if team.owes_acceptance {
        return Some(Message::IAmShooter);
    }
    let busy =
        matches!(kneeboard.phase, Phase::Brief | Phase::Remarks | Phase::Readback | Phase::In);
    let due = view.time_s - team.position_said_s > view.conduct.procedure.position_report_s;
    (kneeboard.shooter && staying && due && !busy && percept.team.strength > 1)
        .then(|| Message::Position(percept.own_fix()))
}

fn briefing(view: &PilotView) -> Option<Message> {
    use Phase::*;
    let kneeboard = view.cockpit.kneeboard;
    if !kneeboard.shooter || kneeboard.phase == CheckedOut {
        return None;
    }
    let PilotProcedure { ask_again_s, call_again_s, .. } = view.conduct.procedure;
    let in_phase_s = view.time_s - kneeboard.phase_since_s;
    let due = match kneeboard.phase {
        _ if kneeboard.tasking.owes_acceptance => true,
        // Whether to bid is for the rules to say.
        _ if !kneeboard.may_enter && !view.brief.on_call_for.is_empty() => false,
        _ if !kneeboard.may_enter => view.quiet_s(Net::Agency) > call_again_s,
        Ready => view.quiet_s(Net::Jtac).min(in_phase_s) > ask_again_s,
        // After a few tries at first contact it calls less often.
        Contact if in_phase_s > ask_again_s => view.quiet_s(Net::Jtac) > call_again_s,
        Contact | CheckIn | Brief | Remarks | Readback | Correlate | Inbound | In | Assess
        | Egress | CheckedOut => view.quiet_s(Net::Jtac) > in_phase_s || view.may_repeat(),
    };
    view.percept.procedure_call().filter(|_| due).map(|(_, message)| message)
}
