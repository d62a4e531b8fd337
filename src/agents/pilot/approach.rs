//! Chooses the direction of an attack: one that keeps the target in sight until impact, allowing
//! for ridges, cloud, threats and the JTAC's limits, and that is quickest to reach.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Serialize;

use super::threats::Threats;
use super::{PilotView, terrain_guard};
use crate::geo::math::{acos, asin, square, tan};
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction, wrap_pi, wrap_two_pi};
use crate::seat::Fix;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Approach {
    pub heading_rad: f64,
    /// The way it turns on to that heading.
    pub clockwise: bool,
}

/// The dimensions of an attack on one target.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Geometry {
    /// Where the target should be at the release.
    pub target_m: Vec3,
    pub target_at_impact_m: Vec3,
    pub altitude_m: f64,
    pub speed_mps: f64,
    pub fall_s: f64,
    /// From the release point to the target, over the ground.
    pub release_m: f64,
    /// From the start of the final run to the release.
    final_s: f64,
    pub turn_radius_m: f64,
}

/// The altitude from which to work on a target at `ground_m`.
pub fn working_altitude_m(view: &PilotView, ground_m: f64) -> f64 {
    let (weather, conduct) = (&view.percept.brief.weather, &view.conduct.approach);
    let height_m =
        (view.brief.altitude_m - ground_m).max(conduct.low_height_m).min(conduct.best_height_m);
    let haze_m = conduct.haze_height_factor * conduct.least_height_m;
    let in_haze_m = ground_m + height_m.min(weather.visibility_m.max(haze_m));
    let cloud = weather.cloud.filter(|cloud| cloud.top_m > ground_m);
    cloud.map_or(in_haze_m, |cloud| in_haze_m.min(cloud.base_m - conduct.below_cloud_m))
        - view.block_m()
}

/// As steep as the aircraft can take, and never less than for any other hard turn.
pub fn attack_bank_rad(view: &PilotView) -> f64 {
    let conduct = &view.conduct.approach;
    let load_g = (conduct.load_share * view.brief.envelope.max_load_g).max(1.0);
    conduct.bank_rad.min(acos(load_g.recip())).max(view.conduct.navigation.hard_bank_rad)
}

impl Geometry {
    pub fn new(view: &PilotView, target: &Fix, release_in_s: f64, wasted_passes: u32) -> Self {
        let conduct = &view.conduct.approach;
        let release_s = view.time_s + release_in_s.min(conduct.foresight_s);
        let target_m = view.terrain.on_ground(target.position_at(release_s).xy());
        let altitude_m = working_altitude_m(view, target_m.z);
        let fall_s = (2.0 * (altitude_m - target_m.z).max(conduct.least_height_m)
            / STANDARD_GRAVITY_MPS2)
            .sqrt();
        let speed_mps = view.cockpit.flight.true_airspeed_mps.max(view.brief.envelope.cruise_mps);
        let release_m = conduct.bomb_range_share * speed_mps * fall_s;
        let is_lased = view.brief.buddy_lasing || view.cockpit.kneeboard.ground_laser().is_some();
        let final_s = conduct.final_s
            + view.round_trip_s()
            + if is_lased { conduct.lased_s } else { 0.0 }
            + conduct.wasted_pass_s * f64::from(wasted_passes.min(conduct.wasted_count));
        let over_ground_mps =
            speed_mps + conduct.wind_share * view.percept.brief.weather.wind_mps.norm();
        Self {
            target_m,
            target_at_impact_m: view.terrain.on_ground(target.position_at(release_s + fall_s).xy()),
            altitude_m,
            speed_mps,
            fall_s,
            release_m,
            final_s,
            turn_radius_m: view.conduct.navigation.turn_room_factor * square(over_ground_mps)
                / (STANDARD_GRAVITY_MPS2 * tan(attack_bank_rad(view))),
        }
    }

    /// Of the circle whose tangent is the final run.
    pub fn turn_centre_m(&self, approach: Approach) -> Vec2 {
        let final_m = self.release_m + self.final_s * self.speed_mps;
        let entry_m = self.target_m - level_direction(approach.heading_rad) * final_m;
        let side_rad = if approach.clockwise { FRAC_PI_2 } else { -FRAC_PI_2 };
        (entry_m + level_direction(approach.heading_rad + side_rad) * self.turn_radius_m).xy()
    }

