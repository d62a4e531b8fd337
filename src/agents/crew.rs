//! The crew of a vehicle, an air-defence site or a patrolling aircraft.

use std::sync::Arc;

use serde::Serialize;

use crate::affordance::{Judge, Mind, Rules, Subject, Verdict};
use crate::geo::{Vec2, bearing_rad};
use crate::seat::vocabulary::{CrewCondition, CrewPlan};
use crate::seat::{
    Brief, Class, Command, Contact, CrewBrief, Duty, Percept, RadarCommand, RadarMode, Sensor,
    TrackId,
};

/// How far to the side a driver goes to pass something.
const PASSING_M: f64 = 11.0;
/// The most that a straggler exceeds the column's speed by.
const CATCH_UP_FACTOR: f64 = 1.3;
/// A gap that is wrong is made right over about this long.
const GAP_TIME_S: f64 = 5.0;

#[derive(Clone, Serialize)]
pub struct Crew {
    pub(super) mind: Mind<CrewCondition>,
    next_point: usize,
}

struct Outlook<'a> {
    percept: &'a Percept<'a>,
    brief: &'a CrewBrief,
    next_point: usize,
}

impl Crew {
    pub fn new(brief: &Brief, rules: Arc<Rules<CrewCondition>>) -> Self {
        let next_point = if let Duty::Crew(crew) = &brief.duty { crew.next_point } else { 0 };
        Self { mind: Mind::new(rules), next_point }
    }

    pub fn consider(&mut self, percept: &Percept) -> bool {
        let Duty::Crew(brief) = &percept.brief.duty else { return false };
        self.next_point = brief.point_ahead(self.next_point, percept.own.position_m.xy());
        self.mind.think(&Outlook { percept, brief, next_point: self.next_point }, percept.time_s)
    }

    pub fn act(&mut self, percept: &Percept, commands: &mut Vec<Command>) {
        let Duty::Crew(brief) = &percept.brief.duty else { return };
        let outlook = Outlook { percept, brief, next_point: self.next_point };
        let plan = self.mind.plan().unwrap_or(CrewPlan::Stand);
        let towards = self.mind.intention().and_then(|intention| match intention.subject {
            Subject::Contact(number) => percept.contact(TrackId(number)),
            Subject::Own => None,
        });
        let drive = match plan {
            CrewPlan::Stand => None,
            CrewPlan::DriveRoute => outlook.drive(None),
            CrewPlan::Follow => outlook.drive(towards),
            CrewPlan::Engage => {
                outlook.drive(percept.team.ahead.and_then(|ahead| percept.contact(ahead)))
            }
        };
        let stop = Command::Drive { heading_rad: percept.own.heading_rad, speed_mps: 0.0 };
        commands.extend(drive.or((percept.own.velocity_mps.norm() > 0.0).then_some(stop)));
        outlook.fight(towards.filter(|_| plan == CrewPlan::Engage), commands);
    }
}

