//! The part of a tick in which bodies move, meet and come to harm.

use super::equipment::Motion;
use super::equipment::airframe::Mishap;
use super::equipment::bomb::GRAVITY_MPS2;
use super::equipment::missile::Ending;
use super::equipment::weapon::Shot;
use super::modality::Ether;
use super::modality::index::Nearby;
use super::modality::physical::Harm;
use super::modality::smoke::Plume;
use super::triggers::brief;
use super::{Cause, Crater, Event, EventKind, Flash, FlashKind, Sim};
use crate::geo::{TICK_S, Vec3, horizontal_m};
use crate::seat::{Class, Duty, Fix, Status};

const BURST_RADIUS_M: f64 = 12.0;

impl Sim {
    pub(super) fn fly_aircraft(&mut self, events: &mut Vec<Event>) {
        let world = &mut self.world;
        for &own in &self.roster.flown {
            let Motion::Flown(airframe) = &mut self.fits[own].motion else { continue };
            match airframe.fly(
                &self.setup,
                world.seed,
                &mut world.bodies[own],
                world.tick.seconds(),
            ) {
                Ok(()) => {}
                Err(Mishap::Crashed) => {
                    self.harms.push(Harm { victim: own, cause: Cause::Terrain, fatal: true })
                }
                Err(Mishap::NotFinite) => {
                    self.fits[own].motion = Motion::Fixed;
                    events.push(world.event(own, EventKind::Fault));
                }
            }
        }
    }

    pub(super) fn fly_munitions(&mut self, events: &mut Vec<Event>) {
        if self.bombs.is_empty() && self.missiles.is_empty() {
            return;
        }
        let ether = self.world.ether(&self.setup);
        let (time_s, began_s) = (ether.time_s, ether.time_s - TICK_S);
        let mut fires_m = Vec::new();
        self.bombs.retain_mut(|bomb| {
            let landed_m = bomb.fall(ether.setup, began_s);
            if !bomb.position_m.sum().is_finite() {
                events.push(self.world.event(bomb.by, EventKind::Fault));
                return false;
            }
            let Some(position_m) = landed_m else { return true };
            let miss_m =
                bomb.meant_for.map(|target| horizontal_m(ether.centre_m(target) - position_m));
            let guided_s = ether.setup.models.guidance.guided_s;
            let impact = EventKind::Impact {
                bomb: bomb.name.clone(),
                position_m,
                guided: bomb.spot_seen_s.is_some_and(|seen_s| time_s - seen_s < guided_s),
                target: bomb.meant_for,
                miss_m,
            };
            events.push(self.world.event(bomb.by, impact));
            if bomb.is_dud {
                return false;
            }
            bomb.blast(ether.setup, ether.bodies, Fix::still(position_m, time_s), &mut self.harms);
            let land = ether.setup.terrain.land();
            for building in bomb.wrecks(ether.setup, position_m).filter(|it| self.ruins.insert(*it))
            {
                fires_m.push(
                    land.building(building)
                        .outline
                        .bounds
                        .centre_m()
                        .push(land.building(building).roof_m),
                );
                let lost = EventKind::HomeLost { building, errors: Vec::new() };
                events.extend(
                    land.building(building).is_home.then(|| self.world.event(bomb.by, lost)),
                );
            }
            let blast_radius_m = bomb.model.blast_radius_m;
            self.craters.push(Crater { position_m, blast_radius_m, time_s });
            let kind = FlashKind::Explosion { radius_m: blast_radius_m };
            self.flashes.push(Flash { kind, time_s, position_m });
            for (own, fit) in self.fits.iter_mut().enumerate() {
                if let Some(eyes) = &mut fit.eyes {
                    eyes.notice_explosion(&ether, own, position_m);
                }
            }
            false
        });
        self.missiles.retain_mut(|missile| {
            let ending = missile.fly(ether.setup, &ether.bodies[missile.at], began_s);
            if let Some(Ending::Burst(harm)) = ending {
                self.harms.extend(harm);
                let kind = FlashKind::Explosion { radius_m: BURST_RADIUS_M };
                self.flashes.push(Flash { kind, time_s, position_m: missile.position_m });
            }
            ending.is_none()
        });
        fires_m.into_iter().for_each(|base_m| self.set_alight(base_m));
    }

