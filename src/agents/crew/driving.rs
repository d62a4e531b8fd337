//! Steers along a route in either direction, or across country to a point.

use super::lane::Lane;
use crate::geo::{Vec2, bearing_rad, closest_approach_m};
use crate::seat::conduct::CrewDriving;
use crate::seat::{Class, Command, Contact, CrewBrief, Percept, Side, TrackId};

#[derive(Clone, Copy)]
pub struct Driver<'a> {
    percept: &'a Percept<'a>,
    conduct: &'a CrewDriving,
    pub brief: &'a CrewBrief,
    pub next_point: usize,
    pub fleeing: &'a [TrackId],
}

impl<'a> Driver<'a> {
    pub fn new(
        percept: &'a Percept<'a>,
        brief: &'a CrewBrief,
        next_point: usize,
        fleeing: &'a [TrackId],
    ) -> Self {
        Self { percept, conduct: &percept.brief.conduct.crew.driving, brief, next_point, fleeing }
    }

    /// For one who is driving back: the point that would lie ahead if it turned round again.
    pub fn point_after(&self) -> usize {
        let mut next = self.next_point.min(self.brief.route_m.len().saturating_sub(1));
        while next > 1
            && self.brief.leg_m(next).is_some_and(|(from_m, to_m)| self.is_passed(to_m, from_m))
        {
            next -= 1;
        }
        next
    }

    fn is_passed(&self, from_m: Vec2, to_m: Vec2) -> bool {
        let along = (to_m - from_m).try_normalize(1e-6).unwrap_or_default();
        (to_m - self.here_m()).dot(&along) <= self.brief.passed_m(self.conduct)
    }

    fn here_m(&self) -> Vec2 {
        self.percept.own.position_m.xy()
    }

    /// The way that the route runs here, while there is any of it left.
    pub fn way(&self) -> Option<Vec2> {
        let (from_m, to_m) = self.brief.leg_m(self.next_point)?;
        (to_m - from_m).try_normalize(1e-6)
    }

    pub fn has_road_behind(&self) -> bool {
        self.leg_back_m().is_some()
    }

    fn leg_back_m(&self) -> Option<(Vec2, Vec2)> {
        let (to_m, from_m) = self.brief.leg_m(self.next_point)?;
        let at_start = self.next_point <= 1 && self.is_passed(from_m, to_m);
        (!at_start).then_some((from_m, to_m))
    }

    /// Behind the member ahead, unless that is fleeing.
    pub fn in_station(&self) -> Option<Command> {
        let ahead = self.percept.team.ahead.filter(|ahead| !self.fleeing.contains(ahead));
        self.along_route(ahead.and_then(|ahead| self.percept.contact(ahead)), 1.0)
    }

    /// At the column's spacing behind `leader`, or else at its speed times `pace`.
    pub fn along_route(&self, leader: Option<&Contact>, pace: f64) -> Option<Command> {
        let (Self { percept, conduct, brief, .. }, way) = (*self, self.way()?);
        let offset_m = |other: &Contact| other.fix.position_at(percept.time_s).xy() - self.here_m();
        // After a scatter the column may not be in its old order.
        let leader = leader.filter(|leader| brief.flies || offset_m(leader).dot(&way) > 0.0);
        let speed_mps = leader.map_or(pace * brief.speed_mps, |leader| {
            let wanted_mps = leader.fix.speed_mps().min(brief.speed_mps)
                + (offset_m(leader).norm() - brief.spacing_m) / conduct.gap_closing_s;
            let least_mps =
                if brief.flies { conduct.slowest_flying_share * brief.speed_mps } else { 0.0 };
            wanted_mps.min(conduct.catch_up_factor * brief.speed_mps).max(least_mps)
        });
        self.along(brief.leg_m(self.next_point)?, false, speed_mps, leader.map(|leader| leader.id))
    }

    pub fn back_along_route(&self) -> Option<Command> {
        self.along(self.leg_back_m()?, true, self.conduct.hurry_factor * self.brief.speed_mps, None)
    }

    /// `None` once it is there.
    pub fn dash_to(&self, to_m: Vec2) -> Option<Command> {
        let CrewDriving { arrived_m, arrived_s, hurry_factor, .. } = *self.conduct;
        let stopping_m = arrived_m + arrived_s * self.brief.speed_mps;
        ((to_m - self.here_m()).norm() > stopping_m).then(|| self.head_for(to_m, hurry_factor))
    }

