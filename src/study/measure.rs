//! The quantities that a study estimates and compares: the umpire's, and a few made from them.

use std::sync::LazyLock;

use super::Row;
use super::row::Flown;
use crate::run::{self, Outcome, Quantity};
use crate::seat::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each run gives 0 or 1.
    Rate,
    Count,
    Seconds,
    /// Seconds until something that may never happen, which is infinity here and never zero.
    Wait,
    /// A field of an event. A run without that event has none.
    Value,
}

#[derive(Clone)]
pub struct Measure {
    pub name: Name,
    pub title: Name,
    pub kind: Kind,
    reading: Reading,
}

#[derive(Clone, Copy)]
enum Reading {
    AsMeasured(&'static run::Measure),
    Any(&'static run::Measure),
    Derived(fn(&Flown, Outcome) -> f64),
    /// The study's file defines it.
    Own,
}

impl Measure {
    pub(super) fn own(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), title: name.into(), kind, reading: Reading::Own }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.reading, Reading::Own)
    }

    /// `None` for a fault, an oversampled run, and a row from a release that did not measure this.
    pub fn of(&self, row: &Row) -> Option<f64> {
        self.of_flown(row.sound()?, row.outcome)
    }

    pub(super) fn of_flown(&self, flown: &Flown, outcome: Outcome) -> Option<f64> {
        match self.reading {
            Reading::AsMeasured(measure) => flown.value(measure),
            Reading::Any(measure) => Some((flown.value(measure)? > 0.0).into()),
            Reading::Derived(value) => Some(value(flown, outcome)),
            Reading::Own => flown
                .own
                .get(&self.name)
                .copied()
                .or((self.kind == Kind::Wait).then_some(f64::INFINITY)),
        }
    }

    /// To stand within a sentence.
    pub fn words(&self) -> String {
        if self.is_own() { self.name.to_string() } else { self.title.to_lowercase() }
    }

    const fn as_measured(measure: &'static run::Measure) -> Self {
        let kind = match measure.quantity {
            Quantity::Count | Quantity::Mishaps => Kind::Count,
            Quantity::Flag => Kind::Rate,
            Quantity::Wait => Kind::Wait,
        };
        let reading = Reading::AsMeasured(measure);
        Self {
            name: Name::new_static(measure.name),
            title: Name::new_static(measure.title),
            kind,
            reading,
        }
    }

    const fn risk(measure: &'static run::Measure) -> Option<Self> {
        let Some([name, title]) = measure.risk else { return None };
        Some(Self {
            name: Name::new_static(name),
            title: Name::new_static(title),
            kind: Kind::Rate,
            reading: Reading::Any(measure),
        })
    }
}

pub const SUCCESS: &Measure = &Measure {
    name: Name::new_static("success"),
    title: Name::new_static("Success"),
    kind: Kind::Rate,
    reading: Reading::Derived(|_, outcome| (outcome == Outcome::Success).into()),
};
pub const HARM: &Measure = &Measure {
    name: Name::new_static("any_harm"),
    title: Name::new_static("Any friendly or civilian loss"),
    kind: Kind::Rate,
    reading: Reading::Derived(|Flown { measures, .. }, _| {
        (measures.friendly_losses > 0 || measures.civilian_losses > 0).into()
    }),
};
pub const LENGTH: &Measure = &Measure {
    name: Name::new_static("sim_time_s"),
    title: Name::new_static("Length of the run"),
    kind: Kind::Seconds,
    reading: Reading::Derived(|flown, _| flown.sim_time_s),
};
pub const HOSTILE_LOSSES: &Measure = &Measure::as_measured(run::Measure::named("hostile_losses"));
pub const FIRST_KILL: &Measure = &Measure::as_measured(run::Measure::named("time_to_first_kill_s"));
pub const OWN_FIRE: &Measure = &Measure::risk(run::Measure::named("own_fire_losses")).unwrap();
const OBJECTIVE_MET: &Measure = &Measure::as_measured(run::Measure::named("objective_met"));
pub const FIRST_RELEASE: &Measure =
    &Measure::as_measured(run::Measure::named("time_to_first_release_s"));

/// Each has a main-effect plot.
pub const PLOTTED: [&Measure; 4] = [SUCCESS, HARM, HOSTILE_LOSSES, FIRST_KILL];
/// The report's first table.
pub const CHIEF: [&Measure; 7] =
    [SUCCESS, OBJECTIVE_MET, HARM, HOSTILE_LOSSES, FIRST_KILL, FIRST_RELEASE, LENGTH];

/// The chief ones, the umpire's others, and then the risks.
pub static MEASURES: LazyLock<Vec<Measure>> = LazyLock::new(|| {
    let others = run::MEASURES.iter().filter(|it| CHIEF.iter().all(|chief| chief.name != it.name));
    let risks = run::MEASURES.iter().filter_map(Measure::risk);
    CHIEF.into_iter().cloned().chain(others.map(Measure::as_measured)).chain(risks).collect()
});