    pub(super) fn move_units(&mut self) {
        let time_s = self.world.tick.seconds();
        for vehicle in &mut self.vehicles {
            let body = &self.world.bodies[vehicle.body];
            if !body.is_destroyed() && !body.is_awaited {
                vehicle.drive(&self.setup, &mut self.world.bodies, &self.neighbours, time_s);
            }
        }
        for place in 0..self.world.index.aircraft().len() {
            let own = self.world.index.aircraft()[place];
            if matches!(self.fits[own].motion, Motion::Falling) {
                self.drop_wreck(own, time_s);
            }
        }
        self.carry_passengers();
    }

    /// Tells each vehicle what it could run into in the next second.
    pub(super) fn find_neighbours(&mut self) {
        let neighbour_m = self.setup.models.ground.neighbour_m;
        let ether = Ether { plumes: &[], ..self.world.ether(&self.setup) };
        let (bodies, mut nearby) = (ether.bodies, Nearby::default());
        self.neighbours.clear();
        for vehicle in &mut self.vehicles {
            let (own, first) = (vehicle.body, self.neighbours.len());
            if !bodies[own].flies && !bodies[own].is_destroyed() {
                let here_m = bodies[own].fix.position_m.xy();
                let candidates = nearby.round(&ether, here_m, neighbour_m).bodies.iter();
                let near = candidates.filter(|other| {
                    other.body != own && (other.position_m.xy() - here_m).norm() < neighbour_m
                });
                self.neighbours.extend(near.map(|other| other.body as u32));
            }
            vehicle.neighbours = first..self.neighbours.len();
        }
    }

    pub(super) fn note_arrivals(&mut self, events: &mut Vec<Event>) {
        for vehicle in &mut self.vehicles {
            let body = &self.world.bodies[vehicle.body];
            if let Duty::Crew(crew) = &brief(&self.setup, &self.rerouted, vehicle.body).duty
                && !body.is_destroyed()
                && vehicle.arrives(crew, body.fix.position_m.xy(), &self.setup.models)
            {
                events.push(self.world.event(vehicle.body, EventKind::Arrived));
            }
        }
    }

    /// Aircraft against each other, against whatever stands on the ground, and against hills.
    pub(super) fn collide(&mut self, step_s: f64) {
        let ether = self.world.ether(&self.setup);
        for &own in ether.index.aircraft() {
            let body = &ether.bodies[own];
            let (position_m, speed_mps) = (body.fix.position_m, body.fix.velocity_mps.norm());
            if body.is_destroyed() || body.is_absent {
                continue;
            }
            let low = position_m.z < ether.setup.terrain.highest_m() + 100.0;
            let below = low.then(|| ether.index.ground_near(position_m.xy(), speed_mps * step_s));
            for other in ether.index.aircraft().iter().copied().chain(below.into_iter().flatten()) {
                if other != own && body.struck(&ether.bodies[other], ether.time_s, step_s) {
                    for (victim, by) in [(own, other), (other, own)] {
                        self.harms.push(Harm {
                            victim,
                            cause: Cause::Collision { by },
                            fatal: true,
                        });
                    }
                }
            }
            let driven = matches!(self.fits[own].motion, Motion::Driven(_));
            if driven && low && position_m.z < ether.setup.terrain.height_m(position_m.xy()) {
                self.harms.push(Harm { victim: own, cause: Cause::Terrain, fatal: true });
            }
        }
    }

    pub(super) fn fire_weapons(&mut self, events: &mut Vec<Event>) {
        let ether = self.world.ether(&self.setup);
        let mut fired = Vec::new();
        for &own in self.aiming.iter().filter(|&&own| !ether.bodies[own].is_absent) {
            let fit = &mut self.fits[own];
            let Some(weapon) = &mut fit.weapon else { continue };
            match weapon.step(&ether, own, &fit.tracks, fit.radar.as_deref()) {
                Some(Shot::Gun { at, harm }) => {
                    let position_m = ether.centre_m(own);
                    let kind = FlashKind::Gunfire { to_m: ether.centre_m(at) };
                    self.flashes.push(Flash { kind, time_s: ether.time_s, position_m });
                    self.harms.extend(harm);
                    events.push(self.world.event(own, EventKind::Fire { at }));
                    for near in self.shot_at(at) {
                        if let Some(eyes) = &mut self.fits[near].eyes {
                            eyes.notice_incoming(&ether, near, position_m, false);
                        }
                    }
                }
                Some(Shot::Missile(missile)) => {
                    events.push(self.world.event(own, EventKind::Launch { at: missile.at }));
                    self.missiles.push(missile);
                }
                None => continue,
            }
            fired.push(own);
        }
        for own in fired {
            self.world.bodies[own].fired_s = Some(self.world.tick.seconds());
        }
    }

