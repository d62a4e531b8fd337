//! Chooses the direction of an attack: one that keeps the target in sight until impact, allowing
//! for ridges, cloud, threats and the JTAC's limits, and that is quickest to reach.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Serialize;

use super::delivery::Dive;
use super::threats::Threats;
use super::{PilotView, terrain_guard};
use crate::agents::forecast::Forecast;
use crate::geo::math::{acos, asin, lerp, sincos, square, tan};
use crate::geo::units::{METRES_PER_FOOT, STANDARD_GRAVITY_MPS2};
use crate::geo::{Vec2, Vec3, bearing_rad, level_direction, wrap_pi, wrap_two_pi};
use crate::seat::vocabulary::tactics::Profile;
use crate::seat::{Delivery, Fix};
use crate::terrain::land::Beam;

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
    pub dive: Dive,
    /// How far from the target it pushes over, and before that climbs from a low ingress.
    pub push_m: f64,
    pub climb_m: f64,
    /// From the start of the final run to the release.
    final_s: f64,
    pub turn_radius_m: f64,
}

/// The altitude from which to work on a target at `ground_m`.
pub fn working_altitude_m(view: &PilotView, ground_m: f64) -> f64 {
    let (weather, conduct) = (&view.percept.brief.weather, &view.conduct.approach);
    let usual_m =
        (view.brief.altitude_m - ground_m).max(conduct.low_height_m).min(conduct.best_height_m);
    let height_m = view.intent.tactics.height_ft.map_or(usual_m, |height_ft| {
        let dive = view.dive(f64::MAX, planning_mps(view));
        match dive.angle_rad > 0.0 {
            true => usual_m.max(dive.top_m + view.block_m()),
            false => (height_ft * METRES_PER_FOOT).max(conduct.least_height_m + view.block_m()),
        }
    });
    if view.is_blind() {
        return ground_m + height_m - view.block_m();
    }
    let haze_m = conduct.haze_height_factor * conduct.least_height_m;
    let in_haze_m = ground_m + height_m.min(weather.visibility_m.max(haze_m));
    let cloud = weather.cloud.filter(|cloud| cloud.top_m > ground_m);
    cloud.map_or(in_haze_m, |cloud| in_haze_m.min(cloud.base_m - conduct.below_cloud_m))
        - view.block_m()
}

