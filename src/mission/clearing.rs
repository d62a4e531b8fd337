//! Made-up land gives way to a mission's own routes, posts and runways. Clearing it a second time
//! changes nothing, so a recording need hold only what was left.

use std::sync::Arc;

use super::models::ClearingModel;
use super::setup::{Actor, Trigger};
use super::vicinity::{Vicinity, haunts_m};
use crate::geo::{Vec2, level_direction};
use crate::seat::{Duty, Going, Runway, Side};
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Features, Line, LineKind, in_steps_m};

const SQUARE_M: f64 = 150.0;

/// Before any route is found, since it can take a road away.
pub fn for_runways<'a>(
    terrain: &mut Arc<Terrain>,
    model: &ClearingModel,
    runways: impl Iterator<Item = &'a Runway>,
) {
    let (mut strips, mut fields) = (Vicinity::new(SQUARE_M), Vicinity::new(SQUARE_M));
    for runway in runways {
        let (from_m, way) = (runway.threshold_m.xy(), level_direction(runway.heading_rad).xy());
        let to_m = from_m + way * runway.length_m;
        strips.add(&[from_m, to_m], model.runway_m);
        fields
            .add(&[from_m - way * model.approach_m, to_m + way * model.approach_m], model.runway_m);
    }
    let is_on = |it: &Line| {
        strips.meets(&it.bounds) && it.legs_m().any(|leg_m| strips.meets(&Bounds::of(leg_m)))
    };
    let land = terrain.land().features();
    let is_clear = !land.lines.iter().any(is_on)
        && !land.areas.iter().any(|it| fields.meets(&it.outline.bounds))
        && !land.buildings.iter().any(|it| fields.meets(&it.outline.bounds));
    if !is_clear {
        change(terrain, |land| {
            land.lines.retain(|it| !is_on(it));
            remove(land, &fields, &fields);
        });
    }
}

/// A route by road is the land's own, and is left as it is.
pub fn for_units(
    terrain: &mut Arc<Terrain>,
    model: &ClearingModel,
    actors: &[Actor],
    triggers: &[Trigger],
) {
    let is_by_road = |duty: &Duty| matches!(duty, Duty::Crew(crew) if crew.going == Going::Road);
    let haunts = haunts_m(actors).map(|(leader, line_m)| (&leader.brief, line_m));
    let diversions =
        triggers.iter().filter_map(|it| it.orders.first()).filter_map(|(member, brief)| {
            let Duty::Crew(crew) = &brief.duty else { return None };
            // It makes straight for the new route from wherever it is on the old.
            let start_m = actors[*member].position_m.xy();
            Some((brief, [vec![start_m], crew.whole_route_m()].concat()))
        });
    let haunts = Vec::from_iter(haunts.chain(diversions).filter(|it| !is_by_road(&it.0.duty)));
    let [mut trees, mut homes, mut fords] = [(); 3].map(|()| Vicinity::new(SQUARE_M));
    for (brief, line_m) in &haunts {
        let may_be_attacked = matches!(brief.duty, Duty::Crew(_)) && brief.side != Side::Neutral;
        trees.add(line_m, model.trees_m);
        homes.add(line_m, if may_be_attacked { model.homes_m } else { model.standing_m });
        fords.add(line_m, model.trees_m);
    }
    let places_m = haunts.iter().flat_map(|(_, line_m)| in_steps_m(line_m, SQUARE_M));
    let mut places =
        Vec::from_iter(places_m.map(|at_m| (at_m / SQUARE_M).map(|it| it.round() as i32)));
    places.sort_unstable_by_key(|at| [at.x, at.y]);
    places.dedup();
    for (_, post_m) in haunts.iter().filter(|it| matches!(it.0.duty, Duty::Jtac(_))) {
        let places_m = places.iter().map(|at| -> Vec2 { at.cast() * SQUARE_M });
        for at_m in places_m.filter(|at_m| (at_m - post_m[0]).norm() < model.sight_m) {
            trees.add(&[post_m[0], at_m], SQUARE_M / 3.0);
            homes.add(&[post_m[0], at_m], 0.0);
        }
    }
    change(terrain, |land| {
        remove(land, &trees, &homes);
        for line in land.lines.iter_mut().filter(|it| it.kind == LineKind::River) {
            line.kind = if fords.meets(&line.bounds) { LineKind::Stream } else { line.kind };
        }
    });
}

fn remove(land: &mut Features, trees: &Vicinity, homes: &Vicinity) {
    land.areas.retain(|it| it.is_drawn || !trees.meets(&it.outline.bounds));
    land.buildings.retain(|it| it.is_drawn || !homes.meets(&it.outline.bounds));
    land.sanctuaries.retain(|it| !homes.meets(&Bounds::round(it.centre_m, it.radius_m)));
}

fn change(terrain: &mut Arc<Terrain>, change: impl FnOnce(&mut Features)) {
    *terrain =
        Arc::new(terrain.with_land(terrain.land().changed(change).into(), *terrain.canopy()));
}
