//! Each bomb, from its clearance to what it did.

use crate::record::{Happening, Trace};

pub struct Attack<'a> {
    pub release: &'a Happening,
    /// The call that covered it, unless the umpire found that none did.
    pub clearance: Option<&'a Happening>,
    pub impact: Option<&'a Happening>,
    /// Who was damaged or destroyed.
    pub harm: Vec<&'a Happening>,
}

pub fn attacks(trace: &Trace) -> Vec<Attack<'_>> {
    let releases = (0..trace.events.len()).filter(|&index| trace.events[index].kind == "release");
    releases.map(|index| attack(trace, index)).collect()
}

fn attack(trace: &Trace, index: usize) -> Attack<'_> {
    let ((before, after), release) = (trace.events.split_at(index), &trace.events[index]);
    let flight = trace.cast.actor_named(&release.actor).map(|at| &trace.cast.actors[at].group);
    let clearance = before.iter().rfind(|call| {
        ["cleared_hot", "cleared_to_engage"].contains(&call.message.as_str())
            && (call.to == release.actor || flight.is_some_and(|flight| *flight == call.to))
    });
    let impact = after.iter().find(|event| event.kind == "impact" && event.bomb == release.bomb);
    let harm = after.iter().filter(|event| {
        impact.is_some_and(|impact| impact.t == event.t)
            && event.cause == "bomb"
            && event.by.as_ref() == Some(&release.actor)
    });
    let clearance = clearance.filter(|_| release.cleared == Some(true));
    Attack { release, clearance, impact, harm: harm.collect() }
}
