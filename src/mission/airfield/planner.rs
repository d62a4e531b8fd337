//! What every part of an airfield's plan is made against, and how one is refused.

use super::obstacles::Obstacles;
use super::user::User;
use crate::flight::{Start, density_kg_m3};
use crate::geo::Vec3;
use crate::geo::units::MPS_PER_KNOT;
use crate::mission::backdrop::Backdrop;
use crate::mission::models::AirfieldModel;
use crate::seat::{Lane, Runway};
use crate::terrain::Terrain;

/// What an airfield is planned against.
pub struct Planner<'a> {
    pub backdrop: &'a Backdrop<'a>,
    pub terrain: &'a Terrain,
    pub model: &'a AirfieldModel,
    pub obstacles: Obstacles<'a>,
}

/// Why a runway cannot be used in one direction.
pub struct Unfit {
    pub cause: String,
    pub remedy: String,
}

impl Planner<'_> {
    pub fn headwind_mps(&self, runway: &Runway) -> f64 {
        -runway.resolve(self.backdrop.weather.wind_mps).x
    }

    /// Lowest for the best way to use a runway, with a `lane` flown low along it: out of the reach
    /// of known air defences if the wind allows that at all, and then into wind.
    pub fn rank(&self, user: &User, runway: &Runway, lane: Lane) -> [bool; 3] {
        let tailwind_kt = -self.headwind_mps(runway) / MPS_PER_KNOT;
        [
            tailwind_kt > self.model.threatened_tailwind_kt,
            user.is_threatened(lane, self.model.threat_margin_m),
            tailwind_kt > self.model.tolerated_tailwind_kt,
        ]
    }

    /// Along the runway's heading, at a calibrated speed.
    pub fn ground_mps(&self, runway: &Runway, calibrated_mps: f64) -> f64 {
        (true_mps(calibrated_mps, runway.threshold_m.z) - self.headwind_mps(runway)).max(1.0)
    }

    /// Gives the cause in each direction, the one into wind first.
    pub fn refuse<T>(&self, user: &User, what: &str, unfit: &[(Runway, Unfit)]) -> Option<T> {
        let cause = |(runway, unfit): &(Runway, Unfit)| {
            let true_rad =
                runway.heading_rad + self.terrain.map().convergence_rad(runway.threshold_m.xy());
            let heading_deg = true_rad.to_degrees().round().rem_euclid(360.0);
            format!("on {} heading {heading_deg:03}, {}", runway.name, unfit.cause)
        };
        let causes = Vec::from_iter(unfit.iter().map(cause)).join("; ");
        user.runway_key().refuse(format!("{what}: {causes}"), &unfit.first()?.1.remedy)
    }

    pub fn start(&self, point_m: Vec3, heading_rad: f64) -> Start {
        let position_m = self.terrain.on_ground(point_m.xy());
        let wind_mps = self.backdrop.weather.wind_mps;
        Start { position_m, heading_rad, wind_mps, ..Start::default() }
    }
}

impl Unfit {
    pub fn too_short(user: &User, runway: &Runway, needed_m: f64) -> Self {
        let needed_m = (needed_m / 10.0).ceil() * 10.0;
        Self {
            cause: format!(
                "the runway is too short at {:.0} m, since {} needs {needed_m:.0} m",
                runway.length_m, user.name
            ),
            remedy: format!(
                "raise its length_m to {needed_m:.0}, or carry less fuel or fewer bombs"
            ),
        }
    }

    pub fn hills(cause: &str) -> Self {
        let remedy =
            "move or turn the runway so that it lies along open ground, or start in the air";
        Self { cause: cause.into(), remedy: remedy.into() }
    }
}

pub fn true_mps(calibrated_mps: f64, altitude_m: f64) -> f64 {
    calibrated_mps * (density_kg_m3(0.0) / density_kg_m3(altitude_m)).sqrt()
}
