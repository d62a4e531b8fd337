//! Functions that give the same bits on every platform. `clippy.toml` bans the `std` forms.

pub use libm::{acos, asin, atan, atan2, cos, exp, log as ln, log10, pow, sin, sincos, tan};

pub fn square(value: f64) -> f64 {
    value * value
}

/// `from` at a fraction of 0, `to` at 1.
pub fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}
