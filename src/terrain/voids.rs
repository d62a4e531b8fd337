//! Fills the holes in a survey with a smooth surface that meets their rims.

use std::ops::Range;

use super::raster::Raster;
use crate::geo::Vec2;

const MOST_SWEEPS: usize = 32;
/// Past a million posts of void there are fewer sweeps, so that the time stays in bounds.
const MOST_SMOOTHED_POSTS: usize = MOST_SWEEPS << 20;

/// Replaces each NaN. A coarser copy, filled in the same way, gives the broad shape, so that a
/// void of any size needs only a few sweeps. With no heights at all, the ground is at sea level.
pub fn fill(heights_m: &mut Raster) {
    let Raster { columns, rows, .. } = *heights_m;
    let runs = runs(heights_m);
    if runs.is_empty() {
        return;
    }
    if columns.min(rows) <= 2 {
        let level_m = mean(heights_m.values.iter().copied()).unwrap_or(0.0);
        runs.into_iter().for_each(|(row, run)| heights_m.row_mut(row)[run].fill(level_m));
        return;
    }
    let mut coarse = halved(heights_m);
    fill(&mut coarse);
    for (row, run) in runs.iter().cloned() {
        for (column, height_m) in run.clone().zip(&mut heights_m.row_mut(row)[run]) {
            let at = Vec2::new((column as f64 - 0.5) / 2.0, (row as f64 - 0.5) / 2.0);
            *height_m = coarse.sample(at) as f32;
        }
    }
    let voids: usize = runs.iter().map(|(_, run)| run.len()).sum();
    for _ in 0..(MOST_SMOOTHED_POSTS / voids).clamp(1, MOST_SWEEPS) {
        runs.iter().cloned().for_each(|(row, run)| smooth(heights_m, row, run));
    }
}

/// Each row's stretches of void.
fn runs(heights_m: &Raster) -> Vec<(usize, Range<usize>)> {
    let mut runs = Vec::new();
    for row in 0..heights_m.rows {
        let (row_m, mut end) = (heights_m.row(row), 0);
        while let Some(skipped) = row_m[end..].iter().position(|it| it.is_nan()) {
            let start = end + skipped;
            end = start + row_m[start..].iter().take_while(|it| it.is_nan()).count();
            runs.push((row, start..end));
        }
    }
    runs
}

fn halved(heights_m: &Raster) -> Raster {
    let Raster { columns, rows, .. } = *heights_m;
    let mut coarse = Raster::void([columns.div_ceil(2), rows.div_ceil(2)]);
    for row in 0..coarse.rows {
        let [south_m, north_m] = [2 * row, (2 * row + 1).min(rows - 1)].map(|it| heights_m.row(it));
        for (column, height_m) in coarse.row_mut(row).iter_mut().enumerate() {
            let (west, east) = (2 * column, (2 * column + 1).min(columns - 1));
            let block_m = [south_m[west], south_m[east], north_m[west], north_m[east]];
            *height_m = mean(block_m.into_iter()).unwrap_or(f32::NAN);
        }
    }
    coarse
}

/// Sets each post to the mean of its neighbours.
fn smooth(heights_m: &mut Raster, row: usize, run: Range<usize>) {
    let Raster { columns, rows, ref mut values } = *heights_m;
    let [own, south, north] =
        [row, row.saturating_sub(1), (row + 1).min(rows - 1)].map(|it| it * columns);
    let mut height_m = values[own + run.start.saturating_sub(1)];
    for column in run {
        let east_m = values[own + (column + 1).min(columns - 1)];
        height_m = (height_m + east_m + values[south + column] + values[north + column]) / 4.0;
        values[own + column] = height_m;
    }
}

fn mean(heights_m: impl Iterator<Item = f32>) -> Option<f32> {
    let known = heights_m.filter(|height_m| !height_m.is_nan());
    let (sum_m, count) = known.fold((0.0, 0.0), |(sum, count), next| (sum + next, count + 1.0));
    (count > 0.0).then(|| sum_m / count)
}
