//! The differences that a study tests, and their correction for there being many.

use super::statistics::{self, ALPHA, Difference};
use super::{Design, Measure, Method, Results, Sample};

/// A factor with more levels has each compared only with its first.
const MOST_LEVELS_FOR_ALL_PAIRS: usize = 4;
/// A larger design with several factors is compared only on its main effects.
const MOST_CELLS_COMPARED_SINGLY: usize = 32;

pub struct Comparison {
    pub measure: Measure,
    /// Such as `control_type 2 to 3`.
    pub change: String,
    /// The levels of the other factors.
    pub setting: String,
    /// The same as a clause, such as `control_type goes from 2 to 3`.
    pub shift: String,
    /// It takes in every level of the other factors.
    pub is_overall: bool,
    /// The means before and after, if the runs are paired.
    pub sides: Option<[f64; 2]>,
    pub difference: Difference,
    /// For a time, where each was cut off before the means were taken.
    pub restriction_s: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// How many comparisons it was corrected with.
    pub family: usize,
    /// Bonferroni's: the family's intervals hold all together.
    pub joint_interval: Option<[f64; 2]>,
    /// Holm's.
    pub corrected_p: Option<f64>,
}

impl Comparison {
    /// A small p shows that the factor changes the runs. Only the interval shows which way the mean
    /// goes, since a rare run may outweigh the usual ones.
    pub fn is_clear(&self) -> bool {
        self.corrected_p.is_some_and(|p| p < ALPHA)
            && self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

struct Contrast {
    change: [String; 2],
    setting: String,
    is_overall: bool,
    basis: Basis,
}

enum Basis {
    /// Each replication's mean over these cells, before and after.
    Paired([Vec<usize>; 2]),
    /// Cells, each with its place from 0 (before) to 1 (after).
    Line(Vec<(usize, f64)>),
}

/// The primary measures are the question, so their comparisons are one family. Those of any other
/// that varies are a second.
pub fn compare(results: &Results) -> Vec<Comparison> {
    let others = results.telling_measures().skip(results.protocol.asks.primary.len());
    of_primary(results).into_iter().chain(family(results, others)).collect()
}

pub(super) fn of_primary(results: &Results) -> Vec<Comparison> {
    family(results, &results.protocol.asks.primary)
}

fn family<'m>(
    results: &Results,
    measures: impl IntoIterator<Item = &'m Measure>,
) -> Vec<Comparison> {
    let (design, alpha) = (&results.protocol.design, results.protocol.asks.alpha());
    let contrasts =
        Vec::from_iter((0..design.factors.len()).flat_map(|factor| contrasts(design, factor)));
    let mut tested = Vec::new();
    for measure in measures.into_iter().filter(|_| !contrasts.is_empty()) {
        let sample = Sample::new(results, measure);
        tested.extend(contrasts.iter().filter_map(|contrast| {
            let (sides, difference) = match &contrast.basis {
                Basis::Paired(sides) => (Some(sample.means(sides)), sample.paired(sides)),
                Basis::Line(cells) => (None, sample.line(cells)),
            };
            Some((measure, contrast, sample.restriction_s, sides, difference?))
        }));
    }
    // Each look is one more chance of a small p.
    let for_all_looks = |p: f64| (p * results.protocol.asks.looks.len() as f64).min(1.0);
    let p_values: Vec<f64> =
        tested.iter().map(|(.., it)| it.p.map_or(1.0, for_all_looks)).collect();
    let family = tested.len();
    let corrected = tested.into_iter().zip(statistics::holm(&p_values));
    corrected
        .map(|((measure, contrast, restriction_s, sides, difference), corrected_p)| Comparison {
            measure: measure.clone(),
            is_overall: contrast.is_overall,
            sides,
            change: contrast.change[0].clone(),
            shift: contrast.change[1].clone(),
            setting: contrast.setting.clone(),
            restriction_s,
            interval: difference.interval(alpha),
            joint_interval: difference.interval(alpha / family as f64),
            corrected_p: difference.p.and(Some(corrected_p)),
            difference,
            family,
        })
        .collect()
}

fn contrasts(design: &Design, factor: usize) -> Vec<Contrast> {
    if design.factors[factor].sampled {
        return Vec::from_iter(trend(design, factor));
    }
    let count = design.factors[factor].levels.len();
    let baselines = if count <= MOST_LEVELS_FOR_ALL_PAIRS { count } else { 1 };
    let pairs = (0..baselines).flat_map(|from| (from + 1..count).map(move |to| [from, to]));
    pairs.flat_map(|levels| between_levels(design, factor, levels)).collect()
}

fn between_levels(design: &Design, factor: usize, levels: [usize; 2]) -> Vec<Contrast> {
    let [before, after] = levels.map(|level| design.cells_at(factor, level));
    let is_alone = before.len() == 1;
    let contrast = |setting, basis: Basis| {
        let is_overall =
            is_alone || !matches!(&basis, Basis::Paired([cells, _]) if cells.len() == 1);
        Contrast { change: change(design, factor, levels), setting, is_overall, basis }
    };
    if design.method != Method::Factorial {
        let places =
            before.iter().map(|&cell| (cell, 0.0)).chain(after.iter().map(|&cell| (cell, 1.0)));
        return vec![contrast("across the cells".into(), Basis::Line(places.collect()))];
    }
    let mut contrasts = Vec::new();
    if before.len() > 1 {
        contrasts
            .push(contrast("on average".into(), Basis::Paired([before.clone(), after.clone()])));
    }
    if before.len() == 1 || design.cells.len() <= MOST_CELLS_COMPARED_SINGLY {
        contrasts.extend(before.into_iter().zip(after).map(|(before, after)| {
            contrast(
                design.describe(before, Some(factor)),
                Basis::Paired([vec![before], vec![after]]),
            )
        }));
    }
    contrasts
}

/// From the lowest value that was sampled to the highest.
fn trend(design: &Design, factor: usize) -> Option<Contrast> {
    let levels = &design.factors[factor].levels;
    let (low, high) = (levels.first()?.number()?, levels.last()?.number()?);
    let place = |(cell, chosen): (usize, &Vec<usize>)| {
        Some((cell, (levels[chosen[factor]].number()? - low) / (high - low))).filter(|_| high > low)
    };
    Some(Contrast {
        change: change(design, factor, [0, levels.len() - 1]),
        setting: "straight line across the cells".into(),
        is_overall: true,
        basis: Basis::Line(
            design.cells[..design.free_cells()]
                .iter()
                .enumerate()
                .map(place)
                .collect::<Option<_>>()?,
        ),
    })
}

/// As a label, and as a clause.
fn change(design: &Design, factor: usize, levels: [usize; 2]) -> [String; 2] {
    let (name, factor) = (design.short_name(factor), &design.factors[factor]);
    let [from, to] = levels.map(|level| factor.levels[level].text());
    let [start, end] = levels.map(|level| factor.words(&factor.levels[level]));
    [format!("{name} {from} to {to}"), format!("{name} goes from {start} to {end}")]
}
