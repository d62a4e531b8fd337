//! The trace that fighting leaves on the ground. It fades with distance and with time, and
//! civilians sense only its level where they are.

use serde::Serialize;

use crate::geo::Vec3;
use crate::geo::math::{pow, square};
use crate::mission::models::DangerModel;
use crate::seat::Danger;

/// Anything weaker is not noticed.
const FAINTEST: f64 = 0.005;
/// Marks nearer than this share of the radius are kept as one.
const MERGED_SHARE: f64 = 0.1;

#[derive(Clone, Debug, Serialize)]
struct Mark {
    position_m: Vec3,
    strength: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct DangerTrace(Vec<Mark>);

impl DangerTrace {
    pub fn deposit(&mut self, model: &DangerModel, position_m: Vec3, strength: f64) {
        let near_m = MERGED_SHARE * model.half_m;
        match self.0.iter_mut().find(|mark| (mark.position_m - position_m).norm() < near_m) {
            Some(mark) => mark.strength += strength,
            None => self.0.push(Mark { position_m, strength }),
        }
    }

    pub fn fade(&mut self, model: &DangerModel, seconds: f64) {
        self.0.retain_mut(|mark| {
            mark.strength *= pow(0.5, seconds / model.half_life_s);
            mark.strength >= FAINTEST
        });
    }

    pub fn sense(&self, model: &DangerModel, here_m: Vec3) -> Option<Danger> {
        let (mut level, mut moment_m) = (0.0, Vec3::zeros());
        for mark in &self.0 {
            let halvings = (mark.position_m - here_m).norm_squared() / square(model.half_m);
            if halvings < 16.0 {
                let share = mark.strength * pow(0.5, halvings);
                (level, moment_m) = (level + share, moment_m + mark.position_m * share);
            }
        }
        (level >= FAINTEST).then(|| Danger { level, from_m: moment_m / level })
    }
}
