//! All that can be said of a set of rules, as data. A graph is then kept as numbers, and is put
//! into words only when somebody reads it.

use smol_str::SmolStr;

use super::{Block, Cause, Condition, Edge, Rule, Vocabulary};

/// What is so when a condition holds, and when it fails.
pub struct Phrase {
    holds: SmolStr,
    fails: SmolStr,
    gauge: Option<Gauge>,
}

impl Phrase {
    pub fn new(holds: impl Into<SmolStr>, fails: impl Into<SmolStr>) -> Self {
        Self { holds: holds.into(), fails: fails.into(), gauge: None }
    }

    /// Measured, as in "civilian at 90 m, limit 150 m".
    pub fn measuring(self, what: &str, unit: &str) -> Self {
        self.gauged(Gauge::new(&format!("{what} {{value}} {unit}, limit {{limit}} {unit}"), 0))
    }

    /// Measured from 0 to 1, as in "fear 0.20, limit 0.50".
    pub fn rating(self, what: &str) -> Self {
        self.gauged(Gauge::new(&format!("{what} {{value}}, limit {{limit}}"), 2))
    }

    pub fn gauged(self, gauge: Gauge) -> Self {
        Self { gauge: Some(gauge), ..self }
    }
}

/// How a measured value is told.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// It has `{value}` and `{limit}` in it.
    pub template: SmolStr,
    pub decimals: u8,
    /// From what was measured to the template's unit.
    pub factor: f64,
}

impl Gauge {
    pub fn new(template: &str, decimals: u8) -> Self {
        Self { template: template.into(), decimals, factor: 1.0 }
    }

    pub fn tell(&self, Reading { steps, limit }: Reading) -> String {
        let figure = |number: f64| format!("{number:.0$}", self.decimals.into());
        let (value, limit) = (f64::from(steps) / self.steps_a_unit(), f64::from(limit));
        let words = self.template.replacen("{value}", &figure(value), 1);
        words.replacen("{limit}", &figure(limit * self.factor), 1)
    }

    fn steps_a_unit(&self) -> f64 {
        (0..self.decimals).fold(1.0, |steps, _| steps * 10.0)
    }
}

/// A value, to no more than the precision that it is told with, and its limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Of the last decimal place.
    pub steps: i32,
    pub limit: f32,
}

/// One thing that can block a rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Hurdle {
    /// The condition as the rules file names it, after "not" if it must not hold.
    pub name: SmolStr,
    /// What is so when it blocks, with no figures.
    pub state: SmolStr,
    pub gauge: Option<Gauge>,
}

impl Hurdle {
    pub fn tell(&self, reading: Option<Reading>) -> String {
        let measured = self.gauge.as_ref().zip(reading);
        measured.map_or_else(|| self.state.to_string(), |(gauge, reading)| gauge.tell(reading))
    }
}

/// One thing that can be found of one rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub rule: u32,
    pub affordance: SmolStr,
    /// `None` says that the rule is afforded.
    pub hurdle: Option<Hurdle>,
}

/// A line that is true of one subject now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// An index into the wording's lines.
    pub line: u32,
    pub reading: Option<Reading>,
}

#[derive(Debug)]
pub struct Wording {
    pub lines: Vec<Line>,
    /// For each rule, where its lines start, and where those of its `unless` do.
    starts: Vec<(u32, u32)>,
}

/// A rule's lines start with "afforded" and four hurdles that any rule has.
const FIRST_NEED: u32 = 5;

impl Wording {
    pub(super) fn new<V: Vocabulary>(rules: &[Rule<V>]) -> Self {
        let (mut lines, mut starts) = (Vec::new(), Vec::new());
        for (index, rule) in (0..).zip(rules) {
            let start = lines.len() as u32;
            starts.push((start, start + FIRST_NEED + rule.needs.len() as u32));
            let hurdles = [None].into_iter().chain(hurdles(rule).map(Some));
            let line = |hurdle| Line { rule: index, affordance: rule.name.clone(), hurdle };
            lines.extend(hurdles.map(line));
        }
        Self { lines, starts }
    }

    /// Adds one for each of the edge's blocks, or else the one that says it is afforded.
    pub fn find(&self, edge: &Edge, blocks: &[Block], findings: &mut Vec<Finding>) {
        let (start, first_unless) = self.starts[edge.rule];
        findings.extend(blocks.is_empty().then_some(Finding { line: start, reading: None }));
        findings.extend(blocks.iter().map(|block| {
            let line = match block.cause {
                Cause::Role => start + 1,
                Cause::Intention => start + 2,
                Cause::Signal => start + 3,
                Cause::Resting => start + 4,
                Cause::Needs(index) => start + FIRST_NEED + u32::from(index),
                Cause::Unless(index) => first_unless + u32::from(index),
            };
            let reading = block.measure.and_then(|measure| {
                let gauge = self.lines[line as usize].hurdle.as_ref()?.gauge.as_ref()?;
                let steps = f64::from(measure.value) * gauge.factor * gauge.steps_a_unit();
                Some(Reading { steps: steps.round_ties_even() as i32, limit: measure.limit })
            });
            Finding { line, reading }
        }));
    }
}

fn hurdles<V: Vocabulary>(rule: &Rule<V>) -> impl Iterator<Item = Hurdle> {
    let signal = rule.on_signal.as_deref().unwrap_or_default().replace('_', " ");
    let general = [
        ("role", format!("only as {}", rule.roles.join(" or "))),
        ("intention", format!("only while intending {}", rule.intentions.join(" or "))),
        ("signal", format!("only on the signal \"{signal}\"")),
        ("rest", format!("carried out in the last {} s", rule.rest_s)),
    ]
    .map(|(name, state)| Hurdle { name: name.into(), state: state.into(), gauge: None });
    let needed = |condition: &Condition<V>| {
        let Phrase { fails, gauge, .. } = condition.phrase();
        Hurdle { name: condition.name().into(), state: fails, gauge }
    };
    let barred = |condition: &Condition<V>| {
        let Phrase { holds, gauge, .. } = condition.phrase();
        Hurdle { name: format!("not {}", condition.name()).into(), state: holds, gauge }
    };
    general.into_iter().chain(rule.needs.iter().map(needed)).chain(rule.unless.iter().map(barred))
}
