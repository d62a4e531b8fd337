//! Gives roads their heights. A survey's posts are far apart, so a road that lay on them would
//! rise and fall as no real one does.

use super::features::{Level, Line};
use super::network::Graph;
use super::shape::rounded_m;
use crate::terrain::Terrain;

/// No leg of a road or a river is longer, so that it can follow the ground.
pub const LEG_M: f64 = 25.0;
/// Hollows are filled to this depth at most. Nothing is cut, since that would bury the road.
const DEEPEST_FILL_M: f64 = 6.0;
const SMOOTHINGS: usize = 40;
/// Enough for a junction deep among tunnels to settle.
const SETTLINGS: usize = 200;
/// A tunnel dives from its mouth at this grade, until it is this far under the ground.
const DIVE_GRADE: f64 = 0.12;
const LEAST_DEPTH_M: f64 = 7.0;

/// Takes roads that lie on the ground, and smooths them. Bridges and tunnels run straight between
/// their ends.
pub fn lay_roads(terrain: &Terrain, lines: &mut [Line]) {
    let mut roads = Vec::from_iter(lines.iter_mut().filter(|line| line.kind.is_road()));
    let graph = Graph::new(roads.iter().map(|line| &**line));
    let ground_m = Vec::from_iter(graph.nodes().map(|it| terrain.height_m(graph.place_m(it))));
    let mut heights_m = filled_m(&graph, &ground_m);
    let structures = roads.iter().zip(&graph.roads).filter(|(it, _)| it.level != Level::Ground);
    let is_loose = |node: u32| {
        graph.links(node).len() > 1 && graph.links(node).iter().all(|it| it.level != Level::Ground)
    };
    let spans = structures.flat_map(|(line, nodes)| spans(&graph, line.level, nodes));
    let spans = Vec::from_iter(spans);
    settle(&spans, is_loose, &mut heights_m);
    for Span { nodes, along_m, level } in &spans {
        let ends = [nodes[0], nodes[nodes.len() - 1]];
        let (length_m, [from_m, to_m]) =
            (along_m[nodes.len() - 1], ends.map(|end| heights_m[end as usize]));
        for (&node, &along_m) in nodes.iter().zip(along_m) {
            let straight_m = from_m + (to_m - from_m) * along_m / length_m.max(1e-6);
            let mouths = ends.into_iter().zip([along_m, length_m - along_m]);
            let inside_m =
                mouths.filter(|it| !is_loose(it.0)).map(|it| it.1).fold(f64::MAX, f64::min);
            let under_m = ground_m[node as usize] - (inside_m * DIVE_GRADE).min(LEAST_DEPTH_M);
            heights_m[node as usize] = match level {
                _ if inside_m == 0.0 => continue,
                Level::Tunnel => {
                    straight_m.min(under_m.max(straight_m - inside_m.min(1e6) * DIVE_GRADE))
                }
                Level::Bridge | Level::Ground => straight_m.max(ground_m[node as usize]),
            };
        }
    }
    for (line, nodes) in roads.iter_mut().zip(&graph.roads) {
        let point_m = |&node: &u32| graph.place_m(node).push(rounded_m(heights_m[node as usize]));
        line.points_m = nodes.iter().map(point_m).collect();
    }
}

/// Each node is raised, again and again, to the line between its neighbours.
fn filled_m(graph: &Graph, ground_m: &[f64]) -> Vec<f64> {
    let weights = Vec::from_iter(graph.nodes().flat_map(|node| {
        let apart_m = move |to| (graph.place_m(to) - graph.place_m(node)).norm().max(0.5);
        graph
            .links(node)
            .iter()
            .map(move |link| f32::from(link.level == Level::Ground) / apart_m(link.to) as f32)
    }));
    let mut heights_m = ground_m.to_vec();
    for _ in 0..SMOOTHINGS {
        let mut weights = weights.iter();
        for (node, &ground_m) in graph.nodes().zip(ground_m) {
            let (mut sum_m, mut total, mut count) = (0.0, 0.0, 0);
            for (link, &weight) in graph.links(node).iter().zip(&mut weights) {
                sum_m += heights_m[link.to as usize] * f64::from(weight);
                (total, count) = (total + f64::from(weight), count + u32::from(weight > 0.0));
            }
            if count > 1 {
                heights_m[node as usize] =
                    (sum_m / total).clamp(ground_m, ground_m + DEEPEST_FILL_M);
            }
        }
    }
    heights_m
}

/// A bridge or a tunnel, from one junction or end to the next.
struct Span<'a> {
    nodes: &'a [u32],
    along_m: Vec<f64>,
    level: Level,
}

fn spans<'a>(graph: &Graph, level: Level, nodes: &'a [u32]) -> Vec<Span<'a>> {
    let (mut spans, mut first, mut along_m) = (Vec::new(), 0, vec![0.0]);
    for (index, &[from, to]) in nodes.array_windows().enumerate() {
        along_m.push(along_m[along_m.len() - 1] + (graph.place_m(to) - graph.place_m(from)).norm());
        if index + 2 == nodes.len() || graph.links(to).len() != 2 {
            let along_m = std::mem::replace(&mut along_m, vec![0.0]);
            spans.push(Span { nodes: &nodes[first..index + 2], along_m, level });
            first = index + 1;
        }
    }
    spans
}

/// A loose end, where spans meet off the ground, comes to lie between their other ends.
fn settle(spans: &[Span], is_loose: impl Fn(u32) -> bool, heights_m: &mut [f64]) {
    let ties = spans.iter().flat_map(|Span { nodes, along_m, .. }| {
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        let weight = 1.0 / along_m[nodes.len() - 1].max(0.5);
        [(first, last, weight), (last, first, weight)]
    });
    let mut ties = Vec::from_iter(ties.filter(|tie| is_loose(tie.0)));
    ties.sort_by_key(|tie| tie.0);
    for _ in 0..SETTLINGS {
        for ties in ties.chunk_by(|a, b| a.0 == b.0) {
            let sum_m: f64 = ties.iter().map(|tie| heights_m[tie.1 as usize] * tie.2).sum();
            heights_m[ties[0].0 as usize] = sum_m / ties.iter().map(|tie| tie.2).sum::<f64>();
        }
    }
}
