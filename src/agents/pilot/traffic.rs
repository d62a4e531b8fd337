//! Keeps clear of other aircraft: by procedure, and by seeing and avoiding.

use serde::Serialize;

use super::PilotView;
use crate::geo::closest_approach_m;
use crate::seat::{Class, Fix};

impl PilotView<'_> {
    /// How far below the usual height this flight works.
    pub(super) fn block_m(&self) -> f64 {
        self.conduct.team.block_m * f64::from(self.brief.height_block)
    }

    /// The other aircraft that are in sight.
    pub(super) fn traffic(&self) -> impl Iterator<Item = &Fix> {
        let contacts = self.percept.contacts.iter();
        let aircraft = contacts.filter(|contact| contact.seen.class() == Class::Aircraft);
        aircraft
            .map(|contact| &contact.fix)
            .filter(|fix| self.time_s - fix.time_s < self.conduct.traffic.in_sight_s)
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
        let (own, conduct) = (view.percept.own_fix(), &view.conduct.traffic);
        let conflicts = |other: &&Fix| {
            let offset_m = other.position_at(view.time_s) - own.position_m;
            closest_approach_m(offset_m, other.velocity_mps - own.velocity_mps, conduct.conflict_s)
                < conduct.conflict_m
        };
        if view.time_s >= self.until_s
            && let Some(other) = view.traffic().find(conflicts)
        {
            let other_m = other.position_at(view.time_s).z;
            let above_m = own.position_m.z - other_m;
            let apart_mps = own.velocity_mps - other.velocity_mps;
            let eastward_mps = apart_mps.x + conduct.northward_share * apart_mps.y;
            let side = if above_m.abs() > conduct.level_m { above_m } else { eastward_mps };
            *self = Self {
                altitude_m: other_m + side.signum() * conduct.separation_m,
                until_s: view.time_s + conduct.conflict_s,
            };
        }
        (view.time_s < self.until_s).then_some(self.altitude_m)
    }
}
