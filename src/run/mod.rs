//! A run: the sim, an agent for every seat, the journal's inputs, and the umpire.
//! It is a function of its setup, its seed and its journal.

mod aims;
mod clearances;
mod digest;
mod hands;
mod hindrances;
mod impacts;
mod inquiry;
mod journal;
mod measures;
mod numbers;
mod program;
mod projection;
mod reason;
mod standing;
mod summary;
mod tally;
mod umpire;
mod watch;

use std::sync::Arc;

use serde::Serialize;

pub use self::aims::{AimReport, AimState};
pub use self::digest::Digest;
use self::hindrances::Hindrances;
pub use self::inquiry::ErrorTotal;
use self::inquiry::Inquiry;
pub use self::journal::{Act, Entry, Input, Journal};
pub use self::measures::{MEASURES, Measure, Measures, Quantity};
pub use self::numbers::{BadNumber, check_numbers};
pub use self::program::Prospect;
use self::projection::History;
pub use self::projection::MODEL_VERSION;
pub use self::standing::Standing;
pub use self::summary::{Control, Outcome, Summary};
pub use self::umpire::our_side;
use self::umpire::{Ending, Umpire};
pub use crate::agents::Offer;
use crate::agents::{Agent, Hindrance};
use crate::geo::{Seed, TICKS_PER_S, Tick};
use crate::mission::{ForcedError, Setup};
use crate::seat::{Command, Contact, Occupant, Percept, Reasoning, Status};
pub use crate::sim::{Draw, Source, Tilt};
use crate::sim::{Event, EventKind, Frame, Sim, first_look_s};

/// Sensors and agents step at least twice a second.
const MOST_STEP_TICKS: u32 = TICKS_PER_S / 2;

/// Cloning it takes a snapshot, agents included.
#[derive(Clone, Serialize)]
pub struct Run {
    #[serde(skip)]
    seed: Seed,
    #[serde(skip)]
    participant: Option<String>,
    sim: Sim,
    /// One for each actor; `None` for a building.
    seats: Vec<Option<Seat>>,
    umpire: Umpire,
    hindrances: Hindrances,
    inquiry: Inquiry,
    history: History,
    /// The seats whose intentions changed in the last step.
    #[serde(skip)]
    turned: Vec<usize>,
    #[serde(skip)]
    summary: Option<Summary>,
    #[serde(skip)]
    commands: Vec<(usize, Command)>,
    #[serde(skip)]
    scratch: Vec<Command>,
}

#[derive(Clone, Serialize)]
struct Seat {
    agent: Agent,
    occupant: Occupant,
    next_thought_s: f64,
}

impl Run {
    pub fn new(setup: Arc<Setup>, seed: Seed) -> Self {
        let seats = setup.actors.iter().map(|actor| {
            let agent = Agent::new(&actor.brief, actor.rules.as_ref()?, seed);
            // A crew thinks straight after it has looked round.
            let phase = first_look_s(&actor.brief.unit.group, seed);
            Some(Seat {
                next_thought_s: phase * agent.period_s(),
                agent,
                occupant: Occupant::Agent,
            })
        });
        Self {
            seed,
            participant: None,
            seats: seats.collect(),
            umpire: Umpire::new(&setup),
            hindrances: Hindrances::default(),
            inquiry: Inquiry::default(),
            history: History::default(),
            turned: Vec::new(),
            summary: None,
            commands: Vec::new(),
            scratch: Vec::new(),
            sim: Sim::new(setup, seed),
        }
    }

    /// For the summary.
    pub fn flown_by(self, participant: Option<String>) -> Self {
        Self { participant, ..self }
    }

    /// For a run that is not recorded. Forcing its extra errors flies the same run.
    pub fn oversampled(mut self, tilt: Tilt) -> Self {
        self.sim.oversample(tilt);
        self
    }

    /// Of an oversampled run.
    pub fn draws(&self) -> &[Draw] {
        self.sim.draws()
    }

    pub fn is_to_blame(&self, draw: &Draw) -> bool {
        draw.number.is_some_and(|number| self.inquiry.is_to_blame(number))
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.sim.setup()
    }

    /// The seed that it started with.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The tick that the next step runs.
    pub fn tick(&self) -> Tick {
        self.sim.tick()
    }

    pub fn step_ticks(&self) -> u32 {
        self.sim.step_ticks()
    }

    /// A hash of its bodies, contacts and events, which any program of this model version repeats.
    pub fn digest(&self) -> Digest {
        self.history.digest(&self.sim)
    }

    /// A hash of everything that the future depends on. Only this very program repeats it.
    pub fn state_digest(&self) -> Digest {
        Digest::of(self)
    }

