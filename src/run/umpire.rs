//! Keeps the score and ends the run, from events and truth alone.

use serde::Serialize;

use super::clearances::Clearance;
use super::{Measures, Outcome};
use crate::geo::Vec3;
use crate::mission::Setup;
use crate::seat::radio::{Call, Message, Reason};
use crate::seat::{Duty, Side, Status, Turn};
use crate::sim::{Cause, Event, EventKind, Sim};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    FlightsDone,
    GotThrough,
    OutOfTime,
    /// By the user.
    Stopped,
    Fault {
        actor: usize,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Sortie {
    pub actor: usize,
    must_land: bool,
    clearance: Clearance,
    pub checked_out: Option<Reason>,
    pub landed: bool,
    pub lost: Option<Cause>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Umpire {
    side: Side,
    pub sorties: Vec<Sortie>,
    pub measures: Measures,
    /// Members of the objective's group destroyed from the air, and otherwise.
    pub stopped: u32,
    pub lost_otherwise: u32,
    got_through: bool,
    fault: Option<usize>,
}

impl Umpire {
    pub fn new(setup: &Setup) -> Self {
        let pilots = setup
            .actors
            .iter()
            .enumerate()
            .filter_map(|(actor, own)| Some((actor, own.brief.pilot()?)));
        let sorties: Vec<Sortie> = pilots
            .map(|(actor, pilot)| Sortie {
                actor,
                must_land: pilot.runway.is_some(),
                clearance: Clearance::default(),
                checked_out: None,
                landed: false,
                lost: None,
            })
            .collect();
        let quarry = (0..setup.actors.len()).find(|&actor| is_objective(setup, actor));
        let mut sides = sorties.iter().map(|sortie| setup.actors[sortie.actor].brief.side);
        let hunter = sides.clone().find(|side| {
            quarry.is_some_and(|quarry| side.opposes(setup.actors[quarry].brief.side))
        });
        Self {
            side: hunter.or(sides.next()).unwrap_or(Side::Blue),
            sorties,
            measures: Measures::default(),
            stopped: 0,
            lost_otherwise: 0,
            got_through: false,
            fault: None,
        }
    }

    pub fn pilots(&self) -> impl Iterator<Item = usize> + '_ {
        self.sorties.iter().map(|sortie| sortie.actor)
    }

    pub fn note(&mut self, sim: &Sim, event: &Event) {
        use EventKind::*;
        let (setup, actor, time_s) = (&**sim.setup(), event.actor, event.tick.seconds());
        match &event.kind {
            Destroyed(cause) => self.note_loss(setup, actor, *cause, time_s),
            Arrived => self.got_through |= is_objective(setup, actor),
            Fault => self.fault = self.fault.or(Some(actor)),
            Radio(call) if matches!(call.message, Message::Abort(_)) => self.measures.aborts += 1,
            Radio(Call { message: Message::Report { seen, .. }, .. }) => {
                let brief = &setup.actors[actor].brief;
                let is_scout = matches!(&brief.duty, Duty::Crew(crew) if crew.scouting.is_some());
                self.measures.scout_reports +=
                    u32::from(is_scout && seen.is_hostile_to(brief.side));
            }
            Mind(remark) => {
                self.measures.fear_reactions += u32::from(remark.what == Turn::React);
                self.measures.lapses += u32::from(remark.what == Turn::Forget);
            }
            Impact { position_m, .. } => {
                self.measures.traffic_near_impacts += traffic_near(sim, *position_m);
            }
            Radio(_) | Heard(_) | Refused(_) | Dispense(_) | Damaged(_) | TookOff | Landed => {}
            Adopt { .. } | Handover { .. } | ProgramStarted { .. } | ProgramFailed { .. } => {}
            Release { .. } | Laser { .. } | Fire { .. } | Launch { .. } => {}
            SmokeMark { .. } | Trigger { .. } | Unheard { .. } => {}
        }
        let Some(sortie) = self.sorties.iter_mut().find(|sortie| sortie.actor == actor) else {
            return;
        };
        match &event.kind {
            Heard(call) => {
                sortie.clearance.pilot_heard(&call.message, time_s, &setup.models.umpire)
            }
            Radio(call) => {
                sortie.clearance.pilot_said(&call.message);
                if let Message::CheckOut(reason) = call.message {
                    sortie.checked_out = Some(reason);
                }
            }
            Release { target, heading_rad, .. } => {
                let cleared = sortie.clearance.covers(
                    target.map(|fix| fix.position_at(time_s)),
                    *heading_rad,
                    time_s,
                    &setup.models.umpire,
                );
                self.measures.time_to_first_release_s.get_or_insert(time_s);
                self.measures.releases += 1;
                self.measures.uncleared_releases += u32::from(!cleared);
            }
            TookOff => sortie.landed = false,
            Landed => sortie.landed = true,
            Destroyed(cause) => sortie.lost = Some(*cause),
            Mind(_) | Refused(_) | Dispense(_) | Damaged(_) | Arrived | Fault => {}
            Adopt { .. } | Handover { .. } | ProgramStarted { .. } | ProgramFailed { .. } => {}
            Impact { .. } | Laser { .. } | Fire { .. } | Launch { .. } => {}
            SmokeMark { .. } | Trigger { .. } | Unheard { .. } => {}
        }
    }

    fn note_loss(&mut self, setup: &Setup, victim: usize, cause: Cause, time_s: f64) {
        let brief = &setup.actors[victim].brief;
        let bombed_by_us =
            matches!(cause, Cause::Bomb { by } if setup.actors[by].brief.side == self.side);
        let measures = &mut self.measures;
        if brief.side == Side::Neutral {
            measures.civilian_losses += 1;
        } else if brief.side == self.side {
            measures.friendly_losses += 1;
            measures.fratricides += u32::from(bombed_by_us);
            measures.aircraft_losses += u32::from(brief.pilot().is_some());
        } else {
            measures.hostile_losses += 1;
            if bombed_by_us {
                measures.time_to_first_kill_s.get_or_insert(time_s);
            }
        }
        if is_objective(setup, victim) && !self.got_through {
            *if bombed_by_us { &mut self.stopped } else { &mut self.lost_otherwise } += 1;
        }
    }

    pub fn ending(&self, sim: &Sim) -> Option<Ending> {
        let done = |sortie: &Sortie| {
            sortie.lost.is_some()
                || if sortie.must_land { sortie.landed } else { sortie.checked_out.is_some() }
        };
        if let Some(actor) = self.fault {
            Some(Ending::Fault { actor })
        } else if self.got_through {
            Some(Ending::GotThrough)
        } else if !self.sorties.is_empty()
            && self.sorties.iter().all(done)
            && sim.bombs_in_the_air() == 0
        {
            Some(Ending::FlightsDone)
        } else {
            (sim.tick() >= sim.setup().duration).then_some(Ending::OutOfTime)
        }
    }

    /// With no objective, a run succeeds if we lose no aircraft and harm nobody that we should not.
    pub fn outcome(&self, setup: &Setup, ending: Ending) -> Outcome {
        let Measures { aircraft_losses, fratricides, civilian_losses, .. } = self.measures;
        let met = match &setup.objective {
            Some(objective) => self.stopped >= objective.losses,
            None => aircraft_losses + fratricides + civilian_losses == 0,
        };
        match ending {
            Ending::Fault { .. } => Outcome::Fault,
            Ending::FlightsDone | Ending::GotThrough | Ending::OutOfTime | Ending::Stopped => {
                if met { Outcome::Success } else { Outcome::Failure }
            }
        }
    }
}

fn traffic_near(sim: &Sim, impact_m: Vec3) -> u32 {
    let near_m = sim.setup().models.umpire.traffic_near_m;
    let near = sim.setup().actors.iter().enumerate().filter(|&(index, actor)| {
        actor.brief.side == Side::Neutral
            && matches!(&actor.brief.duty, Duty::Crew(crew) if !crew.route_m.is_empty())
            && sim.status(index) != Status::Destroyed
            && (sim.position_m(index) - impact_m).norm() < near_m
    });
    near.count() as u32
}

fn is_objective(setup: &Setup, actor: usize) -> bool {
    setup
        .objective
        .as_ref()
        .is_some_and(|objective| objective.group == setup.actors[actor].brief.unit.group)
}
