//! What the ground round a runway asks of a climb and of an approach.

use super::planner::{Planner, true_mps};
use super::user::User;
use crate::flight::density_kg_m3;
use crate::geo::Vec2;
use crate::geo::math::{asin, atan, lerp, sin, tan};
use crate::seat::{Climb, Lane, Runway};

/// Between looks at the ground: about a post of a coarse survey.
pub const STEP_M: f64 = 80.0;
const MOST_STEPS: u32 = 1_000;
/// A floor takes far longer to find than a height, and changes slowly.
const STEPS_BETWEEN_FLOORS: usize = 8;
const CELL_M: f64 = 700.0;
const FURTHEST_CELL: f64 = 40.0;
/// Where an envelope's climb angle is measured.
const TEST_HEIGHT_M: f64 = 3_000.0;

/// From 0 to `length_m`.
pub fn steps_m(length_m: f64) -> impl Iterator<Item = f64> {
    (0..MOST_STEPS).map(|step| f64::from(step) * STEP_M).take_while(move |at_m| *at_m <= length_m)
}

impl Planner<'_> {
    /// The height above the runway that clears the ground at a place on its extended centre line,
    /// and as far to each side as an aircraft may stray that is `out_m` from its wheels.
    pub(super) fn clear_height_m(&self, runway: &Runway, along_m: f64, out_m: f64) -> f64 {
        let model = self.model;
        let spread_m = (model.spread_m + model.spread_grade * out_m).min(model.widest_spread_m);
        let ground_m = [-1.0, -0.5, 0.0, 0.5, 1.0]
            .map(|share| self.terrain.height_m(runway.point_m(along_m, share * spread_m).xy()));
        ground_m.into_iter().fold(f64::MIN, f64::max) - runway.threshold_m.z
            + (model.clearance_m + model.clearance_grade * out_m).min(model.most_clearance_m)
    }

    /// The lowest ground from which a pilot's easy climb would clear every hill, starting anywhere
    /// within `radius_m` of a line.
    pub(super) fn footing_m(&self, line: &Lane, radius_m: f64) -> f64 {
        let floor = &self.backdrop.models.pilot.floor;
        let seen_m = radius_m + floor.step_m * f64::from(floor.step_count);
        let middle_m = line.from_m.lerp(&line.to_m, 0.5);
        let reach_m = seen_m + (line.to_m - middle_m).norm();
        let cells = (reach_m / CELL_M).min(FURTHEST_CELL) as i32;
        let mut footing_m = f64::MIN;
        for (east, north) in (-cells..=cells).flat_map(|x| (-cells..=cells).map(move |y| (x, y))) {
            let cell_m = middle_m + Vec2::new(east.into(), north.into()) * CELL_M;
            let away_m = line.distance_m(cell_m);
            let climbed_m = floor.steepest_grade * (away_m - radius_m - floor.step_m).max(0.0);
            if away_m < seen_m && self.terrain.highest_m() - climbed_m > footing_m {
                let ground_m = self.terrain.highest_within_m(cell_m, CELL_M / 2.0);
                footing_m = footing_m.max(ground_m - climbed_m);
            }
        }
        footing_m
    }

    /// The gentlest climb that clears the hills, for an aircraft just airborne at `from_m`.
    pub(super) fn climb(&self, user: &User, runway: &Runway, from_m: f64) -> Option<Climb> {
        let (model, conduct) = (self.model, &self.backdrop.models.pilot.take_off);
        let (level_m, speed_mps) = (runway.threshold_m.z, user.envelope.approach_mps);
        let thinning = (density_kg_m3(level_m) / density_kg_m3(TEST_HEIGHT_M)).min(1.0);
        let sine = sin(user.envelope.climb_angle_rad) * thinning / user.aircraft.loading();
        let still_air_mps = true_mps(speed_mps, level_m);
        let downwind_share = (still_air_mps / self.ground_mps(runway, speed_mps)).min(1.0);
        let steepest = tan(asin((model.climb_share * sine).min(1.0))) * downwind_share;
        let gentlest = tan(conduct.climb_rad).min(steepest);
        let mut safe_m = Vec::new();
        (0..=model.climb_count).find_map(|index| {
            let grade = lerp(gentlest, steepest, f64::from(index) / f64::from(model.climb_count));
            let mut height_m = 0.0;
            for (step, out_m) in steps_m(model.longest_climb_m).enumerate() {
                let along_m = from_m + out_m;
                // The climb steepens over the first stretch.
                height_m = model.screen_m + grade * (out_m - model.rounding_m).max(out_m / 3.0);
                if along_m > runway.length_m
                    && height_m < self.clear_height_m(runway, along_m, along_m - runway.length_m)
                {
                    return None;
                }
                if safe_m.len() <= step / STEPS_BETWEEN_FLOORS {
                    let stretch_m = STEP_M * STEPS_BETWEEN_FLOORS as f64;
                    let line = runway.lane(along_m, along_m + stretch_m, 0.0);
                    safe_m.push(self.footing_m(&line, 0.0) + conduct.departed_m - level_m);
                }
                if height_m >= safe_m[step / STEPS_BETWEEN_FLOORS] {
                    break;
                }
            }
            Some(Climb {
                angle_rad: atan(grade).max(conduct.climb_rad),
                until_m: level_m + height_m,
            })
        })
    }
}
