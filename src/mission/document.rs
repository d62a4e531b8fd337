//! A mission's TOML, laid over the bundled models and under any `--set`, which still knows where
//! each value was written.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::models::BUNDLED_MODELS;
use super::names::folded;
use crate::problem::{MOST_PROBLEMS, Problem, Problems};

/// Each takes the place of other keys, which are then not missing.
const REPLACING_KEYS: [&str; 3] = ["route", "runway", "with"];

type Node<'a> = Spanned<DeValue<'a>>;

/// The layers' texts are imagined end to end, so a span says which layer it is from.
struct Layer<'a> {
    file: String,
    /// `None` for an override, which has no lines.
    text: Option<&'a str>,
    span: Range<usize>,
}

pub struct Document<'a> {
    layers: Vec<Layer<'a>>,
    root: DeTable<'a>,
    /// Keys taken out because of a problem that has been reported, as they were meant to be spelt.
    dropped: Vec<Vec<String>>,
    /// Names of things that are written but could not be built, to which a reference is no mistake.
    lost: RefCell<Vec<String>>,
    /// The bundled models, under their key. They take the place of any that are dropped.
    bundled: DeTable<'a>,
    problems: RefCell<Vec<Problem>>,
}

impl<'a> Document<'a> {
    pub fn parse(
        file: &str,
        text: &'a str,
        models_text: &'a str,
        overrides: &'a [Override],
    ) -> Result<Self, Problems> {
        let (layers, root, dropped, lost, bundled, problems) = Default::default();
        let mut document = Self { layers, root, dropped, lost, bundled, problems };
        let mission = document.add_layer(file, text, true)?;
        let models = document.add_layer("assets/models.toml", models_text, true)?;
        let key = Spanned::new(models.span(), "models".into());
        document.root.insert(key, Spanned::new(models.span(), DeValue::Table(models.into_inner())));
        document.bundled = document.root.clone();
        merge(&mut document.root, mission.into_inner());
        for Override { option, toml } in overrides {
            match document.add_layer(option, toml, false) {
                Ok(layer) => merge(&mut document.root, layer.into_inner()),
                Err(problem) => document.report(problem),
            }
        }
        Ok(document)
    }

