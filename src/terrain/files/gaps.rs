//! The parts of a mosaic that no tile covers. Surveys publish no tile that is all sea, so a gap
//! with only sea around it is sea. Any other is a missing tile.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::lattice::Lattice;
use super::tile::Tile;
use crate::geo::Vec2;
use crate::problem::Problem;
use crate::terrain::{Raster, sea};

/// Tiles of two surveys end a few posts apart. So narrow a gap is filled like a void.
const MARGIN_POSTS: RangeInclusive<f64> = 1.0..=4.0;
const MARGIN_SHARE: f64 = 0.03;
/// National datums put the sea this far from zero.
const SEA_M: f32 = 3.0;
/// A rock or a ship on the edge is not a coast.
const MOST_SHARE_OF_LAND: f64 = 0.005;
const MOST_NAMED: usize = 12;

/// Everything is in the fractional columns and rows of the whole.
pub struct Gaps<'a> {
    whole: &'a Lattice,
    footprints: Vec<Footprint>,
    /// The lines that divide the whole into cells, along each axis.
    cuts: [Vec<f64>; 2],
    /// The cells that no tile covers.
    cells: Vec<[usize; 2]>,
    cells_are_degrees: bool,
}

struct Footprint {
    low: Vec2,
    high: Vec2,
    margin: Vec2,
}

/// Counts of the posts on the tiles' edges that face one cell.
#[derive(Default)]
struct Rim {
    sea: usize,
    land: usize,
    void: usize,
}

impl<'a> Gaps<'a> {
    pub fn among(tiles: &[Tile], whole: &'a Lattice) -> Self {
        let footprints: Vec<_> = tiles.iter().map(|it| Footprint::of(&it.lattice, whole)).collect();
        let cells_are_degrees = tiles.iter().all(|tile| is_whole_degrees(&tile.lattice));
        let cuts = [0, 1].map(|axis| {
            let cut = |edge: f64| match cells_are_degrees {
                true => (edge - whole.corner[axis]) / whole.spacing[axis],
                false => edge,
            };
            let mut edges: Vec<f64> = if cells_are_degrees {
                let [first, last] = [whole.corner, whole.far_corner()].map(|it| it[axis].round());
                (first as i64..=last as i64).map(|degree| degree as f64).collect()
            } else {
                footprints.iter().flat_map(|it| [it.low[axis], it.high[axis]]).collect()
            };
            edges.sort_by(f64::total_cmp);
            edges.dedup();
            edges.into_iter().map(cut).collect()
        });
        let mut gaps = Self { whole, footprints, cuts, cells: Vec::new(), cells_are_degrees };
        let [columns, rows] = [0, 1].map(|axis| gaps.cuts[axis].len() - 1);
        let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| [column, row]));
        let is_gap = |&cell: &[usize; 2]| {
            let middle = gaps.middle(cell);
            !gaps.footprints.iter().any(|footprint| footprint.reaches(middle))
        };
        gaps.cells = cells.filter(is_gap).collect();
        gaps
    }

    /// Sets the gaps and the open sea to zero, or names the tiles that are missing.
    pub fn flood(&self, file: &str, heights_m: &mut Raster, post_m: Vec2) -> Result<(), Problem> {
        let rims = self.rims(heights_m);
        self.refuse_land(file, &rims, |rim| rim.land)?;
        // A void that faces a gap may be the sea or may hide land, which its own rim will tell.
        if rims.values().all(|rim| rim.void == 0) {
            self.sink(heights_m);
        }
        let post = |at: Vec2| at.y as usize * self.whole.size[0] + at.x as usize;
        let middles = self.cells.iter().map(|&cell| heights_m.clamp(self.middle(cell)));
        let openings: Vec<usize> = middles.map(post).collect();
        sea::flood(heights_m, post_m, openings.into_iter());
        self.refuse_land(file, &self.rims(heights_m), |rim| rim.land + rim.void)?;
        self.sink(heights_m);
        Ok(())
    }

    fn corners(&self, [column, row]: [usize; 2]) -> [Vec2; 2] {
        [0, 1].map(|side| Vec2::new(self.cuts[0][column + side], self.cuts[1][row + side]))
    }

    fn middle(&self, cell: [usize; 2]) -> Vec2 {
        self.corners(cell).iter().sum::<Vec2>() / 2.0
    }

    fn gap_at(&self, at: Vec2) -> Option<[usize; 2]> {
        let index =
            |axis: usize| self.cuts[axis].partition_point(|&it| it <= at[axis]).checked_sub(1);
        Some([index(0)?, index(1)?]).filter(|cell| self.cells.binary_search(cell).is_ok())
    }

    fn rims(&self, heights_m: &Raster) -> BTreeMap<[usize; 2], Rim> {
        let mut rims: BTreeMap<_, Rim> = BTreeMap::new();
        for footprint in self.footprints.iter().filter(|_| !self.cells.is_empty()) {
            for (post, beyond) in footprint.edge(heights_m) {
                let Some(cell) = self.gap_at(beyond) else { continue };
                let rim = rims.entry(cell).or_default();
                match heights_m[post] {
                    height_m if height_m.is_nan() => rim.void += 1,
                    height_m if height_m.abs() <= SEA_M => rim.sea += 1,
                    _ => rim.land += 1,
                }
            }
        }
        rims
    }

    fn sink(&self, heights_m: &mut Raster) {
        for &cell in &self.cells {
            let [low, high] =
                self.corners(cell).map(|it| heights_m.clamp(it).map(|at| at.round() as usize));
            for row in low.y..=high.y {
                let posts_m = heights_m.row_mut(row)[low.x..=high.x].iter_mut();
                posts_m.for_each(|post_m| *post_m = if post_m.is_nan() { 0.0 } else { *post_m });
            }
        }
    }

    fn refuse_land(
        &self,
        file: &str,
        rims: &BTreeMap<[usize; 2], Rim>,
        land: fn(&Rim) -> usize,
    ) -> Result<(), Problem> {
        let is_land = |rim: &Rim| {
            land(rim) as f64 > MOST_SHARE_OF_LAND * (rim.sea + rim.land + rim.void) as f64
        };
        if !rims.values().any(is_land) {
            return Ok(());
        }
        // A whole tile that touches none is as likely to be land as its neighbours.
        let is_missing =
            |cell: &&[usize; 2]| rims.get(*cell).map_or(self.cells_are_degrees, is_land);
        let missing: Vec<_> = self.cells.iter().filter(is_missing).collect();
        let mut names: Vec<_> = missing.iter().take(MOST_NAMED).map(|&&it| self.name(it)).collect();
        if missing.len() > MOST_NAMED {
            names.push(format!("and {} more", missing.len() - MOST_NAMED));
        }
        let names = names.join(if self.cells_are_degrees { ", " } else { "; " });
        Err(Problem::new(file, format!("tiles are missing where there is land: {names}"))
            .suggest("add them, or use fewer tiles: together they must fill a rectangle"))
    }

    /// `N44W072`, or else the cell's bounds.
    fn name(&self, cell: [usize; 2]) -> String {
        let place = |post| self.whole.place(post).unwrap_or_default();
        let east_deg = |lon_deg: f64| (lon_deg + 180.0).rem_euclid(360.0) - 180.0;
        if self.cells_are_degrees {
            let middle = place(self.middle(cell));
            let (south, west) = (middle.lat_deg.floor(), east_deg(middle.lon_deg).floor());
            let letters = [if south < 0.0 { 'S' } else { 'N' }, if west < 0.0 { 'W' } else { 'E' }];
            return format!("{}{:02}{}{:03}", letters[0], south.abs(), letters[1], west.abs());
        }
        let [from, to] = self.corners(cell).map(place);
        let [from, to] =
            [from, to].map(|it| format!("{:.4}, {:.4}", it.lat_deg, east_deg(it.lon_deg)));
        format!("from {from} to {to}")
    }
}

