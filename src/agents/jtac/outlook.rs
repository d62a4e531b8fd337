//! What the JTAC's conditions mean.

use std::cell::RefCell;

use crate::affordance::{Judge, Verdict};
use crate::agents::forecast::Forecast;
use crate::agents::protected::{Exposure, Protected};
use crate::agents::sighting::Sighting;
use crate::geo::{
    Vec2, Vec3, bearing_rad, closest_approach_m, horizontal_m, level_direction, wrap_pi,
};
use crate::seat::conduct::JtacConduct;
use crate::seat::radio::{ControlType, Exchange, Ledger, Message, Reason};
use crate::seat::vocabulary::{
    ContactCondition, JtacContactCondition, JtacOwnCondition, JtacWords, Rank,
};
use crate::seat::{Class, Contact, Fix, JtacBrief, Percept, Sensor, Status, Task, TrackId};
use crate::terrain::land::Beam;

pub struct Outlook<'a> {
    pub percept: &'a Percept<'a>,
    pub brief: &'a JtacBrief,
    pub conduct: &'a JtacConduct,
    pub ledger: &'a Ledger,
    /// In order.
    quarry: &'a [TrackId],
    /// Several rules ask the same of the map: a contact, an exposure, and the answer.
    mapped_m: RefCell<Vec<((TrackId, Exposure), f64)>>,
}

