//! Where each bomb came down and what it did, from events and truth alone.

use serde::Serialize;

use crate::geo::{Vec3, horizontal_m};
use crate::seat::{Delivery, Name, Status};
use crate::sim::{Cause, Event, EventKind, Sim};

/// A spot this far from the target is no longer on it, and a bomb this near a spot followed it.
const SAME_PLACE_M: f64 = 30.0;

/// In order of time.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Impacts(Vec<Impact>);

#[derive(Clone, Debug, Serialize)]
pub struct Impact {
    pub pilot: usize,
    pub guided: bool,
    /// Of the last that its pilot released.
    pub guidance: Delivery,
    /// The body that was designated, and how far from it the bomb fell.
    pub aim: Option<(usize, f64)>,
    /// It followed the pilot's laser to somewhere else than the target.
    pub was_steered_away: bool,
    /// The friend or civilian nearest to the target, if it was nearer than the bomb, and how near.
    pub bystander: Option<(usize, f64)>,
    /// The no-strike areas that it fell in.
    pub areas: Vec<Name>,
    pub destroyed: Vec<usize>,
    pub damaged: Vec<usize>,
    /// Of the land's, destroyed.
    pub homes: Vec<u32>,
}

impl Impacts {
    pub fn all(&self) -> &[Impact] {
        &self.0
    }

    pub fn note(&mut self, sim: &Sim, event: &Event) {
        if let EventKind::Impact { position_m, guided, target, miss_m, .. } = event.kind {
            self.0.push(Impact::new(sim, event.actor, position_m, guided, target.zip(miss_m)));
        } else if let EventKind::Destroyed(Cause::Bomb { by, .. }) = event.kind
            && let Some(impact) = self.last_of(by)
        {
            impact.destroyed.push(event.actor);
        } else if let EventKind::Damaged(Cause::Bomb { by, .. }) = event.kind
            && let Some(impact) = self.last_of(by)
        {
            impact.damaged.push(event.actor);
        } else if let EventKind::HomeLost { building, .. } = event.kind
            && let Some(impact) = self.last_of(event.actor)
        {
            impact.homes.push(building);
        }
    }

    fn last_of(&mut self, pilot: usize) -> Option<&mut Impact> {
        self.0.iter_mut().rfind(|impact| impact.pilot == pilot)
    }
}

impl Impact {
    fn new(sim: &Sim, pilot: usize, at_m: Vec3, guided: bool, aim: Option<(usize, f64)>) -> Self {
        let (actors, percept) = (&sim.setup().actors, sim.percept(pilot));
        let is_at_the_spot = percept.laser.is_some_and(|laser| laser.firing)
            && percept.cockpit.as_ref().is_some_and(|cockpit| {
                horizontal_m(cockpit.flir.aim.position_at(percept.time_s) - at_m) < SAME_PLACE_M
            });
        let is_wide = aim.is_some_and(|(_, miss_m)| miss_m > SAME_PLACE_M);
        let bystander = aim.and_then(|(target, miss_m)| {
            let is_spared = |&other: &usize| {
                other != target
                    && !percept.brief.side.opposes(actors[other].brief.side)
                    && sim.status(other) != Status::Destroyed
            };
            let apart_m = |other| (other, (sim.position_m(other) - sim.position_m(target)).norm());
            let near = (0..actors.len()).filter(is_spared).map(apart_m).filter(|it| it.1 < miss_m);
            near.min_by(|one, other| one.1.total_cmp(&other.1))
        });
        let areas = percept.brief.no_strike.iter();
        let areas = areas.filter(|area| horizontal_m(area.centre_m - at_m) <= area.radius_m);
        Self {
            pilot,
            guided,
            guidance: (percept.cockpit.as_ref().and_then(|it| it.stores.last_release))
                .map_or(Delivery::Laser, |release| release.guidance),
            aim,
            was_steered_away: guided && is_wide && is_at_the_spot,
            bystander,
            areas: areas.map(|area| area.name.clone()).collect(),
            destroyed: Vec::new(),
            damaged: Vec::new(),
            homes: Vec::new(),
        }
    }
}
