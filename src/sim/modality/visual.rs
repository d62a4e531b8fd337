//! What haze, cloud, smoke and darkness leave of a line of sight. Eyes, FLIR and laser each meet
//! them with their own constants.

use std::ops::Index;

use super::Ether;
use super::smoke::Plume;
use crate::geo::math::{exp, lerp, pow};
use crate::geo::{Vec2, Vec3};
use crate::mission::Actor;
use crate::mission::models::{LaserModel, Optics, SightModel};
use crate::seat::{Class, Description, Sensor, Stage, Status};

/// What sensors need of a body that never changes. An `Actor` is too large to visit at each look.
#[derive(PartialEq)]
pub struct Appearance {
    /// As it was at the start.
    pub description: Description,
    pub eye_signature: f64,
    pub hidden_beyond_m: Option<f64>,
}

impl Appearance {
    fn of(actor: &Actor) -> Self {
        let model = &actor.model;
        let object_type = actor.brief.pilot().map_or(&actor.kind, |pilot| &pilot.aircraft).clone();
        let (class, role, armour) = (model.class, model.role, model.armour);
        Self {
            description: Description { class, role, status: Status::Working, object_type, armour },
            eye_signature: model.signature[Sensor::Eyes as usize],
            hidden_beyond_m: model.hidden_beyond_m,
        }
    }
}

/// Indexed by body. Bodies that look alike share one, which then stays in the processor's cache.
pub struct Appearances {
    distinct: Vec<Appearance>,
    places: Vec<u32>,
    /// How much further than a tank the plainest thing on the ground shows to the eye.
    pub best_on_ground: f64,
}

impl Appearances {
    pub fn of(actors: &[Actor]) -> Self {
        let mut distinct = Vec::new();
        let places = actors.iter().map(Appearance::of).map(|own| {
            distinct.iter().position(|other| *other == own).unwrap_or_else(|| {
                distinct.push(own);
                distinct.len() - 1
            }) as u32
        });
        let places = places.collect();
        let on_ground = distinct.iter().filter(|one| one.description.class != Class::Aircraft);
        let best_on_ground = on_ground.map(|one| one.eye_signature).fold(0.0, f64::max);
        Self { distinct, places, best_on_ground }
    }
}

impl Index<usize> for Appearances {
    type Output = Appearance;

    fn index(&self, body: usize) -> &Appearance {
        &self.distinct[self.places[body] as usize]
    }
}

/// How one band of light gets through the air.
#[derive(Clone, Copy)]
pub struct Band {
    haze_penetration: f64,
    night_factor: f64,
    smoke_opacity: f64,
    cloud_penetration_m: f64,
}

impl From<&Optics> for Band {
    fn from(
        &Optics { haze_penetration, night_factor, smoke_opacity, cloud_penetration_m, .. }: &Optics,
    ) -> Self {
        Self { haze_penetration, night_factor, smoke_opacity, cloud_penetration_m }
    }
}

impl From<&LaserModel> for Band {
    fn from(model: &LaserModel) -> Self {
        let &LaserModel {
            haze_penetration, night_factor, smoke_opacity, cloud_penetration_m, ..
        } = model;
        Self { haze_penetration, night_factor, smoke_opacity, cloud_penetration_m }
    }
}

/// The state of the air along one line.
pub struct Air {
    /// Scales a sensor's ranges: light, smoke and cloud.
    pub range_factor: f64,
    /// The haze crossed, as a fraction of the most that the band gets through.
    pub haze: f64,
}

impl Ether<'_> {
    pub fn light_factor(&self, band: Band) -> f64 {
        lerp(band.night_factor, 1.0, self.daylight)
    }

    pub fn air(&self, band: Band, from_m: Vec3, to_m: Vec3) -> Air {
        if self.setup.weather.cloud_path_m(from_m, to_m, self.time_s) > band.cloud_penetration_m {
            return Air { range_factor: 0.0, haze: 0.0 };
        }
        let smoke_m = self.smoke_path_m(from_m, to_m);
        let halvings = smoke_m * band.smoke_opacity / self.setup.models.smoke.half_light_m;
        let through_smoke = if halvings > 0.0 { pow(0.5, halvings) } else { 1.0 };
        Air {
            range_factor: self.light_factor(band) * through_smoke,
            haze: self.haze(band, from_m, to_m),
        }
    }

    /// Whether something that shows out to `reach_m` in clear air shows along this line.
    pub fn carries(&self, band: Band, from_m: Vec3, to_m: Vec3, reach_m: f64) -> bool {
        let air = self.air(band, from_m, to_m);
        air.haze <= 1.0 && (to_m - from_m).norm() <= reach_m * air.range_factor
    }

    /// A battlefield has many fires, and few of them are near any one line.
    fn smoke_path_m(&self, from_m: Vec3, to_m: Vec3) -> f64 {
        if self.plumes.is_empty() {
            return 0.0;
        }
        let half_m = (to_m.xy() - from_m.xy()) / 2.0;
        let near = self.plumes_over(from_m.xy() + half_m, half_m.abs());
        near.map(|plume| plume.path_m(self.setup, self.time_s, from_m, to_m)).sum()
    }

    /// Those whose smoke may be over a rectangle of ground, from west to east.
    pub fn plumes_over(&self, middle_m: Vec2, half_m: Vec2) -> impl Iterator<Item = &Plume> {
        let reach_m = half_m.add_scalar(Plume::reach_m(self.setup));
        let first = self.plumes.partition_point(|plume| plume.base_m.x < middle_m.x - reach_m.x);
        (self.plumes[first..].iter())
            .take_while(move |plume| plume.base_m.x <= middle_m.x + reach_m.x)
            .filter(move |plume| (plume.base_m.y - middle_m.y).abs() <= reach_m.y)
    }

    fn haze(&self, band: Band, from_m: Vec3, to_m: Vec3) -> f64 {
        let at_surface =
            (to_m - from_m).norm() / (self.setup.weather.visibility_m * band.haze_penetration);
        let sight = &self.setup.models.sight;
        // Too thin to take any stage away.
        if at_surface
            <= sight
                .identify_haze_share
                .min(sight.recognise_haze_share)
                .min(sight.classify_haze_share)
        {
            return at_surface;
        }
        // Haze thins with height above the ground under the lower end.
        let (low_m, high_m) = if from_m.z < to_m.z { (from_m, to_m) } else { (to_m, from_m) };
        let scale_m = sight.haze_scale_height_m;
        let base = (low_m.z - self.setup.terrain.height_m(low_m.xy())).max(0.0) / scale_m;
        let rise = ((high_m.z - low_m.z) / scale_m).max(1e-3);
        at_surface * exp(-base) * (1.0 - exp(-rise)) / rise
    }
}

/// The latest stage that `optics` reach at this range, with their ranges scaled by `factor`.
pub fn stage_reached(
    optics: &Optics,
    sight: &SightModel,
    range_m: f64,
    factor: f64,
    air: &Air,
) -> Option<Stage> {
    let reaches = [
        (Stage::Detected, optics.detect_m, 1.0),
        (Stage::Classified, optics.classify_m, sight.classify_haze_share),
        (Stage::Recognised, optics.recognise_m, sight.recognise_haze_share),
        (Stage::Identified, optics.identify_m, sight.identify_haze_share),
    ];
    let reached = reaches.into_iter().take_while(|&(_, reach_m, most_haze)| {
        range_m <= reach_m * factor * air.range_factor && air.haze <= most_haze
    });
    reached.last().map(|(stage, ..)| stage)
}
