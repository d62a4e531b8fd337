//! `--script`: JSON Lines, played into the journal as a person's input would be.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::geo::Tick;
use crate::mission::{ErrorKind, LONGEST_RUN_S, Setup, find_name, names_of};
use crate::problem::{Problem, Problems};
use crate::run::{Entry, Input, Journal, check_numbers};
use crate::seat::{Command, Occupant};

const MOST_PROBLEMS: usize = 20;
const EXAMPLE: &str = r#"write a line such as {"t": 200, "seat": "Talon 1", "handover": "human"}"#;

pub struct Script {
    pub journal: Journal,
    /// Lines that are valid but will do nothing.
    pub warnings: Vec<Problem>,
}

pub fn parse(file: &str, text: &str, setup: &Setup) -> Result<Script, Problems> {
    let (mut entries, mut problems) = (Vec::new(), Vec::new());
    for (line, written) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        match parse_line(file, written, setup) {
            Ok(found) => entries.extend(found.into_iter().map(|entry| (line, entry))),
            Err(problem) => problems.push(problem.at_line(line)),
        }
        if problems.len() == MOST_PROBLEMS {
            break;
        }
    }
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    entries.sort_by_key(|(_, entry)| entry.tick);
    let warnings = first_unheeded(file, &entries, setup).into_iter().collect();
    let mut journal = Journal::default();
    for (line, entry) in entries {
        journal.push(entry).map_err(|error| Problem::new(file, error.to_string()).at_line(line))?;
    }
    Ok(Script { journal, warnings })
}

fn parse_line(file: &str, written: &str, setup: &Setup) -> Result<Vec<Entry>, Problem> {
    let problem = |message: String| Problem::new(file, message).suggest(EXAMPLE);
    let mut keys: Map<String, Value> = serde_json::from_str(written).map_err(|error| {
        let cause = error.to_string().replace("line 1 column", "column");
        problem(format!("this is not one JSON object: {cause}"))
    })?;
    let time_s = keys.remove("t").and_then(|time_s| time_s.as_f64());
    let time_s =
        time_s.filter(|time_s| (0.0..=LONGEST_RUN_S).contains(time_s)).ok_or_else(|| {
            problem(format!("each line needs `t`, a number of seconds from 0 to {LONGEST_RUN_S}"))
        })?;
    let Some(Value::String(name)) = keys.remove("seat") else {
        return Err(problem("each line needs `seat`, a callsign".into()));
    };
    let inputs = inputs(file, seat_named(file, &name, setup)?, keys, setup)?;
    Ok(inputs.into_iter().map(|input| Entry { tick: Tick::from_seconds(time_s), input }).collect())
}

/// Those of a line, less its time and its seat.
pub fn inputs(
    file: &str,
    seat: usize,
    mut keys: Map<String, Value>,
    setup: &Setup,
) -> Result<Vec<Input>, Problem> {
    let mut inputs = Vec::new();
    if let Some(to) = keys.remove("handover") {
        let to = to.as_str().map_or(to.clone(), |word| word.trim().to_lowercase().into());
        inputs.push(Input::Handover { seat, to: decode(file, "handover", to, "")? });
    }
    if let Some(what) = keys.remove("error") {
        inputs.push(forced_error(file, seat, [Some(what), keys.remove("about")], setup)?);
    }
    let commands = commands(file, keys, ", `handover`, `error`")?;
    inputs.extend(commands.into_iter().map(|command| Input::Command { seat, command }));
    if inputs.is_empty() {
        return Err(Problem::new(file, "this line has no handover and no command").suggest(EXAMPLE));
    }
    Ok(inputs)
}

