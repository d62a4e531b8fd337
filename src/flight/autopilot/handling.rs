//! What the autopilot learns of an aircraft at load, by flying its model through small tests.

use super::Sensed;
use super::response::{Gains, Schedule, measure};
use super::tuning::{AutopilotEnvelope, Tuning};
use crate::flight::physics::atmosphere::{GRAVITY_FPS2, SEA_LEVEL_SLUG_FT3};
use crate::flight::physics::{Airframe, FlightModel, Placement, Signal as S};
use crate::flight::throttle::ThrottleRange;
use crate::flight::trim::{Level, TrimError, Trimmer};
use crate::geo::Vec3;
use crate::geo::math::{asin, lerp};
use crate::geo::units::{KILOGRAMS_PER_POUND, METRES_PER_FOOT, MPS_PER_KNOT};
use crate::seat::Envelope;

const TEST_HEIGHT_FT: f64 = 3000.0 / METRES_PER_FOOT;

#[derive(Debug)]
pub struct Handling {
    pub envelope: Envelope,
    pub throttle: ThrottleRange,
    pub take_off_trim: f64,
    pub tuning: Tuning,
    pub(super) clean: Schedule,
    pub(super) landing: Schedule,
    pub(super) alpha_limit_rad: f64,
    pub(super) approach_alpha_rad: f64,
    /// Pounds of lift for each radian and unit of dynamic pressure, just below the limit.
    pub(super) lift_slope_ft2: f64,
    pub(super) max_calibrated_mps: f64,
    pub weight_lb: f64,
    /// What the throttle adds from idle to the detent, at the test height.
    pub(super) dry_thrust_lbf: f64,
}

/// Lift for each unit of dynamic pressure, at every hundredth of a radian from zero.
struct LiftCurve(Vec<f64>);

impl LiftCurve {
    fn measure(model: &FlightModel, mut airframe: Airframe) -> Self {
        let lift_ft2 = |step: i32| {
            let velocity_fps = Vec3::new(300.0, 0.0, 0.0);
            let angles_rad = Vec3::new(0.0, f64::from(step) * 0.01, 0.0);
            let at = Placement {
                height_ft: TEST_HEIGHT_FT,
                velocity_fps,
                angles_rad,
                ..Placement::default()
            };
            airframe.place(model, &at);
            airframe.signals()[S::Lift] / airframe.signals()[S::DynamicPressure]
        };
        Self((0..=45).map(lift_ft2).collect())
    }

    fn at(&self, alpha_rad: f64) -> f64 {
        self.0[(alpha_rad * 100.0).round() as usize]
    }

    /// Where the curve stops rising briskly.
    fn stall_rad(&self, slope_share: f64) -> f64 {
        let rise = |step: usize| self.0[step + 2] - self.0[step];
        (6..43).find(|&step| rise(step) < slope_share * rise(2)).unwrap_or(43) as f64 * 0.01
    }

    /// The equivalent speed at which this angle of attack carries the weight.
    fn speed_fps(&self, alpha_rad: f64, weight_lb: f64) -> f64 {
        (2.0 * weight_lb / (SEA_LEVEL_SLUG_FT3 * self.at(alpha_rad))).sqrt()
    }
}

impl Handling {
    pub fn learn(model: &FlightModel, tuning: &Tuning) -> Result<Self, TrimError> {
        let sizing = &tuning.envelope;
        let throttle = ThrottleRange::learn(model);
        let mut clean = Airframe::new(model);
        if clean.signals()[S::Fuel] == 0.0 {
            model.masses.load_fuel(clean.signals_mut(), model.masses.fuel_capacity_lb() / 2.0);
        }
        clean.place(model, &Placement { height_ft: TEST_HEIGHT_FT, ..Placement::default() });
        let weight_lb = clean.signals()[S::Weight];
        let mut landing = clean.clone();
        (landing.signals_mut()[S::Gear], landing.signals_mut()[S::Flaps]) = (1.0, 1.0);

        let lift = LiftCurve::measure(model, clean.clone());
        let stall_rad = lift.stall_rad(sizing.stall_slope_share);
        let alpha_limit_rad = (sizing.limit_alpha_share * stall_rad).min(sizing.limit_alpha_rad);
        let approach_alpha_rad =
            (sizing.approach_alpha_share * stall_rad).min(sizing.approach_alpha_rad);
        let stall_fps = lift.speed_fps(alpha_limit_rad, weight_lb);
        let approach_fps =
            LiftCurve::measure(model, landing.clone()).speed_fps(approach_alpha_rad, weight_lb);
        if !(stall_fps + approach_fps).is_finite() {
            return Err(TrimError::TooSlow);
        }

        let rig = Rig { model, sizing, throttle };
        let clean_tests = rig.test_speeds(&clean, stall_fps * 1.2, 8)?;
        let landing_tests = rig.test_speeds(&landing, approach_fps, 3);
        let landing_tests = landing_tests.unwrap_or_else(|_| clean_tests.clone());
        let top_fps = top_speed_fps(&clean_tests);
        let cruise_fps = (sizing.cruise_factor * stall_fps)
            .min(sizing.cruise_top_share * top_fps)
            .max(sizing.least_cruise_factor * stall_fps);
        let nearest = |test: &&Test| (test.calibrated_fps - cruise_fps).abs() as u32;
        let cruise = clean_tests.iter().min_by_key(nearest).unwrap_or(&clean_tests[0]);
        let natural_limit_g =
            if weight_lb > sizing.heavy_lb { sizing.heavy_load_g } else { sizing.light_load_g };
        let declared_mps = model.limits.calibrated_kt.map(|limit_kt| limit_kt * MPS_PER_KNOT);
        Ok(Self {
            envelope: Envelope {
                stall_mps: stall_fps * METRES_PER_FOOT,
                cruise_mps: cruise_fps * METRES_PER_FOOT,
                approach_mps: approach_fps * METRES_PER_FOOT,
                max_load_g: model.limits.load_g.unwrap_or(natural_limit_g).max(sizing.least_load_g),
                roll_rate_rad_s: cruise.gains.max_roll_rate_rad_s,
                climb_angle_rad: asin(cruise.full_g.clamp(0.01, 0.7)),
                fuel_capacity_kg: model.masses.fuel_capacity_lb() * KILOGRAMS_PER_POUND,
                afterburner_from: throttle.dry_lever,
            },
            throttle,
            take_off_trim: landing_tests[0].pitch_trim,
            tuning: tuning.clone(),
            clean: Schedule(clean_tests.iter().map(|test| test.gains).collect()),
            landing: Schedule(landing_tests.iter().map(|test| test.gains).collect()),
            alpha_limit_rad,
            approach_alpha_rad,
            lift_slope_ft2: (lift.at(alpha_limit_rad) - lift.at(0.05))
                / (alpha_limit_rad - 0.05).max(0.01),
            max_calibrated_mps: declared_mps
                .unwrap_or(sizing.top_speed_factor * top_fps * METRES_PER_FOOT),
            weight_lb,
            dry_thrust_lbf: (cruise.dry_g - cruise.idle_g).max(0.02) * weight_lb,
        })
    }

