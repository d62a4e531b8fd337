//! Agreeing the target, calling in, and releasing.

use super::Context;
use super::search::{is_fresh, watch};
use crate::agents::pilot::beliefs::Belief;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::{bearing_rad, wrap_pi};
use crate::seat::radio::{Clearance, ControlType, Message, Net, Phase, Target};
use crate::seat::{FlirField, FlirMode};

/// The calls of a run, by the time left to the release.
const CALL_IN_S: f64 = 21.0;
const CHANGE_TARGET_S: f64 = 45.0;
const ASK_WINGMAN_S: f64 = 55.0;
const TEN_SECONDS_S: f64 = 15.0;
const LASER_ON_S: f64 = 8.0;
/// It calls in once the target is this near its track.
const LINED_UP_RAD: f64 = 0.12;
/// Every so often it widens the picture for a moment, to see who else is about.
const SWEEP_PERIOD_S: f64 = 5.0;
const SWEEP_S: f64 = 1.2;
/// The share of the basket that it lets the target stray into.
const BASKET_SHARE: f64 = 0.75;
/// A type 3 clearance that has not come by now is asked for again.
const WINDOW_WAIT_S: f64 = 25.0;

pub fn request_clearance(context: &Context) -> Option<Wishes> {
    let (view, belief) = (&context.view, context.subject?);
    let kneeboard = view.cockpit.kneeboard;
    let type_three = kneeboard.control() == Some(ControlType::Three);

    let say = if !view.is_agreed(belief) || (type_three && view.quiet_s(Net::Jtac) > WINDOW_WAIT_S)
    {
        // Far out, the best target may change again before it matters.
        let matters =
            kneeboard.confirmed.is_none() || context.pattern.timing_s().0 < CHANGE_TARGET_S;
        let may_speak = matters && (kneeboard.tally.is_none() || view.may_repeat());
        describe(context, belief)
            .filter(|_| may_speak && is_fresh(view, belief))
            .map(Message::Tally)
    } else if !type_three && is_lined_up(context, belief, CALL_IN_S) {
        let due = kneeboard.phase == Phase::Inbound
            || (view.awaits_answer() && view.quiet_s(Net::Jtac) > 2.5);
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
        is_lined_up(context, belief, CALL_IN_S).then_some(Message::CommencingEngagement)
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
        lase: release && kneeboard.marking.lasing.is_none(),
        ..keep_in_sight(context, belief)
    })
}

pub fn sweeping(time_s: f64) -> bool {
    time_s % SWEEP_PERIOD_S < SWEEP_S
}

fn keep_in_sight(context: &Context, belief: &Belief) -> Wishes {
    let watching = watch(context, belief);
    Wishes {
        field: if sweeping(context.view.time_s) { FlirField::Wide } else { watching.field },
        ..watching
    }
}

fn describe(context: &Context, belief: &Belief) -> Option<Target> {
    Some(context.view.percept.contact(belief.track?)?.as_target())
}

fn is_lined_up(context: &Context, belief: &Belief, within_s: f64) -> bool {
    let (view, own) = (&context.view, &context.view.percept.own);
    let track_rad = bearing_rad(own.velocity_mps);
    let off_rad =
        wrap_pi(bearing_rad(belief.fix.position_at(view.time_s) - own.position_m) - track_rad);
    context.pattern.is_running_in()
        && context.pattern.timing_s().0 <= within_s
        && off_rad.abs() < LINED_UP_RAD
        && view.cockpit.kneeboard.restrictions().allow(track_rad)
}

/// At the best moment, or as soon after it as the target is still well inside the basket.
fn is_the_moment(context: &Context) -> bool {
    const EARLY_S: f64 = 0.2;
    let view = &context.view;
    view.cockpit.stores.solution.is_some_and(|solution| {
        solution.time_to_release_s <= EARLY_S
            && (solution.target_m - solution.impact_m).xy().norm()
                <= BASKET_SHARE * solution.basket_m
            && view
                .cockpit
                .kneeboard
                .restrictions()
                .allow(bearing_rad(view.percept.own.velocity_mps))
    })
}

fn ask_wingman(context: &Context, belief: &Belief) -> Option<Message> {
    let view = &context.view;
    let kneeboard = view.cockpit.kneeboard;
    let wanted = view.brief.buddy_lasing
        && view.percept.team.strength > 1
        && kneeboard.ground_laser().is_none();
    let asked = kneeboard.marking.asked_of_wingman.as_ref();
    let has_it = kneeboard.marking.wingman_captured
        && asked.is_some_and(|asked| asked.find_among(view.percept.contacts) == belief.track);
    let due = context.pattern.timing_s().0 < ASK_WINGMAN_S
        && asked.is_none_or(|asked| view.time_s - asked.fix.time_s > 15.0);
    let target =
        describe(context, belief).filter(|_| wanted && due && !has_it && is_fresh(view, belief));
    target.map(Message::LaseForMe)
}

/// If no answer comes, the pilot's own laser guides the bomb.
fn ask_for_laser(context: &Context) -> Option<Message> {
    let view = &context.view;
    let (kneeboard, (release_in_s, _)) = (view.cockpit.kneeboard, context.pattern.timing_s());
    let another_lases = kneeboard.ground_laser().is_some() || kneeboard.marking.wingman_captured;
    if !another_lases || kneeboard.marking.asked_laser_on || !context.pattern.is_running_in() {
        return None;
    }
    let warned = view.percept.radio.log.iter().any(|heard| {
        heard.call.message == Message::TenSeconds && view.time_s - heard.time_s < 30.0
    });
    match release_in_s {
        ..LASER_ON_S => Some(Message::LaserOn),
        ..TEN_SECONDS_S if !warned => Some(Message::TenSeconds),
        _ => None,
    }
}
