//! Mission files, validated into a constant `Setup`.

mod aims;
mod aircraft;
mod airfield;
mod assemble;
mod backdrop;
mod built;
mod clearing;
mod codes;
mod control;
mod controllers;
mod course;
mod document;
mod drawing;
mod error_model;
mod errors;
mod file;
mod flights;
mod groups;
mod identity;
mod key;
mod model_checks;
pub mod models;
mod names;
mod people;
mod positions;
mod routes;
mod schema;
mod sea;
mod settling;
mod setup;
mod shape;
mod shared_starts;
mod site;
mod sources;
mod tasking;
mod text;
mod traffic;
mod triggers;
mod troops;
mod vicinity;
mod warnings;
mod workshop;

use std::path::Path;
use std::sync::Arc;

pub use course::ROAD_REACH_M;
use document::{Document, Override};
pub use error_model::{ErrorKind, ErrorLevel, MistakeModel, StrainModel};
pub use errors::names_of;
pub use groups::unit_kinds;
use key::Key;
pub use model_checks::range_of as range_of_constant;
pub use names::find_name;
pub use positions::{Doubt, parse as parse_position, read as read_position};
pub use routes::{is_route_file, parse as parse_route, split_reference as split_route_reference};
pub use schema::json_schema;
pub use setup::{
    Actor, Aim, AimKind, Cue, ForcedError, LONGEST_RUN_S, Members, Platform, RadioConditions,
    Setup, Trigger,
};
pub use shape::{Field, Kind};
pub use site::{advice_on_misplaced, map_of, settlements_named};
use sources::Shelf;
pub use sources::{Attachments, Sources};
pub use text::read_text;
pub use warnings::TARGET_HEIGHT_M;
pub use workshop::Workshop;

use self::assemble::Depth;

use crate::problem::{Problem, Problems, Typed};
use crate::terrain::HeightGrid;

macro_rules! bundled {
    ($($name:literal,)+) => {
        &[$(($name, include_str!(concat!("../../missions/", $name, ".toml")))),+]
    };
}

/// The name and text of each mission that is built into the program.
pub const BUNDLED: &[(&str, &str)] = bundled! {
    "range",
    "range-gun",
    "range-landing",
    "range-jtac",
    "convoy",
    "village",
    "night",
    "troops-in-contact",
    "two-ship",
    "sam-belt",
    "on-call",
    "danger-close",
    "own-grid",
    "moved-friendlies",
    "wrong-post",
};

#[derive(Clone)]
pub struct Mission {
    pub sources: Sources,
    pub setup: Arc<Setup>,
    warnings: Vec<Problem>,
}

/// Why a mission cannot be flown, with the warnings that its sound parts have earned.
pub struct Refusal {
    pub problems: Problems,
    pub warnings: Vec<Problem>,
}

impl<T: Into<Problems>> From<T> for Refusal {
    fn from(problems: T) -> Self {
        Self { problems: problems.into(), warnings: Vec::new() }
    }
}

/// Loads a mission file, or else the bundled mission of that name. Each override is `KEY=VALUE`.
pub fn load(name_or_path: &str, overrides: &[String]) -> Result<Mission, Problems> {
    examine(name_or_path, overrides, &mut Attachments::default()).map_err(|it| it.problems)
}

/// As `load`. What the mission names is taken from `attachments` or else added to them, even if it
/// has problems, so that loading it again is quick.
pub fn examine(
    name_or_path: &str,
    overrides: &[String],
    attachments: &mut Attachments,
) -> Result<Mission, Refusal> {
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
    build_sharing(Sources::new(name_or_path, text, overrides, None), path.parent(), attachments)
}

/// Loads a mission's text onto the given ground, whatever its `terrain` key says.
pub fn load_text(
    text: &str,
    grid: Arc<HeightGrid>,
    overrides: &[String],
) -> Result<Mission, Problems> {
    let sources = Sources::new("mission.toml", text.to_string(), overrides, Some(grid));
    build(sources, Some(Path::new("")), &Workshop::default())
}

/// Loads a mission that a part of the program carries for its own use.
pub fn load_built_in(name: &str, text: &str, overrides: &[String]) -> Result<Mission, Problems> {
    build(
        Sources::new(name, text.into(), overrides, None),
        Some(Path::new("")),
        &Workshop::default(),
    )
}

impl Mission {
    /// Builds the mission again, and opens no file.
    pub fn from_sources(sources: Sources) -> Result<Self, Problems> {
        Workshop::default().build(sources)
    }

    /// What is allowed in it, but is unlikely to be meant.
    pub fn warnings(&self) -> Vec<Problem> {
        self.warnings.clone()
    }
}

impl Workshop {
    /// As `Mission::from_sources`.
    pub fn build(&self, sources: Sources) -> Result<Mission, Problems> {
        build(sources, None, self)
    }

    /// Finds every problem that `build` would. The setup has its cast, but cannot be flown.
    pub fn check(&self, mut sources: Sources) -> Result<Arc<Setup>, Problems> {
        Ok(assemble(&mut sources, None, self, Depth::Checking).map_err(|it| it.problems)?.0)
    }
}

/// As `examine`, for text that is not yet saved as `file`.
pub fn load_draft(
    file: &Path,
    text: &str,
    attachments: &mut Attachments,
) -> Result<Mission, Refusal> {
    let sources = Sources::new(&file.to_string_lossy(), text.to_string(), &[], None);
    build_sharing(sources, file.parent(), attachments)
}

fn build(
    mut sources: Sources,
    folder: Option<&Path>,
    workshop: &Workshop,
) -> Result<Mission, Problems> {
    let (setup, warnings) =
        assemble(&mut sources, folder, workshop, Depth::Flying).map_err(|it| it.problems)?;
    Ok(Mission { sources, setup, warnings })
}

fn build_sharing(
    mut sources: Sources,
    folder: Option<&Path>,
    attachments: &mut Attachments,
) -> Result<Mission, Refusal> {
    sources.attachments = attachments.clone();
    let assembled = assemble(&mut sources, folder, &Workshop::default(), Depth::Flying);
    *attachments = sources.attachments.clone();
    assembled.map(|(setup, warnings)| Mission { sources, setup, warnings })
}

/// Whatever the mission names and `sources` lacks is read from `folder`, and added to them.
/// Gives the warnings too.
fn assemble(
    sources: &mut Sources,
    folder: Option<&Path>,
    workshop: &Workshop,
    depth: Depth,
) -> Result<(Arc<Setup>, Vec<Problem>), Refusal> {
    let Sources { file, text, overrides, models, attachments } = sources;
    let typed = Typed::read(file, text)?;
    let parse = |text: &String| Override::parse(text).map_or_else(|it| typed.report(it), Some);
    let settings: Vec<_> = overrides.iter().filter_map(parse).collect();
    let mut document = Document::parse(file, typed.text(), models, &settings)?;
    let setup = document.read().and_then(|written| {
        let name = Path::new(typed.file).file_stem().unwrap_or_default().to_string_lossy();
        let mut shelf = Shelf::new(attachments, folder, workshop);
        assemble::setup(&name, written, &Key::root(&document), &mut shelf, depth)
    });
    let on_real_ground =
        setup.iter().filter(|_| attachments.terrain.is_some() && depth == Depth::Flying);
    let warnings = on_real_ground.flat_map(|it| warnings::of(it, &Key::root(&document))).collect();
    match typed.finish(typed.adopt(document.finish(setup))) {
        Ok(setup) => Ok((Arc::new(setup), warnings)),
        Err(problems) => Err(Refusal { problems, warnings }),
    }
}
