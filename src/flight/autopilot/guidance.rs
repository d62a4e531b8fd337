//! The outer loops: from a hold to the bank and the g that will meet it, within the envelope.

use super::{Handling, Sensed};
use crate::flight::program::limit;
use crate::geo::math::{asin, atan, atan2, cos, sin, square};
use crate::geo::units::STANDARD_GRAVITY_MPS2 as G;
use crate::geo::{Vec2, wrap_pi};
use crate::seat::{LateralHold, VerticalHold};

/// How fast errors of direction, climb angle and height are closed, a second.
const TURN_GAIN: f64 = 0.45;
const CLIMB_GAIN: f64 = 0.6;
const HEIGHT_GAIN: f64 = 0.16;
/// Sines of the steepest climb and descent with which an altitude is changed.
const STEEPEST_CLIMB: f64 = 0.3;
const STEEPEST_DESCENT: f64 = 0.22;
/// The deceleration with which an altitude is joined.
const ROUND_OUT_MPS2: f64 = 2.5;
/// Climb is given up so that speed closes on a limit at this rate, a second.
const SPEED_GUARD_GAIN: f64 = 0.12;
const ORBIT_MAX_BANK_RAD: f64 = 1.05;

/// How far the aircraft is from its limits now.
pub struct Margins {
    /// The g at the limiting angle of attack.
    pub available_g: f64,
    /// The speed below which the autopilot will not willingly fly.
    pub slowest_mps: f64,
    /// The sine of the climb that full dry power, or what is set by hand, would sustain.
    pub sustained_climb: f64,
    pub held_speed_mps: Option<f64>,
}

impl Margins {
    pub fn new(
        handling: &Handling,
        sensed: &Sensed<'_>,
        spare_thrust_g: f64,
        held_speed_mps: Option<f64>,
    ) -> Self {
        let mut alpha_limit_rad = handling.alpha_limit_rad;
        let g_per_rad = handling.lift_slope_ft2 * sensed.pressure_psf / sensed.weight_lb;
        let at_limit_g = sensed.load_g + g_per_rad * (alpha_limit_rad - sensed.alpha_rad);
        if sensed.height_above_ground_m < 5.0 {
            // Keeps the tail off the runway.
            alpha_limit_rad = alpha_limit_rad.min(handling.approach_alpha_rad + 0.04);
        }
        // The g takes a moment to answer, and in that moment alpha runs on.
        let coming_rad = sensed.alpha_rad + 0.6 * sensed.alpha_rate_rad_s.max(0.0);
        Self {
            available_g: sensed.load_g + g_per_rad * (alpha_limit_rad - coming_rad),
            slowest_mps: (1.1 * sensed.calibrated_mps / at_limit_g.max(0.05).sqrt())
                .min(1.5 * handling.envelope.stall_mps),
            sustained_climb: sensed.sin_climb + sensed.acceleration_g + spare_thrust_g,
            held_speed_mps,
        }
    }
}

pub fn bank_rad(
    hold: LateralHold,
    handling: &Handling,
    sensed: &Sensed<'_>,
    margins: &Margins,
) -> f64 {
    let (turn_rad_s, max_bank_rad) = match hold {
        LateralHold::Bank { bank_rad } => return bank_rad,
        LateralHold::Heading { heading_rad, max_bank_rad } => {
            (TURN_GAIN * turn_rad(heading_rad - sensed.air_heading_rad(), sensed), max_bank_rad)
        }
        LateralHold::Track { track_rad, max_bank_rad } => {
            (TURN_GAIN * turn_rad(track_rad - sensed.track_rad(), sensed), max_bank_rad)
        }
        LateralHold::Orbit { centre_m, radius_m, clockwise } => {
            (orbit_rad_s(centre_m, radius_m, clockwise, sensed), ORBIT_MAX_BANK_RAD)
        }
    };
    // A slow-rolling aircraft must start to roll out sooner.
    let briskness = (handling.envelope.roll_rate_rad_s / 0.8).clamp(0.3, 1.0);
    let turn_rad_s =
        if matches!(hold, LateralHold::Orbit { .. }) { turn_rad_s } else { turn_rad_s * briskness };
    let usable_g = (0.85 * margins.available_g).min(0.9 * handling.envelope.max_load_g).max(1.04);
    let steepest = (square(usable_g) - 1.0).sqrt();
    let bank_rad = atan(limit(turn_rad_s * sensed.true_mps / G, -steepest, steepest));
    limit(bank_rad, -max_bank_rad.abs(), max_bank_rad.abs())
}

/// The shorter turn, except that a reversal which has begun is not abandoned.
fn turn_rad(error_rad: f64, sensed: &Sensed<'_>) -> f64 {
    let turn_rad = wrap_pi(error_rad);
    let committed = turn_rad.abs() > 2.9 && sensed.down.y.abs() > 0.2;
    if committed { turn_rad.abs().copysign(sensed.down.y) } else { turn_rad }
}

