//! The outer loops: from a hold to the bank and the g that will meet it, within the envelope.

use super::tuning::{AutopilotMargins, AutopilotTurning};
use super::{Handling, Sensed};
use crate::flight::program::limit;
use crate::geo::math::{asin, atan, atan2, cos, sin, square};
use crate::geo::units::STANDARD_GRAVITY_MPS2 as G;
use crate::geo::{Vec2, wrap_pi};
use crate::seat::{LateralHold, VerticalHold};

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
        let tuning = &handling.tuning.margins;
        let mut alpha_limit_rad = handling.alpha_limit_rad;
        let g_per_rad = handling.g_per_rad(sensed);
        let at_limit_g = sensed.load_g + g_per_rad * (alpha_limit_rad - sensed.alpha_rad);
        if sensed.height_above_ground_m < tuning.tail_height_m {
            alpha_limit_rad =
                alpha_limit_rad.min(handling.approach_alpha_rad + tuning.tail_spare_rad);
        }
        let coming_rad = sensed.alpha_rad + tuning.alpha_lead_s * sensed.alpha_rate_rad_s.max(0.0);
        Self {
            available_g: sensed.load_g + g_per_rad * (alpha_limit_rad - coming_rad),
            slowest_mps: (tuning.slowest_factor * sensed.calibrated_mps
                / at_limit_g.max(0.05).sqrt())
            .min(tuning.most_slowest_factor * handling.envelope.stall_mps),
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
    let tuning = &handling.tuning.turning;
    let closing_rad_s = |error_rad| tuning.gain_per_s * turn_rad(error_rad, tuning, sensed);
    let (turn_rad_s, max_bank_rad) = match hold {
        LateralHold::Bank { bank_rad } => return bank_rad,
        LateralHold::Heading { heading_rad, max_bank_rad } => {
            (closing_rad_s(heading_rad - sensed.air_heading_rad()), max_bank_rad)
        }
        LateralHold::Track { track_rad, max_bank_rad } => {
            (closing_rad_s(track_rad - sensed.track_rad()), max_bank_rad)
        }
        LateralHold::Orbit { centre_m, radius_m, clockwise } => {
            (orbit_rad_s(centre_m, radius_m, clockwise, tuning, sensed), tuning.orbit_bank_rad)
        }
    };
    let briskness = (handling.envelope.roll_rate_rad_s / tuning.brisk_roll_rad_s)
        .clamp(tuning.least_briskness_share, 1.0);
    let turn_rad_s =
        if matches!(hold, LateralHold::Orbit { .. }) { turn_rad_s } else { turn_rad_s * briskness };
    let usable_g = (tuning.lift_share * margins.available_g)
        .min(tuning.limit_share * handling.envelope.max_load_g)
        .max(tuning.least_load_g);
    let steepest = (square(usable_g) - 1.0).max(0.0).sqrt();
    let bank_rad = atan(limit(turn_rad_s * sensed.true_mps / G, -steepest, steepest));
    limit(bank_rad, -max_bank_rad.abs(), max_bank_rad.abs())
}

/// The shorter turn, except that a reversal which has begun is not abandoned.
fn turn_rad(error_rad: f64, tuning: &AutopilotTurning, sensed: &Sensed<'_>) -> f64 {
    let turn_rad = wrap_pi(error_rad);
    let committed =
        turn_rad.abs() > tuning.reversal_rad && sensed.down.y.abs() > tuning.committed_sine;
    if committed { turn_rad.abs().copysign(sensed.down.y) } else { turn_rad }
}

/// Aims between the tangent and the centre, and adds the circle's own turn as it comes near.
fn orbit_rad_s(
    centre_m: Vec2,
    radius_m: f64,
    clockwise: bool,
    tuning: &AutopilotTurning,
    sensed: &Sensed<'_>,
) -> f64 {
    let (speed_mps, radius_m) = (sensed.ground_speed_mps(), radius_m.max(1.0));
    let offset_m = sensed.position_m.xy() - centre_m;
    let (distance_m, outward_rad) = (offset_m.norm().max(1.0), atan2(offset_m.x, offset_m.y));
    let sense = if clockwise { 1.0 } else { -1.0 };
    let blend_m = tuning.orbit_joining_s * speed_mps.max(10.0);
    let outside = (distance_m - radius_m) / blend_m;
    let wanted_rad = outward_rad + sense * (std::f64::consts::FRAC_PI_2 + atan(outside));
    let track_rad = sensed.track_rad();
    let circling_rad_s = speed_mps * sin(track_rad - outward_rad) / distance_m.max(radius_m / 2.0);
    let closing_rad_s =
        sense * speed_mps * cos(track_rad - outward_rad) / blend_m / (1.0 + square(outside));
    let gain_per_s = tuning.orbit_gain_share * tuning.gain_per_s;
    circling_rad_s + closing_rad_s + gain_per_s * turn_rad(wanted_rad - track_rad, tuning, sensed)
}

