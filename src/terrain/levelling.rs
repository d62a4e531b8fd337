//! Levels the ground under a runway. Survey data is far too bumpy to roll on.

use std::sync::Arc;

use nalgebra::Matrix2;

use super::{Terrain, gap_m};
use crate::geo::math::lerp;
use crate::geo::{Vec2, Vec3, closest_approach_m};

/// Level to each side of the centre line, with room to turn off; and the bank beyond that.
const STRIP_M: f64 = 120.0;
const BANK_M: f64 = 250.0;
/// Ground this near the right height is left alone, so that a level field costs no copy.
const TOLERANCE_M: f64 = 0.05;

impl Terrain {
    /// A number for each strip. Those so near that levelling one would bank another are one
    /// airfield, and have the same.
    pub fn airfields(&self, strips_m: &[[Vec2; 2]]) -> Vec<usize> {
        let mut fields: Vec<usize> = (0..strips_m.len()).collect();
        for (later, strip_m) in strips_m.iter().enumerate() {
            let reach_m = self.level_m(strip_m[0]).map_or(0.0, |level_m| 2.0 * level_m + BANK_M);
            for earlier in (0..later).filter(|&it| gap_m(strips_m[it], *strip_m) < reach_m) {
                let (kept, merged) = (fields[earlier], fields[later]);
                fields.iter_mut().filter(|field| **field == merged).for_each(|field| *field = kept);
            }
        }
        fields
    }

    /// The height to level each strip to: the mean of the first ends of its airfield's strips.
    pub fn strip_heights_m(&self, strips_m: &[[Vec2; 2]]) -> Vec<f64> {
        let fields = self.airfields(strips_m);
        let mean_m = |field: &usize| {
            let members = strips_m.iter().zip(&fields).filter(|(_, other)| *other == field);
            let heights_m: Vec<_> =
                members.map(|([from_m, _], _)| self.height_m(*from_m)).collect();
            heights_m.iter().sum::<f64>() / heights_m.len() as f64
        };
        fields.iter().map(mean_m).collect()
    }

    /// From metres to posts, near a point.
    fn to_posts(&self, at_m: Vec2) -> Matrix2<f64> {
        let post_size = |way: Vec2| self.in_posts(at_m + way) - self.in_posts(at_m);
        Matrix2::from_columns(&[post_size(Vec2::x()), post_size(Vec2::y())])
    }

    /// To each side of a centre line. Every corner of every cell that the strip touches is level.
    fn level_m(&self, at_m: Vec2) -> Option<f64> {
        Some(STRIP_M + (self.to_posts(at_m).try_inverse()? * Vec2::repeat(1.0)).norm())
    }

    /// The same ground, at the height of `from_m` along the strip from there to `to_m`.
    pub fn levelled(&self, from_m: Vec3, to_m: Vec2) -> Self {
        let at = self.in_posts(from_m.xy());
        let to_posts = self.to_posts(from_m.xy());
        let Some((to_metres, level_m)) = to_posts.try_inverse().zip(self.level_m(from_m.xy()))
        else {
            return self.clone();
        };
        let along_m = (to_m - from_m.xy()).push(0.0);
        let reach = to_posts.abs() * Vec2::repeat(level_m + BANK_M);
        let (posts, end) = (self.grid.posts(), at + to_posts * along_m.xy());
        let (low, high) = (posts.clamp(at.inf(&end) - reach), posts.clamp(at.sup(&end) + reach));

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
        Self { grid: Arc::new(self.grid.with_posts(posts)), ..self.clone() }
    }
}
