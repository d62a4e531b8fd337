//! What lies in each tile of the land. A tile is worked out when it is first asked for, so a
//! mission pays only for the ground that it uses, and a study pays once.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering};

use super::features::{Cover, Features, Level, LineKind};
use super::paint::Painting;
use super::shape::Bounds;
use crate::geo::Vec2;

pub const TILE_M: f64 = 160.0;
pub const CELL_M: f64 = 5.0;
const CELLS: usize = (TILE_M / CELL_M) as usize;
/// To a side of a block.
const TILES: i32 = 16;
/// From its edge, a road's shoulder and embankment reach no further.
const ROADSIDE_M: f64 = 12.0;
/// How far a place is from a home is kept for squares this wide, out to this distance.
const HOME_CELL_M: f64 = 16.0;
pub const HOME_REACH_M: f64 = 960.0;
const HOME_CELLS: usize = (TILE_M / HOME_CELL_M) as usize;

pub struct Index {
    first_block: [i32; 2],
    size: [i32; 2],
    blocks: Box<[OnceLock<Box<[Tile]>>]>,
}

#[derive(Default)]
pub struct Tile {
    pub buildings: Vec<u32>,
    /// Of roads: the line, and its point at the leg's start.
    pub legs: Vec<[u32; 2]>,
    pub highest_roof_m: f64,
    pub has_tunnel: bool,
    /// If not, all of its ground is open.
    pub may_have_cover: bool,
    corner_m: Vec2,
    /// `None` if they are all open.
    cells: OnceLock<Option<Box<[Cover]>>>,
    /// One more than each distance, or zero until it is asked for.
    homes_m: OnceLock<Box<[AtomicU16]>>,
}

/// A cast, since `floor` is a call on some processors.
fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub((f64::from(whole) > value).into())
}

pub fn tile_of(point_m: Vec2) -> [i32; 2] {
    [floor(point_m.x / TILE_M), floor(point_m.y / TILE_M)]
}

fn spans(bounds: Bounds) -> [RangeInclusive<i32>; 2] {
    let [low, high] = [bounds.low_m, bounds.high_m].map(tile_of);
    [low[0]..=high[0], low[1]..=high[1]]
}

impl Index {
    pub fn new(land: &Features) -> Self {
        let tiles = spans(land.bounds().grown(HOME_REACH_M));
        let first_block = tiles.each_ref().map(|it| it.start().div_euclid(TILES));
        let size =
            [0, 1].map(|axis| (tiles[axis].end().div_euclid(TILES) + 1 - first_block[axis]).max(0));
        let blocks = (0..size[0] * size[1]).map(|_| OnceLock::new()).collect();
        Self { first_block, size, blocks }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    #[inline]
    pub fn tile(&self, land: &Features, at: [i32; 2]) -> Option<&Tile> {
        let block = at.map(|it| it.div_euclid(TILES));
        let [column, row] = [0, 1].map(|axis| block[axis] - self.first_block[axis]);
        let is_inside = (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row);
        let place = is_inside.then(|| (row * self.size[0] + column) as usize)?;
        let tiles = self.blocks[place].get_or_init(|| sort_into_tiles(land, block));
        tiles.get((at[1].rem_euclid(TILES) * TILES + at[0].rem_euclid(TILES)) as usize)
    }

    pub fn tiles<'a>(
        &'a self,
        land: &'a Features,
        bounds: Bounds,
    ) -> impl Iterator<Item = &'a Tile> {
        let wanted = spans(bounds);
        let [columns, rows] = [0, 1].map(|axis| {
            let first = self.first_block[axis].saturating_mul(TILES);
            first.max(*wanted[axis].start())
                ..(first.saturating_add(self.size[axis] * TILES))
                    .min(wanted[axis].end().saturating_add(1))
        });
        rows.flat_map(move |row| columns.clone().filter_map(move |it| self.tile(land, [it, row])))
    }
}

impl Tile {
    pub fn bounds(&self) -> Bounds {
        Bounds { low_m: self.corner_m, high_m: self.corner_m.add_scalar(TILE_M) }
    }

    /// Whether any of its ground is not open.
    pub fn has_cover(&self, land: &Features) -> bool {
        self.cells(land).is_some()
    }

