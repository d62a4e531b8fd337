//! The truth, and the rules of the game from the report's section 6.3.

use talkon::geo::math::{cos, sincos};
use talkon::geo::{DiceKey, Vec2, closest_approach_m};

use crate::configuration::Configuration;
use crate::entity::{Entity, FlagState, Kind, Role, Side, left_of};
use crate::seat::{Command, Percept};
use crate::settings::{
    BLAST_M, FUSE_M, HALF_FIELD_M, REACH_M, RESPAWN_STEPS, SPAWN_M, SPAWN_SCATTER_M, STEP_S,
    TANK_WIDTH_M,
};

const EMPTY_HANDED: Kind = Kind::Tank { alive: true, has_flag: false };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Kill { victim: usize, by: usize },
    PickUp { by: usize },
    Rescue { by: usize },
    Capture(Side),
}

#[derive(Clone, Copy)]
struct Shell {
    position_m: Vec2,
    velocity_mps: Vec2,
}

/// The parts of a tank that others cannot see.
struct Tank {
    role: Role,
    lives: u64,
    respawn_step: u32,
    shell: Option<Shell>,
    tracks: Vec<Entity>,
}

pub struct World {
    /// Tanks, then flags, then bases; blue before red. An id is an index here.
    pub entities: Vec<Entity>,
    /// Each with the step in which it happened.
    pub events: Vec<(u32, Event)>,
    configuration: Configuration,
    /// The sine and cosine of the most that a tank turns in a step.
    turn: (f64, f64),
    cos_half_view: f64,
    tanks: Vec<Tank>,
    flag_reported_home: [bool; 2],
    step: u32,
}

impl World {
    /// Each side gets a tank for each of `roles`.
    pub fn new(configuration: Configuration, roles: &[Role]) -> Self {
        let mut world = Self {
            entities: Vec::new(),
            events: Vec::new(),
            configuration,
            turn: sincos((configuration.settings.turn_deg_per_s * STEP_S).to_radians()),
            cos_half_view: cos(configuration.field_of_view_deg.to_radians() / 2.0),
            tanks: Vec::new(),
            flag_reported_home: [true; 2],
            step: 0,
        };
        for side in Side::BOTH {
            for &role in roles {
                let tank =
                    Tank { role, lives: 0, respawn_step: 0, shell: None, tracks: Vec::new() };
                world.tanks.push(tank);
                world.add_at_base(EMPTY_HANDED, side);
                world.spawn(world.tanks.len() - 1);
            }
        }
        for kind in [Kind::Flag(FlagState::AtHome), Kind::Base] {
            Side::BOTH.into_iter().for_each(|side| world.add_at_base(kind, side));
        }
        world.sense();
        world
    }

    pub fn flag_id(&self, side: Side) -> usize {
        self.tanks.len() + side as usize
    }