/// The true airspeed by which it lays out an attack.
fn planning_mps(view: &PilotView) -> f64 {
    view.cockpit.flight.true_airspeed_mps.max(view.brief.envelope.cruise_mps)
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
        let brief = view.percept.brief;
        let forecast =
            Forecast::new(target, brief, release_s + 2.0 * view.conduct.pattern.usual_fall_s);
        let target_m = forecast.place_m(brief, release_s);
        let speed_mps = planning_mps(view);
        let (figures, is_gun) = (&view.conduct.dive, view.guidance() == Delivery::Gun);
        let dive = view.dive(working_altitude_m(view, target_m.z) - target_m.z, speed_mps);
        let (altitude_m, (sine, cosine)) = (target_m.z + dive.top_m, sincos(dive.angle_rad));
        let height_m =
            if sine > 0.0 { dive.release_m } else { dive.release_m.max(conduct.least_height_m) };
        let landing_mps =
            (square(speed_mps * sine) + 2.0 * STANDARD_GRAVITY_MPS2 * height_m).sqrt();
        let fall_s =
            if is_gun { 0.0 } else { (landing_mps - speed_mps * sine) / STANDARD_GRAVITY_MPS2 };
        let release_m = match is_gun {
            true => (height_m * cosine / sine).min(figures.gun_range_m),
            false => conduct.bomb_range_share * speed_mps * cosine * fall_s,
        };
        let push_m = release_m
            + (dive.top_m - dive.release_m) * cosine / sine.max(f64::MIN_POSITIVE)
            + square(speed_mps) * dive.angle_rad / figures.push_mps2 / 2.0
            + if sine > 0.0 { speed_mps * figures.lag_s } else { 0.0 };
        let rise_m = (dive.top_m - view.conduct.floor.clearance_m).max(0.0);
        let climb_m = push_m
            + if view.intent.tactics.stays_low() { rise_m / figures.climb_grade } else { 0.0 };
        let is_lased = view.guidance() == Delivery::Laser
            && (view.brief.buddy_lasing || view.cockpit.kneeboard.ground_laser().is_some());
        let calling_s =
            conduct.final_s + view.round_trip_s() + if is_lased { conduct.lased_s } else { 0.0 };
        let final_s = calling_s.max((climb_m - release_m) / speed_mps + figures.settling_s)
            + conduct.wasted_pass_s * f64::from(wasted_passes.min(conduct.wasted_count));
        let over_ground_mps =
            speed_mps + conduct.wind_share * view.percept.brief.weather.wind_mps.norm();
        Self {
            target_m,
            target_at_impact_m: forecast.place_m(brief, release_s + fall_s),
            altitude_m,
            speed_mps,
            fall_s,
            release_m,
            dive,
            push_m,
            climb_m,
            final_s,
            turn_radius_m: view.conduct.navigation.turn_room_factor * square(over_ground_mps)
                / (STANDARD_GRAVITY_MPS2 * tan(attack_bank_rad(view))),
        }
    }

    /// From the start of the final run to the target.
    pub fn final_m(&self) -> f64 {
        self.release_m + self.final_s * self.speed_mps
    }

    /// Of the circle whose tangent is the final run.
    pub fn turn_centre_m(&self, approach: Approach) -> Vec2 {
        let entry_m = self.target_m - level_direction(approach.heading_rad) * self.final_m();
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

    pub fn best_approach(
        &self,
        view: &PilotView,
        threats: &Threats,
        preferred_rad: Option<f64>,
    ) -> Option<Approach> {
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
            let off_rad = preferred_rad.map_or(0.0, |it| wrap_pi(it - heading_rad).abs());
            let unwanted_s = off_rad * view.conduct.pattern.preference_s;
            (self.time_to_release_s(view, approach) + awkward_s + unwanted_s, approach)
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
        let flown_m = |point_m: Vec3| match view.intent.tactics.stays_low() {
            true => {
                view.terrain.on_ground(point_m.xy()) + Vec3::z() * view.conduct.floor.clearance_m
            }
            false => point_m,
        };
        self.run_is_good(view, threats, approach.heading_rad, self.altitude_m)
            && !turn_m.any(|point_m| threats.cover(view, flown_m(point_m)))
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
        let is_level = self.dive.angle_rad == 0.0;
        let highest_m =
            if is_level { altitude_m } else { working_altitude_m(view, self.target_m.z) };
        if !within_limits || highest_m - self.target_m.z < conduct.least_height_m {
            return false;
        }
        let cloud = view.percept.brief.weather.cloud.filter(|cloud| cloud.top_m > self.target_m.z);
        // A pop-up is in a site's sight too briefly to count.
        let is_brief = view.intent.tactics.profile == Some(Profile::PopUp);
        let will_do = |aircraft_m: Vec3, road_m: Vec3| {
            let seen_m = road_m.sup(&view.terrain.on_ground(road_m.xy()))
                + Vec3::z() * conduct.target_height_m;
            let is_sighted = || {
                cloud.is_none_or(|cloud| aircraft_m.z < cloud.base_m - conduct.least_below_cloud_m)
                    && view.terrain.line_of_sight(aircraft_m, seen_m)
            };
            (view.is_blind() || is_sighted()) && (is_brief || !threats.cover(view, aircraft_m))
        };
        if !view.is_blind() && self.is_screened(view, heading_rad, altitude_m) {
            return false;
        }
        if !is_level {
            return self.dive_is_clear(view, heading_rad, will_do);
        }
        let lofty = terrain_guard::is_well_above(view, self.target_m.xy(), altitude_m);
        let (first, last) = (-conduct.sighted_before_share, conduct.sighted_until_factor);
        [first, 0.0, 0.25, 0.5, 0.75, last].into_iter().all(|of_fall: f64| {
            let along_m = self.speed_mps * self.fall_s * of_fall - self.release_m;
            let point_m = (self.target_m + level_direction(heading_rad) * along_m).xy();
            let floor_m =
                if lofty { altitude_m } else { terrain_guard::floor_m(view, point_m, heading_rad) };
            let aircraft_m = point_m.push(altitude_m.max(floor_m));
            let road_m = self.target_m.lerp(&self.target_at_impact_m, of_fall.clamp(0.0, 1.0));
            will_do(aircraft_m, road_m)
        })
    }

    /// Whether trees, walls or a tunnel would hide the target at the release, or stop a laser late
    /// in the fall.
    fn is_screened(&self, view: &PilotView, heading_rad: f64, altitude_m: f64) -> bool {
        let (conduct, is_level) = (&view.conduct.approach, self.dive.angle_rad == 0.0);
        let altitude_m = if is_level { altitude_m } else { self.target_m.z + self.dive.release_m };
        let is_stopped = |of_fall: f64, target_m: Vec3, beam| {
            let along_m = self.speed_mps * self.fall_s * of_fall - self.release_m;
            let aircraft_m =
                (self.target_m + level_direction(heading_rad) * along_m).xy().push(altitude_m);
            view.terrain
                .screen(aircraft_m, target_m + Vec3::z() * conduct.target_height_m, beam)
                .is_some()
        };
        is_stopped(0.0, self.target_m, Beam::Infrared)
            || view.guidance() == Delivery::Laser
                && is_stopped(conduct.unscreened_share, self.target_at_impact_m, Beam::Laser)
    }

    /// Down to the release, and on over the target at the height of the recovery.
    fn dive_is_clear(
        &self,
        view: &PilotView,
        heading_rad: f64,
        will_do: impl Fn(Vec3, Vec3) -> bool,
    ) -> bool {
        let (Dive { top_m, release_m, .. }, figures) = (self.dive, &view.conduct.dive);
        let down = [0.0, 0.5, 1.0]
            .map(|it| (lerp(self.push_m, self.release_m, it), lerp(top_m, release_m, it)));
        let out = [0.5, 0.0].map(|it| (it * self.release_m, figures.lowest_share * release_m));
        down.into_iter().chain(out).all(|(out_m, height_m)| {
            let point_m =
                self.target_m - level_direction(heading_rad) * out_m + Vec3::z() * height_m;
            let ground_m = view.terrain.highest_within_m(point_m.xy(), self.speed_mps);
            point_m.z > ground_m + figures.clearance_m && will_do(point_m, self.target_m)
        })
    }
}
