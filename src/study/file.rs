//! Reads a study file into a design.

use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::design::{self, Design, Factor, Level, Method, Range};
use crate::mission::{self, find_name};
use crate::problem::{Problem, Problems};

const MOST_CELLS: i64 = 10_000;
const MOST_REPLICATIONS: i64 = 100_000;
const MOST_RUNS: usize = 1_000_000;
const MOST_FACTORS: usize = 50;
/// The mission keys whose values are paths.
const PATH_KEYS: [&str; 4] = ["terrain", "route", "aircraft", "affordances"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Top {
    title: Option<String>,
    #[serde(default)]
    question: String,
    mission: Option<Spanned<String>>,
    replications: Option<Spanned<Value>>,
    seed: Option<Spanned<Value>>,
    #[serde(default)]
    design: Method,
    cells: Option<Spanned<Value>>,
    // These two are read from the tree of spans, which knows each key's line.
    #[serde(rename = "set")]
    _set: Option<IgnoredAny>,
    #[serde(rename = "factors")]
    _factors: Option<IgnoredAny>,
}

pub struct Written {
    pub title: Option<String>,
    pub question: String,
    /// A bundled name, or a path from the current folder.
    pub mission: String,
    pub design: Design,
}

type Node<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    folder: &'a Path,
    /// `None` for a bundled mission.
    mission_folder: Option<PathBuf>,
}

pub fn parse(file: &str, text: &str) -> Result<Written, Problems> {
    let misread = |error| Problem::from_toml(file, text, &error);
    let top: Top = toml::from_str(text).map_err(misread)?;
    let tree = DeTable::parse(text).map_err(misread)?.into_inner();
    let folder = Path::new(file).parent().unwrap_or(Path::new(""));
    let mut reader = Reader { file, text, folder, mission_folder: None };
    let mission = reader.mission(top.mission.as_ref())?;
    let design = reader.design(&top, &tree)?;
    Ok(Written { title: top.title, question: top.question, mission, design })
}

