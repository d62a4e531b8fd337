//! Passes a seat's commands to its equipment, which obeys or refuses with a reason.

use super::equipment::Motion;
use super::equipment::airframe::Airframe;
use super::equipment::vehicle::Order;
use super::modality::smoke::Plume;
use super::{Event, EventKind, Flash, FlashKind, Sim};
use crate::geo::math::lerp;
use crate::geo::{Vec2, level};
use crate::mission::models::Guidance;
use crate::seat::radio::{Call, Message, Net};
use crate::seat::{Command, Decoy, Duty, FlirCommand, Name, Refusal, TrackId};

/// No command may name a point further than this from the middle of the map.
const FURTHEST_POINT_M: f64 = 2e6;

fn fitted<T>(equipment: &mut Option<T>) -> Result<&mut T, Refusal> {
    equipment.as_mut().ok_or(Refusal::NotFitted)
}

impl Sim {
    pub fn obey(&mut self, seat: usize, command: &Command, events: &mut Vec<Event>) {
        if self.world.bodies[seat].is_destroyed() || self.world.bodies[seat].is_awaited {
            return;
        }
        if let Err(refusal) = self.carry_out(seat, command, events) {
            self.fits[seat].refusal = Some((self.world.tick.seconds(), refusal));
            events.push(self.world.event(seat, EventKind::Refused(refusal)));
        }
    }

    fn carry_out(
        &mut self,
        seat: usize,
        command: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let ether = self.world.ether(&self.setup);
        let fit = &mut self.fits[seat];
        match *command {
            Command::Stick { pitch, roll } => {
                self.airframe(seat)?.set_stick(pitch.value(), roll.value())
            }
            Command::Pedals(yaw) => self.airframe(seat)?.set_pedals(yaw.value()),
            Command::Throttle(throttle) => self.airframe(seat)?.set_throttle(throttle.value()),
            Command::Levers(levers) => self.airframe(seat)?.aircraft.set_levers(levers),
            Command::Autopilot(holds) => self.airframe(seat)?.set_holds(holds),
            Command::Designate(id) => self.designate(seat, id)?,
            Command::Flir(FlirCommand::LookAt(point_m)) | Command::MarkWithSmoke(point_m)
                if point_m.amax() > FURTHEST_POINT_M =>
            {
                return Err(Refusal::OutOfRange);
            }
            Command::Flir(command) => {
                fitted(&mut fit.flir)?.obey(command, &ether, seat, &fit.tracks)?
            }
            Command::Laser(command) => fitted(&mut fit.designator)?.obey(command),
            Command::Radar(command) => {
                fitted(&mut fit.radar)?.obey(
                    command,
                    ether.time_s,
                    ether.centre_m(seat),
                    &fit.tracks,
                )?;
            }
            Command::MasterArm(armed) => fitted(&mut fit.stores)?.panel.master_arm = armed,
            Command::SelectStation(station) => fitted(&mut fit.stores)?.select(station)?,
            Command::BombCode(code) => fitted(&mut fit.stores)?.panel.bomb_code = code,
            Command::Coordinates(place_m) if place_m.amax() > FURTHEST_POINT_M => {
                return Err(Refusal::OutOfRange);
            }
            Command::Coordinates(place_m) => {
                fitted(&mut fit.stores)?.panel.coordinates_m = Some(place_m)
            }
            Command::TakeCover(is_down) => self.take_cover(seat, is_down)?,
            Command::Dismount => self.dismount(seat)?,
            Command::Release => self.release(seat, events)?,
            Command::Jettison => self.jettison(seat, events)?,
            Command::Dispense(decoy) => self.dispense(seat, decoy, events)?,
            Command::Transmit { net, ref to, ref message } => {
                self.transmit(seat, net, to, message, events)?
            }
            Command::Drive { heading_rad, speed_mps } => {
                self.order(seat, Order::Hold { heading_rad, speed_mps })?
            }
            Command::Wheel { steer, accelerate } => {
                self.order(
                    seat,
                    Order::Wheel { steer: steer.value(), accelerate: accelerate.value() },
                )?;
            }
            Command::Engage(Some(id)) if fit.tracks.contact(id).is_none() => {
                return Err(Refusal::UnknownTrack);
            }
            Command::Engage(target) => {
                fitted(&mut fit.weapon)?.engage(target, ether.time_s, &ether.setup.models.gunnery);
                if target.is_some() {
                    self.aiming.insert(seat);
                } else {
                    self.aiming.remove(&seat);
                }
            }
            Command::MarkWithSmoke(point_m) => self.mark_with_smoke(seat, point_m, events)?,
        }
        Ok(())
    }

