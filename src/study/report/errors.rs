//! Which errors began the chains, and what each safeguard caught.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sections::{line, table};
use crate::record::text::escape;
use crate::run::ErrorTotal;
use crate::study::Results;

pub fn section(results: &Results) -> String {
    if results.errors.is_empty() {
        return String::new();
    }
    format!(
        "<h2>Errors</h2><p class='faint'>Totals over all runs; <code>errors.csv</code> has each \
         cell's. A chain is put down to its first error. A safeguard's cost in time shows where it is a factor.</p>{}<h3>What caught them</h3>{}",
        by_kind(results),
        by_check(results)
    )
}

fn by_kind(results: &Results) -> String {
    let mut kinds: BTreeMap<&str, (ErrorTotal, u32)> = BTreeMap::new();
    for ((_, what, caught_by), total) in &results.errors {
        let (all, caught) = kinds.entry(what).or_default();
        all.add(total);
        *caught += caught_by.as_ref().map_or(0, |_| total.count);
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, (all, _))| Reverse((all.chains, all.count)));
    let lines = kinds.into_iter().map(|(what, (all, caught))| {
        let figures = [all.count, caught, all.chains].map(|it| it.to_string());
        line("", [spaced(what)].into_iter().chain(figures))
    });
    table(&["Error", "Made", "Caught", "Chains to harm that it began"], lines)
}

fn by_check(results: &Results) -> String {
    let mut checks: BTreeMap<&str, (ErrorTotal, BTreeMap<&str, u32>)> = BTreeMap::new();
    for ((_, what, caught_by), total) in &results.errors {
        let Some(check) = caught_by else { continue };
        let (all, kinds) = checks.entry(check).or_default();
        all.add(total);
        *kinds.entry(what).or_default() += total.count;
    }
    let mut checks = Vec::from_iter(checks);
    checks.sort_by_key(|(_, (all, _))| Reverse(all.count));
    let lines = checks.into_iter().map(|(check, (all, kinds))| {
        let kinds = kinds.iter().map(|(what, count)| format!("{count} {}", spaced(what)));
        let mean_s = format!("{:.0}&nbsp;s", all.seconds / f64::from(all.count));
        line("", [spaced(check), all.count.to_string(), Vec::from_iter(kinds).join(", "), mean_s])
    });
    table(&["Check", "Caught", "Of which", "Mean time from the slip"], lines)
}

fn spaced(name: &str) -> String {
    escape(&name.replace('_', " "))
}
