//! A JTAC's record of its dialogue with one flight.

use serde::Serialize;

use super::{
    Call, ControlType, GamePlan, Landmark, Message, Method, NineLine, Readback, Reason, Remarks,
    Scope, Standing, Target, Window, agency_calls, pilot_calls, team_calls,
};
use crate::geo::math::pow;
use crate::seat::conduct::JtacConduct;
use crate::seat::{Brief, Contact, Name, Percept, TrackId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pass {
    /// A type 3 pass has none.
    pub heading_rad: Option<f64>,
    pub release_s: f64,
    pub cleared: bool,
}

/// A target that is not offered again for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Declined {
    /// `None` for every target.
    pub track: Option<TrackId>,
    #[serde(skip)]
    pub time_s: f64,
    pub until_s: f64,
    /// Each time makes the wait longer.
    pub count: u32,
}
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Exchange {
    /// The member who last spoke for the flight.
    pub pilot: Name,
    pub standing: Standing,
    pub checked_in: bool,
    /// The kinds that it checked in with, less any that it has said it cannot use.
    pub weapons: Vec<Name>,
    pub heard_s: f64,
    /// The pilot's latest call, until it is answered.
    pub owed: Option<Message>,
    pub last_said: Option<Message>,
    pub said_s: f64,
    pub wants_task: bool,
    pub game_plan: Option<GamePlan>,
    pub nine_line: Option<NineLine>,
    pub remarks: Option<Remarks>,
    pub read_back: bool,
    pub wants_talk_on: bool,
    /// The steps of talk-ons so far, and whether the pilot found each.
    pub landmarks: Vec<(Landmark, bool)>,
    pub declined: Vec<Declined>,
    /// The JTAC's own contact that it last described.
    pub offered: Option<TrackId>,
    /// The one that both have agreed on.
    pub confirmed: Option<TrackId>,
    pub(super) pass: Option<Pass>,
    pub window: Option<Window>,
    pub commenced: bool,
    /// Until when a bomb that lands may have been dropped with a clearance.
    pub cleared_until_s: f64,
    /// When the pilot called a bomb away, and at what, until its damage is reported.
    pub bomb_away: Option<(f64, Option<TrackId>)>,
    /// Another member has taken over while that bomb falls.
    pub is_followed: bool,
    /// When the pilot asked for the laser, and whether it has been told that it is on.
    pub laser: Option<(f64, bool)>,
}

impl Exchange {
    /// The pass that is being flown.
    pub fn pass(&self, percept: &Percept) -> Option<Pass> {
        let overrun_s = percept.brief.conduct.jtac.control.pass_overrun_s;
        self.pass.filter(|pass| percept.time_s <= pass.release_s + overrun_s)
    }

    pub fn window(&self, time_s: f64) -> Option<Window> {
        self.window.filter(|window| time_s <= window.until_s)
    }

    pub fn is_type_three(&self) -> bool {
        self.game_plan.is_some_and(|plan| plan.control == ControlType::Three)
    }

    pub fn right_readback(&self) -> Option<Readback> {
        Some(Readback::of(self.nine_line.as_ref()?, self.remarks.as_ref()?))
    }

    /// The next thing to say is a game plan, a nine-line or a talk-on.
    pub fn wants_target(&self, percept: &Percept) -> bool {
        let ready_to_copy = self.owed == Some(Message::ReadyToCopy) && self.game_plan.is_some();
        // After a damage report the pilot may be leaving, or handing over.
        let is_pausing = matches!(self.last_said, Some(Message::Damage(_)))
            && percept.time_s - self.said_s < percept.brief.conduct.jtac.assessing.pause_s;
        let other_business =
            self.tally().is_some() || (self.bomb_away.is_some() && !self.is_followed) || is_pausing;
        let conduct = &percept.brief.conduct.jtac;
        let is_stale = percept.time_s - self.said_s > conduct.talk_on.retell_s
            && percept.time_s - self.heard_s < conduct.queue.longest_turn_s;
        let is_unfinished = self.is_ignored(percept)
            && (matches!(self.last_said, Some(Message::Landmark(_)))
                || (matches!(self.last_said, Some(Message::TalkOn(_)))
                    && is_stale
                    && self.window.is_none()));
        self.wants_task
            || (ready_to_copy && self.nine_line.is_none())
            || ((self.wants_talk_on || is_unfinished) && !other_business)
    }

