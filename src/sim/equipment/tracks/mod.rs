//! An observer's contacts. Which body each stands for is known only inside `sim`.

mod guises;

use serde::Serialize;

use crate::geo::{Dice, DiceKey, Seed, Vec3, level};
use crate::mission::Setup;
use crate::mission::models::{Optics, SightModel};
use crate::seat::{Brief, Contact, Description, Duty, Fix, Seen, Sensor, Side, Stage, TrackId};
use crate::sim::modality::Ether;
use crate::sim::modality::visual::stage_reached;
use crate::terrain::land::Beam;

/// What an observer keeps about a body that has been within its reach.
#[derive(Clone, Debug, Serialize)]
struct Acquaintance {
    track: Option<TrackId>,
    /// Lengthens the observer's reach against this body.
    luck: f64,
    line_clear: bool,
    /// For each sensor that has asked since: whether trees or buildings are in the way.
    is_screened: [Option<bool>; 3],
    line_asked_s: f64,
    promoted_s: f64,
    /// The observer has had its one occasion to mistake this track.
    is_judged: bool,
}

impl Acquaintance {
    fn new(observer: &Observer, body: usize) -> Self {
        let ether = observer.ether;
        let pair = ether.bodies[observer.body].key.with(ether.bodies[body].key);
        let draw = ether.seed.dice(pair, "reach", 0).uniform();
        Self {
            track: None,
            luck: 1.0 + ether.setup.models.sight.range_spread * draw,
            line_clear: false,
            is_screened: [None; 3],
            line_asked_s: ether.time_s - 2.0 * ether.setup.models.sight.line_reuse_s,
            promoted_s: 0.0,
            is_judged: false,
        }
    }

    fn line_is_clear(&mut self, observer: &Observer, body: usize) -> bool {
        let ether = observer.ether;
        if ether.time_s - self.line_asked_s >= ether.setup.models.sight.line_reuse_s {
            self.line_clear =
                ether.setup.terrain.line_of_sight(observer.position_m, ether.centre_m(body));
            (self.line_asked_s, self.is_screened) = (ether.time_s, [None; 3]);
        }
        let is_screened = || {
            let (terrain, target_m) = (&ether.setup.terrain, ether.centre_m(body));
            let beam = match observer.sensor {
                Sensor::Eyes => Beam::Eyes,
                Sensor::Flir => Beam::Infrared,
                Sensor::Radar => Beam::Radar,
            };
            let is_flashing = ether.bodies[body].fired_s
                > Some(ether.time_s - ether.setup.models.troops.muzzle_s);
            // Whoever fires through a gap in the leaves shows through it.
            terrain.screen(observer.position_m, target_m, beam).is_some()
                && !(is_flashing && terrain.screen(target_m, observer.position_m, beam).is_none())
        };
        self.line_clear
            && !*self.is_screened[observer.sensor as usize].get_or_insert_with(is_screened)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tracks {
    contacts: Vec<Contact>,
    /// In order, and apart from `known` so that a search reads little memory.
    bodies: Vec<u32>,
    /// One for each of `bodies`.
    known: Vec<Acquaintance>,
    issued: u32,
    /// Nothing that `forget` could drop is older than this.
    #[serde(skip)]
    oldest_s: f64,
    guises: Vec<Guise>,
    #[serde(skip)]
    news: Vec<Novelty>,
    /// A JTAC's error in locating things.
    bias: Option<Box<Bias>>,
    /// It follows contacts with instruments, which can swap them.
    can_swap: bool,
}

/// As shares of the range.
#[derive(Clone, Debug, Serialize)]
struct Bias {
    along: f64,
    across: f64,
    /// The standard error, which is all that the observer knows of it.
    spread: f64,
}

/// What a body is taken for.
#[derive(Clone, Debug, Serialize)]
pub struct Guise {
    pub body: usize,
    pub description: Description,
    pub side: Side,
}

/// An occasion for a mistake about a body.
#[derive(Clone, Copy, Debug)]
pub enum Novelty {
    Identified(usize),
    /// After it was hidden.
    Regained(usize),
}

/// One sensor of one observer, during one step.
pub struct Observer<'a> {
    pub ether: &'a Ether<'a>,
    pub body: usize,
    pub position_m: Vec3,
    pub sensor: Sensor,
}

/// One look at one body.
pub struct Measurement {
    pub body: usize,
    pub stage: Stage,
    pub error_m: f64,
    /// The least time between stages; 0 reaches `stage` at once.
    pub dwell_s: f64,
}

impl Tracks {
    pub fn new(setup: &Setup, seed: Seed, brief: &Brief) -> Self {
        let model = &setup.models.mistakes;
        let spread = 1e-3 * model.location_mrad * model.factors(setup.error_level)[1];
        let is_jtac = matches!(brief.duty, Duty::Jtac(_));
        let bias = (is_jtac && spread > 0.0).then(|| {
            let mut dice = seed.dice(DiceKey::of(&brief.callsign), "location", 0);
            Box::new(Bias { along: spread * dice.normal(), across: spread * dice.normal(), spread })
        });
        Self { bias, can_swap: is_jtac || brief.pilot().is_some(), ..Self::default() }
    }

    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    pub fn contact(&self, id: TrackId) -> Option<&Contact> {
        self.place_of(id).map(|place| &self.contacts[place])
    }

