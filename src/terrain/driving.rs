//! Finds a way for vehicles over gentle ground, and thins a line to the points that matter.

use std::cell::OnceCell;

use pathfinding::directed::astar::astar;

use super::Terrain;
use super::land::{Stance, Underfoot};
use crate::geo::math::square;
use crate::geo::{Vec2, closest_approach_m};

pub const STEEPEST_GRADE: f64 = 0.3;
/// Ground this steep costs twice as much as level ground.
const COSTLY_GRADE: f64 = 0.06;
const NODES_A_SIDE: i32 = 321;
const FINEST_STEP_M: f64 = 20.0;
#[rustfmt::skip]
const MOVES: [[i32; 2]; 16] = [
    [1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1],
    [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1],
];

impl Terrain {
    /// A route that keeps to dry land no steeper than `STEEPEST_GRADE`, and prefers level ground.
    /// It strays from the direct line by no more than about that line's length.
    pub fn drivable_route_m(&self, from_m: Vec2, to_m: Vec2) -> Option<Vec<Vec2>> {
        let middle = NODES_A_SIDE / 2;
        let step_m = ((to_m - from_m).norm() * 2.5 / f64::from(NODES_A_SIDE)).max(FINEST_STEP_M);
        let corner_m = from_m.lerp(&to_m, 0.5).add_scalar(-step_m * f64::from(middle));
        let place_m = |node: i32| {
            corner_m
                + Vec2::new((node % NODES_A_SIDE).into(), (node / NODES_A_SIDE).into()) * step_m
        };
        let [start, goal] = [from_m, to_m].map(|end_m| {
            let steps = ((end_m - corner_m) / step_m).map(|steps| steps.round() as i32);
            steps.y * NODES_A_SIDE + steps.x
        });
        // Most searches visit a small part of the square.
        let ground = vec![OnceCell::new(); NODES_A_SIDE.pow(2) as usize];
        let footing =
            |node: i32| *ground[node as usize].get_or_init(|| self.footing(place_m(node)));
        let drive = |node: i32, [east, north]: [i32; 2]| {
            let (column, row) = (node % NODES_A_SIDE + east, node / NODES_A_SIDE + north);
            let inside = column.min(row) >= 0 && column.max(row) < NODES_A_SIDE;
            let next = inside.then_some(row * NODES_A_SIDE + column)?;
            let ((height_m, _), (next_m, slope)) = (footing(node)?, footing(next)?);
            let length_m = Vec2::new(east.into(), north.into()).norm() * step_m;
            let grade = (next_m - height_m).abs() / length_m;
            let effort = 1.0 + square(grade / COSTLY_GRADE) + square(slope / STEEPEST_GRADE);
            (grade <= STEEPEST_GRADE).then(|| (next, whole_mm(length_m * effort)))
        };
        let (nodes, _) = astar(
            &start,
            |&node| MOVES.into_iter().filter_map(move |way| drive(node, way)),
            |&node| whole_mm((place_m(goal) - place_m(node)).norm()),
            |&node| node == goal,
        )?;
        let between_m = nodes[1..].iter().take_while(|&&node| node != goal).map(|&at| place_m(at));
        let route_m: Vec<Vec2> = [from_m].into_iter().chain(between_m).chain([to_m]).collect();
        Some(thinned(&route_m, step_m * 0.7).into_iter().map(|kept| route_m[kept]).collect())
    }

    pub fn is_drivable(&self, point_m: Vec2) -> bool {
        self.footing(point_m).is_some()
    }

    /// The height and the steepest slope of ground that a vehicle can stand on.
    fn footing(&self, point_m: Vec2) -> Option<(f64, f64)> {
        let Stance { at_m, on } = self.stance(point_m, self.height_m(point_m));
        let (height_m, slope) = (at_m.z, self.slope(point_m));
        let is_barred = matches!(on, Underfoot::Water | Underfoot::Building(_));
        // Dry land can lie below sea level, but only water is exactly level there.
        let is_sea = height_m <= 0.0 && slope == 0.0;
        let on_terrain = self.grid().contains(self.map().lat_lon(point_m));
        (on_terrain && !is_sea && !is_barred && slope <= 2.0 * STEEPEST_GRADE)
            .then_some((height_m, slope))
    }
}

/// The search needs costs with a total order.
fn whole_mm(length_m: f64) -> u64 {
    (length_m * 1000.0) as u64
}

/// The indices of points that keep a line within `tolerance_m` of itself (Douglas and Peucker).
pub fn thinned(line_m: &[Vec2], tolerance_m: f64) -> Vec<usize> {
    // Taking long lines a stretch at a time bounds the worst case.
    const STRETCH: usize = 1_000;
    let Some(last) = line_m.len().checked_sub(1) else { return Vec::new() };
    let mut kept = vec![0];
    let mut ends: Vec<usize> = (1..=last).rev().step_by(STRETCH).collect();
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        let way_m = (line_m[to] - line_m[from]).push(0.0);
        let stray =
            |at: usize| (closest_approach_m((line_m[from] - line_m[at]).push(0.0), way_m, 1.0), at);
        match (from + 1..to).map(stray).max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((stray_m, at)) if stray_m > tolerance_m => ends.push(at),
            _ => kept.extend(ends.pop()),
        }
    }
    kept
}