    pub(super) fn g_per_rad(&self, sensed: &Sensed<'_>) -> f64 {
        self.lift_slope_ft2 * sensed.pressure_psf / sensed.weight_lb
    }

    /// From 0 to 1. When slow, the g lags the nose so far that brisk gains would feed an oscillation.
    pub fn briskness(&self, sensed: &Sensed<'_>) -> f64 {
        let (slow_g, brisk_g) = (self.tuning.pitch.slow_g, self.tuning.pitch.brisk_g);
        ((self.g_per_rad(sensed) - slow_g) / (brisk_g - slow_g).max(0.1)).clamp(0.0, 1.0)
    }

    pub(super) fn gains(&self, sensed: &Sensed<'_>) -> Gains {
        let clean = self.clean.at(sensed.pressure_psf);
        if sensed.gear == 0.0 {
            clean
        } else {
            clean.towards(&self.landing.at(sensed.pressure_psf), sensed.gear)
        }
    }
}

/// What was found at one speed.
#[derive(Clone)]
struct Test {
    calibrated_fps: f64,
    gains: Gains,
    pitch_trim: f64,
    /// The level acceleration at idle, at the detent and at full throttle.
    idle_g: f64,
    dry_g: f64,
    full_g: f64,
}

struct Rig<'a> {
    model: &'a FlightModel,
    sizing: &'a AutopilotEnvelope,
    throttle: ThrottleRange,
}

impl Rig<'_> {
    /// Tests at speeds that rise by a quarter each, until the engines cannot keep up. Never empty.
    fn test_speeds(
        &self,
        airframe: &Airframe,
        slowest_fps: f64,
        most: usize,
    ) -> Result<Vec<Test>, TrimError> {
        let (mut tests, mut failure) = (Vec::<Test>::new(), TrimError::TooSlow);
        for calibrated_fps in
            std::iter::successors(Some(slowest_fps), |fps| Some(fps * 1.25)).take(most)
        {
            match self.test(airframe.clone(), calibrated_fps) {
                Ok(test) => tests.push(test),
                Err(error) => failure = error,
            }
            if matches!(&tests[..], [.., slower, faster] if faster.full_g < slower.full_g.min(0.0))
            {
                break;
            }
        }
        if tests.is_empty() { Err(failure) } else { Ok(tests) }
    }

    fn test(&self, mut airframe: Airframe, calibrated_fps: f64) -> Result<Test, TrimError> {
        let level = Level { height_ft: TEST_HEIGHT_FT, calibrated_fps, ..Level::default() };
        let mut trimmer = Trimmer::new(self.model, &mut airframe, level);
        let mut gain_g = |lever| Ok(trimmer.balance(self.throttle.command(lever))? / GRAVITY_FPS2);
        let (idle_g, dry_g, full_g) =
            (gain_g(0.0)?, gain_g(self.throttle.dry_lever)?, gain_g(1.0)?);
        // Dry thrust goes roughly as the square of the lever.
        gain_g(
            self.throttle.dry_lever * (idle_g / (idle_g - dry_g)).clamp(0.0, 1.0).sqrt().max(0.0),
        )?;
        let gains =
            measure(self.model, &airframe, self.sizing).ok_or(TrimError::NoPitchAuthority)?;
        let pitch_trim = airframe.signals()[S::PitchTrim];
        Ok(Test { calibrated_fps, gains, pitch_trim, idle_g, dry_g, full_g })
    }
}

fn top_speed_fps(tests: &[Test]) -> f64 {
    match tests {
        [.., slower, faster] if faster.full_g < 0.0 && slower.full_g > 0.0 => {
            let fraction = slower.full_g / (slower.full_g - faster.full_g);
            lerp(slower.calibrated_fps, faster.calibrated_fps, fraction)
        }
        _ => tests[tests.len() - 1].calibrated_fps,
    }
}
