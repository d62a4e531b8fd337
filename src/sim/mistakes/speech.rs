//! The three moments at which a call can go wrong, or show up an error: as it is spoken, once it
//! has been, and as it is heard.

use super::Check;
use crate::mission::ErrorKind;
use crate::seat::radio::{Call, Message, Reason};
use crate::sim::{Event, Sim};

impl Sim {
    /// What goes on the air. `None` if the speaker only thinks that it has said it.
    pub(in crate::sim) fn as_spoken(
        &mut self,
        speaker: usize,
        mut call: Call,
        events: &mut Vec<Event>,
    ) -> Option<Call> {
        let listener = self.setup.actor_named(&call.to);
        if let (Message::NineLine(lines), Some(pilot)) = (&mut call.message, listener) {
            self.give_grid(speaker, pilot, lines, events);
        }
        if self.fits[speaker].is_agent {
            return self.give_position(speaker, call, events);
        } else if let Some(listener) = listener {
            self.check_person(speaker, listener, &call.message, events);
        }
        Some(call)
    }

    /// The speaker notes its own call, and whatever that shows.
    pub(in crate::sim) fn finish_call(
        &mut self,
        speaker: usize,
        call: &Call,
        composed_s: f64,
        events: &mut Vec<Event>,
    ) {
        use Message::{CheckGrid, Copied, NoJoy, Off, Readback, Tally, Unable, WhatIsMyTarget};
        let plots = self.percept(speaker).has_grid_to_plot();
        if !self.note_meant_grid(speaker, call, composed_s) {
            self.note_call(speaker, call, composed_s);
        }
        let message = &call.message;
        let is_too_near = matches!(message, Unable(Reason::Friendlies | Reason::DangerClose));
        let has_plotted = self.setup.actors[speaker].brief.safeguards.grid_check;
        for place in self.standing(|it| it.pilot == Some(speaker)) {
            let mistake = &self.mistakes.all[place];
            let (what, is_of_grid) = (mistake.what, mistake.is_of_grid());
            if *message == CheckGrid && is_of_grid || is_too_near && has_plotted {
                self.catch(place, Check::GridCheck, events);
            } else if matches!(message, Readback(_) | Copied)
                && plots
                && what == ErrorKind::OwnPosition
            {
                self.miss(place, Check::GridCheck, events);
            } else if is_too_near
                || matches!(message, NoJoy | WhatIsMyTarget | Unable(Reason::Civilians))
                    && self.is_looking(speaker)
                || matches!(message, Tally(_)) && is_of_grid
            {
                self.catch(place, Check::SeeingTheTarget, events);
            } else if matches!(message, Off { released: true, .. }) {
                self.lapse(place);
            }
        }
    }

    /// It is after the target itself, and not a landmark.
    fn is_looking(&self, pilot: usize) -> bool {
        self.kneeboard(pilot).is_some_and(|it| it.is_briefed() && !it.awaits_talk_on)
    }

    /// What the listener makes of a call.
    pub(in crate::sim) fn as_heard(
        &mut self,
        speaker: usize,
        listener: usize,
        mut call: Call,
        events: &mut Vec<Event>,
    ) -> Call {
        let brief = &self.setup.actors[listener].brief;
        let (is_addressed, is_pilot) = (call.to == brief.callsign, brief.pilot().is_some());
        let is_from_controller = is_pilot && self.controller_of(listener) == Some(speaker);
        if is_from_controller && brief.is_of_flight(&call.to) {
            self.copy_grid(listener, &mut call.message, events);
            if is_addressed {
                self.hear_control(speaker, listener, &mut call.message, events);
            }
        } else if is_pilot && self.teams.together(speaker, listener) {
            self.overhear_read_back([speaker, listener], &call.message, events);
        } else if is_addressed && self.exchange(listener, speaker).is_some() {
            self.hear_read_back(speaker, listener, &mut call.message, events);
            self.hear_tally(speaker, listener, &mut call.message, events);
        }
        call
    }
}
