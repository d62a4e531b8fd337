//! Sobol's indices, weighted rates, and intervals at the look where a study stops.

use std::f64::consts::PI;

use talkon::geo::math::{pow, sin, square};
use talkon::geo::{Dice, DiceKey, Seed};
use talkon::study::statistics::{Block, paired_rates, sobol, weighted_rate};

use super::Tally;
use crate::study::Desk;

fn trials(name: &str, count: u64) -> impl Iterator<Item = Dice> + use<> {
    let key = DiceKey::of(name);
    (0..count).map(move |trial| Seed(trial).dice(key, "coverage", 0))
}

/// A run at a point, each factor's two indices, and luck's share.
type Case = (&'static str, fn([f64; 3], &mut Dice) -> f64, [[f64; 2]; 3], f64);

fn ishigami([a, b, c]: [f64; 3]) -> f64 {
    let [a, b, c] = [a, b, c].map(|it| PI * (2.0 * it - 1.0));
    sin(a) + 7.0 * square(sin(b)) + 0.1 * pow(c, 4.0) * sin(a)
}

/// Every run has luck of its own, as if any change sent it another way.
#[test]
fn sobols_indices_hold_with_and_without_luck() {
    let exact = [[0.3139, 0.5576], [0.4424, 0.4424], [0.0, 0.2437]];
    let cases: [Case; 4] = [
        ("Ishigami", |at, _| ishigami(at), exact, 0.0),
        (
            "half luck",
            |at, dice| ishigami(at) + 3.7208 * dice.normal(),
            exact.map(|it| it.map(|it| it / 2.0)),
            0.5,
        ),
        (
            "a rate",
            |at, dice| dice.chance(at[0]).into(),
            [[1.0 / 3.0; 2], [0.0; 2], [0.0; 2]],
            2.0 / 3.0,
        ),
        // It fails in a tenth of the range of one factor, and then one time in two.
        (
            "a rare rate",
            |at, dice| (at[0] < 0.1 && dice.chance(0.5)).into(),
            [[9.0 / 19.0; 2], [0.0; 2], [0.0; 2]],
            10.0 / 19.0,
        ),
    ];
    let mut tally = Tally::default();
    for ((name, run, indices, luck), count) in
        cases.into_iter().flat_map(|it| [32, 128, 512].map(|count| (it, count)))
    {
        for mut dice in trials(name, 500) {
            let mut block = || {
                let [first, second] = [(); 2].map(|()| [(); 3].map(|()| dice.uniform()));
                let mut runs = |at| vec![run(at, &mut dice), run(at, &mut dice)];
                let mixed = (0..3).map(|swapped| {
                    runs([0, 1, 2].map(|it| if it == swapped { second[it] } else { first[it] }))
                });
                Block { mixed: mixed.collect(), first: runs(first), second: runs(second) }
            };
            let Some(found) = sobol(&Vec::from_iter((0..count).map(|_| block()))) else { continue };
            let both = found
                .factors
                .iter()
                .flatten()
                .zip(indices.as_flattened())
                .chain(found.luck.iter().zip([&luck]));
            for (place, (estimate, truth)) in both.enumerate() {
                tally.case(format!("Sobol, {count}: {name}, index {place}")).add(
                    estimate.value,
                    estimate.interval,
                    *truth,
                );
            }
        }
    }
    tally.assert_all_hold();
    tally.assert_no_wider("Sobol, 512: Ishigami, index 3", 1.3);
}

/// Two chains do the harm, and the second is oversampled much less than the first.
#[test]
fn a_weighted_rate_holds() {
    let mut tally = Tally::default();
    for (runs, [first, second]) in [100, 400, 1600]
        .into_iter()
        .flat_map(|runs| [[0.2, 0.05], [0.05, 0.004], [0.004, 0.001]].map(|it| (runs, it)))
    {
        let name = format!("weighted, {runs}: chains in {first} and {second} of the runs");
        for mut dice in trials(&name, 1000) {
            let mut value = || {
                let (luck, scatter) = (dice.uniform(), dice.between(0.2, 1.8));
                scatter * if luck < first { 0.01 } else { 0.04 * f64::from(luck < first + second) }
            };
            let found = weighted_rate(&Vec::from_iter((0..runs).map(|_| value())), 10.0).unwrap();
            tally.case(name.clone()).add(found.value, found.interval, 0.01 * first + 0.04 * second);
        }
    }
    tally.assert_all_hold();
    tally.assert_no_wider("weighted, 1600: chains in 0.2 and 0.05 of the runs", 1.3);
}

/// At every look together, and so at whichever one it stops.
#[test]
fn an_interval_holds_under_repeated_looks() {
    let study =
        Desk::new("").load("mission = 'm.toml'\nreplications = 500\nprecision = 0.03").unwrap();
    let (asks, mut tally) = (&study.protocol.asks, Tally::default());
    assert!(asks.looks.len() > 5);
    for [before, after] in [[0.5, 0.5], [0.9, 0.7], [0.02, 0.05]] {
        let name = format!("looks: {before} to {after}");
        for mut dice in trials(&name, 1000) {
            let pairs = Vec::from_iter(
                (0..500).map(|_| [before, after].map(|it| f64::from(dice.chance(it)))),
            );
            let mut intervals = asks
                .looks
                .iter()
                .map(|&look| paired_rates(&pairs[..look]).unwrap().interval(asks.alpha()));
            tally.case(name.clone()).count(intervals.all(|it| super::holds(it, after - before)));
        }
    }
    tally.assert_all_hold();
}
