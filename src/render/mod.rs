//! Draws a scene into a texture with wgpu, in visible light or in the infra-red.
//!
//! The world is the flat map frame. Positions reach the shaders relative to the eye, and depth
//! is reversed with no far plane, so one pass covers the cockpit and the horizon.

#![allow(clippy::disallowed_methods, reason = "pictures never feed back into a run")]

mod air;
mod batch;
mod bindings;
mod clouds;
mod frustum;
mod globals;
mod gpu;
mod image;
mod land;
mod lighting;
mod mesh;
mod models;
mod noise;
mod picture;
mod pipelines;
mod shadows;
mod sprites;
mod world;

pub use batch::{Batch, Stream};
pub use gpu::Gpu;
pub use image::Image;
pub use models::OwnModels;
pub use picture::Picture;
pub use world::World;

use crate::scene::Camera;

/// How much the renderer spends on a picture.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// For a software renderer: about 100,000 triangles and no multisampling.
    Low,
    /// For any graphics card: finer ground, more trees, far shadows and smoothed edges.
    High,
    /// The same with multisampling and sharper distant ground, at over twice the cost.
    Ultra,
}

impl Quality {
    /// Whether a picture's edges are smoothed as it is copied to the screen.
    pub fn smooths_edges(self) -> bool {
        self == Self::High
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Band {
    Visible,
    /// Through night vision goggles.
    Intensified,
    Infrared(Imager),
}

/// The same constants that the simulation's FLIR sees by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Imager {
    pub black_hot: bool,
    pub haze_penetration: f64,
    pub smoke_opacity: f64,
}

/// One picture to take of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub camera: Camera,
    pub band: Band,
    /// The body that holds the camera, if it would block the view.
    pub hidden_body: Option<usize>,
}

impl Shot {
    pub fn is_infrared(&self) -> bool {
        matches!(self.band, Band::Infrared(_))
    }
}
