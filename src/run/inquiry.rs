//! The umpire's record of errors, of what caught them, and of the harm that followed.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::geo::horizontal_m;
use crate::mission::ErrorKind;
use crate::seat::{Class, Side, Status};
use crate::sim::{Cause, Check, Event, EventKind, Sim};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Inquiry {
    /// In order of number.
    errors: Vec<Fate>,
    /// The errors behind each harm.
    chains: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Fate {
    what: ErrorKind,
    /// By what, and how long after.
    caught: Option<(Check, f64)>,
}

/// A run's errors of one kind that met one end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ErrorTotal {
    pub what: String,
    /// `None` if nothing did.
    pub caught_by: Option<String>,
    pub count: u32,
    /// From each to its catching.
    pub seconds: f64,
    /// How many of them began a chain that ended in harm.
    pub chains: u32,
}

impl ErrorTotal {
    /// Of the figures alone.
    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.seconds += other.seconds;
        self.chains += other.chains;
    }
}

impl Inquiry {
    /// Adds to a tick's events the near misses and the harm among them.
    pub fn hold(&mut self, sim: &Sim, ours: Side, events: &mut Vec<Event>) {
        for index in 0..events.len() {
            let by = events[index].actor;
            if matches!(events[index].kind, EventKind::HomeLost { .. })
                && sim.setup().actors[by].brief.side == ours
            {
                let chain = self.trace(sim, None, by, events);
                if let EventKind::HomeLost { errors, .. } = &mut events[index].kind {
                    *errors = chain;
                }
            }
            let Event { tick, actor, kind } = &events[index];
            let finding = if let EventKind::Error(slip) = kind {
                self.errors.push(Fate { what: slip.what, caught: None });
                None
            } else if let &EventKind::Caught { error, by, after_s, .. } = kind {
                self.errors[error as usize - 1].caught = Some((by, after_s));
                None
            } else if let EventKind::Destroyed(cause) = kind {
                self.harm(sim, ours, *actor, *cause, events)
            } else {
                near_miss(sim, *actor, kind)
            };
            events.extend(finding.map(|kind| Event { tick: *tick, actor: *actor, kind }));
        }
    }

    fn harm(
        &mut self,
        sim: &Sim,
        ours: Side,
        victim: usize,
        cause: Cause,
        events: &[Event],
    ) -> Option<EventKind> {
        let side_of = |actor: usize| sim.setup().actors[actor].brief.side;
        let by = cause.by().filter(|_| !matches!(cause, Cause::Collision { .. }));
        let by = by.filter(|&by| side_of(by) == ours && !side_of(victim).opposes(ours))?;
        Some(EventKind::Harm { by, errors: self.trace(sim, Some(victim), by, events) })
    }

    /// The errors behind a harm. A home is no actor, and so no `victim`.
    fn trace(&mut self, sim: &Sim, victim: Option<usize>, by: usize, events: &[Event]) -> Vec<u32> {
        let aimed = events.iter().filter(|it| it.actor == by).find_map(|it| {
            if let EventKind::Impact { target, .. } = it.kind { target } else { None }
        });
        let errors = sim.errors_behind(victim, by, aimed);
        self.chains.push(errors.clone());
        errors
    }

    /// It is behind the first harm.
    pub fn is_to_blame(&self, number: u32) -> bool {
        self.chains.first().is_some_and(|chain| chain.contains(&number))
    }

    pub fn totals(&self) -> Vec<ErrorTotal> {
        let mut totals: BTreeMap<_, ErrorTotal> = BTreeMap::new();
        for (number, &Fate { what, caught }) in (1..).zip(&self.errors) {
            let by = caught.map(|(by, _)| by);
            let total = totals.entry((what, by)).or_default();
            (total.what, total.caught_by) =
                (what.to_string(), by.map(|by| <&str>::from(by).into()));
            total.count += 1;
            total.seconds += caught.map_or(0.0, |(_, after_s)| after_s.round());
            total.chains += u32::from(self.chains.iter().any(|it| it.first() == Some(&number)));
        }
        totals.into_values().collect()
    }
}

fn near_miss(sim: &Sim, pilot: usize, kind: &EventKind) -> Option<EventKind> {
    let (&EventKind::Impact { position_m, .. }, setup) = (kind, sim.setup()) else { return None };
    let side = setup.actors[pilot].brief.side;
    let spared = setup.actors.iter().enumerate().filter(|&(other, actor)| {
        !actor.brief.side.opposes(side)
            && actor.model.class != Class::Aircraft
            && sim.is_in_the_world(other)
            && sim.status(other) != Status::Destroyed
    });
    let apart = spared.map(|(other, _)| (other, horizontal_m(sim.position_m(other) - position_m)));
    let (of, distance_m) = apart.min_by(|one, other| one.1.total_cmp(&other.1))?;
    (distance_m < setup.models.mistakes.near_miss_m)
        .then_some(EventKind::NearMiss { of, distance_m })
}
