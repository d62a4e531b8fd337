//! Land cover as a picture of the Earth, kept as runs of one class.

use serde::{Deserialize, Serialize};

use super::features::Cover;
use super::shape::Bounds;
use crate::geo::{LatLon, Map, Vec2};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pixels {
    pub map: Map,
    pub north_west: LatLon,
    /// Of a column, then of a row.
    pub size_deg: Vec2,
    /// From north to south. Each run has the column after its last.
    pub rows: Vec<Vec<(u16, Cover)>>,
}

impl Pixels {
    pub fn bounds(&self) -> Bounds {
        let columns = self.rows.first().and_then(|row| row.last()).map_or(0, |run| run.0);
        let span_deg =
            self.size_deg.component_mul(&Vec2::new(columns.into(), self.rows.len() as f64));
        let LatLon { lat_deg, lon_deg } = self.north_west;
        // Parallels bend on the map.
        let marks = [0.0, 0.5, 1.0].into_iter().flat_map(|east| [(east, 0.0), (east, 1.0)]);
        Bounds::of(marks.map(|(east, south)| {
            self.map.project(LatLon::new(lat_deg - south * span_deg.y, lon_deg + east * span_deg.x))
        }))
    }

    /// `None` off the picture.
    pub fn cover(&self, point_m: Vec2) -> Option<Cover> {
        let place = self.map.lat_lon(point_m);
        let east_deg = place.lon_deg - self.north_west.lon_deg;
        let column = if east_deg < 0.0 { east_deg + 360.0 } else { east_deg } / self.size_deg.x;
        let row = (self.north_west.lat_deg - place.lat_deg) / self.size_deg.y;
        let runs = self.rows.get(row as usize).filter(|_| row >= 0.0)?;
        Some(runs.get(runs.partition_point(|run| f64::from(run.0) <= column))?.1)
    }
}
