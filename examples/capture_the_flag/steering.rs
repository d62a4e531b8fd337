//! Routes, driving and gunnery. Every kind of driver shares them, so only the reasoning differs.

use std::f64::consts::TAU;

use talkon::geo::Vec2;
use talkon::geo::math::sincos;

use crate::entity::{Entity, Side, left_of};
use crate::seat::Command;
use crate::settings::{
    AttackPattern, BASE_M, BLAST_M, FLANK_M, FUSE_M, GUN_RANGE_M, PATROL_M, REACH_M, SHELL_MPS,
};

const PATROL_POINTS: u32 = 12;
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
    /// An ellipse round the home base.
    patrol: Route,
    /// Out by one flank, in to the enemy base by the other, and back down the middle.
    attack: Route,
    /// From base to base, the way that a stolen flag goes.
    search: Route,
}

impl Routes {
    pub fn new(side: Side, pattern: AttackPattern) -> Self {
        let route = |points_m| Route { points_m, next: 0 };
        let ellipse = (0..PATROL_POINTS).map(|point| {
            let (sine, cosine) = sincos(TAU * f64::from(point) / f64::from(PATROL_POINTS));
            side.to_field(PATROL_M[0] * sine, -BASE_M - PATROL_M[1] * cosine)
        });
        let in_from_m = match pattern {
            AttackPattern::LeftToRight => FLANK_M,
            AttackPattern::RightToLeft => -FLANK_M,
        };
        let flanks_m = [side.to_field(-in_from_m, -FLANK_M), side.to_field(in_from_m, FLANK_M)];
        let bases_m = [side.enemy().base_m(), side.base_m()];
        Self {
            patrol: route(ellipse.collect()),
            attack: route([flanks_m, bases_m].concat()),
            search: route(bases_m.to_vec()),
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
pub fn line_up(own: &Entity, target: &Entity) -> Command {
    let excess_m = own.distance_m(target.position_m) - (SAFE_RANGE_M + GUN_RANGE_M) / 2.0;
    Command { direction: lead_m(own, target), throttle: excess_m.clamp(-1.0, 1.0), fire: false }
}

pub fn shoot(own: &Entity, target: &Entity) -> Command {
    Command { fire: true, ..line_up(own, target) }
}

/// In range, not too near, and aimed well inside the fuse's reach.
pub fn has_firing_solution(own: &Entity, target: &Entity) -> bool {
    (SAFE_RANGE_M..=GUN_RANGE_M).contains(&own.distance_m(target.position_m)) && {
        let lead_m = lead_m(own, target);
        own.heading.dot(&lead_m) > 0.0 && own.heading.perp(&lead_m).abs() <= FUSE_M / 2.0
    }
}

/// The offset to where the target will be when a shell gets there.
fn lead_m(own: &Entity, target: &Entity) -> Vec2 {
    let offset_m = target.position_m - own.position_m;
    offset_m + target.heading * (target.speed_mps * offset_m.norm() / SHELL_MPS)
}