impl Reader<'_> {
    fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.file, message).at_offset(self.text, offset)
    }

    fn missing(&self, key: &str, example: &str) -> Problem {
        Problem::new(self.file, format!("`{key}` is missing"))
            .suggest(format!("add it above the first table, as in {key} = {example}"))
    }

    fn mission(&mut self, written: Option<&Spanned<String>>) -> Result<String, Problem> {
        let written = written.ok_or_else(|| self.missing("mission", "\"convoy\""))?;
        let path = self.beside(written.get_ref());
        if path.is_file() {
            self.mission_folder = path.parent().map(Path::to_path_buf);
            return Ok(path.display().to_string());
        }
        let names = mission::BUNDLED.iter().map(|(name, _)| *name);
        let bundled = find_name(written.get_ref(), names.clone().map(|name| (name, name)));
        bundled.map(str::to_string).ok_or_else(|| {
            let message = format!("mission: there is no file {}", path.display());
            let problem = self.problem(written.span().start, message);
            match path.extension() {
                Some(_) => problem.suggest("a path starts from the study's folder"),
                None => problem.suggest_among(written.get_ref(), names),
            }
        })
    }

    fn beside(&self, written: &str) -> PathBuf {
        self.folder.join(written.trim().replace('\\', "/"))
    }

    fn whole(
        &self,
        key: &str,
        written: Option<&Spanned<Value>>,
        range: RangeInclusive<i64>,
    ) -> Result<Option<i64>, Problem> {
        let check = |written: &Spanned<Value>| {
            let value = written.get_ref();
            let float = value.as_float().filter(|number| number.fract() == 0.0);
            let whole = value.as_integer().or(float.map(|number| number as i64));
            whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
                self.problem(written.span().start, format!("{key}: {value} will not do")).suggest(
                    format!("use a whole number from {} to {}", range.start(), range.end()),
                )
            })
        };
        written.map(check).transpose()
    }

    fn design(&self, top: &Top, tree: &DeTable) -> Result<Design, Problem> {
        let replications =
            self.whole("replications", top.replications.as_ref(), 1..=MOST_REPLICATIONS)?
                .ok_or_else(|| self.missing("replications", "100"))? as usize;
        let seed = self.whole("seed", top.seed.as_ref(), 0..=u32::MAX.into())?.unwrap_or(1) as u32;
        let samples = self.samples(top)?;
        let constant = |(key, node): (String, &Node)| {
            Ok(self.factor(key, node, vec![self.value(node)?], false))
        };
        let constants: Result<Vec<_>, Problem> =
            self.entries(tree, "set")?.into_iter().map(constant).collect();
        let varied = |(key, node)| self.varied(key, node, samples, seed);
        let factors: Result<Vec<_>, _> =
            self.entries(tree, "factors")?.into_iter().map(varied).collect();
        let (constants, factors) = (constants?, factors?);
        self.check_distinct(constants.iter().chain(&factors).collect())?;
        self.check_size(&factors, samples, replications)?;
        let cells = match samples {
            Some(count) => design::latin_hypercube(&factors, count, seed),
            None => design::factorial(&factors),
        };
        Ok(Design { method: top.design, replications, seed, constants, factors, cells })
    }

    /// How many cells a Latin hypercube has, and `None` for a factorial design.
    fn samples(&self, top: &Top) -> Result<Option<usize>, Problem> {
        match (top.design, &top.cells) {
            (Method::LatinHypercube, None) => Err(self.missing("cells", "40")),
            (Method::Factorial, Some(cells)) => Err(self
                .problem(cells.span().start, "cells: a factorial design has every combination")
                .suggest("remove it, or add design = \"latin_hypercube\"")),
            (_, cells) => {
                Ok(self.whole("cells", cells.as_ref(), 2..=MOST_CELLS)?.map(|count| count as usize))
            }
        }
    }

    /// A table's values by dotted key, whether or not the keys were quoted.
    fn entries<'t>(
        &self,
        tree: &'t DeTable<'t>,
        name: &str,
    ) -> Result<Vec<(String, &'t Node<'t>)>, Problem> {
        let Some(node) = tree.get(name) else { return Ok(Vec::new()) };
        let table = node.get_ref().as_table().ok_or_else(|| {
            self.problem(node.span().start, format!("`{name}` is not a table"))
                .suggest(format!("write [{name}], then one key a line"))
        })?;
        let mut entries = flatten(table);
        entries.sort_by_key(|(_, node)| node.span().start);
        match entries.get(MOST_FACTORS) {
            Some((_, node)) => {
                Err(self
                    .problem(node.span().start, format!("[{name}] has over {MOST_FACTORS} keys")))
            }
            None => Ok(entries),
        }
    }

    fn value<T: for<'de> Deserialize<'de>>(&self, node: &Node) -> Result<T, Problem> {
        T::deserialize(ValueDeserializer::from(node.clone()))
            .map_err(|error| Problem::from_toml(self.file, self.text, &error))
    }

    fn varied(
        &self,
        key: String,
        node: &Node,
        samples: Option<usize>,
        seed: u32,
    ) -> Result<Factor, Problem> {
        let refuse = |message: &str, help: &str| {
            Err(self.problem(node.span().start, format!("{key}: {message}")).suggest(help))
        };
        let (values, sampled) = match node.get_ref() {
            DeValue::Array(items) if !items.is_empty() => (self.value(node)?, false),
            DeValue::Table(_) => {
                let range: Range = self.value(node)?;
                if !(range.from < range.to && (range.to - range.from).is_finite()) {
                    return refuse("this is not a range", "make `from` a number below `to`");
                }
                if range.whole && (range.from.fract() != 0.0 || range.to.fract() != 0.0) {
                    return refuse("its ends are not whole", "round them, or remove `whole`");
                }
                match (range.levels, samples) {
                    (Some(count), _) if (2..=MOST_CELLS).contains(&count.into()) => {
                        (range.evenly(count as usize), false)
                    }
                    (None, Some(count)) => (range.sample(count, &key, seed), true),
                    _ => {
                        let message = format!("this range needs 2 to {MOST_CELLS} `levels`");
                        return refuse(&message, "add levels = 5, or use a Latin hypercube");
                    }
                }
            }
            _ => {
                let help = "write [2, 3] or { from = 5, to = 30 }; a fixed value goes in [set]";
                return refuse("a factor needs a list of levels, or a range", help);
            }
        };
        if samples.is_some_and(|count| count < values.len()) {
            return refuse("it has more levels than the design has cells", "raise `cells`");
        }
        Ok(self.factor(key, node, values, sampled))
    }

    fn factor(&self, key: String, node: &Node, values: Vec<Value>, sampled: bool) -> Factor {
        let names_files = key.rsplit('.').next().is_some_and(|last| PATH_KEYS.contains(&last));
        let level = |value: Value| {
            let given = if names_files { self.anchored(&value) } else { value.clone() };
            Level { setting: format!("{key}={given}"), value }
        };
        let levels = values.into_iter().map(level).collect();
        Factor { line: self.problem(node.span().start, "").line, key, levels, sampled }
    }

    /// A file beside the study must still be found when the mission is somewhere else.
    fn anchored(&self, value: &Value) -> Value {
        match value {
            Value::Array(items) => {
                items.iter().map(|item| self.anchored(item)).collect::<Vec<_>>().into()
            }
            Value::String(written) if self.mission_folder.as_deref() != Some(self.folder) => {
                let path = path::absolute(self.beside(written)).ok().filter(|path| path.is_file());
                path.map_or_else(|| value.clone(), |path| path.display().to_string().into())
            }
            _ => value.clone(),
        }
    }

    fn check_distinct(&self, all: Vec<&Factor>) -> Result<(), Problem> {
        let is_repeat = |at: &usize| all[..*at].iter().any(|earlier| earlier.key == all[*at].key);
        (0..all.len()).find(is_repeat).map_or(Ok(()), |at| {
            let problem = Problem::new(self.file, format!("{} is given twice", all[at].key));
            Err(Problem { line: all[at].line, ..problem.suggest("remove one of them") })
        })
    }

    fn check_size(
        &self,
        factors: &[Factor],
        samples: Option<usize>,
        replications: usize,
    ) -> Result<(), Problem> {
        let counts = factors.iter().map(|factor| factor.levels.len());
        let cells = samples.unwrap_or_else(|| counts.fold(1, usize::saturating_mul));
        if cells > MOST_CELLS as usize {
            let message = format!("the design is over the limit of {MOST_CELLS} cells");
            Err(Problem::new(self.file, message).suggest("use fewer levels, or a Latin hypercube"))
        } else if cells * replications > MOST_RUNS {
            let runs = cells * replications;
            let message = format!("{runs} runs are over the limit of {MOST_RUNS}");
            Err(Problem::new(self.file, message).suggest("use fewer cells or replications"))
        } else {
            Ok(())
        }
    }
}

/// A table with `from` or `to` is a range, and any other is a step of a key.
fn flatten<'t>(table: &'t DeTable<'t>) -> Vec<(String, &'t Node<'t>)> {
    let mut entries = Vec::new();
    for (key, node) in table {
        let key = key.get_ref().trim();
        match node.get_ref().as_table() {
            Some(inner) if !inner.contains_key("from") && !inner.contains_key("to") => {
                let inner = flatten(inner).into_iter();
                entries.extend(inner.map(|(rest, node)| (format!("{key}.{rest}"), node)));
            }
            _ => entries.push((key.to_string(), node)),
        }
    }
    entries
}