    /// The one place where a body's status changes.
    pub(super) fn commit_harms(&mut self, events: &mut Vec<Event>) {
        let mut next = 0;
        // A destroyed carrier adds its passengers to the list as it goes.
        while let Some(&Harm { victim, cause, fatal }) = self.harms.get(next) {
            next += 1;
            match self.world.bodies[victim].status {
                _ if matches!(self.fits[victim].motion, Motion::Gone) => {}
                Status::Destroyed => {}
                Status::Working if !fatal => {
                    self.world.bodies[victim].status = Status::Damaged;
                    let fit = &mut self.fits[victim];
                    if let (Motion::Flown(airframe), Some(stores)) = (&mut fit.motion, &fit.stores)
                    {
                        airframe
                            .aircraft
                            .set_stores(stores.load(&self.setup.models, Status::Damaged));
                    }
                    events.push(self.world.event(victim, EventKind::Damaged(cause)));
                }
                Status::Working | Status::Damaged => {
                    self.destroy(victim, cause);
                    events.push(self.world.event(victim, EventKind::Destroyed(cause)));
                }
            }
        }
        self.harms.clear();
    }

    fn destroy(&mut self, victim: usize, cause: Cause) {
        let time_s = self.world.tick.seconds();
        let body = &mut self.world.bodies[victim];
        (body.status, body.destroyed_s) = (Status::Destroyed, Some(time_s));
        self.fits[victim].wreck(body.flies);
        self.aiming.remove(&victim);
        self.airwaves.silence(victim);
        self.spots.retain(|spot| spot.by != victim);
        self.emissions.retain(|emission| emission.by != victim);
        let position_m = body.fix.position_at(time_s);
        if body.flies {
            let kind = FlashKind::Explosion { radius_m: BURST_RADIUS_M };
            self.flashes.push(Flash { kind, time_s, position_m });
        } else if !body.is_absent {
            self.burn(victim, position_m);
        }
        for &passenger in &self.roster.passengers {
            if matches!(self.fits[passenger].motion, Motion::Passenger { of } if of == victim)
                && self.world.bodies[passenger].is_absent
            {
                self.harms.push(Harm { victim: passenger, cause, fatal: true });
            }
        }
    }

    fn drop_wreck(&mut self, own: usize, time_s: f64) {
        let fix = &mut self.world.bodies[own].fix;
        let step_s = time_s - fix.time_s;
        let lost = (self.setup.models.aircraft.wreck_drag_per_s * step_s).min(1.0);
        let velocity_mps = fix.velocity_mps * (1.0 - lost) + GRAVITY_MPS2 * step_s;
        *fix = Fix { position_m: fix.position_at(time_s), velocity_mps, time_s };
        let ground_m = self.setup.terrain.on_ground(fix.position_m.xy());
        if fix.position_m.z <= ground_m.z {
            self.fits[own].motion = Motion::Fixed;
            self.burn(own, ground_m);
        }
    }

    /// Brings a wreck to rest and sets it alight.
    fn burn(&mut self, own: usize, base_m: Vec3) {
        let lit_s = self.world.tick.seconds();
        self.world.bodies[own].fix = Fix::still(base_m, lit_s);
        if self.setup.actors[own].model.class != Class::Person {
            self.set_alight(base_m);
        }
    }

    fn set_alight(&mut self, base_m: Vec3) {
        let lit_s = self.world.tick.seconds();
        let out_s = lit_s + self.setup.models.smoke.wreck_burn_s;
        self.world.light(Plume { base_m, lit_s, out_s, mark: false });
    }
}
