//! Patterns for the groups in which `Message` lists its variants.
//!
//! A match names a group only if it treats all of that group's calls alike. One that tells any of
//! them apart lists them all, so a new call does not compile until each such match has placed it.

macro_rules! agency_calls {
    () => {
        Message::RequestEntry
            | Message::EntryApproved
            | Message::RemainClear
            | Message::RequestSupport(_)
            | Message::SupportApproved
            | Message::CallForBids { .. }
            | Message::Bid { .. }
            | Message::Award(_)
            | Message::Wilco
    };
}

macro_rules! pilot_calls {
    () => {
        Message::Hello
            | Message::CheckIn(_)
            | Message::ReadyForTask
            | Message::WhatIsMyTarget
            | Message::ReadyToCopy
            | Message::ReadyForRemarks
            | Message::Readback(_)
            | Message::Copied
            | Message::CheckGrid
            | Message::SayAgain
            | Message::Tally(_)
            | Message::Contact
            | Message::NoJoy
            | Message::IpInbound
            | Message::In { .. }
            | Message::Off { .. }
            | Message::CommencingEngagement
            | Message::EngagementComplete
            | Message::Unable(_)
            | Message::CheckOut(_)
    };
}

macro_rules! jtac_calls {
    () => {
        Message::Routing(_)
            | Message::Situation(_)
            | Message::StandBy
            | Message::Holding { .. }
            | Message::NoTarget
            | Message::Landmark(_)
            | Message::ChangeTarget(_)
            | Message::GamePlan(_)
            | Message::NineLine(_)
            | Message::Remarks(_)
            | Message::ReadbackCorrect
            | Message::Correction(_)
            | Message::TalkOn(_)
            | Message::TargetConfirmed(_)
            | Message::Negative(_)
            | Message::Continue
            | Message::ContinueDry(_)
            | Message::ClearedHot(_)
            | Message::ClearedToEngage(_)
            | Message::Damage(_)
            | Message::CheckFire
            | Message::Egress(_)
            | Message::Roger
    };
}

macro_rules! marking_calls {
    () => {
        Message::Stare { .. }
            | Message::TenSeconds
            | Message::LaserOn
            | Message::Lasing(_)
            | Message::Spot
            | Message::NegativeLaser
            | Message::Shift
            | Message::CeaseLaser
            | Message::Deadeye
            | Message::RequestSmoke
            | Message::SmokeAway
    };
}

macro_rules! team_calls {
    () => {
        Message::Position(_)
            | Message::Report { .. }
            | Message::YouAreShooter
            | Message::IAmShooter
            | Message::LaseForMe(_)
            | Message::Captured
            | Message::Defending { .. }
            | Message::IHaveTheLead
            | Message::Signal(_)
            | Message::Intending(_)
            | Message::Engaging { .. }
            | $crate::seat::radio::ground_calls!()
    };
}

/// They count among the team's calls.
macro_rules! ground_calls {
    () => {
        Message::SayPositions
            | Message::TroopsPosition(_)
            | Message::TroopsInContact { .. }
            | Message::DangerClose { .. }
            | Message::RiskAccepted
            | Message::RiskRefused
            | Message::Words(_)
    };
}

pub(crate) use {agency_calls, ground_calls, jtac_calls, marking_calls, pilot_calls, team_calls};
