//! The pilot's side of the dialogue. It is written only from calls said and heard, and it stays
//! with the aircraft, so a handover loses nothing.

use serde::{Deserialize, Serialize};

use super::{
    Call, ControlType, DamageReport, GamePlan, Landmark, Mark, Message, Method, Net, NineLine,
    Ordinal, Readback, Reason, Remarks, Restrictions, Scope, Situation, Target, Tasking, Window,
    agency_calls, ground_calls, jtac_calls, marking_calls, pilot_calls, team_calls,
};
use crate::seat::{Brief, Contact, LaserCode, Place, TrackId};

/// What the pilot owes the JTAC next, or waits for. In the order of a brief.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Phase {
    #[default]
    Contact,
    CheckIn,
    /// Checked in, with no target.
    Ready,
    Brief,
    Remarks,
    Readback,
    /// Finding the target that the JTAC means.
    Correlate,
    /// The target is agreed.
    Inbound,
    /// "In" has been called.
    In,
    /// A bomb is away, and the damage report is awaited.
    Assess,
    /// The JTAC has released the flight.
    Egress,
    CheckedOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clearance {
    /// This pass, this target.
    Hot(Target),
    Window(Window),
}

/// The exchange between a shooter and whoever lases for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    /// Another's laser is on, with this code.
    pub lasing: Option<LaserCode>,
    pub asked_laser_on: bool,
    /// The other designator has failed, so the pilot's own must do.
    pub deadeye: bool,
    /// What this pilot has asked the wingman to lase, and whether the wingman has it.
    pub asked_of_wingman: Option<Target>,
    pub wingman_captured: bool,
    /// What the shooter has asked this pilot to lase, and when.
    pub asked_of_me: Option<(f64, Target)>,
    pub laser_wanted_of_me: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kneeboard {
    pub may_enter: bool,
    /// This aircraft attacks and talks to the JTAC; the others of its flight cover.
    pub shooter: bool,
    pub phase: Phase,
    pub phase_since_s: f64,
    /// When the pilot last spoke on the agency's, the JTAC's and the flight's net.
    pub spoke_s: [Option<f64>; 3],
    /// When the JTAC last spoke to this pilot.
    pub heard_jtac_s: Option<f64>,
    pub situation: Option<Situation>,
    pub game_plan: Option<GamePlan>,
    pub nine_line: Option<NineLine>,
    pub remarks: Option<Remarks>,
    /// The JTAC's latest word on where the target is.
    pub cue: Option<Target>,
    /// What the pilot last called tally on, until the JTAC answers.
    pub tally: Option<Target>,
    pub confirmed: Option<Target>,
    /// The pilot's own contact behind the latest tally.
    pub tallied_track: Option<TrackId>,
    pub clearance: Option<Clearance>,
    pub commenced: bool,
    pub last_abort: Option<(f64, Reason)>,
    /// Why the JTAC last turned down a tally or a pass, until it gives a clearance.
    pub refused: Option<Reason>,
    pub damage: Option<DamageReport>,
    pub marking: Marking,
    pub tasking: Tasking,
    /// Why the pilot checked out.
    pub left_because: Option<Reason>,
    /// Where, and how high, the JTAC has told the flight to hold.
    pub hold: Option<Place>,
    /// Its number in the JTAC's queue, while other flights come first.
    pub number: Option<u32>,
    /// The JTAC has no target for it, and will call.
    pub standing_by: bool,
    /// The step of a talk-on that it has yet to answer.
    pub landmark: Option<Landmark>,
    /// The JTAC has yet to say which is the next target.
    pub awaits_talk_on: bool,
    /// The target's place in its column.
    pub ordinal: Option<Ordinal>,
    /// Why it has said that it cannot attack this target.
    pub unable: Option<Reason>,
    /// It has offered the job of shooter to another member.
    pub handing_over: bool,
}

impl Kneeboard {
    pub fn new(brief: &Brief) -> Self {
        let pilot = brief.pilot();
        Self {
            may_enter: pilot.is_some_and(|pilot| pilot.agency.is_none()),
            shooter: pilot.is_some_and(|pilot| pilot.members.first() == Some(&brief.callsign)),
            ..Self::default()
        }
    }

    /// A nine-line has been read back correctly and still stands.
    pub fn is_briefed(&self) -> bool {
        (Phase::Correlate..=Phase::Assess).contains(&self.phase)
    }

    pub fn control(&self) -> Option<ControlType> {
        self.game_plan.map(|plan| plan.control)
    }

    pub fn restrictions(&self) -> Restrictions {
        self.remarks.as_ref().map(|remarks| remarks.restrictions).unwrap_or_default()
    }

    pub fn readback(&self) -> Option<Readback> {
        Some(Readback::of(self.nine_line.as_ref()?, self.remarks.as_ref()?))
    }

