//! What a seat's occupant is told before the run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::conduct::{Conduct, CrewDriving};
use super::radio::{ControlType, HeadingLimits, Landform, MarkKind, Method, Net};
use super::{
    AirfieldBrief, Armour, BombBrief, Curiosity, Endurance, Envelope, LaserCode, Name, Nature,
    Safeguards, Side, Weather,
};
use crate::geo::{Map, Vec2, Vec3};
use crate::terrain::land::Gait;
use crate::terrain::{Terrain, thinned};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Brief {
    pub callsign: Name,
    pub side: Side,
    pub unit: Unit,
    pub map: Map,
    /// What its map shows. A user's program is not sent it.
    #[serde(skip)]
    pub terrain: Arc<Terrain>,
    /// East is positive.
    pub magnetic_variation_rad: f64,
    pub weather: Weather,
    /// How long a call takes to arrive.
    pub radio_delay_s: f64,
    pub rules: EngagementRules,
    pub safeguards: Safeguards,
    pub no_strike: Arc<[NoStrike]>,
    /// The mission's `[points]`.
    pub points: Vec<Place>,
    pub nature: Nature,
    /// All seats share one. A user's program is not sent it.
    #[serde(skip)]
    pub conduct: Arc<Conduct>,
    pub duty: Duty,
}

impl Brief {
    /// Of a pilot.
    pub fn is_its_agency(&self, name: &str) -> bool {
        self.pilot().and_then(|pilot| pilot.agency.as_ref()).is_some_and(|it| it.name == name)
    }
    /// Of a pilot, and itself included.
    pub fn is_of_flight(&self, callsign: &Name) -> bool {
        self.pilot().is_some_and(|pilot| pilot.members.contains(callsign))
    }

    pub fn pilot(&self) -> Option<&PilotBrief> {
        match &self.duty {
            Duty::Pilot(pilot) => Some(pilot),
            Duty::Jtac(_) | Duty::Agency(_) | Duty::Crew(_) => None,
        }
    }
}

