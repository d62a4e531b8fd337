//! How long a pilot can stay. The time on station that it gives, and the moment that it leaves, both
//! come from here.

use serde::Serialize;

use super::Percept;
use crate::geo::math::lerp;
use crate::geo::{Vec3, horizontal_m};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Endurance {
    /// What it starts with.
    pub fuel_kg: f64,
    /// In the hold: with its tanks empty, with half of that fuel, and with all of it.
    pub flows_kg_s: [f64; 3],
    /// The flying time with which its rules have it get home.
    pub reserve_s: f64,
}

impl Endurance {
    fn flow_kg_s(&self, fuel_kg: f64) -> f64 {
        let ([empty, half, full], halves) =
            (self.flows_kg_s, 2.0 * fuel_kg / self.fuel_kg.max(1.0));
        if halves < 1.0 { lerp(empty, half, halves) } else { lerp(half, full, halves - 1.0) }
    }
}

impl Percept<'_> {
    /// To get home from where it is, land behind everyone else who uses the airfield, and have
    /// `spare_s` of flying left.
    pub fn fuel_needed_kg(&self, spare_s: f64) -> f64 {
        self.fuel_needed_from_kg(self.own.position_m, spare_s)
    }

    fn fuel_needed_from_kg(&self, from_m: Vec3, spare_s: f64) -> f64 {
        let Some(pilot) = self.brief.pilot() else { return 0.0 };
        let home_m = pilot.runway.as_ref().map_or(pilot.hold.position_m, |it| it.threshold_m);
        let flying_s = horizontal_m(home_m - from_m) / pilot.envelope.cruise_mps + spare_s;
        let recovery_kg = pilot.airfield.as_ref().map_or(0.0, |field| {
            let queue_s =
                self.brief.conduct.pilot.joining.interval_s * (field.aircraft_count - 1) as f64;
            field.approach.flow_kg_s
                * (field.approach.duration_s(self.brief.weather.wind_mps) + queue_s)
        });
        let endurance = &pilot.endurance;
        endurance.flow_kg_s(endurance.flow_kg_s(0.0) * flying_s / 2.0) * flying_s + recovery_kg
    }

    /// How long it can hold before its fuel reserve.
    pub fn time_on_station_s(&self) -> Option<f64> {
        const PARTS: u32 = 8;
        let (pilot, fuel_kg) = (self.brief.pilot()?, self.cockpit.as_ref()?.flight.fuel_kg);
        let climb_m = (pilot.hold.position_m.z - self.own.position_m.z).max(0.0);
        let climb_s = climb_m * self.brief.conduct.pilot.fuel.climbing_s_per_m;
        let fuel_kg = fuel_kg - climb_s * pilot.endurance.flow_kg_s(fuel_kg);
        let reserve_kg = self.fuel_needed_from_kg(pilot.hold.position_m, pilot.endurance.reserve_s);
        let part_kg = (fuel_kg - reserve_kg).max(0.0) / f64::from(PARTS);
        let middles_kg = (0..PARTS).map(|part| reserve_kg + part_kg * (f64::from(part) + 0.5));
        Some(middles_kg.map(|it| part_kg / pilot.endurance.flow_kg_s(it).max(1e-3)).sum())
    }
}
