//! Finds steady, level flight: no rates relative to the Earth, and no accelerations.

use nalgebra::{SMatrix, SVector};
use thiserror::Error;

use super::physics::atmosphere::Air;
use super::physics::{Airframe, FlightModel, Placement, Signal as S, Vectors};
use crate::geo::math::{asin, atan, sin, sincos, tan};
use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use crate::geo::{LatLon, Vec3};

/// In feet or radians a second squared.
const TOLERANCE: f64 = 1e-6;
const HEIGHTS_FT: std::ops::RangeInclusive<f64> = -2_000.0..=150_000.0;
const SPEEDS_KT: std::ops::RangeInclusive<f64> = 10.0..=2_000.0;

/// Angle of attack, pitch trim, bank, aileron and rudder.
type Unknowns = SVector<f64, 5>;
const LOWEST: Unknowns = Unknowns::new(-0.3, -1.0, -0.5, -1.0, -1.0);
const HIGHEST: Unknowns = Unknowns::new(0.6, 1.0, 0.5, 1.0, 1.0);

#[derive(Clone, Debug, Error, PartialEq)]
pub enum TrimError {
    #[error("the height must be from -2,000 to 150,000 ft, and the speed from 10 to 2,000 kt")]
    OutOfRange,
    #[error("too slow for this height and weight: the wing cannot hold the aircraft up")]
    TooSlow,
    #[error("the pitch control runs out before it can balance the aircraft")]
    NoPitchAuthority,
    #[error("the aileron and rudder cannot hold the aircraft straight")]
    NoLateralAuthority,
    #[error("at full throttle the drag still exceeds the thrust by {0:.1} lbf")]
    TooLittleThrust(f64),
    #[error("at idle the thrust still exceeds the drag by {0:.1} lbf")]
    TooMuchThrust(f64),
    #[error("the thrust needed falls in a jump, such as that from full dry power to afterburner")]
    ThrustJumps,
    #[error("the engines have no fuel")]
    NoFuel,
    #[error("the aircraft's equations do not give finite numbers here")]
    NotFinite,

    #[error("the aircraft cannot stand on its wheels")]
    CannotStand,
}

/// The flight to be trimmed for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    pub place: LatLon,
    pub height_ft: f64,
    pub calibrated_fps: f64,
    /// True.
    pub heading_rad: f64,
}

pub struct Trimmer<'a> {
    model: &'a FlightModel,
    pub airframe: &'a mut Airframe,
    level: Level,
    true_fps: f64,
    unknowns: Unknowns,
    /// While integrators are being wound, the state from which every attempt starts.
    unwound: Option<Airframe>,
}

impl<'a> Trimmer<'a> {
    /// The airframe's levers, load and wind are kept as they are.
    pub fn new(model: &'a FlightModel, airframe: &'a mut Airframe, level: Level) -> Self {
        // Files switch flaps below round speeds, and rounding must not put 250 kt below 250 kt.
        let true_fps = Air::at(level.height_ft).true_fps(level.calibrated_fps) * (1.0 + 1e-13);
        Self { model, airframe, level, true_fps, unknowns: Self::first_guess(), unwound: None }
    }

    fn first_guess() -> Unknowns {
        Unknowns::new(0.05, 0.0, 0.0, 0.0, 0.0)
    }

    /// Leaves the airframe in trim, with a throttle command between 0 and `full_throttle`.
    pub fn trim(mut self, full_throttle: f64) -> Result<(), TrimError> {
        let speed_kt = self.level.calibrated_fps * METRES_PER_FOOT / MPS_PER_KNOT;
        if !HEIGHTS_FT.contains(&self.level.height_ft) || !SPEEDS_KT.contains(&speed_kt) {
            return Err(TrimError::OutOfRange);
        }
        // Bisection, since thrust can jump. Thrust helps to lift, so a failure asks for more.
        let (mut low, mut high) = (0.0, full_throttle);
        for _ in 0..48 {
            let middle = (low + high) / 2.0;
            match self.balance(middle) {
                Ok(gain_fps2) if gain_fps2.abs() < TOLERANCE / 10.0 => return Ok(()),
                Ok(gain_fps2) if gain_fps2 > 0.0 => high = middle,
                _ => low = middle,
            }
        }
        let excess_lbf = self.balance(high)? * self.airframe.mass_slug();
        let signals = self.airframe.signals();
        Err(if self.model.turbines.iter().any(|turbine| signals[turbine.running] == 0.0) {
            TrimError::NoFuel
        } else if excess_lbf < 0.0 {
            TrimError::TooLittleThrust(-excess_lbf)
        } else if low == 0.0 {
            TrimError::TooMuchThrust(excess_lbf)
        } else {
            self.balance(low)?;
            TrimError::ThrustJumps
        })
    }

    /// Trims all but the speed, at this throttle command. Returns the acceleration along the path.
    pub fn balance(&mut self, throttle: f64) -> Result<f64, TrimError> {
        self.airframe.signals_mut()[S::Throttle] = throttle;
        let outcome = self.solve();
        if outcome == Err(TrimError::NoPitchAuthority) {
            self.wind_integrators().ok_or(TrimError::NoPitchAuthority)
        } else {
            outcome
        }
    }

