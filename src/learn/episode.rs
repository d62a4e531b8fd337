//! One run, stepped by the learners in its seats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reward::{self, Totals};
use super::{Part, Request, Task};
use crate::encoding::{Action, Goal, View};
use crate::geo::{DiceKey, Seed, Tick};
use crate::problem::{Problem, Problems};
use crate::replay::{Live, Packed};
use crate::run::{Act, Input, Outcome};
use crate::seat::Occupant;

/// Cloning it takes a snapshot.
#[derive(Clone)]
pub struct Episode {
    pub task: Arc<Task>,
    pub live: Live,
    /// One for each of the task's seats.
    pub learners: Vec<Learner>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Learner {
    #[serde(skip)]
    pub view: View,
    pub goal: Option<Goal>,
    /// Of the last step.
    pub reward: f64,
    /// Its last choice was masked, and did nothing.
    pub was_refused: bool,
    pub is_terminated: bool,
    pub is_truncated: bool,
    totals: Totals,
}

#[derive(Serialize, Deserialize)]
pub struct PackedEpisodes {
    request: Request,
    lives: Packed,
    learners: Vec<Vec<Learner>>,
}

impl Learner {
    pub fn is_done(&self) -> bool {
        self.is_terminated || self.is_truncated
    }

    /// Since the start, before weighting.
    pub fn total(&self, part: Part) -> f64 {
        self.totals.of(part)
    }
}

impl Episode {
    /// `like` is any run of the task's mission.
    pub fn new(task: Arc<Task>, like: &Live, seed: Seed) -> Self {
        let mut live = like.afresh(seed);
        let mut learners = Vec::new();
        for &(seat, _) in &task.seats {
            let act = Act::Start { command: String::new() };
            enter(&mut live, Input::Program { seat, act });
            enter(&mut live, Input::Handover { seat, to: Occupant::Program });
            let goal = task.has_goal().then(|| reward::draw_goal(live.run(), seat));
            learners.push(Learner { goal, ..Learner::default() });
        }
        Self { task, live, learners }.looked()
    }

    /// With no seed, one that follows from this episode's, so that a series repeats.
    pub fn next(&self, seed: Option<Seed>) -> Self {
        let draw = || self.live.run().seed().dice(DiceKey::of("learner"), "seed", 0).uniform();
        let seed = seed.unwrap_or_else(|| Seed((draw() * (1u64 << 53) as f64) as u64));
        Self::new(Arc::clone(&self.task), &self.live, seed)
    }

    pub fn is_done(&self) -> bool {
        self.learners.iter().all(Learner::is_done)
    }

    /// Fresh luck from here on, for a copy that is to try a future without knowing it.
    pub fn reseed(&mut self, seed: Seed) {
        enter(&mut self.live, Input::Reseed(seed));
    }

    /// There is an action for each learner, and `None` for one that is done. If any is not of its
    /// learner's kind, nothing changes.
    pub fn step(&mut self, actions: &[Option<Action>]) -> Result<(), Problem> {
        let acts = self.acts(actions)?;
        self.carry_out(actions, acts);
        Ok(())
    }

    pub(super) fn acts(&self, actions: &[Option<Action>]) -> Result<Vec<Input>, Problem> {
        if self.is_done() {
            return Err(Problem::new("step", "the episode is over").suggest("call reset"));
        }
        let (run, mut inputs) = (self.live.run(), Vec::new());
        for (((seat, encoding), learner), action) in
            self.task.seats.iter().zip(&self.learners).zip(actions)
        {
            if learner.is_done() {
                continue;
            }
            let (seat, percept) = (*seat, run.percept(*seat));
            let acts = action.as_ref().ok_or_else(|| "it was given no action".to_string());
            let acts = acts.and_then(|action| encoding.acts(action, &percept, &learner.view));
            let acts =
                acts.map_err(|fault| Problem::new(percept.brief.callsign.as_str(), fault))?;
            let acts = acts.into_iter().filter(|_| !run.is_destroyed(seat));
            inputs.extend(acts.map(|act| Input::Program { seat, act }));
        }
        Ok(inputs)
    }

    pub(super) fn carry_out(&mut self, actions: &[Option<Action>], inputs: Vec<Input>) {
        let Self { task, live, learners } = self;
        inputs.into_iter().for_each(|input| enter(live, input));
        let (began, until) = (live.run().tick(), Tick(live.run().tick().0 + task.step.0));
        live.driver.fly_while(|driver| driver.run().tick() < until);
        let step_s = Tick(live.run().tick().0 - began.0).seconds();
        // What a lost seat began is still its own doing, so the last of them sees the run out.
        if task.seats.iter().all(|&(seat, _)| live.run().is_destroyed(seat)) {
            live.driver.fly_while(|_| true);
        }
        let run = live.run();
        let is_fault = run.summary().is_some_and(|summary| summary.outcome == Outcome::Fault);
        for (((seat, _), learner), action) in task.seats.iter().zip(learners).zip(actions) {
            if learner.is_done() {
                learner.reward = 0.0;
                continue;
            }
            learner.was_refused = matches!(action,
                Some(Action::Choice(index)) if learner.view.mask[*index as usize] == 0);
            learner.reward =
                learner.totals.settle((run, *seat), learner.goal, step_s, &task.weights);
            let (is_lost, is_settled) = (run.is_destroyed(*seat), run.summary().is_some());
            learner.is_truncated = !is_lost && (run.ran_out_of_time() || is_fault);
            learner.is_terminated = !learner.is_truncated
                && (is_settled || (is_lost && !run.has_munitions_in_the_air()));
        }
        self.look();
    }

    fn look(&mut self) {
        let run = self.live.run();
        for ((seat, encoding), learner) in self.task.seats.iter().zip(&mut self.learners) {
            let percept = run.percept(*seat);
            let prospect = encoding.is_discrete().then(|| run.prospect(*seat)).flatten();
            let offers = prospect.map(|prospect| prospect.offers(&percept)).unwrap_or_default();
            encoding.look(&percept, &offers, learner.goal, &mut learner.view);
        }
    }

    fn looked(mut self) -> Self {
        self.look();
        self
    }
}

impl PackedEpisodes {
    /// There is at least one, and all are of one task.
    pub fn new(episodes: &[&Episode]) -> Self {
        Self {
            request: episodes[0].task.request.clone(),
            lives: Packed::new(&Vec::from_iter(episodes.iter().map(|it| &it.live))),
            learners: episodes.iter().map(|it| it.learners.clone()).collect(),
        }
    }

    pub fn unpack(self) -> Result<Vec<Episode>, Problems> {
        let lives = self.lives.unpack()?;
        let task = Arc::new(Task::new(self.request, lives[0].afresh(Seed(0)).run())?);
        let episode =
            |(live, learners)| Episode { task: Arc::clone(&task), live, learners }.looked();
        Ok(lives.into_iter().zip(self.learners).map(episode).collect())
    }
}

fn enter(live: &mut Live, input: Input) {
    live.driver.enter(input).expect("an encoding gives no bad number");
}
