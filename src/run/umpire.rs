//! Keeps the score and ends the run, from events and truth alone.

use serde::Serialize;

use super::aims::{AimState, Score};
use super::clearances::Clearance;
use super::hands::Hands;
use super::impacts::Impacts;
use super::summary::Control;
use super::{Measures, Outcome};
use crate::geo::{Tick, Vec3};
use crate::mission::{Actor, Aim, AimKind, Platform, Setup};
use crate::seat::radio::{Call, Message, Reason};
use crate::seat::{Delivery, Duty, Side, Turn};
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
    pub is_lost: bool,
    /// How many it started with.
    pub bombs: usize,
    released: usize,
    ran_dry: bool,
}

impl Sortie {
    /// It can drop nothing more.
    pub fn is_spent(&self) -> bool {
        self.is_lost || self.released == self.bombs
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loss {
    pub victim: usize,
    pub cause: Cause,
    pub tick: Tick,
    /// By our side's bombs.
    pub by_us: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Umpire {
    /// Ours.
    pub side: Side,
    pub sorties: Vec<Sortie>,
    pub measures: Measures,
    /// One for each of the mission's aims.
    pub scores: Vec<Score>,
    /// The enemies left who could harm those on the ground.
    armed_enemies: usize,
    /// In order of time.
    pub losses: Vec<Loss>,
    /// How many calls stopped or refused an attack, by the reason that they gave.
    pub refusals: Vec<(Reason, u32)>,
    pub impacts: Impacts,
    pub hands: Hands,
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
                clearance: Clearance::new(pilot),
                checked_out: None,
                landed: false,
                is_lost: false,
                bombs: match &setup.actors[actor].platform {
                    Platform::Flown { stations, .. } => stations.len(),
                    Platform::Unit | Platform::Passenger { .. } => 0,
                },
                released: 0,
                ran_dry: false,
            })
            .collect();
        let quarry = (0..setup.actors.len()).find(|&actor| is_objective(setup, actor));
        let side_of = |actor: usize| setup.actors[actor].brief.side;
        let side =
            our_side(sorties.iter().map(|sortie| side_of(sortie.actor)), quarry.map(side_of));
        Self {
            side,
            sorties,
            measures: Measures::default(),
            scores: vec![Score::default(); setup.aims.len()],
            armed_enemies: setup.actors.iter().filter(|it| is_armed_enemy(it, side)).count(),
            losses: Vec::new(),
            refusals: Vec::new(),
            impacts: Impacts::default(),
            hands: Hands::default(),
            fault: None,
        }
    }

