//! The Tacview export, as the Python package pyacmi reads it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

#[test]
fn an_independent_reader_recovers_names_and_positions() {
    let (project, desk) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let mission = std::fs::read_to_string(project.join("missions/convoy.toml")).unwrap();
    let mission = mission.replace("flights.Talon", "flights.\"Talon, red\"");
    std::fs::write(desk.path().join("m.toml"), mission).unwrap();
    let run = |program: &Path, words: &[&str]| {
        let output = Command::new(program).args(words).current_dir(desk.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    let talkon = Path::new(env!("CARGO_BIN_EXE_talkon"));
    run(
        talkon,
        &["run", "m.toml", "--out", "a", "--set", "duration_s=360", "--set", "people.error=none"],
    );
    run(talkon, &["export", "a", "--to", "a.acmi"]);
    let reader = project.join("tools/read_acmi.py");
    let read = run(&project.join(".venv/bin/python"), &[reader.to_str().unwrap(), "a.acmi", "70"]);
    let read: Value = serde_json::from_slice(&read).unwrap();
    assert_eq!(read["frames"], 3601);

    let objects = read["objects"].as_array().unwrap();
    let rows = csv::Reader::from_path(desk.path().join("a/tracks.csv")).unwrap().into_records();
    let rows: Vec<_> = rows.map(Result::unwrap).filter(|row| &row[0] == "70").collect();
    assert_eq!(&rows[0][1], "Talon, red 1");
    for row in &rows {
        // The reader splits fields rightly, but leaves the escape in the text.
        let object = objects.iter().find(|one| one["CallSign"] == row[1].replace(',', "\\,"));
        let fields = [("Latitude", 4, 2e-7), ("Longitude", 5, 2e-7), ("Altitude", 6, 0.02)];
        for (name, column, within) in
            fields.into_iter().chain([("Pitch", 8, 0.02), ("Roll", 9, 0.02)])
        {
            let error =
                object.unwrap()[name].as_f64().unwrap() - row[column].parse::<f64>().unwrap();
            assert!(error.abs() < within, "{name} of {row:?}");
        }
    }
    assert!(objects.len() > rows.len() && objects[rows.len()]["removed"].is_number(), "a bomb");
    assert!(objects[..rows.len()].iter().any(|one| one["removed"].is_number()), "its victim");
}
