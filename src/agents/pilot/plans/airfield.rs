//! Taking off, checking out, and landing.

use serde::Serialize;

use super::{Context, PlanState, STACK_M, hold};
use crate::agents::pilot::navigation::{Course, EASY_BANK_RAD, Steering, turn_radius_m};
use crate::agents::pilot::wishes::Wishes;
use crate::agents::pilot::{PilotView, terrain_guard};
use crate::geo::math::{atan, atan2};
use crate::geo::{Vec3, bearing_rad, level_direction, wrap_pi};
use crate::seat::radio::{Clearance, Message, Net, Phase, Reason};
use crate::seat::{Holds, LateralHold, Levers, Runway, Status, VerticalHold};

/// Above this the take-off is over, and terrain avoidance applies.
pub const DEPARTED_M: f64 = 130.0;
const TAKE_OFF_INTERVAL_S: f64 = 15.0;
const CLIMB_OUT_RAD: f64 = 0.17;
const GLIDE_SLOPE: f64 = 0.055;
/// The lead joins the glide slope this far out, and each later member this much further.
const FINAL_M: f64 = 9000.0;
const TRAIL_M: f64 = 4000.0;
/// Any nearer to the aircraft ahead, and it goes round again.
const SPACING_M: f64 = 2000.0;
const TOUCHDOWN_M: f64 = 250.0;
const FLARE_M: f64 = 12.0;
const EXIT_SPACING_M: f64 = 70.0;
const TAXI_MPS: f64 = 12.0;
const REPEATING_FAREWELL_S: f64 = 25.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Landing {
    #[default]
    Joining,
    Final,
}

/// Where an aircraft is, measured from a runway's threshold.
struct OnRunway {
    along_m: f64,
    right_m: f64,
    height_m: f64,
}

impl OnRunway {
    fn at(position_m: Vec3, runway: &Runway) -> Self {
        let (offset_m, along) =
            (position_m - runway.threshold_m, level_direction(runway.heading_rad));
        Self {
            along_m: offset_m.dot(&along),
            right_m: offset_m.dot(&along.cross(&Vec3::z())),
            height_m: offset_m.z,
        }
    }

    /// Steers back to the centre line over about `over_m`.
    fn centring(&self, runway: &Runway, over_m: f64, max_bank_rad: f64) -> Option<LateralHold> {
        let track_rad = runway.heading_rad - atan2(self.right_m, over_m).clamp(-0.7, 0.7);
        Some(LateralHold::Track { track_rad, max_bank_rad })
    }
}

pub fn take_off(view: &PilotView) -> Option<Wishes> {
    let runway = view.brief.runway.as_ref()?;
    let (place, height_m) =
        (OnRunway::at(view.percept.own.position_m, runway), view.cockpit.height_above_ground_m);
    let waiting =
        view.time_s < TAKE_OFF_INTERVAL_S * view.place_in_flight() && view.cockpit.flight.on_ground;
    let ahead_m = view.percept.own_fix().position_at(view.time_s + 10.0);
    let ground_rises =
        height_m > 25.0 && ahead_m.z < view.terrain.height_m(ahead_m.xy()) + height_m;
    let angle_rad = if ground_rises { terrain_guard::escape(view).1 } else { CLIMB_OUT_RAD };
    let holds = Holds {
        lateral: place.centring(runway, if height_m < 10.0 { 300.0 } else { 2000.0 }, 0.15),
        vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: 1.5 }),
        calibrated_mps: Some(if waiting { 0.0 } else { view.brief.envelope.cruise_mps }),
    };
    let levers = Levers {
        gear_down: height_m < 25.0,
        flaps: if height_m < 120.0 { 1.0 } else { 0.0 },
        wheel_brakes: if waiting { 1.0 } else { 0.0 },
        ..Levers::default()
    };
    Some(Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) })
}

pub fn return_to_base(context: &Context, plan_state: &mut PlanState) -> Wishes {
    let view = &context.view;
    let going = match &view.brief.runway {
        Some(runway) => land(context, runway, &mut plan_state.landing),
        None => context.flying(hold(view, 0.0)),
    };
    Wishes { say: farewell(context, plan_state), ..going }
}

