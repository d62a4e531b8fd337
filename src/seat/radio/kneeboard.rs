//! The pilot's side of the dialogue. It is written only from calls said and heard, and it stays
//! with the aircraft, so a handover loses nothing.

use serde::{Deserialize, Serialize};

use super::{
    Call, ControlType, DamageReport, GamePlan, Mark, Message, Method, Net, NineLine, Readback,
    Reason, Remarks, Restrictions, Situation, Target, Tasking, Window,
};
use crate::seat::{Brief, Contact, LaserCode, TrackId};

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
            _ => None,
        }
    }

    pub fn spoke_on_s(&self, net: Net) -> Option<f64> {
        self.spoke_s[net as usize]
    }

    pub fn note(&mut self, call: &Call, brief: &Brief, contacts: &[Contact], time_s: f64) {
        let before = self.phase;
        if call.from == brief.callsign {
            self.spoke_s[call.net as usize] = Some(time_s);
            self.note_said(call, contacts);
        } else if call.to == brief.callsign || call.to == brief.unit.group {
            self.note_marking(&call.message, time_s);
            if call.net == Net::Jtac {
                self.heard_jtac_s = Some(time_s);
                self.note_from_jtac(&call.message, time_s);
            } else {
                self.note_from_others(&call.message, time_s);
            }
        }
        if brief.pilot().is_some_and(|pilot| !pilot.on_call_for.is_empty()) {
            self.note_tasking(call, brief, time_s);
        }
        if self.phase != before {
            self.phase_since_s = time_s;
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

    fn note_said(&mut self, call: &Call, contacts: &[Contact]) {
        match &call.message {
            Message::Tally(target) if self.is_briefed() => {
                self.tally = Some(target.clone());
                self.tallied_track = target.find_among(contacts);
                self.drop_target();
            }
            Message::In { .. } if self.phase == Phase::Inbound => self.phase = Phase::In,
            Message::Off { released, .. } if self.is_briefed() => {
                self.end_pass();
                if *released {
                    self.phase = Phase::Assess;
                    self.confirmed = None;
                }
            }
            Message::Abort(_) => self.end_pass(),
            Message::CommencingEngagement => self.commenced = true,
            Message::EngagementComplete if self.is_briefed() => self.drop_target(),
            Message::Unable(_) if self.phase > Phase::Ready => self.drop_task(Phase::Ready),
            Message::CheckOut(reason) => {
                self.drop_task(Phase::CheckedOut);
                self.left_because = Some(*reason);
            }
            Message::IAmShooter => self.shooter = true,
            Message::LaseForMe(target) => {
                self.marking.asked_of_wingman = Some(target.clone());
                self.marking.wingman_captured = false;
            }
            Message::LaserOn => self.marking.asked_laser_on = true,
            Message::CeaseLaser => {
                self.marking = Marking { deadeye: self.marking.deadeye, ..Marking::default() };
            }
            _ => {}
        }
    }

    fn note_from_others(&mut self, message: &Message, time_s: f64) {
        match message {
            Message::EntryApproved => self.may_enter = true,
            Message::YouAreShooter => (self.shooter, self.may_enter) = (true, true),
            Message::IAmShooter => self.shooter = false,
            Message::Abort(reason) => self.abort(*reason, time_s),
            _ => {}
        }
    }

    fn note_marking(&mut self, message: &Message, time_s: f64) {
        let marking = &mut self.marking;
        match message {
            Message::Lasing(code) => marking.lasing = Some(*code),
            Message::Deadeye => (marking.deadeye, marking.lasing) = (true, None),
            Message::Captured => marking.wingman_captured = marking.asked_of_wingman.is_some(),
            Message::LaseForMe(target) => marking.asked_of_me = Some((time_s, target.clone())),
            Message::LaserOn => marking.laser_wanted_of_me = true,
            Message::CeaseLaser => {
                (marking.asked_of_me, marking.laser_wanted_of_me) = (None, false)
            }
            _ => {}
        }
    }

    fn note_from_jtac(&mut self, message: &Message, time_s: f64) {
        match (message, self.phase) {
            (Message::Routing(_), Phase::Contact | Phase::CheckedOut) => {
                (self.phase, self.left_because) = (Phase::CheckIn, None);
            }
            (_, Phase::CheckedOut) => {}
            (Message::Routing(_), _) => self.drop_task(Phase::CheckIn),
            (Message::Situation(situation), phase) => {
                self.situation = Some((**situation).clone());
                self.phase = phase.max(Phase::Ready);
            }
            (Message::StandBy, _) => self.drop_task(Phase::Ready),
            (Message::GamePlan(plan), _) => {
                self.drop_task(Phase::Brief);
                self.game_plan = Some(*plan);
            }
            (Message::NineLine(nine_line), Phase::Brief | Phase::Remarks | Phase::Readback) => {
                self.nine_line = Some((**nine_line).clone());
                self.phase = Phase::Remarks;
            }
            (Message::Remarks(remarks), Phase::Remarks | Phase::Readback) => {
                self.remarks = Some(remarks.clone());
                self.phase = Phase::Readback;
            }
            (Message::Correction(right), Phase::Readback) => {
                if let (Some(nine_line), Some(remarks)) = (&mut self.nine_line, &mut self.remarks) {
                    nine_line.correct(right);
                    remarks.restrictions = right.restrictions;
                }
                // The pilot owes the read-back afresh.
                self.phase_since_s = time_s;
            }
            (Message::ReadbackCorrect, Phase::Readback) => self.begin_correlation(),
            (Message::Egress(_), _) => self.drop_task(Phase::Egress),
            (Message::Abort(reason), _) => self.abort(*reason, time_s),
            (Message::Damage(report), _) => self.damage = Some((**report).clone()),
            _ if self.is_briefed() => self.note_control(message),
            _ => {}
        }
    }

    /// The calls that mean something only once the brief has been read back.
    fn note_control(&mut self, message: &Message) {
        match message {
            Message::TalkOn(talk_on) => {
                self.cue = Some(talk_on.target());
                if self.has_window() {
                    self.phase = Phase::Inbound;
                } else {
                    self.drop_target();
                }
            }
            Message::TargetConfirmed(target) if self.tally.take().is_some() => {
                self.cue = Some(target.clone());
                self.confirmed = Some(target.clone());
                self.phase = Phase::Inbound;
            }
            Message::Negative(reason) => {
                if self.tally.take().is_some() {
                    self.refused = Some(*reason);
                } else if self.phase == Phase::In {
                    self.drop_target();
                }
            }
            Message::ClearedHot(target) if self.phase == Phase::In => {
                (self.clearance, self.refused) = (Some(Clearance::Hot(target.clone())), None);
            }
            Message::ClearedToEngage(window) if self.control() == Some(ControlType::Three) => {
                (self.clearance, self.refused) = (Some(Clearance::Window(*window)), None);
                self.phase = Phase::Inbound;
            }
            Message::ContinueDry(reason) => {
                self.drop_target();
                self.refused = Some(*reason);
            }
            Message::CheckFire => self.drop_target(),
            _ => {}
        }
    }

    fn begin_correlation(&mut self) {
        self.cue = self.nine_line.as_ref().map(NineLine::target);
        if self.game_plan.is_some_and(|plan| plan.method == Method::OnCoordinate) {
            self.confirmed.clone_from(&self.cue);
            self.tallied_track = None;
            self.phase = Phase::Inbound;
        } else {
            self.phase = Phase::Correlate;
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
        if !self.has_window() {
            self.clearance = None;
        }
        if self.phase == Phase::In {
            self.phase = Phase::Inbound;
        }
    }

    fn drop_target(&mut self) {
        (self.confirmed, self.clearance, self.commenced) = (None, None, false);
        self.phase = Phase::Correlate;
    }

    fn drop_task(&mut self, phase: Phase) {
        self.drop_target();
        (self.game_plan, self.nine_line, self.remarks) = (None, None, None);
        (self.cue, self.tally, self.refused) = (None, None, None);
        self.phase = phase;
    }
}
