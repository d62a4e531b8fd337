//! What a recording holds: messages in an MCAP file, one type to a topic.
//!
//! These types and the layouts in `trace` are the format. A change that an older reader would
//! misread needs a new `VERSION`, and a recording of it among the tests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::flight::AircraftFiles;
use crate::geo::{LatLon, Map, Seed, Tick, Vec2, level_direction};
use crate::mission::Setup;
use crate::run::{Entry, Input, Summary};
use crate::seat::{Class, Duty, Name, Occupant, Side};
use crate::sim::{Frame, Shape};

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// One `Header`, first of all.
    Header,
    /// One `MissionRecord`.
    Mission,
    /// One `Cast`.
    Cast,
    /// One `Parent`, if this is a branch.
    Parent,
    /// One `HeightGrid`, which is too large for JSON.
    Terrain,
    /// A `JournalRecord` for each input.
    Journal,
    /// A `DigestRecord` for each second, and one at the end.
    Digest,
    /// Each line of `events.jsonl`.
    Event,
    /// The texts that reels refer to by number, as each is first used.
    Words,
    /// A few seconds of frames, or of one seat's percepts or thoughts.
    Reel,
    /// One `SummaryRecord`, when the outcome is settled.
    Summary,
}

impl Topic {
    pub fn encoding(self) -> &'static str {
        if matches!(self, Self::Terrain | Self::Words | Self::Reel) { "postcard" } else { "json" }
    }
}

/// Every version of the format keeps these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    /// The release that wrote it.
    pub talkon: String,
    pub revision: String,
}

#[derive(Serialize, Deserialize)]
pub struct MissionRecord {
    pub seed: u64,
    pub file: String,
    pub text: String,
    pub overrides: Vec<String>,
    pub models: String,
    pub aircraft: BTreeMap<String, AircraftFiles>,
    pub rules: BTreeMap<String, String>,
    #[serde(default)]
    pub routes: BTreeMap<String, String>,
}

/// The part of a `MissionRecord` that the user typed.
#[derive(Deserialize)]
pub struct Origin {
    pub seed: u64,
    pub file: String,
    pub overrides: Vec<String>,
}

/// The run that a branch leaves, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parent {
    pub folder: String,
    pub time_s: f64,
    /// Of the state that the two share then.
    pub digest: String,
}

/// Who and what is in the mission, so that the trace is read without building it.
#[derive(Serialize, Deserialize)]
pub struct Cast {
    pub title: String,
    pub briefing: String,
    /// The latitude and longitude that positions are measured from.
    pub origin_deg: [f64; 2],
    /// Local solar time at the start.
    pub hour: f64,
    /// The group to be stopped.
    pub objective: Option<Name>,
    pub actors: Vec<ActorRecord>,
    pub roads_m: Vec<Vec<Vec2>>,
    pub runways_m: Vec<[Vec2; 2]>,
    pub points_m: Vec<(Name, Vec2)>,
}

#[derive(Serialize, Deserialize)]
pub struct ActorRecord {
    pub name: Name,
    pub group: Name,
    pub side: Side,
    pub kind: Name,
    pub class: Class,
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

impl Cast {
    pub(super) fn new(setup: &Setup, frame: &Frame) -> Self {
        let actors = setup.actors.iter().zip(&frame.bodies).map(|(actor, body)| ActorRecord {
            name: body.name.clone(),
            group: actor.brief.unit.group.clone(),
            side: body.side,
            kind: body.kind.clone(),
            class: body.class,
            shape: body.shape,
            size_m: body.size_m,
            post: actor.rules.as_ref().map(|_| match actor.brief.duty {
                Duty::Pilot(_) => Post::Pilot,
                Duty::Jtac(_) => Post::Jtac,
                Duty::Agency(_) => Post::Agency,
                Duty::Crew(_) => Post::Crew,
            }),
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
            objective: setup.objective.as_ref().map(|objective| objective.group.clone()),
            actors: actors.collect(),
            roads_m: setup.roads_m.clone(),
            runways_m: runways_m.collect(),
            points_m: points.map(|point| (point.name.clone(), point.position_m.xy())).collect(),
        }
    }

    pub fn map(&self) -> Map {
        Map::new(LatLon::new(self.origin_deg[0], self.origin_deg[1]))
    }

    pub fn actor_named(&self, name: &str) -> Option<usize> {
        self.actors.iter().position(|actor| actor.name == name)
    }

    /// Every actor that has a seat, with its index.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &ActorRecord)> + Clone {
        self.actors.iter().enumerate().filter(|(_, actor)| actor.post.is_some())
    }
}

#[derive(Serialize, Deserialize)]
pub struct JournalRecord {
    tick: u32,
    input: InputRecord,
}

/// A command is spelt as a script spells it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum InputRecord {
    Command {
        seat: usize,
        command: Value,
    },
    Handover {
        seat: usize,
        human: bool,
        #[serde(default)]
        program: bool,
    },
    StepTicks(u32),
    Reseed(u64),
    Adopt {
        seat: usize,
        affordance: Name,
    },
    Program {
        seat: usize,
        act: Value,
    },
}

impl JournalRecord {
    pub fn new(entry: &Entry) -> serde_json::Result<Self> {
        let input = match entry.input.clone() {
            Input::Command { seat, command } => {
                InputRecord::Command { seat, command: serde_json::to_value(command)? }
            }
            Input::Handover { seat, to } => InputRecord::Handover {
                seat,
                human: to == Occupant::Human,
                program: to == Occupant::Program,
            },
            Input::StepTicks(ticks) => InputRecord::StepTicks(ticks),
            Input::Reseed(seed) => InputRecord::Reseed(seed.0),
            Input::Adopt { seat, affordance } => InputRecord::Adopt { seat, affordance },
            Input::Program { seat, act } => {
                InputRecord::Program { seat, act: serde_json::to_value(act)? }
            }
        };
        Ok(Self { tick: entry.tick.0, input })
    }

    pub fn into_entry(self) -> serde_json::Result<Entry> {
        let input = match self.input {
            InputRecord::Command { seat, command } => {
                Input::Command { seat, command: serde_json::from_value(command)? }
            }
            InputRecord::Handover { seat, program: true, .. } => {
                Input::Handover { seat, to: Occupant::Program }
            }
            InputRecord::Handover { seat, human, .. } => {
                Input::Handover { seat, to: if human { Occupant::Human } else { Occupant::Agent } }
            }
            InputRecord::StepTicks(ticks) => Input::StepTicks(ticks),
            InputRecord::Reseed(seed) => Input::Reseed(Seed(seed)),
            InputRecord::Adopt { seat, affordance } => Input::Adopt { seat, affordance },
            InputRecord::Program { seat, act } => {
                Input::Program { seat, act: serde_json::from_value(act)? }
            }
        };
        Ok(Entry { tick: Tick(self.tick), input })
    }
}

/// The state after `tick` ticks.
#[derive(Serialize, Deserialize)]
pub struct DigestRecord {
    pub tick: u32,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SummaryRecord {
    pub digest: String,
    pub sim_time_s: f64,
    pub outcome: String,
    pub reason: String,
    /// By their names in `summary.json`.
    pub measures: BTreeMap<String, Option<f64>>,
}

impl SummaryRecord {
    pub(super) fn new(summary: &Summary) -> serde_json::Result<Self> {
        Ok(Self {
            digest: summary.digest.to_string(),
            sim_time_s: summary.sim_time_s,
            outcome: summary.outcome.to_string(),
            reason: summary.reason.clone(),
            measures: serde_json::from_value(serde_json::to_value(&summary.measures)?)?,
        })
    }
}
