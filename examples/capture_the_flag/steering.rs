//! How the affordance drivers carry out their plans: routes, driving and gunnery.

use talkon::geo::Vec2;

use crate::entity::{Entity, left_of};
use crate::seat::Command;
use crate::settings::{BLAST_M, FUSE_M, Gun, REACH_M};
use crate::waypoints::Waypoints;

/// Any nearer, and the blast could reach the tank that fired.
const SAFE_RANGE_M: f64 = FUSE_M + BLAST_M + 2.0;

/// A closed loop of waypoints.
struct Route {
    points_m: Vec<Vec2>,
    next: usize,
}

impl Route {
    fn follow(&mut self, own: &Entity) -> Command {
        if own.distance_m(self.points_m[self.next]) <= REACH_M {
            self.next = (self.next + 1) % self.points_m.len();
        }
        drive_to(own, self.points_m[self.next])
    }
}

pub struct Routes {
    patrol: Route,
    /// To the enemy base, and back down the middle.
    attack: Route,
    /// From base to base, the way that a stolen flag goes.
    search: Route,
}

impl Routes {
    pub fn new(Waypoints { patrol_m, attack_m, home_m }: Waypoints) -> Self {
        let route = |points_m| Route { points_m, next: 0 };
        let [.., enemy_base_m] = attack_m;
        Self {
            patrol: route(patrol_m.to_vec()),
            attack: route([&attack_m[..], &[home_m]].concat()),
            search: route(vec![enemy_base_m, home_m]),
        }
    }

    /// Back on patrol, the next search starts afresh.
    pub fn patrol(&mut self, own: &Entity) -> Command {
        self.search.next = 0;
        self.patrol.follow(own)
    }

    pub fn attack(&mut self, own: &Entity) -> Command {
        self.attack.follow(own)
    }

    pub fn search(&mut self, own: &Entity) -> Command {
        self.search.follow(own)
    }

    /// A sortie ends with a flag or with death, and the next starts from the first waypoint.
    pub fn end_sortie_if_over(&mut self, own: &Entity) {
        if own.is_wreck() || own.has_flag() {
            for route in [&mut self.patrol, &mut self.attack, &mut self.search] {
                route.next = 0;
            }
        }
    }
}

/// Slows in a turn, or it could circle the point for ever.
pub fn drive_to(own: &Entity, point_m: Vec2) -> Command {
    let direction = (point_m - own.position_m).try_normalize(0.0).unwrap_or_default();
    Command { direction, throttle: direction.dot(&own.heading).max(0.0), fire: false }
}

pub fn wait_at(own: &Entity, point_m: Vec2) -> Command {
    if own.distance_m(point_m) <= REACH_M { Command::default() } else { drive_to(own, point_m) }
}

pub fn swerve(own: &Entity, other: &Entity) -> Command {
    let is_to_the_left = own.heading.perp(&(other.position_m - own.position_m)) >= 0.0;
    let direction = left_of(own.heading) * if is_to_the_left { -1.0 } else { 1.0 };
    Command { direction, throttle: 0.5, fire: false }
}

/// Aims, and closes or backs off to the middle of the ranges at which it can fire.
pub fn line_up(own: &Entity, gun: Gun, target: &Entity) -> Command {
    let excess_m = own.distance_m(target.position_m) - (SAFE_RANGE_M + gun.range_m) / 2.0;
    Command {
        direction: lead_m(own, gun, target),
        throttle: excess_m.clamp(-1.0, 1.0),
        fire: false,
    }
}

pub fn shoot(own: &Entity, gun: Gun, target: &Entity) -> Command {
    Command { fire: true, ..line_up(own, gun, target) }
}

/// In range, not too near, and aimed well inside the fuse's reach.
pub fn has_firing_solution(own: &Entity, gun: Gun, target: &Entity) -> bool {
    (SAFE_RANGE_M..=gun.range_m).contains(&own.distance_m(target.position_m)) && {
        let lead_m = lead_m(own, gun, target);
        own.heading.dot(&lead_m) > 0.0 && own.heading.perp(&lead_m).abs() <= FUSE_M / 2.0
    }
}

/// The offset to where the target will be when a shell gets there.
fn lead_m(own: &Entity, gun: Gun, target: &Entity) -> Vec2 {
    let offset_m = target.position_m - own.position_m;
    offset_m + target.heading * (target.speed_mps * offset_m.norm() / gun.shell_mps)
}
