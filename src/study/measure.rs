//! The quantities that a study estimates and compares: the umpire's, and a few made from them.

use std::sync::LazyLock;

use super::Row;
use super::row::Flown;
use crate::run::{self, Outcome, Quantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each run gives 0 or 1.
    Rate,
    Count,
    Seconds,
    /// Seconds until something that may never happen, which is infinity here and never zero.
    Wait,
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
    reading: Reading,
}

#[derive(Clone, Copy)]
enum Reading {
    AsMeasured(&'static run::Measure),
    Any(&'static run::Measure),
    Derived(fn(&Flown, Outcome) -> f64),
}

impl Measure {
    /// `None` for a fault, and for a row from a release that did not measure this.
    pub fn of(&self, row: &Row) -> Option<f64> {
        let flown = row.sound()?;
        match self.reading {
            Reading::AsMeasured(measure) => flown.value(measure),
            Reading::Any(measure) => Some((flown.value(measure)? > 0.0).into()),
            Reading::Derived(value) => Some(value(flown, row.outcome)),
        }
    }

    const fn as_measured(measure: &'static run::Measure) -> Self {
        let kind = match measure.quantity {
            Quantity::Count | Quantity::Mishaps => Kind::Count,
            Quantity::Flag => Kind::Rate,
            Quantity::Wait => Kind::Wait,
        };
        let reading = Reading::AsMeasured(measure);
        Self { name: measure.name, title: measure.title, kind, reading }
    }

    const fn risk(measure: &'static run::Measure) -> Option<Self> {
        let Some([name, title]) = measure.risk else { return None };
        Some(Self { name, title, kind: Kind::Rate, reading: Reading::Any(measure) })
    }
}

pub const SUCCESS: &Measure = &Measure {
    name: "success",
    title: "Success",
    kind: Kind::Rate,
    reading: Reading::Derived(|_, outcome| (outcome == Outcome::Success).into()),
};
pub const HARM: &Measure = &Measure {
    name: "any_harm",
    title: "Any friendly or civilian loss",
    kind: Kind::Rate,
    reading: Reading::Derived(|Flown { measures, .. }, _| {
        (measures.friendly_losses > 0 || measures.civilian_losses > 0).into()
    }),
};
pub const LENGTH: &Measure = &Measure {
    name: "sim_time_s",
    title: "Length of the run",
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
    CHIEF.into_iter().copied().chain(others.map(Measure::as_measured)).chain(risks).collect()
});