    pub fn percept(&self, seat: usize) -> Percept<'_> {
        self.sim.percept(seat)
    }

    pub fn frame(&self) -> Frame {
        self.sim.frame()
    }

    pub fn occupant(&self, seat: usize) -> Occupant {
        self.seats[seat].as_ref().map_or(Occupant::Agent, |seat| seat.occupant)
    }

    /// Counting a handover that the next tick will make.
    pub fn next_occupant(&self, seat: usize, journal: &Journal) -> Occupant {
        journal.handover(self.tick(), seat).unwrap_or(self.occupant(seat))
    }

    /// What the seat's agent could do and what blocks the rest, whoever has the seat.
    pub fn reasoning(&self, seat: usize) -> Option<Reasoning> {
        Some(self.living_agent(seat)?.reasoning(&self.sim.percept(seat)))
    }

    fn living_agent(&self, seat: usize) -> Option<&Agent> {
        Some(
            &self.seats[seat]
                .as_ref()
                .filter(|_| self.sim.status(seat) != Status::Destroyed)?
                .agent,
        )
    }

    /// `Some` once the umpire has settled the outcome. The run can still be stepped on.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// The settled summary, or a verdict on a run that is being stopped early.
    pub fn summary_now(&self) -> Summary {
        self.summary.clone().unwrap_or_else(|| self.summarise(Ending::Stopped))
    }

    /// One tick, whose events replace those in `events`. Only `drive::Driver` calls it.
    pub(crate) fn step(&mut self, journal: &Journal, events: &mut Vec<Event>) {
        events.clear();
        self.turned.clear();
        for entry in journal.at(self.tick()) {
            self.take_input(&entry.input, events);
        }
        if self.sim.has_just_sensed() {
            self.think(journal, events);
        }
        for (seat, command) in self.commands.drain(..) {
            self.sim.obey(seat, &command, events);
        }
        self.sim.step(events);
        self.inquiry.hold(&self.sim, self.umpire.side, events);
        for event in events {
            if self.summary.is_none() {
                self.judge(event);
            }
            self.history.note(event);
        }
        if self.summary.is_none() {
            self.keep_time();
        }
    }

    /// An input for a seat that does not exist, or that the agent has, does nothing.
    fn take_input(&mut self, input: &Input, events: &mut Vec<Event>) {
        let tick = self.tick();
        match *input {
            Input::StepTicks(ticks) => self.sim.set_step_ticks(ticks.clamp(1, MOST_STEP_TICKS)),
            Input::Reseed(seed) => {
                self.sim.reseed(seed);
                for (seat, actor) in self.seats.iter_mut().zip(&self.sim.setup().actors) {
                    seat.iter_mut().for_each(|seat| seat.agent.reseed(&actor.brief, seed));
                }
            }
            Input::Force { seat, what, ref about } => {
                let (by, about) = (seat..seat.saturating_add(1), about.clone());
                self.sim.force_error(ForcedError { what, by, about, after: tick, skipped: 0 })
            }
            Input::Spare(number) => self.sim.spare_error(number),
            Input::Command { seat, ref command } => {
                if matches!(
                    self.seats.get(seat),
                    Some(Some(Seat { occupant: Occupant::Human, .. }))
                ) {
                    self.commands.push((seat, command.clone()));
                }
            }
            Input::Handover { seat: actor, to } => {
                if let Some(Some(seat)) = self.seats.get_mut(actor)
                    && seat.occupant != to
                {
                    // What a program adopted must not bind whoever comes next.
                    if [std::mem::replace(&mut seat.occupant, to), to].contains(&Occupant::Program)
                    {
                        seat.agent.set_free();
                    }
                    if to == Occupant::Agent {
                        seat.agent.take_control();
                    }
                    self.sim.seat_agent(actor, to == Occupant::Agent);
                    events.push(Event { tick, actor, kind: EventKind::Handover { to } });
                }
            }
            Input::Adopt { seat: actor, ref affordance } => {
                if let Some(Some(seat)) = self.seats.get_mut(actor)
                    && seat.agent.adopt(affordance, tick.seconds())
                {
                    events.extend(seat.adoption(&self.sim.percept(actor), tick, actor));
                    self.turned.push(actor);
                }
            }
            Input::Program { seat: actor, ref act } => {
                let kind = act.news().filter(|_| actor < self.seats.len());
                events.extend(kind.map(|kind| Event { tick, actor, kind }));
            }
        }
    }

    /// Every agent that is due sees the end of the last tick, whatever the others decide.
    fn think(&mut self, journal: &Journal, events: &mut Vec<Event>) {
        let tick = self.tick();
        for actor in 0..self.seats.len() {
            let Some(seat) = &mut self.seats[actor] else { continue };
            let by_program = seat.occupant == Occupant::Program;
            if seat.is_due(&self.sim, actor) {
                seat.next_thought_s += seat.agent.period_s();
            } else if !by_program
                || self.sim.status(actor) == Status::Destroyed
                || !journal.acts(tick, actor).any(Act::is_order)
            {
                continue;
            }
            let percept = self.sim.percept(actor);
            let (mut remarks, had_intention) = (Vec::new(), seat.agent.has_intention());
            let mut adopted = seat.agent.consider(&percept, &mut remarks);
            if by_program {
                adopted |= seat.heed(journal.acts(tick, actor), &percept);
            }
            if adopted {
                events.extend(seat.adoption(&percept, tick, actor));
            }
            if adopted || had_intention != seat.agent.has_intention() {
                self.turned.push(actor);
            }
            // The agent's fears and lapses are not those of whoever else has the seat.
            let remarks = remarks.into_iter().filter(|_| seat.occupant == Occupant::Agent);
            events.extend(remarks.map(|it| Event { tick, actor, kind: EventKind::Mind(it) }));
            if seat.is_acting() {
                seat.agent.act(&percept, &mut self.scratch);
            }
            // After the plan's, so that the program has the last word.
            if by_program {
                self.scratch.extend(journal.acts(tick, actor).filter_map(Act::command));
            }
            self.commands.extend(self.scratch.drain(..).map(|command| (actor, command)));
            if seat.occupant == Occupant::Agent {
                self.sim.note_fear(actor, seat.agent.fear());
            }
        }
    }

    fn judge(&mut self, event: &mut Event) {
        let uncleared = self.umpire.measures.uncleared_releases;
        self.umpire.note(&self.sim, event);
        if let EventKind::Release { cleared, .. } = &mut event.kind {
            *cleared = Some(self.umpire.measures.uncleared_releases == uncleared);
        }
    }

    fn keep_time(&mut self) {
        if self.tick().is_whole_second() {
            self.umpire.read_gauges(&self.sim);
            for actor in self.umpire.pilots() {
                if self.occupant(actor) == Occupant::Agent
                    && let Some(hindrance) = self.what_hinders(actor)
                {
                    self.hindrances.add_second(actor, hindrance);
                }
            }
        }
        if let Some(ending) = self.umpire.ending(&self.sim) {
            self.summary = Some(self.summarise(ending));
        }
    }

    /// A pilot cannot know that its JTAC is dead or sees nothing, and would blame whatever it was
    /// waiting for.
    fn what_hinders(&self, pilot: usize) -> Option<Hindrance> {
        let hindrance = self.living_agent(pilot)?.hindrance(&self.percept(pilot))?;
        let jtac = self.umpire.controller_of(self.setup(), pilot);
        let Some(jtac) = jtac.filter(|_| hindrance.awaits_the_controller()) else {
            return Some(hindrance);
        };
        let Percept { own, contacts, brief, .. } = self.percept(jtac);
        let is_target = |it: &Contact| it.seen.is_hostile_to(brief.side) && !it.seen.is_destroyed();
        Some(match own.status == Status::Destroyed {
            true => Hindrance::ControllerLost,
            false if hindrance == Hindrance::NoTask && !contacts.iter().any(is_target) => {
                Hindrance::ControllerBlind
            }
            false => hindrance,
        })
    }

    /// How each of the mission's aims stands now.
    pub fn aims(&self) -> Vec<AimReport> {
        let report = self.umpire.aims(&self.sim).map(|(aim, score, state)| AimReport {
            objective: aim.objective.clone(),
            aim: aim.to_string(),
            state,
            score: score.words(aim),
        });
        report.collect()
    }

    fn summarise(&self, ending: Ending) -> Summary {
        let control = |pilot: usize| {
            (
                self.setup().actors[pilot].brief.callsign.clone(),
                self.umpire.control(pilot, self.tick()),
            )
        };
        Summary {
            seed: self.seed.0,
            digest: self.digest(),
            sim_time_s: self.tick().seconds(),
            outcome: self.umpire.outcome(&self.sim, ending),
            reason: self.reason(ending),
            measures: Measures {
                objective_met: self.umpire.is_objective_met(&self.sim).into(),
                ..self.umpire.measures.clone()
            },
            objectives: self.aims(),
            participant: self.participant.clone(),
            control_s: self.umpire.pilots().map(control).collect(),
        }
    }
}

impl Seat {
    fn is_due(&self, sim: &Sim, actor: usize) -> bool {
        self.next_thought_s <= sim.tick().seconds() && sim.status(actor) != Status::Destroyed
    }

    /// Whether the agent carries out its intention. For a program it does only what it is told.
    fn is_acting(&self) -> bool {
        match self.occupant {
            Occupant::Agent => true,
            Occupant::Human => false,
            Occupant::Program => self.agent.is_told(),
        }
    }

    fn adoption(&self, percept: &Percept, tick: Tick, actor: usize) -> Option<Event> {
        let (affordance, towards) = self.agent.intention(percept)?;
        let (towards, flying) =
            (towards.map(|(number, seen)| seen.numbered(number)), self.is_acting());
        Some(Event { tick, actor, kind: EventKind::Adopt { affordance, towards, flying } })
    }
}
