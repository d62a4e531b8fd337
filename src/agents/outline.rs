//! A cheap way to tell that an agent's reasons have changed, without putting them into words.

use super::Agent;
use crate::affordance::{Cause, Mind, Subject, Vocabulary};

impl Agent {
    /// A hash of its intention, and of what is afforded and what blocks the rest. The values that
    /// were measured are left out.
    pub fn outline(&self) -> u64 {
        match self {
            Self::Pilot(agent) => outline(&agent.mind),
            Self::Jtac(agent) => outline(&agent.mind),
            Self::Agency(agent) => outline(&agent.mind),
            Self::Crew(agent) => outline(&agent.mind),
        }
    }
}

fn outline<V: Vocabulary>(mind: &Mind<V>) -> u64 {
    const FNV_PRIME: u64 = 0x0100_0000_01b3;
    let mut hash = 1u64;
    let mut add = |number: u64| hash = (hash ^ number).wrapping_mul(FNV_PRIME);
    let choice = |subject, rule: usize| match subject {
        Subject::Own => rule as u64,
        Subject::Contact(number) => (u64::from(number) + 1) << 16 | rule as u64,
    };
    add(mind.intention().map_or(u64::MAX, |intention| choice(intention.subject, intention.rule)));
    for edge in mind.graph().edges() {
        add(choice(edge.subject, edge.rule));
        for block in mind.graph().blocks(edge) {
            add(match block.cause {
                Cause::Role => 0x100,
                Cause::Intention => 0x200,
                Cause::Signal => 0x500,
                Cause::Resting => 0x600,
                Cause::Needs(index) => 0x300 | u64::from(index),
                Cause::Unless(index) => 0x400 | u64::from(index),
            });
        }
    }
    hash
}
