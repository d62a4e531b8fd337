//! What a learner earns: totals that the umpire keeps, each times a weight.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr};

use crate::encoding::Goal;
use crate::geo::math::square;
use crate::geo::{DiceKey, wrap_two_pi};
use crate::problem::Problem;
use crate::run::Run;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Success,
    Progress,
    Harm,
    Loss,
    UnclearedRelease,
    Minute,
    Heading,
    Height,
}

pub type Weights = BTreeMap<Part, f64>;

/// Of each part since the start, before weighting.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Totals([f64; Part::COUNT]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Defaults {
    mission: Weights,
    stick: Weights,
    goal: GoalModel,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalModel {
    turn_deg: f64,
    climb_m: f64,
    half_heading_deg: f64,
    half_height_m: f64,
}

static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/learning.toml")).expect("it is tested")
});

/// The defaults, under those that are `given`.
pub fn weights(given: &BTreeMap<String, f64>, has_goal: bool) -> Result<Weights, Problem> {
    let mut weights = if has_goal { &DEFAULTS.stick } else { &DEFAULTS.mission }.clone();
    let parts = Vec::from_iter(weights.keys().map(|&part| (<&str>::from(part), part)));
    for (name, &weight) in given {
        let Some(&(_, part)) = parts.iter().find(|(known, _)| known == name) else {
            let problem = Problem::new("reward", format!("it has no part called `{name}`"));
            return Err(problem.suggest_among(name, parts.iter().map(|(known, _)| *known)));
        };
        weights.insert(part, weight);
    }
    Ok(weights)
}

/// For a run that has not stepped yet.
pub fn draw_goal(run: &Run, seat: usize) -> Goal {
    let (own, model) = (run.percept(seat).own, &DEFAULTS.goal);
    let mut dice = run.seed().dice(DiceKey::of("learner"), "goal", seat as u64);
    let turn_rad = dice.between(-model.turn_deg, model.turn_deg).to_radians();
    Goal {
        heading_rad: wrap_two_pi(own.heading_rad + turn_rad),
        altitude_m: own.position_m.z + dice.between(-model.climb_m, model.climb_m),
    }
}

impl Totals {
    pub fn of(&self, part: Part) -> f64 {
        self.0[part as usize]
    }

    /// Brings them up to date after a step of `step_s`, and returns what that earned.
    pub fn settle(
        &mut self,
        (run, seat): (&Run, usize),
        goal: Option<Goal>,
        step_s: f64,
        weights: &Weights,
    ) -> f64 {
        let (before, standing, model) = (*self, run.standing(seat), &DEFAULTS.goal);
        let errors =
            goal.filter(|_| !run.is_destroyed(seat)).map(|it| it.errors(&run.percept(seat)));
        let [right_rad, up_m] = errors.unwrap_or([f64::INFINITY; 2]);
        let held_s = |error: f64, half: f64| step_s / (1.0 + square(error / half));
        let earned = weights.iter().map(|(&part, weight)| {
            let was = before.of(part);
            let now = match part {
                Part::Success => standing.has_won.into(),
                Part::Progress => standing.progress,
                Part::Harm => standing.harm.into(),
                Part::Loss => standing.losses.into(),
                Part::UnclearedRelease => standing.uncleared_releases.into(),
                Part::Minute => run.tick().seconds() / 60.0,
                Part::Heading => was + held_s(right_rad.to_degrees(), model.half_heading_deg),
                Part::Height => was + held_s(up_m, model.half_height_m),
            };
            self.0[part as usize] = now;
            weight * (now - was)
        });
        // Without it, no reward would print as -0.
        earned.sum::<f64>() + 0.0
    }
}
