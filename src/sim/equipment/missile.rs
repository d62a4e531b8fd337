//! A surface-to-air missile: constant speed, proportional navigation and a proximity fuse.

use serde::Serialize;

use super::bomb::pursue;
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{TICK_S, Vec3, closest_approach_m};
use crate::mission::Setup;
use crate::mission::models::{MissileModel, WeaponModel};
use crate::seat::Name;
use crate::sim::Cause;
use crate::sim::modality::Ether;
use crate::sim::modality::physical::{Body, Harm};

#[derive(Clone, Debug, Serialize)]
pub struct Missile {
    pub name: Name,
    pub by: usize,
    pub at: usize,
    #[serde(skip)]
    pub model: MissileModel,
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    /// Once lost, a target is never found again.
    pub guided: bool,
    spent_s: f64,
    /// What its warhead does if the fuse is tripped. Drawn at launch.
    harm: Option<Harm>,
}

pub enum Ending {
    Spent,
    Burst(Option<Harm>),
}

impl Missile {
    pub fn launch(
        ether: &Ether,
        by: usize,
        at: usize,
        weapon: &WeaponModel,
        model: &MissileModel,
        number: u32,
    ) -> Self {
        let position_m = ether.centre_m(by);
        let loft = Vec3::z() * ether.setup.models.guidance.loft_grade;
        let direction = (ether.centre_m(at) - position_m).normalize() + loft;
        let armour = ether.setup.actors[at].model.armour;
        let works = ether.dice(by, at, "warhead").chance(weapon.hit_probability);
        Self {
            name: format!("{} missile {number}", ether.setup.actors[by].brief.callsign).into(),
            by,
            at,
            model: model.clone(),
            position_m,
            velocity_mps: direction.normalize() * model.speed_mps,
            guided: true,
            spent_s: ether.time_s + model.life_s,
            harm: Harm::of_hit(at, Cause::Missile { by }, armour, weapon.defeats).filter(|_| works),
        }
    }

    /// One tick from `time_s`.
    pub fn fly(&mut self, setup: &Setup, target: &Body, time_s: f64) -> Option<Ending> {
        let offset_m = target.centre_m(time_s) - self.position_m;
        let relative_mps = target.fix.velocity_mps - self.velocity_mps;
        if closest_approach_m(offset_m, relative_mps, TICK_S) <= self.model.fuse_m {
            return Some(Ending::Burst(self.harm));
        }
        if self.guided {
            let most_mps2 = self.model.max_load_g * STANDARD_GRAVITY_MPS2;
            let gain = setup.models.guidance.navigation_gain;
            let turn_mps2 =
                pursue(offset_m, relative_mps, Vec3::zeros(), gain).cap_magnitude(most_mps2);
            self.velocity_mps =
                (self.velocity_mps + turn_mps2 * TICK_S).normalize() * self.model.speed_mps;
        }
        self.position_m += self.velocity_mps * TICK_S;
        let grounded = self.position_m.z < setup.terrain.height_m(self.position_m.xy());
        (grounded || time_s >= self.spent_s).then_some(Ending::Spent)
    }
}
