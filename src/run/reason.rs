//! The sentence that says why a run ended as it did. The facts are the umpire's; for a failure it
//! adds what held the pilot back for longest.

use serde::Serialize;

use super::umpire::{Ending, Sortie, Umpire};
use crate::agents::Hindrance;
use crate::mission::Setup;
use crate::seat::Occupant;
use crate::seat::radio::Reason;
use crate::sim::Cause;

/// Seconds spent, by pilot and by what stood in its way.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Hindrances(Vec<(usize, Spent, u32)>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Spent {
    ByHand,
    Hindered(Hindrance),
    ByProgram,
}

impl Spent {
    fn hindrance(self) -> Option<Hindrance> {
        if let Self::Hindered(hindrance) = self { Some(hindrance) } else { None }
    }
}

impl Hindrances {
    pub fn add_second(
        &mut self,
        pilot: usize,
        occupant: Occupant,
        hindrance: impl FnOnce() -> Option<Hindrance>,
    ) {
        let cause = match occupant {
            Occupant::Human => Spent::ByHand,
            Occupant::Program => Spent::ByProgram,
            Occupant::Agent => match hindrance() {
                None => return,
                Some(hindrance) => Spent::Hindered(hindrance),
            },
        };
        match self.0.iter_mut().find(|(who, what, _)| (*who, *what) == (pilot, cause)) {
            Some((.., seconds)) => *seconds += 1,
            None => self.0.push((pilot, cause, 1)),
        }
    }

    /// The agents' own time, pilot by pilot.
    pub fn seconds(&self) -> impl Iterator<Item = (Hindrance, u32)> {
        self.0.iter().filter_map(|&(_, cause, seconds)| Some((cause.hindrance()?, seconds)))
    }

    /// What weighed most, unless that was time in other hands than the agent's.
    pub fn chief(&self) -> Option<Hindrance> {
        self.weightiest()?.1.hindrance()
    }

    fn weightiest(&self) -> Option<(usize, Spent, u32)> {
        // Every attack needs positioning, so that counts for less than anything out of the ordinary.
        let weight =
            |cause| if cause == Spent::Hindered(Hindrance::NotCleared(None)) { 1 } else { 5 };
        self.0.iter().copied().max_by_key(|(_, cause, seconds)| weight(*cause) * seconds)
    }

    fn longest(&self, setup: &Setup) -> Option<String> {
        let (pilot, cause, seconds) = self.weightiest()?;
        let what = match cause {
            Spent::ByHand => "was flown by a person".to_string(),
            Spent::ByProgram => "was flown by a program".to_string(),
            Spent::Hindered(hindrance) => hindrance.to_string(),
        };
        Some(format!("for {seconds} s {} {what}", setup.actors[pilot].brief.callsign))
    }
}

pub fn sentence(setup: &Setup, umpire: &Umpire, ending: Ending, hindrances: &Hindrances) -> String {
    let name = |actor: usize| &setup.actors[actor].brief.callsign;
    let end = match ending {
        Ending::Fault { actor } => {
            return format!(
                "The state of {}, or of its bomb, stopped being a finite number.",
                name(actor)
            );
        }
        Ending::GotThrough => "the rest got through".to_string(),
        Ending::OutOfTime => "time ran out".to_string(),
        Ending::Stopped => "the run was stopped".to_string(),
        Ending::FlightsDone => {
            let alike = umpire
                .sorties
                .chunk_by(|a, b| departure(setup, umpire, a) == departure(setup, umpire, b));
            let each = alike.map(|sorties| {
                let names: Vec<&str> =
                    sorties.iter().map(|sortie| name(sortie.actor).as_str()).collect();
                format!("{} {}", names.join(", "), departure(setup, umpire, &sorties[0]))
            });
            each.collect::<Vec<_>>().join(", and ")
        }
    };
    let Some(objective) = &setup.objective else {
        let measures = &umpire.measures;
        return format!(
            "With no objective, {} hostile, {} friendly and {} civilian units were lost before {end}.",
            measures.hostile_losses, measures.friendly_losses, measures.civilian_losses
        );
    };
    let (group, stopped, needed) = (&objective.group, umpire.stopped, objective.losses);
    let others = match umpire.lost_otherwise {
        0 => String::new(),
        lost => format!(" and {lost} otherwise"),
    };
    let score =
        format!("{group} lost {stopped} to air attack ({needed} needed){others} before {end}");
    // Bombs that were all dropped, or an aircraft that was lost, explain a failure by themselves.
    let explained =
        |sortie: &Sortie| sortie.lost.is_some() || sortie.checked_out == Some(Reason::Winchester);
    match hindrances
        .longest(setup)
        .filter(|_| stopped < needed && !umpire.sorties.iter().all(explained))
    {
        Some(why) => format!("{score}; {why}."),
        None => format!("{score}."),
    }
}

fn departure(setup: &Setup, umpire: &Umpire, sortie: &Sortie) -> String {
    let name = |actor: usize| &setup.actors[actor].brief.callsign;
    let how = match (sortie.lost, sortie.checked_out) {
        (Some(Cause::Terrain), _) => "hit the ground".to_string(),
        (Some(Cause::Collision { by }), _) => format!("collided with {}", name(by)),
        (Some(Cause::Bomb { .. }), _) => "was caught in a bomb's blast".to_string(),
        (Some(Cause::Gunfire { by } | Cause::Missile { by }), _) => {
            format!("was shot down by {}", name(by))
        }
        (None, Some(Reason::Winchester)) if umpire.measures.releases == 0 => {
            "checked out, having no bombs".to_string()
        }
        (None, Some(Reason::Winchester)) => "checked out with no bombs left".to_string(),
        (None, Some(Reason::Bingo)) => "checked out at its fuel reserve".to_string(),
        (None, Some(reason)) => format!("checked out ({reason})"),
        (None, None) => "landed".to_string(),
    };
    if sortie.landed && sortie.lost.is_none() && sortie.checked_out.is_some() {
        format!("{how} and landed")
    } else {
        how
    }
}
