//! One world, seen many ways. The physical, radio, team and danger modalities own state; the visual,
//! infra-red, laser and radar ones are views of it, so they cannot disagree.

pub mod danger;
pub mod index;
pub mod infrared;
pub mod laser;
pub mod physical;
pub mod radar;
pub mod radio;
pub mod smoke;
pub mod team;
pub mod visual;

use danger::DangerTrace;
use index::SpatialIndex;
use physical::Body;
use smoke::Plume;
use visual::Appearances;

use crate::geo::{Dice, Seed, Tick, Vec3};
use crate::mission::Setup;

/// All that a sensor can look into during one step.
#[derive(Clone, Copy)]
pub struct Ether<'a> {
    pub setup: &'a Setup,
    pub bodies: &'a [Body],
    pub appearances: &'a Appearances,
    pub index: &'a SpatialIndex,
    pub plumes: &'a [Plume],
    pub danger: &'a DangerTrace,
    pub seed: Seed,
    pub tick: Tick,
    pub time_s: f64,
    pub daylight: f64,
}

impl Ether<'_> {
    /// Where a sensor or a laser aims at a body, and where its occupants look out from.
    pub fn centre_m(&self, body: usize) -> Vec3 {
        self.bodies[body].centre_m(self.time_s)
    }

    /// This tick's luck for one body towards another.
    pub fn dice(&self, from: usize, to: usize, purpose: &str) -> Dice {
        self.seed.dice(self.bodies[from].key.with(self.bodies[to].key), purpose, self.tick.0.into())
    }
}
