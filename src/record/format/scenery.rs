//! What it takes to draw a run, beside its cast and its terrain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Cast;
use super::basics::{Delivery, Place};
use super::stored::{Via, stored};
use crate::geo::Vec2;
use crate::mission::Setup;
use crate::seat::{self, Card, Compass, Name};

stored! {
    struct Gaps for seat::Gaps { cover: f64, cell_m: f64 }

    struct Cloud for seat::CloudLayer { base_m: f64, top_m: f64, gaps: Option<Gaps> }

    struct Weather for seat::Weather {
        visibility_m: f64,
        wind_mps: [f64; 3],
        turbulence_mps: f64,
        cloud: Option<Cloud>,
        hour: f64,
        #[serde(default)]
        declination_rad: f64,
    }

    struct Runway for seat::Runway {
        name: Name,
        threshold_m: [f64; 3],
        heading_rad: f64,
        length_m: f64,
    }

    struct Slope for seat::Slope {
        gate_m: f64,
        outer_grade: f64,
        bend_m: f64,
        grade: f64,
        touchdown_m: f64,
    }

    struct Flight for seat::FlightCard {
        hold: Place,
        controller: Option<Place>,
        on_call_for: Vec<Place>,
        threats: Vec<(Place, f64)>,
        runway: Option<Runway>,
        #[serde(default)]
        weapons: Vec<(Name, Delivery, u32)>,
        approach: Option<(Slope, f64)>,
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    #[serde(with = "Via::<Weather>")]
    pub weather: seat::Weather,
    pub magnetic_variation_rad: f64,
    pub haze_scale_height_m: f64,
    pub flir_haze_penetration: f64,
    pub flir_smoke_opacity: f64,
    #[serde(with = "Via::<Vec<Runway>>")]
    pub runways: Vec<seat::Runway>,
    #[serde(with = "Via::<Vec<Place>>")]
    pub points: Vec<seat::Place>,
    /// A group's members share one.
    #[serde(with = "Via::<Vec<Vec<[f64; 2]>>>")]
    pub routes_m: Vec<Arc<[Vec2]>>,
    /// One for each actor.
    pub seats: Vec<SeatRecord>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatRecord {
    #[serde(with = "Via::<[f64; 2]>")]
    pub start_m: Vec2,
    /// Among the routes.
    pub route: usize,
    #[serde(with = "Via::<Option<Box<Flight>>>")]
    pub flight: Option<Box<seat::FlightCard>>,
}

impl Scenery {
    pub fn new(setup: &Setup) -> Self {
        let (mut routes_m, mut seats, mut shared) = (Vec::new(), Vec::new(), None);
        for actor in &setup.actors {
            let Card { callsign: _, side: _, compass, points, route_m, flight } =
                Card::of(&actor.brief);
            shared.get_or_insert((compass.variation_rad, points));
            if routes_m.last() != Some(&route_m) {
                routes_m.push(route_m);
            }
            let (start_m, route) = (actor.position_m.xy(), routes_m.len() - 1);
            seats.push(SeatRecord { start_m, route, flight });
        }
        let (magnetic_variation_rad, points) = shared.unwrap_or_default();
        Self {
            weather: setup.weather,
            magnetic_variation_rad,
            haze_scale_height_m: setup.models.sight.haze_scale_height_m,
            flir_haze_penetration: setup.models.flir.haze_penetration,
            flir_smoke_opacity: setup.models.flir.smoke_opacity,
            runways: setup.runways.clone(),
            points,
            routes_m,
            seats,
        }
    }

    pub fn fits(&self, cast: &Cast) -> bool {
        self.seats.len() == cast.actors.len()
            && self.seats.iter().all(|seat| seat.route < self.routes_m.len())
    }

    pub fn card(&self, cast: &Cast, seat: usize) -> Card {
        Card {
            callsign: cast.actors[seat].name.clone(),
            side: cast.actors[seat].side,
            compass: Compass { map: cast.map(), variation_rad: self.magnetic_variation_rad },
            points: self.points.clone(),
            route_m: self.routes_m[self.seats[seat].route].clone(),
            flight: self.seats[seat].flight.clone(),
        }
    }
}
