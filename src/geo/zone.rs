//! The UTM zones that the military grid is drawn in.

use super::{LatLon, Vec2};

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
