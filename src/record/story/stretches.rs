//! The times that a person had a seat, beside what its agent would have done.

use super::{is_attack, nearest_attack, periods};
use crate::geo::Tick;
use crate::record::{Happening, Trace};
use crate::seat::Occupant;

pub struct Stretch {
    pub seat: usize,
    pub from_s: f64,
    pub to_s: f64,
    /// What the agent would have adopted, and when, from what it intended at the handover.
    pub advice: Vec<(f64, String)>,
    /// Where the person did otherwise, in order of time.
    pub differences: Vec<(f64, String)>,
}

pub fn stretches(trace: &Trace) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for (seat, _) in trace.cast.seats() {
        let taken = periods(trace, seat, |event| event.handed_to().is_some()).into_iter();
        let taken = taken.filter(|(handover, _)| handover.handed_to() == Some(Occupant::Human));
        stretches.extend(taken.map(|(handover, to_s)| stretch(trace, seat, handover, to_s)));
    }
    stretches.sort_by(|a, b| a.from_s.total_cmp(&b.from_s));
    stretches
}

fn stretch(trace: &Trace, seat: usize, handover: &Happening, to_s: f64) -> Stretch {
    let from_s = handover.t;
    let mut adoptions = periods(trace, seat, |event| event.adopted().is_some());
    adoptions.retain(|(adoption, until_s)| adoption.t < to_s && *until_s > from_s);
    let mut releases = periods(trace, seat, Happening::is_release);
    releases.retain(|(release, _)| (from_s..to_s).contains(&release.t));

    let mut differences: Vec<_> =
        releases.iter().filter_map(|(release, _)| unadvised(trace, seat, release)).collect();
    for (adoption, until_s) in
        adoptions.iter().filter(|(one, _)| one.adopted().is_some_and(is_attack))
    {
        let chance = adoption.t..=*until_s;
        if *until_s <= to_s && !releases.iter().any(|(release, _)| chance.contains(&release.t)) {
            let decision = adoption.decision().unwrap_or_default();
            let words = format!("The agent would {decision}; the person did not release");
            differences.push((adoption.t.max(from_s), words));
        }
    }
    differences.sort_by(|a, b| a.0.total_cmp(&b.0));
    let advice = adoptions.iter().filter_map(|(one, _)| Some((one.t.max(from_s), one.decision()?)));
    Stretch { seat, from_s, to_s, advice: advice.collect(), differences }
}

/// A release that the agent would not have made.
fn unadvised(trace: &Trace, seat: usize, release: &Happening) -> Option<(f64, String)> {
    let just_before = Tick(release.tick().0.saturating_sub(1));
    let reasoning = trace.reasons(seat, just_before).ok()?.reasoning?;
    let intention = reasoning.intention.as_deref().unwrap_or("nothing");
    let blocked =
        nearest_attack(&reasoning).map(|attack| format!(" ({})", attack.details.join("; ")));
    let words = format!(
        "The person released; the agent intended {}{}",
        intention.replace('_', " "),
        blocked.unwrap_or_default()
    );
    (!is_attack(intention)).then_some((release.t, words))
}
