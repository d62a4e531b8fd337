//! How much of a grid is filled void, and where that is too far from any height to be ground.

use std::collections::BTreeSet;

use super::raster::Raster;
use crate::geo::Vec2;

const BLOCK_M: f64 = 1_000.0;
/// A whole range of hills can hide in a void that is wider than twice this.
const TRUSTED_BLOCKS: isize = 5;

#[derive(Clone, Default)]
pub struct Filled {
    pub posts: usize,
    /// Voids and missing tiles that were taken as sea.
    pub sea_posts: usize,
    posts_per_block: [usize; 2],
    last_post: Vec2,
    remote_blocks: BTreeSet<[usize; 2]>,
}

impl Filled {
    /// For heights with posts `post_m` apart, whose voids are still NaN except where they are sea.
    pub fn of(heights_m: &Raster, post_m: Vec2, unsurveyed_posts: usize) -> Self {
        let posts = heights_m.void_posts();
        let sea_posts = unsurveyed_posts - posts;
        if posts == 0 {
            return Self { sea_posts, ..Self::default() };
        }
        let [wide, tall] = [post_m.x, post_m.y].map(|post_m| (BLOCK_M / post_m).ceil() as usize);
        let (columns, rows) = (heights_m.columns.div_ceil(wide), heights_m.rows.div_ceil(tall));
        let mut surveyed = vec![false; columns * rows];
        for row in 0..heights_m.rows {
            let blocks = surveyed[row / tall * columns..].iter_mut();
            for (block, heights_m) in blocks.zip(heights_m.row(row).chunks(wide)) {
                *block = *block || heights_m.iter().any(|height_m| !height_m.is_nan());
            }
        }
        let reach = || -TRUSTED_BLOCKS..=TRUSTED_BLOCKS;
        let mut steps: Vec<_> = (reach().flat_map(|east| reach().map(move |north| [east, north])))
            .filter(|[east, north]| east * east + north * north <= TRUSTED_BLOCKS.pow(2))
            .collect();
        steps.sort_by_key(|[east, north]| east.abs() + north.abs());
        let is_remote = |&[column, row]: &[usize; 2]| {
            !steps.iter().any(|&[east, north]| {
                let (column, row) =
                    (column.wrapping_add_signed(east), row.wrapping_add_signed(north));
                column < columns && row < rows && surveyed[row * columns + column]
            })
        };
        let blocks = (0..columns).flat_map(|column| (0..rows).map(move |row| [column, row]));
        Self {
            posts,
            sea_posts,
            posts_per_block: [wide, tall],
            last_post: heights_m.last_post(),
            remote_blocks: blocks.filter(is_remote).collect(),
        }
    }

    pub fn has_wide_void(&self) -> bool {
        !self.remote_blocks.is_empty()
    }

    /// `at` is a fractional column and row.
    pub fn is_remote(&self, at: Vec2) -> bool {
        let block =
            |axis: usize| at[axis].min(self.last_post[axis]) as usize / self.posts_per_block[axis];
        self.has_wide_void() && self.remote_blocks.contains(&[0, 1].map(block))
    }
}
