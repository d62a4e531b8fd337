//! A reel is a few seconds of one stream, with the texts that they use. A sample is stored as those
//! of its numbers that differ from the sample before.

use serde::{Deserialize, Serialize};

use super::rows::Rows;
use super::{Read, Unreadable, Words, Writer};
use crate::geo::Tick;
use crate::seat::Name;

/// What a reel is of. A number is a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stream {
    Frames,
    Sights(u32),
    Thoughts(u32),
}

/// It comes first, so that a recording is opened without unpacking its reels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Label {
    pub stream: Stream,
    pub first_tick: u32,
    pub last_tick: u32,
}

pub type Sample = (Tick, Vec<i32>);

#[derive(Default, Serialize, Deserialize)]
struct Changes {
    tick: u32,
    row_lengths: Vec<usize>,
    /// A bit for each number, lowest first, which is set if it has changed.
    changed: Vec<u8>,
    by: Vec<i32>,
}

/// A reel that is being written.
pub struct Spool {
    label: Label,
    writer: Writer,
    last: Rows,
    changes: Changes,
    packed: Vec<u8>,
}

impl Spool {
    pub fn new(stream: Stream, Tick(first_tick): Tick) -> Self {
        let (writer, last, changes, packed) = Default::default();
        let label = Label { stream, first_tick, last_tick: first_tick };
        Self { label, writer, last, changes, packed }
    }

    pub fn add(&mut self, Tick(tick): Tick, pack: impl FnOnce(&mut Writer)) {
        let Self { label, writer, last, changes, packed } = self;
        writer.rows.clear();
        pack(writer);
        (label.last_tick, changes.tick) = (tick, tick);
        changes.row_lengths.clear();
        changes.row_lengths.extend(writer.rows.each().map(<[i32]>::len));
        changes.by.clone_from(&writer.rows.values);
        combine(&mut changes.by, &changes.row_lengths, last, i32::wrapping_sub);
        changes.drop_zeros();
        *packed = postcard::to_extend(changes, std::mem::take(packed)).expect("it is plain data");
        std::mem::swap(last, &mut writer.rows);
    }

    pub fn into_bytes(self) -> postcard::Result<Vec<u8>> {
        Ok([postcard::to_stdvec(&(self.label, self.writer.words))?, self.packed].concat())
    }
}

impl Changes {
    fn drop_zeros(&mut self) {
        self.changed.clear();
        let mut kept = 0;
        for start in (0..self.by.len()).step_by(8) {
            let (end, mut bits) = (self.by.len().min(start + 8), 0);
            if self.by[start..end].iter().fold(0, |any, by| any | by) != 0 {
                for place in start..end {
                    let by = self.by[place];
                    self.by[kept] = by;
                    kept += usize::from(by != 0);
                    bits |= u8::from(by != 0) << (place - start);
                }
            }
            self.changed.push(bits);
        }
        self.by.truncate(kept);
    }

    fn apply(self, last: &Rows, next: &mut Rows) -> Option<()> {
        let mut lengths = self.row_lengths.iter();
        let count = lengths.try_fold(0usize, |count, length| count.checked_add(*length))?;
        (count.div_ceil(8) == self.changed.len()).then(|| next.clear())?;
        next.values.resize(count, 0);
        let mut by = self.by.into_iter();
        for (eight, mut bits) in next.values.chunks_mut(8).zip(self.changed) {
            while bits != 0 {
                *eight.get_mut(bits.trailing_zeros() as usize)? = by.next()?;
                bits &= bits - 1;
            }
        }
        combine(&mut next.values, &self.row_lengths, last, i32::wrapping_add);
        for length in self.row_lengths.split_last()?.1 {
            next.breaks.push(next.breaks.last().unwrap_or(&0) + length);
        }
        by.next().is_none().then_some(())
    }
}

fn combine(mut values: &mut [i32], lengths: &[usize], last: &Rows, with: impl Fn(i32, i32) -> i32) {
    for (&length, was) in lengths.iter().zip(last.each()) {
        let row;
        (row, values) = values.split_at_mut(length);
        row.iter_mut().zip(was).for_each(|(value, was)| *value = with(*value, *was));
    }
}

pub fn label(bytes: &[u8]) -> Read<Label> {
    Ok(postcard::take_from_bytes(bytes)?.0)
}

/// The reel's texts, and its samples whose ticks are `wanted`.
pub fn unpack(bytes: &[u8], wanted: &dyn Fn(Tick) -> bool) -> Read<(Words, Vec<Sample>)> {
    let ((_, words), mut packed): ((Label, Vec<Name>), _) = postcard::take_from_bytes(bytes)?;
    let (mut last, mut next, mut samples) = (Rows::default(), Rows::default(), Vec::new());
    while !packed.is_empty() {
        let changes: Changes;
        (changes, packed) = postcard::take_from_bytes(packed)?;
        let (tick, applied) = (Tick(changes.tick), changes.apply(&last, &mut next));
        applied.ok_or_else(|| Unreadable::because("a sample's parts do not add up"))?;
        samples.extend(wanted(tick).then(|| (tick, next.values.clone())));
        std::mem::swap(&mut last, &mut next);
    }
    Ok((Words([(0, words)].into()), samples))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_come_back_however_their_rows_grow_and_shrink() {
        let samples: [&[&[i32]]; 4] = [
            &[&[1, 0, i32::MAX], &[5; 19]],
            &[&[1, 0, i32::MIN], &[], &[7]],
            &[&[]],
            &[&[0; 8], &[-3, 4]],
        ];
        let mut spool = Spool::new(Stream::Frames, Tick(0));
        for (tick, rows) in (0..).zip(samples) {
            spool.add(Tick(tick), |out| {
                for row in rows {
                    row.iter().for_each(|&value| out.whole(value));
                    out.next_row();
                }
            });
        }
        let (_, read) = unpack(&spool.into_bytes().unwrap(), &|_| true).unwrap();
        let expected = (0..).zip(samples).map(|(tick, rows)| (Tick(tick), rows.concat()));
        assert_eq!(read, expected.collect::<Vec<_>>());
    }
}
