//! Agreeing the target, calling in, and releasing.

use super::Context;
use super::search::{is_fresh, watch};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::beliefs::Belief;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::{bearing_rad, wrap_pi};
use crate::seat::radio::{Clearance, ControlType, Message, Net, Phase, Target};
use crate::seat::{FlirField, FlirMode};

pub fn request_clearance(context: &Context) -> Option<Wishes> {
    let (view, belief) = (&context.view, context.subject?);
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.attack);
    let type_three = kneeboard.control() == Some(ControlType::Three);

    let say = if !view.is_agreed(belief)
        || (type_three && view.quiet_s(Net::Jtac) > conduct.window_wait_s)
    {
        let may_speak = context.correlation.is_described(view)
            && ((kneeboard.tally.is_none() && !view.is_agreed(belief)) || view.may_repeat());
        describe(context, belief)
            .filter(|_| may_speak && is_fresh(view, belief))
            .map(Message::Tally)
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
    let held = view.cockpit.flir.locked
        && belief.track.is_some_and(|track| view.cockpit.flir.mode == FlirMode::Point(track));
    let ready = held
        && !must_commence
        && stores.master_arm
        && station == Some(stores.selected)
        && !view.bomb_in_flight();
    let release = ready && context.pattern.is_running_in() && is_the_moment(context);
    let say = say.or_else(|| ask_wingman(context, belief)).or_else(|| ask_for_laser(context));
    Some(Wishes {
        say,
        station,
        release,
        lase: release && kneeboard.marking.lasing.is_none() && !kneeboard.marking.asked_laser_on,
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
        field: if sweeping(&context.view) { FlirField::Wide } else { watching.field },
        ..watching
    }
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
        solution.time_to_release_s <= conduct.early_s
            && (solution.target_m - solution.impact_m).xy().norm()
                <= conduct.basket_share * solution.basket_m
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
    let another_lases = kneeboard.ground_laser().is_some() || kneeboard.marking.wingman_captured;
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
