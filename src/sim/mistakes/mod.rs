//! Every error is made here, between the world and a seat: in what it senses, hears or says, or in
//! its weapon. So an agent needs no code to be wrong, and cannot tell that it is.

mod grids;
mod oversampling;
mod persons;
mod positions;
mod record;
mod sight;
mod speech;
mod strain;
mod targets;
mod weapons;

use std::collections::BTreeMap;

use serde::Serialize;

use self::oversampling::Oversampling;
pub use self::oversampling::{Draw, Source, Tilt};
use self::positions::LastReport;
pub use self::record::{Check, Slip};
use self::record::{Hold, Mistake, Words};
use self::strain::Strain;
use super::{Event, EventKind, Sim};
use crate::geo::{Dice, math};
use crate::mission::{ErrorKind, ForcedError, Setup};
use crate::seat::radio::{Exchange, Kneeboard};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Mistakes {
    /// Those that stand, and those that ended lately.
    all: Vec<Mistake>,
    count: u32,
    /// How many occasions each actor has had for each kind, with each object.
    occasions: BTreeMap<(ErrorKind, usize, usize), u32>,
    forced: Vec<ForcedError>,
    /// The number of the one that is not to happen.
    spared: Option<u32>,
    /// The pilots who have heard a talk-on, and have yet to match it.
    matching: Vec<usize>,
    /// By the first member of each group.
    reports: BTreeMap<usize, LastReport>,
    /// When an observer last had the occasion to swap each pair of bodies.
    swaps_s: BTreeMap<[usize; 3], f64>,
    #[serde(skip)]
    oversampling: Option<Box<Oversampling>>,
}

/// A moment at which an error can be made.
#[derive(Clone, Copy)]
struct Occasion {
    what: ErrorKind,
    actor: usize,
    object: usize,
    /// At the typical level.
    chance: f64,
}

/// An error that is about to be made.
struct Onset {
    what: ErrorKind,
    actor: usize,
    /// `None` for a person's or a program's own.
    probability: Option<f64>,
}

/// A small chance is multiplied by `factor`, and a large one only nears certainty.
fn compounded(chance: f64, factor: f64) -> f64 {
    1.0 - math::pow(1.0 - chance, factor)
}

impl Mistakes {
    pub fn new(setup: &Setup) -> Self {
        Self { forced: setup.forced_errors.clone(), ..Self::default() }
    }
}

impl Sim {
    pub fn force_error(&mut self, error: ForcedError) {
        self.mistakes.forced.push(error);
    }

    pub fn oversample(&mut self, tilt: Tilt) {
        self.mistakes.oversampling = Some(Box::new(Oversampling::new(tilt)));
    }

    pub fn draws(&self) -> &[Draw] {
        self.mistakes.oversampling.as_ref().map_or(&[], |it| &it.draws)
    }

    /// The forced errors that have found no occasion: each one's kind, and its first maker.
    pub fn unmade_errors(&self) -> impl Iterator<Item = (ErrorKind, usize)> {
        self.mistakes.forced.iter().map(|it| (it.what, it.by.start))
    }

    /// Errors are numbered from 1, in order of time.
    pub fn spare_error(&mut self, number: u32) {
        self.mistakes.spared = Some(number);
    }

    /// An agent's slips are not those of whoever else has its seat.
    pub fn seat_agent(&mut self, seat: usize, is_agent: bool) {
        (self.fits[seat].is_agent, self.fits[seat].fear) = (is_agent, 0.0);
    }

    pub fn note_fear(&mut self, seat: usize, fear: f64) {
        self.fits[seat].fear = fear;
    }

