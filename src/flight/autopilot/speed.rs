//! The speed hold. It moves the throttle from wherever it is, so engaging it causes no jump.

use super::guidance::Margins;
use super::{Handling, Sensed, UPDATE_S};
use crate::flight::program::limit;
use crate::geo::math::square;
use crate::geo::units::STANDARD_GRAVITY_MPS2 as G;

/// The thrust of the lever's whole dry travel, in g. It falls as the air thins.
fn dry_thrust_g(handling: &Handling, sensed: &Sensed<'_>) -> f64 {
    const DENSITY_RATIO_AT_TEST: f64 = 0.742;
    let density_ratio = square(sensed.calibrated_mps.max(2.0) / sensed.true_mps).min(1.1);
    handling.dry_thrust_lbf / sensed.weight_lb * density_ratio / DENSITY_RATIO_AT_TEST
}

/// What is left between the lever and the detent.
pub fn spare_thrust_g(lever: f64, handling: &Handling, sensed: &Sensed<'_>) -> f64 {
    dry_thrust_g(handling, sensed) * (1.0 - square(lever / handling.throttle.dry_lever)).max(0.0)
}

pub fn move_lever(
    lever: f64,
    held_mps: f64,
    handling: &Handling,
    sensed: &Sensed<'_>,
    margins: &Margins,
) -> f64 {
    let tuning = &handling.tuning.speed;
    let slowest_mps =
        if sensed.on_ground { 0.0 } else { tuning.slowest_factor * margins.slowest_mps };
    let deficit_mps =
        limit(held_mps, slowest_mps, handling.max_calibrated_mps) - sensed.calibrated_mps;
    let detent = handling.throttle.dry_lever;
    if sensed.on_ground && (held_mps <= 0.0 || deficit_mps < -tuning.idle_above_mps) {
        return (lever - tuning.lever_per_s * UPDATE_S).max(0.0);
    }
    // Climbing at one calibrated speed means gaining true speed.
    let thinning_mps2 = square(sensed.true_mps) * sensed.sin_climb / 21_000.0;
    let wanted_g = (tuning.gain_per_s * deficit_mps + thinning_mps2) / G;
    let g_per_lever = 2.0 * dry_thrust_g(handling, sensed) * (lever / detent).max(0.5) / detent;
    let rate = tuning.acceleration_gain_per_s * (wanted_g - sensed.acceleration_g) / g_per_lever;

    let failing = sensed.acceleration_g
        < if sensed.on_ground { tuning.failing_on_wheels_g } else { tuning.failing_g };
    let desperate = !sensed.on_ground && sensed.calibrated_mps < margins.slowest_mps;
    let may_light = desperate
        || failing
            && deficit_mps > tuning.afterburner_deficit_mps
            && held_mps > tuning.afterburner_above_mps;
    let highest = if may_light || lever > detent { 1.0 } else { detent };
    limit(lever + limit(rate, -tuning.lever_per_s, tuning.lever_per_s) * UPDATE_S, 0.0, highest)
}
