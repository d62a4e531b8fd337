//! What the JTAC has seen of the enemy that it was sent against.

use serde::Serialize;

use super::outlook::Outlook;
use crate::geo::{Vec3, horizontal_m};
use crate::seat::TrackId;

#[derive(Clone, Default, Serialize)]
pub struct Quarry {
    /// Seen where they were expected, and so still known wherever they flee to.
    pub tracks: Vec<TrackId>,
    wrecks_m: Vec<Vec3>,
    most_at_once: usize,
    seen_alive_s: f64,
    pub is_in_view: bool,
}

impl Quarry {
    pub fn after(&self, outlook: &Outlook) -> Self {
        let (percept, targets) = (outlook.percept, &outlook.conduct.targets);
        let enemy = percept.contacts.iter().filter(|contact| {
            contact.seen.is_hostile_to(percept.brief.side)
                && outlook.task_of(contact).1 <= targets.corridor_m
        });
        let mut next = Self { tracks: Vec::new(), is_in_view: false, ..self.clone() };
        let mut in_sight = 0;
        for one in enemy {
            next.tracks.push(one.id);
            in_sight += usize::from(percept.time_s - one.fix.time_s < outlook.conduct.in_sight_s);
            let same_m = targets.same_wreck_m + targets.same_wreck_error_factor * one.error_m;
            let is_other = |known_m: &Vec3| horizontal_m(known_m - one.fix.position_m) > same_m;
            if !one.seen.is_destroyed() {
                (next.is_in_view, next.seen_alive_s) =
                    (true, next.seen_alive_s.max(one.fix.time_s));
            } else if next.wrecks_m.iter().all(is_other) {
                next.wrecks_m.push(one.fix.position_m);
            }
        }
        next.most_at_once = next.most_at_once.max(in_sight);
        next
    }

    pub fn is_dealt_with(&self, outlook: &Outlook) -> bool {
        let (wrecks, brief) = (self.wrecks_m.len(), outlook.brief);
        // With troops to protect, it keeps its air for whatever may come next.
        brief.protects.is_empty()
            && wrecks >= brief.tasks().map(|task| task.kinds.len()).sum::<usize>().max(1)
            && !self.is_in_view
            && (wrecks >= self.most_at_once
                || outlook.percept.time_s - self.seen_alive_s > outlook.conduct.targets.hiding_s)
    }
}
