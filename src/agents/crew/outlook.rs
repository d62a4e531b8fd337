//! What a crew's conditions mean.

use super::curiosity::Scout;
use super::driving::Driver;
use super::liaison::Liaison;
use super::streets::Streets;
use crate::affordance::{Judge, Mood, Verdict};
use crate::agents::nerves::Nerves;
use crate::agents::sighting::Sighting;
use crate::agents::teamwork::Teamwork;
use crate::seat::vocabulary::{
    ContactCondition, CrewContactCondition, CrewOwnCondition, CrewWords, Rank,
};
use crate::seat::{Class, Contact, Percept};

pub struct Outlook<'a> {
    pub percept: &'a Percept<'a>,
    pub driver: Driver<'a>,
    pub nerves: &'a Nerves,
    pub team: &'a Teamwork,
    pub in_command: bool,
    pub has_cover: bool,
    pub scout: Option<&'a Scout>,
    pub liaison: &'a Liaison,
    pub moved_s: Option<f64>,
    pub streets: &'a Streets,
}

impl<'a> Judge<CrewWords> for Outlook<'a> {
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

    fn judge_own(&self, condition: CrewOwnCondition) -> Verdict {
        use CrewOwnCondition as C;
        let (percept, driver, time_s) = (self.percept, &self.driver, self.percept.time_s);
        let (team, danger) = (&percept.team, percept.sights.danger);
        let since_s = |then_s: Option<f64>| then_s.map_or(f64::INFINITY, |then_s| time_s - then_s);
        let holds = match condition {
            C::HasRoute => driver.brief.leg_m(driver.next_point).is_some(),
            C::HasRoadBehind => driver.has_road_behind(),
            C::OnTheGround => !driver.brief.flies,
            C::CoverNear => self.has_cover,
            C::Afraid { above } => return Verdict::at_least(self.nerves.mood().fear, above),
            C::Danger { above } => {
                return danger.map_or(false.into(), |it| Verdict::at_least(it.level, above));
            }
            C::DangerAhead => danger.is_some_and(|danger| {
                let line_m = (danger.from_m - percept.own.position_m).xy();
                driver.way().is_some_and(|way| line_m.dot(&way) > 0.0)
            }),
            C::InCommand => self.in_command,
            C::LeadUnclaimed => return self.team.may_claim(time_s),
            C::LeaderlessFor { seconds } => return self.team.leaderless_for(seconds, time_s),
            C::Drilled => percept.brief.nature.drilled,
            C::LossWithin { seconds } => {
                return Verdict::at_most(since_s(self.nerves.loss_s), seconds);
            }
            C::Strength { at_least } => return Verdict::at_least(team.strength as f64, at_least),
            C::OnFoot => driver.brief.is_on_foot && !percept.own.is_riding,
            C::Riding => percept.own.is_riding,
            C::HaltedFor { seconds } => {
                return self
                    .moved_s
                    .map_or(false.into(), |it| Verdict::at_least(time_s - it, seconds));
            }
            C::ShotAtWithin { seconds } => {
                let shot_s = percept.sights.incoming.map(|shot| shot.time_s);
                return Verdict::at_most(since_s(shot_s), seconds);
            }
            C::HasJtac => driver.brief.jtac.is_some(),
            C::PositionOwed { seconds, metres } => {
                self.liaison.owes_position(percept, seconds, metres)
            }
            C::HelpAskedWithin { seconds } => {
                return Verdict::at_most(since_s(self.liaison.help_asked_s), seconds);
            }
            C::RiskAsked => self.liaison.is_asked,
            C::BesideWall => self.streets.is_beside_wall(percept, percept.own.position_m.xy()),
            C::ComradeCrossing => {
                driver.brief.is_on_foot && self.streets.sees_comrade_crossing(percept)
            }
            C::InFrontHalf => 2 * team.place < team.strength,
            C::LastInColumn => team.place + 1 == team.strength,
        };
        holds.into()
    }

    fn judge_shared(&self, condition: ContactCondition, (contact, _): &Self::Contact) -> Verdict {
        let all = self.percept.contacts.iter().map(Sighting::from);
        Sighting::from(*contact).judge(condition, self.percept, all)
    }

    fn rank(&self, rank: Rank, (contact, _): &Self::Contact) -> i32 {
        let all = self.percept.contacts.iter().map(Sighting::from);
        Sighting::from(*contact).rank(rank, self.percept, all)
    }

    fn judge_contact(
        &self,
        condition: CrewContactCondition,
        &(contact, range_m): &Self::Contact,
    ) -> Verdict {
        use CrewContactCondition as C;
        let (percept, brief) = (self.percept, self.driver.brief);
        let airborne = contact.seen.class() == Class::Aircraft;
        let holds = match condition {
            C::InWeaponRange { factor } => {
                let reach_m = if airborne { brief.air_range_m } else { brief.ground_range_m };
                let reach_m = Some(reach_m * factor).filter(|reach_m| *reach_m != 0.0);
                return reach_m.map_or(false.into(), |reach_m| Verdict::at_most(range_m, reach_m));
            }
            C::WeaponDefeatsArmour => {
                contact.seen.description().is_some_and(|it| brief.defeats >= Some(it.armour))
            }
            C::NextAhead => Some(contact.id) == percept.team.ahead,
            C::Fleeing => self.driver.fleeing.contains(&contact.id),
            C::Interesting { above } => {
                let interest = self.scout.map(|scout| scout.interest_in(contact.id));
                return interest.map_or(false.into(), |it| Verdict::at_least(it, above));
            }
            C::Reported => {
                self.scout.is_some_and(|scout| scout.has_reported(contact, &percept.brief.conduct))
            }
        };
        holds.into()
    }

    fn mood(&self) -> Mood {
        self.nerves.mood()
    }

    fn signalled_s(&self, signal: &str) -> Option<f64> {
        self.team.signalled_s(signal)
    }
}
