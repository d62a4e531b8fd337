//! Keeps clear of other aircraft: by procedure, and by seeing and avoiding.

use serde::Serialize;

use super::PilotView;
use crate::geo::{bearing_rad, closest_approach_m};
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

/// The room that other aircraft leave, kept for a moment after they have gone by.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GiveWay {
    lowest_m: Option<f64>,
    highest_m: Option<f64>,
    swerve_rad: f64,
    until_s: f64,
}

impl GiveWay {
    /// Of two that will come near, the higher stays above and the lower below. Height may not be to
    /// be had, between cloud and hills or in a stack, so they also turn apart if they must.
    pub fn review(&mut self, view: &PilotView) {
        let (own, conduct) = (view.percept.own_fix(), &view.conduct.traffic);
        let mut next = Self { until_s: view.time_s + conduct.lead_s, ..Self::default() };
        let (mut nearest_m, ahead_s) = (conduct.miss_m, view.time_s + conduct.conflict_s);
        let is_near =
            |other: &&Fix| own.nearest_m(other, view.time_s, ahead_s) < conduct.conflict_m;
        for other in view.traffic().filter(is_near) {
            let offset_m = other.position_at(view.time_s) - own.position_m;
            let heights_m = [0.0, conduct.lead_s].map(|it| other.position_at(view.time_s + it).z);
            let easting_m = offset_m.x + conduct.northward_share * offset_m.y;
            if (if offset_m.z.abs() > conduct.level_m { offset_m.z } else { easting_m }) > 0.0 {
                let below_m = heights_m[0].min(heights_m[1]) - conduct.separation_m;
                next.highest_m = Some(next.highest_m.map_or(below_m, |it| it.min(below_m)));
            } else {
                let above_m = heights_m[0].max(heights_m[1]) + conduct.separation_m;
                next.lowest_m = Some(next.lowest_m.map_or(above_m, |it| it.max(above_m)));
            }
            let closing_mps = other.velocity_mps - own.velocity_mps;
            let miss_m = closest_approach_m(offset_m, closing_mps, conduct.miss_s);
            if miss_m < nearest_m {
                nearest_m = miss_m;
                let then_s = (-offset_m.dot(&closing_mps) / closing_mps.norm_squared().max(1.0))
                    .clamp(0.0, conduct.miss_s);
                let is_to_the_left =
                    own.velocity_mps.xy().perp(&(offset_m + closing_mps * then_s).xy()) >= 0.0;
                next.swerve_rad =
                    if is_to_the_left { conduct.swerve_rad } else { -conduct.swerve_rad };
            }
        }
        if next.lowest_m.or(next.highest_m).is_some() || view.time_s >= self.until_s {
            *self = next;
        } else {
            self.swerve_rad = 0.0;
        }
    }

    pub fn altitude_m(&self, wanted_m: f64) -> f64 {
        match (self.lowest_m.unwrap_or(f64::MIN), self.highest_m.unwrap_or(f64::MAX)) {
            (lowest_m, highest_m) if lowest_m > highest_m => lowest_m.midpoint(highest_m),
            (lowest_m, highest_m) => wanted_m.max(lowest_m).min(highest_m),
        }
    }

    pub fn track_rad(&self, view: &PilotView) -> Option<f64> {
        let flying_rad = bearing_rad(view.percept.own.velocity_mps);
        (self.swerve_rad != 0.0).then_some(flying_rad + self.swerve_rad)
    }
}
