//! What the shared conditions and ranks mean, for any agent's contact.

use crate::affordance::Verdict;
use crate::geo::{Vec3, horizontal_m, level};
use crate::seat::vocabulary::{ContactCondition, Rank};
use crate::seat::{Class, Contact, Fix, Percept, Seen, Stage, Status};

#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub seen: &'a Seen,
    pub fix: &'a Fix,
    /// Its own sensors took the fix.
    pub is_sensed: bool,
    /// It has been told where this stands, well enough to act on.
    pub is_given: bool,
    pub fired_s: Option<f64>,
}

impl<'a> From<&'a Contact> for Sighting<'a> {
    fn from(contact: &'a Contact) -> Self {
        let is_hearsay = contact.is_hearsay();
        Self {
            seen: &contact.seen,
            fix: &contact.fix,
            is_sensed: !is_hearsay,
            is_given: is_hearsay && !contact.fix.is_moving(),
            fired_s: contact.fired_s,
        }
    }
}

impl Sighting<'_> {
    /// `all` is everything that the agent knows of.
    #[inline(always)]
    pub fn judge<'o>(
        &self,
        condition: ContactCondition,
        percept: &Percept,
        all: impl Iterator<Item = Sighting<'o>>,
    ) -> Verdict {
        use ContactCondition as C;
        let (seen, side) = (self.seen, percept.brief.side);
        let since_s = |then_s: Option<f64>| then_s.map_or(f64::INFINITY, |it| percept.time_s - it);
        let unseen_s = || since_s(self.is_sensed.then_some(self.fix.time_s));
        let holds = match condition {
            C::Classified => seen.stage() >= Stage::Classified,
            C::Recognised => seen.stage() >= Stage::Recognised,
            C::Identified => seen.stage() >= Stage::Identified,
            C::Class(class) => seen.class() == class,
            C::Role(role) => seen.role() == Some(role),
            C::Airborne => seen.class() == Class::Aircraft,
            C::Hostile => seen.is_hostile_to(side),
            C::Friendly => seen.side() == Some(side),
            C::Civilian => seen.stage() > Stage::Detected && seen.is_civilian(),
            C::Destroyed => seen.is_destroyed(),
            C::Damaged => seen.status() == Some(Status::Damaged),
            C::Moving => self.fix.is_moving(),
            C::LocatedWithin { .. } if self.is_given => true,
            C::LocatedWithin { seconds } if percept.ledger.is_some() => {
                return Verdict::at_most(percept.time_s - self.fix.time_s, seconds);
            }
            C::SeenWithin { seconds } | C::LocatedWithin { seconds } => {
                return Verdict::at_most(unseen_s(), seconds);
            }
            C::FiredWithin { seconds } => return Verdict::at_most(since_s(self.fired_s), seconds),
            C::Within { metres } => return Verdict::at_most(self.range_m(percept), metres),
            C::NearFriendlies { metres } => {
                return Verdict::at_most(self.apart_from_friendlies_m(percept, all), metres);
            }
            C::Reach { at_least_m } => return Verdict::at_least(self.reach_m(percept), at_least_m),
        };
        holds.into()
    }

    pub fn rank<'o>(
        &self,
        rank: Rank,
        percept: &Percept,
        all: impl Iterator<Item = Sighting<'o>>,
    ) -> i32 {
        let conduct = &percept.brief.conduct.ranking;
        let is_firing = self.fired_s.is_some_and(|it| percept.time_s - it < conduct.firing_s);
        match rank {
            Rank::Nearest => (self.range_m(percept) / conduct.step_m) as i32,
            Rank::NearestFriendlies => {
                (self.apart_from_friendlies_m(percept, all) / conduct.step_m) as i32
            }
            Rank::FirstInColumn => self.companions_towards(self.fix.velocity_mps, percept, all),
            Rank::LastInColumn => self.companions_towards(-self.fix.velocity_mps, percept, all),
            Rank::FiringNow => i32::from(!is_firing),
            Rank::LongestReach => -self.reach_m(percept) as i32,
        }
    }

    fn range_m(&self, percept: &Percept) -> f64 {
        (self.fix.position_at(percept.time_s) - percept.own.position_m).norm()
    }

    fn reach_m(&self, percept: &Percept) -> f64 {
        let kind = self.seen.description().map(|whole| &whole.object_type);
        kind.and_then(|it| percept.brief.conduct.kinds.get(it)).map_or(0.0, |it| it.reach_m)
    }

    fn apart_from_friendlies_m<'o>(
        &self,
        percept: &Percept,
        all: impl Iterator<Item = Sighting<'o>>,
    ) -> f64 {
        let friends = all
            .filter(|it| it.is_live_on_the_ground() && it.seen.side() == Some(percept.brief.side));
        let friends_m = friends.map(|it| it.fix.position_at(percept.time_s));
        let reported_m = percept.ledger.iter().flat_map(|it| &it.troops).map(|it| it.position_m);
        let apart_m = |at_m| horizontal_m(self.fix.position_at(percept.time_s) - at_m);
        friends_m.chain(reported_m).map(apart_m).fold(f64::INFINITY, f64::min)
    }

    /// How many of its own side lie that way from it. What stands still comes after any column.
    fn companions_towards<'o>(
        &self,
        way: Vec3,
        percept: &Percept,
        all: impl Iterator<Item = Sighting<'o>>,
    ) -> i32 {
        let (time_s, column_m) = (percept.time_s, percept.brief.conduct.ranking.column_m);
        let beyond = all.filter(|other| {
            let offset_m = level(other.fix.position_at(time_s) - self.fix.position_at(time_s));
            other.is_live_on_the_ground()
                && other.seen.side() == self.seen.side()
                && other.fix.velocity_mps.dot(&self.fix.velocity_mps) > 0.0
                && offset_m.norm() < column_m
                && offset_m.dot(&way) > 0.0
        });
        if self.fix.is_moving() { beyond.count() as i32 } else { i32::MAX }
    }

    fn is_live_on_the_ground(&self) -> bool {
        !self.seen.is_destroyed() && self.seen.class() != Class::Aircraft
    }
}
