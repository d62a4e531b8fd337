//! What every shader knows about the picture being taken. `shaders/common.wgsl` mirrors it.

use nalgebra::Vector3;

use super::frustum::Frustum;
use super::land::Extent;
use super::lighting::{DEPTH_AT_VISIBILITY, Light};
use super::{Band, Shot};
use crate::geo::{Vec2, Vec3};
use crate::scene::{Colour, Scene, Site};

const VISIBILITY_IN_CLOUD_M: f64 = 60.0;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Globals {
    right: [f32; 3],
    focal_x: f32,
    up: [f32; 3],
    focal_y: f32,
    forward: [f32; 3],
    focal_px: f32,
    eye_m: [f32; 3],
    time_s: f32,
    light_direction: [f32; 3],
    daylight: f32,
    light: [f32; 3],
    haze_per_m: f32,
    ambient: [f32; 3],
    haze_height_m: f32,
    zenith: [f32; 3],
    cloud_m: f32,
    horizon: [f32; 3],
    black_hot: f32,
    land_corner_m: [f32; 2],
    land_size_m: f32,
    fog_per_m: f32,
    sunward: [f32; 2],
    surveyed_half_m: [f32; 2],
    /// 1 where the sky's table is hidden, under a deck or in cloud.
    overcast: [f32; 4],
    /// From an offset from the eye to each shadow map, nearer first.
    pub cascades: [[[f32; 4]; 3]; 2],
}

impl Globals {
    pub fn new(
        site: &Site,
        land: Extent,
        (scene, mut light): (&Scene, Light),
        shot: &Shot,
        frustum: &Frustum,
    ) -> Self {
        let camera = &shot.camera;
        let axis = |body: Vec3| (camera.attitude * body).cast::<f32>().into();
        let (penetration, black_hot) = match shot.band {
            Band::Visible | Band::Intensified => (1.0, false),
            Band::Infrared(imager) => (imager.haze_penetration, imager.black_hot),
        };
        let eye_m = camera.position_m;
        let deck = site.weather.cloud.filter(|layer| layer.gaps.is_none());
        let is_under_deck = deck.is_some_and(|layer| eye_m.z < layer.top_m);
        let in_cloud = site.weather.cloud_path_m(eye_m, eye_m + Vec3::x(), scene.time_s) > 0.0;
        if is_under_deck || in_cloud {
            light.ambient = light.ambient * 0.7 + light.direct * 0.35;
            light.direct *= 0.12;
            light.horizon = light.horizon * 0.2 + Colour::repeat(0.6 * light.horizon.mean());
            light.zenith = light.horizon;
        }
        let sunward = scene.sky.sun_direction.xy().try_normalize(1e-9).unwrap_or_else(Vec2::x);
        Self {
            right: axis(Vec3::y()),
            focal_x: (camera.focal_length() / frustum.aspect) as f32,
            up: axis(-Vec3::z()),
            focal_y: camera.focal_length() as f32,
            forward: axis(Vec3::x()),
            focal_px: frustum.focal_px as f32,
            eye_m: eye_m.cast().into(),
            time_s: scene.time_s as f32,
            light_direction: scene.sky.light_direction().cast().into(),
            daylight: scene.sky.daylight,
            light: light.direct.into(),
            haze_per_m: (DEPTH_AT_VISIBILITY / site.weather.visibility_m / penetration) as f32,
            ambient: light.ambient.into(),
            haze_height_m: site.haze_scale_height_m as f32,
            zenith: light.zenith.into(),
            cloud_m: deck.map_or(0.0, |it| if is_under_deck { it.base_m } else { it.top_m }) as f32,
            horizon: light.horizon.into(),
            black_hot: f32::from(black_hot),
            land_corner_m: land.corner_m.cast().into(),
            land_size_m: land.size_m as f32,
            fog_per_m: f32::from(in_cloud) * (DEPTH_AT_VISIBILITY / VISIBILITY_IN_CLOUD_M) as f32,
            sunward: sunward.cast().into(),
            surveyed_half_m: land.surveyed_half_m.cast().into(),
            overcast: [f32::from(is_under_deck || in_cloud); 4],
            cascades: Default::default(),
        }
    }

    /// Towards the sun, and as long as its share of all the light. The look of relief follows it.
    pub fn sunshine(&self) -> Vector3<f32> {
        let [direct, ambient] = [self.light, self.ambient].map(|light| light.iter().sum::<f32>());
        Vector3::from(self.light_direction) * direct / (direct + ambient)
    }
}
