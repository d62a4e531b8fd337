//! The truth. It takes commands, and gives out percepts, frames and events.

mod departures;
mod equipment;
mod event;
mod frame;
mod mistakes;
mod modality;
mod motion;
mod obey;
mod outlook;
mod release;
mod roster;
mod sensing;
mod triggers;
mod troops;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use self::equipment::Fit;
use self::equipment::bomb::Bomb;
use self::equipment::missile::Missile;
use self::equipment::vehicle::Vehicle;
pub use self::event::{Cause, Event, EventKind, Silence};
pub use self::frame::*;
use self::mistakes::Mistakes;
pub use self::mistakes::{Check, Draw, Slip, Source, Tilt};
use self::modality::Ether;
use self::modality::danger::DangerTrace;
use self::modality::index::SpatialIndex;
use self::modality::laser::Spot;
use self::modality::physical::{Body, Harm};
use self::modality::radar::Emission;
use self::modality::radio::Airwaves;
use self::modality::smoke::Plume;
use self::modality::team::Teams;
use self::modality::visual::Appearances;
pub use self::roster::first_look_s;
use self::roster::{Lookout, Roster};
use crate::geo::{Seed, Tick, Vec3};
use crate::mission::Setup;
use crate::seat::{Side, Status};

/// Cloning it takes a snapshot; serialising it gives all the state that changes.
#[derive(Clone, Serialize)]
pub struct Sim {
    #[serde(skip)]
    setup: Arc<Setup>,
    #[serde(skip)]
    teams: Arc<Teams>,
    /// Only they sense danger, so without them no trace of it is kept.
    #[serde(skip)]
    has_civilians: bool,
    step_ticks: u32,
    last_step: Tick,
    world: World,
    fits: Vec<Fit>,
    /// Apart from the fits, since every step visits them all.
    vehicles: Vec<Vehicle>,
    /// The bodies that each vehicle could run into in this second, one list after another.
    neighbours: Vec<u32>,
    /// The crews whose weapons have a target.
    aiming: BTreeSet<usize>,
    #[serde(skip)]
    roster: Arc<Roster>,
    lookouts: Vec<Lookout>,
    bombs: Vec<Bomb>,
    missiles: Vec<Missile>,
    spots: Vec<Spot>,
    #[serde(skip)]
    emissions: Vec<Emission>,
    airwaves: Airwaves,
    flashes: Vec<Flash>,
    #[serde(skip)]
    craters: Vec<Crater>,
    mistakes: Mistakes,
    /// The land's buildings that have been destroyed. Their walls still stand.
    ruins: BTreeSet<u32>,
    /// For each of the mission's triggers.
    fired: Vec<bool>,
    /// For each body that has been sent another way: the trigger, and its place in that one's orders.
    rerouted: BTreeMap<usize, (usize, usize)>,
    #[serde(skip)]
    harms: Vec<Harm>,
}

/// What sensors look into, apart from the equipment that does the looking.
#[derive(Clone, Serialize)]
struct World {
    tick: Tick,
    seed: Seed,
    daylight: f64,
    bodies: Vec<Body>,
    #[serde(skip)]
    appearances: Arc<Appearances>,
    /// From west to east.
    plumes: Vec<Plume>,
    danger: DangerTrace,
    #[serde(skip)]
    index: SpatialIndex,
}

impl World {
    fn ether<'a>(&'a self, setup: &'a Setup) -> Ether<'a> {
        let Self { tick, seed, daylight, .. } = *self;
        let (bodies, index, plumes) = (&self.bodies, &self.index, &self.plumes);
        let (appearances, danger, time_s) = (&*self.appearances, &self.danger, tick.seconds());
        Ether { setup, bodies, appearances, index, plumes, danger, seed, tick, time_s, daylight }
    }

    fn light(&mut self, plume: Plume) {
        let place = self.plumes.partition_point(|other| other.base_m.x <= plume.base_m.x);
        self.plumes.insert(place, plume);
    }

    fn event(&self, actor: usize, kind: EventKind) -> Event {
        Event { tick: self.tick, actor, kind }
    }
}

