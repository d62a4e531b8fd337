//! What all the episodes of an environment share: the mission, the seats, the step and the reward.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reward::{self, Weights};
use crate::encoding::{Actions, Encoding};
use crate::geo::{Seed, TICK_S, TICKS_PER_S, Tick};
use crate::mission::{self, Mission, Setup};
use crate::problem::{Problem, Problems};
use crate::record::script::seat_named;
use crate::replay::Live;
use crate::run::{Journal, Run};

const STICK_MISSION: &str = include_str!("../../assets/stick.toml");
const LONGEST_STEP_S: f64 = 600.0;

/// As the user gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// `None` for the stick task, which has its own.
    pub mission: Option<String>,
    pub overrides: Vec<String>,
    /// Each callsign and how it acts. No callsign means the first pilot.
    pub seats: Vec<(Option<String>, Actions)>,
    pub seconds_per_step: f64,
    pub reward: BTreeMap<String, f64>,
}

pub struct Task {
    pub(super) request: Request,
    /// Each is an index into the setup's actors.
    pub seats: Vec<(usize, Encoding)>,
    pub(super) step: Tick,
    pub weights: Weights,
}

impl Request {
    /// With the mission's warnings, and a run of it from which episodes start afresh.
    pub fn load(self) -> Result<(Task, Live, Vec<Problem>), Problems> {
        let mission = self.mission()?;
        let warnings = mission.warnings();
        let live = Live::new(mission, Seed(1), Journal::default());
        Ok((Task::new(self, live.run())?, live, warnings))
    }

    fn mission(&self) -> Result<Mission, Problems> {
        let Some(name) = &self.mission else {
            // The sensors have nothing to see, so they need look only when the learner does.
            let ticks = self.step()?.0;
            let part = (1..=TICKS_PER_S / 2).rfind(|&part| ticks.is_multiple_of(part)).unwrap_or(1);
            let step = [format!("step_s={}", Tick(part).seconds())];
            let overrides = [&step[..], &self.overrides].concat();
            return mission::load_built_in("stick.toml", STICK_MISSION, &overrides);
        };
        mission::load(name, &self.overrides)
    }

    fn step(&self) -> Result<Tick, Problem> {
        let seconds = self.seconds_per_step;
        let step = Tick::from_seconds(seconds.clamp(TICK_S, LONGEST_STEP_S));
        // 1/60 s is typed as 0.0167.
        Some(step).filter(|step| (step.seconds() - seconds).abs() < TICK_S / 10.0).ok_or_else(
            || {
                let message =
                    format!("{seconds} is not a whole number of 1/120 s, up to {LONGEST_STEP_S} s");
                Problem::new("seconds_per_step", message).suggest("use a multiple of 0.1")
            },
        )
    }
}

impl Task {
    /// The run has not stepped yet.
    pub(super) fn new(request: Request, run: &Run) -> Result<Self, Problem> {
        let (setup, has_goal, step) = (run.setup(), request.mission.is_none(), request.step()?);
        if !step.0.is_multiple_of(setup.step_ticks) {
            let (seconds, step_s) = (request.seconds_per_step, Tick(setup.step_ticks).seconds());
            let message =
                format!("{seconds} is not a multiple of the mission's step_s, {step_s:.3}");
            let help = "choose one that is, or set step_s to suit it";
            return Err(Problem::new("seconds_per_step", message).suggest(help));
        }
        let mut seats = Vec::<(usize, Encoding)>::new();
        for (name, actions) in &request.seats {
            let seat = seat(name.as_deref(), setup)?;
            if seats.iter().any(|(other, _)| *other == seat) {
                let name = &setup.actors[seat].brief.callsign;
                return Err(Problem::new("seats", format!("`{name}` is given twice")));
            }
            seats.push((seat, Encoding::new(run, seat, *actions, has_goal)?));
        }
        if seats.is_empty() {
            return Err(Problem::new("seats", "there are none").suggest("name at least one"));
        }
        Ok(Self { weights: reward::weights(&request.reward, has_goal)?, request, seats, step })
    }

    pub(super) fn has_goal(&self) -> bool {
        self.request.mission.is_none()
    }
}

fn seat(name: Option<&str>, setup: &Setup) -> Result<usize, Problem> {
    let Some(name) = name else {
        let pilot = setup.actors.iter().position(|actor| actor.brief.pilot().is_some());
        let problem = || Problem::new("seat", "the mission has no pilot").suggest("name a seat");
        return pilot.ok_or_else(problem);
    };
    seat_named("seat", name, setup)
}
