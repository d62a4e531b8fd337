//! What an aircraft needs of a runway, found by flying a copy of it as it stands on its wheels.

use super::physics::Signal as S;
use super::trim::{Level, Trimmer};
use super::{Aircraft, Start, Surroundings};
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{DiceKey, Seed, TICKS_PER_S, Vec3, horizontal_m};
use crate::seat::{FlightData, Holds, LateralHold, Levers, VerticalHold};

const LONGEST_S: u32 = 180;
const LOOKS_PER_S: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct TakeOff {
    /// From a standstill to the height that was asked for.
    pub distance_m: f64,
    pub fuel_kg: f64,
}

impl Aircraft {
    /// Its weight, in multiples of that for which its envelope is given.
    pub fn loading(&self) -> f64 {
        self.airframe.signals()[S::Weight] / self.model.handling.weight_lb
    }

    /// `None` if it never gets `height_m` off the ground.
    pub fn try_take_off(&self, headwind_mps: f64, climb: Holds, height_m: f64) -> Option<TakeOff> {
        let mut trial = self.rolling(&self.trial_start(headwind_mps), 0.0);
        trial.set_levers(Levers { gear_down: true, flaps: 1.0, ..Levers::default() });
        let start = trial.data();
        let end = trial.fly_until(headwind_mps, climb, |now| {
            now.position_m.z > start.position_m.z + height_m
        })?;
        let distance_m = horizontal_m(end.position_m - start.position_m);
        Some(TakeOff { distance_m, fuel_kg: start.fuel_kg - end.fuel_kg })
    }

    /// The distance in which full braking brings it down from `ground_mps` to `slow_mps`.
    pub fn try_stopping(&self, headwind_mps: f64, ground_mps: f64, slow_mps: f64) -> Option<f64> {
        let mut trial = self.rolling(&self.trial_start(headwind_mps), ground_mps);
        trial.set_levers(Levers {
            gear_down: true,
            flaps: 0.0,
            speed_brake: 1.0,
            wheel_brakes: 1.0,
        });
        let start_m = trial.position_m();
        let vertical = Some(VerticalHold::FlightPath { angle_rad: 0.0, max_load_g: 1.0 });
        let holds = Holds { vertical, ..Holds::default() };
        let end = trial.fly_until(headwind_mps, holds, |now| now.velocity_mps.norm() < slow_mps)?;
        Some(horizontal_m(end.position_m - start_m))
    }

    /// Clean and level. If it cannot be trimmed so, it is what the nearest attempt burnt.
    pub fn level_flow_kg_s(&self, altitude_m: f64, calibrated_mps: f64) -> f64 {
        self.trimmed_level(altitude_m, calibrated_mps).fuel_flow_kg_s
    }

    pub(super) fn trimmed_level(&self, altitude_m: f64, calibrated_mps: f64) -> FlightData {
        let mut trial = self.clone();
        trial.set_levers(Levers::default());
        let level = Level {
            height_ft: altitude_m / METRES_PER_FOOT,
            calibrated_fps: calibrated_mps / METRES_PER_FOOT,
            ..Level::default()
        };
        let full = self.model.handling.throttle.full;
        _ = Trimmer::new(&self.model.physics, &mut trial.airframe, level).trim(full);
        trial.data()
    }

    /// Where it stands, facing north.
    fn trial_start(&self, headwind_mps: f64) -> Start {
        let position_m = self.position_m().xy().push(self.ground_height_m());
        Start { position_m, wind_mps: -Vec3::y() * headwind_mps, ..Start::default() }
    }

    fn ground_height_m(&self) -> f64 {
        self.airframe.ground_height_ft * METRES_PER_FOOT
    }

    /// Straight ahead, in smooth air and over level ground.
    fn fly_until(
        &mut self,
        headwind_mps: f64,
        holds: Holds,
        is_done: impl Fn(&FlightData) -> bool,
    ) -> Option<FlightData> {
        let air = Surroundings {
            wind_mps: -Vec3::y() * headwind_mps,
            ground_height_m: self.ground_height_m(),
            turbulence_mps: 0.0,
            seed: Seed(0),
            key: DiceKey::of("field trial"),
        };
        let lateral = Some(LateralHold::Heading { heading_rad: 0.0, max_bank_rad: 0.0 });
        self.set_holds(Holds { lateral, ..holds });
        for _ in 0..LONGEST_S * LOOKS_PER_S {
            (0..TICKS_PER_S / LOOKS_PER_S).for_each(|_| self.step(&air));
            if self.crashed() || !self.is_finite() {
                break;
            }
            if let Some(end) = Some(self.data()).filter(&is_done) {
                return Some(end);
            }
        }
        None
    }
}