/// A contact, and the exchange in which it is the agreed target.
pub struct Facts<'a> {
    contact: &'a Contact,
    exchange: Option<&'a Exchange>,
    from_task_m: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(percept: &'a Percept<'a>, quarry: &'a [TrackId]) -> Option<Self> {
        let conduct = &percept.brief.conduct.jtac;
        Some(Self {
            percept,
            brief: percept.jtac()?,
            conduct,
            ledger: percept.ledger?,
            quarry,
            mapped_m: RefCell::default(),
        })
    }

    /// The contact that a pilot's unanswered tally is about.
    pub fn tallied(&self, exchange: &Exchange) -> Option<TrackId> {
        self.percept.find(exchange.tally()?)
    }

    /// Whoever most likely dropped the latest bomb.
    pub fn bomber(&self) -> Option<&'a Exchange> {
        let recency = |exchange: &Exchange| (exchange.bomb_away.is_some(), exchange.heard_s);
        self.ledger
            .exchanges
            .iter()
            .reduce(|best, next| if recency(next) > recency(best) { next } else { best })
    }

    /// No other JTAC has it, and the flight has not just turned it down, or one no worse, unless it
    /// now has tally.
    pub fn is_available(&self, contact: &Contact) -> bool {
        let time_s = self.percept.time_s;
        let is_declined = self.ledger.exchanges.iter().any(|exchange| {
            // On a road, what was turned down comes good or not by where it is going.
            let is_by_road = || Forecast::new(&contact.fix, self.percept.brief, 0.0).is_by_road();
            let is_unwise = || !self.will_be_safe(contact);
            !exchange.declined.is_empty()
                && self.ledger.number_of(exchange) == 1
                && self.tallied(exchange) != Some(contact.id)
                && match is_by_road() {
                    true => {
                        exchange.has_just_declined(contact.id, time_s, self.conduct) || is_unwise()
                    }
                    false => {
                        exchange.is_declining(time_s)
                            && (exchange.has_declined(contact.id, time_s) || is_unwise())
                    }
                }
        });
        let is_bombed =
            |it: &Exchange| it.bomb_away.is_some_and(|(_, target)| target == Some(contact.id));
        let is_refused = |exchange| {
            let danger_close = self.percept.terms(exchange, contact).danger_close;
            danger_close.is_some_and(|(troops, _)| self.percept.consent(troops) == Some(false))
        };
        // Of one that it cannot see, it would never learn the result.
        let is_spent = contact.is_hearsay() && self.ledger.bombed.contains(&contact.id);
        !(is_declined
            || is_spent
            || self.ledger.exchanges.iter().any(is_bombed)
            || (!self.ledger.troops.is_empty() && self.working().is_some_and(is_refused))
            || self.ledger.is_anothers(self.percept, contact.id))
    }

    fn working(&self) -> Option<&'a Exchange> {
        self.ledger.exchanges.iter().find(|it| self.ledger.number_of(it) == 1)
    }

    /// By the brief, if `exchange` has agreed on it, and else by the terms that it would give.
    fn friendly_limit_m(&self, exchange: Option<&Exchange>, target: &Contact) -> f64 {
        let limit_m = |it| self.percept.friendly_limit_m(it, target, exchange.is_some());
        exchange.or(self.working()).map_or(self.percept.brief.rules.danger_close_m, limit_m)
    }

    /// About when it would be hit, if it were offered now.
    fn will_be_safe(&self, target: &Contact) -> bool {
        let (time_s, targets) = (self.percept.time_s, &self.conduct.targets);
        let (from_s, until_s) = (time_s + targets.planned_from_s, time_s + targets.planned_until_s);
        self.is_safe(
            target,
            Exposure::new(self.percept.brief, from_s, until_s),
            targets.planned_margin_m,
        ) && self.will_be_open(target, from_s, until_s)
    }

    /// For most of that time, no tunnel hides it, and no trees from at least one side.
    fn will_be_open(&self, target: &Contact, from_s: f64, until_s: f64) -> bool {
        let (brief, targets) = (self.percept.brief, &self.conduct.targets);
        let forecast = Forecast::new(&target.fix, brief, until_s);
        let is_open = |time_s: f64| {
            let at_m = forecast.place_m(brief, time_s) + Vec3::z() * 2.0;
            let ways = (0..8).map(|way| level_direction(f64::from(way * 45).to_radians()));
            let mut skies_m = ways.map(|way| at_m + (way + Vec3::z() * targets.sky_grade) * 100.0);
            skies_m.any(|sky_m| brief.terrain.screen(sky_m, at_m, Beam::Infrared).is_none())
        };
        [from_s, until_s, from_s.midpoint(until_s)]
            .into_iter()
            .filter(|it| is_open(*it))
            .nth(1)
            .is_some()
    }

    pub fn is_safe_now(&self, target: &Contact) -> bool {
        let (time_s, safe_s) = (self.percept.time_s, self.conduct.marking.shift_safe_s);
        self.is_safe(target, Exposure::new(self.percept.brief, time_s, time_s + safe_s), 0.0)
    }

    fn is_safe(&self, target: &Contact, exposure: Exposure, margin_m: f64) -> bool {
        let rules = self.percept.brief.rules;
        let room_m = |who| self.clearance_m(target, who, exposure) - margin_m;
        room_m(Protected::Civilian) >= rules.civilian_clearance_m
            && room_m(Protected::Friendly) >= self.friendly_limit_m(None, target)
    }

    fn clearance_m(&self, target: &Contact, who: Protected, exposure: Exposure) -> f64 {
        let percept = self.percept;
        if target.seen.is_civilian() {
            return if who == Protected::Civilian { 0.0 } else { f64::INFINITY };
        }
        let others = percept.contacts.iter().filter(|other| {
            other.id != target.id
                && Protected::of(&other.seen, &other.fix, percept.brief, percept.time_s)
                    == Some(who)
        });
        // It counts among the friendlies itself, unless it is flying well above them.
        let own = percept.own_fix();
        let exposed = who == Protected::Friendly
            && own.position_m.z - target.fix.position_m.z < percept.brief.rules.danger_close_m;
        let troops = self.ledger.troops.iter().filter(|_| who == Protected::Friendly);
        let reported = troops.map(|it| Fix::still(it.position_m, percept.time_s));
        let fixes = others.map(|other| other.fix).chain(exposed.then_some(own)).chain(reported);
        let mapped_m = (who == Protected::Civilian).then(|| self.mapped_m(target, exposure));
        let clearances_m = fixes.map(|fix| exposure.clearance_m(&target.fix, &fix));
        clearances_m.fold(mapped_m.unwrap_or(f64::INFINITY), f64::min)
    }

    fn mapped_m(&self, target: &Contact, exposure: Exposure) -> f64 {
        let (mut known, key) = (self.mapped_m.borrow_mut(), (target.id, exposure));
        if known.last().is_some_and(|((id, _), _)| *id != target.id) {
            known.clear();
        }
        known.iter().find(|it| it.0 == key).map(|it| it.1).unwrap_or_else(|| {
            known
                .push_mut((key, exposure.mapped_m(&target.seen, &target.fix, self.percept.brief)))
                .1
        })
    }

    /// The place in its priorities of the nearest task, and how far that is. A threat to those whom
    /// it protects is as good as a task: first if it is in reach of them, and else second.
    pub fn task_of(&self, contact: &Contact) -> (f64, f64) {
        let (mut best, corridor_m) = ((0.0, f64::INFINITY), self.conduct.targets.corridor_m);
        for (place, task) in (1..).zip(self.brief.tasks()) {
            let apart_m = distance_from_task_m(contact, task);
            if apart_m < best.1 && best.1 > corridor_m {
                best = (f64::from(place), apart_m);
            }
        }
        let is_known = self.brief.task.is_none() || self.quarry.binary_search(&contact.id).is_ok();
        match self.beyond_reach_m(contact) {
            Some(beyond_m) if beyond_m <= 0.0 => (0.0, 0.0),
            Some(beyond_m) if beyond_m < self.conduct.targets.threat_m => (1.5, 0.0),
            Some(_) | None => (best.0, if is_known { 0.0 } else { best.1 }),
        }
    }

    /// How much nearer an enemy must come to fire on those whom it protects.
    fn beyond_reach_m(&self, contact: &Contact) -> Option<f64> {
        let troops_m = self.brief.protects.iter().map(|start| {
            let reported = self.ledger.troops.iter().find(|it| it.group == start.name);
            reported.map_or(start.position_m, |it| it.position_m)
        });
        let apart_m =
            troops_m.map(|at_m| horizontal_m(at_m - contact.fix.position_m)).reduce(f64::min)?;
        let kind =
            self.percept.brief.conduct.kinds.get(&contact.seen.description()?.object_type)?;
        kind.fires_at_ground.then_some(apart_m - kind.reach_m)
    }

    fn judge_situation(&self, condition: JtacOwnCondition) -> bool {
        let (ledger, time_s) = (self.ledger, self.percept.time_s);
        let JtacConduct { ask_again_s, assessing, .. } = self.conduct;
        match condition {
            JtacOwnCondition::PilotWantsTarget => ledger.wanting_target(self.percept).is_some(),
            JtacOwnCondition::SupportRequested => {
                self.brief.agency.is_none()
                    || ledger.expects_air(self.percept)
                    || ledger.support_asked_s.is_some_and(|asked_s| time_s - asked_s < *ask_again_s)
            }
            JtacOwnCondition::BurstWithin { seconds } => {
                self.percept.sights.last_explosion.is_some_and(|hit| time_s - hit.time_s < seconds)
            }
            JtacOwnCondition::BombLanded => self.bomber().is_some_and(|bomber| {
                let hit = self.percept.sights.last_explosion.filter(|hit| {
                    let ours = !self.brief.shares_area
                        || bomber.bomb_away.is_some_and(|(away_s, target)| {
                            let target = target.and_then(|id| self.percept.contact(id));
                            let miss_m =
                                |it: &Contact| horizontal_m(it.fix.position_m - hit.position_m);
                            hit.time_s
                                > away_s - assessing.early_s - self.percept.brief.radio_delay_s
                                && target.is_none_or(|it| miss_m(it) < assessing.own_hit_m)
                        });
                    ours && hit.time_s > ledger.assessed_s
                });
                // A pilot who is still on its pass has yet to call off.
                let wait_s = bomber.pass(self.percept).filter(|_| bomber.bomb_away.is_none());
                let wait_s =
                    wait_s.map_or(0.0, |_| assessing.early_s + self.percept.brief.radio_delay_s);
                hit.is_some_and(|hit| time_s - hit.time_s > assessing.looking_s + wait_s)
                    || bomber
                        .bomb_away
                        .is_some_and(|(away_s, _)| time_s - away_s > assessing.longest_fall_s)
            }),
        }
    }

    /// The aircraft in sight that fly the heading which the pilot has called.
    pub fn attackers(&self, exchange: &Exchange) -> impl Iterator<Item = &'a Contact> {
        let (percept, conduct) = (self.percept, self.conduct);
        let called_rad = exchange.pass(percept).and_then(|pass| pass.heading_rad);
        percept.contacts.iter().filter(move |contact| {
            let off_rad = |it: f64| wrap_pi(bearing_rad(contact.fix.velocity_mps) - it).abs();
            contact.seen.class() == Class::Aircraft
                && !contact.seen.is_hostile_to(percept.brief.side)
                && contact.sensed_since(Sensor::Eyes, percept.time_s - conduct.in_sight_s)
                && called_rad.is_some_and(|it| off_rad(it) < conduct.control.pointing_rad)
        })
    }

    /// Type 1 control needs the attacker in sight, and pointing at the target.
    fn sees_attacker(&self, exchange: &Exchange, target: &Contact) -> bool {
        self.attackers(exchange).any(|jet| {
            let line_m = target.fix.position_at(jet.fix.time_s) - jet.fix.position_m;
            wrap_pi(bearing_rad(line_m) - bearing_rad(jet.fix.velocity_mps)).abs()
                < self.percept.brief.conduct.checks.nose_rad
        })
    }

    /// A flight whose bomb is falling on what must not be hit; when it was called away, and why not.
    pub fn late_abort(&self) -> Option<(&'a Exchange, f64, Reason)> {
        let (percept, brief) = (self.percept, self.percept.brief);
        let checks = &brief.conduct.checks;
        let exposure = Exposure::new(brief, percept.time_s, percept.time_s + checks.late_abort_s);
        self.ledger.exchanges.iter().filter(|_| brief.safeguards.late_abort).find_map(|exchange| {
            let (away_s, target) = exchange.bomb_away?;
            let burst_s = percept.sights.last_explosion.map(|hit| hit.time_s);
            let target = percept.contact(target?).filter(|it| {
                !it.seen.is_destroyed() && burst_s < Some(away_s - self.conduct.assessing.early_s)
            })?;
            let is_near = |who| self.clearance_m(target, who, exposure) < checks.late_abort_m;
            let reasons = [
                (is_near(Protected::Civilian), Reason::Civilians),
                (is_near(Protected::Friendly), Reason::Friendlies),
                (!target.seen.is_hostile_to(brief.side), Reason::WrongTarget),
            ];
            reasons.into_iter().find(|it| it.0).map(|(_, reason)| (exchange, away_s, reason))
        })
    }
}

