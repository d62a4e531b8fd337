//! Buildings and the ship. Walls go below the origin, so that they meet sloping ground.

use super::{BLACK, DARK_PAINT, Design, PAINT, SIDES, STEEL, WHITE, WINDOW};
use crate::render::mesh::{Material, rectangle};

const CONCRETE: Material = Material::matte([0.56, 0.55, 0.5]);

pub fn house() -> Design {
    const TILES: Material = Material::matte([0.55, 0.29, 0.21]).heat(0.35);
    let mut design = Design::new([11.0, 8.0, 6.0]);
    let body = &mut design.body;
    let gable = |x_m| {
        [[-3.6, -2.0], [3.6, -2.0], [3.6, 3.3], [0.0, 5.6], [-3.6, 3.3]].map(|[y, z]| [x_m, y, z])
    };
    body.faceted(Material::matte([0.82, 0.78, 0.68]).heat(0.6), &[gable(-5.1), gable(5.1)]);
    body.block(CONCRETE.heat(1.0), [2.2, 3.0], [0.6, 1.4], [4.5, 6.5]);
    for side in SIDES {
        let pitch = |x_m| {
            [[0.0, 5.6], [4.1, 3.0], [4.1, 3.2], [0.0, 5.85]].map(|[y, z]| [x_m, side * y, z])
        };
        body.faceted(TILES, &[pitch(-5.5), pitch(5.5)]);
        let wall_m = [side * 3.5, side * 3.65];
        body.block(DARK_PAINT, [-0.5, 0.5], wall_m, [0.0, 2.2]);
        for x_m in [-3.7, -1.9, 1.9, 3.7] {
            body.block(WINDOW.heat(0.9), [x_m - 0.5, x_m + 0.5], wall_m, [1.1, 2.3]);
        }
    }
    design
}

pub fn depot() -> Design {
    let mut design = Design::new([24.0, 12.0, 7.0]);
    let body = &mut design.body;
    body.block(CONCRETE, [-11.8, 11.8], [-5.9, 5.9], [-2.0, 4.2]);
    let arch = |x_m| {
        let half = [[6.1, 4.2], [4.6, 5.8], [2.4, 6.7]];
        let outline = half.into_iter().chain([[0.0, 7.0]]);
        let outline = outline.chain(half.map(|[y_m, z_m]| [-y_m, z_m]).into_iter().rev());
        outline.map(|[y_m, z_m]| [x_m, y_m, z_m]).collect::<Vec<_>>()
    };
    body.faceted(PAINT, &[arch(-12.0), arch(12.0)]);
    body.block(STEEL, [11.7, 11.9], [-4.4, 4.4], [0.0, 4.0]);
    body.block(WINDOW, [-10.0, 10.0], [-5.95, 5.95], [2.9, 3.6]);
    design
}

pub fn tower() -> Design {
    let mut design = Design::new([24.0, 14.0, 30.0]);
    let body = &mut design.body;
    let floor = |half_m: f64, z_m| rectangle([-half_m, half_m], [-half_m, half_m], z_m);
    body.block(WHITE, [-12.0, 12.0], [-7.0, 7.0], [-2.0, 6.0]);
    body.block(WINDOW, [-12.05, 12.05], [-6.0, 6.0], [3.2, 4.6]);
    body.faceted(
        CONCRETE,
        &[floor(3.0, 6.0), floor(2.6, 18.0), floor(4.4, 20.0), floor(4.4, 21.0)],
    );
    body.faceted(WINDOW, &[floor(3.8, 21.0), floor(4.6, 24.0)]);
    body.faceted(WHITE, &[floor(5.0, 24.0), floor(4.6, 24.8)]);
    body.tube(STEEL, [1.0, 1.0, 24.0], [1.0, 1.0, 30.0], 0.12);
    design
}

pub fn bunker() -> Design {
    let mut design = Design::new([14.0, 10.0, 3.5]);
    let body = &mut design.body;
    let mound =
        [rectangle([-8.0, 6.0], [-6.0, 6.0], -1.0), rectangle([-4.5, 5.0], [-2.8, 2.8], 3.2)];
    body.faceted(Material::matte([0.38, 0.39, 0.25]).heat(0.2), &mound);
    body.block(CONCRETE.heat(0.7), [2.0, 7.0], [-3.0, 3.0], [-1.0, 3.5]);
    body.block(BLACK.heat(1.0), [6.9, 7.05], [-2.2, 2.2], [1.7, 2.3]);
    design
}

pub fn ship() -> Design {
    let mut design = Design::new([150.0, 20.0, 35.0]);
    let body = &mut design.body;
    let deck = |z_m, bow_m, beam_m: f64| {
        let half = [[-75.0, 0.8], [-30.0, 1.0], [30.0, 0.95]];
        let outline = half.into_iter().chain([[bow_m, 0.0]]);
        let outline = outline.chain(half.map(|[x_m, share]| [x_m, -share]).into_iter().rev());
        outline.map(|[x_m, share]| [x_m, share * beam_m, z_m]).collect::<Vec<_>>()
    };
    body.faceted(PAINT, &[deck(-2.0, 66.0, 8.0), deck(8.0, 75.0, 10.0)]);
    body.faceted(DARK_PAINT, &[deck(8.0, 73.0, 9.5), deck(8.1, 73.0, 9.5)]);
    let tier = |x_m: [f64; 2], half_m: f64, z_m| rectangle(x_m, [-half_m, half_m], z_m);
    body.faceted(PAINT, &[tier([-38.0, 32.0], 8.0, 8.0), tier([-36.0, 30.0], 7.0, 14.0)]);
    body.faceted(PAINT, &[tier([10.0, 28.0], 7.0, 14.0), tier([12.0, 25.0], 5.5, 22.0)]);
    body.block(WINDOW, [22.0, 25.8], [-5.9, 5.9], [19.5, 20.7]);
    body.faceted(
        DARK_PAINT.heat(1.0),
        &[tier([-18.0, -6.0], 4.0, 14.0), tier([-16.0, -9.0], 2.5, 23.0)],
    );
    body.turned(STEEL, [15.0, 0.0, 22.0], [14.0, 0.0, 35.0], &[(0.0, 1.4), (1.0, 0.3)]);
    body.turned(
        WHITE,
        [-28.0, 0.0, 14.0],
        [-28.0, 0.0, 20.0],
        &[(0.0, 2.0), (0.6, 3.0), (1.0, 0.5)],
    );
    body.faceted(PAINT, &[tier([44.0, 51.0], 2.5, 8.0), tier([45.0, 49.0], 1.8, 11.5)]);
    body.tube(STEEL, [49.0, 0.0, 10.3], [57.0, 0.0, 11.5], 0.25);
    design
}