fn farewell(context: &Context, plan_state: &PlanState) -> Option<Message> {
    let view = &context.view;
    let kneeboard = view.cockpit.kneeboard;
    if kneeboard.phase == Phase::CheckedOut {
        // A JTAC that missed it would not ask for other air.
        let is_unheard = kneeboard.shooter && view.awaits_answer() && view.may_repeat();
        let is_recent = view.time_s - kneeboard.phase_since_s < REPEATING_FAREWELL_S;
        return kneeboard.left_because.filter(|_| is_unheard && is_recent).map(Message::CheckOut);
    }
    if matches!(kneeboard.clearance, Some(Clearance::Window(_))) && view.quiet_s(Net::Jtac) > 1.0 {
        return Some(Message::EngagementComplete);
    }

    Some(Message::CheckOut(if view.percept.own.status != Status::Working {
        Reason::Damaged
    } else if kneeboard.phase == Phase::Egress {
        Reason::TaskComplete
    } else if view.cockpit.stores.bombs_left() == 0 && view.percept.controller().is_some() {
        Reason::Winchester
    } else if context.team.leaving {
        Reason::WithTheFlight
    } else if plan_state.unanswered_s(view) > 300.0 {
        Reason::NoContact
    } else if view.untasked_s().is_some() && plan_state.has_fuel_to_spare(view) {
        Reason::NoTasking
    } else {
        Reason::Bingo
    }))
}

fn land(context: &Context, runway: &Runway, landing: &mut Landing) -> Wishes {
    let view = &context.view;
    let (flight, place) = (&view.cockpit.flight, OnRunway::at(view.percept.own.position_m, runway));
    let off_rad = wrap_pi(bearing_rad(flight.velocity_mps) - runway.heading_rad).abs();
    let final_m = FINAL_M + TRAIL_M * view.place_in_flight();
    let to_go_m = TOUCHDOWN_M - place.along_m;
    let slope_m = GLIDE_SLOPE * to_go_m.max(0.0);
    let established = off_rad < 0.5
        && place.right_m.abs() < 1500.0
        && to_go_m > 0.6 * final_m
        && place.height_m < 2.2 * slope_m;
    let ground_ahead_m =
        view.terrain.height_m(view.percept.own_fix().position_at(view.time_s + 6.0).xy());
    let unsafe_approach = (to_go_m > 1500.0 && flight.position_m.z < ground_ahead_m + 30.0)
        || (to_go_m < 300.0 && place.right_m.abs() > Runway::WIDTH_M)
        || place.along_m > runway.length_m / 2.0;
    *landing = match *landing {
        _ if flight.on_ground => Landing::Final,
        _ if is_following_too_closely(view, runway, &place) => Landing::Joining,
        Landing::Joining if !established => Landing::Joining,
        Landing::Final if unsafe_approach || off_rad > 1.0 => Landing::Joining,
        Landing::Joining | Landing::Final => Landing::Final,
    };
    match *landing {
        Landing::Joining => context.flying(join(view, runway, &place, final_m)),
        Landing::Final if flight.on_ground => roll_out(view, runway, &place),
        Landing::Final => glide(view, runway, &place, slope_m),
    }
}

/// Another aircraft is still on the approach or the runway, not far enough ahead.
fn is_following_too_closely(view: &PilotView, runway: &Runway, place: &OnRunway) -> bool {
    view.traffic().any(|other| {
        let ahead = OnRunway::at(other.position_at(view.time_s), runway);
        let landing = other.velocity_mps.dot(&level_direction(runway.heading_rad))
            > 0.7 * other.speed_mps()
            && ahead.right_m.abs() < Runway::WIDTH_M + 0.1 * (-ahead.along_m).max(0.0)
            && ahead.height_m < 100.0 + 2.0 * GLIDE_SLOPE * (-ahead.along_m).max(0.0);
        landing && (0.0..SPACING_M).contains(&(ahead.along_m - place.along_m))
    })
}

