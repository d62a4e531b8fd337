//! Keeps the aircraft off the ground: a floor that rises in good time, and a last-moment pull-up.

use super::PilotView;
use crate::geo::math::{cos, sincos, square};
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{Vec2, bearing_rad, elevation_rad, level_direction};

/// The height kept above the ground on the path ahead.
const FLOOR_CLEARANCE_M: f64 = 180.0;
const FLOOR_STEP_M: f64 = 700.0;
const FLOOR_STEPS: u32 = 12;
/// A pull-up starts when leaving it any later would pass lower than this.
const PULL_UP_CLEARANCE_M: f64 = 80.0;
const REACTION_S: f64 = 1.2;
const ESCAPE_S: u32 = 30;

/// The lowest altitude at `from_m` from which an easy climb clears the ground along a track.
pub fn floor_m(view: &PilotView, from_m: Vec2, track_rad: f64) -> f64 {
    let gradient = (0.45 * view.brief.envelope.climb_angle_rad).min(0.14);
    let way = level_direction(track_rad).xy();
    let needs = (0..FLOOR_STEPS).map(|step| {
        let ahead_m = f64::from(step) * FLOOR_STEP_M;
        let ground_m = view.terrain.highest_within_m(from_m + way * ahead_m, FLOOR_STEP_M / 2.0);
        ground_m - gradient * (ahead_m - FLOOR_STEP_M).max(0.0)
    });
    needs.fold(f64::MIN, f64::max) + FLOOR_CLEARANCE_M
}

/// A quick way to know that no floor near `at_m` reaches `altitude_m`.
pub fn is_well_above(view: &PilotView, at_m: Vec2, altitude_m: f64) -> bool {
    let reach_m = FLOOR_STEP_M * f64::from(FLOOR_STEPS);
    altitude_m > view.terrain.highest_m() + FLOOR_CLEARANCE_M
        || altitude_m > view.terrain.highest_within_m(at_m, reach_m) + FLOOR_CLEARANCE_M
}

/// The load and the climb of a pull-up, as far as the speed allows.
pub fn escape(view: &PilotView) -> (f64, f64) {
    let envelope = &view.brief.envelope;
    let speed_ratio = view.cockpit.flight.calibrated_mps / envelope.stall_mps;
    let load_g = (0.75 * square(speed_ratio)).min(0.8 * envelope.max_load_g).clamp(1.3, 5.0);
    (load_g, (envelope.climb_angle_rad + 0.1).min(0.45))
}

/// Flies the escape in its head: a moment to react, a roll to level, then the pull.
pub fn must_pull_up(view: &PilotView) -> bool {
    let flight = &view.cockpit.flight;
    let speed_mps = flight.velocity_mps.norm().max(30.0);
    let (load_g, climb_rad) = escape(view);
    let loop_m = 2.0 * square(speed_mps) / (STANDARD_GRAVITY_MPS2 * (load_g - 1.0));
    let could_lose_m =
        if flight.velocity_mps.z > -0.2 * speed_mps { 600.0 } else { 1500.0 + loop_m };
    if is_well_above(view, flight.position_m.xy(), flight.position_m.z - could_lose_m) {
        return false;
    }
    let rolling_s =
        REACTION_S + flight.roll_rad.abs() / view.brief.envelope.roll_rate_rad_s.max(0.2);
    let (bank_sin, bank_cos) = sincos(flight.roll_rad);
    let (mut position_m, mut path_rad) = (flight.position_m, elevation_rad(flight.velocity_mps));
    let mut track_rad = bearing_rad(flight.velocity_mps);
    let per_g_rad = STANDARD_GRAVITY_MPS2 / speed_mps;
    for second in 0..ESCAPE_S {
        if f64::from(second) < rolling_s {
            path_rad += per_g_rad * (flight.load_g * bank_cos - cos(path_rad)).min(0.0);
            track_rad += per_g_rad * flight.load_g * bank_sin / 2.0;
        } else {
            // It plans on a little less than it will pull.
            path_rad = (path_rad + per_g_rad * (0.85 * load_g - cos(path_rad)).max(0.1))
                .min(0.8 * climb_rad);
        }
        let (up, out) = sincos(path_rad);
        position_m += level_direction(track_rad) * speed_mps * out;
        position_m.z += speed_mps * up;
        if position_m.z
            < view.terrain.highest_within_m(position_m.xy(), speed_mps / 2.0) + PULL_UP_CLEARANCE_M
        {
            return true;
        }
    }
    false
}
