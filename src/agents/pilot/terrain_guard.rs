//! Keeps the aircraft off the ground: a floor that rises in good time, and a last-moment pull-up.

use super::PilotView;
use crate::geo::math::{cos, sincos, square};
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{Vec2, bearing_rad, elevation_rad, level_direction};
use crate::seat::conduct::PilotFloor;

/// The lowest altitude at `from_m` from which an easy climb clears the ground along a track.
pub fn floor_m(view: &PilotView, from_m: Vec2, track_rad: f64) -> f64 {
    let PilotFloor { clearance_m, step_m, step_count, climb_share, steepest_grade, .. } =
        view.conduct.floor;
    let gradient = (climb_share * view.brief.envelope.climb_angle_rad).min(steepest_grade);
    let way = level_direction(track_rad).xy();
    let needs = (0..step_count).map(|step| {
        let ahead_m = f64::from(step) * step_m;
        let ground_m = view.terrain.highest_within_m(from_m + way * ahead_m, step_m / 2.0);
        ground_m - gradient * (ahead_m - step_m).max(0.0)
    });
    needs.fold(f64::MIN, f64::max) + clearance_m
}

/// A quick way to know that no floor near `at_m` reaches `altitude_m`.
pub fn is_well_above(view: &PilotView, at_m: Vec2, altitude_m: f64) -> bool {
    let PilotFloor { clearance_m, step_m, step_count, .. } = view.conduct.floor;
    let reach_m = step_m * f64::from(step_count);
    altitude_m > view.terrain.highest_m() + clearance_m
        || altitude_m > view.terrain.highest_within_m(at_m, reach_m) + clearance_m
}

/// The load and the climb of a pull-up, as far as the speed allows.
pub fn escape(view: &PilotView) -> (f64, f64) {
    let (envelope, conduct) = (&view.brief.envelope, &view.conduct.pull_up);
    let speed_ratio = view.cockpit.flight.calibrated_mps / envelope.stall_mps;
    let load_g = (conduct.lift_share * square(speed_ratio))
        .min(conduct.limit_share * envelope.max_load_g)
        .max(conduct.least_load_g)
        .min(conduct.most_load_g);
    (load_g, (envelope.climb_angle_rad + conduct.extra_climb_rad).min(conduct.steepest_climb_rad))
}

/// Flies the escape in its head: a moment to react, a roll to level, then the pull.
pub fn must_pull_up(view: &PilotView) -> bool {
    let (flight, conduct) = (&view.cockpit.flight, &view.conduct.pull_up);
    let speed_mps = flight.velocity_mps.norm().max(30.0);
    let (load_g, climb_rad) = escape(view);
    let loop_m = 2.0 * square(speed_mps) / (STANDARD_GRAVITY_MPS2 * (load_g - 1.0));
    let could_lose_m = if flight.velocity_mps.z > -conduct.diving_share * speed_mps {
        conduct.could_lose_m
    } else {
        conduct.could_lose_diving_m + loop_m
    };
    if is_well_above(view, flight.position_m.xy(), flight.position_m.z - could_lose_m) {
        return false;
    }
    let rolling_s =
        conduct.reaction_s + flight.roll_rad.abs() / view.brief.envelope.roll_rate_rad_s.max(0.2);
    let (bank_sin, bank_cos) = sincos(flight.roll_rad);
    let (mut position_m, mut path_rad) = (flight.position_m, elevation_rad(flight.velocity_mps));
    let mut track_rad = bearing_rad(flight.velocity_mps);
    let per_g_rad = STANDARD_GRAVITY_MPS2 / speed_mps;
    for second in 0..conduct.foreseen_seconds_count {
        if f64::from(second) < rolling_s {
            path_rad += per_g_rad * (flight.load_g * bank_cos - cos(path_rad)).min(0.0);
            track_rad += per_g_rad * flight.load_g * bank_sin * conduct.rolling_turn_share;
        } else {
            let pull_g = (conduct.planned_load_share * load_g - cos(path_rad)).max(0.1);
            path_rad = (path_rad + per_g_rad * pull_g).min(conduct.planned_climb_share * climb_rad);
        }
        let (up, out) = sincos(path_rad);
        position_m += level_direction(track_rad) * speed_mps * out;
        position_m.z += speed_mps * up;
        if position_m.z
            < view.terrain.highest_within_m(position_m.xy(), speed_mps / 2.0) + conduct.clearance_m
        {
            return true;
        }
    }
    false
}
