//! A rules file: the affordances that an agent can perceive.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde::de::IgnoredAny;
use smol_str::SmolStr;
use toml::Spanned;
use toml::de::DeValue;

use super::spelling::tidied;
use super::{Condition, Step, Vocabulary, Wording};
use crate::problem::{Problem, Problems, Typed};

const MOST_RULES: usize = 200;
const MOST_CONDITIONS: usize = 100;
const EXAMPLES: &str = "name = \"attack\"\napplies_to = \"contact\"\npriority = 10";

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
pub struct Rule<V: Vocabulary> {
    pub name: SmolStr,
    pub applies_to: Scope,
    /// Afforded only in these roles; empty for any.
    #[serde(default)]
    pub roles: Vec<SmolStr>,
    /// Afforded only while intending one of these, or itself; empty for any.
    #[serde(default)]
    pub intentions: Vec<SmolStr>,
    #[serde(default)]
    pub needs: Vec<Condition<V>>,
    /// Conditions that must not hold.
    #[serde(default)]
    pub unless: Vec<Condition<V>>,
    pub priority: i32,
    /// What full fear, and full morale, add to the priority to give the utility.
    #[serde(default)]
    pub fear: f64,
    #[serde(default)]
    pub morale: f64,
    /// Each agent's own liking adds or takes away up to this.
    #[serde(default)]
    pub spread: f64,
    /// Added while it is the intention.
    #[serde(default)]
    pub persistence: f64,
    /// An affordance with no plan and no steps is perceived but never adopted.
    pub plan: Option<V::Plan>,
    /// This agent's part in a team's plan.
    #[serde(default)]
    pub steps: Vec<Step<V>>,
    /// Taken up only when a team-mate has just given this signal.
    pub on_signal: Option<SmolStr>,
    /// Not afforded again for this long after its last step.
    #[serde(default)]
    pub rest_s: f64,
}

#[derive(Debug)]
pub struct Rules<V: Vocabulary> {
    /// Highest priority first.
    all: Vec<Rule<V>>,
    /// The indices of those of each `Scope`.
    by_scope: [Vec<usize>; 2],
    /// A study never asks for it.
    wording: OnceLock<Arc<Wording>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "seat")]
    _seat: Option<IgnoredAny>,
    #[serde(rename = "affordance")]
    _affordance: Option<IgnoredAny>,
}

impl<V: Vocabulary> Rules<V> {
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
        let signals: Vec<&str> = tables.iter().flat_map(signals_of).collect();
        let rule = |node: &Spanned<DeValue>| {
            let Some(table) = node.get_ref().as_table() else {
                return typed.refuse(node.span().start, "affordance: this is not a table", HELP);
            };
            let prefix = format!("{}.", name_of(node).unwrap_or("affordance"));
            let rule: Rule<V> =
                typed.fit(&prefix, Spanned::new(node.span(), table.clone()), EXAMPLES)?;
            for (key, problem) in rule.problems(typed.file, &names, &signals) {
                let message = format!("{prefix}{key}: {}", problem.message);
                let offset = table.get(key).unwrap_or(node).span().start;
                typed.report::<()>(Problem { message, ..problem.at_offset(typed.text(), offset) });
            }
            Some(rule)
        };
        let mut rules: Vec<Rule<V>> = tables.iter().filter_map(rule).collect();
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.priority));
        let of = |scope| (0..rules.len()).filter(|&at| rules[at].applies_to == scope).collect();
        let by_scope = [Scope::Contact, Scope::Own].map(of);
        Some(Self { by_scope, all: rules, wording: OnceLock::new() })
    }

    pub fn all(&self) -> &[Rule<V>] {
        &self.all
    }

    pub fn wording(&self) -> &Arc<Wording> {
        self.wording.get_or_init(|| Arc::new(Wording::new(&self.all)))
    }

    /// With their indices.
    pub(super) fn of(&self, scope: Scope) -> impl Iterator<Item = (usize, &Rule<V>)> {
        self.by_scope[scope as usize].iter().map(|&index| (index, &self.all[index]))
    }
}

fn name_of<'a>(rule: &'a Spanned<DeValue>) -> Option<&'a str> {
    rule.get_ref().get("name")?.get_ref().as_str()
}

/// What its steps say.
fn signals_of<'a>(rule: &'a Spanned<DeValue>) -> impl Iterator<Item = &'a str> {
    let steps = rule.get_ref().get("steps").and_then(|steps| steps.get_ref().as_array());
    steps.into_iter().flatten().filter_map(|step| step.get_ref().get("say")?.get_ref().as_str())
}

impl<V: Vocabulary> Rule<V> {
    pub fn can_be_adopted(&self) -> bool {
        self.plan.is_some() || !self.steps.is_empty()
    }

