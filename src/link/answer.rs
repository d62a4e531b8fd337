//! Reads what a program answers. An answer is taken whole or not at all.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::fields::Fields;
use crate::encoding::{Action, Actions, Goal};
use crate::geo::Tick;
use crate::problem::Problem;
use crate::record::script;
use crate::run::Act;
use crate::seat::Name;

const MOST_COMMANDS: usize = 32;
const LONGEST_PERIOD_S: f64 = 600.0;
const QUOTED_LETTERS: usize = 80;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    turn: u64,
    adopt: Option<Name>,
    contact: Option<Value>,
    drop: Option<bool>,
    commands: Option<Vec<Map<String, Value>>>,
    action: Option<Action>,
    fields: Option<Vec<String>>,
    period_s: Option<f64>,
    actions: Option<Actions>,
    goal: Option<Goal>,
}

pub struct Answer {
    pub acts: Vec<Act>,
    pub action: Option<Action>,
    /// The rest hold from the next turn on.
    pub fields: Option<Fields>,
    pub period: Option<Tick>,
    pub actions: Option<(Actions, Option<Goal>)>,
}

/// An error follows the words "the program".
pub fn parse(line: &[u8], turn: u64) -> Result<Answer, String> {
    answer(line, turn).map_err(|problem| {
        let text = String::from_utf8_lossy(line);
        let mut letters = text.trim_end().chars();
        let start: String = letters.by_ref().take(QUOTED_LETTERS).collect();
        let more = if letters.next().is_some() { "..." } else { "" };
        format!("answered `{start}{more}`: {}", words(problem))
            .replace(char::is_control, "\u{fffd}")
    })
}

/// On one line.
pub fn words(Problem { message, suggestion, .. }: Problem) -> String {
    message + &suggestion.map(|help| format!(" ({help})")).unwrap_or_default()
}

/// The number in a label such as "#12 red tank".
pub fn contact_number(label: &str) -> Option<u32> {
    label.strip_prefix('#')?.split(' ').next()?.parse().ok()
}

fn answer(line: &[u8], turn: u64) -> Result<Answer, Problem> {
    let fault = |message: String| Problem::new("", message);
    let keys: Map<String, Value> = serde_json::from_slice(line).map_err(|error| {
        let cause = error.to_string().replace("line 1 column", "column");
        fault(format!("this is not one JSON object: {cause}"))
            .suggest("anything else belongs on standard error")
    })?;
    let answer: Written = serde_json::from_value(keys.into())
        .map_err(|error| Problem::from_serde("", &error.to_string()))?;
    if answer.turn != turn {
        return Err(fault(format!("this is turn {turn}")).suggest("answer each turn once"));
    }

    let mut acts = Vec::from_iter((answer.drop == Some(true)).then_some(Act::Drop));
    match (answer.adopt, answer.contact) {
        (Some(affordance), contact) => {
            acts.push(Act::Adopt {
                affordance,
                contact: contact.as_ref().map(self::contact).transpose()?,
            });
        }
        (None, Some(_)) => return Err(fault("`contact` needs `adopt`".into())),
        (None, None) => {}
    }
    let commands = answer.commands.unwrap_or_default();
    let count: usize = commands.iter().map(Map::len).sum();
    if count > MOST_COMMANDS {
        return Err(fault(format!("it has {count} commands, and the most is {MOST_COMMANDS}")));
    }
    for keys in commands {
        acts.extend(script::commands("", keys, "")?.into_iter().map(Act::Command));
    }
    if answer.period_s.is_some_and(|period_s| !(0.0..=LONGEST_PERIOD_S).contains(&period_s)) {
        return Err(fault(format!("`period_s` runs from 0 to {LONGEST_PERIOD_S}")));
    }
    if answer.goal.is_some() && answer.actions.is_none() {
        return Err(fault("`goal` needs `actions`".into()));
    }
    if answer.actions.is_some() && (answer.action.is_some() || !acts.is_empty()) {
        let problem = fault("an answer that gives `actions` can do nothing yet".into());
        return Err(problem.suggest("the next turn is of the same instant"));
    }
    Ok(Answer {
        acts,
        action: answer.action,
        fields: answer.fields.map(|paths| Fields::of(paths.iter().map(String::as_str))),
        period: answer.period_s.map(|period_s| Tick::from_seconds(period_s).max(Tick(1))),
        actions: answer.actions.map(|actions| (actions, answer.goal)),
    })
}

fn contact(written: &Value) -> Result<u32, Problem> {
    let number = match written {
        Value::String(label) => contact_number(label),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::Array(_) | Value::Object(_) => {
            written.as_u64().and_then(|number| number.try_into().ok())
        }
    };
    number.ok_or_else(|| {
        Problem::new("", "`contact` is a label such as \"#12 red tank\", or its number")
    })
}
