//! Frames, units, time, portable maths and keyed dice.

mod dice;
mod direction;
mod map;
pub mod math;
pub mod mgrs;
mod time;
pub mod units;
pub mod wgs84;
mod zone;

pub use dice::{Dice, DiceKey, Seed};
pub use direction::{
    attitude_from_angles, bearing_rad, closest_approach_m, compass_point, elevation_rad,
    horizontal_m, level, level_direction, wrap_pi, wrap_two_pi,
};
pub use map::{LatLon, Map};
pub use time::{TICK_S, TICKS_PER_S, Tick, clock};
pub use zone::Zone;

/// A vector. In the map frame, x is east, y is north and z is height above sea level.
pub type Vec3 = nalgebra::Vector3<f64>;
/// East and north in the map frame.
pub type Vec2 = nalgebra::Vector2<f64>;
/// Turns body axes (forward, right, down) into the map frame (east, north, up).
pub type Attitude = nalgebra::UnitQuaternion<f64>;