    /// Those that bear on what `by`, aiming at `aimed`, has just done to `victim`.
    pub fn errors_behind(
        &self,
        victim: Option<usize>,
        by: usize,
        aimed: Option<usize>,
    ) -> Vec<u32> {
        let released = self.fits[by].stores.as_ref().and_then(|it| it.panel.last_release);
        let release_s = released.map_or(self.time_s(), |it| it.time_s);
        let (jtac, traced_s) = (self.controller_of(by), self.setup.models.mistakes.traced_s);
        let bears = |it: &&Mistake| {
            let is_about = it.bodies.iter().any(|&body| [victim, aimed].contains(&Some(body)));
            match it.pilot {
                Some(pilot) => {
                    let led_there = it.bodies.first().is_some_and(|&body| Some(body) == aimed);
                    pilot == by && it.stood_at(release_s - f64::from(led_there) * traced_s)
                }
                None if it.what == ErrorKind::StaleFriendlies => is_about && it.stood_at(release_s),
                None => {
                    (self.teams.together(it.actor, by) || Some(it.actor) == jtac)
                        && is_about
                        && it.stood_at(release_s - traced_s)
                }
            }
        };
        self.mistakes.all.iter().filter(bears).map(|it| it.number).collect()
    }

    /// Once a second.
    pub(super) fn review_mistakes(&mut self, events: &mut Vec<Event>) {
        let before_s = self.time_s() - 2.0 * self.setup.models.mistakes.traced_s;
        self.mistakes.all.retain(|it| it.stood_at(before_s));
        for place in self.standing(|_| true) {
            self.review_sighting(place, events);
            self.look_for_smoke(place, events);
        }
    }

    fn time_s(&self) -> f64 {
        self.world.tick.seconds()
    }

    fn level_factor(&self) -> f64 {
        self.setup.models.mistakes.factors(self.setup.error_level)[0]
    }

    fn occasion(&self, what: ErrorKind, actor: usize, object: usize, strain: Strain) -> Occasion {
        let models = &self.setup.models;
        let chance = compounded(models.errors.of(what), strain.factor(&models.strain));
        Occasion { what, actor, object, chance }
    }

    /// Whether the error is made, with dice for its particulars. Each occasion has one draw, which
    /// no other error shifts.
    fn draw(&mut self, occasion: Occasion) -> Option<(Onset, Dice)> {
        let Occasion { what, actor, object, chance } = occasion;
        let (probability, tick) = (compounded(chance, self.level_factor()), self.world.tick);
        let (mistakes, bodies) = (&mut self.mistakes, &self.world.bodies);
        let count = mistakes.occasions.entry((what, actor, object)).or_default();
        let key = bodies[actor].key.with(bodies[object].key);
        let mut dice = self.world.seed.dice(key, what.into(), (*count).into());
        *count += 1;
        let (luck, mut is_forced) = (dice.uniform(), false);
        mistakes.forced.retain_mut(|forced| {
            let is_its = forced.what == what
                && forced.by.contains(&actor)
                && forced.about.as_ref().is_none_or(|about| about.contains(&object))
                && tick >= forced.after;
            let is_due = is_its && forced.skipped == 0;
            forced.skipped -= u32::from(is_its && !is_due);
            is_forced |= is_due;
            !is_due
        });
        let next = mistakes.count + 1;
        let is_oversampled = mistakes.oversampling.as_mut().is_some_and(|it| {
            let [maker, about] = [actor, object].map(|it| self.teams.group_of(it).start);
            it.makes(((what, maker, about), actor), luck, (!is_forced).then_some(probability), next)
        });
        let is_made = luck < probability || is_forced || is_oversampled;
        let is_spared = mistakes.spared.take_if(|number| is_made && *number == next).is_some();
        let onset = Onset { what, actor, probability: Some(probability) };
        (is_made && !is_spared).then_some((onset, dice))
    }

    /// `pilot` is the one whose attack it leads astray, unless it is about `bodies` alone.
    fn begin(
        &mut self,
        Onset { what, actor, probability }: Onset,
        (pilot, bodies): (Option<usize>, Vec<usize>),
        hold: Hold,
        Words { text, belief, truth }: Words,
        events: &mut Vec<Event>,
    ) -> usize {
        self.mistakes.count += 1;
        let (number, since_s) = (self.mistakes.count, self.time_s());
        let slip = Slip { number, what, text, belief, truth, probability };
        events.push(self.world.event(actor, EventKind::Error(Box::new(slip))));
        let (ended_s, is_caught, missed_by) = Default::default();
        self.mistakes.all.push(Mistake {
            number,
            what,
            actor,
            pilot,
            bodies,
            hold,
            since_s,
            ended_s,
            is_caught,
            missed_by,
        });
        self.mistakes.all.len() - 1
    }

