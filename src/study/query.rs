//! A study's own measures, which are read from a run's events.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Kind, Measure};
use crate::mission::{Setup, find_name, names_of};
use crate::problem::Problem;
use crate::record::{Deed, Happening};
use crate::seat::{Name, Rulebook};

const EXAMPLE: &str = "write it as in { count = \"radio\", message = \"talk_on\" }";
const WAYS: [(&str, Way); 4] =
    [("count", Way::Count), ("any", Way::Any), ("first", Way::First), ("last", Way::Last)];
/// In some kinds of event, each of these names an actor.
const NAMING_FIELDS: [&str; 6] = ["actor", "by", "to", "from", "at", "of"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Count,
    Any,
    First,
    Last,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub name: Name,
    /// Where the study file has it.
    pub line: Option<usize>,
    way: Way,
    event: String,
    /// The field to take. Without one it is the time.
    value: Option<String>,
    /// Each field, and what it may be: any of these values or ranges.
    filters: BTreeMap<String, Vec<Value>>,
    pub definition: String,
}

/// What serde says against such an event, other than that it lacks fields.
fn objection(event: &str, field: Option<(&str, &Value)>) -> Option<Problem> {
    let mut fields = json!({ "kind": event });
    if let Some((name, value)) = field {
        fields[name] = value.clone();
    }
    let message = serde_json::from_value::<Deed>(fields).err()?.to_string();
    (!message.starts_with("missing field")).then(|| Problem::from_type("", &message))
}

/// Of a path into a field, only the first step can be checked.
fn is_numeric(event: &str, field: &str) -> Result<(), Problem> {
    if let Some((outer, _)) = field.split_once('.') {
        return objection(event, Some((outer, &Value::Null))).map_or(Ok(()), Err);
    }
    objection(event, Some((field, &json!(1)))).filter(|_| field != "t").map_or(Ok(()), |problem| {
        Err(match problem.message.starts_with("unknown key") {
            true => problem,
            false => Problem::new("", format!("`{field}` is not a number"))
                .suggest("name a field that is"),
        })
    })
}

