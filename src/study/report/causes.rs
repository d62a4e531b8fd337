//! The page's account of where failure gathers, what matters, and rare harm.

use super::sections::{line, table};
use super::{plots, words};
use crate::record::text::escape;
use crate::study::{Measure, Results};

const MOST_EXAMPLES: usize = 3;

pub fn regions(results: &Results) -> String {
    let lines = results.regions().into_iter().map(|it| {
        let shares = [it.coverage, it.density, it.density_elsewhere].map(words::percent);
        line(
            "",
            [escape(&it.event), escape(&it.rule)]
                .into_iter()
                .chain(shares)
                .chain([it.runs.to_string()]),
        )
    });
    if lines.len() == 0 {
        return String::new();
    }
    format!(
        "<h2>Where it goes wrong</h2><p class='faint'>Half of the runs chose these rules, by PRIM, and the \
         other half scored them. Coverage is the share of all such events that a rule takes in. Density \
         is the share of its own runs that have one.</p>{}",
        table(&["Event", "Rule", "Coverage", "Density", "Elsewhere", "Runs"], lines)
    )
}

/// Each factor's total index, the greatest first, and then luck.
pub fn sensitivity_plot(results: &Results, measure: &Measure) -> Option<String> {
    let (design, indices) = (&results.protocol.design, results.sensitivity(measure)?);
    let totals = indices.factors.iter().enumerate();
    let mut bars = Vec::from_iter(
        totals.map(|(factor, [_, total])| (design.short_name(factor).to_string(), *total)),
    );
    bars.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
    bars.extend(indices.luck.map(|luck| ("luck alone".into(), luck)));
    Some(plots::bars(
        &format!("Share of the variance in {}", measure.words()),
        &bars,
        words::percent,
    ))
}

pub fn sensitivity(results: &Results) -> String {
    let (design, mut lines) = (&results.protocol.design, Vec::new());
    for measure in &results.protocol.asks.primary {
        let factors =
            results.sensitivity(measure).into_iter().flat_map(|it| it.factors).enumerate();
        lines.extend(factors.map(|(factor, both)| {
            let names = [&measure.title, design.short_name(factor)].map(escape);
            line("", names.into_iter().chain(both.iter().map(words::share)))
        }));
    }
    if lines.is_empty() {
        return String::new();
    }
    format!(
        "<h2>What matters</h2><p class='faint'>Sobol's indices, as shares of the variance between runs, \
         with 95% intervals. <code>sensitivity.csv</code> has every measure's.</p>{}",
        table(&["Measure", "Factor", "Alone", "With its interactions"], lines.into_iter())
    )
}

pub fn rare_plot(results: &Results) -> Option<String> {
    let (design, measure) = (&results.protocol.design, results.protocol.asks.rare.as_ref()?);
    let bar = |cell| {
        Some((
            format!("{} {}", cell + 1, design.describe(cell, None)),
            results.rarity(cell)?.estimate?,
        ))
    };
    let bars = Vec::from_iter((0..design.cells.len()).filter_map(bar));
    Some(plots::bars(
        &format!("Chance of {} in a run, by cell", measure.words()),
        &bars,
        words::odds,
    ))
}

pub fn rare(results: &Results) -> String {
    let design = &results.protocol.design;
    let lines = (0..design.cells.len()).filter_map(|cell| {
        let rarity = results.rarity(cell)?;
        let [chance, interval] = words::chance(rarity.estimate?);
        let examples = rarity.examples.iter().take(MOST_EXAMPLES);
        let examples = examples
            .map(|row| format!("<p><code>{}</code></p>", escape(&results.protocol.command(row))));
        let cells = [
            format!("{}<small>{}</small>", cell + 1, escape(&design.describe(cell, None))),
            format!("{}<small class='detail'>{interval}</small>", chance.replace(' ', "&nbsp;")),
            format!(
                "{}<small class='detail'>worth {:.0}</small>",
                rarity.examples.len(),
                rarity.effective_events
            ),
            examples.collect(),
        ];
        Some(line("", cells))
    });
    match Vec::from_iter(lines) {
        none if none.is_empty() => String::new(),
        lines => format!(
            "<h2>Rare harm</h2><p class='faint'>Errors were drawn more often, and each run is weighted by \
             how likely it really was. Each command forces a run's extra errors, and so flies it again for \
             <code>talkon why --harm</code>. Every figure below this table is from the tenth of the runs \
             that were drawn plainly.</p>{}",
            table(
                &["Cell", "Chance", "Runs that had it", "The likeliest of those"],
                lines.into_iter()
            )
        ),
    }
}
