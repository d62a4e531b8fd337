//! Reads TOML as people type it, so that one mistake does not hide the next.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Problem, Problems};

/// More than anyone reads, and few enough to find quickly in a large file.
pub const MOST_PROBLEMS: usize = 50;
/// Each costs another parse of the whole file.
const MOST_SLIPS: usize = 20;
/// Takes the place of a value that is not valid TOML. No key accepts it.
const UNREADABLE: &str = "[[true]]";

/// A file's text, and what has been found wrong with it so far.
pub struct Typed<'a> {
    pub file: &'a str,
    /// Valid TOML, with its lines where the file has them.
    text: Cow<'a, str>,
    /// Of syntax. Nothing more is said about their lines.
    slips: Vec<Problem>,
    found: RefCell<Vec<Problem>>,
}

impl<'a> Typed<'a> {
    /// Fails only if a slip leaves it in doubt which table the keys belong to.
    pub fn read(file: &'a str, text: &'a str) -> Result<Self, Problems> {
        let (mut text, mut slips) = (Cow::Borrowed(text), Vec::<Problem>::new());
        let mut in_doubt = false;
        while let Some(error) = DeTable::parse(&text).err() {
            let slip = Problem::from_syntax(file, &text, &error);
            let number = slip.line.unwrap_or(1);
            let is_new = slips.iter().all(|earlier| earlier.line != slip.line);
            slips.extend(is_new.then_some(slip));
            let mut lines: Vec<&str> = text.split('\n').collect();
            let line = lines[number - 1].trim();
            let mended = match key_of(line) {
                _ if !is_new || slips.len() == MOST_SLIPS || !stands_alone(line) => None,
                Some(_) if error.message().starts_with("duplicate") => Some(String::new()),
                Some(key) => Some(format!("{key} = {UNREADABLE}")),
                None if line.starts_with('[') => Some(format!("[unreadable_{number}]")),
                None => None,
            };
            in_doubt |= mended.is_none() || key_of(line).is_none();
            let Some(mended) = mended else { break };
            lines[number - 1] = &mended;
            text = lines.join("\n").into();
        }
        slips.sort_by_key(|slip| slip.line);
        match in_doubt {
            true => Err(Problems(slips)),
            false => Ok(Self { file, text, slips, found: RefCell::default() }),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tree(&self) -> Spanned<DeTable<'_>> {
        DeTable::parse_recoverable(&self.text).0
    }

    pub fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.file, message).at_offset(&self.text, offset)
    }

    /// Always `None`, so that a check can end with it.
    pub fn report<T>(&self, problem: Problem) -> Option<T> {
        if !self.is_full() && !self.found.borrow().contains(&problem) {
            self.found.borrow_mut().push(problem);
        }
        None
    }

    pub fn refuse<T>(
        &self,
        offset: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report(self.problem(offset, message).suggest(help))
    }

    /// Takes on problems that were found elsewhere, which keep their own places.
    pub fn adopt<T>(&self, result: Result<T, Problems>) -> Option<T> {
        result.map_err(|found| found.0.into_iter().for_each(|one| _ = self.report::<()>(one))).ok()
    }

    pub fn count(&self) -> usize {
        self.slips.len() + self.found.borrow().len()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MOST_PROBLEMS
    }

    /// Reads a table as a `T`, reporting and leaving out each key or item that does not fit.
    /// `examples` is TOML with a value for each key that a `T` must have, which stands in for a
    /// missing one. In messages, keys follow `prefix`.
    pub fn fit<T: DeserializeOwned>(
        &self,
        prefix: &str,
        mut table: Spanned<DeTable>,
        examples: &'static str,
    ) -> Option<T> {
        let (start, mut excused) = (table.span().start, Vec::new());
        while !self.is_full() {
            let error = match T::deserialize(Deserializer::from(table.clone())) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let span = error.span().unwrap_or_default();
            let missing = error.message().strip_prefix("missing field `");
            if let Some(key) = missing.filter(|_| span == table.span()) {
                let mut stand_ins = DeTable::parse(examples).ok()?.into_inner();
                let (key, value) = stand_ins.remove_entry(key.trim_end_matches('`'))?;
                if !excused.contains(&key.to_string()) {
                    let help = format!("add it, as in {key} = {}", &examples[value.span()]);
                    self.refuse::<()>(start, format!("{prefix}{key}: it is missing"), help);
                }
                let nowhere = usize::MAX..usize::MAX;
                let key = Spanned::new(nowhere.clone(), key.into_inner());
                table.get_mut().insert(key, Spanned::new(nowhere, value.into_inner()));
                continue;
            }
            let key = remove_at(table.get_mut(), &span);
            let problem = Problem::from_type(self.file, error.message());
            let message = format!("{prefix}{}: {}", key.as_deref().unwrap_or(""), problem.message);
            excused.extend(problem.meant().map(String::from));
            self.report::<()>(Problem { message, ..problem.at_offset(&self.text, span.start) });
            excused.push(key?);
        }
        None
    }

    /// What was made from the file, unless anything is wrong with it.
    pub fn finish<T>(&self, made: Option<T>) -> Result<T, Problems> {
        let is_news = |problem: &Problem| {
            self.slips.iter().all(|slip| (&slip.file, slip.line) != (&problem.file, problem.line))
        };
        let mut problems = self.found.take();
        problems.retain(is_news);
        problems.extend(self.slips.iter().cloned());
        problems.sort_by_key(|one| (one.file != self.file, one.file.clone(), one.line));
        made.filter(|_| problems.is_empty()).ok_or(Problems(problems))
    }
}

/// Of a line that reads `key = ...`.
pub(super) fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim();
    let is_key = DeTable::parse(&format!("{key} = 0")).is_ok_and(|it| !it.get_ref().is_empty());
    is_key.then_some(key)
}

/// It opens no list or string that goes on below.
fn stands_alone(line: &str) -> bool {
    let count = |marks: [char; 2]| line.matches(marks).count();
    count(['[', '{']) <= count([']', '}'])
        && !["\"\"\"", "'''", "\r"].iter().any(|mark| line.contains(mark))
}

/// Removes the item of a list that holds `span`, or else the whole entry, and gives its key.
fn remove_at(table: &mut DeTable, span: &Range<usize>) -> Option<String> {
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    // A table with a heading spans only that heading.
    for (key, node) in table.iter_mut().filter(|(_, node)| !holds(node.span())) {
        if let DeValue::Table(inner) = node.get_mut()
            && let Some(inner_key) = remove_at(inner, span)
        {
            return Some(format!("{}.{inner_key}", key.get_ref()));
        }
    }
    let (key, node) =
        table.iter_mut().find(|(key, node)| holds(key.span()) || holds(node.span()))?;
    let key = key.get_ref().to_string();
    match node.get_mut() {
        DeValue::Array(items) if items.iter().any(|item| holds(item.span())) => {
            *items = items.iter().filter(|item| !holds(item.span())).cloned().collect();
        }
        DeValue::String(_)
        | DeValue::Integer(_)
        | DeValue::Float(_)
        | DeValue::Boolean(_)
        | DeValue::Datetime(_)
        | DeValue::Array(_)
        | DeValue::Table(_) => drop(table.remove(key.as_str())),
    }
    Some(key)
}
