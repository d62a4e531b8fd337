//! What a study tells its reader: one offline page, and a short table.

mod answer;
mod causes;
mod errors;
mod plots;
mod sections;
mod terminal;
mod trade;
pub mod words;

pub use self::answer::sentences;
pub use self::plots::round_top;
pub(super) use self::sections::{line, table as html_table};
pub use self::terminal::table;
pub use self::words::size;
use super::{Comparison, Results, SUCCESS};
use crate::record::text::{self, NOTIONAL, escape, shell_word};
use crate::run::Outcome;

pub(super) const STYLE: &str = include_str!("../../../assets/report/study.css");
const MOST_FINDINGS: usize = 8;

pub fn page(results: &Results, comparisons: &[Comparison]) -> String {
    let body = [
        format!("<style>\n{STYLE}</style>"),
        heading(results),
        answer(results, comparisons),
        trade::section(results, comparisons),
        causes::rare(results),
        causes::sensitivity(results),
        causes::regions(results),
        sections::differences(results, comparisons),
        findings(results, comparisons),
        errors::section(results),
        sections::cells(results),
        sections::main_effects(results),
        sections::first_kills(results),
        sections::failures(results),
        sections::blocking(results),
        sections::outliers(results),
        provenance(results),
    ];
    text::page(&results.protocol.title, &body.join("\n"))
}

fn heading(results: &Results) -> String {
    let study = &results.protocol;
    format!(
        "<p class='caption'>Talkon study · {}</p><h1>{}</h1><p class='lead'>{}</p>{}",
        study.design.method,
        escape(&study.title),
        escape(&study.question),
        String::from_iter(
            words::notices(results)
                .iter()
                .map(|it| format!("<p class='notice'>{}</p>", escape(it)))
        )
    )
}

fn answer(results: &Results, comparisons: &[Comparison]) -> String {
    let (design, primary) = (&results.protocol.design, &results.protocol.asks.primary);
    let sentences =
        sentences(results, comparisons).into_iter().map(|it| format!("<p>{}</p>", escape(&it)));
    let plots = primary.iter().map(|measure| {
        let plots = causes::sensitivity_plot(results, measure).unwrap_or_default()
            + &plots::main_effects(results, measure);
        let title = format!("<h3>{}</h3>", escape(&words::compared(results, measure)));
        match design.factors.len() {
            0 => String::new(),
            1 => format!("<div>{title}{plots}</div>"),
            _ => format!("<div class='whole'>{title}</div>{plots}"),
        }
    });
    let plots = causes::rare_plot(results).unwrap_or_else(|| plots.collect());
    let count = |value| results.rows().filter(|row| SUCCESS.of(row) == Some(value)).count();
    let is_rare = results.protocol.asks.rare.is_some();
    let tiles = [
        ("Cells", design.cells.len()),
        ("Replications", design.replications),
        ("Runs", design.run_count()),
        (if is_rare { "Plain successes" } else { "Successes" }, count(1.0)),
        (if is_rare { "Plain failures" } else { "Failures" }, count(0.0)),
        ("Faults", results.rows().filter(|row| row.outcome == Outcome::Fault).count()),
    ];
    format!(
        "<div class='answer'>{}</div><div class='plots'>{plots}</div><div class='tiles'>{}</div><p class='faint'>{NOTIONAL}</p>",
        String::from_iter(sentences),
        tiles.map(|(name, count)| format!("<div class='tile'><b>{count}</b>{name}</div>")).concat(),
    )
}

/// The surest difference in each of the other measures.
fn findings(results: &Results, comparisons: &[Comparison]) -> String {
    let others = Vec::from_iter(
        comparisons.iter().filter(|it| !results.protocol.asks.is_primary(&it.measure)),
    );
    let by_p = |one: &&Comparison, other: &&Comparison| {
        one.corrected_p.unwrap_or(1.0).total_cmp(&other.corrected_p.unwrap_or(1.0))
    };
    let groups = others.chunk_by(|one, other| one.measure.name == other.measure.name);
    let mut clear = Vec::from_iter(
        groups.filter_map(|it| it.iter().copied().filter(|it| it.is_clear()).min_by(by_p)),
    );
    clear.sort_by(by_p);
    let items = clear.iter().take(MOST_FINDINGS).map(|comparison| {
        let [value, own, joint, _] = words::difference(comparison);
        let [title, contrast] =
            [&*comparison.measure.title, &words::contrast(comparison)].map(escape);
        format!("<li>{title}: <b>{value}</b> ({own}; for all, {joint}) from {contrast}</li>")
    });
    match others.is_empty() {
        true => String::new(),
        false => format!(
            "<h2>Other measures</h2><ul>{}</ul>{}",
            String::from_iter(items),
            sections::other_differences(results, comparisons)
        ),
    }
}

fn provenance(results: &Results) -> String {
    let (study, identity) = (&results.protocol, &results.identity);
    let listing = |name: &str, text: &str| {
        let (name, text) = (escape(name), escape(text));
        format!("<details><summary>{name}</summary><pre>{text}</pre></details>")
    };
    format!(
        "<h2>To reproduce</h2><pre>talkon study {}{} --out DIR</pre><p class='faint'>Flown by {}; \
         study {}; mission and its files {}. The intervals cover the luck of the runs, not errors in the models.</p>{}{}",
        escape(&shell_word(&study.file)),
        escape(&study.commands.options()),
        identity.model,
        identity.study,
        identity.mission,
        listing(&format!("The study: {}", study.file), &study.text),
        (results.mission_text.as_ref()).map_or(String::new(), |text| listing(
            &format!("The mission: {}", study.mission),
            text
        )),
    )
}
