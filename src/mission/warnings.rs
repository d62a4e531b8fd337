//! What is allowed in a mission, but is unlikely to be meant.

use super::key::Key;
use super::names::find_name;
use super::setup::{Actor, Platform, Setup};
use super::vicinity::haunts_m;
use crate::geo::{Vec2, Vec3};
use crate::problem::Problem;
use crate::seat::{Duty, Going, Rulebook, Task};
use crate::terrain::land::{Beam, Underfoot};

/// The height at which a vehicle is looked for.
pub const TARGET_HEIGHT_M: f64 = 2.0;
/// A task gives its route only roughly.
const ROAD_NEAR_M: f64 = 20.0;
const MOST_WALKED_M: f64 = 30_000.0;
const MOST_SAMPLES: f64 = 2_000.0;

pub fn of(setup: &Setup, root: &Key) -> Vec<Problem> {
    let jtacs = root.child("jtacs");
    let written = jtacs.value().and_then(|value| value.as_table());
    let names: Vec<&str> =
        written.iter().flat_map(|table| table.keys()).map(|key| &**key.get_ref()).collect();
    let warning = |actor: &Actor| {
        let (message, help) = blindness(setup, actor)?;
        let name = find_name(&actor.brief.callsign, names.iter().map(|name| (*name, name)))?;
        Some(jtacs.child(name).child("at").problem(message).suggest(help))
    };
    let mut warnings = Vec::from_iter(setup.actors.iter().filter_map(warning));
    warnings.extend(haunts_m(&setup.actors).filter_map(|(leader, _)| obstacle(root, leader)));
    for warning in setup.actors.iter().flat_map(|it| &it.rules).flat_map(Rulebook::warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }
    warnings
}

/// The first thing that bars a group's route, or that it stands in.
fn obstacle(root: &Key, leader: &Actor) -> Option<Problem> {
    let Duty::Crew(crew) = &leader.brief.duty else { return None };
    let (terrain, gait) = (&leader.brief.terrain, crew.gait(&leader.brief.conduct));
    let start = terrain.stance(leader.position_m.xy(), leader.position_m.z);
    let name = &leader.brief.unit.group;
    if let (Underfoot::Water | Underfoot::Building(_), true) =
        (start.on, leader.stands_on_the_ground())
    {
        let what =
            if start.on == Underfoot::Water { "water" } else { "a building, which hides it" };
        return Some(
            leader.key(root).problem(format!("{name} starts in {what}")).suggest("move it"),
        );
    }
    let (land, is_by_road) = (terrain.land(), crew.going == Going::Road);
    (!is_by_road || land.has_drawn_buildings()).then_some(())?;
    let mut ahead_m = crew.route_m.iter().skip(crew.next_point);
    let mut left_m = MOST_WALKED_M;
    let stop = ahead_m.try_fold(start, |here, to_m| {
        left_m -= (to_m - here.at_m.xy()).norm();
        if left_m > 0.0 { terrain.walk(here, *to_m, &gait).map_err(Some) } else { Err(None) }
    });
    let stop_m = stop.err()??.at_m.xy();
    (!is_by_road || land.is_by_drawn_building(stop_m)).then_some(())?;
    let place = terrain.map().lat_lon(stop_m);
    let message = format!(
        "water, a building or steep ground bars {name}'s route at {:.5}, {:.5}, so it will look for a way round",
        place.lat_deg, place.lon_deg
    );
    let help = if is_by_road { "move the building" } else { "move the route, or go by_road" };
    Some(leader.key(root).child("route").problem(message).suggest(help))
}

/// Why a JTAC that stands still will never identify its target group, and the remedy.
fn blindness(setup: &Setup, actor: &Actor) -> Option<(String, &'static str)> {
    let (Duty::Jtac(jtac), Platform::Unit) = (&actor.brief.duty, &actor.platform) else {
        return None;
    };
    let task = jtac.task.as_ref()?;
    let group = &task.group;
    let what = if task.moving { format!("{group}'s route") } else { group.to_string() };
    let name = &actor.brief.callsign;
    let eye_m =
        actor.position_m + Vec3::z() * setup.models.sight.eye_height_share * actor.model.size_m[2];
    // A size among the model constants may have been refused.
    (eye_m.z.abs() < 1e7).then_some(())?;
    let terrain = &setup.terrain;
    let on_road_m = |at_m| terrain.land().nearest_road(at_m, ROAD_NEAR_M).map(|(_, on_m)| on_m);
    let targets_m = samples_m(task).map(|at_m| on_road_m(at_m).unwrap_or(terrain.on_ground(at_m)));
    let targets_m = targets_m.map(|at_m| at_m + Vec3::z() * TARGET_HEIGHT_M);
    let mut over_ground = targets_m.filter(|at_m| terrain.line_of_sight(eye_m, *at_m)).peekable();
    let screen =
        if over_ground.peek().is_some() { "trees or buildings are" } else { "the ground is" };
    let seen_m = over_ground
        .filter(|at_m| terrain.screen(eye_m, *at_m, Beam::Eyes).is_none())
        .map(|at_m| (at_m - eye_m).norm())
        .min_by(f64::total_cmp);
    let reach_m = setup.models.eyes.jtac.identify_m;
    match seen_m {
        None => Some((
            format!("{name} can see none of {what}: {screen} in the way"),
            "move the JTAC to higher ground; `talkon edit` shades what it can see",
        )),
        Some(range_m) if range_m > reach_m => Some((
            format!(
                "{name} can see none of {what} nearer than {range_m:.0} m, and identifies a \
                 vehicle out to {reach_m:.0} m"
            ),
            "move the JTAC nearer",
        )),
        Some(_) => None,
    }
}

fn samples_m(task: &Task) -> impl Iterator<Item = Vec2> {
    let legs = task.route_m.array_windows();
    let length_m: f64 = legs.clone().map(|[from_m, to_m]| (to_m - from_m).norm()).sum();
    let step_m = (length_m / MOST_SAMPLES).max(25.0);
    legs.flat_map(move |[from_m, to_m]| {
        let steps = ((to_m - from_m).norm() / step_m) as u32 + 1;
        (0..=steps).map(move |step| from_m.lerp(to_m, f64::from(step) / f64::from(steps)))
    })
}
