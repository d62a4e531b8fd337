//! What the text after a `#` picks from a file: a road by its name, or lines by their numbers.

use std::collections::BTreeSet;

use super::joining::MOST_PIECES;
use super::line::{Line, Piece};
use crate::mission::names::folded;
use crate::problem::Problem;

const MOST_NAMES_SHOWN: usize = 20;

pub struct Choice<'a> {
    pub pieces: Vec<Piece<'a>>,
    /// The user has put the pieces in order, and wants any gaps between them crossed.
    pub is_listed: bool,
}

pub fn choose<'a>(
    file: &str,
    lines: &'a [Line],
    wanted: Option<&str>,
) -> Result<Choice<'a>, Problem> {
    let Some(first) = lines.first() else {
        return Err(Problem::new(file, "it holds no line of two or more points")
            .suggest("draw a path or a track, not a polygon or single markers"));
    };
    let Some(wanted) = wanted.map(str::trim).filter(|wanted| !wanted.is_empty()) else {
        let name = folded(&first.name);
        return match lines.iter().all(|line| folded(&line.name) == name) {
            true => Ok(Choice { pieces: named(lines, &name), is_listed: false }),
            false => Err(unchosen(file, lines)),
        };
    };
    let pieces = named(lines, wanted);
    if !pieces.is_empty() {
        return Ok(Choice { pieces, is_listed: false });
    }
    // A second `#` reaches a line whose number is also the name of another.
    let items: Vec<&str> = wanted.trim_start_matches('#').split(',').collect();
    let mut pieces = Vec::new();
    for item in &items {
        pieces.extend(numbered(lines, item.trim()).ok_or_else(|| unknown(file, lines, wanted))?);
        if items.len() > 1 && pieces.len() > MOST_PIECES {
            let message = format!("the list is past the limit of {MOST_PIECES} pieces");
            return Err(Problem::new(file, message).suggest("merge them into one line"));
        }
    }
    Ok(Choice { pieces, is_listed: items.len() > 1 })
}

fn named<'a>(lines: &'a [Line], name: &str) -> Vec<Piece<'a>> {
    let name = folded(name);
    let lines = (1..).zip(lines).filter(|(_, line)| folded(&line.name) == name);
    lines.flat_map(|(number, line)| line.pieces(number)).collect()
}

/// `3` is the third line, and `3.2` its second part.
fn numbered<'a>(lines: &'a [Line], item: &str) -> Option<Vec<Piece<'a>>> {
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let (line, part) = item.split_once('.').map_or((item, None), |(line, part)| (line, Some(part)));
    let mut pieces = lines.get(index(line)?)?.pieces(index(line)? + 1);
    match part {
        Some(part) => Some(vec![pieces.nth(index(part)?)?]),
        None => Some(pieces.collect()),
    }
}

/// Each name once, and the number of each line that has none.
fn names(lines: &[Line]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let name = |(number, line): (usize, &Line)| match line.name.is_empty() {
        true => Some(number.to_string()),
        false => seen.insert(folded(&line.name)).then(|| line.name.clone()),
    };
    (1..).zip(lines).filter_map(name).collect()
}

fn shown(names: &[String]) -> String {
    match names.split_at_checked(MOST_NAMES_SHOWN) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        Some(_) | None => names.join(", "),
    }
}

fn unchosen(file: &str, lines: &[Line]) -> Problem {
    let names = names(lines);
    Problem::new(file, format!("it holds {} lines: {}", lines.len(), shown(&names))).suggest(
        format!(
            "choose one, as in \"{file}#{}\", or list some by number: \"{file}#1,2\"",
            names[0]
        ),
    )
}

fn unknown(file: &str, lines: &[Line], wanted: &str) -> Problem {
    let names = names(lines);
    let problem = Problem::new(file, format!("it has no line called `{wanted}`"))
        .suggest_among(wanted, names.iter().map(String::as_str));
    match problem.meant() {
        Some(_) => problem,
        None => {
            problem.suggest(format!("use a number up to {}, or: {}", lines.len(), shown(&names)))
        }
    }
}
