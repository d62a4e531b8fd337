//! The bundled landscape: a mountainous island, with a broad valley running east to the sea, a
//! side valley from the north, and an airfield on the southern coastal plain.
//!
//! Only the coast and two rivers are laid out. Erosion makes the ridges and the other valleys;
//! then the land sinks a little, and sea and silt fill its lowest parts.

mod erosion;
mod noise;
mod plan;

use erosion::Land;
use noise::{ease, smooth, white};
use plan::Plan;

use super::grid::Survey;
use super::raster::Raster;
use crate::geo::math::{lerp, square};
use crate::geo::{LatLon, Map, Vec2};

/// Open ocean, so that the island is mistaken for no real place.
const CENTRE: LatLon = LatLon { lat_deg: 43.0, lon_deg: -33.0 };
const WIDTH_KM: f64 = 72.0;
const CELLS: usize = 1024;
/// Cells across, and steps of erosion, from the broad shapes down to the gullies.
const STAGES: [(usize, u32); 4] = [(96, 30), (192, 10), (384, 4), (768, 2)];
const SINKING_M: f64 = 70.0;
const AIRFIELD_KM: Vec2 = Vec2::new(4.0, -23.0);
const AIRFIELD_M: f64 = 24.0;

pub fn generate() -> Survey {
    let plan = Plan::new();
    let mut rock_m = Raster::from_fn(2, 2, |_, _| 0.0);
    for (cells, steps) in STAGES {
        let mut land = refine(&plan, &rock_m, cells);
        for step in 0..steps {
            land.erode(0.5, step);
            land.creep(0.2);
        }
        rock_m = land.heights_m;
    }
    let heights_m = Raster::from_fn(CELLS + 1, CELLS + 1, |column, row| {
        surface_m(&plan, &rock_m, Vec2::new(column as f64, row as f64) / CELLS as f64) as f32
    });

    let map = Map::new(CENTRE);
    let south_deg = map.lat_lon(Vec2::new(0.0, -500.0 * WIDTH_KM)).lat_deg;
    let west_deg = map.lat_lon(Vec2::new(-500.0 * WIDTH_KM, 0.0)).lon_deg;
    let half_deg = Vec2::new(CENTRE.lon_deg - west_deg, CENTRE.lat_deg - south_deg);
    let spacing_deg = half_deg * 2.0 / CELLS as f64;
    Survey { south_west: LatLon::new(south_deg, west_deg), spacing_deg, warp: None, heights_m }
}

/// A field's value at a place given as fractions of the island's width.
fn read(field: &Raster, across: Vec2) -> f64 {
    field.sample(across * field.last_post().x)
}

/// Moves a place by up to `reach` of a feature's width. This bends what a grid made straight.
fn askew(across: Vec2, features: f64, reach: f64) -> Vec2 {
    let at = across * features;
    across + Vec2::new(smooth(at, 1), smooth(at, 2)) * (reach / features)
}

/// The land on a finer grid, roughened so that new streams have somewhere to start.
fn refine(plan: &Plan, coarse_m: &Raster, cells: usize) -> Land {
    let spacing_m = 1000.0 * WIDTH_KM / cells as f64;
    let mut steepness = Raster::from_fn(cells + 1, cells + 1, |_, _| 0.0);
    let heights_m = Raster::from_fn(cells + 1, cells + 1, |column, row| {
        let across = Vec2::new(column as f64, row as f64) / cells as f64;
        if read(&plan.inland_km, across) <= 0.0 {
            return 0.0;
        }
        if read(&plan.from_river_km, across) <= 0.0 {
            return read(&plan.river_m, across) as f32;
        }
        let slope = read(&plan.steepness, across);
        steepness[[column, row]] = slope as f32;
        let roughness = 0.4 * f64::from(white(((row << 16) | column) as u32, 3));
        let inherited_m = read(coarse_m, askew(across, cells as f64 / 3.0, 0.4));
        (inherited_m + roughness * slope * spacing_m) as f32
    });
    Land { heights_m, steepness, spacing_m: spacing_m as f32 }
}

fn surface_m(plan: &Plan, rock_m: &Raster, across: Vec2) -> f64 {
    const FOOT_OF_SLOPE_M: f64 = 25.0;
    if read(&plan.inland_km, across) <= 0.0 {
        return 0.0;
    }
    let rock_m = read(rock_m, askew(across, 130.0, 0.22)) - SINKING_M;
    let silt_m = read(&plan.silt_m, across);
    // Scree rounds the corner where a hillside meets the floor.
    let scree_m = square((FOOT_OF_SLOPE_M - (rock_m - silt_m).abs()).max(0.0));
    let natural_m = (rock_m.max(silt_m) + scree_m / (4.0 * FOOT_OF_SLOPE_M)).max(0.0);

    // The airfield is dead level for 3.4 km east to west and 1 km north to south.
    let from_middle_km = (across.add_scalar(-0.5) * WIDTH_KM - AIRFIELD_KM).abs();
    let outside_km = (from_middle_km - Vec2::new(1.7, 0.5)).sup(&Vec2::zeros());
    lerp(AIRFIELD_M, natural_m, ease(outside_km.norm_squared()))
}
