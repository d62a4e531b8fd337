//! What someone on foot has learnt of the buildings round it, and where it is in cover.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::geo::{Vec2, Vec3};
use crate::seat::{Class, Percept};
use crate::terrain::land::{Beam, Bounds, Cover};

const EYE_M: f64 = 1.5;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Streets {
    /// The buildings that it has seen.
    pub known: BTreeSet<u32>,
    looked_from_m: Option<Vec2>,
}

impl Streets {
    pub fn look(&mut self, percept: &Percept) {
        let (terrain, conduct) = (&percept.brief.terrain, &percept.brief.conduct.crew.streets);
        let (here_m, land) = (percept.own.position_m, terrain.land());
        if self.looked_from_m.is_some_and(|it| (it - here_m.xy()).norm() < conduct.look_again_m) {
            return;
        }
        self.looked_from_m = Some(here_m.xy());
        let mut near = land.buildings_in(Bounds::round(here_m.xy(), conduct.seen_m));
        near.retain(|number| !self.known.contains(number));
        self.known.extend(near.into_iter().filter(|&number| {
            let wall_m = land.building(number).outline.nearest_m(here_m.xy());
            let outside_m = wall_m + (here_m.xy() - wall_m).cap_magnitude(0.5);
            let [from_m, to_m] =
                [here_m, terrain.on_ground(outside_m)].map(|it| it + Vec3::z() * EYE_M);
            (wall_m - here_m.xy()).norm() < conduct.seen_m
                && terrain.is_clear(from_m, to_m, Beam::Eyes)
        }));
    }

    /// From a leg to the nearest wall that it knows of, if that is within reach.
    pub fn wall_m(&self, percept: &Percept, leg_m: [Vec2; 2], reach_m: f64) -> Option<f64> {
        let land = (!self.known.is_empty()).then(|| percept.brief.terrain.land())?;
        Some(land.nearest_building(leg_m, reach_m, |number, _| self.known.contains(&number))?.1)
    }

    pub fn is_beside_wall(&self, percept: &Percept, at_m: Vec2) -> bool {
        self.wall_m(percept, [at_m; 2], percept.brief.conduct.crew.streets.wall_m).is_some()
    }

    /// What a metre there is worth. `None` too near a wall to walk.
    pub fn effort(&self, percept: &Percept, at_m: Vec2) -> Option<f64> {
        let conduct = &percept.brief.conduct.crew.streets;
        match self.wall_m(percept, [at_m; 2], conduct.wall_m - 1.0) {
            Some(wall_m) => (wall_m > 0.8).then_some(1.0),
            None if percept.brief.terrain.land().ground(at_m) == Cover::Forest => Some(1.0),
            None => Some(conduct.open_factor.max(1.0)),
        }
    }

    pub fn sees_comrade_crossing(&self, percept: &Percept) -> bool {
        let conduct = &percept.brief.conduct.crew;
        percept.contacts.iter().any(|other| {
            let at_m = other.fix.position_at(percept.time_s).xy();
            other.seen.class() == Class::Person
                && other.seen.side() == Some(percept.brief.side)
                && other.fix.is_moving()
                && percept.time_s - other.fix.time_s < conduct.fleeing.seen_s
                && (at_m - percept.own.position_m.xy()).norm() < conduct.streets.covered_m
                && (self.wall_m(percept, [at_m; 2], conduct.streets.street_m))
                    .is_some_and(|wall_m| wall_m > conduct.streets.wall_m)
        })
    }
}
