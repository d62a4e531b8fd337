//! The inside of the jet, about the pilot's eye. Its dials are scenery: `displays` has the real ones.

use super::{Design, SIDES};
use crate::render::mesh::{Builder, Material};

const FRAME: Material = Material::matte([0.15, 0.155, 0.165]);
const COAMING: Material = Material::matte([0.095, 0.095, 0.1]);
const PANEL: Material = Material::matte([0.2, 0.21, 0.225]);
const KEY: Material = Material::matte([0.34, 0.35, 0.36]);
const SCREEN: Material = Material::matte([0.025, 0.06, 0.04]);
const MIRROR: Material = Material::glass([0.3, 0.38, 0.48]);
/// The face of the instrument panel.
const PANEL_M: f64 = 0.7;

pub fn cockpit() -> Design {
    let mut design = Design::new([3.0, 1.0, 1.5]);
    let body = &mut design.body;
    bow(body, 0.45, 0.475, 0.27, 0.014);
    bow(body, -0.75, 0.44, 0.16, 0.03);
    up_front_controls(body);
    for side in SIDES {
        side_display(body, side);
        console(body, side);
        let post = [[0.7, -0.262], [0.684, -0.2], [0.692, -0.2], [0.76, -0.262]];
        body.slab(FRAME, &post, [side * 0.124, side * 0.128]);
        let mirror = |x_m| {
            [[0.25, 0.19], [0.335, 0.11], [0.315, 0.088], [0.23, 0.168]]
                .map(|[y_m, z_m]| [x_m, side * y_m, z_m])
        };
        body.faceted(MIRROR, &[mirror(0.425), mirror(0.43)]);
    }
    glare_shield(body);
    body.block(COAMING, [-0.45, -0.28], [-0.15, 0.15], [-0.9, 0.1]);
    body.block(PANEL, [-1.7, -0.45], [-0.42, 0.42], [-0.6, -0.3]);
    body.block(COAMING, [-0.45, 0.8], [-0.45, 0.45], [-0.6, -0.49]);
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
    const RIM_M: [[f64; 2]; 6] = [
        [0.44, -0.38],
        [0.425, -0.33],
        [0.39, -0.295],
        [0.33, -0.275],
        [0.22, -0.263],
        [0.1, -0.259],
    ];
    let mirrored = RIM_M.iter().rev().map(|&[y_m, z_m]| [-y_m, z_m]);
    let rim_m: Vec<[f64; 2]> = RIM_M.into_iter().chain(mirrored).collect();
    let lip = |&[y_m, z_m]: &[f64; 2]| {
        [(-0.035, -0.004), (-0.025, 0.004), (0.02, 0.0), (-0.025, -0.01)]
            .map(|(ahead_m, up_m)| [PANEL_M + ahead_m, y_m, z_m + up_m])
    };
    body.rounded(COAMING, &rim_m.iter().map(lip).collect::<Vec<_>>());
    let hood = |x_m, width: f64, drop_m: f64| {
        let outline = rim_m.iter().chain(&[[-0.44, -0.6], [0.44, -0.6]]);
        outline.map(|[y_m, z_m]| [x_m, y_m * width, z_m - drop_m]).collect::<Vec<_>>()
    };
    body.faceted(PANEL, &[hood(PANEL_M, 1.0, 0.004), hood(PANEL_M + 0.01, 1.0, 0.004)]);
    body.faceted(COAMING, &[hood(PANEL_M + 0.01, 1.0, 0.002), hood(1.6, 0.6, 0.38)]);
}

/// Stands out from the panel by `proud_m`.
fn fitting(body: &mut Builder, material: Material, proud_m: f64, y_m: [f64; 2], z_m: [f64; 2]) {
    body.block(material, [PANEL_M - proud_m, PANEL_M], y_m, z_m);
}

/// The keypad under the HUD.
fn up_front_controls(body: &mut Builder) {
    const PROUD_M: f64 = 0.05;
    fitting(body, SCREEN, PROUD_M + 0.001, [0.018, 0.086], [-0.283, -0.268]);
    for row in (0..4).map(f64::from) {
        let z_m = -0.29 - 0.019 * row;
        for y_m in [0.02, 0.043, 0.066] {
            fitting(body, KEY, PROUD_M + 0.004, [y_m, y_m + 0.017], [z_m - 0.014, z_m]);
        }
    }
    for z_m in (0..5).map(|row| -0.268 - 0.0195 * f64::from(row)) {
        body.tube(
            KEY,
            [PANEL_M - PROUD_M - 0.004, -0.006, z_m - 0.007],
            [PANEL_M, -0.006, z_m - 0.007],
            0.006,
        );
        fitting(body, SCREEN, PROUD_M + 0.001, [-0.086, -0.02], [z_m - 0.014, z_m]);
    }
    fitting(body, FRAME, PROUD_M, [-0.1, 0.1], [-0.42, -0.258]);
    body.block(COAMING, [PANEL_M - 0.04, 0.8], [-0.13, 0.13], [-0.266, -0.253]);
}

fn side_display(body: &mut Builder, side: f64) {
    let across_m = |from_m: f64, to_m: f64| [side * from_m, side * to_m];
    for y_m in (0..5).map(|key| 0.155 + 0.029 * f64::from(key)) {
        fitting(body, KEY, 0.016, across_m(y_m, y_m + 0.014), [-0.319, -0.308]);
    }
    for z_m in (0..5).map(|key| -0.335 - 0.028 * f64::from(key)) {
        fitting(body, KEY, 0.016, across_m(0.127, 0.138), [z_m - 0.013, z_m]);
    }
    for y_m in [0.125, 0.155, 0.185] {
        fitting(
            body,
            Material::matte([0.22, 0.15, 0.06]),
            0.004,
            across_m(y_m, y_m + 0.025),
            [-0.296, -0.285],
        );
    }
    fitting(body, SCREEN, 0.013, across_m(0.145, 0.295), [-0.475, -0.326]);
    fitting(body, COAMING, 0.012, across_m(0.12, 0.32), [-0.5, -0.302]);
}

fn console(body: &mut Builder, side: f64) {
    for at in 0..21 {
        let (x_m, y_m) =
            (-0.25 + 0.11 * f64::from(at / 3), side * (0.29 + 0.045 * f64::from(at % 3)));
        body.tube(
            KEY,
            [x_m, y_m, -0.45],
            [x_m, y_m, -0.435],
            if at % 4 == 0 { 0.011 } else { 0.004 },
        );
    }
    body.block(PANEL, [-0.45, 0.7], [side * 0.26, side * 0.42], [-0.6, -0.45]);
    body.block(FRAME, [-1.2, 0.72], [side * 0.42, side * 0.49], [-0.6, -0.37]);
}
