//! Takes down what an agent has in mind.

use crate::affordance::{Finding, Mind, Subject, Vocabulary};
use crate::geo::Vec3;
use crate::seat::{Appraisal, Awareness, Seen, Utility};

/// What the rules make of the agent's own situation, and of each contact.
pub fn findings<'a, V: Vocabulary>(
    mind: &Mind<V>,
    contact: impl Fn(u32) -> Option<(&'a Seen, Vec3, Awareness)>,
) -> (Vec<Finding>, Vec<Appraisal>) {
    let (graph, wording) = (mind.graph(), mind.wording());
    let (mut own, mut contacts) = (Vec::new(), Vec::new());
    for edges in graph.edges().chunk_by(|a, b| a.subject == b.subject) {
        let mut findings =
            Vec::with_capacity(edges.iter().map(|edge| graph.blocks(edge).len().max(1)).sum());
        edges.iter().for_each(|edge| wording.find(edge, graph.blocks(edge), &mut findings));
        match edges[0].subject {
            Subject::Own => own = findings,
            Subject::Contact(number) => {
                contacts.extend(contact(number).map(|(seen, position_m, level)| Appraisal {
                    number,
                    seen: seen.clone(),
                    level,
                    position_m,
                    findings,
                }));
            }
        }
    }
    (own, contacts)
}

/// One for each affordance that could be adopted now, highest first.
pub fn utilities<V: Vocabulary>(mind: &Mind<V>) -> Vec<Utility> {
    let edges = mind.graph().edges().iter().filter(|edge| edge.is_afforded());
    let mut rules: Vec<usize> =
        edges.map(|edge| edge.rule).filter(|&rule| mind.rule(rule).can_be_adopted()).collect();
    rules.sort_by(|&a, &b| mind.utility(b).total_cmp(&mind.utility(a)));
    let mut utilities: Vec<Utility> = Vec::new();
    for rule in rules {
        let name = &mind.rule(rule).name;
        if utilities.iter().all(|earlier| earlier.affordance != *name) {
            let utility = (10.0 * mind.utility(rule)).round() / 10.0;
            utilities.push(Utility { affordance: name.clone(), utility });
        }
    }
    utilities
}
