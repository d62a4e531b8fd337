//! Who has had each seat, and for how long.

use std::collections::BTreeMap;

use serde::Serialize;

use super::summary::Control;
use crate::geo::Tick;
use crate::seat::Occupant;

/// It has only the seats that have left their agent.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Hands(BTreeMap<usize, Turns>);

#[derive(Clone, Debug, Default, Serialize)]
struct Turns {
    /// In order of time.
    handovers: Vec<(Tick, Occupant)>,
    program_failed: Option<Tick>,
}

impl Hands {
    pub fn note_handover(&mut self, seat: usize, tick: Tick, to: Occupant) {
        self.0.entry(seat).or_default().handovers.push((tick, to));
    }

    pub fn note_failure(&mut self, seat: usize, tick: Tick) {
        self.0.entry(seat).or_default().program_failed = Some(tick);
    }

    /// Those that a person or a program has had, each with when its program failed.
    pub fn taken(&self) -> impl Iterator<Item = (usize, Option<Tick>)> {
        self.0.iter().map(|(&seat, turns)| (seat, turns.program_failed))
    }

    pub fn control(&self, seat: usize, until: Tick) -> Control {
        let ticks_of = |who: Occupant| {
            let handovers = self.0.get(&seat).map_or(&[][..], |turns| &turns.handovers);
            let starts = [(Tick(0), Occupant::Agent)].into_iter().chain(handovers.iter().copied());
            let ends = handovers.iter().map(|(tick, _)| *tick).chain([until]);
            let turns = starts.zip(ends).filter(|((_, occupant), _)| *occupant == who);
            Tick(turns.map(|((from, _), to)| to.min(until).0.saturating_sub(from.0)).sum())
        };
        let [agent, human, program] = [Occupant::Agent, Occupant::Human, Occupant::Program]
            .map(|who| ticks_of(who).seconds());
        Control { agent, human, program }
    }
}
