//! Builds the next step of a talk-on, from big to small.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::map_reading::Sight;
use super::{
    Clock, Exchange, Guide, Landform, Landmark, LandmarkKind, Message, Offset, Ordinal, TalkOn,
    wording,
};
use crate::geo::{Vec3, bearing_rad, compass_point, horizontal_m, wrap_two_pi};
use crate::seat::conduct::JtacTalkOn;
use crate::seat::{Class, Contact, Percept, Place, Role};

impl<'a> Percept<'a> {
    fn talking_on(&self) -> &'a JtacTalkOn {
        &self.brief.conduct.jtac.talk_on
    }

    /// A landform, then something small near the target, then the target. What the pilot has found
    /// before is not asked again, and what it could not find gives way to the next best.
    pub(super) fn talk_on(&self, exchange: &Exchange, target: &Contact) -> Option<Message> {
        let (conduct, target_m) = (self.talking_on(), target.fix.position_at(self.time_s));
        let found = |sight: &Sight| {
            let tried = exchange.landmarks.iter().rfind(|(tried, _)| {
                let is_near = horizontal_m(tried.position_m - sight.position_m) < conduct.same_m;
                let is_wide = sight.kind.is_landform() || sight.kind == LandmarkKind::Column;
                tried.kind == sight.kind && (is_near || is_wide)
            });
            tried.map(|(_, found)| *found)
        };
        let missed = exchange.landmarks.iter().filter(|(_, found)| !found).count();
        let is_usable = |sight: &Sight| match found(sight) {
            Some(found) => found,
            None => missed < conduct.missed_count as usize,
        };
        let column = self.column(target);
        let landform =
            self.landform(target_m).or_else(|| self.mapped_line(target_m)).filter(is_usable);
        let mut smalls = self.small_sights(target, &column, |it| found(it) == Some(true));
        // Once the pilot has answered "contact", it is not led away to another landmark.
        if matches!(&exchange.last_said, Some(Message::Landmark(_))) {
            smalls.sort_by_key(|it| found(it) != Some(true));
        }
        let small = smalls.into_iter().find(is_usable);
        let within = landform.as_ref().filter(|it| found(it) == Some(true));
        let is_fresh = !exchange.landmarks.iter().any(|(_, found)| *found);
        let next =
            landform.iter().filter(|_| is_fresh).chain(&small).find(|it| found(it).is_none());
        match next {
            Some(sight) => self.ask_to_find(exchange, sight, within),
            None => Some(self.lead_from(small, target)),
        }
    }

    /// The same from a landmark of the JTAC's own choosing: the nearest to where it points.
    pub fn talk_on_by(
        &self,
        exchange: &Exchange,
        target: &Contact,
        point_m: Vec3,
    ) -> Option<Message> {
        let (conduct, apart_m) =
            (self.talking_on(), |it: &Sight| horizontal_m(it.position_m - point_m));
        let mapped = self.mapped_sights(point_m).into_iter().map(|(sight, _)| sight);
        let seen = self.small_sights(target, &[], |_| false);
        let sights =
            mapped.chain(seen).chain(self.mapped_line(point_m)).chain(self.landform(point_m));
        let sight = sights.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)))?;
        let is_found = exchange.landmarks.iter().any(|(tried, found)| {
            *found
                && tried.kind == sight.kind
                && horizontal_m(tried.position_m - sight.position_m) < conduct.same_m
        });
        match is_found {
            true => Some(self.lead_from(Some(sight), target)),
            false => self.ask_to_find(exchange, &sight, None),
        }
    }

    fn ask_to_find(
        &self,
        exchange: &Exchange,
        sight: &Sight,
        within: Option<&Sight>,
    ) -> Option<Message> {
        Some(Message::Landmark(Box::new(Landmark {
            kind: sight.kind,
            name: sight.name.as_str().into(),
            position_m: sight.position_m,
            within: within.map(|it| it.name.as_str().into()),
            offset: Offset::between(self.hold_of(exchange)?.position_m, sight.position_m),
        })))
    }

    /// The last step, from what the pilot has found to the target.
    fn lead_from(&self, small: Option<Sight>, target: &Contact) -> Message {
        let (conduct, target_m) = (self.talking_on(), target.fix.position_at(self.time_s));
        let near = |point: &&Place| horizontal_m(point.position_m - target_m) < conduct.reach_m;
        let (guide, landmark) = match (small, self.brief.points.iter().find(near)) {
            (Some(Sight { kind, name, position_m }), _) => (
                if kind == LandmarkKind::Column { Guide::Column } else { Guide::Offset },
                Place { name: name.into(), position_m },
            ),
            (None, Some(point)) => (Guide::Offset, point.clone()),
            (None, None) => (Guide::Grid, Place { name: "the grid".into(), position_m: target_m }),
        };
        Message::TalkOn(Box::new(TalkOn {
            clock: self.listener().map(|jet| Clock::of(&jet.fix, target_m, self.time_s)),
            offset: Offset::between(landmark.position_m, target_m),
            landmark,
            object_type: target.as_target().object_type,
            velocity_mps: target.fix.velocity_mps,
            time_s: self.time_s,
            guide,
            ordinal: ordinal(&self.column(target), target_m),
        }))
    }

    fn landform(&self, target_m: Vec3) -> Option<Sight> {
        let apart_m = |it: &&Landform| horizontal_m(it.position_m - target_m);
        let all = self.jtac()?.landforms.iter();
        let nearest = all.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
        let &Landform { kind, position_m, bearing_rad } =
            nearest.filter(|it| apart_m(it) < self.talking_on().landform_spacing_m)?;
        let [from, to] = [0.0, PI].map(|turn_rad| compass_point(bearing_rad % PI + turn_rad));
        let what = if kind == LandmarkKind::Valley { "valley" } else { "ridge" };
        Some(Sight { kind, name: format!("the {what} that runs {from} to {to}"), position_m })
    }

    /// Best first: smoke, the nearest wreck, buildings and places on the map, and then the target's own column.
    fn small_sights(
        &self,
        target: &Contact,
        column_m: &[Vec3],
        is_found: impl Fn(&Sight) -> bool,
    ) -> Vec<Sight> {
        let (conduct, target_m) = (self.talking_on(), target.fix.position_at(self.time_s));
        let apart_m = |at_m: Vec3| horizontal_m(at_m - target_m);
        let others = || self.contacts.iter().filter(|it| it.id != target.id);
        let nearer = |a: &&Contact, b: &&Contact| {
            apart_m(a.fix.position_m).total_cmp(&apart_m(b.fix.position_m))
        };
        // A pilot's eyes, and so its weapons, are never led to friends.
        let others = || others().filter(|it| it.seen.side() != Some(self.brief.side));
        let buildings = || others().filter(|it| it.seen.class() == Class::Building);
        let buildings = buildings().min_by(nearer).map(|first| {
            let together = buildings().filter(|it| {
                horizontal_m(it.fix.position_m - first.fix.position_m) < conduct.same_m
            });
            let places_m: Vec<Vec3> = together.map(|it| it.fix.position_m).collect();
            let kind = first.as_target().object_type;
            let name = match places_m.len() {
                0 | 1 => format!("the lone {kind}"),
                count => format!("the {}", wording::so_many(&kind, count as u32)),
            };
            let position_m = middle_m(&places_m).unwrap_or(first.fix.position_m);
            Sight { kind: LandmarkKind::Buildings, name, position_m }
        });
        let wrecks =
            others().filter(|it| it.seen.is_destroyed() && it.seen.class() != Class::Person);
        let wreck = wrecks.min_by(nearer).map(|it| Sight {
            kind: LandmarkKind::Wreck,
            name: format!("the wrecked {}", it.as_target().object_type),
            position_m: it.fix.position_m,
        });
        let seen = wreck.into_iter().chain(buildings).map(|it| (it, 0.0));
        let mut still = Vec::from_iter(seen.chain(self.mapped_sights(target_m)));
        let cost_m = |(it, doubt_m): &(Sight, f64)| {
            apart_m(it.position_m) + if is_found(it) { -conduct.found_m } else { *doubt_m }
        };
        still.sort_by(|a, b| cost_m(a).total_cmp(&cost_m(b)));
        let still = still.into_iter().map(|(sight, _)| sight);
        let smoke = self.sights.smoke_marks_m.iter().map(|&position_m| Sight {
            kind: LandmarkKind::Smoke,
            name: "my smoke".into(),
            position_m,
        });
        let what = if target.fix.is_moving() { "column" } else { "group" };
        let column = middle_m(column_m).filter(|_| column_m.len() > 1).map(|position_m| Sight {
            kind: LandmarkKind::Column,
            name: format!("the {what} of {} vehicles", column_m.len()),
            position_m,
        });
        let near = smoke.chain(still).filter(|it| apart_m(it.position_m) < conduct.reach_m);
        near.chain(column).collect()
    }

    /// Where the enemy vehicles are that it sees with the target, the target among them.
    fn column(&self, target: &Contact) -> Vec<Vec3> {
        let conduct = &self.brief.conduct.jtac;
        let members = self.enemies_near(target, conduct.targets.force_radius_m).filter(|it| {
            it.seen.class() == Class::Vehicle
                && (it.id == target.id || self.time_s - it.fix.time_s < conduct.talk_on.counted_s)
        });
        let is_vehicle = target.seen.class() == Class::Vehicle;
        members.filter(|_| is_vehicle).map(|it| it.fix.position_at(self.time_s)).collect()
    }

    /// With two in sight it cannot tell which it is talking to.
    fn listener(&self) -> Option<&'a Contact> {
        let mut jets = self.contacts.iter().filter(|other| {
            other.seen.class() == Class::Aircraft
                && self.time_s - other.fix.time_s < self.brief.conduct.jtac.in_sight_s
        });
        jets.next().filter(|jet| {
            jets.next().is_none()
                && jet.fix.is_moving()
                && !jet.seen.is_hostile_to(self.brief.side)
                && jet.seen.role() == Some(Role::Fighter)
        })
    }
}

