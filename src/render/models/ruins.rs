//! What is left on the ground after a crash or a bomb.

use std::f64::consts::TAU;

use super::{BLACK, DARK_PAINT, Design, PAINT, STEEL, aerofoil, section};
use crate::geo::{Vec3, level_direction};
use crate::render::mesh::{Builder, Material};
use crate::render::noise::hash;

const EARTH: Material = Material::matte([0.33, 0.27, 0.2]).heat(0.6);

/// An aircraft in pieces, strewn along its last course.
pub fn wreck() -> Design {
    let mut design = Design::new([51.0, 34.0, 3.4]);
    let body = &mut design.body;
    let tail =
        [(-7.0, 0.0, 0.7, 0.7), (-4.0, 0.5, 1.2, 1.0), (-0.5, 1.2, 1.1, 0.8), (0.4, 1.1, 0.5, 0.3)];
    body.faceted(
        PAINT,
        &tail.map(|(x_m, y_m, half_m, top_m)| section(x_m, y_m, half_m, [-0.4, top_m])),
    );
    let nose = [(6.0, -2.0, 0.5, 0.6), (8.5, -3.4, 0.6, 0.8), (11.0, -4.6, 0.1, 0.0)];
    body.faceted(
        DARK_PAINT,
        &nose.map(|(x_m, y_m, half_m, top_m)| section(x_m, y_m, half_m, [-0.3, top_m])),
    );
    let rib = |at_m, chord_m| aerofoil(at_m, chord_m, [0.0, 0.1, 0.2]);
    body.faceted(PAINT, &[rib([-2.5, 0.9, 0.7], 2.6), rib([-4.2, 2.4, 2.9], 1.3)]);
    body.faceted(PAINT, &[rib([3.0, 5.0, 0.0], 3.6), rib([0.0, 9.2, 1.2], 1.4)]);
    body.faceted(DARK_PAINT, &[rib([-3.0, -4.0, 0.7], 3.2), rib([-7.0, -7.0, 0.0], 1.8)]);
    body.turned(
        STEEL.heat(1.0),
        [13.0, 2.0, 0.3],
        [16.5, 3.5, 0.2],
        &[(0.0, 0.5), (0.7, 0.45), (1.0, 0.3)],
    );
    for piece in 0..70 {
        let luck = |salt| f64::from(hash(piece, 0, salt));
        let along = luck(1);
        let at_m = Vec3::new(44.0 * along - 14.0, (luck(2) - 0.5) * (6.0 + 24.0 * along), 0.0);
        shard(
            body,
            [PAINT, STEEL, BLACK][piece as usize % 3],
            at_m,
            0.25 + 1.1 * luck(3).powi(3),
            piece,
        );
    }
    design
}

/// A lip of thrown earth, and clods beyond it.
pub fn crater() -> Design {
    const SIDES: i32 = 22;
    let mut design = Design::new([10.0, 10.0, 0.8]);
    let point_m = |side: i32, ring: usize| {
        let luck = |salt| f64::from(hash(side % SIDES, ring as i32, salt));
        let (out_m, up_m) = [(1.6, -0.1), (2.9, 0.7), (3.6, 0.55), (5.4, -0.1)][ring];
        level_direction(TAU * f64::from(side) / f64::from(SIDES)) * out_m * (0.88 + 0.24 * luck(1))
            + Vec3::z() * up_m * (0.6 + 0.6 * luck(2))
    };
    for (side, ring) in (0..SIDES).flat_map(|side| (0..3).map(move |ring| (side, ring))) {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(on, out)| point_m(side + on, ring + out));
        let earth = if ring == 0 { Material::matte([0.17, 0.14, 0.11]).heat(1.0) } else { EARTH };
        for corners_m in [[a, b, c], [a, c, d]] {
            design.body.face(earth, &corners_m, a - Vec3::z() * 50.0);
        }
    }
    for clod in 0..40 {
        let luck = |salt| f64::from(hash(clod, 1, salt));
        let at_m = level_direction(TAU * luck(1)) * (4.5 + 8.0 * luck(2).powi(2));
        shard(&mut design.body, EARTH, at_m, 0.15 + 0.3 * luck(3), clod);
    }
    design
}

fn shard(body: &mut Builder, material: Material, at_m: Vec3, size_m: f64, seed: i32) {
    let luck = |salt| f64::from(hash(seed, 2, salt));
    let foot_m = [0, 1, 2].map(|corner| {
        at_m + level_direction(2.1 * f64::from(corner) + 6.0 * luck(0) + luck(corner + 1)) * size_m
    });
    let top_m = foot_m[0].lerp(&at_m, luck(5)) + Vec3::z() * 0.7 * size_m;
    body.faceted::<[[f64; 3]; 3]>(material, &[foot_m.map(Into::into), [top_m.into(); 3]]);
}
