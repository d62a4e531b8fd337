//! What the editor's buttons and keys ask for.

use std::path::PathBuf;

use crate::geo::Seed;

#[derive(Clone)]
pub enum Command {
    Open,
    Save,
    SaveAs,
    Undo,
    Redo,
    Copy,
    Delete,
    Fit,
    Try,
    Fly,
    /// One of the runs by agent.
    Watch(Seed),
    Exit(Exit),
}

/// A way of leaving the draft behind.
#[derive(Clone)]
pub enum Exit {
    /// For a file, or for a blank mission.
    Open(Option<PathBuf>),
    Leave,
    Quit,
}
