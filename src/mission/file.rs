//! A mission as it is written. `docs/missions.md` describes each key.
//!
//! Every key is optional here, and every number a float. Later checks say what is missing or out
//! of range, which lets them report many problems at once.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use super::key::folded;
use super::models::Models;
use crate::seat::Side;
use crate::seat::radio::{MarkKind, Method};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionFile {
    pub title: Option<String>,
    pub briefing: Option<String>,
    pub lesson: Option<bool>,
    pub terrain: Option<OneOrMore>,
    pub duration_s: Option<f64>,
    pub step_s: Option<f64>,
    pub magnetic_variation_deg: Option<f64>,
    pub time_of_day: Option<String>,
    #[serde(default)]
    pub weather: WeatherTable,
    #[serde(default)]
    pub radio: RadioTable,
    #[serde(default)]
    pub rules: RulesTable,
    #[serde(default)]
    pub points: BTreeMap<String, Position>,
    #[serde(default)]
    pub runways: BTreeMap<String, RunwayTable>,
    #[serde(default)]
    pub flights: BTreeMap<String, FlightTable>,
    #[serde(default)]
    pub jtacs: BTreeMap<String, JtacTable>,
    #[serde(default)]
    pub agencies: BTreeMap<String, AgencyTable>,
    #[serde(default)]
    pub groups: BTreeMap<String, GroupTable>,
    pub objective: Option<ObjectiveTable>,
    pub models: Models,
}

macro_rules! tables {
    ($($name:ident { $($key:ident: $kind:ty),+ $(,)? })+) => {
        $(#[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table of keys")]
        pub struct $name { $(pub $key: Option<$kind>),+ })+
    };
}

tables! {
    WeatherTable {
        visibility_km: f64,
        wind_from_deg: f64,
        wind_kt: f64,
        turbulence_kt: f64,
        cloud_base_ft: f64,
        cloud_top_ft: f64,
    }

    RadioTable { loss_probability: f64, delay_s: f64 }

    RulesTable { civilian_clearance_m: f64, danger_close_m: f64 }

    RunwayTable { at: Position, heading_deg: f64, length_m: f64 }

    FlightTable {
        side: Word<Side>,
        aircraft: String,
        count: f64,
        at: Position,
        runway: String,
        altitude_ft: f64,
        speed_kt: f64,
        heading_deg: f64,
        fuel_lb: f64,
        bombs: f64,
        bomb: OneOrMore,
        laser_code: f64,
        buddy_lasing: bool,
        controller: String,
        agency: String,
        hold: Position,
        force: String,
        squadron: String,
        properties: BTreeMap<String, f64>,
        affordances: String,
    }

    JtacTable {
        side: Word<Side>,
        at: Position,
        with: String,
        control_type: f64,
        method: Word<Method>,
        mark: Word<MarkKind>,
        laser_code: f64,
        attack_headings_deg: Vec<f64>,
        agency: String,
        affordances: String,
    }

    AgencyTable {
        side: Word<Side>,
        at: Position,
        platform: Word<AgencyPlatform>,
        altitude_ft: f64,
        opens_s: f64,
        on_request: bool,
        affordances: String,
    }

    GroupTable {
        side: Word<Side>,
        units: OneOrMore,
        at: Position,
        route: Vec<Position>,
        speed_kmh: f64,
        spacing_m: f64,
        altitude_ft: f64,
        patrol: bool,
        known: bool,
        force: String,
        squadron: String,
        affordances: String,
    }

    ObjectiveTable { stop: String, losses: f64 }
}

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AgencyPlatform {
    Ground,
    Airborne,
    Afloat,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a position is [latitude, longitude] or a string")]
pub enum Position {
    Numbers(Vec<f64>),
    Text(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub fn items(&self) -> &[String] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::More(items) => items,
        }
    }
}

/// One of a fixed set of words, in any letter case and with any stray spaces.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = folded(&String::deserialize(deserializer)?).replace([' ', '-'], "_");
        T::deserialize(word.into_deserializer()).map(Self)
    }
}
