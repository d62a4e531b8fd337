//! A bare test flight for comparison with JSBSim: a trim at 0 N 0 E, then scripted commands with
//! no autopilot. Units and signs are JSBSim's.

use serde::{Deserialize, Serialize};

use super::physics::{Airframe, FlightModel, Signal as S};
use super::trim::{Level, TrimError, Trimmer};
use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use crate::geo::{TICKS_PER_S, Vec3, wrap_two_pi};

pub const STEPS_A_SAMPLE: u32 = TICKS_PER_S / 10;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TestPoint {
    pub altitude_ft: f64,
    pub kcas: f64,
    pub heading_deg: f64,
}

/// Offsets from trim that hold from `time_s` until the next input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    pub time_s: f64,
    /// Positive is nose down.
    pub elevator: f64,
    /// Positive rolls right.
    pub aileron: f64,
    /// Positive yaws left.
    pub rudder: f64,
    pub throttle: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub time_s: f64,
    pub elevator_cmd: f64,
    pub aileron_cmd: f64,
    pub rudder_cmd: f64,
    pub throttle_cmd: f64,
    pub altitude_ft: f64,
    pub tas_fps: f64,
    pub alpha_rad: f64,
    pub beta_rad: f64,
    pub phi_rad: f64,
    pub theta_rad: f64,
    pub psi_rad: f64,
    pub p_rad_s: f64,
    pub q_rad_s: f64,
    pub r_rad_s: f64,
    /// On the plane that touches the Earth at the start.
    pub north_ft: f64,
    pub east_ft: f64,
}

#[derive(Clone)]
pub struct TestFlight<'a> {
    model: &'a FlightModel,
    airframe: Airframe,
    trim: Input,
    start_ft: Vec3,
    /// Those still to come, in order of time.
    inputs: &'a [Input],
}

impl<'a> TestFlight<'a> {
    pub fn trim(model: &'a FlightModel, point: TestPoint) -> Result<Self, TrimError> {
        let mut airframe = Airframe::new(model);
        // The sea gives ground effect, as in JSBSim, but a flight that reaches it goes on.
        airframe.ground_height_ft = 0.0;
        let level = Level {
            height_ft: point.altitude_ft,
            calibrated_fps: point.kcas * MPS_PER_KNOT / METRES_PER_FOOT,
            heading_rad: point.heading_deg.to_radians(),
            ..Level::default()
        };
        Trimmer::new(model, &mut airframe, level).trim(1.0)?;
        let s = airframe.signals_mut();
        (s[S::Scripted], s[S::StickReleased]) = (1.0, 1.0);
        let (aileron, rudder, throttle) = (s[S::Aileron], s[S::Rudder], s[S::Throttle]);
        Ok(Self {
            model,
            trim: Input { aileron, rudder, throttle, ..Input::default() },
            start_ft: airframe.earth_position_ft(model),
            airframe,
            inputs: &[],
        })
    }

    /// The inputs must be in order of time.
    pub fn with_inputs(mut self, inputs: &'a [Input]) -> Self {
        self.inputs = inputs;
        self.obey(0.0);
        self
    }

    /// The time and name of the first input that its control cannot follow to the end.
    pub fn first_stop(&self, inputs: &[Input]) -> Option<(f64, &'static str)> {
        let trim = self.trim;
        inputs.iter().find_map(|input| {
            let commands = [
                ("elevator", input.elevator, -1.0),
                ("aileron", trim.aileron + input.aileron, -1.0),
                ("rudder", trim.rudder + input.rudder, -1.0),
                ("throttle", trim.throttle + input.throttle, 0.0),
            ];
            let past =
                |(_, command, lowest): &(_, f64, f64)| !(lowest - 1e-3..=1.001).contains(command);
            Some((input.time_s, commands.into_iter().find(past)?.0))
        })
    }

    pub fn airframe(&self) -> &Airframe {
        &self.airframe
    }

    /// As in JSBSim, a step first moves the aircraft on to its time, and then reads the commands.
    #[inline]
    pub fn step(&mut self) {
        let step = self.airframe.steps() + 1;
        self.obey(step as f64 * self.model.step_s);
        self.airframe.signals_mut()[S::Luck] = step as f64;
        self.airframe.step(self.model);
        self.airframe.signals_mut()[S::StickReleased] = 1.0;
    }

    fn obey(&mut self, time_s: f64) {
        const ROUNDING_S: f64 = 1e-9;
        while let [input, later @ ..] = self.inputs
            && input.time_s <= time_s + ROUNDING_S
        {
            let (s, trim) = (self.airframe.signals_mut(), self.trim);
            s[S::Elevator] = input.elevator.clamp(-1.0, 1.0);
            s[S::Aileron] = (trim.aileron + input.aileron).clamp(-1.0, 1.0);
            s[S::Rudder] = (trim.rudder + input.rudder).clamp(-1.0, 1.0);
            s[S::Throttle] = (trim.throttle + input.throttle).clamp(0.0, 1.0);
            s[S::StickReleased] = 0.0;
            self.inputs = later;
        }
    }

    /// The present sample, and then one every tenth of a second, for as long as the state is finite.
    pub fn samples(mut self) -> impl Iterator<Item = Sample> {
        std::iter::once(self.sample()).chain(std::iter::from_fn(move || {
            (0..STEPS_A_SAMPLE).for_each(|_| self.step());
            self.airframe.is_finite().then(|| self.sample())
        }))
    }

    pub fn sample(&self) -> Sample {
        let (s, angles_rad) = (self.airframe.signals(), self.airframe.angles_rad());
        let travelled_ft = self.airframe.earth_position_ft(self.model) - self.start_ft;
        let [elevator_cmd, aileron_cmd, rudder_cmd, throttle_cmd] =
            self.model.gauges.commands.map(|command| s[command]);
        Sample {
            time_s: self.airframe.steps() as f64 / f64::from(TICKS_PER_S),
            elevator_cmd,
            aileron_cmd,
            rudder_cmd,
            throttle_cmd,
            altitude_ft: s[S::Height],
            tas_fps: s[S::TrueSpeed],
            alpha_rad: s[S::Alpha],
            beta_rad: s[S::Beta],
            phi_rad: angles_rad.x,
            theta_rad: angles_rad.y,
            psi_rad: wrap_two_pi(angles_rad.z),
            p_rad_s: s[S::P],
            q_rad_s: s[S::Q],
            r_rad_s: s[S::R],
            north_ft: travelled_ft.z,
            east_ft: travelled_ft.y,
        }
    }
}
