//! Turns what was gathered into features, and counts them.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::gather::Gathered;
use super::tags::Meaning;
use super::window::{Spot, Window};
use crate::geo::Vec2;
use crate::terrain::land::{
    Area, Bounds, Building, Cover, Features, LEG_M, Level, Line, Polygon, Sanctuary, Settlement,
    in_steps_m, lay_roads, rounded_m,
};

/// For a school or the like that is mapped as a point.
const POINT_RADIUS_M: f64 = 15.0;

/// What a map has on the terrain, as its file counts them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Census {
    pub roads: usize,
    pub road_km: f64,
    pub bridges: usize,
    pub tunnels: usize,
    pub buildings: usize,
    pub forests: usize,
    pub water_areas: usize,
    pub watercourses: usize,
    pub settlements: usize,
    pub no_strike_areas: usize,
    /// They do not close, or they cross themselves.
    pub broken_polygons: usize,
    /// Of relations, so that those were skipped.
    pub missing_ways: usize,
    /// Of ways. A road is cut at one, and an outline is skipped.
    pub missing_nodes: usize,
}

struct Survey<'a> {
    all: &'a Gathered,
    window: &'a Window<'a>,
    land: Features,
    census: Census,
}

pub fn features(mut all: Gathered, window: &Window) -> (Features, Census) {
    // The same map gives the same land, in whichever form and order it comes.
    all.ways.sort_by_key(|way| way.0);
    all.ways.dedup_by_key(|way| way.0);
    all.relations.sort_by(|a, b| a.1.cmp(&b.1));
    all.marked_nodes.sort_by_key(|node| node.1);
    let mut survey =
        Survey { all: &all, window, land: Features::default(), census: Census::default() };
    for (_, meaning, part) in &all.ways {
        let nodes = all.corners(part);
        survey.add_line(meaning, nodes);
        if meaning.is_area() && (meaning.line.is_none() || nodes.first() == nodes.last()) {
            survey.add_area(meaning, vec![nodes]);
        }
    }
    for (meaning, ways) in &all.relations {
        let members = Vec::from_iter(ways.iter().filter_map(|way| all.member(*way)));
        match ways.len() - members.len() {
            0 => survey.add_area(meaning, members),
            missing if window.may_meet(survey.spots(members.concat()).flatten()) => {
                survey.census.missing_ways += missing
            }
            _ => {}
        }
    }
    for (meaning, spot) in &all.marked_nodes {
        let centre_m = window.point_m(*spot).map(rounded_m);
        survey.add_sanctuary(meaning, Bounds::round(centre_m, POINT_RADIUS_M));
        let (name, size) = (meaning.name.clone(), meaning.settlement);
        survey.census.settlements += usize::from(size.is_some());
        let named = size.filter(|_| !name.is_empty());
        survey.land.settlements.extend(named.map(|size| Settlement { name, size, centre_m }));
    }
    let Survey { mut land, census, .. } = survey;
    drop(all);
    lay_roads(window.terrain, &mut land.lines);
    (land, census)
}

impl Survey<'_> {
    fn spots(&self, nodes: Vec<i64>) -> impl Iterator<Item = Option<Spot>> {
        nodes.into_iter().map(|node| self.all.spot(node))
    }

    fn add_line(&mut self, meaning: &Meaning, nodes: &[i64]) {
        let Some((kind, level, width_m)) = meaning.line else { return };
        let spots = Vec::from_iter(self.spots(nodes.to_vec()));
        self.census.missing_nodes += spots.iter().filter(|it| it.is_none()).count();
        let (first, terrain) = (self.land.lines.len(), self.window.terrain);
        for known in spots.split(Option::is_none) {
            for line_m in self.window.clip_line_m(&Vec::from_iter(known.iter().flatten().copied()))
            {
                let points_m = in_steps_m(&line_m, LEG_M).map(|it| terrain.on_ground(it));
                let line = Line::new(meaning.name.clone(), kind, points_m);
                let line = Line { level, width_m: rounded_m(width_m.into()), ..line };
                self.land.lines.extend(Some(line).filter(|it| it.points_m.len() > 1));
            }
        }
        let (census, added) = (&mut self.census, &self.land.lines[first..]);
        if kind.is_road() && !added.is_empty() {
            census.roads += 1;
            census.road_km += added.iter().map(Line::length_m).sum::<f64>() / 1000.0;
            census.bridges += usize::from(level == Level::Bridge);
            census.tunnels += usize::from(level == Level::Tunnel);
        } else {
            census.watercourses += usize::from(!added.is_empty());
        }
    }

    fn add_area(&mut self, meaning: &Meaning, ways: Vec<&[i64]>) {
        if !self.window.may_meet(self.spots(ways.concat()).flatten()) {
            return;
        }
        let missing = self.spots(ways.concat()).filter(Option::is_none).count();
        self.census.missing_nodes += missing;
        let Some(rings) = rings(ways).filter(|_| missing == 0) else {
            return self.census.broken_polygons += 1;
        };
        let rings =
            Vec::from_iter(rings.into_iter().map(|it| Vec::from_iter(self.spots(it).flatten())));
        let flat = |ring: &Vec<Spot>| ring.iter().map(|it| Vec2::from(it.map(f64::from))).collect();
        if !Polygon::new(rings.iter().map(flat)).is_sound() {
            return self.census.broken_polygons += 1;
        }
        let rings_m = rings.iter().map(|ring| self.window.clip_ring_m(ring));
        let outline = Polygon::new(rings_m.filter(|ring_m| ring_m.len() > 2));
        if outline.rings_m.is_empty() {
            return;
        }
        self.add_sanctuary(meaning, outline.bounds);
        if let Some(cover) = meaning.cover {
            self.census.forests += usize::from(cover == Cover::Forest);
            self.census.water_areas += usize::from(cover == Cover::Water);
            let (name, outline) = (meaning.name.clone(), outline.clone());
            self.land.areas.push(Area { name, cover, outline, is_drawn: false });
        }
        if let Some(height_m) = meaning.building_m {
            self.census.buildings += 1;
            let (terrain, name) = (self.window.terrain, meaning.name.clone());
            self.land.buildings.push(Building::home(terrain, name, outline, height_m.into()));
        }
    }

    fn add_sanctuary(&mut self, meaning: &Meaning, bounds: Bounds) {
        let Some(kind) = meaning.sanctuary else { return };
        let name = if meaning.name.is_empty() { kind.into() } else { meaning.name.clone() };
        self.land.sanctuaries.push(Sanctuary::round(name, bounds));
        self.census.no_strike_areas += 1;
    }
}

/// Joins ways end to end. `None` if one is left open. No ring repeats its first node.
fn rings(ways: Vec<&[i64]>) -> Option<Vec<Vec<i64>>> {
    let mut ends: FxHashMap<i64, Vec<usize>> = FxHashMap::default();
    for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.first() != way.last()) {
        [way.first()?, way.last()?]
            .iter()
            .for_each(|end| ends.entry(**end).or_default().push(index));
    }
    let (mut is_used, mut rings) = (vec![false; ways.len()], Vec::new());
    for first in 0..ways.len() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut ring = ways[first].to_vec();
        while let Some(end) = ring.pop().filter(|end| Some(end) != ring.first()) {
            let next = *ends.get(&end)?.iter().find(|it| !is_used[**it])?;
            is_used[next] = true;
            match ways[next][0] == end {
                true => ring.extend(ways[next]),
                false => ring.extend(ways[next].iter().rev()),
            }
        }
        rings.push(ring);
    }
    Some(rings)
}
