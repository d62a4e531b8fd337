//! The words of a JTAC's rules.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum JtacCondition {
    Identified,
    Hostile,
    Destroyed,
    SeenWithin {
        seconds: f64,
    },
    /// The sight of the target that the control type calls for.
    SightOfTarget {
        type_1_s: f64,
        otherwise_s: f64,
    },
    MatchesTask {
        corridor_m: f64,
    },
    ClearOfCivilians {
        margin_m: f64,
        ahead_s: f64,
    },
    ClearOfFriendlies {
        margin_m: f64,
        ahead_s: f64,
    },
    /// A pilot has called tally on it and waits for an answer.
    Tallied,
    /// A pilot has called in on it and is not yet cleared.
    PilotIn,
    /// A pilot is in on it or cleared on it, and has not released.
    UnderAttack,
    HeadingInLimits,
    SightOfAircraft,
    TrafficClear,
    PilotWantsTarget,
    SupportRequested,
    BombLanded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum JtacPlan {
    Watch,
    RequestSupport,
    CallInStrike,
    Confirm,
    Clear,
    Abort,
    AssessDamage,
}

impl Condition for JtacCondition {
    type Plan = JtacPlan;
    const ROLES: &'static [&'static str] = &["controller"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        !matches!(self, Self::PilotWantsTarget | Self::SupportRequested | Self::BombLanded)
    }

    fn plan_needs_a_contact(plan: &JtacPlan) -> bool {
        !matches!(plan, JtacPlan::Watch | JtacPlan::AssessDamage)
    }

    fn state(&self, holds: bool) -> String {
        let (when_true, when_false) = match self {
            Self::Identified => ("identified", "not identified"),
            Self::Hostile => ("hostile", "not known to be hostile"),
            Self::Destroyed => ("destroyed", "not destroyed"),
            Self::SeenWithin { .. } | Self::SightOfTarget { .. } => ("in sight", "out of sight"),
            Self::MatchesTask { .. } => ("the expected enemy", "not the expected enemy"),
            Self::ClearOfCivilians { .. } => ("no civilians seen", "civilians near"),
            Self::ClearOfFriendlies { .. } => ("no friendlies seen", "friendlies near"),
            Self::Tallied => ("a pilot has tally", "no tally to answer"),
            Self::PilotIn => ("a pilot awaits clearance", "no pilot awaits clearance"),
            Self::UnderAttack => ("under attack", "no pilot is running in"),
            Self::HeadingInLimits => ("heading inside the limits", "heading outside the limits"),
            Self::SightOfAircraft => ("attacker in sight", "attacker not in sight"),
            Self::TrafficClear => ("no other attack", "another pilot is attacking"),
            Self::PilotWantsTarget => ("a pilot wants a target", "no pilot wants a target"),
            Self::SupportRequested => ("no need to ask for air", "air not yet asked for"),
            Self::BombLanded => ("a bomb has landed", "no bomb to report on"),
        };
        if holds { when_true } else { when_false }.to_string()
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        let (what, unit) = match self {
            Self::ClearOfCivilians { .. } => ("civilian at", "m"),
            Self::ClearOfFriendlies { .. } => ("friendly or unidentified unit at", "m"),
            Self::MatchesTask { .. } => ("from the expected route", "m"),
            _ => ("unseen for", "s"),
        };
        format!("{what} {value:.0} {unit}, limit {limit:.0} {unit}")
    }
}
