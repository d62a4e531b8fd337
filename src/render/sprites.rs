//! Turns a scene's sprites into quads, furthest first.

use super::frustum::Frustum;
use super::{Band, Shot};
use crate::geo::Vec3;
use crate::scene::{Form, Sprite};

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
}

impl SpriteVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2];
}

pub fn vertices(sprites: &[Sprite], shot: &Shot, frustum: &Frustum) -> Vec<SpriteVertex> {
    let mut quads: Vec<_> = sprites.iter().filter_map(|one| quad(one, shot, frustum)).collect();
    quads.sort_by(|near, far| far.0.total_cmp(&near.0));
    quads.into_iter().flat_map(|(_, vertices)| vertices).collect()
}

/// With the distance to sort it by.
fn quad(sprite: &Sprite, shot: &Shot, frustum: &Frustum) -> Option<(f64, [SpriteVertex; 6])> {
    let (across_m, up_m, strength) = span(sprite, shot, frustum);
    let thinning = match shot.band {
        Band::Infrared(imager) if sprite.heat == 0.0 => imager.smoke_opacity,
        Band::Visible | Band::Infrared(_) => 1.0,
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
        // Drawn at its near side, a ball is not cut by the ground that it rests on.
        Form::Puff { .. } | Form::Glow { .. } | Form::Speck { .. } => {
            (offset_m.norm(), frustum.nearer(12.0) * (1.0 - reach_m / offset_m.norm()).max(0.5))
        }
    };
    let (grain, ragged) = match sprite.form {
        Form::Puff { grain, .. } => (grain, 1.0),
        Form::Glow { .. } | Form::Speck { .. } | Form::Streak { .. } | Form::Stain { .. } => {
            (0.0, 0.0)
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
            let gain = if shot.is_infrared() { 5.0 } else { 2.0 };
            facing(smallest_m, (size * gain - 0.15).min(2.0 - size).clamp(0.0, 1.0))
        }
        Form::Streak { half_length_m, radius_m } => {
            let aside = half_length_m.cross(&(sprite.centre_m - frustum.eye_m)).try_normalize(1e-9);
            (aside.unwrap_or_default() * radius_m.max(smallest_m), half_length_m, 1.0)
        }
        Form::Stain { along_m, across_m } => {
            (across_m, along_m, f64::from(along_m.norm() > smallest_m))
        }
    }
}
