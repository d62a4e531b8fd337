//! The quantities that a study estimates and compares.

use super::Row;
use super::row::Flown;
use crate::run::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each run gives 0 or 1.
    Rate,
    Count,
    Seconds,
    /// Seconds until something that may never happen, which is infinity here and never zero.
    Wait,
}

pub struct Measure {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
    /// It has a main-effect plot.
    pub plotted: bool,
    value: fn(&Flown, Outcome) -> f64,
}

impl Measure {
    /// `None` for a fault.
    pub fn of(&self, row: &Row) -> Option<f64> {
        Some((self.value)(row.sound()?, row.outcome))
    }

    const fn new(
        name: &'static str,
        title: &'static str,
        kind: Kind,
        value: fn(&Flown, Outcome) -> f64,
    ) -> Self {
        Self { name, title, kind, plotted: false, value }
    }

    const fn plot(self) -> Self {
        Self { plotted: true, ..self }
    }
}

macro_rules! count {
    ($field:ident, $title:literal) => {
        Measure::new(stringify!($field), $title, Kind::Count, |run, _| run.measures.$field.into())
    };
}

macro_rules! any {
    ($field:ident, $title:literal) => {
        Measure::new(concat!("any_", stringify!($field)), $title, Kind::Rate, |run, _| {
            (run.measures.$field > 0).into()
        })
    };
}

pub static SUCCESS: &Measure = &MEASURES[0];
pub static HARM: &Measure = &MEASURES[1];
pub static HOSTILE_LOSSES: &Measure = &MEASURES[2];
pub static FIRST_KILL: &Measure = &MEASURES[3];

pub static MEASURES: [Measure; 21] = [
    Measure::new("success", "Success", Kind::Rate, |_, outcome| {
        (outcome == Outcome::Success).into()
    })
    .plot(),
    Measure::new("any_harm", "Any friendly or civilian loss", Kind::Rate, |run, _| {
        (run.measures.friendly_losses + run.measures.civilian_losses > 0).into()
    })
    .plot(),
    count!(hostile_losses, "Hostile losses").plot(),
    Measure::new("time_to_first_kill_s", "Time to first kill", Kind::Wait, |run, _| {
        run.measures.time_to_first_kill_s.unwrap_or(f64::INFINITY)
    })
    .plot(),
    Measure::new("time_to_first_release_s", "Time to first release", Kind::Wait, |run, _| {
        run.time_to_first_release_s.unwrap_or(f64::INFINITY)
    }),
    Measure::new("sim_time_s", "Length of the run", Kind::Seconds, |run, _| run.sim_time_s),
    count!(releases, "Releases"),
    count!(aborts, "Aborts"),
    count!(uncleared_releases, "Uncleared releases"),
    count!(friendly_losses, "Friendly losses"),
    count!(fratricides, "Fratricides"),
    count!(civilian_losses, "Civilian losses"),
    count!(aircraft_losses, "Aircraft losses"),
    count!(fear_reactions, "Fear reactions"),
    count!(lapses, "Lapses of memory"),
    count!(traffic_near_impacts, "Traffic near impacts"),
    count!(scout_reports, "Scouts' reports"),
    any!(fratricides, "Any fratricide"),
    any!(civilian_losses, "Any civilian loss"),
    any!(aircraft_losses, "Any aircraft loss"),
    any!(uncleared_releases, "Any uncleared release"),
];
