//! The roads as a graph, and routes along them.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;

use super::Land;
use super::features::{Features, Level, Line, LineKind};
use super::landmarks::{self, Mark};
use super::shape::{GRAIN_M, nearest_on_m};
use super::way_round::whole_cm;
use crate::geo::{Vec2, Vec3};
use crate::terrain::thinned;

/// A route is kept this near the middle of its road.
const STRAY_M: f64 = 0.75;
/// A tunnel is not what is meant by a place, unless it is this much nearer than any other road.
const UNDERGROUND_M: f64 = 50.0;

/// One end of a leg, as seen from the other.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: u32,
    /// Counted among the roads alone.
    pub road: u32,
    pub kind: LineKind,
    pub level: Level,
}

/// A node for each point, which roads that meet there share.
pub struct Graph {
    pub points_m: Vec<Vec3>,
    /// Each road's nodes.
    pub roads: Vec<Vec<u32>>,
    numbers: FxHashMap<[i32; 2], u32>,
    /// Each node's follow the one before's.
    links: Vec<Link>,
    starts: Vec<u32>,
}

pub struct Network {
    graph: Graph,
    /// For each node, the first that can be reached from it.
    islands: Vec<u32>,
    pub marks: Vec<Mark>,
}

/// With the index of the waypoint at fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoWay {
    NoRoadNear(usize),
    /// No road that is near it joins one that is near those before it.
    Unjoined(usize),
}

fn key(point_m: &Vec3) -> [i32; 2] {
    [point_m.x, point_m.y].map(|it| (it / GRAIN_M) as i32)
}

impl Graph {
    pub fn new<'a>(roads: impl Iterator<Item = &'a Line>) -> Self {
        let (mut numbers, mut points_m) = (FxHashMap::default(), Vec::new());
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        for (road, line) in (0..).zip(roads) {
            let nodes = Vec::from_iter(line.points_m.iter().map(|point_m| {
                *numbers.entry(key(point_m)).or_insert_with(|| {
                    points_m.push(*point_m);
                    points_m.len() as u32 - 1
                })
            }));
            let link = |to| Link { to, road, kind: line.kind, level: line.level };
            ends.extend(nodes.array_windows().flat_map(|&[a, b]| [(a, link(b)), (b, link(a))]));
            all.push(nodes);
        }
        ends.sort_by_key(|(from, _)| *from);
        let mut starts = vec![0; points_m.len() + 1];
        ends.iter().for_each(|(from, _)| starts[*from as usize + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        Self {
            points_m,
            numbers,
            roads: all,
            links: ends.into_iter().map(|it| it.1).collect(),
            starts,
        }
    }

    pub fn links(&self, node: u32) -> &[Link] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.points_m.len() as u32
    }

    pub fn place_m(&self, node: u32) -> Vec2 {
        self.points_m[node as usize].xy()
    }

    fn islands(&self) -> Vec<u32> {
        let mut islands = vec![u32::MAX; self.points_m.len()];
        for first in self.nodes() {
            let mut waiting = vec![first];
            while let Some(node) = waiting.pop() {
                if islands[node as usize] == u32::MAX {
                    islands[node as usize] = first;
                    waiting.extend(self.links(node).iter().map(|link| link.to));
                }
            }
        }
        islands
    }
}

impl Network {
    pub fn new(land: &Features) -> Self {
        let graph = Graph::new(land.roads());
        Self { islands: graph.islands(), marks: landmarks::find(land, &graph), graph }
    }

    /// The nearest node of each island that comes within reach, with how far off it is.
    fn ways_in(&self, point_m: Vec2, reach_m: f64) -> FxHashMap<u32, (f64, u32)> {
        let (graph, mut nearest) = (&self.graph, FxHashMap::default());
        for node in graph.nodes().filter(|&it| (graph.place_m(it) - point_m).amax() <= reach_m) {
            let apart_m = (graph.place_m(node) - point_m).norm();
            let is_underground = graph.links(node).iter().all(|it| it.level == Level::Tunnel);
            let way_in = (apart_m + f64::from(is_underground) * UNDERGROUND_M, node);
            if apart_m <= reach_m {
                let best = nearest.entry(self.islands[node as usize]).or_insert(way_in);
                *best = if way_in < *best { way_in } else { *best };
            }
        }
        nearest
    }

    /// A node near each waypoint, all on whichever island is nearest to them on the whole.
    fn stops(&self, waypoints_m: &[Vec2], reach_m: f64) -> Result<Vec<u32>, NoWay> {
        let mut islands: Vec<(u32, f64, Vec<u32>)> = Vec::new();
        for (index, &point_m) in waypoints_m.iter().enumerate() {
            let ways_in = self.ways_in(point_m, reach_m);
            if ways_in.is_empty() {
                return Err(NoWay::NoRoadNear(index));
            } else if index == 0 {
                islands.extend(ways_in.keys().map(|&island| (island, 0.0, Vec::new())));
            }
            islands.retain_mut(|(island, total_m, stops)| {
                let way_in = ways_in.get(island);
                way_in.inspect(|it| *total_m += it.0).inspect(|it| stops.push(it.1)).is_some()
            });
            islands.first().ok_or(NoWay::Unjoined(index))?;
        }
        let best = islands.into_iter().min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        Ok(best.map(|it| it.2).unwrap_or_default())
    }

