//! Orient: for each subject and rule, afforded or blocked, and by what.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Condition, Mood, Rule, Rules, Scope, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    Own,
    /// By the agent's own number for it.
    Contact(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub value: f32,
    pub limit: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub holds: bool,
    /// Not finite if there is none. Copying an `Option` here stalls the hottest loop of a mission.
    value: f32,
    limit: f32,
}

impl Verdict {
    pub fn at_least(value: f64, limit: f64) -> Self {
        Self::measured(value >= limit, value, limit)
    }

    pub fn at_most(value: f64, limit: f64) -> Self {
        Self::measured(value <= limit, value, limit)
    }

    fn measured(holds: bool, value: f64, limit: f64) -> Self {
        Self { holds, value: value as f32, limit: limit as f32 }
    }

    fn block(self, cause: Cause) -> Block {
        let Self { value, limit, .. } = self;
        Block { cause, measure: value.is_finite().then_some(Measure { value, limit }) }
    }
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        Self::measured(holds, f64::NAN, 0.0)
    }
}

/// An agent's beliefs, as the engine asks about them.
pub trait Judge<V: Vocabulary> {
    /// What conditions need to know of one contact, worked out once for all the rules.
    type Contact;

    /// Whether the rule at this index is worth evaluating. One that is not gets no edge.
    fn is_relevant(&self, _rule: usize, _contact: Option<&Self::Contact>) -> bool {
        true
    }

    fn role(&self) -> &'static str;
    /// Each contact's number, its cost and its facts. Among equals the cheapest is adopted.
    fn contacts(&self) -> impl Iterator<Item = (u32, f64, Self::Contact)>;
    fn judge_own(&self, condition: V::Own) -> Verdict;

    fn judge_contact(&self, condition: V::OfContact, contact: &Self::Contact) -> Verdict;

    fn judge_shared(&self, _condition: V::Shared, _contact: &Self::Contact) -> Verdict {
        false.into()
    }

    /// The lowest comes first.
    fn rank(&self, _rank: V::Rank, _contact: &Self::Contact) -> i32 {
        0
    }

    /// Rules that ask about a contact where there is none are refused when they are read.
    #[inline(always)]
    fn verdict(&self, condition: &Condition<V>, contact: Option<&Self::Contact>) -> Verdict {
        match (*condition, contact) {
            (Condition::Own(own), _) => self.judge_own(own),
            (Condition::OfContact(asked), Some(contact)) => self.judge_contact(asked, contact),
            (Condition::Shared(asked), Some(contact)) => self.judge_shared(asked, contact),
            (Condition::OfContact(_) | Condition::Shared(_), None) => false.into(),
        }
    }

    fn mood(&self) -> Mood {
        Mood::default()
    }

    /// When this signal was last given in the agent's team.
    fn signalled_s(&self, _signal: &str) -> Option<f64> {
        None
    }
}

/// Which part of a rule failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Role,
    Intention,
    Needs(u8),
    Unless(u8),
    Signal,
    Resting,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub cause: Cause,
    pub measure: Option<Measure>,
}

impl Block {
    pub fn condition<'a, V: Vocabulary>(&self, rule: &'a Rule<V>) -> Option<&'a Condition<V>> {
        match self.cause {
            Cause::Role | Cause::Intention | Cause::Signal | Cause::Resting => None,
            Cause::Needs(index) => rule.needs.get(usize::from(index)),
            Cause::Unless(index) => rule.unless.get(usize::from(index)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub subject: Subject,
    /// An index into the rules.
    pub rule: usize,
    /// By the rule's own order, which comes before the cost.
    pub rank: i32,
    pub cost: f64,
    blocks: Range<usize>,
}

impl Edge {
    pub fn is_afforded(&self) -> bool {
        self.blocks.is_empty()
    }
}

/// Its buffers are reused, so orienting allocates nothing once they have grown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    edges: Vec<Edge>,
    blocks: Vec<Block>,
    trials: u64,
}

