//! The words of a pilot's rules.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};
use crate::seat::{Class, Role};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum PilotCondition {
    // A contact's annotations.
    Classified,
    Recognised,
    Identified,
    Class(Class),
    Role(Role),
    Hostile,
    Friendly,
    Civilian,
    Destroyed,
    Damaged,
    Moving,
    // What the pilot has done about it.
    SeenWithin { seconds: f64 },
    LookedAtWithin { seconds: f64 },
    AttackedBefore,
    AwaitsAssessment,
    Reported,
    // Capability and geometry.
    BombDefeatsArmour,
    Within { metres: f64 },
    HasApproach,
    ThreatensMe { margin_m: f64 },
    // Clearance and the rules of engagement.
    Briefed,
    NearBriefed { metres: f64 },
    Refused,
    Cleared,
    ClearOfCivilians { margin_m: f64 },
    ClearOfFriendlies { margin_m: f64 },
    // The pilot's own situation.
    MayEnter,
    HasBrief,
    HasBombs,
    BombInFlight,
    FuelAboveReserve { minutes: f64 },
    AircraftDamaged,
    Dismissed,
    UnansweredFor { seconds: f64 },
    UnderFire,
    SearchedFor { seconds: f64 },
    CanWorkUnderCloud,
    AwaitingTakeOff,
    // The team.
    AskedToLase,
    HasWingman,
    WingmanMayHaveBombs,
    FlightLeaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PilotPlan {
    TakeOff,
    Hold,
    Search,
    RequestTalkOn,
    Identify,
    RequestClearance,
    Attack,
    GuideBomb,
    AssessDamage,
    Report,
    Cover,
    LaseForWingman,
    HandOverShooter,
    Evade,
    AvoidThreat,
    ReturnToBase,
}

impl Condition for PilotCondition {
    type Plan = PilotPlan;
    const ROLES: &'static [&'static str] = &["shooter", "cover", "patrol"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        !matches!(
            self,
            Self::MayEnter
                | Self::HasBrief
                | Self::HasBombs
                | Self::BombInFlight
                | Self::FuelAboveReserve { .. }
                | Self::AircraftDamaged
                | Self::Dismissed
                | Self::UnansweredFor { .. }
                | Self::UnderFire
                | Self::SearchedFor { .. }
                | Self::CanWorkUnderCloud
                | Self::AwaitingTakeOff
                | Self::AskedToLase
                | Self::HasWingman
                | Self::WingmanMayHaveBombs
                | Self::FlightLeaving
        )
    }

    fn plan_needs_a_contact(plan: &PilotPlan) -> bool {
        use PilotPlan::{AssessDamage, Attack, AvoidThreat, Identify, Report, RequestClearance};
        matches!(plan, Identify | RequestClearance | Attack | AssessDamage | Report | AvoidThreat)
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        let (what, unit) = match self {
            Self::ClearOfCivilians { .. } => ("civilian at", "m"),
            Self::ClearOfFriendlies { .. } => ("friendly or unidentified unit at", "m"),
            Self::Briefed | Self::NearBriefed { .. } => ("from the briefed target", "m"),
            Self::SeenWithin { .. } => ("unseen for", "s"),
            Self::LookedAtWithin { .. } => ("since the last close look", "s"),
            Self::UnansweredFor { .. } => ("unanswered for", "s"),
            Self::SearchedFor { .. } => ("searched for", "s"),
            Self::FuelAboveReserve { .. } => ("fuel", "kg"),
            Self::CanWorkUnderCloud => ("room under the cloud", "m"),
            _ => ("range", "m"),
        };
        format!("{what} {value:.0} {unit}, limit {limit:.0} {unit}")
    }
}