    /// Its latest call has had time to be answered, and has not been.
    pub fn is_ignored(&self, percept: &Percept) -> bool {
        let wait_s = percept.brief.conduct.jtac.answer_s + 2.0 * percept.brief.radio_delay_s;
        self.heard_s < self.said_s && percept.time_s - self.said_s > wait_s
    }

    /// The pilot is about to answer, so the channel is left to it.
    pub(super) fn expects_answer(&self, percept: &Percept) -> bool {
        use Message::*;
        let asks = matches!(
            self.last_said,
            Some(
                Routing(_)
                    | GamePlan(_)
                    | NineLine(_)
                    | Remarks(_)
                    | Correction(_)
                    | Landmark(_)
                    | TalkOn(_)
            )
        );
        asks && self.heard_s < self.said_s && !self.is_ignored(percept)
    }

    pub fn is_declining(&self, time_s: f64) -> bool {
        self.declined.iter().any(|it| time_s < it.until_s)
    }

    pub fn has_declined(&self, track: TrackId, time_s: f64) -> bool {
        self.declined.iter().any(|it| time_s < it.until_s && it.track.is_none_or(|id| id == track))
    }

    /// Within the shortest wait, however often it has been turned down.
    pub fn has_just_declined(&self, track: TrackId, time_s: f64, conduct: &JtacConduct) -> bool {
        let mut own = self.declined.iter().filter(|it| it.track.is_none_or(|id| id == track));
        own.any(|it| time_s < it.time_s + conduct.targets.declined_s)
    }

    /// What its bomb is falling on, or else what is agreed, or else what was last described.
    pub fn target(&self) -> Option<TrackId> {
        self.bomb_away.and_then(|(_, target)| target).or(self.confirmed).or(self.offered)
    }

    /// The tally that waits for an answer.
    pub fn tally(&self) -> Option<&Target> {
        let Some(Message::Tally(target)) = &self.owed else { return None };
        self.read_back.then_some(target)
    }

    /// The target on which the pilot waits to be cleared.
    pub fn awaits_clearance(&self, percept: &Percept) -> Option<TrackId> {
        let waiting = if self.is_type_three() {
            self.window(percept.time_s).is_none()
        } else {
            self.pass(percept).is_some_and(|pass| !pass.cleared)
        };
        self.confirmed.filter(|_| self.read_back && waiting)
    }

    /// The target that a bomb may soon be dropped on.
    pub fn attacking(&self, percept: &Percept) -> Option<TrackId> {
        self.confirmed.filter(|_| self.pass(percept).is_some())
    }

    /// Another member has taken over. It has the brief, unless it shows that it missed it.
    pub(super) fn pass_to(&mut self, call: &Call) {
        use Message::{Copied, Readback, ReadyForRemarks, ReadyToCopy};
        (self.pilot, self.is_followed) = (call.from.clone(), self.bomb_away.is_some());
        self.drop_target();
        if !self.read_back
            || matches!(call.message, ReadyToCopy | ReadyForRemarks | Readback(_) | Copied)
        {
            self.drop_task();
            self.wants_task = self.checked_in;
        }
    }

    fn decline(&mut self, track: Option<TrackId>, brief: &Brief, time_s: f64) {
        let conduct = &brief.conduct.jtac.targets;
        let before = self.declined.extract_if(.., |it| it.track == track).next();
        let count = before.map_or(0, |it| it.count);
        let wait_s = (conduct.declined_s * pow(2.0, count.into())).min(conduct.longest_declined_s);
        self.declined.push(Declined { track, time_s, until_s: time_s + wait_s, count: count + 1 });
    }

    /// The target is dropped, and the pilot needs another.
    fn move_on(&mut self, scope: Scope, brief: &Brief, time_s: f64) {
        match self.confirmed.or(self.offered) {
            _ if scope == Scope::Area => self.decline(None, brief, time_s),
            Some(track) => self.decline(Some(track), brief, time_s),
            None => {}
        }
        self.drop_target();
        (self.wants_talk_on, self.laser) = (self.read_back, None);
    }

    fn begin_turn(&mut self, time_s: f64) {
        self.standing = Standing::Working { since_s: self.working_since_s().unwrap_or(time_s) };
    }

