//! The short table.

use super::{errors, words};
use crate::record::text::NOTIONAL;
use crate::study::measure::{FIRST_KILL, HARM, HOSTILE_LOSSES, OWN_FIRE};
use crate::study::{Comparison, Factor, Level, Results, SUCCESS};

const MOST_CELLS: usize = 24;
const MOST_COMPARISONS: usize = 12;

pub fn table(results: &Results, comparisons: &[Comparison]) -> String {
    let study = &results.protocol;
    let mut parts =
        vec![format!("{}: {}", study.title, words::size(&study.design)), cells(results)];
    parts.extend(words::notices(results));
    let (of_success, others): (Vec<_>, Vec<_>) =
        comparisons.iter().partition(|comparison| comparison.measure.name == SUCCESS.name);
    if !of_success.is_empty() {
        parts.push(differences("Difference in success", &of_success));
    }
    let trades = Vec::from_iter(errors::trades(comparisons));
    if results.highest(OWN_FIRE) > 0.0 && !trades.is_empty() {
        for (place, title) in
            ["Difference in harm by our weapons", "Difference in first release"].iter().enumerate()
        {
            parts.push(differences(title, &Vec::from_iter(trades.iter().map(|it| it[place]))));
        }
        parts.push(NOTIONAL.into());
    }
    parts.extend(others.iter().any(|other| other.is_clear()).then(|| {
        let clear = others.iter().filter(|other| other.is_clear()).count();
        format!("The report has {} in other measures.", words::counted(clear, "clear difference"))
    }));
    parts.join("\n\n")
}

fn cells(results: &Results) -> String {
    let design = &results.protocol.design;
    let factors = (0..design.factors.len()).map(|factor| design.short_name(factor));
    let titles =
        ["n", "success (95%)", "hostile losses", "median first kill", "own or civilian loss"];
    let header = ["cell"].into_iter().chain(factors).chain(titles).map(String::from).collect();
    let line = |cell: usize| {
        let mut line = vec![(cell + 1).to_string()];
        line.extend(design.levels(cell).map(|(factor, level)| level_text(factor, level)));
        line.push(results.values(SUCCESS, cell).len().to_string());
        line.extend([SUCCESS, HOSTILE_LOSSES, FIRST_KILL, HARM].map(|measure| {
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