    fn add_layer(
        &mut self,
        file: &str,
        text: &'a str,
        has_lines: bool,
    ) -> Result<Spanned<DeTable<'a>>, Problem> {
        static BUNDLED: LazyLock<Option<Spanned<DeTable>>> =
            LazyLock::new(|| DeTable::parse(BUNDLED_MODELS).ok());
        let known = BUNDLED.as_ref().filter(|_| text == BUNDLED_MODELS).cloned();
        let parsed = known.map_or_else(|| DeTable::parse(text), Ok).map_err(|error| {
            let problem = Problem::from_syntax(file, text, &error);
            Problem { line: problem.line.filter(|_| has_lines), ..problem }
        })?;
        let start = self.layers.last().map_or(0, |layer| layer.span.end);
        let span = start..start + text.len() + 1;
        let text = has_lines.then_some(text);
        self.layers.push(Layer { file: file.to_string(), text, span: span.clone() });
        Ok(Spanned::new(span, shift_table(parsed.into_inner(), start)))
    }

    /// Reads the whole as a `T`. Each key that does not fit is reported and left out, so that one
    /// mistake does not hide the next.
    pub fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        while self.problems.get_mut().len() < MOST_PROBLEMS {
            let root = Spanned::new(0..0, self.root.clone());
            let error = match T::deserialize(Deserializer::from(root)) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let span = error.span().unwrap_or_default();
            let (path, node) = remove_at(&mut self.root, &span).unzip();
            let steps = path.as_deref().unwrap_or_default();
            let problem = misfit(steps, node.as_ref(), error.message());
            if !(error.message().starts_with("missing field") && self.dropped_from(steps)) {
                self.report(self.place(problem.clone(), steps, Some(span.start)));
            }
            let inner = node.iter().flat_map(|node| node.get_ref().as_table()).flatten();
            inner.for_each(|(name, _)| self.lose(name.get_ref()));
            self.restore(steps);
            let (name, above) = path.as_ref()?.split_last()?;
            self.lose(name);
            let meant = problem.meant().filter(|_| error.message().contains("field"));
            self.dropped.extend(meant.map(|meant| [above, &[meant.into()]].concat()));
            self.dropped.extend(path);
        }
        None
    }

    /// Puts the bundled model constant back, if there is one at this path.
    fn restore(&mut self, path: &[String]) -> Option<()> {
        let (last, above) = path.split_last()?;
        let (mut from, mut to) = (&self.bundled, &mut self.root);
        for step in above {
            from = from.get(step.as_str())?.get_ref().as_table()?;
            let DeValue::Table(inner) = to.get_mut(step.as_str())?.get_mut() else { return None };
            to = inner;
        }
        let (key, node) = from.get_key_value(last.as_str())?;
        // A constant that was itself at fault is not tried twice.
        if !self.dropped.iter().any(|dropped| dropped == path) {
            to.insert(key.clone(), node.clone());
        }
        Some(())
    }

    pub fn lose(&self, name: &str) {
        self.lost.borrow_mut().push(folded(name));
    }

    pub fn has_lost(&self, name: &str) -> bool {
        self.lost.borrow().contains(&folded(name))
    }

    pub fn report(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MOST_PROBLEMS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    /// What was made from the document, unless anything is wrong with it.
    pub fn finish<T>(self, made: Option<T>) -> Result<T, Problems> {
        let (problems, lost) = (self.problems.into_inner(), self.lost.into_inner());
        made.filter(|_| problems.is_empty() && lost.is_empty()).ok_or(Problems(problems))
    }

    /// Gives a problem the name, file and line of a key, or of the nearest table around it.
    pub fn locate(&self, problem: Problem, path: &[String]) -> Problem {
        self.place(problem, path, self.offset(path))
    }

    pub fn is_from_an_override(&self, path: &[String]) -> bool {
        self.layer_at(self.offset(path)).text.is_none()
    }

    /// Whether the key seems to be missing only because it, or one in its place, was dropped.
    pub fn excuses(&self, table: &[String], name: &str) -> bool {
        self.dropped.iter().filter_map(|path| path.split_last()).any(|(key, from)| {
            from == table && (key == name || REPLACING_KEYS.contains(&key.as_str()))
        })
    }

    pub fn dropped_from(&self, table: &[String]) -> bool {
        self.dropped.iter().any(|path| path.split_last().is_some_and(|(_, from)| from == table))
    }

    /// The value at a path, whose steps are keys or, in a list, indices.
    pub fn value(&self, path: &[String]) -> Option<&Node<'a>> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.root.get(first.as_str())?, |node, step| {
            match node.get_ref().as_array() {
                Some(items) => items.get(step.parse::<usize>().ok()?),
                None => node.get_ref().get(step.as_str()),
            }
        })
    }

    fn offset(&self, path: &[String]) -> Option<usize> {
        let found = (1..=path.len()).rev().find_map(|steps| self.value(&path[..steps]));
        found.map(|node| node.span().start)
    }

    fn layer_at(&self, offset: Option<usize>) -> &Layer<'a> {
        let holds = |layer: &&Layer| offset.is_some_and(|offset| layer.span.contains(&offset));
        self.layers.iter().find(holds).unwrap_or(&self.layers[0])
    }

    fn place(&self, mut problem: Problem, path: &[String], offset: Option<usize>) -> Problem {
        let layer = self.layer_at(offset);
        problem.file = layer.file.clone();
        let Some(text) = layer.text else {
            return problem;
        };
        // The line is enough to find an item of a list.
        let in_list =
            |end: &usize| self.value(&path[..*end]).is_some_and(|n| n.get_ref().is_array());
        let keys = &path[..(1..path.len()).find(in_list).unwrap_or(path.len())];
        if !keys.is_empty() {
            problem.message = format!("{}: {}", keys.join("."), problem.message);
        }
        problem.at_offset(text, offset.unwrap_or(0) - layer.span.start)
    }
}

