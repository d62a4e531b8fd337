//! Finds what the JTAC describes, and works out why the pilot cannot attack it.

use serde::Serialize;

use super::PilotView;
use super::beliefs::{Belief, Beliefs};
use crate::agents::luck::Luck;
use crate::geo::{Vec3, horizontal_m};
use crate::seat::radio::{Heard, Landmark, Message, Reason, Target};
use crate::seat::{Class, Fix, Status};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Correlation {
    /// The belief that it takes for the JTAC's target.
    pub described: Option<u32>,
    /// When the latest description came, and when it can have picked that out.
    told_s: f64,
    ready_s: f64,
    /// What stops an attack on the target, and since when.
    obstacle: Option<(Reason, f64)>,
    /// Where the cue was at its last thought.
    cue_m: Option<Vec3>,
    /// The belief that it has made out as a hostile target, and since when.
    studied: Option<(u32, f64)>,
    /// It has not plotted the friendlies of this brief, though it should have.
    has_lapsed: bool,
}

impl Correlation {
    pub fn hear(&mut self, view: &PilotView, heard: &Heard, luck: &Luck) {
        let (brief, message) = (view.percept.brief, &heard.call.message);
        let is_target = matches!(message, Message::TalkOn(_) | Message::ReadbackCorrect);
        let describes = is_target || matches!(message, Message::Landmark(_));
        if describes && brief.is_of_flight(&heard.call.to) {
            let timing = &brief.conduct.timing;
            let search_s = luck.time_s(timing.search_s, timing, "search", heard.serial);
            (self.told_s, self.ready_s) = (view.time_s, view.time_s + search_s);
            self.described.take_if(|_| is_target);
            self.obstacle = None;
        } else if matches!(message, Message::NineLine(_)) {
            let mut dice = luck.dice("plotting", heard.serial.into());
            self.has_lapsed = dice.chance(brief.conduct.checks.failure_probability);
        }
    }

    /// Whether it checks its target against friendlies that it has only been told of.
    pub fn plots_friendlies(&self, view: &PilotView) -> bool {
        view.percept.brief.safeguards.grid_check && !self.has_lapsed
    }

    /// It has looked at its target for long enough to vouch for it, or need not.
    pub fn has_studied(&self, view: &PilotView) -> bool {
        let brief = view.percept.brief;
        let is_long = |(_, since_s)| view.time_s - since_s > brief.conduct.checks.second_look_s;
        !brief.safeguards.two_observers || self.studied.is_some_and(is_long)
    }

    /// With no enemy there, what stands where the JTAC says that the target is.
    pub fn bystander_at_cue(view: &PilotView, beliefs: &Beliefs) -> Option<Reason> {
        let (brief, cue_m) = (view.percept.brief, view.cue()?.position_at(view.time_s));
        let mut there = beliefs.all().iter().filter(|it| {
            it.track.is_some()
                && !it.seen.is_destroyed()
                && it.seen.class() != Class::Aircraft
                && view.time_s - it.fix.time_s < view.conduct.correlation.landmark_seen_s
                && horizontal_m(it.fix.position_m - cue_m) < brief.conduct.reckoning.match_m
        });
        let side = there.find_map(|it| it.seen.side().filter(|side| !side.opposes(brief.side)))?;
        Some(if side == brief.side { Reason::Friendlies } else { Reason::Civilians })
    }

    /// It keeps to the one that it has identified, for as long as it has a track of it.
    pub fn observe(&mut self, view: &PilotView, beliefs: &Beliefs) {
        let kneeboard = view.cockpit.kneeboard;
        let Some(cue) = kneeboard.cue.as_ref().filter(|_| view.cue().is_some()) else {
            self.described = None;
            return;
        };
        let is_same_cue = self.cue_m.replace(cue.fix.position_m) == Some(cue.fix.position_m);
        let is_hostile = |it: &Belief| it.seen.is_hostile_to(view.percept.brief.side);
        let held = self.described.and_then(|number| beliefs.numbered(number));
        let is_settled = held.is_some_and(|it| {
            it.seen.is_destroyed()
                || (is_same_cue && it.track.is_some() && is_hostile(it) && fits(it, cue))
        });
        if let Some(agreed) = beliefs.all().iter().find(|belief| view.is_agreed(belief)) {
            self.described = Some(agreed.number);
        } else if !is_settled && view.time_s >= self.ready_s {
            let found = by_place(view, beliefs, cue).or_else(|| by_count(view, beliefs, cue));
            self.described = found.map(|belief| belief.number);
        }
        let target = self.described.and_then(|number| beliefs.numbered(number));
        self.studied = target.filter(|it| is_hostile(it)).map(|it| {
            self.studied
                .filter(|(number, _)| *number == it.number)
                .unwrap_or((it.number, view.time_s))
        });
    }

    /// The target as it has it itself, while that is better than the cue.
    pub fn sighting(&self, view: &PilotView, beliefs: &Beliefs) -> Option<Fix> {
        let target = beliefs.numbered(self.described?).filter(|it| !it.seen.is_destroyed())?;
        (view.time_s - target.fix.time_s < view.conduct.correlation.fresh_s).then_some(target.fix)
    }

