//! Where cast shadows are worked out: a fine square about the body that looms largest, and a coarse
//! one over the ground in view. Hills' shadows are painted with the land.

use super::frustum::Frustum;
use super::picture::DEPTH_FORMAT;
use super::{Gpu, Quality, Shot};
use crate::geo::Vec3;
use crate::scene::{Model, Node};
use crate::terrain::Terrain;

/// Towards the light and away from it.
const DEPTH_M: f64 = 3000.0;
/// A body that is smaller than this in the picture gets no square of its own.
const LEAST_BODY_PX: f64 = 14.0;
/// Shadows are not worked out where a pixel spans more ground than this.
const COARSEST_M_PER_PX: f64 = 3.0;

/// One square, seen from the light.
#[derive(Clone, Copy)]
pub struct Cascade {
    /// Right, up and towards the light.
    axes: [Vec3; 3],
    centre_m: Vec3,
    radius_m: f64,
}

/// The two maps side by side, the nearer on the left.
pub fn maps(gpu: &Gpu, side: u32) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("shadows"),
        size: wgpu::Extent3d { width: 2 * side, height: side, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: DEPTH_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn side_px(quality: Quality) -> u32 {
    if quality == Quality::Low { 512 } else { 2048 }
}

/// The near square and the far one. The low preset has only the near.
pub fn cascades<'a>(
    quality: Quality,
    terrain: &Terrain,
    light: Vec3,
    (shot, frustum): (&Shot, &Frustum),
    nodes: impl Iterator<Item = &'a Node>,
) -> [Option<Cascade>; 2] {
    let about = |(centre_m, radius_m)| Cascade::new(light, centre_m, radius_m, side_px(quality));
    let bodies = nodes
        .filter(|node| matches!(node.model, Model::Body(_) | Model::Wreck))
        .filter_map(|node| {
            let length_m = Vec3::from(node.size_m?).max();
            let is_seen = (node.position_m - frustum.eye_m).norm() > 0.6 * length_m + 2.0
                && frustum.sees_ball(node.position_m, length_m);
            let length_px = length_m * frustum.pixels_per_m(node.position_m);
            // The smaller it looks, the more of its neighbours can share the square.
            let radius_m = length_m * (400.0 / length_px).clamp(1.6, 16.0);
            (is_seen && length_px > LEAST_BODY_PX)
                .then_some((length_px, (node.position_m, radius_m)))
        });
    let near = bodies.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| square);
    let far = ground_in_view(terrain, shot, frustum).filter(|_| quality != Quality::Low);
    [near, far].map(|square| square.filter(|_| !shot.is_infrared()).map(about))
}

fn ground_in_view(terrain: &Terrain, shot: &Shot, frustum: &Frustum) -> Option<(Vec3, f64)> {
    const WIDE_FROM_RAD: f64 = 0.4;
    let (eye_m, ahead, field_rad) = (frustum.eye_m, shot.camera.forward(), shot.camera.field_rad);
    let reach_m = COARSEST_M_PER_PX * frustum.focal_px;
    if field_rad < WIDE_FROM_RAD {
        let hit_m = terrain.first_hit(eye_m, eye_m + ahead * reach_m)?;
        return Some((hit_m, (2.5 * field_rad * (hit_m - eye_m).norm()).max(150.0)));
    }
    let above_m = eye_m.z - terrain.height_m(eye_m.xy());
    let radius_m = (300.0 + 4.0 * above_m).min(3000.0);
    (above_m < reach_m)
        .then(|| (terrain.on_ground(eye_m.xy() + ahead.xy() * 0.75 * radius_m), radius_m))
}

impl Cascade {
    /// Its size and its place move in steps, so that edges do not crawl.
    fn new(light: Vec3, centre_m: Vec3, radius_m: f64, side_px: u32) -> Self {
        let right = light.cross(&Vec3::z()).try_normalize(1e-6).unwrap_or_else(Vec3::x);
        let axes = [right, right.cross(&light), light];
        let radius_m = ((2.0 * radius_m.log2()).ceil() / 2.0).exp2();
        let texel_m = 2.0 * radius_m / f64::from(side_px);
        let snapped = axes.map(|axis| axis * (axis.dot(&centre_m) / texel_m).round() * texel_m);
        Self { axes, centre_m: snapped.iter().sum(), radius_m }
    }

    pub fn touches(&self, centre_m: Vec3, radius_m: f64) -> bool {
        let off_m = self.axes.map(|axis| axis.dot(&(centre_m - self.centre_m)).abs() - radius_m);
        off_m[0].max(off_m[1]) < self.radius_m && off_m[2] < DEPTH_M
    }

    /// From an offset from the eye to -1..1 across the square, and 0..1 towards the light.
    /// With no square, everything falls outside it.
    pub fn rows(cascade: Option<Self>, eye_m: Vec3) -> [[f32; 4]; 3] {
        let Some(Self { axes, centre_m, radius_m }) = cascade else {
            return [[0.0, 0.0, 0.0, 9.0]; 3];
        };
        [(0, radius_m, 0.0), (1, radius_m, 0.0), (2, 2.0 * DEPTH_M, 0.5)].map(
            |(axis, scale_m, middle)| {
                let row = axes[axis] / scale_m;
                row.push(middle + row.dot(&(eye_m - centre_m))).cast().into()
            },
        )
    }
}
