//! The differences that a study tests, and their correction for there being many.

use super::statistics::{self, ALPHA, Difference};
use super::{Design, Kind, MEASURES, Measure, Method, Results, SUCCESS};

/// A factor with more levels has each compared only with its first.
const MOST_LEVELS_FOR_ALL_PAIRS: usize = 4;
/// A larger design with several factors is compared only on its main effects.
const MOST_CELLS_COMPARED_SINGLY: usize = 32;

pub struct Comparison {
    pub measure: &'static Measure,
    /// Such as `control_type 2 to 3`.
    pub change: String,
    /// The levels of the other factors.
    pub setting: String,
    pub difference: Difference,
    /// Between replications that share a seed, not along a line through cells.
    pub paired: bool,
    /// How many comparisons it was corrected with.
    pub family: usize,
    /// Bonferroni's: the family's intervals hold all together.
    pub joint_interval: Option<[f64; 2]>,
    /// Holm's.
    pub corrected_p: f64,
}

impl Comparison {
    pub fn is_clear(&self) -> bool {
        self.corrected_p < ALPHA
    }
}

struct Contrast {
    change: String,
    setting: String,
    basis: Basis,
}

enum Basis {
    /// Each replication's mean over these cells, before and after.
    Paired([Vec<usize>; 2]),
    /// Cells, each with its place from 0 (before) to 1 (after).
    Line(Vec<(usize, f64)>),
}

/// Success is the question, so its comparisons are one family. All the others are a second.
pub fn compare(results: &Results) -> Vec<Comparison> {
    let design = &results.protocol.design;
    let contrasts: Vec<Contrast> =
        (0..design.factors.len()).flat_map(|factor| contrasts(design, factor)).collect();
    let mut comparisons = family(results, &contrasts, [SUCCESS]);
    let others = MEASURES.iter().filter(|measure| measure.name != SUCCESS.name);
    comparisons.extend(family(results, &contrasts, others));
    comparisons
}

fn family(
    results: &Results,
    contrasts: &[Contrast],
    measures: impl IntoIterator<Item = &'static Measure>,
) -> Vec<Comparison> {
    let test = |measure: &'static Measure| {
        contrasts.iter().filter_map(move |it| Some((measure, it, it.test(results, measure)?)))
    };
    let tested: Vec<_> = measures.into_iter().flat_map(test).collect();
    let p_values: Vec<f64> = tested.iter().map(|(.., difference)| difference.p).collect();
    let family = tested.len();
    let corrected = tested.into_iter().zip(statistics::holm(&p_values));
    corrected
        .map(|((measure, contrast, difference), corrected_p)| Comparison {
            measure,
            change: contrast.change.clone(),
            setting: contrast.setting.clone(),
            paired: matches!(contrast.basis, Basis::Paired(_)),
            joint_interval: difference.interval(ALPHA / family as f64),
            difference,
            family,
            corrected_p,
        })
        .collect()
}

impl Contrast {
    fn test(&self, results: &Results, measure: &Measure) -> Option<Difference> {
        match &self.basis {
            Basis::Paired(sides) => {
                let [before, after] =
                    sides.each_ref().map(|cells| results.by_replication(measure, cells));
                let pairs = before.into_iter().zip(after);
                let differences: Vec<f64> =
                    pairs.filter_map(|(before, after)| Some(after? - before?)).collect();
                match measure.kind == Kind::Rate && sides[0].len() == 1 {
                    true => statistics::paired_rates(&differences),
                    false => statistics::paired_means(&differences),
                }
            }
            Basis::Line(cells) => {
                let point =
                    |&(cell, x): &(usize, f64)| Some((x, results.cell_mean(measure, cell)?));
                statistics::slope(&cells.iter().filter_map(point).collect::<Vec<_>>())
            }
        }
    }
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
    let contrast =
        |setting, basis| Contrast { change: change(design, factor, levels), setting, basis };
    if design.method == Method::LatinHypercube {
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
        basis: Basis::Line(design.cells.iter().enumerate().map(place).collect::<Option<_>>()?),
    })
}

fn change(design: &Design, factor: usize, levels: [usize; 2]) -> String {
    let [from, to] = levels.map(|level| design.factors[factor].levels[level].text());
    format!("{} {from} to {to}", design.short_name(factor))
}
