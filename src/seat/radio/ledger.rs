//! The JTAC's side of the dialogue, written only from calls said and heard. Messages can be lost,
//! so it need not agree with any pilot's kneeboard.

use serde::Serialize;

use super::{
    Call, ControlType, GamePlan, Message, Method, Net, NineLine, Readback, Remarks, Target, Window,
    agency_calls, marking_calls, pilot_calls, team_calls,
};
use crate::geo::horizontal_m;
use crate::seat::{Brief, Contact, Name, Percept, Status, TrackId};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Ledger {
    /// In order of first contact.
    pub exchanges: Vec<Exchange>,
    /// When the agency last promised air, until a flight checks out.
    pub support_approved_s: Option<f64>,
    pub support_asked_s: Option<f64>,
    /// When damage was last reported, and what has been.
    pub assessed_s: f64,
    pub reported: Vec<(TrackId, Status)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pass {
    pub heading_rad: f64,
    pub release_s: f64,
    pub cleared: bool,
}

/// The dialogue with one pilot.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Exchange {
    pub pilot: Name,
    pub checked_in: bool,
    pub heard_s: f64,
    /// The pilot's latest call, until it is answered.
    pub owed: Option<Message>,
    pub last_said: Option<Message>,
    pub wants_task: bool,
    pub game_plan: Option<GamePlan>,
    pub nine_line: Option<NineLine>,
    pub remarks: Option<Remarks>,
    pub read_back: bool,
    pub wants_talk_on: bool,
    /// The JTAC's own contact that it last described.
    pub offered: Option<TrackId>,
    /// The one that both have agreed on.
    pub confirmed: Option<TrackId>,
    pass: Option<Pass>,
    pub window: Option<Window>,
    pub commenced: bool,
    /// Until when a bomb that lands may have been dropped with a clearance.
    pub cleared_until_s: f64,
    /// When the pilot called a bomb away, and at what, until its damage is reported.
    pub bomb_away: Option<(f64, Option<TrackId>)>,
    /// When the pilot asked for the laser, and whether it has been told that it is on.
    pub laser: Option<(f64, bool)>,
}

impl Ledger {
    /// Air was promised, and the promise or some pilot has been heard lately.
    pub fn expects_air(&self, percept: &Percept) -> bool {
        let (time_s, silence_s) = (percept.time_s, percept.brief.conduct.jtac.silence_s);
        let heard_s = self.exchanges.iter().map(|exchange| exchange.heard_s);
        let latest_s = self.support_approved_s.map(|approved_s| heard_s.fold(approved_s, f64::max));
        latest_s.is_some_and(|latest_s| time_s - latest_s < silence_s)
    }

    /// A call of its own answers only what was heard before `composed_s`.
    pub fn note(
        &mut self,
        call: &Call,
        brief: &Brief,
        contacts: &[Contact],
        time_s: f64,
        composed_s: f64,
    ) {
        use Message::*;
        let said = call.from == brief.callsign;
        if !said && call.to != brief.callsign {
            return;
        }
        match &call.message {
            RequestSupport(_) => self.support_asked_s = Some(time_s),
            SupportApproved => self.support_approved_s = Some(time_s),
            // A check-out that is said again must not cancel the air promised since.
            CheckOut(_)
                if self.exchanges.iter().any(|it| it.pilot == call.from && it.checked_in) =>
            {
                self.support_approved_s = None
            }
            // A scout's report needs no answer, and opens no exchange.
            Report { .. } => return,
            Damage(report) if said => {
                self.assessed_s = time_s;
                let radius_m = brief.conduct.jtac.assessing.radius_m;
                let near = contacts.iter().filter(|contact| {
                    horizontal_m(contact.fix.position_m - report.place_m) <= radius_m
                });
                self.reported
                    .extend(near.filter_map(|contact| Some((contact.id, contact.seen.status()?))));
            }
            RequestEntry | EntryApproved | RemainClear | Award(_) | Wilco => {}
            Hello | CheckIn(_) | ReadyForTask | WhatIsMyTarget | ReadyToCopy | ReadyForRemarks
            | Readback(_) | SayAgain | Tally(_) | NoJoy | IpInbound | CommencingEngagement
            | EngagementComplete | Unable(_) | CheckOut(_) => {}
            Routing(_) | Situation(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_)
            | ReadbackCorrect | Correction(_) | TalkOn(_) | TargetConfirmed(_) | Negative(_)
            | Continue | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | Damage(_)
            | CheckFire | Egress(_) | Roger => {}
            Position(_) | YouAreShooter | IAmShooter | LaseForMe(_) | Captured | IHaveTheLead
            | Signal(_) | Intending(_) => {}
            CallForBids { .. } | Bid { .. } | In { .. } | Off { .. } | Defending { .. } => {}
            Abort(_) | marking_calls!() => {}
        }
        if call.net != Net::Jtac {
            return;
        }
        let pilot = if said { &call.to } else { &call.from };
        let place =
            self.exchanges.iter().position(|exchange| exchange.pilot == *pilot).unwrap_or_else(
                || {
                    self.exchanges.push(Exchange { pilot: pilot.clone(), ..Exchange::default() });
                    self.exchanges.len() - 1
                },
            );
        let exchange = &mut self.exchanges[place];
        // An agreement lapses with the track that it was about.
        exchange.confirmed =
            exchange.confirmed.filter(|id| contacts.iter().any(|contact| contact.id == *id));
        if said {
            exchange.owed.take_if(|_| exchange.heard_s <= composed_s);
            exchange.note_said(&call.message, brief, contacts, time_s);
        } else {
            exchange.note_heard(&call.message, time_s);
        }
    }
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
    pub fn wants_target(&self) -> bool {
        let ready_to_copy = self.owed == Some(Message::ReadyToCopy) && self.game_plan.is_some();
        let other_business = self.tally().is_some() || self.bomb_away.is_some();
        self.wants_task
            || (ready_to_copy && self.nine_line.is_none())
            || (self.wants_talk_on && !other_business)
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
        let running_in = self.pass(percept).is_some();
        self.confirmed
            .filter(|_| running_in || (self.commenced && self.window(percept.time_s).is_some()))
    }

