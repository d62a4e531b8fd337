//! A team's shared plan: each member follows its own steps, and signals keep them together.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Condition, Judge, Vocabulary};

/// It ends when its signal comes, or its conditions hold, or its time is up.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Step<V: Vocabulary> {
    pub plan: V::Plan,
    /// The signal given as it begins.
    pub say: Option<SmolStr>,
    pub wait_for: Option<SmolStr>,
    #[serde(default)]
    pub until: Vec<Condition<V>>,
    /// Signals get lost, so every step has a limit.
    pub seconds: f64,
}

/// How far an agent has got through a rule's steps.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct PlaceInSteps {
    pub step: usize,
    began_s: f64,
    /// A signal that came during the step before still counts.
    listening_since_s: f64,
}

impl PlaceInSteps {
    pub fn starting(time_s: f64) -> Self {
        Self { step: 0, began_s: time_s, listening_since_s: time_s }
    }

    /// The signal of the present step, until it has been given.
    pub fn owed<'a, V: Vocabulary>(
        &self,
        step: &'a Step<V>,
        signalled_s: impl Fn(&str) -> Option<f64>,
    ) -> Option<&'a SmolStr> {
        step.say.as_ref().filter(|signal| signalled_s(signal) <= Some(self.began_s))
    }

    pub fn advance<V: Vocabulary>(
        &mut self,
        step: &Step<V>,
        judge: &impl Judge<V>,
        time_s: f64,
        speaking_s: f64,
    ) {
        let late_s = time_s - self.began_s - step.seconds;
        let heard = |signal: &SmolStr| judge.signalled_s(signal) >= Some(self.listening_since_s);
        let is_over = match self.owed(step, |signal| judge.signalled_s(signal)) {
            Some(_) => late_s >= speaking_s,
            None => {
                let holds = |condition| judge.verdict(condition, None).holds;
                late_s >= 0.0
                    || step.wait_for.as_ref().is_some_and(heard)
                    || (!step.until.is_empty() && step.until.iter().all(holds))
            }
        };
        if is_over {
            *self = Self { step: self.step + 1, began_s: time_s, listening_since_s: self.began_s };
        }
    }
}
