//! The plans. Each says how it wants the cockpit set now; what little they must remember from one
//! thought to the next is in `PlanState`.

mod airfield;
mod attack;
mod defence;
mod lasing;
mod runway;
mod search;
mod support;

use serde::Serialize;

use self::runway::Landing;
use super::PilotView;
use super::beliefs::{Belief, Beliefs};
use super::correlation::Correlation;
use super::flight_team::FlightTeam;
use super::navigation::{Course, Steering};
use super::pattern::Pattern;
use super::progress::Progress;
use super::threats::Threats;
use super::wishes::Wishes;
use crate::geo::{Vec2, bearing_rad};
use crate::seat::radio::{Message, Net};
use crate::seat::vocabulary::PilotPlan;
use crate::seat::{Note, Place};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub view: PilotView<'a>,
    pub beliefs: &'a Beliefs,
    pub pattern: &'a Pattern,
    pub team: &'a FlightTeam,
    pub correlation: &'a Correlation,
    pub progress: &'a Progress,
    pub threats: &'a Threats,
    /// What the intention is towards.
    pub subject: Option<&'a Belief>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PlanState {
    pub just_took_control: bool,
    /// It has been safely off the ground.
    pub departed: bool,
    /// Since when its calls have gone unanswered.
    unanswered_since_s: Option<f64>,
    search_began_s: f64,
    /// The belief that it is peering at, and since when.
    peering: Option<(u32, f64)>,
    /// Where the spot was moved to, for the bomb released at that time.
    shifted: Option<(f64, Vec2)>,
    decoy_s: f64,
    /// It has begun its take-off roll.
    rolling: bool,
    landing: Landing,
}

pub fn carry_out(plan: PilotPlan, context: &Context, plan_state: &mut PlanState) -> Wishes {
    let is_bound_to_land = plan_state.departed && plan_state.landing.is_binding(&context.view);
    let wishes = match if is_bound_to_land { PilotPlan::ReturnToBase } else { plan } {
        PilotPlan::TakeOff => runway::take_off(&context.view, &mut plan_state.rolling),
        PilotPlan::Hold => None,
        PilotPlan::Search => search::search(context),
        PilotPlan::RequestTalkOn => search::request_talk_on(context),
        PilotPlan::Identify => search::identify(context, plan_state),
        PilotPlan::AssessDamage => search::assess_damage(context),
        PilotPlan::RequestClearance => attack::request_clearance(context),
        PilotPlan::Attack => attack::attack(context),
        PilotPlan::GuideBomb => lasing::guide_bomb(context, plan_state),
        PilotPlan::LaseForWingman => lasing::lase_for_wingman(context),
        PilotPlan::Report => support::report(context),
        PilotPlan::Cover => Some(support::cover(context)),
        PilotPlan::HandOverShooter => Some(support::hand_over_shooter(context)),
        PilotPlan::Evade => defence::evade(context, plan_state),
        PilotPlan::AvoidThreat => defence::avoid_threat(context),
        PilotPlan::BreakOff => Some(defence::break_off(context)),
        PilotPlan::TakeLead => Some(support::saying(context, Some(Message::IAmShooter))),
        PilotPlan::Bid => Some(support::saying(context, context.view.percept.bid())),
        PilotPlan::ReturnToBase => Some(airfield::return_to_base(context, plan_state)),
    };
    wishes.unwrap_or_else(|| context.flying(hold(context, plan_state.unanswered_s(&context.view))))
}

impl Context<'_> {
    fn release_in_s(&self) -> f64 {
        self.pattern.timing_s(self.view.conduct).0
    }

    fn flying(&self, course: Course) -> Wishes {
        Wishes::flying(&self.view, Steering::Course(course))
    }

    /// The shooter flies its pattern and the others their cover, whatever else they are doing.
    fn carrying_on(&self) -> Wishes {
        if self.view.cockpit.kneeboard.shooter {
            let steering = self.pattern.steering(&self.view);
            Wishes::flying(
                &self.view,
                steering.unwrap_or_else(|| Steering::Course(hold(self, 0.0))),
            )
        } else {
            support::cover(self)
        }
    }
}

