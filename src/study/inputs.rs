//! The mission and every file that any cell names. They are read once, so that cells share their
//! terrain and an edit in mid-study changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::design::setting;
use super::occupants::{NO_SCRIPT, SCRIPT_KEY};
use super::{Design, Factor, Level, Protocol};
use crate::mission::{self, Attachments, Sources};
use crate::problem::{Problem, Problems};
use crate::run::Digest;

const MOST_PROBLEMS: usize = 20;
const MOST_CELLS_SURVEYED: usize = 100;

pub struct Inputs {
    /// The first cell's, with the aircraft and rules of them all.
    pub sources: Sources,
    /// The terrain and the land, by the levels of the factors that choose them.
    grounds: BTreeMap<Vec<usize>, Attachments>,
    /// Their texts, by path.
    pub scripts: BTreeMap<String, String>,
    pub digest: Digest,
}

impl Inputs {
    pub fn gather(Protocol { file, mission, design, .. }: &Protocol) -> Result<Self, Problems> {
        let load =
            |cell, mut read| match mission::examine(mission, &design.settings(cell), &mut read) {
                Ok(loaded) => Ok(loaded.sources),
                Err(refusal) => Err(blame(file, design, vec![(cell, refusal.problems)], 1)),
            };
        let sources = load(0, Attachments::default())?;
        let levels = design.constants.iter().chain(&design.factors).flat_map(|it| &it.levels);
        let named = levels.flat_map(|level| &level.settings).filter(|(key, _)| key == SCRIPT_KEY);
        let paths = named.filter_map(|(_, path)| path.as_str()).filter(|path| *path != NO_SCRIPT);
        let read = |path: &str| Ok((path.to_string(), mission::read_text(Path::new(path))?));
        let scripts: Vec<_> = paths.map(read).collect::<Result<_, Problem>>()?;
        let lines = Vec::from_iter(scripts.iter().flat_map(|(_, text)| text.lines()));
        let digest = Digest::of(&(toml_meaning(&sources.text), lines));
        let mut inputs = Self {
            sources,
            grounds: BTreeMap::new(),
            scripts: scripts.into_iter().collect(),
            digest,
        };
        inputs.keep(ground_levels(design, 0), inputs.sources.attachments.clone());
        for cell in cells_that_may_name_files(design).filter(|&cell| cell > 0) {
            let levels = ground_levels(design, cell);
            let read = inputs.grounds.get(&levels).cloned().unwrap_or_default();
            inputs.keep(levels, load(cell, read)?.attachments);
        }
        Ok(inputs)
    }

    fn keep(&mut self, levels: Vec<usize>, attachments: Attachments) {
        let ground = attachments.ground();
        let Attachments { terrain, land, aircraft, rules, routes } = attachments;
        let new_terrain = Some((terrain, land)).filter(|_| !self.grounds.contains_key(&levels));
        let xml = aircraft.values().flat_map(|files| files.texts()).map(|it| xml_meaning(it));
        let rule_sets = rules.values().map(|text| toml_meaning(text));
        let lines: Vec<_> = routes.values().flat_map(|text| text.lines()).collect();
        let meanings: Vec<_> = xml.chain(rule_sets).collect();
        self.digest = Digest::of(&(self.digest, new_terrain, meanings, lines));
        self.grounds.entry(levels).or_insert(ground);
        self.sources.attachments.aircraft.extend(aircraft);
        self.sources.attachments.rules.extend(rules);
        self.sources.attachments.routes.extend(routes);
    }

    pub fn sources(&self, design: &Design, cell: usize, overrides: Vec<String>) -> Sources {
        let mut sources = Sources { overrides, ..self.sources.clone() };
        let Attachments { terrain, land, .. } = self.grounds[&ground_levels(design, cell)].ground();
        (sources.attachments.terrain, sources.attachments.land) = (terrain, land);
        sources
    }
}

/// Without comments or layout. A file that does not parse is its own meaning.
fn toml_meaning(text: &str) -> String {
    text.parse::<toml::Table>().map_or_else(|_| text.to_string(), |table| table.to_string())
}

fn xml_meaning(text: &str) -> String {
    let Ok(document) = roxmltree::Document::parse(text) else { return text.to_string() };
    let mut words = Vec::new();
    for node in document.descendants() {
        if node.is_element() {
            // The depth keeps the nesting.
            words.push(format!("<{} {}", node.ancestors().count(), node.tag_name().name()));
            words.extend(node.attributes().map(|it| format!("{}={}", it.name(), it.value())));
        } else if node.is_text() {
            words.extend(node.text().unwrap_or_default().split_whitespace().map(str::to_string));
        }
    }
    words.join(" ")
}

