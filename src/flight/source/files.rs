//! The text of every file that makes up an aircraft.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Element;
use super::assemble::{MAX_TOTAL_BYTES, assemble};
use crate::problem::{Problem, Problems};

pub const BUNDLED_AIRCRAFT: &[&str] = &["hornet"];

macro_rules! embedded {
    ($folder:literal: $($file:literal),+) => {
        [$(($file, include_str!(concat!("../../../aircraft/", $folder, "/", $file)))),+]
    };
}

/// The main XML file and all that it includes, so that a recording stands alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AircraftFiles {
    /// Where the files came from. It only labels problems.
    pub folder: PathBuf,
    pub main: String,
    /// By path from the folder.
    pub texts: BTreeMap<String, String>,
}

impl AircraftFiles {
    pub fn bundled(name: &str) -> Option<Self> {
        let files = match name {
            "hornet" => embedded!("hornet": "hornet.xml", "aerodynamics.xml", "Engines/f404.xml",
                "Engines/direct.xml", "Systems/control-laws.xml", "Systems/levers.xml"),
            _ => return None,
        };
        Some(Self { folder: name.into(), ..Self::from_texts(files[0], &files[1..]) })
    }

    /// An aircraft held in memory. Each file is its path from the main one's folder, and its text.
    pub fn from_texts(main: (&str, &str), included: &[(&str, &str)]) -> Self {
        let texts = included.iter().chain([&main]).map(|&(path, text)| (path.into(), text.into()));
        Self { folder: PathBuf::new(), main: main.0.into(), texts: texts.collect() }
    }

    /// Reads an aircraft's main file, and finds its other files where JSBSim would.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let Some(main) = path.file_name().map(|name| name.to_string_lossy().into_owned()) else {
            let message = "this is not the path of an aircraft's .xml file";
            return Err(Problem::new(path.display().to_string(), message).into());
        };
        let folder = path.parent().unwrap_or(path).to_path_buf();
        let mut texts = BTreeMap::new();
        assemble(&folder, &main, &mut |relative| {
            let text = read_text(&folder.join(relative))?;
            texts.insert(relative.to_owned(), text.clone());
            Ok(text)
        })?;
        Ok(Self { folder, main, texts })
    }

    /// What the files hold, wherever they came from.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.texts.values()
    }

    pub(in crate::flight) fn problem(&self, message: String) -> Problem {
        Problem::new(self.folder.join(&self.main).display().to_string(), message)
    }

    /// The main file's root, with every included file in its place.
    pub(in crate::flight) fn tree(&self) -> Result<Element, Problem> {
        assemble(&self.folder, &self.main, &mut |relative| {
            self.texts.get(relative).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
        })
    }
}

/// Older aircraft have Latin-1 in their comments, so bytes that are not UTF-8 are let through.
fn read_text(path: &Path) -> io::Result<String> {
    if !path.is_file() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TOTAL_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
