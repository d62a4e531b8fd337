//! The Earth's shape and spin. Sea level is taken to be this ellipsoid.

pub const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
pub const FLATTENING: f64 = 1.0 / 298.257_223_563;
pub const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);
pub const ROTATION_RAD_S: f64 = 7.292_115e-5;
/// For the bulge of the Earth along a sight line.
pub const MEAN_RADIUS_M: f64 = 6_371_008.8;