fn word(written: &str) -> String {
    written.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The same in the form that an event has it.
fn wanted(event: &str, field: &str, written: Value) -> Result<Value, Problem> {
    if let Some(range) = written.as_object() {
        let is_end = |(key, end): (&String, &Value)| {
            ["from", "to"].contains(&key.as_str()) && end.is_number()
        };
        let [from, to] = ["from", "to"].map(|end| range.get(end).and_then(Value::as_f64));
        if range.is_empty()
            || !range.iter().all(is_end)
            || from.zip(to).is_some_and(|(from, to)| from > to)
        {
            return Err(Problem::new("", format!("`{field}` has no range"))
                .suggest("write { from = 5, to = 30 }"));
        }
        return is_numeric(event, field).map(|()| written);
    } else if field == "t" && written.is_number() || field == "actor" && written.is_string() {
        return Ok(written);
    } else if field.contains('.') {
        return is_numeric(event, field).map(|()| written);
    }
    let Some(problem) = objection(event, Some((field, &written))) else { return Ok(written) };
    let tidied = written.as_str().map(|it| Value::from(word(it)));
    tidied.filter(|it| objection(event, Some((field, it))).is_none()).ok_or(problem)
}

impl Query {
    /// The problem has no place yet.
    pub fn parse(name: &str, line: Option<usize>, written: &toml::Value) -> Result<Self, Problem> {
        let refuse = |message: &str| Problem::new("", message).suggest(EXAMPLE);
        let Ok(Value::Object(mut fields)) = serde_json::to_value(written) else {
            return Err(refuse("this is not a table"));
        };
        let ways =
            Vec::from_iter(WAYS.iter().filter_map(|(key, way)| Some((*way, fields.remove(*key)?))));
        let [(way, Value::String(event))] = &ways[..] else {
            return Err(refuse(
                "it needs one of `count`, `any`, `first` and `last`, with a kind of event",
            ));
        };
        let event = word(event);
        objection(&event, None).map_or(Ok(()), Err)?;
        let value = match fields.remove("value") {
            None => (*way == Way::Last).then(|| "t".into()),
            Some(Value::String(field)) if matches!(way, Way::First | Way::Last) => {
                is_numeric(&event, &field).map(|()| Some(field))?
            }
            Some(_) => return Err(refuse("`value` names a field of the `first` or `last` event")),
        };
        let filter = |(field, written): (String, Value)| {
            let each = if let Value::Array(items) = written { items } else { vec![written] };
            each.first().ok_or_else(|| refuse(&format!("`{field}` has an empty list")))?;
            let each: Result<Vec<_>, _> =
                each.into_iter().map(|it| wanted(&event, &field, it)).collect();
            Ok((field, each?))
        };
        let filters = fields.into_iter().map(filter).collect::<Result<_, Problem>>()?;
        Ok(Self {
            name: name.into(),
            line,
            way: *way,
            event,
            value,
            filters,
            definition: written.to_string(),
        })
    }

    pub fn measure(&self) -> Measure {
        let kind = match self.way {
            Way::Count => Kind::Count,
            Way::Any => Kind::Rate,
            Way::First if self.value.is_none() => Kind::Wait,
            Way::First | Way::Last => Kind::Value,
        };
        Measure::own(&self.name, kind)
    }

    /// A name that none of these missions has would only ever count nothing.
    pub fn check_names(&self, setups: &[&Setup]) -> Result<(), Problem> {
        let known =
            Vec::from_iter(setups.iter().flat_map(|it| names_of(&it.actors)).map(|it| it.0));
        let rules = setups.iter().flat_map(|it| &it.actors).filter_map(|it| it.rules.as_ref());
        let affordances = BTreeSet::from_iter(rules.flat_map(Rulebook::affordances));
        let mut wanted =
            self.filters.get("affordance").into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) =
            wanted.find(|name| find_name(name, affordances.iter().map(|it| (*it, ()))).is_none())
        {
            let problem = Problem::new("", format!("no rule is called `{name}`"));
            return Err(problem.suggest_among(name, affordances));
        }
        for (field, values) in &self.filters {
            let takes_any_word =
                field == "actor" || objection(&self.event, Some((field, &json!("?")))).is_none();
            let names = values.iter().filter_map(Value::as_str);
            // Calls to everyone are to "All stations" and the like.
            let mut names = names.filter(|it| !it.to_lowercase().starts_with("all "));
            let stranger =
                names.find(|name| find_name(name, known.iter().map(|it| (*it, ()))).is_none());
            if let Some(name) =
                stranger.filter(|_| takes_any_word && NAMING_FIELDS.contains(&field.as_str()))
            {
                let problem = Problem::new("", format!("the mission has nobody called `{name}`"));
                return Err(problem.suggest_among(name, known.iter().copied().take(200)));
            }
        }
        Ok(())
    }

    /// Before any event.
    pub fn start(&self) -> Option<(Name, f64)> {
        matches!(self.way, Way::Count | Way::Any).then(|| (self.name.clone(), 0.0))
    }

    pub fn note(&self, event: &Happening, values: &mut BTreeMap<Name, f64>) -> Option<()> {
        let fields = serde_json::to_value((event.kind() == self.event).then_some(event)?).ok()?;
        let field = |name: &str| name.split('.').try_fold(&fields, |outer, step| outer.get(step));
        for (name, allowed) in &self.filters {
            let found = field(name)?;
            allowed.iter().find(|wanted| matches(name, found, wanted))?;
        }
        let earlier = values.get(&self.name).copied();
        let value = || field(self.value.as_deref().unwrap_or("t"))?.as_f64();
        let value = match self.way {
            Way::Count => earlier? + 1.0,
            Way::Any => 1.0,
            Way::First => earlier.or_else(value)?,
            Way::Last => value()?,
        };
        values.insert(self.name.clone(), value);
        Some(())
    }
}

/// A group's name stands for each of its members.
fn matches(field: &str, found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::String(found), Value::String(wanted)) => {
            let group = found.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
            let group = group.filter(|_| NAMING_FIELDS.contains(&field)).map(|it| it.0);
            find_name(wanted, [found.as_str()].into_iter().chain(group).map(|it| (it, ())))
                .is_some()
        }
        (Value::Number(found), Value::Object(range)) => {
            let [from, to] = ["from", "to"].map(|end| range.get(end).and_then(Value::as_f64));
            found.as_f64().is_some_and(|it| {
                from.is_none_or(|from| from <= it) && to.is_none_or(|to| it <= to)
            })
        }
        (Value::Number(found), Value::Number(wanted)) => found.as_f64() == wanted.as_f64(),
        (Value::Array(items), _) => items.iter().any(|item| matches(field, item, wanted)),
        _ => found == wanted,
    }
}
