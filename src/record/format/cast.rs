//! Who and what was in a run, where it came from, and how it ended.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::basics;
use super::stored::{Stored, Via, stored};
use crate::geo::{LatLon, Map, Vec2, level_direction};
use crate::mission::{Actor, Setup};
use crate::run::{MEASURES, Outcome, Summary, our_side};
use crate::seat::{Class, Duty, Name, Side};
use crate::sim::{self, Shape};

stored! {
    #[serde(rename_all = "snake_case")]
    enum ShapeRecord for sim::Shape {
        Jet,
        LightAircraft,
        Tank,
        Apc,
        Truck,
        Car,
        Bus,
        House,
        Depot,
        Bunker,
        Aaa,
        Sam,
        Person,
        Ship,
    }

    #[serde(rename_all = "snake_case")]
    enum OutcomeRecord for Outcome { Success, Failure, Fault }

    #[derive(Clone, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    enum AimStateRecord for crate::run::AimState { Open, Met, Failed }

    #[derive(Clone, Debug, PartialEq)]
    struct AimRecord for crate::run::AimReport { objective: Name, aim: Name, state: AimStateRecord, score: Name }

    #[derive(Clone, Debug, PartialEq)]
    struct ControlRecord for crate::run::Control { agent: f64, human: f64, program: f64 }
}

/// The part of a `MissionRecord` that the user typed.
#[derive(Debug, Deserialize)]
pub struct Origin {
    pub seed: u64,
    pub file: String,
    pub overrides: Vec<String>,
}

/// The run that a branch leaves, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parent {
    pub folder: String,
    pub time_s: f64,
    /// Of the state that the two share then.
    pub digest: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    pub title: String,
    pub briefing: String,
    /// The latitude and longitude that positions are measured from.
    pub origin_deg: [f64; 2],
    /// Local solar time at the start.
    pub hour: f64,
    /// The first of the groups to be stopped.
    pub objective: Option<Name>,
    pub actors: Vec<ActorRecord>,
    #[serde(with = "Via::<Vec<Vec<[f64; 2]>>>")]
    pub roads_m: Vec<Vec<Vec2>>,
    #[serde(with = "Via::<Vec<[[f64; 2]; 2]>>")]
    pub runways_m: Vec<[Vec2; 2]>,
    #[serde(with = "Via::<Vec<(Name, [f64; 2])>>")]
    pub points_m: Vec<(Name, Vec2)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorRecord {
    pub name: Name,
    pub group: Name,
    #[serde(with = "Via::<basics::Side>")]
    pub side: Side,
    pub kind: Name,
    #[serde(with = "Via::<basics::Class>")]
    pub class: Class,
    #[serde(with = "Via::<ShapeRecord>")]
    pub shape: Shape,
    pub size_m: [f64; 3],
    /// `None` for a building, which has no seat.
    pub post: Option<Post>,
    /// The type of aircraft that a pilot flies.
    pub aircraft: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Post {
    Pilot,
    Jtac,
    Agency,
    Crew,
}

impl Post {
    pub fn of(actor: &Actor) -> Option<Self> {
        actor.rules.as_ref().map(|_| match actor.brief.duty {
            Duty::Pilot(_) => Post::Pilot,
            Duty::Jtac(_) => Post::Jtac,
            Duty::Agency(_) => Post::Agency,
            Duty::Crew(_) => Post::Crew,
        })
    }
}

impl Cast {
    pub fn new(setup: &Setup) -> Self {
        let actors = setup.actors.iter().map(|actor| ActorRecord {
            name: actor.brief.callsign.clone(),
            group: actor.brief.unit.group.clone(),
            side: actor.brief.side,
            kind: actor.kind.clone(),
            class: actor.model.class,
            shape: actor.model.shape,
            size_m: actor.model.size_m,
            post: Post::of(actor),
            aircraft: actor.brief.pilot().map(|pilot| pilot.aircraft.clone()),
        });
        let runways_m = setup.runways.iter().map(|runway| {
            let along = level_direction(runway.heading_rad);
            [0.0, runway.length_m].map(|at_m| (runway.threshold_m + along * at_m).xy())
        });
        let points = setup.actors.iter().take(1).flat_map(|actor| &actor.brief.points);
        Self {
            title: setup.title.clone(),
            briefing: setup.briefing.clone(),
            origin_deg: [setup.map.origin().lat_deg, setup.map.origin().lon_deg],
            hour: setup.weather.hour,
            objective: setup.quarry().next().cloned(),
            actors: actors.collect(),
            roads_m: setup.roads_m.clone(),
            runways_m: runways_m.collect(),
            points_m: points.map(|point| (point.name.clone(), point.position_m.xy())).collect(),
        }
    }

    pub fn map(&self) -> Map {
        Map::new(LatLon::new(self.origin_deg[0], self.origin_deg[1]))
    }

    /// The side that the objective is set for.
    pub fn our_side(&self) -> Side {
        let pilots = self.actors.iter().filter(|actor| actor.post == Some(Post::Pilot));
        let quarry = self.actors.iter().find(|it| Some(&it.group) == self.objective.as_ref());
        our_side(pilots.map(|it| it.side), quarry.map(|it| it.side))
    }

    pub fn actor_named(&self, name: &str) -> Option<usize> {
        self.actors.iter().position(|actor| actor.name == name)
    }

    /// Every actor that has a seat, with its index.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &ActorRecord)> + Clone {
        self.actors.iter().enumerate().filter(|(_, actor)| actor.post.is_some())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SummaryRecord {
    pub digest: String,
    pub sim_time_s: f64,
    #[serde(with = "Via::<OutcomeRecord>")]
    pub outcome: Outcome,
    pub reason: String,
    /// By their names in `summary.json`. An older release took fewer.
    pub measures: BTreeMap<String, Option<f64>>,
    /// Empty in format 1.
    #[serde(default)]
    pub control_s: BTreeMap<Name, ControlRecord>,
    #[serde(default)]
    objectives: Vec<AimRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub participant: Option<String>,
}

impl SummaryRecord {
    pub fn new(summary: &Summary) -> Self {
        let Summary {
            seed: _,
            digest,
            sim_time_s,
            outcome,
            reason,
            measures,
            objectives,
            control_s,
            participant,
        } = summary;
        Self {
            digest: digest.to_string(),
            sim_time_s: *sim_time_s,
            outcome: *outcome,
            reason: reason.clone(),
            measures: MEASURES.iter().map(|it| (it.name.into(), it.of(measures))).collect(),
            control_s: control_s
                .iter()
                .map(|(name, it)| (name.clone(), Stored::store(it)))
                .collect(),
            objectives: Stored::store(objectives),
            participant: participant.clone(),
        }
    }

    /// For each pilot. None in format 1.
    pub fn controls(&self) -> impl Iterator<Item = crate::run::Control> {
        self.control_s.values().filter_map(|it| it.clone().restore().ok())
    }

    /// None in format 1.
    pub fn objectives(&self) -> Vec<crate::run::AimReport> {
        self.objectives.clone().restore().unwrap_or_default()
    }
}
