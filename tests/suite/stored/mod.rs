//! What users have stored, in each format. `tests/stored/README.md` says how the files were made.

mod dump;
mod golden;
mod recordings;
mod studies;

use std::path::{Path, PathBuf};

fn fixture(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(relative)
}
