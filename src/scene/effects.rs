//! Smoke, fire, dust, tracers and shadows. Each is a function of the frame alone, so a picture
//! can be taken at any instant of a recording.

use std::f64::consts::TAU;

use super::{Colour, Site, Sky};
use crate::geo::math::exp;
use crate::geo::{Vec3, level_direction};
use crate::seat::{Class, Status};
use crate::sim::{BodyFrame, Flash, FlashKind, Frame, MunitionKind, PlumeFrame};

const FIRE: [f32; 3] = [1.0, 0.36, 0.06];
const WHITE_HOT: [f32; 3] = [1.0, 0.85, 0.55];
const SOOT: [f32; 3] = [0.035, 0.032, 0.03];
const DUST: [f32; 3] = [0.36, 0.3, 0.21];
const WHITE_SMOKE: [f32; 3] = [0.8, 0.8, 0.8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A ragged ball; `grain` picks which.
    Puff {
        radius_m: f64,
        grain: f32,
    },
    /// A soft ball, never drawn smaller than a pixel or two.
    Glow {
        radius_m: f64,
    },
    /// Stands in for a body that is too far off for its model to cover a pixel.
    Speck {
        radius_m: f64,
    },
    Streak {
        half_length_m: Vec3,
        radius_m: f64,
    },
    /// An ellipse lying on the ground.
    Stain {
        along_m: Vec3,
        across_m: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub centre_m: Vec3,
    pub form: Form,
    pub colour: Colour,
    pub opacity: f32,
    /// It gives its own light.
    pub shines: bool,
    /// Infra-red contrast. What has none is smoke, which the FLIR sees partly through.
    pub heat: f32,
}

impl Sprite {
    fn matter(centre_m: Vec3, form: Form, colour: [f32; 3], opacity: f64) -> Self {
        let opacity = opacity.clamp(0.0, 1.0) as f32;
        Self { centre_m, form, colour: colour.into(), opacity, shines: false, heat: 0.0 }
    }

    fn flame(centre_m: Vec3, form: Form, colour: [f32; 3], opacity: f64) -> Self {
        Self { shines: true, heat: 2.0, ..Self::matter(centre_m, form, colour, opacity) }
    }
}

pub fn sprites(site: &Site, sky: &Sky, frame: &Frame) -> Vec<Sprite> {
    let mut effects = Effects { site, sky, time_s: frame.time_s, sprites: Vec::new() };
    for body in frame.bodies.iter().filter(|body| !body.passenger) {
        effects.body(body);
    }
    frame.plumes.iter().for_each(|plume| effects.plume(plume));
    frame.flashes.iter().for_each(|flash| effects.flash(flash));
    for missile in frame.munitions.iter().filter(|one| one.kind == MunitionKind::Missile) {
        effects.trail(missile.position_m, missile.velocity_mps * -1.5, 1.5, WHITE_SMOKE);
        effects.light(missile.position_m, 3.0, WHITE_HOT, 1.0);
    }
    effects.sprites
}

/// A number from 0 to 1 that looks random and is always the same for one key.
fn scatter(key: f64) -> f64 {
    (key.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29))
        .wrapping_mul(0xD6E8_FEB8_6659_FD93) as f64
        / u64::MAX as f64
}

fn puff(radius_m: f64, key: f64) -> Form {
    Form::Puff { radius_m, grain: scatter(key) as f32 }
}

struct Effects<'a> {
    site: &'a Site,
    sky: &'a Sky,
    time_s: f64,
    sprites: Vec<Sprite>,
}

