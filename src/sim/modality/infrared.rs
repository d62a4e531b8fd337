//! Heat. The FLIR's reach and its picture both come from here.

use super::physical::Body;
use crate::mission::Setup;
use crate::seat::{Class, Sensor};

/// What a body's state does to the range at which it shows in the infra-red.
pub fn signature(setup: &Setup, id: usize, body: &Body, time_s: f64) -> f64 {
    let of_state = match body.destroyed_s {
        None => 1.0,
        Some(since_s) if time_s - since_s < setup.models.smoke.wreck_burn_s => {
            setup.models.sight.burning_factor
        }
        Some(_) => setup.models.sight.burnt_out_factor,
    };
    setup.actors[id].model.signature[Sensor::Flir as usize] * of_state
}

/// How bright it looks: a building shows at long range by its size, not by its warmth.
pub fn contrast(setup: &Setup, id: usize, body: &Body, time_s: f64) -> f64 {
    let signature = signature(setup, id, body, time_s);
    match setup.actors[id].model.class {
        Class::Building if !body.is_destroyed() => 0.4 * signature,
        Class::Person => signature.max(0.8),
        Class::Building | Class::Aircraft | Class::Vehicle | Class::Ship => signature,
    }
}
