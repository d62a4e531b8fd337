//! Where the posts of a tile, or of several joined, lie in their own coordinates.

use super::system::System;
use crate::geo::math::sincos;
use crate::geo::wgs84::MEAN_RADIUS_M;
use crate::geo::{LatLon, Vec2, Vec3};

#[derive(Clone)]
pub struct Lattice {
    pub system: System,
    /// The south-west post.
    pub corner: Vec2,
    pub spacing: Vec2,
    /// Columns and rows.
    pub size: [usize; 2],
}

impl Lattice {
    pub fn last_post(&self) -> Vec2 {
        Vec2::from(self.size.map(|posts| (posts - 1) as f64))
    }

    pub fn span(&self) -> Vec2 {
        self.last_post().component_mul(&self.spacing)
    }

    /// The north-east post.
    pub fn far_corner(&self) -> Vec2 {
        self.corner + self.span()
    }

    /// Coordinates as a fractional column and row.
    pub fn in_posts(&self, coordinates: Vec2) -> Vec2 {
        (coordinates - self.corner).component_div(&self.spacing)
    }

    pub fn place(&self, post: Vec2) -> Option<LatLon> {
        self.system.place(self.corner + post.component_mul(&self.spacing))
    }

    /// Roughly the length on the ground of the lines through its middle, across and then up.
    pub fn span_m(&self) -> Option<Vec2> {
        let middle = self.last_post() / 2.0;
        let length_m = |half: Vec2| {
            let [from, to] = [self.place(middle - half)?, self.place(middle + half)?].map(outward);
            Some((to - from).norm() * MEAN_RADIUS_M)
        };
        Some(Vec2::new(length_m(Vec2::x() * middle.x)?, length_m(Vec2::y() * middle.y)?))
    }

    pub fn shares_system_with(&self, other: &Self) -> bool {
        [self.corner, self.far_corner()].iter().all(|&at| self.system.agrees(&other.system, at))
    }

    /// The share of the smaller of the two that the other covers, and the share of the larger.
    pub fn overlap(&self, other: &Self) -> [f64; 2] {
        let common = self.far_corner().inf(&other.far_corner()) - self.corner.sup(&other.corner);
        if common.min() <= 0.0 || !self.shares_system_with(other) {
            return [0.0; 2];
        }
        let [own, others] = [self, other].map(|it| common.product() / it.span().product());
        [own.max(others), own.min(others)]
    }

    pub fn has_footprint_of(&self, other: &Self) -> bool {
        self.overlap(other)[1] > 0.9
    }
}

/// The unit vector from the Earth's centre. Unlike a map, it holds at the poles.
fn outward(place: LatLon) -> Vec3 {
    let [(sin_lat, cos_lat), (sin_lon, cos_lon)] =
        [place.lat_deg, place.lon_deg].map(|it| sincos(it.to_radians()));
    Vec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat)
}
