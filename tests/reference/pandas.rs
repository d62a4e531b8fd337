//! pandas reads a study's two tables, and finds them the same.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

#[test]
fn pandas_reads_the_same_rows_from_csv_and_parquet() {
    let scratch = tempfile::tempdir().unwrap();
    let study = "mission = 'range'\nreplications = 2\n[factors]\nduration_s = [20, 900]\n\
        weather.wind_kt = [2.5]\ntitle = ['Höhe, \"1\"']";
    fs::write(scratch.path().join("s.toml"), study).unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&scratch).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    run(env!("CARGO_BIN_EXE_talkon"), &["study", "s.toml", "--out", "."]);
    let [csv, parquet] = ["read_csv('runs.csv')", "read_parquet('runs.parquet')"].map(|call| {
        let line = format!("import pandas; print(pandas.{call}.to_json(orient='table'))");
        let python = concat!(env!("CARGO_MANIFEST_DIR"), "/.venv/bin/python");
        serde_json::from_slice::<Value>(&run(python, &["-c", &line])).unwrap()
    });
    assert_eq!(csv, parquet, "the columns' types and the rows");
    let rows = parquet["data"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[0]["title"]), (4, &json!("Höhe, \"1\"")));
    assert!(rows[0]["time_to_first_kill_s"].is_null() && rows[3]["time_to_first_kill_s"].is_f64());
}
