//! Keeps clear of other aircraft: by procedure, and by seeing and avoiding.

use serde::Serialize;

use super::PilotView;
use crate::geo::closest_approach_m;
use crate::seat::{Class, Fix};

const BLOCK_M: f64 = 60.0;
/// It gives way to anything that would pass this near within this time.
const CONFLICT_M: f64 = 180.0;
const CONFLICT_S: f64 = 14.0;
const SEPARATION_M: f64 = 260.0;

impl PilotView<'_> {
    /// How far below the usual height this flight works.
    pub(super) fn block_m(&self) -> f64 {
        BLOCK_M * f64::from(self.brief.height_block)
    }

    /// The other aircraft that are in sight.
    pub(super) fn traffic(&self) -> impl Iterator<Item = &Fix> {
        let contacts = self.percept.contacts.iter();
        let aircraft = contacts.filter(|contact| contact.seen.class() == Class::Aircraft);
        aircraft.map(|contact| &contact.fix).filter(|fix| self.time_s - fix.time_s < 6.0)
    }
}

/// A height taken to miss another aircraft, kept until that has gone by.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GiveWay {
    altitude_m: f64,
    until_s: f64,
}

impl GiveWay {
    /// The higher of the two climbs and the lower descends. Level, the more eastbound climbs.
    pub fn altitude_m(&mut self, view: &PilotView) -> Option<f64> {
        let own = view.percept.own_fix();
        let conflicts = |other: &&Fix| {
            let offset_m = other.position_at(view.time_s) - own.position_m;
            closest_approach_m(offset_m, other.velocity_mps - own.velocity_mps, CONFLICT_S)
                < CONFLICT_M
        };
        if view.time_s >= self.until_s
            && let Some(other) = view.traffic().find(conflicts)
        {
            let other_m = other.position_at(view.time_s).z;
            let above_m = own.position_m.z - other_m;
            let apart_mps = own.velocity_mps - other.velocity_mps;
            let side = if above_m.abs() > 15.0 { above_m } else { apart_mps.x + 0.3 * apart_mps.y };
            *self = Self {
                altitude_m: other_m + side.signum() * SEPARATION_M,
                until_s: view.time_s + CONFLICT_S,
            };
        }
        (view.time_s < self.until_s).then_some(self.altitude_m)
    }
}
