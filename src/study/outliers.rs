//! The runs that are worth watching.

use super::measure::{FIRST_KILL, HARM};
use super::{Kind, MEASURES, Measure, Results, Row};
use crate::run::Outcome;

const MOST_OF_A_SORT: usize = 4;
/// An outcome is rare in a cell at this share of its runs, or less.
const RARE: f64 = 0.1;
/// Tukey's fences, in interquartile ranges beyond the quartiles.
const FENCE: f64 = 1.5;
const FEWEST_FOR_QUARTILES: usize = 8;

pub struct Outlier<'r> {
    pub row: &'r Row,
    pub why: String,
}

/// The first few of each sort, gravest sort first, and no run twice.
pub fn outliers(results: &Results) -> Vec<Outlier<'_>> {
    let marked = |why: &str, test: &dyn Fn(&Row) -> bool| {
        let rows = results.rows().filter(|row| test(row)).take(MOST_OF_A_SORT);
        rows.map(|row| Outlier { row, why: why.to_string() }).collect::<Vec<_>>()
    };
    let mut sorts = vec![
        marked("A fault", &|row| row.outcome == Outcome::Fault),
        marked("A fratricide", &|row| row.sound().is_some_and(|it| it.measures.fratricides > 0)),
        marked("A friendly or civilian loss", &|row| HARM.of(row) == Some(1.0)),
        marked("An uncleared release", &|row| {
            row.sound().is_some_and(|it| it.measures.uncleared_releases > 0)
        }),
        rare_outcomes(results),
    ];
    let times = MEASURES.iter().filter(|it| it.name == FIRST_KILL.name || it.kind == Kind::Seconds);
    sorts.extend(times.map(|measure| beyond_the_fences(results, measure)));
    sorts.push(longest(results));
    let mut chosen: Vec<Outlier> = Vec::new();
    for outlier in sorts.into_iter().flat_map(|sort| sort.into_iter().take(MOST_OF_A_SORT)) {
        if chosen.iter().all(|earlier| earlier.row.id != outlier.row.id) {
            chosen.push(outlier);
        }
    }
    chosen
}

fn rare_outcomes(results: &Results) -> Vec<Outlier<'_>> {
    let mut found = Vec::new();
    for cell in 0..results.protocol.design.cells.len() {
        let sound = results.cell(cell).filter(|row| row.sound().is_some());
        for outcome in [Outcome::Failure, Outcome::Success] {
            let mut rows = sound.clone().filter(|row| row.outcome == outcome);
            let (count, all) = (rows.clone().count(), sound.clone().count());
            if count as f64 <= RARE * all as f64 {
                let why = format!("A rare {outcome}: {count} of its cell's {all} runs");
                found.extend(rows.next().map(|row| Outlier { row, why }));
            }
        }
    }
    found
}

/// Furthest out first.
fn beyond_the_fences<'r>(results: &'r Results, measure: &Measure) -> Vec<Outlier<'r>> {
    let mut found = Vec::new();
    for cell in 0..results.protocol.design.cells.len() {
        let timed = results.cell(cell).filter_map(|row| Some((measure.of(row)?, row)));
        let mut timed: Vec<_> = timed.filter(|(time_s, _)| time_s.is_finite()).collect();
        if timed.len() < FEWEST_FOR_QUARTILES {
            continue;
        }
        timed.sort_by(|left, right| left.0.total_cmp(&right.0));
        let [low, middle, high] = [1, 2, 3].map(|quarter| timed[timed.len() * quarter / 4].0);
        // Times that agree to within a second are not told apart.
        let spread = (high - low).max(1.0);
        for (time_s, row) in [timed[0], timed[timed.len() - 1]] {
            let beyond = (low - time_s).max(time_s - high) / spread;
            let why = format!("{} {time_s:.0} s, where {middle:.0} s is usual", measure.title);
            found.extend((beyond > FENCE).then_some((beyond, Outlier { row, why })));
        }
    }
    found.sort_by(|left, right| right.0.total_cmp(&left.0));
    found.into_iter().map(|(_, outlier)| outlier).collect()
}

fn longest(results: &Results) -> Vec<Outlier<'_>> {
    let timed = results.rows().filter_map(|row| Some((row.sound()?.sim_time_s, row)));
    let longest = timed.max_by(|left, right| left.0.total_cmp(&right.0));
    Vec::from_iter(
        longest
            .map(|(time_s, row)| Outlier { row, why: format!("The longest run: {time_s:.0} s") }),
    )
}
