//! Working with the rest of the flight: formation, cover, reports and the shooter's job.

use super::{Context, STACK_M, hold};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::approach::working_altitude_m;
use crate::agents::pilot::navigation::{Course, HARD_BANK_RAD};
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::geo::{Vec3, bearing_rad, level};
use crate::seat::Fix;
use crate::seat::radio::{Clock, Message, Net};

/// Each member flies this far behind the one ahead, and this far to its right.
const SLOT_M: (f64, f64) = (500.0, 400.0);
const COVER_RADIUS_M: f64 = 5500.0;
/// The target area is covered for this long after the last word of it.
const COVER_S: f64 = 300.0;

/// In formation until there is a target, then circling it with the FLIR on the area.
pub fn cover(context: &Context) -> Wishes {
    let view = &context.view;
    match context.team.target_area.filter(|area| view.time_s - area.time_s < COVER_S) {
        Some(area) => Wishes {
            look: Look::At(area.position_at(view.time_s).xy()),
            ..context.flying(overhead(view, &area))
        },
        None => context.flying(
            context.team.mate(view).map_or_else(|| hold(view, 0.0), |mate| formation(view, &mate)),
        ),
    }
}

/// A circle round a target, out of the shooter's height: above it, or below if cloud is in the way.
pub fn overhead(view: &PilotView, target: &Fix) -> Course {
    let shooter_m = working_altitude_m(view, target.position_m.z);
    let apart_m = STACK_M * (2.0 + view.place_in_flight());
    let capped = view
        .percept
        .brief
        .weather
        .cloud
        .is_some_and(|cloud| (cloud.base_m - apart_m - 50.0..cloud.top_m).contains(&shooter_m));
    let altitude_m = shooter_m + if capped { -apart_m / 2.0 } else { apart_m };
    Course::orbit(view, target.position_at(view.time_s).xy(), COVER_RADIUS_M, false, altitude_m)
}

fn formation(view: &PilotView, mate: &Fix) -> Course {
    const CLOSING_S: f64 = 12.0;
    const MOST_OVERTAKE_MPS: f64 = 30.0;
    let ahead = level(mate.velocity_mps).try_normalize(1.0).unwrap_or(Vec3::y());
    let slot_m =
        mate.position_at(view.time_s) - ahead * SLOT_M.0 + ahead.cross(&Vec3::z()) * SLOT_M.1;
    let error_m = level(slot_m - view.percept.own.position_m);
    let behind_m = error_m.dot(&ahead);
    // From ahead of the slot it slows down; it does not turn back unless it is far ahead.
    let aim_m = error_m + ahead * (mate.speed_mps() * CLOSING_S + (-behind_m).clamp(0.0, 3000.0));
    let course = Course::new(view, bearing_rad(aim_m), HARD_BANK_RAD, slot_m.z + STACK_M);
    let overtake_mps = (behind_m / (2.0 * CLOSING_S)).clamp(-MOST_OVERTAKE_MPS, MOST_OVERTAKE_MPS);
    Course { calibrated_mps: course.calibrated_mps + overtake_mps, ..course }
}

pub fn report(context: &Context) -> Option<Wishes> {
    let belief = context.subject?;
    let (view, fix) = (&context.view, belief.fix);
    // A clock position means something to one listener only, and only if its heading is known.
    let listener = context
        .team
        .mate(view)
        .filter(|mate| view.percept.team.strength == 2 && view.time_s - mate.time_s < 10.0);
    let clock = listener.map(|mate| Clock::of(&mate, fix.position_m, view.time_s));
    Some(saying(context, Some(Message::Report { seen: belief.seen.clone(), fix, clock })))
}

/// Makes a call, and leaves everything else as it is.
pub fn saying(context: &Context, say: Option<Message>) -> Wishes {
    let field = context.view.cockpit.flir.field;
    Wishes { say, look: Look::Stay, field, ..context.carrying_on() }
}

pub fn hand_over_shooter(context: &Context) -> Wishes {
    const OFFER_AGAIN_S: f64 = 6.0;
    let say = (context.view.quiet_s(Net::Flight) > OFFER_AGAIN_S).then_some(Message::YouAreShooter);
    Wishes { say, ..cover(context) }
}
