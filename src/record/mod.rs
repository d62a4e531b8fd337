//! A run's folder: its recording, and the files that analysts read.

mod acmi;
pub mod answer;
mod bookmarks;
mod companions;
mod container;
mod events;
mod export;
mod first;
mod folder;
mod format;
mod recorder;
mod recording;
mod report;
pub mod script;
mod sight;
pub mod story;
pub mod text;
mod trace;
mod tracer;
mod tracks;
pub mod transcript;

pub use bookmarks::{Bookmark, Bookmarks};
pub use companions::strangers;
pub use export::{Export, write_whole};
pub use folder::{Earlier, LOCK_FILE, RUNS_FOLDER, RunFolder, lock_folder};
pub use format::{
    ActorRecord, CallKind, Cast, Deed, Happening, Harm, JournalRecord, Origin, Parent, Post,
    Scenery, SummaryRecord,
};
pub use recorder::Recorder;
pub use recording::{Recipe, Recording};
pub use sight::{Reasons, Sight};
pub use trace::Trace;

pub const RECORDING_FILE: &str = "recording.mcap";
pub const SUMMARY_FILE: &str = "summary.json";
pub const EVENTS_FILE: &str = "events.jsonl";
pub const TRACKS_FILE: &str = "tracks.csv";
pub const REPORT_FILE: &str = "report.html";
pub const BOOKMARKS_FILE: &str = "bookmarks.json";
/// What makes a folder a study's.
pub const STUDY_FILE: &str = "study.json";