    fn airframe(&mut self, seat: usize) -> Result<&mut Airframe, Refusal> {
        let Motion::Flown(airframe) = &mut self.fits[seat].motion else {
            return Err(Refusal::NotFitted);
        };
        Ok(airframe)
    }

    fn order(&mut self, seat: usize, order: Order) -> Result<(), Refusal> {
        let Motion::Driven(vehicle) = self.fits[seat].motion else {
            return Err(Refusal::NotFitted);
        };
        self.vehicles[vehicle].order = order;
        Ok(())
    }

    fn designate(&mut self, seat: usize, id: TrackId) -> Result<(), Refusal> {
        let fit = &mut self.fits[seat];
        let designator = fitted(&mut fit.designator)?;
        fit.tracks.contact(id).ok_or(Refusal::UnknownTrack)?;
        designator.panel.on = Some(id);
        fit.flir.as_mut().map_or(Ok(()), |flir| flir.designate(id, &fit.tracks))
    }

    fn transmit(
        &mut self,
        seat: usize,
        net: Net,
        to: &Name,
        message: &Message,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let actor = &self.setup.actors[seat];
        // A radio check with another JTAC takes the whole flight to its channel.
        if let Some(pilot) = actor.brief.pilot().filter(|_| *message == Message::Hello)
            && pilot.jtacs.iter().any(|jtac| jtac.name == *to)
            && self.percept(seat).controller().is_some()
            && let Some(jtac) = self.setup.actor_named(to)
        {
            for member in pilot.members.iter().filter_map(|name| self.setup.actor_named(name)) {
                self.airwaves.tune(&self.setup, member, jtac);
            }
        }
        let channels = self.airwaves.channels(&self.setup, seat);
        let channel = channels[net as usize].ok_or(Refusal::NotFitted)?;
        let call = Call {
            from: actor.brief.callsign.clone(),
            to: to.clone(),
            net,
            message: message.clone(),
        };
        let Some(call) = self.as_spoken(seat, call, events) else { return Ok(()) };
        self.airwaves.transmit(
            seat,
            channel,
            call,
            self.world.tick.seconds(),
            &self.setup.models.radio,
        )
    }

    fn dispense(
        &mut self,
        seat: usize,
        decoy: Decoy,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        fitted(&mut self.fits[seat].stores)?.take_decoy(decoy)?;
        let ether = self.world.ether(&self.setup);
        let (model, position_m) = (&self.setup.models.decoys, ether.centre_m(seat));
        let velocity_mps = ether.bodies[seat].fix.velocity_mps;
        let kind = match decoy {
            Decoy::Chaff => {
                for (site, fit) in self.fits.iter_mut().enumerate() {
                    let on_us = fit
                        .radar
                        .as_mut()
                        .filter(|radar| radar.locked.is_some_and(|lock| lock.0 == seat));
                    let Some(radar) = on_us else { continue };
                    let beam = level(position_m - ether.centre_m(site)).normalize();
                    let across = 1.0 - beam.dot(&level(velocity_mps).normalize()).abs();
                    let probability =
                        model.chaff_break_probability * lerp(1.0, model.beam_factor, across);
                    if ether.dice(seat, site, "chaff").chance(probability) {
                        radar.break_lock(ether.time_s);
                    }
                }
                FlashKind::Chaff
            }
            Decoy::Flare => {
                for missile in &mut self.missiles {
                    let seeks_us =
                        missile.at == seat && missile.model.guidance == Guidance::Infrared;
                    if seeks_us
                        && ether
                            .dice(seat, missile.by, "flare")
                            .chance(model.flare_break_probability)
                    {
                        missile.guided = false;
                    }
                }
                FlashKind::Flare { velocity_mps }
            }
        };
        self.flashes.push(Flash { kind, time_s: ether.time_s, position_m });
        events.push(self.world.event(seat, EventKind::Dispense(decoy)));
        Ok(())
    }

    fn mark_with_smoke(
        &mut self,
        seat: usize,
        point_m: Vec2,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let (ether, model) = (self.world.ether(&self.setup), &self.setup.models.smoke);
        if !matches!(self.setup.actors[seat].brief.duty, Duty::Jtac(_)) {
            return Err(Refusal::NotFitted);
        }
        if (point_m - ether.centre_m(seat).xy()).norm() > model.mark_range_m {
            return Err(Refusal::OutOfRange);
        }
        let error_m = ether.dice(seat, seat, "smoke").normal_vector().xy() * model.mark_error_m;
        let base_m = self.setup.terrain.on_ground(point_m + error_m);
        let lit_s = ether.time_s + model.mark_flight_s;
        self.world.light(Plume { base_m, lit_s, out_s: lit_s + model.mark_burn_s, mark: true });
        events.push(self.world.event(seat, EventKind::SmokeMark { position_m: base_m }));
        Ok(())
    }
}
