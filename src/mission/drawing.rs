//! `[roads]`, `[buildings]`, `[forests]` and `[vacant]`: what a mission changes of the land.

use std::sync::Arc;

use super::built::{each, sound};
use super::course;
use super::file::{BuildingTable, ForestTable, MissionFile, RoadTable};
use super::key::Key;
use super::site::Site;
use super::sources::Shelf;
use crate::geo::{Vec2, level_direction};
use crate::terrain::land::{
    Area, Bounds, Building, Cover, LEG_M, Level, Line, LineKind, Polygon, in_steps_m, lay_roads,
    rounded_m,
};

/// A drawn road joins any other that is this near one of its positions.
const JOINING_M: f64 = 30.0;
const LONGEST_ROAD_KM: f64 = 500.0;

pub fn draw(site: &mut Site, shelf: &mut Shelf, root: &Key, file: &MissionFile) {
    let roads = sound(each(root, "roads", &file.roads, |key, it| road(site, shelf, key, it)));
    let forests =
        sound(each(root, "forests", &file.forests, |key, it| forest(site, shelf, key, it)));
    let buildings =
        sound(each(root, "buildings", &file.buildings, |key, it| building(site, key, it)));
    let vacant = sound(each(root, "vacant", &file.vacant, |key, it| site.circle(key, it)));
    if roads.len() + forests.len() + buildings.len() + vacant.len() == 0 {
        return;
    }
    let mut lines = joined(site, roads);
    lay_roads(&site.terrain, &mut lines);
    let is_vacant =
        |at_m: Vec2| vacant.iter().any(|it| (it.centre_m.xy() - at_m).norm() <= it.radius_m);
    let land = site.terrain.land().changed(|land| {
        land.lines.extend(lines);
        land.areas.extend(forests);
        land.buildings.extend(buildings);
        for building in &mut land.buildings {
            building.is_home &= !is_vacant(building.outline.bounds.centre_m());
        }
    });
    site.terrain = Arc::new(site.terrain.with_land(land.into(), *site.terrain.canopy()));
}

/// With the positions that it was drawn through.
fn road(site: &Site, shelf: &mut Shelf, key: &Key, table: &RoadTable) -> Option<(Line, Vec<Vec2>)> {
    key.require("line", "[\"Alpha\", \"Bravo\"]");
    let width_m = key.number("width_m", table.width_m, 2.0..=60.0).unwrap_or(6.0);
    let given_m =
        course::of(site, shelf, &key.child("line"), table.line.as_ref()?, false)?.points_m;
    let length_km =
        given_m.array_windows().map(|[from, to]| (to - from).norm()).sum::<f64>() / 1000.0;
    let message = format!("{length_km:.0} km is past the limit of {LONGEST_ROAD_KM}");
    key.child("line").check(length_km <= LONGEST_ROAD_KM, message, "shorten it")?;
    let points_m = in_steps_m(&given_m, LEG_M).map(|at_m| at_m.push(0.0));
    let line = Line {
        width_m: rounded_m(width_m),
        level: table.level.map(|word| word.0).unwrap_or_default(),
        is_drawn: true,
        ..Line::new(key.name().trim().into(), LineKind::Street, points_m)
    };
    Some((line, given_m))
}

/// The roads, and a short link wherever one comes near another.
fn joined(site: &Site, roads: Vec<(Line, Vec<Vec2>)>) -> Vec<Line> {
    let mut links = Vec::new();
    for (index, (_, given_m)) in roads.iter().enumerate() {
        for from_m in given_m.iter().map(|it| it.map(rounded_m)) {
            let mapped = site.terrain.land().nearest_road(from_m, JOINING_M).map(|it| it.0);
            let drawn = roads.iter().enumerate().filter(|it| it.0 != index).map(|it| &it.1.0);
            let near = drawn.filter(|it| it.bounds.meets(&Bounds::round(from_m, JOINING_M)));
            for other in mapped.into_iter().chain(near) {
                // A bridge or a tunnel is joined only at its ends.
                let step =
                    if other.level == Level::Ground { 1 } else { other.points_m.len().max(2) - 1 };
                let apart_m = |it: &Vec2| (it - from_m).norm();
                let points_m = other.points_m.iter().step_by(step).map(|it| it.xy());
                let to_m = points_m.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
                links.extend(to_m.filter(|it| *it != from_m && apart_m(it) <= JOINING_M).map(
                    |to_m| {
                        let ends_m = [from_m, to_m].map(|it| it.push(0.0));
                        Line { is_drawn: true, ..Line::new("".into(), LineKind::Lane, ends_m) }
                    },
                ));
            }
        }
    }
    roads.into_iter().map(|road| road.0).chain(links).collect()
}

fn forest(site: &Site, shelf: &mut Shelf, key: &Key, table: &ForestTable) -> Option<Area> {
    key.require("outline", "[\"Alpha\", \"Bravo\", \"Charlie\"]");
    let (name, key) = (key.name().trim().into(), key.child("outline"));
    let mut ring_m = course::of(site, shelf, &key, table.outline.as_ref()?, true)?.points_m;
    ring_m.truncate(ring_m.len() - usize::from(ring_m.first() == ring_m.last()));
    let outline = Polygon::new([ring_m]);
    let help = "give three corners or more, in order round its edge";
    key.check(outline.is_sound(), "this encloses nothing, or crosses itself", help)?;
    Some(Area { name, cover: Cover::Forest, outline, is_drawn: true })
}

fn building(site: &Site, key: &Key, table: &BuildingTable) -> Option<Building> {
    key.require("at", "[44.25, -71.48]");
    let side_m = |name, given, usual_m| key.number(name, given, 1.0..=1_000.0).unwrap_or(usual_m);
    let sides_m = [side_m("length_m", table.length_m, 12.0), side_m("width_m", table.width_m, 8.0)];
    let height_m = side_m("height_m", table.height_m, Building::USUAL_HEIGHT_M);
    let heading_deg = key.number("heading_deg", table.heading_deg, 0.0..=360.0).unwrap_or(0.0);
    let at_m = site.ground_point(&key.child("at"), table.at.as_ref()?)?;
    let along = level_direction(site.bearing_rad(heading_deg, at_m)).xy();
    let outline = Polygon::rectangle(at_m, along, sides_m);
    let building = Building::home(&site.terrain, key.name().trim().into(), outline, height_m);
    Some(Building { is_home: table.home.unwrap_or(true), is_drawn: true, ..building })
}
