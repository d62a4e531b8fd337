//! Decide: keeps an intention until something better is afforded or it no longer is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::play::PlaceInSteps;
use super::{
    Cause, Edge, Graph, Judge, Mood, Parameters, Rule, Rules, Step, Subject, Vocabulary, Wording,
};

/// `[mind]` in `assets/models.toml` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MindModel {
    pub order_s: f64,
    pub interruption_s: f64,
    pub learning_share: f64,
    pub speaking_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Intention {
    /// An index into the rules.
    pub rule: usize,
    pub subject: Subject,
    pub since_s: f64,
}

/// What one agent has made of one rule.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Habit {
    leaning: f64,
    learned: f64,
    rests_until_s: f64,
}

#[derive(Debug, Serialize)]
#[serde(bound = "")]
pub struct Mind<V: Vocabulary> {
    #[serde(skip)]
    rules: Arc<Rules<V>>,
    #[serde(skip)]
    model: MindModel,
    #[serde(skip)]
    graph: Graph,
    intention: Option<Intention>,
    /// A persistent rule that has just been displaced, and when.
    interrupted: Option<(usize, f64)>,
    /// Adopted on someone's word, so priority does not displace it.
    told: bool,
    progress: PlaceInSteps,
    mood: Mood,
    /// One for each rule.
    habits: Vec<Habit>,
}

impl<V: Vocabulary> Clone for Mind<V> {
    fn clone(&self) -> Self {
        let (rules, graph) = (Arc::clone(&self.rules), self.graph.clone());
        Self { rules, graph, habits: self.habits.clone(), ..*self }
    }
}

impl<V: Vocabulary> Mind<V> {
    pub fn new(rules: Arc<Rules<V>>, model: MindModel) -> Self {
        Self {
            habits: vec![Habit::default(); rules.all().len()],
            rules,
            model,
            graph: Graph::default(),
            intention: None,
            interrupted: None,
            told: false,
            progress: PlaceInSteps::default(),
            mood: Mood::default(),
        }
    }

