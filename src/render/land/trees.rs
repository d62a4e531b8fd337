//! Trees, exactly where the sensors have forest, and thick enough to hide what those cannot see.

use crate::geo::{Vec2, Vec3, level_direction};
use crate::render::Quality;
use crate::render::mesh::Builder;
use crate::render::noise::hash;
use crate::terrain::Terrain;
use crate::terrain::land::{Bounds, Cover};

pub const STAND_M: f64 = 256.0;

pub fn grow(terrain: &Terrain, quality: Quality, stand: Bounds) -> Builder {
    let (land, plots) = (terrain.land(), if quality == Quality::Low { 20 } else { 28 });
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
        let radius_m = if is_edge { 4.5 } else { 0.68 * plot_m };
        // Each kind grows in patches.
        let is_broadleaf = luck(7) < 0.08 + 0.8 * hash(plot.x >> 4, plot.y >> 4, 8).powi(3);
        let leaves = match is_broadleaf {
            true => [0.3 + 0.14 * luck(5), 0.41 + 0.1 * luck(6), 0.16 + 0.04 * luck(5)],
            false => [0.2 + 0.09 * luck(5), 0.32 + 0.09 * luck(5), 0.18 + 0.04 * luck(6)],
        };
        let kind = 2 * u8::from(is_broadleaf) + u8::from(luck(9) < 0.5);
        let middle_m = terrain.on_ground(point_m) + Vec3::z() * (0.48 * height_m);
        builder.card(middle_m, [radius_m, 0.52 * height_m], leaves, kind, luck(10));
    }
    if land.features().is_generated {
        plant_gardens(&mut builder, terrain, stand, if quality == Quality::Low { 3 } else { 7 });
    }
    builder
}

/// Bushes and small trees close about each house. Like the fields, they are scenery.
fn plant_gardens(builder: &mut Builder, terrain: &Terrain, stand: Bounds, each: i32) {
    let land = terrain.land();
    let houses = land.buildings_in(stand).into_iter().map(|it| land.building(it).outline.bounds);
    for (house, bush) in houses
        .filter(|it| stand.holds(it.centre_m()))
        .flat_map(|it| (0..each).map(move |bush| (it, bush)))
    {
        let luck = |salt| hash(house.low_m.x as i32 * 8 + bush, house.low_m.y as i32, salt);
        let out_m = (house.high_m - house.low_m).norm() / 2.0 + 9.0 * f64::from(luck(1));
        let point_m = house.centre_m() + level_direction(7.0 * f64::from(luck(2))).xy() * out_m;
        if land.building_at(point_m).is_none()
            && land.ground(point_m) == Cover::Open
            && land.nearest_road(point_m, 7.0).is_none()
        {
            let radius_m = 1.4 + 3.0 * f64::from(luck(3)).powi(2);
            let leaves = [0.27 + 0.14 * luck(4), 0.38 + 0.1 * luck(5), 0.17];
            builder.card(
                terrain.on_ground(point_m) + Vec3::z() * 0.6 * radius_m,
                [radius_m; 2],
                leaves,
                2 + bush as u8 % 2,
                luck(6),
            );
        }
    }
}
