//! Whether the sortie is getting anywhere, which sets how often the pilot asks and when it gives up.

use serde::Serialize;

use super::PilotView;
use super::beliefs::{Belief, Beliefs};
use crate::agents::forecast::Forecast;
use crate::seat::radio::{Call, Message, Net, Reason};
use crate::seat::{Name, Place};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Progress {
    /// Since it could call its JTAC, was first briefed, or last heard of a bomb away.
    since_s: Option<f64>,
    was_briefed: bool,
    /// Since its last bomb: the passes that it has flown, and how often it has asked for its target.
    pub passes: u32,
    pub questions: u32,
    /// The latest that it gave with an "unable".
    pub obstacle: Option<Reason>,
    /// When it first asked its agency for entry.
    pub asked_entry_s: Option<f64>,
    /// When its JTAC last spoke to anyone.
    pub controller_heard_s: f64,
    /// The JTAC that it has been calling, and since when.
    calling: Name,
    pub turned_s: f64,
    /// Its unanswered calls that were made with a hill in the way.
    masked_calls: u32,
    /// How far it has moved its hold towards its JTAC, to be heard: from 0 to 1.
    pub closer_share: f64,
    /// When it was last told not to attack.
    pub stopped_s: Option<f64>,
}

impl Progress {
    pub fn hear(&mut self, view: &PilotView, call: &Call) {
        let (brief, message) = (view.percept.brief, &call.message);
        let is_own = call.from == brief.callsign;
        // One who takes the lead has waited as long as its flight has, whichever calls it missed.
        let (kneeboard, flight) = (view.cockpit.kneeboard, &view.cockpit.flight);
        let is_following = !kneeboard.shooter && kneeboard.may_enter && !flight.on_ground;
        if is_following || (call.net == Net::Jtac && brief.is_of_flight(&call.from)) {
            self.since_s.get_or_insert(view.time_s);
        }
        if matches!(message, Message::Off { released: true, .. }) {
            self.since_s = Some(view.time_s);
            (self.passes, self.questions, self.obstacle) = (0, 0, None);
        } else if matches!(message, Message::ClearedHot(_)) && brief.is_of_flight(&call.to) {
            self.obstacle = None;
        } else if *message == Message::ReadbackCorrect && brief.is_of_flight(&call.to) {
            if !std::mem::replace(&mut self.was_briefed, true) {
                self.since_s = Some(view.time_s);
            }
        } else if is_own && call.net == Net::Jtac {
            self.note_masking(view);
            if self.calling != call.to {
                (self.calling, self.turned_s) = (call.to.clone(), view.time_s);
            }
            self.passes += u32::from(matches!(message, Message::Off { .. }));
            let is_lost = matches!(message, Message::NoJoy | Message::WhatIsMyTarget);
            self.questions += u32::from(is_lost && !view.cockpit.kneeboard.awaits_talk_on);
            if let Message::Unable(reason) = message {
                self.obstacle = Some(*reason);
            }
        } else if is_own && *message == Message::RequestEntry {
            self.asked_entry_s.get_or_insert(view.time_s);
        }
        if view.percept.controller().is_some_and(|jtac| jtac.name == call.from) {
            (self.controller_heard_s, self.masked_calls) = (view.time_s, 0);
        }
        let stops =
            matches!(message, Message::Abort(_) | Message::CheckFire | Message::ContinueDry(_));
        if stops && (call.to == brief.callsign || call.to == brief.unit.group) {
            self.stopped_s = Some(view.time_s);
        }
        if view.percept.is_awaiting_task() {
            (self.since_s, self.was_briefed, self.closer_share) = (None, false, 0.0);
        }
    }

    /// It does not give up on an enemy that is driving out from among homes or trees.
    pub fn keep_hoping(&mut self, view: &PilotView, beliefs: &Beliefs) {
        let (brief, time_s) = (view.percept.brief, view.time_s);
        let drives_on = |it: &Belief| {
            it.seen.is_hostile_to(brief.side)
                && !it.seen.is_destroyed()
                && time_s - it.fix.time_s < brief.conduct.reckoning.mover_known_s
                && Forecast::new(&it.fix, brief, 0.0).is_by_road()
        };
        if matches!(self.obstacle, Some(Reason::Civilians | Reason::NoApproach))
            && self.fruitless_s(view) > Some(brief.conduct.reckoning.mover_known_s)
            && beliefs.all().iter().any(drives_on)
        {
            self.since_s = Some(time_s);
        }
    }

    /// A hold that is behind a hill for part of each lap is no place to stay.
    fn note_masking(&mut self, view: &PilotView) {
        let (own_m, conduct) = (view.percept.own.position_m, &view.conduct.procedure);
        let is_masked = |jtac: &Place| !view.terrain.line_of_sight(own_m, jtac.position_m);
        self.masked_calls += u32::from(view.percept.controller().is_some_and(is_masked));
        if self.masked_calls >= conduct.masked_count {
            self.masked_calls = 0;
            self.closer_share += conduct.closer_share * (1.0 - self.closer_share);
        }
    }

    pub fn fruitless_s(&self, view: &PilotView) -> Option<f64> {
        self.since_s.map(|since_s| view.time_s - since_s)
    }
}
