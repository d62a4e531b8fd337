//! Matching the names that a user writes.

/// An exact match, or else one that differs only in letter case and spacing.
pub fn find_name<'n, T>(
    written: &str,
    mut among: impl Iterator<Item = (&'n str, T)> + Clone,
) -> Option<T> {
    let exact = among.clone().find(|(name, _)| *name == written);
    let written = folded(written);
    exact.or_else(|| among.find(|(name, _)| folded(name) == written)).map(|(_, found)| found)
}

pub fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
