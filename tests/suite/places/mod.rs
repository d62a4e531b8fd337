//! Roads, buildings, forests and water: reading them, and what they do.

mod files;
mod harm;
mod movement;
mod sight;

use std::fmt::Write;

use talkon::geo::{LatLon, Map, Vec2};

use crate::commands::Desk;
use crate::game::Plan;

/// An OpenStreetMap file, drawn in metres from the middle of a plan's ground.
#[derive(Default)]
struct Osm {
    nodes: Vec<[f64; 2]>,
    rest: String,
    ways: usize,
}

fn place(at_m: [f64; 2]) -> LatLon {
    Map::new(LatLon::new(44.0, 10.0)).lat_lon(Vec2::from(at_m))
}

fn tag_lines(tags: &str) -> String {
    let pairs = tags.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

fn square([east_m, north_m]: [f64; 2], half_m: f64) -> [[f64; 2]; 5] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|[east, north]| [east_m + east * half_m, north_m + north * half_m])
}

impl Osm {
    /// Ways are numbered from 1, and share a node wherever they share a point.
    fn way(mut self, tags: &str, points_m: &[[f64; 2]]) -> Self {
        self.ways += 1;
        write!(self.rest, "<way id='{}'>", self.ways).unwrap();
        for point_m in points_m {
            self.nodes.extend((!self.nodes.contains(point_m)).then_some(*point_m));
            let id = self.nodes.iter().position(|it| it == point_m).unwrap() + 1;
            write!(self.rest, "<nd ref='{id}'/>").unwrap();
        }
        writeln!(self.rest, "{}</way>", tag_lines(tags)).unwrap();
        self
    }

    fn node(mut self, tags: &str, at_m: [f64; 2]) -> Self {
        let (LatLon { lat_deg, lon_deg }, id) = (place(at_m), 10_000 + self.rest.len());
        writeln!(
            self.rest,
            "<node id='{id}' lat='{lat_deg}' lon='{lon_deg}'>{}</node>",
            tag_lines(tags)
        )
        .unwrap();
        self
    }

    fn relation(mut self, tags: &str, ways: &[usize]) -> Self {
        let members: String =
            ways.iter().map(|it| format!("<member type='way' ref='{it}'/>")).collect();
        writeln!(self.rest, "<relation id='1'>{members}{}</relation>", tag_lines(tags)).unwrap();
        self
    }

    /// Its nodes come last, as in an answer from Overpass.
    fn text(&self) -> String {
        let nodes = self.nodes.iter().zip(1..).map(|(at_m, id)| {
            let LatLon { lat_deg, lon_deg } = place(*at_m);
            format!("<node id='{id}' lat='{lat_deg:.7}' lon='{lon_deg:.7}'/>\n")
        });
        format!(
            "<?xml version='1.0'?>\n<osm version='0.6'>\n{}{}</osm>\n",
            self.rest,
            nodes.collect::<String>()
        )
    }

    /// The desk must outlive the plan.
    fn under(&self, plan: Plan) -> (Plan, Desk) {
        let desk = Desk::new();
        desk.write("map.osm", self.text());
        (plan.set(&format!("map='{}'", desk.path("map.osm").display())), desk)
    }
}
