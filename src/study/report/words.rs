//! Figures as words, alike on the terminal, the page and the screen.

use crate::run::{MEASURES, Outcome};
use crate::study::statistics::{self, Estimate};
use crate::study::{Comparison, Design, Kind, Measure, Model, Results, Row};

/// An interval gets decimals until it is this many of its last digit wide, so that it still holds
/// when rounded.
const FEWEST_STEPS: f64 = 10.0;
const MOST_EXTRA_DECIMALS: usize = 4;
const MOST_LINES_NAMED: usize = 5;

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

/// How the figures of one estimate are written.
#[derive(Clone, Copy)]
struct Style {
    kind: Kind,
    scale: f64,
    decimals: usize,
}

impl Style {
    fn new(kind: Kind, interval: Option<[f64; 2]>) -> Self {
        let (scale, usual, step) = match kind {
            Kind::Rate => (100.0, 1, 0.001),
            Kind::Count => (1.0, 2, 0.01),
            Kind::Value => (1.0, 1, 0.1),
            Kind::Seconds | Kind::Wait => (1.0, 0, 1.0),
        };
        let width = interval.map(|[low, high]| high - low).filter(|&width| width > 0.0);
        let steps = std::iter::successors(width.map(|it| it / step), |steps| Some(steps * 10.0));
        let extra = steps.take(MOST_EXTRA_DECIMALS).filter(|&steps| steps < FEWEST_STEPS).count();
        Self { kind, scale, decimals: usual + extra }
    }

    fn digits(self, value: f64) -> String {
        match value.is_infinite() {
            true => "never".into(),
            false => format!("{:.*}", self.decimals, self.scale * value),
        }
    }

    fn figure(self, value: f64) -> String {
        let unit = match self.kind {
            Kind::Rate => "%",
            Kind::Seconds | Kind::Wait if value.is_finite() => " s",
            Kind::Count | Kind::Seconds | Kind::Wait | Kind::Value => "",
        };
        self.digits(value) + unit
    }

    fn span(self, ends: [f64; 2]) -> String {
        ends.map(|end| self.digits(end)).join(" to ")
    }
}

/// With its unit.
pub fn figure(kind: Kind, value: f64) -> String {
    Style::new(kind, None).figure(value)
}