    /// The code of the JTAC's laser, if that is to guide the bomb.
    pub fn ground_laser(&self) -> Option<LaserCode> {
        match self.nine_line.as_ref()?.mark {
            Mark::Laser(code) if !self.marking.deadeye => Some(code),
            Mark::Laser(_) | Mark::Smoke | Mark::None => None,
        }
    }

    pub fn spoke_on_s(&self, net: Net) -> Option<f64> {
        self.spoke_s[net as usize]
    }

    pub fn note(&mut self, call: &Call, brief: &Brief, contacts: &[Contact], time_s: f64) {
        let before = self.phase;
        let is_from_controller = call.net == Net::Jtac
            && self.controller(brief).is_some_and(|jtac| jtac.name == call.from);
        if call.from == brief.callsign {
            self.spoke_s[call.net as usize] = Some(time_s);
            self.note_said(call, brief, contacts, time_s);
        } else if call.to == brief.callsign || call.to == brief.unit.group {
            self.note_marking(&call.message, time_s);
            if is_from_controller {
                self.heard_jtac_s = Some(time_s);
                self.note_from_jtac(&call.message, time_s);
            } else {
                self.note_from_others(call, brief, time_s);
            }
        } else if is_from_controller && brief.is_of_flight(&call.to) {
            self.copy(&call.message, time_s);
        } else if call.net == Net::Jtac && brief.is_of_flight(&call.from) {
            self.overhear(call, brief, time_s);
        }
        if brief.pilot().is_some_and(|pilot| !pilot.on_call_for.is_empty()) {
            self.note_tasking(call, brief, time_s);
        }
        if self.phase != before {
            self.phase_since_s = time_s;
        }
    }

    fn controller<'a>(&'a self, brief: &'a Brief) -> Option<&'a Place> {
        self.tasking.controller.as_ref().or(brief.pilot()?.controller.as_ref())
    }

    /// A radio check with another JTAC of its side makes that one its controller.
    pub(super) fn turn_to(&mut self, name: &str, brief: &Brief, time_s: f64) {
        let other = brief.pilot().and_then(|it| it.jtacs.iter().find(|jtac| jtac.name == name));
        if other.is_some() && self.controller(brief).is_some_and(|own| own.name != name) {
            self.tasking.controller = other.cloned();
            self.drop_task(Phase::Contact);
            (self.situation, self.phase_since_s) = (None, time_s);
        }
    }

    pub(super) fn correct(&mut self, right: &Readback) {
        if let (Some(nine_line), Some(remarks)) = (&mut self.nine_line, &mut self.remarks) {
            nine_line.correct(right);
            remarks.restrictions = right.restrictions;
        }
    }

    /// A flight on call starts afresh with each JTAC, and goes back on call when that is done.
    fn note_tasking(&mut self, call: &Call, brief: &Brief, time_s: f64) {
        let is_done = self.phase == Phase::Egress;
        if is_done {
            self.tasking.release(time_s);
        }
        let is_awarded = self.tasking.note(call, brief, time_s);
        if (is_done || is_awarded) && self.phase != Phase::CheckedOut {
            self.drop_task(Phase::Contact);
            (self.situation, self.phase_since_s) = (None, time_s);
        }
        self.may_enter = self.tasking.controller.is_some();
    }

    fn note_said(&mut self, call: &Call, brief: &Brief, contacts: &[Contact], time_s: f64) {
        use Message::*;
        match &call.message {
            Hello => self.turn_to(&call.to, brief, time_s),
            Contact | NoJoy => self.landmark = None,
            Tally(target) if self.is_briefed() => {
                (self.landmark, self.unable) = (None, None);
                self.tally = Some(target.clone());
                self.tallied_track = target.find_among(contacts, &brief.conduct.reckoning);
                self.drop_target();
            }
            In { .. } if self.phase == Phase::Inbound => self.phase = Phase::In,
            Off { released, .. } if self.is_briefed() => {
                self.end_pass();
                if *released {
                    (self.phase, self.confirmed, self.awaits_talk_on) = (Phase::Assess, None, true);
                }
            }
            Abort(_) => self.end_pass(),
            CommencingEngagement => self.commenced = true,
            EngagementComplete if self.is_briefed() => self.drop_target(),
            Unable(reason) if self.is_briefed() && reason.scope() != Scope::Task => {
                self.drop_target();
                (self.unable, self.tally, self.landmark) = (Some(*reason), None, None);
            }
            Unable(_) | CheckGrid if self.phase > Phase::Ready => self.drop_task(Phase::Ready),
            CheckOut(reason) => {
                self.drop_task(Phase::CheckedOut);
                self.left_because = Some(*reason);
            }
            YouAreShooter => self.handing_over = true,
            IAmShooter => {
                (self.shooter, self.handing_over) = (true, false);
                // What the last shooter was told may have been overtaken by a call that it missed.
                self.standing_by &= self.number.is_some();
            }
            LaseForMe(target) => {
                self.marking.asked_of_wingman = Some(target.clone());
                self.marking.wingman_captured = false;
            }
            LaserOn => self.marking.asked_laser_on = true,
            CeaseLaser => {
                self.marking = Marking { deadeye: self.marking.deadeye, ..Marking::default() };
            }
            CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | IpInbound | EngagementComplete | Unable(_)
            | Copied | CheckGrid => {}
            TenSeconds | Lasing(_) | Spot | NegativeLaser | Shift | Deadeye | RequestSmoke
            | SmokeAway => {}
            Position(_) | Captured | IHaveTheLead | Signal(_) | Intending(_) => {}
            In { .. }
            | Off { .. }
            | Stare { .. }
            | Report { .. }
            | Defending { .. }
            | Engaging { .. }
            | ground_calls!() => {}
            agency_calls!() | jtac_calls!() => {}
        }
    }

