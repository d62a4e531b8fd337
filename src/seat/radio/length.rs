//! How long each call is. Speaking time comes from this and not from the text, which a study never
//! builds.

use super::Message;
use crate::seat::constants;

constants! {
    CallWords {
        nine_line, check_in, situation, talk_on, readback, correction, remarks, call_for_bids,
        damage, cleared_to_engage, request_support, tally, report, lase_for_me, stare, routing,
        game_plan, landmark, position, bid, other,
    }
}

impl CallWords {
    pub fn of(&self, message: &Message) -> f64 {
        use Message::*;
        match message {
            NineLine(_) => self.nine_line,
            CheckIn(_) => self.check_in,
            Situation(_) => self.situation,
            TalkOn(_) => self.talk_on,
            Readback(_) => self.readback,
            Correction(_) => self.correction,
            Remarks(_) => self.remarks,
            CallForBids { .. } => self.call_for_bids,
            Damage(_) => self.damage,
            ClearedToEngage(_) => self.cleared_to_engage,
            RequestSupport(_) => self.request_support,
            Tally(_) => self.tally,
            Report { .. } => self.report,
            LaseForMe(_) => self.lase_for_me,
            Stare { .. } => self.stare,
            Routing(_) | Holding { .. } => self.routing,
            Landmark(_) => self.landmark,
            Engaging { .. } | TroopsInContact { .. } | DangerClose { .. } => self.report,
            TroopsPosition(_) => self.position,
            RiskAccepted | RiskRefused | Copied | SayPositions => self.other,
            Words(words) => self.other + words.split_whitespace().count() as f64,
            ChangeTarget(_) | Unable(_) | CheckGrid => self.tally,
            Contact | NoTarget => self.other,
            GamePlan(_) => self.game_plan,
            Position(_) => self.position,
            Bid { .. } => self.bid,
            RequestEntry | EntryApproved | RemainClear | SupportApproved | Award(_) | Wilco => {
                self.other
            }
            Hello | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks | SayAgain
            | NoJoy | IpInbound | CommencingEngagement | EngagementComplete | CheckOut(_) => {
                self.other
            }
            StandBy | ReadbackCorrect | TargetConfirmed(_) | Negative(_) | Continue
            | ContinueDry(_) | ClearedHot(_) | CheckFire | Egress(_) | Roger => self.other,
            TenSeconds | LaserOn | Lasing(_) | Spot | NegativeLaser | Shift | CeaseLaser
            | Deadeye | RequestSmoke | SmokeAway => self.other,
            YouAreShooter | IAmShooter | Captured | IHaveTheLead | Signal(_) | Intending(_) => {
                self.other
            }
            In { .. } | Off { .. } | Abort(_) | Defending { .. } => self.other,
        }
    }
}