impl Sim {
    pub fn new(setup: Arc<Setup>, seed: Seed) -> Self {
        let mut vehicles = Vec::new();
        let fits: Vec<Fit> = (0..setup.actors.len())
            .map(|body| Fit::new(&setup, seed, body, &mut vehicles))
            .collect();
        let mut bodies: Vec<Body> =
            setup.actors.iter().map(|actor| Body::new(actor, &setup.models.sight)).collect();
        for (body, airframe) in
            bodies.iter_mut().zip(&fits).filter_map(|(body, fit)| Some((body, fit.airframe()?)))
        {
            let flight = airframe.aircraft.data();
            (body.fix.position_m, body.fix.velocity_mps) = (flight.position_m, flight.velocity_mps);
        }
        let teams = Arc::new(Teams::new(&setup));
        let mut sim = Self {
            has_civilians: bodies.iter().any(|body| body.side == Side::Neutral),
            step_ticks: setup.step_ticks,
            last_step: Tick(0),
            world: World {
                tick: Tick(0),
                seed,
                daylight: 1.0,
                bodies,
                appearances: Arc::new(Appearances::of(&setup.actors)),
                plumes: Vec::new(),
                danger: DangerTrace::default(),
                index: SpatialIndex::default(),
            },
            roster: Arc::new(Roster::new(&setup, &fits)),
            lookouts: Lookout::all(&setup, &teams, seed),
            teams,
            fits,
            vehicles,
            neighbours: Vec::new(),
            aiming: BTreeSet::new(),
            bombs: Vec::new(),
            missiles: Vec::new(),
            spots: Vec::new(),
            emissions: Vec::new(),
            airwaves: Airwaves::default(),
            flashes: Vec::new(),
            craters: Vec::new(),
            mistakes: Mistakes::new(&setup),
            ruins: BTreeSet::new(),
            fired: vec![false; setup.triggers.len()],
            rerouted: BTreeMap::new(),
            harms: Vec::new(),
            setup,
        };
        sim.park_waiting_groups();
        sim.keep_house();
        sim
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn tick(&self) -> Tick {
        self.world.tick
    }

    pub fn step_ticks(&self) -> u32 {
        self.step_ticks
    }

    pub fn set_step_ticks(&mut self, ticks: u32) {
        self.step_ticks = ticks;
    }

    pub fn seed(&self) -> Seed {
        self.world.seed
    }

    /// Fresh luck from here on.
    pub fn reseed(&mut self, seed: Seed) {
        self.world.seed = seed;
    }

    /// Whether the sensors have just looked, so that there is something new to think about.
    pub fn has_just_sensed(&self) -> bool {
        self.last_step == self.world.tick
    }

    pub fn status(&self, actor: usize) -> Status {
        self.world.bodies[actor].status
    }

    pub fn position_m(&self, actor: usize) -> Vec3 {
        self.world.bodies[actor].fix.position_m
    }

    /// It is not waiting for a trigger to add it.
    pub fn is_in_the_world(&self, actor: usize) -> bool {
        !self.world.bodies[actor].is_awaited
    }

    pub fn bombs_in_the_air(&self) -> usize {
        self.bombs.len()
    }

    pub fn munitions_in_the_air(&self) -> usize {
        self.bombs.len() + self.missiles.len()
    }

    /// One tick.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        self.world.tick = self.world.tick.next();
        self.fly_aircraft(events);
        self.fly_munitions(events);
        let since_step = Tick(self.world.tick.0 - self.last_step.0);
        let step_is_due = since_step.0 >= self.step_ticks;
        if step_is_due {
            self.pull_triggers(events);
            self.move_units();
            self.collide(since_step.seconds());
            self.fire_weapons(events);
        }
        // Before sensing, so that a kill shows in every modality in the same tick.
        self.commit_harms(events);
        self.credit_late_aborts(events);
        if step_is_due {
            self.carry_radio(events);
            self.sense(since_step.seconds(), events);
            self.last_step = self.world.tick;
        }
        if self.world.tick.is_whole_second() {
            self.note_arrivals(events);
            self.note_departures(events);
            self.review_mistakes(events);
            self.keep_house();
        }
    }

    /// What changes slowly enough to be brought up to date once a second.
    fn keep_house(&mut self) {
        const FLASH_S: f64 = 6.0;
        let world = &mut self.world;
        let time_s = world.tick.seconds();
        world.daylight = self.setup.weather.daylight(&self.setup.map, time_s);
        world.plumes.retain(|plume| time_s < plume.out_s);
        world.index.rebuild(&world.bodies);
        let danger = &self.setup.models.danger;
        world.danger.fade(danger, 1.0);
        let is_new = |flash: &&Flash| self.has_civilians && time_s - flash.time_s < 0.999;
        for flash in self.flashes.iter().filter(is_new) {
            let strength = match flash.kind {
                FlashKind::Explosion { .. } => danger.burst,
                FlashKind::Gunfire { .. } => danger.gunfire,
                FlashKind::Flare { .. } | FlashKind::Chaff => continue,
            };
            world.danger.deposit(danger, flash.position_m, strength);
        }
        self.flashes.retain(|flash| time_s - flash.time_s < FLASH_S);
        self.find_neighbours();
    }
}
