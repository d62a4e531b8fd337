//! A run's folder: its recording, and the files that analysts read.

mod events;
mod folder;
mod format;
mod recorder;
mod recording;
pub mod script;
pub mod text;
mod tracks;
mod verify;

pub use folder::claim_folder;
pub use recorder::Recorder;
pub use recording::{Recipe, Recording};
pub use verify::{Verdict, verify};

/// A hash of the sources and data that decide how a run goes.
pub const REVISION: &str = env!("TALKON_REVISION");

pub const RECORDING_FILE: &str = "recording.mcap";
pub const SUMMARY_FILE: &str = "summary.json";
pub const EVENTS_FILE: &str = "events.jsonl";
pub const TRACKS_FILE: &str = "tracks.csv";