    fn note_heard(&mut self, message: &Message, time_s: f64) {
        use Message::*;
        self.heard_s = time_s;
        self.owed = Some(message.clone());
        match message {
            CheckIn(_) => self.checked_in = true,
            ReadyForTask if self.checked_in => {
                self.drop_task();
                self.wants_task = true;
            }
            Tally(_) | EngagementComplete | Abort(_) => self.drop_target(),
            NoJoy | WhatIsMyTarget => self.wants_talk_on = self.read_back,
            &In { heading_rad, release_in_s }
                if self.confirmed.is_some() && !self.is_type_three() =>
            {
                self.pass =
                    Some(Pass { heading_rad, release_s: time_s + release_in_s, cleared: false });
            }
            CommencingEngagement => self.commenced = self.window.is_some(),
            Off { released, .. } => {
                self.pass = None;
                if *released {
                    self.bomb_away = Some((time_s, self.confirmed.take()));
                } else {
                    (self.owed, self.laser) = (None, None);
                }
            }
            LaserOn if self.read_back => self.laser = Some((time_s, false)),
            CeaseLaser => (self.owed, self.laser) = (None, None),
            Spot | Roger => self.owed = None,
            Unable(_) => self.drop_task(),
            CheckOut(_) => {
                self.drop_task();
                self.checked_in = false;
            }
            Hello | ReadyForTask | ReadyToCopy | ReadyForRemarks | Readback(_) | SayAgain
            | IpInbound => {}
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

    fn note_said(&mut self, message: &Message, brief: &Brief, contacts: &[Contact], time_s: f64) {
        use Message::*;
        let find = |target: &Target| target.find_among(contacts, &brief.conduct.reckoning);
        let run_and_fall_s = brief.conduct.jtac.control.run_and_fall_s;
        self.last_said = Some(message.clone());
        match message {
            Routing(_) | Egress(_) => self.drop_task(),
            Situation(_) => self.wants_task = self.game_plan.is_none(),
            StandBy => {
                self.drop_task();
                self.wants_task = true;
            }
            GamePlan(plan) => {
                self.drop_task();
                self.game_plan = Some(*plan);
            }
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
            TargetConfirmed(target) => {
                (self.confirmed, self.wants_talk_on) = (find(target), false);
            }
            ClearedHot(_) => {
                self.pass = self.pass.map(|pass| Pass { cleared: true, ..pass });
                self.cleared_until_s = time_s + run_and_fall_s;
            }
            ClearedToEngage(window) => {
                self.window = Some(*window);
                self.cleared_until_s = window.until_s + run_and_fall_s;
            }
            ContinueDry(_) => {
                self.drop_target();
                self.wants_talk_on = self.read_back;
            }
            Abort(_) | CheckFire => {
                self.drop_target();
                self.laser = None;
            }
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
    }
}
