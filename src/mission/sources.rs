//! Everything that a mission was built from, and the fetching of the files that it names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file::{MissionFile, OneOrMore};
use super::key::Key;
use super::models::BUNDLED_MODELS;
use super::names::find_name;
use super::routes;
use super::text::read_text;
use super::workshop::Workshop;
use crate::flight::{AircraftFiles, BUNDLED_AIRCRAFT};
use crate::geo::LatLon;
use crate::problem::{Problem, Problems};
use crate::seat::Rulebook;
use crate::seat::vocabulary::{BUNDLED_TACTICS, SeatKind};
use crate::terrain::land::Land;
use crate::terrain::{HeightGrid, Terrain};

/// Enough to build a mission again on a machine that has none of its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    /// The path or bundled name that the user gave.
    pub file: String,
    pub text: String,
    /// Each `KEY=VALUE`, in the order applied.
    pub overrides: Vec<String>,
    /// The model constants that the mission's own are laid over.
    pub models: String,
    pub attachments: Attachments,
}

/// What a mission refers to, by the name that it uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attachments {
    pub terrain: Option<Arc<HeightGrid>>,
    /// On that terrain, without what the mission draws.
    pub land: Option<Arc<Land>>,
    pub aircraft: BTreeMap<String, AircraftFiles>,
    pub rules: BTreeMap<String, String>,
    pub routes: BTreeMap<String, String>,
}

impl Attachments {
    /// The keys that say what `terrain` and `land` are.
    pub const GROUND_KEYS: [&str; 3] = ["terrain", "map", "cover"];

    /// Those two alone, which are slow to read.
    pub fn ground(&self) -> Self {
        Self { terrain: self.terrain.clone(), land: self.land.clone(), ..Self::default() }
    }
}

impl Sources {
    pub(super) fn new(
        file: &str,
        text: String,
        overrides: &[String],
        terrain: Option<Arc<HeightGrid>>,
    ) -> Self {
        Self {
            file: file.to_string(),
            text,
            overrides: overrides.to_vec(),
            models: BUNDLED_MODELS.to_string(),
            attachments: Attachments { terrain, ..Attachments::default() },
        }
    }
}

/// Hands out attachments, and reads those that it does not have yet.
pub struct Shelf<'a> {
    attachments: &'a mut Attachments,
    /// The mission's folder, or `None` if no file may be opened.
    folder: Option<&'a Path>,
    pub workshop: &'a Workshop,
}

impl<'a> Shelf<'a> {
    pub fn new(
        attachments: &'a mut Attachments,
        folder: Option<&'a Path>,
        workshop: &'a Workshop,
    ) -> Self {
        Self { attachments, folder, workshop }
    }

    pub fn terrain(&mut self, root: &Key, written: Option<&OneOrMore>) -> Option<Arc<HeightGrid>> {
        if self.attachments.terrain.is_none() {
            root.require("terrain", "\"highlands\", or the path of a terrain file")?;
            self.attachments.terrain = self.read_terrain(&root.child("terrain"), written?.items());
        }
        self.attachments.terrain.clone()
    }

    fn read_terrain(&self, key: &Key, names: &[String]) -> Option<Arc<HeightGrid>> {
        if let [name] = names
            && let Some(bundled) = among(name, &HeightGrid::BUNDLED)
        {
            return HeightGrid::bundled(bundled);
        }
        let locate = |name: &String| {
            self.locate_folder(key, name).or_else(|| self.locate(key, name, &HeightGrid::BUNDLED))
        };
        let paths: Vec<_> = names.iter().map(locate).collect();
        let grid = HeightGrid::read(&paths.into_iter().collect::<Option<Vec<_>>>()?);
        in_context(key, grid).map(Arc::new)
    }

    pub fn land(&mut self, root: &Key, file: &MissionFile, terrain: &Terrain) -> Option<Arc<Land>> {
        if self.attachments.land.is_none() {
            self.attachments.land = self.read_land(root, file, terrain);
        }
        self.attachments.land.clone()
    }

    fn read_land(&self, root: &Key, file: &MissionFile, terrain: &Terrain) -> Option<Arc<Land>> {
        const NONE: [&str; 1] = ["none"];
        let (map_key, cover_key) = (root.child("map"), root.child("cover"));
        let tiles = file.cover.iter().flat_map(OneOrMore::items);
        let tiles = tiles.filter(|name| among(name, &NONE).is_none());
        let tiles = Vec::from_iter(tiles.map(|name| self.locate(&cover_key, name, &NONE)));
        let land = match file.map.as_deref() {
            None => terrain.bundled_land().unwrap_or_default(),
            Some(name) if among(name, &NONE).is_some() => Arc::default(),
            Some(name) if among(name, &HeightGrid::BUNDLED).is_some() => {
                let message = "that map is only for the terrain of its name";
                terrain
                    .bundled_land()
                    .or_else(|| map_key.refuse(message, "name an .osm.pbf file"))?
            }
            Some(name) => {
                let path = self.locate(&map_key, name, &NONE)?;
                in_context(&map_key, Land::read_map(terrain, &path))?.0.into()
            }
        };
        match tiles.into_iter().collect::<Option<Vec<_>>>()? {
            tiles if tiles.is_empty() => Some(land),
            tiles => in_context(&cover_key, land.over_cover(terrain, &tiles)).map(Arc::new),
        }
    }

