//! Working with the rest of the flight: formation, cover, reports and the shooter's job.

use super::{Context, hold};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::approach::{Approach, Geometry, working_altitude_m};
use crate::agents::pilot::flight_team::MatesPass;
use crate::agents::pilot::navigation::Course;
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::geo::{Vec3, bearing_rad, level};
use crate::seat::Fix;
use crate::seat::radio::{Clock, Message, Net};

/// In formation until there is a target, then circling it with the FLIR on the area.
pub fn cover(context: &Context) -> Wishes {
    let (view, conduct) = (&context.view, &context.view.conduct.team);
    let kneeboard = view.cockpit.kneeboard;
    let is_working = kneeboard.is_briefed() || !kneeboard.standing_by;
    match context
        .team
        .target_area
        .filter(|area| is_working && view.time_s - area.time_s < conduct.cover_s)
    {
        Some(area) => Wishes {
            look: Look::At(area.position_at(view.time_s).xy()),
            ..context.flying(ready(context, &area).unwrap_or_else(|| overhead(view, &area)))
        },
        None => context.flying(
            context
                .team
                .mate(view)
                .map_or_else(|| hold(context, 0.0), |mate| formation(view, &mate)),
        ),
    }
}

/// One who attacks next waits on the turn that leads to its own run-in.
fn ready(context: &Context, target: &Fix) -> Option<Course> {
    let view = &context.view;
    let has_bombs = view.cockpit.stores.bombs_left() > 0;
    let pass = context.team.mates_pass.filter(|_| has_bombs).or_else(|| {
        let heading_rad = bearing_rad(target.position_m - view.hold().position_m);
        has_bombs.then_some(MatesPass { heading_rad, released_s: None })
    })?;
    let heading_rad = pass.heading_to_follow_rad(view.intent.tactics)?;
    let geometry = Geometry::new(view, target, 0.0, 0);
    let centre_m = geometry.turn_centre_m(Approach { heading_rad, clockwise: false });
    let altitude_m = overhead(view, target).altitude_m;
    Some(Course::orbit(
        view,
        centre_m,
        view.conduct.team.ready_factor * geometry.turn_radius_m,
        false,
        altitude_m,
    ))
}

/// A circle round a target, out of the shooter's height: above it, or below if cloud is in the way.
pub fn overhead(view: &PilotView, target: &Fix) -> Course {
    let conduct = &view.conduct.team;
    let shooter_m = working_altitude_m(view, target.position_m.z);
    let apart_m = conduct.stack_m * (conduct.cover_stacks + view.place_in_flight());
    let capped = view.percept.brief.weather.cloud.is_some_and(|cloud| {
        (cloud.base_m - apart_m - conduct.cloud_margin_m..cloud.top_m).contains(&shooter_m)
    });
    let altitude_m = shooter_m + if capped { -apart_m * conduct.below_share } else { apart_m };
    Course::orbit(
        view,
        target.position_at(view.time_s).xy(),
        conduct.cover_radius_m + conduct.ring_m * view.place_in_flight(),
        false,
        altitude_m,
    )
}

fn formation(view: &PilotView, mate: &Fix) -> Course {
    let conduct = &view.conduct.formation;
    let ahead = level(mate.velocity_mps).try_normalize(1.0).unwrap_or(Vec3::y());
    let slot_m = mate.position_at(view.time_s) - ahead * conduct.behind_m
        + ahead.cross(&Vec3::z()) * conduct.right_m;
    let error_m = level(slot_m - view.percept.own.position_m);
    let behind_m = error_m.dot(&ahead);
    let overshoot_m = (-behind_m).clamp(0.0, conduct.far_ahead_m);
    let aim_m = error_m + ahead * (mate.speed_mps() * conduct.closing_s + overshoot_m);
    let altitude_m = slot_m.z + view.conduct.team.stack_m;
    let course =
        Course::new(view, bearing_rad(aim_m), view.conduct.navigation.hard_bank_rad, altitude_m);
    let most_mps = conduct.most_overtake_mps;
    let overtake_mps = (behind_m / conduct.overtaking_s).clamp(-most_mps, most_mps);
    Course { calibrated_mps: course.calibrated_mps + overtake_mps, ..course }
}

pub fn report(context: &Context) -> Option<Wishes> {
    let belief = context.subject?;
    let (view, fix) = (&context.view, belief.fix);
    // A clock position means something to one listener only, and only if its heading is known.
    let listener = context.team.mate(view).filter(|mate| {
        view.percept.team.strength == 2
            && view.time_s - mate.time_s < view.conduct.team.clock_known_s
    });
    let clock = listener.map(|mate| Clock::of(&mate, fix.position_m, view.time_s));
    Some(saying(context, Some(Message::Report { seen: belief.seen.clone(), fix, clock })))
}

/// Makes a call, and leaves everything else as it is.
pub fn saying(context: &Context, say: Option<Message>) -> Wishes {
    let field = context.view.cockpit.flir.field;
    Wishes { say, look: Look::Stay, field, ..context.carrying_on() }
}

pub fn hand_over_shooter(context: &Context) -> Wishes {
    let is_due = context.view.quiet_s(Net::Flight)
        > context.view.conduct.team.offer_again_s + context.view.round_trip_s();
    let say = is_due.then_some(Message::YouAreShooter);
    Wishes { say, ..cover(context) }
}
