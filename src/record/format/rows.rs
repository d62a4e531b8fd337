//! Turns the file's types into rows of whole numbers, and back.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored::all_read;
use super::{Read, Stored, Unreadable};
use crate::seat::Name;

pub trait Packed: Sized {
    fn pack(&self, out: &mut Writer);

    fn unpack(from: &mut Reader) -> Read<Self>;
}

/// One sample. Rows mean nothing to a reader: they keep each thing in line with its last sample.
#[derive(Default)]
pub struct Rows {
    pub values: Vec<i32>,
    /// Where each row but the last ends.
    pub breaks: Vec<usize>,
}

impl Rows {
    pub fn each(&self) -> impl Iterator<Item = &[i32]> {
        let starts = [&0].into_iter().chain(&self.breaks);
        let ends = self.breaks.iter().copied().chain([self.values.len()]);
        starts.zip(ends).map(|(&start, end)| &self.values[start..end])
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.breaks.clear();
    }
}

#[derive(Default)]
pub struct Writer {
    pub(super) rows: Rows,
    /// Each text is stored once in a reel, and referred to by its place.
    pub(super) words: Vec<Name>,
    places: FxHashMap<Name, i32>,
}

impl Writer {
    pub fn whole(&mut self, value: i32) {
        self.rows.values.push(value);
    }

    pub fn next_row(&mut self) {
        self.rows.breaks.push(self.rows.values.len());
    }
}

/// Batches of texts, by the number of their first.
#[derive(Default)]
pub struct Words(pub BTreeMap<i32, Vec<Name>>);

pub struct Reader<'a> {
    pub values: &'a [i32],
    pub words: &'a Words,
    pub format: u32,
}

impl Reader<'_> {
    pub fn whole(&mut self) -> Read<i32> {
        let next = self.values.split_off_first();
        next.copied().ok_or_else(|| Unreadable::because("a sample ends too soon"))
    }

    pub fn take<T: Packed>(&mut self) -> Read<T> {
        T::unpack(self)
    }

    /// As many as the sample still holds.
    pub fn rest<T: Packed>(&mut self) -> Read<Vec<T>> {
        std::iter::from_fn(|| (!self.values.is_empty()).then(|| self.take())).collect()
    }

    pub fn end(&self) -> Read<()> {
        let is_done = self.values.is_empty().then_some(());
        is_done.ok_or_else(|| Unreadable::because("a sample holds more than this release knows of"))
    }
}

/// A number to the nearest `1 / PER_UNIT`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Steps<const PER_UNIT: u32>(i32);

impl<const PER_UNIT: u32> Stored<f64> for Steps<PER_UNIT> {
    fn store(live: &f64) -> Self {
        let steps = live * f64::from(PER_UNIT);
        // `round` is a call into the C library on most builds, and this runs millions of times.
        Self((steps + 0.5f64.copysign(steps)) as i32)
    }

    fn restore(self) -> Read<f64> {
        Ok(f64::from(self.0) / f64::from(PER_UNIT))
    }
}

impl<const PER_UNIT: u32> Packed for Steps<PER_UNIT> {
    fn pack(&self, out: &mut Writer) {
        out.whole(self.0);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        from.whole().map(Self)
    }
}

/// What format 1 held in its rows as a text in JSON.
#[derive(Serialize, Deserialize)]
pub struct WasJson<T>(T);

impl<File: Stored<Live>, Live> Stored<Live> for WasJson<File> {
    fn store(live: &Live) -> Self {
        Self(File::store(live))
    }

    fn restore(self) -> Read<Live> {
        self.0.restore()
    }
}

impl<T: Packed + DeserializeOwned> Packed for WasJson<T> {
    fn pack(&self, out: &mut Writer) {
        self.0.pack(out);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        match from.format {
            1 => Ok(Self(serde_json::from_str(&from.take::<Name>()?)?)),
            _ => from.take().map(Self),
        }
    }
}

/// What format 1's rows do not have. It is then the live type's default.
#[derive(Serialize, Deserialize)]
pub struct Since2<T>(Option<T>);

impl<File: Stored<Live>, Live: Default> Stored<Live> for Since2<File> {
    fn store(live: &Live) -> Self {
        Self(Some(File::store(live)))
    }

