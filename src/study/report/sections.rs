//! The tables and plots of the page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{plots, words};
use crate::record::text::escape;
use crate::run::Outcome;
use crate::study::measure::{CHIEF, HARM, PLOTTED};
use crate::study::statistics::ALPHA;
use crate::study::{Comparison, FIRST_KILL, Kind, Measure, Method, Results, SUCCESS, outliers};

/// The CSV files have the rest.
const MOST_LINES: usize = 200;
/// A longer table is folded away.
const MOST_LINES_SHOWN: usize = 12;

/// Headings are text, and each line's cells are HTML.
pub fn table(headings: &[&str], lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = match lines.len().saturating_sub(MOST_LINES) {
        0 => String::new(),
        more => format!("<p class='faint'>{more} more lines are in the CSV files.</p>"),
    };
    let headings: String = headings.iter().map(|it| format!("<th>{}</th>", escape(it))).collect();
    let (count, lines) = (lines.len(), String::from_iter(lines.take(MOST_LINES)));
    let table =
        format!("<div class='wide'><table><tr>{headings}</tr>\n{lines}</table></div>{more}");
    if count > MOST_LINES_SHOWN {
        folded(&format!("A table of {count} lines"), &table)
    } else {
        table
    }
}

pub fn line(class: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells: String = cells.into_iter().map(|cell| format!("<td>{cell}</td>")).collect();
    format!("<tr class='{class}'>{cells}</tr>\n")
}

fn folded(title: &str, html: &str) -> String {
    format!("<details><summary>{title}</summary>{html}</details>")
}

fn bar(share: f64) -> String {
    format!(
        "<div style='width:220px'><div class='bar' style='width:{:.1}%'></div></div>",
        100.0 * share
    )
}

pub fn cells(results: &Results) -> String {
    let design = &results.protocol.design;
    let part = |measures: &[&Measure]| {
        let factors = (0..design.factors.len()).map(|factor| design.short_name(factor));
        let titles = measures.iter().map(|measure| measure.title.as_str());
        let headings: Vec<_> =
            ["Cell"].into_iter().chain(factors).chain(["n"]).chain(titles).collect();
        table(&headings, (0..design.cells.len()).map(|cell| cell_line(results, measures, cell)))
    };
    let asks = &results.protocol.asks;
    let is_chief = |it: &&Measure| {
        asks.is_primary(it) || it.is_own() || CHIEF.iter().any(|chief| chief.name == it.name)
    };
    let (mut chief, rest): (Vec<_>, Vec<_>) = results.telling_measures().partition(is_chief);
    // That no run did harm is worth a bound.
    chief.extend(chief.iter().all(|it| it.name != HARM.name).then_some(HARM));
    let (risks, counts): (Vec<_>, Vec<_>) = rest.into_iter().partition(|it| it.kind == Kind::Rate);
    let more =
        [("Risks", risks), ("Mean counts", counts)].into_iter().filter(|it| !it.1.is_empty());
    let constants = asks.measures.iter().filter(|it| !asks.is_primary(it) && it.name != HARM.name);
    let constants = constants.filter_map(|it| {
        Some(format!("{} ({})", it.words(), words::figure(it.kind, results.constant(it)?)))
    });
    format!(
        "<h2>Cells</h2><p class='faint'>Under each figure is its 95% interval, and a rate of \
         zero has a one-sided 95% bound. A mean's interval allows for a rare run that these did not \
         show. A time to a first kill or release is a median, in which a run with none counts as \
         later than all the others.</p>{}{}{}",
        part(&chief),
        String::from_iter(more.map(|(title, measures)| folded(title, &part(&measures)))),
        folded(
            "The same in every run, and so left out",
            &format!("<p>{}</p>", escape(&Vec::from_iter(constants).join(", ")))
        )
    )
}

fn cell_line(results: &Results, measures: &[&Measure], cell: usize) -> String {
    let mut cells = vec![(cell + 1).to_string()];
    cells.extend(results.protocol.design.levels(cell).map(|(_, level)| escape(&level.text())));
    let n = results.values(SUCCESS, cell).len();
    cells.push(match results.faults(cell) {
        0 => n.to_string(),
        faults => format!("{n}<small>and {}</small>", words::counted(faults, "fault")),
    });
    cells.extend(measures.iter().map(|measure| {
        let [value, detail] = words::estimate(results, measure, cell);
        format!("{value}<small class='detail'>{detail}</small>")
    }));
    line("", cells)
}

