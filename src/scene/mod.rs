//! The bridge from frames to pictures: it describes what to draw, and knows nothing of how.

mod blasts;
mod bodies;
mod camera;
mod effects;
mod interpolate;
pub mod overlay;
pub mod panel;
mod sky;
mod sprite;

use std::sync::Arc;

pub use bodies::{Joints, Model, Node, PILOT_EYE_M, is_wreck};
pub use camera::Camera;
pub use interpolate::interpolate;
pub use sky::Sky;
pub use sprite::{Form, Sprite};

use crate::geo::Vec2;
pub use crate::seat::Runway;
use crate::seat::Weather;
use crate::sim::Frame;
pub use crate::sim::{LaserFrame, Shape};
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
    /// Each designator has an infra-red pointer, which night vision shows.
    pub pointers: Vec<LaserFrame>,
}

impl Scene {
    pub fn new(site: &Site, frame: &Frame) -> Self {
        let sky = Sky::new(site, frame.time_s);
        Self {
            time_s: frame.time_s,
            nodes: bodies::nodes(site, frame),
            sprites: effects::sprites(site, &sky, frame),
            pointers: frame.lasers.clone(),
            sky,
        }
    }
}
