//! The bundled landscape: a mountainous island, with a broad valley running east to the sea, a
//! side valley from the north, and an airfield on the southern coastal plain.
//!
//! The coast and the two valley floors are laid out here, in kilometres from the centre.
//! Erosion makes all the rest.

mod erosion;
mod noise;

use erosion::Land;
use noise::{ease, layered, smooth, white};

use super::grid::Survey;
use super::raster::Raster;
use crate::geo::math::{lerp, square};
use crate::geo::{LatLon, Map, Vec2};

/// Open ocean, so that the island is mistaken for no real place.
const CENTRE: LatLon = LatLon { lat_deg: 43.0, lon_deg: -33.0 };
const WIDTH_KM: f64 = 72.0;
/// Cells across, and steps of erosion, from the broad shapes down to the gullies.
const STAGES: [(usize, u32); 4] = [(128, 30), (256, 10), (512, 4), (1024, 2)];
const AIRFIELD_KM: Vec2 = Vec2::new(6.0, -23.0);
const AIRFIELD_M: f64 = 24.0;

pub fn generate() -> Survey {
    let plan = Plan::new();
    let mut heights_m = Raster::from_fn(2, 2, |_, _| 0.0);
    for (cells, steps) in STAGES {
        let mut land = plan.refine(&heights_m, cells);
        for step in 0..steps {
            land.erode(0.5, step);
            land.creep(0.2);
        }
        heights_m = land.heights_m;
    }
    level_airfield(&mut heights_m);

    let south_west = Map::new(CENTRE).lat_lon(Vec2::new(0.0, -500.0 * WIDTH_KM));
    let east = Map::new(CENTRE).lat_lon(Vec2::new(500.0 * WIDTH_KM, 0.0));
    let half_deg = Vec2::new(east.lon_deg - CENTRE.lon_deg, CENTRE.lat_deg - south_west.lat_deg);
    Survey {
        south_west: LatLon::new(south_west.lat_deg, CENTRE.lon_deg - half_deg.x),
        spacing_deg: half_deg * 2.0 / (heights_m.columns - 1) as f64,
        heights_m,
    }
}

/// The layout, as fields that vary slowly enough to be drawn once and interpolated.
struct Plan {
    /// Negative at sea.
    inland_km: Raster,
    /// Negative on a valley's floor.
    from_floor_km: Raster,
    floor_m: Raster,
    steepness: Raster,
}

impl Plan {
    const CELLS: usize = 256;

    fn new() -> Self {
        let draw = |field: fn(Vec2) -> f64| {
            Raster::from_fn(Self::CELLS + 1, Self::CELLS + 1, |column, row| {
                field(place_km([column, row], Self::CELLS)) as f32
            })
        };
        Self {
            inland_km: draw(inland_km),
            from_floor_km: draw(from_floor_km),
            floor_m: draw(floor_m),
            steepness: draw(steepness),
        }
    }

    /// The land on a finer grid, roughened so that new streams have somewhere to start.
    fn refine(&self, coarse_m: &Raster, cells: usize) -> Land {
        let spacing_m = 1000.0 * WIDTH_KM / cells as f64;
        let mut steepness = Raster::from_fn(cells + 1, cells + 1, |_, _| 0.0);
        let heights_m = Raster::from_fn(cells + 1, cells + 1, |column, row| {
            let post = Vec2::new(column as f64, row as f64);
            let read =
                |field: &Raster| field.sample(post * ((field.columns - 1) as f64 / cells as f64));
            let inland_km = read(&self.inland_km);
            if inland_km <= 0.0 {
                return 0.0;
            }
            if read(&self.from_floor_km) <= 0.0 {
                return (read(&self.floor_m) * ease(inland_km / 4.0)) as f32;
            }
            let slope = read(&self.steepness);
            steepness[[column, row]] = slope as f32;
            // Reading the coarse land a little askew bends its straight streams.
            let askew = Vec2::new(smooth(post / 3.0, 1), smooth(post / 3.0, 2)) * 1.2;
            let scale = (coarse_m.columns - 1) as f64 / cells as f64;
            let roughness = f64::from(white((row << 16 | column) as u32, 3));
            (coarse_m.sample((post + askew) * scale) + 0.3 * slope * spacing_m * roughness) as f32
        });
        Land { heights_m, steepness, spacing_m: spacing_m as f32 }
    }
}