    pub fn wording(&self) -> &Arc<Wording> {
        self.rules.wording()
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn intention(&self) -> Option<Intention> {
        self.intention
    }

    pub fn rule(&self, index: usize) -> &Rule<V> {
        &self.rules.all()[index]
    }

    pub fn intended_rule(&self) -> Option<&Rule<V>> {
        self.intention.map(|intention| self.rule(intention.rule))
    }

    pub fn plan(&self) -> Option<V::Plan> {
        self.step().map(|step| step.plan).or(self.intended_rule()?.plan)
    }

    /// The file's, under those of each rule in turn.
    pub fn parameters(&self, rules: impl Iterator<Item = usize>) -> V::Parameters {
        rules.fold(self.rules.parameters(), |under, rule| self.rule(rule).with.over(under))
    }

    /// Its place in a team's plan, counted from 0, and how many steps there are.
    pub fn place_in_plan(&self) -> Option<(usize, usize)> {
        self.step().and(Some((self.progress.step, self.intended_rule()?.steps.len())))
    }

    pub fn step(&self) -> Option<&Step<V>> {
        self.intended_rule()?.steps.get(self.progress.step)
    }

    /// The signal that it should give now.
    pub fn signal_due(&self, signalled_s: impl Fn(&str) -> Option<f64>) -> Option<&SmolStr> {
        self.progress.owed(self.step()?, signalled_s)
    }

    /// A rule's priority, as this agent's mood, liking and experience move it.
    pub fn utility(&self, index: usize) -> f64 {
        let (rule, habit) = (self.rule(index), &self.habits[index]);
        let is_held = self.intention.is_some_and(|held| held.rule == index)
            || self.interrupted.is_some_and(|(displaced, _)| displaced == index);
        f64::from(rule.priority)
            + rule.fear * self.mood.fear
            + rule.morale * self.mood.morale
            + habit.leaning
            + habit.learned
            + if is_held { rule.persistence } else { 0.0 }
    }

    /// Sets its liking for each affordance that has a spread, from a draw between -1 and 1.
    pub fn lean(&mut self, mut draw: impl FnMut(&str) -> f64) {
        let each = self.rules.all().iter().zip(&mut self.habits);
        for (rule, habit) in each.filter(|(rule, _)| rule.spread != 0.0) {
            habit.leaning = rule.spread * draw(&rule.name);
        }
    }

    /// Success raises the utility of the rules that brought it, by up to `most` in all.
    pub fn reinforce(&mut self, succeeded: impl Fn(&Rule<V>) -> bool, most: f64) {
        let each = self.rules.all().iter().zip(&mut self.habits);
        for (_, habit) in each.filter(|(rule, _)| succeeded(rule)) {
            habit.learned += self.model.learning_share * (most - habit.learned);
        }
    }

    /// Orients and decides. Returns whether a new intention was adopted.
    pub fn think(&mut self, judge: &impl Judge<V>, time_s: f64) -> bool {
        self.take_stock(judge, time_s);
        self.orient(judge, time_s);
        self.decide(time_s)
    }

    /// Decides as `think` does, but keeps no reasons, which is far cheaper. `orient` finds them.
    pub fn react(&mut self, judge: &impl Judge<V>, time_s: f64) -> bool {
        self.take_stock(judge, time_s);
        let mut graph = std::mem::take(&mut self.graph);
        let barred = |index| self.bar(index, judge, time_s);
        graph.find_afforded(&self.rules, judge, self.intending(), barred);
        self.graph = graph;
        self.decide(time_s)
    }

    /// Works out the whole graph, and decides nothing.
    pub fn orient(&mut self, judge: &impl Judge<V>, time_s: f64) {
        let mut graph = std::mem::take(&mut self.graph);
        let barred = |index| self.bar(index, judge, time_s);
        graph.orient(&self.rules, judge, self.intending(), barred);
        self.graph = graph;
    }

    pub fn knows(&self, affordance: &str) -> bool {
        self.rules.all().iter().any(|rule| rule.name == affordance)
    }

    fn intending(&self) -> Option<&str> {
        self.intended_rule().map(|rule| rule.name.as_str())
    }

    fn take_stock(&mut self, judge: &impl Judge<V>, time_s: f64) {
        self.mood = judge.mood();
        self.interrupted.take_if(|(_, since_s)| time_s - *since_s > self.model.interruption_s);
        self.follow_steps(judge, time_s);
    }

    /// What blocks a rule in the agent's own history.
    fn bar(&self, index: usize, judge: &impl Judge<V>, time_s: f64) -> Option<Cause> {
        let rule = self.rule(index);
        let is_held = self.intention.is_some_and(|held| held.rule == index);
        let not_given =
            |signal: &SmolStr| judge.signalled_s(signal) < Some(time_s - self.model.order_s);
        if rule.rest_s > 0.0 && time_s < self.habits[index].rests_until_s {
            Some(Cause::Resting)
        } else {
            (!is_held && rule.on_signal.as_ref().is_some_and(not_given)).then_some(Cause::Signal)
        }
    }

    /// Direct perception: decides on a graph that something else oriented with the same rules.
    pub fn perceive(&mut self, graph: &Graph, time_s: f64) -> bool {
        self.graph.copy_afforded(graph);
        self.decide(time_s)
    }

    fn decide(&mut self, time_s: f64) -> bool {
        let held = self.intention.and_then(|held| {
            self.adoptable().find(|edge| edge.rule == held.rule && edge.subject == held.subject)
        });
        let (best, held_rank) = (self.best(|_| true), held.map_or(0, |edge| edge.rank));
        let held = held.and(self.intention);
        let is_outranked = |held: Intention, best: &Edge| {
            (held.rule == best.rule && best.rank < held_rank)
                || self.utility(held.rule) < self.utility(best.rule)
        };
        if let (Some(held), Some(best)) = (held, best)
            && (self.told || !is_outranked(held, best))
        {
            return false;
        }
        self.intention = best.map(|edge| edge.adopted(time_s));
        if let Some(held) = held.filter(|held| self.rule(held.rule).persistence != 0.0) {
            self.interrupted = Some((held.rule, time_s));
        }
        (self.told, self.progress) = (false, PlaceInSteps::starting(time_s));
        self.intention.is_some()
    }

    fn follow_steps(&mut self, judge: &impl Judge<V>, time_s: f64) {
        let Some(held) = self.intention else { return };
        let rule = &self.rules.all()[held.rule];
        let Some(step) = rule.steps.get(self.progress.step) else { return };
        self.progress.advance(step, judge, time_s, self.model.speaking_s);
        if self.progress.step == rule.steps.len() {
            self.habits[held.rule].rests_until_s = time_s + rule.rest_s;
            self.intention = None;
        }
    }

    /// Takes up the named affordance for as long as it is afforded. Returns whether it is now.
    pub fn adopt(&mut self, affordance: &str, time_s: f64) -> bool {
        self.obey(self.best(|rule| rule.name == affordance).map(|edge| edge.adopted(time_s)))
    }

    /// As `adopt`, but towards that subject and no other.
    pub fn adopt_towards(&mut self, affordance: &str, subject: Subject, time_s: f64) -> bool {
        let wanted =
            |edge: &&Edge| edge.subject == subject && self.rule(edge.rule).name == affordance;
        let order = self.adoptable().find(wanted).map(|edge| edge.adopted(time_s));
        self.obey(order)
    }

    fn obey(&mut self, order: Option<Intention>) -> bool {
        let Some(order) = order else { return false };
        // A program may repeat its order at every turn, and must still get past the first step.
        if self
            .intention
            .is_none_or(|held| (held.rule, held.subject) != (order.rule, order.subject))
        {
            self.progress = PlaceInSteps::starting(order.since_s);
        }
        (self.intention, self.told) = (Some(order), true);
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
    pub fn best(&self, wanted: impl Fn(&Rule<V>) -> bool) -> Option<&Edge> {
        // Staying with one contact from plan to plan matters more than a slightly cheaper one.
        let attended = self.intention.map(|held| held.subject);
        let is_new = |edge: &Edge| Some(edge.subject) != attended;
        self.adoptable().filter(|edge| wanted(self.rule(edge.rule))).min_by(|left, right| {
            (self.utility(right.rule).total_cmp(&self.utility(left.rule)))
                .then(left.rank.cmp(&right.rank))
                .then(is_new(left).cmp(&is_new(right)))
                .then(left.cost.total_cmp(&right.cost))
        })
    }

    pub fn adoptable(&self) -> impl Iterator<Item = &Edge> {
        let edges = self.graph.edges().iter();
        edges.filter(|edge| edge.is_afforded() && self.rule(edge.rule).can_be_adopted())
    }
}

impl Edge {
    fn adopted(&self, time_s: f64) -> Intention {
        Intention { rule: self.rule, subject: self.subject, since_s: time_s }
    }
}
