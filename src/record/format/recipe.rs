//! What it takes to fly a run again. Only a program of the same model version reads it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::happening::{ErrorRecord, Holder};
use super::stored::Via;
use crate::flight::AircraftFiles;
use crate::geo::{Seed, Tick};
use crate::mission::{Attachments, ErrorKind, Members, Sources};
use crate::run::{Entry, Input};
use crate::seat::{Name, Occupant};
use crate::terrain::HeightGrid;
use crate::terrain::land::Land;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionRecord {
    seed: u64,
    file: String,
    text: String,
    overrides: Vec<String>,
    models: String,
    aircraft: BTreeMap<String, AircraftRecord>,
    rules: BTreeMap<String, String>,
    routes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AircraftRecord {
    folder: String,
    main: String,
    texts: BTreeMap<String, String>,
}

impl MissionRecord {
    pub fn new(sources: &Sources, Seed(seed): Seed) -> Self {
        let Sources { file, text, overrides, models, attachments } = sources.clone();
        let Attachments { terrain: _, land: _, aircraft, rules, routes } = attachments;
        let aircraft = aircraft.into_iter().map(|(name, AircraftFiles { folder, main, texts })| {
            (name, AircraftRecord { folder: folder.to_string_lossy().into(), main, texts })
        });
        Self { seed, file, text, overrides, models, aircraft: aircraft.collect(), rules, routes }
    }

    pub fn into_sources(self, terrain: HeightGrid, land: Land) -> (Sources, Seed) {
        let Self { seed, file, text, overrides, models, aircraft, rules, routes } = self;
        let aircraft =
            aircraft.into_iter().map(|(name, AircraftRecord { folder, main, texts })| {
                (name, AircraftFiles { folder: folder.into(), main, texts })
            });
        let (terrain, aircraft) = (Some(Arc::new(terrain)), aircraft.collect());
        let attachments = Attachments { terrain, land: Some(land.into()), aircraft, rules, routes };
        (Sources { file, text, overrides, models, attachments }, Seed(seed))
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
        #[serde(with = "Via::<Holder>")]
        to: Occupant,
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
    Force {
        seat: usize,
        #[serde(with = "Via::<ErrorRecord>")]
        what: ErrorKind,
        about: Option<Members>,
    },
    Spare(u32),
}

impl JournalRecord {
    pub fn new(entry: &Entry) -> serde_json::Result<Self> {
        let input = match entry.input.clone() {
            Input::Command { seat, command } => {
                InputRecord::Command { seat, command: serde_json::to_value(command)? }
            }
            Input::Handover { seat, to } => InputRecord::Handover { seat, to },
            Input::StepTicks(ticks) => InputRecord::StepTicks(ticks),
            Input::Force { seat, what, about } => InputRecord::Force { seat, what, about },
            Input::Spare(number) => InputRecord::Spare(number),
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
            InputRecord::Handover { seat, to } => Input::Handover { seat, to },
            InputRecord::StepTicks(ticks) => Input::StepTicks(ticks),
            InputRecord::Force { seat, what, about } => Input::Force { seat, what, about },
            InputRecord::Spare(number) => Input::Spare(number),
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
