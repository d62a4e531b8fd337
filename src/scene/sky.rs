//! Where the sun is at one time of day.

use super::Site;
use crate::geo::Vec3;

/// The sine of the sun's elevation below which the moon casts the shadows.
const SUNSET: f64 = -0.02;

#[derive(Clone, Copy, Debug)]
pub struct Sky {
    pub sun_direction: Vec3,
    /// 1 by day and 0 by night.
    pub daylight: f32,
}

impl Sky {
    pub fn new(site: &Site, time_s: f64) -> Self {
        let map = site.terrain.map();
        Self {
            sun_direction: site.weather.sun_direction(map, time_s),
            daylight: site.weather.daylight(map, time_s) as f32,
        }
    }

    /// From 0 at sunset to 1 at the end of twilight.
    pub fn moonlight(&self) -> f32 {
        ((SUNSET - self.sun_direction.z) / 0.08).clamp(0.0, 1.0) as f32
    }

    /// Towards the sun, or at night the moon.
    pub fn light_direction(&self) -> Vec3 {
        if self.moonlight() > 0.0 {
            Vec3::new(0.3, -0.7, 0.65).normalize()
        } else {
            self.sun_direction
        }
    }
}