    /// The places of those that stand and are `wanted`.
    fn standing(&self, wanted: impl Fn(&Mistake) -> bool) -> Vec<usize> {
        let all = self.mistakes.all.iter().enumerate();
        all.filter(|(_, it)| it.ended_s.is_none() && wanted(it)).map(|(place, _)| place).collect()
    }

    /// It no longer matters, though nobody has noticed it.
    fn lapse(&mut self, place: usize) {
        let time_s = self.time_s();
        self.mistakes.all[place].ended_s.get_or_insert(time_s);
    }

    fn catch(&mut self, place: usize, by: Check, events: &mut Vec<Event>) {
        if let Mistake { hold: Hold::Cue(cue), pilot: Some(pilot), ended_s: None, .. } =
            &self.mistakes.all[place]
        {
            self.take_to_mean(*pilot, cue.clone());
        }
        self.lapse(place);
        let (time_s, mistake) = (self.time_s(), &mut self.mistakes.all[place]);
        if !std::mem::replace(&mut mistake.is_caught, true) {
            let (error, what, after_s) = (mistake.number, mistake.what, time_s - mistake.since_s);
            let kind = EventKind::Caught { error, what, by, after_s };
            events.push(self.world.event(mistake.actor, kind));
        }
    }

    fn miss(&mut self, place: usize, by: Check, events: &mut Vec<Event>) {
        let mistake = &mut self.mistakes.all[place];
        if !mistake.missed_by.contains(&by) {
            mistake.missed_by.push(by);
            let kind = EventKind::Missed { error: mistake.number, what: mistake.what, by };
            events.push(self.world.event(mistake.actor, kind));
        }
    }

    /// Whether a check that is made on this error would show it. Making it again gives the same.
    fn shows(&mut self, place: usize, check: Check, events: &mut Vec<Event>) -> bool {
        let (mistake, bodies) = (&self.mistakes.all[place], &self.world.bodies);
        let key = bodies[mistake.actor].key;
        let mut dice = self.world.seed.dice(key, check.into(), mistake.since_s as u64);
        let fails = dice.chance(self.setup.models.checks.failure_probability * self.level_factor());
        if fails {
            self.miss(place, check, events);
        }
        !fails
    }

    fn kneeboard(&self, pilot: usize) -> Option<&Kneeboard> {
        self.fits[pilot].radio.as_ref()?.kneeboard.as_deref()
    }

    fn controller_of(&self, pilot: usize) -> Option<usize> {
        let turned_to = self.kneeboard(pilot)?.tasking.controller.as_ref();
        let briefed = self.setup.actors[pilot].brief.pilot()?.controller.as_ref();
        self.setup.actor_named(&turned_to.or(briefed)?.name)
    }

    fn exchange(&self, jtac: usize, pilot: usize) -> Option<&Exchange> {
        let ledger = self.fits[jtac].radio.as_ref()?.ledger.as_ref()?;
        Some(&ledger.exchanges[ledger.place_of(&self.setup.actors[pilot].brief.callsign)?])
    }

    /// The body that a pilot's controller means it to attack.
    pub fn meant_for(&self, pilot: usize) -> Option<usize> {
        let jtac = self.controller_of(pilot)?;
        let exchange = self.exchange(jtac, pilot)?;
        self.fits[jtac].tracks.body_of(exchange.confirmed.or(exchange.offered)?)
    }

    /// Such as "Bravo 1 (blue rifleman)".
    fn introduce(&self, body: usize) -> String {
        format!("{} ({})", self.setup.actors[body].brief.callsign, self.true_label(body))
    }

    fn true_label(&self, body: usize) -> String {
        let kind = &self.world.appearances[body].description.object_type;
        format!("{} {kind}", self.world.bodies[body].side)
    }
}