    pub fn pilots(&self) -> impl Iterator<Item = usize> + '_ {
        self.sorties.iter().map(|sortie| sortie.actor)
    }

    pub fn note(&mut self, sim: &Sim, event: &Event) {
        use EventKind::*;
        let (setup, actor, time_s) = (&**sim.setup(), event.actor, event.tick.seconds());
        self.impacts.note(sim, event);
        match &event.kind {
            Destroyed(cause) => self.note_loss(setup, actor, *cause, event.tick),
            Arrived => {
                for (score, aim) in self.scores.iter_mut().zip(&setup.aims) {
                    score.note_arrival(aim, &setup.actors[actor].brief.unit.group, event.tick);
                }
            }
            Fault => self.fault = self.fault.or(Some(actor)),
            Radio(Call { message: Message::Abort(reason), .. }) => {
                self.measures.aborts += 1;
                self.note_refusal(*reason);
            }
            Radio(Call { message: Message::ContinueDry(reason), .. }) => self.note_refusal(*reason),
            Radio(Call { message: Message::Negative(reason), .. })
                if *reason != Reason::OutOfOrder =>
            {
                self.note_refusal(*reason)
            }
            Handover { to } => self.hands.note_handover(actor, event.tick, *to),
            ProgramFailed { .. } => self.hands.note_failure(actor, event.tick),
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
                self.measures.traffic_near_impacts += self.traffic_near(sim, *position_m);
            }
            Error(_) => self.measures.errors += 1,
            Caught { .. } => self.measures.errors_caught += 1,
            NearMiss { .. } => self.measures.near_misses += 1,
            Harm { .. } => self.measures.own_fire_losses += 1,
            HomeLost { .. } => {
                self.measures.civilian_losses += 1;
                self.measures.own_fire_losses +=
                    u32::from(setup.actors[actor].brief.side == self.side);
            }
            Missed { .. } => {}
            Radio(_) | Heard(_) | Refused(_) | Dispense(_) | Damaged(_) | TookOff | Landed => {}
            Adopt { .. } | ProgramStarted { .. } | Jettison { .. } | Left => {}
            Release { .. } | Laser { .. } | Fire { .. } | Launch { .. } => {}
            SmokeMark { .. } | Trigger { .. } | Unheard { .. } => {}
        }
        if let (Radio(Call { message: Message::Hello, to, .. }), Some(pilot)) =
            (&event.kind, setup.actors[actor].brief.pilot())
        {
            let is_member =
                |it: &&mut Sortie| pilot.members.contains(&setup.actors[it.actor].brief.callsign);
            self.sorties
                .iter_mut()
                .filter(is_member)
                .for_each(|it| it.clearance.turn_to(pilot, to));
        }
        let Some(sortie) = self.sorties.iter_mut().find(|sortie| sortie.actor == actor) else {
            return;
        };
        match &event.kind {
            Heard(call) => {
                let Some(pilot) = setup.actors[actor].brief.pilot() else { return };
                match setup.actors[actor].brief.callsign != call.to
                    && pilot.members.contains(&call.to)
                {
                    true => sortie.clearance.pilot_overheard(call),
                    false => {
                        let (meant, model) = (sim.meant_for(actor), &setup.models.umpire);
                        sortie.clearance.pilot_heard(pilot, call, meant, time_s, model)
                    }
                }
            }
            Radio(call) => {
                sortie.clearance.pilot_said(&call.message);
                if let Message::CheckOut(reason) = call.message {
                    sortie.checked_out = Some(reason);
                }
            }
            Release { target, heading_rad, .. } => {
                let covers = |aimed, aimed_for_s| {
                    let (aimed, times_s) = ((aimed, sim.released_on(actor)), [time_s, aimed_for_s]);
                    sortie.clearance.covers(aimed, *heading_rad, times_s, &setup.models.umpire)
                };
                // Coordinates for something that moves are where it will be at the impact.
                let led = sim.percept(actor).cockpit.and_then(|cockpit| {
                    let released = cockpit.stores.last_release?;
                    let tracked_m = cockpit.flir.aim.position_at(released.impact_s);
                    let apart_m = (tracked_m - target.as_ref()?.position_m).xy().norm();
                    let is_tracked = apart_m < setup.models.umpire.same_target_m;
                    (released.guidance == Delivery::Satellite)
                        .then_some((released.impact_s, is_tracked.then_some(cockpit.flir.aim)))
                });
                let cleared = led.map_or(covers(*target, time_s), |(impact_s, tracked)| {
                    covers(*target, impact_s) || covers(tracked, time_s)
                });
                self.measures.time_to_first_release_s.get_or_insert(time_s);
                sortie.released += 1;
                self.measures.releases += 1;
                self.measures.uncleared_releases += u32::from(!cleared);
                self.measures.wrong_target_releases += u32::from(sim.is_release_astray(actor));
            }
            Jettison { bombs } => sortie.released += *bombs as usize,
            TookOff => sortie.landed = false,
            Landed => sortie.landed = true,
            Destroyed(_) => sortie.is_lost = true,
            Mind(_) | Refused(_) | Dispense(_) | Damaged(_) | Arrived | Left | Fault => {}
            Adopt { .. } | Handover { .. } | ProgramStarted { .. } | ProgramFailed { .. } => {}
            Error(_) | Caught { .. } | Missed { .. } | NearMiss { .. } | Harm { .. } => {}
            Impact { .. } | Laser { .. } | Fire { .. } | Launch { .. } | HomeLost { .. } => {}
            SmokeMark { .. } | Trigger { .. } | Unheard { .. } => {}
        }
    }

    /// Once a second, since a wreck has no gauges.
    pub fn read_gauges(&mut self, sim: &Sim) {
        for sortie in &mut self.sorties {
            sortie.ran_dry |=
                sim.percept(sortie.actor).cockpit.is_some_and(|it| it.flight.fuel_kg <= 0.0);
        }
    }

    pub fn has_run_dry(&self, pilot: usize) -> bool {
        self.sorties.iter().any(|sortie| sortie.actor == pilot && sortie.ran_dry)
    }

    fn note_refusal(&mut self, reason: Reason) {
        match self.refusals.iter_mut().find(|(given, _)| *given == reason) {
            Some((_, count)) => *count += 1,
            None => self.refusals.push((reason, 1)),
        }
    }

    /// With how often it was given.
    pub fn commonest_refusal(&self) -> Option<(Reason, u32)> {
        self.refusals.iter().copied().max_by_key(|(_, count)| *count)
    }

    fn note_loss(&mut self, setup: &Setup, victim: usize, cause: Cause, tick: Tick) {
        let brief = &setup.actors[victim].brief;
        let bombed_by_us =
            matches!(cause, Cause::Bomb { by, .. } if setup.actors[by].brief.side == self.side);
        self.losses.push(Loss { victim, cause, tick, by_us: bombed_by_us });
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
                measures.time_to_first_kill_s.get_or_insert(tick.seconds());
            }
        }
        self.armed_enemies -= usize::from(is_armed_enemy(&setup.actors[victim], self.side));
        let group = &brief.unit.group;
        let is_last = setup.aims.iter().any(|aim| aim.kind == AimKind::Arrive) && {
            let mut members =
                (0..setup.actors.len()).filter(|&it| setup.actors[it].brief.unit.group == *group);
            members.all(|member| self.loss_of(member).is_some())
        };
        for (score, aim) in self.scores.iter_mut().zip(&setup.aims) {
            score.note_loss(aim, group, bombed_by_us, is_last, tick);
        }
    }

    pub fn aims<'a>(
        &'a self,
        sim: &'a Sim,
    ) -> impl Iterator<Item = (&'a Aim, &'a Score, AimState)> + Clone {
        let is_safe = self.armed_enemies == 0 && sim.munitions_in_the_air() == 0;
        let each = sim.setup().aims.iter().zip(&self.scores);
        each.map(move |(aim, score)| {
            (aim, score, score.state(aim, sim.setup(), sim.tick(), is_safe))
        })
    }

    /// Only time ends a run while a bomb or a missile could still do harm.
    pub fn ending(&self, sim: &Sim) -> Option<Ending> {
        let done = |sortie: &Sortie| {
            sortie.is_lost
                || if sortie.must_land { sortie.landed } else { sortie.checked_out.is_some() }
        };
        let open = || self.aims(sim).filter(|(.., state)| *state == AimState::Open);
        let is_quiet = || sim.munitions_in_the_air() == 0;
        let got_through = self
            .scores
            .iter()
            .zip(&sim.setup().aims)
            .any(|(it, aim)| aim.kind == AimKind::Stop && !it.arrived.is_empty());
        if let Some(actor) = self.fault {
            Some(Ending::Fault { actor })
        } else if got_through && is_quiet() && open().next().is_none() {
            Some(Ending::GotThrough)
        } else if !self.sorties.is_empty()
            && self.sorties.iter().all(done)
            && is_quiet()
            && sim.tick() < sim.setup().duration
            && open().all(|(aim, ..)| aim.kind == AimKind::Stop)
        {
            Some(Ending::FlightsDone)
        } else {
            (sim.tick() >= sim.setup().duration).then_some(Ending::OutOfTime)
        }
    }

    /// True if there is none.
    pub fn is_objective_met(&self, sim: &Sim) -> bool {
        self.aims(sim).all(|(.., state)| state == AimState::Met)
    }

    pub fn has_bombed_civilians(&self, setup: &Setup) -> bool {
        let is_civilian = |loss: &Loss| setup.actors[loss.victim].brief.side == Side::Neutral;
        let mut ours =
            self.impacts.all().iter().filter(|it| setup.actors[it.pilot].brief.side == self.side);
        self.losses.iter().any(|loss| loss.by_us && is_civilian(loss))
            || ours.any(|it| !it.homes.is_empty())
    }

    pub fn outcome(&self, sim: &Sim, ending: Ending) -> Outcome {
        let Measures { aircraft_losses, fratricides, .. } = self.measures;
        let is_clean =
            aircraft_losses + fratricides == 0 && !self.has_bombed_civilians(sim.setup());
        match ending {
            Ending::Fault { .. } => Outcome::Fault,
            _ if is_clean && self.is_objective_met(sim) => Outcome::Success,
            Ending::FlightsDone | Ending::GotThrough | Ending::OutOfTime | Ending::Stopped => {
                Outcome::Failure
            }
        }
    }

    pub fn loss_of(&self, actor: usize) -> Option<&Loss> {
        self.losses.iter().find(|loss| loss.victim == actor)
    }

    /// Up to `now`, or to when the seat was destroyed.
    pub fn control(&self, seat: usize, now: Tick) -> Control {
        self.hands.control(seat, self.loss_of(seat).map_or(now, |loss| loss.tick))
    }

    pub fn controller_of(&self, setup: &Setup, pilot: usize) -> Option<usize> {
        let sortie = self.sorties.iter().find(|sortie| sortie.actor == pilot)?;
        setup.actor_named(sortie.clearance.controller.as_ref()?)
    }

    /// What the bomb itself kills counts, since that loss is noted after its impact.
    fn traffic_near(&self, sim: &Sim, impact_m: Vec3) -> u32 {
        let near_m = sim.setup().models.umpire.traffic_near_m;
        let near = sim.setup().actors.iter().enumerate().filter(|&(index, actor)| {
            actor.brief.side == Side::Neutral
                && matches!(&actor.brief.duty, Duty::Crew(crew) if !crew.route_m.is_empty())
                && (sim.position_m(index) - impact_m).norm() < near_m
                && self.loss_of(index).is_none()
        });
        near.count() as u32
    }
}

/// The side that the objective is set for: that of the first pilot who opposes its group.
pub fn our_side(mut pilots: impl Iterator<Item = Side> + Clone, quarry: Option<Side>) -> Side {
    let hunter = pilots.clone().find(|side| quarry.is_some_and(|quarry| side.opposes(quarry)));
    hunter.or(pilots.next()).unwrap_or(Side::Blue)
}

/// It is one of those to be stopped.
pub fn is_objective(setup: &Setup, actor: usize) -> bool {
    setup.quarry().any(|group| *group == setup.actors[actor].brief.unit.group)
}

fn is_armed_enemy(actor: &Actor, ours: Side) -> bool {
    let is_armed = match &actor.brief.duty {
        Duty::Crew(crew) => crew.defeats.is_some(),
        Duty::Pilot(pilot) => !pilot.bombs.is_empty(),
        Duty::Jtac(_) | Duty::Agency(_) => false,
    };
    is_armed && actor.brief.side.opposes(ours)
}