fn by_measure(comparisons: &[Comparison]) -> impl Iterator<Item = &[Comparison]> {
    comparisons.chunk_by(|left, right| left.measure.name == right.measure.name)
}

pub fn other_differences(results: &Results, comparisons: &[Comparison]) -> String {
    let groups =
        by_measure(comparisons).filter(|it| !results.protocol.asks.is_primary(&it[0].measure));
    let part = |group: &[Comparison]| {
        let (measure, table) = (&group[0].measure, difference_table(group));
        let note = match group.iter().filter(|comparison| comparison.is_clear()).count() {
            _ if results.has_linked_cells() => "not tested".into(),
            _ if group.iter().all(|it| it.difference.value == 0.0) => "no difference seen".into(),
            0 => "none clear".into(),
            clear => format!("{clear} clear"),
        };
        folded(
            &format!(
                "{} <span class='faint'>({note})</span>",
                escape(&words::compared(results, measure))
            ),
            &table,
        )
    };
    groups.map(part).collect()
}

/// Of the primary measures.
pub fn differences(results: &Results, comparisons: &[Comparison]) -> String {
    let groups =
        by_measure(comparisons).filter(|it| results.protocol.asks.is_primary(&it[0].measure));
    let part = |group: &[Comparison]| {
        format!(
            "<h3>{}</h3>{}",
            escape(&words::compared(results, &group[0].measure)),
            difference_table(group)
        )
    };
    let (heading, method) = match results.protocol.design.method {
        _ if comparisons.is_empty() => return String::new(),
        Method::Factorial => (
            "Paired differences",
            "Each replication is compared with itself, on the same seed: by McNemar's exact test \
             and a score interval for a rate in two cells, and otherwise by the paired t test.",
        ),
        Method::LatinHypercube | Method::Sobol => (
            "Differences",
            "Each is a least-squares line through the cells' means, one factor at a time. So \
             n counts cells, and an effect that rises and falls again shows only in the plots.",
        ),
    };
    format!(
        "<h2>{heading}</h2><p class='faint'>{method} The primary measures' comparisons are one family, and \
         all the others a second. A family's “for all” intervals hold together (Bonferroni), and \
         its p values are corrected by Holm's method. A difference is clear, and bold, if that p is \
         below {ALPHA} and its own interval leaves out zero. Each interval allows for a rare run that \
         these did not show, so it can hold zero though p is small; more replications narrow it.</p>{}",
        groups.map(part).collect::<String>()
    )
}

fn difference_table(group: &[Comparison]) -> String {
    let ends = group.iter().flat_map(|it| it.joint_interval.unwrap_or([it.difference.value; 2]));
    let reach = ends.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    let one = |comparison: &Comparison| {
        let mut cells = vec![escape(&comparison.change), escape(&comparison.setting)];
        cells.push(comparison.difference.n.to_string());
        cells.extend(words::difference(comparison));
        cells.push(plots::whisker(comparison, reach));
        line(if comparison.is_clear() { "clear" } else { "" }, cells)
    };
    let headings = ["Change", "Where", "n", "Difference", "95%", "95% for all", "Holm p", ""];
    table(&headings, group.iter().map(one))
}

pub fn main_effects(results: &Results) -> String {
    if results.protocol.design.factors.is_empty() {
        return String::new();
    }
    let asks = &results.protocol.asks;
    let is_plotted =
        |it: &&Measure| it.is_own() || PLOTTED.iter().any(|other| other.name == it.name);
    let measures = results.telling_measures().skip(asks.primary.len()).filter(is_plotted);
    let part = |measure: &Measure| {
        let plots = plots::main_effects(results, measure);
        folded(
            &escape(&words::compared(results, measure)),
            &format!("<div class='plots'>{plots}</div>"),
        )
    };
    format!(
        "<h2>Main effects</h2><p class='faint'>Each level, averaged over the other factors, with its \
         95% interval if it can have one. Judge a difference by the tables above: intervals can \
         overlap though the difference is clear.</p>{}",
        String::from_iter(measures.map(part))
    )
}

