//! Misidentification and swapped tracks, and the looks that put them right.

use super::{Check, Hold, Strain, Words};
use crate::geo::{Dice, closest_approach_m, horizontal_m};
use crate::mission::models::UnitModel;
use crate::mission::{ErrorKind, unit_kinds};
use crate::seat::radio::Target;
use crate::seat::{Contact, Description, Duty, Name, Role, Side, Stage, Status};
use crate::sim::equipment::tracks::{Guise, Novelty};
use crate::sim::{Event, Sim};

impl Sim {
    /// After an observer's sensors have looked, and before it is shown what they found.
    pub(in crate::sim) fn err_in_sight(&mut self, observer: usize, events: &mut Vec<Event>) {
        for novelty in self.fits[observer].tracks.take_news() {
            match novelty {
                Novelty::Identified(body) => self.identify(observer, body, events),
                Novelty::Regained(body) => self.regain(observer, body, events),
            };
        }
    }

    fn contact_of(&self, observer: usize, body: usize) -> Option<&Contact> {
        let tracks = &self.fits[observer].tracks;
        tracks.contact(tracks.track_of(body)?)
    }

    pub(super) fn range_m(&self, one: usize, other: usize) -> f64 {
        (self.position_m(one) - self.position_m(other)).norm()
    }

    /// An enemy is mistaken singly. Those who are not are taken for the enemy together.
    fn identify(&mut self, observer: usize, body: usize, events: &mut Vec<Event>) -> Option<()> {
        let (models, bodies) = (&self.setup.models, &self.world.bodies);
        let (model, own_side) = (&models.mistakes, bodies[observer].side);
        let range_m = self.range_m(observer, body);
        let is_plain = own_side == Side::Neutral || range_m < models.sight.close_m;
        if is_plain || bodies[body].is_destroyed() || self.fits[observer].tracks.is_disguised(body)
        {
            return None;
        }
        let is_enemy = bodies[body].side.opposes(own_side);
        let is_with = |&other: &usize| {
            !is_enemy && other != body && self.range_m(body, other) < model.together_m
        };
        let others = Vec::from_iter(self.teams.group_of(body).filter(is_with));
        let tracks = &mut self.fits[observer].tracks;
        if others.iter().any(|&other| tracks.is_judged(other)) {
            return None;
        }
        tracks.judge(body);
        let expected = self.expected_kinds(observer, body).filter(|_| !is_enemy);
        let (kind, likeness) = self.look_alike(body, is_enemy, expected.as_deref());
        let expectation = f64::from(expected.is_some());
        let strain = Strain { likeness, expectation, ..self.strain_in_seeing(observer, body) };
        let (onset, mut dice) =
            self.draw(self.occasion(ErrorKind::Misidentification, observer, body, strain))?;
        let model = &self.setup.models.mistakes;
        let is_spared = dice.chance(model.side_share) || kind.is_none();
        let enemy_side = if own_side == Side::Red { Side::Blue } else { Side::Red };
        let side = if is_enemy && is_spared { own_side } else { enemy_side };
        let hold = self.guise_hold(range_m, expected.is_some(), &mut dice);
        let members = Vec::from_iter([body].into_iter().chain(others));
        for &member in &members {
            let own = self.world.appearances[member].description.clone();
            let kind = self.look_alike(member, is_enemy, expected.as_deref()).0;
            let description = kind.filter(|_| side == enemy_side).unwrap_or(own);
            self.fits[observer].tracks.disguise(Guise { body: member, description, side });
        }
        let (belief, truth) =
            (self.contact_of(observer, body)?.seen.label(), self.true_label(body));
        let rest = if members.len() > 1 { ", and those with it likewise" } else { "" };
        let text = format!("takes {} for a {belief} at {range_m:.0} m{rest}", self.introduce(body));
        self.begin(onset, (None, members), hold, Words { text, belief, truth }, events);
        Some(())
    }

    fn guise_hold(&self, range_m: f64, is_expected: bool, dice: &mut Dice) -> Hold {
        let closer_m = range_m * self.setup.models.mistakes.closer_share * dice.between(0.5, 1.0);
        Hold::Guise { closer_m, is_expected }
    }

