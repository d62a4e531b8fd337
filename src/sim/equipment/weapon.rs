//! A crew's gun or missile launcher. It fires only at what its crew can see.

use std::sync::Arc;

use serde::Serialize;

use super::missile::Missile;
use super::radar::Radar;
use super::tracks::Tracks;
use crate::geo::math::lerp;
use crate::mission::models::{Guidance, GunneryModel, WeaponModel};
use crate::seat::{Status, TrackId};
use crate::sim::Cause;
use crate::sim::modality::Ether;
use crate::sim::modality::physical::Harm;
use crate::terrain::land::Beam;

#[derive(Clone, Debug, Serialize)]
pub struct Weapon {
    #[serde(skip)]
    model: Arc<WeaponModel>,
    pub target: Option<TrackId>,
    ready_s: f64,
    fired: u32,
}

pub enum Shot {
    Gun { at: usize, harm: Option<Harm> },
    Missile(Missile),
}

impl Weapon {
    pub fn new(model: &Arc<WeaponModel>) -> Self {
        Self { model: Arc::clone(model), target: None, ready_s: 0.0, fired: 0 }
    }

    pub fn engage(&mut self, target: Option<TrackId>, time_s: f64, gunnery: &GunneryModel) {
        if target != self.target {
            let laying_s = self
                .model
                .missile
                .as_ref()
                .map_or(self.model.reload_s / gunnery.laying_divisor, |missile| missile.lock_s);
            self.ready_s = self.ready_s.max(time_s + laying_s);
            self.target = target;
        }
    }

    pub fn step(
        &mut self,
        ether: &Ether,
        own: usize,
        tracks: &Tracks,
        radar: Option<&Radar>,
    ) -> Option<Shot> {
        let id = self
            .target
            .filter(|_| ether.time_s >= self.ready_s && self.fired < self.model.rounds)?;
        let (at, gunnery) = (tracks.body_of(id)?, &ether.setup.models.gunnery);
        let (from_m, to_m) = (ether.centre_m(own), ether.centre_m(at));
        let range_m = (to_m - from_m).norm();
        let suits = match self.model.ceiling_m {
            Some(ceiling_m) => ether.bodies[at].flies && to_m.z - from_m.z <= ceiling_m,
            None => !ether.bodies[at].flies,
        };
        let fresh = ether.time_s - tracks.contact(id)?.fix.time_s <= gunnery.fresh_s;
        if !suits
            || !fresh
            || range_m > self.model.range_m
            || !ether.setup.terrain.is_clear(from_m, to_m, Beam::Fire)
        {
            return None;
        }
        let lock = radar.and_then(|radar| radar.locked).filter(|&(body, _)| body == at);
        let locked_s = lock.map(|(_, since_s)| ether.time_s - since_s);
        let shot = match &self.model.missile {
            Some(missile)
                if missile.guidance == Guidance::Radar && locked_s < Some(missile.lock_s) =>
            {
                return None;
            }
            Some(missile) => {
                Shot::Missile(Missile::launch(ether, own, at, &self.model, missile, self.fired + 1))
            }
            None => {
                let laying =
                    if radar.is_some() && lock.is_none() { gunnery.unlocked_share } else { 1.0 };
                let accuracy =
                    laying * lerp(1.0, gunnery.full_range_share, range_m / self.model.range_m);
                let is_down = ether.bodies[at].is_in_cover;
                let exposure =
                    if is_down { ether.setup.models.troops.cover_hit_share } else { 1.0 };
                let hit = (ether.dice(own, at, "gunfire"))
                    .chance(self.model.hit_probability * accuracy * exposure);
                let armour = ether.setup.actors[at].model.armour;
                let harm = Harm::of_hit(at, Cause::Gunfire { by: own }, armour, self.model.defeats);
                Shot::Gun { at, harm: harm.filter(|_| hit) }
            }
        };
        let is_damaged = ether.bodies[own].status == Status::Damaged;
        let hampered = if is_damaged { gunnery.damaged_reload_factor } else { 1.0 };
        self.ready_s = ether.time_s + self.model.reload_s * hampered;
        self.fired += 1;
        Some(shot)
    }
}
