//! The trace that fighting leaves on the ground. It fades with distance and with time, and
//! civilians sense only its level where they are.

use serde::Serialize;

use crate::geo::Vec3;
use crate::geo::math::{pow, square};
use crate::mission::models::DangerModel;
use crate::seat::Danger;

#[derive(Clone, Debug, Serialize)]
struct Deposit {
    position_m: Vec3,
    strength: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct DangerTrace(Vec<Deposit>);

impl DangerTrace {
    pub fn deposit(&mut self, model: &DangerModel, position_m: Vec3, strength: f64) {
        let near_m = model.merged_share * model.half_m;
        match self.0.iter_mut().find(|deposit| (deposit.position_m - position_m).norm() < near_m) {
            Some(deposit) => deposit.strength += strength,
            None => self.0.push(Deposit { position_m, strength }),
        }
    }

    pub fn fade(&mut self, model: &DangerModel, seconds: f64) {
        self.0.retain_mut(|deposit| {
            deposit.strength *= pow(0.5, seconds / model.half_life_s);
            deposit.strength >= model.faintest
        });
    }

    pub fn sense(&self, model: &DangerModel, here_m: Vec3) -> Option<Danger> {
        let (mut level, mut moment_m) = (0.0, Vec3::zeros());
        for deposit in &self.0 {
            let halvings = (deposit.position_m - here_m).norm_squared() / square(model.half_m);
            if halvings < 16.0 {
                let share = deposit.strength * pow(0.5, halvings);
                (level, moment_m) = (level + share, moment_m + deposit.position_m * share);
            }
        }
        (level >= model.faintest && level > 0.0).then(|| Danger { level, from_m: moment_m / level })
    }
}
