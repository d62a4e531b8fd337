//! A rectangle of values, row by row from the south-west corner.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::geo::Vec2;
use crate::geo::math::lerp;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Raster {
    pub columns: usize,
    pub rows: usize,
    pub values: Vec<f32>,
}

impl Raster {
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut value: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value(column, row)));
        }
        Self { columns, rows, values }
    }

    /// With no heights yet.
    pub(super) fn void([columns, rows]: [usize; 2]) -> Self {
        Self { columns, rows, values: vec![f32::NAN; columns * rows] }
    }

    pub(super) fn void_posts(&self) -> usize {
        self.values.iter().filter(|value| value.is_nan()).count()
    }

    pub(super) fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// The north-east post, as a column and a row.
    pub fn last_post(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as f64, (self.rows - 1) as f64)
    }

    /// The nearest position that is on the raster.
    pub fn clamp(&self, at: Vec2) -> Vec2 {
        let last = self.last_post();
        Vec2::new(at.x.clamp(0.0, last.x), at.y.clamp(0.0, last.y))
    }

    /// The column and row of the cell, between four posts, that is nearest to `at`.
    pub fn cell(&self, at: Vec2) -> [usize; 2] {
        [(at.x as u32 as usize).min(self.columns - 2), (at.y as u32 as usize).min(self.rows - 2)]
    }

    /// South-west, south-east, north-west, north-east.
    pub fn corners(&self, [column, row]: [usize; 2]) -> [f64; 4] {
        let south = row * self.columns + column;
        let north = south + self.columns;
        [south, south + 1, north, north + 1].map(|post| f64::from(self.values[post]))
    }

    /// Bilinear between posts, and level past the edge.
    #[inline]
    pub fn sample(&self, at: Vec2) -> f64 {
        let at = self.clamp(at);
        let cell = self.cell(at);
        let [south_west, south_east, north_west, north_east] = self.corners(cell);
        let (east, north) = (at.x - cell[0] as f64, at.y - cell[1] as f64);
        lerp(lerp(south_west, south_east, east), lerp(north_west, north_east, east), north)
    }
}

impl Index<[usize; 2]> for Raster {
    type Output = f32;

    fn index(&self, [column, row]: [usize; 2]) -> &f32 {
        &self.values[row * self.columns + column]
    }
}

impl IndexMut<[usize; 2]> for Raster {
    fn index_mut(&mut self, [column, row]: [usize; 2]) -> &mut f32 {
        &mut self.values[row * self.columns + column]
    }
}
