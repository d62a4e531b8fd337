//! Whatever an aircraft drops or fires: a point mass under gravity and drag. Fins, if it has any,
//! steer it to a laser spot or to coordinates.

use serde::Serialize;

use crate::flight::density_kg_m3;
use crate::geo::math::cos;
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{TICK_S, Vec3};
use crate::mission::Setup;
use crate::mission::models::BombModel;
use crate::seat::{Delivery, Fix, LaserCode, Name, Status};
use crate::sim::Cause;
use crate::sim::modality::Ether;
use crate::sim::modality::laser::{Cone, Spot};
use crate::sim::modality::physical::{Body, Harm};
use crate::terrain::land::{Beam, Bounds};

pub const GRAVITY_MPS2: Vec3 = Vec3::new(0.0, 0.0, -STANDARD_GRAVITY_MPS2);

#[derive(Clone, Debug, Serialize)]
pub struct Bomb {
    pub name: Name,
    pub by: usize,
    #[serde(skip)]
    pub model: BombModel,
    pub code: LaserCode,
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    /// What the seeker sees, or where the bomb takes its coordinates to be.
    pub spot: Option<Fix>,
    /// When it last saw a spot. A spot can slip out of the seeker's cone in the last few metres.
    pub spot_seen_s: Option<f64>,
    /// The body that was designated at release. Only the umpire's miss distance uses it.
    pub meant_for: Option<usize>,
    pub is_dud: bool,
}

impl Bomb {
    pub fn seek(&mut self, ether: &Ether, spots: &[Spot]) {
        if self.model.guidance != Delivery::Laser {
            self.spot_seen_s = self.spot.map(|_| ether.time_s);
            return;
        }
        let cone = Cone {
            from_m: self.position_m,
            axis: (self.velocity_mps - ether.setup.weather.wind_mps).normalize(),
            cos_half_angle: cos(self.model.seeker_half_angle_deg.to_radians()),
            range_m: self.model.seeker_range_m,
        };
        self.spot = ether.spot_in_cone(spots, self.code, &cone);
        self.spot_seen_s = self.spot.map(|_| ether.time_s).or(self.spot_seen_s);
    }

    /// One tick from `time_s`. Returns where it hit the ground or something on it, if it did.
    pub fn fall(&mut self, setup: &Setup, time_s: f64) -> Option<Vec3> {
        let air_mps = self.velocity_mps - setup.weather.wind_mps;
        let density = density_kg_m3(self.position_m.z);
        let mut acceleration = GRAVITY_MPS2 + drag_mps2(&self.model, density, air_mps);
        if let (Some(spot), Some(axis)) = (self.spot, air_mps.try_normalize(1e-6)) {
            let pressure_pa = 0.5 * density * air_mps.norm_squared();
            let most_mps2 = (pressure_pa * self.model.lift_area_m2 / self.model.mass_kg)
                .min(self.model.max_load_g * STANDARD_GRAVITY_MPS2);
            let offset_m = spot.position_at(time_s) - self.position_m;
            let (guidance, relative_mps) =
                (&setup.models.guidance, spot.velocity_mps - self.velocity_mps);
            let wanted = pursue(offset_m, relative_mps, GRAVITY_MPS2, guidance.navigation_gain);
            let lift = (wanted - axis * wanted.dot(&axis)).cap_magnitude(most_mps2);
            acceleration += lift - axis * lift.norm() * guidance.induced_drag_factor;
        }
        let from_m = self.position_m;
        self.position_m += (self.velocity_mps + acceleration * (TICK_S / 2.0)) * TICK_S;
        self.velocity_mps += acceleration * TICK_S;
        let terrain = &setup.terrain;
        if let Some(hit_m) = terrain.strike(from_m, self.position_m) {
            return Some(hit_m);
        }
        let low = self.position_m.z <= terrain.highest_m();
        let depth_m = low.then(|| terrain.height_m(self.position_m.xy()) - self.position_m.z)?;
        // A shell goes some ten metres in a tick.
        let overshoot_s = (depth_m / -self.velocity_mps.z).clamp(0.0, TICK_S);
        let hit_m = self.position_m - self.velocity_mps * overshoot_s;
        (depth_m >= 0.0).then(|| terrain.on_ground(hit_m.xy()))
    }

    /// The land's buildings that a burst there destroys.
    pub fn wrecks(&self, setup: &Setup, at_m: Vec3) -> impl Iterator<Item = u32> {
        let (land, radius_m) = (setup.terrain.land(), self.model.blast_radius_m);
        let near = land.buildings_in(Bounds::round(at_m.xy(), radius_m)).into_iter();
        near.filter(move |&number| land.building(number).outline.gap_m([at_m.xy(); 2]) <= radius_m)
    }

    /// The blast spares no side.
    pub fn blast(&self, setup: &Setup, bodies: &[Body], at: Fix, harms: &mut Vec<Harm>) {
        let (model, is_gun) = (&self.model, self.model.guidance == Delivery::Gun);
        let (cause, guidance) = (Cause::Bomb { by: self.by, is_gun }, &setup.models.guidance);
        let line = self.velocity_mps.normalize();
        let exposed = |(_, body): &(usize, &Body)| !(body.is_absent || (is_gun && body.flies));
        for (victim, body) in bodies.iter().enumerate().filter(exposed) {
            let offset_m = body.fix.position_at(at.time_s) - at.position_m;
            let along_m = offset_m.dot(&line).abs();
            let is_raked = is_gun && along_m < guidance.raked_m;
            let distance_m = if is_raked { offset_m.cross(&line).norm() } else { offset_m.norm() }
                / if body.is_in_cover { setup.models.troops.cover_blast_share } else { 1.0 };
            let is_sheltered = || {
                let burst_m = at.position_m + Vec3::z() * guidance.burst_height_m;
                offset_m.norm() > guidance.sheltered_m
                    && !setup.terrain.is_clear(burst_m, body.centre_m(at.time_s), Beam::Blast)
            };
            if distance_m > model.damage_radius_m.max(model.blast_radius_m) || is_sheltered() {
                continue;
            }
            let defeated = setup.actors[victim].model.armour <= model.defeats;
            let inside = distance_m <= model.blast_radius_m;
            let unhurt = body.status == Status::Working;
            if inside && defeated {
                harms.push(Harm { victim, cause, fatal: true });
            } else if unhurt && (defeated || (inside && !is_gun)) {
                harms.push(Harm { victim, cause, fatal: false });
            }
        }
    }
}

pub fn drag_mps2(model: &BombModel, density_kg_m3: f64, air_mps: Vec3) -> Vec3 {
    air_mps * (-0.5 * density_kg_m3 * air_mps.norm() * model.drag_area_m2 / model.mass_kg)
}

/// Proportional navigation: the acceleration across the line of sight that leads to a hit on
/// something at `offset_m` and `relative_mps`, for a pursuer that is also pulled by `pull_mps2`.
pub fn pursue(offset_m: Vec3, relative_mps: Vec3, pull_mps2: Vec3, gain: f64) -> Vec3 {
    let range_m = offset_m.norm().max(1.0);
    let sight = offset_m / range_m;
    let closing_mps = (-relative_mps.dot(&sight)).max(1.0);
    // The pull shortens the flight, which keeps a bomb near its natural arc.
    let arriving_mps =
        (closing_mps * closing_mps + 2.0 * pull_mps2.dot(&sight) * range_m).max(0.0).sqrt();
    let to_go_s = 2.0 * range_m / (closing_mps + arriving_mps);
    let wanted = (relative_mps / to_go_s - pull_mps2 / 2.0) * gain;
    wanted - sight * wanted.dot(&sight)
}
