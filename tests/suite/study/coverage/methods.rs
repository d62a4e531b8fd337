//! Means, their differences and slopes, by simulation from each law at each size.

use talkon::geo::{Dice, DiceKey, Seed};
use talkon::study::statistics::{
    ALPHA, Ceiling, Summary, mean, mean_of_cells, paired_means, paired_shares, slope,
};

use super::Tally;
use super::laws::{self, LIMIT_S, Law};

const TRIALS: u64 = 1000;
const SIZES: [usize; 6] = [2, 3, 5, 10, 30, 200];

fn kinds() -> [Vec<Law>; 3] {
    [laws::rates(), laws::counts(), laws::waits()]
}

fn trials(name: &str) -> impl Iterator<Item = Dice> + use<> {
    let key = DiceKey::of(name);
    (0..TRIALS).map(move |trial| Seed(trial).dice(key, "coverage", 0))
}

/// A count has no interval with fewer than five runs.
fn has_interval(law: &Law, runs: usize) -> bool {
    runs >= 5 || !law.name.starts_with("count")
}

/// Each law beside itself, and beside the next of its kind.
fn neighbours(laws: &[Law]) -> impl Iterator<Item = [&Law; 2]> {
    let next = laws.iter().zip(laws.iter().cycle().skip(1));
    laws.iter().map(|law| [law; 2]).chain(next.map(Into::into))
}

fn draw(law: &Law, luck: f64) -> f64 {
    law.draw(luck).min(LIMIT_S)
}

#[test]
fn a_mean_holds() {
    let mut tally = Tally::default();
    for (law, n) in kinds().iter().flatten().flat_map(|law| SIZES.map(|n| (law, n))) {
        let name = format!("mean of {n}: {}", law.name);
        let truth = law.mean_up_to(LIMIT_S);
        for mut dice in trials(&name) {
            let values: Vec<_> = (0..n).map(|_| draw(law, dice.uniform())).collect();
            let estimate = mean(&values, law.ceiling, ALPHA).unwrap();
            match has_interval(law, n) {
                true => _ = tally.case(name.clone()).add(estimate.value, estimate.interval, truth),
                false => assert_eq!(estimate.interval, None),
            }
        }
    }
    tally.assert_all_hold();
    tally.assert_no_wider("mean of 30: count Poisson 3", 2.0);
    tally.assert_no_wider("mean of 200: count Poisson 3", 1.4);
    tally.assert_no_wider("mean of 200: count Poisson 0.05", 2.5);
    tally.assert_no_wider("mean of 30: time skewed", 1.7);
}

#[test]
fn a_paired_difference_in_means_holds_however_alike_the_pairs_are() {
    let mut tally = Tally::default();
    for [before, after] in kinds().iter().flat_map(|laws| neighbours(laws)) {
        let truth = after.mean_up_to(LIMIT_S) - before.mean_up_to(LIMIT_S);
        let cases = SIZES
            .into_iter()
            .flat_map(|n| ["apart", "alike", "opposed"].map(|pairing| (n, pairing)));
        for (n, pairing) in cases.filter(|(n, _)| has_interval(before, *n)) {
            let name = format!("{n} pairs {pairing}: {} to {}", before.name, after.name);
            let case = tally.case(name.clone());
            for mut dice in trials(&name) {
                let pair = |_| {
                    let luck = dice.uniform();
                    let other = match pairing {
                        "alike" if dice.chance(0.95) => luck,
                        "opposed" => (1.0 - luck).fract(),
                        _ => dice.uniform(),
                    };
                    [draw(before, luck), draw(after, other)]
                };
                let pairs: Vec<_> = (0..n).map(pair).collect();
                let difference = match before.name.starts_with("rate") {
                    true => paired_shares(&pairs).unwrap(),
                    false => paired_means(&pairs, before.ceiling).unwrap(),
                };
                case.add(difference.value, difference.interval(ALPHA), truth);
            }
        }
    }
    tally.assert_all_hold();
    tally.assert_no_wider("30 pairs apart: count Poisson 3 to count Poisson 20", 2.2);
    tally.assert_no_wider("200 pairs apart: count Poisson 3 to count Poisson 20", 1.5);
}

/// A run follows the second law with a chance that its cell sets: half by the cell's place, and
/// half by other factors, which are sampled afresh in each trial.
fn cell(laws: [&Law; 2], place: f64, runs: usize, dice: &mut Dice) -> Summary {
    let chance = (place + dice.uniform()) / 2.0;
    let run = |_| draw(laws[usize::from(dice.chance(chance))], dice.uniform());
    Summary::of(Vec::from_iter((0..runs).map(run)).into_iter()).unwrap()
}

#[test]
fn a_hypercubes_slope_contrast_and_mean_hold() {
    let mut tally = Tally::default();
    for laws in kinds().iter().flat_map(|laws| neighbours(laws)) {
        let [first, second] = laws.map(|law| law.mean_up_to(LIMIT_S));
        let (rise, ceiling) = ((second - first) / 2.0, laws[0].ceiling);
        for (cells, runs) in [(4, 2), (4, 30), (6, 1), (12, 1), (40, 3)] {
            let name = format!("{cells} cells of {runs}: {} to {}", laws[0].name, laws[1].name);
            for mut dice in trials(&name) {
                let mut fly = |place: f64| (place, cell(laws, place, runs, &mut dice));
                let line: Vec<_> =
                    (0..cells).map(|at| fly(at as f64 / (cells - 1) as f64)).collect();
                let levels: Vec<_> = (0..cells).map(|at| fly((at % 2) as f64)).collect();
                for (kind, points) in [("slope", &line), ("contrast", &levels)] {
                    let found = slope(points, ceiling).unwrap();
                    let case = tally.case(format!("{kind} of {name}"));
                    case.add(found.value, found.interval(ALPHA), rise);
                }
                if has_interval(laws[0], cells * runs / 2) {
                    let lower = levels.iter().step_by(2).map(|(_, cell)| *cell);
                    let highest = levels.iter().map(|(_, cell)| cell.highest).fold(0.0, f64::max);
                    let ceiling = match ceiling {
                        Ceiling::Above(_) => Ceiling::Above(highest),
                        known @ Ceiling::At(_) => known,
                    };
                    let found = mean_of_cells(lower, ceiling, ALPHA).unwrap();
                    let case = tally.case(format!("level of {name}"));
                    case.add(found.value, found.interval, first + rise / 2.0);
                }
            }
        }
    }
    tally.assert_all_hold();
    tally.assert_no_wider("slope of 40 cells of 3: rate 0.1 to rate 0.5", 1.6);
    tally.assert_no_wider("contrast of 40 cells of 3: rate 0.1 to rate 0.5", 1.6);
}
