//! Refuses aircraft that start in the air too near each other for any pilot to keep them apart.

use super::key::Key;
use super::models::AircraftSettings;
use super::setup::{Actor, Platform};
use crate::geo::{Vec3, closest_approach_m, level_direction};
use crate::seat::{Class, Duty};

pub fn check(root: &Key, model: &AircraftSettings, actors: &[Actor]) {
    let airborne: Vec<_> = actors.iter().filter_map(|it| Some((it, velocity_mps(it)?))).collect();
    // Flights come first, so each pair that has a pilot in it is seen from the pilot's side.
    let flown = airborne.iter().take_while(|(actor, _)| actor.brief.pilot().is_some());
    let mut refused = None;
    for (index, (one, one_mps)) in flown.enumerate() {
        let meets = |(other, other_mps): &&(&Actor, Vec3)| {
            let offset_m = other.position_m - one.position_m;
            closest_approach_m(offset_m, other_mps - one_mps, model.start_apart_s)
                < model.start_apart_m
        };
        let Some((other, _)) = airborne[index + 1..].iter().find(meets) else { continue };
        if refused.replace(&one.brief.unit.group) == Some(&one.brief.unit.group) {
            continue;
        }
        let (name, other_name) = (&one.brief.callsign, &other.brief.callsign);
        let message = if (other.position_m - one.position_m).norm() < model.start_apart_m {
            format!("{name} and {other_name} start in the same place")
        } else {
            let within_s = model.start_apart_s;
            format!("{name} and {other_name} would collide within {within_s} s of the start")
        };
        let help = "move one of them, or start them 1,000 ft apart in altitude";
        one.key(root).child("at").refuse::<()>(message, help);
    }
}

/// `None` for anything that does not start in the air.
fn velocity_mps(actor: &Actor) -> Option<Vec3> {
    let speed_mps = match (&actor.platform, &actor.brief.duty) {
        (Platform::Flown { aircraft, .. }, _) => {
            return Some(aircraft.data()).filter(|it| !it.on_ground).map(|it| it.velocity_mps);
        }
        (_, Duty::Crew(crew)) => crew.speed_mps,
        (_, Duty::Pilot(_) | Duty::Jtac(_) | Duty::Agency(_)) => 0.0,
    };
    (actor.model.class == Class::Aircraft).then(|| level_direction(actor.heading_rad) * speed_mps)
}
