//! A broken layer as sprites, one for each lump that the sensors know.

use super::frustum::Frustum;
use super::noise::hash;
use crate::geo::{Vec3, level_direction};
use crate::scene::{Form, Sprite};
use crate::seat::{CloudLayer, Lump, Weather};

/// In cells of the layer. Beyond it, clouds are lost in the haze.
const REACH: f64 = 40.0;
/// A lump whose radius spans more pixels than this has smaller heaps on it.
const HEAPED_FROM_PX: f64 = 22.0;

pub fn sprites(weather: &Weather, time_s: f64, frustum: &Frustum, heaps: u32) -> Vec<Sprite> {
    let Some(CloudLayer { base_m, top_m, gaps: Some(gaps) }) = weather.cloud else {
        return Vec::new();
    };
    let (eye_m, reach_m) = (frustum.eye_m, REACH * gaps.cell_m);
    // Only the cone that the picture takes in.
    let far_m = eye_m + frustum.forward * reach_m;
    let aside_m = (frustum.spread * reach_m).min(reach_m);
    let ends_m = [eye_m.xy(), if aside_m < reach_m { far_m.xy() } else { eye_m.xy() }];
    let lumps = weather.lumps_along(ends_m, aside_m, time_s);
    let mut sprites = Vec::new();
    for Lump { centre_m, radii_m } in
        lumps.filter(|it| frustum.sees_ball(it.centre_m, it.radii_m.max()))
    {
        let luck = |salt| hash((radii_m.x * 100.0) as i32, (radii_m.z * 100.0) as i32, salt);
        let opacity = 4.0 * (1.0 - (centre_m - eye_m).norm() / reach_m);
        let radius_px = radii_m.x * frustum.pixels_per_m(centre_m);
        // Far off, a cloud's tower stands for all of it.
        if heaps == 0 && radius_px < HEAPED_FROM_PX / 2.0 && radii_m.x < 0.3 * gaps.cell_m {
            continue;
        }
        let mut add = |centre_m, radii_m, grain| {
            let billow = Sprite::matter(
                centre_m,
                Form::Billow { radii_m, layer_m: [base_m, top_m], grain },
                [0.74; 3],
                opacity,
            );
            sprites.push(Sprite { heat: 0.01, ..billow });
        };
        add(centre_m, radii_m, luck(0));
        for heap in (1..=heaps).filter(|_| radius_px > HEAPED_FROM_PX) {
            let up = f64::from(heap) / f64::from(heaps + 1);
            let out = level_direction(2.4 * f64::from(heap) + 6.0 * f64::from(luck(1)))
                * (1.0 - up * up).sqrt();
            let size = 0.3 + 0.14 * f64::from(luck(heap + 1));
            let offset_m = (out + Vec3::z() * up).component_mul(&radii_m) * (1.04 - size);
            add(centre_m + offset_m, radii_m * size, luck(heap + 20));
        }
    }
    sprites
}
