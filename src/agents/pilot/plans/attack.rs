//! Agreeing the target, calling in, and releasing.

use super::Context;
use super::search::{is_fresh, watch};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::beliefs::Belief;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::{Vec3, bearing_rad, wrap_pi};
use crate::seat::radio::{Clearance, ControlType, Message, Net, Phase, Target};
use crate::seat::{Delivery, FlirField, FlirMode};

pub fn request_clearance(context: &Context) -> Option<Wishes> {
    let (view, belief) = (&context.view, context.subject?);
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.attack);
    let type_three = kneeboard.control() == Some(ControlType::Three);

    let say = if !view.is_agreed(belief)
        || (type_three && view.quiet_s(Net::Jtac) > conduct.window_wait_s)
    {
        let may_speak = context.correlation.is_described(view)
            && context.correlation.has_studied(view)
            && ((kneeboard.tally.is_none() && !view.is_agreed(belief)) || view.may_repeat());
        let tally =
            describe(context, belief).filter(|_| is_fresh(view, belief)).map(Message::Tally);
        // With nothing in sight to agree on, it needs the coordinates afresh.
        let question = (view.is_blind() && view.may_repeat()).then_some(Message::WhatIsMyTarget);
        tally.filter(|_| may_speak).or(question)
    } else if !type_three && is_lined_up(context, belief) {
        let due = kneeboard.phase == Phase::Inbound
            || (view.awaits_answer()
                && view.quiet_s(Net::Jtac) > conduct.repeat_in_s + view.round_trip_s());
        due.then(|| view.percept.call_in(view.cockpit))
    } else {
        None
    };
    Some(Wishes {
        say: say.or_else(|| ask_wingman(context, belief)),
        ..keep_in_sight(context, belief)
    })
}

pub fn attack(context: &Context) -> Option<Wishes> {
    let (view, belief) = (&context.view, context.subject?);
    let (kneeboard, stores) = (view.cockpit.kneeboard, view.cockpit.stores);
    let must_commence =
        matches!(kneeboard.clearance, Some(Clearance::Window(_))) && !kneeboard.commenced;
    let say = if must_commence {
        is_lined_up(context, belief).then_some(Message::CommencingEngagement)
    } else {
        None
    };
    let station = view.bomb_for(belief).or(Some(stores.selected));
    let is_tracked = view.cockpit.flir.locked
        && belief.track.is_some_and(|track| view.cockpit.flir.mode == FlirMode::Point(track));
    let held = (is_tracked || view.is_blind()) && has_coordinates(context, belief);
    let ready = held
        && !must_commence
        && stores.master_arm
        && station == Some(stores.selected)
        && !view.bomb_in_flight();
    let release = ready && context.pattern.may_release(view) && is_the_moment(context);
    let say = say.or_else(|| ask_wingman(context, belief)).or_else(|| ask_for_laser(context));
    Some(Wishes {
        say,
        station,
        release,
        lase: release
            && view.guidance() == Delivery::Laser
            && kneeboard.marking.lasing.is_none()
            && !kneeboard.marking.asked_laser_on,
        ..keep_in_sight(context, belief)
    })
}

pub fn sweeping(view: &PilotView) -> bool {
    let conduct = &view.conduct.attack;
    view.time_s % conduct.sweep_period_s < conduct.sweep_s
}

fn keep_in_sight(context: &Context, belief: &Belief) -> Wishes {
    let watching = watch(context, belief);
    Wishes {
        coordinates_m: coordinates_m(context, belief),
        field: if sweeping(&context.view) { FlirField::Wide } else { watching.field },
        ..watching
    }
}

/// For a satellite-guided bomb: the nine-line's, right or wrong, or where it expects the target to be.
fn coordinates_m(context: &Context, belief: &Belief) -> Option<Vec3> {
    let view = &context.view;
    if view.guidance() != Delivery::Satellite {
        return None;
    } else if view.is_blind() {
        return Some(view.cockpit.kneeboard.confirmed.as_ref()?.fix.position_m);
    }
    let fall_s = view.cockpit.stores.solution.map_or(0.0, |solution| solution.fall_s);
    let impact_s = view.time_s + context.release_in_s() + fall_s;
    Some(view.terrain.on_ground(belief.fix.position_at(impact_s).xy()))
}

