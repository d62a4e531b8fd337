//! What the pilot believes is out there, fused from its sensors, the radio and the briefing.
//! A belief outlives its track, growing vaguer, and it can be wrong.

use serde::Serialize;

use super::PilotView;
use crate::agents::sighting::Sighting;
use crate::geo::{Vec3, bearing_rad, horizontal_m, level_direction, wrap_pi};
use crate::seat::conduct::{Conduct, PilotBeliefs};
use crate::seat::radio::{
    Call, Message, Net, Reason, Target, agency_calls, ground_calls, marking_calls, pilot_calls,
};
use crate::seat::{
    Alarm, Armour, Brief, Class, Contact, Description, Emitter, Fix, Name, Role, Seen, Sensor,
    Side, Stage, Status, TrackId,
};

#[derive(Clone, Debug, Serialize)]
pub struct Belief {
    /// The pilot's own name for it, which survives the loss of the track.
    pub number: u32,
    pub track: Option<TrackId>,
    pub seen: Seen,
    pub fix: Fix,
    error_m: f64,
    /// That of its track. If that falls, what was made out before was wrong.
    sensed_stage: Stage,
    /// Where friends were said to be, if it has taken this for them.
    told_friends: Option<Fix>,
    pub looked_at_s: Option<f64>,
    pub has_moved: bool,
    pub fired_s: Option<f64>,
    /// It stands at the coordinates of a nine-line, by the JTAC's word alone.
    pub is_given: bool,
    pub attacked: bool,
    pub reported: bool,
    pub refused_until_s: f64,
    /// The JTAC has said that it is not the one.
    pub mistaken_until_s: f64,
    /// For a site that was guessed from a wingman's call.
    trusted_until_s: f64,
}

