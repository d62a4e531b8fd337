//! Methods with so few possible samples that their coverage can be summed exactly.

use statrs::distribution::{Binomial, Discrete};
use talkon::geo::math::pow;
use talkon::study::statistics::{ALPHA, bound_if_never, median, paired_rates, rate};

use super::{LEAST_COVERAGE, holds};

fn chances(rate: f64, n: usize) -> Vec<f64> {
    let law = Binomial::new(rate, n as u64).unwrap();
    (0..=n).map(|hits| law.pmf(hits as u64)).collect()
}

fn assert_least(name: &str, coverages: impl Iterator<Item = (f64, String)>) {
    let (least, case) = coverages.min_by(|left, right| left.0.total_cmp(&right.0)).unwrap();
    println!("{:.1}%\t{name}, at {case}", 100.0 * least);
    assert!(least >= LEAST_COVERAGE, "{name} holds {least} of the time at {case}");
}

#[test]
fn a_rate_holds_at_every_rate_with_or_without_the_bound_on_never() {
    for is_bounded in [false, true] {
        let of_size = |n: usize| {
            let interval = |hits: usize| match hits {
                0 if is_bounded => Some([0.0, bound_if_never(n, ALPHA)]),
                _ => {
                    rate(&[vec![1.0; hits], vec![0.0; n - hits]].concat(), ALPHA).unwrap().interval
                }
            };
            let intervals: Vec<_> = (0..=n).map(interval).collect();
            // Coverage is least just outside an interval's end.
            let ends = intervals.iter().flatten().flat_map(|[low, high]| [low - 1e-8, high + 1e-8]);
            let truths: Vec<_> = ends.filter(|truth| (0.0..=1.0).contains(truth)).collect();
            truths.into_iter().map(move |truth| {
                let samples = chances(truth, n).into_iter().zip(&intervals);
                let held = samples.filter(|(_, interval)| holds(**interval, truth));
                (held.map(|(chance, _)| chance).sum(), format!("{truth} of {n}"))
            })
        };
        let name = if is_bounded { "a rate as printed" } else { "a rate in cells.csv" };
        assert_least(name, (1..=60).chain([100, 400]).flat_map(of_size));
    }
}

#[test]
fn paired_rates_hold_alone_and_twenty_together() {
    let near_zero = (0..12).map(|step| 0.1 * pow(0.6, step.into()));
    let near_ends = near_zero.flat_map(|share| [share, 1.0 - share]);
    let shares: Vec<f64> = (0..=20).map(|step| f64::from(step) / 20.0).chain(near_ends).collect();
    for family in [1.0, 20.0] {
        let mut coverages = Vec::new();
        for n in [1, 2, 3, 4, 6, 10, 15, 20, 30, 50] {
            let interval = |rose: usize, fell: usize| {
                let pairs = [([0.0, 1.0], rose), ([1.0, 0.0], fell), ([0.0; 2], n - rose - fell)];
                let pairs = pairs.map(|(pair, count)| vec![pair; count]).concat();
                let interval = paired_rates(&pairs).unwrap().interval(ALPHA / family);
                assert!(interval.unwrap().iter().all(|end| end.abs() <= 1.0), "{interval:?}");
                interval
            };
            let intervals: Vec<Vec<_>> = (0..=n)
                .map(|rose| (0..=n - rose).map(|fell| interval(rose, fell)).collect())
                .collect();
            for &of_the_rest in &shares {
                let falls: Vec<_> = (0..=n).map(|rose| chances(of_the_rest, n - rose)).collect();
                for &rise in &shares {
                    let (fall, mut missed) = ((1.0 - rise) * of_the_rest, 0.0);
                    for (rose, chance) in chances(rise, n).into_iter().enumerate() {
                        let samples = falls[rose].iter().zip(&intervals[rose]);
                        let misses = samples.filter(|(_, it)| !holds(**it, rise - fall));
                        missed += chance * misses.map(|(chance, _)| chance).sum::<f64>();
                    }
                    let case = format!("{rise} rising and {fall} falling of {n}");
                    coverages.push((1.0 - family * missed, case));
                }
            }
        }
        assert_least(&format!("paired rates, {family} together"), coverages.into_iter());
    }
}

/// Whatever the distribution, the number of runs below the true median is a count of heads. Ties
/// and waits that never end only raise the coverage.
#[test]
fn a_median_holds_from_six_runs_up() {
    let of_size = |n: usize| {
        let ranks: Vec<f64> = (1..=n).map(|rank| rank as f64).collect();
        let interval = median(&ranks, ALPHA).unwrap().interval;
        let samples = chances(0.5, n).into_iter().enumerate();
        let held = samples.filter(|(below, _)| holds(interval, *below as f64 + 0.5));
        let coverage: f64 = held.map(|(_, chance)| chance).sum();
        assert!(n < 1000 || coverage < 0.96, "it is too wide for {n} runs");
        (coverage, format!("{n} runs"))
    };
    assert_least("a median", (6..=200).chain([1000, 100_000]).map(of_size));
}