fn is_whole_degrees(tile: &Lattice) -> bool {
    let slack_deg = (8.0 * tile.spacing).inf(&Vec2::repeat(0.05));
    let is_whole = |at: Vec2| (at - at.map(f64::round)).abs() <= slack_deg;
    let is_wide = tile.span().min() > 0.5;
    tile.system.is_degrees() && is_wide && is_whole(tile.corner) && is_whole(tile.far_corner())
}

impl Footprint {
    fn of(tile: &Lattice, whole: &Lattice) -> Self {
        let (least, most) = MARGIN_POSTS.into_inner();
        let own_posts = tile.last_post().map(|posts| (MARGIN_SHARE * posts).clamp(least, most));
        Self {
            low: whole.in_posts(tile.corner),
            high: whole.in_posts(tile.far_corner()),
            margin: own_posts.component_mul(&tile.spacing).component_div(&whole.spacing),
        }
    }

    fn reaches(&self, at: Vec2) -> bool {
        self.low - self.margin <= at && at <= self.high + self.margin
    }

    /// Each post on its edge, with a point outside that is past any gap too narrow to count.
    fn edge(&self, heights_m: &Raster) -> impl Iterator<Item = ([usize; 2], Vec2)> {
        const SLACK_POSTS: f64 = 0.01;
        let first = heights_m.clamp(self.low).map(|at| (at - SLACK_POSTS).ceil() as usize);
        let last = heights_m.clamp(self.high).map(|at| (at + SLACK_POSTS) as usize);
        let step = (2.0 * self.margin).add_scalar(SLACK_POSTS);
        let ends = [(first, self.low - step), (last, self.high + step)];
        [0, 1].into_iter().flat_map(move |axis: usize| {
            let along = 1 - axis;
            // The corner posts face the tiles that only touch this one, and say little of them.
            (first[along] + 1..last[along]).flat_map(move |at| {
                ends.map(|(mut post, mut beyond)| {
                    (post[along], beyond[along]) = (at, at as f64);
                    (post.into(), beyond)
                })
            })
        })
    }
}
