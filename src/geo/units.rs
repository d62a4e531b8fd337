//! Conversions to SI. Everything between the files and the displays is in SI.

pub const METRES_PER_FOOT: f64 = 0.3048;
pub const METRES_PER_NAUTICAL_MILE: f64 = 1852.0;
pub const MPS_PER_KNOT: f64 = METRES_PER_NAUTICAL_MILE / 3600.0;
pub const MPS_PER_KMH: f64 = 1.0 / 3.6;
pub const KILOGRAMS_PER_POUND: f64 = 0.453_592_37;
pub const STANDARD_GRAVITY_MPS2: f64 = 9.806_65;
