//! Finding the target, telling what it is, and seeing what became of it.

use super::{Context, PlanState};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::beliefs::Belief;
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::geo::level_direction;
use crate::seat::radio::Message;
use crate::seat::{FlirField, RadarMode};

/// How long it dwells on each part of its search, and on a contact that will not resolve.
const DWELL_S: f64 = 1.5;
const PEER_S: f64 = 2.5;

/// Radar over the whole area, and the FLIR on the cue and round it as far as the cue may be out.
pub fn search(context: &Context) -> Option<Wishes> {
    let view = &context.view;
    let cue = view.cue()?;
    let step = (view.time_s / DWELL_S) as u32 % 6;
    let doubt_m = if step.is_multiple_of(3) { 0.0 } else { cue.drift_m(view.time_s) };
    let point_m = cue.position_at(view.time_s) + level_direction(f64::from(step) * 1.4) * doubt_m;
    // From far off only the narrow field shows anything, and it is wide enough there.
    let field = match (point_m - view.percept.own.position_m).norm() {
        20_000.0.. => FlirField::Narrow,
        14_000.0.. => FlirField::Medium,
        _ => FlirField::Wide,
    };
    let radar = if cue.is_moving() { RadarMode::MovingTarget } else { RadarMode::GroundMap };
    Some(Wishes { look: Look::At(point_m.xy()), field, radar, ..context.carrying_on() })
}

pub fn request_talk_on(context: &Context) -> Option<Wishes> {
    let found = context.beliefs.knows_enemy_near(&context.view);
    Some(Wishes {
        say: Some(if found { Message::WhatIsMyTarget } else { Message::NoJoy }),
        ..search(context)?
    })
}

pub fn identify(context: &Context, plan_state: &mut PlanState) -> Option<Wishes> {
    let (belief, time_s) = (context.subject?, context.view.time_s);
    let (_, since_s) = plan_state
        .peering
        .filter(|(number, _)| *number == belief.number)
        .unwrap_or((belief.number, time_s));
    let tired = time_s - since_s > PEER_S;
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
    view.time_s - belief.fix.time_s < 4.0
}
