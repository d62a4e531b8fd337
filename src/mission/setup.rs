//! A validated mission, constant for the whole of a run.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::error_model::{ErrorKind, ErrorLevel};
use super::key::Key;
use super::models::{Models, UnitModel};
use crate::flight::Aircraft;
use crate::geo::{Map, Tick, Vec2, Vec3, clock};
use crate::seat::radio::Net;
use crate::seat::{Brief, Class, Duty, Name, Rulebook, Runway, Weather};
use crate::terrain::Terrain;

pub const LONGEST_RUN_S: f64 = 86_400.0;

pub struct Setup {
    pub title: String,
    pub briefing: String,
    /// The cockpit explains each step as it prompts for it.
    pub lesson: bool,
    /// The actor in whose seat the cockpit opens, if the mission names one.
    pub seat: Option<usize>,
    pub duration: Tick,
    /// Ticks between steps of the sensors, agents and ground vehicles. At least 1.
    pub step_ticks: u32,
    /// Centred on the terrain, so that adding or moving a unit moves nothing else.
    pub map: Map,
    pub terrain: Arc<Terrain>,
    pub weather: Weather,
    pub radio: RadioConditions,
    pub error_level: ErrorLevel,
    pub forced_errors: Vec<ForcedError>,
    /// Every name in it that refers to another of its tables has been checked.
    pub models: Models,
    /// Flights, JTACs, agencies, then groups; each kind by name, and each group leader first.
    pub actors: Vec<Actor>,
    /// Success needs them all.
    pub aims: Vec<Aim>,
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
    /// Inside a vehicle, or for a JTAC perhaps beside someone on foot; by its index in `actors`.
    Passenger { of: usize },
}

/// One of the things that an objective asks.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub objective: Name,
    pub kind: AimKind,
    pub groups: Vec<Name>,
    /// The members to be destroyed, the most that may be lost, or the groups to arrive.
    pub count: u32,
    pub by: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum AimKind {
    Stop,
    Protect,
    Arrive,
}

impl Aim {
    pub fn names(&self) -> String {
        self.groups.join(" and ")
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, count) = (self.names(), self.count);
        match self.kind {
            AimKind::Stop => write!(out, "Destroy {count} of {names}"),
            AimKind::Protect if count == 0 => write!(out, "Lose none of {names}"),
            AimKind::Protect => write!(out, "Lose at most {count} of {names}"),
            AimKind::Arrive => write!(out, "Get {names} through"),
        }?;
        let word = if self.kind == AimKind::Protect { "until" } else { "by" };
        self.by.map_or(Ok(()), |by| write!(out, " {word} {}", clock(by.seconds())))
    }
}

/// It befalls the first of `by` to meet its occasion.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct ForcedError {
    pub what: ErrorKind,
    pub by: Members,
    /// `None` for whatever comes.
    pub about: Option<Members>,
    pub after: Tick,
    /// The occasions that go by first.
    pub skipped: u32,
}

/// A group or flight, as indices into the setup's actors.
pub type Members = Range<usize>;

/// Each flight, JTAC, agency and group, by name.
pub(super) fn teams(actors: &[Actor]) -> impl Iterator<Item = (&str, Members)> {
    let mut next = 0;
    actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group).map(move |members| {
        next += members.len();
        (members[0].brief.unit.group.as_str(), next - members.len()..next)
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub name: Name,
    pub cue: Cue,
    pub starts: Vec<Members>,
    pub stops: Vec<Members>,
    pub adds: Vec<Members>,
    /// A new brief for each member of the group that it sends another way.
    pub orders: Vec<(usize, Brief)>,
    /// Who says what, on which net, and to whom.
    pub call: Option<(usize, Net, Name, Name)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Time(Tick),
    Entry { of: Members, centre_m: Vec2, radius_m: f64 },
    Loss { of: Members, count: usize },
}

impl Setup {
    /// The groups to be stopped, in order.
    pub fn quarry(&self) -> impl Iterator<Item = &Name> {
        quarry(&self.aims)
    }

    pub fn actor_named(&self, name: &str) -> Option<usize> {
        self.actors.iter().position(|actor| actor.brief.callsign == name)
    }
}

pub(super) fn quarry(aims: &[Aim]) -> impl Iterator<Item = &Name> {
    aims.iter().filter(|aim| aim.kind == AimKind::Stop).flat_map(|aim| &aim.groups)
}
