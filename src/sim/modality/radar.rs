//! Radar energy: who is emitting where, and who is jamming.

use std::f64::consts::TAU;

use super::Ether;
use crate::geo::wrap_two_pi;
use crate::seat::Emitter;

/// The bearings that a beam crossed in one step.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    pub from_rad: f64,
    pub width_rad: f64,
}

impl Sector {
    pub const ALL_ROUND: Self = Self { from_rad: 0.0, width_rad: TAU };

    pub fn holds(&self, bearing_rad: f64) -> bool {
        wrap_two_pi(bearing_rad - self.from_rad) <= self.width_rad
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Emission {
    pub by: usize,
    pub emitter: Emitter,
    pub sector: Sector,
    /// How far off it can be heard.
    pub heard_m: f64,
    pub locked_on: Option<usize>,
    /// A missile is riding the lock.
    pub guiding: bool,
}

impl Ether<'_> {
    /// What the jammers among `emissions` leave of a radar's range.
    pub fn jamming_factor(&self, emissions: &[Emission], radar: usize) -> f64 {
        let here_m = self.centre_m(radar);
        let factor = |emission: &Emission| {
            let jammer = self.setup.actors[emission.by].model.jammer.as_ref()?;
            let there_m = self.centre_m(emission.by);
            let reaches = self.bodies[emission.by].side.opposes(self.bodies[radar].side)
                && (there_m - here_m).norm() <= jammer.range_m
                && self.setup.terrain.line_of_sight(here_m, there_m);
            reaches.then_some(jammer.range_factor)
        };
        let jammers = emissions.iter().filter(|emission| emission.emitter == Emitter::Jammer);
        jammers.filter_map(factor).fold(1.0, f64::min)
    }
}
