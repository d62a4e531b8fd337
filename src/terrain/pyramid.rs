//! The highest ground in ever larger blocks, so that a search can pass over a block at once.

use super::raster::Raster;

/// Level `n` holds the highest post of each block of 2ⁿ by 2ⁿ cells. Level 0 is not stored,
/// because a cell's four posts are as quick to read.
#[derive(Clone)]
pub struct Pyramid {
    levels: Vec<Raster>,
    highest_m: f64,
}

impl Pyramid {
    pub fn new(posts: &Raster) -> Self {
        // Neighbouring blocks share a line of posts, so a first-level block is three posts wide.
        let mut levels = vec![coarsen::<3>(posts, posts.columns / 2, posts.rows / 2)];
        while let Some(finer) = levels.last().filter(|level| level.values.len() > 1) {
            levels.push(coarsen::<2>(finer, finer.columns.div_ceil(2), finer.rows.div_ceil(2)));
        }
        let highest_m = f64::from(levels[levels.len() - 1].values[0]);
        Self { levels, highest_m }
    }

    pub fn top_level(&self) -> usize {
        self.levels.len()
    }

    pub fn highest_m(&self) -> f64 {
        self.highest_m
    }

    pub fn block_m(&self, level: usize, block: [usize; 2]) -> f64 {
        f64::from(self.levels[level - 1][block])
    }
}

fn coarsen<const WIDTH: usize>(finer: &Raster, columns: usize, rows: usize) -> Raster {
    Raster::from_fn(columns, rows, |column, row| {
        let mut highest = f32::MIN;
        for north in 0..WIDTH {
            let finer_row = (2 * row + north).min(finer.rows - 1);
            for east in 0..WIDTH {
                let finer_column = (2 * column + east).min(finer.columns - 1);
                highest = highest.max(finer[[finer_column, finer_row]]);
            }
        }
        highest
    })
}
