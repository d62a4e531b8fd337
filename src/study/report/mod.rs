//! What a study tells its reader: one offline page, and a short table.

mod errors;
mod plots;
mod sections;
mod terminal;
pub mod words;

pub use self::plots::round_top;
pub use self::terminal::table;
pub use self::words::size;
use super::{Comparison, Results, SUCCESS};
use crate::record::text::{self, NOTIONAL, escape, shell_word};
use crate::run::Outcome;

const STYLE: &str = include_str!("../../../assets/report/study.css");
const MOST_FINDINGS: usize = 8;

pub fn page(results: &Results, comparisons: &[Comparison]) -> String {
    let body = [
        format!("<style>\n{STYLE}</style>"),
        heading(results),
        findings(results, comparisons),
        errors::section(results, comparisons),
        sections::cells(results),
        sections::differences(results, comparisons),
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
    let (study, notices) = (&results.protocol, words::notices(results));
    let count = |outcome| results.rows().filter(|row| row.outcome == outcome).count();
    let tiles = [
        ("Cells", study.design.cells.len()),
        ("Replications", study.design.replications),
        ("Runs", study.design.run_count()),
        ("Successes", count(Outcome::Success)),
        ("Failures", count(Outcome::Failure)),
        ("Faults", count(Outcome::Fault)),
    ];
    format!(
        "<p class='caption'>Talkon study · {}</p><h1>{}</h1><p class='lead'>{}</p>\
         <div class='tiles'>{}</div>{}",
        study.design.method,
        escape(&study.title),
        escape(&study.question),
        tiles.map(|(name, count)| format!("<div class='tile'><b>{count}</b>{name}</div>")).concat(),
        notices
            .iter()
            .map(|it| format!("<p class='notice'>{}</p>", escape(it)))
            .collect::<String>()
    )
}

/// Success first, then the surest of the rest.
fn findings(results: &Results, comparisons: &[Comparison]) -> String {
    if comparisons.is_empty() || results.has_linked_cells() {
        return String::new();
    }
    let is_other = |comparison: &Comparison| comparison.measure.name != SUCCESS.name;
    let mut clear: Vec<_> = comparisons.iter().filter(|it| it.is_clear()).collect();
    clear.sort_by(|left, right| {
        let [left_p, right_p] = [left, right].map(|it| it.corrected_p.unwrap_or(1.0));
        is_other(left).cmp(&is_other(right)).then(left_p.total_cmp(&right_p))
    });
    let item = |comparison: &&Comparison| {
        let [value, own, joint, _] = words::difference(comparison);
        let (title, contrast) = (comparison.measure.title, escape(&words::contrast(comparison)));
        format!("<li>{title}: <b>{value}</b> ({own}; for all, {joint}) from {contrast}</li>")
    };
    let verdict = match clear.first().is_some_and(|first| !is_other(first)) {
        true => "",
        false => {
            "No difference in success is clear. That does not show there is none: \
                  the intervals below say how large one could be. "
        }
    };
    format!(
        "<h2>Findings</h2><p>{verdict}Of {}, {} clear after correction.</p><ul>{}</ul>",
        words::counted(comparisons.len(), "comparison"),
        if clear.len() == 1 { "1 is".into() } else { format!("{} are", clear.len()) },
        clear.iter().take(MOST_FINDINGS).map(item).collect::<String>()
    )
}

fn provenance(results: &Results) -> String {
    let (study, identity) = (&results.protocol, &results.identity);
    let listing = |name: &str, text: &str| {
        let (name, text) = (escape(name), escape(text));
        format!("<details><summary>{name}</summary><pre>{text}</pre></details>")
    };
    format!(
        "<h2>To reproduce</h2><pre>talkon study {} --out DIR</pre><p class='faint'>Flown by {}; \
         study {}; mission and its files {}. {NOTIONAL} The intervals cover the luck of the runs, not errors in the models.</p>{}{}",
        escape(&shell_word(&study.file)),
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
