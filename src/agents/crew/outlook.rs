//! What a crew's conditions mean.

use super::curiosity::Scout;
use super::driving::Driver;
use crate::affordance::{Judge, Mood, Verdict};
use crate::agents::nerves::Nerves;
use crate::agents::teamwork::Teamwork;
use crate::seat::vocabulary::{CrewContactCondition, CrewOwnCondition, CrewWords};
use crate::seat::{Class, Contact, Percept, Stage};

pub struct Outlook<'a> {
    pub percept: &'a Percept<'a>,
    pub driver: Driver<'a>,
    pub nerves: &'a Nerves,
    pub team: &'a Teamwork,
    pub in_command: bool,
    pub has_cover: bool,
    pub scout: Option<&'a Scout>,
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
                let since_s = self.nerves.loss_s.map_or(f64::INFINITY, |loss_s| time_s - loss_s);
                return Verdict::at_most(since_s, seconds);
            }
            C::Strength { at_least } => return Verdict::at_least(team.strength as f64, at_least),
            C::InFrontHalf => 2 * team.place < team.strength,
            C::LastInColumn => team.place + 1 == team.strength,
        };
        holds.into()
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
            C::Identified => contact.seen.stage() == Stage::Identified,
            C::Hostile => contact.seen.is_hostile_to(percept.brief.side),
            C::Friendly => contact.seen.side() == Some(percept.brief.side),
            C::Destroyed => contact.seen.is_destroyed(),
            C::Airborne => airborne,
            C::SeenWithin { seconds } => {
                return Verdict::at_most(percept.time_s - contact.fix.time_s, seconds);
            }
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
