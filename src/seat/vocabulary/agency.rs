//! The words of a controlling agency's rules.

use serde::{Deserialize, Serialize};

use crate::affordance::{Condition, Measure};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum AgencyCondition {
    EntryRequested,
    SupportRequested,
    AreaOpen,
    /// A JTAC has asked for air, or the agency does not wait for that.
    AirWanted,
    TaskUnassigned,
    BiddingOpen,
    HasBids,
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
}

impl Condition for AgencyCondition {
    type Plan = AgencyPlan;
    const ROLES: &'static [&'static str] = &["controller"];

    fn name(&self) -> &'static str {
        self.into()
    }

    fn is_about_a_contact(&self) -> bool {
        false
    }

    fn plan_needs_a_contact(_: &AgencyPlan) -> bool {
        false
    }

    fn state(&self, holds: bool) -> String {
        let (when_true, when_false) = match self {
            Self::EntryRequested => ("a flight is waiting", "no flight is waiting"),
            Self::SupportRequested => ("a JTAC is waiting", "no JTAC is waiting"),
            Self::AreaOpen => ("the area is open", "the area is closed"),
            Self::AirWanted => ("air is wanted", "no JTAC has asked for air"),
            Self::TaskUnassigned => ("a request has no flight", "no request lacks a flight"),
            Self::BiddingOpen => ("bids have been called for", "no bids have been called for"),
            Self::HasBids => ("a flight has bid", "no flight has bid"),
            Self::NetQuietFor { .. } => ("the net is quiet", "the net is in use"),
        };
        if holds { when_true } else { when_false }.to_string()
    }

    fn describe(&self, Measure { value, limit }: Measure) -> String {
        match self {
            Self::NetQuietFor { .. } => format!("quiet for {value:.0} s, limit {limit:.0} s"),
            _ => format!("time {value:.0} s, opens at {limit:.0} s"),
        }
    }
}
