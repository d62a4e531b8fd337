//! `talkon study`, as a user runs it.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use super::{Desk, STUDY, assert_says};

#[test]
fn the_files_are_the_same_for_any_number_of_jobs_and_each_row_replays() {
    let desk = Desk::new(STUDY);
    let files = [1, 2, 8].map(|jobs| {
        desk.run(&format!("talkon study s.toml --out {jobs} --jobs {jobs}"), 0);
        ["runs.csv", "runs.parquet", "report.html"]
            .map(|name| fs::read(desk.path(&format!("{jobs}/{name}"))).unwrap())
    });
    assert!(files[0] == files[1] && files[0] == files[2]);

    let rows = desk.table("1/runs.csv");
    assert_eq!(rows.len(), 12);
    assert!(rows.iter().zip(&rows[3..]).all(|(row, next_cell)| row["seed"] == next_cell["seed"]));
    assert_ne!(rows[0]["digest"], rows[1]["digest"]);
    assert_eq!(rows[0]["time_to_first_kill_s"], "");
    assert_eq!(rows[0]["ending"], "time ran out");
    for row in [&rows[1], &rows[11]] {
        let factors = ["jtacs.Anvil.control_type", "weather.visibility_km"];
        let options = factors.map(|key| format!("--set {key}={}", row[key])).join(" ");
        let reply =
            desk.run(&format!("talkon run m.toml --json --seed {} {options}", row["seed"]), 0);
        let summary: serde_json::Value = reply.out.parse().unwrap();
        assert_eq!(summary["digest"], row["digest"]);
        assert!(summary["measures"].as_object().unwrap().keys().all(|key| row.contains_key(key)));
    }
    let described = desk.table("1/dictionary.csv").into_iter().map(|line| line["column"].clone());
    assert_eq!(
        desk.read("1/runs.csv").lines().next().unwrap(),
        Vec::from_iter(described).join(",")
    );
}

#[test]
fn it_resumes_after_a_kill_and_after_a_full_disk() {
    let desk = Desk::new(&STUDY.replace("replications = 3", "replications = 12"));
    desk.run("talkon study s.toml --out whole", 0);

    // Past this limit a write is cut short and then fails, as it does on a full disk.
    let full = desk.run("trap '' XFSZ; ulimit -f 4; talkon study s.toml --out cut", 1);
    assert_says(&full.err, "the same command resumes");
    let saved = desk.rows_saved("cut");
    assert!(saved > 0 && !fs::read(&desk.row_files("cut")[0]).unwrap().ends_with(b"\n"));

    let mut line = desk.shell("exec talkon study s.toml --out cut --jobs 1");
    let mut child = line.stderr(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    while desk.rows_saved("cut") == saved && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!desk.path("cut/runs.csv").exists());

    assert_says(&desk.run("talkon study s.toml --out cut", 0).err, "Resuming");
    assert_eq!(desk.read("cut/runs.csv"), desk.read("whole/runs.csv"));
    assert_eq!(desk.rows_saved("cut"), 48, "no run is flown twice");
}

#[test]
fn it_refuses_to_mix_results_or_overwrite_them() {
    let desk = Desk::new(STUDY);
    let line = "talkon study s.toml --out out";
    desk.run(line, 0);
    let table = desk.read("out/runs.csv");
    let refused_after = |name: &str, from: &str, to: &str, words: &str| {
        let before = desk.read(name);
        desk.write(name, before.replacen(from, to, 1));
        assert_says(&desk.run(line, 2).err, words);
        desk.write(name, before);
    };
    refused_after("s.toml", "30.5", "31", "the study has changed");
    refused_after("m.toml", "wind_kt = 10", "wind_kt = 11", "the mission, or a file");
    refused_after("N44E010.hgt", "\u{1}", "\u{2}", "the mission, or a file");

    desk.write("m.toml", format!("# Only a comment.\n{}", desk.read("m.toml")));
    assert_says(&desk.run("cd out && talkon study ../s.toml --out .", 0).err, "12 of 12");
    assert_eq!(desk.read("out/runs.csv"), table);

    let study = desk.load(STUDY).unwrap();
    let held = talkon::study::Folder::claim(&study, &desk.path("out"), false).unwrap();
    assert_says(&desk.run(&format!("{line} --force"), 2).err, "running here now");
    drop(held);

    desk.write("theirs/report.html", "mine");
    desk.run("talkon study s.toml --out theirs", 2);
    assert_eq!(desk.read("theirs/report.html"), "mine");
}

