//! The bundled landscape: a mountainous island, with a broad valley running east to the sea, a
//! side valley from the north, and an airfield on the southern coastal plain.
//!
//! Only the coast and two rivers are laid out. Erosion makes the ridges and the other valleys;
//! then the land sinks a little, and sea and silt fill its lowest parts.

mod country;
mod drainage;
mod erosion;
mod noise;
mod plan;
mod settlements;
mod sweep;

pub use country::features;
use erosion::Land;
use noise::{ease, signed, white};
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
        rock_m = refine(&plan, &rock_m, cells).weathered_m(steps);
    }
    let heights_m = surface_m(&plan, &rock_m);

    let map = Map::new(CENTRE);
    let south_deg = map.lat_lon(Vec2::new(0.0, -500.0 * WIDTH_KM)).lat_deg;
    let west_deg = map.lat_lon(Vec2::new(-500.0 * WIDTH_KM, 0.0)).lon_deg;
    let half_deg = Vec2::new(CENTRE.lon_deg - west_deg, CENTRE.lat_deg - south_deg);
    let spacing_deg = half_deg * 2.0 / CELLS as f64;
    Survey { south_west: LatLon::new(south_deg, west_deg), spacing_deg, warp: None, heights_m }
}

/// Gives the posts of any row as fractions of the island's width, each moved by up to `reach` of
/// a feature's width. This bends what a grid made straight.
fn askew(cells: usize, features: f64, reach: f64) -> impl FnMut(usize) -> Vec<Vec2> {
    let [mut east, mut north] = [1, 2].map(|salt| noise::sweep(cells, features, salt));
    let lines: Vec<f64> = sweep::fractions(cells).collect();
    move |row| {
        let shifts = east.row(row).iter().zip(north.row(row));
        let shifts = shifts.map(|(&east, &north)| Vec2::new(signed(east), signed(north)));
        let posts = lines.iter().map(|&across| Vec2::new(across, lines[row]));
        posts.zip(shifts).map(|(post, shift)| post + shift * (reach / features)).collect()
    }
}

/// A field's value at a place given as fractions of the island's width.
fn read(field: &Raster, across: Vec2) -> f64 {
    field.sample(across * field.last_post().x)
}

/// The land on a finer grid, roughened so that new streams have somewhere to start.
fn refine(plan: &Plan, coarse_m: &Raster, cells: usize) -> Land {
    let spacing_m = 1000.0 * WIDTH_KM / cells as f64;
    let [mut heights_m, mut steepness] = [(); 2].map(|()| sea_level(cells));
    let mut fields = [&plan.inland_km, &plan.from_river_km, &plan.river_m, &plan.steepness]
        .map(|field| sweep::of_raster(field, cells));
    let mut askew = askew(cells, cells as f64 / 3.0, 0.4);
    for row in 0..=cells {
        let [inland_km, from_river_km, river_m, slopes] = fields.each_mut().map(|it| it.row(row));
        let places = askew(row);
        for column in (0..=cells).filter(|&column| inland_km[column] > 0.0) {
            if from_river_km[column] <= 0.0 {
                heights_m[[column, row]] = river_m[column] as f32;
                continue;
            }
            let roughness = 0.4 * f64::from(white(((row << 16) | column) as u32, 3));
            let inherited_m = read(coarse_m, places[column]);
            steepness[[column, row]] = slopes[column] as f32;
            heights_m[[column, row]] =
                (inherited_m + roughness * slopes[column] * spacing_m) as f32;
        }
    }
    Land { heights_m, steepness, spacing_m: spacing_m as f32 }
}

fn sea_level(cells: usize) -> Raster {
    Raster { columns: cells + 1, rows: cells + 1, values: vec![0.0; (cells + 1) * (cells + 1)] }
}

fn surface_m(plan: &Plan, rock_m: &Raster) -> Raster {
    let mut heights_m = sea_level(CELLS);
    let mut fields = [&plan.inland_km, &plan.silt_m].map(|field| sweep::of_raster(field, CELLS));
    let mut askew = askew(CELLS, 130.0, 0.22);
    for row in 0..=CELLS {
        let [inland_km, silt_m] = fields.each_mut().map(|field| field.row(row));
        let places = askew(row);
        for column in (0..=CELLS).filter(|&column| inland_km[column] > 0.0) {
            let across = Vec2::new(column as f64, row as f64) / CELLS as f64;
            let sunken_m = read(rock_m, places[column]) - SINKING_M;
            heights_m[[column, row]] = ground_m(across, sunken_m, silt_m[column]) as f32;
        }
    }
    heights_m
}

/// The height at a place given as fractions of the island's width.
fn ground_m(across: Vec2, rock_m: f64, silt_m: f64) -> f64 {
    const FOOT_OF_SLOPE_M: f64 = 25.0;
    // Scree rounds the corner where a hillside meets the floor.
    let scree_m = square((FOOT_OF_SLOPE_M - (rock_m - silt_m).abs()).max(0.0));
    let natural_m = (rock_m.max(silt_m) + scree_m / (4.0 * FOOT_OF_SLOPE_M)).max(0.0);

    // The airfield is dead level for 3.4 km east to west and 1 km north to south.
    let from_middle_km = (across.add_scalar(-0.5) * WIDTH_KM - AIRFIELD_KM).abs();
    let outside_km = (from_middle_km - Vec2::new(1.7, 0.5)).sup(&Vec2::zeros());
    lerp(AIRFIELD_M, natural_m, ease(outside_km.norm_squared()))
}
