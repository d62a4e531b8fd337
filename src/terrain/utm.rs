//! Grids that were surveyed in UTM keep their own posts. A cubic, fitted to the projection, finds
//! a place among them at a fraction of the projection's cost.

use nalgebra::SMatrix;
use serde::{Deserialize, Serialize};

use super::grid::Survey;
use super::raster::Raster;
use crate::geo::{LatLon, Vec2};

const TERMS: usize = 10;
const SAMPLES_A_SIDE: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub number: i32,
    pub north: bool,
}

impl Zone {
    /// The zone that holds a place, and its easting and northing there. `None` near the poles.
    pub fn of(place: LatLon) -> Option<(Self, Vec2)> {
        let utm = geoconvert::LatLon::create(place.lat_deg, place.lon_deg).ok()?.to_utmups();
        let zone = Self { number: utm.zone(), north: utm.is_north() };
        (zone.number > 0).then(|| (zone, Vec2::new(utm.easting(), utm.northing())))
    }

    pub fn lat_lon(self, grid_m: Vec2) -> Option<LatLon> {
        let utm = geoconvert::UtmUps::create(self.number, self.north, grid_m.x, grid_m.y).ok()?;
        let place = utm.to_latlon();
        Some(LatLon::new(place.latitude(), place.longitude()))
    }
}

/// From a grid's bounding box, counted in its nominal spacing, to its true columns and rows.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    pub half_size: Vec2,
    pub weights: [Vec2; TERMS],
}

impl Warp {
    pub fn survey(
        zone: Zone,
        corner_m: Vec2,
        spacing_m: Vec2,
        heights_m: Raster,
    ) -> Option<Survey> {
        let last_post = heights_m.last_post();
        let west_deg = zone.lat_lon(corner_m)?.lon_deg;
        let sample = |index: usize| {
            let steps = Vec2::new((index % SAMPLES_A_SIDE) as f64, (index / SAMPLES_A_SIDE) as f64);
            let post = last_post.component_mul(&steps) / (SAMPLES_A_SIDE - 1) as f64;
            let place = zone.lat_lon(corner_m + post.component_mul(&spacing_m))?;
            let turns = ((place.lon_deg - west_deg) / 360.0).round();
            Some((Vec2::new(place.lon_deg - 360.0 * turns, place.lat_deg), post))
        };
        let samples: Vec<_> = (0..SAMPLES_A_SIDE.pow(2)).map(sample).collect::<Option<_>>()?;
        let low = samples.iter().fold(samples[0].0, |low, (degrees, _)| low.inf(degrees));
        let high = samples.iter().fold(low, |high, (degrees, _)| high.sup(degrees));

        // Least squares, by the normal equations.
        let mut normal = SMatrix::<f64, TERMS, TERMS>::zeros();
        let mut moments = SMatrix::<f64, TERMS, 2>::zeros();
        for (degrees, post) in &samples {
            let at = (2.0 * degrees - low - high).component_div(&(high - low));
            let terms = SMatrix::<f64, TERMS, 1>::from(terms(at));
            normal += terms * terms.transpose();
            moments += terms * post.transpose();
        }
        let solved = normal.cholesky()?.solve(&moments);
        let weights = std::array::from_fn(|term| Vec2::new(solved[(term, 0)], solved[(term, 1)]));
        Some(Survey {
            south_west: LatLon::new(low.y, low.x),
            spacing_deg: (high - low).component_div(&last_post),
            warp: Some(Self { half_size: last_post / 2.0, weights }),
            heights_m,
        })
    }

    pub fn apply(&self, nominal: Vec2) -> Vec2 {
        let terms = terms(nominal.component_div(&self.half_size).add_scalar(-1.0));
        self.weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
    }
}

fn terms(at: Vec2) -> [f64; TERMS] {
    let (x, y) = (at.x, at.y);
    [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
}
