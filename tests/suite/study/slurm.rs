//! `--slurm`. The tests that need a Slurm are run by `make test-slurm`, which starts one.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use super::{Desk, STUDY, assert_says};

const LINE: &str = "talkon study s.toml --out cluster --slurm";

/// Chooses the next of its clusters at each call, and runs nothing until the queue is looked at.
const SBATCH: &str = r#"#!/bin/sh
clusters=${SBATCH_CLUSTERS:-$SLURM_CLUSTERS} array=$SBATCH_ARRAY_INX
for option; do
    case $last,$option in
        -M,*) clusters=$option ;;
        *,--clusters=*) clusters=${option#*=} ;;
        *,--array=*) array=${option#*=} ;;
    esac
    last=$option
done
[ -z "$SBATCH_WAIT" ] || exit 1
if [ -e mock/41.sh ]; then id=42 cluster=${clusters##*,}; else id=41 cluster=${clusters%%,*}; fi
cat > mock/$id.sh
echo "$id on ${cluster:-local} ${array:-alone}" >> mock/submitted
echo "$id${cluster:+;$cluster}"
"#;

/// Hides the jobs from any filter and from another cluster. They end after it has shown them once.
const SQUEUE: &str = r#"#!/bin/sh
cluster=$SLURM_CLUSTERS
for option; do
    case $option in --clusters=*) cluster=${option#*=} ;; esac
done
env | grep -q ^SQUEUE_ && exit
[ -e mock/ended ] && exit
grep -q "^41 on ${cluster:-local} " mock/submitted || exit 0
echo 41
touch mock/ended
SLURM_ARRAY_TASK_ID=0 sh mock/41.sh >&2 && sh mock/42.sh >&2
"#;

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

fn mocked() -> Desk {
    let desk = Desk::new(&STUDY.replace("replications = 3", "replications = 1"));
    desk.write("mock/sbatch", SBATCH);
    desk.write("mock/squeue", SQUEUE);
    desk.run("chmod +x mock/*", 0);
    desk
}

#[test]
fn a_users_variables_neither_hide_live_jobs_nor_change_what_is_submitted() {
    let desk = mocked();
    let variables = "SQUEUE_STATES=CD SQUEUE_PARTITION=gpu SBATCH_ARRAY_INX=1-9 SBATCH_WAIT=1";
    desk.run(&format!("PATH=mock:$PATH {variables} {LINE}"), 0);
    assert_eq!(desk.read("mock/submitted"), "41 on local 0-0\n42 on local alone\n");
    assert_eq!(desk.rows_saved("cluster"), 4);

    // The jobs are queued again, and a later call is made from a shell set for another cluster.
    desk.run("rm mock/ended cluster/rows/*", 0);
    let later = desk.run(&format!("PATH=mock:$PATH SLURM_CLUSTERS=west {LINE}"), 0);
    assert_says(&later.err, "Waiting for jobs 41 and 42");
    assert_eq!(desk.read("mock/submitted").lines().count(), 2);
}

#[test]
fn the_merge_goes_to_the_arrays_cluster() {
    let choices = [
        ("", "-- -M east,west"),
        ("", "-- --clusters=east,west"),
        ("SLURM_CLUSTERS=east,west", ""),
        ("SBATCH_CLUSTERS=east,west", ""),
    ];
    for (variable, options) in choices {
        let desk = mocked();
        desk.run(&format!("PATH=mock:$PATH {variable} {LINE} {options}"), 0);
        assert_eq!(desk.read("mock/submitted"), "41 on east 0-0\n42 on east alone\n");
    }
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

#[test]
#[ignore = "needs Slurm: make test-slurm"]
fn stages_and_programs_go_through_slurm_as_they_do_here() {
    let common = "mission = 'm.toml'\nset.duration_s = 30\n";
    for (keys, options) in [
        ("replications = 200\nprecision = 0.1", ""),
        ("replications = 100\nrare = 'errors'", ""),
        ("replications = 2", "--agent 'Talon 1=false'"),
    ] {
        let desk = Desk::new(&format!("{common}{keys}"));
        desk.run(
            &format!("talkon study s.toml --out local {options} && {LINE} --tasks 2 {options}"),
            0,
        );
        let outcomes = |out: &str| {
            let rows = desk.table(&format!("{out}/runs.csv")).into_iter();
            Vec::from_iter(
                rows.map(|row| ["outcome", "digest", "weight"].map(|it| row.get(it).cloned())),
            )
        };
        assert_eq!(outcomes("local"), outcomes("cluster"));
    }
}
