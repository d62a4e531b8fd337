//! Rivers cut into rising land. A stream's slope settles in inverse proportion to the square
//! root of the area that it drains, which is what gives real ranges their branching valleys.

use super::drainage::Drainage;
use crate::terrain::raster::Raster;

/// Streams that drain less than this are as steep as the hillside that they run down.
const HILLSIDE_M2: f32 = 90_000.0;
/// How far a ridge goes towards its settled shape in one step; streams go further.
const PACE: f32 = 0.5;
/// How far a post goes towards the mean of its neighbours in one step.
const CREEP_SHARE: f32 = 0.2;

pub struct Land {
    pub heights_m: Raster,
    /// The settled slope of a hillside. Zero marks an outlet, whose height is fixed; every post
    /// on the border must be one.
    pub steepness: Raster,
    pub spacing_m: f32,
}

impl Land {
    /// The heights after so many steps of erosion and creep.
    pub fn weathered_m(mut self, steps: u32) -> Raster {
        let outlets = self.steepness.values.iter().map(|&slope| slope == 0.0).collect();
        let mut drainage = Drainage::new(outlets, self.heights_m.columns);
        let mut scratch = vec![0.0; self.heights_m.values.len()];
        for step in 0..steps {
            drainage.find(&self.heights_m, step);
            self.erode(&drainage, &mut scratch);
            self.creep(&mut scratch);
        }
        self.heights_m
    }

    /// Moves the land towards its settled shape.
    fn erode(&mut self, drainage: &Drainage, drained_m2: &mut [f32]) {
        drained_m2.fill(self.spacing_m * self.spacing_m);
        for flow in drainage.flows().rev() {
            drained_m2[flow.to] += drained_m2[flow.from];
        }
        let heights_m = &mut self.heights_m.values;
        for flow in drainage.flows() {
            let power = (1.0 + drained_m2[flow.from] / HILLSIDE_M2).sqrt();
            let slope = self.steepness.values[flow.from] / power;
            let settled_m = heights_m[flow.to] + slope * (self.spacing_m * flow.length_cells);
            let pull = PACE * power;
            heights_m[flow.from] = (heights_m[flow.from] + pull * settled_m) / (1.0 + pull);
        }
    }

    /// Soil creeps downhill, which rounds crests and softens the grid's corners.
    fn creep(&mut self, before_m: &mut [f32]) {
        before_m.copy_from_slice(&self.heights_m.values);
        let columns = self.heights_m.columns;
        let count = before_m.len() - 2 * columns;
        let [west_m, east_m, south_m, north_m] =
            [columns - 1, columns + 1, 0, 2 * columns].map(|start| &before_m[start..][..count]);
        let heights_m = &mut self.heights_m.values[columns..][..count];
        let steepness = &self.steepness.values[columns..][..count];
        for post in 0..count {
            let mean_m = (west_m[post] + east_m[post] + south_m[post] + north_m[post]) / 4.0;
            let crept_m = heights_m[post] + CREEP_SHARE * (mean_m - heights_m[post]);
            heights_m[post] = if steepness[post] > 0.0 { crept_m } else { heights_m[post] };
        }
    }
}
