//! An agent's affordance graph at one instant, in words.

use serde::{Deserialize, Serialize};

use super::Stage;
use crate::geo::Vec3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasoning {
    /// The affordance adopted.
    pub intention: Option<String>,
    /// The contact that it was adopted towards.
    pub towards: Option<String>,
    /// What the situation itself affords.
    pub own: Options,
    pub contacts: Vec<ContactOptions>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactOptions {
    /// The agent's own number for it, and what it takes it for.
    pub contact: String,
    pub stage: Stage,
    pub position_m: Vec3,
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Highest priority first.
    pub affords: Vec<String>,
    pub blocked: Vec<Blocked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocked {
    pub affordance: String,
    /// The conditions that failed, by name.
    pub by: Vec<String>,
    /// The same in words, with their values: "civilian at 90 m, limit 150 m".
    pub details: Vec<String>,
}
