//! Whatever moves over the ground, each about the middle of its base. Engines, tracks and tyres
//! are the hot parts, which is how a FLIR tells one from another.

use super::{BLACK, DARK_PAINT, Design, PAINT, SIDES, STEEL, WHITE, WINDOW};
use crate::geo::Vec2;
use crate::render::mesh::{Builder, Material, rectangle};

const TRACK: Material = Material::matte([0.16, 0.15, 0.13]).heat(0.85);
const TYRE: Material = BLACK.heat(0.8);
const CANVAS: Material = Material::matte([0.42, 0.41, 0.29]).heat(0.25);
const ENGINE: Material = DARK_PAINT.heat(1.0);

pub fn tank() -> Design {
    let mut design = Design::new([7.0, 3.5, 2.4]);
    let body = &mut design.body;
    tracked_hull(body, 3.5, 1.75);
    let turret = |z_m, scale: f64| {
        let half = [[1.6, 0.5], [0.7, 1.3], [-0.9, 1.25], [-1.7, 0.8]];
        let outline = half.into_iter().chain(half.map(|[x, y]| [x, -y]).into_iter().rev());
        outline.map(|[x_m, y_m]| [0.2 + x_m * scale, y_m * scale, z_m]).collect::<Vec<_>>()
    };
    body.faceted(PAINT, &[turret(1.45, 0.9), turret(1.7, 1.0), turret(2.2, 0.75)]);
    let gun = [(0.0, 0.17), (0.15, 0.11), (0.55, 0.1), (0.58, 0.14), (0.68, 0.09), (1.0, 0.08)];
    body.turned(DARK_PAINT.heat(0.65), [1.5, 0.0, 1.85], [6.2, 0.0, 1.95], &gun);
    body.tube(DARK_PAINT, [0.0, -0.5, 2.1], [0.0, -0.5, 2.4], 0.35);
    body.block(STEEL, [0.2, 0.3], [-0.54, -0.46], [2.3, 2.52]);
    body.block(BLACK, [-0.1, 0.45], [-0.56, -0.44], [2.48, 2.6]);
    body.block(DARK_PAINT, [0.1, 0.35], [-0.44, -0.26], [2.42, 2.6]);
    body.tube(BLACK, [0.4, -0.5, 2.55], [1.25, -0.5, 2.58], 0.022);
    body.tube(BLACK, [6.1, 0.0, 1.948], [6.205, 0.0, 1.95], 0.058);
    body.tube(BLACK, [-0.9, 0.6, 2.1], [-1.0, 0.6, 3.9], 0.015);
    for side in SIDES {
        body.tube(DARK_PAINT, [-3.6, side * 0.2, 1.35], [-3.6, side * 1.15, 1.35], 0.28);
        turret_fittings(body, side);
    }
    body.tube(DARK_PAINT, [0.1, 0.5, 2.1], [0.1, 0.5, 2.27], 0.3);
    body.block(WINDOW, [0.9, 1.12], [0.35, 0.65], [2.05, 2.33]);
    body.block(CANVAS, [-1.95, -1.35], [-0.75, 0.75], [1.7, 2.1]);
    body.turned(CANVAS, [1.45, 0.0, 1.85], [2.1, 0.0, 1.86], &[(0.0, 0.32), (1.0, 0.18)]);
    design
}

/// Armour blocks, smoke launchers, a locker and a white tactical mark.
fn turret_fittings(body: &mut Builder, side: f64) {
    for step in (0..4).map(f64::from) {
        let (x_m, y_m) = (1.72 - 0.22 * step, 0.5 + 0.2 * step);
        body.slab(
            DARK_PAINT,
            &[[x_m - 0.3, 1.62], [x_m + 0.12, 1.68], [x_m - 0.3, 2.02]],
            [side * y_m, side * (y_m + 0.18)],
        );
        let x_m = 0.55 - 0.14 * step;
        body.tube(STEEL, [x_m, side * 1.15, 1.9], [x_m + 0.16, side * 1.36, 2.12], 0.045);
    }
    body.block(PAINT, [-1.1, -0.15], [side * 1.0, side * 1.38], [1.66, 2.02]);
    for x_m in [-0.85, -0.66, -0.47] {
        body.block(WHITE, [x_m, x_m + 0.08], [side * 1.3, side * 1.385], [1.72, 1.96]);
    }
}

