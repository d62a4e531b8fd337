//! The lights of villages and airfields.

use crate::geo::{Vec2, Vec3, level_direction};
use crate::render::mesh::Builder;
use crate::render::noise::hash;
use crate::scene::{Runway, Site};

/// A larger town has a lamp for every few buildings.
const MOST_STREET_LAMPS: usize = 6000;
const STREET_LAMPS: [[f32; 3]; 3] = [[1.0, 0.72, 0.38], [1.0, 0.8, 0.55], [0.85, 0.92, 1.0]];
const WHITE: [f32; 3] = [1.0, 0.92, 0.75];
const GREEN: [f32; 3] = [0.3, 1.0, 0.55];
const BLUE: [f32; 3] = [0.25, 0.4, 1.0];

pub fn lamps(site: &Site) -> Builder {
    let mut builder = Builder::default();
    let mut light = |at_m: Vec2, up_m: f64, radius_m: f64, colour| {
        builder.card(
            site.terrain.on_ground(at_m) + Vec3::z() * up_m,
            [radius_m; 2],
            colour,
            0,
            0.0,
        );
    };
    let buildings = &site.terrain.land().features().buildings;
    for building in buildings.iter().step_by(buildings.len() / MOST_STREET_LAMPS + 1) {
        let bounds = building.outline.bounds;
        let luck = |salt| hash(bounds.low_m.x as i32, bounds.low_m.y as i32, salt);
        let out_m = (bounds.high_m - bounds.low_m).norm() / 2.0 + 2.0;
        let at_m = bounds.centre_m() + level_direction(7.0 * f64::from(luck(3))).xy() * out_m;
        // It stands by the road, if there is one.
        let land = site.terrain.land();
        let kerb_m = land
            .nearest_road(at_m, 40.0)
            .map(|(_, road_m)| road_m.xy() + (at_m - road_m.xy()).cap_magnitude(4.0));
        let at_m = kerb_m.unwrap_or(at_m);
        light(
            at_m,
            6.0,
            0.8 + 1.2 * f64::from(luck(4)),
            STREET_LAMPS[(luck(5).powi(2) * 3.0) as usize],
        );
    }
    for runway in &site.runways {
        let at_m = |along_m, right_m| runway.point_m(along_m, right_m).xy();
        for along_m in (0..=(runway.length_m / 60.0) as u32).map(|step| 60.0 * f64::from(step)) {
            for side in [-0.52, 0.52] {
                light(at_m(along_m, side * Runway::WIDTH_M), 0.4, 0.7, WHITE);
            }
            light(at_m(along_m, -super::airfield::TAXIWAY_M), 0.3, 0.5, BLUE);
        }
        for (end_m, outwards) in [(0.0, -1.0), (runway.length_m, 1.0)] {
            for right_m in (-5..=5).map(|step| 4.5 * f64::from(step)) {
                light(at_m(end_m, right_m), 0.4, 0.7, GREEN);
            }
            for (row, aside) in (1..=14).flat_map(|row| (-1..=1).map(move |aside| (row, aside))) {
                light(
                    at_m(end_m + outwards * 30.0 * f64::from(row), 2.0 * f64::from(aside)),
                    1.5,
                    0.9,
                    WHITE,
                );
            }
        }
    }
    builder
}