fn place_km([column, row]: [usize; 2], cells: usize) -> Vec2 {
    (Vec2::new(column as f64, row as f64) / cells as f64).add_scalar(-0.5) * WIDTH_KM
}

fn inland_km(at_km: Vec2) -> f64 {
    let squarish_km = (square(square(at_km.x)) + square(square(at_km.y))).sqrt().sqrt();
    let coast_km = 30.5 - squarish_km + 7.0 * layered(at_km / 13.0, 6, 1);
    let plain_km = 5.0 - ((at_km - AIRFIELD_KM).component_div(&Vec2::new(1.6, 1.0))).norm();
    coast_km.max(plain_km + layered(at_km / 3.0, 4, 2)).min(WIDTH_KM / 2.0 - 0.5 - at_km.amax())
}

fn from_floor_km(at_km: Vec2) -> f64 {
    let wander_km = |along_km: f64, salt| {
        3.0 * smooth(Vec2::new(along_km / 9.0, 0.0), salt)
            + 0.6 * smooth(Vec2::new(along_km / 2.6, 0.0), salt + 1)
    };
    let main_north_km = |east_km: f64| 2.0 + wander_km(east_km, 11);
    let main_width_km = lerp(-0.4, 0.55, ease((at_km.x + 26.0) / 20.0));
    let main_km = (at_km.y - main_north_km(at_km.x)).abs() - main_width_km;

    let upstream_km = at_km.y - main_north_km(at_km.x);
    let side_east_km = 3.0 - 0.35 * upstream_km + wander_km(at_km.y, 21);
    let side_width_km = lerp(0.35, -0.4, ease(upstream_km / 24.0));
    let side_km = ((at_km.x - side_east_km).abs() - side_width_km).max(-upstream_km);
    main_km.min(side_km) + 0.25 * layered(at_km / 1.3, 2, 3)
}

fn floor_m(at_km: Vec2) -> f64 {
    let from_sea_km = (33.0 - at_km.x).max(0.0);
    let side_climb_m = 14.0 * (at_km.y - 4.0).max(0.0) * ease((12.0 - at_km.x) / 6.0);
    let dish_m = 30.0 * from_floor_km(at_km).min(0.3);
    (0.13 * square(from_sea_km) + side_climb_m + dish_m + 20.0).max(1.0)
}

fn steepness(at_km: Vec2) -> f64 {
    let ranges = 0.72 + 0.6 * layered(at_km / 11.0, 3, 4);
    let coast = lerp(0.25, 1.0, ease(inland_km(at_km) / 9.0));
    let from_approaches_km =
        ((at_km - AIRFIELD_KM).abs() - Vec2::new(13.0, 1.5)).sup(&Vec2::zeros());
    let plain = lerp(0.06, 1.0, ease(from_approaches_km.norm() / 9.0));
    ranges * coast * plain
}

/// Dead level for 3.4 km east to west and 1 km north to south, easing into the plain around.
fn level_airfield(heights_m: &mut Raster) {
    let cells = heights_m.columns - 1;
    for row in 0..=cells {
        for column in 0..=cells {
            let outside_km =
                (place_km([column, row], cells) - AIRFIELD_KM).abs() - Vec2::new(1.7, 0.5);
            if outside_km.max() < 1.5 {
                let natural = ease(outside_km.sup(&Vec2::zeros()).norm() / 1.5);
                let height_m = &mut heights_m[[column, row]];
                *height_m = lerp(AIRFIELD_M, f64::from(*height_m), natural) as f32;
            }
        }
    }
}
