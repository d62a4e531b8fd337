//! The few contacts that bear on what an agent does.

use super::conditions::{details, fails, has_figures};
use super::misses::{Miss, looks_civilian};
use crate::seat::{ContactOptions, Reasoning};

const MOST_CONTACTS: usize = 4;
const MOST_THREATS: usize = 2;
/// Further from the target than this, it is not what keeps the bombs off.
const BYSTANDER_M: f64 = 1_000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// As `ContactOptions` labels it.
    pub contact: String,
    /// Why it matters.
    pub roles: Vec<String>,
    pub affords: Vec<String>,
    /// The blocked step that comes nearest, as "not attack: not cleared".
    pub blocked: Option<String>,
}

impl Mention {
    /// Such as "#3 red tank (attended to)".
    pub fn heading(&self) -> String {
        format!("{} ({})", self.contact, self.roles.join("; "))
    }
}

/// `misses` is empty if no step of its task is in question.
pub fn mentions(reasoning: &Reasoning, misses: &[Miss]) -> Vec<Mention> {
    let contacts = reasoning.contacts.iter();
    let attended = contacts.clone().find(|one| Some(&one.contact) == reasoning.towards.as_ref());
    let mut found = Vec::from_iter(attended.map(|one| (one, "attended to".to_string())));
    if let Some((miss, target)) = misses.iter().find_map(|miss| Some((miss, miss.contact?))) {
        let tests_brief = contacts.clone().any(|one| has_failed(one, "briefed"));
        let role = if tests_brief { "fits the JTAC's brief" } else { "nearest to its task" };
        found.push((target, role.into()));
        found.extend(bystanders(reasoning, miss, target));
    }
    let mut threats: Vec<_> = contacts.filter_map(|one| Some((one, threat(one)?))).collect();
    // The nearest first. The range is known only in words, as their first figure.
    let range_m =
        |role: &str| role.split(' ').find_map(|word| word.parse().ok()).unwrap_or(u32::MAX);
    threats.sort_by_key(|(one, role)| (has_failed(one, "threatens_me"), range_m(role)));
    found.extend(threats.into_iter().take(MOST_THREATS));

    let mut mentions: Vec<Mention> = Vec::new();
    for (contact, role) in found {
        if let Some(earlier) = mentions.iter_mut().find(|it| it.contact == contact.contact) {
            earlier.roles.push(role);
            continue;
        }
        let miss = misses.iter().find(|miss| miss.label() == Some(&contact.contact));
        // More would only crowd out the rest.
        let miss = miss.filter(|_| mentions.len() < 2);
        mentions.push(Mention {
            contact: contact.contact.clone(),
            roles: vec![role],
            affords: contact.options.affords.iter().filter(|it| *it != "ignore").cloned().collect(),
            blocked: miss
                .map(|miss| format!("not {}: {}", miss.affordance, details(&miss.failures))),
        });
    }
    mentions.truncate(MOST_CONTACTS);
    mentions
}

fn has_failed(contact: &ContactOptions, condition: &str) -> bool {
    contact.options.blocked.iter().any(|blocked| fails(blocked, condition))
}

/// The graph says how near civilians or friendlies will be, but not which, so the nearest is given.
fn bystanders<'a>(
    reasoning: &'a Reasoning,
    miss: &Miss,
    target: &ContactOptions,
) -> impl Iterator<Item = (&'a ContactOptions, String)> {
    let kinds = [
        ("clear_of_civilians", true, "civilian"),
        ("clear_of_friendlies", false, "friendly or unidentified unit"),
    ];
    kinds.into_iter().filter_map(move |(condition, is_civilian, noun)| {
        miss.failures.iter().find(|failure| failure.condition == condition)?;
        let is_protected = |one: &&ContactOptions| {
            has_failed(one, "hostile")
                && !has_failed(one, "not destroyed")
                && looks_civilian(one) == is_civilian
        };
        let others = reasoning.contacts.iter().filter(is_protected);
        let others = others.map(|one| (one, (one.position_m - target.position_m).norm()));
        let (nearest, apart_m) = others.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (apart_m < BYSTANDER_M)
            .then(|| (nearest, format!("the nearest {noun}, now {apart_m:.0} m from the target")))
    })
}

fn threat(contact: &ContactOptions) -> Option<String> {
    if contact.options.affords.iter().any(|it| it == "avoid_threat") {
        return Some("a threat, within reach".into());
    }
    let mut rules = contact.options.blocked.iter();
    let far = rules.find(|blocked| blocked.by == ["threatens_me"])?;
    let range = far.details.iter().find(|it| has_figures(it)).map(|it| format!(": {it}"));
    Some(format!("a threat, out of reach{}", range.unwrap_or_default()))
}
