//! Reading a user's text files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::problem::Problem;

pub const MOST_TEXT_MB: u64 = 64;

/// A user's text file, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    let problem = |message: String| Problem::new(path.display().to_string(), message);
    let most_bytes = MOST_TEXT_MB << 20;
    let too_large = || {
        problem(format!("the file is larger than the limit of {MOST_TEXT_MB} MB"))
            .suggest("see that it is the file you meant")
    };
    if fs::metadata(path).is_ok_and(|file| file.len() > most_bytes) {
        return Err(too_large());
    }
    let read = File::open(path).and_then(|file| io::read_to_string(file.take(most_bytes + 1)));
    match read {
        Ok(text) if text.len() as u64 > most_bytes => Err(too_large()),
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_string()),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(problem("the file is not UTF-8 text".into()).suggest("save it as UTF-8"))
        }
        Err(error) => Err(problem(format!("cannot read the file: {error}"))
            .suggest("see that the path is right, and that you may read it")),
    }
}
