//! The envelopes of the air defences that the pilot believes in, and how to stay out of them.

use std::f64::consts::FRAC_PI_2;

use super::PilotView;
use super::beliefs::Belief;
use crate::geo::math::{asin, square};
use crate::geo::{
    Vec3, bearing_rad, closest_approach_m, horizontal_m, level, level_direction, wrap_pi,
};
use crate::seat::Role;
use crate::seat::conduct::PilotThreats;

#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    site_m: Vec3,
    pub range_m: f64,
    ceiling_m: f64,
}

impl Envelope {
    /// `None` for what is not a live threat. An unknown type is taken for the worst.
    pub fn of(view: &PilotView, belief: &Belief) -> Option<Self> {
        let seen = &belief.seen;
        let harmless = seen.side().is_some_and(|side| !side.opposes(view.percept.brief.side));
        if seen.role() != Some(Role::AirDefence) || harmless || seen.is_destroyed() {
            return None;
        }
        let kinds = view.brief.threat_kinds.iter();
        let possible = kinds
            .filter(|kind| seen.description().is_none_or(|whole| whole.object_type == kind.kind));
        let worst = possible.max_by(|a, b| a.range_m.total_cmp(&b.range_m))?;
        let conduct = &view.conduct.threats;
        let site_m = belief.fix.position_at(view.time_s) + Vec3::z() * conduct.mast_m;
        let doubt_m = belief.uncertainty_m(view.time_s, &view.percept.brief.conduct);
        let range_m = worst.range_m + doubt_m.min(worst.range_m / conduct.doubt_divisor);
        Some(Self { site_m, range_m, ceiling_m: worst.ceiling_m })
    }

    /// The slant range to a point; infinite if the point is above the ceiling or behind a ridge.
    pub fn exposure_m(&self, view: &PilotView, point_m: Vec3, margin_m: f64) -> f64 {
        let range_m = (point_m - self.site_m).norm();
        let masked =
            range_m <= self.range_m + margin_m && !view.terrain.line_of_sight(self.site_m, point_m);
        let ceiling_m = self.ceiling_m + margin_m * view.conduct.threats.ceiling_margin_share;
        if point_m.z - self.site_m.z > ceiling_m || masked { f64::INFINITY } else { range_m }
    }

    /// The radius of its circle at one height.
    fn radius_m(&self, altitude_m: f64, conduct: &PilotThreats) -> f64 {
        let (height_m, reach_m) =
            (altitude_m - self.site_m.z, self.range_m + conduct.path_margin_m);
        let under_ceiling =
            height_m <= self.ceiling_m + conduct.path_margin_m * conduct.ceiling_margin_share;
        if under_ceiling { (square(reach_m) - square(height_m)).max(0.0).sqrt() } else { 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Threats(Vec<Envelope>);

impl Threats {
    pub fn gather<'a>(&mut self, view: &PilotView, in_mind: impl Iterator<Item = &'a Belief>) {
        self.0.clear();
        self.0.extend(in_mind.filter_map(|belief| Envelope::of(view, belief)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn cover(&self, view: &PilotView, point_m: Vec3) -> bool {
        let margin_m = view.conduct.threats.path_margin_m;
        self.0
            .iter()
            .any(|threat| threat.exposure_m(view, point_m, margin_m) <= threat.range_m + margin_m)
    }

    /// The centre of a circle, moved straight out from each threat that would reach it.
    pub fn clear_centre_m(&self, view: &PilotView, mut centre_m: Vec3, radius_m: f64) -> Vec3 {
        for threat in self.0.iter().chain(&self.0) {
            let reach_m = threat.radius_m(centre_m.z, &view.conduct.threats);
            let line_m = level(centre_m - threat.site_m);
            if reach_m > 0.0 && line_m.norm() < reach_m + radius_m {
                let to_work_m =
                    view.percept.controller().map(|it| level(it.position_m - threat.site_m));
                let mut ways = [line_m]
                    .into_iter()
                    .chain(to_work_m)
                    .filter_map(|it| it.try_normalize(radius_m / 10.0));
                centre_m += ways.next().unwrap_or(Vec3::y()) * (reach_m + radius_m) - line_m;
            }
        }
        centre_m
    }

    /// The track nearest to the wanted one that stays clear for the next `ahead_m`.
    pub fn skirt(&self, view: &PilotView, mut track_rad: f64, ahead_m: f64) -> f64 {
        let (own_m, flying_rad) =
            (view.percept.own.position_m, bearing_rad(view.percept.own.velocity_mps));
        let conduct = &view.conduct.threats;
        // Once it has begun to pass on one side, it keeps to that side for all that overlap.
        let mut side = None;
        for threat in self.0.iter().chain(&self.0) {
            let (line_m, radius_m) =
                (level(threat.site_m - own_m), threat.radius_m(own_m.z, conduct));
            let way = level_direction(track_rad);
            let nearest_m = own_m + way * line_m.dot(&way).clamp(0.0, ahead_m);
            if line_m.dot(&way) <= 0.0
                || closest_approach_m(-line_m, way, ahead_m) >= radius_m - 1.0
                || threat.exposure_m(view, nearest_m, conduct.path_margin_m).is_infinite()
            {
                continue;
            }
            let towards_rad = bearing_rad(line_m);
            let leaning_rad = wrap_pi(track_rad - towards_rad)
                + conduct.present_track_weight * wrap_pi(flying_rad - towards_rad);
            let tangent_rad = if horizontal_m(line_m) > radius_m {
                asin(radius_m / horizontal_m(line_m))
            } else {
                FRAC_PI_2 + conduct.outward_rad
            };
            track_rad = towards_rad + *side.get_or_insert(leaning_rad.signum()) * tangent_rad;
        }
        track_rad
    }
}