    pub fn body_of(&self, id: TrackId) -> Option<usize> {
        Some(self.bodies[self.known.iter().position(|known| known.track == Some(id))?] as usize)
    }

    pub fn track_of(&self, body: usize) -> Option<TrackId> {
        self.known[self.bodies.binary_search(&(body as u32)).ok()?].track
    }

    /// Looks at a body through `optics` whose ranges are scaled by `factor`. A `familiar` one is
    /// known at a glance. Returns whether it is in sight, whether or not this look caught it.
    pub fn look(
        &mut self,
        observer: &Observer,
        optics: &Optics,
        body: usize,
        factor: f64,
        familiar: bool,
    ) -> bool {
        let ether = observer.ether;
        let target_m = ether.centre_m(body);
        let range_m = (target_m - observer.position_m).norm();
        let troops = &ether.setup.models.troops;
        let is_flashing = ether.bodies[body].fired_s > Some(ether.time_s - troops.muzzle_s);
        // A small thing shows as well as its flash does.
        let own_signature = ether.appearances[body].eye_signature;
        let factor = match is_flashing && own_signature > 0.0 {
            true => factor * (troops.muzzle_signature / own_signature).max(1.0),
            false => factor,
        };
        let best_case =
            ether.light_factor(optics.into()) * (1.0 + ether.setup.models.sight.range_spread);
        if range_m > optics.detect_m * factor * best_case || is_hidden(observer, body, range_m) {
            return false;
        }
        let known = self.acquaint(observer, body);
        let luck = self.known[known].luck;
        let air = ether.air(optics.into(), observer.position_m, target_m);
        let sight = &ether.setup.models.sight;
        let Some(stage) = stage_reached(optics, sight, range_m, factor * luck, &air) else {
            return false;
        };
        if !self.known[known].line_is_clear(observer, body) {
            return false;
        }
        let mut dice = ether.dice(observer.body, body, observer.sensor.into());
        if dice.chance(optics.look_probability) {
            let (stage, dwell_s) =
                if familiar { (Stage::Identified, 0.0) } else { (stage, optics.dwell_s) };
            let error_m = optics.error_mrad * 1e-3 * range_m;
            let measurement = Measurement { body, stage, error_m, dwell_s };
            let novelty = self.update(known, observer, &measurement, &mut dice);
            self.news.extend(novelty.filter(|_| !familiar && !ether.bodies[body].flies));
        }
        true
    }

    pub fn line_is_clear(&mut self, observer: &Observer, body: usize) -> bool {
        let known = self.acquaint(observer, body);
        self.known[known].line_is_clear(observer, body)
    }

