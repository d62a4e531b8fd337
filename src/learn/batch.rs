//! Many episodes of one seat, stepped side by side.

use std::sync::{Mutex, PoisonError};
use std::{io, mem, process};

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::Episode;
use crate::encoding::Action;
use crate::geo::Seed;
use crate::problem::Problem;

/// What happens to an episode that has ended. These are Gymnasium's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Autoreset {
    /// The next step starts another, and ignores its action.
    NextStep,
    SameStep,
    Disabled,
}

pub struct Batch {
    pub lanes: Vec<Lane>,
    pub autoreset: Autoreset,
    pub threads: usize,
    /// The threads beside the caller's, and the process that has them.
    helpers: Option<(u32, ThreadPool)>,
}

#[derive(Clone)]
pub struct Lane {
    pub episode: Episode,
    /// The one that ended before it.
    pub finished: Option<Episode>,
    /// That one ended in the last step, and this one has taken its place already.
    pub has_just_turned: bool,
}

impl Lane {
    pub fn new(episode: Episode) -> Self {
        Self { episode, finished: None, has_just_turned: false }
    }

    /// The episode that the last step's reward and ending are of.
    pub fn stepped(&self) -> &Episode {
        self.finished.as_ref().filter(|_| self.has_just_turned).unwrap_or(&self.episode)
    }

    pub fn reset(&mut self, seed: Option<Seed>) {
        let next = self.episode.next(seed);
        let last = mem::replace(&mut self.episode, next);
        if last.is_done() {
            self.finished = Some(last);
        }
        self.has_just_turned = false;
    }
}

impl Clone for Batch {
    fn clone(&self) -> Self {
        Self::new(self.lanes.clone(), self.autoreset, self.threads)
    }
}

impl Batch {
    pub fn new(lanes: Vec<Lane>, autoreset: Autoreset, threads: usize) -> Self {
        Self { threads: threads.clamp(1, lanes.len().max(1)), lanes, autoreset, helpers: None }
    }

    /// There is an action for each lane. If any is bad, no lane steps.
    pub fn step(&mut self, actions: Vec<Action>) -> Result<(), Problem> {
        let (count, autoreset) = (self.lanes.len(), self.autoreset);
        if actions.len() != count {
            let message = format!("there are {count} environments, and {} actions", actions.len());
            return Err(Problem::new("step", message));
        }
        self.find_helpers().map_err(|error| Problem::new("threads", error.to_string()))?;
        let mut work = Vec::with_capacity(count);
        for (lane, action) in self.lanes.iter_mut().zip(actions) {
            let (action, is_over) = ([Some(action)], lane.episode.is_done());
            let inputs = match is_over && autoreset == Autoreset::NextStep {
                true => None,
                false => Some(lane.episode.acts(&action)?),
            };
            work.push((lane, action, inputs));
        }
        let queue = Mutex::new(work.into_iter());
        let serve = |from_the_back: bool| {
            loop {
                let mut left = queue.lock().unwrap_or_else(PoisonError::into_inner);
                // Starting from its own end, a thread keeps much the same lanes in its cache.
                let next = if from_the_back { left.next_back() } else { left.next() };
                drop(left);
                let Some((lane, action, inputs)) = next else { return };
                match inputs {
                    Some(inputs) => lane.episode.carry_out(&action, inputs),
                    None => lane.reset(None),
                }
                let turns = autoreset == Autoreset::SameStep && lane.episode.is_done();
                if turns {
                    lane.reset(None);
                }
                lane.has_just_turned = turns;
            }
        };
        match &self.helpers {
            // The caller works too, since waking it again would take as long as a step.
            Some((_, helpers)) => helpers.in_place_scope(|scope| {
                (1..self.threads).for_each(|thread| scope.spawn(move |_| serve(thread % 2 == 1)));
                serve(false);
            }),
            None => serve(false),
        }
        Ok(())
    }

    fn find_helpers(&mut self) -> io::Result<()> {
        // A forked process has none of its parent's threads, and must not wait for them.
        mem::forget(self.helpers.take_if(|(owner, _)| *owner != process::id()));
        if self.helpers.is_none() && self.threads > 1 {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
            self.helpers = Some((process::id(), pool.map_err(io::Error::other)?));
        }
        Ok(())
    }
}
