//! The flight model as a seat drives it: who has each axis, the hand or the autopilot.

use serde::Serialize;

use crate::flight::{Aircraft, Surroundings};
use crate::geo::{Seed, TICK_S, Vec3};
use crate::mission::Setup;
use crate::mission::models::AircraftSettings;
use crate::seat::{Fix, FlightData, Holds};
use crate::sim::EventKind;
use crate::sim::modality::physical::Body;

/// Further above the highest ground than this, the ground's own height cannot matter.
const GROUND_MATTERS_M: f64 = 100.0;

#[derive(Clone, Serialize)]
pub struct Airframe {
    pub aircraft: Aircraft,
    /// Pitch, roll and yaw as last set by hand.
    controls: [f64; 3],
    airborne: bool,
    /// Where it was when its pilot checked out.
    pub checked_out_m: Option<Vec3>,
}

pub enum Mishap {
    Crashed,
    NotFinite,
}

impl Airframe {
    pub fn new(aircraft: &Aircraft) -> Self {
        Self {
            aircraft: aircraft.clone(),
            controls: [0.0; 3],
            checked_out_m: None,
            airborne: !aircraft.data().on_ground,
        }
    }

    pub fn set_stick(&mut self, pitch: f64, roll: f64) {
        let holds = self.aircraft.data().holds;
        if (pitch != 0.0 || roll != 0.0) && (holds.lateral.is_some() || holds.vertical.is_some()) {
            self.aircraft.set_holds(Holds { lateral: None, vertical: None, ..holds });
        }
        self.aircraft.set_stick(pitch, roll);
        (self.controls[0], self.controls[1]) = (pitch, roll);
    }

    pub fn set_pedals(&mut self, yaw: f64) {
        self.aircraft.set_pedals(yaw);
        self.controls[2] = yaw;
    }

    pub fn set_throttle(&mut self, throttle: f64) {
        let holds = self.aircraft.data().holds;
        self.aircraft.set_holds(Holds { calibrated_mps: None, ..holds });
        self.aircraft.set_throttle(throttle.max(0.0));
    }

    /// Taking over both axes lets go of the stick and the pedals.
    pub fn set_holds(&mut self, holds: Holds) {
        if holds.lateral.is_some() && holds.vertical.is_some() && self.controls != [0.0; 3] {
            self.set_stick(0.0, 0.0);
            self.set_pedals(0.0);
        }
        self.aircraft.set_holds(holds);
    }

    /// For drawing the surfaces: the hand's inputs, or under the autopilot what the motion implies.
    pub fn apparent_controls(&self, flight: &FlightData) -> [f64; 3] {
        let [pitch, roll, yaw] = self.controls;
        let pitch = flight.holds.vertical.map_or(pitch, |_| (flight.load_g - 1.0) / 6.0);
        let roll = flight.holds.lateral.map_or(roll, |_| flight.body_rates_rad_s.x / 2.5);
        [pitch, roll, yaw].map(|control| control.clamp(-1.0, 1.0))
    }

    /// One tick, ending at `time_s`.
    pub fn fly(
        &mut self,
        setup: &Setup,
        seed: Seed,
        body: &mut Body,
        time_s: f64,
    ) -> Result<(), Mishap> {
        let before_m = body.fix.position_m;
        let low = before_m.z < setup.terrain.highest_m() + GROUND_MATTERS_M;
        let ground_height_m =
            if low { setup.terrain.height_m(before_m.xy()) } else { setup.terrain.highest_m() };
        self.aircraft.step(&Surroundings {
            wind_mps: setup.weather.wind_mps,
            ground_height_m,
            turbulence_mps: setup.weather.turbulence_mps,
            seed,
            key: body.key,
        });
        let position_m = self.aircraft.position_m();
        if !position_m.iter().all(|metres| metres.is_finite()) {
            return Err(Mishap::NotFinite);
        }
        body.fix = Fix { position_m, velocity_mps: (position_m - before_m) / TICK_S, time_s };
        if low && (position_m.z < ground_height_m || self.aircraft.crashed()) {
            return Err(Mishap::Crashed);
        }
        Ok(())
    }

    /// Notices the wheels leaving the ground, and coming to rest on it.
    pub fn change_of_element(
        &mut self,
        model: &AircraftSettings,
        flight: &FlightData,
        height_m: f64,
    ) -> Option<EventKind> {
        let changed = if self.airborne {
            flight.on_ground && flight.velocity_mps.norm() < model.stopped_mps
        } else {
            height_m > model.airborne_m
        };
        self.airborne ^= changed;
        changed.then_some(if self.airborne { EventKind::TookOff } else { EventKind::Landed })
    }
}
