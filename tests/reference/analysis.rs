//! Sobol's indices against SALib's, and rules against EMA Workbench's, on known functions that stand
//! in for the runs of a real design.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::fs;
use std::process::Command;

use talkon::geo::math::{pow, sin, square};
use talkon::geo::{DiceKey, Seed};
use talkon::run::Outcome;
use talkon::study::statistics::{Limit, Point, boxes};
use talkon::study::{Design, Results, RunId, Study};

const KEYS: [&str; 5] = [
    "radio.loss_probability",
    "radio.delay_s",
    "weather.wind_kt",
    "weather.turbulence_kt",
    "magnetic_variation_deg",
];

type Function = fn(&[f64]) -> f64;

fn place(design: &Design, cell: usize) -> Vec<f64> {
    design.levels(cell).map(|(_, level)| level.number().unwrap()).collect()
}

/// Each factor runs from 0 to 1. The measure `y` is the function's, and a run fails where that is 1.
fn results(design: &str, factors: usize, function: impl Fn(&[f64]) -> f64) -> Results {
    let ranges = KEYS[..factors].iter().map(|key| format!("{key} = {{ from = 0, to = 1 }}\n"));
    let text = format!(
        "mission = 'range'\nreplications = 1\nprimary = 'y'\n{design}\nset.duration_s = 1\n\
         measures.y = {{ first = 'release', value = 'alt_m' }}\n[factors]\n{}",
        String::from_iter(ranges)
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let study = Study::load_unchecked(file.path().to_str().unwrap()).unwrap();
    let (pattern, mut results) =
        (study.fly(RunId { cell: 0, replication: 0 }), Results::new(&study));
    for id in study.design().runs() {
        let (mut record, value) = (pattern.clone(), function(&place(study.design(), id.cell)));
        (record.row.id, record.row.outcome) =
            (id, if value == 1.0 { Outcome::Failure } else { Outcome::Success });
        record.row.flown.as_mut().unwrap().own.insert("y".into(), value);
        results.add(record);
    }
    results
}

fn peer(
    method: &str,
    results: &Results,
    cells: impl Iterator<Item = usize>,
) -> BTreeMap<String, Vec<f64>> {
    let (design, file) = (&results.protocol.design, tempfile::NamedTempFile::new().unwrap());
    let mut table = csv::Writer::from_path(&file).unwrap();
    table.write_record(KEYS[..design.factors.len()].iter().chain(&["y"])).unwrap();
    for cell in cells {
        table
            .serialize(
                [place(design, cell), results.values(&results.protocol.asks.primary[0], cell)]
                    .concat(),
            )
            .unwrap();
    }
    table.flush().unwrap();
    let mut python = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.venv/bin/python"));
    python
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tools/analysis_peer.py"), method])
        .arg(file.path());
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn sobols_indices_are_salibs() {
    let ishigami: Function = |at| {
        let [a, b, c] = [0, 1, 2].map(|it| PI * (2.0 * at[it] - 1.0));
        sin(a) + 7.0 * square(sin(b)) + 0.1 * pow(c, 4.0) * sin(a)
    };
    let g: Function = |at| {
        at.iter()
            .zip([0.0, 1.0, 4.5, 9.0, 99.0])
            .map(|(x, a)| ((4.0 * x - 2.0).abs() + a) / (1.0 + a))
            .product()
    };
    let cases = [
        (ishigami, vec![[0.314, 0.558], [0.442, 0.442], [0.0, 0.244]]),
        (g, vec![[0.716, 0.787], [0.179, 0.242], [0.024, 0.034], [0.007, 0.010], [0.0, 0.0]]),
    ];
    for (function, exact) in cases {
        let (count, factors) = (1024, exact.len());
        let results = results(&format!("design = 'sobol'\ncells = {count}"), factors, function);
        let parts = Vec::from_iter([0].into_iter().chain(2..2 + factors).chain([1]));
        let theirs = peer(
            "sobol",
            &results,
            (0..count).flat_map(|point| parts.iter().map(move |part| part * count + point)),
        );
        let ours = results.sensitivity(&results.protocol.asks.primary[0]).unwrap();
        for (factor, both) in ours.factors.iter().enumerate() {
            for ((ours, order), exact) in both.iter().zip(["first", "total"]).zip(exact[factor]) {
                let (theirs, [low, high]) =
                    (theirs[order][factor].max(0.0), ours.interval.unwrap());
                println!("{order} {factor}: {:.4}, SALib {theirs:.4}, exact {exact}", ours.value);
                assert!((ours.value - theirs).abs() < 0.002 && (ours.value - exact).abs() < 0.03);
                assert!(low <= exact && exact <= high);
            }
        }
    }
}

#[test]
fn the_rules_are_ema_workbenchs() {
    let corner: Function = |at| (at[0] > 0.7 && at[1] < 0.4).into();
    let noisy_band: Function = |at| {
        let is_in = (0.3..0.6).contains(&at[2]) && at[4] > 0.5;
        let mut dice = Seed(at[0].to_bits()).dice(DiceKey::of("noise"), "noise", 0);
        dice.chance(if is_in { 0.9 } else { 0.02 }).into()
    };
    for (function, names) in [
        (corner, ["loss_probability ≥", "delay_s ≤"]),
        (noisy_band, ["wind_kt is from", "magnetic_variation_deg ≥"]),
    ] {
        let results = results("design = 'latin_hypercube'\ncells = 2000", 5, function);
        let (design, theirs) = (&results.protocol.design, peer("prim", &results, 0..2000));
        let point = |cell| {
            let place = place(design, cell);
            Point { events: function(&place) as usize, place, runs: 1 }
        };
        let found = boxes(&Vec::from_iter((0..2000).map(point)), &[const { Limit::ANY_NUMBER }; 5]);
        assert_eq!(found.len(), 1, "{found:?}");
        for (factor, limit) in found[0].iter().enumerate() {
            let Limit::Between(ends) = limit else { panic!("{limit:?}") };
            for (ours, end) in ends.iter().zip(["low", "high"]) {
                assert!(
                    (ours.clamp(0.0, 1.0) - theirs[end][factor]).abs() < 0.04,
                    "{found:?} {theirs:?}"
                );
            }
        }
        let region = &results.regions()[0];
        println!(
            "{}: {:.3} {:.3}; EMA Workbench {theirs:?}",
            region.rule, region.coverage, region.density
        );
        assert!(
            names.iter().all(|it| region.rule.contains(it))
                && region.rule.matches(" and ").count() == 1
        );
        assert!(
            (region.coverage - theirs["scores"][0]).abs() < 0.08
                && (region.density - theirs["scores"][1]).abs() < 0.08
        );
    }
}

#[test]
fn pure_luck_has_no_rule() {
    for seed in 0..20 {
        let luck = |at: &[f64]| {
            Seed(at[0].to_bits()).dice(DiceKey::of("luck"), "luck", seed).chance(0.2).into()
        };
        assert!(
            results("design = 'latin_hypercube'\ncells = 400", 5, luck).regions().is_empty(),
            "{seed}"
        );
    }
}
