//! The inner loops: from a g and a bank to the stick and pedals. Each adds the same damping and
//! stiffness to any aircraft, scaled by what its controls were measured to do.

use serde::Serialize;

use super::response::Gains;
use super::tuning::{AutopilotRoll, AutopilotWheels, AutopilotYaw};
use super::{Handling, Sensed, UPDATE_S};
use crate::flight::program::limit;
use crate::geo::math::{asin, lerp, square};
use crate::geo::units::STANDARD_GRAVITY_MPS2 as G;
use crate::geo::wrap_pi;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Pitch {
    /// Where the stick gives 1 g. It stays in force when the pilot takes over.
    pub trim: f64,
    /// The demand after smoothing, and what the aircraft should be showing of it by now.
    demand_g: f64,
    expected_g: f64,
    /// What it leaves out of the g that is felt.
    pub gust_g: f64,
}

impl Pitch {
    /// Starts from the g that is being flown.
    pub fn engage(&mut self, sensed: &Sensed<'_>) {
        self.demand_g = sensed.load_g - self.gust_g;
        self.expected_g = self.demand_g;
    }

    pub fn fly(
        &mut self,
        wanted_g: f64,
        handling: &Handling,
        gains: &Gains,
        sensed: &Sensed<'_>,
    ) -> f64 {
        let tuning = &handling.tuning.pitch;
        let onset_g_s =
            within(tuning.onset_gain_per_s * (wanted_g - self.demand_g), tuning.onset_g_per_s);
        self.demand_g += onset_g_s * UPDATE_S;
        self.expected_g +=
            (self.demand_g - self.expected_g) * UPDATE_S / tuning.lag_s.max(UPDATE_S);

        let g_per_rad = handling.g_per_rad(sensed).max(1.0);
        let load_g = sensed.load_g - self.gust_g;
        let rate_per_g = G / sensed.true_mps.max(30.0);
        let briskness = handling.briskness(sensed);
        let gain = |slow, brisk| lerp(slow, brisk, briskness);
        let per_rate = gain(tuning.slow_damping_per_s, tuning.damping_per_s)
            * gains.stick_per_pitch_acceleration;
        let per_g = gain(tuning.slow_stiffness_per_s2, tuning.stiffness_per_s2)
            * gains.stick_per_pitch_acceleration
            / g_per_rad;
        // Rolling with sideslip turns it into alpha, which some pitch rate must undo.
        let rate_rad_s = rate_per_g * (self.demand_g - sensed.lift_upness)
            + sensed.rates_rad_s.x * sensed.beta_rad;
        let stick = self.trim
            + gains.stick_per_g * (self.demand_g - 1.0)
            + per_rate * (rate_rad_s - sensed.rates_rad_s.y)
            + per_g * (self.demand_g - load_g);

        let stiffness = gains.stick_per_g + per_rate * rate_per_g + per_g;
        let shortfall = gain(tuning.slow_trim_gain_per_s, tuning.trim_gain_per_s)
            * stiffness
            * within(self.expected_g - load_g, tuning.trim_error_g);
        let speeding =
            sensed.acceleration_g * rate_per_g * gains.g_per_speed_fraction * self.demand_g;
        if stick.abs() < 1.0 || stick * shortfall < 0.0 {
            self.trim += (shortfall - speeding * gains.stick_per_g) * UPDATE_S;
        }
        stick
    }

