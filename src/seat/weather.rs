//! The air, the sun and the cloud. Sensors and pictures take the same cloud from here.

use std::f64::consts::TAU;

use serde::Serialize;

use crate::geo::math::cos;
use crate::geo::{DiceKey, Map, Seed, Vec2, Vec3, level_direction};

/// The share of the sky that is covered when every cell has a cloud. For more, they swell.
const FULLEST_COVER: f64 = 0.8;
/// From the middle of its cell, in cells.
const CLOUD_REACH: f64 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weather {
    pub visibility_m: f64,
    /// The velocity of the air.
    pub wind_mps: Vec3,
    /// Root mean square.
    pub turbulence_mps: f64,
    pub cloud: Option<CloudLayer>,
    /// Local solar time at the start.
    pub hour: f64,
    /// How far north of the equator the sun stands.
    pub declination_rad: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CloudLayer {
    pub base_m: f64,
    pub top_m: f64,
    /// `None` for an unbroken deck.
    pub gaps: Option<Gaps>,
}

/// A broken layer is a grid that drifts with the wind, with a cloud in some of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gaps {
    /// The share of the sky that is covered.
    pub cover: f64,
    pub cell_m: f64,
}

/// Part of one cloud: a spheroid, round from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lump {
    pub centre_m: Vec3,
    pub radii_m: Vec3,
}

impl Weather {
    /// Unit vector to the sun.
    pub fn sun_direction(&self, map: &Map, time_s: f64) -> Vec3 {
        let hour_angle_rad = (self.hour + time_s / 3600.0 - 12.0) / 24.0 * TAU;
        let declination = level_direction(self.declination_rad);
        let hour_angle = level_direction(hour_angle_rad) * declination.y;
        let latitude = level_direction(map.origin().lat_deg.to_radians());
        Vec3::new(-hour_angle.x, -latitude.x * hour_angle.y, latitude.y * hour_angle.y)
            + Vec3::new(0.0, latitude.y, latitude.x) * declination.x
    }

    /// 1 by day and 0 by night, through a twilight from 6 degrees above the horizon to 6 below.
    pub fn daylight(&self, map: &Map, time_s: f64) -> f64 {
        let twilight = cos(84f64.to_radians());
        (0.5 + 0.5 * self.sun_direction(map, time_s).z / twilight).clamp(0.0, 1.0)
    }

    /// How much of a line is in cloud. Where lumps overlap, each counts.
    pub fn cloud_path_m(&self, from_m: Vec3, to_m: Vec3, time_s: f64) -> f64 {
        let Some(cloud) = self.cloud else { return 0.0 };
        let [low_m, high_m] = if from_m.z < to_m.z { [from_m, to_m] } else { [to_m, from_m] };
        let ceiling_m = high_m.z + 0.01;
        let inside_m = [low_m.z.max(cloud.base_m), ceiling_m.min(cloud.top_m)];
        let in_layer_m =
            (to_m - from_m).norm() * (inside_m[1] - inside_m[0]).max(0.0) / (ceiling_m - low_m.z);
        if cloud.gaps.is_none() || in_layer_m == 0.0 {
            return in_layer_m;
        }
        let ends_m =
            inside_m.map(|z_m| low_m.lerp(&high_m, (z_m - low_m.z) / (ceiling_m - low_m.z)).xy());
        self.lumps_along(ends_m, 0.0, time_s).map(|lump| lump.chord_m(from_m, to_m)).sum()
    }

    /// At least those of a broken layer that come within `reach_m` of a line on the map.
    pub fn lumps_along(
        &self,
        ends_m: [Vec2; 2],
        reach_m: f64,
        time_s: f64,
    ) -> impl Iterator<Item = Lump> + use<> {
        let drift_m = self.wind_mps.xy() * time_s;
        let broken = self.cloud.and_then(|cloud| Some((cloud, cloud.gaps?)));
        broken.into_iter().flat_map(move |(cloud, gaps)| {
            let [from, to] = ends_m.map(|end_m| (end_m - drift_m) / gaps.cell_m);
            let reach = CLOUD_REACH + reach_m / gaps.cell_m;
            let span = move |axis: usize| {
                (from[axis].min(to[axis]) - reach).ceil() as i32
                    ..=(from[axis].max(to[axis]) + reach).floor() as i32
            };
            let is_near = move |cell: &Vec2| {
                let along = (cell - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-9);
                (from.lerp(&to, along.clamp(0.0, 1.0)) - cell).norm() <= reach
            };
            let cells =
                span(0).flat_map(move |x| span(1).map(move |y| Vec2::new(x.into(), y.into())));
            let lumps = cells.filter(is_near).filter_map(move |cell| cloud.in_cell(gaps, cell));
            lumps.flatten().map(move |it| Lump { centre_m: it.centre_m + drift_m.push(0.0), ..it })
        })
    }
}

impl CloudLayer {
    /// A tower, and lower heaps round it. Every seed has the same sky.
    fn in_cell(self, gaps: Gaps, cell: Vec2) -> Option<[Lump; 6]> {
        let address = u64::from(cell.x as i32 as u32) << 32 | u64::from(cell.y as i32 as u32);
        let mut dice = Seed(0).dice(DiceKey::of("sky"), "cloud", address);
        if !dice.chance(gaps.cover / FULLEST_COVER) {
            return None;
        }
        let middle = cell + Vec2::new(dice.between(-0.2, 0.2), dice.between(-0.2, 0.2));
        let (turn, tallness) = (dice.uniform(), dice.between(0.7, 1.0));
        let swell = 1.0 + 2.0 * (gaps.cover - FULLEST_COVER).max(0.0);
        Some(std::array::from_fn(|index| {
            let (out, radius, height) = match index {
                0 => (0.0, dice.between(0.32, 0.42), 1.0),
                _ => (dice.between(0.26, 0.42), dice.between(0.18, 0.29), dice.between(0.4, 0.75)),
            };
            let aside = level_direction((turn + index as f64 / 5.0) * TAU).xy() * out;
            let half_m = (self.top_m - self.base_m) / 2.0 * tallness * height;
            Lump {
                centre_m: ((middle + aside) * gaps.cell_m).push(self.base_m + half_m),
                radii_m: Vec2::repeat(swell * radius * gaps.cell_m).push(half_m),
            }
        }))
    }
}

impl Lump {
    /// In the space where it is a ball of radius 1 about the origin.
    pub fn own(&self, point_m: Vec3) -> Vec3 {
        (point_m - self.centre_m).component_div(&self.radii_m)
    }

    fn chord_m(&self, from_m: Vec3, to_m: Vec3) -> f64 {
        let (start, way) = (self.own(from_m), (to_m - from_m).component_div(&self.radii_m));
        let nearest = -start.dot(&way) / way.norm_squared();
        let half = ((1.0 - (start + way * nearest).norm_squared()).max(0.0)).sqrt() / way.norm();
        ((nearest + half).min(1.0) - (nearest - half).max(0.0)).max(0.0) * (to_m - from_m).norm()
    }
}
