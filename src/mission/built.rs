//! Building every table of one kind, and finding one of them by name.

use std::collections::BTreeMap;

use super::key::Key;
use crate::seat::Name;

/// The tables of one kind, by name. `None` stands for one whose problem has been reported.
pub type Built<T> = Vec<(Name, Option<T>)>;

pub fn each<Table, T>(
    root: &Key,
    kind: &str,
    tables: &BTreeMap<String, Table>,
    mut build: impl FnMut(&Key, &Table) -> Option<T>,
) -> Built<T> {
    let one = |(name, table): (&String, &Table)| {
        let key = root.child(kind).child(name);
        let built = build(&key, table);
        if built.is_none() {
            key.give_up();
        }
        (name.trim().into(), built)
    };
    tables.iter().map(one).collect()
}

pub fn sound<T>(built: Built<T>) -> Vec<T> {
    built.into_iter().filter_map(|(_, one)| one).collect()
}

/// The table that `written` names.
pub fn choose<'a, T>(key: &Key, what: &str, written: &str, among: &'a Built<T>) -> Option<&'a T> {
    key.choose(what, written, among.iter().map(|(name, one)| (name.as_str(), one.as_ref())))?
}
