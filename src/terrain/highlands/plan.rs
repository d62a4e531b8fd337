//! The island's layout, in kilometres from its centre: coast, main rivers, ranges and plain.

use super::noise::{ease, layered, smooth};
use super::{AIRFIELD_KM, AIRFIELD_M, WIDTH_KM};
use crate::geo::Vec2;
use crate::geo::math::{lerp, square};
use crate::terrain::raster::Raster;

const CELLS: usize = 240;
/// How far east the main river rises.
const RIVER_HEAD_KM: f64 = -20.0;

/// Fields that vary slowly enough to be drawn once and interpolated.
pub struct Plan {
    /// Negative at sea.
    pub inland_km: Raster,
    /// Negative in the bed of a main river.
    pub from_river_km: Raster,
    pub river_m: Raster,
    /// The slope at which a hillside settles.
    pub steepness: Raster,
    /// Hollows are filled to this height, which makes the valley floors and the plain.
    pub silt_m: Raster,
}

impl Plan {
    pub fn new() -> Self {
        let inland_km = draw(|at_km, _| inland_km(at_km));
        let from_river_km = draw(|at_km, _| from_river_km(at_km));
        let read = |field: &Raster, post| f64::from(field[post]);
        let river_m = draw(|at_km, post| river_m(at_km) * ease(read(&inland_km, post) / 6.0));
        // The sea has no hillsides and no silt, but a cell on the coast reads all four corners.
        let is_near_land = |[column, row]: [usize; 2]| {
            let around = |line: usize| line.saturating_sub(1)..(line + 2).min(CELLS + 1);
            around(row).any(|row| around(column).any(|column| inland_km[[column, row]] > 0.0))
        };
        let draw_ashore = |field: &dyn Fn(Vec2, [usize; 2]) -> f64| {
            draw(|at_km, post| if is_near_land(post) { field(at_km, post) } else { 0.0 })
        };
        let steepness = draw_ashore(&|at_km, post| {
            steepness(at_km, read(&inland_km, post), read(&from_river_km, post))
        });
        let silt_m = draw_ashore(&|at_km, post| {
            let away_km = read(&from_river_km, post).max(0.0);
            let floor_m = read(&river_m, post) + 45.0 * away_km - 9.0 * square(away_km) - 5.0;
            let plain_m = AIRFIELD_M - 5.0 * square(from_plain_km(at_km));
            let past_head_m = 20.0 * square((RIVER_HEAD_KM - at_km.x).max(0.0));
            let inland_km = read(&inland_km, post);
            let shore_m = inland_km * (12.0 + 4.0 * inland_km.abs());
            (floor_m - past_head_m).max(plain_m).min(shore_m) + 3.0 * layered(at_km / 1.5, 2, 5)
        });
        Self { inland_km, from_river_km, river_m, steepness, silt_m }
    }
}

fn draw(field: impl Fn(Vec2, [usize; 2]) -> f64) -> Raster {
    Raster::from_fn(CELLS + 1, CELLS + 1, |column, row| {
        let across = Vec2::new(column as f64, row as f64) / CELLS as f64;
        field(across.add_scalar(-0.5) * WIDTH_KM, [column, row]) as f32
    })
}

fn inland_km(at_km: Vec2) -> f64 {
    let squarish_km = (square(square(at_km.x)) + square(square(at_km.y))).sqrt().sqrt();
    let coast_km = 32.0 - lerp(squarish_km, at_km.norm(), 0.4) + 8.0 * layered(at_km / 11.0, 5, 1);
    // The sea surrounds it all, so that the ground past the grid's edge is sea too.
    coast_km - 9.0 * square((at_km.amax() + 5.5 - WIDTH_KM / 2.0).max(0.0) / 5.0)
}

fn wander_km(along_km: f64, salt: u32) -> f64 {
    2.6 * smooth(Vec2::new(along_km / 10.0, 0.0), salt)
        + 0.7 * smooth(Vec2::new(along_km / 2.1, 0.0), salt + 1)
}

/// The main river from its head to beyond the coast, and the side river down to it.
pub fn rivers_km() -> [Vec<Vec2>; 2] {
    const STEP_KM: f64 = 0.04;
    let meander_km = |along_km: f64| 0.13 * smooth(Vec2::new(along_km / 0.3, 0.0), 31);
    let main_km = |east_km: f64| 2.0 + wander_km(east_km, 11) + meander_km(east_km);
    let steps_km =
        |length_km: f64| (0..(length_km / STEP_KM) as u32).map(|it| f64::from(it) * STEP_KM);
    let main = steps_km(WIDTH_KM / 2.0 - RIVER_HEAD_KM).map(|it| it + RIVER_HEAD_KM);
    let side = steps_km(16.0).map(|down_km| {
        let north_km = 13.0 - down_km;
        let east_km = (0..8).fold(3.0, |east_km, _| {
            3.0 + wander_km(north_km, 21) - 0.3 * (north_km - 2.0 - wander_km(east_km, 11))
        });
        Vec2::new(east_km + meander_km(north_km), north_km)
    });
    let side = side.take_while(|at_km| at_km.y > main_km(at_km.x) - STEP_KM);
    [main.map(|east_km| Vec2::new(east_km, main_km(east_km))).collect(), side.collect()]
}

fn from_river_km(at_km: Vec2) -> f64 {
    let north_of_main_km = at_km.y - 2.0 - wander_km(at_km.x, 11);
    let main_km = north_of_main_km.abs().max(RIVER_HEAD_KM - at_km.x);
    let east_of_side_km = at_km.x - 3.0 + 0.3 * north_of_main_km - wander_km(at_km.y, 21);
    let side_km = east_of_side_km.abs().max(-north_of_main_km).max(north_of_main_km - 12.0);
    (main_km - 0.3).min(side_km - 0.22) - 0.35 * smooth(at_km / 1.3, 7).max(-0.2)
}

/// Both rivers steepen towards their heads.
fn river_m(at_km: Vec2) -> f64 {
    let from_mouth_km = (33.0 - at_km.x).max(0.0);
    let up_side_km = (at_km.y - 4.0).max(0.0) * ease((12.0 - at_km.x) / 6.0);
    10.0 + 0.12 * square(from_mouth_km) + 0.9 * square(up_side_km.min(14.0))
}

fn from_plain_km(at_km: Vec2) -> f64 {
    let offset_km = at_km - AIRFIELD_KM;
    let from_axis_km =
        Vec2::new(((offset_km.x - 3.0).abs() - 10.0).max(0.0) / 1.6, offset_km.y).norm();
    (from_axis_km * (1.0 + 0.9 * layered(at_km / 5.0, 3, 2)) - 2.0).max(0.0)
}

fn steepness(at_km: Vec2, inland_km: f64, from_river_km: f64) -> f64 {
    let ranges = 0.56 + 0.25 * layered(at_km / 11.0, 3, 4);
    let hard_rock = 1.0 + 0.5 * layered(at_km / 2.5, 2, 6);
    let coast = lerp(0.5, 1.0, ease(inland_km / 8.0));
    let foothills = lerp(0.55, 1.0, ease(from_river_km / 2.5));
    let plain = lerp(0.1, 1.0, ease(from_plain_km(at_km) / 7.0));
    ranges * hard_rock * coast * foothills * plain
}
