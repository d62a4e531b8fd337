//! The words of a controlling agency's rules. It has no contacts.

use serde::{Deserialize, Serialize};

use crate::affordance::{Gauge, NoParameters, NoWords, Phrase, Term, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgencyWords;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum AgencyOwnCondition {
    EntryRequested,
    SupportRequested,
    AreaOpen,
    /// A JTAC has asked for air, or the agency does not wait for that.
    AirWanted,
    TaskUnassigned,
    BiddingOpen,
    HasBids,
    /// A flight is working on a lesser request than the one that is announced.
    Outranks,
    /// Since the last call of the contract net, its own or a bid.
    NetQuietFor {
        seconds: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AgencyPlan {
    Listen,
    ApproveEntry,
    RefuseEntry,
    ApproveSupport,
    CallForBids,
    Award,
    Divert,
}

impl Vocabulary for AgencyWords {
    type Own = AgencyOwnCondition;
    type OfContact = NoWords;
    type Shared = NoWords;
    type Rank = NoWords;
    type Plan = AgencyPlan;
    type Parameters = NoParameters;

    const BUNDLED: &'static [(&'static str, &'static str)] =
        &[("agency", include_str!("../../../assets/rules/agency.toml"))];
    const ROLES: &'static [&'static str] = &["controller"];

    fn plan_needs_a_contact(_: &AgencyPlan) -> bool {
        false
    }
}

impl Term for AgencyOwnCondition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::EntryRequested => Phrase::new("a flight is waiting", "no flight is waiting"),
            Self::SupportRequested => Phrase::new("a JTAC is waiting", "no JTAC is waiting"),
            Self::AreaOpen => Phrase::new("the area is open", "the area is closed")
                .gauged(Gauge::new("time {value} s, opens at {limit} s", 0)),
            Self::AirWanted => Phrase::new("air is wanted", "no JTAC has asked for air"),
            Self::TaskUnassigned => {
                Phrase::new("a request has no flight", "no request lacks a flight")
            }
            Self::BiddingOpen => {
                Phrase::new("bids have been called for", "no bids have been called for")
            }
            Self::Outranks => {
                Phrase::new("a flight has a lesser task", "no flight has a lesser task")
            }
            Self::HasBids => Phrase::new("a flight has bid", "no flight has bid"),
            Self::NetQuietFor { .. } => {
                Phrase::new("the net is quiet", "the net is in use").measuring("quiet for", "s")
            }
        }
    }
}
