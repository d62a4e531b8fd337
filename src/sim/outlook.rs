//! The two ways to look at the sim: a seat's percept, and an observer's frame.

use super::equipment::{Fit, Motion};
use super::modality::infrared;
use super::triggers::brief;
use super::{AircraftFrame, BodyFrame, Frame, LaserFrame, MunitionFrame, MunitionKind, Sim};
use crate::geo::math::atan;
use crate::geo::{Attitude, Vec3, attitude_from_angles, level_direction};
use crate::seat::{Class, Cockpit, Delivery, Own, Percept, RadioPanel, Sights, Team};

static NO_SIGHTS: Sights =
    Sights { smoke_marks_m: Vec::new(), last_explosion: None, incoming: None, danger: None };

const MOST_CRATERS: usize = 48;

impl Sim {
    pub fn percept(&self, seat: usize) -> Percept<'_> {
        let (fit, bodies) = (&self.fits[seat], &self.world.bodies);
        let (body, time_s) = (&bodies[seat], self.world.tick.seconds());
        let ahead = self.teams.next_ahead(bodies, seat);
        let (place, strength) = self.teams.place_and_strength(bodies, seat);
        let commander = self.teams.commander(&self.setup, bodies, seat);
        Percept {
            time_s,
            brief: brief(&self.setup, &self.rerouted, seat),
            own: Own {
                position_m: body.fix.position_at(time_s),
                velocity_mps: body.fix.velocity_mps,
                heading_rad: body.heading_rad,
                status: body.status,
                is_riding: body.is_absent && matches!(fit.motion, Motion::Passenger { .. }),
                is_in_cover: body.is_in_cover,
            },
            team: Team {
                commander: commander.map(|commander| &self.setup.actors[commander].brief.callsign),
                leads: ahead.is_none(),
                ahead: ahead.and_then(|ahead| fit.tracks.track_of(ahead)),
                strength,
                place,
            },
            contacts: fit.tracks.contacts(),
            sights: fit.eyes.as_ref().map_or(&NO_SIGHTS, |eyes| &eyes.sights),
            radio: RadioPanel {
                log: fit.radio.as_ref().map_or(&[], |radio| &radio.log),
                speaking: self.airwaves.is_speaking(seat),
                busy: self.airwaves.is_busy(seat, time_s, self.setup.radio.delay_s),
            },
            cockpit: self.cockpit(fit),
            ledger: fit.radio.as_ref().and_then(|radio| radio.ledger.as_deref()),
            laser: fit.designator.as_ref().map(|designator| designator.panel),
            radar: fit.radar.as_ref().map(|radar| radar.panel),
            warnings: fit.receiver.as_ref().map_or(&[], |receiver| &receiver.warnings),
            engaging: fit.weapon.as_ref().and_then(|weapon| weapon.target),
            refusal: fit.refusal,
        }
    }

    fn cockpit<'a>(&self, fit: &'a Fit) -> Option<Cockpit<'a>> {
        let flight = fit.airframe()?.aircraft.data();
        Some(Cockpit {
            height_above_ground_m: flight.position_m.z
                - self.setup.terrain.height_m(flight.position_m.xy()),
            flight,
            flir: &fit.flir.as_ref()?.panel,
            stores: &fit.stores.as_ref()?.panel,
            kneeboard: fit.radio.as_ref()?.kneeboard.as_ref()?,
        })
    }

    pub fn frame(&self) -> Frame {
        let (bodies, time_s) = (&self.world.bodies, self.world.tick.seconds());
        let bombs = self.bombs.iter().map(|bomb| MunitionFrame {
            name: bomb.name.clone(),
            kind: if bomb.model.guidance == Delivery::Gun {
                MunitionKind::Shells
            } else {
                MunitionKind::Bomb
            },
            side: bodies[bomb.by].side,
            position_m: bomb.position_m,
            velocity_mps: bomb.velocity_mps,
            guided: bomb.spot.is_some(),
        });
        let missiles = self.missiles.iter().map(|missile| MunitionFrame {
            name: missile.name.clone(),
            kind: MunitionKind::Missile,
            side: bodies[missile.by].side,
            position_m: missile.position_m,
            velocity_mps: missile.velocity_mps,
            guided: missile.guided,
        });
        let lasers = self.spots.iter().map(|spot| LaserFrame {
            from_m: bodies[spot.by].centre_m(time_s),
            spot_m: spot.fix.position_at(time_s),
            code: spot.code,
        });
        Frame {
            time_s,
            bodies: (0..bodies.len()).map(|id| self.body_frame(id, time_s)).collect(),
            munitions: bombs.chain(missiles).collect(),
            lasers: lasers.collect(),
            plumes: self
                .world
                .plumes
                .iter()
                .filter_map(|plume| plume.shape(&self.setup, time_s))
                .collect(),
            flashes: self.flashes.clone(),
            craters: self.craters[self.craters.len().saturating_sub(MOST_CRATERS)..].to_vec(),
        }
    }

    fn body_frame(&self, id: usize, time_s: f64) -> BodyFrame {
        let (actor, body, fit) = (&self.setup.actors[id], &self.world.bodies[id], &self.fits[id]);
        let position_m = body.fix.position_at(time_s);
        let (attitude, aircraft) = match (fit.airframe(), &fit.flir, &fit.stores) {
            (Some(airframe), Some(flir), Some(stores)) => {
                let flight = airframe.aircraft.data();
                let aircraft = AircraftFrame {
                    gear: flight.gear_position,
                    flaps: flight.flap_position,
                    speed_brake: flight.speed_brake_position,
                    throttle: flight.throttle,
                    afterburner: flight.afterburner_lit,
                    controls: airframe.apparent_controls(&flight),
                    stations: stores.pylons(&self.setup.models),
                    flir_aim_m: flir.aim.position_at(time_s),
                    flir_field_rad: flir.panel.field_rad,
                };
                (flight.attitude, Some(aircraft))
            }
            _ if actor.model.class == Class::Vehicle => {
                (self.resting(position_m, body.heading_rad), None)
            }
            _ => (attitude_from_angles(body.heading_rad, 0.0, 0.0), None),
        };
        BodyFrame {
            name: actor.brief.callsign.clone(),
            side: body.side,
            kind: actor.kind.clone(),
            class: actor.model.class,
            shape: actor.model.shape,
            size_m: actor.model.size_m,
            position_m,
            velocity_mps: body.fix.velocity_mps,
            attitude,
            status: body.status,
            heat: infrared::contrast(&self.setup, id, body, time_s),
            passenger: body.is_absent,
            is_away: body.is_awaited || matches!(fit.motion, Motion::Gone),
            radar: fit.radar.as_ref().map(|radar| radar.panel),
            aircraft,
        }
    }

    /// The attitude of a vehicle that sits on the slope.
    fn resting(&self, position_m: Vec3, heading_rad: f64) -> Attitude {
        let normal = self.setup.terrain.normal(position_m.xy());
        let ahead = level_direction(heading_rad);
        let lean_rad = |way: Vec3| atan(normal.dot(&way) / normal.z);
        attitude_from_angles(heading_rad, -lean_rad(ahead), lean_rad(ahead.cross(&Vec3::z())))
    }
}
