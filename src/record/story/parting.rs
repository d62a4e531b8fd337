//! The first decision at which two runs part.

use crate::record::{Happening, Trace};

/// One choice made this much later is another decision. Less is only when the agent thought.
const SAME_MOMENT_S: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    pub time_s: f64,
    pub actor: String,
    /// The actor's next decision in each run, if it made one.
    pub decisions: [Option<Happening>; 2],
}

/// Decisions are adoptions, handovers and releases. Actors are matched by name, over the time
/// that both recordings cover.
pub fn parting(runs: [&Trace; 2]) -> Option<Parting> {
    let end_s = runs[0].end.min(runs[1].end).seconds();
    let partings = runs[0].cast.seats().filter_map(|(seat, actor)| {
        let seats = [seat, runs[1].cast.actor_named(&actor.name)?];
        let [mut left, mut right] = [0, 1].map(|run| {
            runs[run].events_of(seats[run]).filter(|event| {
                event.adopted().is_some() || event.handed_to().is_some() || event.is_release()
            })
        });
        loop {
            match (left.next(), right.next()) {
                (Some(a), Some(b))
                    if a.words() == b.words() && (a.t - b.t).abs() <= SAME_MOMENT_S => {}
                (a, b) => {
                    let time_s = a.iter().chain(&b).map(|one| one.t).min_by(f64::total_cmp)?;
                    let decisions = [a.cloned(), b.cloned()];
                    return Some(Parting { time_s, actor: actor.name.to_string(), decisions });
                }
            }
        }
    });
    partings.filter(|parting| parting.time_s <= end_s).min_by(|a, b| a.time_s.total_cmp(&b.time_s))
}
