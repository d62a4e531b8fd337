//! Keeps users' text as text in a page, a spreadsheet or a command.

use std::borrow::Cow;

pub use crate::geo::clock;
use crate::run::{MEASURES, Measure, Quantity};

/// Every report says it.
pub const NOTIONAL: &str = "Weapon, sensor and threat figures and error rates are notional, and no \
    result is an estimate of real risk.";

const STYLE: &str = include_str!("../../assets/report/style.css");

/// For an element's content, or an attribute in quotes.
pub fn escape(text: &str) -> String {
    let pairs = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    pairs.iter().fold(text.to_string(), |text, (from, to)| text.replace(from, to))
}

/// A whole offline page in the reports' style. `title` is text, and `body` is HTML.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n<style>\n{STYLE}</style>\n\
         </head>\n<body>\n<main>\n{body}\n</main>\n</body>\n</html>\n",
        escape(title)
    )
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
pub fn cell(text: &str) -> Cow<'_, str> {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

/// One argument of a POSIX shell command.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./=:,+".contains(letter);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")).into(),
    }
}

/// The measures that sum up a run, each with its value in words. `taken` gives `None` for one that
/// the run's release did not take.
pub fn headlines(
    taken: impl Fn(&Measure) -> Option<Option<f64>>,
) -> impl Iterator<Item = (&'static Measure, String)> {
    MEASURES.iter().filter(|measure| measure.is_headline).filter_map(move |measure| {
        let words = match (taken(measure)?, measure.quantity) {
            (None, _) => "none".into(),
            (Some(flag), Quantity::Flag) => if flag > 0.0 { "yes" } else { "no" }.into(),
            (Some(time_s), Quantity::Wait) => clock(time_s),
            (Some(count), Quantity::Count | Quantity::Mishaps) => count.to_string(),
        };
        Some((measure, words))
    })
}
