//! The files in the user's configuration folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

pub fn path(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("talkon").join(name))
}

/// The defaults, if there is no file.
pub fn load<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Problem> {
    let file = path.display().to_string();
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        read => read.map_err(|error| Problem::new(&file, format!("cannot read it: {error}")))?,
    };
    toml::from_str(&text).map_err(|error| Problem::from_toml(&file, &text, &error))
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn save(preferences: &impl Serialize, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension("new");
    fs::write(&draft, toml::to_string(preferences).map_err(io::Error::other)?)?;
    fs::rename(draft, path)
}