/// Such as `±3.0 points`.
pub fn half_width(kind: Kind, half: f64) -> String {
    match half.is_finite() {
        true => format!(
            "±{}",
            Style::new(kind, Some([-half, half])).figure(half).replace('%', " points")
        ),
        false => "no bound".into(),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Such as `41% (30 to 52)`.
pub fn share(estimate: &Estimate) -> String {
    let span = estimate
        .interval
        .map(|[low, high]| format!(" ({:.0} to {:.0})", 100.0 * low, 100.0 * high));
    percent(estimate.value) + &span.unwrap_or_default()
}

/// Such as `1 in 1,200`, to three figures.
pub fn odds(chance: f64) -> String {
    let runs: f64 = format!("{:.2e}", 1.0 / chance).parse().unwrap_or(f64::INFINITY);
    if runs.is_infinite() {
        return "none".into();
    }
    let digits = runs.to_string();
    let thousands = digits.as_bytes().rchunks(if runs < 1000.0 { digits.len() } else { 3 }).rev();
    format!("1 in {}", Vec::from_iter(thousands.map(String::from_utf8_lossy)).join(","))
}

/// A small chance, and its interval.
pub fn chance(Estimate { value, interval, .. }: Estimate) -> [String; 2] {
    let span = match interval {
        Some([0.0, high]) => format!("under {}", odds(high)),
        Some(ends) => ends.map(odds).join(" to "),
        None => "too few runs".into(),
    };
    [odds(value), span]
}

/// As a percentage with one decimal, like any rate, unless that would leave only one figure.
fn bound_if_never(runs: usize, alpha: f64) -> String {
    let percent = 100.0 * statistics::bound_if_never(runs, alpha);
    let decimals = 1 + [1.0, 0.1, 0.01].into_iter().filter(|limit| percent < *limit).count();
    format!("{percent:.decimals$}")
}

/// A cell's estimate, and what qualifies it.
pub fn estimate(results: &Results, measure: &Measure, cell: usize) -> [String; 2] {
    let Some(Estimate { n, value, interval }) = results.estimate(measure, cell) else {
        return ["-".into(), "no runs".into()];
    };
    let never = results.values(measure, cell).iter().filter(|it| it.is_infinite()).count();
    if measure.kind == Kind::Rate && value == 0.0 {
        return [
            figure(measure.kind, value),
            format!("under {}", bound_if_never(n, results.protocol.asks.alpha())),
        ];
    }
    let style = Style::new(measure.kind, interval);
    let detail = match (interval.map_or("too few runs".into(), |ends| style.span(ends)), never) {
        _ if never == n => format!("in all {n}"),
        (span, 0) => span,
        (span, never) => format!("{span}; {never} never"),
    };
    [style.figure(value), detail]
}

/// The difference, its own interval, its family's interval, and its corrected p.
pub fn difference(comparison: &Comparison) -> [String; 4] {
    let (kind, value) = (comparison.measure.kind, comparison.difference.value);
    let unit = match kind {
        Kind::Rate => " points",
        Kind::Count | Kind::Value => "",
        Kind::Seconds | Kind::Wait => " s",
    };
    let style = Style::new(kind, comparison.interval);
    let value = match value {
        0.0 => format!("{}{unit}", style.digits(0.0)),
        value => format!("{}{}{unit}", if value > 0.0 { "+" } else { "" }, style.digits(value)),
    };
    let lacking = if comparison.difference.p.is_some() { "too few runs" } else { "not given" };
    let [own, joint] = [comparison.interval, comparison.joint_interval]
        .map(|interval| interval.map_or(lacking.into(), |ends| style.span(ends)));
    let p = match comparison.corrected_p {
        None => "-".into(),
        Some(p) if p < 0.001 => format!("{p:.1e}"),
        Some(p) => format!("{p:.3}"),
    };
    [value, own, joint, p]
}

/// What is averaged when a measure is compared.
pub fn compared(results: &Results, measure: &Measure) -> String {
    match results.restriction_s(measure) {
        Some(most_s) => format!("{}, as a mean restricted to {most_s:.0} s", measure.title),
        None => measure.title.to_string(),
    }
}

/// Such as `control_type 2 to 3 (visibility_km 5)`.
pub fn contrast(Comparison { change, setting, .. }: &Comparison) -> String {
    if setting.is_empty() { change.clone() } else { format!("{change} ({setting})") }
}

/// What a reader must know before trusting the figures.
pub fn notices(results: &Results) -> Vec<String> {
    let kinds = [other_model, linked_cells, unmeasured, gaps, rejected, faults];
    kinds.into_iter().filter_map(|notice| notice(results)).collect()
}

fn other_model(results: &Results) -> Option<String> {
    let model = &results.identity.model;
    let warning = match model {
        Model::Version(_) => "",
        Model::Revision(_) => {
            " That release could call a run that did harm a success, and put no check on its rows."
        }
    };
    (!results.is_repeatable()).then(|| {
        format!(
            "These runs were flown by {model}, and this program has {}. The figures come from the \
             stored rows alone. A run that is flown again may go another way.{warning}",
            Model::CURRENT
        )
    })
}

fn linked_cells(results: &Results) -> Option<String> {
    results.has_linked_cells().then(|| {
        format!(
            "Every cell of this hypercube flew the same {}, so their luck does not average out. \
             Its differences and main effects have no intervals or p values, and those that \
             release 0.1.0 gave claim too much. Fly the study again for them.",
            counted(results.protocol.design.replications, "seed")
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

fn rejected(results: &Results) -> Option<String> {
    let (count, named) = (results.rejected.len(), results.rejected.iter().take(MOST_LINES_NAMED));
    let more = (count > MOST_LINES_NAMED).then(|| format!("and {} more", count - MOST_LINES_NAMED));
    let named: Vec<_> = named.cloned().chain(more).collect();
    (count > 0).then(|| {
        let (lines, named) = (counted(count, "line"), named.join("; "));
        format!("Of the stored rows, {lines} cannot be trusted and went unused: {named}.")
    })
}

fn faults(results: &Results) -> Option<String> {
    let faults: usize = (0..results.protocol.design.cells.len()).map(|it| results.faults(it)).sum();
    let first = results.rows().find(|row| row.outcome == Outcome::Fault);
    first.map(|Row { reason, .. }| {
        format!(
            "{} ended in a fault. They are rows of the table, and are left out of every estimate \
             and pair, so a figure speaks only for runs that do not fault. The first: {reason}",
            counted(faults, "run")
        )
    })
}