pub fn load_g(
    hold: VerticalHold,
    handling: &Handling,
    sensed: &Sensed<'_>,
    margins: &Margins,
    bank_rad: Option<f64>,
) -> f64 {
    let (tuning, climbing) = (&handling.tuning.load, &handling.tuning.climbing);
    let most_g = handling.envelope.max_load_g.min(margins.available_g);
    let (sin_wanted, pull_g, most_g) = match hold {
        VerticalHold::Load { load_g } => {
            return limit(load_g, -tuning.push_share * handling.envelope.max_load_g, most_g);
        }
        VerticalHold::FlightPath { angle_rad, max_load_g } => {
            let guards = (margins.slowest_mps, handling.max_calibrated_mps);
            let sine = sin(limit(angle_rad, -1.5, 1.5));
            let sine = guard_speed(sine, guards, &handling.tuning.margins, sensed, margins);
            (sine, f64::INFINITY, most_g.min(max_load_g.max(tuning.least_limit_g)))
        }
        VerticalHold::Altitude { altitude_m } => {
            // Gentle, unless it must recover from a dive.
            let too_steep = (-sensed.sin_climb - climbing.steepest_descent_sine).max(0.0);
            let pull_g = tuning.gentle_pull_g + tuning.recovery_g * too_steep;
            (climb_to(altitude_m, handling, sensed, margins), pull_g, most_g)
        }
    };
    let error_rad = asin(limit(sin_wanted, -1.0, 1.0)) - asin(limit(sensed.sin_climb, -1.0, 1.0));
    let cos_climb = (1.0 - square(sensed.sin_climb)).max(1e-3).sqrt();
    let bending_g = climbing.angle_gain_per_s * error_rad * sensed.true_mps / G;
    let upward_g = cos_climb + limit(bending_g, -tuning.gentle_push_g, pull_g);

    // Lift is shared between turning and climbing by the bank.
    let right_upness = -sensed.down.y / cos_climb;
    let upness = limit(
        sensed.lift_upness / cos_climb + tuning.bank_lead_s * sensed.rates_rad_s.x * right_upness,
        -1.0,
        1.0,
    );
    // Past the bank that is wanted, pull less and not more, and wait for the roll.
    let least_upness = bank_rad.map_or(tuning.unheld_cosine, |bank_rad| {
        limit(cos(bank_rad).abs(), tuning.least_cosine, tuning.most_cosine) * tuning.cosine_share
    });
    let wanted_g =
        (upward_g - sensed.side_g * right_upness) * upness / square(upness.abs().max(least_upness));
    let is_upright = bank_rad.is_some_and(|it| it.abs() < tuning.inverted_rad);
    limit(wanted_g, if is_upright { 0.0 } else { -tuning.most_push_g }, most_g)
}

/// The sine of the climb with which to reach an altitude.
fn climb_to(altitude_m: f64, handling: &Handling, sensed: &Sensed<'_>, margins: &Margins) -> f64 {
    let (tuning, guarding) = (&handling.tuning.climbing, &handling.tuning.margins);
    let error_m = altitude_m - sensed.position_m.z;
    let rate_mps = (tuning.height_gain_per_s * error_m.abs())
        .min((2.0 * tuning.round_out_mps2 * error_m.abs()).sqrt());
    let steepest = limit(
        tuning.sustained_share * margins.sustained_climb,
        tuning.least_climb_sine,
        tuning.steepest_climb_sine,
    );
    let sine = limit(
        rate_mps.copysign(error_m) / sensed.true_mps,
        -tuning.steepest_descent_sine,
        steepest,
    );

    let held_mps = margins.held_speed_mps.unwrap_or(handling.envelope.cruise_mps);
    let climbing_mps = tuning.speed_share * held_mps.min(handling.envelope.cruise_mps);
    let diving_mps =
        margins.held_speed_mps.map_or(f64::INFINITY, |held_mps| held_mps + tuning.overspeed_mps);
    // For the sake of the held speed a climb may be given up, and a descent eased, but no more.
    let guarded = guard_speed(sine, (climbing_mps, diving_mps), guarding, sensed, margins);
    let sine = limit(guarded, sine.min(0.0), sine.max(-tuning.eased_descent_sine));
    guard_speed(sine, (margins.slowest_mps, handling.max_calibrated_mps), guarding, sensed, margins)
}

fn guard_speed(
    sine: f64,
    (slowest_mps, fastest_mps): (f64, f64),
    tuning: &AutopilotMargins,
    sensed: &Sensed<'_>,
    margins: &Margins,
) -> f64 {
    let per_mps = tuning.speed_gain_per_s / G * sensed.true_mps / sensed.calibrated_mps.max(2.0);
    let highest = margins.sustained_climb + per_mps * (sensed.calibrated_mps - slowest_mps);
    let steady = sensed.sin_climb + sensed.acceleration_g;
    let lowest = steady + per_mps * (sensed.calibrated_mps - fastest_mps);
    let floor = if sensed.height_above_ground_m < tuning.low_m { 0.0 } else { -tuning.dive_sine };
    limit(sine, lowest.min(tuning.climb_sine), highest.max(floor))
}
