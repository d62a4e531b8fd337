//! The report's driver A, the baseline: a finite state machine with no affordances.

use crate::entity::Role;
use crate::seat::{Command, Percept};
use crate::steering::{Routes, drive_to, has_firing_solution, line_up, shoot, wait_at};
use crate::waypoints::Waypoints;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Dead,
    Patrol,
    Attack,
    Search,
    /// The tank with this id.
    Engage(usize),
    /// The dropped flag with this id.
    Fetch(usize),
    GoHome,
}

pub struct StateMachine {
    state: State,
    routes: Routes,
}

impl StateMachine {
    pub fn new(waypoints: Waypoints) -> Self {
        Self { state: State::Dead, routes: Routes::new(waypoints) }
    }

    pub fn drive(&mut self, percept: &Percept) -> Command {
        let own = percept.own;
        self.routes.end_sortie_if_over(own);
        self.state = self.next_state(percept);
        let track = |id| percept.tracks.iter().find(|track| track.id == id);
        let command = match self.state {
            State::Dead => None,
            State::Patrol => Some(self.routes.patrol(own)),
            State::Attack => Some(self.routes.attack(own)),
            State::Search => Some(self.routes.search(own)),
            State::Engage(id) => track(id).map(|tank| {
                if has_firing_solution(own, percept.gun, tank) {
                    shoot(own, percept.gun, tank)
                } else {
                    line_up(own, percept.gun, tank)
                }
            }),
            State::Fetch(id) => track(id).map(|flag| drive_to(own, flag.position_m)),
            State::GoHome => Some(wait_at(own, percept.home_m())),
        };
        command.unwrap_or_default()
    }

    fn next_state(&self, percept: &Percept) -> State {
        let Percept { own, tracks, .. } = *percept;
        let duty = match percept.role {
            Role::Attacker => State::Attack,
            Role::Defender if percept.flag_reported_home => State::Patrol,
            Role::Defender => State::Search,
        };
        let enemy = own.closest_enemy_tank(tracks.iter());
        let dropped_flag = tracks.iter().find(|track| track.is_dropped_flag());
        match (self.state, enemy, dropped_flag) {
            _ if own.is_wreck() => State::Dead,
            _ if own.has_flag() => State::GoHome,
            (State::Engage(id), ..) if tracks.iter().any(|track| track.id == id) => self.state,
            (State::Patrol | State::Search, Some(tank), _) => State::Engage(tank.id),
            (_, _, Some(flag)) => State::Fetch(flag.id),
            _ => duty,
        }
    }
}