    pub fn head_for(&self, to_m: Vec2, pace: f64) -> Command {
        let heading_rad = bearing_rad((to_m - self.here_m()).push(0.0));
        Command::Drive { heading_rad, speed_mps: pace * self.brief.speed_mps }
    }

    fn along(
        &self,
        leg_m: (Vec2, Vec2),
        backwards: bool,
        speed_mps: f64,
        led_by: Option<TrackId>,
    ) -> Option<Command> {
        if self.brief.is_narrow() {
            let lane = Lane::new(self.percept, self.brief, self.next_point, backwards);
            return lane.follow(speed_mps, led_by);
        }
        let ((from_m, to_m), here_m) = (leg_m, self.here_m());
        let along = (to_m - from_m).try_normalize(1e-6)?;
        let look_ahead_m =
            self.conduct.look_ahead_m + self.conduct.look_ahead_s * self.brief.speed_mps;
        let to_go_m = (to_m - here_m).dot(&along);
        let on_route_m = to_m - along * (to_go_m - look_ahead_m).max(0.0);
        let right = Vec2::new(along.y, -along.x);
        let aim_m = on_route_m + right * self.swerve_m(from_m, along, look_ahead_m, led_by);
        Some(Command::Drive { heading_rad: bearing_rad((aim_m - here_m).push(0.0)), speed_mps })
    }

    /// How far right of the route to drive, so as to pass wrecks, buildings and other traffic.
    fn swerve_m(
        &self,
        leg_start_m: Vec2,
        along: Vec2,
        look_ahead_m: f64,
        led_by: Option<TrackId>,
    ) -> f64 {
        let CrewDriving {
            passing_m, passing_ahead_factor, keep_right_share, keeps_up_share, ..
        } = *self.conduct;
        let percept = self.percept;
        let right = Vec2::new(along.y, -along.x);
        let obstacles = percept.contacts.iter().filter_map(|contact| {
            let position_m = contact.fix.position_at(percept.time_s).xy();
            let ahead_m = (position_m - self.here_m()).dot(&along);
            let aside_m = (position_m - leg_start_m).dot(&right);
            let keeps_up =
                contact.fix.velocity_mps.xy().dot(&along) > keeps_up_share * self.brief.speed_mps;
            let in_the_way = (-passing_m..passing_ahead_factor * look_ahead_m).contains(&ahead_m)
                && aside_m.abs() < passing_m
                && contact.seen.class() != Class::Aircraft
                && Some(contact.id) != led_by
                && !keeps_up;
            // Everyone keeps right, so that oncoming drivers do not choose the same side.
            in_the_way.then_some(if aside_m > keep_right_share * passing_m {
                aside_m - passing_m
            } else {
                aside_m + passing_m
            })
        });
        obstacles
            .fold(0.0, |widest: f64, next| if next.abs() > widest.abs() { next } else { widest })
    }

    /// Whether one of its own has left the road, or is going back along it.
    pub fn sees_fleeing(&self, other: &Contact) -> bool {
        let (percept, side) = (self.percept, self.percept.brief.side);
        let signs = &percept.brief.conduct.crew.fleeing;
        // To a civilian, a stranger coming the other way is only traffic.
        let is_ours = Some(other.id) == percept.team.ahead
            || (side != Side::Neutral && other.seen.side() == Some(side));
        if !is_ours
            || !other.has_moved
            || other.seen.is_destroyed()
            || other.seen.class() == Class::Aircraft
            || percept.time_s - other.fix.time_s > signs.seen_s
        {
            return false;
        }
        let point_m = other.fix.position_m.xy();
        let reach_m = 2.0 * (point_m - self.here_m()).norm() + signs.off_road_m;
        let is_near = |end_m: Vec2| (end_m - self.here_m()).norm() < reach_m;
        let leg_m = |index| self.brief.leg_m(index);
        let onward = (self.next_point + 1..).map_while(leg_m).take_while(|leg| is_near(leg.0));
        let back = (1..self.next_point).rev().map_while(leg_m).take_while(|leg| is_near(leg.1));
        let closing = leg_m(0).filter(|_| self.brief.patrols);
        let legs = leg_m(self.next_point).into_iter().chain(onward).chain(back).chain(closing);
        let measured = legs.map(|(from_m, to_m)| {
            let way_m = (to_m - from_m).push(0.0);
            (closest_approach_m((from_m - point_m).push(0.0), way_m, 1.0), way_m)
        });
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(off_m, way_m)| {
            off_m > signs.off_road_m
                || other.fix.velocity_mps.dot(&way_m) < -signs.backwards_mps * way_m.norm()
        })
    }
}
