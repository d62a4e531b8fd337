//! Explosions and what they leave, gunfire and decoys.

use std::f64::consts::TAU;

use super::effects::Effects;
use super::sprite::{DUST, FIRE, SOOT, WHITE_HOT, WHITE_SMOKE, puff, scatter};
use super::{Colour, Form, Sprite};
use crate::geo::math::exp;
use crate::geo::units::STANDARD_GRAVITY_MPS2;
use crate::geo::{Vec3, level_direction};
use crate::sim::{Crater, Flash, FlashKind};

const EARTH: [f32; 3] = [0.13, 0.095, 0.06];

impl Effects<'_> {
    /// The scar, which stays warm for minutes; the earth that was thrown; and the dust.
    pub fn crater(&mut self, crater: &Crater) {
        const COOLING_S: f64 = 240.0;
        let (at_m, radius_m) = (crater.position_m, crater.blast_radius_m);
        let age_s = (self.time_s - crater.time_s).max(0.0);
        if self.site.terrain.is_sea(at_m.xy()) {
            return;
        }
        let centre_m = self.site.terrain.on_ground(at_m.xy()) + Vec3::z() * 0.05;
        for (share, colour, warmth) in [(0.75, EARTH, 0.25), (0.36, SOOT, 0.75)] {
            let form = self.stain(at_m, Vec3::y(), [share * radius_m; 2], Some(at_m.x + share));
            let heat = (0.12 + warmth * exp(-age_s / COOLING_S)) as f32;
            self.sprites.push(Sprite { heat, ..Sprite::matter(centre_m, form, colour, 0.92) });
        }
        self.jets(at_m, radius_m, age_s);
        self.debris(at_m, radius_m, age_s);
        self.pall(at_m, radius_m, age_s);
    }

    /// Fingers of earth that shoot up and fall back.
    fn jets(&mut self, at_m: Vec3, radius_m: f64, age_s: f64) {
        const LIFE_S: f64 = 5.0;
        let risen = (1.0 - exp(-3.0 * age_s)) * (1.0 - 0.5 * age_s / LIFE_S);
        for (jet, along) in (0..9)
            .filter(|_| age_s < LIFE_S)
            .flat_map(|jet| (1..=5).map(move |at| (jet, f64::from(at) / 5.0)))
        {
            let key = f64::from(jet) + at_m.y;
            let way = level_direction(scatter(key) * TAU) * (0.2 + 0.6 * scatter(-key))
                + Vec3::z() * (0.7 + scatter(key + 0.5));
            let form = puff(radius_m * (0.3 - 0.17 * along + 0.04 * age_s), key + along);
            let centre_m = at_m + way * (radius_m * along * risen * 1.2);
            self.sprites.push(Sprite {
                heat: 0.4,
                ..Sprite::matter(centre_m, form, EARTH, 1.3 * (1.0 - age_s / LIFE_S))
            });
        }
    }

    fn debris(&mut self, at_m: Vec3, radius_m: f64, age_s: f64) {
        for key in (0..70).map(|index| f64::from(index) + at_m.y) {
            let way = level_direction(scatter(key) * TAU) * (0.1 + 1.1 * scatter(-key)) + Vec3::z();
            let thrown_mps = way * (radius_m.sqrt() * (1.5 + 6.5 * scatter(key + 0.5)));
            let fallen_mps = Vec3::z() * (STANDARD_GRAVITY_MPS2 * age_s);
            let flown_m = (thrown_mps - fallen_mps / 2.0) * age_s;
            if flown_m.z > 0.0 {
                let half_length_m =
                    (thrown_mps - fallen_mps) * (0.005 + 0.03 * scatter(key + 0.75));
                let form = Form::Streak {
                    half_length_m,
                    radius_m: radius_m
                        * (0.004 + 0.016 * scatter(key + 0.25) * scatter(key + 0.125)),
                };
                self.sprites
                    .push(Sprite { heat: 0.8, ..Sprite::matter(at_m + flown_m, form, SOOT, 1.0) });
            }
        }
    }

    /// It is thin enough to see through, as the sensors do.
    fn pall(&mut self, at_m: Vec3, radius_m: f64, age_s: f64) {
        const LIFE_S: f64 = 75.0;
        if age_s > LIFE_S {
            return;
        }
        let spread = 1.0 - exp(-age_s / 9.0);
        let opacity = (age_s / 2.0 - 0.6).clamp(0.0, 1.0)
            * (0.28 * (1.0 - age_s / LIFE_S) + 0.5 * exp(-age_s / 8.0));
        for index in (0..9).map(f64::from) {
            let (key, up) = (index + at_m.x, index / 8.0);
            let out = level_direction(index * 2.4) * (1.1 - 0.7 * up) * (0.6 + 0.6 * spread);
            let drift_m = self.site.weather.wind_mps * (age_s * (0.4 + 0.5 * up));
            let centre_m = at_m
                + drift_m
                + (out + Vec3::z() * (0.3 + up * up * (1.2 + 2.0 * spread))) * radius_m;
            let form = puff(radius_m * (0.6 + 0.5 * spread + 0.012 * age_s), key);
            self.sprites.push(Sprite::matter(centre_m, form, DUST, opacity));
        }
    }

    pub fn flash(&mut self, flash: &Flash) {
        let (from_m, age_s) = (flash.position_m, (self.time_s - flash.time_s).max(0.0));
        match flash.kind {
            FlashKind::Explosion { radius_m } => self.explosion(from_m, radius_m, age_s),
            FlashKind::Gunfire { to_m } => self.tracers(from_m, to_m, age_s),
            FlashKind::Flare { velocity_mps } => {
                let at_m = |age_s: f64| {
                    from_m + velocity_mps * (1.0 - exp(-age_s)) - Vec3::z() * (4.0 * age_s * age_s)
                };
                self.light(at_m(age_s), 5.0, WHITE_HOT, 3.0 - age_s);
                self.trail(at_m(age_s), at_m(age_s * 0.3) - at_m(age_s), 1.0, WHITE_SMOKE);
            }
            FlashKind::Chaff => {
                let form = puff(3.0 + 6.0 * age_s, flash.time_s);
                self.sprites.push(Sprite::matter(from_m, form, WHITE_SMOKE, 0.4 - 0.2 * age_s));
            }
        }
    }

    fn explosion(&mut self, at_m: Vec3, radius_m: f64, age_s: f64) {
        let swell = 1.0 - exp(-4.0 * age_s);
        let fade = 1.0 - age_s / 4.0;
        self.light(at_m + Vec3::z() * 3.0, radius_m * 2.5, WHITE_HOT, 1.0 - age_s / 0.3);
        let glare = self.stain(at_m, Vec3::y(), [3.0 * radius_m; 2], None);
        let ground_m = self.site.terrain.on_ground(at_m.xy());
        if at_m.z < ground_m.z + radius_m {
            self.sprites.push(Sprite::flame(
                ground_m + Vec3::z() * 0.1,
                glare,
                FIRE,
                0.5 - 0.3 * age_s,
            ));
        }
        for index in (0..12).map(f64::from) {
            let key = index + at_m.x;
            let out = level_direction(index * 2.4);
            let way = out * (0.6 * scatter(key)) + Vec3::z() * (0.1 + 0.8 * scatter(-key));
            let centre_m = at_m + (way * swell + Vec3::z() * (0.2 * age_s)) * radius_m * 0.9;
            let size_m = radius_m * (0.15 + 0.4 * swell);
            let smoke = puff(size_m * (1.0 + 0.2 * age_s), key);
            self.sprites.push(Sprite::matter(centre_m, smoke, SOOT, (age_s * 1.2).min(fade)));
            let burning = 1.8 - age_s / (0.35 + 0.8 * scatter(key + 0.5));
            let cooled = (age_s / (0.3 + scatter(key + 0.25))).min(1.0) as f32;
            let colour = Colour::from(WHITE_HOT).lerp(&FIRE.into(), cooled).into();
            let flame = puff(size_m * (1.25 - 0.25 * age_s).max(0.5), -key);
            self.sprites.push(Sprite::flame(centre_m, flame, colour, burning));
            let skirt_m = at_m + (out * (1.3 * swell + 0.15 * age_s) + Vec3::z() * 0.35) * radius_m;
            self.sprites.push(Sprite::matter(skirt_m, puff(size_m, key), DUST, 0.85 * fade));
        }
    }

    fn tracers(&mut self, from_m: Vec3, to_m: Vec3, age_s: f64) {
        const SPEED_MPS: f64 = 900.0;
        let range_m = (to_m - from_m).norm().max(1.0);
        let way = (to_m - from_m) / range_m;
        self.light(from_m + Vec3::z() * 2.0 + way * 4.0, 3.0, WHITE_HOT, 1.0 - age_s / 0.4);
        for round in (0..5).map(f64::from) {
            let flown_m = (age_s - 0.09 * round) * SPEED_MPS;
            if (0.0..range_m).contains(&flown_m) {
                let stray = level_direction(scatter(round + to_m.x) * TAU) * 0.004;
                let form = Form::Streak { half_length_m: way * 18.0, radius_m: 0.5 };
                self.sprites.push(Sprite::flame(from_m + (way + stray) * flown_m, form, FIRE, 1.0));
            }
        }
    }
}
