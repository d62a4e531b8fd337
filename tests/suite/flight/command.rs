//! `talkon testflight`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use talkon::flight::testflight::Sample;

const POINT: &str = "--altitude-ft 10000 --kcas 300 --heading-deg -45 --seconds 4";

fn testflight(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_talkon"));
    command.current_dir(folder).arg("testflight").args(arguments.split(' ')).output().unwrap()
}

#[track_caller]
fn assert_refused(output: &Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(words), "{message}");
}

#[test]
fn inputs_are_offsets_from_trim_that_hold_until_the_next_row() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clean.csv"), "time_s,elevator,throttle\n1,-0.1,0.1\n2,0,0.9\n")
        .unwrap();
    let saved = "\u{feff}Throttle, time_s ,\"elevator\"\r\n0.1, 1.0, -0.1\r\n\r\n0.9,2,0\r\n,,\r\n";
    fs::write(folder.path().join("saved.csv"), saved).unwrap();
    let fly = |file| testflight(folder.path(), &format!("hornet {POINT} --inputs {file}")).stdout;
    let trajectory = fly("clean.csv");
    assert_eq!(trajectory, fly("saved.csv"));

    let header = "time_s,elevator_cmd,aileron_cmd,rudder_cmd,throttle_cmd,altitude_ft,tas_fps,alpha_rad,\
        beta_rad,phi_rad,theta_rad,psi_rad,p_rad_s,q_rad_s,r_rad_s,north_ft,east_ft\n";
    assert!(trajectory.starts_with(header.as_bytes()));
    let rows: Vec<Sample> =
        csv::Reader::from_reader(&trajectory[..]).deserialize().map(Result::unwrap).collect();
    assert_eq!((rows.len(), rows[40].time_s), (41, 4.0));
    assert_eq!([9, 10, 19, 20].map(|row| rows[row].elevator_cmd), [0.0, -0.1, -0.1, 0.0]);
    assert_eq!([rows[10].throttle_cmd, rows[20].throttle_cmd], [rows[0].throttle_cmd + 0.1, 1.0]);
    assert!((rows[0].psi_rad.to_degrees() - 315.0).abs() < 1e-6);
    assert!(rows[19].q_rad_s > 0.02 && rows[40].north_ft > 1600.0 && rows[40].east_ft < -1600.0);
}

#[test]
fn inputs_read_the_same_from_any_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    let fly = |text: &str| {
        fs::write(folder.path().join("in.csv"), text).unwrap();
        let output = testflight(folder.path(), &format!("hornet {POINT} --inputs in.csv"));
        assert!(output.status.success() && output.stderr.is_empty(), "{text}: {output:?}");
        output.stdout
    };
    let trajectory = fly("time_s,elevator\n1.125,-0.1\n2,0\n");
    for saved in [
        "time_s;elevator\r\n1,125;-0,1\r\n2;0\r\n",
        "time_s;elevator\n1.125;-0.1\n2;0\n",
        "time_s\televator\r1,125\t\u{2212}0,1\r2\t0",
        "sep=;\ntime_s;elevator;;\n1,125;-1,00E-01;;\n2;0;;\n;;;\n",
        "Doublet, first try,\n,,\n,Time (s),Elevator\n,\"1,125\",\"-0,1\"\n,2,0\n",
        "time_s,elevator\n1.125,-10%\n2,0%\n",
    ] {
        assert!(fly(saved) == trajectory, "{saved}");
    }
}

#[test]
fn an_input_past_a_stop_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), "time_s,rudder\n1,1\n3,15\n").unwrap();
    let output = testflight(folder.path(), &format!("hornet {POINT} --inputs in.csv"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("at 3 s the rudder input goes past"));
}

#[test]
fn a_trajectory_is_overwritten_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "mine").unwrap();
    assert_refused(&testflight(folder.path(), &format!("hornet {POINT} --to out.csv")), "--force");
    let too_slow = POINT.replace("300", "60");
    assert_refused(
        &testflight(folder.path(), &format!("hornet {too_slow} --to out.csv --force")),
        "too slow",
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    assert!(
        testflight(folder.path(), &format!("hornet {POINT} --to out.csv --force")).status.success()
    );
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 42);
}

#[test]
fn bad_inputs_are_refused_with_their_line() {
    let folder = tempfile::tempdir().unwrap();
    for (text, words) in [
        (
            "time_s,elevater\n",
            "in.csv:1: there is no input called `elevater`\n  help: did you mean",
        ),
        ("time_s elevator\n1 0.1\n", "separated by ` `\n  help: separate the columns with commas"),
        ("time_s,elevator\n1,0,1\n", "in.csv:2: this row needs 2 values\n  help: if commas"),
        ("time_s,elevator\n1,\n", "in.csv:2: elevator: an empty cell may mean 0, or no change"),
        ("time_s;elevator\n1.500;0,1\n", "in.csv:2: time_s: the mark in `1.500` may be for"),
        ("time_s,elevator\n\"1,500\",0.1\n", "in.csv:2: time_s: the mark in `1,500` may be for"),
        ("time_s,,elevator\n1,2,0\n", "in.csv:2: `2` is in a column that has no heading"),
        ("elevator\n0.1\n", "need a `time_s` column"),
        ("time_s,rudder\r\n\r\n1,0\r\n2,left\r\n", "in.csv:4: rudder: `left` is not a number"),
        ("time_s,rudder\n1,nan\n", "in.csv:2: rudder"),
        ("time_s,rudder\n2,0\n1,0\n", "in.csv:3: time_s must"),
        ("time_s,rudder\n2\n", "in.csv:2: this row needs 2 values"),
    ] {
        fs::write(folder.path().join("in.csv"), text).unwrap();
        assert_refused(
            &testflight(folder.path(), &format!("hornet {POINT} --inputs in.csv")),
            words,
        );
    }
    assert_refused(
        &testflight(folder.path(), &format!("hornit {POINT}")),
        "did you mean `hornet`?",
    );
    assert_refused(
        &testflight(folder.path(), &format!("absent.xml {POINT}")),
        "absent.xml: cannot read",
    );
    assert_refused(
        &testflight(folder.path(), &format!("hornet {POINT} --property a/b=1")),
        "`a/b`",
    );
}
