//! Studies, through the library and through the real program.

mod analysis;
mod command;
mod coverage;
mod design;
mod folder;
mod questions;
mod rare;
mod seats;
mod slurm;
mod statistics;
mod trials;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use talkon::problem::Problems;
use talkon::study::Study;
use tempfile::TempDir;

const STUDY: &str = r#"mission = "m.toml"
replications = 3
[factors]
"jtacs.Anvil.control_type" = [2, 3]
"weather.visibility_km" = [5, 30.5]
"#;

/// A folder with level terrain, a short mission on it, and the study `s.toml`.
struct Desk(TempDir);

struct Reply {
    out: String,
    err: String,
}

impl Desk {
    fn new(study: &str) -> Self {
        let desk = Self(tempfile::Builder::new().prefix("a study's 100% ").tempdir().unwrap());
        desk.write("N44E010.hgt", vec![1; 2 * 1201 * 1201]);
        let mission = crate::loading::MISSION;
        desk.write("m.toml", format!("terrain = \"N44E010.hgt\"\nduration_s = 40\n{mission}"));
        desk.write("s.toml", study);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn load(&self, study: &str) -> Result<Study, Problems> {
        self.write("s.toml", study);
        Study::load(self.path("s.toml").to_str().unwrap())
    }

    /// A shell's command line, with `talkon` on the path.
    fn shell(&self, line: &str) -> Command {
        let program = PathBuf::from(env!("CARGO_BIN_EXE_talkon"));
        let path =
            format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).env("PATH", path).current_dir(self.0.path());
        command
    }

    /// Runs it, and checks its exit status.
    fn run(&self, line: &str, status: i32) -> Reply {
        let output = self.shell(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {err}");
        Reply { out, err }
    }

    fn table(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Each file of saved rows.
    fn row_files(&self, out: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(out).join("rows")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    fn rows_saved(&self, out: &str) -> usize {
        let lines = |file| fs::read_to_string(file).unwrap().matches('\n').count();
        self.row_files(out).into_iter().map(lines).sum()
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in: {text}");
}
