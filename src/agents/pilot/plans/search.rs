//! Finding the target, telling what it is, and seeing what became of it.

use super::{Context, PlanState};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::beliefs::Belief;
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::geo::level_direction;
use crate::seat::radio::{Message, Net};
use crate::seat::{FlirField, RadarMode};

/// Radar over the whole area, and the FLIR on the cue and round it as far as the cue may be out.
pub fn search(context: &Context) -> Option<Wishes> {
    let (view, conduct) = (&context.view, &context.view.conduct.search);
    let cue = view.cue()?;
    let step = (view.time_s / conduct.dwell_s) as u32 % conduct.part_count;
    let is_on_cue = step.is_multiple_of(conduct.cue_every_count);
    let doubt_m = if is_on_cue { 0.0 } else { view.drift_m(&cue, view.time_s) };
    let way = level_direction(f64::from(step) * conduct.part_turn_rad);
    let point_m = cue.position_at(view.time_s) + way * doubt_m;
    let range_m = (point_m - view.percept.own.position_m).norm();
    let field = if range_m >= conduct.narrow_from_m {
        FlirField::Narrow
    } else if range_m >= conduct.medium_from_m {
        FlirField::Medium
    } else {
        FlirField::Wide
    };
    let radar = match cue.is_moving() {
        true => RadarMode::MovingTarget,
        // Blips that it could never identify would only stop it.
        false if view.is_blind() => RadarMode::Standby,
        false => RadarMode::GroundMap,
    };
    Some(Wishes { look: Look::At(point_m.xy()), field, radar, ..context.carrying_on() })
}

/// Each time that it has asked makes it wait longer. It has no question while it has been told to
/// stand by, or has the target and cannot attack it.
pub fn request_talk_on(context: &Context) -> Option<Wishes> {
    let (view, kneeboard) = (&context.view, context.view.cockpit.kneeboard);
    let conduct = &view.conduct.procedure;
    let is_settled = kneeboard.standing_by || kneeboard.unable.is_some();
    let wait_s = match is_settled {
        true => conduct.ask_again_s,
        false => {
            (conduct.call_again_s * f64::from(context.progress.questions)).min(conduct.ask_again_s)
        }
    };
    let question = match context.correlation.lasting_obstacle(view) {
        Some(reason) => Message::Unable(reason),
        None if context.beliefs.knows_enemy_near(view) => Message::WhatIsMyTarget,
        None if kneeboard.standing_by || view.cue().is_none() => Message::WhatIsMyTarget,
        None => Message::NoJoy,
    };
    let is_due = view.quiet_s(Net::Jtac) > wait_s || view.awaits_answer();
    Some(Wishes { say: is_due.then_some(question), ..search(context)? })
}

pub fn identify(context: &Context, plan_state: &mut PlanState) -> Option<Wishes> {
    let (belief, time_s) = (context.subject?, context.view.time_s);
    let (_, since_s) = plan_state
        .peering
        .filter(|(number, _)| *number == belief.number)
        .unwrap_or((belief.number, time_s));
    let tired = time_s - since_s > context.view.conduct.search.peer_s;
    plan_state.peering = (!tired).then_some((belief.number, since_s));
    Some(Wishes { looked_closely_at: tired.then_some(belief.number), ..watch(context, belief) })
}

pub fn assess_damage(context: &Context) -> Option<Wishes> {
    Some(Wishes { field: FlirField::Medium, ..watch(context, context.subject?) })
}

/// Follows a belief in the narrow field, or looks for it in the wide one.
pub fn watch(context: &Context, belief: &Belief) -> Wishes {
    let view = &context.view;
    let look =
        belief.track.map_or(Look::At(belief.fix.position_at(view.time_s).xy()), Look::Follow);
    let field = if is_fresh(view, belief) { FlirField::Narrow } else { FlirField::Wide };
    Wishes { look, field, ..context.carrying_on() }
}

pub fn is_fresh(view: &PilotView, belief: &Belief) -> bool {
    view.time_s - belief.fix.time_s < view.conduct.search.fresh_s
}