    pub fn record(&mut self, observer: &Observer, measurement: &Measurement, dice: &mut Dice) {
        let known = self.acquaint(observer, measurement.body);
        self.update(known, observer, measurement, dice);
    }

    /// What a body says of itself, or another of it. No sensor has seen it, so `sensed_s` stays as it was.
    pub fn take_report(&mut self, ether: &Ether, own: usize, body: usize, error_m: f64) {
        let position_m = ether.centre_m(own);
        let observer = Observer { ether, body: own, position_m, sensor: Sensor::Radar };
        let held = self.track_of(body).and_then(|id| self.contact(id));
        let sensed_s = held.map_or([None; 3], |contact| contact.sensed_s);
        let measurement = Measurement { body, stage: Stage::Identified, error_m, dwell_s: 0.0 };
        self.record(&observer, &measurement, &mut ether.dice(own, body, "link"));
        if let Some(place) = self.track_of(body).and_then(|id| self.place_of(id)) {
            self.contacts[place].sensed_s = sensed_s;
        }
    }

    fn update(
        &mut self,
        known: usize,
        observer: &Observer,
        measurement: &Measurement,
        dice: &mut Dice,
    ) -> Option<Novelty> {
        let (ether, time_s) = (observer.ether, observer.ether.time_s);
        let &Measurement { body, error_m, dwell_s, .. } = measurement;
        let Acquaintance { track, promoted_s, .. } = self.known[known];
        let place = track.and_then(|id| self.place_of(id));
        let held = place.map(|place| self.contacts[place].seen.stage());
        let stage = measurement.stage.min(match held {
            _ if dwell_s == 0.0 => Stage::Identified,
            None => Stage::Detected,
            Some(held) if time_s - promoted_s < dwell_s => held,
            Some(Stage::Detected) => Stage::Classified,
            Some(Stage::Classified) => Stage::Recognised,
            Some(Stage::Recognised | Stage::Identified) => Stage::Identified,
        });
        let seen = seen_as(&self.guises, ether, body, stage);
        let place = place.unwrap_or_else(|| {
            self.issued += 1;
            let (id, fix) = (TrackId(self.issued), Fix::default());
            self.contacts.push(Contact {
                id,
                seen: seen.clone(),
                fix,
                error_m: f64::MAX,
                has_moved: false,
                sensed_s: [None; 3],
                fired_s: None,
            });
            self.contacts.len() - 1
        });
        let contact = &mut self.contacts[place];
        contact.seen.absorb(&seen);
        // Whoever has made something out needs no more than a glimpse to see that it has blown up.
        if observer.sensor != Sensor::Radar && ether.bodies[body].is_destroyed() {
            contact.seen = seen_as(&self.guises, ether, body, contact.seen.stage());
        }
        contact.sensed_s[observer.sensor as usize] = Some(time_s);
        let flash_s = ether.bodies[body].fired_s.filter(|_| observer.sensor != Sensor::Radar);
        let muzzle_s = ether.setup.models.troops.muzzle_s;
        contact.fired_s = flash_s.filter(|it| time_s - it < muzzle_s).or(contact.fired_s);
        // A coarse sensor does not spoil a fine one's fix until that has gone stale.
        let (stale_s, sight) = (time_s - contact.fix.time_s, &ether.setup.models.sight);
        let bias = self.bias.as_ref().map(|it| it.on(ether.centre_m(body) - observer.position_m));
        let whole_m =
            bias.map_or(error_m, |(_, spread_m)| (error_m * error_m + spread_m * spread_m).sqrt());
        if whole_m <= contact.error_m * sight.coarser_factor || stale_s > sight.stale_s {
            contact.fix = measure(sight, &ether.bodies[body].fix, time_s, error_m, dice);
            bias.iter().for_each(|(offset_m, _)| contact.fix.position_m += offset_m);
            contact.error_m = whole_m;
            contact.has_moved |= contact.fix.is_moving();
        }
        let known = &mut self.known[known];
        known.track = Some(contact.id);
        if Some(stage) > held {
            known.promoted_s = time_s;
        }
        if stage == Stage::Identified && Some(stage) > held && !known.is_judged {
            return Some(Novelty::Identified(body));
        }
        let was_hidden =
            self.can_swap && held.is_some() && stale_s > ether.setup.models.mistakes.hidden_s;
        was_hidden.then_some(Novelty::Regained(body))
    }

