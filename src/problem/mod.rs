//! What is wrong with a user's input: the file, the line, the cause and a way out.

mod advice;
mod typed;

use std::fmt;

pub use typed::{MOST_PROBLEMS, Typed};

const DID_YOU_MEAN: &str = "did you mean `";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A path, a bundled file's name, or the command-line option at fault.
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
    pub suggestion: Option<String>,
}

impl Problem {
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, message: message.into(), suggestion: None }
    }

    /// A TOML error at its line, with a suggestion if it is about an unknown key or name.
    pub fn from_toml(file: &str, text: &str, error: &toml::de::Error) -> Self {
        let problem = Self::from_serde(file, error.message());
        match error.span() {
            Some(span) => problem.at_offset(text, span.start),
            None => problem,
        }
    }

    /// Text that is not valid TOML, with the key of its line and a remedy.
    pub fn from_syntax(file: &str, text: &str, error: &toml::de::Error) -> Self {
        let offset = error.span().unwrap_or_default().start;
        let mut problem = Self::new(file, error.message()).at_offset(text, offset);
        let line = text.lines().nth(problem.line.unwrap_or(1) - 1).unwrap_or_default();
        if let Some(key) = typed::key_of(line) {
            problem.message = format!("{key}: {}", problem.message);
        }
        problem.suggest(advice::on_syntax(error.message(), line))
    }

    /// What serde says of a TOML key or value that does not fit, in plain words with a remedy.
    pub fn from_type(file: &str, message: &str) -> Self {
        let mut problem = Self::from_serde(file, &advice::plain_words(message));
        problem.suggestion.get_or_insert_with(|| advice::on_type(&problem.message).into());
        problem
    }

    /// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
    pub fn from_serde(file: &str, message: &str) -> Self {
        let unknown = [("unknown field `", "key"), ("unknown variant `", "name")]
            .into_iter()
            .find_map(|(start, what)| Some((what, message.strip_prefix(start)?.split_once('`')?)));
        match unknown {
            Some((what, (written, expected))) => {
                Self::new(file, format!("unknown {what} `{written}`"))
                    .suggest_among(written, expected.split('`').skip(1).step_by(2))
            }
            None => Self::new(file, message),
        }
    }

    pub fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Places the problem on the line of `text` that holds the byte at `offset`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        self.at_line(1 + before.iter().filter(|&&byte| byte == b'\n').count())
    }

    pub fn suggest(mut self, suggestion: impl Into<String>) -> Self {
        self.suggestion = Some(suggestion.into());
        self
    }

    /// The one name that it suggests, if it does.
    pub fn meant(&self) -> Option<&str> {
        Some(self.suggestion.as_ref()?.strip_prefix(DID_YOU_MEAN)?.split_once('`')?.0)
    }

    /// Suggests the known name nearest to `written`, or lists them all if none is near.
    pub fn suggest_among<'a>(
        self,
        written: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const NEAR_ENOUGH: f64 = 0.8;
        let known: Vec<&str> = known.into_iter().collect();
        let written = written.to_lowercase();
        let nearest = known
            .iter()
            .map(|name| (strsim::jaro_winkler(&written, &name.to_lowercase()), name))
            .max_by(|left, right| left.0.total_cmp(&right.0));
        match nearest {
            Some((likeness, name)) if likeness >= NEAR_ENOUGH => {
                self.suggest(format!("{DID_YOU_MEAN}{name}`?"))
            }
            Some(_) => self.suggest(format!("use one of: {}", known.join(", "))),
            None => self,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(out, ":{line}")?;
        }
        write!(out, ": {}", self.message)?;
        match &self.suggestion {
            Some(suggestion) => write!(out, "\n  help: {suggestion}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// Every problem found in one pass. A command that meets these exits with status 2.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        write!(out, "{}", each.join("\n"))
    }
}

impl std::error::Error for Problems {}
