//! A rules file: the affordances that an agent can perceive.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use smol_str::SmolStr;
use toml::Spanned;
use toml::de::DeValue;

use super::Measure;
use super::spelling::tidied;
use crate::problem::{Problem, Problems, Typed};

const MOST_RULES: usize = 200;
const MOST_CONDITIONS: usize = 100;
const EXAMPLES: &str = "name = \"attack\"\napplies_to = \"contact\"\npriority = 10";

/// A word of one kind of agent's vocabulary.
pub trait Condition: DeserializeOwned {
    type Plan: DeserializeOwned + Copy + std::fmt::Debug;
    /// The roles that such an agent can have in its team.
    const ROLES: &'static [&'static str];

    fn name(&self) -> &'static str;
    fn is_about_a_contact(&self) -> bool;
    fn plan_needs_a_contact(plan: &Self::Plan) -> bool;
    /// In words: what is so when it holds, or when it does not.
    fn state(&self, holds: bool) -> String;
    /// The value and the limit in words, such as "civilian at 90 m, limit 150 m".
    fn describe(&self, measure: Measure) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Contact,
    /// The agent's own situation.
    #[serde(rename = "self")]
    Own,
}

/// Rules that share a name are alternatives: any one of them affords it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Rule<C: Condition> {
    pub name: SmolStr,
    pub applies_to: Scope,
    /// Afforded only in these roles; empty for any.
    #[serde(default)]
    pub roles: Vec<SmolStr>,
    /// Afforded only while intending one of these, or itself; empty for any.
    #[serde(default)]
    pub intentions: Vec<SmolStr>,
    #[serde(default)]
    pub needs: Vec<C>,
    /// Conditions that must not hold.
    #[serde(default)]
    pub unless: Vec<C>,
    pub priority: i32,
    /// An affordance with no plan is perceived but never adopted.
    pub plan: Option<C::Plan>,
}

/// Highest priority first.
#[derive(Debug)]
pub struct Rules<C: Condition>(Vec<Rule<C>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "seat")]
    _seat: Option<IgnoredAny>,
    #[serde(rename = "affordance")]
    _affordance: Option<IgnoredAny>,
}

impl<C: Condition> Rules<C> {
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        let typed = Typed::read(file, text)?;
        typed.finish(Self::read(&typed))
    }

    fn read(typed: &Typed) -> Option<Self> {
        const HELP: &str = "begin each with [[affordance]], in double brackets";
        let mut root = tidied(typed);
        let list = root.get_mut().remove("affordance");
        typed.fit::<RulesFile>("", root, "");
        let start = list.as_ref().map_or(0, |list| list.span().start);
        let tables = match list.as_ref().map(Spanned::get_ref) {
            Some(DeValue::Array(tables)) => tables,
            Some(_) => {
                return typed.refuse(start, "affordance: this is not a list of tables", HELP);
            }
            None if typed.count() > 0 => return None,
            None => return typed.refuse(start, "affordance: there is none", HELP),
        };
        if let Some(excess) = tables.get(MOST_RULES) {
            let message = format!("affordance: {} is past the limit of {MOST_RULES}", tables.len());
            return typed.refuse(excess.span().start, message, "merge or remove some");
        }
        let names: Vec<&str> = tables.iter().filter_map(name_of).collect();
        let rule = |node: &Spanned<DeValue>| {
            let Some(table) = node.get_ref().as_table() else {
                return typed.refuse(node.span().start, "affordance: this is not a table", HELP);
            };
            let prefix = format!("{}.", name_of(node).unwrap_or("affordance"));
            let rule: Rule<C> =
                typed.fit(&prefix, Spanned::new(node.span(), table.clone()), EXAMPLES)?;
            for (key, problem) in rule.problems(typed.file, &names) {
                let message = format!("{prefix}{key}: {}", problem.message);
                let offset = table.get(key).unwrap_or(node).span().start;
                typed.report::<()>(Problem { message, ..problem.at_offset(typed.text(), offset) });
            }
            Some(rule)
        };
        let mut rules: Vec<Rule<C>> = tables.iter().filter_map(rule).collect();
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.priority));
        Some(Self(rules))
    }

    pub fn all(&self) -> &[Rule<C>] {
        &self.0
    }
}

fn name_of<'a>(rule: &'a Spanned<DeValue>) -> Option<&'a str> {
    rule.get_ref().get("name")?.get_ref().as_str()
}

impl<C: Condition> Rule<C> {
    /// Each with the key that is at fault.
    fn problems(&self, file: &str, names: &[&str]) -> Vec<(&'static str, Problem)> {
        let mut found = Vec::new();
        for (key, what, written, known) in [
            ("roles", "role", &self.roles, C::ROLES),
            ("intentions", "intention", &self.intentions, names),
        ] {
            for word in written.iter().filter(|word| !known.contains(&word.as_str())) {
                let unknown = Problem::new(file, format!("unknown {what} `{word}`"));
                let unknown = unknown.suggest("remove it");
                found.push((key, unknown.suggest_among(word, known.iter().copied())));
            }
        }
        if self.needs.len() + self.unless.len() > MOST_CONDITIONS {
            let cause = format!("there are more than {MOST_CONDITIONS} conditions");
            found.push(("needs", Problem::new(file, cause).suggest("remove some")));
        }
        if self.applies_to == Scope::Own {
            let needs = self.needs.iter().map(|condition| ("needs", condition));
            let misplaced = needs
                .chain(self.unless.iter().map(|condition| ("unless", condition)))
                .filter(|(_, condition)| condition.is_about_a_contact())
                .map(|(key, condition)| (key, format!("`{}`", condition.name())))
                .chain(self.plan.filter(C::plan_needs_a_contact).map(|_| ("plan", "it".into())));
            for (key, what) in misplaced {
                let cause = format!("{what} is about a contact, but the rule applies to \"self\"");
                let help = "write applies_to = \"contact\"";
                found.push((key, Problem::new(file, cause).suggest(help)));
            }
        }
        found
    }
}
