//! Down the slope from the gate to the wheels, and what ends an approach early.

use super::{Field, Place};
use crate::agents::pilot::navigation::Steering;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::math::{atan, atan2};
use crate::seat::{Holds, Levers, VerticalHold};

impl Field<'_> {
    pub(super) fn glide(&self) -> Wishes {
        let (view, conduct) = (self.view, &self.view.conduct.landing);
        let (flight, approach) = (&view.cockpit.flight, &self.brief.approach);
        let is_low = view.cockpit.height_above_ground_m < conduct.low_m;
        let bank_rad = if is_low { conduct.low_bank_rad } else { conduct.most_bank_rad };
        let (angle_rad, steady_mps) =
            (self.glide_rad().max(self.steepest_rad()), self.steady_mps());
        let gust_mps = flight.calibrated_mps - steady_mps;
        let holds = Holds {
            lateral: self.centring(conduct.centring_m, bank_rad),
            vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g: conduct.most_load_g }),
            calibrated_mps: Some(approach.speed_mps + conduct.steady_share * gust_mps),
        };
        let speed_brake = f64::from(steady_mps > conduct.speed_brake_factor * approach.speed_mps);
        let levers = Levers { gear_down: true, flaps: 1.0, speed_brake, wheel_brakes: 0.0 };
        Wishes { levers, ..Wishes::flying(view, Steering::Runway(holds)) }
    }

    fn glide_rad(&self) -> f64 {
        let (own, slope, conduct) =
            (self.own, &self.brief.approach.slope, &self.view.conduct.landing);
        let soon_m = own.along_m + conduct.anticipation_s * own.velocity_mps.x;
        let slope_rad = -atan(if soon_m < slope.bend_m { slope.outer_grade } else { slope.grade });
        let regaining_rad = atan2(own.height_m - slope.height_m(own.along_m), conduct.regaining_m);
        (slope_rad - regaining_rad.min(conduct.steeper_rad))
            .min(conduct.steepest_climb_rad)
            .max(-atan2(self.flare_mps(), own.ground_mps()))
    }

    /// Near the ground it lets an updraught lift it, since a nose pushed down against one is still
    /// down when it ends.
    fn steepest_rad(&self) -> f64 {
        let (cockpit, conduct) = (self.view.cockpit, &self.view.conduct.landing);
        let path_rad = atan2(self.own.velocity_mps.z, self.own.ground_mps());
        let spare_rad = cockpit.flight.pitch_rad + conduct.nose_down_rad;
        let is_near = cockpit.height_above_ground_m < conduct.nose_guard_m;
        if is_near { path_rad - spare_rad } else { f64::NEG_INFINITY }
    }

    /// The fastest that it should sink at this height.
    pub(super) fn flare_mps(&self) -> f64 {
        let conduct = &self.view.conduct.landing;
        let soon_m = self.own.height_m + conduct.flare_lead_s * self.own.velocity_mps.z;
        conduct.touchdown_mps + soon_m.max(0.0) / conduct.flare_s
    }

    /// Between the gate and the runway's far end, and going its way.
    pub(super) fn is_on_final(&self, place: &Place) -> bool {
        let (slope, conduct) = (&self.brief.approach.slope, &self.view.conduct.go_around);
        (slope.gate_m..self.runway.length_m).contains(&place.along_m)
            && place.velocity_mps.x > conduct.along_share * place.ground_mps()
            && place.right_m.abs() < conduct.funnel_m
            && place.height_m < slope.height_m(place.along_m) + conduct.funnel_height_m
    }

    pub(super) fn must_go_round(&self) -> bool {
        let (view, own, conduct) = (self.view, self.own, &self.view.conduct.go_around);
        let ahead_m = view.percept.own_fix().position_at(view.time_s + conduct.ground_ahead_s);
        let ground_is_near = own.along_m < -conduct.ground_until_m
            && ahead_m.z < view.terrain.height_m(ahead_m.xy()) + conduct.ground_clearance_m;
        let is_lost =
            own.track_rad().abs() > conduct.off_heading_rad || own.along_m > self.runway.length_m;
        if ground_is_near || is_lost {
            return true;
        }
        let is_deciding = own.along_m > -conduct.deciding_m && own.height_m > conduct.committed_m;
        let is_occupied =
            || self.others_on(self.runway.centre_line()).any(|other| other.along_m > own.along_m);
        !self.is_on_its_last_try()
            && (own.along_m > self.brief.approach.latest_touchdown_m
                || self.is_following_too_closely()
                || (is_deciding && (self.is_unstable() || is_occupied())))
    }

    fn is_unstable(&self) -> bool {
        let (own, slope, conduct) =
            (self.own, &self.brief.approach.slope, &self.view.conduct.go_around);
        let to_go_m = (-own.along_m).max(0.0);
        let turbulence_mps = self.view.percept.brief.weather.turbulence_mps;
        let under_m =
            slope.height_m(own.along_m) - own.height_m - conduct.under_slope_s * turbulence_mps;
        let sinking_mps = self.glide_rad() * own.ground_mps()
            - own.velocity_mps.z
            - conduct.sinking_factor * turbulence_mps;
        own.right_m.abs() > conduct.off_line_m + conduct.off_line_grade * to_go_m
            || under_m > conduct.under_slope_m + conduct.under_slope_grade * to_go_m
            || sinking_mps > conduct.sinking_mps
    }

    fn is_following_too_closely(&self) -> bool {
        let conduct = self.view.conduct;
        self.others().any(|other| {
            other.height_m > conduct.runway.grounded_m
                && self.is_on_final(&other)
                && (0.0..conduct.go_around.spacing_m).contains(&(other.along_m - self.own.along_m))
        })
    }
}