    /// The kinds of enemy that an observer expects, if it expects any where this body is.
    fn expected_kinds(&self, observer: usize, body: usize) -> Option<Vec<Name>> {
        let (percept, near_m) = (self.percept(observer), self.setup.models.strain.expected_m);
        let (at_m, time_s) = (self.position_m(body), percept.time_s);
        let is_near = |it: &Target| horizontal_m(it.fix.position_at(time_s) - at_m) < near_m;
        let tasks = percept.jtac().into_iter().flat_map(|jtac| jtac.tasks());
        let on_route = tasks.clone().filter(|task| {
            let ends =
                task.route_m.iter().zip(task.route_m.iter().skip(1).chain(task.route_m.last()));
            let mut legs = ends.map(|(from_m, to_m)| {
                closest_approach_m((from_m - at_m.xy()).push(0.0), (to_m - from_m).push(0.0), 1.0)
            });
            legs.any(|apart_m| apart_m < near_m)
        });
        let told = self.kneeboard(observer).and_then(|it| {
            it.cue.clone().or_else(|| it.nine_line.as_ref().map(|lines| lines.target()))
        });
        let enemies =
            percept.live_ground_contacts().filter(|it| it.seen.is_hostile_to(percept.brief.side));
        let near = told.into_iter().chain(enemies.map(Contact::as_target)).filter(is_near);
        let mut kinds = Vec::from_iter(near.map(|it| it.object_type));
        kinds.extend(on_route.flat_map(|task| task.kinds.clone()));
        let has_flashed = self.contact_of(observer, body)?.fired_s.is_some();
        (has_flashed || !kinds.is_empty()).then_some(kinds)
    }

    /// The kind of enemy that a body is most like, and how like it is. An enemy is like another kind.
    fn look_alike(
        &self,
        body: usize,
        is_enemy: bool,
        expected: Option<&[Name]>,
    ) -> (Option<Description>, f64) {
        let actor = &self.setup.actors[body];
        let likeness = |other: &UnitModel| {
            let ratio =
                |(own, its): (&f64, f64)| own.min(its) / own.max(its).max(f64::MIN_POSITIVE);
            actor.model.size_m.iter().zip(other.size_m).map(ratio).sum::<f64>() / 3.0
        };
        let is_expected = |kind: &Name| expected.is_some_and(|kinds| kinds.contains(kind));
        let kinds = unit_kinds(&self.setup.models).filter(|(kind, other)| {
            other.class == actor.model.class
                && other.role != Role::Civil
                && (other.role != Role::AirDefence
                    || actor.model.role == other.role
                    || is_expected(kind))
                && !(is_enemy && **kind == actor.kind)
        });
        let merit =
            |(kind, other): &(&Name, &UnitModel)| f64::from(is_expected(kind)) + likeness(other);
        let best = kinds.max_by(|one, other| merit(one).total_cmp(&merit(other)));
        let describe = |(kind, it): (&Name, &UnitModel)| Description {
            class: it.class,
            role: it.role,
            status: Status::Working,
            object_type: kind.clone(),
            armour: it.armour,
        };
        (best.map(describe), best.map_or(0.0, |(_, other)| likeness(other)))
    }

    /// Between twins a swap means nothing, unless the hidden one is being followed.
    fn regain(&mut self, observer: usize, body: usize, events: &mut Vec<Event>) -> Option<()> {
        let (fit, model, time_s) =
            (&self.fits[observer], &self.setup.models.mistakes, self.time_s());
        let followed = fit.designator.as_ref()?.panel.on;
        let own = self.contact_of(observer, body)?;
        let is_sound =
            |body: usize| !self.world.bodies[body].is_destroyed() && !fit.tracks.is_disguised(body);
        let alike = fit.tracks.contacts().iter().filter(|it| {
            it.id != own.id
                && it.seen.class() == own.seen.class()
                && (it.fix.is_moving() || own.fix.is_moving())
                && it.seen.stage().max(own.seen.stage()) == Stage::Identified
                && horizontal_m(it.fix.position_at(time_s) - own.fix.position_m) < model.swap_m
        });
        let other = alike.filter_map(|it| fit.tracks.body_of(it.id)).find(|&other| {
            let last_s = self.mistakes.swaps_s.get(&[observer, body.min(other), body.max(other)]);
            let are_twins = self.true_label(other) == self.true_label(body);
            is_sound(other)
                && is_sound(body)
                && self.range_m(body, other) < model.swap_m
                && (!are_twins || followed == Some(own.id))
                && last_s.is_none_or(|last_s| time_s - last_s > model.between_swaps_s)
        })?;
        self.mistakes.swaps_s.insert([observer, body.min(other), body.max(other)], time_s);
        let labels = [body, other].map(|it| self.true_label(it));
        let likeness = f64::from(labels[0] == labels[1]);
        let strain = Strain { likeness, ..self.strain_in_seeing(observer, body) };
        let (onset, mut dice) =
            self.draw(self.occasion(ErrorKind::TrackSwap, observer, body, strain))?;
        self.fits[observer].tracks.swap(body, other);
        for (wearer, model) in [(body, other), (other, body)] {
            let description = self.world.appearances[model].description.clone();
            let side = self.world.bodies[model].side;
            self.fits[observer].tracks.disguise(Guise { body: wearer, description, side });
        }
        let [hidden, beside] = [body, other].map(|it| self.introduce(it));
        let text = format!("loses sight of {hidden}, and its track changes places with {beside}");
        let hold = self.guise_hold(self.range_m(observer, body), false, &mut dice);
        let words = Words { text, belief: beside, truth: hidden };
        self.begin(onset, (None, vec![body, other]), hold, words, events);
        Some(())
    }

