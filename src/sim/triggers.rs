//! Fires the mission's triggers, which add, start, halt and divert groups, and make calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::equipment::Motion;
use super::{Event, EventKind, Sim};
use crate::mission::{Cue, Setup};
use crate::seat::radio::Message;
use crate::seat::{Brief, Command};

/// The one that it started with, unless a trigger has given it another route.
pub fn brief<'a>(
    setup: &'a Setup,
    rerouted: &BTreeMap<usize, (usize, usize)>,
    body: usize,
) -> &'a Brief {
    match rerouted.get(&body) {
        Some(&(trigger, place)) => &setup.triggers[trigger].orders[place].1,
        None => &setup.actors[body].brief,
    }
}

impl Sim {
    /// Each fires once, in the order of their names.
    pub(super) fn pull_triggers(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.fired.len() {
            if !self.fired[index] && self.has_come(&self.setup.triggers[index].cue) {
                self.fired[index] = true;
                self.fire(index, events);
            }
        }
    }

    fn fire(&mut self, index: usize, events: &mut Vec<Event>) {
        let setup = Arc::clone(&self.setup);
        let trigger = &setup.triggers[index];
        for member in trigger.adds.iter().cloned().flatten() {
            let body = &mut self.world.bodies[member];
            if std::mem::take(&mut body.is_awaited) {
                body.is_absent = matches!(self.fits[member].motion, Motion::Passenger { .. });
                body.fix.time_s = self.world.tick.seconds();
            }
        }
        for (place, &(member, _)) in trigger.orders.iter().enumerate() {
            self.rerouted.insert(member, (index, place));
            if let Motion::Driven(vehicle) = self.fits[member].motion {
                self.vehicles[vehicle].reroute();
            }
        }
        for (groups, is_halted) in [(&trigger.starts, false), (&trigger.stops, true)] {
            for member in groups.iter().cloned().flatten() {
                if let Motion::Driven(vehicle) = self.fits[member].motion {
                    self.vehicles[vehicle].halted = is_halted;
                }
            }
        }
        let set_going = trigger.adds.iter().chain(&trigger.starts).map(|members| members.start);
        let set_going = set_going.chain(trigger.orders.first().map(|(leader, _)| *leader));
        let halted = trigger.stops.iter().map(|members| (members.start, false));
        for (leader, starts) in set_going.map(|leader| (leader, true)).chain(halted) {
            let kind = EventKind::Trigger { name: trigger.name.clone(), starts };
            events.push(self.world.event(leader, kind));
        }
        if let Some((speaker, net, to, words)) = trigger.call.clone() {
            self.obey(
                speaker,
                &Command::Transmit { net, to, message: Message::Words(words) },
                events,
            );
        }
    }

    /// Before the first tick.
    pub(super) fn park_waiting_groups(&mut self) {
        for member in self.setup.triggers.iter().flat_map(|it| it.adds.clone()).flatten() {
            let body = &mut self.world.bodies[member];
            (body.is_absent, body.is_awaited) = (true, true);
        }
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
                !body.is_destroyed()
                    && !body.is_awaited
                    && (body.fix.position_m.xy() - centre_m).norm() <= *radius_m
            }),
            Cue::Loss { of, count } => {
                bodies[of.clone()].iter().filter(|body| body.is_destroyed()).count() >= *count
            }
        }
    }
}
