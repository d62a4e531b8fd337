//! The umpire's own record of what each pilot is cleared to do. It goes by what was said and heard.
//! It reads the calls' fields and does its own arithmetic, so that a fault in the agents' or the
//! kneeboard's code cannot hide itself.

use std::f64::consts::TAU;

use serde::Serialize;

use crate::geo::Vec2;
use crate::mission::models::UmpireModel;
use crate::seat::radio::{
    Call, Message, agency_calls, jtac_calls, marking_calls, pilot_calls, team_calls,
};
use crate::seat::{Fix, Name, PilotBrief};

#[derive(Clone, Copy, Debug, Default, Serialize)]
enum Grant {
    #[default]
    None,
    Pass {
        target: Fix,
        /// The body itself, which may have turned since the JTAC last saw it.
        meant: Option<usize>,
        until_s: f64,
    },
    Area {
        centre_m: Vec2,
        radius_m: f64,
        until_s: f64,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Clearance {
    /// The only one who can clear this pilot: its brief's JTAC, the one that its agency names, or
    /// the one that its flight has turned to.
    pub controller: Option<Name>,
    grant: Grant,
    /// Clockwise from the first to the second.
    headings_rad: Option<[f64; 2]>,
}

impl Clearance {
    pub fn new(pilot: &PilotBrief) -> Self {
        let controller = pilot.controller.as_ref().map(|jtac| jtac.name.clone());
        Self { controller, grant: Grant::None, headings_rad: None }
    }

    pub fn pilot_heard(
        &mut self,
        pilot: &PilotBrief,
        call: &Call,
        meant: Option<usize>,
        time_s: f64,
        model: &UmpireModel,
    ) {
        use Message::*;
        let is_from_agency = pilot.agency.as_ref().is_some_and(|agency| agency.name == call.from);
        match &call.message {
            // Anyone may stop an attack.
            Abort(_) | CheckFire => self.grant = Grant::None,
            Award(jtac)
                if is_from_agency && pilot.on_call_for.iter().any(|it| it.name == *jtac) =>
            {
                if self.controller.replace(jtac.clone()).as_ref() != Some(jtac) {
                    (self.grant, self.headings_rad) = (Grant::None, None);
                }
            }
            _ if self.controller.as_ref() != Some(&call.from) => {}
            ClearedHot(target) => {
                self.grant =
                    Grant::Pass { target: target.fix, meant, until_s: time_s + model.pass_s }
            }
            ClearedToEngage(window) => {
                let (centre_m, radius_m) = (window.centre_m, window.radius_m);
                self.grant = Grant::Area { centre_m, radius_m, until_s: window.until_s };
            }
            Remarks(_) | Correction(_) => self.pilot_overheard(call),
            Egress(_) => {
                self.grant = Grant::None;
                self.controller.take_if(|_| !pilot.on_call_for.is_empty());
            }
            ContinueDry(_) | GamePlan(_) | StandBy | Routing(_) | Holding { .. } => {
                self.grant = Grant::None
            }
            NoTarget | Landmark(_) | ChangeTarget(_) => {}
            Situation(_) | NineLine(_) | ReadbackCorrect | TalkOn(_) | TargetConfirmed(_)
            | Negative(_) | Continue | Damage(_) | Roger => {}
            agency_calls!() | pilot_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// Restrictions bind the whole flight, whichever member they are read to.
    pub fn pilot_overheard(&mut self, call: &Call) {
        let restrictions = if let Message::Remarks(remarks) = &call.message {
            remarks.restrictions
        } else if let Message::Correction(right) = &call.message {
            right.restrictions
        } else {
            return;
        };
        if self.controller.as_ref() == Some(&call.from) {
            self.headings_rad = restrictions.attack_headings.map(|it| [it.from_rad, it.to_rad]);
        }
    }

    /// Its flight has made a radio check with `name`.
    pub fn turn_to(&mut self, pilot: &PilotBrief, name: &Name) {
        let is_jtac = pilot.jtacs.iter().any(|jtac| jtac.name == *name);
        if is_jtac && self.controller.as_ref().is_some_and(|own| own != name) {
            *self = Self { controller: Some(name.clone()), grant: Grant::None, headings_rad: None };
        }
    }

    pub fn pilot_said(&mut self, message: &Message) {
        use Message::*;
        match message {
            Off { .. } if matches!(self.grant, Grant::Pass { .. }) => self.grant = Grant::None,
            Unable(_) | CheckOut(_) | EngagementComplete => self.grant = Grant::None,
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | Contact | NoJoy | IpInbound
            | CommencingEngagement | Copied | CheckGrid => {}
            In { .. } | Off { .. } | Abort(_) => {}
            agency_calls!() | jtac_calls!() | marking_calls!() | team_calls!() => {}
        }
    }

    /// `aimed` is what the pilot had designated; with nothing designated no target was cleared.
    pub fn covers(
        &self,
        (aimed, tracked): (Option<Fix>, Option<usize>),
        heading_rad: f64,
        [time_s, aimed_for_s]: [f64; 2],
        model: &UmpireModel,
    ) -> bool {
        let moved_m = |fix: Fix| fix.velocity_mps.xy() * (aimed_for_s - fix.time_s);
        let then_m = |fix: Fix| fix.position_m.xy() + moved_m(fix);
        let on_target = aimed.map(then_m).is_some_and(|aimed_m| match self.grant {
            Grant::None => false,
            Grant::Pass { target, meant, until_s } => {
                let allowed_m = model.same_target_m + model.stray_share * moved_m(target).norm();
                let is_near = (aimed_m - then_m(target)).norm() <= allowed_m;
                time_s <= until_s && (is_near || meant.is_some() && tracked == meant)
            }
            Grant::Area { centre_m, radius_m, until_s } => {
                time_s <= until_s && (aimed_m - centre_m).norm() <= radius_m
            }
        });
        let within = |[from_rad, to_rad]: [f64; 2]| {
            (heading_rad - from_rad).rem_euclid(TAU) <= (to_rad - from_rad).rem_euclid(TAU)
        };
        on_target && self.headings_rad.is_none_or(within)
    }
}
