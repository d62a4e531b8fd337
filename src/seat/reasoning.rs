//! An agent's affordance graph at one instant, in words.

use serde::{Deserialize, Serialize};

use super::{Fix, Name, Stage};
use crate::affordance::Mood;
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
    /// Of a pilot or a crew.
    pub mood: Option<Mood>,
    /// Of what can be adopted now, highest first.
    pub utilities: Vec<Utility>,
    /// What it holds of its situation, apart from its contacts.
    pub beliefs: Vec<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Utility {
    pub affordance: Name,
    pub utility: f64,
}

/// Endsley's three levels of situation awareness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Awareness {
    /// Straight from the senses.
    #[default]
    Perception,
    /// Told, remembered or worked out.
    Comprehension,
    /// Carried forward in time.
    Projection,
}

impl Awareness {
    /// Of a contact, given whether the agent's own sensors are the source of the fix.
    pub fn of(is_own: bool, fix: &Fix, time_s: f64) -> Self {
        const FRESH_S: f64 = 4.0;
        if is_own && time_s - fix.time_s < FRESH_S {
            Self::Perception
        } else if fix.is_moving() {
            Self::Projection
        } else {
            Self::Comprehension
        }
    }

    pub fn note(self, text: String) -> Note {
        Note { level: self, text }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub level: Awareness,
    pub text: String,
}

/// A turn in an agent's state of mind, for the debrief.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub what: Turn,
    /// Words that follow its callsign.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// Fear has made it leave its task.
    React,
    /// It is afraid, and carries on.
    Persist,
    /// A civilian keeps away from danger.
    Avoid,
    Forget,
    Recall,
    /// Success has reinforced a plan.
    Learn,
}

impl Reasoning {
    /// Its mood, utilities and beliefs, a line each.
    pub fn state_of_mind(&self) -> Vec<String> {
        let mood =
            self.mood.map(|Mood { fear, morale }| format!("Fear {fear:.2}, morale {morale:.2}"));
        let each = self.utilities.iter().map(|it| format!("{} {:.0}", it.affordance, it.utility));
        let utilities = each.collect::<Vec<_>>().join(", ");
        let utilities = (!utilities.is_empty()).then(|| format!("Utilities: {utilities}"));
        let beliefs =
            self.beliefs.iter().map(|note| format!("Believes ({}): {}", note.level, note.text));
        mood.into_iter().chain(utilities).chain(beliefs).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactOptions {
    /// The agent's own number for it, and what it takes it for.
    pub contact: String,
    pub stage: Stage,
    pub level: Awareness,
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

impl Options {
    /// An attack first, as it is what is most asked about, and then the nearest misses.
    pub fn blocked_in_order(&self) -> Vec<&Blocked> {
        let mut blocked: Vec<_> = self.blocked.iter().collect();
        blocked.sort_by_key(|one| (one.affordance != "attack", one.by.len()));
        blocked
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocked {
    pub affordance: String,
    /// The conditions that failed, by name.
    pub by: Vec<String>,
    /// The same in words, with their values: "civilian at 90 m, limit 150 m".
    pub details: Vec<String>,
    /// The same without the values of one instant: "civilians near".
    #[serde(skip)]
    pub states: Vec<Name>,
}

/// Recordings hold these words, and `why` knows a note by them.
impl Note {
    pub const WAITING: &str = "it is waiting for ";
    pub const BARRED: &str = "it is stopped by water, a wall, steep ground or a blocked road at ";
    pub const HAS_LANDED: &str = "it has landed";
    pub const HAS_LEFT: &str = "it has left the area";
}
