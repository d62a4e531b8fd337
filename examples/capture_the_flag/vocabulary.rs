//! The conditions and plans that `affordances.toml` may name.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantNames};
use talkon::affordance::{NoParameters, NoWords, Phrase, Term, Vocabulary};

use crate::entity::Relation;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TankWords;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum ContactCondition {
    Is(Relation),
    /// In the sensor's wedge. A wreck never is.
    Tracked,
    Within {
        metres: f64,
    },
    Dropped,
    HasOurFlag,
    ClosestEnemyTank,
    /// The subject of the driver's present intention.
    Targeted,
    FiringSolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OwnCondition {
    InPlay,
    CarryingFlag,
    OwnFlagAtHome,
    Rescuing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plan {
    Patrol,
    Attack,
    Search,
    DriveThere,
    Rescue,
    WaitThere,
    Swerve,
    LineUp,
    Shoot,
}

impl Vocabulary for TankWords {
    type Own = OwnCondition;
    type OfContact = ContactCondition;
    type Shared = NoWords;
    type Rank = NoWords;
    type Plan = Plan;
    type Parameters = NoParameters;

    const ROLES: &'static [&'static str] = &["attacker", "defender"];

    fn plan_needs_a_contact(plan: &Plan) -> bool {
        use Plan::*;
        match plan {
            Patrol | Attack | Search => false,
            DriveThere | Rescue | WaitThere | Swerve | LineUp | Shoot => true,
        }
    }
}

impl Term for OwnCondition {
    fn phrase(&self) -> Phrase {
        yes_or_no(self.into())
    }
}

impl Term for ContactCondition {
    fn phrase(&self) -> Phrase {
        yes_or_no(self.into()).measuring("at", "m")
    }
}

fn yes_or_no(name: &str) -> Phrase {
    let name = name.replace('_', " ");
    Phrase::new(format!("{name}: yes"), format!("{name}: no"))
}