pub fn carrier() -> Design {
    let mut design = Design::new([7.0, 2.9, 2.4]);
    let body = &mut design.body;
    let hull = [
        rectangle([-3.2, 2.6], [-1.05, 1.05], 0.5),
        rectangle([-3.5, 3.5], [-1.45, 1.45], 1.25),
        rectangle([-3.3, 2.0], [-1.0, 1.0], 1.95),
    ];
    body.faceted(PAINT, &hull);
    body.block(ENGINE, [-3.2, -1.6], [-0.85, 0.85], [1.9, 2.02]);
    body.slab(WINDOW, &[[2.2, 1.88], [2.6, 1.7], [2.2, 1.7]], [-0.8, 0.8]);
    body.turned(PAINT, [0.7, 0.0, 1.95], [0.7, 0.0, 2.4], &[(0.0, 0.7), (1.0, 0.42)]);
    body.tube(BLACK, [1.0, 0.0, 2.2], [2.9, 0.0, 2.3], 0.05);
    wheels(body, &[2.2, 0.9, -0.9, -2.2], 1.45, 0.55);
    design
}

pub fn truck() -> Design {
    let mut design = Design::new([7.5, 2.5, 3.0]);
    let body = &mut design.body;
    cab(body, 3.75, 1.15);
    body.block(BLACK, [-3.6, 3.0], [-0.5, 0.5], [0.6, 1.15]);
    body.block(PAINT.heat(0.3), [-3.75, 0.8], [-1.25, 1.25], [1.15, 1.8]);
    let canvas = |x_m| {
        let outline =
            [[1.22, 1.8], [1.22, 2.7], [0.8, 3.0], [-0.8, 3.0], [-1.22, 2.7], [-1.22, 1.8]];
        outline.map(|[y_m, z_m]| [x_m, y_m, z_m])
    };
    body.faceted(CANVAS, &[canvas(-3.7), canvas(0.75)]);
    wheels(body, &[2.7, -1.3, -2.6], 1.22, 0.55);
    design
}

pub fn car() -> Design {
    let mut design = Design::new([4.4, 1.8, 1.5]);
    let body = &mut design.body;
    body.slab(PAINT, &[[-2.2, 0.3], [1.0, 0.3], [1.0, 0.95], [-2.15, 0.95]], [-0.87, 0.87]);
    body.slab(PAINT.heat(1.0), &[[1.0, 0.3], [2.2, 0.3], [2.15, 0.75], [1.0, 0.95]], [-0.87, 0.87]);
    let roof = |z_m| rectangle([-1.1, 0.3], [-0.68, 0.68], z_m);
    body.faceted(WINDOW, &[rectangle([-1.7, 1.0], [-0.83, 0.83], 0.95), roof(1.44)]);
    body.faceted(PAINT, &[roof(1.44), roof(1.5)]);
    wheels(body, &[1.4, -1.3], 0.9, 0.33);
    design
}

pub fn bus() -> Design {
    let mut design = Design::new([11.0, 2.5, 3.2]);
    let body = &mut design.body;
    body.block(PAINT, [-4.2, 5.5], [-1.22, 1.22], [0.4, 1.7]);
    body.block(PAINT.heat(1.0), [-5.5, -4.2], [-1.22, 1.22], [0.4, 1.7]);
    body.block(WINDOW, [-5.45, 5.45], [-1.18, 1.18], [1.7, 2.7]);
    body.block(WHITE, [-5.5, 5.5], [-1.22, 1.22], [2.7, 3.1]);
    for x_m in [-5.4, -3.6, -1.8, 0.0, 1.8, 3.6, 5.1] {
        body.block(PAINT, [x_m - 0.1, x_m + 0.1], [-1.21, 1.21], [1.7, 2.7]);
    }
    wheels(body, &[3.5, -3.0], 1.25, 0.5);
    design
}

pub fn flak() -> Design {
    let mut design = Design::new([6.5, 3.0, 3.4]);
    let body = &mut design.body;
    tracked_hull(body, 3.25, 1.5);
    let turret = [(1.45, 1.4), (2.4, 1.2)];
    body.faceted(
        PAINT,
        &turret.map(|(z_m, half_m)| rectangle([-half_m, half_m], [-half_m, half_m], z_m)),
    );
    for (y_m, z_m) in [(-0.25, 1.85), (0.25, 1.85), (-0.25, 2.15), (0.25, 2.15)] {
        body.tube(BLACK.heat(0.7), [1.1, y_m, z_m], [3.0, y_m, z_m + 1.2], 0.06);
    }
    dish(&mut design, -1.1, 2.4);
    design
}

