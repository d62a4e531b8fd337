//! The inside of the jet, about the pilot's eye. The app paints the screens, keys and dials on it.

use super::{Design, SIDES};
use crate::geo::Vec3;
use crate::render::mesh::{Builder, Material};
use crate::render::noise::hash;
use crate::scene::panel::{self, CASE, GLASS, KEYPAD, RIM, SCREENS};

const FRAME: Material = Material::matte([0.2, 0.205, 0.215]);
const COAMING: Material = Material::matte([0.11, 0.11, 0.115]);
const PANEL: Material = Material::matte([0.34, 0.355, 0.37]);
const TUB: Material = Material::matte([0.36, 0.38, 0.4]);
const KEY: Material = Material::matte([0.52, 0.53, 0.53]);
const LEGEND: Material = Material::matte([0.78, 0.8, 0.76]);
const RED: Material = Material::matte([0.62, 0.1, 0.08]);
const YELLOW: Material = Material::matte([0.8, 0.66, 0.1]);
const SUIT: Material = Material::matte([0.33, 0.36, 0.25]);
const MIRROR: Material = Material::glass([0.3, 0.38, 0.48]);
const SILL_M: f64 = -0.36;
const CONSOLE_M: f64 = -0.6;
const FLOOR_M: f64 = -1.05;

pub fn cockpit() -> Design {
    let mut design = Design::new([3.0, 1.0, 1.5]);
    let body = &mut design.body;
    bow(body, 0.42, 0.53, 0.24, 0.016);
    bow(body, -0.75, 0.5, 0.16, 0.03);
    instrument_panel(body);
    for side in SIDES {
        hud_frame(body, side as f32);
        console(body, side);
        wall(body, side);
        leg(body, side);
        let mirror = |x_m| {
            [[0.27, 0.16], [0.355, 0.09], [0.338, 0.068], [0.253, 0.138]]
                .map(|[y_m, z_m]| [x_m, side * y_m, z_m])
        };
        body.faceted(MIRROR, &[mirror(0.41), mirror(0.415)]);
    }
    seat(body);
    body.block(PANEL, [-1.7, -0.45], [-0.5, 0.5], [FLOOR_M, -0.3]);
    body.block(FRAME, [-0.45, 1.0], [-0.5, 0.5], [FLOOR_M - 0.05, FLOOR_M]);
    body.block(COAMING, [0.9, 1.0], [-0.53, 0.53], [FLOOR_M, -0.42]);
    stick(&mut design);
    throttle(&mut design);
    design
}

/// A point of the panel, in the model's axes.
fn on_panel(at: [f32; 2], proud_m: f64) -> [f64; 3] {
    panel::point_m(at, proud_m).component_mul(&Vec3::new(1.0, -1.0, -1.0)).into()
}

/// It stands out to the plane on which the instruments are painted, or `sunk_m` short of that.
fn fitting(
    body: &mut Builder,
    material: Material,
    [x, y]: [f32; 2],
    [width, height]: [f32; 2],
    sunk_m: f64,
) {
    let ring = |margin: f32, proud_m| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[right, down]: [f32; 2]| {
            on_panel(
                [x + right * (width / 2.0 + margin), y + down * (height / 2.0 + margin)],
                proud_m,
            )
        })
    };
    body.faceted(material, &[ring(5.0, -0.012), ring(4.0, -sunk_m - 0.003), ring(0.0, -sunk_m)]);
}

fn slat_of_vent(body: &mut Builder, [x, y]: [f32; 2], width: f32) {
    body.tube(
        TUB,
        on_panel([x - width / 2.0, y], -0.006),
        on_panel([x + width / 2.0, y], -0.006),
        0.0013,
    );
}

