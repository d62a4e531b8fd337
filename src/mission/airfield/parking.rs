//! Where aircraft can park among what stands round their runway.

use super::planner::Planner;
use super::user::User;
use crate::seat::{Lane, Parking, Runway};
use crate::terrain::gap_m;

const MOST_EXITS: u32 = 500;

impl Planner<'_> {
    /// On the side with more room, and off the `queues`, where one would seem to be leaving.
    pub(super) fn parking(
        &self,
        user: &User,
        runway: &Runway,
        aircraft_count: usize,
        queues: &[Lane],
    ) -> Option<Parking> {
        let model = self.model;
        if aircraft_count == 1 {
            return Some(Parking::default());
        }
        let on_side = |side: f64| {
            let stand_m =
                |row| side * (model.queue_offset_m + model.stand_spacing_m * f64::from(row));
            let stands_right_m: Vec<f64> = (0..model.stand_count).map(stand_m).collect();
            let is_clear = |along_m: &f64| {
                let [from_m, to_m] = [0, model.stand_count - 1]
                    .map(|row| runway.point_m(*along_m, stand_m(row)).xy());
                let is_apart =
                    |it: &Lane| gap_m([from_m, to_m], [it.from_m, it.to_m]) > model.queue_offset_m;
                self.obstacles.leave_clear(&Lane { from_m, to_m }, model.stand_spacing_m)
                    && queues.iter().all(is_apart)
            };
            let along_m = (1..=MOST_EXITS).map(|exit| f64::from(exit) * model.exit_spacing_m);
            let along_m =
                along_m.take_while(|along_m| *along_m < runway.length_m + model.line_up_m);
            Parking { exits_m: along_m.filter(is_clear).collect(), stands_right_m }
        };
        // Aircraft have not slowed enough to turn off in the first half.
        let room = |parking: &Parking| {
            let exits = parking.exits_m.iter().filter(|at_m| **at_m > runway.length_m / 2.0);
            exits.count() * parking.stands_right_m.len()
        };
        let parking = [-1.0, 1.0].map(on_side).into_iter().max_by_key(room)?;
        user.runway_key().check(
            room(&parking) >= aircraft_count,
            format!(
                "{} has room beside it for {} of the {aircraft_count} aircraft that land there",
                runway.name,
                room(&parking)
            ),
            "lengthen it, move the units beside it, or start some aircraft in the air",
        )?;
        Some(parking)
    }
}
