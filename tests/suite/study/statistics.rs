//! Known answers.

use talkon::study::statistics::*;

fn repeated(counts: &[(f64, usize)]) -> Vec<f64> {
    counts.iter().flat_map(|&(value, count)| vec![value; count]).collect()
}

fn percent(ends: Option<[f64; 2]>) -> [String; 2] {
    ends.unwrap().map(|end| format!("{:.1}", 100.0 * end))
}

/// Each pair starts from the least that lets it differ so.
fn pairs(differences: &[f64]) -> Vec<[f64; 2]> {
    differences.iter().map(|&by| [(-by).max(0.0), by.max(0.0)]).collect()
}

fn cells(points: impl IntoIterator<Item = (f64, f64)>) -> Vec<(f64, Summary)> {
    points.into_iter().map(|(x, y)| (x, Summary::of([y].into_iter()).unwrap())).collect()
}

#[test]
fn rates_have_wilsons_interval_or_the_exact_one_and_never_has_a_one_sided_bound() {
    let of = |hits, n| rate(&repeated(&[(1.0, hits), (0.0, n - hits)]), ALPHA).unwrap();
    assert_eq!((of(280, 400).value, of(312, 400).value), (0.7, 0.78));
    assert_eq!(percent(of(280, 400).interval), ["65.3", "74.3"]);
    assert_eq!(percent(of(312, 400).interval), ["73.7", "81.8"]);
    assert_eq!(percent(of(1, 30).interval), ["0.1", "17.2"]);
    assert_eq!(percent(of(30, 30).interval), ["88.4", "100.0"]);
    assert_eq!(format!("{:.2}", 100.0 * bound_if_never(400, ALPHA)), "0.75");
    assert_eq!(rate(&[], ALPHA), None);
}

#[test]
fn paired_rates_have_tangos_interval_and_mcnemars_exact_p() {
    let difference = paired_rates(&pairs(&repeated(&[(1.0, 44), (-1.0, 12), (0.0, 344)]))).unwrap();
    assert_eq!(difference.value, 0.08);
    assert_eq!(percent(difference.interval(ALPHA)), ["4.5", "11.8"]);
    assert_eq!(format!("{:.1e}", difference.p.unwrap()), "2.1e-5");
}

#[test]
fn pairs_that_never_differ_give_zero_and_still_leave_room() {
    let alike = [[1.0; 2]; 30];
    for difference in [paired_rates(&alike), paired_shares(&alike)] {
        let difference = difference.unwrap();
        assert_eq!((difference.value, difference.p), (0.0, Some(1.0)));
        let [low, high] = difference.interval(ALPHA).unwrap();
        assert!(low == -high && (0.11..0.12).contains(&high), "{high}");
    }
}

#[test]
fn a_few_values_that_agree_by_chance_prove_nothing() {
    let p = |differences: &[f64]| paired_means(&pairs(differences), Ceiling::At(900.0)).unwrap().p;
    assert_eq!([p(&[0.1; 3]), p(&[100.0, 100.1, 100.2]), p(&[5.0])], [0.25, 0.25, 1.0].map(Some));
    let split = cells([(0.0, 0.0), (0.0, 0.0), (1.0, 1.0), (1.0, 1.0)]);
    assert!((slope(&split, Ceiling::At(1.0)).unwrap().p.unwrap() - 1.0 / 3.0).abs() < 1e-9);
    let lone = slope(&split[1..], Ceiling::At(1.0)).unwrap();
    assert_eq!((lone.p, lone.interval(ALPHA)), (None, None));
}

#[test]
fn the_paired_t_test_gives_students_answer_for_his_sleep_data() {
    let before = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
    let gains = paired_means(&pairs(&before), Ceiling::At(8.0)).unwrap();
    assert_eq!(format!("{:.2} {:.4}", gains.value, gains.p.unwrap()), "0.75 0.2176");
}

#[test]
fn a_mean_of_many_runs_has_nearly_students_interval() {
    let values = repeated(&[(1.0, 50_000), (3.0, 50_000)]);
    let [low, high] = mean(&values, Ceiling::Above(0.0), ALPHA).unwrap().interval.unwrap();
    let student = 1.95999 / 99_999.0_f64.sqrt();
    assert!([2.0 - low, high - 2.0].iter().all(|half| (1.0..1.02).contains(&(half / student))));
}

#[test]
fn a_slope_matches_anscombes_first_set() {
    let xs = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
    let ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
    let line = slope(&cells(xs.into_iter().zip(ys)), Ceiling::At(11.0)).unwrap();
    // With the HC3 standard error, 0.1322.
    assert_eq!(format!("{:.4} {:.5}", line.value, line.p.unwrap()), "0.5001 0.00433");
}

#[test]
fn a_median_counts_never_as_late() {
    let waits = |ended: usize| -> Vec<f64> {
        (1..=20).map(|rank| if rank <= ended { rank as f64 } else { f64::INFINITY }).collect()
    };
    assert_eq!(median(&waits(20), ALPHA).unwrap().interval, Some([6.0, 15.0]));
    let censored = median(&waits(12), ALPHA).unwrap();
    assert_eq!((censored.value, censored.interval), (10.0, Some([6.0, f64::INFINITY])));
    assert_eq!(median(&waits(9), ALPHA).unwrap().value, f64::INFINITY);
    assert_eq!(median(&[1.0; 5], ALPHA).unwrap().interval, None);
}

#[test]
fn holm_steps_down_and_keeps_the_order() {
    assert_eq!(holm(&[0.25, 0.0625, 0.75, 0.078125]), [0.5, 0.25, 0.75, 0.25]);
}
