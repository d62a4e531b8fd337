//! The one runway and direction in which an airfield's flights land, and the way down to it.

use std::f64::consts::PI;

use super::hills::steps_m;
use super::planner::{Planner, Unfit, true_mps};
use super::user::User;
use crate::geo::math::{lerp, square, tan};
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::seat::{Approach, Circuit, Runway, Slope};

/// How many lengths of final approach are tried, beyond the shortest.
const FINALS: u32 = 12;

pub struct Arrival {
    pub runway: Runway,
    /// For each flight. They share a slope and a circuit, so that they can keep in order.
    pub approaches: Vec<Approach>,
}

impl Planner<'_> {
    /// By its rank, then by a usual slope, and then the way that they took off.
    pub(super) fn arrival(&self, users: &[&User], in_use: &[&Runway]) -> Option<Arrival> {
        let mut ways: Vec<Runway> = in_use.iter().map(|runway| (*runway).clone()).collect();
        ways.dedup();
        ways.extend(ways.clone().iter().map(Runway::reversed));
        let final_m = -self.model.shortest_final_m;
        let rank = |it: &Runway| self.rank(users[0], it, it.lane(final_m, 0.0, 0.0));
        ways.sort_by_key(rank);
        let (mut steep, mut unfit) = (None, Vec::new());
        for runway in ways {
            if steep.as_ref().is_some_and(|it: &Arrival| rank(&it.runway) < rank(&runway)) {
                break;
            }
            match self.approaches(users, &runway) {
                Ok(approaches) if approaches[0].slope.grade <= self.model.glide_grade => {
                    return Some(Arrival { runway, approaches });
                }
                Ok(approaches) => _ = steep.get_or_insert(Arrival { runway, approaches }),
                Err(cause) => unfit.push((runway, cause)),
            }
        }
        steep.or_else(|| self.refuse(users[0], "no landing is possible", &unfit))
    }

    fn approaches(&self, users: &[&User], runway: &Runway) -> Result<Vec<Approach>, Unfit> {
        let latest_m = users.iter().map(|user| self.latest_touchdown_m(user, runway));
        let latest_m: Vec<f64> = latest_m.collect::<Result<_, _>>()?;
        let (slope, circuit) =
            self.way_down(users, runway).ok_or_else(|| Unfit::hills("hills block the approach"))?;
        let altitude_m = runway.threshold_m.z + slope.height_m(slope.gate_m);
        let approach = |(user, latest_touchdown_m): (&&User, f64)| {
            let speed_mps = self.approach_mps(user);
            let from_m =
                slope.touchdown_m + self.model.float_s * self.ground_mps(runway, speed_mps);
            let go_around = self.climb(user, runway, from_m + self.model.rounding_m);
            Ok(Approach {
                slope,
                circuit,
                speed_mps,
                latest_touchdown_m,
                go_around: go_around
                    .ok_or_else(|| Unfit::hills("hills leave no way to go round"))?,
                flow_kg_s: user.aircraft.level_flow_kg_s(altitude_m, circuit.speed_mps),
            })
        };
        users.iter().zip(latest_m).map(approach).collect()
    }

    /// At the weight of the take-off, since it may come back with everything.
    fn approach_mps(&self, user: &User) -> f64 {
        user.envelope.approach_mps * user.aircraft.loading().sqrt() + self.gust_allowance_mps()
    }

    fn gust_allowance_mps(&self) -> f64 {
        self.model.gust_allowance_factor * self.backdrop.weather.turbulence_mps
    }

    fn latest_touchdown_m(&self, user: &User, runway: &Runway) -> Result<f64, Unfit> {
        let ground_mps = self.ground_mps(runway, self.approach_mps(user));
        let taxi_mps = self.backdrop.models.pilot.runway.taxi_mps;
        let stopping_m =
            user.aircraft.try_stopping(self.headwind_mps(runway), ground_mps, taxi_mps);
        let stopping_m = stopping_m.ok_or_else(|| Unfit {
            cause: format!("{} cannot stop on its wheels", user.name),
            remedy: "check its brakes and the wind, or start it in the air".into(),
        })?;
        let needed_m = self.model.touchdown_m + self.model.float_s * ground_mps + stopping_m;
        if needed_m > runway.length_m {
            return Err(Unfit::too_short(user, runway, needed_m));
        }
        Ok(runway.length_m - stopping_m)
    }

    /// The shortest final approach that is an easy descent from a circuit clear of the hills, or
    /// else the least steep.
    fn way_down(&self, users: &[&User], runway: &Runway) -> Option<(Slope, Circuit)> {
        let (model, level_m) = (self.model, runway.threshold_m.z);
        // A headwind makes a slope easier to hold, and a tailwind harder.
        let speed_mps = self.approach_mps(users[0]);
        let easing = true_mps(speed_mps, level_m) / self.ground_mps(runway, speed_mps);
        let needed_m = |out_m: f64| (out_m, self.clear_height_m(runway, -out_m, out_m));
        let needs_m: Vec<(f64, f64)> = steps_m(model.longest_final_m).map(needed_m).collect();
        let inner = needs_m.iter().filter(|(out_m, _)| *out_m <= model.bend_m);
        let grades = inner.map(|(out_m, height_m)| height_m / (out_m + model.touchdown_m));
        let grade = grades.fold(model.glide_grade, f64::max);
        if grade > (model.steepest_grade * easing.min(1.0)).max(model.glide_grade) {
            return None;
        }
        let bend_height_m = grade * (model.bend_m + model.touchdown_m);
        let mut least_steep: Option<(Slope, Circuit)> = None;
        for share in (0..=FINALS).map(|index| f64::from(index) / f64::from(FINALS)) {
            let final_m = lerp(model.shortest_final_m, model.longest_final_m, share);
            let outer =
                needs_m.iter().filter(|(out_m, _)| *out_m > model.bend_m && *out_m <= final_m);
            let from_bend = |(out_m, height_m): (f64, f64)| {
                (height_m - bend_height_m) / (out_m - model.bend_m).max(1.0)
            };
            let clearing = outer.copied().map(from_bend).fold(grade, f64::max);
            for side in [-1.0, 1.0] {
                let (circuit, altitude_m) = self.circuit(users, runway, final_m, side);
                let outer_grade = clearing.max(from_bend((final_m, altitude_m - level_m)));
                if least_steep.is_none_or(|(slope, _)| outer_grade < slope.outer_grade) {
                    let (gate_m, bend_m, touchdown_m) =
                        (-final_m, -model.bend_m, model.touchdown_m);
                    let slope = Slope { gate_m, outer_grade, bend_m, grade, touchdown_m };
                    least_steep = Some((slope, circuit));
                }
            }
            let easy = clearing.max(model.easy_outer_grade * easing);
            if least_steep.is_some_and(|(slope, _)| slope.outer_grade <= easy) {
                break;
            }
        }
        least_steep.filter(|(slope, _)| {
            slope.outer_grade <= (model.steepest_outer_grade * easing).max(grade)
        })
    }

    /// With its lowest altitude. `side` is 1 for turns to the right.
    fn circuit(&self, users: &[&User], runway: &Runway, final_m: f64, side: f64) -> (Circuit, f64) {
        let (model, models) = (self.model, self.backdrop.models);
        let speed_mps = |user: &&User| {
            let stall_mps = user.envelope.stall_mps * user.aircraft.loading().sqrt();
            (model.circuit_speed_factor * stall_mps + self.gust_allowance_mps())
                .min(user.envelope.cruise_mps)
        };
        let speed_mps = users.iter().map(speed_mps).fold(1.0, f64::max);
        let altitude_m = runway.threshold_m.z + model.easy_outer_grade * final_m;
        let downwind_mps = true_mps(speed_mps, altitude_m) + self.backdrop.weather.wind_mps.norm();
        let radius_m = square(downwind_mps) / (STANDARD_GRAVITY_MPS2 * tan(model.circuit_bank_rad));
        // A leg can then take as long as a lap with none, so any wait can be flown off exactly.
        let is_alone = users.len() == 1 && users[0].members.len() == 1;
        let longest_leg_m = if is_alone { 0.0 } else { PI * radius_m };
        let centres = runway.lane(-final_m, -final_m - longest_leg_m, side * radius_m);
        let lowest_m = self.footing_m(&centres, radius_m) + models.pilot.floor.clearance_m;
        let circuit = Circuit { right_m: side * radius_m, longest_leg_m, speed_mps };
        (circuit, lowest_m + model.circuit_spare_m)
    }
}
