//! The strike fighter, about its centre of gravity.

use super::{BLACK, DARK_PAINT, Design, PAINT, SIDES, STEEL, WHITE, aerofoil, section};
use crate::render::mesh::{Builder, Material};
use crate::scene::Joints;

const CANOPY: Material = Material::glass([0.16, 0.2, 0.24]);
const NOZZLE: Material = Material::matte([0.3, 0.27, 0.24]).heat(1.0);
/// The bottom of the tyres, below the centre of gravity.
const STANCE_M: f64 = 1.89;

pub fn hornet() -> Design {
    let mut design = Design::new([17.0, 12.0, 4.5]);
    fuselage(&mut design.body);
    for side in SIDES {
        engine(&mut design.body, side);
        wing(&mut design.body, side);
        fin(&mut design, side);
        surfaces(&mut design, side);
        main_gear(&mut design, side);
        markings(&mut design.body, side);
    }
    let nose_gear = design.hinged([4.6, 0.0, -0.45], [0.0, -1.0, 0.0], stowing);
    nose_gear.tube(WHITE, [4.6, 0.0, -0.4], [4.6, 0.0, 0.28 - STANCE_M], 0.07);
    nose_gear.tube(BLACK, [4.6, -0.22, 0.28 - STANCE_M], [4.6, 0.22, 0.28 - STANCE_M], 0.28);
    let frame = design
        .hinged([0.0; 3], [1.0, 0.0, 0.0], |joints| (!joints.is_seen_from_inside).then_some(0.0));
    for (x_m, width_m, z_m) in [(6.3, 0.4, [0.1, 1.0]), (3.9, 0.39, [0.24, 1.2])] {
        frame.rounded(
            DARK_PAINT,
            &[0.05, -0.05].map(|ahead_m| section(x_m + ahead_m, 0.0, width_m, z_m)),
        );
    }
    let raised = |joints: &Joints| Some(joints.speed_brake);
    let speed_brake = design.hinged([-3.9, 0.0, 0.56], [0.0, 1.0, 0.0], raised);
    speed_brake.block(DARK_PAINT, [-5.7, -3.9], [-0.36, 0.36], [0.52, 0.57]);
    design
}

fn fuselage(body: &mut Builder) {
    let along = |stations: &[(f64, f64, [f64; 2])]| -> Vec<_> {
        stations.iter().map(|&(x_m, width_m, z_m)| section(x_m, 0.0, width_m, z_m)).collect()
    };
    let radome = [(9.7, 0.0, [-0.2; 2]), (9.1, 0.19, [-0.37, 0.02]), (8.0, 0.38, [-0.52, 0.26])];
    body.rounded(DARK_PAINT, &along(&radome));
    let hull = [
        radome[2],
        (6.7, 0.5, [-0.6, 0.5]),
        (5.0, 0.56, [-0.66, 0.58]),
        (3.2, 0.62, [-0.72, 0.72]),
        (1.0, 0.85, [-0.8, 0.72]),
        (-1.5, 1.0, [-0.78, 0.64]),
        (-4.0, 0.95, [-0.6, 0.54]),
        (-6.4, 0.6, [-0.3, 0.36]),
    ];
    body.rounded(PAINT, &along(&hull));
    let spine = [
        (3.7, 0.36, [0.3, 1.12]),
        (2.0, 0.42, [0.3, 1.02]),
        (-1.0, 0.42, [0.3, 0.86]),
        (-3.9, 0.3, [0.3, 0.56]),
    ];
    body.rounded(PAINT, &along(&spine));
    let canopy = [
        (7.05, 0.12, [0.3, 0.46]),
        (6.3, 0.38, [0.1, 0.98]),
        (5.4, 0.45, [0.0, 1.3]),
        (4.5, 0.43, [0.1, 1.3]),
        (3.6, 0.34, [0.3, 1.11]),
    ];
    body.rounded(CANOPY, &along(&canopy));
    let pod = [(0.0, 0.1), (0.08, 0.19), (1.0, 0.17)];
    body.turned(DARK_PAINT, [1.6, 0.0, -0.98], [-0.6, 0.0, -0.98], &pod);
}