fn middle_m(places_m: &[Vec3]) -> Option<Vec3> {
    (!places_m.is_empty()).then(|| places_m.iter().sum::<Vec3>() / places_m.len() as f64)
}

/// Counted from the nearer end, along the cardinal direction in which the column is longest.
fn ordinal(column_m: &[Vec3], target_m: Vec3) -> Option<Ordinal> {
    let furthest_m = |from_m: Vec3| {
        let apart_m = |to_m: &Vec3| horizontal_m(to_m - from_m);
        column_m.iter().copied().max_by(|a, b| apart_m(a).total_cmp(&apart_m(b)))
    };
    let end_m = furthest_m(target_m).filter(|_| column_m.len() > 1)?;
    let along_rad = bearing_rad(furthest_m(end_m)? - end_m);
    let cardinal_rad = ((along_rad + FRAC_PI_4) / FRAC_PI_2).floor() * FRAC_PI_2;
    let counted = [cardinal_rad, cardinal_rad + PI].map(|from_rad| {
        let count = column_m.len() as u32;
        let end = Ordinal { number: 0, count, from_rad: wrap_two_pi(from_rad) };
        let own_m = end.towards_end_m(target_m.xy());
        let before = column_m.iter().filter(|it| end.towards_end_m(it.xy()) > own_m);
        Ordinal { number: before.count() as u32 + 1, ..end }
    });
    counted.into_iter().min_by_key(|it| it.number)
}
