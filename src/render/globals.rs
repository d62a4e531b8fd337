//! What every shader knows about the picture being taken. `shaders/common.wgsl` mirrors it.

use nalgebra::Vector3;

use super::frustum::Frustum;
use super::land::Extent;
use super::{Band, Shot};
use crate::geo::Vec3;
use crate::scene::{Scene, Site};

/// Optical depth at the meteorological visibility, eased from 3.9 because a screen shows less
/// contrast than the eye can find.
const DEPTH_AT_VISIBILITY: f64 = 1.7;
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
}

impl Globals {
    pub fn new(site: &Site, land: Extent, scene: &Scene, shot: &Shot, frustum: &Frustum) -> Self {
        let camera = &shot.camera;
        let axis = |body: Vec3| (camera.attitude * body).cast::<f32>().into();
        let (penetration, black_hot) = match shot.band {
            Band::Visible => (1.0, false),
            Band::Infrared(imager) => (imager.haze_penetration, imager.black_hot),
        };
        let eye_m = camera.position_m;
        let cloud = site.weather.cloud;
        let overcast = cloud.is_some_and(|layer| eye_m.z < layer.top_m);
        let in_cloud = overcast && cloud.is_some_and(|layer| eye_m.z > layer.base_m);
        let mut sky = scene.sky;
        if overcast {
            sky.ambient = sky.ambient * 0.7 + sky.light * 0.35;
            sky.light *= 0.12;
            sky.horizon = sky.horizon.map(|channel| 0.2 * channel + 0.6 * sky.horizon.mean());
            sky.zenith = sky.horizon;
        }
        Self {
            right: axis(Vec3::y()),
            focal_x: (camera.focal_length() / frustum.aspect) as f32,
            up: axis(-Vec3::z()),
            focal_y: camera.focal_length() as f32,
            forward: axis(Vec3::x()),
            focal_px: frustum.focal_px as f32,
            eye_m: eye_m.cast().into(),
            time_s: scene.time_s as f32,
            light_direction: sky.light_direction.cast().into(),
            daylight: sky.daylight,
            light: sky.light.into(),
            haze_per_m: (DEPTH_AT_VISIBILITY / site.weather.visibility_m / penetration) as f32,
            ambient: sky.ambient.into(),
            haze_height_m: site.haze_scale_height_m as f32,
            zenith: sky.zenith.into(),
            cloud_m: cloud.map_or(0.0, |layer| if overcast { layer.base_m } else { layer.top_m })
                as f32,
            horizon: sky.horizon.into(),
            black_hot: f32::from(black_hot),
            land_corner_m: land.corner_m.cast().into(),
            land_size_m: land.size_m as f32,
            fog_per_m: if in_cloud {
                (DEPTH_AT_VISIBILITY / VISIBILITY_IN_CLOUD_M) as f32
            } else {
                0.0
            },
        }
    }

    /// Towards the sun, and as long as its share of all the light. The look of relief follows it.
    pub fn sunshine(&self) -> Vector3<f32> {
        let [direct, ambient] = [self.light, self.ambient].map(|light| light.iter().sum::<f32>());
        Vector3::from(self.light_direction) * direct / (direct + ambient)
    }
}
