//! Decide: keeps an intention until something better is afforded or it no longer is.

use std::sync::Arc;

use serde::Serialize;

use super::{Condition, Edge, Graph, Judge, Rule, Rules, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Intention {
    /// An index into the rules.
    pub rule: usize,
    pub subject: Subject,
    pub since_s: f64,
}

#[derive(Debug, Serialize)]
#[serde(bound = "")]
pub struct Mind<C: Condition> {
    #[serde(skip)]
    rules: Arc<Rules<C>>,
    #[serde(skip)]
    graph: Graph,
    intention: Option<Intention>,
    /// Adopted on someone's word, so priority does not displace it.
    told: bool,
}

impl<C: Condition> Clone for Mind<C> {
    fn clone(&self) -> Self {
        Self { rules: Arc::clone(&self.rules), graph: self.graph.clone(), ..*self }
    }
}

impl<C: Condition> Mind<C> {
    pub fn new(rules: Arc<Rules<C>>) -> Self {
        Self { rules, graph: Graph::default(), intention: None, told: false }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn intention(&self) -> Option<Intention> {
        self.intention
    }

    pub fn rule(&self, index: usize) -> &Rule<C> {
        &self.rules.all()[index]
    }

    pub fn intended_rule(&self) -> Option<&Rule<C>> {
        self.intention.map(|intention| self.rule(intention.rule))
    }

    pub fn plan(&self) -> Option<C::Plan> {
        self.intended_rule()?.plan
    }

    /// Orients and decides. Returns whether a new intention was adopted.
    pub fn think(&mut self, judge: &impl Judge<C>, time_s: f64) -> bool {
        let intending = self.intention.map(|held| self.rules.all()[held.rule].name.as_str());
        self.graph.orient(&self.rules, judge, intending);
        self.decide(time_s)
    }

    /// Direct perception: decides on a graph that something else oriented with the same rules.
    pub fn perceive(&mut self, graph: &Graph, time_s: f64) -> bool {
        self.graph.copy_afforded(graph);
        self.decide(time_s)
    }

    fn decide(&mut self, time_s: f64) -> bool {
        let held = self.intention.filter(|held| {
            self.adoptable().any(|edge| edge.rule == held.rule && edge.subject == held.subject)
        });
        let best = self.best(|_| true);
        let priority = |rule| self.rule(rule).priority;
        if let (Some(held), Some(best)) = (held, best)
            && (self.told || priority(held.rule) >= priority(best.rule))
        {
            return false;
        }
        self.intention = best.map(|edge| edge.adopted(time_s));
        self.told = false;
        self.intention.is_some()
    }

    /// Takes up the named affordance for as long as it is afforded. Returns whether it is now.
    pub fn adopt(&mut self, affordance: &str, time_s: f64) -> bool {
        let Some(edge) = self.best(|rule| rule.name == affordance) else { return false };
        self.intention = Some(edge.adopted(time_s));
        self.told = true;
        true
    }

    /// As `adopt`, but towards that subject and no other.
    pub fn adopt_towards(&mut self, affordance: &str, subject: Subject, time_s: f64) -> bool {
        let wanted =
            |edge: &&Edge| edge.subject == subject && self.rule(edge.rule).name == affordance;
        let Some(edge) = self.adoptable().find(wanted) else { return false };
        self.intention = Some(edge.adopted(time_s));
        self.told = true;
        true
    }

    /// Whether its intention is one that it was told to adopt.
    pub fn is_told(&self) -> bool {
        self.told
    }

    /// From its next thought it decides for itself again.
    pub fn set_free(&mut self) {
        self.told = false;
    }

    /// The afforded edge that would be adopted if only the `wanted` rules counted.
    pub fn best(&self, wanted: impl Fn(&Rule<C>) -> bool) -> Option<&Edge> {
        // Staying with one contact from plan to plan matters more than a slightly cheaper one.
        let attended = self.intention.map(|held| held.subject);
        let order = |edge: &Edge| {
            (-i64::from(self.rule(edge.rule).priority), Some(edge.subject) != attended)
        };
        self.adoptable().filter(|edge| wanted(self.rule(edge.rule))).min_by(|left, right| {
            order(left).cmp(&order(right)).then(left.cost.total_cmp(&right.cost))
        })
    }

    fn adoptable(&self) -> impl Iterator<Item = &Edge> {
        let edges = self.graph.edges().iter();
        edges.filter(|edge| edge.is_afforded() && self.rule(edge.rule).plan.is_some())
    }
}

impl Edge {
    fn adopted(&self, time_s: f64) -> Intention {
        Intention { rule: self.rule, subject: self.subject, since_s: time_s }
    }
}
