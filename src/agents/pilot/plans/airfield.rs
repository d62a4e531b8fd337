//! Taking off, checking out, and landing.

use serde::Serialize;

use super::{Context, PlanState, depart};
use crate::agents::pilot::navigation::{Course, Steering, turn_radius_m};
use crate::agents::pilot::wishes::Wishes;
use crate::agents::pilot::{PilotView, terrain_guard};
use crate::geo::math::{atan, atan2};
use crate::geo::{Vec3, bearing_rad, level_direction, wrap_pi};
use crate::seat::conduct::PilotConduct;
use crate::seat::radio::{Clearance, Message, Net, Phase, Reason};
use crate::seat::{Holds, LateralHold, Levers, Runway, Status, VerticalHold};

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
    fn centring(
        &self,
        view: &PilotView,
        runway: &Runway,
        over_m: f64,
        max_bank_rad: f64,
    ) -> Option<LateralHold> {
        let most_rad = view.conduct.runway.steepest_intercept_rad;
        let track_rad = runway.heading_rad - atan2(self.right_m, over_m).clamp(-most_rad, most_rad);
        Some(LateralHold::Track { track_rad, max_bank_rad })
    }
}

pub fn take_off(view: &PilotView) -> Option<Wishes> {
    let (runway, conduct) = (view.brief.runway.as_ref()?, &view.conduct.take_off);
    let (place, height_m) =
        (OnRunway::at(view.percept.own.position_m, runway), view.cockpit.height_above_ground_m);
    let waiting =
        view.time_s < conduct.interval_s * view.place_in_flight() && view.cockpit.flight.on_ground;
    let ahead_m = view.percept.own_fix().position_at(view.time_s + conduct.look_ahead_s);
    let ground_rises =
        height_m > conduct.gear_up_m && ahead_m.z < view.terrain.height_m(ahead_m.xy()) + height_m;
    let angle_rad = if ground_rises { terrain_guard::escape(view).1 } else { conduct.climb_rad };
    let over_m = if height_m < conduct.airborne_m {
        view.conduct.runway.centring_m
    } else {
        conduct.centring_m
    };
    let holds = Holds {
        lateral: place.centring(view, runway, over_m, conduct.most_bank_rad),
        vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: conduct.most_load_g }),
        calibrated_mps: Some(if waiting { 0.0 } else { view.brief.envelope.cruise_mps }),
    };
    let levers = Levers {
        gear_down: height_m < conduct.gear_up_m,
        flaps: if height_m < conduct.flaps_up_m { 1.0 } else { 0.0 },
        wheel_brakes: if waiting { 1.0 } else { 0.0 },
        ..Levers::default()
    };
    Some(Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) })
}

pub fn return_to_base(context: &Context, plan_state: &mut PlanState) -> Wishes {
    let view = &context.view;
    let going = match &view.brief.runway {
        Some(runway) => land(context, runway, &mut plan_state.landing),
        None => context.flying(depart(view)),
    };
    Wishes { say: farewell(context, plan_state), ..going }
}

fn farewell(context: &Context, plan_state: &PlanState) -> Option<Message> {
    let view = &context.view;
    let (kneeboard, conduct) = (view.cockpit.kneeboard, &view.conduct.procedure);
    if kneeboard.phase == Phase::CheckedOut {
        // A JTAC that missed it would not ask for other air.
        let is_unheard = kneeboard.shooter && view.awaits_answer() && view.may_repeat();
        let is_recent = view.time_s - kneeboard.phase_since_s < conduct.repeating_farewell_s;
        return kneeboard.left_because.filter(|_| is_unheard && is_recent).map(Message::CheckOut);
    }
    if matches!(kneeboard.clearance, Some(Clearance::Window(_)))
        && view.quiet_s(Net::Jtac) > conduct.complete_pause_s
    {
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
    } else if plan_state.unanswered_s(view) > conduct.no_contact_s {
        Reason::NoContact
    } else if !plan_state.has_fuel_to_spare(view) {
        Reason::Bingo
    } else if kneeboard.is_briefed() {
        kneeboard
            .unable
            .or(kneeboard.refused)
            .or(context.progress.obstacle)
            .unwrap_or(Reason::NotFound)
    } else if view.untasked_s().or(context.progress.fruitless_s(view)).is_some() {
        context.progress.obstacle.unwrap_or(Reason::NoTasking)
    } else {
        Reason::Bingo
    }))
}

