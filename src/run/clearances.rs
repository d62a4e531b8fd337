//! The umpire's own record of what each pilot is cleared to do. It goes by what was said and
//! heard, and shares no code with the agents or their kneeboards.

use serde::Serialize;

use crate::geo::{Vec3, horizontal_m};
use crate::mission::models::UmpireModel;
use crate::seat::Fix;
use crate::seat::radio::{
    Message, Restrictions, Window, agency_calls, jtac_calls, marking_calls, pilot_calls, team_calls,
};

#[derive(Clone, Copy, Debug, Default, Serialize)]
enum Grant {
    #[default]
    None,
    Pass {
        target: Fix,
        until_s: f64,
    },
    Window(Window),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Clearance {
    grant: Grant,
    restrictions: Restrictions,
}

impl Clearance {
    pub fn pilot_heard(&mut self, message: &Message, time_s: f64, model: &UmpireModel) {
        use Message::*;
        match message {
            ClearedHot(target) => {
                self.grant = Grant::Pass { target: target.fix, until_s: time_s + model.pass_s }
            }
            ClearedToEngage(window) => self.grant = Grant::Window(*window),
            Remarks(remarks) => self.restrictions = remarks.restrictions,
            Abort(_) | ContinueDry(_) | CheckFire | Egress(_) => self.grant = Grant::None,
            GamePlan(_) | StandBy | Routing(_) => self.grant = Grant::None,
            Situation(_) | NineLine(_) | ReadbackCorrect | Correction(_) | TalkOn(_)
            | TargetConfirmed(_) | Negative(_) | Continue | Damage(_) | Roger => {}
            agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    pub fn pilot_said(&mut self, message: &Message) {
        use Message::*;
        match message {
            Off { .. } if matches!(self.grant, Grant::Pass { .. }) => self.grant = Grant::None,
            Unable(_) | CheckOut(_) | EngagementComplete => self.grant = Grant::None,
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | NoJoy | IpInbound | CommencingEngagement => {}
            In { .. } | Off { .. } | Abort(_) => {}
            agency_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// `aimed_m` is what the pilot had designated; with nothing designated no target was cleared.
    pub fn covers(
        &self,
        aimed_m: Option<Vec3>,
        heading_rad: f64,
        time_s: f64,
        model: &UmpireModel,
    ) -> bool {
        let on_target = aimed_m.is_some_and(|aimed_m| match self.grant {
            Grant::None => false,
            Grant::Pass { target, until_s } => {
                let off_m = horizontal_m(aimed_m - target.position_at(time_s));
                let stray_m = target.drift_m(time_s, model.stray_share);
                time_s <= until_s && off_m <= model.same_target_m + stray_m
            }
            Grant::Window(window) => window.covers(aimed_m, time_s),
        });
        on_target && self.restrictions.allow(heading_rad)
    }
}
