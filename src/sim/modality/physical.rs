//! Bodies: where they are, what state they are in, and what happens when they meet.

use serde::Serialize;

use crate::geo::{DiceKey, Vec3, closest_approach_m};
use crate::mission::models::SightModel;
use crate::mission::{Actor, Platform};
use crate::seat::{Armour, Class, Fix, Side, Status};
use crate::sim::Cause;

#[derive(Clone, Debug, Serialize)]
pub struct Body {
    /// Of its base, or of an aircraft's centre, as of its last move.
    pub fix: Fix,
    pub heading_rad: f64,
    pub status: Status,
    pub destroyed_s: Option<f64>,
    #[serde(skip)]
    pub key: DiceKey,
    #[serde(skip)]
    pub side: Side,
    #[serde(skip)]
    pub flies: bool,
    /// It rides inside another or has left the world, so nothing sees it or runs into it.
    pub is_absent: bool,
    /// It is absent, and does nothing, until a trigger adds it.
    pub is_awaited: bool,
    pub is_in_cover: bool,
    pub fired_s: Option<f64>,
    /// Of the circle that stands for it in collisions.
    #[serde(skip)]
    pub radius_m: f64,
    #[serde(skip)]
    centre_height_m: f64,
}

impl Body {
    pub fn new(actor: &Actor, sight: &SightModel) -> Self {
        let [length_m, width_m, height_m] = actor.model.size_m;
        let flies = actor.model.class == Class::Aircraft;
        Self {
            fix: Fix::still(actor.position_m, 0.0),
            heading_rad: actor.heading_rad,
            status: Status::Working,
            destroyed_s: None,
            key: DiceKey::of(&actor.brief.callsign),
            side: actor.brief.side,
            flies,
            is_absent: matches!(actor.platform, Platform::Passenger { .. }),
            is_awaited: false,
            is_in_cover: false,
            fired_s: None,
            radius_m: (length_m + width_m) / 4.0,
            centre_height_m: if flies { 0.0 } else { sight.eye_height_share * height_m },
        }
    }

    pub fn is_destroyed(&self) -> bool {
        self.status == Status::Destroyed
    }

    pub fn centre_m(&self, time_s: f64) -> Vec3 {
        self.fix.position_at(time_s) + Vec3::z() * self.centre_height_m
    }

    /// Whether the two came within touching distance in the `seconds` up to `time_s`.
    pub fn struck(&self, other: &Self, time_s: f64, seconds: f64) -> bool {
        let offset_m = other.centre_m(time_s) - self.centre_m(time_s);
        let backwards_mps = self.fix.velocity_mps - other.fix.velocity_mps;
        closest_approach_m(offset_m, backwards_mps, seconds) < self.radius_m + other.radius_m
    }
}

/// Harm done in this tick. All of it is committed in one place.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Harm {
    pub victim: usize,
    pub cause: Cause,
    /// Otherwise it damages, and destroys only what is damaged already.
    pub fatal: bool,
}

impl Harm {
    /// A direct hit: fatal if the weapon outclasses the armour, and nothing if it is outclassed.
    pub fn of_hit(victim: usize, cause: Cause, armour: Armour, defeats: Armour) -> Option<Self> {
        (defeats >= armour).then_some(Self { victim, cause, fatal: defeats > armour })
    }
}
