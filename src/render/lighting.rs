//! The light of one hour at one height, exposed as an eye would adapt to it.

use super::air::{Air, upward};
use super::{Gpu, Image};
use crate::scene::{Colour, Site, Sky};

/// Optical depth at the meteorological visibility, eased from 3.9 because a screen shows less
/// contrast than the eye can find.
pub const DEPTH_AT_VISIBILITY: f64 = 1.7;
/// The tables take thicker haze than this to be this. Fog would leave them black.
const LEAST_VISIBILITY_M: f64 = 6000.0;
/// `shaders/common.wgsl` reads the sky's table as this many texels each way, holding the square
/// root of a share of this much light.
const SIDE: usize = 48;
const BRIGHTEST: f32 = 1.6;
const NOON_SUN: f32 = 1.55;
/// Against the sunlit ground. Truly it is pi, but a screen makes that look dull.
const SKY_GAIN: f32 = 7.5;
/// The eye makes up this power of what the light has lost since noon.
const ADAPTATION: f32 = 0.68;
const MOON: Colour = Colour::new(0.034, 0.046, 0.085);
const STARLIGHT: Colour = Colour::new(0.01, 0.014, 0.03);
const NIGHT_ZENITH: Colour = Colour::new(0.0008, 0.0013, 0.004);
const NIGHT_HORIZON: Colour = Colour::new(0.007, 0.01, 0.021);

#[derive(Clone, Copy, Default)]
pub struct Light {
    pub direct: Colour,
    pub ambient: Colour,
    pub zenith: Colour,
    pub horizon: Colour,
}

pub struct Lighting {
    air: Air,
    /// The sky, by how far a direction is towards the sun and by how far it is up.
    pub table: wgpu::TextureView,
    /// The steps of the sun's elevation and of the eye's height that these are for.
    worked_for: Option<[i32; 2]>,
    light: Light,
}

impl Lighting {
    pub fn new(gpu: &Gpu, site: &Site) -> Self {
        let haze_per_m = DEPTH_AT_VISIBILITY / site.weather.visibility_m.max(LEAST_VISIBILITY_M);
        let air = Air::new(
            haze_per_m as f32 * 1000.0,
            (site.haze_scale_height_m as f32 / 1000.0).clamp(0.1, 3.0),
        );
        let table = Image::from_fn(SIDE, |_, _| [0.0; 4]).upload(gpu);
        Self { air, table, worked_for: None, light: Light::default() }
    }

    pub fn at(&mut self, gpu: &Gpu, sky: &Sky, height_m: f64) -> Light {
        const STEPS: [f64; 2] = [0.002, 150.0];
        let steps = [sky.sun_direction.z / STEPS[0], height_m.clamp(0.0, 20_000.0) / STEPS[1]];
        let steps = steps.map(|it| it.round() as i32);
        if self.worked_for.replace(steps) != Some(steps) {
            let [sine, height_m] = [0, 1].map(|it| f64::from(steps[it]) * STEPS[it]);
            let sky = Sky { sun_direction: sky.sun_direction.xy().push(sine), ..*sky };
            self.work_out(gpu, &sky, height_m as f32 / 1000.0 + 0.05);
        }
        self.light
    }

    fn work_out(&mut self, gpu: &Gpu, sky: &Sky, height_km: f32) {
        const LAND_KM: f32 = 0.6;
        const WAYS: u16 = 24;
        let sun = upward(sky.sun_direction.z as f32, 0.0);
        let ways = (0..WAYS)
            .map(f32::from)
            .map(|at| upward(((at + 0.5) / f32::from(WAYS)).sqrt(), 2.4 * at));
        let ambient = ways.map(|way| self.air.sky(LAND_KM, way, sun)).sum::<Colour>()
            * (SKY_GAIN / f32::from(WAYS));
        let direct = self.air.sunlight(LAND_KM, sun.z);
        let level = ambient.mean() + direct.mean() * (0.25 + 0.75 * sun.z.max(0.0));
        let exposure = NOON_SUN * level.clamp(0.004, 1.0).powf(-ADAPTATION);
        let night = 1.0 - sky.daylight;
        let seen = |towards: f32, up: f32| {
            let level = (1.0 - up * up).sqrt().max(1e-3);
            let way = upward(up, (towards / level).clamp(-1.0, 1.0).acos());
            let day = self.air.sky(height_km, way, sun) * (SKY_GAIN * exposure);
            day / (1.0 + 0.72 * day.max()) + NIGHT_HORIZON.lerp(&NIGHT_ZENITH, up.sqrt()) * night
        };
        let table = Image::from_fn(SIDE, |x, y| {
            let [round, up] = [x, y].map(|at| (at as f32 / (SIDE - 1) as f32).powi(2));
            (seen(1.0 - 2.0 * round, up) / BRIGHTEST).map(f32::sqrt).push(1.0).into()
        });
        table.write(gpu, &self.table);
        // Light off the ground takes some of the blue out of the shade.
        let ambient = ambient.lerp(&Colour::repeat(ambient.mean()), 0.45) * (0.8 * exposure);
        self.light = Light {
            direct: direct * exposure + MOON * sky.moonlight(),
            ambient: ambient + STARLIGHT * night,
            zenith: seen(0.0, 0.7),
            horizon: seen(0.0, 0.01),
        };
    }
}
