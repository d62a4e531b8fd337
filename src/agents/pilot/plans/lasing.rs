//! Holding the laser on a target while a bomb falls, one's own or the shooter's.

use std::f64::consts::TAU;

use super::attack::sweeping;
use super::{Context, PlanState, support};
use crate::agents::pilot::navigation::Course;
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::agents::protected::Protected;
use crate::geo::math::lerp;
use crate::geo::{Vec2, bearing_rad, horizontal_m, level_direction, wrap_pi};
use crate::seat::radio::{Message, Net};
use crate::seat::{Class, Delivery, Fix, FlirField, FlirMode, Released};

pub fn guide_bomb(context: &Context, plan_state: &mut PlanState) -> Option<Wishes> {
    let (view, conduct) = (&context.view, &context.view.conduct.lasing);
    let (own, release) = (&view.percept.own, view.cockpit.stores.last_release?);
    if release.guidance != Delivery::Laser {
        return Some(Wishes {
            look: Look::Stay,
            field: FlirField::Medium,
            ..context.carrying_on()
        });
    }
    let target = release.track.and_then(|track| context.beliefs.of_track(track));
    let aim = target.map_or(view.cockpit.flir.aim, |target| target.fix);
    let designated = target.is_some() || view.cockpit.flir.mode != FlirMode::Boresight;
    let mut shifted = plan_state
        .shifted
        .filter(|(released_s, _)| *released_s == release.time_s)
        .map(|(_, point_m)| point_m);
    if shifted.is_none() && designated && view.percept.brief.safeguards.late_abort {
        shifted = safer_point_m(context, &aim, target.map(|target| target.number), &release);
        plan_state.shifted = shifted.map(|point_m| (release.time_s, point_m));
    }
    let (flying_rad, line_m) =
        (bearing_rad(own.velocity_mps), aim.position_at(view.time_s) - own.position_m);
    let ahead = horizontal_m(line_m) > conduct.steer_beyond_m
        && wrap_pi(bearing_rad(line_m) - flying_rad).abs() < conduct.steer_within_rad;
    let altitude_m =
        context.pattern.course(view).map_or(own.position_m.z, |course| course.altitude_m);
    let course = Course::new(
        view,
        if ahead { bearing_rad(line_m) } else { flying_rad },
        conduct.bank_rad,
        altitude_m,
    );
    let marking = &view.cockpit.kneeboard.marking;
    let is_early = view.time_s < lerp(release.time_s, release.impact_s, conduct.awaited_share);
    let another_lases = marking.lasing.is_some() || (marking.asked_laser_on && is_early);
    Some(Wishes {
        look: shifted
            .map(Look::At)
            .or(target.and_then(|target| target.track).map(Look::Follow))
            .unwrap_or(Look::Stay),
        field: if sweeping(view) || !view.cockpit.flir.locked {
            FlirField::Wide
        } else {
            FlirField::Narrow
        },
        lase: designated && (!another_lases || shifted.is_some()),
        code: view.cockpit.stores.bomb_code,
        say: (another_lases && shifted.is_some()).then_some(Message::CeaseLaser),
        ..context.flying(Course { skirts_threats: false, ..course })
    })
}

/// Somewhere else to put the bomb, if the target is carrying the spot in among protected people, or
/// the attack has been stopped. The pilot then trusts none of its labels.
fn safer_point_m(
    context: &Context,
    aim: &Fix,
    target: Option<u32>,
    release: &Released,
) -> Option<Vec2> {
    let (view, conduct, impact_s) = (&context.view, &context.view.conduct.lasing, release.impact_s);
    let left_s = impact_s - view.time_s;
    if !(conduct.shift_least_s..conduct.shift_most_s).contains(&left_s) {
        return None;
    }
    let brief = view.percept.brief;
    let (from_s, to_s) = (impact_s - conduct.before_impact_s, impact_s + conduct.after_impact_s);
    let is_stopped = context.progress.stopped_s > Some(release.time_s);
    let protected = context.beliefs.all().iter().filter(|other| match is_stopped {
        true => !other.seen.is_destroyed() && other.seen.class() != Class::Aircraft,
        false => {
            Some(other.number) != target
                && Protected::of(&other.seen, &other.fix, brief, view.time_s).is_some()
        }
    });
    let room_m = |point_m: Vec2| {
        let each_m = protected
            .clone()
            .map(|other| Fix::still(point_m.push(0.0), 0.0).nearest_m(&other.fix, from_s, to_s));
        let home_m = brief.terrain.land().home_m(point_m, brief.conduct.reckoning.homes_sought_m);
        each_m.chain(home_m).fold(f64::INFINITY, f64::min)
    };
    let harm_m = view.brief.bombs.iter().map(|bomb| bomb.damage_radius_m).fold(0.0, f64::max);
    let landing_m = aim.position_at(impact_s).xy();
    if room_m(landing_m) > harm_m + conduct.shift_margin_m + view.drift_m(aim, impact_s) {
        return None;
    }
    let reach_m = (conduct.shift_mps2 * left_s * left_s).min(conduct.shift_radius_factor * harm_m);
    let choices_m = (0..12)
        .map(|step| landing_m + level_direction(TAU * f64::from(step) / 12.0).xy() * reach_m);
    choices_m.max_by(|a, b| room_m(*a).total_cmp(&room_m(*b)))
}

pub fn lase_for_wingman(context: &Context) -> Option<Wishes> {
    let (view, team, conduct) = (&context.view, context.team, &context.view.conduct.lasing);
    let (marking, flir) = (&view.cockpit.kneeboard.marking, view.cockpit.flir);
    let (_, asked) = marking.asked_of_me.as_ref()?;
    let held = view.percept.laser?.on.filter(|_| team.said_captured);
    let track = held.or_else(|| view.percept.find(asked));
    let belief = track.and_then(|track| context.beliefs.of_track(track));
    let hostile = belief.is_some_and(|belief| belief.seen.is_hostile_to(view.percept.brief.side));
    let captured =
        hostile && flir.locked && track.is_some_and(|track| flir.mode == FlirMode::Point(track));
    let lase = marking.laser_wanted_of_me && hostile;
    let firing = captured && view.percept.laser?.firing;
    let say = match (marking.laser_wanted_of_me, team.said_lasing) {
        _ if captured && !team.said_captured => Some(Message::Captured),
        (true, false) if firing => Some(Message::Lasing(view.brief.laser_code)),
        (true, true) if !captured && view.quiet_s(Net::Flight) > conduct.deadeye_s => {
            Some(Message::Deadeye)
        }
        _ => None,
    };
    Some(Wishes {
        look: track.map_or(Look::At(asked.fix.position_at(view.time_s).xy()), Look::Follow),
        field: if belief.is_some_and(|belief| view.time_s - belief.fix.time_s < conduct.fresh_s) {
            FlirField::Narrow
        } else {
            FlirField::Wide
        },
        lase,
        code: view.brief.laser_code,
        say,
        ..context.flying(support::overhead(view, &asked.fix))
    })
}
