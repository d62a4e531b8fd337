//! Plans how the flights that use a runway leave and come back, or refuses them.

mod arrival;
mod departure;
mod hills;
mod obstacles;
mod parking;
mod planner;
mod user;

use self::arrival::Arrival;
use self::obstacles::Obstacles;
use self::planner::Planner;
use self::user::{User, users};
use super::backdrop::Backdrop;
use super::key::Key;
use super::setup::{Actor, Platform};
use crate::flight::Start;
use crate::geo::units::{KILOGRAMS_PER_POUND, MPS_PER_KNOT};
use crate::seat::{AirfieldBrief, Duty, Lane, Runway};

pub fn arrange(backdrop: &Backdrop, root: &Key, actors: &mut [Actor]) {
    let (terrain, mut users) = (&backdrop.site.terrain, users(root, actors));
    // The flights of one runway leave one after another.
    users.sort_by(|one, other| one.runway.name.cmp(&other.runway.name));
    let lines = users.iter().map(|user| user.runway.centre_line());
    let fields = terrain.airfields(&Vec::from_iter(lines.map(|it| [it.from_m, it.to_m])));
    for field in std::collections::BTreeSet::from_iter(&fields) {
        let sharing = users.iter().zip(&fields).filter(|(_, its)| *its == field);
        let sharing: Vec<&User> = sharing.map(|(user, _)| user).collect();
        let obstacles = Obstacles::near(root, actors, &sharing);
        let planner = Planner { backdrop, terrain, model: &backdrop.models.airfield, obstacles };
        let Some((runway, plans)) = planner.plan(&sharing) else { continue };
        for (user, (airfield, starts)) in sharing.iter().zip(plans) {
            for (&member, start) in user.members.iter().zip(starts) {
                let actor = &mut actors[member];
                if let (Platform::Flown { aircraft, .. }, Duty::Pilot(pilot)) =
                    (&mut actor.platform, &mut actor.brief.duty)
                {
                    if !user.starts_aloft {
                        (actor.position_m, actor.heading_rad) =
                            (start.position_m, start.heading_rad);
                        **aircraft = aircraft.moved_to(&start);
                    }
                    (pilot.runway, pilot.airfield) = (Some(runway.clone()), Some(airfield.clone()));
                }
            }
        }
    }
}

/// A flight's brief, and where each of its members starts.
type Plan = (AirfieldBrief, Vec<Start>);

impl Planner<'_> {
    /// The runway that all of them land on, and a plan for each.
    fn plan(&self, users: &[&User]) -> Option<(Runway, Vec<Plan>)> {
        let by_runway: Vec<_> = users.chunk_by(|a, b| a.runway.name == b.runway.name).collect();
        let checks: Vec<_> = by_runway.iter().map(|users| self.check_runway(users[0])).collect();
        checks.into_iter().collect::<Option<()>>()?;
        let (mut leaving, mut lanes) = (Vec::new(), Vec::<Lane>::new());
        for users in &by_runway {
            let (departures, used) = self.departures(users, &lanes)?;
            leaving.extend(departures);
            lanes.extend(used);
        }
        let in_use: Vec<&Runway> = leaving.iter().map(|it| &it.departure.runway).collect();
        let Arrival { runway, approaches } = self.arrival(users, &in_use)?;
        let line = runway.centre_line();
        lanes.retain(|it| line.distance_m(it.from_m).max(line.distance_m(it.to_m)) > 1.0);
        let aircraft_count = users.iter().map(|user| user.members.len()).sum();
        let parking = self.parking(users[0], &runway, aircraft_count, &lanes)?;
        let plans = users.iter().zip(leaving).zip(approaches).map(|((user, leaving), approach)| {
            let (departure, parking, queues) = (leaving.departure, parking.clone(), lanes.clone());
            let brief = AirfieldBrief { departure, approach, parking, aircraft_count, queues };
            self.check_fuel(user, &brief, leaving.fuel_kg);
            (brief, leaving.starts)
        });
        Some((runway, plans.collect()))
    }

    /// What is wrong with it in both directions.
    fn check_runway(&self, user: &User) -> Option<()> {
        let (runway, most_kt) = (&user.runway, self.model.most_crosswind_kt);
        let crosswind_kt = runway.resolve(self.backdrop.weather.wind_mps).y.abs() / MPS_PER_KNOT;
        let is_calm_enough = user.runway_key().check(
            // To a tenth of a knot, so that a wind at the limit is within it.
            (crosswind_kt * 10.0).round() / 10.0 <= most_kt,
            format!(
                "the crosswind on {} is {crosswind_kt:.1} kt, past the limit of {most_kt} kt",
                runway.name
            ),
            "turn the runway into the wind, lower weather.wind_kt, or start in the air",
        );
        self.obstacles.check_runway(runway, self.model.clear_m).and(is_calm_enough)
    }

    /// For the take-off, a climb to the circuit, the whole queue, and two approaches.
    fn check_fuel(&self, user: &User, brief: &AirfieldBrief, take_off_kg: f64) {
        let (approach, pilot) = (&brief.approach, &self.backdrop.models.pilot);
        let climb_s = self.model.climbing_s_per_m * approach.slope.height_m(approach.slope.gate_m);
        let approach_s = approach.duration_s(self.backdrop.weather.wind_mps);
        let queue_s = pilot.joining.interval_s * (brief.aircraft_count - 1) as f64;
        let flying_s = self.model.departure_s + 2.0 * (climb_s + approach_s) + queue_s;
        let needed_lb = (take_off_kg + approach.flow_kg_s * flying_s) / KILOGRAMS_PER_POUND;
        let fuel_lb = user.aircraft.data().fuel_kg / KILOGRAMS_PER_POUND;
        let needed_lb = (needed_lb / 50.0).ceil() * 50.0;
        user.key.child("fuel_lb").check(
            fuel_lb.round() >= needed_lb,
            format!(
                "{} has too little fuel to take off and land again: {fuel_lb:.0} lb, and it needs \
                 {needed_lb:.0} lb",
                user.name
            ),
            "give it more fuel_lb, start it in the air, or put fewer aircraft on the airfield",
        );
    }
}
