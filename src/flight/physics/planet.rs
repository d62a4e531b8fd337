//! The Earth's shape, spin and gravity. All are symmetric about the polar axis, so they are
//! worked out in the inertial frame, with no turn into Earth-fixed axes.

use crate::geo::math::sincos;
use crate::geo::units::METRES_PER_FOOT;
use crate::geo::{Vec3, wgs84};

const GRAVITATION_FT3_S2: f64 =
    3.986_004_418e14 / (METRES_PER_FOOT * METRES_PER_FOOT * METRES_PER_FOOT);

#[derive(Clone, Copy, Debug)]
pub struct Planet {
    pub equatorial_radius_ft: f64,
    pub eccentricity_squared: f64,
    pub j2: f64,
    pub rotation_rad_s: f64,
}

/// The surroundings of a point, in inertial axes.
pub struct Place {
    /// Along the radius, as JSBSim measures it.
    pub height_ft: f64,
    pub north: Vec3,
    pub east: Vec3,
    pub down: Vec3,
    pub gravitation_fps2: Vec3,
}

impl Planet {
    pub const WGS84: Self = Self {
        equatorial_radius_ft: wgs84::EQUATORIAL_RADIUS_M / METRES_PER_FOOT,
        eccentricity_squared: wgs84::ECCENTRICITY_SQUARED,
        j2: 1.082_629_82e-3,
        rotation_rad_s: wgs84::ROTATION_RAD_S,
    };

    #[inline]
    pub fn place(&self, position_ft: Vec3) -> Place {
        let (x, y, z) = (position_ft.x, position_ft.y, position_ft.z);
        let (a, e2) = (self.equatorial_radius_ft, self.eccentricity_squared);
        let off_axis_squared = (x * x + y * y).max(1e-6);
        let (off_axis, radius) = (off_axis_squared.sqrt(), (off_axis_squared + z * z).sqrt());
        let (per_off_axis, per_radius) = (1.0 / off_axis, 1.0 / radius);
        let sin_squared = z * z * per_radius * per_radius;
        let height_ft = radius - a / (1.0 + e2 / (1.0 - e2) * sin_squared).sqrt();

        // The normal to the ellipsoid, to within a millimetre on the ground at flying heights.
        let normal_radius = a * (1.0 + 0.5 * e2 * sin_squared);
        let run = off_axis * (1.0 - e2 * normal_radius / (normal_radius + height_ft));
        let per_normal = 1.0 / (run * run + z * z).sqrt();
        let (sin_lat, cos_lat) = (z * per_normal, run * per_normal);
        let (sin_lon, cos_lon) = (y * per_off_axis, x * per_off_axis);

        let bulge = 1.5 * self.j2 * a * a * per_radius * per_radius;
        let pull = -GRAVITATION_FT3_S2 * per_radius * per_radius * per_radius;
        let inward = pull * (1.0 + bulge * (1.0 - 5.0 * sin_squared));
        Place {
            height_ft,
            north: Vec3::new(-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat),
            east: Vec3::new(-sin_lon, cos_lon, 0.0),
            down: Vec3::new(-cos_lat * cos_lon, -cos_lat * sin_lon, -sin_lat),
            gravitation_fps2: Vec3::new(inward * x, inward * y, (inward + 2.0 * pull * bulge) * z),
        }
    }

    /// At time zero, when inertial and Earth-fixed axes are the same.
    pub fn position_ft(&self, lat_rad: f64, lon_rad: f64, height_ft: f64) -> Vec3 {
        let ((sin_lat, cos_lat), (sin_lon, cos_lon)) = (sincos(lat_rad), sincos(lon_rad));
        let e2 = self.eccentricity_squared;
        let up = Vec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat);
        let normal_radius = self.equatorial_radius_ft / (1.0 - e2 * sin_lat * sin_lat).sqrt();
        let geodetic =
            up * (normal_radius + height_ft) - Vec3::z() * (e2 * normal_radius * sin_lat);
        geodetic + up * (height_ft - self.place(geodetic).height_ft)
    }

    /// The velocity of a point that is fixed to the Earth; applied to that, its acceleration.
    #[inline]
    pub fn spin(&self, vector: Vec3) -> Vec3 {
        Vec3::new(-vector.y, vector.x, 0.0) * self.rotation_rad_s
    }
}
