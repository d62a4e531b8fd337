//! From the queue onto the runway, off it, and straight ahead until clear of the hills.

use super::Field;
use crate::agents::pilot::navigation::Steering;
use crate::agents::pilot::wishes::Wishes;
use crate::agents::pilot::{PilotView, terrain_guard};
use crate::geo::math::atan2;
use crate::seat::{Climb, Holds, Levers, VerticalHold};

fn field<'a>(view: &'a PilotView<'a>) -> Option<Field<'a>> {
    view.brief.airfield.as_ref().map(|brief| Field::new(view, &brief.departure.runway, brief))
}

/// True for a flight that started in the air.
pub fn has_departed(view: &PilotView) -> bool {
    field(view).is_none_or(|field| field.has_climbed(field.brief.departure.climb))
}

pub fn take_off(view: &PilotView, rolling: &mut bool) -> Option<Wishes> {
    let (field, conduct) = (field(view)?, &view.conduct.take_off);
    let (own, departure) = (field.own, &field.brief.departure);
    let is_lined_up =
        own.right_m.abs() < conduct.lined_up_m && field.off_heading_rad() < conduct.lined_up_rad;
    let must_wait = (field.brief.aircraft_count > 1 && view.time_s < conduct.listening_s)
        || field.is_any_in_use(&departure.waits_for);
    // A person may have begun the roll.
    *rolling |= own.ground_mps() > view.conduct.runway.taxi_below_mps
        || (is_lined_up && !must_wait && field.is_clear_ahead());
    Some(if *rolling {
        field.climb(departure.climb)
    } else if must_wait || is_lined_up {
        field.taxi(0.0, 0.0)
    } else {
        field.line_up()
    })
}

impl Field<'_> {
    fn is_clear_ahead(&self) -> bool {
        let conduct = &self.view.conduct.take_off;
        let (wheels, queue_m) = (&self.view.conduct.runway, self.brief.departure.queue_right_m);
        // A gale can carry one that is turning onto the runway right across it.
        let is_entering = |other: &super::Place| {
            other.right_m.abs() < queue_m.abs() - wheels.taxi_width_m
                && (1.0..wheels.taxi_below_mps).contains(&other.velocity_mps.norm())
        };
        let entering = self.others().filter(is_entering);
        self.others_on(self.runway.centre_line()).chain(entering).all(|other| {
            let ahead_m = other.along_m - self.own.along_m;
            ahead_m < 0.0 || (ahead_m > conduct.ahead_m && other.velocity_mps.x > conduct.ahead_mps)
        })
    }

    /// Back along the taxiway, and round onto the runway once that is free.
    fn line_up(&self) -> Wishes {
        let (conduct, wheels) = (&self.view.conduct.take_off, &self.view.conduct.runway);
        let (own, queue_m) = (self.own, self.brief.departure.queue_right_m);
        let is_in_queue = (own.right_m - queue_m).abs() < wheels.taxi_width_m;
        let to_go_m = own.along_m - conduct.holding_m;
        if is_in_queue && (to_go_m > 0.0 || !self.is_free_to_enter()) {
            let back_rad = std::f64::consts::PI + atan2(own.right_m - queue_m, wheels.exit_turn_m);
            let entering_mps = if self.is_free_to_enter() { wheels.turning_mps } else { 0.0 };
            let speed_mps = self.slowing_mps(to_go_m, entering_mps).min(wheels.turning_mps);
            return self.taxi(back_rad, speed_mps);
        }
        self.taxi(-atan2(own.right_m, conduct.joining_m), wheels.turning_mps)
    }

    /// Nobody is turning onto the runway, standing on it, or about to land.
    fn is_free_to_enter(&self) -> bool {
        let (conduct, wheels) = (&self.view.conduct.take_off, &self.view.conduct.runway);
        let is_rolling = |other: super::Place| other.velocity_mps.x > wheels.taxi_mps;
        let is_landing = |runway| {
            let landing = Field::new(self.view, runway, self.brief);
            let mut others = landing.others().filter(|other| landing.is_on_final(other));
            others.any(|other| (-conduct.landing_m..0.0).contains(&other.along_m))
        };
        // A tailwind can carry the one ahead past the holding point, and it must still go first.
        let beside_m = self.brief.departure.queue_right_m.abs() + wheels.taxi_width_m;
        let has_overrun = |other: super::Place| {
            let past_m = conduct.holding_m.min(self.own.along_m) - wheels.taxi_gap_m;
            (-conduct.ahead_m..past_m).contains(&other.along_m)
                && other.right_m.abs() < beside_m
                && !is_rolling(other)
        };
        self.others_on(self.runway.centre_line()).all(is_rolling)
            && !self.others_on_the_ground().any(has_overrun)
            && !self.view.brief.runway.as_ref().is_some_and(is_landing)
    }

    pub(super) fn has_climbed(&self, climb: Climb) -> bool {
        let (cockpit, conduct) = (self.view.cockpit, &self.view.conduct.take_off);
        cockpit.height_above_ground_m > conduct.departed_m
            && (cockpit.flight.position_m.z > climb.until_m
                || self.own.right_m.abs() > conduct.strayed_m
                || self.off_heading_rad() > self.view.conduct.go_around.off_heading_rad)
    }

    /// From a standstill, or from an approach that has been given up.
    pub(super) fn climb(&self, climb: Climb) -> Wishes {
        let (view, conduct) = (self.view, &self.view.conduct.take_off);
        let (flight, envelope) = (&view.cockpit.flight, &view.brief.envelope);
        let height_m = view.cockpit.height_above_ground_m;
        let ahead_m = view.percept.own_fix().position_at(view.time_s + conduct.look_ahead_s);
        let ground_rises = height_m > conduct.gear_up_m
            && ahead_m.z < view.terrain.height_m(ahead_m.xy()) + height_m.min(conduct.departed_m);
        // A gust could lift it off too slow to fly on when the gust has passed.
        let gusts_mps = conduct.gust_factor * view.percept.brief.weather.turbulence_mps;
        let is_too_slow = flight.on_ground
            && self.steady_mps() < conduct.rotation_share * envelope.approach_mps + gusts_mps;
        let angle_rad = match (is_too_slow, ground_rises) {
            (true, _) => 0.0,
            (false, true) => terrain_guard::escape(view).1.max(climb.angle_rad),
            (false, false) => climb.angle_rad,
        };
        let lateral = if height_m < conduct.airborne_m {
            let over_m =
                if flight.on_ground { view.conduct.runway.centring_m } else { conduct.centring_m };
            self.centring(over_m, view.conduct.landing.low_bank_rad)
        } else {
            self.centring(conduct.centring_m, conduct.most_bank_rad)
        };
        let holds = Holds {
            lateral,
            vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: conduct.most_load_g }),
            calibrated_mps: Some(envelope.cruise_mps),
        };
        let needs_flaps = height_m < conduct.flaps_up_m
            || self.steady_mps() < conduct.flaps_up_factor * envelope.approach_mps;
        let is_sinking = flight.levers.gear_down && flight.velocity_mps.z < 0.0;
        let levers = Levers {
            gear_down: height_m < conduct.gear_up_m || is_sinking,
            flaps: f64::from(needs_flaps),
            ..Levers::default()
        };
        Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
    }
}
