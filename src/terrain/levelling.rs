//! Levels the ground under a runway. Survey data is far too bumpy to roll on.

use std::sync::Arc;

use super::Terrain;
use crate::geo::math::lerp;
use crate::geo::{Vec2, Vec3, closest_approach_m};

/// Level to each side of the centre line, with room to turn off; and the bank beyond that.
const STRIP_M: f64 = 120.0;
const BANK_M: f64 = 250.0;
/// Ground this near the right height is left alone, so that a level field costs no copy.
const TOLERANCE_M: f64 = 0.05;

impl Terrain {
    /// The same ground, at the height of `from_m` along the strip from there to `to_m`.
    pub fn levelled(&self, from_m: Vec3, to_m: Vec2) -> Self {
        let at = self.in_posts(from_m.xy());
        let post_size = |way: Vec2| self.in_posts(from_m.xy() + way) - at;
        let to_posts =
            nalgebra::Matrix2::from_columns(&[post_size(Vec2::x()), post_size(Vec2::y())]);
        let Some(to_metres) = to_posts.try_inverse() else { return self.clone() };
        // Every corner of every cell that the strip touches must be level.
        let level_m = STRIP_M + (to_metres * Vec2::repeat(1.0)).norm();
        let along_m = (to_m - from_m.xy()).push(0.0);
        let reach = to_posts.abs() * Vec2::repeat(along_m.norm() + level_m + BANK_M);
        let posts = self.grid.posts();
        let (low, high) = (posts.clamp(at - reach), posts.clamp(at + reach));

        let (mut changes, mut uneven) = (Vec::new(), false);
        for row in low.y as usize..=high.y as usize {
            for column in low.x as usize..=high.x as usize {
                let offset_m = to_metres * (Vec2::new(column as f64, row as f64) - at);
                let aside_m = closest_approach_m(-offset_m.push(0.0), along_m, 1.0);
                let index = row * posts.columns + column;
                let height_m = f64::from(posts.values[index]);
                if aside_m < level_m + BANK_M {
                    uneven |= aside_m <= level_m && (height_m - from_m.z).abs() > TOLERANCE_M;
                    changes.push((
                        index,
                        lerp(from_m.z, height_m, (aside_m - level_m).max(0.0) / BANK_M),
                    ));
                }
            }
        }
        if !uneven {
            return self.clone();
        }
        let mut posts = posts.clone();
        for (index, height_m) in changes {
            posts.values[index] = height_m as f32;
        }
        Self::new(Arc::new(self.grid.with_posts(posts)), self.map)
    }
}
