//! A table of a rules file that changes a few keys of an inherited affordance.

use serde::Deserialize;
use smol_str::SmolStr;

use super::{Condition, Rule, Vocabulary};
use crate::problem::Problem;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Change<V: Vocabulary> {
    name: SmolStr,
    roles: Option<Vec<SmolStr>>,
    intentions: Option<Vec<SmolStr>>,
    needs: Option<Vec<Condition<V>>>,
    unless: Option<Vec<Condition<V>>>,
    /// The names of conditions to drop.
    #[serde(default)]
    without: Vec<SmolStr>,
    #[serde(default)]
    more_needs: Vec<Condition<V>>,
    #[serde(default)]
    more_unless: Vec<Condition<V>>,
    priority: Option<i32>,
    fear: Option<f64>,
    morale: Option<f64>,
    spread: Option<f64>,
    persistence: Option<f64>,
    plan: Option<V::Plan>,
    with: Option<V::Parameters>,
    rank: Option<V::Rank>,
}

impl<V: Vocabulary> Change<V> {
    /// To every rule of its name. Gives what is wrong, each with the key that is at fault.
    pub fn apply(
        &self,
        file: &str,
        rules: &mut [Rule<V>],
        offset: usize,
    ) -> Vec<(&'static str, Problem)> {
        let named = || rules.iter().filter(|rule| rule.name == self.name);
        if named().next().is_none() {
            let problem = Problem::new(file, format!("there is no `{}` to change", self.name));
            let problem = problem.suggest("for a new rule, give `applies_to` and `priority`");
            let known = rules.iter().map(|rule| rule.name.as_str());
            return vec![("name", problem.suggest_among(&self.name, known))];
        }
        let had = named().flat_map(|rule| rule.needs.iter().chain(&rule.unless));
        let had = Vec::from_iter(had.map(Condition::name));
        let absent = self.without.iter().filter(|name| !had.contains(&name.as_str())).map(|name| {
            let problem = Problem::new(file, format!("it has no condition `{name}`"));
            ("without", problem.suggest("remove it").suggest_among(name, had.iter().copied()))
        });
        for rule in rules.iter_mut().filter(|rule| rule.name == self.name) {
            self.change(rule);
            rule.offset = Some(offset);
        }
        absent.collect()
    }

    fn change(&self, rule: &mut Rule<V>) {
        fn set<T: Clone>(key: &mut T, given: &Option<T>) {
            given.iter().for_each(|given| key.clone_from(given));
        }
        set(&mut rule.roles, &self.roles);
        set(&mut rule.intentions, &self.intentions);
        for (list, given, more) in [
            (&mut rule.needs, &self.needs, &self.more_needs),
            (&mut rule.unless, &self.unless, &self.more_unless),
        ] {
            set(list, given);
            list.retain(|condition| !self.without.iter().any(|name| name == condition.name()));
            list.extend(more);
        }
        set(&mut rule.priority, &self.priority);
        set(&mut rule.fear, &self.fear);
        set(&mut rule.morale, &self.morale);
        set(&mut rule.spread, &self.spread);
        set(&mut rule.persistence, &self.persistence);
        set(&mut rule.with, &self.with);
        (rule.plan, rule.rank) = (self.plan.or(rule.plan), self.rank.or(rule.rank));
    }
}
