//! Checking out and going home.

use super::runway::land;
use super::{Context, PlanState, depart};
use crate::agents::pilot::wishes::Wishes;
use crate::seat::Status;
use crate::seat::radio::{Clearance, Message, Net, Phase, Reason};

pub fn return_to_base(context: &Context, plan_state: &mut PlanState) -> Wishes {
    let view = &context.view;
    let going = match &view.brief.runway {
        Some(runway) => land(context, runway, &mut plan_state.landing),
        None => context.flying(depart(view)),
    };
    Wishes { say: farewell(context, plan_state), ..going }
}

fn farewell(context: &Context, plan_state: &PlanState) -> Option<Message> {
    let view = &context.view;
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.procedure);
    if kneeboard.phase == Phase::CheckedOut {
        // A JTAC that missed it would not ask for other air.
        let is_unheard = kneeboard.shooter && view.awaits_answer() && view.may_repeat();
        let is_recent = view.time_s - kneeboard.phase_since_s < conduct.repeating_farewell_s;
        return kneeboard.left_because.filter(|_| is_unheard && is_recent).map(Message::CheckOut);
    }
    if matches!(kneeboard.clearance, Some(Clearance::Window(_)))
        && view.quiet_s(Net::Jtac) > conduct.complete_pause_s
    {
        return Some(Message::EngagementComplete);
    }

    Some(Message::CheckOut(if view.percept.own.status != Status::Working {
        Reason::Damaged
    } else if kneeboard.phase == Phase::Egress && !context.team.leaving {
        Reason::TaskComplete
    } else if view.cockpit.stores.bombs_left() == 0 && view.percept.controller().is_some() {
        Reason::Winchester
    } else if context.team.leaving {
        Reason::WithTheFlight
    } else if plan_state.unanswered_s(view) > conduct.no_contact_s {
        Reason::NoContact
    } else if view.cockpit.flight.fuel_kg
        <= view.percept.fuel_needed_kg(view.brief.endurance.reserve_s + view.conduct.fuel.spare_s)
    {
        Reason::Bingo
    } else if kneeboard.is_briefed() {
        kneeboard
            .unable
            .or(kneeboard.refused)
            .or(context.progress.obstacle)
            .or((context.progress.passes > 0).then_some(Reason::NoApproach))
            .unwrap_or(if kneeboard.standing_by { Reason::NoTasking } else { Reason::NotFound })
    } else if view.untasked_s().or(context.progress.fruitless_s(view)).is_some() {
        context.progress.obstacle.unwrap_or(Reason::NoTasking)
    } else {
        Reason::Bingo
    }))
}
