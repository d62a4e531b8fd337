//! A validated mission, constant for the whole of a run.

use std::ops::Range;
use std::sync::Arc;

use super::key::Key;
use super::models::{Models, UnitModel};
use crate::flight::Aircraft;
use crate::geo::{Map, Tick, Vec2, Vec3};
use crate::seat::{Brief, Class, Duty, Name, Rulebook, Runway, Weather};
use crate::terrain::Terrain;

pub const LONGEST_RUN_S: f64 = 86_400.0;

pub struct Setup {
    pub title: String,
    pub briefing: String,
    /// The cockpit explains each step as it prompts for it.
    pub lesson: bool,
    pub duration: Tick,
    /// Ticks between steps of the sensors, agents and ground vehicles. At least 1.
    pub step_ticks: u32,
    /// Centred on the terrain, so that adding or moving a unit moves nothing else.
    pub map: Map,
    pub terrain: Arc<Terrain>,
    pub weather: Weather,
    pub radio: RadioConditions,
    /// Every name in it that refers to another of its tables has been checked.
    pub models: Models,
    /// Flights, JTACs, agencies, then groups; each kind by name, and each group leader first.
    pub actors: Vec<Actor>,
    pub objective: Option<Objective>,
    pub triggers: Vec<Trigger>,
    /// The groups that stand still until a trigger starts them.
    pub waiting: Vec<Members>,
    pub runways: Vec<Runway>,
    /// The routes of ground groups, for drawing.
    pub roads_m: Vec<Vec<Vec2>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RadioConditions {
    pub loss_probability: f64,
    pub delay_s: f64,
}

/// One body, and the seat in it.
pub struct Actor {
    /// Holds its name, side and unit. A building has a crew's brief with no route.
    pub brief: Brief,
    /// Its key in `models.units`: `aircraft`, `jtac`, `<platform>_agency` or a unit kind.
    pub kind: Name,
    pub model: UnitModel,
    pub position_m: Vec3,
    pub heading_rad: f64,
    pub platform: Platform,
    /// `None` for a group's buildings, which have no seat.
    pub rules: Option<Rulebook>,
    /// By `Net`. Seats with equal numbers share a channel: each agency, JTAC and flight has one.
    pub channels: [Option<u32>; 3],
}

impl Actor {
    /// The table of the mission that it comes from.
    pub(super) fn key<'a>(&self, root: &Key<'a>) -> Key<'a> {
        let kind = match self.brief.duty {
            Duty::Pilot(_) => "flights",
            Duty::Jtac(_) => "jtacs",
            Duty::Agency(_) => "agencies",
            Duty::Crew(_) => "groups",
        };
        root.child(kind).named(&self.brief.unit.group)
    }

    /// The legs of its route, which a patrol closes.
    pub(super) fn legs_m(&self) -> Vec<[Vec2; 2]> {
        let Duty::Crew(crew) = &self.brief.duty else { return Vec::new() };
        let ends = usize::from(!crew.patrols)..crew.route_m.len();
        ends.filter_map(|next| crew.leg_m(next)).map(<[Vec2; 2]>::from).collect()
    }

    pub(super) fn stands_on_the_ground(&self) -> bool {
        self.model.class != Class::Aircraft && matches!(self.platform, Platform::Unit)
    }
}

pub enum Platform {
    /// Ready at its start, stores loaded, with a kind of bomb for each station.
    Flown { aircraft: Box<Aircraft>, stations: Vec<Name> },
    /// Stands where it is, or moves along its crew's route: over the ground, or if it is of class
    /// aircraft at its starting height.
    Unit,
    /// A JTAC aboard the last member of a group, by its index in `actors`.
    Passenger { of: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    pub group: Name,
    /// At least 1, and no more than the group has.
    pub losses: u32,
}

/// A group or flight, as indices into the setup's actors.
pub type Members = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub name: Name,
    pub cue: Cue,
    pub starts: Vec<Members>,
    pub stops: Vec<Members>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Time(Tick),
    Entry { of: Members, centre_m: Vec2, radius_m: f64 },
    Loss { of: Members, count: usize },
}

impl Setup {
    pub fn actor_named(&self, name: &str) -> Option<usize> {
        self.actors.iter().position(|actor| actor.brief.callsign == name)
    }
}
