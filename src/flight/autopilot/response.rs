//! How an aircraft answers its controls, measured with a small step on each.

use super::tuning::AutopilotEnvelope;
use super::{Controls, Sensed};
use crate::flight::physics::{Airframe, FlightModel, Signal as S};
use crate::flight::program::limit;
use crate::geo::math::lerp;
use crate::geo::{TICK_S, Vec3};

const STEP: f64 = 0.04;
const TICKS_A_SAMPLE: u32 = 12;
const SAMPLE_S: f64 = TICKS_A_SAMPLE as f64 * TICK_S;

/// The control travel that gives one unit of each effect.
#[derive(Clone, Copy, Debug)]
pub struct Gains {
    pressure_psf: f64,
    pub stick_per_g: f64,
    pub stick_per_pitch_acceleration: f64,
    /// The g that is gained for each part by which the speed grows, with the stick left alone.
    pub g_per_speed_fraction: f64,
    pub stick_per_roll_rate: f64,
    pub stick_per_roll_acceleration: f64,
    pub pedal_per_yaw_acceleration: f64,
    /// How hard the autopilot may roll.
    pub max_roll_rate_rad_s: f64,
    pub max_roll_acceleration_rad_s2: f64,
}

impl Gains {
    pub fn towards(&self, other: &Self, fraction: f64) -> Self {
        let mix = |part: fn(&Self) -> f64| lerp(part(self), part(other), fraction);
        Self {
            pressure_psf: mix(|it| it.pressure_psf),
            stick_per_g: mix(|it| it.stick_per_g),
            stick_per_pitch_acceleration: mix(|it| it.stick_per_pitch_acceleration),
            g_per_speed_fraction: mix(|it| it.g_per_speed_fraction),
            stick_per_roll_rate: mix(|it| it.stick_per_roll_rate),
            stick_per_roll_acceleration: mix(|it| it.stick_per_roll_acceleration),
            pedal_per_yaw_acceleration: mix(|it| it.pedal_per_yaw_acceleration),
            max_roll_rate_rad_s: mix(|it| it.max_roll_rate_rad_s),
            max_roll_acceleration_rad_s2: mix(|it| it.max_roll_acceleration_rad_s2),
        }
    }
}

/// Gains at rising dynamic pressures. Never empty.
#[derive(Debug)]
pub struct Schedule(pub Vec<Gains>);

impl Schedule {
    pub fn at(&self, pressure_psf: f64) -> Gains {
        let above = self.0.partition_point(|gains| gains.pressure_psf < pressure_psf);
        match (above.checked_sub(1).map(|below| &self.0[below]), self.0.get(above)) {
            (Some(low), Some(high)) => {
                // A surface's power goes as the pressure, so gains are linear in its inverse.
                let fraction = (1.0 - low.pressure_psf / pressure_psf)
                    / (1.0 - low.pressure_psf / high.pressure_psf);
                low.towards(high, fraction)
            }
            (Some(&fastest), None) => {
                let easing = fastest.pressure_psf / pressure_psf;
                Gains {
                    stick_per_pitch_acceleration: fastest.stick_per_pitch_acceleration * easing,
                    stick_per_roll_acceleration: fastest.stick_per_roll_acceleration * easing,
                    pedal_per_yaw_acceleration: fastest.pedal_per_yaw_acceleration * easing,
                    ..fastest
                }
            }
            _ => self.0[0],
        }
    }
}

/// Body rates and g, ten times a second.
type Trace = Vec<(Vec3, f64)>;

/// `None` if the stick does not pitch or roll the aircraft.
pub fn measure(
    model: &FlightModel,
    trimmed: &Airframe,
    sizing: &AutopilotEnvelope,
) -> Option<Gains> {
    let s = trimmed.signals();
    let centred = Controls { roll: s[S::Aileron], pedals: -s[S::Rudder], ..Controls::default() };
    let undisturbed = fly(model, trimmed.clone(), centred, 30);
    let response = |airframe: Airframe, controls, samples| -> Trace {
        let flown = fly(model, airframe, controls, samples).into_iter().zip(&undisturbed);
        flown.map(|(it, base)| ((it.0 - base.0) / STEP, (it.1 - base.1) / STEP)).collect()
    };
    let pitch = response(trimmed.clone(), Controls { pitch: STEP, ..centred }, 30);
    let roll = response(trimmed.clone(), Controls { roll: centred.roll + STEP, ..centred }, 16);
    let yaw = response(trimmed.clone(), Controls { pedals: centred.pedals + STEP, ..centred }, 6);
    // A headwind adds speed without touching anything else.
    let mut faster = trimmed.clone();
    faster.signals_mut()[S::WindNorth] -= STEP * s[S::TrueSpeed];
    let hurried = response(faster, centred, 30);

    let mean = |part: &[(Vec3, f64)], of: fn(&(Vec3, f64)) -> f64| {
        part.iter().map(of).sum::<f64>() / part.len() as f64
    };
    let (roll_rate, roll_acceleration) =
        (mean(&roll[10..], |it| it.0.x), peak_acceleration(&roll, 0));
    let upset_g = roll[..4].iter().map(|it| it.1.abs()).fold(0.0, f64::max);
    let usable_stick =
        limit(sizing.rolling_upset_g / upset_g, sizing.least_stick_share, sizing.most_stick_share);
    let gains = Gains {
        pressure_psf: s[S::DynamicPressure],
        stick_per_g: 1.0 / mean(&pitch[18..], |it| it.1),
        stick_per_pitch_acceleration: 1.0 / peak_acceleration(&pitch, 1),
        g_per_speed_fraction: mean(&hurried[18..], |it| it.1)
            .clamp(0.0, sizing.most_speed_effect_g),
        stick_per_roll_rate: 1.0 / roll_rate,
        stick_per_roll_acceleration: 1.0 / roll_acceleration,
        max_roll_rate_rad_s: (usable_stick * roll_rate.abs()).min(sizing.most_roll_rad_s),
        max_roll_acceleration_rad_s2: limit(
            usable_stick * usable_stick * roll_acceleration.abs(),
            sizing.least_roll_rad_s2,
            sizing.most_roll_rad_s2,
        ),
        pedal_per_yaw_acceleration: (1.0 / peak_acceleration(&yaw, 2))
            .clamp(-sizing.most_pedal_s2, sizing.most_pedal_s2),
    };
    let pitches = gains.stick_per_g * gains.stick_per_pitch_acceleration;
    let rolls = gains.stick_per_roll_rate * gains.stick_per_roll_acceleration;
    [pitches, rolls].iter().all(|it| (0.0..1e4).contains(it)).then_some(gains)
}

fn fly(model: &FlightModel, mut airframe: Airframe, controls: Controls, samples: usize) -> Trace {
    controls.apply(airframe.signals_mut());
    let sample = |_| {
        let sensed = Sensed::read(&airframe, model, Vec3::zeros(), 0.0);
        let sample = (sensed.rates_rad_s, sensed.load_g);
        (0..TICKS_A_SAMPLE).for_each(|_| airframe.step(model));
        sample
    };
    (0..samples).map(sample).collect()
}

/// In the first half second, before the aircraft's own stability has answered.
fn peak_acceleration(trace: &Trace, axis: usize) -> f64 {
    let changes = trace[..6].windows(2).map(|pair| (pair[1].0[axis] - pair[0].0[axis]) / SAMPLE_S);
    changes
        .reduce(|peak, change| if change * peak.signum() > peak.abs() { change } else { peak })
        .unwrap_or(0.0)
}
