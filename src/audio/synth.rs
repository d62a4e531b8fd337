//! The sounds themselves, from sines and filtered noise.

use std::f32::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

const RATE_HZ: u32 = 22_050;

/// What plays all the time, at a volume and speed that follow the flight.
#[derive(Clone, Copy)]
pub enum Loop {
    Turbine,
    Exhaust,
    Wind,
    Diesel,
    Searched,
    Tracked,
    Launched,
    PullUp,
}

impl Loop {
    pub const ALL: [Self; 8] = [
        Self::Turbine,
        Self::Exhaust,
        Self::Wind,
        Self::Diesel,
        Self::Searched,
        Self::Tracked,
        Self::Launched,
        Self::PullUp,
    ];

    /// Every tone has a whole number of cycles in its loop, so the join does not click.
    pub fn sound(self) -> StaticSoundData {
        let (mut low, mut high) = (Rumble::below(140.0), Rumble::below(1100.0));
        match self {
            Self::Turbine => sound(3.0, |t| {
                0.35 * sine(1630.0, t)
                    + 0.2 * sine(2447.0, t)
                    + 0.25 * sine(409.0, t)
                    + 0.5 * high.next()
            }),
            Self::Exhaust => sound(5.0, |_| low.next() + 0.2 * high.next()),
            Self::Wind => sound(4.0, |_| high.next()),
            Self::Diesel => {
                sound(2.0, |t| (0.6 + 0.4 * sine(19.0, t)) * (low.next() + 0.4 * sine(57.0, t)))
            }
            Self::Searched => sound(4.0, |t| beep(t, 0.09) * sine(900.0, t)),
            Self::Tracked => sound(0.4, |t| beep(t, 0.25) * sine(1250.0, t)),
            Self::Launched => {
                sound(0.2, |t| beep(t % 0.1, 0.1) * sine(if t < 0.1 { 1800.0 } else { 1400.0 }, t))
            }
            Self::PullUp => sound(0.6, |t| beep(t, 0.45) * sine(400.0 + 600.0 * t, t)),
        }
    }
}

pub fn boom() -> StaticSoundData {
    let (mut low, mut crack) = (Rumble::below(70.0), Rumble::below(900.0));
    sound(3.5, |t| (2.2 * low.next() * (-1.6 * t).exp() + crack.next() * (-9.0 * t).exp()).tanh())
}

pub fn thump() -> StaticSoundData {
    let mut knock = Rumble::below(500.0);
    sound(0.4, |t| (0.7 * sine(65.0, t) + knock.next()).tanh() * (-16.0 * t).exp())
}

pub fn from_samples(sample_rate: u32, samples: impl Iterator<Item = f32>) -> StaticSoundData {
    let frames = samples.map(Frame::from_mono).collect();
    StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None }
}

/// `sample` is given the time in seconds.
fn sound(length_s: f32, sample: impl FnMut(f32) -> f32) -> StaticSoundData {
    let times_s = (0..(length_s * RATE_HZ as f32) as u32).map(|at| at as f32 / RATE_HZ as f32);
    from_samples(RATE_HZ, times_s.map(sample))
}

fn sine(frequency_hz: f32, time_s: f32) -> f32 {
    (TAU * frequency_hz * time_s).sin()
}

/// On for the first `length_s`, with soft edges.
fn beep(time_s: f32, length_s: f32) -> f32 {
    (time_s.min(length_s - time_s) / 0.008).clamp(0.0, 1.0)
}

/// White noise through two low-pass stages, at about the same loudness for any cut-off.
struct Rumble {
    bits: u32,
    share: f32,
    stages: [f32; 2],
}

impl Rumble {
    fn below(cut_off_hz: f32) -> Self {
        Self {
            bits: cut_off_hz.to_bits(),
            share: TAU * cut_off_hz / RATE_HZ as f32,
            stages: [0.0; 2],
        }
    }

    fn next(&mut self) -> f32 {
        self.bits = self.bits.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.bits as i32 as f32 / i32::MAX as f32;
        self.stages[0] += self.share * (white - self.stages[0]);
        self.stages[1] += self.share * (self.stages[0] - self.stages[1]);
        self.stages[1] / self.share.sqrt()
    }
}
