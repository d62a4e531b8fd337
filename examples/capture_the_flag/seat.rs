//! A driver's one way in and one way out, under every architecture.

use talkon::geo::Vec2;

use crate::entity::{Entity, Kind, Role};
use crate::settings::Gun;

pub struct Percept<'a> {
    pub time_s: f64,
    pub own: &'a Entity,
    pub role: Role,
    pub gun: Gun,
    /// What is in the sensor's wedge now.
    pub tracks: &'a [Entity],
    /// Blue's, then red's. Every driver knows where they are.
    pub bases: &'a [Entity],
    /// The side's last word on the radio, which may be out of date.
    pub flag_reported_home: bool,
}

impl<'a> Percept<'a> {
    /// Every entity that the driver knows of, once each.
    pub fn known(&self) -> impl Iterator<Item = &'a Entity> + Clone + use<'a> {
        self.tracks.iter().filter(|track| track.kind != Kind::Base).chain(self.bases)
    }
}

/// The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// Of any length. Zero keeps the heading.
    pub direction: Vec2,
    /// A share of the tank's speed, from -1 to 1.
    pub throttle: f64,
    /// Ignored while the tank's last shell is in the air.
    pub fire: bool,
}