#[test]
fn two_identical_cells_differ_by_exactly_zero() {
    let desk =
        Desk::new("mission = 'range'\nreplications = 3\n[factors]\nweather.wind_kt = [9, 9]");
    assert_says(&desk.run("talkon study s.toml --out out", 0).out, "0.0 points  -70.8 to 70.8");
    let times =
        desk.table("out/runs.csv").into_iter().map(|row| row["time_to_first_kill_s"].clone());
    assert_eq!(times.collect::<std::collections::BTreeSet<_>>().len(), 3, "the seeds do matter");
    let comparisons = desk.table("out/comparisons.csv");
    assert!(comparisons.iter().any(|line| line["measure"] == "time_to_first_kill_s"));
    assert!(comparisons.iter().all(|line| line["difference"] == "0.0" && line["holm_p"] == "1.0"));
}

#[test]
fn a_dry_run_validates_every_cell_and_writes_nothing() {
    let desk = Desk::new(STUDY);
    let said = desk.run("talkon study s.toml --out out --dry-run", 0).out;
    ["12 runs", "Time: about", "Disk: about"].into_iter().for_each(|it| assert_says(&said, it));
    assert_says(&desk.run("talkon check s.toml", 0).out, "valid study");
    desk.write("s.toml", STUDY.replace("30.5", "-1"));
    for line in ["study s.toml --out out --dry-run", "study s.toml --out out", "check s.toml"] {
        assert_says(
            &desk.run(&format!("talkon {line}"), 2).err,
            "s.toml:5: weather.visibility_km = -1",
        );
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn a_users_text_stays_text_in_the_page_the_table_and_the_command() {
    let desk = Desk::new(
        "title = '<script>'\nmission = 'm.toml'\nreplications = 1\n[factors]\n\
         title = [\"=1+1, <img src=x> '$(touch made)'\"]",
    );
    desk.run("talkon study s.toml --out out", 0);
    assert_eq!(desk.table("out/runs.csv")[0]["title"], "'=1+1, <img src=x> '$(touch made)'");
    let page = desk.read("out/report.html");
    assert!(!page.contains("<script") && !page.contains("<img"));
    let shown = page.split("<code>").nth(1).unwrap().split("</code>").next().unwrap();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'")];
    let command = entities.iter().fold(shown.to_string(), |it, (from, to)| it.replace(from, to));
    assert_says(&desk.run(&command, 0).out, &desk.table("out/runs.csv")[0]["digest"]);
    assert!(!desk.path("made").exists());
}

#[test]
fn a_damaged_folder_is_refused_or_gives_the_rows_that_can_be_read() {
    use talkon::study::{self, Folder, Results, slurm};

    use crate::files::damaged::{feed, feed_file};

    let desk = Desk::new(STUDY);
    desk.run("talkon study s.toml --out out --jobs 1", 0);
    let loaded = std::sync::Arc::new(desk.load(STUDY).unwrap());
    let folder = Folder::open(&loaded, &desk.path("out")).unwrap();
    let feed_one = |path: &std::path::Path, accepts: &dyn Fn() -> bool| {
        feed("a study's file", &std::fs::read(path).unwrap(), 200, |bytes| {
            std::fs::write(path, bytes).unwrap();
            accepts()
        })
    };
    feed_one(&desk.row_files("out")[0], &|| {
        let results = Results::read(&loaded, &folder).unwrap();
        let comparisons = study::compare(&results);
        study::report::table(&results, &comparisons);
        results.missing() == 0 && !study::report::page(&results, &comparisons).is_empty()
    });
    feed_one(&desk.path("out/study.json"), &|| Folder::open(&loaded, &desk.path("out")).is_ok());
    desk.write("out/slurm/jobs.json", r#"{"ids": ["41", "42"], "cluster": "east"}"#);
    feed_one(&desk.path("out/slurm/jobs.json"), &|| slurm::Jobs::last(&folder).is_ok());
    let shares = postcard::to_stdvec(&vec![Vec::from_iter(loaded.design().runs()); 2]).unwrap();
    feed_file("batch", &shares, 500, |path| slurm::share(path, 1).is_ok());
}
