//! Putting an aircraft into the world: trimmed in the air, or at rest on its wheels.

use std::sync::Arc;

use super::physics::{Airframe, FlightModel, Placement, Signal as S, Vectors};
use super::trim::{Level, Trimmer};
use super::{Aircraft, AircraftModel, Stores, TrimError};
use crate::geo::math::sincos;
use crate::geo::units::{KILOGRAMS_PER_POUND, METRES_PER_FOOT};
use crate::geo::{Map, TICKS_PER_S, Vec3};
use crate::seat::{Holds, LateralHold, Levers, VerticalHold};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    /// On a runway, the height is the ground's.
    pub position_m: Vec3,
    pub heading_rad: f64,
    pub calibrated_mps: f64,
    /// `None` keeps the file's. More than the tanks hold fills them.
    pub fuel_kg: Option<f64>,
    pub stores: Stores,
    pub wind_mps: Vec3,
}

impl Aircraft {
    /// Trimmed level, with the autopilot holding heading, altitude and speed.
    pub fn airborne(model: Arc<AircraftModel>, map: Map, start: &Start) -> Result<Self, TrimError> {
        let mut aircraft = Self::loaded(Arc::clone(&model), map, start);
        let level = Level {
            place: map.lat_lon(start.position_m.xy()),
            height_ft: start.position_m.z / METRES_PER_FOOT,
            calibrated_fps: start.calibrated_mps / METRES_PER_FOOT,
            heading_rad: start.heading_rad + map.convergence_rad(start.position_m.xy()),
        };
        let throttle = model.handling.throttle;
        match Trimmer::new(&model.physics, &mut aircraft.airframe, level).trim(throttle.full) {
            // The speed hold can work an on-off afterburner, though no one setting would do.
            Ok(()) | Err(TrimError::ThrustJumps) => {}
            Err(cause) => return Err(cause),
        }
        aircraft.take_controls_as_trimmed();
        let max_bank_rad = model.handling.tuning.opening_bank_deg.to_radians();
        aircraft.set_holds(Holds {
            lateral: Some(LateralHold::Heading { heading_rad: start.heading_rad, max_bank_rad }),
            vertical: Some(VerticalHold::Altitude { altitude_m: start.position_m.z }),
            calibrated_mps: Some(start.calibrated_mps),
        });
        Ok(aircraft)
    }

    /// At rest with the gear down, the flaps up, the brakes on, the throttle closed and no holds.
    pub fn on_runway(
        model: Arc<AircraftModel>,
        map: Map,
        start: &Start,
    ) -> Result<Self, TrimError> {
        let mut aircraft = Self::loaded(Arc::clone(&model), map, start);
        aircraft.set_levers(Levers { gear_down: true, wheel_brakes: 1.0, ..Levers::default() });
        let airframe = &mut aircraft.airframe;
        airframe.ground_height_ft = start.position_m.z / METRES_PER_FOOT;
        airframe.signals_mut()[S::PitchTrim] = model.handling.take_off_trim;
        let heading_rad = start.heading_rad + map.convergence_rad(start.position_m.xy());
        let mut placement = Placement {
            place: map.lat_lon(start.position_m.xy()),
            angles_rad: Vec3::new(0.0, 0.0, heading_rad),
            ..Placement::default()
        };
        (placement.height_ft, placement.angles_rad) =
            settle(&model.physics, airframe.clone(), placement)?;
        placement.angles_rad.z = heading_rad;
        airframe.place(&model.physics, &placement);
        aircraft.take_controls_as_trimmed();
        Ok(aircraft)
    }

    /// The same aircraft and load, at rest on the ground.
    pub fn parked(&self, position_m: Vec3) -> Result<Self, TrimError> {
        let stores = Stores {
            mass_kg: self.airframe.stores_lb * KILOGRAMS_PER_POUND,
            drag_area_m2: self.airframe.stores_drag_ft2 * METRES_PER_FOOT * METRES_PER_FOOT,
        };
        let start =
            Start { position_m, fuel_kg: Some(self.data().fuel_kg), stores, ..Start::default() };
        Self::on_runway(Arc::clone(&self.model), self.map, &start)
    }

    /// One that is on its wheels and has not yet been flown, put down on other ground.
    pub fn moved_to(&self, start: &Start) -> Self {
        self.rolling(start, 0.0)
    }

    /// Of `start`, only the position, the heading and the wind are used.
    pub(super) fn rolling(&self, start: &Start, ground_mps: f64) -> Self {
        let (mut moved, at_m) = (self.clone(), start.position_m.xy());
        let stance_ft = self.airframe.signals()[S::Height] - self.airframe.ground_height_ft;
        let mut angles_rad = self.airframe.angles_rad();
        angles_rad.z = start.heading_rad + self.map.convergence_rad(at_m);
        let (east, north) = sincos(angles_rad.z);
        moved.airframe.ground_height_ft = start.position_m.z / METRES_PER_FOOT;
        let placement = Placement {
            place: self.map.lat_lon(at_m),
            height_ft: moved.airframe.ground_height_ft + stance_ft,
            velocity_fps: Vec3::new(north, east, 0.0) * ground_mps / METRES_PER_FOOT,
            angles_rad,
            ..Placement::default()
        };
        moved.set_wind(start.wind_mps, Vec3::zeros());
        moved.airframe.place(&self.model.physics, &placement);
        moved.take_controls_as_trimmed();
        moved
    }

    fn loaded(model: Arc<AircraftModel>, map: Map, start: &Start) -> Self {
        let mut aircraft = Self::new(Arc::clone(&model), map, start.position_m);
        aircraft.airframe.ground_is_solid = true;
        aircraft.set_stores(start.stores);
        aircraft.set_wind(start.wind_mps, Vec3::zeros());
        if let Some(fuel_kg) = start.fuel_kg {
            let registers = aircraft.airframe.signals_mut();
            model.physics.masses.load_fuel(registers, fuel_kg / KILOGRAMS_PER_POUND);
        }
        aircraft
    }
}

/// Lowers a copy of the aircraft onto its wheels, and returns the height and angles it rests at.
fn settle(
    model: &FlightModel,
    mut airframe: Airframe,
    mut at: Placement,
) -> Result<(f64, Vec3), TrimError> {
    let wheels = model.undercarriage.contacts.iter().filter(|contact| contact.wheel.is_some());
    // A copy lets the systems put the wheels where they belong, and leaves no trace of it.
    let mut aloft = airframe.clone();
    aloft.place(model, &Placement { height_ft: airframe.ground_height_ft + 1000.0, ..at });
    let locations_in = wheels.map(|wheel| aloft.signals().gather(wheel.location_in));
    let lowest_ft = locations_in.map(|location_in| airframe.arm_ft(location_in).z).reduce(f64::max);
    at.height_ft = airframe.ground_height_ft + lowest_ft.ok_or(TrimError::CannotStand)?;
    airframe.signals_mut().set_vector(S::WindNorth, Vec3::zeros());
    airframe.place(model, &at);
    (0..8 * TICKS_PER_S).for_each(|_| airframe.step(model));
    let at_rest = airframe.signals().vector(S::U).norm() < 1.0;
    if airframe.crashed() || !at_rest {
        return Err(TrimError::CannotStand);
    }
    Ok((airframe.signals()[S::Height], airframe.angles_rad()))
}
