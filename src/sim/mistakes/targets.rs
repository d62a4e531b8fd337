//! A talk-on that is matched to the wrong thing, "continue" taken for a clearance, and the checks
//! that pilot and JTAC mean the same target.
//!
//! In words, a tally and a clearance name no place. They carry one only as far as those checks work.

use super::{Check, Hold, Mistake, Strain, Words};
use crate::geo::{Vec3, horizontal_m};
use crate::mission::ErrorKind;
use crate::seat::radio::{ControlType, Message, Phase, Reason, Target};
use crate::seat::{Contact, Stage};
use crate::sim::{Event, Sim};

impl Sim {
    /// A pilot may go astray until it has made out the right thing with nothing like it in view.
    pub(in crate::sim) fn match_talk_ons(&mut self, events: &mut Vec<Event>) {
        for pilot in std::mem::take(&mut self.mistakes.matching) {
            if self.match_talk_on(pilot, events) == Some(false) {
                self.mistakes.matching.push(pilot);
            }
        }
    }

    /// Whether the matter is settled.
    fn match_talk_on(&mut self, pilot: usize, events: &mut Vec<Event>) -> Option<bool> {
        let (fit, model, time_s) = (&self.fits[pilot], &self.setup.models.mistakes, self.time_s());
        let kneeboard = self.kneeboard(pilot).filter(|it| fit.is_agent && it.tally.is_none())?;
        let cue = kneeboard
            .cue
            .clone()
            .filter(|_| kneeboard.is_briefed() && kneeboard.confirmed.is_none())?;
        let (meant, side) = (self.meant_for(pilot)?, self.world.bodies[pilot].side);
        let right = fit.tracks.track_of(meant).and_then(|id| fit.tracks.contact(id));
        let fits = |it: &&Contact| {
            Some(it.id) != right.map(|right| right.id)
                && it.seen.class() == self.world.appearances[meant].description.class
                && it.seen.description().is_none_or(|whole| whole.object_type == cue.object_type)
                && it.seen.side().is_none_or(|its| its.opposes(side))
                && it.fix.is_moving() == cue.fix.is_moving()
                && !it.seen.is_destroyed()
                && time_s - it.fix.time_s < model.rival_seen_s
                && horizontal_m(it.fix.position_m - self.position_m(meant)) < model.astray_m
        };
        let is_ruled_out = |body: usize| {
            self.mistakes.all.iter().any(|it| {
                (it.what, it.pilot, it.is_caught) == (ErrorKind::WrongTarget, Some(pilot), true)
                    && self.range_m(it.bodies[0], body) < model.known_m
            })
        };
        let is_open = |it: &&Contact| fit.tracks.body_of(it.id).is_some_and(|it| !is_ruled_out(it));
        let rivals = fit.tracks.contacts().iter().filter(fits).filter(is_open);
        let rivals =
            Vec::from_iter(rivals.filter_map(|it| Some((fit.tracks.body_of(it.id)?, it.fix))));
        if rivals.is_empty() {
            return Some(right.is_some_and(|it| it.seen.stage() == Stage::Identified));
        }
        let likeness = (rivals.len() + self.look_alikes(meant)) as f64
            / self.setup.models.strain.clutter_count;
        let strain = Strain { likeness, ..self.strain_in_seeing(pilot, meant) };
        let forced = self.mistakes.forced.iter().filter(|it| it.what == ErrorKind::WrongTarget);
        let mut named =
            forced.filter(|it| it.by.contains(&pilot)).filter_map(|it| it.about.as_ref());
        let (body, fix) = match named.next() {
            Some(about) => match rivals.iter().find(|(body, _)| about.contains(body)) {
                Some(rival) => *rival,
                None => return Some(false),
            },
            None => {
                let mut dice = self.world.ether(&self.setup).dice(pilot, meant, "rival");
                rivals[dice.between(0.0, rivals.len() as f64) as usize]
            }
        };
        let (onset, _) = self.draw(self.occasion(ErrorKind::WrongTarget, pilot, body, strain))?;
        let words = self.astray_words("matches the talk-on to", [body, meant]);
        self.take_to_mean(pilot, Target { fix, ..cue.clone() });
        self.begin(onset, (Some(pilot), vec![body, meant]), Hold::Cue(cue), words, events);
        Some(true)
    }

