//! What one measure costs in another: the first primary one against the rest, or harm against time.

use super::sections::{line, table};
use super::{plots, words};
use crate::record::text::escape;
use crate::study::measure::{FIRST_RELEASE, OWN_FIRE};
use crate::study::{Comparison, FIRST_KILL, Kind, Measure, Method, Results, SUCCESS};

const MOST_CELLS_PLOTTED: usize = 64;

/// The first is set against each of the others.
pub fn measures(results: &Results) -> Vec<&Measure> {
    let primary = &results.protocol.asks.primary;
    let first =
        if primary.len() == 1 && results.highest(OWN_FIRE) > 0.0 { OWN_FIRE } else { &primary[0] };
    let others = match primary.len() {
        1 if matches!(first.kind, Kind::Wait | Kind::Seconds) => vec![SUCCESS],
        1 => vec![FIRST_RELEASE, FIRST_KILL],
        _ => primary[1..].iter().collect(),
    };
    let all =
        [first].into_iter().chain(others.into_iter().filter(|it| results.constant(it).is_none()));
    all.filter(|_| results.constant(first).is_none()).collect()
}

pub fn section(results: &Results, comparisons: &[Comparison]) -> String {
    let (design, measures) = (&results.protocol.design, measures(results));
    let [first, others @ ..] = &measures[..] else { return String::new() };
    if others.is_empty() || design.cells.len() < 2 || results.protocol.asks.rare.is_some() {
        return String::new();
    }
    let is_plotted = design.method == Method::Factorial && design.cells.len() <= MOST_CELLS_PLOTTED;
    let plots =
        others.iter().filter(|_| is_plotted).map(|other| plots::trade_off(results, first, other));
    let changes = comparisons.iter().filter(|it| it.measure.name == first.name).map(|change| {
        let figure = |measure: &&Measure| {
            let its = comparisons.iter().find(|it| {
                it.measure.name == measure.name
                    && it.change == change.change
                    && it.setting == change.setting
            });
            its.map_or("-".into(), |it| {
                let [value, interval, ..] = words::difference(it);
                let value = if it.is_clear() { format!("<b>{value}</b>") } else { value };
                format!("{value}<small class='detail'>{interval}</small>")
            })
        };
        line(
            "",
            [&change.change, &change.setting]
                .map(|it| escape(it))
                .into_iter()
                .chain(measures.iter().map(figure)),
        )
    });
    let headings = Vec::from_iter(
        ["Change", "Where"].into_iter().chain(measures.iter().map(|it| it.title.as_str())),
    );
    let points = "Each point is a cell, with its 95% intervals. A time is a median there, and a cell is left \
        out if most of its runs never got that far. ";
    let points = if is_plotted { points } else { "" };
    let is_timed = others.iter().all(|it| it.kind == Kind::Wait);
    format!(
        "<h2>{} against {}</h2><p class='faint'>{points}The table has what each change does to the means; \
         bold is clear.</p><div class='plots'>{}</div><p>{}</p>{}",
        escape(&first.title),
        if is_timed { "time to effect".into() } else { escape(&others[0].words()) },
        String::from_iter(plots),
        plots::key(results),
        table(&headings, Vec::from_iter(changes).into_iter())
    )
}
