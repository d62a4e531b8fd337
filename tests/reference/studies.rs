//! The study cases that 0.1.0 got wrong.

use std::collections::BTreeSet;
use std::fs;

use talkon::study::statistics::{self, Ceiling, Summary};
use talkon::study::{self, Comparison, MEASURES, Results, Study};

/// With a shorter mission and half the cells, for speed. Fewer cells would miss the real effect.
fn hypercube(seed: i64) -> Results {
    let text = fs::read_to_string(crate::data("cases/studies/lhs.toml")).unwrap();
    let mut table: toml::Table = format!("{text}\n[set]\nduration_s = 400").parse().unwrap();
    (table["seed"], table["cells"]) = (seed.into(), 20.into());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lhs.toml");
    fs::write(&file, table.to_string()).unwrap();
    let study = Study::load(file.to_str().unwrap()).unwrap();
    let (mut results, runs) = (Results::new(&study), Vec::from_iter(study.design().runs()));
    let keep = |record| {
        results.add(record);
        Ok(())
    };
    study::fly_all(study.design(), &runs, study::default_jobs(), |id| study.fly(id), keep).unwrap();
    results
}

fn level(results: &Results, cell: usize) -> f64 {
    results.protocol.design.levels(cell).next().unwrap().1.number().unwrap()
}

/// Through every run of every study, across the range that `own` sampled.
fn pooled_slope(studies: &[Results], own: &Results, comparison: &Comparison) -> f64 {
    let levels = &own.protocol.design.factors[0].levels;
    let range = levels.last().unwrap().number().unwrap() - levels[0].number().unwrap();
    let most = comparison.restriction_s.unwrap_or(f64::INFINITY);
    let rows = studies.iter().flat_map(|results| results.rows().map(move |row| (results, row)));
    let points = rows.map(|(results, row)| {
        let value = comparison.measure.of(row).unwrap().min(most);
        (level(results, row.id.cell) / range, Summary::of([value].into_iter()).unwrap())
    });
    statistics::slope(&Vec::from_iter(points), Ceiling::Above(0.0)).unwrap().value
}

#[test]
fn a_hypercubes_intervals_hold_the_pooled_slope_whatever_its_seed() {
    let studies: Vec<_> = (1..=9).map(hypercube).collect();
    let rows = studies.iter().flat_map(Results::rows);
    assert_eq!(BTreeSet::from_iter(rows.clone().map(|row| row.seed.0)).len(), rows.count());
    let compared: Vec<_> = studies.iter().map(study::compare).collect();
    for measure in MEASURES.iter() {
        let mut missed = 0;
        for (results, comparisons) in studies.iter().zip(&compared) {
            let Some(comparison) = comparisons.iter().find(|it| it.measure.name == measure.name)
            else {
                continue;
            };
            let pooled = pooled_slope(&studies, results, comparison);
            let [low, high] = comparison.interval.unwrap();
            missed += usize::from(!(low..=high).contains(&pooled));
            let is_wrong_way = comparison.difference.value * pooled <= 0.0;
            assert!(!(comparison.is_clear() && is_wrong_way), "{}", measure.name);
        }
        assert!(missed <= 1, "{missed} of 9 miss for {}", measure.name);
    }
    let finds_the_delay = |comparisons: &&Vec<Comparison>| {
        comparisons.iter().any(|it| it.measure.name == "time_to_first_release_s" && it.is_clear())
    };
    assert!(compared.iter().filter(finds_the_delay).count() >= 7);
}
