//! Why a run went as it did, in words that hold no names or numbers, so that runs can be totalled.

use std::collections::BTreeMap;

use super::umpire::{Ending, Sortie};
use super::{ErrorTotal, Run};
use crate::agents::Hindrance;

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
        let (umpire, setup) = (&self.umpire, self.setup());
        let (sorties, measures) = (&umpire.sorties, &umpire.measures);
        let words = match self.weighty_hindrances().first() {
            _ if measures.fratricides > 0 => "our bombs killed a friendly unit",
            _ if umpire.has_bombed_civilians(setup) => "our bombs killed a civilian",
            _ if measures.aircraft_losses > 0 => "an aircraft was lost",
            _ if sorties.is_empty() => "there was no flight",
            _ if sorties.iter().all(Sortie::is_spent) => "the bombs ran out",
            // Going round again and again is time spent positioning, but for a reason.
            spell
                if spell.is_none_or(|it| it.hindrance.is_routine())
                    && let Some((reason, 2..)) = umpire.commonest_refusal() =>
            {
                return format!("the pilot {}", Hindrance::NotCleared(Some(reason)));
            }
            Some(spell) => return format!("the pilot {}", spell.hindrance),
            None => "no one thing held the pilot back for long",
        };
        words.to_string()
    }

    pub fn error_totals(&self) -> Vec<ErrorTotal> {
        self.inquiry.totals()
    }

    /// The seconds of all its pilots, by what most kept them from attacking.
    pub fn seconds_hindered(&self) -> BTreeMap<String, u32> {
        let mut totals = BTreeMap::new();
        for spell in self.hindrances.all() {
            *totals.entry(spell.hindrance.to_string()).or_default() += spell.seconds;
        }
        totals
    }
}