impl Outlook<'_> {
    /// Along the route, round whatever is in the way, and at the column's spacing behind `leader`.
    fn drive(&self, leader: Option<&Contact>) -> Option<Command> {
        let (percept, brief) = (self.percept, self.brief);
        let here_m = percept.own.position_m.xy();
        let (from_m, to_m) = brief.leg_m(self.next_point)?;
        let along = (to_m - from_m).try_normalize(1e-6)?;
        let look_ahead_m = 10.0 + 3.0 * brief.speed_mps;
        let to_go_m = (to_m - here_m).dot(&along);
        let on_route_m = to_m - along * (to_go_m - look_ahead_m).max(0.0);
        let right = Vec2::new(along.y, -along.x);
        let aim_m = on_route_m + right * self.swerve_m(from_m, along, look_ahead_m);
        let speed_mps = leader.map_or(brief.speed_mps, |leader| {
            let gap_m = (leader.fix.position_at(percept.time_s).xy() - here_m).norm();
            let wanted_mps = leader.fix.speed_mps().min(brief.speed_mps)
                + (gap_m - brief.spacing_m) / GAP_TIME_S;
            let airborne = leader.seen.class() == Class::Aircraft;
            let least_mps = if airborne { 0.8 * brief.speed_mps } else { 0.0 };
            wanted_mps.min(CATCH_UP_FACTOR * brief.speed_mps).max(least_mps)
        });
        Some(Command::Drive { heading_rad: bearing_rad((aim_m - here_m).push(0.0)), speed_mps })
    }

    /// How far right of the route to drive, so as to pass wrecks, buildings and other traffic.
    fn swerve_m(&self, leg_start_m: Vec2, along: Vec2, look_ahead_m: f64) -> f64 {
        let percept = self.percept;
        let right = Vec2::new(along.y, -along.x);
        let obstacles = percept.contacts.iter().filter_map(|contact| {
            let position_m = contact.fix.position_at(percept.time_s).xy();
            let ahead_m = (position_m - percept.own.position_m.xy()).dot(&along);
            let aside_m = (position_m - leg_start_m).dot(&right);
            let keeps_up = contact.fix.velocity_mps.xy().dot(&along) > 0.7 * self.brief.speed_mps;
            let in_the_way = (-PASSING_M..1.5 * look_ahead_m).contains(&ahead_m)
                && aside_m.abs() < PASSING_M
                && contact.seen.class() != Class::Aircraft
                && Some(contact.id) != percept.team.ahead
                && !keeps_up;
            // Everyone keeps right, so that oncoming drivers do not choose the same side.
            in_the_way.then_some(if aside_m > PASSING_M / 2.0 {
                aside_m - PASSING_M
            } else {
                aside_m + PASSING_M
            })
        });
        obstacles
            .fold(0.0, |widest: f64, next| if next.abs() > widest.abs() { next } else { widest })
    }

    fn fight(&self, target: Option<&Contact>, commands: &mut Vec<Command>) {
        let percept = self.percept;
        let armed = self.brief.ground_range_m > 0.0 || self.brief.air_range_m > 0.0;
        let id = target.map(|target| target.id);
        if armed && percept.engaging != id {
            commands.push(Command::Engage(id));
        }
        let Some(radar) = percept.radar else { return };
        let painted =
            target.is_some_and(|target| target.sensed_since(Sensor::Radar, percept.time_s - 3.0));
        commands.extend(
            match id {
                _ if radar.mode == RadarMode::Standby => {
                    Some(RadarCommand::Mode(RadarMode::AirToAir))
                }
                Some(id) if radar.lock != Some(id) && painted => Some(RadarCommand::Lock(id)),
                None if radar.lock.is_some() => Some(RadarCommand::Unlock),
                _ => None,
            }
            .map(Command::Radar),
        );
    }
}

impl<'a> Judge<CrewCondition> for Outlook<'a> {
    /// With its range.
    type Contact = (&'a Contact, f64);

    fn role(&self) -> &'static str {
        if self.percept.team.leads { "leader" } else { "follower" }
    }

    fn contacts(&self) -> impl Iterator<Item = (u32, f64, Self::Contact)> {
        self.percept.contacts.iter().map(|contact| {
            let range_m =
                (contact.fix.position_at(self.percept.time_s) - self.percept.own.position_m).norm();
            (contact.id.0, range_m, (contact, range_m))
        })
    }

    fn judge(&self, condition: &CrewCondition, contact: Option<&Self::Contact>) -> Verdict {
        let percept = self.percept;
        let has_route = self.brief.leg_m(self.next_point).is_some();
        let Some(&(contact, range_m)) = contact else { return has_route.into() };
        let airborne = contact.seen.class() == Class::Aircraft;
        match *condition {
            CrewCondition::Hostile => contact.seen.is_hostile_to(percept.brief.side).into(),
            CrewCondition::Destroyed => contact.seen.is_destroyed().into(),
            CrewCondition::Airborne => airborne.into(),
            CrewCondition::SeenWithin { seconds } => {
                Verdict::at_most(percept.time_s - contact.fix.time_s, seconds)
            }
            CrewCondition::InWeaponRange { factor } => {
                let reach_m =
                    if airborne { self.brief.air_range_m } else { self.brief.ground_range_m };
                Verdict::at_most(range_m, reach_m * factor)
            }
            CrewCondition::NextAhead => (Some(contact.id) == percept.team.ahead).into(),
            CrewCondition::HasRoute => has_route.into(),
        }
    }
}
