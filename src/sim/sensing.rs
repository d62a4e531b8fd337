//! The part of a tick in which radio is delivered and the sensors look.

use super::equipment::Motion;
use super::equipment::flir::Mount;
use super::equipment::link;
use super::modality::index::Nearby;
use super::modality::radar::{Emission, Sector};
use super::modality::radio::Traffic;
use super::{Event, EventKind, Sim};

use crate::geo::Vec3;
use crate::mission::models::Guidance;
use crate::seat::radio::{Call, Message, Net};
use crate::seat::{Duty, Emitter, RadarMode};

impl Sim {
    pub(super) fn carry_radio(&mut self, events: &mut Vec<Event>) {
        let mut traffic = Vec::new();
        self.airwaves.step(&self.world.ether(&self.setup), |one| traffic.push(one));
        for one in traffic {
            match one {
                Traffic::Began { speaker, call } => {
                    events.push(self.world.event(speaker, EventKind::Radio(call)))
                }
                Traffic::Unheard { listener, call, said, cause } => events
                    .push(self.world.event(listener, EventKind::Unheard { call, said, cause })),
                Traffic::Said { speaker, call, composed_s } => {
                    self.finish_call(speaker, &call, composed_s, events)
                }
                Traffic::Heard { speaker, listener, call } => {
                    self.hear(speaker, listener, call, events)
                }
            }
        }
    }

    /// The umpire is told what was said, whatever the listener makes of it. Only a clearance goes by
    /// what the pilot takes it to be for, since its words name no target.
    fn hear(&mut self, speaker: usize, seat: usize, call: Call, events: &mut Vec<Event>) {
        let (brief, ether) = (&self.setup.actors[seat].brief, self.world.ether(&self.setup));
        let is_for_it = call.to == brief.callsign
            || call.to == brief.unit.group
            || (call.net == Net::Jtac && brief.is_of_flight(&call.to));
        if matches!(brief.duty, Duty::Jtac(_)) && call.to == brief.callsign {
            link::take_hearsay(&ether, seat, &call.message, &mut self.fits[seat].tracks);
        }
        let said = is_for_it.then(|| call.clone());
        let heard = self.as_heard(speaker, seat, call, events);
        if let Some(said) = said {
            let is_clearance = matches!(said.message, Message::ClearedHot(_));
            let call = if is_clearance { heard.clone() } else { said };
            events.push(self.world.event(seat, EventKind::Heard(call)));
        }
        self.note_call(seat, &heard, self.world.tick.seconds());
    }

    /// One that the seat has said or heard.
    pub(super) fn note_call(&mut self, seat: usize, call: &Call, composed_s: f64) {
        let (fit, brief) = (&mut self.fits[seat], &self.setup.actors[seat].brief);
        let Some(radio) = &mut fit.radio else { return };
        radio.note(call, brief, fit.tracks.contacts(), self.world.tick.seconds(), composed_s);
        if let (Message::Award(_), Some(kneeboard)) = (&call.message, &radio.kneeboard)
            && let Some(jtac) = &kneeboard.tasking.controller
            && let Some(jtac) = self.setup.actor_named(&jtac.name)
        {
            self.airwaves.tune(&self.setup, seat, jtac);
        }
    }

    pub(super) fn sense(&mut self, step_s: f64, events: &mut Vec<Event>) {
        self.sweep_radars(step_s);
        self.work_cockpits(step_s, events);
        self.spots.clear();
        let ether = self.world.ether(&self.setup);
        let (mut nearby, mut with_news) = (Nearby::default(), Vec::new());
        for lookout in self.lookouts.iter_mut().filter(|it| it.next_s <= ether.time_s) {
            lookout.next_s += ether.setup.models.sight.look_period_s;
            for own in lookout.members.clone().filter(|&own| !ether.bodies[own].is_awaited) {
                let fit = &mut self.fits[own];
                if let Some(eyes) = &mut fit.eyes {
                    eyes.scan(
                        &ether,
                        &self.teams,
                        own,
                        fit.weapon.as_ref().and_then(|weapon| weapon.target),
                        &mut nearby,
                        &mut fit.tracks,
                    );
                }
                if fit.airframe().is_some() {
                    link::listen(&ether, own, &self.roster.flown, &mut fit.tracks);
                } else if fit.tracks.has_news() {
                    with_news.push(own);
                }
            }
        }
        for &own in &self.roster.receivers_and_lasers {
            let fit = &mut self.fits[own];
            if let Some(receiver) = &mut fit.receiver {
                receiver.listen(&ether, own, &self.emissions, &mut fit.tracks);
            }
            if let Some(designator) = &mut fit.designator {
                let was_firing = designator.panel.firing;
                self.spots.extend(designator.step(&ether, own, fit.flir.as_deref(), &fit.tracks));
                if designator.panel.firing != was_firing {
                    events.push(self.world.event(own, EventKind::Laser { firing: !was_firing }));
                }
            }
        }
        for bomb in &mut self.bombs {
            bomb.seek(&ether, &self.spots);
        }
        self.watch_missiles();
        with_news.extend(self.roster.flown.iter().filter(|&&own| self.fits[own].tracks.has_news()));
        for observer in with_news {
            self.err_in_sight(observer, events);
        }
        self.match_talk_ons(events);
    }