pub fn launcher() -> Design {
    let mut design = Design::new([9.0, 3.0, 4.2]);
    let body = &mut design.body;
    cab(body, 4.5, 1.4);
    body.block(PAINT, [-4.5, 1.5], [-1.45, 1.45], [0.9, 1.7]);
    body.slab(DARK_PAINT, &[[-3.6, 1.7], [-1.6, 1.7], [-1.2, 2.9], [-3.6, 2.0]], [-1.1, 1.1]);
    for y_m in [-1.05, -0.35, 0.35, 1.05] {
        let round = [(0.0, 0.22), (0.8, 0.22), (1.0, 0.0)];
        body.turned(WHITE.heat(0.2), [-4.4, y_m, 1.95], [0.6, y_m, 4.1], &round);
    }
    wheels(body, &[3.4, 1.0, -1.9, -3.3], 1.5, 0.6);
    dish(&mut design, 2.1, 2.6);
    design
}

pub fn person() -> Design {
    const SKIN: Material = Material::matte([0.7, 0.54, 0.43]).heat(1.0);
    let mut design = Design::new([1.0, 1.0, 1.8]);
    let body = &mut design.body;
    for side in SIDES {
        body.tube(DARK_PAINT.heat(0.8), [0.0, side * 0.14, 0.0], [0.0, side * 0.1, 0.9], 0.09);
        body.tube(PAINT.heat(0.8), [0.0, side * 0.26, 1.42], [0.25, side * 0.2, 1.05], 0.06);
    }
    body.block(PAINT.heat(0.8), [-0.13, 0.13], [-0.21, 0.21], [0.88, 1.48]);
    body.block(DARK_PAINT, [-0.36, -0.13], [-0.17, 0.17], [0.98, 1.46]);
    body.tube(SKIN, [0.0, 0.0, 1.48], [0.0, 0.0, 1.68], 0.09);
    body.turned(PAINT, [0.0, 0.0, 1.65], [0.0, 0.0, 1.8], &[(0.0, 0.14), (0.7, 0.11), (1.0, 0.0)]);
    design
}

fn tracked_hull(body: &mut Builder, half_length_m: f64, half_width_m: f64) {
    let (end_m, inner_m) = (half_length_m, half_width_m - 0.6);
    let hull =
        [[-end_m, 0.5], [end_m - 0.7, 0.5], [end_m, 1.0], [end_m - 1.6, 1.45], [-end_m, 1.45]];
    body.slab(PAINT, &hull, [-inner_m, inner_m]);
    body.block(ENGINE, [0.1 - end_m, 1.9 - end_m], [-inner_m, inner_m], [1.4, 1.54]);
    for slat in (0..8).map(f64::from) {
        let x_m = 0.25 - end_m + 0.2 * slat;
        body.block(BLACK.heat(1.0), [x_m, x_m + 0.09], [0.2 - inner_m, inner_m - 0.2], [1.5, 1.55]);
    }
    body.tube(DARK_PAINT, [end_m - 1.75, 0.0, 1.3], [end_m - 1.75, 0.0, 1.5], 0.28);
    for side in SIDES {
        let across_m = [side * inner_m, side * half_width_m];
        track(body, end_m, across_m.map(|y_m| y_m - side * 0.05));
        let guard = [[-end_m, 1.02], [end_m, 0.95], [end_m - 0.5, 1.2], [-end_m, 1.2]];
        body.slab(PAINT.heat(0.55), &guard, across_m);
        let panel_m = (2.0 * end_m - 0.9) / 5.0;
        for x_m in (0..5).map(|panel| 0.2 - end_m + panel_m * f64::from(panel)) {
            let skirt_m = [half_width_m - 0.03, half_width_m + 0.02].map(|y_m| side * y_m);
            body.block(PAINT.heat(0.55), [x_m, x_m + panel_m - 0.04], skirt_m, [0.78, 1.15]);
            let locker_m = [inner_m + 0.05, half_width_m - 0.08].map(|y_m| side * y_m);
            body.block(DARK_PAINT, [x_m + 0.1, x_m + panel_m - 0.2], locker_m, [1.2, 1.38]);
        }
        let lamp_m = |back_m: f64| [end_m - back_m, side * 0.85, 1.3];
        body.tube(DARK_PAINT, lamp_m(0.95), lamp_m(0.66), 0.095);
        body.tube(WINDOW, lamp_m(0.7), lamp_m(0.65), 0.07);
    }
}