    /// Forest, water or open.
    pub fn ground(&self, land: &Features, point_m: Vec2) -> Cover {
        self.cells(land).map_or(Cover::Open, |cells| {
            let cell = |axis: usize| {
                (((point_m[axis] - self.corner_m[axis]) / CELL_M) as usize).min(CELLS - 1)
            };
            cells[cell(1) * CELLS + cell(0)]
        })
    }

    /// No home is nearer to a point than this. `measure` gives the true distance of any.
    pub fn least_home_m(&self, point_m: Vec2, measure: impl FnOnce(Vec2) -> f64) -> f64 {
        let cell =
            (point_m - self.corner_m).map(|it| ((it / HOME_CELL_M) as usize).min(HOME_CELLS - 1));
        let all =
            self.homes_m.get_or_init(|| (0..HOME_CELLS * HOME_CELLS).map(|_| 0.into()).collect());
        let kept = &all[cell.y * HOME_CELLS + cell.x];
        let middle_m = self.corner_m + cell.map(|it| it as f64 + 0.5) * HOME_CELL_M;
        // Threads that race here store the same.
        if kept.load(Ordering::Relaxed) == 0 {
            kept.store(measure(middle_m).min(HOME_REACH_M) as u16 + 1, Ordering::Relaxed);
        }
        f64::from(kept.load(Ordering::Relaxed) - 1) - (point_m - middle_m).norm()
    }

    fn cells(&self, land: &Features) -> Option<&[Cover]> {
        let paint = || {
            let cells = Painting::of_ground(land, self.corner_m, CELL_M, [CELLS; 2]).cells;
            cells.iter().any(|it| *it != Cover::Open).then(|| cells.into())
        };
        self.may_have_cover.then(|| self.cells.get_or_init(paint).as_deref())?
    }
}

#[cold]
fn sort_into_tiles(land: &Features, block: [i32; 2]) -> Box<[Tile]> {
    let first = block.map(|it| it * TILES);
    let corner_m = |[column, row]: [i32; 2]| {
        Vec2::new((first[0] + column).into(), (first[1] + row).into()) * TILE_M
    };
    let whole = Bounds { low_m: corner_m([0, 0]), high_m: corner_m([TILES; 2]) };
    let tile = |at: i32| Tile {
        corner_m: corner_m([at % TILES, at / TILES]),
        highest_roof_m: f64::MIN,
        ..Tile::default()
    };
    let mut tiles: Box<[Tile]> = (0..TILES * TILES).map(tile).collect();
    let mut mark = |bounds: Bounds, change: &dyn Fn(&mut Tile)| {
        if !bounds.meets(&whole) {
            return;
        }
        let wanted = spans(bounds);
        let [columns, rows] = [0, 1].map(|axis| {
            (wanted[axis].start() - first[axis]).max(0)
                ..(wanted[axis].end() - first[axis] + 1).min(TILES)
        });
        for row in rows {
            columns.clone().for_each(|column| change(&mut tiles[(row * TILES + column) as usize]));
        }
    };
    let areas = land.areas.iter().map(|it| it.outline.bounds);
    for bounds in areas.chain(land.pixels.iter().map(|it| it.bounds())) {
        mark(bounds, &|tile| tile.may_have_cover = true);
    }
    for (number, building) in (0..).zip(&land.buildings) {
        mark(building.outline.bounds, &|tile| {
            tile.buildings.push(number);
            tile.highest_roof_m = tile.highest_roof_m.max(building.roof_m);
        });
    }
    for (number, line) in (0..).zip(&land.lines) {
        let reach_m = line.width_m / 2.0 + ROADSIDE_M;
        if line.kind == LineKind::Stream || !line.bounds.grown(reach_m).meets(&whole) {
            continue;
        }
        for (point, leg_m) in (0..).zip(line.legs_m()) {
            mark(Bounds::of(leg_m).grown(reach_m), &|tile| match line.kind.is_road() {
                true => {
                    tile.legs.push([number, point]);
                    tile.has_tunnel |= line.level == Level::Tunnel;
                }
                false => tile.may_have_cover = true,
            });
        }
    }
    tiles
}
