//! The words about a contact that pilots, JTACs and crews all have.

use serde::Deserialize;

use crate::affordance::{Phrase, Term};
use crate::seat::{Class, Role};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum ContactCondition {
    Classified,
    Recognised,
    Identified,
    Class(Class),
    Role(Role),
    Airborne,
    Hostile,
    Friendly,
    Civilian,
    Destroyed,
    Damaged,
    Moving,
    SeenWithin { seconds: f64 },
    LocatedWithin { seconds: f64 },
    FiredWithin { seconds: f64 },
    Within { metres: f64 },
    NearFriendlies { metres: f64 },
    Reach { at_least_m: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    Nearest,
    NearestFriendlies,
    FirstInColumn,
    LastInColumn,
    FiringNow,
    LongestReach,
}

impl Term for ContactCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Classified => Phrase::new("already classified", "not classified"),
            Self::Recognised => Phrase::new("already recognised", "not recognised"),
            Self::Identified => Phrase::new("already identified", "not identified"),
            Self::Class(class) => {
                Phrase::new(format!("class is {class}"), format!("class is not {class}"))
            }
            Self::Role(role) => {
                Phrase::new(format!("role is {role}"), format!("role is not known to be {role}"))
            }
            Self::Airborne => Phrase::new("an aircraft", "not an aircraft"),
            Self::Hostile => Phrase::new("hostile", "not known to be hostile"),
            Self::Friendly => Phrase::new("friendly", "not known to be friendly"),
            Self::Civilian => Phrase::new("civilian", "not known to be civilian"),
            Self::Destroyed => Phrase::new("destroyed", "not destroyed"),
            Self::Damaged => Phrase::new("damaged", "not damaged"),
            Self::Moving => Phrase::new("moving", "not moving"),
            Self::SeenWithin { .. } | Self::LocatedWithin { .. } => {
                Phrase::new("in sight", "not on own sensors").measuring("unseen for", "s")
            }
            Self::FiredWithin { .. } => {
                Phrase::new("firing", "not seen to fire").measuring("since it fired", "s")
            }
            Self::Within { .. } => Phrase::new("in range", "out of range").measuring("range", "m"),
            Self::NearFriendlies { .. } => {
                Phrase::new("near our troops", "no troops of ours known")
                    .measuring("from our nearest troops", "m")
            }
            Self::Reach { .. } => {
                Phrase::new("armed", "not known to be armed").measuring("reach", "m")
            }
        }
    }

    fn excludes(&self, other: &Self) -> bool {
        use ContactCondition::*;
        matches!((self, other), (Hostile, Friendly | Civilian) | (Destroyed, Damaged))
            || matches!((self, other), (Class(one), Class(two)) if one != two)
            || matches!((self, other), (Role(one), Role(two)) if one != two)
    }
}
