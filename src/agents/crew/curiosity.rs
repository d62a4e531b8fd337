//! A motivated scout. It knows nothing of tanks or houses: an event is interesting because it is
//! rare, and interest is the only reward for a move.

use serde::Serialize;

use super::roaming::Roaming;
use crate::agents::luck::Luck;
use crate::geo::math::pow;
use crate::geo::{Vec2, bearing_rad, compass_point, horizontal_m};
use crate::seat::conduct::{Conduct, CrewScouting};
use crate::seat::radio::Message;
use crate::seat::{
    Awareness, Contact, CrewBrief, Curiosity, Fix, Note, Percept, Seen, Stage, TrackId,
};
use crate::terrain::Terrain;

/// What tells one kind of event from another: what was seen, and whether it was moving.
type Kind = (Seen, bool);

#[derive(Clone, Debug, Serialize)]
struct Sighting {
    track: TrackId,
    kind: Kind,
    seen_s: f64,
    interest: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scout {
    roaming: Roaming,
    /// How often each kind has been met lately.
    counts: Vec<(Kind, f64)>,
    sightings: Vec<Sighting>,
    reports: Vec<(Seen, Fix)>,
    last_call: u32,
    observed_s: f64,
    fear: f64,
}

impl Scout {
    pub fn new(brief: &CrewBrief, conduct: &CrewScouting, terrain: &Terrain) -> Option<Self> {
        Some(Self {
            roaming: Roaming::new(brief.scouting.as_ref()?, brief.flies, conduct, terrain),
            counts: Vec::new(),
            sightings: Vec::new(),
            reports: Vec::new(),
            last_call: 0,
            observed_s: 0.0,
            fear: 0.0,
        })
    }

    pub fn observe(&mut self, percept: &Percept, brief: &CrewBrief, fear: f64, luck: &Luck) {
        let Some(scouting) = &brief.scouting else { return };
        let (curiosity, time_s) = (&scouting.curiosity, percept.time_s);
        let conduct = &percept.brief.conduct.crew.scouting;
        let step_s = time_s - std::mem::replace(&mut self.observed_s, time_s);
        let kept = pow(0.5, step_s / curiosity.habituation_half_life_s);
        self.counts.iter_mut().for_each(|(_, count)| *count *= kept);
        for heard in percept.radio.after(self.last_call) {
            self.last_call = heard.serial;
            if let Message::Report { seen, fix, .. } = &heard.call.message {
                self.reports.push((seen.clone(), *fix));
            }
        }
        self.reports
            .retain(|(_, fix)| !fix.is_moving() || time_s - fix.time_s < conduct.mover_report_s);
        self.sightings.retain(|sighting| time_s - sighting.seen_s < conduct.absent_s);
        let made_out = percept.contacts.iter().filter(|contact| {
            contact.seen.stage() == Stage::Identified
                && time_s - contact.fix.time_s < conduct.in_sight_s
        });
        let interest: f64 = made_out.map(|contact| self.notice(contact, curiosity)).sum();
        // Being shot at is rare too, but it is no reward.
        let fright = (fear - std::mem::replace(&mut self.fear, fear)).max(0.0);
        self.roaming.reward(interest - conduct.fright_factor * fright);
        self.roaming.follow(percept, brief.speed_mps, curiosity, luck);
    }

    /// The interest of a contact that has appeared or changed; otherwise 0.
    fn notice(&mut self, contact: &Contact, curiosity: &Curiosity) -> f64 {
        let (track, kind) = (contact.id, (contact.seen.clone(), contact.fix.is_moving()));
        let earlier = self.sightings.iter_mut().find(|it| it.track == track && it.kind == kind);
        if let Some(earlier) = earlier {
            earlier.seen_s = contact.fix.time_s;
            return 0.0;
        }
        let place = self.counts.iter().position(|(met, _)| *met == kind).unwrap_or_else(|| {
            self.counts.push((kind.clone(), 0.0));
            self.counts.len() - 1
        });
        let count = &mut self.counts[place].1;
        let interest = pow(0.5, *count / curiosity.habituation_count);
        *count += 1.0;
        self.sightings.retain(|sighting| sighting.track != track);
        self.sightings.push(Sighting { track, kind, seen_s: contact.fix.time_s, interest });
        interest
    }

    pub fn interest_in(&self, track: TrackId) -> f64 {
        self.sightings.iter().find(|it| it.track == track).map_or(0.0, |it| it.interest)
    }

    pub fn has_reported(&self, contact: &Contact, conduct: &Conduct) -> bool {
        self.reports.iter().any(|(seen, fix)| {
            let apart_m =
                horizontal_m(fix.position_at(contact.fix.time_s) - contact.fix.position_m);
            let drift_m = fix.drift_m(contact.fix.time_s, conduct.reckoning.drift_share);
            *seen == contact.seen && apart_m < conduct.crew.scouting.same_report_m + drift_m
        })
    }

    pub fn goal_m(&self) -> Vec2 {
        self.roaming.goal_m()
    }

    pub fn note(&self, percept: &Percept) -> Note {
        let way = compass_point(bearing_rad(self.goal_m().push(0.0) - percept.own.position_m));
        let worth = self.roaming.worth_of_goal();
        Awareness::Projection.note(format!("going {way} is worth {worth:.1} in interest"))
    }
}
