//! What bodies carry. Each piece obeys or refuses commands, and takes only the inputs it needs.

pub mod airframe;
pub mod bomb;
pub mod designator;
pub mod eyes;
pub mod flir;
pub mod link;
pub mod missile;
pub mod radar;
pub mod radio;
pub mod receiver;
pub mod stores;
pub mod tracks;
pub mod vehicle;
pub mod weapon;

use serde::Serialize;

use self::airframe::Airframe;
use self::designator::Designator;
use self::eyes::Eyes;
use self::flir::Flir;
use self::radar::Radar;
use self::radio::RadioSet;
use self::receiver::Receiver;
use self::stores::Stores;
use self::tracks::Tracks;
use self::vehicle::Vehicle;
use self::weapon::Weapon;
use crate::geo::Seed;
use crate::mission::{Platform, Setup};
use crate::seat::{Duty, Refusal};

#[derive(Clone, Serialize)]
pub enum Motion {
    Fixed,
    Flown(Box<Airframe>),
    /// By its place among the vehicles.
    Driven(usize),
    Passenger {
        of: usize,
    },
    /// What is left of an aircraft, on its way down.
    Falling,
    /// It has left the world.
    Gone,
}

/// Everything fitted to one body.
#[derive(Clone, Serialize)]
pub struct Fit {
    pub motion: Motion,
    pub tracks: Tracks,
    pub eyes: Option<Eyes>,
    pub flir: Option<Box<Flir>>,
    pub designator: Option<Designator>,
    pub radar: Option<Box<Radar>>,
    pub receiver: Option<Receiver>,
    pub stores: Option<Box<Stores>>,
    pub weapon: Option<Weapon>,
    pub radio: Option<RadioSet>,
    pub refusal: Option<(f64, Refusal)>,
    /// The agent has the seat, and is this afraid.
    pub is_agent: bool,
    pub fear: f64,
}

impl Fit {
    /// If the body is driven, its vehicle is added to `vehicles`.
    pub fn new(setup: &Setup, seed: Seed, body: usize, vehicles: &mut Vec<Vehicle>) -> Self {
        let actor = &setup.actors[body];
        let (brief, models) = (&actor.brief, &setup.models);
        let motion = match (&actor.platform, &brief.duty) {
            (Platform::Flown { aircraft, .. }, _) => {
                Motion::Flown(Box::new(Airframe::new(aircraft)))
            }
            (Platform::Passenger { of }, _) => Motion::Passenger { of: *of },
            (Platform::Unit, Duty::Crew(crew)) if actor.model.top_speed_kmh > 0.0 => {
                vehicles.push(Vehicle::new(body, actor, crew));
                Motion::Driven(vehicles.len() - 1)
            }
            (Platform::Unit, Duty::Crew(_) | Duty::Pilot(_) | Duty::Jtac(_) | Duty::Agency(_)) => {
                Motion::Fixed
            }
        };
        let stores = match (&actor.platform, brief.pilot()) {
            (Platform::Flown { stations, .. }, Some(pilot)) => {
                Some(Box::new(Stores::new(models, stations, pilot.laser_code)))
            }
            (Platform::Flown { .. }, None) | (Platform::Unit | Platform::Passenger { .. }, _) => {
                None
            }
        };
        let laser_code = match &brief.duty {
            Duty::Pilot(pilot) => Some(pilot.laser_code),
            Duty::Jtac(jtac) => Some(jtac.laser_code),
            Duty::Agency(_) | Duty::Crew(_) => None,
        };
        Self {
            motion,
            tracks: Tracks::new(setup, seed, brief),
            eyes: actor.rules.as_ref().and_then(|_| Eyes::new(brief)),
            flir: brief.pilot().map(|_| Box::new(Flir::new(&models.pod, actor))),
            designator: laser_code.map(Designator::new),
            radar: actor
                .model
                .radar
                .as_ref()
                .map(|name| Box::new(Radar::new(&models.radars[name], &models.scanning))),
            receiver: actor.model.receiver.then(Receiver::default),
            stores,
            weapon: actor.model.weapon.as_ref().map(|name| Weapon::new(&models.weapons[name])),
            radio: actor.channels.iter().any(Option::is_some).then(|| RadioSet::new(brief)),
            refusal: None,
            is_agent: true,
            fear: 0.0,
        }
    }

    /// Nothing aboard a wreck senses, emits or fires.
    pub fn wreck(&mut self, flies: bool) {
        if !matches!(self.motion, Motion::Passenger { .. }) {
            self.motion = if flies { Motion::Falling } else { Motion::Fixed };
        }
        (self.eyes, self.flir, self.designator, self.radar) = (None, None, None, None);
        (self.receiver, self.stores, self.weapon) = (None, None, None);
    }

    pub fn airframe(&self) -> Option<&Airframe> {
        if let Motion::Flown(airframe) = &self.motion { Some(airframe) } else { None }
    }
}
