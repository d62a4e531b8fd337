//! Surveys of coasts leave the sea out. An open void is the sea where its nearest rim is a coast.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::raster::Raster;
use crate::geo::Vec2;

/// A shore is at most half as high as the land's mean, within these bounds: a plain is no shore.
const SHORE_M: [f64; 2] = [10.0, 30.0];
/// A coast has cliffs too, so it is enough that this share of the rim nearby is shore.
const LEAST_SHARE_OF_SHORE: f64 = 0.1;
const BLOCK_M: f64 = 2_000.0;
const NEARBY_BLOCKS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    Undecided,
    Sea,
    Land,
}

/// A void post beside a surveyed one, and that one's height.
struct Rim {
    post: usize,
    height_m: f32,
}

/// Sets the sea to zero. A void is open if it reaches the edge, or one of the posts in `openings`.
pub fn flood(heights_m: &mut Raster, post_m: Vec2, openings: impl Iterator<Item = usize>) {
    let Raster { columns, rows, .. } = *heights_m;
    let south_and_north = (0..columns).flat_map(|column| [column, (rows - 1) * columns + column]);
    let west_and_east = (0..rows).flat_map(|row| [row * columns, (row + 1) * columns - 1]);
    let open: Vec<usize> = (south_and_north.chain(west_and_east).chain(openings))
        .filter(|&post| heights_m.values[post].is_nan())
        .collect();
    if open.is_empty() {
        return;
    }
    let shore_m = (mean_land_m(heights_m) / 2.0).clamp(SHORE_M[0], SHORE_M[1]) as f32;
    let [wide, tall] = [post_m.x, post_m.y].map(|post_m| (BLOCK_M / post_m).ceil() as usize);
    let block_of = |post: usize| [post % columns / wide, post / columns / tall];
    let mut marks = vec![Mark::Unseen; columns * rows];
    for start in open {
        if marks[start] != Mark::Unseen {
            continue;
        }
        let (runs, rim) = trace(heights_m, start, &mut marks);
        let coasts = coasts(rim.iter().map(|it| (block_of(it.post), it.height_m.abs() <= shore_m)));
        if coasts.values().all(|&is_coast| is_coast) {
            runs.into_iter().for_each(|run| heights_m.values[run].fill(0.0));
        } else if coasts.values().any(|&is_coast| is_coast) {
            for &Rim { post, .. } in &rim {
                marks[post] = if coasts[&block_of(post)] { Mark::Sea } else { Mark::Land };
            }
            spread(heights_m, rim.iter().map(|it| it.post).collect(), &mut marks);
        }
    }
}

fn mean_land_m(heights_m: &Raster) -> f64 {
    let land_m = heights_m.values.iter().filter(|&&height_m| height_m > 0.0);
    let (sum_m, count) =
        land_m.fold((0.0, 0), |(sum, count), &it| (sum + f64::from(it), count + 1));
    sum_m / f64::from(count.max(1))
}

/// Marks the void that holds `start` as undecided, and gives its runs of posts and its rim.
fn trace(heights_m: &Raster, start: usize, marks: &mut [Mark]) -> (Vec<Range<usize>>, Vec<Rim>) {
    let Raster { columns, ref values, .. } = *heights_m;
    let (mut waiting, mut runs, mut rim) = (vec![start], Vec::new(), Vec::new());
    while let Some(seed) = waiting.pop() {
        if marks[seed] != Mark::Unseen {
            continue;
        }
        let line = seed - seed % columns..seed - seed % columns + columns;
        let is_void = |post: &usize| values[*post].is_nan();
        let first = seed - (line.start..seed).rev().take_while(is_void).count();
        let end = seed + (seed..line.end).take_while(is_void).count();
        marks[first..end].fill(Mark::Undecided);
        let ends = [(first, first.wrapping_sub(1)), (end - 1, end)];
        let ends = ends.into_iter().filter(|(_, next)| line.contains(next));
        rim.extend(ends.map(|(post, next)| Rim { post, height_m: values[next] }));
        for beside in [first.wrapping_sub(columns), first + columns] {
            let Some(beside_m) = values.get(beside..) else { continue };
            let mut was_void = false;
            for (step, &height_m) in beside_m.iter().take(end - first).enumerate() {
                if !height_m.is_nan() {
                    rim.push(Rim { post: first + step, height_m });
                } else if !was_void {
                    waiting.push(beside + step);
                }
                was_void = height_m.is_nan();
            }
        }
        runs.push(first..end);
    }
    (runs, rim)
}

/// Whether each block of a rim is a coast, given each post's block and whether it is shore.
fn coasts(rim: impl Iterator<Item = ([usize; 2], bool)>) -> BTreeMap<[usize; 2], bool> {
    let mut tallies: BTreeMap<[usize; 2], Vec2> = BTreeMap::new();
    for (block, is_shore) in rim {
        *tallies.entry(block).or_default() += Vec2::new(u8::from(is_shore).into(), 1.0);
    }
    let is_coast = |block: [usize; 2]| {
        let [west, south] = block.map(|at| at.saturating_sub(NEARBY_BLOCKS));
        let [east, north] = block.map(|at| at + NEARBY_BLOCKS);
        let nearby = (west..=east).flat_map(|at| tallies.range([at, south]..=[at, north]));
        let [shore, all]: [f64; 2] = nearby.map(|(_, tally)| tally).sum::<Vec2>().into();
        shore >= LEAST_SHARE_OF_SHORE * all
    };
    tallies.keys().map(|&block| (block, is_coast(block))).collect()
}

/// Gives each undecided post the mark of the nearest of `waiting`.
fn spread(heights_m: &mut Raster, mut waiting: VecDeque<usize>, marks: &mut [Mark]) {
    while let Some(post) = waiting.pop_front() {
        let mark = marks[post];
        if mark == Mark::Sea {
            heights_m.values[post] = 0.0;
        }
        let column = post % heights_m.columns;
        let around = [
            (column > 0).then(|| post - 1),
            (column + 1 < heights_m.columns).then_some(post + 1),
            post.checked_sub(heights_m.columns),
            Some(post + heights_m.columns),
        ];
        for next in around.into_iter().flatten() {
            if marks.get(next) == Some(&Mark::Undecided) {
                marks[next] = mark;
                waiting.push_back(next);
            }
        }
    }
}