fn forced_error(
    file: &str,
    seat: usize,
    [what, about]: [Option<Value>; 2],
    setup: &Setup,
) -> Result<Input, Problem> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let word = what.map(text).unwrap_or_default().trim().to_lowercase().replace([' ', '-'], "_");
    let what: ErrorKind = decode(file, "error", word.into(), "")?;
    what.check_maker(&setup.actors[seat]).map_err(|message| Problem::new(file, message))?;
    let Some(name) = about.map(text) else { return Ok(Input::Force { seat, what, about: None }) };
    if !what.has_object() {
        return Err(
            Problem::new(file, format!("`about` does not apply to `{what}`")).suggest("remove it")
        );
    }
    let names = names_of(&setup.actors);
    let about = find_name(&name, names.iter().cloned()).ok_or_else(|| {
        Problem::new(file, format!("the mission has no group or unit called `{name}`"))
            .suggest_among(&name, names.iter().map(|(name, _)| *name))
    })?;
    Ok(Input::Force { seat, what, about: Some(about) })
}

/// One for each key. `others` ends the list of keys that a misspelt one could have meant.
pub fn commands(
    file: &str,
    keys: Map<String, Value>,
    others: &str,
) -> Result<Vec<Command>, Problem> {
    let each = keys.into_iter().map(|(key, mut value)| {
        make_whole(&mut value);
        // Serde spells a command that takes nothing as null; people write true.
        let is_bare = ["release", "jettison", "dismount"].contains(&key.as_str());
        let value = if is_bare && value == true { Value::Null } else { value };
        let command = decode(file, &key, json!({&key: value}), others)?;
        let checked = check_numbers(&command).map(|()| command);
        checked.map_err(|error| Problem::new(file, format!("{key}: {error}")))
    });
    each.collect()
}

/// Data tools write 1688 as 1688.0, which serde would refuse for a code or a station.
fn make_whole(value: &mut Value) {
    match value {
        Value::Object(keys) => keys.values_mut().for_each(make_whole),
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Null | Value::Bool(_) | Value::String(_) => {}
        Value::Number(_) => {
            if let Some(number) = value.as_f64().filter(|&it| f64::from(it as i32) == it) {
                *value = (number as i32).into();
            }
        }
    }
}

pub fn seat_named(file: &str, name: &str, setup: &Setup) -> Result<usize, Problem> {
    let seats = setup.actors.iter().enumerate().filter(|(_, actor)| actor.rules.is_some());
    let seats = seats.map(|(seat, actor)| (actor.brief.callsign.as_str(), seat));
    find_name(name, seats.clone()).ok_or_else(|| {
        Problem::new(file, format!("the mission has no seat called `{name}`"))
            .suggest_among(name, seats.map(|(callsign, _)| callsign))
    })
}

fn decode<T: DeserializeOwned>(
    file: &str,
    key: &str,
    value: Value,
    others: &str,
) -> Result<T, Problem> {
    serde_json::from_value(value).map_err(|error| {
        let message = error.to_string();
        if message.starts_with(&format!("unknown variant `{key}`")) {
            return Problem::from_serde(file, &(message.replacen("variant", "field", 1) + others));
        }
        let problem = Problem::from_serde(file, &message);
        Problem { message: format!("{key}: {}", problem.message), ..problem }
    })
}

/// A command is obeyed only while a person has its seat.
fn first_unheeded(file: &str, entries: &[(usize, Entry)], setup: &Setup) -> Option<Problem> {
    let mut taken = BTreeSet::new();
    for (line, entry) in entries {
        match entry.input {
            Input::Handover { seat, to: Occupant::Human } => drop(taken.insert(seat)),
            Input::Handover { seat, .. } => drop(taken.remove(&seat)),
            Input::Command { seat, .. } if !taken.contains(&seat) => {
                let name = &setup.actors[seat].brief.callsign;
                let message = format!("the agent has {name} then, so this command does nothing");
                let help = r#"put a line with "handover": "human" before it"#;
                return Some(Problem::new(file, message).at_line(*line).suggest(help));
            }
            Input::Command { .. }
            | Input::StepTicks(_)
            | Input::Reseed(_)
            | Input::Adopt { .. }
            | Input::Program { .. }
            | Input::Force { .. }
            | Input::Spare(_) => {}
        }
    }
    None
}
