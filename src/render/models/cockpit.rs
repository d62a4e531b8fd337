//! The inside of the jet, about the pilot's eye.

use super::{Design, SIDES};
use crate::render::mesh::{Builder, Material};

const FRAME: Material = Material::matte([0.17, 0.175, 0.185]);
const COAMING: Material = Material::matte([0.13, 0.13, 0.135]);
const CONSOLE: Material = Material::matte([0.24, 0.25, 0.265]);
const MIRROR: Material = Material::glass([0.3, 0.38, 0.48]);

pub fn cockpit() -> Design {
    let mut design = Design::new([3.0, 1.0, 1.5]);
    let body = &mut design.body;
    bow(body, 0.45, 0.475, 0.27, 0.014);
    bow(body, -0.75, 0.44, 0.16, 0.03);
    glare_shield(body);
    body.block(COAMING, [-0.45, -0.28], [-0.15, 0.15], [-0.9, 0.1]);
    body.block(CONSOLE, [-1.7, -0.45], [-0.42, 0.42], [-0.6, -0.3]);
    body.block(COAMING, [-0.45, 0.8], [-0.45, 0.45], [-0.6, -0.47]);
    for side in SIDES {
        body.block(FRAME, [-1.2, 1.1], [side * 0.42, side * 0.49], [-0.6, -0.36]);
        body.block(CONSOLE, [-0.45, 0.7], [side * 0.26, side * 0.42], [-0.6, -0.44]);
        let post = [[0.7, -0.26], [0.675, -0.17], [0.69, -0.17], [0.77, -0.26]];
        body.slab(COAMING, &post, [side * 0.172, side * 0.176]);
        let mirror = |x_m| {
            [[0.25, 0.19], [0.335, 0.11], [0.315, 0.088], [0.23, 0.168]]
                .map(|[y_m, z_m]| [x_m, side * y_m, z_m])
        };
        body.faceted(MIRROR, &[mirror(0.425), mirror(0.43)]);
    }
    design
}

/// An arch of the canopy's frame, from sill to sill.
fn bow(body: &mut Builder, x_m: f64, half_width_m: f64, top_m: f64, depth_m: f64) {
    const SILL_M: f64 = -0.38;
    let rings: Vec<[[f64; 3]; 4]> = (0..=28)
        .map(|step| {
            let (sin, cos) = (std::f64::consts::PI * f64::from(step) / 28.0).sin_cos();
            [(0.0, 0.0), (0.035, 0.0), (0.035, depth_m), (0.0, depth_m)].map(|(ahead_m, in_m)| {
                let z_m = SILL_M + (top_m - SILL_M - in_m) * sin.max(0.0).powf(0.8);
                [x_m + ahead_m, (half_width_m - in_m) * cos, z_m]
            })
        })
        .collect();
    body.faceted(FRAME, &rings);
}

fn glare_shield(body: &mut Builder) {
    let hood = |x_m, width: f64, drop_m: f64| {
        let half = [[0.44, -0.6], [0.44, -0.36], [0.37, -0.285], [0.2, -0.252]];
        let mirrored = half.iter().rev().map(|&[y_m, z_m]| [-y_m, z_m]);
        let outline = half.iter().copied().chain(mirrored);
        outline.map(|[y_m, z_m]| [x_m, y_m * width, z_m - drop_m]).collect::<Vec<_>>()
    };
    body.faceted(COAMING, &[hood(0.7, 1.0, 0.0), hood(0.8, 1.0, 0.012), hood(1.6, 0.6, 0.26)]);
    body.faceted(CONSOLE, &[hood(0.695, 0.96, 0.016), hood(0.7, 0.96, 0.016)]);
    body.block(FRAME, [0.68, 0.85], [-0.18, 0.18], [-0.3, -0.248]);
}
