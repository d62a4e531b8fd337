//! Finds the bodies near a point without visiting them all.

use super::Ether;
use super::physical::Body;
use super::smoke::Plume;
use crate::geo::Vec2;

const CELL_M: f64 = 500.0;
/// More than anything on the ground moves between rebuilds.
const SLACK_M: f64 = 80.0;

#[derive(Clone, Debug, Default)]
pub struct SpatialIndex {
    /// Row, column and body, sorted.
    ground: Vec<(i32, i32, usize)>,
    aircraft: Vec<usize>,
}

impl SpatialIndex {
    /// Must be called about once a second.
    pub fn rebuild(&mut self, bodies: &[Body]) {
        self.ground.clear();
        self.aircraft.clear();
        for (id, body) in bodies.iter().enumerate().filter(|(_, body)| !body.passenger) {
            if body.flies {
                self.aircraft.push(id);
            } else {
                let position_m = body.fix.position_m;
                self.ground.push((cell(position_m.y), cell(position_m.x), id));
            }
        }
        self.ground.sort_unstable();
    }

    pub fn aircraft(&self) -> &[usize] {
        &self.aircraft
    }

    /// Every ground body within `radius_m`, and some beyond.
    pub fn ground_near(&self, centre_m: Vec2, radius_m: f64) -> impl Iterator<Item = usize> + '_ {
        self.ground_in(cells_round(centre_m, radius_m))
    }

    fn ground_in(&self, [west, east, south, north]: [i32; 4]) -> impl Iterator<Item = usize> + '_ {
        let row_of = |entry: Option<&(i32, i32, usize)>| entry.map_or(0, |entry| entry.0);
        let south = south.max(row_of(self.ground.first()));
        let north = north.min(row_of(self.ground.last()));
        (south..=north).flat_map(move |row| {
            let first = self.ground.partition_point(|entry| (entry.0, entry.1) < (row, west));
            let within = self.ground[first..].iter();
            within.take_while(move |entry| entry.0 == row && entry.1 <= east).map(|entry| entry.2)
        })
    }
}

/// The last answer about one `Ether`, which a neighbour's question often shares.
#[derive(Default)]
pub struct Nearby {
    cells: Option<[i32; 4]>,
    /// As `SpatialIndex::ground_near` gives them.
    pub bodies: Vec<usize>,
    /// All that could lie across a line from the centre to one of `bodies`.
    pub plumes: Vec<Plume>,
}

impl Nearby {
    pub fn round(&mut self, ether: &Ether, centre_m: Vec2, radius_m: f64) -> &Self {
        let cells = cells_round(centre_m, radius_m);
        if self.cells.replace(cells) != Some(cells) {
            self.bodies.clear();
            self.bodies.extend(ether.index.ground_in(cells));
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
