//! The eyes of pilots, JTACs and crews.

use serde::Serialize;

use super::tracks::{Observer, Tracks};
use crate::geo::math::square;
use crate::geo::{Dice, Vec3};
use crate::mission::models::{EyeModels, Optics};
use crate::seat::{Brief, Duty, Fix, Incoming, Sensor, Side, Sights, TrackId};
use crate::sim::modality::Ether;
use crate::sim::modality::index::Nearby;
use crate::sim::modality::team::Teams;
use crate::terrain::land::Beam;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Kind {
    Pilot,
    Jtac,
    Crew,
}

#[derive(Clone, Debug, Serialize)]
pub struct Eyes {
    kind: Kind,
    search: Search,
    pub sights: Sights,
}

/// A crew's search goes round the enemies in its reach, a few each look.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Search {
    start: u32,
    /// How many there were at the last look.
    count: u32,
}

impl Search {
    fn covers(self, place: u32, each_look: u32) -> bool {
        let end = self.start + each_look;
        (self.start..end).contains(&place) || place + self.count.max(each_look) < end
    }

    fn next(self, count: u32, each_look: u32) -> Self {
        let is_crowded = count > each_look;
        Self { start: if is_crowded { (self.start + each_look) % count } else { 0 }, count }
    }
}

impl Eyes {
    pub fn new(brief: &Brief) -> Option<Self> {
        let kind = match &brief.duty {
            Duty::Pilot(_) => Kind::Pilot,
            Duty::Jtac(_) => Kind::Jtac,
            // A scout has a JTAC's binoculars, and nothing to do but look.
            Duty::Crew(crew) if crew.scouting.is_some() => Kind::Jtac,
            Duty::Crew(_) => Kind::Crew,
            Duty::Agency(_) => return None,
        };
        Some(Self { kind, search: Search::default(), sights: Sights::default() })
    }