    pub(super) fn note_heard(&mut self, message: &Message, brief: &Brief, time_s: f64) {
        use Message::*;
        self.heard_s = time_s;
        self.owed = Some(message.clone());
        match message {
            CheckIn(check_in) => {
                self.checked_in = true;
                self.weapons = check_in.weapons.iter().map(|(kind, _)| kind.clone()).collect();
            }
            // It has run out of the kind that it was told to use.
            Unable(Reason::Armour)
                if let Some(kind) = self.remarks.as_ref().and_then(|it| it.weapon.clone()) =>
            {
                self.weapons.retain(|carried| *carried != kind);
                self.drop_task();
                self.wants_task = true;
            }
            ReadyForTask | CheckGrid if self.checked_in => {
                self.drop_task();
                self.wants_task = true;
            }
            Tally(_) | EngagementComplete | Abort(_) => self.drop_target(),
            Contact => {
                let is_asked = matches!(self.last_said, Some(Landmark(_)));
                if let Some((_, found)) = self.landmarks.last_mut().filter(|_| is_asked) {
                    (*found, self.wants_talk_on) = (true, self.read_back);
                }
            }
            NoJoy | WhatIsMyTarget => {
                // Whatever led it astray is not used again as it stands.
                if matches!(self.last_said, Some(TalkOn(_))) {
                    self.landmarks.iter_mut().for_each(|(_, found)| *found = false);
                }
                self.wants_talk_on = self.read_back;
            }
            &In { heading_rad, release_in_s }
                if self.confirmed.is_some() && !self.is_type_three() =>
            {
                self.pass = Some(Pass {
                    heading_rad: Some(heading_rad),
                    release_s: time_s + release_in_s,
                    cleared: false,
                });
            }
            CommencingEngagement if self.window(time_s).is_some() => {
                let release_s = time_s + brief.conduct.jtac.control.commencing_s;
                self.pass = Some(Pass { heading_rad: None, release_s, cleared: true });
                self.commenced = true;
            }
            Off { released, .. } => {
                (self.pass, self.commenced) = (None, false);
                if *released {
                    self.bomb_away = Some((time_s, self.confirmed.take()));
                    self.declined.clear();
                    if let Standing::Working { since_s } = &mut self.standing {
                        *since_s = time_s;
                    }
                } else {
                    (self.owed, self.laser) = (None, None);
                }
            }
            LaserOn if self.read_back => self.laser = Some((time_s, false)),
            CeaseLaser => (self.owed, self.laser) = (None, None),
            Spot | Roger => self.owed = None,
            Unable(reason) if reason.scope() != Scope::Task => {
                self.move_on(reason.scope(), brief, time_s)
            }
            Unable(_) => self.drop_task(),
            CheckOut(_) => {
                self.drop_task();
                (self.checked_in, self.standing) = (false, Standing::Absent);
            }
            CommencingEngagement | NoTarget | Landmark(_) | ChangeTarget(_) | Holding { .. } => {}
            Hello | ReadyForTask | ReadyToCopy | ReadyForRemarks | Readback(_) | SayAgain
            | IpInbound | Copied | CheckGrid => {}
            Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
            | ReadbackCorrect | Correction(_) | TalkOn(_) | TargetConfirmed(_) | Negative(_)
            | Continue | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | Damage(_)
            | CheckFire | Egress(_) => {}
            TenSeconds | LaserOn | Lasing(_) | NegativeLaser | Shift | Deadeye | RequestSmoke
            | SmokeAway => {}
            In { .. } | Stare { .. } => {}
            agency_calls!() | team_calls!() => {}
        }
    }

