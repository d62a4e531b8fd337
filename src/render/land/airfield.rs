//! The scenery beside a runway. None of it is in the simulation.

use crate::geo::{Vec2, attitude_from_angles, level_direction};
use crate::scene::{Colour, Model, Node, Runway, Shape, Site};

pub const TAXIWAY_M: f64 = 150.0;
const APRON_M: f64 = 215.0;

/// A point some fraction of the way down the runway, and to its left.
fn beside_m(runway: &Runway, along: f64, left_m: f64) -> Vec2 {
    let way = level_direction(runway.heading_rad).xy();
    runway.threshold_m.xy() + way * (along * runway.length_m) + Vec2::new(-way.y, way.x) * left_m
}

/// Centre lines and widths.
pub fn taxiways(runway: &Runway) -> Vec<([Vec2; 2], f64)> {
    let at_m = |along, left_m| beside_m(runway, along, left_m);
    let mut lines = vec![
        ([at_m(0.0, TAXIWAY_M), at_m(1.0, TAXIWAY_M)], 24.0),
        ([at_m(0.2, APRON_M), at_m(0.42, APRON_M)], 110.0),
    ];
    let links = [0.005, 0.33, 0.66, 0.995];
    lines.extend(links.map(|along| ([at_m(along, 0.0), at_m(along, TAXIWAY_M)], 24.0)));
    lines
}

/// Hangars and a tower along each apron. Real ground shows only what the simulation has.
pub fn buildings(site: &Site) -> Vec<Node> {
    let hangars = |runway| {
        let sheds = [(0.23, 1.0), (0.27, 1.0), (0.31, 0.6), (0.345, 0.6), (0.39, 1.25)];
        let sheds = sheds.map(|(along, scale)| Node {
            size_m: Some([42.0, 34.0, 13.0].map(|it| it * scale)),
            ..hangar(site, runway, along)
        });
        sheds.into_iter().chain([Node { model: Model::Tower, ..hangar(site, runway, 0.18) }])
    };
    site.runways
        .iter()
        .filter(|_| site.terrain.land().features().is_generated)
        .flat_map(hangars)
        .collect()
}

fn hangar(site: &Site, runway: &Runway, along: f64) -> Node {
    let position_m = site.terrain.on_ground(beside_m(runway, along, APRON_M + 75.0));
    let facing = attitude_from_angles(runway.heading_rad + 90f64.to_radians(), 0.0, 0.0);
    Node {
        paint: Colour::new(0.3, 0.32, 0.3),
        on_ground: true,
        ..Node::new(Model::Body(Shape::Depot), position_m, facing)
    }
}