    /// Some control laws reach their surfaces only through integrators. Each round solves with a
    /// second's integration and keeps it, until the commands ask for no more.
    fn wind_integrators(&mut self) -> Option<f64> {
        let original = self.airframe.clone();
        let mut outcome = None;
        for _ in 0..12 {
            let before = self.unknowns;
            self.unwound = Some(self.airframe.clone());
            outcome = self.solve().ok();
            if outcome.is_none() || (self.unknowns - before).amax() < TOLERANCE {
                break;
            }
        }
        self.unwound = None;
        if outcome.is_none() {
            *self.airframe = original;
        }
        outcome
    }

    fn solve(&mut self) -> Result<f64, TrimError> {
        let mut errors = self.errors(self.unknowns);
        for _ in 0..40 {
            if errors.amax() < TOLERANCE / 1000.0 {
                break;
            }
            let Some(better) = self.improve(errors) else { break };
            errors = better;
        }
        let errors = self.errors(self.unknowns);
        if errors.iter().all(|error| error.abs() < TOLERANCE / 10.0) {
            let signals = self.airframe.signals();
            return Ok(signals.vector(S::UDot).dot(&signals.vector(S::AirU)) / self.true_fps);
        }
        let failure = self.diagnose(errors);
        self.unknowns = Self::first_guess();
        Err(failure)
    }

    /// One step of Newton's method, shortened until it helps.
    fn improve(&mut self, errors: Unknowns) -> Option<Unknowns> {
        const NUDGE: f64 = 1e-6;
        // An error in a moment weighs as much as the force error that it soon leads to.
        let weights = Unknowns::new(0.02, 1.0, 0.02, 1.0, 1.0);
        let mut slopes = SMatrix::<f64, 5, 5>::zeros();
        for index in 0..5 {
            let mut nudged = self.unknowns;
            let nudge = if nudged[index] > 0.0 { -NUDGE } else { NUDGE };
            nudged[index] += nudge;
            slopes.set_column(
                index,
                &((self.errors(nudged) - errors).component_mul(&weights) / nudge),
            );
        }
        // The small damping lets the search ignore a control that does nothing.
        let normal = slopes.transpose() * slopes + SMatrix::identity() * 1e-10;
        let weighted = errors.component_mul(&weights);
        let mut step = normal.cholesky()?.solve(&(slopes.transpose() * -weighted));
        step /= (step[0].abs() / 0.1).max(step.amax() / 0.5).max(1.0);
        for _ in 0..8 {
            let tried = (self.unknowns + step).sup(&LOWEST).inf(&HIGHEST);
            let tried_errors = self.errors(tried);
            if tried_errors.component_mul(&weights).norm() < weighted.norm() {
                self.unknowns = tried;
                return Some(tried_errors);
            }
            step /= 2.0;
        }
        None
    }

    /// Accelerations across the path and in pitch, then sideways and in roll and yaw.
    fn errors(&mut self, unknowns: Unknowns) -> Unknowns {
        let [alpha, pitch_trim, bank, aileron, rudder] = unknowns.into();
        if let Some(unwound) = &self.unwound {
            self.airframe.clone_from(unwound);
        }
        let signals = self.airframe.signals_mut();
        (signals[S::PitchTrim], signals[S::Aileron], signals[S::Rudder]) =
            (pitch_trim, aileron, rudder);
        let winding_s = f64::from(self.unwound.is_some());
        self.airframe.place_winding(self.model, &self.placement(alpha, bank), winding_s);
        let (signals, (sin, cos)) = (self.airframe.signals(), sincos(alpha));
        let sinking = signals[S::WDot] * cos - signals[S::UDot] * sin;
        Unknowns::new(
            sinking,
            signals[S::QDot],
            signals[S::VDot],
            signals[S::PDot],
            signals[S::RDot],
        )
    }

    /// Level, with no sideslip, and the nose on the heading.
    fn placement(&self, alpha_rad: f64, bank_rad: f64) -> Placement {
        let (sin_alpha, (sin_bank, cos_bank)) = (sin(alpha_rad), sincos(bank_rad));
        let pitch_rad = atan(tan(alpha_rad) * cos_bank);
        let drift_rad = asin(-sin_alpha * sin_bank);
        let (east, north) = sincos(self.level.heading_rad + drift_rad);
        let wind_fps = self.airframe.signals().vector(S::WindNorth);
        Placement {
            place: self.level.place,
            height_ft: self.level.height_ft,
            velocity_fps: Vec3::new(north, east, 0.0) * self.true_fps + wind_fps,
            angles_rad: Vec3::new(bank_rad, pitch_rad, self.level.heading_rad),
            body_rates_rad_s: Vec3::zeros(),
        }
    }

    fn diagnose(&mut self, errors: Unknowns) -> TrimError {
        if !errors.sum().is_finite() {
            return TrimError::NotFinite;
        }

        if errors[0].abs().max(errors[1].abs()) < errors.fixed_rows::<3>(2).amax() {
            return TrimError::NoLateralAuthority;
        }
        let pitch_trim = self.unknowns[1];
        let mut alphas = (0..30).map(|step| f64::from(step) * HIGHEST[0] / 30.0);
        if self.airframe.signals()[S::Alpha] > 0.0
            && alphas
                .all(|alpha| self.errors(Unknowns::new(alpha, pitch_trim, 0.0, 0.0, 0.0))[0] > 0.0)
        {
            return TrimError::TooSlow;
        }
        TrimError::NoPitchAuthority
    }
}
