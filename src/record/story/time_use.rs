//! Where a pilot's time went.

use std::collections::BTreeMap;

use super::{is_attack, nearest_attack};
use crate::geo::TICKS_PER_S;
use crate::record::{Reasons, Trace};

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
    /// In words, what blocked the nearest attack while the pilot was held. Several can at once.
    pub by_condition: Vec<Spent>,
}

pub fn time_use(trace: &Trace, seat: usize) -> TimeUse {
    let (mut causes, mut conditions, mut total_s) = (BTreeMap::new(), BTreeMap::new(), 0);

    for Reasons { as_of: tick, reasoning, hindrance } in
        trace.each_reasons(seat, TICKS_PER_S, is_attack)
    {
        let Some(reasoning) = reasoning else { break };
        let occupant = trace.occupant(seat, tick);
        let cause = match (hindrance, &reasoning.intention) {
            _ if occupant == Occupant::Human => ("was flown by a person".into(), false),
            (_, Some(intention)) if trace.program_adopted(seat, tick) => {
                (format!("its program adopted: {}", intention.replace('_', " ")), false)
            }
            _ if occupant == Occupant::Program => ("was flown by a program".into(), false),
            (Some(hindrance), _) => (hindrance, true),
            (None, Some(intention)) => {
                (format!("intended: {}", intention.replace('_', " ")), false)
            }
            (None, None) => ("had no intention".into(), false),
        };
        if cause.1 {
            let states = nearest_attack(&reasoning).into_iter().flat_map(|it| &it.states);
            let words = states.map(ToString::to_string);
            let nothing = reasoning.contacts.is_empty().then(|| "no contact".into());
            for words in words.chain(nothing) {
                *conditions.entry((words, true)).or_default() += 1;
            }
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
