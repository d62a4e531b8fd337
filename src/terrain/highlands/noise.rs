//! Smooth, repeatable noise from integer hashing and arithmetic alone.

use super::sweep::{Crossing, Sweep, fractions};
use crate::geo::Vec2;
use crate::geo::math::lerp;

/// Uniform in 0..1.
pub fn white(key: u32, salt: u32) -> f32 {
    let mut bits = key.wrapping_mul(0x9E37_79B1) ^ salt.wrapping_mul(0x85EB_CA77);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Between -1 and 1, with features about one unit wide.
#[inline(always)] // As a call, it takes twice as long.
pub fn smooth(at: Vec2, salt: u32) -> f64 {
    let ((column, east), (row, north)) = (crossing(at.x), crossing(at.y));
    let along = |row| lerp(post(column, row, salt), post(column + 1, row, salt), east);
    signed(lerp(along(row), along(row + 1), north))
}

/// Before they are `signed`, the values of `smooth` on a grid `cells` and `features` wide.
pub fn sweep(cells: usize, features: f64, salt: u32) -> Sweep<impl Fn(usize, usize) -> f64> {
    let crossings = fractions(cells).map(|across| crossing(across * features));
    Sweep::new(crossings.collect(), move |column, row| post(column, row, salt))
}

/// From 0..1 to -1..1.
pub fn signed(fraction: f64) -> f64 {
    2.0 * fraction - 1.0
}

fn crossing(at: f64) -> Crossing {
    // The offset keeps the lattice positive, where a cast is a floor.
    let at = at + 4096.0;
    let cell = at as u32;
    (cell as usize, curve(at - f64::from(cell)))
}

fn post(column: usize, row: usize, salt: u32) -> f64 {
    f64::from(white(((row << 16) | column) as u32, salt))
}

/// Layers of `smooth`, each half as wide and half as strong, and turned to hide the lattice.
pub fn layered(mut at: Vec2, layers: u32, salt: u32) -> f64 {
    let (mut sum, mut strength) = (0.0, 0.6);
    for layer in 0..layers {
        at = Vec2::new(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
        sum += strength * smooth(at, salt * 16 + layer);
        at *= 2.0;
        strength /= 2.0;
    }
    sum
}

/// 0 up to 0 and 1 from 1 on, with no kink.
pub fn ease(fraction: f64) -> f64 {
    curve(fraction.clamp(0.0, 1.0))
}

fn curve(fraction: f64) -> f64 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}