fn instrument_panel(body: &mut Builder) {
    let rim = Vec::from_iter(panel::both_halves(RIM));
    for pair in rim.windows(2) {
        // The middle goes down between the knees.
        let foot = if pair[0][0].abs().max(pair[1][0].abs()) < 220.0 { 600.0 } else { 440.0 };
        let outline = [pair[0], pair[1], [pair[1][0], foot], [pair[0][0], foot]];
        let hood_m = outline.map(|at| {
            let [x_m, y_m, z_m] = on_panel(at, 0.0);
            [x_m + 0.45, 0.85 * y_m, z_m - 0.14 - 0.3 * y_m.abs()]
        });
        body.faceted(
            PANEL,
            &[outline.map(|at| on_panel(at, -0.01)), outline.map(|at| on_panel(at, -0.014))],
        );
        body.faceted(COAMING, &[outline.map(|at| on_panel(at, -0.014)), hood_m]);
    }
    let lip = |&[x, y]: &[f32; 2]| {
        let out = (x / 680.0).powi(15);
        [(2.0, 0.012), (-5.0, 0.012), (-9.0, -0.02), (2.0, -0.02)].map(|(down, proud_m)| {
            on_panel([x - down * out, y + down * (1.0 - out.abs())], proud_m)
        })
    };
    body.rounded(COAMING, &Vec::from_iter(rim.iter().map(lip)));
    SCREENS.into_iter().for_each(|middle| fitting(body, FRAME, middle, CASE, 0.0));
    fitting(body, FRAME, KEYPAD[0], KEYPAD[1], 0.0);
    let screws = [
        [103.0, 90.0],
        [103.0, 242.0],
        [126.0, 100.0],
        [126.0, 170.0],
        [126.0, 240.0],
        [160.0, 296.0],
        [208.0, 296.0],
        [160.0, 344.0],
        [208.0, 344.0],
        [524.0, 116.0],
        [524.0, 150.0],
        [572.0, 150.0],
        [237.0, 84.0],
        [499.0, 84.0],
        [237.0, 324.0],
        [499.0, 324.0],
    ];
    for at in screws.into_iter().flat_map(|[x, y]| [[-x, y], [x, y]]) {
        body.turned(
            TUB,
            on_panel(at, -0.01),
            on_panel(at, 0.001),
            &[(0.0, 0.0026), (0.9, 0.0026), (1.0, 0.0012)],
        );
    }
    for side in [-1.0, 1.0] {
        fitting(body, FRAME, [side * 182.0, 182.0], [88.0, 186.0], 0.002);
        fitting(body, FRAME, [side * 570.0, 264.0], [108.0, 188.0], 0.002);
        body.tube(
            COAMING,
            on_panel([side * 184.0, 320.0], -0.01),
            on_panel([side * 184.0, 320.0], -0.007),
            0.019,
        );
        for slat in [-12.0, -4.0, 4.0, 12.0] {
            slat_of_vent(body, [side * 184.0, 320.0 + slat], 36.0 - f32::abs(slat));
        }
        for (place, x) in [260.0, 370.0, 480.0, 590.0].into_iter().enumerate() {
            fitting(body, COAMING, [side * x, 402.0], [96.0, 54.0], 0.004);
            for aside in [-26.0, 0.0, 26.0] {
                let at = [side * x + aside, 408.0];
                let radius_m = if place % 2 == 0 { 0.002 } else { 0.007 };
                body.tube(
                    KEY,
                    on_panel(at, -0.004),
                    on_panel([at[0], at[1] - 4.0], 0.012),
                    radius_m,
                );
                fitting(body, LEGEND, [at[0], 386.0], [12.0, 1.5], 0.0035);
            }
        }
    }
}

fn hud_frame(body: &mut Builder, side: f32) {
    let [[x, foot], ..] = GLASS;
    let post = |aside: f32| {
        [(foot, 0.0), (-20.0, 0.0), (-20.0, -0.004), (foot, -0.022)]
            .map(|(y, proud_m)| on_panel([side * (x + aside), y], proud_m))
    };
    body.faceted(COAMING, &[post(0.0), post(4.0)]);
}

