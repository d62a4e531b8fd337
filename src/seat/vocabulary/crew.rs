//! The words of the rules of a vehicle or gun crew, a civilian driver or a scout.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CrewCondition {
    // A contact.
    Identified,
    Hostile,
    Friendly,
    Destroyed,
    Airborne,
    SeenWithin { seconds: f64 },
    InWeaponRange { factor: f64 },
    WeaponDefeatsArmour,
    NextAhead,
    Fleeing,
    Interesting { above: f64 },
    Reported,
    // The crew's own situation.
    HasRoute,
    HasRoadBehind,
    OnTheGround,
    CoverNear,
    Afraid { above: f64 },
    Danger { above: f64 },
    DangerAhead,
    // The team.
    InCommand,
    LeadUnclaimed,
    LeaderlessFor { seconds: f64 },
    Drilled,
    LossWithin { seconds: f64 },
    Strength { at_least: f64 },
    InFrontHalf,
    LastInColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CrewPlan {
    Stand,
    DriveRoute,
    Follow,
    KeepStation,
    Engage,
    Hurry,
    Scatter,
    Hide,
    TurnBack,
    TakeLead,
    Explore,
    Report,
}

impl Condition for CrewCondition {
    type Plan = CrewPlan;
    const ROLES: &'static [&'static str] = &["leader", "follower"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        matches!(
            self,
            Self::Identified
                | Self::Hostile
                | Self::Friendly
                | Self::Destroyed
                | Self::Airborne
                | Self::SeenWithin { .. }
                | Self::InWeaponRange { .. }
                | Self::WeaponDefeatsArmour
                | Self::NextAhead
                | Self::Fleeing
                | Self::Interesting { .. }
                | Self::Reported
        )
    }

    fn plan_needs_a_contact(plan: &CrewPlan) -> bool {
        matches!(plan, CrewPlan::Follow | CrewPlan::Engage | CrewPlan::Report)
    }

    fn state(&self, holds: bool) -> String {
        let (when_true, when_false) = match self {
            Self::Identified => ("identified", "not identified"),
            Self::Hostile => ("hostile", "not known to be hostile"),
            Self::Friendly => ("friendly", "not known to be friendly"),
            Self::Destroyed => ("destroyed", "not destroyed"),
            Self::Airborne => ("an aircraft", "not an aircraft"),
            Self::SeenWithin { .. } => ("in sight", "out of sight"),
            Self::InWeaponRange { .. } => ("in range", "out of range"),
            Self::WeaponDefeatsArmour => ("its weapon can harm it", "no weapon known to harm it"),
            Self::NextAhead => ("next ahead", "not next ahead"),
            Self::Fleeing => ("fleeing", "not seen to flee"),
            Self::Interesting { .. } => ("interesting", "not a scout"),
            Self::Reported => ("already reported", "not reported"),
            Self::HasRoute => ("further to go", "no route left"),
            Self::HasRoadBehind => ("road behind", "no road to go back along"),
            Self::OnTheGround => ("on the ground", "flying"),
            Self::CoverNear => ("cover near", "no cover found"),
            Self::Afraid { .. } => ("afraid", "not afraid"),
            Self::Danger { .. } => ("danger", "no sign of danger"),
            Self::DangerAhead => ("the danger is ahead", "no danger ahead"),
            Self::InCommand => ("in command", "not in command"),
            Self::LeadUnclaimed => ("nobody has claimed the lead", "the lead is settled"),
            Self::LeaderlessFor { .. } => ("leaderless", "the lead is settled"),
            Self::Drilled => ("drilled", "not drilled"),
            Self::LossWithin { .. } => ("a recent loss", "no losses"),
            Self::Strength { .. } => ("enough members", "too few members"),
            Self::InFrontHalf => ("in the front half", "in the rear half"),
            Self::LastInColumn => ("last in the column", "not last in the column"),
        };
        if holds { when_true } else { when_false }.to_string()
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        let (what, unit, digits) = match self {
            Self::InWeaponRange { .. } if limit == 0.0 => return "no weapon for it".into(),
            Self::SeenWithin { .. } => ("unseen for", " s", 0),
            Self::Interesting { .. } => ("interest", "", 2),
            Self::Afraid { .. } => ("fear", "", 2),
            Self::Danger { .. } => ("danger", "", 2),
            Self::LeadUnclaimed | Self::LeaderlessFor { .. } => {
                ("no word of a leader for", " s", 0)
            }
            Self::LossWithin { .. } => ("since the last loss", " s", 0),
            Self::Strength { .. } => ("members", "", 0),
            _ => ("range", " m", 0),
        };
        format!("{what} {value:.digits$}{unit}, limit {limit:.digits$}{unit}")
    }
}
