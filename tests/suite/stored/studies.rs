//! A folder that other models flew gives its report, and is never added to.

use std::fs;

use super::fixture;
use crate::commands::{Desk, assert_says};
use crate::copying::copy;

const COMMAND: &str = "study s/study.toml --out s/results";

/// The study's mission is not among the fixture's files.
fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    copy(&fixture(name), &desk.path("s"));
    desk
}

fn rows_file(desk: &Desk) -> String {
    let mut files = fs::read_dir(desk.path("s/results/rows")).unwrap();
    let name = files.next().unwrap().unwrap().file_name();
    assert!(files.next().is_none(), "rows were added");
    format!("s/results/rows/{}", name.display())
}

fn table(text: &str) -> Vec<Vec<(String, String)>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let headers = reader.headers().unwrap().clone();
    let named = |row: csv::StringRecord| {
        headers.iter().zip(&row).map(|(name, field)| (name.into(), field.into())).collect()
    };
    reader.records().map(|row| named(row.unwrap())).collect()
}

#[test]
fn a_folder_of_0_1_0_gives_the_figures_that_it_did() {
    let desk = desk_with("study-0.1.0");
    let rows = desk.read(&rows_file(&desk));
    assert_says(&desk.talkon(COMMAND, 0).out, "flown by Talkon 0.1.0");
    // Its intervals and p values did not all hold, and a slope could leave what is possible.
    let is_kept =
        |name: &str| !["low", "high", "p", "family"].contains(&name.rsplit('_').next().unwrap());
    for name in ["runs.csv", "cells.csv", "comparisons.csv"] {
        let [then, now] = ["s", "s/results"].map(|at| table(&desk.read(&format!("{at}/{name}"))));
        for mut row in then {
            row.retain(|(column, _)| name == "runs.csv" || is_kept(column));
            // A measure that never varied is no longer compared.
            if row.contains(&("difference".into(), "0.0".into()))
                && now.iter().all(|it| it[0] != row[0])
            {
                continue;
            }
            assert!(now.iter().any(|it| row.iter().all(|field| it.contains(field))), "{row:?}");
        }
    }
    assert_says(&desk.read("s/results/report.html"), "only in the release that flew it");
    assert_eq!(desk.read(&rows_file(&desk)), rows);
}

#[test]
fn its_hypercube_gives_the_shared_seeds_and_withholds_what_needs_separate_ones() {
    let desk = desk_with("study-0.1.0");
    desk.write("s/results/report.html", "what 0.1.0 wrote");
    assert_says(&desk.talkon(COMMAND, 0).out, "flew the same 2 seeds");
    assert_eq!(desk.read("s/results/report.kept-1.html"), "what 0.1.0 wrote");
    let fields = table(&desk.read("s/results/comparisons.csv")).concat();
    let mut doubts =
        fields.iter().filter(|(name, _)| ["low", "joint_high", "p"].contains(&&**name));
    assert!(doubts.clone().count() > 0 && doubts.all(|(_, field)| field.is_empty()));
    let page = desk.read("s/results/report.html");
    let seeds: Vec<_> = page.split("--seed ").skip(1).map(|rest| &rest[..7]).collect();
    assert!(!seeds.is_empty() && seeds.iter().all(|seed| ["7000001", "7000002"].contains(seed)));
}

#[test]
fn of_two_rows_that_disagree_with_no_check_neither_is_used() {
    let desk = desk_with("study-0.1.0");
    let rows = desk.read(&rows_file(&desk));
    let first = rows.lines().next().unwrap();
    let [other, stray] = [("\"releases\":2", "\"releases\":3"), ("\"cell\":0", "\"cell\":6")]
        .map(|(from, to)| first.replace(from, to));
    desk.write(&rows_file(&desk), format!("{rows}{other}\n{stray}\n"));
    let said = desk.talkon(COMMAND, 0).out;
    assert_says(&said, "No row is stored for 1 of the 12 runs");
    assert_says(
        &said,
        ".jsonl:13: the row for cell 1, replication 1 has a twin that says otherwise",
    );
    assert_says(&said, ".jsonl:14: the study has no cell 7");
}

#[test]
fn its_missing_rows_are_not_flown_and_its_files_are_not_replaced_by_poorer_ones() {
    let desk = desk_with("study-0.1.0");
    desk.talkon(COMMAND, 0);
    let (whole, rows) = (desk.read("s/results/runs.csv"), desk.read(&rows_file(&desk)));
    let damaged = rows.replacen("\"aborts\"", "\"retreats\"", 1);
    desk.write(&rows_file(&desk), &damaged);
    let reply = desk.talkon(COMMAND, 0);
    assert_says(&reply.out, "No row is stored for 1 of the 12 runs");
    assert_says(&reply.out, ".jsonl:1: `retreats` is no known measure");
    assert_eq!((desk.read("s/results/runs.csv"), desk.read(&rows_file(&desk))), (whole, damaged));
}

#[test]
fn it_is_never_offered_for_discarding() {
    let desk = desk_with("study-0.1.0");
    desk.write(
        "s/study.toml",
        desk.read("s/study.toml").replace("replications = 2", "replications = 3"),
    );
    for options in ["", " --dry-run"] {
        let err = desk.talkon(&format!("{COMMAND}{options}"), 2).err;
        assert_says(&err, "a study that Talkon 0.1.0");
        assert!(!err.contains("--force") && !err.contains("discard"), "{err}");
    }
}

#[test]
fn a_measure_that_the_rows_lack_is_left_out_and_not_taken_for_zero() {
    let desk = desk_with("study-0.1.0");
    desk.write(&rows_file(&desk), desk.read(&rows_file(&desk)).replace("\"lapses\":0,", ""));
    assert_says(&desk.talkon(COMMAND, 0).out, "The rows do not have lapses");
    assert!(!desk.read("s/results/runs.csv").contains("lapses"));
    assert_says(&desk.read("s/results/cells.csv"), "1,lapses,mean,0,0,0,,,");
}

#[test]
fn a_folder_of_model_version_2_is_read_whole() {
    let desk = desk_with("study-model-2");
    let study = desk.path("s/study.toml").display().to_string();
    let folder = talkon::study::Folder::as_stored(&desk.path("s/results")).unwrap();
    let results = talkon::study::Results::recall(&study, &folder).unwrap();
    talkon::study::publish(&results, &folder).unwrap();
    let [then, now] = ["s", "s/results"].map(|at| table(&desk.read(&format!("{at}/runs.csv"))));
    assert_eq!(then.len(), now.len());
    assert!(then.iter().zip(&now).all(|(then, now)| then.iter().all(|field| now.contains(field))));
}

#[test]
fn a_row_that_alone_lacks_a_measure_is_named_and_not_used() {
    let desk = desk_with("study-0.1.0");
    desk.write(&rows_file(&desk), desk.read(&rows_file(&desk)).replacen("\"lapses\":0,", "", 1));
    let out = desk.talkon(COMMAND, 0).out;
    assert_says(&out, "lacks a measure that the others have");
    assert_says(&out, "No row is stored for 1 of the 12 runs");
}

#[test]
fn rows_without_their_identity_are_not_offered_for_discarding_or_added_to() {
    let desk = desk_with("study-0.1.0");
    fs::remove_file(desk.path("s/results/study.json")).unwrap();
    desk.write("t.toml", "mission = 'm.toml'\nreplications = 1");
    let err = desk.talkon("study t.toml --out s/results", 2).err;
    assert!(err.contains("study.json has gone") && !err.contains("--force"), "{err}");
}