fn is_ground(factor: &Factor) -> bool {
    let is_it = |key: &str| Attachments::GROUND_KEYS.contains(&key.trim_matches('"'));
    let named = factor.levels.iter().take_while(|level| level.written.is_table());
    is_it(&factor.key) || named.flat_map(|level| &level.settings).any(|(key, _)| is_it(key))
}

fn ground_levels(design: &Design, cell: usize) -> Vec<usize> {
    let levels = design.factors.iter().zip(design.cells[cell].iter());
    levels.filter(|(factor, _)| is_ground(factor)).map(|(_, level)| *level).collect()
}

/// The first cell to use each ground, and each level that is not a number.
fn cells_that_may_name_files(design: &Design) -> impl Iterator<Item = usize> {
    let (mut seen, mut grounds) = (BTreeSet::new(), BTreeSet::new());
    (0..design.cells.len()).filter(move |&cell| {
        let levels = design.levels(cell).enumerate();
        let is_number = |level: &Level| level.written.is_float() || level.written.is_integer();
        let worded = levels.filter(|(_, (_, level))| !is_number(level));
        let new = worded.filter(|(factor, _)| seen.insert((*factor, design.cells[cell][*factor])));
        (new.count() > 0) | grounds.insert(ground_levels(design, cell))
    })
}

/// For a study that will be refused: the problems of enough cells to try every level. `first`
/// stands if those have none.
pub fn survey(Protocol { file, mission, design, .. }: &Protocol, first: Problems) -> Problems {
    let mut tried = BTreeSet::new();
    let tries_a_level = |cell: &usize| {
        let levels = design.cells[*cell].iter().enumerate();
        levels.filter(|level| tried.insert(*level)).count() > 0 || *cell == 0
    };
    let cells: Vec<_> =
        (0..design.cells.len()).filter(tries_a_level).take(MOST_CELLS_SURVEYED).collect();
    let mut attachments: BTreeMap<_, Attachments> = BTreeMap::new();
    let problems_of = |&cell: &usize| {
        let read = attachments.entry(ground_levels(design, cell)).or_default();
        Some((cell, mission::examine(mission, &design.settings(cell), read).err()?.problems))
    };
    let found: Vec<_> = cells.iter().filter_map(problems_of).collect();
    if found.is_empty() { first } else { blame(file, design, found, cells.len()) }
}

/// Moves each problem with a level to its line of the study. It names the cell of any other,
/// unless all the `tried` cells have it.
pub fn blame(file: &str, design: &Design, found: Vec<(usize, Problems)>, tried: usize) -> Problems {
    let (mut seen, mut blamed) = (Vec::new(), Vec::new());
    for (cell, problems) in &found {
        for problem in &problems.0 {
            if blamed.len() == MOST_PROBLEMS || seen.contains(&problem) {
                continue;
            }
            seen.push(problem);
            let sharing = found.iter().filter(|(_, others)| others.0.contains(problem)).count();
            let located = locate(file, design, *cell, problem.clone(), sharing == tried);
            // A misspelt key is one mistake, however many levels it has.
            let is_repeat = |earlier: &Problem| {
                (&earlier.file, earlier.line) == (&located.file, located.line)
                    && earlier.message.ends_with(&problem.message)
            };
            if !blamed.iter().any(is_repeat) {
                blamed.push(located);
            }
        }
    }
    Problems(blamed)
}

fn locate(file: &str, design: &Design, cell: usize, problem: Problem, in_all: bool) -> Problem {
    let constants = design.constants.iter().map(|constant| (constant, &constant.levels[0]));
    let blamed = problem.file.strip_prefix("--set ");
    let sets_it = |level: &Level| level.settings.iter().any(|it| blamed == Some(&setting(it)));
    match constants.chain(design.levels(cell)).find(|(_, level)| sets_it(level)) {
        Some((factor, level)) => Problem {
            file: file.to_string(),
            line: factor.line,
            message: format!("{} = {}: {}", factor.key, level.value, problem.message),
            ..problem
        },
        None if in_all => problem,
        None => {
            let (number, levels) = (cell + 1, design.describe(cell, None));
            let message = format!("{} (in cell {number}: {levels})", problem.message);
            Problem { message, ..problem }
        }
    }
}
