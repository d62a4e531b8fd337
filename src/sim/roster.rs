//! Which actors have what, so that each part of a step visits only those. In a large scene the
//! rest would not fit the processor's cache.

use std::ops::Range;

use serde::Serialize;

use super::equipment::{Fit, Motion};
use super::modality::team::Teams;
use crate::geo::{DiceKey, Seed};
use crate::mission::Setup;

/// Actors with equipment, by index. Some may since have been destroyed.
pub struct Roster {
    pub flown: Vec<usize>,
    pub passengers: Vec<usize>,
    pub jammers: Vec<usize>,
    pub radars: Vec<usize>,
    pub receivers_and_lasers: Vec<usize>,
}

impl Roster {
    pub fn new(setup: &Setup, fits: &[Fit]) -> Self {
        let with = |has: fn(&Fit) -> bool| (0..fits.len()).filter(|&id| has(&fits[id])).collect();
        let jammers = (0..fits.len()).filter(|&id| setup.actors[id].model.jammer.is_some());
        Self {
            flown: with(|fit| fit.airframe().is_some()),
            passengers: with(|fit| matches!(fit.motion, Motion::Passenger { .. })),
            jammers: jammers.collect(),
            radars: with(|fit| fit.radar.is_some()),
            receivers_and_lasers: with(|fit| fit.receiver.is_some() || fit.designator.is_some()),
        }
    }
}

/// A group looks round once a period, all together, since its members see much the same ground and
/// bodies. The groups are spread over the period.
#[derive(Clone, Serialize)]
pub struct Lookout {
    #[serde(skip)]
    pub members: Range<usize>,
    pub next_s: f64,
}

impl Lookout {
    pub fn all(setup: &Setup, teams: &Teams, seed: Seed) -> Vec<Self> {
        let lookouts = teams.groups().map(|members| {
            let phase = first_look_s(&setup.actors[members.start].brief.unit.group, seed);
            Self { members, next_s: phase * setup.models.sight.look_period_s }
        });
        lookouts.collect()
    }
}

pub fn first_look_s(group: &str, seed: Seed) -> f64 {
    seed.dice(DiceKey::of(group), "first look", 0).uniform()
}
