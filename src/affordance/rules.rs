//! A rules file: the affordances that an agent can perceive.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;
use toml::Spanned;

use super::{Measure, read_leniently};
use crate::problem::{Problem, Problems};

const MOST_RULES: usize = 200;
const MOST_CONDITIONS: usize = 100;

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
#[serde(deny_unknown_fields, bound = "")]
struct RulesFile<C: Condition> {
    #[serde(rename = "seat")]
    _seat: Option<String>,
    affordance: Vec<Spanned<Rule<C>>>,
}

impl<C: Condition> Rules<C> {
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        let written: RulesFile<C> = read_leniently(file, text)?;
        let rules = written.affordance;
        if rules.len() > MOST_RULES {
            let message = format!("{} affordances is past the limit of {MOST_RULES}", rules.len());
            return Err(Problem::new(file, message).into());
        }
        let names: Vec<&str> = rules.iter().map(|rule| rule.get_ref().name.as_str()).collect();
        let problems: Vec<Problem> = rules
            .iter()
            .flat_map(|rule| {
                let found = rule.get_ref().problems(file, &names).into_iter();
                found.map(|problem| problem.at_offset(text, rule.span().start))
            })
            .collect();
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        let mut rules: Vec<Rule<C>> = rules.into_iter().map(Spanned::into_inner).collect();
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.priority));
        Ok(Self(rules))
    }

    pub fn all(&self) -> &[Rule<C>] {
        &self.0
    }
}

impl<C: Condition> Rule<C> {
    fn problems(&self, file: &str, names: &[&str]) -> Vec<Problem> {
        let problem = |cause: String| Problem::new(file, format!("in `{}`, {cause}", self.name));
        let mut found = Vec::new();
        for (what, written, known) in
            [("role", &self.roles, C::ROLES), ("intention", &self.intentions, names)]
        {
            for word in written.iter().filter(|word| !known.contains(&word.as_str())) {
                let unknown = problem(format!("unknown {what} `{word}`"));
                found.push(unknown.suggest_among(word, known.iter().copied()));
            }
        }
        if self.needs.len() + self.unless.len() > MOST_CONDITIONS {
            found.push(problem(format!("there are more than {MOST_CONDITIONS} conditions")));
        }
        if self.applies_to == Scope::Own {
            let conditions = self.needs.iter().chain(&self.unless);
            let misplaced = conditions
                .filter(|condition| condition.is_about_a_contact())
                .map(|condition| format!("`{}`", condition.name()))
                .chain(self.plan.filter(C::plan_needs_a_contact).map(|_| "the plan".to_string()));
            for what in misplaced {
                let cause = format!("{what} is about a contact, but the rule applies to \"self\"");
                found.push(problem(cause).suggest("write applies_to = \"contact\""));
            }
        }
        found
    }
}
