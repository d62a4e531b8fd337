//! Heights on a regular grid, of latitude and longitude or of a map projection.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize, Serializer};

use super::filled::Filled;
use super::pyramid::Pyramid;
use super::raster::Raster;
use super::warp::Warp;
use super::{files, highlands};
use crate::geo::{LatLon, Vec2};
use crate::problem::Problem;

/// Enough for four tiles at 1 arc-second, or 36 at 3, with the collar that some surveys add.
pub const MOST_POSTS: usize = 52_500_000;

/// All that defines a grid. The rest of `HeightGrid` is derived from it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub south_west: LatLon,
    /// Between columns, then between rows.
    pub spacing_deg: Vec2,
    pub heights_m: Raster,
    /// For a projected grid, whose corner and spacing above are those of its bounding box.
    pub warp: Option<Warp>,
}

/// Heights above sea level, with no voids.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Survey")]
pub struct HeightGrid {
    survey: Survey,
    pyramid: Pyramid,
    posts_per_deg: Vec2,
    /// Known only as the files are read. It is not stored, so it must not affect a run.
    filled: Filled,
}

static HIGHLANDS: OnceLock<Arc<HeightGrid>> = OnceLock::new();

impl HeightGrid {
    pub const BUNDLED: [&str; 1] = ["highlands"];

    /// Reads SRTM, DTED or GeoTIFF tiles, plain or packed, joins them and fills their voids.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Problem> {
        files::read(paths).map(|(survey, filled)| Self { filled, ..Self::new(survey) })
    }

    /// A landscape that needs no file. It is generated when first asked for.
    pub fn bundled(name: &str) -> Option<Arc<Self>> {
        let generate = || Arc::new(Self::new(highlands::generate()));
        (name == Self::BUNDLED[0]).then(|| HIGHLANDS.get_or_init(generate).clone())
    }

    /// Whether `bundled` gave it.
    pub fn is_bundled(grid: &Arc<Self>) -> bool {
        HIGHLANDS.get().is_some_and(|bundled| Arc::ptr_eq(bundled, grid))
    }

    /// Made-up ground of at least two columns and two rows.
    pub fn from_fn(
        south_west: LatLon,
        spacing_deg: f64,
        columns: usize,
        rows: usize,
        height_m: impl Fn(LatLon) -> f64,
    ) -> Self {
        assert!(columns >= 2 && rows >= 2, "a grid needs at least one cell");
        let heights_m = Raster::from_fn(columns, rows, |column, row| {
            let lat_deg = south_west.lat_deg + row as f64 * spacing_deg;
            height_m(LatLon::new(lat_deg, south_west.lon_deg + column as f64 * spacing_deg)) as f32
        });
        Self::new(Survey {
            south_west,
            spacing_deg: Vec2::repeat(spacing_deg),
            warp: None,
            heights_m,
        })
    }

    fn new(survey: Survey) -> Self {
        let pyramid = Pyramid::new(&survey.heights_m);
        let posts_per_deg = survey.spacing_deg.map(f64::recip);
        Self { posts_per_deg, survey, pyramid, filled: Filled::default() }
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn south_west(&self) -> LatLon {
        self.survey.south_west
    }

    /// Its longitude is past 180° for a grid that crosses that meridian.
    pub fn north_east(&self) -> LatLon {
        let extent_deg = self.posts().last_post().component_mul(&self.survey.spacing_deg);
        let corner = self.south_west();
        LatLon::new(corner.lat_deg + extent_deg.y, corner.lon_deg + extent_deg.x)
    }

    /// Between columns, then between rows.
    pub fn spacing_deg(&self) -> Vec2 {
        self.survey.spacing_deg
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.posts().columns, self.posts().rows]
    }

    /// Its bounds, in words.
    pub fn coverage(&self) -> String {
        let (low, high) = (self.south_west(), self.north_east());
        let less = if self.filled.has_wide_void() { ", except for its wide voids" } else { "" };
        format!(
            "latitude {:.3} to {:.3} and longitude {:.3} to {:.3}{less}",
            low.lat_deg, high.lat_deg, low.lon_deg, high.lon_deg
        )
    }

    /// How many posts had no height in the files, and were not the sea.
    pub fn filled_posts(&self) -> usize {
        self.filled.posts
    }

    /// Of voids and missing tiles.
    pub fn posts_taken_as_sea(&self) -> usize {
        self.filled.sea_posts
    }

    /// Whether a place is on the grid, and near enough to a surveyed height to be trusted.
    pub fn contains(&self, place: LatLon) -> bool {
        // Typed coordinates are rounded, and a pixel reaches beyond its post.
        const MARGIN_M: f64 = 5.0;
        const METRES_PER_DEG: f64 = 111_000.0;
        let at = self.in_posts(place);
        let beyond_deg = (at - self.posts().clamp(at)).component_mul(&self.survey.spacing_deg);
        // Far from the grid, a warp can fold back onto it.
        let across = self.in_box(place).component_div(&self.posts().last_post());
        let is_near = self.survey.warp.is_none() || across.add_scalar(-0.5).amax() < 1.0;
        is_near && beyond_deg.norm() * METRES_PER_DEG < MARGIN_M && !self.filled.is_remote(at)
    }

    /// Bilinear between posts. Past the edge, the height of the nearest point of the edge.
    pub fn height_m(&self, place: LatLon) -> f64 {
        self.posts().sample(self.in_posts(place))
    }

    pub fn highest_m(&self) -> f64 {
        self.pyramid.highest_m()
    }

    /// A place as a fractional column and row.
    pub(super) fn in_posts(&self, place: LatLon) -> Vec2 {
        let nominal = self.in_box(place);
        self.survey.warp.as_ref().map_or(nominal, |warp| warp.apply(nominal))
    }

    /// A place in the bounding box, counted in the nominal spacing.
    #[inline]
    fn in_box(&self, place: LatLon) -> Vec2 {
        let corner = self.south_west();
        let east_deg = match place.lon_deg - corner.lon_deg {
            east_deg @ 180.0.. => east_deg - 360.0,
            east_deg @ ..-180.0 => east_deg + 360.0,
            east_deg => east_deg,
        };
        let offset_deg = Vec2::new(east_deg, place.lat_deg - corner.lat_deg);
        offset_deg.component_mul(&self.posts_per_deg)
    }

    pub(super) fn posts(&self) -> &Raster {
        &self.survey.heights_m
    }

    /// The same place with other heights.
    pub(super) fn with_posts(&self, heights_m: Raster) -> Self {
        Self { filled: self.filled.clone(), ..Self::new(Survey { heights_m, ..self.survey }) }
    }

    pub(super) fn pyramid(&self) -> &Pyramid {
        &self.pyramid
    }

    /// An upper bound on the ground in a rectangle of fractional columns and rows.
    pub(super) fn highest_between_m(&self, low: Vec2, high: Vec2) -> f64 {
        const FEWEST_BLOCKS_ACROSS: usize = 4;
        let ([west, south], [east, north]) = (self.posts().cell(low), self.posts().cell(high));
        let cells = east.abs_diff(west).max(north.abs_diff(south));
        let level = (cells / FEWEST_BLOCKS_ACROSS).max(2).ilog2() as usize;
        let mut highest_m = f64::MIN;
        for row in south >> level..=north >> level {
            for column in west >> level..=east >> level {
                highest_m = highest_m.max(self.pyramid.block_m(level, [column, row]));
            }
        }
        highest_m
    }
}

