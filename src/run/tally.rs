//! Why a run went as it did, in words that hold no names or numbers, so that runs can be totalled.

use std::collections::BTreeMap;

use super::Run;
use super::umpire::{Ending, Sortie};
use crate::seat::radio::Reason;

impl Run {
    /// What ends the run as it stands.
    pub fn ending(&self) -> &'static str {
        match self.umpire.ending(&self.sim).unwrap_or(Ending::Stopped) {
            Ending::FlightsDone => "every flight left or was lost",
            Ending::GotThrough => "the group got through",
            Ending::OutOfTime => "time ran out",
            Ending::Stopped => "the run was stopped",
            Ending::Fault { .. } => "a state stopped being a finite number",
        }
    }

    /// What to put a failure down to.
    pub fn obstacle(&self) -> String {
        let sorties = &self.umpire.sorties;
        let is_lost = |sortie: &Sortie| sortie.lost.is_some();
        let is_spent = |it: &Sortie| is_lost(it) || it.checked_out == Some(Reason::Winchester);
        let hindrance = self.hindrances.chief();
        let words = match hindrance {
            _ if self.setup().objective.is_none() => {
                "an aircraft, a friendly or a civilian was lost"
            }
            _ if sorties.is_empty() => "there was no flight",
            _ if sorties.iter().all(is_lost) => "every aircraft was lost",
            _ if sorties.iter().all(is_spent) => "the bombs ran out",
            Some(hindrance) => return format!("the pilot {hindrance}"),
            None => "nothing held the pilot back",
        };
        words.to_string()
    }

    /// The seconds of all its pilots, by what most kept them from attacking.
    pub fn seconds_hindered(&self) -> BTreeMap<String, u32> {
        let mut totals = BTreeMap::new();
        for (hindrance, seconds) in self.hindrances.seconds() {
            *totals.entry(hindrance.to_string()).or_default() += seconds;
        }
        totals
    }
}
