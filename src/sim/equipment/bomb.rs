//! A laser-guided bomb: a point mass under gravity and drag, with fins that steer to a spot.

use serde::Serialize;

use crate::flight::density_kg_m3;
use crate::geo::math::cos;
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{TICK_S, Vec3};
use crate::mission::Setup;
use crate::mission::models::BombModel;
use crate::seat::{Fix, LaserCode, Name, Status};
use crate::sim::Cause;
use crate::sim::modality::Ether;
use crate::sim::modality::laser::{Cone, Spot};
use crate::sim::modality::physical::{Body, Harm};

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
    /// What the seeker sees.
    pub spot: Option<Fix>,
    /// When it last saw a spot. A spot can slip out of the seeker's cone in the last few metres.
    pub spot_seen_s: Option<f64>,
    /// The body that was designated at release. Only the umpire's miss distance uses it.
    pub meant_for: Option<usize>,
}

impl Bomb {
    pub fn seek(&mut self, ether: &Ether, spots: &[Spot]) {
        let cone = Cone {
            from_m: self.position_m,
            axis: (self.velocity_mps - ether.setup.weather.wind_mps).normalize(),
            cos_half_angle: cos(self.model.seeker_half_angle_deg.to_radians()),
            range_m: self.model.seeker_range_m,
        };
        self.spot = ether.spot_in_cone(spots, self.code, &cone);
        self.spot_seen_s = self.spot.map(|_| ether.time_s).or(self.spot_seen_s);
    }

    /// One tick from `time_s`. Returns where it hit the ground, if it did.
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
        self.position_m += (self.velocity_mps + acceleration * (TICK_S / 2.0)) * TICK_S;
        self.velocity_mps += acceleration * TICK_S;
        let terrain = &setup.terrain;
        let low = self.position_m.z <= terrain.highest_m();
        low.then(|| terrain.on_ground(self.position_m.xy()))
            .filter(|ground_m| self.position_m.z <= ground_m.z)
    }

    /// The blast spares no side.
    pub fn blast(&self, setup: &Setup, bodies: &[Body], at: Fix, harms: &mut Vec<Harm>) {
        let (model, cause) = (&self.model, Cause::Bomb { by: self.by });
        for (victim, body) in bodies.iter().enumerate().filter(|(_, body)| !body.is_absent) {
            let distance_m = (body.fix.position_at(at.time_s) - at.position_m).norm();
            let defeated = setup.actors[victim].model.armour <= model.defeats;
            let inside = distance_m <= model.blast_radius_m;
            let unhurt = body.status == Status::Working;
            if inside && defeated {
                harms.push(Harm { victim, cause, fatal: true });
            } else if unhurt && (inside || (defeated && distance_m <= model.damage_radius_m)) {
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