impl Survey {
    pub fn check(&self) -> Result<(), &'static str> {
        let Self { south_west, spacing_deg, warp, heights_m } = self;
        let Raster { columns, rows, values } = heights_m;
        let sized = *columns.min(rows) >= 2 && columns.checked_mul(*rows) == Some(values.len());
        if !sized || values.len() > MOST_POSTS {
            return Err("the terrain's size does not match its heights");
        }
        let north_deg = south_west.lat_deg + spacing_deg.y * (rows - 1) as f64;
        let placed = south_west.lat_deg >= -90.0
            && north_deg <= 90.0 + 1e-6
            && south_west.lon_deg.is_finite()
            && spacing_deg.iter().all(|spacing| (1e-9..=90.0).contains(spacing))
            && warp.as_ref().is_none_or(|warp| warp.apply(Vec2::zeros()).sum().is_finite());
        match placed && values.iter().all(|height_m| height_m.is_finite()) {
            true => Ok(()),
            false => Err("the terrain holds an impossible number"),
        }
    }
}

impl TryFrom<Survey> for HeightGrid {
    type Error = &'static str;

    fn try_from(survey: Survey) -> Result<Self, Self::Error> {
        survey.check().map(|()| Self::new(survey))
    }
}

impl Serialize for HeightGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.survey.serialize(serializer)
    }
}

impl PartialEq for HeightGrid {
    fn eq(&self, other: &Self) -> bool {
        self.survey == other.survey
    }
}

impl fmt::Debug for HeightGrid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "HeightGrid({:?} to {:?})", self.south_west(), self.north_east())
    }
}
