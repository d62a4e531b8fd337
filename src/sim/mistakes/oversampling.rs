//! Errors that are made more often than they should be, with a note of every draw, so that a study
//! can weight the run by how likely it really was.

use std::collections::{BTreeMap, BTreeSet};

use crate::mission::ErrorKind;

/// A kind of error, the first member of its maker's team, and that of its object's.
pub type Source = (ErrorKind, usize, usize);

/// The least chance that each source has on each occasion, until it has made one error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tilt {
    pub chances: BTreeMap<Source, f64>,
    /// For any other source.
    pub others: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    pub source: Source,
    pub actor: usize,
    /// Among the actor's occasions for this kind, from 1.
    pub occasion: u32,
    /// The true one.
    pub probability: f64,
    /// That of the error, if it was made.
    pub number: Option<u32>,
    /// It would not have been, at its true chance.
    pub is_extra: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Oversampling {
    tilt: Tilt,
    occasions: BTreeMap<(ErrorKind, usize), u32>,
    spent: BTreeSet<Source>,
    /// Those that any tilt could change.
    pub draws: Vec<Draw>,
}

impl Tilt {
    pub fn chance(&self, source: Source, probability: f64) -> f64 {
        probability.max(self.chances.get(&source).copied().unwrap_or(self.others))
    }

    /// How many times likelier it makes these draws than they really are.
    pub fn likelihood_ratio(&self, draws: &[Draw]) -> f64 {
        let ratio = |&Draw { source, probability, number, .. }: &Draw| {
            let chance = self.chance(source, probability);
            if number.is_some() {
                chance / probability
            } else {
                (1.0 - chance) / (1.0 - probability)
            }
        };
        draws.iter().map(ratio).product()
    }
}

impl Oversampling {
    pub fn new(tilt: Tilt) -> Self {
        Self { tilt, ..Self::default() }
    }

    /// Whether it makes the error of this `luck`, from 0 to 1. What cannot happen still cannot.
    /// A forced error has no `probability`.
    pub fn makes(
        &mut self,
        (source, actor): (Source, usize),
        luck: f64,
        probability: Option<f64>,
        number: u32,
    ) -> bool {
        let occasion = self.occasions.entry((source.0, actor)).or_default();
        *occasion += 1;
        let is_open = |it: &f64| 0.0 < *it && *it < 1.0 && !self.spent.contains(&source);
        let Some(probability) = probability.filter(is_open) else { return false };
        let is_made = luck < self.tilt.chance(source, probability);
        let (number, is_extra) = (is_made.then_some(number), is_made && luck >= probability);
        self.draws.push(Draw { source, actor, occasion: *occasion, probability, number, is_extra });
        self.spent.extend(is_made.then_some(source));
        is_made
    }
}
