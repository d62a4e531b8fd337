//! Reading a user's text files.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::problem::Problem;

pub const MOST_TEXT_MB: u64 = 64;

/// A user's text file, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    match String::from_utf8(read_bytes(path)?) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_string()),
        Err(_) => Err(Problem::new(path.display().to_string(), "the file is not UTF-8 text")
            .suggest("save it as UTF-8")),
    }
}

/// For a format that names its own encoding.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = path.display().to_string();
    let most_bytes = MOST_TEXT_MB << 20;
    if fs::metadata(path).is_ok_and(|file| file.len() > most_bytes) {
        return Err(too_large(&file));
    }
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > most_bytes => Err(too_large(&file)),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Problem::new(file, format!("cannot read the file: {error}"))
            .suggest("see that the path is right, and that you may read it")),
    }
}

pub fn too_large(file: &str) -> Problem {
    Problem::new(file, format!("the file is larger than the limit of {MOST_TEXT_MB} MB"))
        .suggest("see that it is the file you meant")
}
