//! Mission files, validated into a constant `Setup`.

mod advice;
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
mod routes;
mod schema;
mod setup;
mod site;
mod sources;
mod triggers;
mod warnings;

use std::path::Path;
use std::sync::Arc;

pub use assemble::LONGEST_RUN_S;
pub use coordinates::{FORMS as POSITION_FORMS, parse as parse_position};
use document::{Document, Override};
pub use groups::unit_kinds;
use key::Key;
pub use key::find_name;
pub use routes::{is_route_file, parse as parse_route, split_reference as split_route_reference};
pub use schema::{Field, Kind, json_schema};
pub use setup::*;
pub use site::{advice_on_misplaced, map_of};
use sources::Shelf;
pub use sources::{Attachments, Sources, read_text};
pub use triggers::{Cue, Members, Trigger};
pub use warnings::TARGET_HEIGHT_M;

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

/// Loads text that is not yet saved as `file`. What it names is taken from `attachments` or else
/// added to them, even if the mission has problems, so that loading it again is quick.
pub fn load_draft(
    file: &Path,
    text: &str,
    attachments: &mut Attachments,
) -> Result<Mission, Problems> {
    let mut sources = Sources::new(&file.to_string_lossy(), text.to_string(), &[], None);
    sources.attachments = attachments.clone();
    let setup = assemble(&mut sources, file.parent());
    *attachments = sources.attachments.clone();
    Ok(Mission { setup: setup?, sources })
}

fn build(mut sources: Sources, folder: Option<&Path>) -> Result<Mission, Problems> {
    Ok(Mission { setup: assemble(&mut sources, folder)?, sources })
}

/// Whatever the mission names and `sources` lacks is read from `folder`, and added to them.
fn assemble(sources: &mut Sources, folder: Option<&Path>) -> Result<Arc<Setup>, Problems> {
    let Sources { file, text, overrides, models, attachments } = sources;
    let settings: Result<Vec<_>, _> = overrides.iter().map(|text| Override::parse(text)).collect();
    let settings = settings?;
    let mut document = Document::parse(file, text, models, &settings)?;
    let mut shelf = Shelf::new(attachments, folder);
    let setup = document.read().and_then(|written| {
        let name = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
        assemble::setup(&name, written, &Key::root(&document), &mut shelf)
    });
    document.finish(setup).map(Arc::new)
}
