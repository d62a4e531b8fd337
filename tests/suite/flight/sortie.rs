//! One aircraft over flat ground, for tests to fly.

use std::collections::BTreeMap;
use std::sync::Arc;

use talkon::flight::{Aircraft, AircraftFiles, AircraftModel, Start, Stores, Surroundings};
use talkon::geo::units::MPS_PER_KNOT;
use talkon::geo::{DiceKey, LatLon, Map, Seed, TICKS_PER_S, Vec3};
use talkon::mission::models::Models;
use talkon::seat::{Envelope, FlightData, Holds, LateralHold, VerticalHold};

pub const BOMBS: Stores = Stores { mass_kg: 1100.0, drag_area_m2: 0.2 };
pub const RUNWAY_HEIGHT_M: f64 = 24.0;

pub fn compile(files: &AircraftFiles) -> Arc<AircraftModel> {
    Arc::new(AircraftModel::compile(files, &BTreeMap::new(), &Models::bundled().autopilot).unwrap())
}

pub fn map() -> Map {
    Map::new(LatLon::new(44.0, -71.0))
}

pub fn track(track_deg: f64, max_bank_deg: f64) -> Option<LateralHold> {
    let (track_rad, max_bank_rad) = (track_deg.to_radians(), max_bank_deg.to_radians());
    Some(LateralHold::Track { track_rad, max_bank_rad })
}

pub fn bank(bank_deg: f64) -> Option<LateralHold> {
    Some(LateralHold::Bank { bank_rad: bank_deg.to_radians() })
}

pub fn altitude(altitude_m: f64) -> Option<VerticalHold> {
    Some(VerticalHold::Altitude { altitude_m })
}

pub fn path(angle_deg: f64, max_load_g: f64) -> Option<VerticalHold> {
    Some(VerticalHold::FlightPath { angle_rad: angle_deg.to_radians(), max_load_g })
}

pub fn holds(lateral: Option<LateralHold>, vertical: Option<VerticalHold>, kcas: f64) -> Holds {
    Holds { lateral, vertical, calibrated_mps: Some(kcas * MPS_PER_KNOT) }
}

/// The least and the greatest of something over a flight.
pub fn range(flown: &[FlightData], of: impl Fn(&FlightData) -> f64) -> (f64, f64) {
    assert!(!flown.is_empty());
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    flown.iter().map(of).fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

#[track_caller]
pub fn assert_stays(
    flown: &[FlightData],
    what: &str,
    of: impl Fn(&FlightData) -> f64,
    low: f64,
    high: f64,
) {
    let (least, most) = range(flown, of);
    assert!(
        low <= least && most <= high,
        "{what} ran from {least:.3} to {most:.3}, not {low} to {high}"
    );
}

pub fn kcas(data: &FlightData) -> f64 {
    data.calibrated_mps / MPS_PER_KNOT
}

#[derive(Clone)]
pub struct Sortie {
    pub aircraft: Aircraft,
    pub air: Surroundings,
    pub envelope: Envelope,
}

impl Sortie {
    /// Heading north with four bombs, in a wind from the west.
    pub fn airborne(model: &Arc<AircraftModel>, altitude_m: f64, kcas: f64) -> Self {
        let start = Start {
            position_m: Vec3::z() * altitude_m,
            calibrated_mps: kcas * MPS_PER_KNOT,
            stores: BOMBS,
            wind_mps: Vec3::x() * 7.0,
            ..Start::default()
        };
        Self::starting(model, &start)
    }

    pub fn starting(model: &Arc<AircraftModel>, start: &Start) -> Self {
        Self::of(model, start, Aircraft::airborne(Arc::clone(model), map(), start).unwrap())
    }

    /// At the origin, lined up to the north.
    pub fn on_runway(model: &Arc<AircraftModel>, wind_mps: Vec3) -> Self {
        let position_m = Vec3::z() * RUNWAY_HEIGHT_M;
        let start = Start { position_m, stores: BOMBS, wind_mps, ..Start::default() };
        Self::of(model, &start, Aircraft::on_runway(Arc::clone(model), map(), &start).unwrap())
    }

    fn of(model: &AircraftModel, start: &Start, aircraft: Aircraft) -> Self {
        let air = Surroundings {
            wind_mps: start.wind_mps,
            ground_height_m: RUNWAY_HEIGHT_M,
            turbulence_mps: 0.0,
            seed: Seed(1),
            key: DiceKey::of("Talon 1"),
        };
        Self { aircraft, air, envelope: model.envelope() }
    }

    pub fn data(&self) -> FlightData {
        self.aircraft.data()
    }

    /// Lets `pilot` act ten times a second until it returns false. Gives what it saw each time.
    pub fn pilot(
        &mut self,
        seconds: f64,
        mut pilot: impl FnMut(&mut Aircraft, &FlightData) -> bool,
    ) -> Vec<FlightData> {
        let mut flown = Vec::new();
        for _ in 0..(seconds * 10.0).round() as usize {
            (0..TICKS_PER_S / 10).for_each(|_| self.aircraft.step(&self.air));
            assert!(self.aircraft.is_finite(), "not finite after {:?}", flown.last());
            let data = self.data();
            flown.push(data);
            if !pilot(&mut self.aircraft, &data) {
                break;
            }
        }
        flown
    }

    pub fn fly(&mut self, seconds: f64) -> Vec<FlightData> {
        self.pilot(seconds, |_, _| true)
    }

    /// Sends the holds again and again, as an agent does.
    pub fn hold(&mut self, holds: Holds, seconds: f64) -> Vec<FlightData> {
        self.aircraft.set_holds(holds);
        self.pilot(seconds, |aircraft, _| {
            aircraft.set_holds(holds);
            true
        })
    }
}
