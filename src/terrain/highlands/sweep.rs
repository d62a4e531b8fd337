//! Reads a field at every post of a square grid, a row at a time. Neighbouring posts share most of
//! a bilinear interpolation, so this is several times quicker than reading each on its own.

use crate::geo::math::lerp;
use crate::terrain::raster::Raster;

/// The lattice cell that a line of the grid falls in, and the weight of the cell's far side.
pub type Crossing = (usize, f64);

pub struct Sweep<Lattice> {
    /// The field at a column and a row of its own lattice.
    lattice: Lattice,
    /// The same for the grid's columns as for its rows.
    crossings: Vec<Crossing>,
    /// The lattice's row that `south` holds; `north` holds the next.
    south_row: Option<usize>,
    south: Vec<f64>,
    north: Vec<f64>,
    values: Vec<f64>,
}

/// The same values as `Raster::sample`, on a grid `cells` wide that is laid over a square field.
pub fn of_raster(field: &Raster, cells: usize) -> Sweep<impl Fn(usize, usize) -> f64> {
    let crossings = fractions(cells).map(|across| {
        let at = across * field.last_post().x;
        let cell = (at as usize).min(field.columns - 2);
        (cell, at - cell as f64)
    });
    Sweep::new(crossings.collect(), |column, row| f64::from(field[[column, row]]))
}

/// How far across a grid each of its lines is.
pub fn fractions(cells: usize) -> impl Iterator<Item = f64> {
    (0..=cells).map(move |line| line as f64 / cells as f64)
}

impl<Lattice: Fn(usize, usize) -> f64> Sweep<Lattice> {
    pub fn new(crossings: Vec<Crossing>, lattice: Lattice) -> Self {
        let [south, north, values] = [(); 3].map(|()| vec![0.0; crossings.len()]);
        Self { lattice, crossings, south_row: None, south, north, values }
    }

    /// Quickest when rows are asked for from south to north.
    pub fn row(&mut self, row: usize) -> &[f64] {
        let (south_row, weight) = self.crossings[row];
        let stretch = |line: &mut [f64], row| {
            for (value, &(column, weight)) in line.iter_mut().zip(&self.crossings) {
                *value = lerp((self.lattice)(column, row), (self.lattice)(column + 1, row), weight);
            }
        };
        if self.south_row != Some(south_row) {
            match self.south_row.is_some_and(|held| held + 1 == south_row) {
                true => std::mem::swap(&mut self.south, &mut self.north),
                false => stretch(&mut self.south, south_row),
            }
            stretch(&mut self.north, south_row + 1);
            self.south_row = Some(south_row);
        }
        for ((value, &south), &north) in self.values.iter_mut().zip(&self.south).zip(&self.north) {
            *value = lerp(south, north, weight);
        }
        &self.values
    }
}
