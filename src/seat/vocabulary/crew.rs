//! The words of a vehicle or gun crew's rules.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CrewCondition {
    Hostile,
    Destroyed,
    Airborne,
    SeenWithin { seconds: f64 },
    InWeaponRange { factor: f64 },
    NextAhead,
    HasRoute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CrewPlan {
    Stand,
    DriveRoute,
    Follow,
    Engage,
}

impl Condition for CrewCondition {
    type Plan = CrewPlan;
    const ROLES: &'static [&'static str] = &["leader", "follower"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        *self != Self::HasRoute
    }

    fn plan_needs_a_contact(plan: &CrewPlan) -> bool {
        matches!(plan, CrewPlan::Follow | CrewPlan::Engage)
    }

    fn state(&self, holds: bool) -> String {
        let (when_true, when_false) = match self {
            Self::Hostile => ("hostile", "not known to be hostile"),
            Self::Destroyed => ("destroyed", "not destroyed"),
            Self::Airborne => ("an aircraft", "not an aircraft"),
            Self::SeenWithin { .. } => ("in sight", "out of sight"),
            Self::InWeaponRange { .. } => ("in range", "out of range"),
            Self::NextAhead => ("next ahead", "not next ahead"),
            Self::HasRoute => ("further to go", "no route left"),
        };
        if holds { when_true } else { when_false }.to_string()
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        match self {
            Self::SeenWithin { .. } => format!("unseen for {value:.0} s, limit {limit:.0} s"),
            _ => format!("range {value:.0} m, limit {limit:.0} m"),
        }
    }
}