    /// On the wheels: raises the nose to lift off, or lowers it gently and lets go.
    pub fn roll_along(
        &mut self,
        rotate: bool,
        handling: &Handling,
        gains: &Gains,
        sensed: &Sensed<'_>,
    ) -> f64 {
        let tuning = &handling.tuning.wheels;
        let pitch_rad = asin(limit(-sensed.down.x, -1.0, 1.0));
        let wanted_rad =
            if rotate { handling.approach_alpha_rad + tuning.rotation_spare_rad } else { 0.0 };
        let rate_rad_s = within(wanted_rad - pitch_rad, tuning.rotation_rad_s);
        let correction = handling.tuning.pitch.damping_per_s
            * gains.stick_per_pitch_acceleration
            * (rate_rad_s - sensed.rates_rad_s.y);
        let nose_is_down = !rotate && pitch_rad < tuning.nose_down_rad;
        self.trim +=
            if nose_is_down { -self.trim } else { tuning.trim_gain_per_s * correction } * UPDATE_S;
        self.trim = limit(self.trim, -1.0, 1.0);
        if nose_is_down { self.trim } else { self.trim + correction }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Roll {
    /// Where the stick and pedals hold the aircraft straight.
    pub trim: f64,
    pub pedal_trim: f64,
    /// What a steady bank needs on top of that.
    offset: f64,
    demand_rad_s: f64,
}

impl Roll {
    pub fn engage(&mut self, sensed: &Sensed<'_>) {
        (self.demand_rad_s, self.offset) = (sensed.rates_rad_s.x, 0.0);
    }

    pub fn fly(
        &mut self,
        bank_rad: f64,
        tuning: &AutopilotRoll,
        gains: &Gains,
        sensed: &Sensed<'_>,
    ) -> f64 {
        let (rates, down) = (sensed.rates_rad_s, sensed.down);
        let fastest = gains.max_roll_rate_rad_s;
        // Pitching and yawing change the bank too, unless the nose is level.
        let coupling =
            -down.x * (rates.y * down.y + rates.z * down.z) / (1.0 - square(down.x)).max(0.1);
        let agility = gains.max_roll_acceleration_rad_s2;
        let error_rad = wrap_pi(bank_rad - sensed.bank_rad());
        let closing = (tuning.bank_gain_per_s * error_rad.abs())
            .min((agility * error_rad.abs()).sqrt())
            .min(fastest);
        let wanted = closing.copysign(error_rad) - coupling;
        let acceleration = within(
            tuning.rate_gain_per_s * (wanted - self.demand_rad_s),
            tuning.acceleration_factor * agility,
        );
        self.demand_rad_s += acceleration * UPDATE_S;

        let per_rate = tuning.damping_per_s * gains.stick_per_roll_acceleration;
        let shortfall = self.demand_rad_s - rates.x;
        let stiffness = per_rate + gains.stick_per_roll_rate;
        let trimming =
            tuning.trim_gain_per_s * stiffness * within(shortfall, tuning.trim_error_rad_s);
        self.offset = within(self.offset + trimming * UPDATE_S, tuning.trim_share);
        self.trim
            + self.offset
            + gains.stick_per_roll_rate * self.demand_rad_s
            + per_rate * shortfall
    }

    /// Yaws with the turn and with the roll, so as to leave no sideslip.
    pub fn coordinate(&self, tuning: &AutopilotYaw, gains: &Gains, sensed: &Sensed<'_>) -> f64 {
        let turning_rad_s = (sensed.down.y + sensed.side_g) * G / sensed.true_mps.max(30.0);
        let rolling_rad_s = sensed.rates_rad_s.x * within(sensed.alpha_rad, tuning.most_alpha_rad);
        let shortfall = turning_rad_s + rolling_rad_s - sensed.rates_rad_s.z;
        let is_landing = sensed.height_above_ground_m < tuning.align_m
            && sensed.gear > 0.0
            && sensed.sin_climb < 0.0;
        let off_rad = if is_landing {
            tuning.align_factor * wrap_pi(sensed.track_rad() - sensed.heading_rad())
        } else {
            sensed.beta_rad
        };
        let acceleration = tuning.damping_per_s * shortfall + tuning.stiffness_per_s2 * off_rad;
        self.pedal_trim + gains.pedal_per_yaw_acceleration * acceleration
    }

    /// The pedals that steer the nosewheel onto a heading.
    pub fn steer(
        &mut self,
        heading_rad: f64,
        tuning: &AutopilotWheels,
        sensed: &Sensed<'_>,
    ) -> f64 {
        let fastest =
            (tuning.turn_mps2 / sensed.ground_speed_mps().max(1.0)).min(tuning.turn_rad_s);
        // Tyres that are dragged sideways, as after a crabbed landing, would roll it over.
        let is_fast = sensed.ground_speed_mps() > tuning.skidding_mps;
        let skid_rad =
            if is_fast { wrap_pi(sensed.track_rad() - sensed.heading_rad()) } else { 0.0 };
        let error_rad = wrap_pi(heading_rad - sensed.heading_rad() - skid_rad);
        let rate_rad_s = within(tuning.heading_gain_per_s * error_rad, fastest)
            + within(tuning.skid_gain_per_s * skid_rad, tuning.turn_rad_s);
        let shortfall = rate_rad_s - sensed.rates_rad_s.z;
        if sensed.ground_speed_mps() > tuning.rolling_mps {
            self.offset =
                within(self.offset + tuning.steering_trim_gain * shortfall * UPDATE_S, 1.0);
        }
        self.offset + rate_rad_s + tuning.steering_gain_s * shortfall
    }
}

fn within(value: f64, most: f64) -> f64 {
    limit(value, -most, most)
}
