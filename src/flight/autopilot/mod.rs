//! Flies any aircraft through its own stick, pedals and throttle, and shares them with the pilot.

mod guidance;
mod gusts;
mod handling;
mod inner;
mod response;
mod sensed;
mod speed;
pub mod tuning;

use guidance::Margins;
use gusts::Gusts;
pub use handling::Handling;
use inner::{Pitch, Roll};
use response::Gains;
pub use sensed::Sensed;
use serde::Serialize;
use tuning::Tuning;

use super::physics::Signal as S;
use super::program::limit;
use crate::geo::{TICK_S, wrap_pi};
use crate::seat::{Holds, LateralHold, VerticalHold};

pub const TICKS_BETWEEN_UPDATES: u64 = 4;
const UPDATE_S: f64 = TICKS_BETWEEN_UPDATES as f64 * TICK_S;

/// Positive is nose up, right roll and right yaw.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Controls {
    pub pitch: f64,
    pub roll: f64,
    pub pedals: f64,
    pub throttle: f64,
}

impl Controls {
    /// Sets all but the throttle, whose range differs between aircraft.
    pub fn apply(&self, signals: &mut [f64]) {
        (signals[S::Elevator], signals[S::Aileron]) = (-self.pitch, self.roll);
        (signals[S::Rudder], signals[S::Steering]) = (-self.pedals, self.pedals);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
enum Mode {
    #[default]
    Hand,
    Air,
    Ground,
}

/// One control, which moves smoothly through a change of mode.
#[derive(Clone, Debug, Default, Serialize)]
struct Channel {
    mode: Mode,
    position: f64,
    fading: f64,
}

impl Channel {
    fn pass(&mut self, mode: Mode, wanted: f64, fade_s: f64) -> f64 {
        let wanted = limit(wanted, -1.0, 1.0);
        if mode != self.mode {
            (self.mode, self.fading) = (mode, self.position - wanted);
        }
        self.fading *=
            if self.fading.abs() < 1e-9 { 0.0 } else { (1.0 - UPDATE_S / fade_s).max(0.0) };
        self.position = limit(wanted + self.fading, -1.0, 1.0);
        self.position
    }

    /// Between updates, a control that is flown by hand still follows the hand.
    fn follow(&mut self, by_hand: f64) -> f64 {
        if self.mode == Mode::Hand {
            self.position = limit(limit(by_hand, -1.0, 1.0) + self.fading, -1.0, 1.0);
        }
        self.position
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Autopilot {
    pub holds: Holds,
    /// The pilot's own stick and pedals, and the throttle lever, which the speed hold moves too.
    pub hands: Controls,
    /// Where the pilot has put the throttle since the last update.
    pub moved_throttle: Option<f64>,
    gusts: Gusts,
    pitch: Pitch,
    roll: Roll,
    pitch_channel: Channel,
    roll_channel: Channel,
    pedal_channel: Channel,
}

impl Autopilot {
    pub fn trimmed(controls: Controls) -> Self {
        let mut autopilot = Self::default();
        autopilot.hands.throttle = controls.throttle;
        (autopilot.roll.trim, autopilot.roll_channel.position) = (controls.roll, controls.roll);
        (autopilot.roll.pedal_trim, autopilot.pedal_channel.position) =
            (controls.pedals, controls.pedals);
        autopilot
    }

    pub fn throttle(&self) -> f64 {
        self.moved_throttle
            .filter(|_| self.holds.calibrated_mps.is_none())
            .unwrap_or(self.hands.throttle)
    }

    pub fn update(&mut self, handling: &Handling, sensed: &Sensed<'_>) -> Controls {
        self.hands.throttle = self.throttle();
        self.moved_throttle = None;
        self.pitch.gust_g = self.gusts.load_g(handling, sensed);
        let held_mps = self.holds.calibrated_mps.map(|held_mps| finite_or(held_mps, 0.0));
        let spare_g =
            held_mps.map_or(0.0, |_| speed::spare_thrust_g(self.hands.throttle, handling, sensed));
        let (gains, margins) =
            (handling.gains(sensed), Margins::new(handling, sensed, spare_g, held_mps));
        if let Some(held_mps) = held_mps {
            self.hands.throttle =
                speed::move_lever(self.hands.throttle, held_mps, handling, sensed, &margins);
        }
        let bank_rad =
            self.holds.lateral.map(|hold| guidance::bank_rad(hold, handling, sensed, &margins));
        let bank_rad = bank_rad.map(|bank_rad| finite_or(wrap_pi(bank_rad), 0.0));
        let (roll, pedals) = self.lateral(bank_rad, &handling.tuning, &gains, sensed);
        let pitch = self.vertical(bank_rad, handling, &gains, sensed, &margins);
        Controls { pitch, roll, pedals, throttle: self.hands.throttle }
    }

    /// The controls in a tick that has no update.
    pub fn follow_hands(&mut self) -> Controls {
        Controls {
            pitch: self.pitch_channel.follow(self.pitch.trim + self.hands.pitch),
            roll: self.roll_channel.follow(self.roll.trim + self.hands.roll),
            pedals: self.pedal_channel.follow(self.roll.pedal_trim + self.hands.pedals),
            throttle: self.hands.throttle,
        }
    }

    fn lateral(
        &mut self,
        bank_rad: Option<f64>,
        tuning: &Tuning,
        gains: &Gains,
        sensed: &Sensed<'_>,
    ) -> (f64, f64) {
        let mode = mode(bank_rad.is_some(), sensed);
        if mode != self.roll_channel.mode {
            self.roll.engage(sensed);
        }
        let (roll, pedals) = match (bank_rad, self.holds.lateral) {
            (Some(bank_rad), _) if mode == Mode::Air => {
                let roll = self.roll.fly(bank_rad, &tuning.roll, gains, sensed);
                (roll, self.roll.coordinate(&tuning.yaw, gains, sensed))
            }
            (_, Some(hold)) => {
                let heading_rad = match hold {
                    LateralHold::Heading { heading_rad, .. } => heading_rad,
                    LateralHold::Track { track_rad, .. } => track_rad,
                    LateralHold::Bank { .. } | LateralHold::Orbit { .. } => sensed.heading_rad(),
                };
                let wheels = &tuning.wheels;
                let levelling = -wheels.level_stiffness_per_s2 * sensed.down.y
                    - wheels.level_damping_per_s * sensed.rates_rad_s.x;
                (
                    levelling * gains.stick_per_roll_acceleration,
                    self.roll.steer(finite_or(heading_rad, 0.0), wheels, sensed),
                )
            }
            (_, None) => {
                (self.roll.trim + self.hands.roll, self.roll.pedal_trim + self.hands.pedals)
            }
        };
        let fade_s = tuning.fade_s;
        (self.roll_channel.pass(mode, roll, fade_s), self.pedal_channel.pass(mode, pedals, fade_s))
    }

    fn vertical(
        &mut self,
        bank_rad: Option<f64>,
        handling: &Handling,
        gains: &Gains,
        sensed: &Sensed<'_>,
        margins: &Margins,
    ) -> f64 {
        let mode = mode(self.holds.vertical.is_some(), sensed);
        if mode != self.pitch_channel.mode {
            self.pitch.engage(sensed);
        }
        let stick = match self.holds.vertical {
            None => self.pitch.trim + self.hands.pitch,
            Some(hold) if mode == Mode::Air => {
                let load_g = guidance::load_g(hold, handling, sensed, margins, bank_rad);
                self.pitch.fly(finite_or(load_g, 1.0), handling, gains, sensed)
            }
            Some(hold) => {
                let wheels = &handling.tuning.wheels;
                let climbing = match hold {
                    VerticalHold::Load { load_g } => load_g > 1.0,
                    VerticalHold::FlightPath { angle_rad, .. } => angle_rad > 0.0,
                    VerticalHold::Altitude { altitude_m } => {
                        altitude_m > sensed.position_m.z + wheels.take_off_above_m
                    }
                };
                let loading = (sensed.weight_lb / handling.weight_lb).sqrt();
                let fast_enough = sensed.calibrated_mps
                    > wheels.rotation_speed_share * loading * handling.envelope.approach_mps;
                self.pitch.roll_along(climbing && fast_enough, handling, gains, sensed)
            }
        };
        self.pitch_channel.pass(mode, stick, handling.tuning.fade_s)
    }
}

/// An absurd hold must not poison the integrators.
fn finite_or(value: f64, otherwise: f64) -> f64 {
    if value.is_finite() { value } else { otherwise }
}

fn mode(held: bool, sensed: &Sensed<'_>) -> Mode {
    match (held, sensed.on_ground) {
        (false, _) => Mode::Hand,
        (true, false) => Mode::Air,
        (true, true) => Mode::Ground,
    }
}
