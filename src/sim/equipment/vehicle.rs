//! Moves a ground vehicle over the terrain, or a patrolling aircraft at its height.

use std::ops::Range;

use serde::Serialize;

use crate::geo::math::{sincos, square};
use crate::geo::units::{MPS_PER_KMH, STANDARD_GRAVITY_MPS2};
use crate::geo::{Vec2, Vec3, level_direction, wrap_pi, wrap_two_pi};
use crate::mission::models::Models;
use crate::mission::{Actor, Setup};
use crate::seat::{Class, CrewBrief, Fix, Status};
use crate::sim::modality::physical::Body;
use crate::terrain::land::{Gait, Stance, Underfoot, nearest_on_m};

/// What is stopped slides along whatever stops it, turned by one of these.
const SLIDES_RAD: [f64; 4] = [0.6, -0.6, 1.2, -1.2];

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Order {
    Hold { heading_rad: f64, speed_mps: f64 },
    Wheel { steer: f64, accelerate: f64 },
}

#[derive(Clone, Debug, Serialize)]
pub struct Vehicle {
    #[serde(skip)]
    pub body: usize,
    pub order: Order,
    /// By a trigger. A person at the wheel can still drive off.
    pub halted: bool,
    speed_mps: f64,
    top_mps: f64,
    /// Rise over run along the last move.
    grade: f64,
    /// `None` for what flies or floats.
    #[serde(skip)]
    footing: Option<(Underfoot, Gait<'static>)>,
    /// Progress along the route, kept here so that the driver does not mark its own arrival.
    next_point: usize,
    /// Its part of the list of bodies that vehicles could run into.
    pub neighbours: Range<usize>,
}

impl Vehicle {
    pub fn new(body: usize, actor: &Actor, crew: &CrewBrief) -> Self {
        let under_way = !crew.route_m.is_empty() || crew.scouting.is_some();
        let speed_mps = if under_way { crew.speed_mps } else { 0.0 };
        let top_mps = actor.model.top_speed_kmh * MPS_PER_KMH;
        let flying = actor.model.class == Class::Aircraft;
        let (at_m, brief) = (actor.position_m, &actor.brief);
        let is_on_land = !flying && actor.model.class != Class::Ship;
        Self {
            body,
            footing: is_on_land
                .then(|| (brief.terrain.stance(at_m.xy(), at_m.z).on, crew.gait(&brief.conduct))),
            order: Order::Hold { heading_rad: actor.heading_rad, speed_mps },
            speed_mps: if flying { speed_mps } else { speed_mps.min(top_mps) },
            top_mps,
            halted: false,
            grade: 0.0,
            next_point: crew.next_point,
            neighbours: 0..0,
        }
    }

    /// It has been given another route, and starts on its first leg.
    pub fn reroute(&mut self) {
        self.next_point = 1;
    }

    pub fn park(&mut self) {
        (self.halted, self.speed_mps) = (true, 0.0);
    }

    /// Moves its body on to `time_s`.
    pub fn drive(&mut self, setup: &Setup, bodies: &mut [Body], neighbours: &[u32], time_s: f64) {
        let own = self.body;
        let Body { fix, heading_rad, flies, status, is_in_cover, .. } = bodies[own];
        let step_s = time_s - fix.time_s;
        let (turn_rad, wanted_mps) = self.wishes(setup, heading_rad, flies, step_s);
        let ground = &setup.models.ground;
        let mut allowed = if status == Status::Damaged { ground.damaged_speed_factor } else { 1.0 };
        allowed *= f64::from(!is_in_cover);
        let steepness =
            self.grade.max(-self.grade * ground.downhill_share) / ground.half_speed_grade;
        allowed *= (1.0 / (1.0 + square(steepness))).max(ground.crawl_factor);
        let change_mps = ground.acceleration_mps2 * step_s;
        self.speed_mps += (wanted_mps * allowed - self.speed_mps)
            .max(-ground.braking_factor * change_mps)
            .min(change_mps);
        if self.speed_mps <= 0.0 && turn_rad == 0.0 || step_s <= 0.0 {
            bodies[own].fix = Fix::still(fix.position_m, time_s);
            return;
        }
        let heading_rad = wrap_two_pi(heading_rad + turn_rad);
        let free_m = level_direction(heading_rad).xy() * self.speed_mps * step_s;
        let neighbours = &neighbours[self.neighbours.clone()];
        let Some(position_m) = self.moved_m(setup, bodies, neighbours, free_m) else {
            self.speed_mps = self.speed_mps.min(change_mps);
            (bodies[own].fix, bodies[own].heading_rad) =
                (Fix::still(fix.position_m, time_s), heading_rad);
            return;
        };
        let is_on_road = matches!(self.footing, Some((Underfoot::Road(_), _)));
        let steepest = if is_on_road { ground.road_grade } else { f64::INFINITY };
        let move_m = position_m - fix.position_m;
        self.grade = (move_m.z / move_m.xy().norm().max(1e-3)).clamp(-steepest, steepest);
        let velocity_mps = (position_m - fix.position_m) / step_s;
        (bodies[own].fix, bodies[own].heading_rad) =
            (Fix { position_m, velocity_mps, time_s }, heading_rad);
    }