/// Where a seat belongs within its side, largest unit first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Unit {
    pub force: Option<Name>,
    pub squadron: Option<Name>,
    /// The flight or group; a JTAC or an agency is its own.
    pub group: Name,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    Pilot(Box<PilotBrief>),
    Jtac(Box<JtacBrief>),
    Agency(AgencyBrief),
    Crew(CrewBrief),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: Name,
    /// On the ground, unless it is a station in the air.
    pub position_m: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PilotBrief {
    /// The flight's callsigns, lead first.
    pub members: Vec<Name>,
    pub aircraft: Name,
    pub envelope: Envelope,
    pub endurance: Endurance,
    pub controller: Option<Place>,
    /// For a flight on call, which has no controller of its own: the JTACs it may be given to.
    pub on_call_for: Vec<Place>,
    /// Every JTAC of its side, to try if its own does not answer.
    pub jtacs: Vec<Place>,
    /// If there is one, the flight needs its authority to enter the area.
    pub agency: Option<Place>,
    pub hold: Place,
    /// For transit and holding.
    pub altitude_m: f64,
    /// Counted from 0. Each flight keeps to a height of its own near the target.
    pub height_block: u32,
    pub laser_code: LaserCode,
    /// The cover aircraft lases for the shooter.
    pub buddy_lasing: bool,
    /// Where a flight that began on the ground must land, in the direction of the landing.
    pub runway: Option<Runway>,
    /// For every flight that has a `runway`.
    pub airfield: Option<AirfieldBrief>,
    pub bombs: Vec<BombBrief>,
    /// What each kind of air defence can do, whether or not any is there.
    pub threat_kinds: Vec<ThreatKind>,
    /// Those that intelligence knows of.
    pub threats: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ThreatKind {
    pub kind: Name,
    pub range_m: f64,
    /// Above the site.
    pub ceiling_m: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Runway {
    pub name: Name,
    /// Where the take-off roll starts and a landing touches down.
    pub threshold_m: Vec3,
    pub heading_rad: f64,
    pub length_m: f64,
}

impl Runway {
    pub const WIDTH_M: f64 = 45.0;
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct JtacBrief {
    pub control_type: ControlType,
    /// `None` leaves it to the JTAC: on coordinate for a lone, still target.
    pub method: Option<Method>,
    pub mark: MarkKind,
    pub laser_code: LaserCode,
    pub attack_headings: Option<HeadingLimits>,
    /// The flights that may check in, each with its holding point at its height in the stack.
    pub flights: Vec<(Name, Place)>,
    pub agency: Option<Name>,
    /// The enemy that matters most, and then the others in order.
    pub task: Option<Task>,
    pub further_tasks: Vec<Task>,
    /// The groups that it is to keep safe, where they start.
    pub protects: Vec<Place>,
    /// Other flights bomb here too, so an explosion need not be from one of its own.
    pub shares_area: bool,
    /// It shares a channel with other JTACs near by, who may see the same targets.
    pub has_peers: bool,
    /// The valleys and ridges around its post.
    pub landforms: Vec<Landform>,
}

impl JtacBrief {
    pub fn tasks(&self) -> impl Iterator<Item = &Task> + Clone {
        self.task.iter().chain(&self.further_tasks)
    }
}

/// What intelligence expects of the enemy that matters. It says nothing of where they are now.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Task {
    /// What the mission calls them. No sensor gives a name, so it is of no use in finding them.
    pub group: Name,
    pub kinds: Vec<Name>,
    /// Their road, or the ends of the line in which they stand.
    pub route_m: Vec<Vec2>,
    /// Those that they may turn onto.
    pub other_routes_m: Vec<Vec<Vec2>>,
    pub moving: bool,
    /// They are expected to stand still for part of the time.
    pub may_halt: bool,
}

impl Task {
    /// A crew's route, without the small bends of a road.
    pub fn outline_m(brief: &Brief) -> Vec<Vec2> {
        const STRAY_M: f64 = 15.0;
        let Duty::Crew(crew) = &brief.duty else { return Vec::new() };
        match crew.going {
            Going::Road => {
                thinned(&crew.route_m, STRAY_M).iter().map(|&it| crew.route_m[it]).collect()
            }
            Going::Straight | Going::Track => crew.route_m.to_vec(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AgencyBrief {
    /// No flight is let in before this.
    pub opens_s: f64,
    /// Flights wait until a JTAC has asked for support.
    pub on_request: bool,
    /// The JTACs who ask it for air, each with its precedence.
    pub jtacs: Vec<(Name, u32)>,
    pub has_flights_on_call: bool,
    pub award: Award,
}

/// Which of the flights that bid for a task gets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Award {
    #[default]
    Soonest,
    MostBombs,
    /// The first by name, whatever it bid.
    InTurn,
}

/// What a route runs over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Going {
    /// Whatever lies between its points.
    #[default]
    Straight,
    /// It is from a file, and so is taken to be a real track, however steep the survey makes it.
    Track,
    Road,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CrewBrief {
    /// Empty for a unit that stays where it is. A group shares one.
    pub route_m: Arc<[Vec2]>,
    pub going: Going,
    /// It has planned the route itself, and so keeps as closely to it as to a road.
    #[serde(skip)]
    pub is_detour: bool,
    /// The route point that lies ahead at the start.
    pub next_point: usize,
    /// After the last point it heads for the first.
    pub patrols: bool,
    pub speed_mps: f64,
    pub spacing_m: f64,
    /// The reach of its weapon against each kind of target; 0 for none.
    pub ground_range_m: f64,
    pub air_range_m: f64,
    /// The toughest armour that its weapon can harm.
    pub defeats: Option<Armour>,
    pub flies: bool,
    /// Its group has a channel of its own.
    pub has_radio: bool,
    pub is_on_foot: bool,
    /// The JTAC whom its group's leader can call.
    pub jtac: Option<Name>,
    pub scouting: Option<Box<Scouting>>,
}

/// A scout has an area in place of a route.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scouting {
    pub reports_to: Name,
    pub net: Net,
    pub centre_m: Vec2,
    pub radius_m: f64,
    pub curiosity: Curiosity,
}

impl CrewBrief {
    /// The leg of the route that ends at point `next`; `None` once the route is done.
    pub fn leg_m(&self, next: usize) -> Option<(Vec2, Vec2)> {
        let to_m = *self.route_m.get(next)?;
        Some((self.route_m[(next + self.route_m.len() - 1) % self.route_m.len()], to_m))
    }

    /// A point of the route is passed once it is no further ahead than this.
    pub fn passed_m(&self, driving: &CrewDriving) -> f64 {
        match self.is_narrow() {
            true => driving.narrow_passed_s * self.speed_mps.min(driving.bend_mps),
            false => driving.passed_m + driving.passed_s * self.speed_mps,
        }
    }

    /// There may be walls or water on either hand.
    pub fn is_narrow(&self) -> bool {
        self.going == Going::Road || self.is_detour
    }

    /// With a patrol's way back to its start.
    pub fn whole_route_m(&self) -> Vec<Vec2> {
        self.route_m.iter().chain(self.route_m.first().filter(|_| self.patrols)).copied().collect()
    }

    pub fn gait(&self, conduct: &Conduct) -> Gait<'static> {
        let steepest_grade = match self.going {
            Going::Track => f64::INFINITY,
            Going::Straight | Going::Road => conduct.steepest_grades[usize::from(self.is_on_foot)],
        };
        Gait { steepest_grade, offshore_m: conduct.offshore_m, known: None }
    }

    /// The point that lies ahead of `position_m`, given that `next` did a moment ago.
    pub fn point_ahead(&self, mut next: usize, position_m: Vec2, driving: &CrewDriving) -> usize {
        // Bounded, because a patrol round a tiny loop is always near its next point.
        for _ in 0..self.route_m.len() {
            let Some((from_m, to_m)) = self.leg_m(next) else { break };
            let along = (to_m - from_m).try_normalize(1e-6).unwrap_or_default();
            let is_end = !self.patrols && next + 1 == self.route_m.len();
            let elsewhere = is_end
                && (to_m - position_m).norm()
                    > driving.route_end_m + driving.route_end_s * self.speed_mps;
            if elsewhere || (to_m - position_m).dot(&along) > self.passed_m(driving) {
                break;
            }
            next = if self.patrols { (next + 1) % self.route_m.len() } else { next + 1 };
        }
        next
    }
}

/// A circle of ground that is kept clear of, as civilians are.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NoStrike {
    pub name: Name,
    pub centre_m: Vec3,
    pub radius_m: f64,
}

/// No release on a target this near known civilians or friendlies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EngagementRules {
    pub civilian_clearance_m: f64,
    pub danger_close_m: f64,
}
