//! The parts of a turn that a program has asked for, by dotted paths such as `percept.own`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::problem::Problem;

const MOST_DEPTH: usize = 8;

/// Each name with what is wanted of it. Having none stands for the whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(Vec<(String, Fields)>);

impl Fields {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut fields = Self::default();
        for path in paths {
            fields.add(&Vec::from_iter(path.trim().splitn(MOST_DEPTH, '.')));
        }
        fields
    }

    fn add(&mut self, path: &[&str]) {
        let Some((name, rest)) = path.split_first() else { return self.0.clear() };
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, inner)) if inner.0.is_empty() => {}
            Some((_, inner)) => inner.add(rest),
            None => {
                let mut inner = Self::default();
                inner.add(rest);
                self.0.push((name.to_string(), inner));
            }
        }
    }

    pub fn each(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.0.iter().map(|(name, inner)| (name.as_str(), inner))
    }

    /// Adds what is wanted of the value to `out`, as JSON.
    pub fn write(&self, value: &impl Serialize, out: &mut String) -> Result<(), Problem> {
        self.pick(&to_raw_value(value).expect("it is plain data with text for keys"), out)
    }

    /// A path goes through every item of a list, and stops at a null.
    fn pick(&self, json: &RawValue, out: &mut String) -> Result<(), Problem> {
        const WRITTEN: &str = "it has just been written";
        let text = json.get();
        if self.0.is_empty() || !text.starts_with(['[', '{']) {
            out.push_str(text);
        } else if text.starts_with('[') {
            out.push('[');
            let items: Vec<&RawValue> = serde_json::from_str(text).expect(WRITTEN);
            for (place, item) in items.into_iter().enumerate() {
                out.extend((place > 0).then_some(','));
                self.pick(item, out)?;
            }
            out.push(']');
        } else {
            out.push('{');
            let keys: BTreeMap<&str, &RawValue> = serde_json::from_str(text).expect(WRITTEN);
            for (name, inner) in self.each() {
                let Some(value) = keys.get(name) else {
                    // With one key it is one of several shapes, and another may have that name.
                    match keys.len() {
                        1 => continue,
                        _ => return Err(unknown(name, keys.into_keys())),
                    }
                };
                out.extend((!out.ends_with('{')).then_some(','));
                out.extend(["\"", name, "\":"]);
                inner.pick(value, out)?;
            }
            out.push('}');
        }
        Ok(())
    }
}

pub fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::new("", format!("asked for the field {name:?}, and there is none such"))
        .suggest_among(name, known)
}