/// Infinite for the wrong kind of thing, or for one that is parked when the enemy is not.
fn distance_from_task_m(contact: &Contact, task: &Task) -> f64 {
    let kind = contact.seen.description().map(|whole| &whole.object_type);
    let halted = contact.seen.status() != Some(Status::Working);
    if !kind.is_some_and(|kind| task.kinds.contains(kind))
        || (!halted && !task.may_halt && task.moving != contact.has_moved)
    {
        return f64::INFINITY;
    }
    let here_m = contact.fix.position_m.xy();
    let leg_m = |(from_m, to_m): (&Vec2, &Vec2)| {
        closest_approach_m((from_m - here_m).push(0.0), (to_m - from_m).push(0.0), 1.0)
    };
    let routes_m = task.other_routes_m.iter().chain([&task.route_m]);
    let legs_m = routes_m.flat_map(|it| it.iter().zip(it.iter().skip(1).chain(it.last())));
    legs_m.map(leg_m).fold(f64::INFINITY, f64::min)
}

impl<'a> Judge<JtacWords> for Outlook<'a> {
    type Contact = Facts<'a>;

    fn role(&self) -> &'static str {
        "controller"
    }

    /// The cheapest target is the one that will be safe to hit, is nobody else's, and is nearest.
    fn contacts(&self) -> impl Iterator<Item = (u32, f64, Facts<'a>)> {
        let percept = self.percept;
        let choosing = self.judge_situation(JtacOwnCondition::PilotWantsTarget);
        let targets = &self.conduct.targets;
        percept.contacts.iter().map(move |contact| {
            let exchange = self
                .ledger
                .exchanges
                .iter()
                .find(|exchange| exchange.confirmed == Some(contact.id));
            let unwise = choosing
                && (exchange.is_some_and(|other| !other.wants_target(percept))
                    || !self.is_available(contact)
                    || !self.will_be_safe(contact));
            let (place, from_task_m) = self.task_of(contact);
            let cost = (contact.fix.position_m - percept.own.position_m).norm()
                + place * targets.priority_m
                + if unwise { targets.unwise_m } else { 0.0 };
            (contact.id.0, cost, Facts { contact, exchange, from_task_m })
        })
    }

    fn judge_own(&self, condition: JtacOwnCondition) -> Verdict {
        self.judge_situation(condition).into()
    }

    fn judge_shared(&self, condition: ContactCondition, facts: &Facts<'a>) -> Verdict {
        let all = self.percept.contacts.iter().map(Sighting::from);
        Sighting::from(facts.contact).judge(condition, self.percept, all)
    }

    fn rank(&self, rank: Rank, facts: &Facts<'a>) -> i32 {
        let all = self.percept.contacts.iter().map(Sighting::from);
        Sighting::from(facts.contact).rank(rank, self.percept, all)
    }

    fn judge_contact(&self, condition: JtacContactCondition, facts: &Facts<'a>) -> Verdict {
        use JtacContactCondition as C;
        let &Facts { contact, exchange, from_task_m } = facts;
        let (percept, time_s) = (self.percept, self.percept.time_s);
        let type_one = self.brief.control_type == ControlType::One;
        let pass = exchange.and_then(|exchange| exchange.pass(percept));
        let unseen_s = time_s - contact.fix.time_s;
        let clear_of = |who, limit_m: f64, ahead_s: f64| {
            let from_s = pass.map_or(time_s, |pass| pass.release_s.max(time_s));
            let exposure = Exposure::new(percept.brief, from_s, from_s + ahead_s);
            Verdict::at_least(self.clearance_m(contact, who, exposure), limit_m)
        };
        let mut exchanges = self.ledger.exchanges.iter();
        match condition {
            C::SightOfTarget { .. } if contact.is_hearsay() => {
                (!type_one && !contact.fix.is_moving()).into()
            }
            C::SightOfTarget { type_1_s, otherwise_s } => {
                Verdict::at_most(unseen_s, if type_one { type_1_s } else { otherwise_s })
            }
            C::MatchesTask { corridor_m } => Verdict::at_most(from_task_m, corridor_m),
            C::ClearOfCivilians { margin_m, ahead_s } => clear_of(
                Protected::Civilian,
                percept.brief.rules.civilian_clearance_m + margin_m,
                ahead_s,
            ),
            C::ClearOfFriendlies { margin_m, ahead_s } => clear_of(
                Protected::Friendly,
                self.friendly_limit_m(exchange, contact) + margin_m,
                ahead_s,
            ),
            C::Tallied => {
                exchanges.any(|exchange| self.tallied(exchange) == Some(contact.id)).into()
            }
            C::PilotIn => {
                exchange.is_some_and(|exchange| exchange.awaits_clearance(percept).is_some()).into()
            }
            C::UnderAttack => {
                exchange.is_some_and(|exchange| exchange.attacking(percept).is_some()).into()
            }
            C::Available => self.is_available(contact).into(),
            C::HeadingInLimits => (pass.and_then(|pass| pass.heading_rad))
                .zip(self.brief.attack_headings)
                .is_none_or(|(heading_rad, limits)| limits.allow(heading_rad))
                .into(),
            C::SightOfAircraft => (!type_one
                || exchange.is_some_and(|exchange| self.sees_attacker(exchange, contact)))
            .into(),
            C::TrafficClear => {
                let mut others =
                    exchanges.filter(|other| Some(&other.pilot) != exchange.map(|own| &own.pilot));
                let attacking = |other: &Exchange| {
                    other.bomb_away.is_some()
                        || other.pass(percept).is_some_and(|pass| pass.cleared)
                        || matches!(other.owed, Some(Message::Off { .. }))
                };
                let is_following = exchange.is_some_and(|own| own.bomb_away.is_some());
                (!others.any(attacking)
                    && !is_following
                    && !self.ledger.is_anothers(percept, contact.id))
                .into()
            }
        }
    }
}
