//! The last step of building a mission: it is put on its land as that finally is.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::setup::{Actor, Platform, Trigger};
use super::vicinity::Vicinity;
use crate::seat::{Duty, Going, NoStrike};
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Sanctuary};

/// A column's start is within this of its road's middle.
const ON_ROAD_M: f64 = 2.0;

/// The actors from `first_civilian` on are passers-by.
pub fn settle(
    backdrop: &Backdrop,
    actors: &mut [Actor],
    first_civilian: usize,
    triggers: &mut [Trigger],
) {
    let terrain = &backdrop.site.terrain;
    let sanctuaries = sanctuaries(backdrop, &actors[..first_civilian]);
    let given = actors.first().into_iter().flat_map(|it| it.brief.no_strike.iter().cloned());
    let no_strike: Arc<[NoStrike]> = given.chain(sanctuaries).collect();
    let orders = triggers.iter_mut().flat_map(|it| &mut it.orders).map(|(_, brief)| brief);
    for brief in actors.iter_mut().map(|it| &mut it.brief).chain(orders) {
        (brief.terrain, brief.no_strike) = (Arc::clone(terrain), Arc::clone(&no_strike));
    }
    for actor in actors.iter_mut().filter(|it| it.stands_on_the_ground()) {
        actor.position_m.z = start_height_m(terrain, actor);
    }
    for index in 0..actors.len() {
        if let Platform::Passenger { of } = actors[index].platform {
            actors[index].position_m = actors[of].position_m;
        }
    }
}

/// A post goes on top of whatever is there, and a route by road may start in a tunnel.
fn start_height_m(terrain: &Terrain, actor: &Actor) -> f64 {
    let at_m = actor.position_m.xy();
    let Duty::Crew(crew) = &actor.brief.duty else { return terrain.surface_m(at_m).z };
    let road = terrain.land().nearest_road(at_m, ON_ROAD_M).filter(|_| crew.going == Going::Road);
    let top_m =
        terrain.land().building_at(at_m).map_or(terrain.surface_m(at_m).z, |_| actor.position_m.z);
    terrain.stance(at_m, road.map_or(top_m, |(_, on_m)| on_m.z)).at_m.z
}

/// Only those near the mission's ground units, since a map may have thousands.
fn sanctuaries(backdrop: &Backdrop, actors: &[Actor]) -> Vec<NoStrike> {
    let (terrain, model) = (&backdrop.site.terrain, &backdrop.models.land);
    let all = &terrain.land().features().sanctuaries;
    let near = Vicinity::of(if all.is_empty() { &[] } else { actors }, model.sanctuaries_briefed_m);
    let near = all.iter().filter(|it| near.meets(&Bounds::round(it.centre_m, 0.0)));
    let area = |it: &Sanctuary| NoStrike {
        name: it.name.clone(),
        centre_m: terrain.on_ground(it.centre_m),
        radius_m: it.radius_m + model.sanctuary_margin_m,
    };
    near.map(area).collect()
}