pub fn first_kills(results: &Results) -> String {
    if results.protocol.design.cells.len() > plots::COLOURS.len()
        || results.constant(FIRST_KILL).is_some()
    {
        return String::new();
    }
    format!(
        "<h2>Runs with a kill, by time</h2><p class='faint'>A curve stops short of 100% by the runs \
         that never had one. They are censored, never counted as zero or dropped.</p>\
         <figure class='curves'>{}</figure><p>{}</p>",
        plots::first_kills(results),
        plots::key(results)
    )
}

pub fn failures(results: &Results) -> String {
    let mut totals: BTreeMap<(&str, &str), BTreeMap<usize, usize>> = BTreeMap::new();
    for row in
        results.rows().filter(|row| SUCCESS.of(row) == Some(0.0) || row.outcome == Outcome::Fault)
    {
        let obstacle = row.obstacle.as_deref().unwrap_or("a fault");
        *totals.entry((obstacle, &row.ending)).or_default().entry(row.id.cell).or_default() += 1;
    }
    let mut totals: Vec<_> = totals
        .into_iter()
        .map(|(why, cells)| (cells.values().sum::<usize>(), why, cells))
        .collect();
    totals.sort_by_key(|(runs, ..)| Reverse(*runs));
    let Some(&(most, ..)) = totals.first() else {
        return "<h2>Failure reasons</h2><p>No run failed.</p>".into();
    };
    let lines = totals.into_iter().map(|(runs, (obstacle, ending), cells)| {
        let worst = cells.into_iter().min_by_key(|&(_, runs)| Reverse(runs)).unwrap_or_default();
        let worst = format!("{} in cell {}", worst.1, worst.0 + 1);
        let share = bar(runs as f64 / most as f64);
        line("", [escape(obstacle), escape(ending), runs.to_string(), worst, share])
    });
    let headings = ["Put down to", "How it ended", "Runs", "Most", ""];
    format!("<h2>Failure reasons</h2>{}", table(&headings, lines))
}

pub fn blocking(results: &Results) -> String {
    let mut totals: Vec<_> = results.blocked.iter().collect();
    totals.sort_by_key(|(_, blocked)| Reverse(blocked.seconds));
    let most = totals.first().map_or(1, |(_, blocked)| blocked.seconds);
    let outcomes = || results.rows().filter_map(|row| SUCCESS.of(row));
    let [failures, successes] = [0.0, 1.0].map(|is| outcomes().filter(|&it| it == is).count());
    let each = |seconds: u64, runs: usize| match runs {
        0 => "-".to_string(),
        runs => format!("{:.0} s", seconds as f64 / runs as f64),
    };
    let lines = totals.into_iter().map(|(condition, blocked)| {
        let cells = [
            escape(condition),
            blocked.runs.to_string(),
            format!("{}&nbsp;s", blocked.seconds),
            each(blocked.seconds - blocked.seconds_in_failures, successes),
            each(blocked.seconds_in_failures, failures),
            bar(blocked.seconds as f64 / most as f64),
        ];
        line("", cells)
    });
    format!(
        "<h2>Blocking conditions</h2><p class='faint'>Once a second, each pilot's agent names the one \
         thing that most keeps it from attacking.</p>{}",
        table(
            &["The pilot…", "Runs", "In all", "Mean in a success", "Mean in a failure", ""],
            lines
        )
    )
}

pub fn outliers(results: &Results) -> String {
    let lines = outliers::outliers(results).into_iter().map(|outliers::Outlier { row, why }| {
        let (reason, command) = (escape(&row.reason), escape(&results.protocol.command(row)));
        let story = format!("<b>{why}</b><small>{reason}</small><code>{command}</code>");
        line("", [(row.id.cell + 1).to_string(), (row.id.replication + 1).to_string(), story])
    });
    let effect = match results.is_repeatable() {
        true => "flies that run again and records it",
        false => "repeats its run only in the release that flew it",
    };
    format!(
        "<h2>Outliers</h2><p class='faint'>The first few of each sort. Each command {effect}, \
         from the folder that the study was started in.</p>{}",
        table(&["Cell", "Replication", "Why, and how to replay it"], lines)
    )
}