    pub fn aircraft(&mut self, key: &Key, written: &str) -> Option<&AircraftFiles> {
        if !self.attachments.aircraft.contains_key(written) {
            let files = match among(written, BUNDLED_AIRCRAFT) {
                Some(name) => AircraftFiles::bundled(name)?,
                None => {
                    let path = self.locate(key, written, BUNDLED_AIRCRAFT)?;
                    key.adopt(AircraftFiles::read(&path))?
                }
            };
            self.attachments.aircraft.insert(written.to_string(), files);
        }
        self.attachments.aircraft.get(written)
    }

    pub fn route(&mut self, key: &Key, reference: &str) -> Option<Vec<LatLon>> {
        let (file, _) = routes::split_reference(reference);
        let at_its_line = |problem: Problem| {
            let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
            let message = format!("{}{line}: {}", problem.file, problem.message);
            key.refuse::<()>(message, problem.suggestion.unwrap_or("export it again".into()))
        };
        if !self.attachments.routes.contains_key(file) {
            let text = routes::text_of(&self.locate(key, file, &[])?).map_err(at_its_line).ok()?;
            self.attachments.routes.insert(file.to_string(), text);
        }
        routes::parse(reference, &self.attachments.routes[file]).map_err(at_its_line).ok()
    }

    /// The rules that a table's `affordances` names, or the bundled ones for its kind of seat.
    pub fn rules(
        &mut self,
        table: &Key,
        written: Option<&str>,
        seat: SeatKind,
    ) -> Option<Rulebook> {
        self.rules_or(table, written, seat, (&seat.to_string(), seat.bundled_rules()))
    }

    /// With the name and text of the bundled rules to fall back on.
    pub fn rules_or(
        &mut self,
        table: &Key,
        written: Option<&str>,
        seat: SeatKind,
        (kind, bundled): (&str, &str),
    ) -> Option<Rulebook> {
        let key = table.child("affordances");
        // So that a study can compare a file with none.
        let written = written.filter(|name| !name.trim().eq_ignore_ascii_case("default"));
        let name = written.map_or_else(|| format!("the bundled {kind} rules"), str::to_string);
        if !self.attachments.rules.contains_key(&name) {
            let tactics = Vec::from_iter(BUNDLED_TACTICS.iter().map(|(name, _)| *name));
            let text = match written {
                Some(name) if let Some(text) = find_name(name, BUNDLED_TACTICS.iter().copied()) => {
                    text.to_string()
                }
                Some(path) => {
                    let path = self.locate(&key, path, &tactics)?;
                    key.adopt(read_text(&path).map_err(Problems::from))?
                }
                None => bundled.to_string(),
            };
            self.attachments.rules.insert(name.clone(), text);
        }
        let rulebook = key.adopt(self.workshop.rulebook(&name, &self.attachments.rules[&name]))?;
        key.check(
            rulebook.seat() == seat,
            format!("`{name}` holds rules for a {} seat", rulebook.seat()),
            format!("name a file that has seat = \"{seat}\""),
        )?;
        Some(rulebook)
    }

    /// A path is taken from the mission's folder. One typed in `--set` may also be from the
    /// current folder, which is what a shell completes.
    fn locate_folder(&self, key: &Key, written: &str) -> Option<PathBuf> {
        let relative = PathBuf::from(written.trim().replace('\\', "/"));
        let beside = self.folder.filter(|_| !written.trim().is_empty())?.join(&relative);
        let typed = key.is_from_an_override().then_some(relative);
        [beside].into_iter().chain(typed).find(|path| path.exists()).filter(|path| path.is_dir())
    }

    fn locate(&self, key: &Key, written: &str, bundled: &[&str]) -> Option<PathBuf> {
        let Some(folder) = self.folder else {
            return key.report(key.problem(format!("`{written}` was not stored with the mission")));
        };
        let relative = PathBuf::from(written.trim().replace('\\', "/"));
        let path = folder.join(&relative);
        if path.is_file() {
            return Some(path);
        }
        if key.is_from_an_override() && relative.is_file() {
            return Some(relative);
        }
        let neighbours = files_like(&path);
        let known = neighbours.iter().map(String::as_str).chain(bundled.iter().copied());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let problem = key.problem(format!("there is no file {}", path.display()));
        key.report(
            problem.suggest("a path starts from the mission's folder").suggest_among(&name, known),
        )
    }
}

/// Reports a problem with a file at the key that names it.
fn in_context<T>(key: &Key, read: Result<T, Problem>) -> Option<T> {
    let refuse = |Problem { file, message, suggestion, .. }| {
        let help = suggestion.unwrap_or("fetch it again, or name another".into());
        key.refuse(format!("{file}: {message}"), help)
    };
    read.map_or_else(refuse, Some)
}

fn among<'n>(written: &str, names: &[&'n str]) -> Option<&'n str> {
    find_name(written, names.iter().map(|&name| (name, name)))
}

/// The names of a few files beside `path` that have its ending.
fn files_like(path: &Path) -> Vec<String> {
    const MOST: usize = 20;
    let entries = fs::read_dir(Path::new(".").join(path.with_file_name(""))).into_iter().flatten();
    let mut names: Vec<String> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|other| other.is_file() && other.extension() == path.extension())
        .filter_map(|other| Some(other.file_name()?.to_str()?.to_string()))
        .take(MOST)
        .collect();
    names.sort();
    names
}
