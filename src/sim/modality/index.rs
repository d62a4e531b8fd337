//! Finds the bodies near a point without visiting them all.

use std::ops::Range;

use super::Ether;
use super::physical::Body;
use super::smoke::Plume;
use crate::geo::{Vec2, Vec3};
use crate::seat::Side;

const CELL_M: f64 = 500.0;
/// More than anything on the ground moves between rebuilds.
const SLACK_M: f64 = 80.0;

#[derive(Clone, Debug, Default)]
pub struct SpatialIndex {
    /// Row, column and body, sorted.
    ground: Vec<(i32, i32, usize)>,
    /// Each row that has a body, and its part of `ground`.
    rows: Vec<(i32, Range<usize>)>,
    aircraft: Vec<usize>,
}

impl SpatialIndex {
    /// Must be called about once a second.
    pub fn rebuild(&mut self, bodies: &[Body]) {
        self.ground.clear();
        self.aircraft.clear();
        for (id, body) in bodies.iter().enumerate().filter(|(_, body)| !body.is_absent) {
            if body.flies {
                self.aircraft.push(id);
            } else {
                let position_m = body.fix.position_m;
                self.ground.push((cell(position_m.y), cell(position_m.x), id));
            }
        }
        self.ground.sort_unstable();
        self.rows.clear();
        for row in self.ground.chunk_by(|one, other| one.0 == other.0) {
            let first = self.rows.last().map_or(0, |(_, before)| before.end);
            self.rows.push((row[0].0, first..first + row.len()));
        }
    }

    pub fn aircraft(&self) -> &[usize] {
        &self.aircraft
    }

    /// Every ground body within `radius_m`, and some beyond.
    pub fn ground_near(&self, centre_m: Vec2, radius_m: f64) -> impl Iterator<Item = usize> + '_ {
        self.ground_in(cells_round(centre_m, radius_m))
    }

    fn ground_in(&self, [west, east, south, north]: [i32; 4]) -> impl Iterator<Item = usize> + '_ {
        let rows = self.rows[self.rows.partition_point(|(row, _)| *row < south)..].iter();
        rows.take_while(move |(row, _)| *row <= north).flat_map(move |(_, part)| {
            let row = &self.ground[part.clone()];
            let within = row[row.partition_point(|entry| entry.1 < west)..].iter();
            within.take_while(move |entry| entry.1 <= east).map(|entry| entry.2)
        })
    }
}

/// Enough of a body to pass it over without visiting it.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub body: usize,
    pub position_m: Vec3,
    pub side: Side,
}

/// The last answer about one `Ether`, which a neighbour's question often shares.
#[derive(Default)]
pub struct Nearby {
    cells: Option<[i32; 4]>,
    /// As `SpatialIndex::ground_near` gives them.
    pub bodies: Vec<Neighbour>,
    /// All that could lie across a line from the centre to one of `bodies`.
    pub plumes: Vec<Plume>,
}

impl Nearby {
    pub fn round(&mut self, ether: &Ether, centre_m: Vec2, radius_m: f64) -> &Self {
        let cells = cells_round(centre_m, radius_m);
        if self.cells.replace(cells) != Some(cells) {
            self.bodies.clear();
            ether.index.ground_in(cells).for_each(|body| {
                let Body { fix, side, .. } = &ether.bodies[body];
                self.bodies.push(Neighbour { body, position_m: fix.position_m, side: *side });
            });
            let [west_m, east_m, south_m, north_m] =
                cells.map(|cell| (f64::from(cell) + 0.5) * CELL_M);
            let (low_m, high_m) = (Vec2::new(west_m, south_m), Vec2::new(east_m, north_m));
            let half_m = ((high_m - low_m) / 2.0).add_scalar(CELL_M / 2.0 + SLACK_M);
            self.plumes.clear();
            self.plumes.extend(ether.plumes_over((low_m + high_m) / 2.0, half_m));
        }
        self
    }
}

/// The westmost, eastmost, southmost and northmost.
fn cells_round(centre_m: Vec2, radius_m: f64) -> [i32; 4] {
    let ([east_m, north_m], reach_m) = (centre_m.into(), radius_m + SLACK_M);
    [east_m - reach_m, east_m + reach_m, north_m - reach_m, north_m + reach_m].map(cell)
}

fn cell(metres: f64) -> i32 {
    (metres / CELL_M).floor() as i32
}
