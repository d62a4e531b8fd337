//! Something soft, which is drawn as one flat card.

use super::Colour;
use crate::geo::Vec3;

pub const FIRE: [f32; 3] = [1.0, 0.36, 0.06];
pub const WHITE_HOT: [f32; 3] = [1.0, 0.85, 0.55];
pub const SOOT: [f32; 3] = [0.035, 0.032, 0.03];
pub const DUST: [f32; 3] = [0.36, 0.3, 0.21];
pub const WHITE_SMOKE: [f32; 3] = [0.8, 0.8, 0.8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A ragged ball; `grain` picks which.
    Puff {
        radius_m: f64,
        grain: f32,
    },
    /// A soft ball, never drawn smaller than a pixel or two.
    Glow {
        radius_m: f64,
    },
    /// Stands in for a body that is too far off for its model to cover a pixel.
    Speck {
        radius_m: f64,
    },
    Streak {
        half_length_m: Vec3,
        radius_m: f64,
    },
    /// An ellipse lying on the ground.
    Stain {
        along_m: Vec3,
        across_m: Vec3,
        /// With one, it is ragged.
        grain: Option<f32>,
    },
    /// Part of a cloud: a spheroid that hides what is behind it.
    Billow {
        radii_m: Vec3,
        /// The base and the top of the cloud that it is part of.
        layer_m: [f64; 2],
        grain: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub centre_m: Vec3,
    pub form: Form,
    pub colour: Colour,
    pub opacity: f32,
    /// It gives its own light.
    pub shines: bool,
    /// Infra-red contrast. What has none is smoke, which the FLIR sees partly through.
    pub heat: f32,
}

impl Sprite {
    pub fn matter(centre_m: Vec3, form: Form, colour: [f32; 3], opacity: f64) -> Self {
        let opacity = opacity.clamp(0.0, 1.0) as f32;
        Self { centre_m, form, colour: colour.into(), opacity, shines: false, heat: 0.0 }
    }

    pub fn flame(centre_m: Vec3, form: Form, colour: [f32; 3], opacity: f64) -> Self {
        Self { shines: true, heat: 2.0, ..Self::matter(centre_m, form, colour, opacity) }
    }
}

/// A number from 0 to 1 that looks random and is always the same for one key.
pub fn scatter(key: f64) -> f64 {
    xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes()) as f64 / u64::MAX as f64
}

pub fn puff(radius_m: f64, key: f64) -> Form {
    Form::Puff { radius_m, grain: scatter(key) as f32 }
}