impl PilotView<'_> {
    /// Where the JTAC has put the flight, or else where its own brief does.
    fn hold(&self) -> &Place {
        self.cockpit.kneeboard.hold.as_ref().unwrap_or(&self.brief.hold)
    }

    fn holding_altitude_m(&self) -> f64 {
        self.hold().position_m.z + self.conduct.team.stack_m * self.place_in_flight()
    }

    /// Counted from 0 for the lead.
    fn place_in_flight(&self) -> f64 {
        self.brief
            .members
            .iter()
            .position(|member| *member == self.percept.brief.callsign)
            .unwrap_or(0) as f64
    }
}

/// Circles the holding point, moved towards the controller as far as it takes to be heard, and clear
/// of known threats.
fn hold(context: &Context, unanswered_s: f64) -> Course {
    let view = &context.view;
    let silent_s = unanswered_s.min(view.time_s - context.progress.controller_heard_s);
    let out_of_touch = silent_s > view.conduct.procedure.out_of_touch_s;
    let controller = view.percept.controller().filter(|_| view.cockpit.kneeboard.may_enter);
    let (altitude_m, radius_m) = (view.holding_altitude_m(), view.conduct.navigation.hold_radius_m);
    let share = if out_of_touch { 1.0 } else { context.progress.closer_share };
    let towards_m = controller.unwrap_or(view.hold()).position_m;
    let centre_m = view.hold().position_m.lerp(&towards_m, share).xy().push(altitude_m);
    let centre_m = context.threats.clear_centre_m(view, centre_m, radius_m).xy();
    // It stays low only while it can be heard from there.
    let is_low =
        view.intent.tactics.stays_low() && view.cockpit.kneeboard.is_briefed() && !out_of_touch;
    Course::orbit(view, centre_m, radius_m, false, altitude_m).hugging_the_ground(view, is_low)
}

/// Out by the holding point, and on away from the fighting.
fn depart(view: &PilotView) -> Course {
    let work_m = view.percept.controller().map(|jtac| jtac.position_m).unwrap_or_default();
    let track_rad = bearing_rad(view.hold().position_m - work_m);
    Course::new(view, track_rad, view.conduct.navigation.easy_bank_rad, view.holding_altitude_m())
}

impl PlanState {
    /// Kept up whoever is flying.
    pub fn observe(&mut self, view: &PilotView, plan: Option<PilotPlan>) {
        self.departed = self.departed || runway::has_departed(view);
        self.unanswered_since_s =
            view.awaits_answer().then(|| self.unanswered_since_s.unwrap_or(view.time_s));
        if !matches!(plan, Some(PilotPlan::Search | PilotPlan::RequestTalkOn)) {
            self.search_began_s = view.time_s;
        }
    }

    /// How it stands with its airfield, in the words of a note.
    pub fn on_the_field(&self, view: &PilotView) -> Option<&'static str> {
        match self.landing {
            Landing::Down { .. } => Some(Note::HAS_LANDED),
            Landing::Circuit { .. } => Some("it is waiting for its turn to land"),
            Landing::GoingRound => Some("it is waiting for another approach, having gone round"),
            Landing::Away | Landing::Final => {
                let is_queueing = view.cockpit.flight.on_ground && !self.departed && !self.rolling;
                is_queueing.then_some("it is waiting for its turn on the runway")
            }
        }
    }

    pub fn unanswered_s(&self, view: &PilotView) -> f64 {
        self.unanswered_since_s.map_or(0.0, |since_s| view.time_s - since_s)
    }

    /// Since it began to search, or it or the JTAC last spoke.
    pub fn searched_s(&self, view: &PilotView) -> f64 {
        let told_s = view.cockpit.kneeboard.heard_jtac_s.unwrap_or(0.0);
        (view.time_s - self.search_began_s.max(told_s)).min(view.quiet_s(Net::Jtac))
    }
}
