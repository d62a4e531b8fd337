//! Which errors a harm needed: the run is flown again without each in turn.

use super::Replay;
use crate::drive::Driver;
use crate::geo::Tick;
use crate::problem::Problem;
use crate::record::{Deed, Happening, Trace};
use crate::run::{Entry, Input};
use crate::seat::{Name, Occupant};
use crate::sim::{Event, EventKind};

/// The tick in which an error was made, and the input that prevents it.
pub fn without(error: &Happening) -> Result<(Tick, Input), String> {
    let Deed::Error { number, probability: Some(_), .. } = error.deed else {
        return Err("a person or a program made it, so it cannot be switched off".into());
    };
    Ok((Tick(error.tick().0.saturating_sub(1)), Input::Spare(number)))
}

impl Replay {
    /// Those that are lost to our weapons, if this error is not made and all else is left as it was.
    /// What a person did after the harm is left out.
    pub fn harmed_without(&self, trace: &Trace, error: &Happening) -> Result<Vec<Name>, String> {
        let (tick, input) = without(error)?;
        let follows = |it: &&Happening| {
            it.finding()
                .zip(error.error_number())
                .is_some_and(|(finding, it)| finding.0.contains(&it))
        };
        let until = trace.events.iter().rfind(follows).map_or(trace.end, Happening::tick);
        let is_taken = |seat: usize| {
            let between = trace.events_of(seat).filter(|it| it.t >= error.t && it.tick() <= until);
            trace.occupant(seat, tick) != Occupant::Agent
                || between.filter_map(Happening::handed_to).any(|to| to != Occupant::Agent)
        };
        if let Some((_, actor)) = trace.cast.seats().find(|(seat, _)| is_taken(*seat)) {
            let name = &actor.name;
            return Err(format!(
                "a person or a program had {name} before the harm, and might have acted otherwise"
            ));
        }
        let run = self.run_at(tick).map_err(|Problem { message, .. }| message)?;
        let mut journal =
            self.journal.keeping(|it| it.tick <= until || matches!(it.input, Input::Force { .. }));
        journal.push(Entry { tick, input }).map_err(|error| error.to_string())?;
        let (mut driver, mut harmed) = (Driver::new(run).with_journal(journal), Vec::new());
        driver.fly_while(|driver| {
            let is_harm = |it: &&Event| {
                matches!(it.kind, EventKind::Harm { .. } | EventKind::HomeLost { .. })
            };
            let harms = driver.events().iter().filter(is_harm);
            harmed.extend(
                harms.filter_map(|it| {
                    Some(Happening::of(it, driver.run().setup())?.victim().clone())
                }),
            );
            true
        });
        Ok(harmed)
    }
}
