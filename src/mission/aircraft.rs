//! Compiles a flight's aircraft, and makes each member ready at its start.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::file::FlightTable;
use super::key::Key;
use super::sources::Shelf;
use super::workshop::Workshop;
use crate::flight::{Aircraft, AircraftModel, Start, Stores, TrimError};
use crate::geo::units::{KILOGRAMS_PER_POUND, MPS_PER_KNOT};
use crate::seat::Name;

/// What the members of a flight have in common.
pub struct Fit<'w> {
    workshop: &'w Workshop,
    pub model: Arc<AircraftModel>,
    fuel_kg: Option<f64>,
    stores: Stores,
}

impl<'w> Fit<'w> {
    pub fn new(
        backdrop: &Backdrop,
        shelf: &mut Shelf<'w>,
        key: &Key,
        table: &FlightTable,
        stations: &[Name],
    ) -> Option<Self> {
        let fuel_lb = key.number("fuel_lb", table.fuel_lb, 1.0..=1e6);
        let mut properties = table.properties.clone().unwrap_or_default();
        let given = key.child("properties");
        properties.retain(|name, value| given.number(name, Some(*value), -1e12..=1e12).is_some());
        let (name, workshop) = (table.aircraft.as_deref().unwrap_or("hornet"), shelf.workshop);
        let files = shelf.aircraft(&key.child("aircraft"), name)?;
        let bombs = stations.iter().map(|kind| &backdrop.models.bombs[kind]);
        let variant = (name.into(), properties, backdrop.models.autopilot.clone());
        let model = key.adopt(workshop.aircraft(files, variant))?;
        let capacity_lb = (model.envelope().fuel_capacity_kg / KILOGRAMS_PER_POUND).round();
        if let Some(fuel_lb) = fuel_lb.filter(|&fuel_lb| fuel_lb > capacity_lb) {
            let message = format!("{fuel_lb} is more than the tanks hold, {capacity_lb} lb");
            key.child("fuel_lb").refuse::<()>(message, format!("use {capacity_lb} or less"));
        }
        Some(Self {
            workshop,
            model,
            fuel_kg: fuel_lb.map(|fuel_lb| fuel_lb * KILOGRAMS_PER_POUND),
            stores: Stores {
                mass_kg: bombs.clone().map(|bomb| bomb.mass_kg).sum(),
                drag_area_m2: bombs.map(|bomb| bomb.carriage_drag_area_m2).sum(),
            },
        })
    }

    /// `place` gives the position, heading and speed.
    pub fn start(
        &self,
        backdrop: &Backdrop,
        key: &Key,
        place: &Start,
        on_runway: bool,
    ) -> Option<Aircraft> {
        use TrimError::*;
        let (fuel_kg, stores, wind_mps) = (self.fuel_kg, self.stores, backdrop.weather.wind_mps);
        let start = Start { fuel_kg, stores, wind_mps, ..*place };
        let error = match self.workshop.start((
            Arc::clone(&self.model),
            *backdrop.site.map(),
            start,
            on_runway,
        )) {
            Ok(aircraft) => return Some(aircraft),
            Err(error) => error,
        };
        let (blamed, help) = match error {
            _ if on_runway => ("runway", "start it in the air, or lighten it".to_string()),
            NoFuel => ("fuel_lb", "give it some fuel_lb".to_string()),
            OutOfRange | TooSlow | NoPitchAuthority | NoLateralAuthority | TooLittleThrust(_)
            | TooMuchThrust(_) | ThrustJumps | NotFinite | CannotStand => {
                let cruise_kt = self.model.envelope().cruise_mps / MPS_PER_KNOT;
                (
                    "speed_kt",
                    format!("try about {cruise_kt:.0} kt, a lower altitude or fewer bombs"),
                )
            }
        };
        key.child(blamed).refuse(format!("the aircraft cannot start like this: {error}"), help)
    }
}
