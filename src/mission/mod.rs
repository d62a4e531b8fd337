//! Mission files, validated into a constant `Setup`.

mod aircraft;
mod assemble;
mod controllers;
mod coordinates;
mod document;
mod file;
mod flights;
mod groups;
mod key;
mod model_checks;
pub mod models;
mod setup;
mod site;
mod sources;

use std::path::Path;
use std::sync::Arc;

pub use assemble::LONGEST_RUN_S;
use document::{Document, Override};
use key::Key;
pub use key::find_name;
pub use setup::*;
use sources::Shelf;
pub use sources::{Attachments, Sources, read_text};

use crate::problem::{Problem, Problems};
use crate::terrain::HeightGrid;

macro_rules! bundled {
    ($($name:literal,)+) => {
        &[$(($name, include_str!(concat!("../../missions/", $name, ".toml")))),+]
    };
}

/// The name and text of each mission that is built into the program.
pub const BUNDLED: &[(&str, &str)] = bundled! {
    "range",
    "convoy",
    "village",
    "night",
    "troops-in-contact",
    "two-ship",
    "sam-belt",
};

#[derive(Clone)]
pub struct Mission {
    pub sources: Sources,
    pub setup: Arc<Setup>,
}

/// Loads a mission file, or else the bundled mission of that name. Each override is `KEY=VALUE`.
pub fn load(name_or_path: &str, overrides: &[String]) -> Result<Mission, Problems> {
    let path = Path::new(name_or_path);
    let text = match find_name(name_or_path, BUNDLED.iter().copied()) {
        Some(text) if !path.is_file() => text.to_string(),
        None if !path.exists() && path.extension().is_none() => {
            let problem = Problem::new(name_or_path, "there is no such file or bundled mission");
            let names = BUNDLED.iter().map(|(name, _)| *name);
            return Err(problem.suggest_among(name_or_path, names).into());
        }
        _ => read_text(path)?,
    };
    build(Sources::new(name_or_path, text, overrides, None), path.parent())
}

/// Loads a mission's text onto the given ground, whatever its `terrain` key says.
pub fn load_text(
    text: &str,
    grid: Arc<HeightGrid>,
    overrides: &[String],
) -> Result<Mission, Problems> {
    let sources = Sources::new("mission.toml", text.to_string(), overrides, Some(grid));
    build(sources, Some(Path::new("")))
}

impl Mission {
    /// Builds the mission again, and opens no file.
    pub fn from_sources(sources: Sources) -> Result<Self, Problems> {
        build(sources, None)
    }
}

/// Whatever the mission names and `sources` lacks is read from `folder`, and added to them.
fn build(sources: Sources, folder: Option<&Path>) -> Result<Mission, Problems> {
    let Sources { file, text, overrides, models, attachments } = sources;
    let settings: Result<Vec<_>, _> = overrides.iter().map(|text| Override::parse(text)).collect();
    let settings = settings?;
    let mut document = Document::parse(&file, &text, &models, &settings)?;
    let mut shelf = Shelf::new(attachments, folder);
    let setup = document.read().and_then(|written| {
        let name = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
        assemble::setup(&name, written, &Key::root(&document), &mut shelf)
    });
    let setup = Arc::new(document.finish(setup)?);
    let attachments = shelf.into_attachments();
    Ok(Mission { sources: Sources { file, text, overrides, models, attachments }, setup })
}
