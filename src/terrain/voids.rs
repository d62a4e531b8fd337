//! Fills the holes in a survey with a smooth surface that meets their rims.

use super::raster::Raster;
use crate::geo::Vec2;

const SMOOTHING_SWEEPS: usize = 32;

/// Replaces each NaN. A coarser copy, filled in the same way, gives the broad shape, so that a
/// void of any size needs only a few sweeps. With no heights at all, the ground is at sea level.
pub fn fill(heights_m: &mut Raster) {
    let Raster { columns, rows, .. } = *heights_m;
    let voids: Vec<usize> =
        (0..columns * rows).filter(|&post| heights_m.values[post].is_nan()).collect();
    if voids.is_empty() {
        return;
    }
    if columns.min(rows) <= 2 {
        let level_m = mean(heights_m.values.iter().copied()).unwrap_or(0.0);
        voids.iter().for_each(|&post| heights_m.values[post] = level_m);
        return;
    }
    let mut coarse = Raster::from_fn(columns.div_ceil(2), rows.div_ceil(2), |column, row| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| {
            heights_m[[(2 * column + east).min(columns - 1), (2 * row + north).min(rows - 1)]]
        });
        mean(block.into_iter()).unwrap_or(f32::NAN)
    });
    fill(&mut coarse);
    for &post in &voids {
        let at = Vec2::new((post % columns) as f64, (post / columns) as f64);
        heights_m.values[post] = coarse.sample(at.add_scalar(-0.5) / 2.0) as f32;
    }
    for _ in 0..SMOOTHING_SWEEPS {
        for &post in &voids {
            let (column, row) = (post % columns, post / columns);
            let around = [
                [column.saturating_sub(1), row],
                [(column + 1).min(columns - 1), row],
                [column, row.saturating_sub(1)],
                [column, (row + 1).min(rows - 1)],
            ];
            heights_m.values[post] = around.map(|at| heights_m[at]).iter().sum::<f32>() / 4.0;
        }
    }
}

fn mean(heights_m: impl Iterator<Item = f32>) -> Option<f32> {
    let known = heights_m.filter(|height_m| !height_m.is_nan());
    let (sum_m, count) = known.fold((0.0, 0.0), |(sum, count), next| (sum + next, count + 1.0));
    (count > 0.0).then(|| sum_m / count)
}

/// Surveys of coasts leave the sea out. A void that reaches the edge, and much of whose rim is
/// near sea level, is taken to be the sea.
pub fn flood_open_sea(heights_m: &mut Raster) {
    const SHORE_M: f32 = 30.0;
    const LEAST_SHARE_OF_SHORE: f64 = 0.1;
    let Raster { columns, rows, .. } = *heights_m;
    let south_and_north = (0..columns).flat_map(|column| [column, (rows - 1) * columns + column]);
    let west_and_east = (0..rows).flat_map(|row| [row * columns, (row + 1) * columns - 1]);
    let mut visited = vec![false; columns * rows];
    for edge in south_and_north.chain(west_and_east) {
        if !heights_m.values[edge].is_nan() || std::mem::replace(&mut visited[edge], true) {
            continue;
        }
        let (mut void, mut searched, mut rim, mut shore) = (vec![edge as u32], 0, 0.0, 0.0);
        while let Some(post) = void.get(searched).map(|&post| post as usize) {
            searched += 1;
            let (column, row) = (post % columns, post / columns);
            let around = [
                (column > 0).then(|| post - 1),
                (column + 1 < columns).then_some(post + 1),
                (row > 0).then(|| post - columns),
                (row + 1 < rows).then_some(post + columns),
            ];
            for next in around.into_iter().flatten() {
                let height_m = heights_m.values[next];
                if !height_m.is_nan() {
                    rim += 1.0;
                    shore += f64::from(u8::from(height_m.abs() < SHORE_M));
                } else if !std::mem::replace(&mut visited[next], true) {
                    void.push(next as u32);
                }
            }
        }
        if shore >= LEAST_SHARE_OF_SHORE * rim {
            void.into_iter().for_each(|post| heights_m.values[post as usize] = 0.0);
        }
    }
}
