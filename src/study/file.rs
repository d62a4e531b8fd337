//! Reads a study file into a design. What is at fault is reported and left out, so that the rest
//! can still be checked.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::design::{self, Design, Factor, Level, Method, Range};
use super::occupants::{NO_SCRIPT, SCRIPT_KEY};
use super::question::{Keys, Question};
use super::{Commands, Protocol};
use crate::mission::{self, find_name};
use crate::problem::{Problem, Typed};

const MOST_CELLS: i64 = 10_000;
const MOST_SOBOL_CELLS: usize = 100_000;
const MOST_REPLICATIONS: i64 = 100_000;
const MOST_RUNS: usize = 1_000_000;
const MOST_FACTORS: usize = 50;
const EXAMPLES: &str = "mission = \"convoy\"\nreplications = 100";
const USUAL_CELLS: usize = 40;
/// The mission keys whose values are paths.
const PATH_KEYS: [&str; 4] = ["terrain", "route", "aircraft", "affordances"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Top {
    title: Option<String>,
    #[serde(default)]
    question: String,
    mission: Spanned<String>,
    replications: Spanned<Value>,
    seed: Option<Spanned<Value>>,
    design: Option<Spanned<String>>,
    cells: Option<Spanned<Value>>,
    primary: Option<Spanned<Value>>,
    precision: Option<Spanned<Value>>,
    rare: Option<Spanned<Value>>,
    // These are read from the tree of spans, which knows each key's line.
    #[serde(rename = "set")]
    _set: Option<IgnoredAny>,
    #[serde(rename = "factors")]
    _factors: Option<IgnoredAny>,
    #[serde(rename = "measures")]
    _measures: Option<IgnoredAny>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Flying,
    /// The mission may have gone since the rows were flown.
    Report,
}

type Node<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    typed: &'a Typed<'a>,
    tree: DeTable<'a>,
    folder: &'a Path,
    /// `None` for a bundled mission.
    mission_folder: Option<PathBuf>,
}

/// `None` if there is no mission to check the design against.
pub fn parse(typed: &Typed, text: &str, purpose: Purpose) -> Option<Protocol> {
    let top: Top = typed.fit("", typed.tree(), EXAMPLES)?;
    let folder = Path::new(typed.file).parent().unwrap_or(Path::new(""));
    let mut reader =
        Reader { typed, tree: typed.tree().into_inner(), folder, mission_folder: None };
    let is_named = reader.tree.get("mission").is_some_and(|name| name.get_ref().is_str());
    let mission = if is_named { reader.mission(&top.mission, purpose) } else { None };
    let design = reader.design(&top);
    let [primary, precision, rare] = [&top.primary, &top.precision, &top.rare].map(Option::as_ref);
    let keys = Keys { measures: reader.measures(), primary, precision, rare };
    Some(Protocol {
        asks: Question::read(typed, keys, &design),
        commands: Commands::default(),
        file: typed.file.to_string(),
        text: text.to_string(),
        title: top.title.unwrap_or_else(|| stem(typed.file)),
        question: top.question,
        mission: mission?,
        design,
    })
}