    /// Where a move takes it, round other bodies and along whatever bars it. `None` if nowhere.
    fn moved_m(
        &mut self,
        setup: &Setup,
        bodies: &[Body],
        neighbours: &[u32],
        free_m: Vec2,
    ) -> Option<Vec3> {
        let Body { fix: Fix { position_m: at_m, .. }, flies, .. } = bodies[self.body];
        let to_m = |move_m| {
            at_m.xy()
                + self.deflected(bodies, neighbours, move_m, setup.models.ground.sliding_share)
        };
        let Some((on, gait)) = self.footing else {
            return Some(if flies {
                to_m(free_m).push(at_m.z)
            } else {
                setup.terrain.on_ground(to_m(free_m))
            });
        };
        let step = |move_m| setup.terrain.step(Stance { at_m, on }, to_m(move_m), &gait);
        let slides_m = SLIDES_RAD.into_iter().map(|turn_rad| {
            let (sine, cosine) = sincos(turn_rad);
            (free_m * cosine + Vec2::new(free_m.y, -free_m.x) * sine) * cosine
        });
        let there = step(free_m).or_else(|| { slides_m }.find_map(step));
        // One who has been set down in a building learns so, and can walk out.
        let on = there.unwrap_or_else(|| setup.terrain.stance(at_m.xy(), at_m.z)).on;
        self.footing = Some((on, gait));
        Some(there?.at_m)
    }

    /// Whether it has just come to the end of its route.
    pub fn arrives(&mut self, crew: &CrewBrief, position_m: Vec2, models: &Models) -> bool {
        let (before, near_m) = (self.next_point, models.ground.rejoined_m);
        let is_within = |next: usize, reach_m: f64| {
            let leg_m = crew.leg_m(next).map(<[Vec2; 2]>::from);
            leg_m.is_some_and(|it| {
                (nearest_on_m(it, position_m) - position_m).norm_squared() < square(reach_m)
            })
        };
        // A detour may have left some of the route out.
        let is_astray = self.footing.is_some() && !crew.patrols && !is_within(before, 4.0 * near_m);
        let later = (before..crew.route_m.len())
            .take_while(|_| is_astray)
            .find(|&it| is_within(it, near_m));
        self.next_point =
            crew.point_ahead(later.unwrap_or(before), position_m, &models.crew.driving);
        self.next_point != before && self.next_point == crew.route_m.len()
    }

    /// The turn to make in this step, and the speed wanted on the flat.
    fn wishes(&self, setup: &Setup, heading_rad: f64, flies: bool, step_s: f64) -> (f64, f64) {
        let (top_mps, Models { aircraft, ground, .. }) = (self.top_mps, &setup.models);
        let rate_rad_s = if flies {
            aircraft.patrol_turn_g * STANDARD_GRAVITY_MPS2
                / self.speed_mps.max(aircraft.patrol_slowest_mps)
        } else {
            ground.turn_rate_deg_s.to_radians()
        };
        let most_rad = rate_rad_s * step_s;
        match self.order {
            Order::Hold { .. } if self.halted => (0.0, 0.0),
            Order::Hold { heading_rad: wanted_rad, speed_mps } => {
                let off_rad =
                    if wanted_rad == heading_rad { 0.0 } else { wrap_pi(wanted_rad - heading_rad) };
                (off_rad.max(-most_rad).min(most_rad), speed_mps.max(0.0).min(top_mps))
            }
            Order::Wheel { steer, accelerate } if accelerate >= 0.0 => {
                // With the pedal up it coasts to a stop.
                let coasting_mps = (self.speed_mps - ground.coasting_mps2 * step_s).max(0.0);
                (steer * most_rad, (accelerate * top_mps).max(coasting_mps))
            }
            Order::Wheel { steer, .. } => (steer * most_rad, 0.0),
        }
    }

    /// A move that would go into another body slides round it, so nothing sticks or overlaps.
    fn deflected(
        &self,
        bodies: &[Body],
        neighbours: &[u32],
        mut move_m: Vec2,
        sliding_share: f64,
    ) -> Vec2 {
        let own = &bodies[self.body];
        let here_m = own.fix.position_m.xy();
        for other in neighbours.iter().map(|&other| &bodies[other as usize]) {
            let to_other_m = other.fix.position_m.xy() - here_m;
            let touching_m = own.radius_m + other.radius_m;
            if (to_other_m - move_m).norm_squared() < square(touching_m)
                && move_m.dot(&to_other_m) > 0.0
            {
                let right = Vec2::new(to_other_m.y, -to_other_m.x).normalize();
                let side = if move_m.dot(&right) < 0.0 { -1.0 } else { 1.0 };
                move_m = right * side * move_m.norm() * sliding_share;
            }
        }
        move_m
    }
}
