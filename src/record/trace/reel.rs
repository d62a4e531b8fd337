//! A reel is a few seconds of samples. Each after the first is stored as its difference from the
//! one before, which is mostly zeros.

use serde::{Deserialize, Serialize};

use super::codec::Rows;
use crate::geo::Tick;

/// What a reel is of. A number is a seat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stream {
    Frames,
    Sights(u32),
    Thoughts(u32),
}

/// It comes before the samples, so that a recording is opened without unpacking them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Label {
    pub stream: Stream,
    pub first_tick: u32,
    pub last_tick: u32,
}

pub type Sample = (u32, Rows);

pub fn pack(stream: Stream, mut samples: Vec<Sample>) -> Option<(Label, Vec<Sample>)> {
    let label = Label { stream, first_tick: samples.first()?.0, last_tick: samples.last()?.0 };
    for later in (1..samples.len()).rev() {
        combine(&mut samples, later, i32::wrapping_sub);
    }
    Some((label, samples))
}

fn combine(samples: &mut [Sample], later: usize, with: impl Fn(i32, i32) -> i32) {
    let (before, after) = samples.split_at_mut(later);
    for (row, was) in after[0].1.iter_mut().zip(&before[later - 1].1) {
        row.iter_mut().zip(was).for_each(|(value, was)| *value = with(*value, *was));
    }
}

pub struct Reel {
    pub label: Label,
    packed: Vec<u8>,
}

impl Reel {
    pub fn read(bytes: &[u8]) -> postcard::Result<Self> {
        let (label, packed) = postcard::take_from_bytes(bytes)?;
        Ok(Self { label, packed: packed.to_vec() })
    }

    pub fn unpack(&self) -> Vec<Sample> {
        let mut samples: Vec<Sample> = postcard::from_bytes(&self.packed).unwrap_or_default();
        (1..samples.len()).for_each(|later| combine(&mut samples, later, i32::wrapping_add));
        samples
    }
}

/// The last sample that is not after `tick`, or else the first of all.
pub fn latest(reels: &[Reel], tick: Tick) -> Option<Sample> {
    let begun = reels.partition_point(|reel| reel.label.first_tick <= tick.0);
    let mut samples = reels.get(begun.saturating_sub(1))?.unpack();
    samples.truncate(samples.partition_point(|sample| sample.0 <= tick.0).max(1));
    samples.pop()
}

/// The first sample after `tick`.
pub fn next(reels: &[Reel], tick: Tick) -> Option<Sample> {
    let ended = reels.partition_point(|reel| reel.label.last_tick <= tick.0);
    reels.get(ended)?.unpack().into_iter().find(|sample| sample.0 > tick.0)
}