    fn optics<'a>(&self, models: &'a EyeModels) -> &'a Optics {
        match self.kind {
            Kind::Pilot => &models.pilot,
            Kind::Jtac => &models.jtac,
            Kind::Crew => &models.crew,
        }
    }

    /// Looks all round, and always at `target`.
    pub fn scan(
        &mut self,
        ether: &Ether,
        teams: &Teams,
        own: usize,
        target: Option<TrackId>,
        nearby: &mut Nearby,
        tracks: &mut Tracks,
    ) {
        let (setup, sight) = (ether.setup, &ether.setup.models.sight);
        let optics = self.optics(&setup.models.eyes);
        let position_m = ether.centre_m(own);
        let observer = Observer { ether, body: own, position_m, sensor: Sensor::Eyes };
        let reach_m =
            optics.detect_m * ether.appearances.best_on_ground * (1.0 + sight.range_spread);
        let ahead = teams.next_ahead(ether.bodies, own);
        let side = ether.bodies[own].side;
        let (target, mut enemies) = (target.and_then(|id| tracks.body_of(id)), 0);
        let nearby = nearby.round(ether, position_m.xy(), reach_m);
        let along_ground =
            Observer { ether: &Ether { plumes: &nearby.plumes, ..*ether }, ..observer };
        let mut look = |observer: &Observer, body: usize| {
            let signature = ether.appearances[body].eye_signature;
            tracks.look(observer, optics, body, signature, teams.together(own, body));
        };
        // A crew has its hands full: it notices only its leader, what is in the way, and enemies.
        let is_obvious = |body: usize, squared_m2: f64| {
            self.kind != Kind::Crew || Some(body) == ahead || squared_m2 < square(sight.close_m)
        };
        for other in nearby.bodies.iter().filter(|other| other.body != own) {
            let squared_m2 = (other.position_m - position_m).norm_squared();
            if is_obvious(other.body, squared_m2) {
                look(&along_ground, other.body);
            } else if other.side.opposes(side) && squared_m2 < square(reach_m) {
                if self.search.covers(enemies, sight.searched_each_look)
                    || Some(other.body) == target
                {
                    look(&along_ground, other.body);
                }
                enemies += 1;
            }
        }
        for &body in ether.index.aircraft().iter().filter(|&&body| body != own) {
            let other = &ether.bodies[body];
            let squared_m2 = (other.fix.position_m - position_m).norm_squared();
            if other.side.opposes(side) || is_obvious(body, squared_m2) {
                look(&observer, body);
            }
        }
        self.search = self.search.next(enemies, sight.searched_each_look);
        tracks.forget(ether.time_s, sight);
        if self.kind != Kind::Crew {
            self.look_for_marks(ether, own, position_m);
        } else if side == Side::Neutral {
            self.sights.danger = ether.danger.sense(&setup.models.danger, position_m);
        }
    }

    pub fn notice_explosion(&mut self, ether: &Ether, own: usize, position_m: Vec3) {
        let noticed = match self.kind {
            // It hears and feels a burst as far off as it could see a tank.
            Kind::Crew => {
                (position_m - ether.centre_m(own)).norm() < ether.setup.models.eyes.crew.detect_m
            }
            Kind::Pilot | Kind::Jtac => self.sees_flash(ether, own, position_m),
        };
        if noticed {
            let share = match self.kind {
                Kind::Crew => ether.setup.models.sight.heard_error_share,
                Kind::Pilot | Kind::Jtac => self.error_share(ether),
            };
            let place_m = judged_m(ether, own, position_m, share, ether.dice(own, own, "burst"));
            let place_m = ether.setup.terrain.on_ground(place_m.xy());
            self.sights.last_explosion = Some(Fix::still(place_m, ether.time_s));
        }
    }

    pub fn notice_incoming(&mut self, ether: &Ether, own: usize, from_m: Vec3, missile: bool) {
        if self.sees_flash(ether, own, from_m) {
            let dice = ether.dice(own, own, "incoming");
            let from_m = judged_m(ether, own, from_m, self.error_share(ether), dice);
            self.sights.incoming = Some(Incoming { from_m, time_s: ether.time_s, missile });
        }
    }

    /// Of the range.
    fn error_share(&self, ether: &Ether) -> f64 {
        self.optics(&ether.setup.models.eyes).error_mrad * 1e-3
    }

    /// A flash makes its own light, and rises above low cover.
    fn sees_flash(&self, ether: &Ether, own: usize, position_m: Vec3) -> bool {
        let (optics, sight) = (self.optics(&ether.setup.models.eyes), &ether.setup.models.sight);
        let reach_m =
            optics.detect_m * sight.flash_signature / ether.light_factor(optics.into()).max(1e-3);
        self.sees(
            ether,
            ether.centre_m(own),
            position_m + Vec3::z() * sight.flash_height_m,
            reach_m,
        )
    }

    fn sees(&self, ether: &Ether, from_m: Vec3, to_m: Vec3, reach_m: f64) -> bool {
        // Smoke does not hide itself.
        let smokeless = Ether { plumes: &[], ..*ether };
        smokeless.carries(self.optics(&ether.setup.models.eyes).into(), from_m, to_m, reach_m)
            && ether.setup.terrain.is_clear(from_m, to_m, Beam::Eyes)
    }

    fn look_for_marks(&mut self, ether: &Ether, own: usize, position_m: Vec3) {
        let models = &ether.setup.models;
        let reach_m = self.optics(&models.eyes).detect_m * models.sight.smoke_signature;
        self.sights.smoke_marks_m.clear();
        let marks = ether.plumes.iter().filter(|plume| plume.mark);
        for shape in marks.filter_map(|plume| plume.shape(ether.setup, ether.time_s)) {
            if self.sees(ether, position_m, shape.top_m, reach_m) {
                let dice = ether.dice(own, own, "smoke");
                self.sights.smoke_marks_m.push(judged_m(
                    ether,
                    own,
                    shape.base_m,
                    self.error_share(ether),
                    dice,
                ));
            }
        }
    }
}

/// Where something seems to be, with an error of `share` of its range.
fn judged_m(ether: &Ether, own: usize, truth_m: Vec3, share: f64, mut dice: Dice) -> Vec3 {
    let error_m = share * (truth_m - ether.centre_m(own)).norm();
    truth_m + Vec3::new(dice.normal(), dice.normal(), 0.0) * error_m
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_comes_round_to_every_enemy_and_covers_ten_at_a_time() {
        let each_look = 10;
        for count in [1, 10, 11, 25, 40] {
            let mut search = Search::default().next(count, each_look);
            let mut looks = vec![0; count as usize];
            for _ in 0..count.div_ceil(each_look) {
                let covered: Vec<u32> =
                    (0..count).filter(|&place| search.covers(place, each_look)).collect();
                assert_eq!(covered.len() as u32, count.min(each_look));
                covered.into_iter().for_each(|place| looks[place as usize] += 1);
                search = search.next(count, each_look);
            }
            assert!(!looks.contains(&0), "{count}: {looks:?}");
        }
    }
}
