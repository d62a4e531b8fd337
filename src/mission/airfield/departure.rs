//! Which way a runway's flights take off, and where each aircraft waits for its turn.

use super::planner::{Planner, Unfit};
use super::user::User;
use crate::flight::{Start, TakeOff};
use crate::seat::{Climb, Departure, Holds, Lane, Runway, VerticalHold};

const MOST_PLACES: u32 = 500;

/// One flight's part.
pub struct Leaving {
    pub departure: Departure,
    pub starts: Vec<Start>,
    /// Burnt in the take-off.
    pub fuel_kg: f64,
}

impl Planner<'_> {
    /// For the flights of one runway, which wait until the `earlier` lanes are empty. Also gives the
    /// lanes that they use.
    pub(super) fn departures(
        &self,
        users: &[&User],
        earlier: &[Lane],
    ) -> Option<(Vec<Leaving>, Vec<Lane>)> {
        let mut ways = [users[0].runway.clone(), users[0].runway.reversed()];
        ways.sort_by_key(|it| {
            self.rank(users[0], it, it.lane(0.0, self.model.shortest_final_m, 0.0))
        });
        let mut unfit = Vec::new();
        for runway in ways {
            match self.leave_by(&runway, users, earlier) {
                Ok(planned) => return Some(planned),
                Err(cause) => unfit.push((runway, cause)),
            }
        }
        self.refuse(users[0], "no take-off is possible", &unfit)
    }

    fn leave_by(
        &self,
        runway: &Runway,
        users: &[&User],
        earlier: &[Lane],
    ) -> Result<(Vec<Leaving>, Vec<Lane>), Unfit> {
        let trials = users.iter().map(|user| self.try_take_off(user, runway));
        let trials: Vec<TakeOff> = trials.collect::<Result<_, _>>()?;
        let count: usize = users.iter().map(|user| user.members.len()).sum();

        // The first flight lines up on the runway, as far as that leaves its lead room.
        let spacing_m = self.backdrop.models.aircraft.runway_spacing_m;
        let room_m = (runway.length_m - trials[0].distance_m).min(runway.length_m / 2.0);
        let fits = |behind: &usize| {
            let along_m = spacing_m * *behind as f64;
            along_m <= room_m && self.is_off(earlier, runway, along_m, 0.0)
        };
        let mut lined_up = (0..users[0].members.len()).take_while(fits).count();
        let lead_m = |lined_up: usize| spacing_m * lined_up.saturating_sub(1) as f64;
        if lined_up > 1 && self.climb_out(users[0], runway, lead_m(lined_up), trials[0]).is_err() {
            lined_up = 1;
        }
        let (queue_right_m, queue_m) = self.queue(runway, count - lined_up, earlier)?;
        let mut lanes = vec![runway.centre_line()];
        lanes.extend(queue_m.last().map(|last_m| runway.lane(0.0, *last_m, queue_right_m)));

        let on_runway = (0..lined_up).rev().map(|behind| {
            self.start(runway.point_m(spacing_m * behind as f64, 0.0), runway.heading_rad)
        });
        let back_rad = runway.reversed().heading_rad;
        let queueing =
            queue_m.iter().map(|at_m| self.start(runway.point_m(*at_m, queue_right_m), back_rad));
        let mut starts = on_runway.chain(queueing);
        let line_up_m = if queue_m.is_empty() { 0.0 } else { self.model.line_up_m };
        let leaving = users.iter().zip(trials).enumerate().map(|(index, (user, trial))| {
            let from_m = if index == 0 { lead_m(lined_up).max(line_up_m) } else { line_up_m };
            let climb = self.climb_out(user, runway, from_m, trial)?;
            let (runway, waits_for) = (runway.clone(), earlier.to_vec());
            Ok(Leaving {
                departure: Departure { runway, queue_right_m, waits_for, climb },
                starts: starts.by_ref().take(user.members.len()).collect(),
                fuel_kg: trial.fuel_kg,
            })
        });
        Ok((leaving.collect::<Result<_, _>>()?, lanes))
    }

    /// A lull takes some of the headwind away.
    fn try_take_off(&self, user: &User, runway: &Runway) -> Result<TakeOff, Unfit> {
        let conduct = &self.backdrop.models.pilot.take_off;
        let (angle_rad, max_load_g) = (conduct.climb_rad, conduct.most_load_g);
        let holds = Holds {
            lateral: None,
            vertical: Some(VerticalHold::FlightPath { angle_rad, max_load_g }),
            calibrated_mps: Some(user.envelope.cruise_mps),
        };
        let headwind_mps = self.headwind_mps(runway) - self.backdrop.weather.turbulence_mps;
        user.aircraft.try_take_off(headwind_mps, holds, self.model.screen_m).ok_or_else(|| Unfit {
            cause: format!("{} cannot get off the ground", user.name),
            remedy: "carry fewer bombs, check its fuel_lb, or start it in the air".into(),
        })
    }

    /// For a roll that begins at `from_m`.
    fn climb_out(
        &self,
        user: &User,
        runway: &Runway,
        from_m: f64,
        trial: TakeOff,
    ) -> Result<Climb, Unfit> {
        let airborne_m = from_m + trial.distance_m;
        if airborne_m > runway.length_m {
            return Err(Unfit::too_short(user, runway, airborne_m));
        }
        let climb = self.climb(user, runway, airborne_m);
        climb.ok_or_else(|| Unfit::hills("rising ground blocks the climb"))
    }

    /// The taxiway's offset, and the places along it.
    fn queue(
        &self,
        runway: &Runway,
        count: usize,
        earlier: &[Lane],
    ) -> Result<(f64, Vec<f64>), Unfit> {
        let model = self.model;
        let on_side = |right_m: f64| {
            let places_m = (1..=MOST_PLACES).map(|place| f64::from(place) * model.queue_spacing_m);
            let is_reached = |along_m: &f64| {
                *along_m <= runway.length_m
                    && self
                        .obstacles
                        .leave_clear(&runway.lane(0.0, *along_m, right_m), model.clear_m)
            };
            let free_m = places_m
                .take_while(is_reached)
                .filter(|at_m| self.is_off(earlier, runway, *at_m, right_m));
            Some((right_m, Vec::from_iter(free_m.take(count)))).filter(|(_, it)| it.len() == count)
        };
        on_side(-model.queue_offset_m).or_else(|| on_side(model.queue_offset_m)).ok_or_else(|| {
            Unfit {
                cause: format!("there is no room beside the runway for a queue of {count}"),
                remedy: "lengthen it, move what is beside it, or start some aircraft in the air"
                    .into(),
            }
        })
    }

    fn is_off(&self, lanes: &[Lane], runway: &Runway, along_m: f64, right_m: f64) -> bool {
        let point_m = runway.point_m(along_m, right_m).xy();
        lanes.iter().all(|lane| lane.distance_m(point_m) > self.model.queue_spacing_m)
    }
}
