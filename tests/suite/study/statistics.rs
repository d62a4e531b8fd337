//! Known answers.

use talkon::study::statistics::*;

fn repeated(counts: &[(f64, usize)]) -> Vec<f64> {
    counts.iter().flat_map(|&(value, count)| vec![value; count]).collect()
}

fn percent(ends: Option<[f64; 2]>) -> [String; 2] {
    ends.unwrap().map(|end| format!("{:.1}", 100.0 * end))
}

#[test]
fn rates_have_wilsons_interval_and_never_has_a_one_sided_bound() {
    let of_400 = |hits| rate(&repeated(&[(1.0, hits), (0.0, 400 - hits)])).unwrap();
    assert_eq!((of_400(280).value, of_400(312).value), (0.7, 0.78));
    assert_eq!(percent(of_400(280).interval), ["65.3", "74.3"]);
    assert_eq!(percent(of_400(312).interval), ["73.7", "81.8"]);
    assert_eq!(percent(of_400(400).interval), ["99.0", "100.0"]);
    assert_eq!(format!("{:.2}", 100.0 * bound_if_never(400)), "0.75");
    assert_eq!(rate(&[]), None);
}

#[test]
fn paired_rates_have_walds_interval_and_mcnemars_exact_p() {
    let difference = paired_rates(&repeated(&[(1.0, 44), (-1.0, 12), (0.0, 344)])).unwrap();
    assert_eq!(difference.value, 0.08);
    assert_eq!(percent(difference.interval(ALPHA)), ["4.4", "11.6"]);
    assert_eq!(format!("{:.1e}", difference.p), "2.1e-5");
}

#[test]
fn pairs_that_never_differ_give_zero_and_claim_no_interval() {
    for test in [paired_rates, paired_means] {
        let difference = test(&[0.0; 9]).unwrap();
        assert_eq!((difference.value, difference.p, difference.interval(ALPHA)), (0.0, 1.0, None));
    }
    assert!((paired_means(&[0.1; 3]).unwrap().p - 0.25).abs() < 1e-12);
    assert_eq!(paired_means(&[5.0]).unwrap().p, 1.0);
}

#[test]
fn the_paired_t_test_gives_students_answer_for_his_sleep_data() {
    let gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
    assert_eq!(format!("{:.6}", paired_means(&gains).unwrap().p), "0.002833");
    assert_eq!(percent(mean(&gains).unwrap().interval), ["70.0", "246.0"]);
}

#[test]
fn a_slope_matches_anscombes_first_set() {
    let xs = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
    let ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
    let line = slope(&xs.into_iter().zip(ys).collect::<Vec<_>>()).unwrap();
    let figures = format!("{:.4} {:.4} {:.5}", line.value, line.standard_error, line.p);
    assert_eq!(figures, "0.5001 0.1179 0.00217");
}

#[test]
fn a_median_counts_never_as_late() {
    let waits = |ended: usize| -> Vec<f64> {
        (1..=20).map(|rank| if rank <= ended { rank as f64 } else { f64::INFINITY }).collect()
    };
    assert_eq!(median(&waits(20)).unwrap().interval, Some([6.0, 15.0]));
    let censored = median(&waits(12)).unwrap();
    assert_eq!((censored.value, censored.interval), (10.0, Some([6.0, f64::INFINITY])));
    assert_eq!(median(&waits(9)).unwrap().value, f64::INFINITY);
    assert_eq!(median(&[1.0; 5]).unwrap().interval, None);
}

#[test]
fn holm_steps_down_and_keeps_the_order() {
    assert_eq!(holm(&[0.25, 0.0625, 0.75, 0.078125]), [0.5, 0.25, 0.75, 0.25]);
}
