//! What a flight leaves behind for whoever opened the window.

use std::io;
use std::path::PathBuf;

use crate::run::Summary;

/// A flight that has been written out, or has failed to be.
pub struct Finished {
    pub folder: PathBuf,
    pub summary: io::Result<Summary>,
}
