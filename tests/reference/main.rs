//! Tests against outside data with right answers. `make test-reference DATA=FOLDER` runs them.

mod acmi;
mod aircraft_cases;
mod analysis;
#[path = "../support/awkward.rs"]
mod awkward;
mod cases;
#[path = "../support/conduct.rs"]
mod conduct;
mod conduct_cases;
#[path = "../support/copying.rs"]
mod copying;
#[cfg(feature = "gui")]
#[path = "../support/editing.rs"]
mod editing;
#[cfg(feature = "gui")]
mod editor;
#[path = "../support/generator.rs"]
mod generator;
#[path = "../support/interruption.rs"]
mod interruption;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod joysticks;
mod jsbsim_agreement;
mod jsbsim_elements;
mod jsbsim_fighters;
mod jsbsim_loading;
mod jsbsim_peer;
mod mgrs;
mod missions;
mod nasa;
mod pandas;
mod places;
mod released;
#[path = "../support/road_missions.rs"]
mod road_missions;
mod route_cases;
mod studies;
mod terrain;

use std::path::PathBuf;

use serde::de::DeserializeOwned;

/// A file or folder in the reference data.
fn data(relative: &str) -> PathBuf {
    let root = std::env::var_os("TALKON_DATA").expect("TALKON_DATA names the reference data");
    let path = PathBuf::from(root).join(relative);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The rows of a CSV file in the reference data.
fn rows<Row: DeserializeOwned>(relative: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(data(relative)).unwrap();
    let rows: Vec<Row> = reader.deserialize().collect::<Result<_, _>>().unwrap();
    assert!(!rows.is_empty(), "{relative} has no rows");
    rows
}