/// Aims between the tangent and the centre, and adds the circle's own turn as it comes near.
fn orbit_rad_s(centre_m: Vec2, radius_m: f64, clockwise: bool, sensed: &Sensed<'_>) -> f64 {
    let (speed_mps, radius_m) = (sensed.ground_speed_mps(), radius_m.max(1.0));
    let offset_m = sensed.position_m.xy() - centre_m;
    let (distance_m, outward_rad) = (offset_m.norm().max(1.0), atan2(offset_m.x, offset_m.y));
    let sense = if clockwise { 1.0 } else { -1.0 };
    let blend_m = 10.0 * speed_mps.max(10.0);
    let outside = (distance_m - radius_m) / blend_m;
    let wanted_rad = outward_rad + sense * (std::f64::consts::FRAC_PI_2 + atan(outside));
    let track_rad = sensed.track_rad();
    let circling_rad_s = speed_mps * sin(track_rad - outward_rad) / distance_m.max(radius_m / 2.0);
    let closing_rad_s =
        sense * speed_mps * cos(track_rad - outward_rad) / blend_m / (1.0 + square(outside));
    circling_rad_s + closing_rad_s + 0.7 * TURN_GAIN * turn_rad(wanted_rad - track_rad, sensed)
}

pub fn load_g(
    hold: VerticalHold,
    handling: &Handling,
    sensed: &Sensed<'_>,
    margins: &Margins,
    bank_rad: Option<f64>,
) -> f64 {
    let most_g = handling.envelope.max_load_g.min(margins.available_g);
    let (sin_wanted, pull_g, most_g) = match hold {
        VerticalHold::Load { load_g } => {
            return limit(load_g, -0.3 * handling.envelope.max_load_g, most_g);
        }
        VerticalHold::FlightPath { angle_rad, max_load_g } => {
            let guards = (margins.slowest_mps, handling.max_calibrated_mps);
            let sine = guard_speed(sin(limit(angle_rad, -1.5, 1.5)), guards, sensed, margins);
            (sine, f64::INFINITY, most_g.min(max_load_g.max(1.05)))
        }
        VerticalHold::Altitude { altitude_m } => {
            // Gentle, unless it must recover from a dive.
            let pull_g = 0.8 + 8.0 * (-sensed.sin_climb - STEEPEST_DESCENT).max(0.0);
            (climb_to(altitude_m, handling, sensed, margins), pull_g, most_g)
        }
    };
    let error_rad = asin(limit(sin_wanted, -1.0, 1.0)) - asin(limit(sensed.sin_climb, -1.0, 1.0));
    let cos_climb = (1.0 - square(sensed.sin_climb)).max(1e-3).sqrt();
    let upward_g = cos_climb + limit(CLIMB_GAIN * error_rad * sensed.true_mps / G, -0.8, pull_g);

    // Lift is shared between turning and climbing by the bank, taken a moment ahead since g lags.
    let right_upness = -sensed.down.y / cos_climb;
    let upness = limit(
        sensed.lift_upness / cos_climb + 0.35 * sensed.rates_rad_s.x * right_upness,
        -1.0,
        1.0,
    );
    // Past the bank that is wanted, pull less and not more, and wait for the roll.
    let least_upness = bank_rad.map_or(0.3, |bank_rad| cos(bank_rad).abs().clamp(0.15, 0.55) * 0.9);
    let wanted_g =
        (upward_g - sensed.side_g * right_upness) * upness / square(upness.abs().max(least_upness));
    limit(wanted_g, if bank_rad.is_some_and(|it| it.abs() < 1.5) { 0.0 } else { -1.5 }, most_g)
}

/// The sine of the climb with which to reach an altitude.
fn climb_to(altitude_m: f64, handling: &Handling, sensed: &Sensed<'_>, margins: &Margins) -> f64 {
    let error_m = altitude_m - sensed.position_m.z;
    let rate_mps = (HEIGHT_GAIN * error_m.abs()).min((2.0 * ROUND_OUT_MPS2 * error_m.abs()).sqrt());
    let steepest = limit(0.85 * margins.sustained_climb, 0.05, STEEPEST_CLIMB);
    let sine = limit(rate_mps.copysign(error_m) / sensed.true_mps, -STEEPEST_DESCENT, steepest);

    let held_mps = margins.held_speed_mps.unwrap_or(handling.envelope.cruise_mps);
    let climbing_mps = 0.93 * held_mps.min(handling.envelope.cruise_mps);
    let diving_mps = margins.held_speed_mps.map_or(f64::INFINITY, |held_mps| held_mps + 10.0);
    // For the sake of the held speed a climb may be given up, and a descent eased, but no more.
    let guarded = guard_speed(sine, (climbing_mps, diving_mps), sensed, margins);
    let sine = limit(guarded, sine.min(0.0), sine.max(-0.04));
    guard_speed(sine, (margins.slowest_mps, handling.max_calibrated_mps), sensed, margins)
}

fn guard_speed(
    sine: f64,
    (slowest_mps, fastest_mps): (f64, f64),
    sensed: &Sensed<'_>,
    margins: &Margins,
) -> f64 {
    let per_mps = SPEED_GUARD_GAIN / G * sensed.true_mps / sensed.calibrated_mps.max(2.0);
    let highest = margins.sustained_climb + per_mps * (sensed.calibrated_mps - slowest_mps);
    let steady = sensed.sin_climb + sensed.acceleration_g;
    let lowest = steady + per_mps * (sensed.calibrated_mps - fastest_mps);
    // Close to the ground, a stall is no worse than a dive.
    let floor = if sensed.height_above_ground_m < 60.0 { 0.0 } else { -0.5 };
    limit(sine, lowest.min(0.05), highest.max(floor))
}
