//! Flies a recording's recipe again and compares the digests.

use super::Recipe;
use crate::geo::{TICKS_PER_S, Tick};
use crate::mission::Mission;
use crate::problem::{Problem, Problems};
use crate::run::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// So many digests match, the last of them at this tick.
    Matches { digests: usize, until: Tick },
    /// The first digest that does not match.
    Differs { at: Tick },
}

/// `file` labels any problem.
pub fn verify(file: &str, recipe: Recipe) -> Result<Verdict, Problems> {
    let Recipe { sources, seed, journal, digests } = recipe;
    let mut run = Run::new(Mission::from_sources(sources)?.setup, seed);
    let mut events = Vec::new();
    for (tick, digest) in &digests {
        // A gap would leave time unchecked, and could be long enough never to end.
        if !(run.tick().0..=run.tick().0 + TICKS_PER_S).contains(&tick.0) {
            let message = format!("the digests break off at {} s", run.tick().seconds());
            return Err(Problem::new(file, message).into());
        }
        for _ in run.tick().0..tick.0 {
            events.clear();
            run.step(&journal, &mut events);
        }
        if run.digest().to_string() != *digest {
            return Ok(Verdict::Differs { at: *tick });
        }
    }
    match digests.len() {
        0 => Err(Problem::new(file, "the recording ends before its first digest").into()),
        digests => Ok(Verdict::Matches { digests, until: run.tick() }),
    }
}
