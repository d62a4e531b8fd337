//! A run's folder: its recording, and the files that analysts read.

mod acmi;
mod bookmarks;
mod branch;
mod container;
mod events;
mod export;
mod folder;
mod format;
mod recorder;
mod recording;
mod replay;
mod report;
pub mod script;
pub mod story;
pub mod text;
mod trace;
mod tracks;
mod verify;

pub use bookmarks::{Bookmark, Bookmarks};
pub use branch::{Branch, Fork};
pub use events::Happening;
pub use export::{Export, write_whole};
pub use folder::{RUNS_FOLDER, claim_folder};
pub use format::{ActorRecord, Cast, Origin, Parent, Post, SummaryRecord};
pub use recorder::Recorder;
pub use recording::{Recipe, Recording};
pub use replay::Replay;
pub use trace::{Sight, Thought, Trace};
pub use verify::{Verdict, verify};

/// A hash of the sources and data that decide how a run goes.
pub const REVISION: &str = env!("TALKON_REVISION");

pub const RECORDING_FILE: &str = "recording.mcap";
pub const SUMMARY_FILE: &str = "summary.json";
pub const EVENTS_FILE: &str = "events.jsonl";
pub const TRACKS_FILE: &str = "tracks.csv";
pub const REPORT_FILE: &str = "report.html";
pub const BOOKMARKS_FILE: &str = "bookmarks.json";
