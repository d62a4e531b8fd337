//! Rivers cut into rising land. A stream's slope settles in inverse proportion to the square
//! root of the area that it drains, which is what gives real ranges their branching valleys.

use std::f32::consts::SQRT_2;

use super::noise::white;
use crate::terrain::raster::Raster;

/// Streams that drain less than this are as steep as the hillside that they run down.
const HILLSIDE_M2: f32 = 90_000.0;
const BUCKETS_PER_M: f32 = 2.0;
const BUCKETS: usize = 8192;

pub struct Land {
    pub heights_m: Raster,
    /// The settled slope of a hillside. Zero marks an outlet, whose height is fixed; every post
    /// on the border must be one.
    pub steepness: Raster,
    pub spacing_m: f32,
}

/// One post's way downhill.
struct Flow {
    from: u32,
    to: u32,
    length_m: f32,
}

impl Land {
    /// Moves the land towards its settled shape. `pace` is how far a ridge goes in this step;
    /// streams go further.
    pub fn erode(&mut self, pace: f32, salt: u32) {
        let flows = self.flows(salt);
        let mut drained_m2 = vec![self.spacing_m * self.spacing_m; self.heights_m.values.len()];
        for flow in flows.iter().rev() {
            drained_m2[flow.to as usize] += drained_m2[flow.from as usize];
        }
        let heights_m = &mut self.heights_m.values;
        for flow in &flows {
            let post = flow.from as usize;
            let power = (1.0 + drained_m2[post] / HILLSIDE_M2).sqrt();
            let slope = self.steepness.values[post] / power;
            let settled_m = heights_m[flow.to as usize] + slope * flow.length_m;
            let pull = pace * power;
            heights_m[post] = (heights_m[post] + pull * settled_m) / (1.0 + pull);
        }
    }

    /// Soil creeps downhill, which rounds crests and softens the grid's corners.
    pub fn creep(&mut self, share: f32) {
        let before = self.heights_m.values.clone();
        let columns = self.heights_m.columns;
        for (post, height_m) in self.heights_m.values.iter_mut().enumerate() {
            if self.steepness.values[post] > 0.0 {
                let around = [post - 1, post + 1, post - columns, post + columns];
                let mean_m = around.map(|next| before[next]).iter().sum::<f32>() / 4.0;
                *height_m += share * (mean_m - *height_m);
            }
        }
    }

    /// Floods the land from its outlets, lowest post first. Each post drains to one reached
    /// before it, so hollows spill over their rims and the list runs upstream.
    fn flows(&self, salt: u32) -> Vec<Flow> {
        let heights_m = &self.heights_m.values;
        let columns = self.heights_m.columns as isize;
        let ways = [-1, 1, -columns, columns, -columns - 1, 1 - columns, columns - 1, columns + 1];
        let neighbours = |post: usize| ways.map(|way| post.wrapping_add_signed(way));
        let bucket_of = |post: usize| ((heights_m[post] * BUCKETS_PER_M) as usize).min(BUCKETS - 1);

        let mut drained: Vec<bool> = self.steepness.values.iter().map(|&s| s == 0.0).collect();
        let mut queued = drained.clone();
        let mut buckets = vec![Vec::<u32>::new(); BUCKETS];
        for post in 0..heights_m.len() {
            if !drained[post] && neighbours(post).iter().any(|&next| drained[next]) {
                queued[post] = true;
                buckets[bucket_of(post)].push(post as u32);
            }
        }
        let mut flows = Vec::with_capacity(heights_m.len());
        for bucket in 0..BUCKETS {
            let mut taken = 0;
            while let Some(&from) = buckets[bucket].get(taken) {
                taken += 1;
                let post = from as usize;
                // Diagonals count as nearer or further by chance, so streams follow no axis.
                let diagonal_weight = 1.0 / (1.0 + white(from, salt));
                let (mut steepest, mut best_way) = (f32::MIN, 0);
                for (way, next) in neighbours(post).into_iter().enumerate() {
                    let weight = if way < 4 { 1.0 } else { diagonal_weight };
                    let fall = (heights_m[post] - heights_m[next]) * weight;
                    if drained[next] & (fall > steepest) {
                        (steepest, best_way) = (fall, way);
                    }
                    if !queued[next] {
                        queued[next] = true;
                        buckets[bucket_of(next).max(bucket)].push(next as u32);
                    }
                }
                drained[post] = true;
                let length_m = self.spacing_m * if best_way < 4 { 1.0 } else { SQRT_2 };
                flows.push(Flow { from, to: neighbours(post)[best_way] as u32, length_m });
            }
        }
        flows
    }
}
