//! Light and air at one time of day.

use super::{Colour, Site};
use crate::geo::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Sky {
    /// Towards the sun, or at night the moon.
    pub light_direction: Vec3,
    pub light: Colour,
    pub ambient: Colour,
    pub zenith: Colour,
    pub horizon: Colour,
    /// 1 by day and 0 by night.
    pub daylight: f32,
}

impl Sky {
    pub fn new(site: &Site, time_s: f64) -> Self {
        let map = site.terrain.map();
        let sun = site.weather.sun_direction(map, time_s);
        let daylight = site.weather.daylight(map, time_s) as f32;
        let high = (sun.z as f32 / 0.3).clamp(0.0, 1.0);
        let by_hour = |night: [f32; 3], low: [f32; 3], noon: [f32; 3]| {
            let day = Colour::from(low).lerp(&noon.into(), high);
            Colour::from(night).lerp(&day, daylight * daylight)
        };
        let moon_is_brighter = daylight < 0.3;
        Self {
            light_direction: if moon_is_brighter {
                Vec3::new(0.3, -0.7, 0.65).normalize()
            } else {
                sun
            },
            light: by_hour([0.03, 0.04, 0.07], [1.5, 0.75, 0.33], [1.3, 1.2, 1.02]),
            ambient: by_hour([0.012, 0.016, 0.032], [0.24, 0.25, 0.36], [0.27, 0.34, 0.46]),
            zenith: by_hour([0.0006, 0.001, 0.004], [0.05, 0.1, 0.28], [0.05, 0.16, 0.52]),
            horizon: by_hour([0.004, 0.006, 0.014], [0.55, 0.4, 0.34], [0.47, 0.6, 0.77]),
            daylight,
        }
    }
}
