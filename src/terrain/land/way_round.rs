//! A way across country, round water, walls and steep ground.

use std::cell::RefCell;

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;

use super::stance::{Gait, Stance};
use crate::geo::Vec2;
use crate::terrain::Terrain;

const MOVES: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub struct Search<'a> {
    pub gait: Gait<'a>,
    pub cell_m: f64,
    /// It gives up after trying this many cells.
    pub most_cells: usize,
    /// What a metre costs at a place, from 1 up. `None` where it will not go.
    pub effort: &'a dyn Fn(Vec2) -> Option<f64>,
}

impl Terrain {
    /// The points after `from`, ending at `to_m`.
    pub fn way_round_m(&self, from: Stance, to_m: Vec2, search: &Search) -> Option<Vec<Vec2>> {
        let Search { gait, cell_m, most_cells, effort } = search;
        let place_m = |[east, north]: [i32; 2]| {
            from.at_m.xy() + Vec2::new(east.into(), north.into()) * *cell_m
        };
        // A cell is on whichever level it was first reached.
        let reached = RefCell::new(FxHashMap::from_iter([([0, 0], (from, 1.0))]));
        let onward = |cell: &[i32; 2]| {
            let mut reached = reached.borrow_mut();
            let (here, _) = reached[cell];
            let moves = if reached.len() < *most_cells { &MOVES[..] } else { &[] };
            let each = moves.iter().filter_map(|&[east, north]| {
                let next = [cell[0] + east, cell[1] + north];
                let effort = reached.get(&next).map(|it| it.1).or_else(|| effort(place_m(next)))?;
                let there = self.walk(here, place_m(next), gait).ok()?;
                reached.entry(next).or_insert((there, effort));
                Some((next, whole_cm((place_m(next) - here.at_m.xy()).norm() * effort)))
            });
            Vec::from_iter(each)
        };
        let left_m = |cell: &[i32; 2]| (to_m - place_m(*cell)).norm();
        let is_there = |cell: &[i32; 2]| {
            left_m(cell) < 1.5 * cell_m && self.walk(reached.borrow()[cell].0, to_m, gait).is_ok()
        };
        let (cells, _) = astar(&[0, 0], onward, |cell| whole_cm(left_m(cell)), is_there)?;
        let is_bend = |[before, at, after]: &&[[i32; 2]; 3]| {
            (0..2).any(|axis| after[axis] - at[axis] != at[axis] - before[axis])
        };
        let bends = cells.array_windows().filter(is_bend).map(|three| three[1]);
        let last = cells.last().filter(|_| cells.len() > 1).copied();
        Some(bends.chain(last).map(place_m).chain([to_m]).collect())
    }
}

/// The search needs costs with a total order.
pub fn whole_cm(length_m: f64) -> u64 {
    (length_m * 100.0) as u64
}
