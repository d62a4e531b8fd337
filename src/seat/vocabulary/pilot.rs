//! The words of a pilot's rules.

use serde::{Deserialize, Serialize};

use super::contact::{ContactCondition, Rank};
use super::tactics::Tactics;
use crate::affordance::{Gauge, Phrase, Term, Vocabulary};
use crate::geo::units::KILOGRAMS_PER_POUND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PilotWords;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum PilotContactCondition {
    LookedAtWithin { seconds: f64 },
    AttackedBefore,
    AwaitsAssessment,
    Reported,
    Recalled,
    BombDefeatsArmour,
    HasApproach,
    ThreatensMe { margin_m: f64 },
    Briefed,
    NearBriefed { metres: f64 },
    Refused,
    Cleared,
    ClearOfCivilians { margin_m: f64 },
    ClearOfFriendlies { margin_m: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum PilotOwnCondition {
    MayEnter,
    HasBrief,
    HasBombs,
    BombInFlight,
    RunningIn,
    FuelAboveReserve { minutes: f64 },
    AircraftDamaged,
    Dismissed,
    UnansweredFor { seconds: f64 },
    UnderFire,
    SearchedFor { seconds: f64 },
    FruitlessFor { seconds: f64 },
    CanWorkUnderCloud,
    AwaitingTakeOff,
    Afraid { above: f64 },
    BidsInvited,
    UntaskedFor { seconds: f64 },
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

impl Vocabulary for PilotWords {
    type Own = PilotOwnCondition;
    type OfContact = PilotContactCondition;
    type Shared = ContactCondition;
    type Rank = Rank;
    type Plan = PilotPlan;
    type Parameters = Tactics;

    const BUNDLED: &'static [(&'static str, &'static str)] =
        &[("pilot", include_str!("../../../assets/rules/pilot.toml"))];
    const ROLES: &'static [&'static str] = &["shooter", "cover", "patrol"];

    fn plan_needs_a_contact(plan: &PilotPlan) -> bool {
        use PilotPlan::*;
        match plan {
            Identify | RequestClearance | Attack | AssessDamage | Report | AvoidThreat => true,
            TakeOff | Hold | Search | RequestTalkOn | GuideBomb | Cover | LaseForWingman
            | HandOverShooter | Evade | BreakOff | TakeLead | Bid | ReturnToBase => false,
        }
    }
}

impl Term for PilotContactCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::LookedAtWithin { .. } => Phrase::new("just looked at", "not looked at")
                .measuring("since the last close look", "s"),
            Self::AttackedBefore => Phrase::new("attacked before", "not attacked before"),
            Self::AwaitsAssessment => Phrase::new("just bombed", "not just bombed"),
            Self::Reported => Phrase::new("already reported", "not reported"),
            Self::Recalled => Phrase::new("in mind", "still being recalled")
                .gauged(Gauge::new("forgotten: activation {value}, threshold {limit}", 1)),
            Self::BombDefeatsArmour => {
                Phrase::new("a bomb aboard can destroy it", "no bomb aboard is known to destroy it")
            }
            Self::HasApproach => Phrase::new("there is a way in", "no safe, sighted way in"),
            Self::ThreatensMe { .. } => {
                Phrase::new("a threat to me", "no threat to me").measuring("range", "m")
            }
            Self::Briefed => Phrase::new("the briefed target", "not the briefed target"),
            Self::NearBriefed { .. } => {
                Phrase::new("near the briefed target", "no target is briefed").gauged(from_cue())
            }
            Self::Refused => Phrase::new("just refused by the JTAC", "not refused"),
            Self::Cleared => Phrase::new("cleared", "not cleared"),
            Self::ClearOfCivilians { .. } => {
                Phrase::new("no known civilians", "civilians near").gauged(forecast("civilian"))
            }
            Self::ClearOfFriendlies { .. } => Phrase::new("no known friendlies", "friendlies near")
                .gauged(forecast("friendly or unidentified unit")),
        }
    }
}

impl Term for PilotOwnCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::MayEnter => Phrase::new("cleared into the area", "no authority to enter"),
            Self::HasBrief => Phrase::new("briefed", "no nine-line"),
            Self::HasBombs => Phrase::new("bombs left", "no bombs"),
            Self::BombInFlight => Phrase::new("a bomb is in the air", "no bomb in the air"),
            Self::RunningIn => Phrase::new("on the run-in", "not on the run-in"),
            Self::FuelAboveReserve { .. } => {
                Phrase::new("fuel to spare", "at the fuel reserve").gauged(fuel())
            }
            Self::AircraftDamaged => Phrase::new("aircraft damaged", "aircraft undamaged"),
            Self::Dismissed => Phrase::new("dismissed", "not dismissed"),
            Self::UnansweredFor { .. } => {
                Phrase::new("unanswered", "in radio contact").measuring("unanswered for", "s")
            }
            Self::UnderFire => Phrase::new("under fire", "not under fire"),
            Self::SearchedFor { .. } => {
                Phrase::new("searched long enough", "not searched long enough")
                    .measuring("searched for", "s")
            }
            Self::FruitlessFor { .. } => Phrase::new("getting nowhere", "not yet on station")
                .measuring("without an attack for", "s"),
            Self::CanWorkUnderCloud => {
                Phrase::new("room under the cloud", "no room under the cloud")
                    .measuring("room under the cloud", "m")
            }
            Self::AwaitingTakeOff => Phrase::new("on the runway", "already airborne"),
            Self::Afraid { .. } => Phrase::new("afraid", "not afraid").rating("fear"),
            Self::BidsInvited => Phrase::new("bids are invited", "no task to bid for"),
            Self::UntaskedFor { .. } => Phrase::new("without a task", "not waiting on call")
                .measuring("without a task for", "s"),
            Self::AskedToLase => Phrase::new("asked to lase", "not asked to lase"),
            Self::HasWingman => Phrase::new("has a wingman", "no wingman"),
            Self::WingmanMayHaveBombs => {
                Phrase::new("the wingman may have bombs", "no wingman with bombs")
            }
            Self::FlightLeaving => Phrase::new("the flight is leaving", "the flight is staying"),
            Self::LeadUnclaimed => {
                Phrase::new("nobody has claimed the lead", "the lead is settled")
                    .measuring("no word of a leader for", "s")
            }
            Self::Drilled => Phrase::new("drilled", "not drilled"),
            Self::NearTargetArea { .. } => {
                Phrase::new("near the target area", "no target area is known")
                    .measuring("range", "m")
            }
        }
    }
}

fn from_cue() -> Gauge {
    Gauge::new("{value} m from the JTAC's cue, in an area that reaches {limit} m", 0)
}

fn forecast(who: &str) -> Gauge {
    let when = "forecast for the next attack";
    Gauge::new(&format!("{who} at {{value}} m, limit {{limit}} m ({when})"), 0)
}

fn fuel() -> Gauge {
    let in_pounds = Gauge::new("fuel {value} lb, reserve {limit} lb", 0);
    Gauge { factor: KILOGRAMS_PER_POUND.recip(), ..in_pounds }
}