/// An arch of the canopy's frame, from sill to sill.
fn bow(body: &mut Builder, x_m: f64, half_width_m: f64, top_m: f64, depth_m: f64) {
    let rings: Vec<[[f64; 3]; 4]> = (0..=40)
        .map(|step| {
            let (sin, cos) = (std::f64::consts::PI * f64::from(step) / 40.0).sin_cos();
            [(0.0, 0.0), (0.035, 0.0), (0.035, depth_m), (0.0, depth_m)].map(|(ahead_m, in_m)| {
                let z_m = SILL_M + (top_m - SILL_M - in_m) * sin.max(0.0).powf(0.8);
                [x_m + ahead_m, (half_width_m - in_m) * cos, z_m]
            })
        })
        .collect();
    body.faceted(FRAME, &rings);
}

/// Plates of switches and knobs, each with a line of lettering.
fn console(body: &mut Builder, side: f64) {
    let across_m = |from_m: f64, to_m: f64| [side * from_m, side * to_m];
    body.block(PANEL, [-0.45, 0.62], across_m(0.27, 0.5), [FLOOR_M, CONSOLE_M]);
    for plate in 0..7 {
        let x_m = -0.38 + 0.125 * f64::from(plate);
        body.block(
            COAMING,
            [x_m, x_m + 0.118],
            across_m(0.285, 0.48),
            [CONSOLE_M, CONSOLE_M + 0.004],
        );
        for place in 0..6 {
            let luck = hash(plate, place, side as i32 as u32);
            let (x_m, y_m) =
                (x_m + 0.025 + 0.055 * f64::from(place / 3), 0.32 + 0.06 * f64::from(place % 3));
            let foot_m = [x_m, side * y_m, CONSOLE_M];
            match luck {
                ..0.45 => {
                    body.tube(KEY, foot_m, [x_m + 0.006, side * y_m, CONSOLE_M + 0.026], 0.003)
                }
                ..0.75 => body.turned(
                    TUB,
                    foot_m,
                    [x_m, side * y_m, CONSOLE_M + 0.022],
                    &[(0.0, 0.014), (1.0, 0.01)],
                ),
                ..0.82 => body.block(
                    RED,
                    [x_m - 0.012, x_m + 0.012],
                    across_m(y_m - 0.006, y_m + 0.006),
                    [CONSOLE_M, CONSOLE_M + 0.02],
                ),
                _ => continue,
            }
            body.block(
                LEGEND,
                [x_m + 0.019, x_m + 0.022],
                across_m(y_m - 0.014, y_m + 0.014),
                [CONSOLE_M, CONSOLE_M + 0.005],
            );
        }
    }
}

fn wall(body: &mut Builder, side: f64) {
    let across_m = |from_m: f64, to_m: f64| [side * from_m, side * to_m];
    body.block(TUB, [-1.2, 0.9], across_m(0.5, 0.53), [FLOOR_M, SILL_M]);
    body.block(FRAME, [-1.2, 0.7], across_m(0.48, 0.56), [SILL_M - 0.03, SILL_M + 0.01]);
    for x_m in (0..7).map(|rib| -0.4 + 0.15 * f64::from(rib)) {
        body.block(PANEL, [x_m, x_m + 0.015], across_m(0.485, 0.5), [CONSOLE_M, SILL_M]);
        body.tube(KEY, [x_m, side * 0.5, SILL_M], [x_m, side * 0.5, SILL_M + 0.012], 0.005);
    }
    body.tube(COAMING, [-0.45, side * 0.488, -0.48], [0.55, side * 0.488, -0.46], 0.008);
    body.tube(YELLOW, [0.05, side * 0.47, -0.42], [0.17, side * 0.47, -0.42], 0.009);
}

