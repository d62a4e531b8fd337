//! Reads what format 1, of release 0.1.0, stored otherwise than today's format does. Its cast,
//! events, frames and sights are read by the same types.

mod reasons;
mod scenery;

pub use self::reasons::reasons;
pub use self::scenery::scenery;
use super::format::reel::{Label, Sample};
use super::format::{GridRecord, Read, Unreadable, Words};
use crate::geo::Tick;
use crate::terrain::HeightGrid;

pub fn terrain(bytes: &[u8]) -> Read<HeightGrid> {
    postcard::from_bytes::<GridRecord<Vec<f32>>>(bytes)?.grid(Some)
}

/// Each message holds the texts that were new in its chunk, after the number of the first.
pub fn words<'a>(messages: impl Iterator<Item = &'a [u8]>, report: impl Fn(Unreadable)) -> Words {
    let read = |bytes| postcard::from_bytes(bytes).map_err(|error| report(error.into())).ok();
    Words(messages.filter_map(read).collect())
}

/// A reel holds every number of every row, as its difference from the sample before.
pub fn samples(reel: &[u8], wanted: &dyn Fn(Tick) -> bool) -> Read<Vec<Sample>> {
    type Rows = Vec<Vec<i32>>;
    let (_, mut samples): (Label, Vec<(u32, Rows)>) = postcard::from_bytes(reel)?;
    for later in 1..samples.len() {
        let (before, after) = samples.split_at_mut(later);
        for (row, was) in after[0].1.iter_mut().zip(&before[later - 1].1) {
            row.iter_mut().zip(was).for_each(|(value, was)| *value = value.wrapping_add(*was));
        }
    }
    let kept = samples.into_iter().filter(|(tick, _)| wanted(Tick(*tick)));
    Ok(kept.map(|(tick, rows)| (Tick(tick), rows.concat())).collect())
}