/// Roundels, a band on the fin, a number on the nose, and the strips that glow for a wingman.
fn markings(body: &mut Builder, side: f64) {
    const SLATE: Material = Material::matte([0.24, 0.28, 0.36]);
    const STRIP: Material = Material::matte([0.78, 0.78, 0.55]);
    for (material, radius_m, proud_m) in
        [(SLATE, 0.48, 0.0), (WHITE, 0.32, 0.004), (SLATE, 0.16, 0.008)]
    {
        let at_m = |z_m| [-1.05, side * 4.2, z_m];
        body.tube(material, at_m(-0.02 - proud_m), at_m(0.125 + proud_m), radius_m);
    }
    let fin = |x_m, z_m: f64, chord_m| {
        aerofoil([x_m, side * (0.85 + 0.36 * (z_m - 0.4)), z_m], chord_m, [0.0, 0.115, 0.0])
    };
    body.faceted(
        Material::matte([0.72, 0.56, 0.16]),
        &[fin(-3.96, 2.2, 1.61), fin(-4.14, 2.39, 1.46)],
    );
    let flank_m = [side * 0.4, side * 0.53];
    body.block(STRIP, [5.6, 6.5], [side * 0.4, side * 0.535], [-0.16, -0.1]);
    // "01", in strokes.
    for (x_m, z_m) in [
        ([7.3, 7.26], [-0.25, 0.05]),
        ([7.14, 7.1], [-0.25, 0.05]),
        ([7.3, 7.1], [0.01, 0.05]),
        ([7.3, 7.1], [-0.25, -0.21]),
        ([6.98, 6.94], [-0.25, 0.05]),
    ] {
        let x_m = x_m.map(|x_m| if side > 0.0 { x_m } else { 14.24 - x_m });
        body.block(BLACK, x_m, flank_m.map(|y_m| 0.92 * y_m), z_m);
    }
}

fn engine(body: &mut Builder, side: f64) {
    let duct = [
        section(1.7, side * 0.98, 0.3, [-0.72, 0.1]),
        section(0.0, side * 0.9, 0.46, [-0.84, 0.2]),
        section(-3.0, side * 0.66, 0.56, [-0.76, 0.42]),
        section(-6.4, side * 0.5, 0.48, [-0.52, 0.44]),
    ];
    body.rounded(PAINT.heat(0.6), &duct);
    body.rounded(BLACK, &[1.72, 1.6].map(|x_m| section(x_m, side * 0.98, 0.25, [-0.66, 0.04])));
    let nozzle_m = |x_m| [x_m, side * 0.5, -0.04];
    body.turned(NOZZLE, nozzle_m(-6.4), nozzle_m(-7.3), &[(0.0, 0.48), (0.4, 0.46), (1.0, 0.34)]);
    for petal in (0..12).map(f64::from) {
        let (sin, cos) = (std::f64::consts::TAU * petal / 12.0).sin_cos();
        let at_m = |x_m, out_m: f64| [x_m, side * 0.5 + out_m * sin, -0.04 + out_m * cos];
        body.tube(STEEL.heat(1.0), at_m(-6.72, 0.455), at_m(-7.36, 0.32), 0.03);
    }
    body.tube(BLACK.heat(1.0), nozzle_m(-7.2), nozzle_m(-7.32), 0.29);
}

fn wing(body: &mut Builder, side: f64) {
    let rib = |x_m, y_m: f64, chord_m, depth_m| {
        aerofoil([x_m, side * y_m, 0.24 - 0.045 * y_m], chord_m, [0.0, 0.0, depth_m])
    };
    body.faceted(PAINT, &[rib(1.55, 0.9, 3.6, 0.24), rib(-0.85, 5.6, 1.3, 0.08)]);
    let strake = [
        rib(6.3, 0.45, 7.0, 0.2),
        rib(5.0, 0.78, 5.6, 0.17),
        rib(3.4, 1.1, 4.0, 0.14),
        rib(1.3, 1.42, 1.9, 0.1),
    ];
    body.faceted(PAINT, &strake);
    let tip_m = side * 5.75;
    body.block(DARK_PAINT, [-2.5, -0.2], [tip_m - side * 0.17, tip_m], [-0.06, 0.04]);
    let missile = [(0.0, 0.0), (0.06, 0.065), (1.0, 0.065)];
    body.turned(WHITE, [0.5, side * 5.85, -0.02], [-2.5, side * 5.85, -0.02], &missile);
    for (x_m, y_m) in [(0.0, 2.25), (-0.5, 3.35)] {
        let pylon = [[1.0, 0.1], [0.8, -0.55], [-0.9, -0.55], [-1.2, 0.1]];
        let pylon = pylon.map(|[ahead_m, z_m]| [x_m + ahead_m, z_m]);
        body.slab(DARK_PAINT, &pylon, [side * y_m - 0.05, side * y_m + 0.05]);
    }
}

