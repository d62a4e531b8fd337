//! One affordance of a rules file, and what can be wrong with it.

use serde::Deserialize;
use smol_str::SmolStr;

use super::{Condition, Parameters, Step, Vocabulary};
use crate::problem::Problem;

const MOST_CONDITIONS: usize = 100;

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
    /// Parameters for its plan, over the file's.
    #[serde(default)]
    pub with: V::Parameters,
    /// The order in which it takes the contacts that afford it.
    pub rank: Option<V::Rank>,
    /// This agent's part in a team's plan.
    #[serde(default)]
    pub steps: Vec<Step<V>>,
    /// Taken up only when a team-mate has just given this signal.
    pub on_signal: Option<SmolStr>,
    /// Not afforded again for this long after its last step.
    #[serde(default)]
    pub rest_s: f64,
    /// Where the file gives or changes it. `None` for a bundled rule that is left as it is.
    #[serde(skip)]
    pub(super) offset: Option<usize>,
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
                any_step(|step| step.until.iter().any(|until| until.needs_a_contact())),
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
    pub(super) fn problems(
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
        for [fault, remedy] in self.with.faults() {
            found.push(("with", Problem::new(file, fault).suggest(remedy)));
        }
        if self.needs.len() + self.unless.len() > MOST_CONDITIONS {
            let cause = format!("there are more than {MOST_CONDITIONS} conditions");
            found.push(("needs", Problem::new(file, cause).suggest("remove some")));
        }
        if self.applies_to == Scope::Own {
            let needs = self.needs.iter().map(|condition| ("needs", condition));
            let misplaced = needs
                .chain(self.unless.iter().map(|condition| ("unless", condition)))
                .filter(|(_, condition)| condition.needs_a_contact())
                .map(|(key, condition)| (key, format!("`{}`", condition.name())))
                .chain(self.plan.filter(V::plan_needs_a_contact).map(|_| ("plan", "it".into())))
                .chain(self.rank.map(|_| ("rank", "it".into())));
            for (key, what) in misplaced {
                let cause = format!("{what} is about a contact, but the rule applies to \"self\"");
                let help = "write applies_to = \"contact\"";
                found.push((key, Problem::new(file, cause).suggest(help)));
            }
        }
        found
    }
}
