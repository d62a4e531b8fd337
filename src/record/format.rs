//! What a recording holds: messages in an MCAP file, one type to a topic.
//!
//! These types are the format. A change that an older reader would misread needs a new `VERSION`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::flight::AircraftFiles;
use crate::run::Input;

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// One `Header`, first of all.
    Header,
    /// One `MissionRecord`.
    Mission,
    /// One `HeightGrid`, which is too large for JSON.
    Terrain,
    /// A `JournalRecord` for each input.
    Journal,
    /// A `DigestRecord` for each second, and one at the end.
    Digest,
}

impl Topic {
    pub fn encoding(self) -> &'static str {
        if self == Self::Terrain { "postcard" } else { "json" }
    }
}

/// Every version of the format keeps these fields.
#[derive(Serialize, Deserialize)]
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
}

/// An input means something only to the revision that made it, so it keeps its live form.
#[derive(Serialize, Deserialize)]
pub struct JournalRecord {
    pub tick: u32,
    pub input: Input,
}

/// The state after `tick` ticks.
#[derive(Serialize, Deserialize)]
pub struct DigestRecord {
    pub tick: u32,
    pub digest: String,
}
