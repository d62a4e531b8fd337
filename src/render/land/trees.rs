//! Trees, exactly where the sensors have forest, and thick enough to hide what those cannot see.

use crate::geo::{Vec2, Vec3};
use crate::render::Quality;
use crate::render::mesh::{Builder, Material};
use crate::render::noise::hash;
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Cover};

pub const STAND_M: f64 = 256.0;

pub fn grow(terrain: &Terrain, quality: Quality, stand: Bounds) -> Builder {
    let (land, plots) = (terrain.land(), if quality == Quality::Low { 16 } else { 24 });
    let plot_m = STAND_M / f64::from(plots);
    let first = (stand.low_m / plot_m).map(|it| it.round() as i32);
    let is_wooded = |at_m: Vec2| land.ground(at_m) == Cover::Forest;
    let mut builder = Builder::default();
    for at in 0..plots * plots {
        let plot = first + nalgebra::Vector2::new(at % plots, at / plots);
        let luck = |salt| hash(plot.x, plot.y, salt);
        let within = Vec2::new(luck(1).into(), luck(2).into()) * 0.7;
        let point_m = (plot.cast() + within) * plot_m;
        if !is_wooded(point_m) || land.building_at(point_m).is_some() {
            continue;
        }
        // At the edge a crown is narrower, so that it does not hang over a road.
        let ways = [Vec2::x(), -Vec2::x(), Vec2::y(), -Vec2::y()];
        let is_edge = !ways.iter().all(|way| is_wooded(point_m + way * 0.6 * plot_m));
        let height_m = (terrain.canopy().height_m * (0.8 + 0.35 * f64::from(luck(4)))).max(0.1);
        let girth = if is_edge { 4.5 } else { 0.68 * plot_m } / height_m;
        let leaves = [0.17 + 0.1 * luck(5), 0.28 + 0.1 * luck(5), 0.15 + 0.03 * luck(6)];
        let shape = if luck(7) < 0.12 { BROADLEAF } else { CONIFER };
        let shape = Vec::from_iter(shape.iter().map(|&(up, out)| (up, out * girth)));
        let material = Material::matte(leaves).heat(0.0);
        builder.spindle(material, terrain.on_ground(point_m), Vec3::z() * height_m, &shape);
    }
    builder
}

/// Pairs of a fraction of the tree's height and one of its girth.
const CONIFER: &[(f64, f64)] = &[(-0.1, 1.0), (1.1, 0.0)];
const BROADLEAF: &[(f64, f64)] = &[(-0.1, 0.4), (0.3, 1.0), (0.7, 0.75), (0.95, 0.0)];