    /// Anyone may stop an attack, and only the controller can clear one.
    fn note_from_others(&mut self, call: &Call, brief: &Brief, time_s: f64) {
        use Message::*;
        match &call.message {
            EntryApproved => self.may_enter |= brief.is_its_agency(&call.from),
            CheckFire if self.is_briefed() => self.drop_target(),
            YouAreShooter => (self.shooter, self.may_enter) = (true, true),
            IAmShooter => self.shooter = false,
            Abort(reason) => self.abort(*reason, time_s),
            RequestEntry | RemainClear | RequestSupport(_) | SupportApproved => {}
            Award(_) | Wilco => {}
            Position(_) | LaseForMe(_) | Captured | IHaveTheLead | Signal(_) | Intending(_) => {}
            CallForBids { .. }
            | Bid { .. }
            | Report { .. }
            | Defending { .. }
            | Engaging { .. }
            | ground_calls!() => {}
            pilot_calls!() | jtac_calls!() | marking_calls!() => {}
        }
    }

    fn note_marking(&mut self, message: &Message, time_s: f64) {
        use Message::*;
        let marking = &mut self.marking;
        match message {
            Lasing(code) => marking.lasing = Some(*code),
            Deadeye => (marking.deadeye, marking.lasing) = (true, None),
            Captured => marking.wingman_captured = marking.asked_of_wingman.is_some(),
            LaseForMe(target) => marking.asked_of_me = Some((time_s, target.clone())),
            LaserOn => marking.laser_wanted_of_me = true,
            CeaseLaser => (marking.asked_of_me, marking.laser_wanted_of_me) = (None, false),
            TenSeconds | Spot | NegativeLaser | Shift | RequestSmoke | SmokeAway => {}
            Position(_) | YouAreShooter | IAmShooter | IHaveTheLead | Signal(_) | Intending(_) => {}
            Abort(_)
            | Stare { .. }
            | Report { .. }
            | Defending { .. }
            | Engaging { .. }
            | ground_calls!() => {}
            agency_calls!() | pilot_calls!() | jtac_calls!() => {}
        }
    }