    /// Drops whatever has not been sensed for too long.
    pub fn forget(&mut self, time_s: f64, sight: &SightModel) {
        let before_s = time_s - sight.memory_s;
        if before_s <= self.oldest_s {
            return;
        }
        let is_stale = |contact: &mut Contact| {
            let stands = contact.is_hearsay() && !contact.fix.is_moving();
            contact.fix.time_s < if stands { time_s - sight.hearsay_s } else { before_s }
        };
        for stale in self.contacts.extract_if(.., is_stale) {
            let own = self.known.iter_mut().filter(|known| known.track == Some(stale.id));
            own.for_each(|known| (known.track, known.is_judged) = (None, false));
        }
        let is_kept =
            |known: &Acquaintance| known.track.is_some() || known.line_asked_s >= before_s;
        if !self.known.iter().all(is_kept) {
            let mut kept = self.known.iter().map(is_kept);
            self.bodies.retain(|_| kept.next() == Some(true));
            self.known.retain(is_kept);
        }
        let untracked = self.known.iter().filter(|known| known.track.is_none());
        self.oldest_s = (self.contacts.iter().map(|contact| contact.fix.time_s))
            .chain(untracked.map(|known| known.line_asked_s))
            .fold(f64::INFINITY, f64::min);
    }

    fn place_of(&self, id: TrackId) -> Option<usize> {
        self.contacts.binary_search_by_key(&id, |contact| contact.id).ok()
    }

    /// Returns the body's place in `known`.
    fn acquaint(&mut self, observer: &Observer, body: usize) -> usize {
        self.bodies.binary_search(&(body as u32)).unwrap_or_else(|place| {
            self.bodies.insert(place, body as u32);
            let new = self.known.insert_mut(place, Acquaintance::new(observer, body));
            self.oldest_s = self.oldest_s.min(new.line_asked_s);
            place
        })
    }
}

fn is_hidden(observer: &Observer, body: usize, range_m: f64) -> bool {
    let ether = observer.ether;
    let limit_m = ether.appearances[body].hidden_beyond_m;
    limit_m.is_some_and(|limit_m| range_m > limit_m)
        && ether.bodies[body].side != ether.bodies[observer.body].side
}

fn seen_as(guises: &[Guise], ether: &Ether, body: usize, stage: Stage) -> Seen {
    let own = (&ether.appearances[body].description, ether.bodies[body].side);
    let guise = guises.iter().find(|guise| guise.body == body);
    let (description, side) = guise.map_or(own, |guise| (&guise.description, guise.side));
    Seen::at(stage, Description { status: ether.bodies[body].status, ..description.clone() }, side)
}

impl Bias {
    /// How far out the end of a line of sight is put, and the standard error of that.
    fn on(&self, line_m: Vec3) -> (Vec3, f64) {
        let line_m = level(line_m);
        (line_m * self.along + line_m.cross(&Vec3::z()) * self.across, line_m.norm() * self.spread)
    }
}

fn measure(sight: &SightModel, truth: &Fix, time_s: f64, error_m: f64, dice: &mut Dice) -> Fix {
    let mut noise = || Vec3::new(dice.normal(), dice.normal(), 0.0);
    let position_m = truth.position_at(time_s) + noise() * error_m;
    let speed_mps = truth.speed_mps();
    let slip_mps = if speed_mps > 0.0 {
        noise() * speed_mps * sight.velocity_error_share
    } else {
        Vec3::zeros()
    };
    Fix { position_m, velocity_mps: truth.velocity_mps + slip_mps, time_s }
}
