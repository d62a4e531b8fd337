//! On the wheels: taxiing, stopping after a landing, and turning off to park.

use std::f64::consts::FRAC_PI_2;

use serde::Serialize;

use super::Field;
use crate::agents::pilot::navigation::Steering;
use crate::agents::pilot::wishes::Wishes;
use crate::geo::math::{atan2, sincos, square};
use crate::seat::{Holds, LateralHold, Levers, VerticalHold};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stand {
    along_m: f64,
    right_m: f64,
}

impl Field<'_> {
    /// On a heading to the right of the runway's, and no faster than lets it stop behind another.
    pub(super) fn taxi(&self, turned_rad: f64, wanted_mps: f64) -> Wishes {
        let (flight, conduct) = (&self.view.cockpit.flight, &self.view.conduct.runway);
        let (sin, cos) = sincos(flight.heading_rad - self.runway.heading_rad);
        let behind_mps = self.others_on_the_ground().filter_map(|other| {
            let (along_m, right_m) =
                (other.along_m - self.own.along_m, other.right_m - self.own.right_m);
            let (ahead_m, aside_m) = (along_m * cos + right_m * sin, right_m * cos - along_m * sin);
            (ahead_m > 0.0 && aside_m.abs() < conduct.taxi_width_m)
                .then(|| self.slowing_mps(ahead_m - conduct.taxi_gap_m, 0.0))
        });
        let wanted_mps = behind_mps.fold(wanted_mps, f64::min);
        let short_mps = (wanted_mps - self.own.ground_mps()).min(conduct.turning_mps);
        let wheel_brakes =
            if wanted_mps > 0.0 { (-short_mps / conduct.braking_mps).clamp(0.0, 1.0) } else { 1.0 };
        let track_rad = self.runway.heading_rad + turned_rad;
        // The autopilot holds an airspeed, so it is asked for what the speed over the ground lacks.
        let calibrated_mps = if short_mps > 0.0 { flight.calibrated_mps + short_mps } else { 0.0 };
        let lateral = Some(LateralHold::Track { track_rad, max_bank_rad: 0.0 });
        self.on_wheels(lateral, calibrated_mps, Levers { wheel_brakes, ..Levers::default() })
    }

    /// The speed from which it comes down to `then_mps` in a distance.
    pub(super) fn slowing_mps(&self, within_m: f64, then_mps: f64) -> f64 {
        (square(then_mps) + 2.0 * self.view.conduct.runway.slowing_mps2 * within_m.max(0.0)).sqrt()
    }

    fn on_wheels(
        &self,
        lateral: Option<LateralHold>,
        calibrated_mps: f64,
        levers: Levers,
    ) -> Wishes {
        let conduct = &self.view.conduct.runway;
        // After a bounce it must settle, and not dive.
        let settling_rad = atan2(self.flare_mps(), self.own.ground_mps());
        let angle_rad = -conduct.lowering_rad.min(settling_rad);
        let vertical = VerticalHold::FlightPath { angle_rad, max_load_g: conduct.lowering_load_g };
        let holds =
            Holds { lateral, vertical: Some(vertical), calibrated_mps: Some(calibrated_mps) };
        let levers = Levers { gear_down: true, ..levers };
        Wishes { levers, ..Wishes::flying(self.view, Steering::Runway(holds)) }
    }

    /// A lone aircraft stops on the runway. Any other makes room.
    pub(super) fn roll_out(&self, stand: &mut Option<Stand>) -> Wishes {
        let (flight, conduct) = (&self.view.cockpit.flight, &self.view.conduct.runway);
        let speed_mps = self.own.ground_mps();
        if stand.is_none() && speed_mps < conduct.taxi_below_mps {
            *stand = self.free_stand();
        }
        if let Some(stand) = stand {
            return self.park(stand);
        }
        let left_m = self.runway.length_m - self.own.along_m;
        // Braking throws its weight on the nose, about which a skid can tip it over.
        let is_unsettled =
            flight.pitch_rad > conduct.nose_up_rad || flight.roll_rad.abs() > conduct.leaning_rad;
        let wheel_brakes = if is_unsettled && speed_mps > conduct.nose_up_mps {
            0.0
        } else if square(speed_mps) > 2.0 * conduct.hard_stop_mps2 * left_m {
            1.0
        } else {
            conduct.brake_share
        };
        let levers = Levers { speed_brake: 1.0, wheel_brakes, ..Levers::default() };
        let max_bank_rad = self.view.conduct.landing.low_bank_rad;
        self.on_wheels(self.centring(conduct.centring_m, max_bank_rad), 0.0, levers)
    }

    /// The furthest that can be reached from the first exit that has one.
    fn free_stand(&self) -> Option<Stand> {
        let (parking, conduct) = (&self.brief.parking, &self.view.conduct.runway);
        let soonest_m = self.own.along_m + conduct.exit_ahead_m;
        let exits_m = parking.exits_m.iter().copied().filter(|along_m| *along_m > soonest_m);
        // Past the last of them, any ground is better than the runway.
        let beyond_m = (0..self.brief.aircraft_count)
            .map(|exit| soonest_m + 2.0 * conduct.taxi_width_m * exit as f64);
        exits_m.chain(beyond_m).find_map(|along_m| {
            let is_free = |right_m: &&f64| {
                self.others_on_the_ground().all(|other| {
                    let outward_m = other.right_m * right_m.signum();
                    (other.along_m - along_m).abs() > conduct.taxi_width_m
                        || !(0.0..right_m.abs() + conduct.taxi_width_m).contains(&outward_m)
                })
            };
            parking.stands_right_m.iter().rfind(is_free).map(|&right_m| Stand { along_m, right_m })
        })
    }

    /// It ends along the runway and facing the wind, since a gale could blow it over broadside on.
    fn park(&self, stand: &Stand) -> Wishes {
        let (own, conduct) = (self.own, &self.view.conduct.runway);
        let (side, facing) =
            (stand.right_m.signum(), if self.wind_mps().x > 0.0 { -1.0 } else { 1.0 });
        let exit_m = stand.along_m - facing * conduct.swing_m;
        let to_turn_m = exit_m - conduct.exit_turn_m - own.along_m;
        let to_swing_m = side * (stand.right_m - own.right_m) - conduct.swing_m;
        let has_turned = side * own.right_m > conduct.taxi_width_m;
        if to_swing_m < 0.0 {
            let parked_rad = FRAC_PI_2 * (1.0 - facing);
            let is_round = (self.off_heading_rad() - parked_rad).abs() < conduct.parked_rad;
            self.taxi(parked_rad, if is_round { 0.0 } else { conduct.swing_mps })
        } else if to_turn_m > 0.0 && !has_turned {
            let speed_mps =
                self.slowing_mps(to_turn_m, conduct.turning_mps).min(conduct.taxi_below_mps);
            self.taxi(-atan2(own.right_m, conduct.centring_m), speed_mps)
        } else {
            let turned_rad = side * (FRAC_PI_2 + atan2(own.along_m - exit_m, conduct.exit_turn_m));
            let most_mps = if has_turned { conduct.taxi_mps } else { conduct.turning_mps };
            self.taxi(turned_rad, self.slowing_mps(to_swing_m, conduct.swing_mps).min(most_mps))
        }
    }
}
