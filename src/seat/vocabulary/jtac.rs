//! The words of a JTAC's rules.

use serde::{Deserialize, Serialize};

use super::contact::{ContactCondition, Rank};
use crate::affordance::{NoParameters, Phrase, Term, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JtacWords;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum JtacContactCondition {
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
    Available,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum JtacOwnCondition {
    PilotWantsTarget,
    SupportRequested,
    BombLanded,
    BurstWithin { seconds: f64 },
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

impl Vocabulary for JtacWords {
    type Own = JtacOwnCondition;
    type OfContact = JtacContactCondition;
    type Shared = ContactCondition;
    type Rank = Rank;
    type Plan = JtacPlan;
    type Parameters = NoParameters;

    const BUNDLED: &'static [(&'static str, &'static str)] =
        &[("jtac", include_str!("../../../assets/rules/jtac.toml"))];
    const ROLES: &'static [&'static str] = &["controller"];

    fn plan_needs_a_contact(plan: &JtacPlan) -> bool {
        use JtacPlan::*;
        match plan {
            RequestSupport | CallInStrike | Confirm | Clear | Abort => true,
            Watch | AssessDamage => false,
        }
    }
}

impl Term for JtacContactCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::SightOfTarget { .. } => {
                Phrase::new("in sight", "out of sight").measuring("unseen for", "s")
            }
            Self::MatchesTask { .. } => Phrase::new("the expected enemy", "not the expected enemy")
                .measuring("from the expected route", "m"),
            Self::ClearOfCivilians { .. } => {
                Phrase::new("no civilians seen", "civilians near").measuring("civilian at", "m")
            }
            Self::ClearOfFriendlies { .. } => Phrase::new("no friendlies seen", "friendlies near")
                .measuring("friendly or unidentified unit at", "m"),
            Self::Tallied => Phrase::new("a pilot has tally", "no tally to answer"),
            Self::PilotIn => Phrase::new("a pilot awaits clearance", "no pilot awaits clearance"),
            Self::UnderAttack => Phrase::new("under attack", "no pilot is running in"),
            Self::HeadingInLimits => {
                Phrase::new("heading inside the limits", "heading outside the limits")
            }
            Self::SightOfAircraft => Phrase::new("attacker in sight", "attacker not in sight"),
            Self::Available => Phrase::new(
                "free to offer",
                "the pilot has just said \"unable\", or another JTAC has it",
            ),
            Self::TrafficClear => Phrase::new("no other attack", "another pilot is attacking"),
        }
    }
}

impl Term for JtacOwnCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::PilotWantsTarget => {
                Phrase::new("a pilot wants a target", "no pilot wants a target")
            }
            Self::SupportRequested => {
                Phrase::new("no need to ask for air", "air not yet asked for")
            }
            Self::BombLanded => Phrase::new("a bomb has landed", "no bomb to report on"),
            Self::BurstWithin { .. } => Phrase::new("has just seen a burst", "no burst just now"),
        }
    }
}
