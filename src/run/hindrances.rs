//! The seconds for which each thing kept each pilot's agent from attacking.

use std::cmp::Reverse;

use serde::Serialize;

use crate::agents::Hindrance;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Hindrances(Vec<Spell>);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spell {
    pub pilot: usize,
    pub hindrance: Hindrance,
    pub seconds: u32,
}

impl Hindrances {
    pub fn add_second(&mut self, pilot: usize, hindrance: Hindrance) {
        match self.0.iter_mut().find(|it| (it.pilot, it.hindrance) == (pilot, hindrance)) {
            Some(spell) => spell.seconds += 1,
            None => self.0.push(Spell { pilot, hindrance, seconds: 1 }),
        }
    }

    pub fn all(&self) -> &[Spell] {
        &self.0
    }

    /// Those of `least_s` or more, longest first, but what every attack needs comes last.
    pub fn weighty(&self, least_s: f64) -> Vec<Spell> {
        let long = self.0.iter().filter(|spell| f64::from(spell.seconds) >= least_s);
        let mut spells: Vec<_> = long.copied().collect();
        spells.sort_by_key(|spell| (spell.hindrance.is_routine(), Reverse(spell.seconds)));
        spells
    }
}