fn leg(body: &mut Builder, side: f64) {
    let (hip_m, knee_m, ankle_m) =
        ([-0.12, side * 0.11, -0.8], [0.36, side * 0.185, -0.7], [0.76, side * 0.17, -0.97]);
    body.turned(
        SUIT,
        hip_m,
        knee_m,
        &[(0.0, 0.09), (0.4, 0.088), (0.9, 0.066), (1.05, 0.055), (1.12, 0.02)],
    );
    body.turned(SUIT, knee_m, ankle_m, &[(0.0, 0.06), (0.4, 0.06), (1.0, 0.045)]);
    body.turned(
        COAMING,
        ankle_m,
        [0.88, side * 0.17, -0.82],
        &[(-0.2, 0.04), (0.2, 0.055), (1.0, 0.04)],
    );
}

fn seat(body: &mut Builder) {
    body.block(FRAME, [-0.45, -0.33], [-0.17, 0.17], [-0.9, -0.16]);
    body.block(TUB, [-0.5, -0.35], [-0.11, 0.11], [-0.16, 0.08]);
    body.tube(SUIT, [-0.35, -0.085, -0.03], [-0.35, 0.085, -0.03], 0.055);
    body.tube(RED, [-0.34, -0.06, 0.055], [-0.34, 0.06, 0.055], 0.012);
    body.block(SUIT, [-0.3, 0.2], [-0.22, 0.22], [FLOOR_M, -0.87]);
    for side in SIDES {
        body.block(FRAME, [-0.35, 0.18], [side * 0.22, side * 0.245], [FLOOR_M, -0.76]);
        body.tube(YELLOW, [0.17, side * 0.012, -0.87], [0.19, side * 0.035, -0.78], 0.008);
    }
    body.tube(YELLOW, [0.19, -0.04, -0.78], [0.19, 0.04, -0.78], 0.008);
}

/// It stays below the pilot's sight of the centre screen.
fn stick(design: &mut Design) {
    let foot_m = [0.29, 0.0, FLOOR_M];
    design.body.turned(
        COAMING,
        foot_m,
        [0.29, 0.0, -0.92],
        &[(0.0, 0.08), (0.5, 0.05), (1.0, 0.025)],
    );
    let stick = design.hinged(foot_m, [0.0, -1.0, 0.0], |joints| Some(0.2 * joints.pitch));
    stick.tube(TUB, foot_m, [0.29, 0.0, -0.72], 0.014);
    let grip =
        [(0.0, 0.03), (0.08, 0.019), (0.5, 0.022), (0.75, 0.019), (0.85, 0.028), (1.0, 0.025)];
    stick.turned(COAMING, [0.29, 0.0, -0.73], [0.315, 0.0, -0.58], &grip);
    stick.tube(RED, [0.305, 0.012, -0.585], [0.3, 0.012, -0.574], 0.006);
    stick.tube(KEY, [0.312, -0.01, -0.585], [0.307, -0.01, -0.57], 0.008);
    design.leans_with_roll();
}

fn throttle(design: &mut Design) {
    design.body.block(FRAME, [0.02, 0.38], [0.3, 0.4], [CONSOLE_M, CONSOLE_M + 0.03]);
    let pivot_m = [0.2, 0.35, -0.9];
    let levers =
        design.hinged(pivot_m, [0.0, 1.0, 0.0], |joints| Some(0.7 * (joints.throttle - 0.5)));
    for y_m in [0.325, 0.375] {
        levers.tube(KEY, [0.2, y_m, -0.7], [0.2, y_m, -0.52], 0.007);
        let grip = [(0.0, 0.02), (0.15, 0.03), (0.85, 0.03), (1.0, 0.02)];
        levers.turned(COAMING, [0.2, y_m - 0.024, -0.5], [0.2, y_m + 0.024, -0.5], &grip);
    }
    levers.tube(RED, [0.195, 0.292, -0.495], [0.195, 0.31, -0.495], 0.007);
}
