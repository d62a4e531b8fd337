//! Turns a scene's sprites into quads, furthest first.

use super::frustum::Frustum;
use super::{Band, Shot};
use crate::geo::Vec3;
use crate::scene::{Form, LaserFrame, Sprite};

/// Anything thinner flickers as it crosses pixels.
const SMALLEST_RADIUS_PX: f64 = 1.5;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct SpriteVertex {
    offset_m: [f32; 3],
    /// Across and up the quad from -1 to 1; which patch of noise; how ragged its edge is.
    place: [f32; 4],
    colour: [f32; 3],
    opacity: f32,
    shines: f32,
    heat: f32,
    /// Towards the light: across the quad, up it and out of it. The fourth is 1 for cloud.
    light: [f32; 4],
    /// For cloud, how far up its layer the middle is, and what it gains across, up and out.
    height: [f32; 4],
}

impl SpriteVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2, 4 => Float32x4, 5 => Float32x4];
}

/// A beam in short lengths, so that each is as wide as its distance calls for, and its spot.
pub fn pointer(laser: &LaserFrame) -> impl Iterator<Item = Sprite> {
    const LENGTHS: u32 = 40;
    let step_m = (laser.spot_m - laser.from_m) / f64::from(LENGTHS);
    let beam = (1..LENGTHS).map(move |at| {
        let form = Form::Streak { half_length_m: step_m, radius_m: 0.12 };
        Sprite::flame(laser.from_m + step_m * f64::from(at), form, [0.02; 3], 0.5)
    });
    beam.chain([Sprite::flame(laser.spot_m, Form::Glow { radius_m: 9.0 }, [0.3; 3], 1.0)])
}

pub fn vertices<'a>(
    sprites: impl Iterator<Item = &'a Sprite>,
    light: Vec3,
    shot: &Shot,
    frustum: &Frustum,
) -> Vec<SpriteVertex> {
    let mut quads: Vec<_> = sprites.filter_map(|one| quad(one, light, shot, frustum)).collect();
    quads.sort_by(|near, far| far.0.total_cmp(&near.0));
    quads.into_iter().flat_map(|(_, vertices)| vertices).collect()
}

/// With the distance to sort it by.
fn quad(
    sprite: &Sprite,
    light: Vec3,
    shot: &Shot,
    frustum: &Frustum,
) -> Option<(f64, [SpriteVertex; 6])> {
    let (across_m, up_m, strength) = span(sprite, shot, frustum);
    let thinning = match shot.band {
        Band::Infrared(imager) if sprite.heat == 0.0 => imager.smoke_opacity,
        Band::Visible | Band::Intensified | Band::Infrared(_) => 1.0,
    };
    let opacity = sprite.opacity * (strength * thinning) as f32;
    let reach_m = across_m.norm().max(up_m.norm());
    if opacity < 0.01 || !frustum.sees_ball(sprite.centre_m, reach_m) {
        return None;
    }
    let offset_m = sprite.centre_m - frustum.eye_m;
    let (order_m, nearer) = match sprite.form {
        Form::Stain { .. } => (f64::MAX, frustum.nearer(10.0)),
        Form::Streak { .. } => (offset_m.norm(), frustum.nearer(12.0)),
        Form::Billow { radii_m, .. } => {
            let away = offset_m.component_div(&radii_m).norm();
            (offset_m.norm(), (1.0 - 0.6 / away).max(0.1))
        }
        // Drawn at its near side, a ball is not cut by the ground that it rests on.
        Form::Puff { .. } | Form::Glow { .. } | Form::Speck { .. } => {
            // Fire is put ahead of its own smoke.
            let order_m = offset_m.norm() - reach_m * if sprite.shines { 2.0 } else { 1.0 };
            (order_m, frustum.nearer(12.0) * (1.0 - reach_m / offset_m.norm()).max(0.5))
        }
    };
    let (grain, ragged) = match sprite.form {
        Form::Puff { grain, .. } | Form::Billow { grain, .. } => (grain, 1.0),
        Form::Stain { grain, .. } => (grain.unwrap_or(0.0), f32::from(grain.is_some())),
        Form::Glow { .. } | Form::Speck { .. } | Form::Streak { .. } => (0.0, 0.0),
    };
    let facing = [across_m, up_m, -offset_m]
        .map(|way| way.try_normalize(1e-9).map_or(0.0, |it| it.dot(&light) as f32));
    let height = match sprite.form {
        Form::Billow { radii_m, layer_m: [base_m, top_m], .. } => {
            let out_m = -offset_m.component_div(&radii_m).normalize().z * radii_m.z;
            [sprite.centre_m.z - base_m, across_m.z, up_m.z, out_m]
                .map(|it| (it / (top_m - base_m)) as f32)
        }
        Form::Puff { .. }
        | Form::Glow { .. }
        | Form::Speck { .. }
        | Form::Streak { .. }
        | Form::Stain { .. } => [1.0, 0.0, 0.0, 0.0],
    };
    let light = match sprite.form {
        Form::Puff { .. } => [facing[0], facing[1], facing[2], 0.0],
        Form::Billow { .. } => [facing[0], facing[1], facing[2], 1.0],
        Form::Glow { .. } | Form::Speck { .. } | Form::Streak { .. } | Form::Stain { .. } => {
            [0.0; 4]
        }
    };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let vertices = corners.map(|(right, up): (f64, f64)| SpriteVertex {
        offset_m: ((offset_m + across_m * right + up_m * up) * nearer).cast().into(),
        place: [right as f32, up as f32, grain, ragged],
        colour: sprite.colour.into(),
        opacity,
        shines: f32::from(sprite.shines),
        heat: sprite.heat,
        light,
        height,
    });
    Some((order_m, vertices))
}