impl Belief {
    pub fn sighting(&self) -> Sighting<'_> {
        let Self { seen, fix, is_given, fired_s, .. } = self;
        Sighting {
            seen,
            fix,
            is_sensed: self.track.is_some(),
            is_given: *is_given,
            fired_s: *fired_s,
        }
    }

    pub fn uncertainty_m(&self, time_s: f64, conduct: &Conduct) -> f64 {
        self.error_m + self.fix.drift_m(time_s, conduct.reckoning.drift_share)
    }

    /// Whether a new sighting can be of this same thing.
    fn could_be(&self, class: Class, fix: &Fix, error_m: f64, conduct: &Conduct) -> bool {
        let apart_m = horizontal_m(self.fix.position_at(fix.time_s) - fix.position_m);
        let doubt_m = self.uncertainty_m(fix.time_s, conduct) + error_m;
        self.seen.class() == class && apart_m <= conduct.pilot.beliefs.same_thing_factor * doubt_m
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Beliefs {
    /// In order of number.
    all: Vec<Belief>,
    issued: u32,
    /// The last number that came from the briefing.
    briefed: u32,
    /// By the JTAC, since it was last cleared.
    refusals: u32,
    /// The number of the belief behind each of the percept's contacts, in their order.
    tracked: Vec<(TrackId, u32)>,
}

impl Beliefs {
    pub fn from_brief(brief: &Brief) -> Self {
        let mut beliefs = Self::default();
        let Some(pilot) = brief.pilot() else { return beliefs };
        if let Some(controller) = &pilot.controller {
            beliefs.tell(
                controller_seen(brief.side),
                Fix::still(controller.position_m, 0.0),
                &brief.conduct,
            );
        }
        for jtac in &pilot.on_call_for {
            beliefs.tell(troops_seen(brief.side), Fix::still(jtac.position_m, 0.0), &brief.conduct);
        }
        for threat in &pilot.threats {
            beliefs.tell(
                threat_seen(&threat.name, brief.side),
                Fix::still(threat.position_m, 0.0),
                &brief.conduct,
            );
        }
        Self { briefed: beliefs.issued, ..beliefs }
    }

    pub fn was_briefed(&self, belief: &Belief) -> bool {
        belief.number <= self.briefed
    }

    pub fn all(&self) -> &[Belief] {
        &self.all
    }

    pub fn numbered(&self, number: u32) -> Option<&Belief> {
        self.place_of(number).map(|place| &self.all[place])
    }

    pub fn of_track(&self, track: TrackId) -> Option<&Belief> {
        self.place_of_track(track).map(|place| &self.all[place])
    }

    /// It has identified a live enemy around the briefed target, so it need not fly closer to look.
    pub fn knows_enemy_near(&self, view: &PilotView) -> bool {
        let conduct = &view.conduct.beliefs;
        view.cue().is_some_and(|cue| {
            self.all.iter().any(|belief| {
                belief.seen.is_hostile_to(view.percept.brief.side)
                    && !belief.seen.is_destroyed()
                    && view.time_s - belief.fix.time_s < conduct.enemy_seen_s
                    && horizontal_m(belief.fix.position_m - cue.position_at(view.time_s))
                        < conduct.enemy_near_m + view.drift_m(&cue, view.time_s)
            })
        })
    }

    pub fn note_close_look(&mut self, number: u32, time_s: f64) {
        if let Some(place) = self.place_of(number) {
            self.all[place].looked_at_s = Some(time_s);
        }
    }

    pub fn observe(&mut self, view: &PilotView) {
        let (percept, conduct, guesses) =
            (view.percept, &view.conduct.beliefs, &view.conduct.guesses);
        // Both lists are in order of track, so one pass serves.
        let mut held = percept.contacts.iter().map(|contact| contact.id).peekable();
        let is_lost = |(track, _): &mut (TrackId, u32)| {
            while held.next_if(|id| id < track).is_some() {}
            held.peek() != Some(track)
        };
        for (_, number) in self.tracked.extract_if(.., is_lost) {
            if let Ok(place) = self.all.binary_search_by_key(&number, |belief| belief.number) {
                self.all[place].track = None;
            }
        }
        for (order, contact) in percept.contacts.iter().enumerate() {
            let known = self.tracked.get(order).filter(|(track, _)| *track == contact.id);
            let place = known
                .and_then(|&(_, number)| self.place_of(number))
                .unwrap_or_else(|| self.take_up(contact, percept.brief));
            let belief = &mut self.all[place];
            let stage = contact.seen.stage();
            if stage < std::mem::replace(&mut belief.sensed_stage, stage) {
                belief.seen = contact.seen.clone();
            }
            if contact.fix.time_s >= belief.fix.time_s {
                belief.seen.absorb(&contact.seen);
                (belief.fix, belief.error_m) =
                    (steadied(&belief.fix, contact.fix, conduct), contact.error_m);
                (belief.has_moved, belief.fired_s) = (contact.has_moved, contact.fired_s);
            }
            // Seeing an enemy there does not unsay that friends are.
            let side = percept.brief.side;
            let told = belief.told_friends.take_if(|_| stage == Stage::Identified);
            if let Some(fix) = told.filter(|_| contact.seen.is_hostile_to(side)) {
                self.add(troops_seen(side), fix, conduct.told_error_m);
            }
        }
        let released_on = view.cockpit.stores.last_release.and_then(|release| release.track);
        if let Some(place) = released_on.and_then(|track| self.place_of_track(track)) {
            self.all[place].attacked = true;
        }
        for warning in percept.warnings {
            if warning.emitter == Emitter::Missile && warning.alarm > Alarm::Search {
                let own_m = percept.own.position_m;
                self.guess_site(
                    view,
                    own_m,
                    warning.bearing_rad,
                    guesses.receiver_error_rad,
                    guesses.lock_range_factor,
                );
            }
        }
        let lapsed = |belief: &Belief| {
            view.time_s > belief.trusted_until_s
                || belief.fix.is_moving()
                    && view.time_s - belief.fix.time_s > conduct.mover_memory_s
        };
        self.all.retain(|belief| belief.track.is_some() || !lapsed(belief));
        self.drop_doubles(view);
        self.take_coordinates(view);
    }

    /// A target that it is to bomb unseen is believed in for as long as those coordinates stand.
    fn take_coordinates(&mut self, view: &PilotView) {
        let (brief, kneeboard) = (view.percept.brief, view.cockpit.kneeboard);
        let given = kneeboard
            .confirmed
            .as_ref()
            .filter(|_| view.is_blind() && kneeboard.tallied_track.is_none());
        let given = given.filter(|target| view.percept.find(target).is_none());
        let stands =
            |it: &Belief| given.is_some_and(|target| target.fix.position_m == it.fix.position_m);
        self.all.retain(|belief| !belief.is_given || stands(belief));
        let Some(Target { object_type, fix }) =
            given.filter(|_| !self.all.iter().any(|it| it.is_given))
        else {
            return;
        };
        let armour = brief.conduct.kinds.get(object_type).map_or(Armour::Heavy, |it| it.armour);
        let whole =
            Description { armour, ..described(Class::Vehicle, Role::Support, object_type.clone()) };
        let place = self.add(Seen::Identified(whole, enemy_of(brief.side)), *fix, 0.0);
        self.all[place].is_given = true;
    }

    /// An old blip that was never made out is taken for what the FLIR now shows in its place.
    fn drop_doubles(&mut self, view: &PilotView) {
        let (conduct, aim_m) = (&view.percept.brief.conduct, view.cockpit.flir.aim.position_m);
        let is_double = |old: &&Belief| {
            let is_shown = |it: &Contact| {
                it.sensed_since(Sensor::Flir, view.time_s - conduct.pilot.search.fresh_s)
                    && old.could_be(it.seen.class(), &it.fix, it.error_m, conduct)
            };
            old.track.is_none()
                && old.seen.stage() == Stage::Detected
                && horizontal_m(old.fix.position_m - aim_m) < conduct.pilot.beliefs.enemy_near_m
                && view.percept.contacts.iter().any(is_shown)
        };
        let doubles = Vec::from_iter(self.all.iter().filter(is_double).map(|it| it.number));
        if !doubles.is_empty() {
            self.all.retain(|belief| !doubles.contains(&belief.number));
        }
    }

    /// `mate` is where another member of the flight is, which gives meaning to its clock calls.
    pub fn hear(
        &mut self,
        view: &PilotView,
        call: &Call,
        mate: Option<Fix>,
        plots_friendlies: bool,
    ) {
        use Message::*;
        let (brief, kneeboard) = (view.percept.brief, view.cockpit.kneeboard);
        let (conduct, guesses) = (&view.conduct.beliefs, &view.conduct.guesses);
        let (side, for_me) = (brief.side, call.to == brief.callsign);
        match &call.message {
            Defending { hour, radar_missile: true } if call.from != brief.callsign => {
                if let Some(mate) = mate {
                    let (from_m, known) = (mate.position_at(view.time_s), self.all.len());
                    self.guess_site(
                        view,
                        from_m,
                        hour.bearing_rad(&mate),
                        guesses.hour_error_rad,
                        guesses.launch_range_factor,
                    );
                    for guess in &mut self.all[known..] {
                        guess.trusted_until_s = view.time_s + guesses.hearsay_s;
                    }
                }
            }
            Report { seen, fix, .. } => {
                let place = self.tell(seen.clone(), *fix, &brief.conduct);
                self.all[place].reported = true;
            }
            _ if let TroopsPosition(position_m) | TroopsInContact { position_m, .. } =
                &call.message
                && call.net == Net::Jtac =>
            {
                self.note_troops(view, &call.from, *position_m)
            }
            Situation(situation) => {
                // A JTAC that flies is not in a bomb's way.
                let own_m = situation.friendlies.position_m;
                self.all.retain(|belief| {
                    belief.track.is_some() || belief.seen != controller_seen(side)
                });
                if own_m.z - view.terrain.height_m(own_m.xy()) < brief.rules.danger_close_m {
                    self.tell(controller_seen(side), situation.friendlies, &brief.conduct);
                }
                for Target { object_type, fix } in &situation.threats {
                    self.tell(threat_seen(object_type, side), *fix, &brief.conduct);
                }
            }
            // Offsets from line 6 can be trusted only once line 6 has been read back.
            ReadbackCorrect if brief.is_of_flight(&call.to) => {
                let (Some(nine_line), Some(remarks)) = (&kneeboard.nine_line, &kneeboard.remarks)
                else {
                    return;
                };
                let place = |position_m: Vec3| Fix::still(position_m, view.time_s);
                let target_m = nine_line.location.position_m;
                let friendlies_m = nine_line.friendlies.from(target_m);
                if plots_friendlies
                    && !self.all.iter().any(|known| {
                        known.seen.side() == Some(side)
                            && horizontal_m(known.fix.position_m - friendlies_m)
                                < conduct.same_friendlies_m
                    })
                {
                    let told = self.tell(troops_seen(side), place(friendlies_m), &brief.conduct);
                    self.all[told].told_friends = Some(place(friendlies_m));
                }
                if let Some(offset) = remarks.civilians {
                    let home = Seen::Classified {
                        class: Class::Building,
                        role: Role::Civil,
                        status: Status::Working,
                    };
                    self.tell(home, place(offset.from(target_m)), &brief.conduct);
                }
            }
            Negative(reason) | Abort(reason) | ContinueDry(reason)
                if for_me && kneeboard.confirmed.is_none() =>
            {
                // Each refusal in a row leaves the next tally for longer.
                self.refusals += 1;
                let wait_s =
                    (conduct.refused_s * f64::from(self.refusals)).min(conduct.wrong_target_s);
                if let Some(place) =
                    kneeboard.tallied_track.and_then(|track| self.place_of_track(track))
                {
                    self.all[place].refused_until_s = view.time_s + wait_s;
                    if *reason == Reason::WrongTarget {
                        self.all[place].mistaken_until_s = view.time_s + conduct.wrong_target_s;
                    }
                }
            }
            TalkOn(_) if for_me => self.all.iter_mut().for_each(|it| it.refused_until_s = 0.0),
            ClearedHot(_) | ClearedToEngage(_) if for_me => self.refusals = 0,
            NoTarget | Landmark(_) | ChangeTarget(_) | Holding { .. } => {}
            Routing(_) | StandBy | GamePlan(_) | NineLine(_) | Remarks(_) | ReadbackCorrect
            | Correction(_) | TalkOn(_) | TargetConfirmed(_) | Negative(_) | Continue
            | ContinueDry(_) | ClearedHot(_) | ClearedToEngage(_) | Damage(_) | CheckFire
            | Egress(_) | Roger => {}
            Position(_) | YouAreShooter | IAmShooter | LaseForMe(_) | Captured | IHaveTheLead
            | Signal(_) | Intending(_) => {}
            Abort(_) | Defending { .. } | Engaging { .. } | ground_calls!() => {}
            agency_calls!() | pilot_calls!() | marking_calls!() => {}
        }
    }

    /// Each report takes the place of that group's last.
    fn note_troops(&mut self, view: &PilotView, leader: &str, position_m: Vec3) {
        let kind = Name::from(Call::flight_of(leader));
        let seen = Seen::Identified(
            described(Class::Person, Role::Support, kind),
            view.percept.brief.side,
        );
        self.all.retain(|belief| belief.track.is_some() || belief.seen != seen);
        self.add(seen, Fix::still(position_m, view.time_s), view.conduct.beliefs.told_error_m);
    }

    /// A missile site lies along a bearing. If no known site does, one is guessed.
    fn guess_site(
        &mut self,
        view: &PilotView,
        from_m: Vec3,
        towards_rad: f64,
        error_rad: f64,
        range_factor: f64,
    ) {
        let longest = view.brief.threat_kinds.iter().max_by(|a, b| a.range_m.total_cmp(&b.range_m));
        let Some(kind) = longest else { return };
        let guesses = &view.conduct.guesses;
        let explained = self.all.iter().any(|belief| {
            let line_m = belief.fix.position_m - from_m;
            let slack_rad = error_rad + belief.error_m / horizontal_m(line_m).max(1.0);
            belief.seen.role() == Some(Role::AirDefence)
                && !belief.seen.is_destroyed()
                && horizontal_m(line_m) < guesses.explained_range_factor * kind.range_m
                && wrap_pi(bearing_rad(line_m) - towards_rad).abs() < slack_rad
        });
        if !explained {
            let height_m = (from_m.z - view.terrain.height_m(from_m.xy())).min(kind.range_m);
            let slant_m = range_factor * kind.range_m;
            let out_m = (slant_m * slant_m - height_m * height_m).max(0.0).sqrt();
            let guess_m = from_m + level_direction(towards_rad) * out_m;
            let fix = Fix::still(view.terrain.on_ground(guess_m.xy()), view.time_s);
            self.add(threat_seen(&kind.kind, view.percept.brief.side), fix, guesses.error_m);
        }
    }

    /// Joins a new track to what was believed to be there, or believes in something new.
    fn take_up(&mut self, contact: &Contact, brief: &Brief) -> usize {
        let (class, fix, side) = (contact.seen.class(), contact.fix, brief.side);
        let guessed_m = brief.conduct.pilot.guesses.error_m;
        // A guessed site could be anything in a wide area, so no one track takes its place.
        let fits = |belief: &Belief| {
            belief.track.is_none() && belief.error_m < guessed_m && !belief.is_given
        };
        let place = self
            .nearest(class, &fix, contact.error_m, &brief.conduct, fits)
            .unwrap_or_else(|| self.add(contact.seen.clone(), fix, contact.error_m));
        let belief = &mut self.all[place];
        // A reason for caution carries over, but a licence to attack must be earned again.
        if belief.seen.is_hostile_to(side) && belief.seen.role() != Some(Role::AirDefence) {
            belief.seen = contact.seen.clone();
        }
        (belief.track, belief.sensed_stage) = (Some(contact.id), contact.seen.stage());
        let order = self.tracked.partition_point(|(track, _)| *track < contact.id);
        self.tracked.insert(order, (contact.id, belief.number));
        place
    }

    /// Takes in what someone else has said, unless the pilot knows better.
    fn tell(&mut self, seen: Seen, fix: Fix, conduct: &Conduct) -> usize {
        let error_m = conduct.pilot.beliefs.told_error_m;
        let agrees =
            |belief: &Belief| belief.seen.role().is_none_or(|role| Some(role) == seen.role());
        let Some(place) = self.nearest(seen.class(), &fix, error_m, conduct, agrees) else {
            return self.add(seen, fix, error_m);
        };
        let belief = &mut self.all[place];
        if belief.track.is_none() && fix.time_s > belief.fix.time_s {
            (belief.seen, belief.fix, belief.error_m) = (seen, fix, error_m);
        } else if seen.role() == Some(Role::AirDefence) && belief.seen.stage() < Stage::Identified {
            belief.seen = seen;
        }
        place
    }

    fn nearest(
        &self,
        class: Class,
        fix: &Fix,
        error_m: f64,
        conduct: &Conduct,
        wanted: impl Fn(&Belief) -> bool,
    ) -> Option<usize> {
        let candidates =
            self.all.iter().enumerate().filter(|(_, belief)| {
                wanted(belief) && belief.could_be(class, fix, error_m, conduct)
            });
        let apart_m =
            |belief: &Belief| horizontal_m(belief.fix.position_at(fix.time_s) - fix.position_m);
        candidates.min_by(|a, b| apart_m(a.1).total_cmp(&apart_m(b.1))).map(|(place, _)| place)
    }

    fn add(&mut self, seen: Seen, fix: Fix, error_m: f64) -> usize {
        self.issued += 1;
        self.all.push(Belief {
            number: self.issued,
            track: None,
            seen,
            fix,
            error_m,
            sensed_stage: Stage::Detected,
            told_friends: None,
            looked_at_s: None,
            has_moved: false,
            fired_s: None,
            is_given: false,
            attacked: false,
            reported: false,
            refused_until_s: 0.0,
            mistaken_until_s: 0.0,
            trusted_until_s: f64::MAX,
        });
        self.all.len() - 1
    }

    fn place_of(&self, number: u32) -> Option<usize> {
        self.all.binary_search_by_key(&number, |belief| belief.number).ok()
    }

    fn place_of_track(&self, track: TrackId) -> Option<usize> {
        let order = self.tracked.binary_search_by_key(&track, |(track, _)| *track).ok()?;
        self.place_of(self.tracked[order].1)
    }
}

/// Smooths the noise of one look out of the velocity, and takes a real change at once.
fn steadied(earlier: &Fix, latest: Fix, conduct: &PilotBeliefs) -> Fix {
    let change_mps = latest.velocity_mps - earlier.velocity_mps;
    let weight = match change_mps.norm() < conduct.noise_share * latest.speed_mps() {
        true => ((latest.time_s - earlier.time_s) / conduct.smoothing_s).min(1.0),
        false => 1.0,
    };
    Fix { velocity_mps: earlier.velocity_mps + change_mps * weight, ..latest }
}

fn described(class: Class, role: Role, object_type: Name) -> Description {
    Description { class, role, status: Status::Working, object_type, armour: Armour::Light }
}

fn troops_seen(side: Side) -> Seen {
    Seen::Identified(described(Class::Vehicle, Role::Support, "troops".into()), side)
}

fn controller_seen(side: Side) -> Seen {
    Seen::Identified(described(Class::Person, Role::Observer, "controller".into()), side)
}

fn threat_seen(kind: &Name, own: Side) -> Seen {
    Seen::Identified(described(Class::Vehicle, Role::AirDefence, kind.clone()), enemy_of(own))
}

fn enemy_of(own: Side) -> Side {
    if own == Side::Red { Side::Blue } else { Side::Red }
}
