//! The report's driver A, the baseline: a finite state machine with no affordances.
//!
//! The report says that it senses, reasons and acts, and behaves more simply than the others, but
//! lists no states. These are the fewest that do each role's job, from the sensor's tracks alone.

use talkon::geo::Vec2;

use crate::entity::{Entity, Role};
use crate::seat::{Command, Percept};
use crate::settings::{BLAST_M, FUSE_M, REACH_M};
use crate::waypoints::Waypoints;

/// A number is the id of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Dead,
    Patrol,
    Chase(usize),
    Fire(usize),
    Advance,
    Fetch(usize),
    Return,
}

pub struct StateMachine {
    pub state: State,
    waypoints: Waypoints,
    /// How many it has passed since it last set out.
    passed: usize,
}

impl StateMachine {
    pub fn new(waypoints: Waypoints) -> Self {
        Self { state: State::Dead, waypoints, passed: 0 }
    }

    pub fn drive(&mut self, percept: &Percept) -> Command {
        self.state = self.next_state(percept);
        self.act(percept)
    }

    fn next_state(&self, percept: &Percept) -> State {
        use State::*;
        let Percept { own, tracks, gun, .. } = *percept;
        // A defender looks after its own flag, and an attacker wants only the other.
        let (duty, flag_side) = match percept.role {
            Role::Attacker => (Advance, own.side.enemy()),
            Role::Defender => (Patrol, own.side),
        };
        let flag = tracks.iter().find(|track| track.is_dropped_flag() && track.side == flag_side);
        let enemy = own.closest_enemy_tank(tracks.iter());
        match self.state {
            _ if own.is_wreck() => Dead,
            Dead => duty,
            Patrol if let Some(tank) = enemy => Chase(tank.id),
            Patrol | Advance | Return if let Some(flag) = flag => Fetch(flag.id),
            Patrol | Fetch(_) if own.has_flag() => Return,
            Advance if self.passed == self.waypoints.attack_m.len() => Return,
            // Even if it cannot score: two carriers that both waited would stop the game for good.
            Return if own.distance_m(self.waypoints.home_m) <= REACH_M => duty,
            Chase(id) | Fire(id) => match track(percept, id) {
                Some(tank) if own.distance_m(tank.position_m) <= gun.range_m => Fire(id),
                Some(_) => Chase(id),
                None => Patrol,
            },
            Fetch(_) if flag.is_none() => duty,
            Patrol | Advance | Fetch(_) | Return => self.state,
        }
    }

    fn act(&mut self, percept: &Percept) -> Command {
        let own = percept.own;
        let command = match self.state {
            State::Dead => {
                self.passed = 0;
                None
            }
            State::Patrol => Some(follow(own, &self.waypoints.patrol_m, &mut self.passed)),
            State::Advance => Some(follow(own, &self.waypoints.attack_m, &mut self.passed)),
            State::Return => {
                self.passed = 0;
                Some(head_for(own, self.waypoints.home_m))
            }
            State::Chase(id) | State::Fetch(id) => {
                track(percept, id).map(|target| head_for(own, target.position_m))
            }
            State::Fire(id) => track(percept, id).map(|tank| stand_and_fire(own, tank)),
        };
        command.unwrap_or_default()
    }
}

fn track<'a>(percept: &Percept<'a>, id: usize) -> Option<&'a Entity> {
    percept.tracks.iter().find(|track| track.id == id)
}

fn follow(own: &Entity, points_m: &[Vec2], passed: &mut usize) -> Command {
    let point_m = points_m[*passed % points_m.len()];
    *passed += usize::from(own.distance_m(point_m) <= REACH_M);
    head_for(own, point_m)
}

/// Turns on the spot until the point is within 45°, or it could circle it for ever.
fn head_for(own: &Entity, point_m: Vec2) -> Command {
    let direction = point_m - own.position_m;
    let throttle =
        if direction.dot(&own.heading) > direction.perp(&own.heading).abs() { 1.0 } else { 0.0 };
    Command { direction, throttle, fire: false }
}

/// Aims at where the tank is now, and holds fire if the blast would reach back.
fn stand_and_fire(own: &Entity, tank: &Entity) -> Command {
    let direction = tank.position_m - own.position_m;
    let is_aimed = direction.dot(&own.heading) > 0.0 && own.heading.perp(&direction).abs() < FUSE_M;
    Command { direction, throttle: 0.0, fire: is_aimed && direction.norm() > FUSE_M + BLAST_M }
}
