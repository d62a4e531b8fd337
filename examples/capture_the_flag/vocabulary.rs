//! The conditions and plans that `affordances.toml` may name.

use serde::Deserialize;
use strum::IntoStaticStr;
use talkon::affordance::{Condition, Measure};

use crate::entity::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum TankCondition {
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

impl Condition for TankCondition {
    type Plan = Plan;
    const ROLES: &'static [&'static str] = &["attacker", "defender"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        !matches!(self, Self::InPlay | Self::CarryingFlag | Self::OwnFlagAtHome | Self::Rescuing)
    }

    fn plan_needs_a_contact(plan: &Plan) -> bool {
        !matches!(plan, Plan::Patrol | Plan::Attack | Plan::Search)
    }

    fn state(&self, holds: bool) -> String {
        format!("{}: {}", self.name().replace('_', " "), if holds { "yes" } else { "no" })
    }

    fn describe(&self, measure: Measure) -> String {
        format!("at {:.0} m, limit {:.0} m", measure.value, measure.limit)
    }
}
