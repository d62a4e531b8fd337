//! The places on a map that one person can point out to another.

use super::Land;
use super::features::{Features, Level, Line, LineKind};
use super::network::{Graph, Link};
use super::shape::{Bounds, nearest_on_m};
use crate::geo::{Vec2, Vec3};

/// Marks of one kind that are nearer than this look like one.
const SAME_M: f64 = 60.0;
/// A shorter tunnel is an archway, and a shorter bridge a culvert.
const SHORTEST_M: [f64; 2] = [60.0, 8.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Bridge,
    TunnelMouth,
    Junction,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub at_m: Vec3,
    /// Those of its roads, up to two.
    pub names: Vec<smol_str::SmolStr>,
}

pub fn find(land: &Features, graph: &Graph) -> Vec<Mark> {
    let roads = Vec::from_iter(land.roads());
    let mut marks = Vec::new();
    for node in graph.nodes() {
        let links = || graph.links(node).iter().filter(|it| it.kind != LineKind::Lane);
        let road = |link: &Link| roads[link.road as usize];
        let open = links().filter(|it| it.level != Level::Tunnel).count();
        let tunnel = links().find(|it| it.level == Level::Tunnel).map(road);
        let (kind, mut names) = match tunnel.filter(|it| open > 0 && it.length_m() > SHORTEST_M[0])
        {
            Some(tunnel) => (MarkKind::TunnelMouth, vec![tunnel.name.clone()]),
            None if open > 2 => {
                (MarkKind::Junction, links().map(|it| road(it).name.clone()).collect())
            }
            None => continue,
        };
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        names.truncate(2);
        marks.push(Mark { kind, at_m: graph.points_m[node as usize], names });
    }
    let bridges = roads.iter().filter(|it| it.level == Level::Bridge && it.kind != LineKind::Lane);
    marks.extend(bridges.filter(|it| it.length_m() > SHORTEST_M[1]).map(|bridge| {
        let [one_m, other_m] =
            [bridge.points_m.len() - 1, bridge.points_m.len()].map(|it| bridge.points_m[it / 2]);
        let names = Vec::from_iter(Some(bridge.name.clone()).filter(|it| !it.is_empty()));
        Mark { kind: MarkKind::Bridge, at_m: (one_m + other_m) / 2.0, names }
    }));
    marks.sort_by(|a, b| a.at_m.x.total_cmp(&b.at_m.x));
    let mut apart: Vec<Mark> = Vec::new();
    for mark in marks {
        let mut near = apart.iter().rev().take_while(|it| mark.at_m.x - it.at_m.x < SAME_M);
        if !near.any(|it| it.kind == mark.kind && (it.at_m - mark.at_m).xy().norm() < SAME_M) {
            apart.push(mark);
        }
    }
    apart
}

impl Land {
    pub fn marks_near(&self, point_m: Vec2, reach_m: f64) -> impl Iterator<Item = &Mark> + Clone {
        let marks = &self.network().marks;
        let first = marks.partition_point(|it| it.at_m.x < point_m.x - reach_m);
        let strip = marks[first..].iter().take_while(move |it| it.at_m.x <= point_m.x + reach_m);
        strip.filter(move |it| (it.at_m.xy() - point_m).norm() <= reach_m)
    }

    /// The others within reach that could be taken for it.
    pub fn look_alikes(&self, mark: &Mark, reach_m: f64) -> usize {
        self.marks_near(mark.at_m.xy(), reach_m).filter(|it| it.kind == mark.kind).count() - 1
    }

    /// The nearest of those in the open that will do, with its nearest leg.
    pub fn nearest_line(
        &self,
        point_m: Vec2,
        reach_m: f64,
        will_do: impl Fn(&Line) -> bool,
    ) -> Option<(&Line, [Vec2; 2])> {
        let round = Bounds::round(point_m, reach_m);
        let near = self.features.lines.iter().filter(|it| it.bounds.meets(&round));
        let near = near.filter(|it| it.level != Level::Tunnel && will_do(it));
        let legs = near.flat_map(|line| line.legs_m().map(move |leg_m| (line, leg_m)));
        let measured = legs.map(|it| ((nearest_on_m(it.1, point_m) - point_m).norm(), it));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 <= reach_m).map(|it| it.1)
    }
}
