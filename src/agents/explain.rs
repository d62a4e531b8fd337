//! Puts an affordance graph into words.

use crate::affordance::{Condition, Edge, Mind, Subject};
use crate::geo::Vec3;
use crate::seat::{Awareness, Blocked, ContactOptions, Options, Seen, Utility};

pub fn label(number: u32, seen: &Seen) -> String {
    format!("#{number} {}", seen.label())
}

/// What the agent's own situation affords, and what each contact does.
pub fn options<'a, C: Condition>(
    mind: &Mind<C>,
    contact: impl Fn(u32) -> Option<(&'a Seen, Vec3, Awareness)>,
) -> (Options, Vec<ContactOptions>) {
    let (mut own, mut contacts) = (Options::default(), Vec::new());
    for edges in mind.graph().edges().chunk_by(|a, b| a.subject == b.subject) {
        let options = of_subject(mind, edges);
        match edges[0].subject {
            Subject::Own => own = options,
            Subject::Contact(number) => {
                contacts.extend(contact(number).map(|(seen, position_m, level)| ContactOptions {
                    contact: label(number, seen),
                    stage: seen.stage(),
                    level,
                    position_m,
                    options,
                }))
            }
        }
    }
    (own, contacts)
}

/// One for each affordance that could be adopted now, highest first.
pub fn utilities<C: Condition>(mind: &Mind<C>) -> Vec<Utility> {
    let edges = mind.graph().edges().iter().filter(|edge| edge.is_afforded());
    let mut rules: Vec<usize> =
        edges.map(|edge| edge.rule).filter(|&rule| mind.rule(rule).can_be_adopted()).collect();
    rules.sort_by(|&a, &b| mind.utility(b).total_cmp(&mind.utility(a)));
    let mut utilities: Vec<Utility> = Vec::new();
    for rule in rules {
        let name = &mind.rule(rule).name;
        if utilities.iter().all(|earlier| earlier.affordance != *name) {
            let utility = (10.0 * mind.utility(rule)).round() / 10.0;
            utilities.push(Utility { affordance: name.to_string(), utility });
        }
    }
    utilities
}

/// Where rules are alternatives, the one that came nearest speaks for them all.
fn of_subject<C: Condition>(mind: &Mind<C>, edges: &[Edge]) -> Options {
    let (graph, mut options) = (mind.graph(), Options::default());
    for edge in edges {
        let rule = mind.rule(edge.rule);
        let alternatives = edges.iter().filter(|other| mind.rule(other.rule).name == rule.name);
        if alternatives.min_by_key(|other| graph.blocks(other).len()) != Some(edge) {
            continue;
        }
        let (affordance, blocks) = (rule.name.to_string(), graph.blocks(edge).iter());
        if edge.is_afforded() {
            options.affords.push(affordance);
        } else {
            let (by, details) = blocks.map(|block| (block.name(rule), block.detail(rule))).unzip();
            options.blocked.push(Blocked { affordance, by, details });
        }
    }
    options
}