    /// What it had made out falls a stage, and is then made out rightly.
    pub(super) fn see_truly(&mut self, place: usize, by: Check, events: &mut Vec<Event>) {
        self.unmask(place);
        self.catch(place, by, events);
    }

    fn unmask(&mut self, place: usize) {
        let (mistake, ether) = (&self.mistakes.all[place], self.world.ether(&self.setup));
        for &body in &mistake.bodies {
            self.fits[mistake.actor].tracks.unmask(&ether, body);
        }
    }

    /// Another's words do not fit what the observer takes one of these bodies for.
    pub(super) fn look_again(
        &mut self,
        observer: usize,
        is_doubted: impl Fn(&Self, usize) -> bool,
        events: &mut Vec<Event>,
    ) {
        for place in self.standing(|it| it.is_of_sight() && it.actor == observer) {
            let mut bodies = self.mistakes.all[place].bodies.iter().copied();
            let Some(body) = bodies.find(|&it| is_doubted(self, it)) else { continue };
            let mut dice = self.world.ether(&self.setup).dice(observer, body, "second look");
            match dice.chance(self.setup.models.mistakes.second_look_probability) {
                true => self.see_truly(place, Check::AnotherObserver, events),
                false => self.miss(place, Check::AnotherObserver, events),
            }
        }
    }

    /// Another has described a target where the observer sees some other thing.
    pub(super) fn contradicts(&self, target: &Target, observer: usize, body: usize) -> bool {
        let apart_m = horizontal_m(self.position_m(body) - target.fix.position_at(self.time_s()));
        let is_other = |it: &Contact| {
            it.as_target().object_type != target.object_type
                || !it.seen.is_hostile_to(self.world.bodies[observer].side)
        };
        apart_m < self.setup.models.reckoning.match_m + target.fix.speed_mps()
            && self.contact_of(observer, body).is_some_and(is_other)
    }

    pub(super) fn review_sighting(&mut self, place: usize, events: &mut Vec<Event>) {
        let (mistake, time_s) = (&self.mistakes.all[place], self.time_s());
        let Hold::Guise { closer_m, is_expected } = mistake.hold else { return };
        let (observer, models) = (mistake.actor, &self.setup.models);
        let is_alive = |body: usize| !self.world.bodies[body].is_destroyed();
        let tracked =
            mistake.bodies.iter().filter_map(|&it| Some((it, self.contact_of(observer, it)?)));
        if !is_alive(observer) || tracked.clone().next().is_none() {
            self.unmask(place);
            return self.lapse(place);
        }
        let mut in_sight = tracked.filter(|(body, it)| {
            is_alive(*body) && time_s - it.fix.time_s < models.jtac.in_sight_s
        });
        let Some((body, _)) = in_sight.next() else { return };
        let (age_s, every_s) = (time_s - mistake.since_s, models.mistakes.look_again_s);
        let doubt = models.mistakes.look_again_probability
            / (1.0 + f64::from(is_expected) * models.strain.expectation);
        let is_noticed = self.range_m(observer, body) < closer_m
            || (age_s >= every_s
                && age_s % every_s < 1.0
                && self.world.ether(&self.setup).dice(observer, body, "longer look").chance(doubt));
        if is_noticed {
            self.see_truly(place, Check::CloserLook, events);
        } else if let Some(by) = self.is_known_for_ours(observer, body) {
            self.see_truly(place, by, events);
        } else if self.has_studied(place) && self.shows(place, Check::TwoObservers, events) {
            self.see_truly(place, Check::TwoObservers, events);
        }
    }

    /// A JTAC's troops have said that they are where this friend is.
    fn is_known_for_ours(&self, jtac: usize, body: usize) -> Option<Check> {
        let ledger = self.fits[jtac].radio.as_ref()?.ledger.as_ref()?;
        let troops = ledger.troops.iter().find(|it| {
            self.world.bodies[body].side == self.world.bodies[jtac].side
                && horizontal_m(it.position_m - self.position_m(body))
                    < self.setup.models.mistakes.known_m
        })?;
        let fresh_s = troops.reported_s - self.setup.models.checks.fresh_s;
        let was_asked =
            ledger.positions_asked_s.is_some_and(|it| (fresh_s..troops.reported_s).contains(&it));
        Some(if was_asked { Check::FreshPositions } else { Check::KnownPositions })
    }

    /// As the second of two observers, a pilot has had it under its cross-hair for most of its study.
    fn has_studied(&self, place: usize) -> bool {
        let mistake = &self.mistakes.all[place];
        let (brief, fit) = (&self.setup.actors[mistake.actor].brief, &self.fits[mistake.actor]);
        let held = fit.flir.as_ref().filter(|it| it.panel.locked).and_then(|it| it.following());
        brief.safeguards.two_observers
            && matches!(brief.duty, Duty::Pilot(_))
            && self.time_s() - mistake.since_s > brief.conduct.checks.second_look_s / 2.0
            && held
                .and_then(|id| fit.tracks.body_of(id))
                .is_some_and(|it| mistake.bodies.contains(&it))
    }
}
