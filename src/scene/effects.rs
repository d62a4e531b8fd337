//! Smoke, fire, dust and lamps. Each is a function of the frame alone, so a picture
//! can be taken at any instant of a recording.

use std::f64::consts::TAU;

use super::bodies::{is_down, is_sunk};
use super::sprite::{DUST, FIRE, SOOT, WHITE_HOT, WHITE_SMOKE, puff, scatter};
use super::{Form, Shape, Site, Sky, Sprite};
use crate::geo::{Vec3, level_direction};
use crate::seat::{Class, Status};
use crate::sim::{BodyFrame, Frame, MunitionKind, PlumeFrame};

pub fn sprites(site: &Site, sky: &Sky, frame: &Frame) -> Vec<Sprite> {
    let mut effects = Effects { site, sky, time_s: frame.time_s, sprites: Vec::new() };
    for body in frame.bodies.iter().filter(|body| !body.passenger && !is_sunk(site, body)) {
        effects.body(body);
    }
    frame.craters.iter().for_each(|crater| effects.crater(crater));
    frame.plumes.iter().for_each(|plume| effects.plume(plume));
    frame.flashes.iter().for_each(|flash| effects.flash(flash));
    for missile in frame.munitions.iter().filter(|one| one.kind == MunitionKind::Missile) {
        effects.trail(missile.position_m, missile.velocity_mps * -1.5, 1.5, WHITE_SMOKE);
        effects.light(missile.position_m, 3.0, WHITE_HOT, 1.0);
    }
    effects.sprites
}

pub(super) struct Effects<'a> {
    pub site: &'a Site,
    sky: &'a Sky,
    pub time_s: f64,
    pub sprites: Vec<Sprite>,
}

impl Effects<'_> {
    pub fn light(&mut self, centre_m: Vec3, radius_m: f64, colour: [f32; 3], opacity: f64) {
        self.sprites.push(Sprite::flame(centre_m, Form::Glow { radius_m }, colour, opacity));
    }

    pub fn trail(&mut self, from_m: Vec3, length_m: Vec3, radius_m: f64, colour: [f32; 3]) {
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
        let ahead = body.attitude * Vec3::x();
        if !flying {
            // It hides the sky from the ground beneath it. Its shadow is the renderer's.
            let form = self.stain(middle_m, ahead, [0.72 * length_m, 0.8 * width_m], None);
            self.sprites.push(Sprite::matter(
                body.position_m + Vec3::z() * 0.05,
                form,
                [0.01; 3],
                0.55,
            ));
        }
        match body.status {
            Status::Destroyed if flying && !is_down(self.site, body) => {
                self.trail(body.position_m, body.velocity_mps * -3.0, width_m / 3.0, SOOT);
                self.sprites.push(Sprite::flame(
                    middle_m,
                    puff(width_m / 2.0, self.time_s),
                    FIRE,
                    0.9,
                ));
            }
            Status::Destroyed => {
                let radii_m =
                    if flying { [2.6 * length_m, 1.3 * length_m] } else { [length_m + 3.0; 2] };
                let form = self.stain(middle_m, ahead, radii_m, Some(body.position_m.x));
                let centre_m = self.site.terrain.on_ground(middle_m.xy()) + Vec3::z() * 0.05;
                self.sprites.push(Sprite::matter(centre_m, form, [0.02; 3], 0.85));
            }
            Status::Damaged if flying => {
                self.trail(body.position_m, body.velocity_mps * -2.0, width_m / 6.0, SOOT);
            }
            Status::Working if body.shape == Shape::House => self.porch_light(body),
            _ if body.class == Class::Vehicle => self.dust(body),
            Status::Working | Status::Damaged => {}
        }
        if body.status != Status::Destroyed && body.aircraft.is_some() {
            self.jet_lights(body);
        }
    }

    /// Lying on the slope at `at_m`. With a key it is ragged.
    pub fn stain(&self, at_m: Vec3, ahead: Vec3, radii_m: [f64; 2], key: Option<f64>) -> Form {
        let up = self.site.terrain.normal(at_m.xy());
        let across = up.cross(&ahead).try_normalize(1e-6).unwrap_or_else(Vec3::x);
        Form::Stain {
            along_m: across.cross(&up) * radii_m[0],
            across_m: across * radii_m[1],
            grain: key.map(|key| scatter(key) as f32),
        }
    }

    fn dust(&mut self, body: &BodyFrame) {
        const PUFFS: u32 = 10;
        const LIFE_S: f64 = 6.0;
        let strength = (body.velocity_mps.norm() / 10.0).min(1.0);
        if strength < 0.1 {
            return;
        }
        let tail_m = body.position_m - body.attitude * Vec3::x() * (body.size_m[0] / 2.0);
        let drift_mps = self.site.weather.wind_mps * 0.3 + Vec3::z() * 0.6 - body.velocity_mps;
        for index in (0..PUFFS).map(f64::from) {
            let age = (self.time_s / LIFE_S + index / f64::from(PUFFS)).fract();
            let centre_m = tail_m + Vec3::z() * 0.8 + drift_mps * (age * LIFE_S);
            let opacity = strength * 0.5 * (1.0 - age) * (age * 8.0).min(1.0);
            self.sprites.push(Sprite::matter(
                centre_m,
                puff(2.0 + 7.0 * age, index),
                DUST,
                opacity,
            ));
        }
    }

    fn porch_light(&mut self, house: &BodyFrame) {
        let at_m = house.position_m + house.attitude * Vec3::new(0.0, 0.65 * house.size_m[1], -3.0);
        let lamp = Sprite::flame(
            at_m,
            Form::Glow { radius_m: 1.6 },
            [1.0, 0.6, 0.25],
            (1.0 - 1.4 * self.sky.daylight).into(),
        );
        self.sprites.push(Sprite { heat: 0.3, ..lamp });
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
}