    /// It does not call tally in the middle of a talk-on, or just before one.
    pub fn is_described(&self, view: &PilotView) -> bool {
        let kneeboard = view.cockpit.kneeboard;
        let since_s = kneeboard.phase_since_s.max(kneeboard.heard_jtac_s.unwrap_or(0.0));
        !kneeboard.awaits_talk_on
            || view.time_s - since_s.max(self.told_s) > view.conduct.correlation.talk_on_wait_s
    }

    /// "Contact" once it has picked the landmark out, or "no joy" once it has looked long enough.
    pub fn answer(&self, view: &PilotView) -> Option<Message> {
        let kneeboard = view.cockpit.kneeboard;
        let landmark = kneeboard.landmark.as_ref().filter(|_| kneeboard.shooter)?;
        if view.percept.senses(landmark).unwrap_or_else(|| sees_landform(view, landmark)) {
            return (view.time_s >= self.ready_s).then_some(Message::Contact);
        }
        (view.time_s - self.told_s > view.conduct.correlation.landmark_look_s)
            .then_some(Message::NoJoy)
    }

    pub fn note_obstacle(&mut self, reason: Option<Reason>, time_s: f64) {
        let since_s = self.obstacle.map_or(time_s, |(_, since_s)| since_s);
        self.obstacle = reason.map(|reason| (reason, since_s));
    }

    /// What has stopped it for long enough to be worth saying.
    pub fn lasting_obstacle(&self, view: &PilotView) -> Option<Reason> {
        let (reason, since_s) = self.obstacle?;
        (view.time_s - since_s > view.conduct.correlation.unable_s).then_some(reason)
    }
}

/// As far as it has been made out, it is of the kind that the JTAC says, and doing what it says.
fn fits(belief: &Belief, cue: &Target) -> bool {
    let (seen, kind) = (&belief.seen, &cue.object_type);
    let right_kind = match seen.description() {
        Some(whole) => whole.object_type == *kind || *kind == <&str>::from(whole.class),
        None => seen.class() != Class::Aircraft,
    };
    let halted = seen.status().is_some_and(|status| status != Status::Working);
    let has_moved_since = belief.fix.time_s > cue.fix.time_s;
    right_kind
        && (halted
            || if cue.fix.is_moving() {
                belief.has_moved
            } else {
                has_moved_since || !belief.fix.is_moving()
            })
}

/// The one that was nearest the place when the JTAC spoke.
fn by_place<'a>(view: &PilotView, beliefs: &'a Beliefs, cue: &Target) -> Option<&'a Belief> {
    let (brief, then_s) = (view.percept.brief, cue.fix.time_s);
    let near = candidates(view, beliefs, cue).filter(|it| fits(it, cue)).filter_map(|belief| {
        let apart_m = horizontal_m(belief.fix.position_at(then_s) - cue.fix.position_m)
            .min(horizontal_m(belief.fix.position_m - cue.fix.position_at(belief.fix.time_s)));
        let doubt_m = belief.uncertainty_m(then_s, &brief.conduct)
            + view.drift_m(&cue.fix, belief.fix.time_s);
        (apart_m < brief.conduct.reckoning.match_m + doubt_m).then_some((apart_m, belief))
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, belief)| belief)
}

/// Along the column, if it sees as many vehicles there as the JTAC did.
fn by_count<'a>(view: &PilotView, beliefs: &'a Beliefs, cue: &Target) -> Option<&'a Belief> {
    let (ordinal, place_m) =
        (view.cockpit.kneeboard.ordinal?, view.cue()?.position_at(view.time_s));
    let reach_m = view.percept.brief.conduct.jtac.targets.force_radius_m;
    let mut column = Vec::from_iter(candidates(view, beliefs, cue).filter(|belief| {
        belief.seen.class() == Class::Vehicle
            && !belief.seen.is_destroyed()
            && horizontal_m(belief.fix.position_at(view.time_s) - place_m) < reach_m
    }));
    let towards_end_m = |it: &Belief| ordinal.towards_end_m(it.fix.position_at(view.time_s).xy());
    column.sort_by(|a, b| towards_end_m(b).total_cmp(&towards_end_m(a)));
    let counted = *column.get((ordinal.number as usize).checked_sub(1)?)?;
    (column.len() == ordinal.count as usize && fits(counted, cue)).then_some(counted)
}

/// A wreck is not the vehicle that the JTAC has just seen driving past it.
fn candidates<'a>(
    view: &PilotView,
    beliefs: &'a Beliefs,
    cue: &Target,
) -> impl Iterator<Item = &'a Belief> + use<'a> {
    let (side, time_s, is_moving) = (view.percept.brief.side, view.time_s, cue.fix.is_moving());
    beliefs.all().iter().filter(move |belief| {
        belief.track.is_some()
            && belief.seen.side().is_none_or(|other| other.opposes(side))
            && !(belief.seen.is_destroyed() && (is_moving || belief.attacked))
            && time_s >= belief.mistaken_until_s
    })
}

fn sees_landform(view: &PilotView, landmark: &Landmark) -> bool {
    let (weather, conduct) = (&view.percept.brief.weather, &view.conduct.correlation);
    let (own_m, place_m) = (view.percept.own.position_m, landmark.position_m);
    weather.cloud.is_none_or(|cloud| own_m.z < cloud.base_m || place_m.z > cloud.top_m)
        && (place_m - own_m).norm() < conduct.landform_visibility_factor * weather.visibility_m
        && view.terrain.line_of_sight(own_m, place_m + Vec3::z() * conduct.landform_height_m)
}
