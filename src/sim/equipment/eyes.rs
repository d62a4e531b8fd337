//! The eyes of pilots, JTACs and crews.

use serde::Serialize;

use super::tracks::{Observer, Tracks};
use crate::geo::Vec3;
use crate::mission::models::{EyeModels, Optics};
use crate::seat::{Brief, Duty, Fix, Incoming, Sensor, Side, Sights};
use crate::sim::modality::Ether;
use crate::sim::modality::team::Teams;

/// How much further than a tank each of these shows.
const SMOKE_SIGNATURE: f64 = 2.0;
const FLASH_SIGNATURE: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Kind {
    Pilot,
    Jtac,
    Crew,
}

#[derive(Clone, Debug, Serialize)]
pub struct Eyes {
    kind: Kind,
    pub sights: Sights,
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
        Some(Self { kind, sights: Sights::default() })
    }

    fn optics<'a>(&self, models: &'a EyeModels) -> &'a Optics {
        match self.kind {
            Kind::Pilot => &models.pilot,
            Kind::Jtac => &models.jtac,
            Kind::Crew => &models.crew,
        }
    }

    /// Looks all round. `best_signature` is that of the plainest ground unit.
    pub fn scan(
        &mut self,
        ether: &Ether,
        teams: &Teams,
        own: usize,
        best_signature: f64,
        tracks: &mut Tracks,
    ) {
        let (setup, sight) = (ether.setup, &ether.setup.models.sight);
        let optics = self.optics(&setup.models.eyes);
        let position_m = ether.centre_m(own);
        let observer = Observer { ether, body: own, position_m, sensor: Sensor::Eyes };
        let reach_m = optics.detect_m * best_signature * (1.0 + sight.range_spread);
        let ahead = teams.next_ahead(ether.bodies, own);
        let side = ether.bodies[own].side;
        // A crew has its hands full: it notices only enemies, its leader and what is in the way.
        let of_interest = |body: usize| {
            let other = &ether.bodies[body];
            self.kind != Kind::Crew
                || other.side.opposes(side)
                || Some(body) == ahead
                || (other.fix.position_m - position_m).norm_squared()
                    < sight.close_m * sight.close_m
        };
        // First, because reading them in order brings them into the cache far faster than searching.
        tracks.forget(ether.time_s - sight.memory_s);
        let aircraft = ether.index.aircraft().iter().copied();
        for body in ether.index.ground_near(position_m.xy(), reach_m).chain(aircraft) {
            if body != own && of_interest(body) {
                let signature = setup.actors[body].model.signature[Sensor::Eyes as usize];
                tracks.look(&observer, optics, body, signature, teams.together(own, body));
            }
        }
        if self.kind != Kind::Crew {
            self.look_for_marks(ether, position_m);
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
            self.sights.last_explosion = Some(Fix::still(position_m, ether.time_s));
        }
    }

    pub fn notice_incoming(&mut self, ether: &Ether, own: usize, from_m: Vec3, missile: bool) {
        if self.sees_flash(ether, own, from_m) {
            self.sights.incoming = Some(Incoming { from_m, time_s: ether.time_s, missile });
        }
    }

    /// A flash makes its own light, and rises above low cover.
    fn sees_flash(&self, ether: &Ether, own: usize, position_m: Vec3) -> bool {
        let optics = self.optics(&ether.setup.models.eyes);
        let reach_m =
            optics.detect_m * FLASH_SIGNATURE / ether.light_factor(optics.into()).max(1e-3);
        self.sees(ether, ether.centre_m(own), position_m + Vec3::z() * 30.0, reach_m)
    }

    fn sees(&self, ether: &Ether, from_m: Vec3, to_m: Vec3, reach_m: f64) -> bool {
        // Smoke does not hide itself.
        let smokeless = Ether { plumes: &[], ..*ether };
        smokeless.carries(self.optics(&ether.setup.models.eyes).into(), from_m, to_m, reach_m)
            && ether.setup.terrain.line_of_sight(from_m, to_m)
    }

    fn look_for_marks(&mut self, ether: &Ether, position_m: Vec3) {
        let reach_m = self.optics(&ether.setup.models.eyes).detect_m * SMOKE_SIGNATURE;
        self.sights.smoke_marks_m.clear();
        let marks = ether.plumes.iter().filter(|plume| plume.mark);
        for shape in marks.filter_map(|plume| plume.shape(ether.setup, ether.time_s)) {
            if self.sees(ether, position_m, shape.top_m, reach_m) {
                self.sights.smoke_marks_m.push(shape.base_m);
            }
        }
    }
}
