//! A bomb or a burst leaves an aircraft.

use super::equipment::Motion;
use super::equipment::bomb::Bomb;
use super::equipment::stores::{fall_to, launched};
use super::{Event, EventKind, Flash, FlashKind, Sim};
use crate::geo::{Vec3, bearing_rad};
use crate::seat::{Delivery, Fix, Name, Refusal, Released};

impl Sim {
    /// They fall unarmed, and so leave the world at once.
    pub(super) fn jettison(&mut self, seat: usize, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (models, fit) = (&self.setup.models, &mut self.fits[seat]);
        let (Motion::Flown(airframe), Some(stores)) = (&mut fit.motion, &mut fit.stores) else {
            return Err(Refusal::NotFitted);
        };
        if airframe.aircraft.data().on_ground {
            return Err(Refusal::OnTheGround);
        }
        let bombs = stores.jettison(models)?;
        airframe.aircraft.set_stores(stores.load(models, self.world.bodies[seat].status));
        events.push(self.world.event(seat, EventKind::Jettison { bombs }));
        Ok(())
    }

    pub(super) fn release(&mut self, seat: usize, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (setup, world, fit) = (&self.setup, &self.world, &mut self.fits[seat]);
        let (Motion::Flown(airframe), Some(flir), Some(stores)) =
            (&mut fit.motion, &fit.flir, &mut fit.stores)
        else {
            return Err(Refusal::NotFitted);
        };
        let flight = airframe.aircraft.data();
        if flight.on_ground {
            return Err(Refusal::OnTheGround);
        }
        let model = setup.models.bombs[&stores.take_bomb(&setup.models)?].clone();
        let (own, time_s, guidance) = (&world.bodies[seat], world.tick.seconds(), model.guidance);
        airframe.aircraft.set_stores(stores.load(&setup.models, own.status));
        let number = stores.panel.stations.len() - stores.panel.bombs_left();
        let what = if guidance == Delivery::Gun { "burst" } else { "bomb" };
        let name = Name::from(format!("{} {what} {number}", setup.actors[seat].brief.callsign));
        let start = launched(&model, &own.fix, flight.attitude * Vec3::x());
        let (position_m, track) = (start.position_m, flir.following());
        let target = stores.target(&model, flir.designation(), time_s);
        let ground_m =
            target.map_or_else(|| setup.terrain.height_m(position_m.xy()), |fix| fix.position_m.z);
        let fall = fall_to(setup, &model, &start, |_| ground_m);
        let impact_s = time_s + fall.map_or(0.0, |(_, fall_s)| fall_s);
        stores.panel.last_release = Some(Released { time_s, impact_s, target, track, guidance });
        // Keyed by the bomb's number, so that it is the same in both arms of an experiment.
        let mut dice = world.seed.dice(own.key, "release", number as u64);
        let kick_mps = dice.normal_vector() * model.release_error_mps;
        let coordinates = target.filter(|_| guidance == Delivery::Satellite);
        let spot = coordinates.map(|it| {
            Fix::still(it.position_m + dice.normal_vector() * model.navigation_error_m, time_s)
        });
        let at_coordinates = coordinates.and_then(|it| {
            let apart_m =
                |body: &usize| (world.bodies[*body].fix.position_m - it.position_m).norm();
            let near = (0..world.bodies.len()).filter(|it| apart_m(it) < model.damage_radius_m);
            near.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)))
        });
        if guidance == Delivery::Gun {
            let to_m = fall.map_or(start.position_at(time_s + 1.0), |(impact_m, _)| impact_m);
            self.flashes.push(Flash { kind: FlashKind::Gunfire { to_m }, time_s, position_m });
        }
        let (bomb, heading_rad) = (name.clone(), bearing_rad(own.fix.velocity_mps));
        let kind = EventKind::Release { bomb, position_m, heading_rad, target, cleared: None };
        events.push(world.event(seat, kind));
        self.bombs.push(Bomb {
            name,
            by: seat,
            model,
            code: stores.panel.bomb_code,
            position_m,
            velocity_mps: start.velocity_mps + kick_mps,
            spot,
            spot_seen_s: None,
            meant_for: at_coordinates.or(track.and_then(|id| fit.tracks.body_of(id))),
            is_dud: false,
        });
        self.check_release(seat, events);
        self.arm(seat, events);
        Ok(())
    }
}