/// To a circle that touches the extended centre line where the final approach begins.
fn join(view: &PilotView, runway: &Runway, place: &OnRunway, final_m: f64) -> Course {
    let envelope = &view.brief.envelope;
    let pattern_mps =
        (1.6 * envelope.approach_mps).max(1.7 * envelope.stall_mps).min(envelope.cruise_mps);
    let (along, radius_m) = (level_direction(runway.heading_rad), 1.5 * turn_radius_m(pattern_mps));
    let clockwise = place.right_m > 0.0;
    let centre_m = runway.threshold_m - along * final_m
        + along.cross(&Vec3::z()) * if clockwise { radius_m } else { -radius_m };
    let to_go_m = (centre_m - view.percept.own.position_m).xy().norm() - radius_m;
    let entry_m = runway.threshold_m.z + GLIDE_SLOPE * final_m;
    let transit_m = view.brief.altitude_m + STACK_M * view.place_in_flight();
    let course = Course::orbit(
        view,
        centre_m.xy(),
        radius_m,
        clockwise,
        (entry_m + 0.08 * to_go_m.max(0.0)).min(transit_m.max(entry_m)),
    );
    if to_go_m > 6000.0 {
        course
    } else {
        Course { calibrated_mps: pattern_mps, max_bank_rad: EASY_BANK_RAD + 0.15, ..course }
    }
}

fn glide(view: &PilotView, runway: &Runway, place: &OnRunway, slope_m: f64) -> Wishes {
    let (flight, approach_mps) = (&view.cockpit.flight, view.brief.envelope.approach_mps);
    let height_m = view.cockpit.height_above_ground_m;
    let flaring = height_m < FLARE_M && place.along_m > -300.0;
    let angle_rad = if flaring {
        -0.01 - 0.002 * height_m
    } else {
        (-atan(GLIDE_SLOPE) - (place.height_m - slope_m) / 900.0).clamp(-0.16, 0.02)
    };
    let holds = Holds {
        lateral: place.centring(runway, 900.0, if place.height_m < 30.0 { 0.08 } else { 0.5 }),
        vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: 1.6 }),
        calibrated_mps: Some(approach_mps),
    };
    let speed_brake = if flight.calibrated_mps > 1.15 * approach_mps { 1.0 } else { 0.0 };
    let levers = Levers { gear_down: true, flaps: 1.0, speed_brake, wheel_brakes: 0.0 };
    Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
}

/// A lone aircraft stops on the runway. A flight's members each turn off at a place of their own,
/// since they can land in any order.
fn roll_out(view: &PilotView, runway: &Runway, place: &OnRunway) -> Wishes {
    let flight = &view.cockpit.flight;
    let speed_mps = flight.velocity_mps.norm();
    let taxiing = view.brief.members.len() > 1 && speed_mps < 1.5 * TAXI_MPS;
    let vacating = taxiing && place.right_m < Runway::WIDTH_M;
    let at_exit =
        taxiing && place.along_m > 0.55 * runway.length_m + EXIT_SPACING_M * view.place_in_flight();
    let turn_off =
        Some(LateralHold::Track { track_rad: runway.heading_rad + 0.7, max_bank_rad: 0.0 });
    let holds = Holds {
        lateral: if at_exit { turn_off } else { place.centring(runway, 300.0, 0.0) },
        vertical: Some(VerticalHold::FlightPath { angle_rad: -0.05, max_load_g: 1.2 }),
        calibrated_mps: Some(if vacating { TAXI_MPS } else { 0.0 }),
    };
    let nose_is_up = flight.pitch_rad > 0.05 && speed_mps > 3.0 * TAXI_MPS;
    let wheel_brakes = if nose_is_up || (vacating && speed_mps < TAXI_MPS) { 0.0 } else { 0.7 };
    let levers = Levers { gear_down: true, flaps: 0.0, speed_brake: 1.0, wheel_brakes };
    Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
}
