//! The mission's map: metres east and north of an origin, with height above sea level.

use serde::{Deserialize, Serialize};

use super::math::{sincos, square};
use super::wgs84::{ECCENTRICITY_SQUARED, EQUATORIAL_RADIUS_M};
use super::{Vec2, wrap_pi};

/// Geodetic coordinates on WGS-84.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LatLon {
    pub lat_deg: f64,
    pub lon_deg: f64,
}

impl LatLon {
    pub fn new(lat_deg: f64, lon_deg: f64) -> Self {
        Self { lat_deg, lon_deg }
    }
}

/// A second-order polyconic projection. It needs no trigonometry, inverts exactly, and
/// keeps distances to about a part in 3,000 within 100 km of its origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    origin: LatLon,
    sin_lat: f64,
    cos_lat: f64,
    meridian_radius_m: f64,
    normal_radius_m: f64,
    /// How far a parallel curves north of its tangent, for each square metre of easting.
    parallel_bend_per_m: f64,
}

impl Map {
    pub fn new(origin: LatLon) -> Self {
        let (sin_lat, cos_lat) = sincos(origin.lat_deg.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * square(sin_lat);
        let normal_radius_m = EQUATORIAL_RADIUS_M / squash.sqrt();
        Self {
            origin,
            sin_lat,
            cos_lat,
            meridian_radius_m: normal_radius_m * (1.0 - ECCENTRICITY_SQUARED) / squash,
            normal_radius_m,
            parallel_bend_per_m: sin_lat / cos_lat / (2.0 * normal_radius_m),
        }
    }

    pub fn origin(&self) -> LatLon {
        self.origin
    }

    pub fn project(&self, place: LatLon) -> Vec2 {
        let north_rad = (place.lat_deg - self.origin.lat_deg).to_radians();
        let east_rad = wrap_pi((place.lon_deg - self.origin.lon_deg).to_radians());
        let east_m = east_rad * self.parallel_radius_m(north_rad);
        let bend_m = self.parallel_bend_per_m * square(east_m);
        Vec2::new(east_m, north_rad * self.meridian_radius_m + bend_m)
    }

    pub fn lat_lon(&self, point_m: Vec2) -> LatLon {
        let bend_m = self.parallel_bend_per_m * square(point_m.x);
        let north_rad = (point_m.y - bend_m) / self.meridian_radius_m;
        let east_rad = point_m.x / self.parallel_radius_m(north_rad);
        let lon_deg = self.origin.lon_deg + east_rad.to_degrees();
        LatLon {
            lat_deg: self.origin.lat_deg + north_rad.to_degrees(),
            lon_deg: match lon_deg {
                180.0.. => lon_deg - 360.0,
                ..-180.0 => lon_deg + 360.0,
                _ => lon_deg,
            },
        }
    }

    /// Add this to a map bearing at `point_m` to get a true one.
    pub fn convergence_rad(&self, point_m: Vec2) -> f64 {
        2.0 * self.parallel_bend_per_m * point_m.x
    }

    fn parallel_radius_m(&self, north_rad: f64) -> f64 {
        let squared = square(north_rad);
        let cos_lat =
            self.cos_lat * (1.0 - squared / 2.0) - self.sin_lat * north_rad * (1.0 - squared / 6.0);
        // The floor keeps the map finite for someone who flies on towards a pole.
        self.normal_radius_m * cos_lat.max(0.01)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geo::{Vec3, bearing_rad};

    fn earth_centred_m(place: LatLon) -> Vec3 {
        let (sin_lat, cos_lat) = sincos(place.lat_deg.to_radians());
        let (sin_lon, cos_lon) = sincos(place.lon_deg.to_radians());
        let radius_m = EQUATORIAL_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * square(sin_lat)).sqrt();
        let polar = (1.0 - ECCENTRICITY_SQUARED) * sin_lat;
        Vec3::new(cos_lat * cos_lon, cos_lat * sin_lon, polar) * radius_m
    }

    #[test]
    fn distances_hold_far_from_the_origin_in_every_hemisphere() {
        for origin in [(44.3, -71.5), (-28.5, 179.9), (60.0, 10.0), (0.0, 0.0)] {
            let map = Map::new(LatLon::new(origin.0, origin.1));
            let from_m = Vec2::new(70_000.0, -70_000.0);
            for step_m in [Vec2::new(1000.0, 0.0), Vec2::new(600.0, 800.0)] {
                let (from, to) = (map.lat_lon(from_m), map.lat_lon(from_m + step_m));
                assert!((map.project(from) - from_m).norm() < 1e-6);
                let true_m = (earth_centred_m(from) - earth_centred_m(to)).norm();
                assert!((true_m - 1000.0).abs() < 0.34, "{origin:?}: {true_m}");
            }
        }
    }

    #[test]
    fn convergence_turns_a_meridian_into_true_north() {
        let map = Map::new(LatLon::new(44.0, 10.0));
        let south_m = map.project(LatLon::new(44.0, 10.5));
        let along_m = map.project(LatLon::new(44.01, 10.5)) - south_m;
        let true_rad = wrap_pi(bearing_rad(along_m.push(0.0)) + map.convergence_rad(south_m));
        assert!(map.convergence_rad(south_m) > 0.005);
        assert!(true_rad.abs() < 1e-4);
    }
}
