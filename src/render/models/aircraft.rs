//! The light aircraft and the munitions, each about its middle.

use super::{BLACK, DARK_PAINT, Design, PAINT, SIDES, STEEL, WHITE, WINDOW, aerofoil, section};
use crate::render::mesh::{Builder, Material};

pub fn light_aircraft() -> Design {
    let mut design = Design::new([10.0, 11.0, 3.0]);
    let body = &mut design.body;
    let hull = [
        (3.6, 0.3, [-0.3, 0.25]),
        (2.4, 0.58, [-0.65, 0.4]),
        (-0.3, 0.58, [-0.65, 0.6]),
        (-6.0, 0.1, [0.1, 0.4]),
    ];
    body.rounded(PAINT, &hull.map(|(x_m, width_m, z_m)| section(x_m, 0.0, width_m, z_m)));
    body.slab(WINDOW, &[[2.2, 0.3], [1.4, 0.95], [-0.3, 0.95], [-1.2, 0.3]], [-0.5, 0.5]);
    let rib = |at_m, chord_m| aerofoil(at_m, chord_m, [0.0, 0.0, 0.18]);
    let fin = |at_m, chord_m| aerofoil(at_m, chord_m, [0.0, 0.12, 0.0]);
    body.faceted(PAINT, &[fin([-4.5, 0.0, 0.3], 1.6), fin([-5.5, 0.0, 1.9], 0.8)]);
    for side in SIDES {
        body.faceted(PAINT, &[rib([1.4, 0.0, 1.0], 1.8), rib([1.3, side * 5.5, 1.15], 1.3)]);
        body.faceted(PAINT, &[rib([-4.9, 0.0, 0.3], 1.2), rib([-5.2, side * 1.9, 0.3], 0.8)]);
        body.tube(DARK_PAINT, [0.8, side * 0.5, -0.5], [0.8, side * 3.0, 1.0], 0.04);
        body.tube(STEEL, [1.0, side * 0.4, -0.5], [1.1, side * 1.1, -1.1], 0.04);
        body.tube(BLACK, [1.1, side * 1.1, -1.1], [1.1, side * 1.28, -1.1], 0.26);
    }
    let propeller = design.hinged([0.0; 3], [1.0, 0.0, 0.0], |joints| Some(47.0 * joints.spin));
    propeller.block(BLACK, [3.62, 3.68], [-0.07, 0.07], [-1.0, 1.0]);
    design
}

pub fn bomb() -> Design {
    const OLIVE: Material = Material::matte([0.38, 0.4, 0.27]);
    let mut design = Design::new([3.3, 0.9, 0.9]);
    let body = &mut design.body;
    let seeker = [(0.0, 0.03), (0.15, 0.06), (0.3, 0.05), (0.4, 0.1), (1.0, 0.1)];
    body.turned(STEEL, [1.75, 0.0, 0.0], [0.8, 0.0, 0.0], &seeker);
    let casing = [(0.0, 0.1), (0.2, 0.16), (0.55, 0.16), (1.0, 0.09)];
    body.turned(OLIVE, [0.8, 0.0, 0.0], [-1.55, 0.0, 0.0], &casing);
    body.tube(Material::matte([0.8, 0.68, 0.15]), [0.52, 0.0, 0.0], [0.45, 0.0, 0.0], 0.15);
    fins(body, STEEL, 1.25, 0.35, 0.22);
    fins(body, OLIVE, -0.9, 0.65, 0.34);
    design
}

pub fn missile() -> Design {
    let mut design = Design::new([4.5, 1.0, 1.0]);
    let profile = [(0.0, 0.0), (0.18, 0.17), (1.0, 0.17)];
    design.body.turned(WHITE, [4.5, 0.0, 0.0], [0.0; 3], &profile);
    fins(&mut design.body, STEEL, 0.8, 0.8, 0.45);
    design
}

/// Four swept fins in a cross.
fn fins(body: &mut Builder, material: Material, x_m: f64, chord_m: f64, reach_m: f64) {
    for (left, up) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let thickness_m = [0.0, 0.015 * up, -0.015 * left];
        let tip_m = [x_m - 0.6 * chord_m, left * reach_m, up * reach_m];
        let root = aerofoil([x_m, 0.0, 0.0], chord_m, thickness_m);
        body.faceted(material, &[root, aerofoil(tip_m, 0.4 * chord_m, thickness_m)]);
    }
}
