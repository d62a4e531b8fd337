//! Follows a line across the grid, passing over whole blocks of lower ground.

use super::HeightGrid;
use crate::geo::Vec2;

/// A line must dip this far into the ground to be stopped, so a point on the ground can be seen.
const SKIN_M: f64 = 0.001;

/// A line in columns and rows, over a parameter that runs from 0 to 1. Its height is a parabola
/// because of the Earth's curvature.
pub struct Ray {
    start: Vec2,
    travel: Vec2,
    start_m: f64,
    climb_m: f64,
    bow_m: f64,
}

impl Ray {
    /// The line passes `bow_m / 4` below the mean of its ends' heights.
    pub fn new([start, end]: [Vec2; 2], [start_m, end_m]: [f64; 2], bow_m: f64) -> Self {
        Self { start, travel: end - start, start_m, climb_m: end_m - start_m - bow_m, bow_m }
    }

    /// Whether it is underground at any of a few points. A hill that hides one vehicle from another
    /// is mostly found this way, at a fraction of the cost of following the line to it.
    pub fn is_plainly_buried(&self, grid: &HeightGrid) -> bool {
        const PROBES: [f64; 7] = [0.5, 0.25, 0.75, 0.125, 0.875, 0.375, 0.625];
        let depth_m = |along| grid.posts().sample(self.at(along)) - self.height_m(along);
        PROBES.into_iter().any(|along| depth_m(along) > 2.0 * SKIN_M)
    }

    /// The parameter at which the line first goes under the ground.
    pub fn first_hit(&self, grid: &HeightGrid) -> Option<f64> {
        let posts = grid.posts();
        let end = self.at(1.0);
        if posts.clamp(self.start) == self.start && posts.clamp(end) == end {
            return self.march(grid);
        }
        // Past an edge the ground is that of the edge, so the line slides along the edge instead.
        let last = posts.last_post();
        let crossing = |axis: usize, edge: f64| match (edge - self.start[axis]) / self.travel[axis]
        {
            along @ 0.0..1.0 => along,
            _ => 1.0,
        };
        let [west, south] = [0, 1].map(|axis| crossing(axis, 0.0));
        let mut cuts = [0.0, west, south, crossing(0, last.x), crossing(1, last.y), 1.0];
        cuts.sort_by(f64::total_cmp);
        cuts.array_windows().filter(|[from, to]| from < to).find_map(|&ends| {
            let share = ends[1] - ends[0];
            let part = Self::new(
                ends.map(|along| posts.clamp(self.at(along))),
                ends.map(|along| self.height_m(along)),
                self.bow_m * share * share,
            );
            Some(ends[0] + part.march(grid)? * share)
        })
    }

    fn at(&self, along: f64) -> Vec2 {
        self.start + self.travel * along
    }

    fn height_m(&self, along: f64) -> f64 {
        self.start_m + (self.climb_m + self.bow_m * along) * along
    }

    /// For a line that stays on the grid. Each step tries a block: if the line clears it, the
    /// next block is tried a level coarser where one starts there; if not, a level finer.
    fn march(&self, grid: &HeightGrid) -> Option<f64> {
        let (posts, pyramid) = (grid.posts(), grid.pyramid());
        let last_cell = [posts.columns - 2, posts.rows - 2];
        let forward = [self.travel.x >= 0.0, self.travel.y >= 0.0];
        let per_post = self.travel.map(|posts| 1.0 / posts.abs());
        let mut cell = posts.cell(self.start);
        let (mut along, mut entry_m) = (0.0, self.start_m);
        // A line that starts low is near its own cell's ground; one from the air is clear for long.
        let airborne = entry_m > pyramid.block_m(1, cell.map(|index| index >> 1)) + 100.0;
        let mut level = if airborne { pyramid.top_level().min(4) } else { 0 };
        loop {
            let block = cell.map(|index| index >> level);
            let walls = [0, 1].map(|axis| (block[axis] + usize::from(forward[axis])) << level);
            let reaches = [0, 1].map(|axis| {
                // A line that stands still on a wall gives NaN here, which `min` turns into 1.
                ((walls[axis] as u32 as f64 - self.start[axis]).abs() * per_post[axis]).min(1.0)
            });
            let axis = usize::from(reaches[1] < reaches[0]);
            let exit = reaches[axis];
            let exit_m = self.height_m(exit);
            let sag_m = self.bow_m * (exit - along) * (exit - along) / 4.0;
            let lowest_m = entry_m.min(exit_m) - sag_m;
            if level == 0 {
                let corners = posts.corners(cell);
                if corners.iter().any(|&corner_m| corner_m > lowest_m)
                    && let Some(hit) = self.hit_in_cell(cell, corners, along, exit)
                {
                    return Some(hit);
                }
            } else if pyramid.block_m(level, block) > lowest_m {
                level -= 1;
                continue;
            }
            let wall = walls[axis];
            let next = wall.wrapping_sub(usize::from(!forward[axis]));
            if exit >= 1.0 || next > last_cell[axis] {
                return None;
            }
            // Rounding must neither take the other index back nor out of the block just crossed.
            let other = 1 - axis;
            let drifted = (self.start[other] + self.travel[other] * exit) as u32 as usize;
            cell[other] = if forward[other] {
                drifted.min(walls[other] - 1).min(last_cell[other]).max(cell[other])
            } else {
                drifted.max(walls[other]).min(cell[other])
            };
            cell[axis] = next;
            (along, entry_m) = (exit, exit_m);
            level += usize::from((wall >> level) & 1 == 0 && level < pyramid.top_level());
        }
    }

    /// Across one bilinear cell the clearance is a parabola, so its first root is exact.
    fn hit_in_cell(&self, cell: [usize; 2], corners: [f64; 4], from: f64, to: f64) -> Option<f64> {
        let [south_west, south_east, north_west, north_east] = corners;
        let entry = self.at(from) - Vec2::new(cell[0] as f64, cell[1] as f64);
        let twist = north_east - north_west - south_east + south_west;
        let rise_east = south_east - south_west + twist * entry.y;
        let rise_north = north_west - south_west + twist * entry.x;
        let ground_m = south_west + rise_east * entry.x + (north_west - south_west) * entry.y;

        let clearance_m = self.height_m(from) - ground_m + SKIN_M;
        if clearance_m < 0.0 {
            return Some(from);
        }
        let ground_rate = rise_east * self.travel.x + rise_north * self.travel.y;
        let rate = self.climb_m + 2.0 * self.bow_m * from - ground_rate;
        let curve = self.bow_m - twist * self.travel.x * self.travel.y;
        // This form of the smaller root holds when `curve` is zero, and is NaN if there is none.
        let closing = (rate * rate - 4.0 * curve * clearance_m).sqrt() - rate;
        let hit = from + 2.0 * clearance_m / closing;
        (closing > 0.0 && hit <= to).then_some(hit)
    }
}