    pub(super) fn note_said(
        &mut self,
        message: &Message,
        brief: &Brief,
        contacts: &[Contact],
        time_s: f64,
    ) {
        use Message::*;
        let find = |target: &Target| target.find_among(contacts, &brief.conduct.reckoning);
        let run_and_fall_s = brief.conduct.jtac.control.run_and_fall_s;
        // A report on the first member's bomb is no step of the second's dialogue.
        if !(self.is_followed && matches!(message, Damage(_))) {
            (self.last_said, self.said_s) = (Some(message.clone()), time_s);
        }
        match message {
            Routing(_) => {
                self.drop_task();
                self.begin_turn(time_s);
            }
            Egress(_) => {
                self.drop_task();
                self.standing = Standing::Absent;
            }
            Situation(_) => self.wants_task = self.game_plan.is_none(),
            StandBy | Holding { .. } => {
                self.drop_task();
                self.wants_task = self.checked_in;
                let is_stacked = *message != StandBy;
                self.standing = match self.standing {
                    Standing::Working { since_s } if self.heard_s < since_s => Standing::Absent,
                    Standing::Waiting { since_s, .. } => Standing::Waiting { since_s, is_stacked },
                    Standing::Working { .. } | Standing::Absent => {
                        Standing::Waiting { since_s: time_s, is_stacked }
                    }
                };
            }
            NoTarget if self.read_back => self.wants_talk_on = true,
            NoTarget => {
                self.drop_task();
                self.wants_task = self.checked_in;
            }
            GamePlan(plan) => {
                self.drop_task();
                self.begin_turn(time_s);
                self.game_plan = Some(*plan);
            }
            Landmark(landmark) => {
                self.landmarks.push(((**landmark).clone(), false));
                self.wants_talk_on = false;
            }
            NineLine(nine_line) if self.nine_line.as_ref() == Some(nine_line) => {}
            NineLine(nine_line) => {
                self.offered = find(&nine_line.target());
                self.nine_line = Some((**nine_line).clone());
            }
            Remarks(remarks) => self.remarks = Some(remarks.clone()),
            ReadbackCorrect if !self.read_back && self.right_readback().is_some() => {
                self.read_back = true;
                match self.game_plan.map(|plan| plan.method) {
                    Some(Method::OnCoordinate) => self.confirmed = self.offered,
                    Some(Method::OnTarget) | None => self.wants_talk_on = true,
                }
            }
            TalkOn(talk_on) => {
                (self.offered, self.wants_talk_on) = (find(&talk_on.target()), false);
                // Inside a type 3 window the pilot needs no further word to attack it.
                (self.confirmed, self.pass) =
                    (self.offered.filter(|_| self.window.is_some()), None);
            }
            TargetConfirmed(target) | ChangeTarget(target) => {
                (self.confirmed, self.wants_talk_on) = (find(target), false);
                self.offered = self.confirmed;
                self.landmarks.retain(|(_, found)| *found);
            }
            ClearedHot(_) => {
                self.pass = self.pass.map(|pass| Pass { cleared: true, ..pass });
                self.cleared_until_s = time_s + run_and_fall_s;
            }
            ClearedToEngage(window) => {
                self.window = Some(*window);
                self.cleared_until_s = window.until_s + run_and_fall_s;
            }
            ContinueDry(reason) | Abort(reason) if reason.scope() == Scope::Target => {
                self.move_on(Scope::Target, brief, time_s)
            }
            Negative(reason) if *reason != Reason::OutOfOrder && self.confirmed.is_none() => {
                self.wants_talk_on = self.read_back
            }
            ContinueDry(_) => {
                self.drop_target();
                self.wants_talk_on = self.read_back;
            }
            Abort(_) | CheckFire => {
                self.drop_target();
                self.laser = None;
            }
            Damage(_) if self.is_followed => (self.bomb_away, self.is_followed) = (None, false),
            Damage(_) => {
                (self.bomb_away, self.laser, self.pass) = (None, None, None);
                self.wants_talk_on = self.read_back;
            }
            Lasing(_) => self.laser = self.laser.map(|(since_s, _)| (since_s, true)),
            Deadeye => self.laser = None,
            ReadbackCorrect | Correction(_) | Negative(_) | Continue | Roger => {}
            TenSeconds | LaserOn | Spot | NegativeLaser | Shift | CeaseLaser | RequestSmoke
            | SmokeAway => {}
            Stare { .. } => {}
            agency_calls!() | pilot_calls!() | team_calls!() => {}
        }
    }

    fn drop_target(&mut self) {
        (self.confirmed, self.pass, self.window, self.commenced) = (None, None, None, false);
    }

    fn drop_task(&mut self) {
        self.drop_target();
        (self.game_plan, self.nine_line, self.remarks, self.offered) = (None, None, None, None);
        (self.wants_task, self.read_back, self.wants_talk_on) = (false, false, false);
        self.landmarks.clear();
    }
}
