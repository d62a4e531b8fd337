//! Oversampling, on a chain of two errors whose chance is known.

use serde_json::Value;

use super::{Desk, assert_says};

/// With no strain, a miscopy is accepted in 0.02 × 0.01 of the runs.
const STUDY: &str = r#"mission = "range"
rare = "accepted"
replications = 300
[set]
duration_s = 100
"models.radio.miscopy_probability" = 0.02
"models.errors" = { missed_read_back = 0.01, wrong_grid = 0, own_position = 0 }
"models.strain" = { darkness = 0, fear = 0, workload = 0 }
[measures]
accepted = { any = "error", what = "missed_read_back" }
"#;

#[test]
fn the_estimate_holds_the_known_chance_and_its_example_flies_again() {
    let desk = Desk::new(STUDY);
    assert_says(
        &desk.run("talkon study s.toml --out out --jobs 2", 0).out,
        "The chance of accepted",
    );
    let found = &desk.table("out/rare.csv")[0];
    let [low, high] = ["low", "high"].map(|end| found[end].parse::<f64>().unwrap());
    assert!(1e-4 < low && low < 2e-4 && 2e-4 < high && high < 4e-4, "{found:?}");

    let example = &found["example"];
    let summary: Value =
        desk.run(&format!("{example} --out example --json"), 0).out.parse().unwrap();
    let rows = desk.table("out/runs.csv");
    assert!(
        rows.iter().any(|row| summary["digest"] == row["digest"] && row["accepted"] == "1"),
        "{example}"
    );

    // Only the plain runs speak for the mission's other measures.
    let plain = rows.iter().filter(|row| row["oversampled"] == "0").count();
    assert!((10..60).contains(&plain) && desk.table("out/cells.csv")[0]["n"] == plain.to_string());

    // With the last stage and half of a pilot lost, it learns the same again.
    let is_kept = |line: &&str| {
        line.parse::<Value>().unwrap()["row"]["id"]["replication"].as_u64() < Some(45)
    };
    let whole = desk.read("out/runs.csv");
    for file in desk.row_files("out") {
        let text = std::fs::read_to_string(&file).unwrap();
        std::fs::write(
            file,
            String::from_iter(text.lines().filter(is_kept).map(|it| format!("{it}\n"))),
        )
        .unwrap();
    }
    assert_says(&desk.run("talkon study s.toml --out out --jobs 1", 0).err, "Resuming: 45");
    assert_eq!(whole, desk.read("out/runs.csv"));
}

#[test]
fn errors_that_only_came_along_are_not_taken_for_the_chain() {
    for seed in 1..=2 {
        let desk = Desk::new(&format!(
            "mission = 'range'\nrare = 'failed'\nreplications = 200\nseed = {seed}\nset.duration_s = 170\n\
             measures.failed = {{ any = 'error', what = 'guidance_failure' }}"
        ));
        desk.run("talkon study s.toml --out out", 0);
        // One bomb in 100 fails, and about four runs in ten have dropped one by then.
        let found = &desk.table("out/rare.csv")[0];
        let [low, high] = ["low", "high"].map(|end| found[end].parse::<f64>().unwrap());
        assert!(low < 0.0045 && 0.004 < high && high < 0.25, "{found:?}");
    }
}
