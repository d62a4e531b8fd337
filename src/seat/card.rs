//! What a seat's displays show of its brief. A recording holds this much, and no brief.

use std::sync::Arc;

use super::{Brief, Delivery, Duty, Name, PilotBrief, Place, Runway, Side, Slope};
use crate::geo::{Map, Vec2, mgrs, wrap_two_pi};

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub callsign: Name,
    pub side: Side,
    pub compass: Compass,
    pub points: Vec<Place>,
    /// A crew's own, or the one on which a JTAC expects the enemy.
    pub route_m: Arc<[Vec2]>,
    pub flight: Option<Box<FlightCard>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlightCard {
    pub hold: Place,
    pub controller: Option<Place>,
    pub on_call_for: Vec<Place>,
    /// Each with its range in metres.
    pub threats: Vec<(Place, f64)>,
    pub runway: Option<Runway>,
    /// Each kind that it carries, with the rounds in a burst.
    pub weapons: Vec<(Name, Delivery, u32)>,
    /// The way down to the runway, and the calibrated speed to fly it at.
    pub approach: Option<(Slope, f64)>,
}

/// Gives bearings and places as people read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compass {
    pub map: Map,
    /// East is positive.
    pub variation_rad: f64,
}

impl Card {
    pub fn of(brief: &Brief) -> Self {
        let route_m = match &brief.duty {
            Duty::Crew(crew) => crew.route_m.clone(),
            Duty::Jtac(jtac) => jtac.task.iter().flat_map(|task| &task.route_m).copied().collect(),
            Duty::Pilot(_) | Duty::Agency(_) => Arc::default(),
        };
        Self {
            callsign: brief.callsign.clone(),
            side: brief.side,
            compass: brief.compass(),
            points: brief.points.clone(),
            route_m,
            flight: brief.pilot().map(|pilot| Box::new(FlightCard::of(pilot))),
        }
    }
}

impl FlightCard {
    fn of(pilot: &PilotBrief) -> Self {
        let with_range = |threat: &Place| {
            let kind = pilot.threat_kinds.iter().find(|kind| kind.kind == threat.name)?;
            Some((threat.clone(), kind.range_m))
        };
        Self {
            hold: pilot.hold.clone(),
            controller: pilot.controller.clone(),
            on_call_for: pilot.on_call_for.clone(),
            threats: pilot.threats.iter().filter_map(with_range).collect(),
            runway: pilot.runway.clone(),
            approach: pilot.airfield.as_ref().map(|it| (it.approach.slope, it.approach.speed_mps)),
            weapons: pilot
                .bombs
                .iter()
                .map(|it| (it.kind.clone(), it.guidance, it.rounds))
                .collect(),
        }
    }
}

impl Card {
    /// How a kind is guided, and the rounds in a burst of it.
    pub fn weapon(&self, kind: &Name) -> (Delivery, u32) {
        let mut weapons = self.flight.iter().flat_map(|flight| &flight.weapons);
        weapons.find(|it| it.0 == *kind).map_or((Delivery::Laser, 1), |it| (it.1, it.2))
    }
}

impl Brief {
    pub fn compass(&self) -> Compass {
        Compass { map: self.map, variation_rad: self.magnetic_variation_rad }
    }
}

impl Compass {
    /// A map bearing near `at_m` as a compass shows it: 1 to 360.
    pub fn magnetic_deg(&self, bearing_rad: f64, at_m: Vec2) -> u32 {
        let true_rad = bearing_rad + self.map.convergence_rad(at_m);
        let degrees = wrap_two_pi(true_rad - self.variation_rad).to_degrees();
        (degrees.round() as u32 + 359) % 360 + 1
    }

    /// As spoken, such as "076".
    pub fn heading(&self, bearing_rad: f64) -> String {
        format!("{:03}", self.magnetic_deg(bearing_rad, Vec2::zeros()))
    }

    /// The MGRS grid of a map point.
    pub fn grid(&self, point_m: Vec2, digits: u8) -> String {
        mgrs::grid(self.map.lat_lon(point_m), digits).unwrap_or_else(|| "off the map".to_string())
    }
}