    fn path(&self, [from, to]: [u32; 2], blocks_m: &[Vec3], block_m: f64) -> Option<Vec<u32>> {
        let graph = &self.graph;
        let onward = |&node: &u32| {
            graph.links(node).iter().filter_map(move |link| {
                let leg_m = [node, link.to].map(|it| graph.place_m(it));
                let is_blocked = blocks_m.iter().any(|at_m| {
                    let on_m = nearest_on_m(leg_m, at_m.xy());
                    (on_m - at_m.xy()).norm() < block_m
                        && (graph.points_m[node as usize].z - at_m.z).abs() < 2.0 * block_m
                });
                let effort = match link.kind {
                    LineKind::MainRoad => 1.0,
                    LineKind::Street => 1.4,
                    LineKind::Lane | LineKind::River | LineKind::Stream => 2.5,
                };
                (!is_blocked).then(|| (link.to, whole_cm((leg_m[1] - leg_m[0]).norm() * effort)))
            })
        };
        let left = |&node: &u32| whole_cm((graph.place_m(to) - graph.place_m(node)).norm());
        Some(astar(&from, onward, left, |&node| node == to)?.0)
    }
}

impl Land {
    /// The road that someone is driving along, from abreast of it and for `length_m` at least, or
    /// to its end. At a junction it takes the straightest of the greater roads.
    pub fn road_ahead_m(
        &self,
        at_m: Vec3,
        way: Vec2,
        reach_m: f64,
        length_m: f64,
    ) -> Option<Vec<Vec3>> {
        const LEAST_COSINE: f64 = 0.7;
        let along = |&[line, point]: &[u32; 2]| {
            let (road, on_m, apart_m) = self.beside([line, point], at_m.xy());
            let ends_m = (apart_m < reach_m)
                .then(|| [point, point + 1].map(|it| road.points_m[it as usize]))?;
            let cosine = (ends_m[1] - ends_m[0]).xy().normalize().dot(&way);
            let ends_m = if cosine < 0.0 { [ends_m[1], ends_m[0]] } else { ends_m };
            (cosine.abs() > LEAST_COSINE).then_some((
                apart_m + (on_m.z - at_m.z).abs(),
                on_m,
                ends_m,
            ))
        };
        let legs = self.tile(at_m.xy())?.legs.iter().filter_map(along);
        let (_, on_m, ends_m) = legs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let graph = &self.network().graph;
        let [mut from, mut to] = ends_m.map(|end_m| graph.numbers[&key(&end_m)]);
        let (mut ahead_m, mut left_m) =
            (vec![on_m, ends_m[1]], length_m - (ends_m[1] - on_m).xy().norm());
        while left_m > 0.0 {
            let leg_m = |link: &Link| graph.place_m(link.to) - graph.place_m(to);
            let appeal = |link: &&Link| {
                let way = (graph.place_m(to) - graph.place_m(from)).normalize();
                leg_m(link).normalize().dot(&way) - f64::from(link.kind as u8)
            };
            let onward = graph.links(to).iter().filter(|link| link.to != from);
            let Some(next) = onward.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else { break };
            left_m -= leg_m(next).norm();
            (from, to) = (to, next.to);
            ahead_m.push(graph.points_m[to as usize]);
        }
        Some(ahead_m)
    }

    /// From the road nearest to the first waypoint, past each of the others. Main roads are
    /// preferred, and one-way streets are driven either way.
    pub fn route_m(&self, waypoints_m: &[Vec2], reach_m: f64) -> Result<Vec<Vec2>, NoWay> {
        self.route_avoiding_m(waypoints_m, reach_m, &[], 0.0)
    }

    /// The same, by no road that comes within `block_m` of one of `blocks_m`.
    pub fn route_avoiding_m(
        &self,
        waypoints_m: &[Vec2],
        reach_m: f64,
        blocks_m: &[Vec3],
        block_m: f64,
    ) -> Result<Vec<Vec2>, NoWay> {
        let network = self.network();
        let stops = network.stops(waypoints_m, reach_m)?;
        let mut route_m = Vec::from_iter(stops.first().map(|&it| network.graph.place_m(it)));
        for (index, &ends) in stops.array_windows().enumerate() {
            let path = network.path(ends, blocks_m, block_m).ok_or(NoWay::Unjoined(index + 1))?;
            let line_m = Vec::from_iter(path.into_iter().map(|node| network.graph.place_m(node)));
            route_m.extend(thinned(&line_m, STRAY_M).into_iter().skip(1).map(|at| line_m[at]));
        }
        Ok(route_m)
    }
}