/// Links round six road wheels, a sprocket and an idler.
fn track(body: &mut Builder, end_m: f64, across_m: [f64; 2]) {
    let run_m = [
        [0.1 - end_m, 0.95],
        [-end_m, 0.6],
        [0.9 - end_m, 0.04],
        [end_m - 1.0, 0.04],
        [end_m - 0.1, 0.6],
        [end_m - 0.2, 0.95],
    ]
    .map(Vec2::from);
    for &[from_m, to_m] in run_m.array_windows() {
        let links = ((to_m - from_m).norm() / 0.24).ceil();
        let out_m = Vec2::new(to_m.y - from_m.y, from_m.x - to_m.x).normalize() * 0.04;
        for link in (0..links as u32).map(f64::from) {
            let [back_m, front_m] =
                [0.0, 0.85].map(|along| from_m.lerp(&to_m, (link + along) / links));
            body.slab(
                TRACK,
                &[back_m + out_m, front_m + out_m, front_m - out_m, back_m - out_m].map(Into::into),
                across_m,
            );
        }
    }
    let road = (0..6).map(|wheel| ((f64::from(wheel) - 2.5) * (end_m - 1.15) / 2.5, 0.44, 0.37));
    for (x_m, z_m, radius_m) in road.chain([(0.36 - end_m, 0.72, 0.28), (end_m - 0.45, 0.72, 0.26)])
    {
        let hub_m = |out: f64| [x_m, across_m[0] + (across_m[1] - across_m[0]) * out, z_m];
        body.tube(TYRE, hub_m(0.0), hub_m(0.9), radius_m);
        body.turned(
            DARK_PAINT.heat(0.9),
            hub_m(0.9),
            hub_m(1.05),
            &[(0.0, 0.82 * radius_m), (0.25, 0.8 * radius_m), (0.3, 0.3 * radius_m), (1.0, 0.07)],
        );
        body.tube(STEEL, hub_m(1.0), hub_m(1.1), 0.06);
    }
}

fn cab(body: &mut Builder, front_m: f64, half_width_m: f64) {
    let across_m = [-half_width_m, half_width_m];
    let back_m = [front_m - 2.8, front_m - 1.3];
    body.block(ENGINE, [back_m[1], front_m], across_m.map(|y_m| y_m * 0.75), [0.9, 1.8]);
    body.block(PAINT, back_m, across_m, [0.9, 1.9]);
    body.block(WINDOW, [back_m[0] + 0.1, back_m[1] - 0.1], across_m.map(|y| y * 0.95), [1.9, 2.45]);
    body.block(PAINT, back_m, across_m, [2.45, 2.6]);
}

fn wheels(body: &mut Builder, axles_m: &[f64], half_track_m: f64, radius_m: f64) {
    for (&x_m, side) in axles_m.iter().flat_map(|x_m| SIDES.map(|side| (x_m, side))) {
        let hub_m = |in_m: f64| [x_m, side * (half_track_m - in_m), radius_m];
        body.tube(TYRE, hub_m(0.7 * radius_m), hub_m(0.0), radius_m);
        body.tube(STEEL, hub_m(0.1), hub_m(-0.02), radius_m * 0.5);
    }
}

/// A radar that turns on its mast.
fn dish(design: &mut Design, x_m: f64, z_m: f64) {
    design.body.tube(STEEL, [x_m, 0.0, z_m], [x_m, 0.0, z_m + 0.5], 0.09);
    let turning = design.hinged([x_m, 0.0, 0.0], [0.0, 0.0, 1.0], |joints| Some(2.0 * joints.spin));
    let (back_m, front_m) = ([x_m - 0.1, 0.0, z_m + 0.6], [x_m + 0.2, 0.0, z_m + 0.68]);
    turning.turned(PAINT.heat(0.7), back_m, front_m, &[(0.0, 0.15), (1.0, 0.55)]);
}