    pub(super) fn note_from_jtac(&mut self, message: &Message, time_s: f64) {
        use Message::*;
        let phase = self.phase;
        match message {
            Routing(hold) => {
                self.drop_task(Phase::CheckIn);
                (self.hold, self.left_because) = (Some(hold.clone()), None);
            }
            _ if phase == Phase::CheckedOut => {}
            Situation(situation) => {
                self.situation = Some((**situation).clone());
                self.phase = phase.max(Phase::Ready);
            }
            StandBy => {
                self.drop_task(Phase::Ready);
                self.standing_by = true;
            }
            Holding { hold, number } => {
                self.drop_task(Phase::Ready);
                (self.hold, self.number, self.standing_by) =
                    (Some(hold.clone()), Some(*number), true);
            }
            NoTarget => {
                if !self.is_briefed() {
                    self.drop_task(Phase::Ready);
                }
                (self.standing_by, self.landmark, self.awaits_talk_on) = (true, None, false);
            }
            GamePlan(plan) => {
                self.drop_task(Phase::Brief);
                self.game_plan = Some(*plan);
            }
            // The JTAC has begun again, and its game plan was lost.
            Negative(Reason::OutOfOrder) if phase == Phase::Readback => {
                let game_plan = self.game_plan;
                self.drop_task(Phase::Brief);
                self.game_plan = game_plan;
            }
            NineLine(nine_line) if (Phase::Brief..=Phase::Readback).contains(&phase) => {
                self.nine_line = Some((**nine_line).clone());
                self.phase = Phase::Remarks;
            }
            Remarks(remarks) if matches!(phase, Phase::Remarks | Phase::Readback) => {
                self.remarks = Some(remarks.clone());
                self.phase = Phase::Readback;
            }
            Correction(right) if phase == Phase::Readback => {
                self.correct(right);
                // The pilot owes the read-back afresh.
                self.phase_since_s = time_s;
            }
            ReadbackCorrect if phase == Phase::Readback => self.begin_correlation(),
            Egress(_) => self.drop_task(Phase::Egress),
            Abort(reason) => self.abort(*reason, time_s),
            Damage(report) => self.damage = Some((**report).clone()),
            _ if self.is_briefed() => self.note_control(message),
            NineLine(_) | Remarks(_) | ReadbackCorrect | Correction(_) | Landmark(_)
            | TalkOn(_) | TargetConfirmed(_) | ChangeTarget(_) | Negative(_) | Continue
            | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | CheckFire | Roger => {}
            agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// The calls that mean something only once the brief has been read back.
    fn note_control(&mut self, message: &Message) {
        use Message::*;
        match message {
            Landmark(landmark) => {
                self.landmark = Some((**landmark).clone());
                (self.awaits_talk_on, self.standing_by) = (true, false);
            }
            TalkOn(talk_on) => {
                self.take_cue(talk_on.target());
                (self.ordinal, self.tally) = (talk_on.ordinal, None);
                if self.has_window() {
                    self.phase = Phase::Inbound;
                } else {
                    self.drop_target();
                }
            }
            TargetConfirmed(target) | ChangeTarget(target) if self.tally.take().is_some() => {
                self.take_cue(target.clone());
                self.confirmed = Some(target.clone());
                self.phase = Phase::Inbound;
            }
            Negative(reason) => {
                self.standing_by |= matches!(reason, Reason::NoSightOfTarget | Reason::DangerClose);
                if self.tally.take().is_some() {
                    self.refused = Some(*reason);
                } else if self.phase == Phase::In {
                    self.drop_target();
                }
            }
            ClearedHot(target) if self.phase == Phase::In => {
                (self.clearance, self.refused) = (Some(Clearance::Hot(target.clone())), None);
            }
            ClearedToEngage(window) if self.control() == Some(ControlType::Three) => {
                (self.clearance, self.refused) = (Some(Clearance::Window(*window)), None);
                self.phase = Phase::Inbound;
            }
            ContinueDry(reason) => {
                self.standing_by |= *reason == Reason::NoSightOfTarget;
                self.drop_target();
                self.refused = Some(*reason);
            }
            CheckFire => self.drop_target(),
            Holding { .. } | NoTarget | ChangeTarget(_) => {}
            Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
            | ReadbackCorrect | Correction(_) | TargetConfirmed(_) | Continue | ClearedHot(_)
            | ClearedToEngage(_) | Damage(_) | Egress(_) | Roger => {}
            Abort(_) => {}
            agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// The pilot now takes the JTAC's words to mean this, and not what it may have agreed to.
    pub fn take_to_mean(&mut self, target: Target) {
        (self.cue, self.ordinal, self.tally) = (Some(target), None, None);
        if self.has_window() {
            self.confirmed = None;
        } else if self.is_briefed() {
            self.drop_target();
        }
    }

    fn take_cue(&mut self, target: Target) {
        (self.cue, self.landmark, self.ordinal, self.unable) = (Some(target), None, None, None);
        (self.awaits_talk_on, self.standing_by) = (false, false);
    }

    fn begin_correlation(&mut self) {
        self.cue = self.nine_line.as_ref().map(NineLine::target);
        if self.game_plan.is_some_and(|plan| plan.method == Method::OnCoordinate) {
            self.confirmed.clone_from(&self.cue);
            self.tallied_track = None;
            self.phase = Phase::Inbound;
        } else {
            (self.phase, self.awaits_talk_on) = (Phase::Correlate, true);
        }
    }

    fn has_window(&self) -> bool {
        matches!(self.clearance, Some(Clearance::Window(_)))
    }

    fn abort(&mut self, reason: Reason, time_s: f64) {
        (self.last_abort, self.refused) = (Some((time_s, reason)), Some(reason));
        if self.is_briefed() {
            self.drop_target();
        }
    }

    fn end_pass(&mut self) {
        self.commenced = false;
        if !self.has_window() {
            self.clearance = None;
        }
        if self.phase == Phase::In {
            self.phase = Phase::Inbound;
        }
    }

    pub(super) fn drop_target(&mut self) {
        (self.confirmed, self.clearance, self.commenced) = (None, None, false);
        self.phase = Phase::Correlate;
    }

    fn drop_task(&mut self, phase: Phase) {
        self.drop_target();
        (self.game_plan, self.nine_line, self.remarks) = (None, None, None);
        (self.cue, self.tally, self.refused, self.unable) = (None, None, None, None);
        (self.number, self.landmark, self.ordinal) = (None, None, None);
        (self.standing_by, self.awaits_talk_on) = (false, false);
        self.phase = phase;
    }
}