pub fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Reader<'_> {
    /// Where a key of the top level is, or else the start of the file.
    fn offset(&self, key: &str) -> usize {
        self.tree.get(key).map_or(0, |node| node.span().start)
    }

    fn mission(&mut self, written: &Spanned<String>, purpose: Purpose) -> Option<String> {
        let path = self.beside(written.get_ref());
        if path.is_file() {
            self.mission_folder = path.parent().map(Path::to_path_buf);
            return Some(path.display().to_string());
        }
        let names = mission::BUNDLED.iter().map(|(name, _)| *name);
        let bundled = find_name(written.get_ref(), names.clone().map(|name| (name, name)));
        let gone = (purpose == Purpose::Report).then(|| path.display().to_string());
        bundled.map(str::to_string).or(gone).or_else(|| {
            let message = format!("mission: there is no file {}", path.display());
            let problem = self.typed.problem(written.span().start, message);
            self.typed.report(match path.extension() {
                Some(_) => problem.suggest("a path starts from the study's folder"),
                None => problem.suggest_among(written.get_ref(), names),
            })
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
    ) -> Option<i64> {
        let value = written?.get_ref();
        let float = value.as_float().filter(|number| number.fract() == 0.0);
        let whole = value.as_integer().or(float.map(|number| number as i64));
        whole.filter(|whole| range.contains(whole)).or_else(|| {
            let help = format!("use a whole number from {} to {}", range.start(), range.end());
            self.typed.refuse(self.offset(key), format!("{key}: {value} will not do"), help)
        })
    }

    fn design(&self, top: &Top) -> Design {
        let replications =
            self.whole("replications", Some(&top.replications), 1..=MOST_REPLICATIONS);
        let replications = replications.unwrap_or(1) as usize;
        let seed = self.whole("seed", top.seed.as_ref(), 0..=u32::MAX.into()).unwrap_or(1) as u32;
        let method = self.method(top);
        let samples = self.samples(top, method);
        let constant = |(key, node): (String, &Node)| {
            let value = self.value(&key, node)?;
            self.factor(key, node, vec![value], false)
        };
        let mut constants: Vec<_> = self.entries("set").into_iter().filter_map(constant).collect();
        let varied = |(key, node)| self.varied(key, node, samples, seed);
        let mut factors: Vec<_> = self.entries("factors").into_iter().filter_map(varied).collect();
        let mut keys = BTreeSet::new();
        constants.retain(|constant| self.is_first(constant, &mut keys));
        factors.retain(|factor| self.is_first(factor, &mut keys));
        let cells = match (self.check_size(&factors, method, samples, replications), samples) {
            (None, _) => vec![vec![0; factors.len()]],
            (_, Some(count)) if method == Method::Sobol => design::sobol(&factors, count, seed),
            (_, Some(count)) => design::latin_hypercube(&factors, count, seed),
            (_, None) => design::factorial(&factors),
        };
        Design { method, replications, seed, constants, factors, cells }
    }

    fn method(&self, top: &Top) -> Method {
        let known = [
            ("factorial", Method::Factorial),
            ("latin_hypercube", Method::LatinHypercube),
            ("sobol", Method::Sobol),
        ];
        let read = top.design.as_ref().and_then(|written| {
            let words = written.get_ref().replace('-', " ");
            let word = words.split_whitespace().collect::<Vec<_>>().join("_");
            find_name(&word, known.into_iter()).or_else(|| {
                let message = format!("design: unknown name `{}`", written.get_ref());
                let problem = self.typed.problem(written.span().start, message);
                self.typed.report(problem.suggest_among(&word, known.map(|(name, _)| name)))
            })
        });
        let is_meant = self.tree.contains_key("design") && top.cells.is_some();
        read.unwrap_or(if is_meant { Method::LatinHypercube } else { Method::Factorial })
    }

    /// How many points are sampled, and `None` for a factorial design.
    fn samples(&self, top: &Top, method: Method) -> Option<usize> {
        match (method, &top.cells) {
            (Method::Factorial, None) => return None,
            (Method::Factorial, Some(_)) => self.typed.refuse(
                self.offset("cells"),
                "cells: a factorial design has every combination",
                "remove it, or add design = \"latin_hypercube\"",
            ),
            (Method::LatinHypercube | Method::Sobol, None) => self.typed.refuse(
                self.offset("design"),
                "design: `cells` is missing",
                format!("add it below this line, as in cells = {USUAL_CELLS}"),
            ),
            (_, cells) => self.whole("cells", cells.as_ref(), 2..=MOST_CELLS).map(|it| it as usize),
        }
        .or(Some(USUAL_CELLS))
    }

    /// A table's values by dotted key, whether or not the keys were quoted.
    fn entries(&self, name: &str) -> Vec<(String, &Node<'_>)> {
        self.listed(name, flatten)
    }

    /// Each of the study's own, and where it is.
    fn measures(&self) -> Vec<(String, usize, Value)> {
        let whole = self.listed("measures", |table| {
            table.iter().map(|(name, node)| (name.get_ref().trim().to_string(), node)).collect()
        });
        let read = |(name, node): (String, &Node)| {
            let value = self.value(&name, node)?;
            Some((name, node.span().start, value))
        };
        whole.into_iter().filter_map(read).collect()
    }

    fn listed<'t>(
        &'t self,
        name: &str,
        list: impl FnOnce(&'t DeTable<'t>) -> Vec<(String, &'t Node<'t>)>,
    ) -> Vec<(String, &'t Node<'t>)> {
        let Some(node) = self.tree.get(name) else { return Vec::new() };
        let table = node.get_ref().as_table().or_else(|| {
            let help = format!("write [{name}], then one key a line");
            self.typed.refuse(node.span().start, format!("{name}: this is not a table"), help)
        });
        let mut entries = table.map(list).unwrap_or_default();
        entries.sort_by_key(|(_, node)| node.span().start);
        if let Some((_, node)) = entries.get(MOST_FACTORS) {
            let message = format!("{name}: it has over {MOST_FACTORS} keys");
            self.typed.refuse::<()>(node.span().start, message, "split the study");
        }
        entries.truncate(MOST_FACTORS);
        entries
    }

    fn value<T: for<'de> Deserialize<'de>>(&self, key: &str, node: &Node) -> Option<T> {
        T::deserialize(ValueDeserializer::from(node.clone())).map_or_else(
            |error| {
                let message = format!("{key}: {}", error.message());
                self.typed.refuse(node.span().start, message, "use a smaller number")
            },
            Some,
        )
    }

    fn varied(
        &self,
        key: String,
        node: &Node,
        samples: Option<usize>,
        seed: u32,
    ) -> Option<Factor> {
        let refuse = |message: &str, help: &str| {
            self.typed.refuse(node.span().start, format!("{key}: {message}"), help)
        };
        let (values, sampled) = match node.get_ref() {
            DeValue::Array(items) if !items.is_empty() => (self.value(&key, node)?, false),
            DeValue::Table(table) => {
                let (before, table) =
                    (self.typed.count(), Spanned::new(node.span(), table.clone()));
                let range = self.typed.fit(&format!("{key}."), table, "from = 5\nto = 30");
                let range: Range = range.filter(|_| self.typed.count() == before)?;
                if !(range.from < range.to && (range.to - range.from).is_finite()) {
                    return refuse("this is not a range", "make `from` a number below `to`");
                }
                if range.whole && (range.from.fract() != 0.0 || range.to.fract() != 0.0) {
                    return refuse("its ends are not whole", "round them, or remove `whole`");
                }
                let allowed = 2.0..=MOST_CELLS as f64;
                match (range.levels, samples) {
                    (Some(count), _) if allowed.contains(&count) && count.fract() == 0.0 => {
                        (range.evenly(count as usize), false)
                    }
                    (None, Some(count)) => (range.sample(count, &key, seed), true),
                    _ => {
                        let message = format!("this range needs 2 to {MOST_CELLS} `levels`");
                        return refuse(&message, "add levels = 5, or use a Latin hypercube");
                    }
                }
            }
            DeValue::String(_)
            | DeValue::Integer(_)
            | DeValue::Float(_)
            | DeValue::Boolean(_)
            | DeValue::Datetime(_)
            | DeValue::Array(_) => {
                let help = "write [2, 3] or { from = 5, to = 30 }; a fixed value goes in [set]";
                return refuse("a factor needs a list of levels, or a range", help);
            }
        };
        if samples.is_some_and(|count| count < values.len()) {
            return refuse("it has more levels than the design has cells", "raise `cells`");
        }
        self.factor(key, node, values, sampled)
    }

    fn factor(
        &self,
        key: String,
        node: &Node,
        values: Vec<Value>,
        sampled: bool,
    ) -> Option<Factor> {
        let is_named = |value: &Value| value.get("name").is_some();
        let refuse = |message: &str, help: &str| {
            self.typed.refuse(node.span().start, format!("{key}: {message}"), help)
        };
        if values.iter().any(is_named) && !values.iter().all(is_named) {
            return refuse(
                "only some of its levels have names",
                "write each as { name = \"haze\", value = 5 }",
            );
        }
        let levels = Vec::from_iter(values.into_iter().map(|value| self.level(&key, value)));
        let names = levels.iter().filter(|it| is_named(&it.written)).map(Level::text);
        if BTreeSet::from_iter(names.clone()).len() < names.count() {
            return refuse("two of its levels have one name", "rename one of them");
        }
        Some(Factor { line: self.typed.problem(node.span().start, "").line, key, levels, sampled })
    }

    /// One with a `name` sets its other keys. Its `value` is for the factor's own.
    fn level(&self, key: &str, written: Value) -> Level {
        let mut keys = written.as_table().cloned().unwrap_or_default();
        let (value, settings) = match keys.remove("name") {
            None => (written.clone(), vec![(key.to_string(), written.clone())]),
            Some(name) => {
                let own = keys.remove("value").map(|value| (key.to_string(), value));
                (name, own.into_iter().chain(dotted(keys)).collect())
            }
        };
        let given = |(key, value): (String, Value)| {
            let value = match value.as_str() {
                Some(path) if key == SCRIPT_KEY && !path.trim().eq_ignore_ascii_case(NO_SCRIPT) => {
                    self.beside(path).display().to_string().into()
                }
                _ if key == SCRIPT_KEY => NO_SCRIPT.into(),
                _ if key.rsplit('.').next().is_some_and(|last| PATH_KEYS.contains(&last)) => {
                    self.anchored(&value)
                }
                _ => value,
            };
            (key, value)
        };
        Level { value, written, settings: settings.into_iter().map(given).collect() }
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
            Value::String(_)
            | Value::Integer(_)
            | Value::Float(_)
            | Value::Boolean(_)
            | Value::Datetime(_)
            | Value::Table(_) => value.clone(),
        }
    }

    fn is_first(
        &self,
        Factor { key, line, levels, .. }: &Factor,
        seen: &mut BTreeSet<String>,
    ) -> bool {
        let set = levels.iter().flat_map(|level| &level.settings).map(|(key, _)| key);
        let keys = BTreeSet::from_iter(set.chain([key]));
        let repeats = Vec::from_iter(keys.into_iter().filter(|key| !seen.insert(key.to_string())));
        if let Some(key) = repeats.first() {
            let problem = Problem::new(self.typed.file, format!("{key} is given twice"));
            self.typed
                .report::<()>(Problem { line: *line, ..problem.suggest("remove one of them") });
        }
        repeats.is_empty()
    }

    fn check_size(
        &self,
        factors: &[Factor],
        method: Method,
        samples: Option<usize>,
        replications: usize,
    ) -> Option<()> {
        let counts = factors.iter().map(|factor| factor.levels.len());
        let cells = samples.unwrap_or_else(|| counts.fold(1, usize::saturating_mul));
        let (cells, most, help) = match method {
            Method::Sobol => (
                cells * (factors.len() + 2),
                MOST_SOBOL_CELLS,
                "use fewer `cells`, or fewer factors",
            ),
            Method::Factorial | Method::LatinHypercube => {
                (cells, MOST_CELLS as usize, "use fewer levels, or a Latin hypercube")
            }
        };
        if method == Method::Sobol && !self.tree.contains_key("factors") {
            self.typed.refuse(
                self.offset("design"),
                "design: it has no factors",
                "add a [factors] table",
            )
        } else if cells > most {
            let message = format!("factors: the design is over the limit of {most} cells");
            self.typed.refuse(self.offset("factors"), message, help)
        } else if cells * replications > MOST_RUNS {
            let runs = cells * replications;
            let message = format!("replications: {runs} runs are over the limit of {MOST_RUNS}");
            self.typed.refuse(self.offset("replications"), message, "use fewer, or fewer cells")
        } else {
            Some(())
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

/// Likewise, of a level's keys.
fn dotted(table: toml::Table) -> Vec<(String, Value)> {
    let entries = table.into_iter().flat_map(|(key, value)| match value.as_table() {
        Some(inner) if !inner.contains_key("from") => dotted(inner.clone())
            .into_iter()
            .map(|(rest, value)| (format!("{key}.{rest}"), value))
            .collect(),
        _ => vec![(key.trim().to_string(), value)],
    });
    entries.collect()
}
