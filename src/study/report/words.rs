//! Figures as words, alike on the terminal, the page and the screen.

use crate::run::MEASURES;
use crate::study::statistics::{self, ALPHA, Estimate};
use crate::study::{Comparison, Design, Kind, Measure, Model, Results};

pub fn size(design: &Design) -> String {
    format!(
        "{} of {} make {}",
        counted(design.cells.len(), "cell"),
        counted(design.replications, "replication"),
        counted(design.run_count(), "run")
    )
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn digits(kind: Kind, value: f64) -> String {
    match kind {
        _ if value.is_infinite() => "never".into(),
        Kind::Rate => format!("{:.1}", 100.0 * value),
        Kind::Count => format!("{value:.2}"),
        Kind::Seconds | Kind::Wait => format!("{value:.0}"),
    }
}

/// With its unit.
pub fn figure(kind: Kind, value: f64) -> String {
    let unit = match kind {
        Kind::Rate => "%",
        Kind::Seconds | Kind::Wait if value.is_finite() => " s",
        Kind::Count | Kind::Seconds | Kind::Wait => "",
    };
    digits(kind, value) + unit
}

/// As a percentage with one decimal, like any rate, unless that would leave only one figure.
fn bound_if_never(runs: usize) -> String {
    let percent = 100.0 * statistics::bound_if_never(runs);
    let decimals = 1 + [1.0, 0.1, 0.01].into_iter().filter(|limit| percent < *limit).count();
    format!("{percent:.decimals$}")
}

fn span(kind: Kind, ends: [f64; 2]) -> String {
    ends.map(|end| digits(kind, end)).join(" to ")
}

/// A cell's estimate, and what qualifies it.
pub fn estimate(results: &Results, measure: &Measure, cell: usize) -> [String; 2] {
    let Some(Estimate { n, value, interval }) = results.estimate(measure, cell) else {
        return ["-".into(), "no runs".into()];
    };
    let never = results.values(measure, cell).iter().filter(|it| it.is_infinite()).count();
    let detail = match interval {
        _ if measure.kind == Kind::Rate && value == 0.0 => {
            format!("under {}", bound_if_never(n))
        }
        _ if never == n => format!("in all {n}"),
        Some(ends) if never > 0 => format!("{}; {never} never", span(measure.kind, ends)),
        Some(ends) => span(measure.kind, ends),
        None if never > 0 => format!("{never} never"),
        None if n == 1 || measure.kind == Kind::Wait => "too few runs".into(),
        None => "in every run".into(),
    };
    [figure(measure.kind, value), detail]
}

/// The difference, its own interval, its family's interval, and its corrected p.
pub fn difference(comparison: &Comparison) -> [String; 4] {
    let (kind, difference) = (comparison.measure.kind, &comparison.difference);
    let unit = match kind {
        Kind::Rate => " points",
        Kind::Count => "",
        Kind::Seconds | Kind::Wait => " s",
    };
    let value = match difference.value {
        0.0 => format!("{}{unit}", digits(kind, 0.0)),
        value => format!("{}{}{unit}", if value > 0.0 { "+" } else { "" }, digits(kind, value)),
    };
    let flat = if difference.n > 1 { "no spread" } else { "too few runs" };
    let [mut own, joint] = [difference.interval(ALPHA), comparison.joint_interval]
        .map(|interval| interval.map_or(flat.into(), |ends| span(kind, ends)));
    if comparison.paired && kind == Kind::Rate && difference.is_nil() {
        // Two rates can differ by no more than the share of pairs that do.
        own = format!("within ±{}", bound_if_never(difference.n));
    }
    let p = match comparison.corrected_p {
        p if p < 0.001 => format!("{p:.1e}"),
        p => format!("{p:.3}"),
    };
    [value, own, joint, p]
}

/// What is averaged when a measure is compared.
pub fn compared(results: &Results, measure: &Measure) -> String {
    match measure.kind == Kind::Wait && results.horizon_s.is_finite() {
        true => format!("{}, as a mean restricted to {:.0} s", measure.title, results.horizon_s),
        false => measure.title.to_string(),
    }
}

/// Such as `control_type 2 to 3 (visibility_km 5)`.
pub fn contrast(Comparison { change, setting, .. }: &Comparison) -> String {
    if setting.is_empty() { change.clone() } else { format!("{change} ({setting})") }
}

/// What a reader must know before trusting the figures.
pub fn notices(results: &Results) -> Vec<String> {
    let kinds = [other_model, unmeasured, gaps, unreadable, faults];
    kinds.into_iter().filter_map(|notice| notice(results)).collect()
}

fn other_model(results: &Results) -> Option<String> {
    (!results.is_repeatable()).then(|| {
        format!(
            "These runs were flown by {}, and this program has {}. The figures come from the \
             stored rows alone. A run that is flown again may go another way.",
            results.identity.model,
            Model::CURRENT
        )
    })
}

fn unmeasured(results: &Results) -> Option<String> {
    let names: Vec<_> = MEASURES.iter().filter(|it| !results.holds(it)).map(|it| it.name).collect();
    (!names.is_empty()).then(|| format!("The rows do not have {}.", names.join(", ")))
}

fn gaps(results: &Results) -> Option<String> {
    let (missing, all) = (results.missing(), results.protocol.design.run_count());
    (missing > 0 && !results.is_repeatable())
        .then(|| format!("No row is stored for {missing} of the {all} runs."))
}

fn unreadable(results: &Results) -> Option<String> {
    let (first, lines) = (results.unreadable.first()?, counted(results.unreadable.len(), "line"));
    Some(format!("Of the stored rows, {lines} cannot be read and went unused, as {first}."))
}

fn faults(results: &Results) -> Option<String> {
    let faults: usize = (0..results.protocol.design.cells.len()).map(|it| results.faults(it)).sum();
    (faults > 0).then(|| {
        format!(
            "{} ended in a fault. They are rows of the table, and are left out of every estimate \
             and pair.",
            counted(faults, "run")
        )
    })
}
