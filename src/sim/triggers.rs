//! Fires the mission's triggers, which start and halt groups.

use super::equipment::Motion;
use super::{Event, EventKind, Sim};
use crate::mission::Cue;

impl Sim {
    /// Each fires once, in the order of their names.
    pub(super) fn pull_triggers(&mut self, events: &mut Vec<Event>) {
        for (index, trigger) in self.setup.triggers.iter().enumerate() {
            if self.fired[index] || !self.has_come(&trigger.cue) {
                continue;
            }
            self.fired[index] = true;
            for (groups, starts) in [(&trigger.starts, true), (&trigger.stops, false)] {
                for members in groups {
                    for fit in &self.fits[members.clone()] {
                        if let Motion::Driven(vehicle) = fit.motion {
                            self.vehicles[vehicle].halted = !starts;
                        }
                    }
                    let kind = EventKind::Trigger { name: trigger.name.clone(), starts };
                    events.push(self.world.event(members.start, kind));
                }
            }
        }
    }

    /// Before the first tick.
    pub(super) fn park_waiting_groups(&mut self) {
        for member in self.setup.waiting.iter().cloned().flatten() {
            if let Motion::Driven(vehicle) = self.fits[member].motion {
                self.vehicles[vehicle].park();
            }
        }
    }

    fn has_come(&self, cue: &Cue) -> bool {
        let bodies = &self.world.bodies;
        match cue {
            Cue::Time(tick) => self.world.tick >= *tick,
            Cue::Entry { of, centre_m, radius_m } => bodies[of.clone()].iter().any(|body| {
                !body.is_destroyed() && (body.fix.position_m.xy() - centre_m).norm() <= *radius_m
            }),
            Cue::Loss { of, count } => {
                bodies[of.clone()].iter().filter(|body| body.is_destroyed()).count() >= *count
            }
        }
    }
}