    pub fn percept(&self, tank: usize) -> Percept<'_> {
        let own = &self.entities[tank];
        Percept {
            time_s: f64::from(self.step) * STEP_S,
            own,
            role: self.tanks[tank].role,
            gun: self.configuration.settings.gun,
            tracks: &self.tanks[tank].tracks,
            bases: &self.entities[self.entities.len() - 2..],
            flag_reported_home: self.flag_reported_home[own.side as usize],
        }
    }

    /// Takes one command for each tank.
    pub fn step(&mut self, commands: &[Command]) {
        self.step += 1;
        for (tank, command) in commands.iter().enumerate() {
            if self.entities[tank].is_live_tank() {
                self.obey(tank, command);
            } else if self.step >= self.tanks[tank].respawn_step {
                self.spawn(tank);
            }
        }
        self.collide();
        self.fly_shells();
        Side::BOTH.into_iter().for_each(|side| self.move_flag(side));
        Side::BOTH.into_iter().for_each(|side| self.score(side));
        self.sense();
    }

    fn base_m(&self, side: Side) -> Vec2 {
        self.configuration.settings.base_m(side)
    }

    fn add_at_base(&mut self, kind: Kind, side: Side) {
        let (id, position_m, heading) =
            (self.entities.len(), self.base_m(side), side.to_field(0.0, 1.0));
        self.entities.push(Entity { id, kind, side, position_m, heading, speed_mps: 0.0 });
    }

    fn spawn(&mut self, tank: usize) {
        self.tanks[tank].lives += 1;
        let who = DiceKey::of(&format!("tank {tank}"));
        let mut dice = self.configuration.seed.dice(who, "spawn", self.tanks[tank].lives);
        let body = &mut self.entities[tank];
        body.kind = EMPTY_HANDED;
        body.position_m = body.side.to_field(dice.between(-1.0, 1.0) * SPAWN_SCATTER_M, -SPAWN_M);
        body.heading = body.side.to_field(0.0, 1.0);
    }

    fn obey(&mut self, tank: usize, command: &Command) {
        let body = &mut self.entities[tank];
        if command.fire {
            let velocity_mps = body.heading * self.configuration.settings.gun.shell_mps;
            self.tanks[tank]
                .shell
                .get_or_insert(Shell { position_m: body.position_m, velocity_mps });
        }
        if let Some(wanted) = command.direction.try_normalize(0.0) {
            let (sine, cosine) = self.turn;
            body.heading = if body.heading.dot(&wanted) >= cosine {
                wanted
            } else {
                body.heading * cosine
                    + left_of(body.heading) * sine.copysign(body.heading.perp(&wanted))
            };
        }
        body.speed_mps = command.throttle.clamp(-1.0, 1.0) * self.configuration.speed_mps;
        body.position_m = within_field(body.position_m + body.heading * (body.speed_mps * STEP_S));
    }

    fn collide(&mut self) {
        for first in 0..self.tanks.len() {
            for second in 0..first {
                let (one, other) = (&self.entities[first], &self.entities[second]);
                let offset_m = one.position_m - other.position_m;
                let overlap_m = TANK_WIDTH_M - offset_m.norm();
                if overlap_m > 0.0 && one.is_live_tank() && other.is_live_tank() {
                    let apart = offset_m.try_normalize(0.0).unwrap_or(Vec2::x());
                    // The sideways part lets two tanks that meet head on slide past.
                    let push_m = (apart + left_of(apart) / 2.0) * (overlap_m / 2.0);
                    for (tank, push_m) in [(first, push_m), (second, -push_m)] {
                        let position_m = &mut self.entities[tank].position_m;
                        *position_m = within_field(*position_m + push_m);
                    }
                }
            }
        }
    }

    /// Every fuse is checked before any blast, so that the order of the tanks favours nobody.
    fn fly_shells(&mut self) {
        let mut blasts = Vec::new();
        for (by, tank) in self.tanks.iter_mut().enumerate() {
            let Some(Shell { position_m: from_m, velocity_mps }) = tank.shell else { continue };
            let fused = self.entities.iter().any(|other| {
                let offset_m = (from_m - other.position_m).push(0.0);
                other.id != by
                    && other.is_live_tank()
                    && closest_approach_m(offset_m, velocity_mps.push(0.0), STEP_S) <= FUSE_M
            });
            let position_m = from_m + velocity_mps * STEP_S;
            let explodes = fused || position_m != within_field(position_m);
            tank.shell = (!explodes).then_some(Shell { position_m, velocity_mps });
            blasts.extend(explodes.then_some((by, within_field(position_m))));
        }
        for (by, blast_m) in blasts {
            for (victim, tank) in self.entities.iter_mut().zip(&mut self.tanks) {
                if victim.is_live_tank() && victim.distance_m(blast_m) <= BLAST_M {
                    victim.kind = Kind::Tank { alive: false, has_flag: false };
                    victim.speed_mps = 0.0;
                    tank.respawn_step = self.step + RESPAWN_STEPS;
                    self.events.push((self.step, Event::Kill { victim: victim.id, by }));
                }
            }
        }
    }

    fn move_flag(&mut self, side: Side) {
        let id = self.flag_id(side);
        let flag = self.entities[id];
        if let Kind::Flag(FlagState::Carried(carrier)) = flag.kind {
            self.entities[id].position_m = self.entities[carrier].position_m;
            if self.entities[carrier].is_wreck() {
                self.entities[id].kind = Kind::Flag(FlagState::Dropped);
            }
            return;
        }
        let distance_m = |tank: &Entity| tank.distance_m(flag.position_m);
        let taker = self.entities[..self.tanks.len()]
            .iter()
            .filter(|tank| tank.is_live_tank() && (tank.side != side || flag.is_dropped_flag()))
            .filter(|tank| distance_m(tank) <= REACH_M)
            .min_by(|left, right| distance_m(left).total_cmp(&distance_m(right)));
        let Some(&Entity { id: by, side: taking_side, .. }) = taker else { return };
        if taking_side == side {
            self.send_flag_home(side);
            self.events.push((self.step, Event::Rescue { by }));
        } else {
            self.entities[id].kind = Kind::Flag(FlagState::Carried(by));
            self.entities[by].kind = Kind::Tank { alive: true, has_flag: true };
            self.events.push((self.step, Event::PickUp { by }));
        }
    }

    fn score(&mut self, side: Side) {
        let [own, taken] = [side, side.enemy()].map(|side| self.entities[self.flag_id(side)].kind);
        if let (Kind::Flag(FlagState::AtHome), Kind::Flag(FlagState::Carried(carrier))) =
            (own, taken)
            && self.entities[carrier].distance_m(self.base_m(side)) <= REACH_M
        {
            self.entities[carrier].kind = EMPTY_HANDED;
            self.send_flag_home(side.enemy());
            self.events.push((self.step, Event::Capture(side)));
        }
    }

    fn send_flag_home(&mut self, side: Side) {
        let id = self.flag_id(side);
        self.entities[id].kind = Kind::Flag(FlagState::AtHome);
        self.entities[id].position_m = self.base_m(side);
        self.flag_reported_home[side as usize] = true;
    }

    /// A tank that sees its own flag or base tells its side whether the flag is at home.
    fn sense(&mut self) {
        let flags = Side::BOTH.map(|side| self.entities[self.flag_id(side)].kind);
        for (own, tank) in self.entities.iter().zip(&mut self.tanks) {
            tank.tracks.clear();
            if own.is_wreck() {
                continue;
            }
            tank.tracks.extend(self.entities.iter().filter(|other| {
                let offset_m = other.position_m - own.position_m;
                let range_m = offset_m.norm();
                other.id != own.id
                    && !other.is_wreck()
                    && range_m <= self.configuration.sensor_range_m
                    && offset_m.dot(&own.heading) >= range_m * self.cos_half_view
            }));
            if tank.tracks.iter().any(|track| track.side == own.side && !track.is_live_tank()) {
                let side = own.side as usize;
                self.flag_reported_home[side] = flags[side] == Kind::Flag(FlagState::AtHome);
            }
        }
    }
}

fn within_field(position_m: Vec2) -> Vec2 {
    position_m.map(|metres| metres.clamp(-HALF_FIELD_M, HALF_FIELD_M))
}