    /// The time to the release: a turn, a straight, the turn in, and the final run.
    pub fn time_to_release_s(&self, view: &PilotView, approach: Approach) -> f64 {
        let conduct = &view.conduct.approach;
        let line_m = self.turn_centre_m(approach) - view.percept.own.position_m.xy();
        let (radius_m, side) = (self.turn_radius_m, if approach.clockwise { 1.0 } else { -1.0 });
        let straight_m = (line_m.norm_squared() - square(radius_m)).max(0.0).sqrt();
        let tangent_rad =
            bearing_rad(line_m.push(0.0)) - side * asin((radius_m / line_m.norm()).min(1.0));
        let first_turn_rad =
            wrap_pi(tangent_rad - bearing_rad(view.percept.own.velocity_mps)).abs();
        let last_turn_rad =
            wrap_two_pi(side * (approach.heading_rad - tangent_rad) + conduct.turn_spare_rad);
        (straight_m + (first_turn_rad + last_turn_rad) * radius_m) / self.speed_mps + self.final_s
    }

    pub fn best_approach(&self, view: &PilotView, threats: &Threats) -> Option<Approach> {
        let limits = view.cockpit.kneeboard.restrictions().attack_headings;
        let middle_rad = limits.map_or(0.0, |limits| limits.from_rad + limits.width_rad() / 2.0);
        let conduct = &view.conduct.approach;
        let time = |index: u32| {
            let turn_rad = TAU * f64::from(index / 2) / f64::from(conduct.heading_count);
            let heading_rad = wrap_two_pi(middle_rad + turn_rad);
            let approach = Approach { heading_rad, clockwise: index.is_multiple_of(2) };
            let centre_m = self.turn_centre_m(approach) - view.percept.own.position_m.xy();
            let is_inside = centre_m.norm() < conduct.inside_turn_factor * self.turn_radius_m;
            let awkward_s = if is_inside { conduct.inside_turn_s } else { 0.0 };
            (self.time_to_release_s(view, approach) + awkward_s, approach)
        };
        let mut timed: Vec<_> = (0..2 * conduct.heading_count).map(time).collect();
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        timed
            .into_iter()
            .map(|(_, approach)| approach)
            .find(|&approach| self.allows(view, threats, approach))
    }

    pub fn allows(&self, view: &PilotView, threats: &Threats, approach: Approach) -> bool {
        let centre_m = self.turn_centre_m(approach).push(self.altitude_m);
        let mut turn_m = (0..6).map(|step| {
            centre_m + level_direction(TAU * f64::from(step) / 6.0) * self.turn_radius_m
        });
        self.run_is_good(view, threats, approach.heading_rad, self.altitude_m)
            && !turn_m.any(|point_m| threats.cover(view, point_m))
    }

    /// Whether a run on this heading, released from `altitude_m`, is allowed, safe and sighted.
    pub fn run_is_good(
        &self,
        view: &PilotView,
        threats: &Threats,
        heading_rad: f64,
        altitude_m: f64,
    ) -> bool {
        let conduct = &view.conduct.approach;
        let within_limits =
            view.cockpit.kneeboard.restrictions().attack_headings.is_none_or(|limits| {
                let margin_rad =
                    conduct.limit_margin_rad.min(conduct.limit_margin_share * limits.width_rad());
                limits.allow(heading_rad - margin_rad) && limits.allow(heading_rad + margin_rad)
            });
        if !within_limits || altitude_m - self.target_m.z < conduct.least_height_m {
            return false;
        }
        let cloud = view.percept.brief.weather.cloud.filter(|cloud| cloud.top_m > self.target_m.z);
        let lofty = terrain_guard::is_well_above(view, self.target_m.xy(), altitude_m);
        let (first, last) = (-conduct.sighted_before_share, conduct.sighted_until_factor);
        [first, 0.0, 0.25, 0.5, 0.75, last].into_iter().all(|of_fall: f64| {
            let along_m = self.speed_mps * self.fall_s * of_fall - self.release_m;
            let point_m = (self.target_m + level_direction(heading_rad) * along_m).xy();
            let floor_m =
                if lofty { altitude_m } else { terrain_guard::floor_m(view, point_m, heading_rad) };
            let aircraft_m = point_m.push(altitude_m.max(floor_m));
            let road_m = self.target_m.lerp(&self.target_at_impact_m, of_fall.clamp(0.0, 1.0));
            let seen_m = view.terrain.on_ground(road_m.xy()) + Vec3::z() * conduct.target_height_m;
            cloud.is_none_or(|cloud| aircraft_m.z < cloud.base_m - conduct.least_below_cloud_m)
                && view.terrain.line_of_sight(aircraft_m, seen_m)
                && !threats.cover(view, aircraft_m)
        })
    }
}