    fn restore(self) -> Read<Live> {
        self.0.map_or_else(|| Ok(Live::default()), File::restore)
    }
}

impl<T: Packed> Packed for Since2<T> {
    fn pack(&self, out: &mut Writer) {
        self.0.iter().for_each(|value| value.pack(out));
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        (from.format > 1).then(|| from.take()).transpose().map(Self)
    }
}

impl Packed for Name {
    fn pack(&self, out: &mut Writer) {
        let place = out.places.get(self).copied().unwrap_or_else(|| {
            let place = out.words.len() as i32;
            out.places.insert(self.clone(), place);
            out.words.push(self.clone());
            place
        });
        out.whole(place);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        let number = from.whole()?;
        let batch = from.words.0.range(..=number).next_back();
        let word = batch.and_then(|(first, batch)| batch.get(number.abs_diff(*first) as usize));
        word.cloned().ok_or_else(|| Unreadable::because("a text that it refers to is lost"))
    }
}

macro_rules! wholes {
    ($($kind:ty),+) => {
        $(impl Packed for $kind {
            fn pack(&self, out: &mut Writer) {
                out.whole((*self).into());
            }

            fn unpack(from: &mut Reader) -> Read<Self> {
                Ok(from.whole()?.try_into()?)
            }
        })+
    };
}
wholes!(bool, u8, u16, i32);

impl Packed for u32 {
    fn pack(&self, out: &mut Writer) {
        out.whole(self.cast_signed());
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        from.whole().map(i32::cast_unsigned)
    }
}

impl Packed for f32 {
    fn pack(&self, out: &mut Writer) {
        self.to_bits().pack(out);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        from.take().map(Self::from_bits)
    }
}

impl Packed for f64 {
    fn pack(&self, out: &mut Writer) {
        [(self.to_bits() >> 32) as u32, self.to_bits() as u32].pack(out);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        let [high, low] = from.take::<[u32; 2]>()?.map(u64::from);
        Ok(Self::from_bits(high << 32 | low))
    }
}

impl<T: Packed> Packed for Option<T> {
    fn pack(&self, out: &mut Writer) {
        self.is_some().pack(out);
        self.iter().for_each(|value| value.pack(out));
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        from.take::<bool>()?.then(|| from.take()).transpose()
    }
}

impl<T: Packed> Packed for Box<T> {
    fn pack(&self, out: &mut Writer) {
        T::pack(self, out);
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        from.take().map(Self::new)
    }
}

impl<T: Packed> Packed for Vec<T> {
    fn pack(&self, out: &mut Writer) {
        (self.len() as u32).pack(out);
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        let count = from.take::<u32>()? as usize;
        // Each item takes at least one number, so a damaged count cannot ask for much.
        let mut items = Self::with_capacity(count.min(from.values.len()));
        for _ in 0..count {
            items.push(from.take()?);
        }
        Ok(items)
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    fn pack(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(from: &mut Reader) -> Read<Self> {
        all_read(std::array::from_fn(|_| from.take()))
    }
}

macro_rules! tuples {
    ($(($($place:tt $kind:ident),+))+) => {
        $(impl<$($kind: Packed),+> Packed for ($($kind),+) {
            fn pack(&self, out: &mut Writer) {
                $(self.$place.pack(out);)+
            }

            fn unpack(from: &mut Reader) -> Read<Self> {
                Ok(($(from.take::<$kind>()?),+))
            }
        })+
    };
}
tuples! { (0 A, 1 B) (0 A, 1 B, 2 C) }

/// Declares a file type that is only ever in rows, and whose conversions are written by hand.
macro_rules! packed {
    ($($(#[$about:meta])* struct $name:ident {
        $($(#[$field_about:meta])* $field:ident: $kind:ty),+ $(,)?
    })+) => {
        $($(#[$about])*
        pub struct $name { $($(#[$field_about])* $field: $kind),+ }

        impl Packed for $name {
            fn pack(&self, out: &mut Writer) {
                $(self.$field.pack(out);)+
            }

            fn unpack(from: &mut Reader) -> Read<Self> {
                Ok(Self { $($field: from.take()?),+ })
            }
        })+
    };
}
pub(super) use packed;
