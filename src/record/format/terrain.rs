//! The ground, as the mission was given it and as it was flown over.

use serde::{Deserialize, Serialize};

use super::{Read, Stored, Unreadable};
use crate::geo::LatLon;
use crate::terrain::{HeightGrid, Raster, Survey, Warp};

/// Stands in `rises_m` for a height that is not a whole number of metres.
const NOT_WHOLE: i16 = i16::MIN;

/// Format 1's terrain is a `GridRecord<Vec<f32>>`.
#[derive(Serialize, Deserialize)]
pub struct GridRecord<Heights> {
    /// Latitude, then longitude.
    south_west_deg: [f64; 2],
    spacing_deg: [f64; 2],
    columns: usize,
    rows: usize,
    heights_m: Heights,
    /// Half the grid's size, and the weights of a cubic.
    warp: Option<([f64; 2], [[f64; 2]; 10])>,
}

/// Most surveys are in whole metres, which take a quarter of the room as differences.
#[derive(Serialize, Deserialize)]
struct Heights {
    rises_m: Vec<i16>,
    not_whole_m: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct TerrainRecord {
    given: GridRecord<Heights>,
    /// The posts that were then levelled for runways, each with its new height.
    levelled_m: Vec<(usize, f32)>,
}

impl TerrainRecord {
    pub fn new(given: &HeightGrid, flown: &HeightGrid) -> Self {
        let Survey { south_west, spacing_deg, heights_m, warp } = given.survey();
        let Raster { columns, rows, values } = heights_m;
        let flown_m =
            if std::ptr::eq(given, flown) { &[][..] } else { &flown.survey().heights_m.values };
        let levelled = flown_m.iter().copied().enumerate();
        Self {
            levelled_m: levelled.filter(|&(post, height_m)| height_m != values[post]).collect(),
            given: GridRecord {
                south_west_deg: [south_west.lat_deg, south_west.lon_deg],
                spacing_deg: Stored::store(spacing_deg),
                columns: *columns,
                rows: *rows,
                heights_m: Heights::new(values),
                warp: warp.map(|Warp { half_size, weights }| Stored::store(&(half_size, weights))),
            },
        }
    }

    pub fn given(self) -> Read<HeightGrid> {
        self.given.grid(Heights::values)
    }

    pub fn flown(self) -> Read<HeightGrid> {
        self.given.grid(|heights| {
            let mut values = heights.values()?;
            for (post, height_m) in self.levelled_m {
                *values.get_mut(post)? = height_m;
            }
            Some(values)
        })
    }
}

impl<Heights> GridRecord<Heights> {
    pub fn grid(self, values: impl FnOnce(Heights) -> Option<Vec<f32>>) -> Read<HeightGrid> {
        let Self {
            south_west_deg: [lat_deg, lon_deg],
            spacing_deg,
            columns,
            rows,
            heights_m,
            warp,
        } = self;
        let values = values(heights_m).ok_or_else(|| Unreadable::because("heights are missing"))?;
        let warp: Option<_> = warp.restore()?;
        let survey = Survey {
            south_west: LatLon::new(lat_deg, lon_deg),
            spacing_deg: spacing_deg.restore()?,
            heights_m: Raster { columns, rows, values },
            warp: warp.map(|(half_size, weights)| Warp { half_size, weights }),
        };
        survey.try_into().map_err(Unreadable::because)
    }
}

impl Heights {
    fn new(values: &[f32]) -> Self {
        let (mut not_whole_m, mut last_m) = (Vec::new(), 0i16);
        let rise_m = |&height_m: &f32| {
            let whole_m = height_m as i16;
            let rise_m = whole_m.wrapping_sub(last_m);
            if f32::from(whole_m).to_bits() != height_m.to_bits() || rise_m == NOT_WHOLE {
                not_whole_m.push(height_m);
                return NOT_WHOLE;
            }
            last_m = whole_m;
            rise_m
        };
        Self { rises_m: values.iter().map(rise_m).collect(), not_whole_m }
    }

    fn values(self) -> Option<Vec<f32>> {
        let (mut not_whole_m, mut last_m) = (self.not_whole_m.into_iter(), 0i16);
        let mut values = Vec::with_capacity(self.rises_m.len());
        for rise_m in self.rises_m {
            values.push(if rise_m == NOT_WHOLE {
                not_whole_m.next()?
            } else {
                last_m = last_m.wrapping_add(rise_m);
                last_m.into()
            });
        }
        Some(values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_height_comes_back_to_the_bit() {
        let heights_m =
            [0.0, -0.0, 12.0, 12.5, -430.0, 16_384.0, -16_384.0, 1e9, 8848.0, -32_768.0];
        let read_m = Heights::new(&heights_m).values().unwrap();
        assert_eq!(
            Vec::from_iter(read_m.into_iter().map(f32::to_bits)),
            heights_m.map(f32::to_bits)
        );
    }
}
