//! Which way water leaves each post.

use std::f32::consts::SQRT_2;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::noise::white;
use crate::terrain::raster::Raster;

const BUCKETS_PER_M: f32 = 2.0;
const BUCKETS: u16 = 8192;
/// In place of the bucket of a post that the flood has reached.
const REACHED: u16 = u16::MAX;
/// Of the eight ways out of a post, the rest are diagonal.
const STRAIGHT_WAYS: usize = 4;

/// Kept from step to step, because fresh memory costs as much as filling it.
pub struct Drainage {
    /// From a post to each of its neighbours.
    offsets: [isize; 8],
    outlets: Vec<bool>,
    /// The part of each row that lies between the outlets at its ends.
    spans: Vec<Range<usize>>,
    /// The posts beside an outlet, where the flood starts.
    shore: Vec<u32>,
    bucket_of: Vec<u16>,
    buckets: Vec<Vec<u32>>,
    /// Every post but the outlets, each after the one that it drains to.
    upstream: Vec<u32>,
    /// Each post's place in `upstream`, and -1 for an outlet.
    ranks: Vec<i32>,
    ways: Vec<u8>,
}

/// One post's way downhill.
pub struct Flow {
    pub from: usize,
    pub to: usize,
    pub length_cells: f32,
}

impl Drainage {
    /// Every post on the border must be an outlet.
    pub fn new(outlets: Vec<bool>, columns: usize) -> Self {
        let spans =
            outlets.chunks(columns).zip((0..).step_by(columns)).filter_map(|(row, start)| {
                let is_land = |&outlet: &bool| !outlet;
                Some(
                    start + row.iter().position(is_land)?
                        ..start + row.iter().rposition(is_land)? + 1,
                )
            });
        let spans: Vec<_> = spans.collect();
        let (posts, columns) = (outlets.len(), columns as isize);
        let offsets =
            [-1, 1, -columns, columns, -columns - 1, 1 - columns, columns - 1, columns + 1];
        let is_shore = |&post: &usize| {
            !outlets[post]
                && offsets.iter().any(|&offset| outlets[post.wrapping_add_signed(offset)])
        };
        Self {
            offsets,
            shore: spans
                .iter()
                .cloned()
                .flatten()
                .filter(is_shore)
                .map(|post| post as u32)
                .collect(),
            spans,
            outlets,
            bucket_of: vec![REACHED; posts],
            buckets: vec![Vec::new(); BUCKETS.into()],
            upstream: Vec::with_capacity(posts),
            ranks: vec![-1; posts],
            ways: vec![0; posts],
        }
    }

    /// Each post drains to one that the flood reached before it, so hollows spill over their rims.
    pub fn find(&mut self, heights_m: &Raster, salt: u32) {
        self.flood(&heights_m.values);
        self.choose_ways(heights_m, salt);
    }

    /// From the outlets upstream.
    pub fn flows(&self) -> impl DoubleEndedIterator<Item = Flow> {
        self.upstream.iter().map(|&from| {
            let from = from as usize;
            let way = usize::from(self.ways[from]);
            let length_cells = [1.0, SQRT_2][way / STRAIGHT_WAYS];
            Flow { from, to: from.wrapping_add_signed(self.offsets[way]), length_cells }
        })
    }

    /// Floods the land from its outlets, lowest post first.
    fn flood(&mut self, heights_m: &[f32]) {
        let Self { offsets, outlets, shore, bucket_of, buckets, upstream, ranks, .. } = self;
        let bucket_of = &mut bucket_of[..];
        for ((bucket, &outlet), height_m) in bucket_of.iter_mut().zip(&*outlets).zip(heights_m) {
            let level = ((height_m * BUCKETS_PER_M) as u16).min(BUCKETS - 1);
            *bucket = if outlet { REACHED } else { level };
        }
        for &post in &*shore {
            let bucket = std::mem::replace(&mut bucket_of[post as usize], REACHED);
            buckets[usize::from(bucket)].push(post);
        }
        upstream.clear();
        for bucket in 0..buckets.len() {
            let mut taken = 0;
            while let Some(&post) = buckets[bucket].get(taken) {
                taken += 1;
                let neighbour = |way: usize| (post as usize).wrapping_add_signed(offsets[way]);
                // One branch for each dry neighbour is far easier to predict than one for each way.
                let is_dry = |way| u8::from(bucket_of[neighbour(way)] != REACHED);
                let mut dry_ways = (0..8).fold(0, |bits, way| bits | is_dry(way) << way);
                while dry_ways != 0 {
                    let next = neighbour(dry_ways.trailing_zeros() as usize);
                    dry_ways &= dry_ways - 1;
                    let own_bucket = std::mem::replace(&mut bucket_of[next], REACHED);
                    buckets[usize::from(own_bucket).max(bucket)].push(next as u32);
                }
            }
            upstream.append(&mut buckets[bucket]);
        }
        for (rank, &post) in (0..).zip(&*upstream) {
            ranks[post as usize] = rank;
        }
    }

    /// Tries one way at a time along a whole row, so that the compiler takes several posts at once.
    fn choose_ways(&mut self, heights_m: &Raster, salt: u32) {
        let level = vec![1.0; heights_m.columns];
        let (mut chances, mut steepest, mut best_ways) = (Vec::new(), Vec::new(), Vec::new());
        for span in &self.spans {
            let count = span.len();
            // Diagonals count as nearer or further by chance, so streams follow no axis.
            chances.clear();
            chances.extend(span.clone().map(|post| 1.0 / (1.0 + white(post as u32, salt))));
            steepest.clear();
            steepest.resize(count, f32::MIN);
            best_ways.resize(count, 0);
            let shifted = |offset| {
                let start = span.start.wrapping_add_signed(offset);
                (&heights_m.values[start..][..count], &self.ranks[start..][..count])
            };
            let (own_m, ranks) = shifted(0);
            let (steepest, best_ways) = (&mut steepest[..count], &mut best_ways[..count]);
            for (way, &offset) in self.offsets.iter().enumerate() {
                let (next_m, next_ranks) = shifted(offset);
                let weights = &if way < STRAIGHT_WAYS { &level } else { &chances }[..count];
                for post in 0..count {
                    let fall = (own_m[post] - next_m[post]) * weights[post];
                    let is_best = (next_ranks[post] < ranks[post]) & (fall > steepest[post]);
                    steepest[post] = select_unpredictable(is_best, fall, steepest[post]);
                    best_ways[post] = select_unpredictable(is_best, way as u32, best_ways[post]);
                }
            }
            for (way, &best) in self.ways[span.clone()].iter_mut().zip(&*best_ways) {
                *way = best as u8;
            }
        }
    }
}
