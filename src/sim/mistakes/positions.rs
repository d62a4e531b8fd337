//! A move that a leader does not report.

use serde::Serialize;

use super::{Check, Hold, Words};
use crate::geo::{Vec3, horizontal_m};
use crate::mission::ErrorKind;
use crate::seat::radio::{Call, Message};
use crate::sim::{Event, Sim};

/// The last that went on the air.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LastReport {
    position_m: Vec3,
    /// It was made on the move. Each move is one occasion, however many reports it takes.
    was_moving: bool,
}

impl Sim {
    pub(super) fn give_position(
        &mut self,
        leader: usize,
        mut call: Call,
        events: &mut Vec<Event>,
    ) -> Option<Call> {
        let is_report = matches!(call.message, Message::TroopsPosition(_));
        let (Message::TroopsPosition(position_m) | Message::TroopsInContact { position_m, .. }) =
            &mut call.message
        else {
            return Some(call);
        };
        let (group, is_asked) = (self.teams.group_of(leader), self.percept(leader).owes_position());
        let first = LastReport { position_m: *position_m, was_moving: false };
        let last = *self.mistakes.reports.entry(group.start).or_insert(first);
        let moved_m = horizontal_m(*position_m - last.position_m);
        let has_moved = moved_m > self.setup.models.mistakes.moved_m;
        let is_its = |it: &super::Mistake| {
            it.what == ErrorKind::StaleFriendlies && group.contains(&it.actor)
        };
        let mut standing = self.standing(is_its).pop();
        if let Some(place) = standing {
            let age_s = self.time_s() - self.mistakes.all[place].since_s;
            if is_asked && self.shows(place, Check::FreshPositions, events) {
                self.catch(place, Check::FreshPositions, events);
            } else if age_s > self.setup.models.mistakes.unreported_s {
                self.lapse(place);
            }
            standing = standing.filter(|_| self.mistakes.all[place].ended_s.is_none());
        } else if has_moved
            && !last.was_moving
            && !is_asked
            && self.percept(leader).ledger.is_none()
        {
            let strain = self.strain_on(leader);
            let occasion = self.occasion(ErrorKind::StaleFriendlies, leader, group.start, strain);
            standing = self.draw(occasion).map(|(onset, _)| {
                let brief = &self.setup.actors[leader].brief;
                let [belief, truth] =
                    [last.position_m, *position_m].map(|it| brief.compass().grid(it.xy(), 8));
                let group_name = &brief.unit.group;
                let text = match is_report {
                    true => format!(
                        "does not report that {group_name} is moving, {moved_m:.0} m so far"
                    ),
                    false => {
                        format!("gives the position that {group_name} has left, {moved_m:.0} m off")
                    }
                };
                let words = Words { text, belief, truth };
                self.begin(onset, (None, group.clone().collect()), Hold::Nothing, words, events)
            });
        }
        if standing.is_none() {
            let report = LastReport { position_m: *position_m, was_moving: has_moved };
            self.mistakes.reports.insert(group.start, report);
        } else if is_report && !is_asked {
            self.note_call(leader, &call, self.time_s());
            return None;
        } else {
            *position_m = last.position_m;
        }
        Some(call)
    }
}