impl Effects<'_> {
    fn light(&mut self, centre_m: Vec3, radius_m: f64, colour: [f32; 3], opacity: f64) {
        self.sprites.push(Sprite::flame(centre_m, Form::Glow { radius_m }, colour, opacity));
    }

    fn trail(&mut self, from_m: Vec3, length_m: Vec3, radius_m: f64, colour: [f32; 3]) {
        let form = Form::Streak { half_length_m: length_m / 2.0, radius_m };
        self.sprites.push(Sprite::matter(from_m + length_m / 2.0, form, colour, 0.7));
    }

    fn body(&mut self, body: &BodyFrame) {
        let [length_m, width_m, height_m] = body.size_m;
        let flying = body.class == Class::Aircraft;
        let middle_m = body.position_m + Vec3::z() * if flying { 0.0 } else { height_m / 2.0 };
        let speck = Form::Speck { radius_m: (length_m * height_m).sqrt() * 0.6 };
        let heat = body.heat.max(0.05) as f32;
        self.sprites.push(Sprite { heat, ..Sprite::matter(middle_m, speck, SOOT, 1.0) });
        self.shadow(body, middle_m);
        match body.status {
            Status::Destroyed => self.stain(body, middle_m, [length_m + 9.0; 2], 0.85),
            Status::Damaged if flying => {
                self.trail(body.position_m, body.velocity_mps * -2.0, width_m / 6.0, SOOT);
            }
            _ if body.class == Class::Vehicle => self.dust(body),
            Status::Working | Status::Damaged => {}
        }
        if body.status != Status::Destroyed && body.aircraft.is_some() {
            self.jet_lights(body);
        }
    }

    fn shadow(&mut self, body: &BodyFrame, middle_m: Vec3) {
        const FADES_AT_M: f64 = 150.0;
        let above_m = middle_m.z - self.site.terrain.height_m(middle_m.xy());
        if above_m < FADES_AT_M {
            let light = self.sky.light_direction;
            let centre_m = middle_m - light * (above_m / light.z.max(0.4));
            let spread = if body.class == Class::Aircraft { 0.55 } else { 0.8 };
            let radii_m = [body.size_m[0] * spread, body.size_m[1] * spread + 0.5];
            self.stain(body, centre_m, radii_m, 0.75 * (1.0 - above_m / FADES_AT_M));
        }
    }

    fn stain(&mut self, body: &BodyFrame, at_m: Vec3, radii_m: [f64; 2], opacity: f64) {
        let terrain = &self.site.terrain;
        let up = terrain.normal(at_m.xy());
        let across = up.cross(&(body.attitude * Vec3::x())).try_normalize(1e-6);
        let across = across.unwrap_or_else(Vec3::x);
        let form =
            Form::Stain { along_m: across.cross(&up) * radii_m[0], across_m: across * radii_m[1] };
        let centre_m = terrain.on_ground(at_m.xy()) + up * 0.05;
        self.sprites.push(Sprite::matter(centre_m, form, [0.01; 3], opacity));
    }

    fn dust(&mut self, body: &BodyFrame) {
        const PUFFS: u32 = 6;
        const LIFE_S: f64 = 4.0;
        let strength = (body.velocity_mps.norm() / 10.0).min(1.0);
        if strength < 0.1 {
            return;
        }
        let tail_m = body.position_m - body.attitude * Vec3::x() * (body.size_m[0] / 2.0);
        let drift_mps = self.site.weather.wind_mps * 0.3 + Vec3::z() * 0.6 - body.velocity_mps;
        for index in (0..PUFFS).map(f64::from) {
            let age = (self.time_s / LIFE_S + index / f64::from(PUFFS)).fract();
            let centre_m = tail_m + Vec3::z() * 0.8 + drift_mps * (age * LIFE_S);
            let opacity = strength * 0.7 * (1.0 - age) * (age * 8.0).min(1.0);
            self.sprites.push(Sprite::matter(
                centre_m,
                puff(1.5 + 4.0 * age, index),
                DUST,
                opacity,
            ));
        }
    }

    fn jet_lights(&mut self, body: &BodyFrame) {
        let scale = body.size_m[0] / 17.0;
        let at_m = |x, y, z| body.position_m + body.attitude * Vec3::new(x, y, z) * scale;
        let night = f64::from(1.0 - self.sky.daylight);
        let lit = body.aircraft.as_ref().is_some_and(|aircraft| aircraft.afterburner);
        for (side, lamp) in [(-1.0, [1.0, 0.03, 0.02]), (1.0, [0.03, 1.0, 0.2])] {
            self.light(at_m(-1.2, side * 5.75, 0.0), 0.16, lamp, night);
            if lit {
                let nozzle_m = at_m(-7.3, side * 0.5, 0.05);
                let flicker = 0.9 + 0.2 * scatter(self.time_s + side);
                for (length_m, radius_m, colour) in [(4.5, 0.5, [0.3, 0.2, 0.45]), (2.2, 0.4, FIRE)]
                {
                    let half_length_m =
                        body.attitude * Vec3::x() * (-0.5 * length_m * flicker * scale);
                    let form = Form::Streak { half_length_m, radius_m };
                    self.sprites.push(Sprite::flame(
                        nozzle_m + half_length_m * 0.7,
                        form,
                        colour,
                        0.6,
                    ));
                }
                self.light(nozzle_m, 0.42, FIRE, 0.9);
            }
        }
    }

    fn plume(&mut self, plume: &PlumeFrame) {
        const PUFFS: u32 = 22;
        const RISE_S: f64 = 24.0;
        let colour = if plume.mark { WHITE_SMOKE } else { SOOT };
        for index in (0..PUFFS).map(f64::from) {
            let key = index + plume.base_m.x.round();
            let phase = (plume.age_s / RISE_S + index / f64::from(PUFFS)).fract();
            // Puffs are small near the fire, so more of them are needed there.
            let up = phase * (0.35 + 0.65 * phase);
            let radius_m = plume.radius_m * (0.22 + 1.25 * up);
            let wander_m = level_direction(scatter(key) * TAU) * (0.3 * radius_m);
            let centre_m = plume.base_m.lerp(&plume.top_m, up) + wander_m + Vec3::z() * 3.0;
            let opacity = (1.0 - up * up) * (phase * 15.0).min(0.9);
            self.sprites.push(Sprite::matter(centre_m, puff(radius_m, key), colour, opacity));
        }
        for index in (0..if plume.mark { 0 } else { 4 }).map(f64::from) {
            let age = (self.time_s * 1.3 + index / 4.0).fract();
            let centre_m = plume.base_m + Vec3::z() * (1.5 + 4.0 * age);
            let form = puff(3.2 - 1.5 * age, index);
            self.sprites.push(Sprite::flame(centre_m, form, FIRE, 1.0 - age * age));
        }
    }

    fn flash(&mut self, flash: &Flash) {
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
        for index in (0..12).map(f64::from) {
            let key = index + at_m.x;
            let out = level_direction(index * 2.4);
            let way = out * (0.6 * scatter(key)) + Vec3::z() * (0.25 + scatter(-key));
            let centre_m = at_m + (way * swell + Vec3::z() * (0.2 * age_s)) * radius_m * 0.9;
            let size_m = radius_m * (0.15 + 0.4 * swell);
            let smoke = puff(size_m * (1.0 + 0.2 * age_s), key);
            self.sprites.push(Sprite::matter(centre_m, smoke, SOOT, (age_s * 2.0).min(fade)));
            let burning = 1.6 - age_s / (0.4 + 0.6 * scatter(key + 0.5));
            let colour = if age_s < 0.15 { WHITE_HOT } else { FIRE };
            self.sprites.push(Sprite::flame(centre_m, puff(size_m * 0.85, -key), colour, burning));
            let skirt_m = at_m + (out * (1.3 * swell + 0.15 * age_s) + Vec3::z() * 0.2) * radius_m;
            self.sprites.push(Sprite::matter(skirt_m, puff(size_m, key), DUST, 0.6 * fade));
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
