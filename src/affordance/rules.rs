//! A rules file: the affordances that an agent can perceive.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde::de::IgnoredAny;
use smol_str::SmolStr;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::change::Change;
use super::spelling::tidied;
use super::{Parameters, Rule, Scope, Vocabulary, Wording, reach};
use crate::problem::{Problem, Problems, Typed};

const MOST_RULES: usize = 200;
const EXAMPLES: &str = "name = \"attack\"\napplies_to = \"contact\"\npriority = 10";
const HELP: &str = "begin each with [[affordance]], in double brackets";

#[derive(Debug)]
pub struct Rules<V: Vocabulary> {
    /// Highest priority first.
    all: Vec<Rule<V>>,
    /// The indices of those of each `Scope`.
    by_scope: [Vec<usize>; 2],
    parameters: V::Parameters,
    warnings: Vec<Problem>,
    /// A study never asks for it.
    wording: OnceLock<Arc<Wording>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct RulesFile<V: Vocabulary> {
    #[serde(rename = "seat")]
    _seat: Option<IgnoredAny>,
    #[serde(rename = "affordance")]
    _affordance: Option<IgnoredAny>,
    extends: Option<SmolStr>,
    #[serde(default)]
    remove: Vec<SmolStr>,
    #[serde(default)]
    parameters: V::Parameters,
}

impl<V: Vocabulary> Rules<V> {
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        let typed = Typed::read(file, text)?;
        typed.finish(Self::read(&typed))
    }

    fn read(typed: &Typed) -> Option<Self> {
        let mut root = tidied(typed);
        let list = root.get_mut().remove("affordance");
        let head: RulesFile<V> = typed.fit("", root.clone(), "")?;
        let offset_of = |key| root.get_ref().get(key).map_or(0, |node| node.span().start);
        for [fault, remedy] in head.parameters.faults() {
            typed.refuse::<()>(offset_of("parameters"), format!("parameters: {fault}"), remedy);
        }
        let mut rules = head.inherited(typed, offset_of("extends"), offset_of("remove"))?;
        let start = list.as_ref().map_or(0, |list| list.span().start);
        let tables = match list.as_ref().map(Spanned::get_ref) {
            Some(DeValue::Array(tables)) => &tables[..],
            Some(_) => {
                return typed.refuse(start, "affordance: this is not a list of tables", HELP);
            }
            None if head.extends.is_some() => &[],
            None if typed.count() > 0 => return None,
            None => return typed.refuse(start, "affordance: there is none", HELP),
        };
        if let Some(excess) = tables.get(MOST_RULES) {
            let message = format!("affordance: {} is past the limit of {MOST_RULES}", tables.len());
            return typed.refuse(excess.span().start, message, "merge or remove some");
        }
        let inherited = Vec::from_iter(rules.iter().map(|rule| rule.name.clone()));
        let said =
            Vec::from_iter(rules.iter().flat_map(|it| &it.steps).flat_map(|it| it.say.clone()));
        let names = inherited.iter().map(SmolStr::as_str).chain(tables.iter().filter_map(name_of));
        let signals = said.iter().map(SmolStr::as_str).chain(tables.iter().flat_map(signals_of));
        let (names, signals) = (Vec::from_iter(names), Vec::from_iter(signals));
        for node in tables {
            let Some(table) = node.get_ref().as_table() else {
                typed.refuse::<()>(node.span().start, "affordance: this is not a table", HELP);
                continue;
            };
            let prefix = format!("{}.", name_of(node).unwrap_or("affordance"));
            let (written, offset) = (Spanned::new(node.span(), table.clone()), node.span().start);
            let report = |(key, problem): (&str, Problem)| {
                let message = format!("{prefix}{key}: {}", problem.message);
                let offset = table.get(key).unwrap_or(node).span().start;
                typed.report::<()>(Problem { message, ..problem.at_offset(typed.text(), offset) });
            };
            if head.extends.is_none() || is_whole(table) {
                let rule: Option<Rule<V>> = typed.fit(&prefix, written, EXAMPLES);
                rules.extend(rule.map(|rule| Rule { offset: Some(offset), ..rule }));
            } else if let Some(change) =
                typed.fit::<Change<V>>(&prefix, written, "name = \"attack\"")
            {
                change.apply(typed.file, &mut rules, offset).into_iter().for_each(report);
            }
            let touched = rules.iter().filter(|rule| rule.offset == Some(offset));
            touched.flat_map(|rule| rule.problems(typed.file, &names, &signals)).for_each(report);
        }
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.priority));
        let of = |scope| (0..rules.len()).filter(|&at| rules[at].applies_to == scope).collect();
        Some(Self {
            by_scope: [Scope::Contact, Scope::Own].map(of),
            parameters: head.parameters,
            warnings: reach::warnings(typed, &rules),
            all: rules,
            wording: OnceLock::new(),
        })
    }

    pub fn all(&self) -> &[Rule<V>] {
        &self.all
    }

    pub fn parameters(&self) -> V::Parameters {
        self.parameters
    }

    /// Of the rules that can never be adopted.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn wording(&self) -> &Arc<Wording> {
        self.wording.get_or_init(|| Arc::new(Wording::new(&self.all)))
    }

    /// With their indices.
    pub(super) fn of(&self, scope: Scope) -> impl Iterator<Item = (usize, &Rule<V>)> {
        self.by_scope[scope as usize].iter().map(|&index| (index, &self.all[index]))
    }
}

impl<V: Vocabulary> RulesFile<V> {
    /// The rules of the file that it extends, less those that it removes.
    fn inherited(
        &self,
        typed: &Typed,
        extends_at: usize,
        remove_at: usize,
    ) -> Option<Vec<Rule<V>>> {
        let mut rules = Vec::new();
        if let Some(base) = &self.extends {
            let Some((name, text)) = V::BUNDLED.iter().find(|(name, _)| name == base) else {
                let message = format!("extends: this seat has no bundled rules called `{base}`");
                let known = V::BUNDLED.iter().map(|(name, _)| *name);
                return typed.report(typed.problem(extends_at, message).suggest_among(base, known));
            };
            rules = typed.adopt(Rules::<V>::parse(name, text))?.all;
            rules.iter_mut().for_each(|rule| rule.offset = None);
        }
        for name in self.remove.iter().filter(|name| rules.iter().all(|it| it.name != **name)) {
            let problem = typed.problem(remove_at, format!("remove: it inherits no `{name}`"));
            let problem = problem.suggest("name the bundled rules with `extends`");
            typed
                .report::<()>(problem.suggest_among(name, rules.iter().map(|it| it.name.as_str())));
        }
        rules.retain(|rule| !self.remove.contains(&rule.name));
        Some(rules)
    }
}

/// Otherwise it changes the inherited rules of its name.
fn is_whole(rule: &DeTable) -> bool {
    rule.contains_key("applies_to")
}

fn name_of<'a>(rule: &'a Spanned<DeValue>) -> Option<&'a str> {
    rule.get_ref().get("name")?.get_ref().as_str()
}

/// What its steps say.
fn signals_of<'a>(rule: &'a Spanned<DeValue>) -> impl Iterator<Item = &'a str> {
    let steps = rule.get_ref().get("steps").and_then(|steps| steps.get_ref().as_array());
    steps.into_iter().flatten().filter_map(|step| step.get_ref().get("say")?.get_ref().as_str())
}
