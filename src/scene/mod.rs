//! The bridge from frames to pictures: it describes what to draw, and knows nothing of how.

mod bodies;
mod camera;
mod effects;
mod interpolate;
pub mod overlay;
mod sky;

use std::sync::Arc;

pub use bodies::{Joints, Model, Node, PILOT_EYE_M};
pub use camera::Camera;
pub use effects::{Form, Sprite};
pub use interpolate::interpolate;
pub use sky::Sky;

use crate::geo::Vec2;
pub use crate::seat::Runway;
use crate::seat::Weather;
use crate::sim::Frame;
pub use crate::sim::Shape;
use crate::terrain::Terrain;

/// Red, green and blue in linear light.
pub type Colour = nalgebra::Vector3<f32>;

/// What stays the same for the whole of a run.
#[derive(Clone, Debug)]
pub struct Site {
    pub terrain: Arc<Terrain>,
    pub weather: Weather,
    pub haze_scale_height_m: f64,
    pub flir_haze_penetration: f64,
    pub flir_smoke_opacity: f64,
    pub roads_m: Vec<Vec<Vec2>>,
    pub runways: Vec<Runway>,
}

/// Everything that moves or changes, at one instant.
#[derive(Clone, Debug)]
pub struct Scene {
    pub time_s: f64,
    pub sky: Sky,
    pub nodes: Vec<Node>,
    pub sprites: Vec<Sprite>,
}

impl Scene {
    pub fn new(site: &Site, frame: &Frame) -> Self {
        let sky = Sky::new(site, frame.time_s);
        Self {
            time_s: frame.time_s,
            nodes: bodies::nodes(frame),
            sprites: effects::sprites(site, &sky, frame),
            sky,
        }
    }
}