/// The quad's two half-sides, and how much of the sprite's opacity it keeps.
fn span(sprite: &Sprite, shot: &Shot, frustum: &Frustum) -> (Vec3, Vec3, f64) {
    let smallest_m = SMALLEST_RADIUS_PX / frustum.pixels_per_m(sprite.centre_m);
    let attitude = shot.camera.attitude;
    let facing = |radius_m: f64, strength| {
        (attitude * Vec3::y() * radius_m, attitude * Vec3::z() * -radius_m, strength)
    };
    match sprite.form {
        Form::Puff { radius_m, .. } => {
            // Smoke that the eye is passing through thins out, and is cheap to draw.
            let away = (sprite.centre_m - frustum.eye_m).norm() / radius_m;
            facing(radius_m, (away / 2.0 - 1.0).clamp(0.0, 1.0))
        }
        Form::Glow { radius_m } => facing(radius_m.max(smallest_m), 1.0),
        Form::Speck { radius_m } => {
            let size = radius_m / smallest_m;
            // Something hot blooms until it is large enough to have a shape.
            let (gain, until) = if shot.is_infrared() { (5.0, 3.0) } else { (2.0, 2.0) };
            let bloom = if shot.is_infrared() { (0.8 + size).min(2.0) } else { 1.0 };
            facing(smallest_m * bloom, (size * gain - 0.15).min(until - size).clamp(0.0, 1.0))
        }
        Form::Streak { half_length_m, radius_m } => {
            let aside = half_length_m.cross(&(sprite.centre_m - frustum.eye_m)).try_normalize(1e-9);
            (aside.unwrap_or_default() * radius_m.max(smallest_m), half_length_m, 1.0)
        }
        Form::Billow { radii_m, .. } => {
            // Where it is a ball, its outline is a circle that grows as the eye comes near.
            const FRINGE: f64 = 1.25;
            let way = (sprite.centre_m - frustum.eye_m).component_div(&radii_m);
            let radius = FRINGE / (1.0 - 1.0 / way.norm_squared()).max(0.1).sqrt();
            let across = way.cross(&Vec3::z()).try_normalize(1e-9).unwrap_or_else(Vec3::x);
            let [across_m, up_m] = [across, across.cross(&way.normalize())]
                .map(|it| it.component_mul(&radii_m) * radius);
            (across_m, up_m, (20.0 * (way.norm() - 0.97)).clamp(0.0, 1.0))
        }
        Form::Stain { along_m, across_m, .. } => {
            (across_m, along_m, f64::from(along_m.norm() > smallest_m))
        }
    }
}
