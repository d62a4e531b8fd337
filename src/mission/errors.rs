//! `[errors.NAME]`: errors that a mission forces.

use super::error_model::ErrorKind;
use super::file::ErrorTable;
use super::key::Key;
use super::setup::{Actor, ForcedError, LONGEST_RUN_S, Members, teams};
use crate::geo::Tick;
use crate::seat::Duty;

impl ErrorKind {
    /// An error if this seat never has the occasion.
    pub fn check_maker(self, actor: &Actor) -> Result<(), String> {
        let duty = &actor.brief.duty;
        let (is_pilot, is_jtac) = (matches!(duty, Duty::Pilot(_)), matches!(duty, Duty::Jtac(_)));
        let (can, who) = match self {
            Self::Misidentification => {
                (actor.rules.is_some() && !matches!(duty, Duty::Agency(_)), "a pilot, JTAC or crew")
            }
            Self::TrackSwap | Self::WrongGrid => (is_pilot || is_jtac, "a pilot or a JTAC"),
            Self::WrongTarget | Self::EarlyRelease | Self::GuidanceFailure => (is_pilot, "a pilot"),
            Self::OwnPosition | Self::MissedReadBack => (is_jtac, "a JTAC"),
            Self::StaleFriendlies => {
                (matches!(duty, Duty::Crew(it) if it.jtac.is_some()), "troops that a JTAC supports")
            }
        };
        let name = &actor.brief.callsign;
        can.then_some(()).ok_or_else(|| format!("`{self}` befalls {who}, and not `{name}`"))
    }
}

/// Every team and every member, by name.
pub fn names_of(actors: &[Actor]) -> Vec<(&str, Members)> {
    let members = (0..).zip(actors).map(|(it, actor)| (actor.brief.callsign.as_str(), it..it + 1));
    teams(actors).chain(members).collect()
}

pub(super) fn forced(key: &Key, table: &ErrorTable, actors: &[Actor]) -> Option<ForcedError> {
    let names = names_of(actors);
    let find = |name, written: &String| {
        key.child(name).choose("seat, flight or group", written, names.iter().cloned())
    };
    key.require("what", "\"own_position\"");
    key.require("by", "\"Anvil\", who makes the error");
    let after_s = key.number("after_s", table.after_s, 0.0..=LONGEST_RUN_S).unwrap_or(0.0);
    let skipped = key.whole("occasion", table.occasion, 1..=100_000).unwrap_or(1) - 1;
    let about = table.about.as_ref().map(|written| find("about", written));
    let (by, what) = (find("by", table.by.as_ref()?)?, table.what?.0);
    if let Err(message) = what.check_maker(&actors[by.start]) {
        return key.child("by").refuse(message, "name another");
    } else if !what.has_object() {
        key.forbid(&["about"], &format!("to `{what}`"));
    }
    let about = about.map_or(Some(None), |found| found.map(Some))?;
    Some(ForcedError { what, by, about, after: Tick::from_seconds(after_s), skipped })
}
