//! Turns values into rows of whole numbers, and back.
//!
//! A layout is one function that hands each field to a `Codec`, which either takes its value or
//! sets it. So the file does not follow the live types, and writer and reader cannot disagree.

use std::collections::{BTreeMap, HashMap};

use nalgebra::Quaternion;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::geo::{Attitude, Vec3};

pub type Rows = Vec<Vec<i32>>;

/// Gives each text a number, so that it is stored once.
#[derive(Default)]
pub struct Lexicon {
    numbers: HashMap<String, i32>,
    unwritten: Vec<String>,
}

impl Lexicon {
    fn number(&mut self, text: &str) -> i32 {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            let number = self.numbers.len() as i32;
            self.numbers.insert(text.into(), number);
            self.unwritten.push(text.into());
            number
        })
    }

    /// The texts that are new since the last call, after the number of the first.
    pub fn take_new(&mut self) -> (i32, Vec<String>) {
        let first = self.numbers.len() - self.unwritten.len();
        (first as i32, std::mem::take(&mut self.unwritten))
    }
}

/// Batches of texts, by the number of their first. Damage may leave gaps.
pub type Words = BTreeMap<i32, Vec<String>>;

pub enum Codec<'a> {
    Writing { rows: &'a mut Rows, lexicon: &'a mut Lexicon },
    Reading { row: &'a [i32], later: &'a [Vec<i32>], words: &'a Words },
}

impl Codec<'_> {
    /// Past the end of a row it reads 0, so a later release may add fields there.
    pub fn whole(&mut self, value: i32) -> i32 {
        match self {
            Self::Writing { rows, .. } => {
                rows.last_mut().into_iter().for_each(|row| row.push(value));
                value
            }
            Self::Reading { row, .. } => row.split_off_first().copied().unwrap_or(0),
        }
    }

    /// To the nearest `1 / steps`.
    pub fn number(&mut self, value: &mut f64, steps: f64) {
        *value = f64::from(self.whole((*value * steps).round() as i32)) / steps;
    }

    pub fn numbers<const N: usize>(&mut self, values: [&mut f64; N], steps: f64) {
        values.into_iter().for_each(|value| self.number(value, steps));
    }

    pub fn vector(&mut self, vector: &mut Vec3, steps: f64) {
        vector.iter_mut().for_each(|value| self.number(value, steps));
    }

    pub fn attitude(&mut self, attitude: &mut Attitude) {
        let mut parts = attitude.coords;
        parts.iter_mut().for_each(|value| self.number(value, 1e5));
        *attitude = Attitude::try_new(Quaternion::from(parts), 0.5).unwrap_or_default();
    }

    pub fn count(&mut self, count: &mut u32) {
        *count = self.whole(*count as i32) as u32;
    }

    pub fn flag(&mut self, flag: &mut bool) {
        *flag = self.whole((*flag).into()) != 0;
    }

    /// By its place among `choices`.
    pub fn one_of<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) {
        let place = choices.iter().position(|choice| choice == value).unwrap_or(0);
        *value = *choices.get(self.whole(place as i32) as usize).unwrap_or(value);
    }

    /// By the place of its variant among `blanks`, leaving its fields to the caller.
    pub fn variant<T: Copy>(&mut self, value: &mut T, blanks: &[T]) {
        let kind = std::mem::discriminant(value);
        let place = blanks.iter().position(|blank| std::mem::discriminant(blank) == kind);
        let read = self.whole(place.unwrap_or(0) as i32) as usize;
        if Some(read) != place {
            *value = *blanks.get(read).unwrap_or(value);
        }
    }

    pub fn text<T: AsRef<str> + for<'t> From<&'t str>>(&mut self, text: &mut T) {
        match self {
            Self::Writing { lexicon, .. } => {
                let number = lexicon.number(text.as_ref());
                self.whole(number);
            }
            Self::Reading { words, .. } => {
                let (words, number) = (*words, self.whole(0));
                let word = (words.range(..=number).next_back())
                    .and_then(|(first, batch)| batch.get(number.abs_diff(*first) as usize));
                *text = word.map_or("(lost)", String::as_str).into();
            }
        }
    }

    /// As JSON, for what seldom changes. A spelling that this release does not know is left blank.
    pub fn spelt<T: Serialize + DeserializeOwned>(&mut self, value: &mut T) {
        if matches!(self, Self::Writing { .. }) {
            return self.text(&mut serde_json::to_string(value).unwrap_or_default());
        }
        let mut text = String::new();
        self.text(&mut text);
        if let Ok(read) = serde_json::from_str(&text) {
            *value = read;
        }
    }

    pub fn option<T>(&mut self, value: &mut Option<T>, blank: T, lay: fn(&mut Self, &mut T)) {
        if self.whole(value.is_some().into()) != 0 {
            lay(self, value.get_or_insert(blank));
        }
    }

    /// Within the row. Each item must take at least one number, which bounds how many are read.
    pub fn list<T: Clone>(&mut self, items: &mut Vec<T>, blank: T, lay: fn(&mut Self, &mut T)) {
        let count = self.whole(items.len() as i32) as usize;
        let Self::Reading { row, .. } = self else {
            return items.iter_mut().for_each(|item| lay(self, item));
        };
        let mut left = count.min(row.len());
        while left > 0 && matches!(self, Self::Reading { row: [_, ..], .. }) {
            let mut item = blank.clone();
            lay(self, &mut item);
            items.push(item);
            left -= 1;
        }
    }

    /// Starts the next row, and returns whether there is one.
    pub fn row(&mut self) -> bool {
        match self {
            Self::Writing { rows, .. } => {
                rows.push(Vec::with_capacity(32));
                true
            }
            Self::Reading { row, later, .. } => {
                let next = later.split_off_first();
                *row = next.map_or(&[], Vec::as_slice);
                next.is_some()
            }
        }
    }

    /// A row for each item, to the end of the sample.
    pub fn rest<T: Clone>(&mut self, items: &mut Vec<T>, blank: T, lay: fn(&mut Self, &mut T)) {
        if let Self::Reading { later, .. } = self {
            items.resize(later.len(), blank);
        }
        for item in items {
            self.row();
            lay(self, item);
        }
    }
}
