//! What whole commands cost, as GNU time gives it. `make bench-cost DATA=FOLDER` runs it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const ROUNDS: usize = 7;
const REPLICATIONS: u32 = 11;

struct Cost {
    cpu_s: f64,
    wall_s: f64,
    peak_mb: f64,
}

fn main() {
    let data = PathBuf::from(env::var_os("TALKON_DATA").expect("TALKON_DATA names the data"));
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    recorded_against_bare(folder, &data.join("missions/valley.toml"));
    let check_s = (0..ROUNDS).map(|_| talkon(folder, &["check", "convoy"]).wall_s);
    println!("`check convoy` takes {:.2} s (target 0.15).", median(check_s.collect()));
    growth_with_duration(folder, &data.join("cases/missions/units-5000.toml"));
}

/// A study of one run has the cost of starting, which a run in a long study does not.
fn recorded_against_bare(folder: &Path, mission: &Path) {
    let mission = mission.to_str().unwrap();
    let study_s = |runs: u32| {
        // One factor that changes nothing gives many runs of one seed.
        let titles = Vec::from_iter((0..runs).map(|run| run.to_string()));
        let text = format!(
            "mission = {mission:?}\nreplications = 1\nseed = 0\n[factors]\ntitle = {titles:?}"
        );
        fs::write(folder.join("s.toml"), text).unwrap();
        talkon(folder, &["study", "s.toml", "--out", "s", "--force", "--jobs", "1"]).cpu_s
    };
    let round = |_| {
        let recorded_s = talkon(folder, &["run", mission, "--out", "r", "--force"]).cpu_s;
        let bare_s = (study_s(REPLICATIONS) - study_s(1)) / f64::from(REPLICATIONS - 1);
        [recorded_s, bare_s, recorded_s / bare_s]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let [recorded_s, bare_s, ratio] =
        [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()));
    println!(
        "`run valley.toml` takes {recorded_s:.2} s of CPU, and that run in a study {bare_s:.3} s: \
         {ratio:.2} times (target 2.5)."
    );
}

fn growth_with_duration(folder: &Path, mission: &Path) {
    println!("\n| 5,000 units | CPU | Peak memory | Report | Recording |\n|---|---|---|---|---|");
    let [short_s, long_s] = [60, 300].map(|duration_s| {
        let setting = format!("duration_s={duration_s}");
        let run = ["run", mission.to_str().unwrap(), "--set", &setting, "--out", "r", "--force"];
        let costs = [(); 3].map(|()| talkon(folder, &run));
        let cpu_s = median(costs.iter().map(|cost| cost.cpu_s).collect());
        let [report_mb, recording_mb] = ["r/report.html", "r/recording.mcap"]
            .map(|file| fs::metadata(folder.join(file)).unwrap().len() as f64 / 1e6);
        println!(
            "| {duration_s} s | {cpu_s:.1} s | {:.0} MB | {report_mb:.1} MB | {recording_mb:.0} MB |",
            costs[0].peak_mb
        );
        cpu_s
    });
    println!("\nFive times the duration costs {:.1} times the CPU (target 6).", long_s / short_s);
}

fn talkon(folder: &Path, arguments: &[&str]) -> Cost {
    let mut command = Command::new("time");
    command.args(["--format=%U %S %e %M", env!("CARGO_BIN_EXE_talkon")]).args(arguments);
    let output = command.current_dir(folder).stdout(Stdio::null()).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{err}");
    let figures = err.lines().last().unwrap().split(' ').map(|it| it.parse().unwrap());
    let [user_s, system_s, wall_s, peak_kb]: [f64; 4] = Vec::from_iter(figures).try_into().unwrap();
    Cost { cpu_s: user_s + system_s, wall_s, peak_mb: peak_kb / 1e3 }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