/// One `--set`.
pub struct Override {
    option: String,
    toml: String,
}

impl Override {
    /// `jtacs.Top Hat.mark=smoke` becomes `"jtacs"."Top Hat"."mark" = "smoke"`.
    pub fn parse(setting: &str) -> Result<Self, Problem> {
        let option = format!("--set {setting}");
        let quoted = |text: &str| toml::Value::from(text.trim()).to_string();
        let (key, value) = setting.split_once('=').ok_or_else(|| {
            Problem::new(&option, "there is no value")
                .suggest("write KEY=VALUE, as in --set weather.visibility_km=5")
        })?;
        let key = match key.contains('"') {
            true => key.to_string(),
            false => key.split('.').map(quoted).collect::<Vec<_>>().join("."),
        };
        let value = value.trim();
        let is_toml = value.starts_with(['[', '{', '"', '\''])
            || DeValue::parse(value).is_ok_and(|parsed| !parsed.get_ref().is_datetime());
        let value = if is_toml { value.to_string() } else { quoted(value) };
        Ok(Self { option, toml: format!("{key} = {value}") })
    }
}

/// `bomb` and `bombs` are both keys, so only the value shows that the other was meant.
fn misfit(path: &[String], node: Option<&Node>, message: &str) -> Problem {
    let problem = Problem::from_type("", message);
    match (path, node.map(Spanned::get_ref)) {
        ([table, _, key], Some(value)) if table == "flights" => match (key.as_str(), value) {
            ("bomb", DeValue::Integer(_) | DeValue::Float(_)) => {
                problem.suggest("did you mean `bombs`? `bomb` is their kind, such as \"light\"")
            }
            ("bombs", DeValue::String(word)) if word.starts_with(char::is_alphabetic) => {
                problem.suggest("write how many, as a number; their kind goes in `bomb`")
            }
            _ => problem,
        },
        _ => problem,
    }
}

fn merge<'a>(under: &mut DeTable<'a>, over: DeTable<'a>) {
    for (key, node) in over {
        let span = node.span();
        match (under.get_mut(&key).map(Spanned::get_mut), node.into_inner()) {
            (Some(DeValue::Table(under)), DeValue::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, Spanned::new(span, value))),
        }
    }
}

fn shift_table(table: DeTable, by: usize) -> DeTable {
    let shift_key = |key: Spanned<_>| Spanned::new(shift_span(key.span(), by), key.into_inner());
    table.into_iter().map(|(key, node)| (shift_key(key), shift_node(node, by))).collect()
}

fn shift_node(node: Node, by: usize) -> Node {
    let span = shift_span(node.span(), by);
    let value = match node.into_inner() {
        DeValue::Table(table) => DeValue::Table(shift_table(table, by)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| shift_node(item, by)).collect())
        }
        // Every key that takes a date or a time takes it as text.
        DeValue::Datetime(when) => DeValue::String(when.to_string().into()),
        plain @ (DeValue::String(_)
        | DeValue::Integer(_)
        | DeValue::Float(_)
        | DeValue::Boolean(_)) => plain,
    };
    Spanned::new(span, value)
}

fn shift_span(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

/// Removes the innermost entry that holds `span`, and gives its path and value.
fn remove_at<'a>(table: &mut DeTable<'a>, span: &Range<usize>) -> Option<(Vec<String>, Node<'a>)> {
    for (key, node) in table.iter_mut() {
        if let DeValue::Table(inner) = node.get_mut()
            && let Some((mut path, removed)) = remove_at(inner, span)
        {
            path.insert(0, key.get_ref().to_string());
            return Some((path, removed));
        }
    }
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let (key, _) = table.iter().find(|(key, node)| holds(key.span()) || holds(node.span()))?;
    let key = key.get_ref().to_string();
    let removed = table.remove(key.as_str())?;
    Some((vec![key], removed))
}
