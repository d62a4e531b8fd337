//! `--slurm`. The tests that need a Slurm are run by `make test-slurm`, which starts one.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use super::{Desk, STUDY, assert_says};

const LINE: &str = "talkon study s.toml --out cluster --slurm";

/// The array's number, then the merge's.
fn jobs(desk: &Desk) -> Vec<String> {
    let text = fs::read_to_string(desk.path("cluster/slurm/jobs.json")).unwrap_or("{}".into());
    let saved: serde_json::Value = text.parse().unwrap();
    serde_json::from_value(saved["ids"].clone()).unwrap_or_default()
}

#[test]
fn a_missing_sbatch_and_a_clashing_option_are_named() {
    let desk = Desk::new(STUDY);
    let bare = format!("PATH=\"${{PATH%%:*}}\" {LINE}");
    assert_says(&desk.run(&bare, 1).err, "cannot start sbatch");
    assert_says(&desk.run(&format!("{bare} -- --array=1-3"), 2).err, "--tasks");
}

#[test]
#[ignore = "needs Slurm: make test-slurm"]
fn slurm_gives_the_same_table_and_resubmits_only_what_is_missing() {
    let desk = Desk::new(STUDY);
    desk.run("talkon study s.toml --out local", 0);
    assert_says(&desk.run(&format!("{LINE} -- --partition=absent"), 1).err, "partition");

    // The array is held, so that its waiter can be killed and one of its tasks cancelled.
    let mut line = desk.shell(&format!("exec {LINE} --tasks 3 -- --hold --comment 'two words'"));
    let mut waiter = line.stderr(Stdio::null()).spawn().unwrap();
    while jobs(&desk).len() < 2 {
        assert!(waiter.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(50));
    }
    waiter.kill().unwrap();
    waiter.wait().unwrap();
    let [array, merge] = <[String; 2]>::try_from(jobs(&desk)).unwrap();
    let shown = desk.run(&format!("scontrol show job {merge}"), 0).out;
    assert_says(&shown, "Comment=two words");
    assert_says(&shown, &format!("Dependency=afterany:{array}"));
    desk.run(&format!("scancel {array}_1"), 0);

    let release = format!("(sleep 3; scontrol release {array} {merge}) >/dev/null 2>&1 &");
    let second = desk.run(&format!("{release} {LINE}"), 0);
    assert_says(&second.err, &format!("Waiting for jobs {array} and {merge}"));
    assert_says(&second.err, "Submitted 4 of 12 runs");
    assert_says(
        &desk.read(&format!("cluster/slurm/{merge}-merge.log")),
        "4 of 12 runs did not finish",
    );
    assert_says(
        &desk.read(&format!("cluster/slurm/{}-merge.log", jobs(&desk)[1])),
        "The report is",
    );
    assert_eq!(desk.read("cluster/runs.csv"), desk.read("local/runs.csv"));
    assert_eq!(desk.rows_saved("cluster"), 12);

    let last = jobs(&desk);
    assert_eq!(desk.run(LINE, 0).out, second.out);
    assert_eq!(jobs(&desk), last, "a finished study submits nothing");
}
