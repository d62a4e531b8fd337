//! People on foot: riding, getting out, walking with others and going to ground.

use std::f64::consts::PI;

use super::Sim;
use super::equipment::Motion;
use super::equipment::vehicle::Vehicle;
use crate::geo::level_direction;
use crate::seat::{Class, Duty, Fix, Refusal};

/// Between one passenger's place round a vehicle and the next, so that no two coincide.
const GOLDEN_ANGLE_RAD: f64 = 2.4;

impl Sim {
    pub(super) fn take_cover(&mut self, seat: usize, is_down: bool) -> Result<(), Refusal> {
        let body = &mut self.world.bodies[seat];
        if self.setup.actors[seat].model.class != Class::Person || body.is_absent {
            return Err(Refusal::NotFitted);
        }
        body.is_in_cover = is_down;
        Ok(())
    }

    pub(super) fn dismount(&mut self, seat: usize) -> Result<(), Refusal> {
        let (actor, model) = (&self.setup.actors[seat], &self.setup.models.troops);
        let (Motion::Passenger { .. }, Duty::Crew(crew)) =
            (&self.fits[seat].motion, &actor.brief.duty)
        else {
            return Err(Refusal::NotFitted);
        };
        let body = &mut self.world.bodies[seat];
        if body.fix.speed_mps() > model.dismount_mps {
            return Err(Refusal::StillMoving);
        }
        let aside_m = level_direction(GOLDEN_ANGLE_RAD * seat as f64) * model.dismount_m;
        let place_m = self
            .setup
            .terrain
            .stance((body.fix.position_m + aside_m).xy(), body.fix.position_m.z)
            .at_m;
        (body.fix, body.is_absent) = (Fix::still(place_m, self.world.tick.seconds()), false);
        self.fits[seat].motion = Motion::Driven(self.vehicles.len());
        self.vehicles.push(Vehicle::new(seat, actor, crew));
        Ok(())
    }

    /// Those in vehicles go first, since a JTAC may be with one of them.
    pub(super) fn carry_passengers(&mut self) {
        let bodies = &mut self.world.bodies;
        for &own in self.roster.passengers.iter().rev() {
            let Motion::Passenger { of } = &mut self.fits[own].motion else { continue };
            let is_walking = self.setup.actors[*of].model.class == Class::Person;
            if is_walking && bodies[own].is_destroyed() {
                continue;
            }
            if is_walking && bodies[*of].is_destroyed() {
                let mut squad = self.teams.group_of(*of);
                *of = squad.rfind(|&member| !bodies[member].is_destroyed()).unwrap_or(*of);
            }
            let carrier = bodies[*of].clone();
            let body = &mut bodies[own];
            (body.fix, body.heading_rad) = (carrier.fix, carrier.heading_rad);
            if is_walking {
                let beside_m =
                    level_direction(carrier.heading_rad + PI) * self.setup.models.troops.beside_m;
                body.fix.position_m = self
                    .setup
                    .terrain
                    .stance((carrier.fix.position_m + beside_m).xy(), carrier.fix.position_m.z)
                    .at_m;
                (body.is_absent, body.is_in_cover) = (carrier.is_absent, carrier.is_in_cover);
            }
        }
    }

    /// Whoever feels a shot at `target`: itself, its passengers, and those on foot beside it.
    pub(super) fn shot_at(&self, target: usize) -> Vec<usize> {
        let bodies = &self.world.bodies;
        let is_beside = |&member: &usize| {
            let apart_m = (bodies[member].fix.position_m - bodies[target].fix.position_m).norm();
            self.setup.actors[member].model.class == Class::Person
                && apart_m < self.setup.models.troops.near_miss_m
        };
        let group = self.teams.group_of(target);
        let is_aboard =
            |it: &usize| matches!(self.fits[*it].motion, Motion::Passenger { of } if of == target);
        let passengers = self.roster.passengers.iter().copied().filter(is_aboard);
        group.filter(|it| *it == target || is_beside(it)).chain(passengers).collect()
    }
}