    /// Of the bridge or junction that is nearest to a target.
    fn look_alikes(&self, target: usize) -> usize {
        let (land, conduct) = (self.setup.terrain.land(), &self.setup.models.jtac.talk_on);
        let (at_m, apart_m) =
            (self.position_m(target), |at_m| horizontal_m(at_m - self.position_m(target)));
        let nearest = land
            .marks_near(at_m.xy(), conduct.reach_m)
            .min_by(|a, b| apart_m(a.at_m).total_cmp(&apart_m(b.at_m)));
        nearest.map_or(0, |mark| land.look_alikes(mark, conduct.alike_m))
    }

    pub(super) fn astray_words(&self, what: &str, [taken, meant]: [usize; 2]) -> Words {
        let apart_m = horizontal_m(self.position_m(taken) - self.position_m(meant));
        let [belief, truth] = [taken, meant].map(|it| self.introduce(it));
        Words { text: format!("{what} {belief}, {apart_m:.0} m from {truth}"), belief, truth }
    }

    pub(super) fn take_to_mean(&mut self, pilot: usize, target: Target) {
        let radio = self.fits[pilot].radio.as_mut();
        radio
            .and_then(|it| it.kneeboard.as_mut())
            .into_iter()
            .for_each(|it| it.take_to_mean(target.clone()));
    }

    pub(super) fn look_for_smoke(&mut self, place: usize, events: &mut Vec<Event>) {
        let eyes = self.mistakes.all[place].pilot.and_then(|pilot| self.fits[pilot].eyes.as_ref());
        if let Some(&smoke_m) = eyes.and_then(|eyes| eyes.sights.smoke_marks_m.last()) {
            self.heed_mark(place, smoke_m, events);
        }
    }

    /// A mark helps only if it is much nearer the right thing than the wrong one.
    fn heed_mark(&mut self, place: usize, mark_m: Vec3, events: &mut Vec<Event>) {
        let Mistake { hold: Hold::Cue(_), bodies, .. } = &self.mistakes.all[place] else {
            return;
        };
        let [wrong_m, right_m] =
            [0, 1].map(|it| horizontal_m(self.position_m(bodies[it]) - mark_m));
        if wrong_m > 2.0 * right_m && self.shows(place, Check::Mark, events) {
            self.catch(place, Check::Mark, events);
        }
    }

    pub(super) fn tallied_body(&self, pilot: usize) -> Option<usize> {
        self.fits[pilot].tracks.body_of(self.kneeboard(pilot)?.tallied_track?)
    }

    /// `None` if they mean the same body. Otherwise, the errors that account for it.
    fn crossing(&self, jtac: usize, pilot: usize) -> Option<Vec<usize>> {
        let (taken, meant) = (self.tallied_body(pilot)?, self.meant_for(pilot)?);
        (taken != meant).then(|| {
            self.standing(|it| {
                let is_swap = it.what == ErrorKind::TrackSwap && [jtac, pilot].contains(&it.actor);
                (is_swap && it.bodies.contains(&taken) && it.bodies.contains(&meant))
                    || (it.what == ErrorKind::WrongTarget && it.pilot == Some(pilot))
            })
        })
    }

    fn is_check_blind(&mut self, seat: usize, causes: &[usize], events: &mut Vec<Event>) -> bool {
        !self.setup.actors[seat].brief.safeguards.tally_check
            || causes.iter().any(|&place| !self.shows(place, Check::TallyCheck, events))
    }

    pub(super) fn hear_tally(
        &mut self,
        pilot: usize,
        jtac: usize,
        message: &mut Message,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let exchange = self.exchange(jtac, pilot)?;
        let is_lost = matches!(message, Message::NoJoy | Message::WhatIsMyTarget)
            && matches!(
                exchange.last_said,
                Some(Message::TalkOn(_) | Message::ReadbackCorrect | Message::Roger)
            );
        let offered = exchange
            .offered
            .and_then(|id| self.fits[jtac].tracks.contact(id))
            .map(Contact::as_target);
        if is_lost || matches!(message, Message::Unable(Reason::Friendlies | Reason::Civilians)) {
            let meant = self.meant_for(pilot)?;
            self.look_again(jtac, |_, body| body == meant, events);
        }
        let Message::Tally(target) = message else { return None };
        self.look_again(jtac, |sim, body| sim.contradicts(target, jtac, body), events);
        let causes = self.crossing(jtac, pilot).filter(|_| self.fits[jtac].is_agent)?;
        let offered = offered.filter(|it| it.object_type == target.object_type)?;
        self.is_check_blind(jtac, &causes, events).then(|| *target = offered)
    }

