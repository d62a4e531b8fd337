//! `[people]`, and what a flight or a group changes of it.

use super::file::PeopleTable;
use super::key::Key;
use super::models::Models;
use crate::seat::{Nature, Nerve};

/// Stands in for a nerve whose name has been refused.
const UNMOVED: Nerve = Nerve {
    uptake: 0.0,
    fear_level: 0.0,
    fear_half_life_s: 1.0,
    morale_level: 0.0,
    morale_half_life_s: 1.0,
};

pub fn usual(models: &Models, key: &Key, table: &PeopleTable) -> Nature {
    Nature {
        nerve: nerve(models, key, table.nerve.as_deref().unwrap_or("steady")).unwrap_or(UNMOVED),
        doses: models.doses,
        succession: models.succession,
        memory: table.forgetting.unwrap_or(false).then_some(models.memory),
        drilled: false,
    }
}

/// The keys with which a flight or a group differs from the rest.
pub struct Traits<'a> {
    pub nerve: Option<&'a str>,
    pub forgetting: Option<bool>,
    pub drilled: Option<bool>,
}

impl Traits<'_> {
    pub fn over(&self, usual: &Nature, models: &Models, key: &Key) -> Nature {
        Nature {
            nerve: self.nerve.and_then(|name| nerve(models, key, name)).unwrap_or(usual.nerve),
            memory: self.forgetting.map_or(usual.memory, |does| does.then_some(models.memory)),
            drilled: self.drilled.unwrap_or(false),
            ..*usual
        }
    }
}

fn nerve(models: &Models, table: &Key, written: &str) -> Option<Nerve> {
    let known = models.nerves.iter().map(|(name, nerve)| (name.as_str(), *nerve));
    table.child("nerve").choose("kind of nerve", written, known)
}
