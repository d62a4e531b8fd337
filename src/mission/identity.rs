//! Who an actor is: its side, its unit and its name.

use super::file::Word;
use super::key::Key;
use crate::seat::{Name, Side, Unit};

pub fn side(key: &Key, written: Option<Word<Side>>) -> Option<Side> {
    key.require("side", "\"blue\"");
    Some(written?.0)
}

pub fn unit(key: &Key, force: &Option<String>, squadron: &Option<String>) -> Unit {
    let name = |written: &Option<String>| written.as_deref().map(|name| name.trim().into());
    Unit { force: name(force), squadron: name(squadron), group: key.name().trim().into() }
}

/// `Talon 1` is the first of Talon.
pub fn member_name(group: &str, index: usize) -> Name {
    format!("{} {}", group.trim(), index + 1).into()
}
