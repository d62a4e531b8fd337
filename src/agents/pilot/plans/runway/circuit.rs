//! Waiting to land. Each aircraft stays above those below it, so all agree on the order, and
//! stretches its laps to reach the gate one interval after the last of them.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::{Field, Landing, Place, must_press_on};
use crate::agents::pilot::navigation::{Course, Steering};
use crate::agents::pilot::wishes::Wishes;
use crate::geo::math::{exp, sin, sincos, square};
use crate::geo::{Vec2, wrap_two_pi};
use crate::seat::Levers;

/// True speed grows by a factor of e in this height, at one calibrated speed.
const THINNING_M: f64 = 20_000.0;
/// A turn is timed in this many parts, since the wind changes its speed.
const TURN_PARTS: u32 = 6;

impl Field<'_> {
    pub(super) fn may_begin_the_approach(&self) -> bool {
        let (own, slope, conduct) =
            (self.own, &self.brief.approach.slope, &self.view.conduct.joining);
        let from_gate_m = Vec2::new(own.along_m - slope.gate_m, own.right_m).norm();
        // A person may hand it over part of the way down.
        let is_under_way = self.view.cockpit.flight.levers.gear_down
            && self.is_on_final(&own)
            && own.along_m < slope.touchdown_m;
        let is_at_gate = from_gate_m < conduct.gate_m
            && own.track_rad().abs() < conduct.established_rad
            && own.height_m < slope.height_m(slope.gate_m) + conduct.established_height_m;
        let is_its_turn = || {
            self.turn_in_s() < self.soonest_s(&own) + conduct.early_s
                && (self.is_on_its_last_try() || !self.is_any_in_use(&self.brief.queues))
        };
        is_under_way || (is_at_gate && is_its_turn())
    }

    pub(super) fn join(&self, landing: &mut Landing) -> Wishes {
        let (view, conduct, own) = (self.view, &self.view.conduct.joining, self.own);
        let (slope, circuit) = (&self.brief.approach.slope, &self.brief.approach.circuit);
        let outside_m = self.outside_m(&own, circuit.longest_leg_m);
        let leg_m = match *landing {
            _ if outside_m > conduct.waiting_within_m => 0.0,
            Landing::Circuit { leg_m } => self.leg_m(leg_m),
            Landing::Away | Landing::Final | Landing::GoingRound | Landing::Down { .. } => 0.0,
        };
        let is_near = outside_m < conduct.slow_within_m;
        *landing = if is_near { Landing::Circuit { leg_m } } else { Landing::Away };

        let descent_m = conduct.descent_grade * (outside_m - conduct.waiting_within_m).max(0.0);
        let lowest_m = slope.height_m(slope.gate_m);
        let altitude_m = self.runway.threshold_m.z
            + (lowest_m + descent_m).min(own.height_m).max(lowest_m).max(self.above_the_others_m());
        let along_m = own.along_m.min(slope.gate_m).max(slope.gate_m - leg_m);
        let centre_m = self.runway.point_m(along_m, circuit.right_m).xy();
        let mut course =
            Course::orbit(view, centre_m, circuit.right_m.abs(), circuit.right_m > 0.0, altitude_m);
        course.skirts_threats = !is_near && !must_press_on(view);
        if is_near {
            course.calibrated_mps = circuit.speed_mps;
        }
        let is_high =
            is_near && view.cockpit.flight.position_m.z > altitude_m + conduct.speed_brake_m;
        let is_descending = own.velocity_mps.z < -view.conduct.joining.level_mps;
        let levers =
            Levers { speed_brake: f64::from(is_high && is_descending), ..Levers::default() };
        Wishes { levers, ..Wishes::flying(view, Steering::Course(course)) }
    }

    /// One that is too short of fuel to wait sinks past the others, who then wait for it.
    fn above_the_others_m(&self) -> f64 {
        let (own, conduct) = (self.own, &self.view.conduct.joining);
        let spare_s =
            self.endurance_s() - self.view.conduct.fuel.last_try_factor * self.approach_s();
        let can_wait = self.turn_in_s() < spare_s;
        let is_arriving =
            self.outside_m(&own, self.brief.approach.circuit.longest_leg_m) < conduct.slow_within_m;
        let below = self.others().filter(|other| {
            let apart_m =
                Vec2::new(other.along_m - own.along_m, other.right_m - own.right_m).norm();
            other.height_m < own.height_m
                && !self.is_on_final(other)
                && (apart_m < conduct.near_m || (can_wait && is_arriving && self.is_waiting(other)))
        });
        below.map(|other| other.height_m + conduct.step_m).fold(f64::MIN, f64::max)
    }

    /// The legs may be changed until it turns in at the far end.
    fn leg_m(&self, so_far_m: f64) -> f64 {
        let (own, approach) = (self.own, &self.brief.approach);
        let out_m = (approach.slope.gate_m - own.along_m).max(0.0);
        let is_outbound = own.right_m / approach.circuit.right_m > 1.0 && own.velocity_mps.x < 0.0;
        if out_m > so_far_m || (out_m > 0.0 && !is_outbound) {
            return so_far_m;
        }
        let spare_s = (self.turn_in_s() - self.soonest_level_s(&own)).max(0.0);
        let spare_s = spare_s.max(self.descent_s(&own) - self.soonest_level_s(&own));
        // A wait that has room for a whole lap more is not flown off in this one.
        if spare_s > self.turning_s(TAU) {
            return out_m;
        }
        let s_per_m = 1.0 / self.circuit_mps(0.0) + 1.0 / self.circuit_mps(PI);
        (out_m + spare_s / s_per_m).min(approach.circuit.longest_leg_m)
    }

    /// How long until the gate is free of everyone ahead. It is negative if it has been for a while.
    fn turn_in_s(&self) -> f64 {
        let (approach, interval_s) = (&self.brief.approach, self.view.conduct.joining.interval_s);
        let (landing, mut waiting): (Vec<Place>, Vec<Place>) =
            self.others().partition(|other| self.is_on_final(other));
        let final_mps = approach.speed_mps / self.calibration() + self.wind_mps().x;
        let since_s = |other: &Place| (other.along_m - approach.slope.gate_m) / final_mps.max(1.0);
        let free_s = landing.iter().map(|it| interval_s - since_s(it)).fold(f64::MIN, f64::max);
        waiting.retain(|other| other.height_m < self.own.height_m && self.is_waiting(other));
        waiting.sort_by(|one, other| one.height_m.total_cmp(&other.height_m));
        waiting.iter().fold(free_s, |free_s, other| free_s.max(self.soonest_s(other)) + interval_s)
    }

    /// Its speed tells it from one that is holding or passing over the airfield.
    fn is_waiting(&self, other: &Place) -> bool {
        let (circuit, conduct) = (&self.brief.approach.circuit, &self.view.conduct.joining);
        let calibration =
            self.calibration() * exp((self.own.height_m - other.height_m) / THINNING_M);
        let calibrated_mps = (other.velocity_mps - self.wind_mps()).norm() * calibration;
        self.outside_m(other, circuit.longest_leg_m) < conduct.waiting_within_m
            && calibrated_mps < conduct.waiting_speed_factor * circuit.speed_mps
            && other.height_m > self.view.conduct.take_off.departed_m
    }

    fn outside_m(&self, place: &Place, leg_m: f64) -> f64 {
        let (gate_m, right_m) =
            (self.brief.approach.slope.gate_m, self.brief.approach.circuit.right_m);
        let along_m = place.along_m.min(gate_m).max(gate_m - leg_m);
        Vec2::new(place.along_m - along_m, place.right_m - right_m).norm() - right_m.abs()
    }

    /// The least time in which an aircraft could be at the gate.
    fn soonest_s(&self, place: &Place) -> f64 {
        self.soonest_level_s(place).max(self.descent_s(place))
    }

    fn descent_s(&self, place: &Place) -> f64 {
        let slope = &self.brief.approach.slope;
        (place.height_m - slope.height_m(slope.gate_m)) / self.view.conduct.joining.descent_mps
    }

    fn soonest_level_s(&self, place: &Place) -> f64 {
        let (gate_m, right_m) =
            (self.brief.approach.slope.gate_m, self.brief.approach.circuit.right_m);
        let out_m = gate_m - place.along_m;
        let turn_rad = wrap_two_pi(-right_m.signum() * place.track_rad());
        let is_inbound =
            out_m > -self.view.conduct.joining.gate_m && turn_rad > TAU - FRAC_PI_2 / 2.0;
        let turn_rad = if is_inbound { 0.0 } else { turn_rad };
        let straight_m = (out_m - right_m.abs() * sin(turn_rad)).max(0.0);
        let direct_s = Vec2::new(out_m, place.right_m).norm()
            / self.circuit_mps(FRAC_PI_2).max(self.circuit_mps(0.0)).max(self.circuit_mps(PI));
        (self.turning_s(turn_rad) + straight_m / self.circuit_mps(0.0)).max(direct_s)
    }

    /// To turn through this much onto the runway's heading.
    fn turning_s(&self, turn_rad: f64) -> f64 {
        let (right_m, part_rad) =
            (self.brief.approach.circuit.right_m, turn_rad / f64::from(TURN_PARTS));
        let part_s = |part: u32| {
            let track_rad = -right_m.signum() * part_rad * (f64::from(part) + 0.5);
            part_rad * right_m.abs() / self.circuit_mps(track_rad)
        };
        (0..TURN_PARTS).map(part_s).sum()
    }

    /// Over the ground, on a track to the right of the runway's heading.
    fn circuit_mps(&self, track_rad: f64) -> f64 {
        let ((sin, cos), wind_mps) = (sincos(track_rad), self.wind_mps());
        let true_mps = self.brief.approach.circuit.speed_mps / self.calibration();
        let across_mps = wind_mps.y * cos - wind_mps.x * sin;
        let ahead_mps = (square(true_mps) - square(across_mps)).max(0.0).sqrt();
        (ahead_mps + wind_mps.x * cos + wind_mps.y * sin).max(1.0)
    }
}
