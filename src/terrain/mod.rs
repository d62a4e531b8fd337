//! The ground: heights, sight lines, elevation files, what stands on it, and the bundled landscape.

mod driving;
mod files;
mod filled;
mod grid;
mod highlands;
pub mod land;
mod levelling;
mod pyramid;
mod raster;
mod ray;
mod sea;
mod voids;
mod warp;

use std::sync::{Arc, OnceLock};

pub use driving::{STEEPEST_GRADE, thinned};
pub use files::is_elevation_file;
pub use grid::{HeightGrid, Survey};
pub use land::gap_m;
use land::{Canopy, Land};
pub use raster::Raster;
use ray::Ray;
pub use warp::Warp;

use crate::geo::math::lerp;
use crate::geo::wgs84::MEAN_RADIUS_M;
use crate::geo::{Map, Vec2, Vec3};

/// A line that is straight on the map bends across the grid of latitude and longitude. Followed
/// in chords of this length, it strays by less than half a metre at mid-latitudes.
const CHORD_M: f64 = 4_000.0;
const MOST_CHORDS: f64 = 256.0;

/// A height grid seen in a mission's map frame. Past the grid's edge, the ground carries on at
/// the edge's height.
#[derive(Clone, Debug)]
pub struct Terrain {
    grid: Arc<HeightGrid>,
    map: Map,
    land: Arc<Land>,
    canopy: Canopy,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.grid, &other.grid) || self.grid == other.grid)
            && (self.map, self.canopy, &self.land) == (other.map, other.canopy, &other.land)
    }
}

impl Terrain {
    /// Bare.
    pub fn new(grid: Arc<HeightGrid>, map: Map) -> Self {
        Self { grid, map, land: Arc::default(), canopy: Canopy::default() }
    }

    pub fn with_land(&self, land: Arc<Land>, canopy: Canopy) -> Self {
        Self { land, canopy, ..self.clone() }
    }

    /// What the bundled landscape comes with, if this is it. It is generated when first asked for.
    pub fn bundled_land(&self) -> Option<Arc<Land>> {
        static LAND: OnceLock<Arc<Land>> = OnceLock::new();
        let generate = || Arc::new(highlands::features(self).into());
        HeightGrid::is_bundled(&self.grid).then(|| LAND.get_or_init(generate).clone())
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.land
    }

    pub fn canopy(&self) -> &Canopy {
        &self.canopy
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn grid(&self) -> &Arc<HeightGrid> {
        &self.grid
    }

    pub fn height_m(&self, point_m: Vec2) -> f64 {
        self.grid.height_m(self.map.lat_lon(point_m))
    }

    pub fn on_ground(&self, point_m: Vec2) -> Vec3 {
        point_m.push(self.height_m(point_m))
    }

    /// The upward unit normal, taken over about a vehicle's length.
    pub fn normal(&self, point_m: Vec2) -> Vec3 {
        const REACH_M: f64 = 4.0;
        let fall_m = |way: Vec2| {
            self.height_m(point_m - way * REACH_M) - self.height_m(point_m + way * REACH_M)
        };
        Vec3::new(fall_m(Vec2::x()), fall_m(Vec2::y()), 2.0 * REACH_M).normalize()
    }

    /// Surveys give the sea as exactly zero. Land below it is dry.
    pub fn is_sea(&self, point_m: Vec2) -> bool {
        self.height_m(point_m) == 0.0
    }

    pub fn highest_m(&self) -> f64 {
        self.grid.highest_m()
    }

    /// No ground within `radius_m` of `centre_m` is higher than this. Ground up to about twice
    /// as far away may count towards it.
    pub fn highest_within_m(&self, centre_m: Vec2, radius_m: f64) -> f64 {
        // The margin covers the bend of the square's sides across the grid.
        let reach_m = radius_m * 1.01;
        let [first, others @ ..] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|(east, north)| self.in_posts(centre_m + Vec2::new(east, north) * reach_m));
        let low = others.iter().fold(first, |low, corner| low.inf(corner));
        let high = others.iter().fold(first, |high, corner| high.sup(corner));
        self.grid.highest_between_m(low, high)
    }

    /// Whether the straight line between two points clears the ground of a round Earth.
    /// A point that lies on the ground is not hidden by it.
    pub fn line_of_sight(&self, from_m: Vec3, to_m: Vec3) -> bool {
        // One fixed order makes the answer symmetric, and the low end is the likelier to be hidden.
        let ascending = (from_m.z, from_m.x, from_m.y) <= (to_m.z, to_m.x, to_m.y);
        let (low_m, high_m) = if ascending { (from_m, to_m) } else { (to_m, from_m) };
        let is_stopped =
            |ray: &Ray| ray.is_plainly_buried(&self.grid) || ray.first_hit(&self.grid).is_some();
        !self.chords(low_m, high_m).any(|(_, ray)| is_stopped(&ray))
    }

    /// Where the straight line from `from_m` to `to_m` first meets the ground.
    pub fn first_hit(&self, from_m: Vec3, to_m: Vec3) -> Option<Vec3> {
        let fraction = self
            .chords(from_m, to_m)
            .find_map(|([start, share], ray)| Some(start + ray.first_hit(&self.grid)? * share))?;
        Some(self.on_ground(from_m.xy().lerp(&to_m.xy(), fraction)))
    }

    /// The parts of a line that are low enough to meet the ground. Each has the fraction of the
    /// line at which it starts, and the share that it covers.
    fn chords(&self, from_m: Vec3, to_m: Vec3) -> impl Iterator<Item = ([f64; 2], Ray)> {
        let across_m = (to_m - from_m).xy();
        // The sea bulges up between the ends, so in heights above it a straight line sags.
        let bow_m = across_m.norm_squared() / (2.0 * MEAN_RADIUS_M);
        let is_aloft = from_m.z.min(to_m.z) - bow_m / 4.0 > self.highest_m();
        let height_m =
            move |along: f64| lerp(from_m.z, to_m.z, along) - bow_m * along * (1.0 - along);
        let chords = (across_m.norm() / CHORD_M + 1.0).min(MOST_CHORDS) as u32;
        let share = 1.0 / f64::from(chords);
        let chord_bow_m = bow_m * share * share;
        (0..if is_aloft { 0 } else { chords }).filter_map(move |chord| {
            let ends = [chord, chord + 1].map(|end| f64::from(end) * share);
            let heights_m = ends.map(height_m);
            if heights_m[0].min(heights_m[1]) - chord_bow_m / 4.0 > self.highest_m() {
                return None;
            }
            let posts = ends.map(|along| self.in_posts(from_m.xy() + across_m * along));
            Some(([ends[0], share], Ray::new(posts, heights_m, chord_bow_m)))
        })
    }

    fn in_posts(&self, point_m: Vec2) -> Vec2 {
        self.grid.in_posts(self.map.lat_lon(point_m))
    }
}