    pub(super) fn serves_role(&self, role: &str) -> bool {
        self.roles.is_empty() || self.roles.iter().any(|served| served == role)
    }

    pub(super) fn serves_intention(&self, intending: Option<&str>) -> bool {
        let mut served = self.intentions.iter().chain([&self.name]);
        self.intentions.is_empty() || served.any(|name| Some(name.as_str()) == intending)
    }

    /// The key, the fault and the remedy, for whatever is wrong with its weights and steps.
    fn faults(&self) -> impl Iterator<Item = [&'static str; 3]> {
        let weights = [
            ("fear", self.fear),
            ("morale", self.morale),
            ("spread", self.spread),
            ("persistence", self.persistence),
            ("rest_s", self.rest_s),
        ];
        let weights = weights.into_iter().filter(|(_, weight)| !weight.is_finite());
        let any_step = |test: fn(&Step<V>) -> bool| self.steps.iter().any(test);
        let checks = [
            (
                self.plan.is_some() && !self.steps.is_empty(),
                "there is both a `plan` and `steps`",
                "remove `plan`: each step names its own",
            ),
            (self.steps.len() > MOST_CONDITIONS, "there are more than 100 steps", "split the plan"),
            (
                any_step(|step| !(step.seconds > 0.0 && step.seconds.is_finite())),
                "a step's `seconds` is not above 0",
                "give the longest that the step may last",
            ),
            (
                any_step(|step| step.say.as_ref().is_some_and(|signal| signal.trim().is_empty())),
                "a step's `say` is empty",
                "give a word, or remove it",
            ),
            (
                self.rest_s != 0.0 && self.steps.is_empty(),
                "there are none, so `rest_s` would do nothing",
                "remove `rest_s`",
            ),
            (
                any_step(|step| step.until.iter().any(|until| until.of_contact().is_some())),
                "a step's `until` is about a contact",
                "use conditions on the agent itself",
            ),
            (
                self.applies_to == Scope::Own
                    && any_step(|step| V::plan_needs_a_contact(&step.plan)),
                "a step's plan is about a contact, but the rule applies to \"self\"",
                "write applies_to = \"contact\"",
            ),
        ];
        let failed = checks.into_iter().filter(|check| check.0);
        weights
            .map(|(key, _)| [key, "this is not a finite number", "write a number such as 10"])
            .chain(failed.map(|(_, fault, remedy)| ["steps", fault, remedy]))
    }

    /// Each with the key that is at fault.
    fn problems(
        &self,
        file: &str,
        names: &[&str],
        signals: &[&str],
    ) -> Vec<(&'static str, Problem)> {
        let mut found = Vec::new();
        for (key, what, written, known) in [
            ("roles", "role", &self.roles, V::ROLES),
            ("intentions", "intention", &self.intentions, names),
        ] {
            for word in written.iter().filter(|word| !known.contains(&word.as_str())) {
                let unknown = Problem::new(file, format!("unknown {what} `{word}`"));
                let unknown = unknown.suggest("remove it");
                found.push((key, unknown.suggest_among(word, known.iter().copied())));
            }
        }
        let awaited = self.steps.iter().filter_map(|step| Some(("steps", step.wait_for.as_ref()?)));
        for (key, signal) in awaited.chain(self.on_signal.iter().map(|it| ("on_signal", it))) {
            if !signals.contains(&signal.as_str()) {
                let unsaid = Problem::new(file, format!("no step says `{signal}`"));
                let unsaid = unsaid.suggest("give it as the `say` of a team-mate's step");
                found.push((key, unsaid.suggest_among(signal, signals.iter().copied())));
            }
        }
        for [key, fault, remedy] in self.faults() {
            found.push((key, Problem::new(file, fault).suggest(remedy)));
        }
        if self.needs.len() + self.unless.len() > MOST_CONDITIONS {
            let cause = format!("there are more than {MOST_CONDITIONS} conditions");
            found.push(("needs", Problem::new(file, cause).suggest("remove some")));
        }
        if self.applies_to == Scope::Own {
            let needs = self.needs.iter().map(|condition| ("needs", condition));
            let misplaced = needs
                .chain(self.unless.iter().map(|condition| ("unless", condition)))
                .filter(|(_, condition)| condition.of_contact().is_some())
                .map(|(key, condition)| (key, format!("`{}`", condition.name())))
                .chain(self.plan.filter(V::plan_needs_a_contact).map(|_| ("plan", "it".into())));
            for (key, what) in misplaced {
                let cause = format!("{what} is about a contact, but the rule applies to \"self\"");
                let help = "write applies_to = \"contact\"";
                found.push((key, Problem::new(file, cause).suggest(help)));
            }
        }
        found
    }
}