impl Graph {
    /// Grouped by subject, and within that by priority.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// How many pairs of a rule and a subject it tried, afforded or not.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    pub fn blocks(&self, edge: &Edge) -> &[Block] {
        &self.blocks[edge.blocks.clone()]
    }

    /// Becomes the afforded edges of `other`.
    pub(super) fn copy_afforded(&mut self, other: &Self) {
        self.edges.clear();
        self.blocks.clear();
        self.trials = 0;
        let afforded = other.edges.iter().filter(|edge| edge.is_afforded());
        self.edges.extend(afforded.map(|edge| Edge { blocks: 0..0, ..edge.clone() }));
    }

    /// One edge for each rule and subject, for an agent that is `intending` the named affordance.
    /// `barred` gives what blocks a rule in the agent's own history, whatever the contact.
    pub(super) fn orient<V: Vocabulary, J: Judge<V>>(
        &mut self,
        rules: &Rules<V>,
        judge: &J,
        intending: Option<&str>,
        barred: impl Fn(usize) -> Option<Cause>,
    ) {
        self.edges.clear();
        self.blocks.clear();
        let role = judge.role();
        self.trials = each_trial(rules, judge, |edge, rule, contact| {
            let first = self.blocks.len();
            self.check_purpose(rule, role, intending);
            self.blocks.extend(barred(edge.rule).map(|cause| Block { cause, measure: None }));
            self.check_conditions(rule, judge, contact);
            self.edges.push(Edge { blocks: first..self.blocks.len(), ..edge });
        });
    }

    /// The afforded edges alone, each found by testing no more than it must.
    pub fn find_afforded<V: Vocabulary, J: Judge<V>>(
        &mut self,
        rules: &Rules<V>,
        judge: &J,
        intending: Option<&str>,
        barred: impl Fn(usize) -> Option<Cause>,
    ) {
        self.edges.clear();
        self.blocks.clear();
        let role = judge.role();
        self.trials = each_trial(rules, judge, |edge, rule, contact| {
            let holds = |condition| judge.verdict(condition, contact).holds;
            if rule.needs.iter().all(holds)
                && !rule.unless.iter().any(holds)
                && rule.serves_role(role)
                && rule.serves_intention(intending)
                && barred(edge.rule).is_none()
            {
                self.edges.push(edge);
            }
        });
    }

    fn check_purpose<V: Vocabulary>(
        &mut self,
        rule: &Rule<V>,
        role: &str,
        intending: Option<&str>,
    ) {
        if !rule.serves_role(role) {
            self.blocks.push(Block { cause: Cause::Role, measure: None });
        }
        if !rule.serves_intention(intending) {
            self.blocks.push(Block { cause: Cause::Intention, measure: None });
        }
    }

    fn check_conditions<V: Vocabulary, J: Judge<V>>(
        &mut self,
        rule: &Rule<V>,
        judge: &J,
        contact: Option<&J::Contact>,
    ) {
        for (index, condition) in (0..).zip(&rule.needs) {
            let verdict = judge.verdict(condition, contact);
            if !verdict.holds {
                self.blocks.push(verdict.block(Cause::Needs(index)));
            }
        }
        for (index, condition) in (0..).zip(&rule.unless) {
            let verdict = judge.verdict(condition, contact);
            if verdict.holds {
                self.blocks.push(verdict.block(Cause::Unless(index)));
            }
        }
    }
}

/// Offers each relevant rule for the agent itself and then for each contact, as an unblocked edge.
/// Returns how many it offered.
fn each_trial<V: Vocabulary, J: Judge<V>>(
    rules: &Rules<V>,
    judge: &J,
    mut try_one: impl FnMut(Edge, &Rule<V>, Option<&J::Contact>),
) -> u64 {
    let mut trials = 0;
    let mut try_all = |subject, cost, contact: Option<&J::Contact>| {
        let scope = if contact.is_some() { Scope::Contact } else { Scope::Own };
        for (index, rule) in rules.of(scope) {
            if judge.is_relevant(index, contact) {
                trials += 1;
                let rank = rule.rank.zip(contact).map_or(0, |(rank, it)| judge.rank(rank, it));
                try_one(Edge { subject, rule: index, rank, cost, blocks: 0..0 }, rule, contact);
            }
        }
    };
    try_all(Subject::Own, 0.0, None);
    for (number, cost, contact) in judge.contacts() {
        try_all(Subject::Contact(number), cost, Some(&contact));
    }
    trials
}
