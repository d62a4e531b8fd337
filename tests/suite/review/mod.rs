//! Recordings, what is made from them, and the debrief.

mod branches;
mod damage;
mod exports;
#[cfg(feature = "gui")]
mod screen;
mod trace;
mod transcript;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use talkon::drive::Driver;
use talkon::geo::{LatLon, Seed, Tick};
use talkon::mission;
use talkon::record::{Earlier, RunFolder, Trace, script};
use talkon::run::Run;
use talkon::terrain::HeightGrid;
use tempfile::TempDir;

/// A person turns hard, then drops a bomb that nobody has cleared.
const BY_HAND: &str = r#"{"t": 4, "seat": "Talon 1", "handover": "human"}
{"t": 5, "seat": "Talon 1", "stick": {"pitch": 0.2, "roll": 0.3}}
{"t": 6, "seat": "Talon 1", "stick": {"pitch": 0.2}}
{"t": 9, "seat": "Talon 1", "master_arm": true}
{"t": 10, "seat": "Talon 1", "release": true}
{"t": 25, "seat": "Talon 1", "handover": "agent"}
"#;

/// A run that is being recorded in a folder of its own.
struct Flight {
    driver: Driver,
    parent: TempDir,
}

impl Flight {
    fn on_the_plateau(duration_s: u32, script: &str) -> Self {
        let grid = Arc::new(HeightGrid::from_fn(LatLon::new(44.0, 10.0), 0.1, 3, 3, |_| 500.0));
        let overrides = [format!("duration_s={duration_s}")];
        Self::new(&mission::load_text(crate::loading::MISSION, grid, &overrides).unwrap(), script)
    }

    fn new(mission: &mission::Mission, script: &str) -> Self {
        let journal = script::parse("script", script, &mission.setup).unwrap().journal;
        let (run, parent) =
            (Run::new(mission.setup.clone(), Seed(1)), tempfile::tempdir().unwrap());
        std::fs::create_dir(parent.path().join("run")).unwrap();
        let driver = Driver::new(run).recorded(
            RunFolder::claim(&parent.path().join("run"), Earlier::Keep).unwrap(),
            &mission.sources,
        );
        Self { driver: driver.unwrap().with_journal(journal), parent }
    }

    fn finish(mut self) -> Flown {
        self.driver.fly();
        self.driver.finish(None).unwrap();
        Flown(self.parent)
    }
}

struct Flown(TempDir);

impl Flown {
    fn folder(&self) -> PathBuf {
        self.0.path().join("run")
    }

    fn open(&self) -> Trace {
        Trace::open(&self.folder()).unwrap()
    }
}

/// The convoy mission, by agents, until after its first bomb has landed. Each caller has a copy.
fn convoy() -> Flown {
    static RECORDING: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mission = mission::load("convoy", &["duration_s=300".into()]).unwrap();
        let flown = Flight::new(&mission, "").finish();
        std::fs::read(flown.folder().join("recording.mcap")).unwrap()
    });
    let flown = Flown(tempfile::tempdir().unwrap());
    std::fs::create_dir(flown.folder()).unwrap();
    std::fs::write(flown.folder().join("recording.mcap"), &*RECORDING).unwrap();
    flown
}

fn at(time_s: f64) -> Tick {
    Tick::from_seconds(time_s)
}
