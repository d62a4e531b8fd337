//! Harm against time, what each safeguard did, and which errors began the chains.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sections::{line, table};
use super::{plots, words};
use crate::record::text::{NOTIONAL, escape};
use crate::run::ErrorTotal;
use crate::study::measure::{FIRST_RELEASE, OWN_FIRE};
use crate::study::{Comparison, FIRST_KILL, Measure, Results};

pub fn section(results: &Results, comparisons: &[Comparison]) -> String {
    let is_harmful = results.highest(OWN_FIRE) > 0.0;
    let harm = if is_harmful { harm_against_time(results, comparisons) } else { String::new() };
    if results.errors.is_empty() {
        return harm;
    }
    format!(
        "{harm}<h2>Errors</h2><p class='faint'>Totals over all runs; <code>errors.csv</code> has each \
         cell's. A chain is put down to its first error. {NOTIONAL}</p>{}<h3>What caught them</h3>{}",
        by_kind(results),
        by_check(results)
    )
}

fn harm_against_time(results: &Results, comparisons: &[Comparison]) -> String {
    let plots = [FIRST_RELEASE, FIRST_KILL].map(|time| plots::trade_off(results, OWN_FIRE, time));
    let changes = trades(comparisons).map(|[harm, release, kill]| {
        let figure = |comparison: &Comparison| {
            let [value, interval, ..] = words::difference(comparison);
            let value = if comparison.is_clear() { format!("<b>{value}</b>") } else { value };
            format!("{value}<small class='detail'>{interval}</small>")
        };
        let words = [&harm.change, &harm.setting].map(|it| escape(it));
        line("", words.into_iter().chain([harm, release, kill].map(figure)))
    });
    let headings = ["Change", "Where", OWN_FIRE.title, FIRST_RELEASE.title, FIRST_KILL.title];
    let changes = Vec::from_iter(changes);
    let changes =
        if changes.is_empty() { String::new() } else { table(&headings, changes.into_iter()) };
    format!(
        "<h2>Harm against time to effect</h2><p class='faint'>Each point is a cell, with its 95% \
         interval for harm and its median time. A cell is left out if most of its runs never got that \
         far. Below is what each change does to harm and to the mean times; bold is clear.</p>\
         <div class='plots'>{}</div><p>{}</p>{changes}",
        plots.concat(),
        plots::key(results)
    )
}

/// For each change: its difference in harm, in the first release and in the first kill.
pub fn trades(comparisons: &[Comparison]) -> impl Iterator<Item = [&Comparison; 3]> {
    comparisons.iter().filter(|it| it.measure.name == OWN_FIRE.name).filter_map(|harm| {
        let beside = |time: &Measure| {
            comparisons.iter().find(|it| {
                it.measure.name == time.name
                    && it.change == harm.change
                    && it.setting == harm.setting
            })
        };
        Some([harm, beside(FIRST_RELEASE)?, beside(FIRST_KILL)?])
    })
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
