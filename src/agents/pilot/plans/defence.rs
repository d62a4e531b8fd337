//! Defeating a shot, and getting out of a threat's reach.

use std::f64::consts::{FRAC_PI_2, PI};

use super::{Context, PlanState, hold};
use crate::agents::pilot::PilotView;
use crate::agents::pilot::navigation::Course;
use crate::agents::pilot::wishes::{Look, Wishes};
use crate::geo::{bearing_rad, wrap_pi};
use crate::seat::radio::{Hour, Message, Net};
use crate::seat::{Alarm, Decoy};

/// Across a radar's beam with chaff; away from anything else, with flares if it is a missile.
pub fn evade(context: &Context, plan_state: &mut PlanState) -> Option<Wishes> {
    let (view, conduct) = (&context.view, &context.view.conduct.defence);
    let (percept, stores) = (view.percept, view.cockpit.stores);
    let (own_m, flying_rad) = (percept.own.position_m, bearing_rad(percept.own.velocity_mps));
    let launch = percept.warnings.iter().find(|warning| warning.alarm == Alarm::Launch);
    let seen_rad = || Some(bearing_rad(percept.sights.incoming?.from_m - own_m));
    let threat_rad = launch.map(|warning| warning.bearing_rad).or_else(seen_rad)?;
    let (track_rad, climb_m, decoy) = match launch {
        Some(warning) => {
            let side = wrap_pi(flying_rad - warning.bearing_rad).signum();
            (
                warning.bearing_rad + side * (FRAC_PI_2 + conduct.past_beam_rad),
                0.0,
                (stores.chaff > 0).then_some(Decoy::Chaff),
            )
        }
        None => {
            let incoming = percept.sights.incoming?;
            let seen_now =
                incoming.missile && view.time_s - incoming.time_s < conduct.missile_seen_s;
            let away_rad = threat_rad + PI;
            (
                away_rad,
                conduct.climb_from_guns_m,
                (seen_now && stores.flares > 0).then_some(Decoy::Flare),
            )
        }
    };
    let decoy = decoy.filter(|_| view.time_s - plan_state.decoy_s >= conduct.between_decoys_s);
    if decoy.is_some() {
        plan_state.decoy_s = view.time_s;
    }
    let say = (view.quiet_s(Net::Flight) > conduct.between_calls_s)
        .then_some(Message::Defending {
            hour: Hour::of(&percept.own_fix(), threat_rad),
            radar_missile: launch.is_some(),
        })
        .filter(|_| percept.team.strength > 1);
    // A bomb that is already falling keeps its spot for as long as the pod can hold it.
    let lase = view.bomb_in_flight() && view.cockpit.flir.locked;
    let dashing = context.flying(dash(view, track_rad, own_m.z + climb_m));
    Some(Wishes { decoy, say, lase, look: Look::Stay, code: stores.bomb_code, ..dashing })
}

pub fn avoid_threat(context: &Context) -> Option<Wishes> {
    let view = &context.view;
    let own_m = view.percept.own.position_m;
    let away_rad = bearing_rad(own_m - context.subject?.fix.position_at(view.time_s));
    Some(Wishes {
        look: Look::Stay,
        ..context.flying(dash(view, away_rad, own_m.z.max(view.brief.altitude_m)))
    })
}

/// Back to the holding point at speed, until it is steady enough to try again.
pub fn break_off(context: &Context) -> Wishes {
    let (course, conduct) = (hold(context, 0.0), &context.view.conduct.defence);
    context.flying(Course { calibrated_mps: conduct.dash_factor * course.calibrated_mps, ..course })
}

fn dash(view: &PilotView, track_rad: f64, altitude_m: f64) -> Course {
    let conduct = &view.conduct.defence;
    let course = Course::new(view, track_rad, conduct.break_bank_rad, altitude_m);
    Course {
        calibrated_mps: conduct.dash_factor * course.calibrated_mps,
        skirts_threats: false,
        ..course
    }
}