fn has_coordinates(context: &Context, belief: &Belief) -> bool {
    let (stores, agreed_m) = (context.view.cockpit.stores, context.view.conduct.judgement.agreed_m);
    coordinates_m(context, belief).is_none_or(|wanted_m| {
        stores.coordinates_m.is_some_and(|it| (it - wanted_m).norm() < agreed_m)
    })
}

fn describe(context: &Context, belief: &Belief) -> Option<Target> {
    Some(context.view.percept.contact(belief.track?)?.as_target())
}

fn is_lined_up(context: &Context, belief: &Belief) -> bool {
    let (view, own) = (&context.view, &context.view.percept.own);
    let track_rad = bearing_rad(own.velocity_mps);
    let off_rad =
        wrap_pi(bearing_rad(belief.fix.position_at(view.time_s) - own.position_m) - track_rad);
    context.pattern.is_running_in()
        && context.release_in_s() <= view.conduct.attack.call_in_s + view.round_trip_s()
        && off_rad.abs() < view.conduct.attack.lined_up_rad
        && view.cockpit.kneeboard.restrictions().allow(track_rad)
}

/// At the best moment, or as soon after it as the target is still well inside the basket.
fn is_the_moment(context: &Context) -> bool {
    let (view, conduct) = (&context.view, &context.view.conduct.attack);
    view.cockpit.stores.solution.is_some_and(|solution| {
        let (early_s, share) = match view.guidance() {
            Delivery::Laser | Delivery::Satellite => (conduct.early_s, conduct.basket_share),
            Delivery::Unguided => (conduct.unguided_early_s, conduct.basket_share),
            Delivery::Gun => (0.0, view.conduct.dive.gun_share),
        };
        let is_near = view.guidance() != Delivery::Gun || context.release_in_s() == 0.0;
        solution.time_to_release_s <= early_s
            && is_near
            && (solution.target_m - solution.impact_m).xy().norm() <= share * solution.basket_m
            && view
                .cockpit
                .kneeboard
                .restrictions()
                .allow(bearing_rad(view.percept.own.velocity_mps))
    })
}

fn ask_wingman(context: &Context, belief: &Belief) -> Option<Message> {
    let view = &context.view;
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.attack);
    let wanted = view.brief.buddy_lasing
        && view.guidance() == Delivery::Laser
        && !view.intent.tactics.both_attack()
        && kneeboard.phase >= Phase::Inbound
        && view.percept.team.strength > 1
        && kneeboard.ground_laser().is_none();
    let asked = kneeboard.marking.asked_of_wingman.as_ref();
    let has_it = kneeboard.marking.wingman_captured
        && asked.is_some_and(|asked| view.percept.find(asked) == belief.track);
    let due = context.release_in_s() < conduct.ask_wingman_s
        && asked.is_none_or(|asked| {
            view.time_s - asked.fix.time_s > conduct.repeat_ask_wingman_s + view.round_trip_s()
        });
    let target =
        describe(context, belief).filter(|_| wanted && due && !has_it && is_fresh(view, belief));
    target.map(Message::LaseForMe)
}

/// If no answer comes, the pilot's own laser guides the bomb.
fn ask_for_laser(context: &Context) -> Option<Message> {
    let view = &context.view;
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.attack);
    let another_lases = view.guidance() == Delivery::Laser
        && (kneeboard.ground_laser().is_some() || kneeboard.marking.wingman_captured);
    if !another_lases || kneeboard.marking.asked_laser_on || !context.pattern.is_running_in() {
        return None;
    }
    let warned = view.percept.radio.log.iter().any(|heard| {
        heard.call.message == Message::TenSeconds
            && view.time_s - heard.time_s < conduct.repeat_ten_seconds_s
    });
    if context.release_in_s() < conduct.laser_on_s {
        return Some(Message::LaserOn);
    }
    (context.release_in_s() < conduct.ten_seconds_s && !warned).then_some(Message::TenSeconds)
}
