//! Each bomb, from its clearance to what it did.

use crate::geo::LatLon;
use crate::record::{CallKind, Deed, Happening, Harm, Trace};

pub struct Attack<'a> {
    pub release: &'a Happening,
    pub bomb: &'a str,
    pub heading_deg: f64,
    pub alt_m: f64,
    /// The umpire's word.
    pub cleared: Option<bool>,
    /// The call that covered it, unless the umpire found that none did.
    pub clearance: Option<(&'a Happening, CallKind)>,
    /// The latest that the pilot had been given, whatever it was for.
    pub last_clearance: Option<&'a Happening>,
    pub impact: Option<Impact<'a>>,
    /// Who was damaged or destroyed.
    pub harm: Vec<&'a Happening>,
}

#[derive(Clone, Copy)]
pub struct Impact<'a> {
    pub event: &'a Happening,
    pub place: LatLon,
    pub guided: bool,
    pub miss_m: Option<f64>,
}

pub fn attacks(trace: &Trace) -> Vec<Attack<'_>> {
    (0..trace.events.len()).filter_map(|index| attack(trace, index)).collect()
}

fn attack(trace: &Trace, index: usize) -> Option<Attack<'_>> {
    let ((before, after), release) = (trace.events.split_at(index), &trace.events[index]);
    let &Deed::Release { ref bomb, heading_deg, alt_m, cleared, .. } = &release.deed else {
        return None;
    };
    let flight = &trace.cast.actors[trace.cast.actor_named(&release.actor)?].group;
    let clearance = before.iter().rev().find_map(|call| {
        let Deed::Radio { to, message, .. } = &call.deed else { return None };
        let clears = matches!(message, CallKind::ClearedHot | CallKind::ClearedToEngage);
        (clears && [&release.actor, flight].contains(&to)).then_some((call, *message))
    });
    let impact = after.iter().find_map(|event| {
        let &Deed::Impact { bomb: ref landed, lat_deg, lon_deg, guided, miss_m, .. } = &event.deed
        else {
            return None;
        };
        let place = LatLon::new(lat_deg, lon_deg);
        (landed == bomb).then_some(Impact { event, place, guided, miss_m })
    });
    let harm = after.iter().filter(|event| {
        let is_then = impact.is_some_and(|impact| impact.event.t == event.t);
        let (Deed::Damaged { cause, by, .. } | Deed::Destroyed { cause, by, .. }) = &event.deed
        else {
            return is_then
                && matches!(event.deed, Deed::HomeLost { .. })
                && event.actor == release.actor;
        };
        is_then
            && matches!(cause, Harm::Bomb | Harm::Gunfire)
            && by.as_ref() == Some(&release.actor)
    });
    let last_clearance = clearance.map(|(call, _)| call);
    let (clearance, harm) = (clearance.filter(|_| cleared == Some(true)), harm.collect());
    Some(Attack {
        release,
        bomb,
        heading_deg,
        alt_m,
        cleared,
        clearance,
        last_clearance,
        impact,
        harm,
    })
}
