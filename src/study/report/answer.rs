//! The answer to a study's question, in a few sentences.

use super::words;
use crate::study::statistics::FEWEST_EFFECTIVE_EVENTS;
use crate::study::{Comparison, Measure, Results};

const MOST_CHANGES: usize = 3;
const MOST_CELLS_TOLD: usize = 4;
/// An index whose interval is wider says little.
const WIDEST_INDEX: f64 = 0.3;

/// The answer first, and then what qualifies it.
pub fn sentences(results: &Results, comparisons: &[Comparison]) -> Vec<String> {
    let mut sentences = rare(results);
    for measure in
        results.protocol.asks.primary.iter().filter(|_| results.protocol.asks.rare.is_none())
    {
        sentences.extend(what_matters(results, measure));
        sentences.extend(changes(results, measure, comparisons));
    }
    let regions =
        results.regions().into_iter().filter(|_| results.protocol.design.factors.len() > 1);
    sentences.extend(regions.take(1).filter(|it| it.density > it.density_elsewhere).map(|it| {
        let [density, elsewhere, coverage] = [it.density, it.density_elsewhere, it.coverage].map(words::percent);
        format!(
            "Where {}, {density} of runs had {}, against {elsewhere} elsewhere; that takes in {coverage} of all that did.",
            it.rule, it.event
        )
    }));
    sentences.extend(stopping(results));
    sentences
}

fn changes(results: &Results, measure: &Measure, comparisons: &[Comparison]) -> Vec<String> {
    let (title, its) =
        (&measure.title, comparisons.iter().filter(|it| it.measure.name == measure.name));
    let has_overall = its.clone().any(|it| it.is_overall && it.is_clear());
    let mut its = Vec::from_iter(its.filter(|it| it.is_overall || (it.is_clear() && !has_overall)));
    its.sort_by(|one, other| other.difference.value.abs().total_cmp(&one.difference.value.abs()));
    let tell = |it: &&Comparison| {
        let ([value, interval, ..], way) =
            (words::difference(it), if it.difference.value > 0.0 { "rises" } else { "falls" });
        let sides = it.sides.map(|sides| sides.map(|side| words::figure(measure.kind, side)));
        let sides =
            sides.map(|[before, after]| format!(" from {before} to {after}")).unwrap_or_default();
        let cut_off = it.restriction_s.filter(|_| results.highest(measure).is_infinite());
        let cut_off = cut_off.map(|it| format!(" Never counts as {it:.0} s.")).unwrap_or_default();
        let place = if it.is_overall { String::new() } else { format!(", with {}", it.setting) };
        format!("{title} {way}{sides} when {}{place}: {value} ({interval}).{cut_off}", it.shift)
    };
    let clear = Vec::from_iter(its.iter().filter(|it| it.is_clear()).take(MOST_CHANGES).map(tell));
    match its.first() {
        _ if !clear.is_empty() => clear,
        Some(_) if results.has_linked_cells() => Vec::new(),
        Some(largest) => {
            let [value, interval, ..] = words::difference(largest);
            vec![format!(
                "No difference in {} is clear. The largest is {value} ({interval}), when {}.",
                measure.words(),
                largest.shift
            )]
        }
        None if results.protocol.design.cells.len() > 1 => {
            vec![format!("Too few sound runs are paired to compare {}.", measure.words())]
        }
        None => {
            let [value, detail] = words::estimate(results, measure, 0);
            vec![format!("{title} is {value} ({detail}).")]
        }
    }
}

fn what_matters(results: &Results, measure: &Measure) -> Option<String> {
    let indices = results.sensitivity(measure)?;
    let mut totals = Vec::from_iter(indices.factors.iter().map(|[_, total]| total).enumerate());
    totals.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
    let shares = totals.iter().take(MOST_CHANGES).map(|(factor, total)| {
        format!(
            "{} has a part in {}",
            results.protocol.design.short_name(*factor),
            words::share(total)
        )
    });
    let is_rough =
        totals.iter().any(|it| it.1.interval.is_none_or(|[low, high]| high - low > WIDEST_INDEX));
    let rough = if is_rough {
        " These are rough, and need not add up; more `cells` would narrow them."
    } else {
        ""
    };
    let luck = match indices.luck {
        Some(luck) => format!("Luck alone makes {}.", words::share(&luck)),
        None => {
            "With one replication some luck passes for the factors' doing; two would part them."
                .into()
        }
    };
    Some(format!(
        "Of the variance in {}, counting interactions, {}. {luck}{rough}",
        measure.words(),
        Vec::from_iter(shares).join("; ")
    ))
}

fn rare(results: &Results) -> Vec<String> {
    let design = &results.protocol.design;
    let tell = |cell: usize| {
        let (measure, rarity) = (results.protocol.asks.rare.as_ref()?, results.rarity(cell)?);
        let [chance, interval] = words::chance(rarity.estimate?);
        let place = match design.describe(cell, None) {
            levels if levels.is_empty() => levels,
            levels => format!(" with {levels}"),
        };
        let caveat = match rarity.effective_events {
            0.0 => " No run had any, even with errors made likely.",
            ..FEWEST_EFFECTIVE_EVENTS => {
                " A few runs carry that figure, so the bound is wide. Fly it afresh with more replications."
            }
            _ => "",
        };
        Some(format!(
            "The chance of {} in a run{place} is {chance} ({interval}).{caveat}",
            measure.words()
        ))
    };
    (0..design.cells.len()).take(MOST_CELLS_TOLD).filter_map(tell).collect()
}

fn stopping(results: &Results) -> Option<String> {
    let (asks, flown) = (&results.protocol.asks, results.protocol.design.replications);
    asks.precision.first()?;
    let each = asks.primary.iter().zip(&asks.precision).zip(results.half_widths());
    let each = each.map(|((measure, wanted), half)| {
        let [half, wanted] = [half, *wanted].map(|it| words::half_width(measure.kind, it));
        format!("{} to {half}, where {wanted} was asked", measure.words())
    });
    let known = Vec::from_iter(each).join("; ");
    Some(match results.is_precise() {
        true => format!("It stopped at {flown} replications, with {known}."),
        false => format!(
            "Its {flown} replications were not enough: they give {known}. Raise `replications` to go on."
        ),
    })
}
