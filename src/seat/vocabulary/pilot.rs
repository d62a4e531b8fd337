//! The words of a pilot's rules.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};
use crate::geo::units::KILOGRAMS_PER_POUND;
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
    Recalled,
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
    Afraid { above: f64 },
    BidsInvited,
    UntaskedFor { seconds: f64 },
    // The team.
    AskedToLase,
    HasWingman,
    WingmanMayHaveBombs,
    FlightLeaving,
    LeadUnclaimed,
    Drilled,
    NearTargetArea { metres: f64 },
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
    BreakOff,
    TakeLead,
    Bid,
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
                | Self::Afraid { .. }
                | Self::BidsInvited
                | Self::UntaskedFor { .. }
                | Self::LeadUnclaimed
                | Self::Drilled
                | Self::NearTargetArea { .. }
        )
    }

    fn plan_needs_a_contact(plan: &PilotPlan) -> bool {
        use PilotPlan::{AssessDamage, Attack, AvoidThreat, Identify, Report, RequestClearance};
        matches!(plan, Identify | RequestClearance | Attack | AssessDamage | Report | AvoidThreat)
    }

    fn state(&self, holds: bool) -> String {
        let (when_true, when_false) = match self {
            Self::Class(class) => {
                return format!("class is {}{class}", if holds { "" } else { "not " });
            }
            Self::Role(role) => {
                return format!("role is {}{role}", if holds { "" } else { "not known to be " });
            }
            Self::Classified => ("already classified", "not classified"),
            Self::Recognised => ("already recognised", "not recognised"),
            Self::Identified => ("already identified", "not identified"),
            Self::Hostile => ("hostile", "not known to be hostile"),
            Self::Destroyed => ("destroyed", "not destroyed"),
            Self::Friendly => ("friendly", "not known to be friendly"),
            Self::Civilian => ("civilian", "not known to be civilian"),
            Self::Damaged => ("damaged", "not damaged"),
            Self::Moving => ("moving", "not moving"),
            Self::SeenWithin { .. } => ("in sight", "not on own sensors"),
            Self::LookedAtWithin { .. } => ("just looked at", "not looked at"),
            Self::AttackedBefore => ("attacked before", "not attacked before"),
            Self::AwaitsAssessment => ("just bombed", "not just bombed"),
            Self::Reported => ("already reported", "not reported"),
            Self::Recalled => ("in mind", "still being recalled"),
            Self::Afraid { .. } => ("afraid", "not afraid"),
            Self::BidsInvited => ("bids are invited", "no task to bid for"),
            Self::UntaskedFor { .. } => ("without a task", "not waiting on call"),
            Self::LeadUnclaimed => ("nobody has claimed the lead", "the lead is settled"),
            Self::Drilled => ("drilled", "not drilled"),
            Self::NearTargetArea { .. } => ("near the target area", "no target area is known"),
            Self::BombDefeatsArmour => {
                ("a bomb aboard can destroy it", "no bomb aboard is known to destroy it")
            }
            Self::Within { .. } => ("in range", "out of range"),
            Self::HasApproach => ("there is a way in", "no safe, sighted way in"),
            Self::ThreatensMe { .. } => ("a threat to me", "no threat to me"),
            Self::Briefed => ("the briefed target", "not the briefed target"),
            Self::NearBriefed { .. } => ("near the briefed target", "no target is briefed"),
            Self::Refused => ("just refused by the JTAC", "not refused"),
            Self::Cleared => ("cleared", "not cleared"),
            Self::ClearOfCivilians { .. } => ("no known civilians", "civilians near"),
            Self::ClearOfFriendlies { .. } => ("no known friendlies", "friendlies near"),
            Self::MayEnter => ("cleared into the area", "no authority to enter"),
            Self::HasBrief => ("briefed", "no nine-line"),
            Self::HasBombs => ("bombs left", "no bombs"),
            Self::BombInFlight => ("a bomb is in the air", "no bomb in the air"),
            Self::FuelAboveReserve { .. } => ("fuel to spare", "at the fuel reserve"),
            Self::AircraftDamaged => ("aircraft damaged", "aircraft undamaged"),
            Self::Dismissed => ("dismissed", "not dismissed"),
            Self::UnansweredFor { .. } => ("unanswered", "in radio contact"),
            Self::UnderFire => ("under fire", "not under fire"),
            Self::SearchedFor { .. } => ("searched long enough", "not searched long enough"),
            Self::CanWorkUnderCloud => ("room under the cloud", "no room under the cloud"),
            Self::AwaitingTakeOff => ("on the runway", "already airborne"),
            Self::AskedToLase => ("asked to lase", "not asked to lase"),
            Self::HasWingman => ("has a wingman", "no wingman"),
            Self::WingmanMayHaveBombs => ("the wingman may have bombs", "no wingman with bombs"),
            Self::FlightLeaving => ("the flight is leaving", "the flight is staying"),
        };
        if holds { when_true } else { when_false }.to_string()
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        let (what, unit) = match self {
            Self::ClearOfCivilians { .. } => ("civilian at", "m"),
            Self::ClearOfFriendlies { .. } => ("friendly or unidentified unit at", "m"),
            Self::Briefed | Self::NearBriefed { .. } => {
                return format!(
                    "{value:.0} m from the JTAC's cue, in an area that reaches {limit:.0} m"
                );
            }
            Self::Afraid { .. } => return format!("fear {value:.2}, limit {limit:.2}"),
            Self::Recalled => {
                return format!("forgotten: activation {value:.1}, threshold {limit:.1}");
            }
            Self::UntaskedFor { .. } => ("without a task for", "s"),
            Self::LeadUnclaimed => ("no word of a leader for", "s"),
            Self::SeenWithin { .. } => ("unseen for", "s"),
            Self::LookedAtWithin { .. } => ("since the last close look", "s"),
            Self::UnansweredFor { .. } => ("unanswered for", "s"),
            Self::SearchedFor { .. } => ("searched for", "s"),
            Self::FuelAboveReserve { .. } => {
                let [fuel_lb, reserve_lb] =
                    [value, limit].map(|kg| f64::from(kg) / KILOGRAMS_PER_POUND);
                return format!("fuel {fuel_lb:.0} lb, reserve {reserve_lb:.0} lb");
            }
            Self::CanWorkUnderCloud => ("room under the cloud", "m"),
            _ => ("range", "m"),
        };
        let forecast =
            matches!(self, Self::ClearOfCivilians { .. } | Self::ClearOfFriendlies { .. });
        let when = if forecast { " (forecast for the next attack)" } else { "" };
        format!("{what} {value:.0} {unit}, limit {limit:.0} {unit}{when}")
    }
}
