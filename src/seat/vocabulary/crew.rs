//! The words of the rules of a vehicle or gun crew, a civilian driver or a scout.

use serde::{Deserialize, Serialize};

use super::contact::{ContactCondition, Rank};
use crate::affordance::{Gauge, NoParameters, Phrase, Term, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrewWords;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CrewContactCondition {
    InWeaponRange { factor: f64 },
    WeaponDefeatsArmour,
    NextAhead,
    Fleeing,
    Interesting { above: f64 },
    Reported,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum CrewOwnCondition {
    HasRoute,
    HasRoadBehind,
    OnTheGround,
    CoverNear,
    Afraid { above: f64 },
    Danger { above: f64 },
    DangerAhead,
    InCommand,
    LeadUnclaimed,
    LeaderlessFor { seconds: f64 },
    Drilled,
    LossWithin { seconds: f64 },
    Strength { at_least: f64 },
    InFrontHalf,
    LastInColumn,
    OnFoot,
    Riding,
    HaltedFor { seconds: f64 },
    ShotAtWithin { seconds: f64 },
    HasJtac,
    PositionOwed { seconds: f64, metres: f64 },
    HelpAskedWithin { seconds: f64 },
    RiskAsked,
    BesideWall,
    ComradeCrossing,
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
    TakeCover,
    Dismount,
    ReportPosition,
    CallForHelp,
    AcceptRisk,
    RefuseRisk,
}

impl Vocabulary for CrewWords {
    type Own = CrewOwnCondition;
    type OfContact = CrewContactCondition;
    type Shared = ContactCondition;
    type Rank = Rank;
    type Plan = CrewPlan;
    type Parameters = NoParameters;

    const BUNDLED: &'static [(&'static str, &'static str)] = &[
        ("crew", include_str!("../../../assets/rules/crew.toml")),
        ("civilian", include_str!("../../../assets/rules/civilian.toml")),
        ("scout", include_str!("../../../assets/rules/scout.toml")),
    ];
    const ROLES: &'static [&'static str] = &["leader", "follower"];

    fn plan_needs_a_contact(plan: &CrewPlan) -> bool {
        use CrewPlan::*;
        match plan {
            Follow | Engage | Report | CallForHelp => true,
            TakeCover | Dismount | ReportPosition | AcceptRisk | RefuseRisk => false,
            Stand | DriveRoute | KeepStation | Hurry | Scatter | Hide | TurnBack | TakeLead
            | Explore => false,
        }
    }
}

impl Term for CrewContactCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::InWeaponRange { .. } => {
                Phrase::new("in range", "no weapon for it").measuring("range", "m")
            }
            Self::WeaponDefeatsArmour => {
                Phrase::new("its weapon can harm it", "no weapon known to harm it")
            }
            Self::NextAhead => Phrase::new("next ahead", "not next ahead"),
            Self::Fleeing => Phrase::new("fleeing", "not seen to flee"),
            Self::Interesting { .. } => {
                Phrase::new("interesting", "not a scout").rating("interest")
            }
            Self::Reported => Phrase::new("already reported", "not reported"),
        }
    }
}

impl Term for CrewOwnCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::HasRoute => Phrase::new("further to go", "no route left"),
            Self::HasRoadBehind => Phrase::new("road behind", "no road to go back along"),
            Self::OnTheGround => Phrase::new("on the ground", "flying"),
            Self::CoverNear => Phrase::new("cover near", "no cover found"),
            Self::Afraid { .. } => Phrase::new("afraid", "not afraid").rating("fear"),
            Self::Danger { .. } => Phrase::new("danger", "no sign of danger").rating("danger"),
            Self::DangerAhead => Phrase::new("the danger is ahead", "no danger ahead"),
            Self::InCommand => Phrase::new("in command", "not in command"),
            Self::LeadUnclaimed => {
                Phrase::new("nobody has claimed the lead", "the lead is settled")
                    .measuring("no word of a leader for", "s")
            }
            Self::LeaderlessFor { .. } => Phrase::new("leaderless", "the lead is settled")
                .measuring("no word of a leader for", "s"),
            Self::Drilled => Phrase::new("drilled", "not drilled"),
            Self::LossWithin { .. } => {
                Phrase::new("a recent loss", "no losses").measuring("since the last loss", "s")
            }
            Self::Strength { .. } => Phrase::new("enough members", "too few members")
                .gauged(Gauge::new("members {value}, limit {limit}", 0)),
            Self::OnFoot => Phrase::new("on foot", "not on foot"),
            Self::Riding => Phrase::new("riding", "not riding"),
            Self::HaltedFor { .. } => {
                Phrase::new("halted", "it has not halted").measuring("halted for", "s")
            }
            Self::ShotAtWithin { .. } => {
                Phrase::new("under fire", "not under fire").measuring("since the last shot", "s")
            }
            Self::HasJtac => Phrase::new("it has a JTAC", "no JTAC supports it"),
            Self::PositionOwed { .. } => {
                Phrase::new("its position is due", "its position has been given")
            }
            Self::HelpAskedWithin { .. } => {
                Phrase::new("it has just asked for help", "help not asked for")
                    .measuring("since it asked", "s")
            }
            Self::RiskAsked => {
                Phrase::new("asked about danger close", "not asked about danger close")
            }
            Self::BesideWall => Phrase::new("beside a wall", "no wall beside it"),
            Self::ComradeCrossing => {
                Phrase::new("a comrade is crossing open ground", "nobody is crossing")
            }
            Self::InFrontHalf => Phrase::new("in the front half", "in the rear half"),
            Self::LastInColumn => Phrase::new("last in the column", "not last in the column"),
        }
    }
}
