//! The short table.

use super::{answer, trade, words};
use crate::record::text::NOTIONAL;
use crate::study::measure::{FIRST_KILL, HARM, HOSTILE_LOSSES, OWN_FIRE};
use crate::study::{Comparison, Factor, Kind, Level, Measure, Method, Results, SUCCESS};

const MOST_CELLS: usize = 24;
const MOST_COMPARISONS: usize = 12;

pub fn table(results: &Results, comparisons: &[Comparison]) -> String {
    let (study, asks) = (&results.protocol, &results.protocol.asks);
    let mut parts = vec![format!("{}: {}", study.title, words::size(&study.design))];
    parts.extend(words::notices(results));
    parts.push(answer::sentences(results, comparisons).join("\n"));
    let is_short =
        study.design.method == Method::Factorial || study.design.cells.len() <= MOST_CELLS;
    parts.extend((is_short && asks.rare.is_none()).then(|| cells(results)));
    let mut shown = Vec::from_iter(asks.primary.iter().filter(|_| asks.rare.is_none()));
    if shown.len() == 1 && results.highest(OWN_FIRE) > 0.0 {
        shown
            .extend(trade::measures(results).into_iter().take(2).filter(|it| !asks.is_primary(it)));
    }
    for measure in &shown {
        let its = Vec::from_iter(comparisons.iter().filter(|it| it.measure.name == measure.name));
        parts.extend(
            (!its.is_empty())
                .then(|| differences(&format!("Difference in {}", measure.words()), &its)),
        );
    }
    let others =
        comparisons.iter().filter(|it| shown.iter().all(|shown| shown.name != it.measure.name));
    if let clear @ 1.. = others.filter(|it| it.is_clear()).count() {
        parts.push(format!(
            "The report has {} in other measures.",
            words::counted(clear, "clear difference")
        ));
    }
    parts.extend((results.highest(OWN_FIRE) > 0.0 || asks.rare.is_some()).then(|| NOTIONAL.into()));
    parts.join("\n\n")
}

/// The primary measures, or with only the usual one, a few more.
fn cells(results: &Results) -> String {
    let (design, primary) = (&results.protocol.design, &results.protocol.asks.primary);
    let title = |it: &Measure| {
        format!("{}{} (95%)", if it.kind == Kind::Wait { "median " } else { "" }, it.words())
    };
    let mut columns = Vec::from_iter(primary.iter().map(|it| (it, title(it))));
    if primary.len() == 1 && primary[0].name == SUCCESS.name {
        let usual = [
            (HOSTILE_LOSSES, "hostile losses"),
            (FIRST_KILL, "median first kill"),
            (HARM, "own or civilian loss"),
        ];
        columns.extend(usual.map(|(measure, title)| (measure, title.into())));
    }
    let factors = (0..design.factors.len()).map(|factor| design.short_name(factor));
    let titles = columns.iter().map(|it| it.1.as_str());
    let header =
        ["cell"].into_iter().chain(factors).chain(["n"]).chain(titles).map(String::from).collect();
    let line = |cell: usize| {
        let mut line = vec![(cell + 1).to_string()];
        line.extend(design.levels(cell).map(|(factor, level)| level_text(factor, level)));
        line.push(results.values(SUCCESS, cell).len().to_string());
        line.extend(columns.iter().map(|(measure, _)| {
            let [value, detail] = words::estimate(results, measure, cell);
            format!("{value} ({detail})")
        }));
        line
    };
    aligned(header, (0..design.cells.len()).map(line), MOST_CELLS)
}

/// Numbers in one column have as many decimals as the finest of them.
fn level_text(factor: &Factor, level: &Level) -> String {
    let decimals = |one: &Level| one.text().split_once('.').map_or(0, |(_, digits)| digits.len());
    let numbers = factor.levels.iter().filter(|one| one.number().is_some());
    match (level.number(), numbers.map(decimals).max()) {
        (Some(number), Some(decimals)) => format!("{number:.decimals$}"),
        _ => level.text(),
    }
}

fn differences(title: &str, comparisons: &[&Comparison]) -> String {
    let header = [title, "n", "difference", "95%", "95% for all", "Holm p", ""];
    let line = |comparison: &&Comparison| {
        let mut line = vec![words::contrast(comparison), comparison.difference.n.to_string()];
        line.extend(words::difference(comparison));
        line.push(if comparison.is_clear() { "clear" } else { "" }.into());
        line
    };
    aligned(header.map(String::from).to_vec(), comparisons.iter().map(line), MOST_COMPARISONS)
}

fn aligned(
    header: Vec<String>,
    lines: impl ExactSizeIterator<Item = Vec<String>>,
    most: usize,
) -> String {
    let left_out = lines.len().saturating_sub(most);
    let lines: Vec<_> = [header].into_iter().chain(lines.take(most)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let padded = |line: &Vec<String>| {
        let pad = |(column, text)| format!("{text:wide$}  ", wide = width(column).unwrap_or(0));
        line.iter().enumerate().map(pad).collect::<String>().trim_end().to_string()
    };
    let more = (left_out > 0).then(|| format!("and {left_out} more"));
    lines.iter().map(padded).chain(more).collect::<Vec<_>>().join("\n")
}
