//! Checks on a mission's values that report where the value was written, and carry on.

use std::ops::RangeInclusive;

use toml::de::DeValue;

use super::document::Document;
use super::names::find_name;
use crate::problem::{Problem, Problems};

/// A place in the document: a table, a value or an item of a list.
#[derive(Clone)]
pub struct Key<'a> {
    document: &'a Document<'a>,
    path: Vec<String>,
}

impl<'a> Key<'a> {
    pub fn root(document: &'a Document<'a>) -> Self {
        Self { document, path: Vec::new() }
    }

    pub fn child(&self, step: impl ToString) -> Self {
        let mut child = self.clone();
        child.path.push(step.to_string());
        child
    }

    pub fn top(&self) -> Self {
        Self::root(self.document)
    }

    /// The table that was given `name`, with or without spaces round it.
    pub fn named(&self, name: &str) -> Self {
        let tables = self.value().and_then(|value| value.as_table());
        let mut written = tables.into_iter().flat_map(|it| it.keys()).map(|key| &**key.get_ref());
        self.child(written.find(|written| written.trim() == name).unwrap_or(name))
    }

    /// The last step of its path.
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn value(&self) -> Option<&'a DeValue<'a>> {
        self.document.value(&self.path).map(toml::Spanned::get_ref)
    }

    pub fn is_from_an_override(&self) -> bool {
        self.document.is_from_an_override(&self.path)
    }

    /// Whether one of this table's keys was left out for a problem of its own.
    pub fn lost_a_key(&self) -> bool {
        self.document.dropped_from(&self.path)
    }

    /// Notes that this table could not be built, for a problem that has been reported.
    pub fn give_up(&self) {
        self.document.lose(self.name());
    }

    /// Whether `written` names something that could not be built.
    pub fn names_a_loss(&self, written: &str) -> bool {
        self.document.has_lost(written)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.document.locate(Problem::new("", message), &self.path)
    }

    /// Always `None`, so that a check can end with it.
    pub fn report<T>(&self, problem: Problem) -> Option<T> {
        self.document.report(problem);
        None
    }

    /// Takes on the problems of another file, which keep their own places.
    pub fn adopt<T>(&self, result: Result<T, Problems>) -> Option<T> {
        result.map_err(|found| found.0.into_iter().for_each(|one| self.document.report(one))).ok()
    }

    pub fn refuse<T>(&self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.report(self.problem(message).suggest(help))
    }

    /// Refuses unless `holds`.
    pub fn check(
        &self,
        holds: bool,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<()> {
        if holds { Some(()) } else { self.refuse(message, help) }
    }

    /// Reports a key that this table must have and does not.
    pub fn require(&self, name: &str, example: &str) -> Option<()> {
        if self.child(name).value().is_some() {
            return Some(());
        }
        if self.document.excuses(&self.path, name) {
            return None;
        }
        if let Some(misnamed) = self.misnamed_in_override() {
            return self.report(misnamed);
        }
        self.refuse(format!("`{name}` is missing"), format!("add it, as in {name} = {example}"))
    }

    /// Reports each of these keys that the table has, though they do not apply.
    pub fn forbid(&self, names: &[&str], why: &str) {
        for key in names.iter().map(|name| self.child(name)) {
            key.check(key.value().is_none(), format!("this does not apply {why}"), "remove it");
        }
    }

    /// An override with a misspelt name makes a new table, whose missing keys are not the cause.
    fn misnamed_in_override(&self) -> Option<Problem> {
        let ([table, name], true) = (self.path.as_slice(), self.is_from_an_override()) else {
            return None;
        };
        let siblings = Self::root(self.document).child(table).value()?.as_table()?;
        let others = siblings.keys().map(|key| &**key.get_ref()).filter(|other| other != name);
        let message =
            format!("the mission has no `{name}` in `{table}`, and too few keys to add one");
        Some(self.problem(message).suggest_among(name, others))
    }

    /// This table's number `name`, if it is given and in range.
    pub fn number(
        &self,
        name: &str,
        given: Option<f64>,
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        self.child(name).within(given?, range)
    }

    pub fn within(&self, number: f64, range: RangeInclusive<f64>) -> Option<f64> {
        if range.contains(&number) {
            return Some(number);
        }
        let help = format!("use {} to {}", range.start(), range.end());
        let written = format!("{number:?}");
        self.refuse(format!("{} is out of range", written.trim_end_matches(".0")), help)
    }

    pub fn whole(&self, name: &str, given: Option<f64>, range: RangeInclusive<u32>) -> Option<u32> {
        let number =
            self.number(name, given, f64::from(*range.start())..=f64::from(*range.end()))?;
        let message = format!("{number} is not a whole number");
        self.child(name).check(number.fract() == 0.0, message, "round it")?;
        Some(number as u32)
    }

    /// A whole number whose type says which are valid.
    pub fn code<T: TryFrom<i64, Error = String>>(
        &self,
        name: &str,
        given: Option<f64>,
    ) -> Option<T> {
        let number = self.whole(name, given, 0..=999_999)?;
        T::try_from(i64::from(number))
            .map_or_else(|why| self.child(name).refuse(why, "change it, or leave it out"), Some)
    }

    /// The entry that `written` names, in any letter case and with any stray spaces.
    pub fn choose<'n, T>(
        &self,
        what: &str,
        written: &str,
        among: impl Iterator<Item = (&'n str, T)> + Clone,
    ) -> Option<T> {
        find_name(written, among.clone()).or_else(|| {
            if self.names_a_loss(written) {
                return None;
            }
            let problem = self.problem(format!("there is no {what} called `{written}`"));
            let problem = problem.suggest("add one to the mission, or remove this key");
            self.report(problem.suggest_among(written.trim(), among.map(|(name, _)| name)))
        })
    }
}