    /// Of what a pilot's own JTAC says to it.
    pub(super) fn hear_control(
        &mut self,
        jtac: usize,
        pilot: usize,
        message: &mut Message,
        events: &mut Vec<Event>,
    ) {
        use Message::{ClearedHot, TalkOn, TargetConfirmed};
        let is_type_one =
            self.kneeboard(pilot).and_then(|it| it.control()) == Some(ControlType::One);
        for place in self.standing(|it| it.pilot == Some(pilot) && !it.is_of_grid()) {
            let is_early = self.mistakes.all[place].what == ErrorKind::EarlyRelease;
            if let Some(by) = refusal(message).filter(|_| !self.percept(pilot).released_this_pass())
            {
                self.catch(place, by, events);
            } else if let Message::Stare { position_m, .. } = *message {
                self.heed_mark(place, position_m, events);
            } else if matches!(message, TalkOn(_) | Message::GamePlan(_))
                && self.mistakes.all[place].actor == pilot
                || matches!(message, ClearedHot(_)) && is_early
            {
                self.lapse(place);
            } else if matches!(message, ClearedHot(_)) && is_type_one {
                self.miss(place, Check::TypeOneControl, events);
            }
        }
        if let TalkOn(talk_on) = message {
            self.look_again(
                pilot,
                |sim, body| sim.contradicts(&talk_on.target(), pilot, body),
                events,
            );
            self.mistakes.matching.retain(|other| *other != pilot);
            self.mistakes.matching.push(pilot);
        } else if let TargetConfirmed(target) | ClearedHot(target) = message {
            self.correlate(jtac, pilot, target, events);
        } else if *message == Message::Continue {
            self.hear_continue(pilot, message, events);
        }
    }

    /// What a pilot would say that its target is.
    fn own_target(&self, pilot: usize) -> Option<Target> {
        let kneeboard = self.kneeboard(pilot)?;
        let tallied = kneeboard.tallied_track.and_then(|id| self.fits[pilot].tracks.contact(id));
        tallied.map(Contact::as_target).or_else(|| kneeboard.confirmed.clone())
    }

    fn correlate(
        &mut self,
        jtac: usize,
        pilot: usize,
        target: &mut Target,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let own = self.own_target(pilot)?;
        if !self.standing(|it| it.is_of_grid() && it.pilot == Some(pilot)).is_empty() {
            *target = own;
            return None;
        }
        let causes = self.crossing(jtac, pilot)?;
        if self.is_check_blind(pilot, &causes, events) {
            *target = own;
            return None;
        }
        for place in causes {
            let Mistake { what: ErrorKind::TrackSwap, actor, bodies, .. } =
                &self.mistakes.all[place]
            else {
                continue;
            };
            self.fits[*actor].tracks.swap(bodies[0], bodies[1]);
            self.see_truly(place, Check::TallyCheck, events);
        }
        Some(())
    }

    fn hear_continue(
        &mut self,
        pilot: usize,
        message: &mut Message,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        self.kneeboard(pilot).filter(|it| {
            self.fits[pilot].is_agent && it.phase == Phase::In && it.clearance.is_none()
        })?;
        let own = self.own_target(pilot)?;
        let occasion = self.occasion(ErrorKind::EarlyRelease, pilot, pilot, self.strain_on(pilot));
        let (onset, _) = self.draw(occasion)?;
        *message = Message::ClearedHot(own);
        let [text, belief, truth] =
            ["takes \"continue\" for a clearance", "cleared hot", "not cleared"].map(String::from);
        self.begin(
            onset,
            (Some(pilot), Vec::new()),
            Hold::Nothing,
            Words { text, belief, truth },
            events,
        );
        Some(())
    }
}

/// The check behind a call that stops a pilot.
fn refusal(message: &Message) -> Option<Check> {
    if let Message::ContinueDry(reason) | Message::Abort(reason) = message {
        return Some(if *reason == Reason::NotPointing {
            Check::TypeOneControl
        } else {
            Check::Abort
        });
    }
    let is_turned_down = matches!(message, Message::Negative(it) if *it != Reason::OutOfOrder);
    (is_turned_down || matches!(message, Message::ChangeTarget(_))).then_some(Check::TallyCheck)
}
