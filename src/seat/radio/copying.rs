//! A flight copies its shooter's brief, so that any member can take over without a new one.

use super::{
    Call, Kneeboard, Message, Phase, agency_calls, jtac_calls, marking_calls, pilot_calls,
    team_calls,
};
use crate::seat::Brief;

impl Kneeboard {
    /// Of what the JTAC tells another member. An agreement or a clearance is that member's alone.
    pub(super) fn copy(&mut self, message: &Message, time_s: f64) {
        use Message::*;
        match message {
            Routing(_) if self.phase == Phase::CheckedOut => {}
            // That releases a member who has left the job to this one.
            Egress(_) if self.shooter => {}
            Routing(_) | Situation(_) | StandBy | NoTarget | GamePlan(_) | NineLine(_)
            | Remarks(_) | Correction(_) | Landmark(_) | TalkOn(_) | Damage(_) | Egress(_) => {
                self.note_from_jtac(message, time_s)
            }
            Holding { .. } => self.note_from_jtac(message, time_s),
            ReadbackCorrect if self.phase == Phase::Readback => {
                self.note_from_jtac(message, time_s);
                self.drop_target();
            }
            TargetConfirmed(target) | ChangeTarget(target) if self.is_briefed() => {
                (self.cue, self.landmark) = (Some(target.clone()), None);
            }
            ReadbackCorrect | TargetConfirmed(_) | ChangeTarget(_) | Negative(_) | Continue
            | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | CheckFire | Roger => {}
            Abort(_) => {}
            agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// Of what another member tells a JTAC.
    pub(super) fn overhear(&mut self, call: &Call, brief: &Brief, time_s: f64) {
        use Message::*;
        // Its "I am the shooter" may have been lost.
        self.shooter &= !self.handing_over;
        match &call.message {
            Hello => self.turn_to(&call.to, brief, time_s),
            // Its own copy may have a digit wrong, and only the shooter's is checked.
            Readback(lines) if self.phase == Phase::Readback => self.correct(lines),
            Contact | NoJoy => self.landmark = None,
            // Of two who each think that they are the shooter, the last to act on it is.
            Tally(_) | WhatIsMyTarget if self.shooter && self.phase == Phase::Assess => {
                self.shooter = false
            }
            Off { released, .. } => self.awaits_talk_on |= released,
            CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | IpInbound | CommencingEngagement
            | EngagementComplete | Unable(_) | CheckOut(_) | Copied | CheckGrid => {}
            In { .. } | Abort(_) => {}
            agency_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => {}
        }
    }
}
