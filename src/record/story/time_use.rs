//! Where a pilot's time went.

use std::collections::BTreeMap;

use super::nearest_attack;
use crate::geo::Tick;
use crate::record::Trace;
use crate::seat::Occupant;

pub struct Spent {
    pub on: String,
    pub seconds: u32,
    /// Something kept the pilot from attacking.
    pub held: bool,
}

/// Longest first.
pub struct TimeUse {
    pub total_s: u32,
    /// Each second counts once.
    pub by_cause: Vec<Spent>,
    /// The conditions that blocked the nearest attack while the pilot was held. Several can at once.
    pub by_condition: Vec<Spent>,
}

pub fn time_use(trace: &Trace, seat: usize) -> TimeUse {
    let (mut causes, mut conditions, mut total_s) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (time_s, thought) in trace.thoughts(seat) {
        let Some(reasoning) = thought.reasoning else { break };
        let by_hand = trace.occupant(seat, Tick::from_seconds(time_s)) == Occupant::Human;
        let cause = match (thought.hindrance, &reasoning.intention) {
            _ if by_hand => ("was flown by a person".into(), false),
            (Some(hindrance), _) => (hindrance, true),
            (None, Some(intention)) => {
                (format!("intended: {}", intention.replace('_', " ")), false)
            }
            (None, None) => ("had no intention".into(), false),
        };
        if cause.1 {
            let nothing = ["(no contact)".to_string()];
            let blocking = match nearest_attack(&reasoning) {
                Some(blocked) => &blocked.by[..],
                None => &nothing[..usize::from(reasoning.contacts.is_empty())],
            };
            blocking
                .iter()
                .for_each(|name| *conditions.entry((name.clone(), true)).or_default() += 1);
        }
        *causes.entry(cause).or_default() += 1;
        total_s += 1;
    }
    TimeUse { total_s, by_cause: longest_first(causes), by_condition: longest_first(conditions) }
}

fn longest_first(totals: BTreeMap<(String, bool), u32>) -> Vec<Spent> {
    let mut spent: Vec<_> =
        totals.into_iter().map(|((on, held), seconds)| Spent { on, seconds, held }).collect();
    spent.sort_by_key(|spent| std::cmp::Reverse(spent.seconds));
    spent
}