fn fin(design: &mut Design, side: f64) {
    let at_m = |x_m, z_m: f64| [x_m, side * (0.85 + 0.36 * (z_m - 0.4)), z_m];
    let rib = |x_m, z_m, chord_m, depth_m| aerofoil(at_m(x_m, z_m), chord_m, [0.0, depth_m, 0.0]);
    design.body.faceted(PAINT, &[rib(-2.3, 0.35, 2.4, 0.16), rib(-3.55, 1.75, 1.5, 0.1)]);
    design.body.faceted(PAINT, &[rib(-3.55, 1.75, 1.95, 0.1), rib(-4.25, 2.5, 1.35, 0.07)]);
    design.body.faceted(BLACK, &[rib(-4.25, 2.5, 1.35, 0.07), rib(-4.5, 2.78, 1.15, 0.06)]);
    let axis = [-0.35, side * 0.5, 1.4];
    let rudder = design.hinged(at_m(-4.7, 0.35), axis, |joints| Some(0.5 * joints.yaw));
    rudder.faceted(DARK_PAINT, &[rib(-4.6, 0.45, 0.7, 0.08), rib(-4.97, 1.73, 0.53, 0.06)]);
}

/// Stabilators, flaps and ailerons. A positive angle raises the trailing edge.
fn surfaces(design: &mut Design, side: f64) {
    type Angle = fn(&Joints) -> Option<f64>;
    let [stabilator, aileron]: [Angle; 2] = if side > 0.0 {
        [|at| Some(0.35 * at.pitch - 0.15 * at.roll), |at| Some(-0.5 * at.roll - 0.4 * at.flaps)]
    } else {
        [|at| Some(0.35 * at.pitch + 0.15 * at.roll), |at| Some(0.5 * at.roll - 0.4 * at.flaps)]
    };
    let rib = |x_m, y_m: f64, top_m: f64, chord_m| {
        aerofoil([x_m, side * y_m, top_m - 0.045 * y_m], chord_m, [0.0, 0.0, 0.08])
    };
    let tail = design.hinged([-6.0, 0.0, 0.0], [0.0, 1.0, 0.0], stabilator);
    tail.faceted(PAINT, &[rib(-4.6, 0.95, 0.02, 2.2), rib(-6.75, 3.3, 0.02, 0.9)]);
    let (pivot_m, axis) = ([-2.0, side * 0.9, 0.2], [0.0, 1.0, -0.045 * side]);
    let flap = design.hinged(pivot_m, axis, |joints| Some(-0.75 * joints.flaps));
    flap.faceted(DARK_PAINT, &[rib(-1.9, 1.1, 0.24, 1.0), rib(-1.98, 3.8, 0.24, 0.78)]);
    let outer = design.hinged(pivot_m, axis, aileron);
    outer.faceted(DARK_PAINT, &[rib(-1.98, 3.85, 0.24, 0.78), rib(-2.05, 5.55, 0.24, 0.55)]);
}

fn main_gear(design: &mut Design, side: f64) {
    let axle_m = |y_m: f64| [-0.9, side * y_m, 0.38 - STANCE_M];
    let leg = design.hinged([-0.4, side * 0.8, -0.55], [0.0, 1.0, 0.0], stowing);
    leg.tube(WHITE, [-0.4, side * 0.8, -0.55], axle_m(1.4), 0.09);
    leg.tube(BLACK, axle_m(1.4), axle_m(1.68), 0.38);
    leg.tube(STEEL, axle_m(1.38), axle_m(1.7), 0.18);
}

fn stowing(joints: &Joints) -> Option<f64> {
    (joints.gear > 0.02).then_some(1.5 * (1.0 - joints.gear))
}
