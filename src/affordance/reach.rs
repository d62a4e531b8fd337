//! Finds the rules that can never be adopted, whatever the agent perceives.

use super::{Condition, Rule, Scope, Term, Vocabulary};
use crate::problem::{Problem, Typed};

pub fn warnings<V: Vocabulary>(typed: &Typed, rules: &[Rule<V>]) -> Vec<Problem> {
    let warning = |rule: &Rule<V>| {
        let rival = rules.iter().find(|rival| always_wins(rival, rule));
        let (offset, cause, help) = match (contradiction(rule), rival) {
            (Some(cause), _) => (rule.offset?, cause, "remove one of them".to_string()),
            (None, Some(Rule { name, offset, .. })) => (
                rule.offset.or(*offset)?,
                format!("`{name}` is afforded whenever it is, and is always worth more"),
                format!("raise its priority, or give `{name}` another condition"),
            ),
            (None, None) => return None,
        };
        let message = format!("`{}` can never be adopted: {cause}", rule.name);
        Some(typed.problem(offset, message).suggest(help))
    };
    rules.iter().filter(|rule| rule.can_be_adopted()).filter_map(warning).collect()
}

fn contradiction<V: Vocabulary>(rule: &Rule<V>) -> Option<String> {
    rule.needs.iter().find_map(|need| {
        let name = need.name();
        if rule.unless.contains(need) {
            return Some(format!("`{name}` is in both `needs` and `unless`"));
        }
        let other = rule.needs.iter().find(|other| {
            matches!((need, other), (Condition::Shared(a), Condition::Shared(b)) if a.excludes(b))
        })?;
        Some(match other.name() {
            same if same == name => format!("no contact has more than one `{name}`"),
            other => format!("no contact meets both `{name}` and `{other}`"),
        })
    })
}

fn always_wins<V: Vocabulary>(rival: &Rule<V>, rule: &Rule<V>) -> bool {
    let utility = |rule: &Rule<V>, sign: f64| {
        let weights = [rule.fear, rule.morale, rule.persistence, sign * rule.spread.abs()];
        f64::from(rule.priority) + weights.iter().filter(|it| **it * sign > 0.0).sum::<f64>()
    };
    let serves_its_roles = rival.roles.is_empty()
        || (!rule.roles.is_empty() && rule.roles.iter().all(|role| rival.serves_role(role)));
    rival.name != rule.name
        && rival.plan.is_some()
        && utility(rival, -1.0) > utility(rule, 1.0)
        && (rival.applies_to == Scope::Own || rule.applies_to == Scope::Contact)
        && serves_its_roles
        && rival.intentions.is_empty()
        && rival.on_signal.is_none()
        && rival.needs.iter().all(|condition| rule.needs.contains(condition))
        && rival.unless.iter().all(|condition| rule.unless.contains(condition))
}