    fn sweep_radars(&mut self, step_s: f64) {
        let ether = self.world.ether(&self.setup);
        self.emissions.clear();
        for &by in &self.roster.jammers {
            let (actor, body) = (&ether.setup.actors[by], &ether.bodies[by]);
            if let Some(jammer) =
                actor.model.jammer.as_ref().filter(|_| !body.is_destroyed() && !body.is_awaited)
            {
                let (emitter, sector, heard_m) =
                    (Emitter::Jammer, Sector::ALL_ROUND, jammer.range_m);
                self.emissions.push(Emission {
                    by,
                    emitter,
                    sector,
                    heard_m,
                    locked_on: None,
                    guiding: false,
                });
            }
        }
        let jammers = self.emissions.len();
        for &own in &self.roster.radars {
            let fit = &mut self.fits[own];
            if let Some(radar) =
                fit.radar.as_mut().filter(|radar| radar.panel.mode != RadarMode::Standby)
            {
                let jamming = ether.jamming_factor(&self.emissions[..jammers], own);
                let emission = radar.step(&ether, own, jamming, step_s, &mut fit.tracks);
                let guiding =
                    self.missiles.iter().any(|missile| missile.by == own && missile.guided);
                self.emissions.push(Emission { guiding, ..emission });
            }
        }
    }

    /// The FLIR and the launch solution, which need the aircraft's attitude and motion.
    fn work_cockpits(&mut self, step_s: f64, events: &mut Vec<Event>) {
        for &own in &self.roster.flown {
            let fit = &mut self.fits[own];
            let (Motion::Flown(airframe), Some(flir), Some(stores)) =
                (&mut fit.motion, &mut fit.flir, &mut fit.stores)
            else {
                continue;
            };
            let flight = airframe.aircraft.data();
            self.world.bodies[own].heading_rad = flight.heading_rad;
            let height_m =
                flight.position_m.z - self.setup.terrain.height_m(flight.position_m.xy());
            events.extend(
                airframe
                    .change_of_element(&self.setup.models.aircraft, &flight, height_m)
                    .map(|kind| self.world.event(own, kind)),
            );
            let radar_lock = fit.radar.as_ref().and_then(|radar| radar.panel.lock);
            let mount = Mount {
                body: own,
                attitude: flight.attitude,
                radar_lock,
                spots: &self.spots,
                step_s,
            };
            flir.step(&self.world.ether(&self.setup), &mount, &mut fit.tracks);
            let nose = flight.attitude * Vec3::x();
            stores.solve(&self.setup, &self.world.bodies[own].fix, nose, flir.designation());
        }
    }

    /// Whether each missile still has its target, and whether the target has seen it coming.
    fn watch_missiles(&mut self) {
        let ether = self.world.ether(&self.setup);
        for missile in self.missiles.iter_mut().filter(|missile| missile.guided) {
            let (from_m, target_m) = (missile.position_m, ether.centre_m(missile.at));
            missile.guided = match missile.model.guidance {
                Guidance::Radar => {
                    let lock = self.fits[missile.by].radar.as_ref().and_then(|radar| radar.locked);
                    lock.is_some_and(|(body, _)| body == missile.at)
                }
                Guidance::Infrared => {
                    let seeker = &ether.setup.models.flir;
                    ether.carries(seeker.into(), from_m, target_m, seeker.detect_m)
                        && ether.setup.terrain.line_of_sight(from_m, target_m)
                }
            };
            if let Some(eyes) = &mut self.fits[missile.at].eyes {
                eyes.notice_incoming(&ether, missile.at, from_m, true);
            }
        }
    }
}