fn land(context: &Context, runway: &Runway, landing: &mut Landing) -> Wishes {
    let view = &context.view;
    let (flight, place) = (&view.cockpit.flight, OnRunway::at(view.percept.own.position_m, runway));
    let PilotConduct { joining, landing: conduct, go_around, .. } = view.conduct;
    let off_rad = wrap_pi(bearing_rad(flight.velocity_mps) - runway.heading_rad).abs();
    let final_m = joining.final_m + joining.trail_m * view.place_in_flight();
    let to_go_m = conduct.touchdown_m - place.along_m;
    let slope_m = conduct.glide_grade * to_go_m.max(0.0);
    let established = off_rad < joining.established_rad
        && place.right_m.abs() < joining.established_m
        && to_go_m > joining.established_share * final_m
        && place.height_m < joining.established_slope_factor * slope_m;
    let ahead_m = view.percept.own_fix().position_at(view.time_s + go_around.ground_ahead_s);
    let lowest_m = view.terrain.height_m(ahead_m.xy()) + go_around.ground_clearance_m;
    let unsafe_approach = (to_go_m > go_around.ground_until_m && flight.position_m.z < lowest_m)
        || (to_go_m < go_around.centred_from_m && place.right_m.abs() > Runway::WIDTH_M)
        || place.along_m > go_around.runway_share * runway.length_m;
    *landing = match *landing {
        _ if flight.on_ground => Landing::Final,
        _ if is_following_too_closely(view, runway, &place) => Landing::Joining,
        Landing::Joining if !established => Landing::Joining,
        Landing::Final if unsafe_approach || off_rad > go_around.off_heading_rad => {
            Landing::Joining
        }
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
    let conduct = &view.conduct.go_around;
    let funnel_slope = conduct.funnel_slope_factor * view.conduct.landing.glide_grade;
    view.traffic().any(|other| {
        let ahead = OnRunway::at(other.position_at(view.time_s), runway);
        let out_m = (-ahead.along_m).max(0.0);
        let landing = other.velocity_mps.dot(&level_direction(runway.heading_rad))
            > conduct.along_share * other.speed_mps()
            && ahead.right_m.abs() < Runway::WIDTH_M + conduct.funnel_grade * out_m
            && ahead.height_m < conduct.funnel_height_m + funnel_slope * out_m;
        landing && (0.0..conduct.spacing_m).contains(&(ahead.along_m - place.along_m))
    })
}

/// To a circle that touches the extended centre line where the final approach begins.
fn join(view: &PilotView, runway: &Runway, place: &OnRunway, final_m: f64) -> Course {
    let (envelope, conduct) = (&view.brief.envelope, &view.conduct.joining);
    let pattern_mps = (conduct.approach_speed_factor * envelope.approach_mps)
        .max(conduct.stall_speed_factor * envelope.stall_mps)
        .min(envelope.cruise_mps);
    let along = level_direction(runway.heading_rad);
    let radius_m = conduct.turn_radius_factor * turn_radius_m(view, pattern_mps);
    let clockwise = place.right_m > 0.0;
    let centre_m = runway.threshold_m - along * final_m
        + along.cross(&Vec3::z()) * if clockwise { radius_m } else { -radius_m };
    let to_go_m = (centre_m - view.percept.own.position_m).xy().norm() - radius_m;
    let entry_m = runway.threshold_m.z + view.conduct.landing.glide_grade * final_m;
    let transit_m = view.brief.altitude_m + view.conduct.team.stack_m * view.place_in_flight();
    let course = Course::orbit(
        view,
        centre_m.xy(),
        radius_m,
        clockwise,
        (entry_m + conduct.descent_grade * to_go_m.max(0.0)).min(transit_m.max(entry_m)),
    );
    if to_go_m > conduct.slow_within_m {
        course
    } else {
        let max_bank_rad = view.conduct.navigation.easy_bank_rad + conduct.extra_bank_rad;
        Course { calibrated_mps: pattern_mps, max_bank_rad, ..course }
    }
}

fn glide(view: &PilotView, runway: &Runway, place: &OnRunway, slope_m: f64) -> Wishes {
    let (flight, approach_mps) = (&view.cockpit.flight, view.brief.envelope.approach_mps);
    let (height_m, conduct) = (view.cockpit.height_above_ground_m, &view.conduct.landing);
    let flaring = height_m < conduct.flare_m && place.along_m > -conduct.flare_within_m;
    let angle_rad = if flaring {
        -conduct.flare_rad - conduct.flare_rad_per_m * height_m
    } else {
        (-atan(conduct.glide_grade) - (place.height_m - slope_m) / conduct.centring_m)
            .clamp(-conduct.steepest_descent_rad, conduct.steepest_climb_rad)
    };
    let bank_rad =
        if place.height_m < conduct.low_m { conduct.low_bank_rad } else { conduct.most_bank_rad };
    let holds = Holds {
        lateral: place.centring(view, runway, conduct.centring_m, bank_rad),
        vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: conduct.most_load_g }),
        calibrated_mps: Some(approach_mps),
    };
    let is_fast = flight.calibrated_mps > conduct.speed_brake_factor * approach_mps;
    let speed_brake = if is_fast { 1.0 } else { 0.0 };
    let levers = Levers { gear_down: true, flaps: 1.0, speed_brake, wheel_brakes: 0.0 };
    Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
}

/// A lone aircraft stops on the runway. A flight's members each turn off at a place of their own,
/// since they can land in any order.
fn roll_out(view: &PilotView, runway: &Runway, place: &OnRunway) -> Wishes {
    let (flight, conduct) = (&view.cockpit.flight, &view.conduct.runway);
    let speed_mps = flight.velocity_mps.norm();
    let taxiing = view.brief.members.len() > 1 && speed_mps < conduct.taxi_below_mps;
    let vacating = taxiing && place.right_m < Runway::WIDTH_M;
    let exit_m =
        conduct.exit_share * runway.length_m + conduct.exit_spacing_m * view.place_in_flight();
    let at_exit = taxiing && place.along_m > exit_m;
    let turn_off = Some(LateralHold::Track {
        track_rad: runway.heading_rad + conduct.exit_turn_rad,
        max_bank_rad: 0.0,
    });
    let holds = Holds {
        lateral: if at_exit {
            turn_off
        } else {
            place.centring(view, runway, conduct.centring_m, 0.0)
        },
        vertical: Some(VerticalHold::FlightPath {
            angle_rad: -conduct.lowering_rad,
            max_load_g: conduct.lowering_load_g,
        }),
        calibrated_mps: Some(if vacating { conduct.taxi_mps } else { 0.0 }),
    };
    let nose_is_up = flight.pitch_rad > conduct.nose_up_rad && speed_mps > conduct.nose_up_mps;
    let rolls_freely = nose_is_up || (vacating && speed_mps < conduct.taxi_mps);
    let wheel_brakes = if rolls_freely { 0.0 } else { conduct.brake_share };
    let levers = Levers { gear_down: true, flaps: 0.0, speed_brake: 1.0, wheel_brakes };
    Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
}
